//! Writing a lecture, beside the playground. The run in the panels is the open step's run.

mod choices;
mod images;
mod outline;
mod source;
mod task;

use downhill_document::{CATALOGUE, Document, Lesson, Page, Setting, Step};
use sycamore::prelude::*;
use web_sys::Event;

use super::page;
use crate::browser::{field_of, soon};
use crate::reactive::{derived, effect, selector, when};
use crate::state::App;
use crate::widgets::{Icon, button, long_text, typed};

/// The document with its lesson changed, unless that is then too long. `change` may give a step to go to, from 0.
fn rewritten(
    app: App,
    change: impl FnOnce(&mut Lesson, usize) -> Option<usize>,
) -> Result<(Document, Option<usize>), String> {
    let (mut doc, mut next) = (Document::clone(&app.current()), None);
    doc.rewrite_lesson(|lesson, open| next = change(lesson, open));
    Setting::Notes.enter(&mut Document::default(), &doc.lesson.notes).map(|_| (doc, next))
}

fn rewrite(app: App, change: impl FnOnce(&mut Lesson, usize) -> Option<usize>) {
    match rewritten(app, change) {
        Ok((doc, Some(index))) => app.open(doc.at_step(index as u32 + 1)),
        Ok((doc, None)) => app.replace_within(doc, false),
        Err(refusal) => page::notify(refusal),
    }
}

/// A box whose text is kept as it is typed. Text that is refused stays in it, above the cause, to be trimmed.
fn text_box(
    label: impl Into<String>,
    lines: u32,
    value: ReadSignal<String>,
    keep: impl Fn(&str) -> Result<(), String> + 'static,
) -> View {
    let refused = create_signal(None::<(String, String)>);
    effect(on(value, move || refused.set(None)));
    let shown = selector(move || refused.get_clone().map_or_else(|| value.get_clone(), |(text, _)| text));
    let cause = selector(move || refused.get_clone().unwrap_or_default().1);
    let end = |_: &str| use_global_scope().run_in(use_context::<App>).undo.update(|undo| undo.end_drag());
    let input =
        if lines == 1 { typed(label, "text", shown, end) } else { long_text(label, lines, shown, end) };
    let on_input = move |event: Event| {
        let text = field_of(&event).value();
        let outcome = keep(&text);
        refused.set(outcome.err().map(|cause| (text, format!("Not saved: {cause}"))));
    };
    view! { span(class="field", on:input=on_input) { (input) span(class="refusal", role="alert") { (cause) } } }
}

/// One for a part of the lesson, or of its open step.
fn part(
    app: App,
    lesson: ReadSignal<Lesson>,
    label: &'static str,
    lines: u32,
    part: fn(&mut Lesson, usize) -> &mut String,
) -> View {
    let open = app.watch(|doc| doc.lesson.step);
    let value = selector(move || {
        let mut lesson = lesson.get_clone();
        let index = lesson.index_of(open.get());
        std::mem::take(part(&mut lesson, index))
    });
    // Each key changes the lesson as it was before the first, or a comment would be moved to the speaker's notes each time.
    let before = create_signal(None::<Lesson>);
    effect(on(open, move || before.set(None)));
    let input = text_box(label, lines, value, move |text| {
        let (doc, _) = rewritten(app, |lesson, open| {
            let run = lesson.steps[open].run.clone();
            *lesson = before.update(|before| before.get_or_insert(lesson.clone()).clone());
            lesson.steps[open].run = run;
            *part(lesson, open) = text.trim().into();
            None
        })?;
        app.replace_within(doc, true);
        Ok(())
    });
    let end = move |_: Event| before.set(None);
    view! { label(class="field", on:change=end, on:focusout=move |event: web_sys::FocusEvent| end(event.into())) { (label) (input) } }
}

/// Shows the lecture as the class will see it.
fn leave(app: App) {
    rewrite(app, |_, _| None);
    let mut doc = Document::clone(&app.current());
    doc.screen.page = Page::Playground;
    app.open(doc);
}

pub fn editor(app: App) -> View {
    let lesson = derived(app.watch(|doc| doc.lesson.notes.clone()), |notes| Lesson::read(notes));
    let open = app.watch(|doc| doc.lesson.step);
    let step = selector(move || lesson.with(|lesson| lesson.steps[lesson.index_of(open.get())].clone()));
    let (title, outline) =
        (part(app, lesson, "Lesson title", 1, |lesson, _| &mut lesson.title), outline::outline(app, lesson));
    let fields = vec![
        reference(app, step),
        part(app, lesson, "Step title", 1, |lesson, open| &mut lesson.steps[open].title),
        part(app, lesson, "Notes, in Markdown with $maths$", 7, |lesson, open| &mut lesson.steps[open].text),
        images::picker(app),
        task::task(app, step),
        part(app, lesson, "Something to try", 2, |lesson, open| &mut lesson.steps[open].question),
        part(app, lesson, "Its answer", 2, |lesson, open| &mut lesson.steps[open].answer),
        part(app, lesson, "What only the speaker sees", 2, |lesson, open| {
            &mut lesson.steps[open].speaker_notes
        }),
        choices::choices(app, step),
        part(app, lesson, "Summary of the lesson", 2, |lesson, _| &mut lesson.summary),
    ];
    let (mistakes, source) = source::source(app);
    let preview =
        button("button primary", view! { "See it as the class will" (Icon::Arrow) }, move || leave(app));
    // A hall never sees the editor: Present gives the lecture, and coming back to edit ends presenting.
    let mut is_opening = true;
    effect(on(app.is_presenting, move || {
        let was_opening = std::mem::take(&mut is_opening);
        if app.is_presenting.get() {
            soon(move || if was_opening { crate::fit::present(app, false) } else { leave(app) });
        }
    }));
    let save = move |words: &'static str, is_for_students| {
        button("button", view! { (Icon::Download) (words) }, move || {
            crate::lessons::save_lecture(app, is_for_students)
        })
    };
    let for_students =
        when(derived(lesson, Lesson::has_tasks), move || save("Save the students' copy", true));
    let save = save("Save as Markdown", false);
    view! {
        aside(class="editor", aria-label="Lesson editor") {
            div(class="editor-body") {
                h2 { "Write a lesson" }
                (mistakes) (title) (outline) (fields) (source)
            }
            div(class="editor-foot") { (save) (for_students) (preview) }
        }
    }
}

/// Says where a step takes its empty parts from, and can copy them in.
fn reference(app: App, step: ReadSignal<Step>) -> View {
    let referred = derived(step, Step::reference);
    when(derived(referred, Option::is_some), move || {
        let words = derived(referred, |referred| {
            referred.map_or_default(|(index, step)| {
                format!(
                    "Whatever is left empty comes from step {} of “{}”. ",
                    step + 1,
                    CATALOGUE[index].outline().title
                )
            })
        });
        let copy = button("more", "Copy its words here", move || {
            let Some((index, _)) = referred.get() else { return };
            crate::lessons::with_source(app, index, move |source| match source {
                Ok(source) => rewrite(app, |lesson, open| {
                    lesson.steps[open] = lesson.steps[open].clone().resolved(|_| Lesson::read(&source));
                    None
                }),
                Err(cause) => page::notify(cause),
            });
        });
        view! { p(class="hint") { (words) (copy) } }
    })
}
