//! Writing a lesson, beside the playground. The run in the panels is the open step's run.

use downhill_common::Choice;
use downhill_document::{Document, Lesson, MOST_STEPS, Page, Setting, Step};
use downhill_worker::typesetting::TypesetJob;
use sycamore::prelude::*;
use web_sys::Event;

use crate::browser::field_of;
use crate::reactive::{derived, fixed, live, selector};
use crate::state::App;
use crate::widgets::{Icon, Options, long_text, menu, typed};
use crate::workers::typesetter;

/// Opens the editor on the present run, or on a copy of the open lesson.
pub fn begin(app: App) {
    let open = move |notes: String| {
        let mut doc = Document::clone(&app.current());
        (doc.screen.page, doc.lesson.notes) = (Page::Write, notes);
        doc.rewrite_lesson(|lesson, _| lesson.steps.iter_mut().for_each(|step| step.claims.clear()));
        app.open(doc);
    };
    match app.current() {
        doc if !doc.lesson.notes.is_empty() => open(doc.lesson.notes.clone()),
        doc => match doc.lesson.built_in.0 {
            None => open("# My lesson\n\n## First step".into()),
            Some(index) => typesetter::order(
                TypesetJob::Source { built_in: index, notation: doc.view.notation.name().into() },
                move |source| match source {
                    Ok(texts) => open(texts.concat()),
                    Err(cause) => app.notify(vec![cause]),
                },
            ),
        },
    }
}

/// Changes the lesson, and then opens the step whose index `change` gives, if it gives one.
fn rewrite(app: App, change: impl FnOnce(&mut Lesson, usize) -> Option<usize>) {
    let (mut doc, mut next) = (Document::clone(&app.current()), None);
    doc.rewrite_lesson(|lesson, open| next = change(lesson, open));
    // Reading it back applies the limit on its length.
    match (Setting::Notes.enter(&mut Document::default(), &doc.lesson.notes), next) {
        (Err(refusal), _) => app.notify(vec![refusal]),
        (Ok(_), Some(index)) => app.open(doc.at_step(index as u32 + 1)),
        (Ok(_), None) => app.replace(doc),
    }
}

/// Keeps what is being typed into a part of the open step, without waiting for the box to be left.
fn keep_typing(app: App, part: Part, text: &str) {
    let mut doc = Document::clone(&app.current());
    doc.rewrite_lesson(|lesson, open| *part(&mut lesson.steps[open]) = text.trim().into());
    if Setting::Notes.enter(&mut Document::default(), &doc.lesson.notes).is_ok() {
        app.replace_within(doc, true);
    }
}

type Part = fn(&mut Step) -> &mut String;

fn field(label: &'static str, input: View) -> View {
    view! { label(class="field") { (label) (input) } }
}

#[inline(never)]
pub fn editor(app: App) -> View {
    let notes = app.watch(|doc| doc.lesson.notes.clone());
    let (lesson, open) =
        (derived(notes, |notes| Lesson::read(notes)), app.watch(|doc| doc.lesson.step as usize - 1));
    let step =
        selector(move || lesson.with(|lesson| lesson.steps.get(open.get()).cloned().unwrap_or_default()));
    let part = move |label: &'static str, lines: u32, part: Part| {
        let value = selector(move || part(&mut step.get_clone()).clone());
        let report = move |text: &str| {
            rewrite(app, |lesson, open| {
                *part(&mut lesson.steps[open]) = text.trim().into();
                None
            });
            app.undo.update(|undo| undo.end_drag());
        };
        let input = if lines == 1 {
            typed(label, "text", value, report)
        } else {
            long_text(label, lines, value, report)
        };
        let keep = move |event: Event| keep_typing(app, part, &field_of(&event).value());
        view! { label(class="field", on:input=keep) { (label) (input) } }
    };
    let title = typed("Lesson title", "text", derived(lesson, |lesson| lesson.title.clone()), move |text| {
        rewrite(app, |lesson, _| {
            lesson.title = text.trim().into();
            None
        });
    });
    let markdown = selector(on((app.setup, app.playback), move || app.current().tidied().lesson.notes));
    let source = long_text("The whole lesson as Markdown", 14, markdown, move |text| {
        let mut doc = app.current().tidied();
        match Setting::Notes.enter(&mut doc, &Lesson::read(text).write()) {
            Ok(_) => app.open(doc.at_step(1)),
            Err(refusal) => app.notify(vec![refusal]),
        }
    });
    let fields: Vec<View> = vec![
        field("Lesson title", title),
        steps(app, lesson, open),
        part("Step title", 1, |step| &mut step.title),
        part("Notes, in Markdown with $maths$", 7, |step| &mut step.text),
        part("Something to try", 2, |step| &mut step.question),
        part("Its answer", 2, |step| &mut step.answer),
        controls(app, step),
    ];
    let preview = move |_| {
        rewrite(app, |_, _| None);
        app.adjust(|doc| doc.screen.page = Page::Playground);
    };
    view! {
        aside(class="editor", aria-label="Lesson editor") {
            h2 { "Write a lesson" }
            p(class="hint") {
                "Each step keeps the settings, views and place in the run that you leave it with. "
                "Share gives the whole lesson."
            }
            (fields)
            details { summary { "The whole lesson as Markdown" } (source) }
            button(class="button primary", on:click=preview) { "See it as the class will" (Icon::Arrow) }
        }
    }
}

fn steps(app: App, lesson: ReadSignal<Lesson>, open: ReadSignal<usize>) -> View {
    let count = selector(move || lesson.with(|lesson| lesson.steps.len()));
    let chip = move |index: usize| {
        let (number, name) = ((index + 1).to_string(), format!("Edit step {}", index + 1));
        let go = move |_| rewrite(app, |_, _| Some(index));
        view! {
            button(class="chip", aria-label=name, aria-pressed=(open.get() == index).to_string(),
                on:click=go) {
                (number)
            }
        }
    };
    let chips = live(move || (0..count.get()).map(chip).collect::<Vec<View>>());
    let add = move |_| {
        rewrite(app, |lesson, open| {
            let Step { run, controls, .. } = lesson.steps[open].clone();
            lesson
                .steps
                .insert(open + 1, Step { title: "Next step".into(), run, controls, ..Step::default() });
            Some(open + 1)
        });
    };
    let earlier = move |_| {
        rewrite(app, |lesson, open| {
            lesson.steps.swap(open, open - 1);
            Some(open - 1)
        });
    };
    let remove = move |_| {
        rewrite(app, |lesson, open| {
            lesson.steps.remove(open);
            Some(open.saturating_sub(1))
        });
    };
    view! {
        div(class="chips", role="group", aria-label="Steps") {
            (chips)
            button(class="chip", disabled=count.get() >= MOST_STEPS, on:click=add) { "Add a step" }
            button(class="chip", disabled=open.get() == 0, on:click=earlier) { "Move earlier" }
            button(class="chip", disabled=count.get() == 1, on:click=remove) { "Remove" }
        }
    }
}

/// Chooses the controls that the class gets.
fn controls(app: App, step: ReadSignal<Step>) -> View {
    let toggle = move |key: &str| {
        rewrite(app, |lesson, open| {
            let controls = &mut lesson.steps[open].controls;
            match controls.iter().position(|chosen| chosen == key) {
                Some(index) => drop(controls.remove(index)),
                None => controls.extend(Setting::named(key).map(|setting| setting.key().to_owned())),
            }
            None
        });
    };
    let options = selector(move || {
        let (doc, chosen) = (app.setup.get_clone(), step.get_clone().controls);
        let is_control = |s: Setting| {
            (s.shapes_run() && !s.spec().unlisted)
                || s == Setting::Seed
                || (s == Setting::Race && !doc.compared.race.0.is_empty())
        };
        let free = Setting::all()
            .filter(|&setting| is_control(setting))
            .filter(|s| s.applies(&doc) && !chosen.iter().any(|key| key == s.key()));
        [(String::new(), "Add a control".into())]
            .into_iter()
            .chain(free.map(|s| (s.key().into(), s.spec().label.into())))
            .collect::<Options>()
    });
    let chip = move |key: String| {
        let label = Setting::named(&key).map_or("Unknown", |setting| setting.spec().label);
        let name = format!("Take away {label}");
        view! { button(class="chip", aria-label=name, on:click=move |_| toggle(&key)) { (label) " ×" } }
    };
    let chips = live(move || step.get_clone().controls.into_iter().map(chip).collect::<Vec<View>>());
    let add = menu("Add a control", "boxed", options, fixed(String::new()), toggle);
    view! {
        div(class="field") {
            "Controls that the class gets"
            div(class="chips") { (chips) (add) }
        }
    }
}
