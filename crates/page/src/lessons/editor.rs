//! Writing a lesson, beside the playground. The run on the stage is the open step's run, and the whole lesson
//! is in the link all the while.

use downhill_lab::lesson::scribe::Order;
use downhill_lab::lesson::{Lesson, MOST_STEPS, Step};
use downhill_lab::settings::{Page, SETTINGS, Setting, Settings};
use sycamore::prelude::*;

use crate::engine;
use crate::reactive::{fixed, live, selector};
use crate::state::App;
use crate::widgets::{Icon, Options, long_text, menu, typed};

/// Opens the editor on the present run, or on a copy of the open lesson.
pub fn begin(app: App) {
    let open = move |notes: String| {
        let mut settings = Settings { page: Page::Write, notes, ..Settings::clone(&app.current()) };
        settings.rewrite_lesson(|lesson, _| lesson.steps.iter_mut().for_each(|step| step.claims.clear()));
        app.open(settings);
    };
    match app.current() {
        settings if !settings.notes.is_empty() => open(settings.notes.clone()),
        settings => match settings.lesson.0 {
            None => open("# My lesson\n\n## First step".into()),
            Some(index) => engine::order(Order::Source(index), move |source| match source {
                Ok(texts) => open(texts.concat()),
                Err(cause) => app.notify(vec![cause]),
            }),
        },
    }
}

/// Changes the lesson, and then opens the step whose index `change` gives, if it gives one.
fn rewrite(app: App, change: impl FnOnce(&mut Lesson, usize) -> Option<usize>) {
    let (mut settings, mut next) = (Settings::clone(&app.current()), None);
    settings.rewrite_lesson(|lesson, open| next = change(lesson, open));
    // Reading it back applies the limit on its length.
    match Settings::default().set("notes", &settings.notes) {
        Ok(()) => app.open(next.map_or(settings.clone(), |index| settings.at_step(index as u32 + 1))),
        Err(refusal) => app.notify(vec![refusal]),
    }
}

fn field(label: &'static str, input: View) -> View {
    view! { label(class="field") { (label) (input) } }
}

#[inline(never)]
pub fn editor(app: App) -> View {
    let notes = app.watch(|settings| settings.notes.clone());
    let (lesson, open) =
        (notes.map(|notes| Lesson::read(notes)), app.watch(|settings| settings.step as usize - 1));
    let step =
        selector(move || lesson.with(|lesson| lesson.steps.get(open.get()).cloned().unwrap_or_default()));
    let part = move |label: &'static str, lines: u32, part: fn(&mut Step) -> &mut String| {
        let value = selector(move || part(&mut step.get_clone()).clone());
        let report = move |text: &str| {
            rewrite(app, |lesson, open| {
                *part(&mut lesson.steps[open]) = text.trim().into();
                None
            });
        };
        field(
            label,
            if lines == 1 {
                typed(label, "text", value, report)
            } else {
                long_text(label, lines, value, report)
            },
        )
    };
    let title = typed("Lesson title", "text", lesson.map(|lesson| lesson.title.clone()), move |text| {
        rewrite(app, |lesson, _| {
            lesson.title = text.trim().into();
            None
        });
    });
    let source = long_text("The whole lesson as Markdown", 14, notes, move |text| {
        let mut settings = Settings::clone(&app.current());
        match settings.set("notes", &Lesson::read(text).write()) {
            Ok(()) => app.open(settings.at_step(1)),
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
        app.adjust(|settings| settings.page = Page::Playground);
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
                None => controls.extend(Setting::named(key).map(|setting| setting.key.to_owned())),
            }
            None
        });
    };
    let options = selector(move || {
        let (settings, chosen) = (app.setup.get_clone(), step.get_clone().controls);
        let is_control = |s: &&Setting| {
            (s.shapes_run() && !s.spec.unlisted)
                || s.key == "seed"
                || (s.key == "race" && !settings.race.0.is_empty())
        };
        let free = SETTINGS
            .iter()
            .filter(is_control)
            .filter(|s| s.applies(&settings) && !chosen.iter().any(|key| key == s.key));
        [(String::new(), "Add a control".into())]
            .into_iter()
            .chain(free.map(|s| (s.key.into(), s.spec.label.into())))
            .collect::<Options>()
    });
    let chip = move |key: String| {
        let label = Setting::named(&key).map_or("Unknown", |setting| setting.spec.label);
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
