//! A problem's network, from its inputs at the top to its output below, with a box in each unit for each of its lines. The
//! boxes lie on one grid, so that Tab can follow the order of the working and not that of the units.

use std::rc::Rc;

use downhill_common::{Notation, format, maths};
use downhill_coursework::practice::{Problem, Quantity, Unit, Verdict};
use downhill_document::Exercise;
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement, KeyboardEvent, PointerEvent};

use crate::browser::{field_of, find};
use crate::reactive::{derived, live, selector};
use crate::widgets::{Icon, icon, typed};

/// A problem as it is being worked.
#[derive(Clone)]
pub struct Sheet {
    pub problem: Rc<Problem>,
    pub notation: Notation,
    pub answers: ReadSignal<Vec<String>>,
    /// What is said of each answer.
    pub verdicts: ReadSignal<Vec<Verdict>>,
    /// The line that has the focus, or had it last.
    pub active: Signal<usize>,
    /// The line whose answer is being typed, and so is not yet judged.
    pub typing: Signal<Option<usize>>,
    pub keep: Rc<dyn Fn(Vec<String>)>,
}

fn box_of(line: usize) -> Option<HtmlInputElement> {
    find(&format!(".problem [data-line='{line}'] input")).map(JsCast::unchecked_into)
}

impl Sheet {
    /// Words with `$formulas$`, in the problem's own symbols.
    pub fn prose(&self, text: &str) -> View {
        let html = maths::prose(&self.problem.symbols(self.notation).prose(text));
        view! { span(class="typeset", dangerously_set_inner_html=html) }
    }

    /// A line's name, such as “new w₃₁”, and the `rest` of a formula that begins with it.
    pub fn label(&self, quantity: Quantity, rest: &str) -> View {
        let word = if matches!(quantity, Quantity::Weight(_)) { "new " } else { "" };
        self.prose(&format!("{word}${}{rest}$", self.problem.symbol(quantity)))
    }

    fn write(&self, line: usize, text: &str) {
        let mut answers = self.answers.get_clone_untracked();
        answers.resize(self.problem.lines.len(), String::new());
        answers[line] = text.chars().take(40).collect();
        (self.keep)(answers);
    }

    /// Judges the active line, and goes on to the next unless it needs mending.
    pub fn advance(&self) {
        self.typing.set(None);
        let line = self.active.get_untracked();
        let is_wrong =
            matches!(self.verdicts.with_untracked(|all| all[line]), Verdict::Wrong(_) | Verdict::Unreadable);
        if let Some(next) = box_of(line + usize::from(!is_wrong)) {
            let _ = next.focus();
            next.select();
        }
    }

    fn given(&self, class: &str, style: String, symbol: &str, value: f64) -> View {
        let (class, symbol, value) =
            (format!("given {class}"), self.prose(&format!("${symbol}$")), format::short(value));
        view! { span(class=class, style=style) { (symbol) span(class="unseen") { " = " } strong { (value) } } }
    }

    /// The weights into a layer, other than its biases.
    fn wires(&self, layer: usize, row: usize) -> View {
        let (problem, has_one) = (&self.problem, self.problem.numbering.layers[layer].units == 1);
        let across = |index: usize, inset: f64| if index == 0 { inset } else { 100.0 - inset };
        let units = 0..problem.numbering.layers[layer].units;
        let wire = |to: downhill_core::Connection| {
            let from = across(to.input - 1, if layer == 0 { 15.0 } else { 22.0 });
            let end = if has_one { across(to.input - 1, 40.0) } else { across(to.unit, 15.0) };
            // Wires that cross have their weights above the crossing, and the others below it.
            let along = if has_one {
                0.5
            } else if from == end {
                0.74
            } else {
                0.27
            };
            let (weight, path) = (problem.weight(to), format!("M{from} 0L{end} 100"));
            let (class, style) =
                (sign(weight), format!("left: {}%; top: {}%", from + along * (end - from), 100.0 * along));
            (
                view! { path(class=class, d=path) },
                self.given(class, style, &problem.symbol(Quantity::Weight(to)), weight),
            )
        };
        let (paths, weights): (Vec<View>, Vec<View>) =
            units.flat_map(|unit| problem.incoming((layer, unit)).skip(1)).map(wire).unzip();
        view! {
            div(class=if has_one { "wires converging" } else { "wires" }, style=format!("grid-row: {row}")) {
                svg(viewBox="0 0 100 100", preserveAspectRatio="none", "aria-hidden"="true") { (paths) }
                (weights)
            }
        }
    }

    /// A line's column, and its row within its unit from 0.
    fn cell(&self, quantity: Quantity) -> (usize, usize) {
        let problem = &self.problem;
        let column = |line: Quantity| match (line, problem.unit_of(line)) {
            (_, unit) if unit != problem.last_unit() => 1 + unit.1,
            (Quantity::Weight(_), _) => 2,
            (Quantity::Loss, _) if problem.exercise == Exercise::Forward => 2,
            _ => 1,
        };
        let is_above = |&&line: &&Quantity| {
            (problem.unit_of(line), column(line)) == (problem.unit_of(quantity), column(quantity))
        };
        (
            column(quantity),
            problem.lines.iter().take_while(|&&line| line != quantity).filter(is_above).count(),
        )
    }

    fn rows_in(&self, layer: usize) -> usize {
        let lines = self.problem.lines.iter().filter(|&&line| self.problem.unit_of(line).0 == layer);
        lines.map(|&line| self.cell(line).1 + 1).max().unwrap_or(0)
    }

    /// The grid's row for the wires into a layer. Its units have a heading, their lines and a margin below that.
    fn top_of(&self, layer: usize) -> usize {
        2 + (0..layer).map(|above| self.rows_in(above) + 3).sum::<usize>()
    }

    fn unit(&self, unit @ (layer, index): Unit) -> View {
        let (problem, is_last) = (&self.problem, unit == self.problem.last_unit());
        let (columns, row) =
            (if is_last { "1 / 3".into() } else { (index + 1).to_string() }, self.top_of(layer) + 1);
        let bias = problem.incoming(unit).next().map(|bias| {
            self.given(
                sign(problem.weight(bias)),
                String::new(),
                &problem.symbol(Quantity::Weight(bias)),
                problem.weight(bias),
            )
        });
        let target = is_last.then(|| self.given("", String::new(), "t", problem.trace.targets[0]));
        let target = target.map(|target| view! { span { "target " (target) } });
        let place = |rows: usize| format!("grid-column: {columns}; grid-row: {row} / span {rows}");
        let (whole, head, foot) = (
            place(self.rows_in(layer) + 2),
            place(1),
            format!("grid-row: {}", row + self.rows_in(layer) + 1),
        );
        view! {
            div(class="unit-card", style=whole)
            div(class="unit-head", style=head) { span { "bias " (bias) } (target) }
            div(class="unit-foot", style=foot)
        }
    }

    fn line(&self, line: usize, quantity: Quantity) -> View {
        let (&Self { active, typing, verdicts, .. }, (column, rank)) = (self, self.cell(quantity));
        let row = self.top_of(self.problem.unit_of(quantity).0) + 2 + rank;
        let verdict = selector(move || {
            if typing.get() == Some(line) { Verdict::Blank } else { verdicts.with(|all| all[line]) }
        });
        let value = derived(self.answers, move |answers| answers.get(line).cloned().unwrap_or_default());
        let field = typed(self.problem.name(quantity, self.notation), "", value, move |_| typing.set(None));
        for input in field.as_web_sys().iter().map(JsCast::unchecked_ref::<web_sys::Element>) {
            let _ =
                input.set_attribute("inputmode", "decimal").and(input.set_attribute("enterkeyhint", "next"));
        }
        let (state, mark) = (
            derived(verdict, |verdict| match verdict {
                Verdict::Blank => "blank",
                Verdict::Right => "right",
                Verdict::Follows => "follows",
                Verdict::Trivial | Verdict::Unreadable | Verdict::Wrong(_) => "wrong",
            }),
            live(move || match verdict.get() {
                Verdict::Blank => View::default(),
                Verdict::Right => icon(Icon::Tick),
                Verdict::Follows => icon(Icon::Arrow),
                _ => icon(Icon::Close),
            }),
        );
        let (typed_in, entered, negated, label) =
            (self.clone(), self.clone(), self.clone(), self.label(quantity, ""));
        let on_input = move |event: Event| {
            typing.set(Some(line));
            typed_in.write(line, &field_of(&event).value());
        };
        let on_key = move |event: KeyboardEvent| {
            if event.key() == "Enter" {
                entered.advance();
            }
        };
        // A phone's number pad may have no minus. The box keeps the focus, so that the pad stays.
        let negate = move |event: PointerEvent| {
            event.prevent_default();
            if let Some(field) = box_of(line) {
                let text = field.value();
                field.set_value(&text.strip_prefix(['-', '−']).map_or(format!("-{text}"), String::from));
                typing.set(Some(line));
                negated.write(line, &field.value());
            }
        };
        view! {
            label(class="line", data-line=line.to_string(), data-verdict=state.get(), style=format!("grid-area: {row} / {column}"),
                on:input=on_input, on:keydown=on_key, on:focusin=move |_| active.set(line), on:focusout=move |_| typing.set(None)) {
                (label)
                span(class="box") { (field) (mark) span(class="negate", aria-hidden="true", on:pointerdown=negate) { "±" } }
            }
        }
    }

    pub fn diagram(&self) -> View {
        let problem = &self.problem;
        let input = |at: usize| {
            self.given("input", String::new(), &format!("x_{{{}}}", at + 1), problem.trace.inputs[at])
        };
        let rate = (problem.exercise != Exercise::Forward)
            .then(|| self.given("rate-given", String::new(), "η", problem.trace.rate));
        let (inputs, title) = (vec![input(0), rate.into(), input(1)], problem.title());
        let layer = |layer: usize| {
            let units = (0..problem.numbering.layers[layer].units).map(move |unit| self.unit((layer, unit)));
            [self.wires(layer, self.top_of(layer))].into_iter().chain(units)
        };
        let layers: Vec<View> = (0..problem.numbering.layers.len()).flat_map(layer).collect();
        let lines: Vec<View> =
            problem.lines.iter().enumerate().map(|(line, &quantity)| self.line(line, quantity)).collect();
        view! { div(class="problem", role="group", aria-label=title) { div(class="inputs") { (inputs) } (layers) (lines) } }
    }
}

fn sign(weight: f64) -> &'static str {
    downhill_views::arithmetic::sign_class(weight)
}
