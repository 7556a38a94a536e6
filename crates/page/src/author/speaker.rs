//! The second window: the open step's notes, the step to come and a clock.

use std::cell::Cell;

use downhill_document::Document;
use downhill_worker::typesetting::StepHtml;
use js_sys::Date;
use sycamore::prelude::*;
use web_sys::{KeyboardEvent, Window};

use super::page::find_all;
use crate::browser::{after, listen};
use crate::lessons::{NOTES_WINDOW, click};
use crate::reactive::{effect, live, selector};
use crate::state::App;
use crate::widgets::button;
use crate::widgets::maths::typeset_html;
use crate::workers::typesetter;

thread_local! {
    /// The scope of what the window shows.
    static SHOWN: Cell<Option<NodeHandle>> = const { Cell::new(None) };
}

/// Fills the window that the page has opened.
pub fn fill(app: App) {
    let Ok(Some(second)) = window().open_with_url_and_target("", NOTES_WINDOW) else { return };
    let (Some(paper), Some(own)) = (second.document(), document().document_element()) else { return };
    let (Some(root), Some(head), Some(body)) = (paper.document_element(), paper.head(), paper.body()) else {
        return;
    };
    head.set_inner_html(&find_all(&own, "style").iter().map(|style| style.outer_html()).collect::<String>());
    paper.set_title("Speaker notes · Downhill");
    body.set_inner_html("");
    SHOWN.take().into_iter().for_each(NodeHandle::dispose);
    let show = || {
        effect(on(app.palette, move || {
            for name in ["data-theme", "lang"] {
                let _ = root.set_attribute(name, &own.get_attribute(name).unwrap_or_default());
            }
        }));
        listen(&paper, "keydown", move |event: KeyboardEvent| {
            if let Some(at) =
                ["PageDown", "ArrowRight", "PageUp", "ArrowLeft"].iter().position(|key| *key == event.key())
            {
                event.prevent_default();
                click(app, at < 2);
            }
        });
        // Without the page it would go on showing a step that is no longer open.
        let closed = second.clone();
        listen(&window(), "pagehide", move |_: web_sys::Event| _ = closed.close());
        sycamore::web::render_in_scope(|| notes(app, second), &body);
    };
    SHOWN.set(Some(use_global_scope().run_in(|| create_child_scope(show))));
}

fn tick(now: Signal<f64>, second: Window) {
    if now.is_alive() && second.closed() == Ok(false) {
        now.set(Date::now());
        after(500, move || tick(now, second));
    }
}

/// One part of a step, typeset.
fn part(step: ReadSignal<Option<Document>>, choose: fn(StepHtml) -> String) -> View {
    let wanted = selector(move || {
        step.with(|doc| {
            doc.as_ref().map(|doc| {
                (typesetter::step_job(doc, doc.lesson.step as usize - 1), doc.lesson.images.clone())
            })
        })
    });
    live(move || {
        wanted.get_clone().map(|(job, images)| {
            let written = untrack(|| typesetter::written(move || job.clone()));
            live(move || {
                typeset_html(
                    &written.get_clone().ok().and_then(StepHtml::from_texts).map_or_default(choose),
                    &images,
                )
            })
        })
    })
}

fn notes(app: App, second: Window) -> View {
    let (now, began) = (create_signal(Date::now()), create_signal(Date::now()));
    tick(now, second);
    // It stays on the step while a question is explored in the playground.
    let mut last = None;
    let open = app.watch(|doc| doc.has_lesson().then(|| (doc.lesson.clone(), doc.view.notation)));
    let open = selector(move || {
        last = open.get_clone().map(|_| app.current().at_step(app.current().lesson.step)).or(last.take());
        last.clone()
    });
    let next = selector(move || open.with(|doc| doc.as_ref()?.neighbouring_step(true)));
    let title = |step: ReadSignal<Option<Document>>| {
        selector(move || step.with(|doc| Some(doc.as_ref()?.open_step()?.title)).unwrap_or("The end".into()))
    };
    let place = selector(move || {
        open.with(|doc| {
            doc.as_ref().and_then(|doc| {
                Some(format!("Step {} of {}", doc.lesson.step, doc.open_lesson()?.steps.len()))
            })
        })
        .unwrap_or_default()
    });
    let time = selector(move || {
        let date = Date::new(&now.get().into());
        format!("{:02}:{:02}", date.get_hours(), date.get_minutes())
    });
    let elapsed = selector(move || {
        let seconds = ((now.get() - began.get()) / 1000.0) as u64;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    });
    let restart = button("button", "Restart the clock", move || began.set(now.get()));
    let [back, on] = [("Page Up", false), ("Page Down", true)]
        .map(|(name, is_forwards)| button("button", name, move || click(app, is_forwards)));
    let (spoken, question) =
        (part(open, |html| html.speaker_notes), part(open, |html| html.question + &html.answer));
    let (open_title, next_title, next_text) = (title(open), title(next), part(next, |html| html.text));
    view! {
        main(class="speaker") {
            header {
                span(class="clock", role="timer", aria-label="Time taken") { (elapsed) }
                (restart) (back) (on)
                span(class="clock", role="timer", aria-label="Time of day") { (time) }
            }
            section(aria-label="This step") { p(class="hint") { (place) } h1 { (open_title) } div(class="spoken") { (spoken) } div(class="question") { (question) } }
            section(aria-label="Next step") { p(class="hint") { "Next" } h2 { (next_title) } (next_text) }
        }
    }
}
