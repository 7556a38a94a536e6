//! The chosen activation: its formulas, its parameters and the plots.

use downhill_common::{number_text, parse_number};
use downhill_core::{Activation, Parameter};
use downhill_document::{Document, Range, Setting, SliderScale};
use downhill_views::curves;
use downhill_views::curves::chart::Quantity;
use sycamore::prelude::*;

use super::{plot, probe_field};
use crate::authoring::{Tool, ask_for};
use crate::reactive::{live, selector};
use crate::sidebar::{formula_field, number};
use crate::state::App;
use crate::widgets::maths::{formula, prose};
use crate::widgets::{Icon, button, data_table, dialog, rich};

#[inline(never)]
pub fn detail(app: App, add_to_lecture: View) -> View {
    let usual = app.watch(|doc| {
        Activation::ALL
            .iter()
            .copied()
            .find(|usual| usual.name() == doc.study.study.name())
            .unwrap_or(doc.study.study)
    });
    let obstacle = selector(move || app.study.get_clone()?.obstacle.clone());
    let value = selector(move || match usual.get().about().value {
        "" => app.study.get_clone().map_or_default(|study| study.formula.clone()),
        value => value.into(),
    });
    let slope = live(move || match usual.get().about().slope {
        "" => prose("$f'(x)$"),
        slope => prose(&format!("$f'(x) = {slope}$")),
    });
    let problem = create_signal(String::new());
    let is_refused = move || usual.get() == Activation::Custom && !problem.with(String::is_empty);
    let controls = live(move || match usual.get() {
        Activation::Custom => untrack(|| own(app, problem)),
        usual => untrack(|| {
            (0..usual.parameters().len()).map(|at| parameter(app, usual, at)).collect::<Vec<_>>().into()
        }),
    });
    let comparison = selector(move || Some(app.study.get_clone()?.comparison.clone()));
    let [values, slopes] = [Quantity::Value, Quantity::Slope].map(|quantity| plot(app, comparison, quantity));
    let (probe, shows_table) = (probe_field(app), create_signal(false));
    let data_table = dialog("Activations", shows_table, move || {
        let table = untrack(|| comparison.get_clone().as_ref().map(curves::Comparison::table));
        data_table("Activations", table.unwrap_or_default())
    });
    let show = button("more", "Show the numbers", move || shows_table.set(true));
    let shows_formulas = create_signal(false);
    let formulas = dialog("Activation formulas", shows_formulas, || {
        let table = untrack(super::formula_table);
        view! { h2(class="popup-title") { "Activation formulas" } (table) }
    });
    let show = vec![show, button("more", "Every formula in one table", move || shows_formulas.set(true))];
    let subject = || ".detail".to_owned();
    let save = button("more", "Save as a figure", move || ask_for(Tool::FigureDialog { subject: subject() }));
    let latex = button("more", "Copy as LaTeX", move || ask_for(Tool::Latex { subject: subject() }));
    let title = live(move || usual.get().label());
    let summary = selector(move || obstacle.get_clone().unwrap_or(usual.get().about().summary.into()));
    let (symbol, equation) =
        (prose("$f(x)$"), live(move || formula(&format!("f(x) = {}", value.get_clone()))));
    view! {
        section(class="detail", aria-label="Chosen activation") {
            div(class="detail-head") {
                h2 { (title) }
                button(class="button primary adopt", disabled=obstacle.with(Option::is_some) || is_refused(),
                    on:click=move |_| app.change(Document::adopt_study)) { "Use in playground" (Icon::Arrow) }
                p(class="summary", role="status", data-obstacle=obstacle.with(Option::is_some).to_string()) {
                    (summary)
                }
                div(class="definition") {
                    div(class="equation") { (equation) }
                    div(class="parameters") { (controls) }
                }
            }
            div(class="plot-title") { strong { "Value" } (symbol) (probe) }
            (values)
            div(class="plot-title") { strong { "Derivative" } (slope) }
            (slopes)
            div(class="detail-foot") { (show) (save) (latex) (add_to_lecture) }
            (data_table)
            (formulas)
        }
    }
}

fn own(app: App, problem: Signal<String>) -> View {
    let names = downhill_formula::FUNCTIONS.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
    let (field, help) =
        (formula_field(app, Setting::Formula, problem), format!("Use + − * / ^, pi, e, {names}."));
    view! { div(title=help) { (field) p(class="hint") { "Try sin(3x), max(0, x)^2 or exp(−x^2)." } } }
}

#[inline(never)]
fn parameter(app: App, usual: Activation, index: usize) -> View {
    let Parameter { symbol, min, max, .. } = usual.parameters()[index];
    // A parameter with a wide positive range changes the curve most at its low end.
    let logarithmic = min >= 0.0 && max > 1.0;
    let slider = if logarithmic { (0.1, max) } else { (min, max) };
    let scale = SliderScale::new(Range { min, max, slider, logarithmic }, false, false);
    let text = app.watch(move |doc| {
        doc.study.study.parameters().get(index).map_or_default(|parameter| number_text(parameter.value))
    });
    let edit = move |text: &str| match parse_number(text)
        .map(|value| app.current().study.study.with_parameter(index, value).check())
    {
        Some(Ok(tuned)) => app.change(|doc| doc.study.study = tuned),
        Some(Err(cause)) => app.notify(vec![format!("{cause}.")]),
        None => app.notify(vec![format!("{symbol} must be a number.")]),
    };
    let (name, field) = (rich(&format!("${symbol}$")), number(symbol.into(), scale, text, edit));
    let ends: Vec<View> = usual.about().ends.iter().map(|&end| view! { span { (end) } }).collect();
    view! { div(class="parameter") { (name) (field) p(class="hint") { (ends) } } }
}
