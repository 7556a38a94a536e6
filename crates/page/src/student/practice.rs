//! The Practice page: one problem, checked line by line.

use std::rc::Rc;

use downhill_common::maths::BREAK;
use downhill_common::{Choice, Notation};
use downhill_coursework::practice::{Problem, Verdict};
use downhill_document::{CATALOGUE, Exercise};
use js_sys::Math::random;
use sycamore::prelude::*;
use web_sys::{PointerEvent, Storage};

use super::diagram::Sheet;
use crate::reactive::{derived, effect, live, selector};
use crate::state::App;
use crate::widgets::{Icon, button, toggle};

fn storage() -> Option<Storage> {
    window().session_storage().ok()?
}

pub fn page(app: App) -> View {
    let chosen = app.watch(|doc| (doc.screen.exercise, doc.screen.problem, doc.view.notation));
    let kind = move |exercise: Exercise| {
        toggle(
            "chip",
            exercise.label(),
            move || chosen.get().0 == exercise,
            move || app.open(app.current().practising(exercise, random())),
        )
    };
    let (kinds, problem) = (
        Exercise::all().map(kind).collect::<Vec<View>>(),
        live(on(chosen, move || problem(app, chosen.get()))),
    );
    view! {
        main(class="practice") {
            div(class="practice-head") { h2 { "Practice" } div(class="chips", role="group", aria-label="Kind of problem") { (kinds) } }
            (problem)
        }
    }
}

fn problem(app: App, (exercise, number, notation): (Exercise, u32, Notation)) -> View {
    let (problem, key) =
        (Rc::new(Problem::new(exercise, number)), format!("downhill-practice-{}-{number}", exercise.name()));
    let kept = storage().and_then(|storage| storage.get_item(&key).ok()?).unwrap_or_default();
    let answers = create_signal(kept.lines().map(String::from).collect::<Vec<_>>());
    let keep = Rc::new(move |now: Vec<String>| {
        let _ = storage().map(|storage| storage.set_item(&key, &now.join("\n")));
        answers.set(now);
    });
    let checked = problem.clone();
    let verdicts = derived(*answers, move |answers| checked.check(answers));
    let (active, typing) = (create_signal(0), create_signal(None));
    let sheet =
        Sheet { problem: problem.clone(), notation, answers: *answers, verdicts, active, typing, keep };

    let another = button("button primary", view! { (Icon::Dice) "New problem" }, move || {
        app.open(app.current().practising(exercise, random()))
    });
    let print = button("button", "Print", || _ = window().print());
    let mut run = problem.doc.clone();
    (run.view.notation, run.screen.embed) = (notation, app.current().screen.embed);
    let watch = button("", "Step through it in the playground", move || app.open(run.clone()));
    let lesson = CATALOGUE.iter().position(|lesson| lesson.name == exercise.lesson()).unwrap_or(0);
    let learn = button("", "The lesson on this", move || app.open(app.current().in_lesson(lesson, 1)));
    let (title, statement) =
        (format!("{}, problem {number}", problem.title()), sheet.prose(problem.statement()));
    let (feedback, diagram, solution) = (feedback(&sheet), sheet.diagram(), solution(&sheet));
    view! {
        div(class="practice-statement") {
            h3 { (title) }
            p(class="prose") { (statement) }
            p(class="hint") { "Fill in each box, to three decimals where it is not exact." }
        }
        (feedback)
        div(class="practice-diagram") { (diagram) }
        div(class="practice-foot") {
            div(class="table-buttons") { (another) (print) }
            div(class="lesson-links") { (watch) (learn) }
            (solution)
        }
    }
}

/// What is said of the line that was judged last, and hints for the one that is being worked.
fn feedback(sheet: &Sheet) -> View {
    let Sheet { active, typing, verdicts, answers, .. } = *sheet;
    let (judged, hints) = (create_signal(None::<usize>), create_signal(0));
    effect(on(active, move || hints.set(0)));
    effect(move || match typing.get() {
        Some(line) => judged.set(Some(line)),
        None if verdicts.with(|all| all[active.get()] != Verdict::Blank) => judged.set(Some(active.get())),
        None => {}
    });
    let said = selector(move || {
        let line = judged.get().filter(|_| typing.get().is_none());
        let is_finished = typing.get().is_none()
            && verdicts.with(|all| all.iter().all(|&verdict| verdict == Verdict::Right));
        (
            line.map(|line| (line, verdicts.with(|all| all[line])))
                .filter(|(_, verdict)| *verdict != Verdict::Blank),
            is_finished,
        )
    });
    let (saying, hinting, checking) = (sheet.clone(), sheet.clone(), sheet.clone());
    let words = live(move || match said.get() {
        (_, true) => view! { strong(class="good") { "Every line is right." } },
        (Some((line, verdict)), _) => {
            let (label, class) = (
                saying.label(saying.problem.lines[line], ""),
                if verdict.earns_credit() { "good" } else { "bad" },
            );
            view! { (label) ": " strong(class=class) { (verdict.text()) } }
        }
        (None, _) => view! { span(class="hint") { "Each line is checked when you leave its box." } },
    });
    let hint = live(move || {
        let (problem, line) = (&hinting.problem, hinting.problem.lines[active.get()]);
        let numbers = match hints.get() {
            0 => return View::default(),
            1 => String::new(),
            _ => format!("{BREAK}={}", answers.with(|answers| problem.numbers(line, answers))),
        };
        hinting.label(line, &format!("={}{numbers}", problem.formula(line)))
    });
    let (more, count) = (
        live(move || if hints.get() == 0 { "Hint" } else { "With numbers" }),
        derived(verdicts, |all| {
            format!("{} of {}", all.iter().filter(|verdict| verdict.earns_credit()).count(), all.len())
        }),
    );
    view! {
        div(class="feedback") {
            p(role="status") { (words) }
            p(class="feedback-hint", aria-live="polite") { (hint) }
            // The box keeps the focus, and a phone its keyboard.
            div(class="feedback-buttons", on:pointerdown=|event: PointerEvent| event.prevent_default(), on:mousedown=|event: web_sys::MouseEvent| event.prevent_default()) {
                button(class="button", disabled=hints.get() >= 2, on:click=move |_| hints.set(hints.get() + 1)) { (more) }
                button(class="button", on:click=move |_| checking.advance()) { "Check" }
                span(class="hint") { (count) }
            }
        }
    }
}

/// It is printed even while it is folded away.
fn solution(sheet: &Sheet) -> View {
    let (problem, is_open) = (&sheet.problem, create_signal(false));
    let line = |&line| {
        let text =
            sheet.label(line, &format!("={}{BREAK}={}", problem.formula(line), problem.solution(line)));
        view! { li { (text) } }
    };
    let (lines, unfold) = (
        problem.lines.iter().map(line).collect::<Vec<View>>(),
        crate::widgets::unfolder("Solution", is_open),
    );
    view! { (unfold) section(class="solution", data-open=is_open.get().to_string()) { h3 { "Solution" } ol { (lines) } } }
}
