//! The line below the panels that says why a run fails, and offers a fix.

use std::rc::Rc;

use downhill_common::{Choice, format};
use downhill_run::diagnosis::Cause;
use downhill_worker::Diagnosis;
use sycamore::prelude::*;

use crate::engine::{Diagnosed, diagnosis};
use crate::reactive::{live, selector};
use crate::state::App;
use crate::widgets::{Icon, button, icon_button};

#[inline(never)]
pub fn line(app: App) -> View {
    let (diagnosed, dismissed) = (diagnosis(app), create_signal(None));
    // The last finding keeps its room, unseen, until the next is known, so that the panels hold still.
    let mut last = None;
    let laid_out = selector(move || {
        match diagnosed.get_clone() {
            Diagnosed::Found(found) => last = Some(found),
            Diagnosed::Healthy if !app.is_dragging.get() => last = None,
            Diagnosed::Healthy | Diagnosed::Pending => {}
        }
        last.clone().filter(|found| dismissed.get_clone().as_ref() != Some(found))
    });
    let contents = live(move || laid_out.get_clone().map(|found| untrack(|| finding(app, found, dismissed))));
    let is_current = move || matches!(diagnosed.get_clone(), Diagnosed::Found(_)).to_string();
    view! { div(class="diagnosis", role="status", aria-label="Diagnosis", data-current=is_current()) { (contents) } }
}

fn finding(app: App, found: Rc<Diagnosis>, dismissed: Signal<Option<Rc<Diagnosis>>>) -> View {
    let cause = Cause::all().find(|cause| cause.name() == found.cause).unwrap_or_default();
    let lesson = app.current().lesson_on(cause).map(|_| {
        button("lesson-link", "See the lesson", move || {
            app.current().lesson_on(cause).into_iter().for_each(|lesson| app.open(lesson))
        })
    });
    let fix = found.fix.clone().map(|(action, result, edits)| {
        let face = view! { strong { (action) } span(class="unseen") { ": " } span { (result) } };
        button("button fix", face, move || {
            app.pause();
            app.attempt(|doc| doc.take_fix(&edits));
        })
    });
    let ahead = selector(move || {
        let (end, shown) = (app.doc.with(|doc| doc.last_epoch()), app.shown.get_clone());
        let is_short = shown.is_some_and(|shown| {
            shown.snapshot.summary.own_position.epoch < end
                && shown.snapshot.summary.standing.ending.is_none()
        });
        if is_short { format!(" This is at epoch {}.", format::count(end.into())) } else { String::new() }
    });
    let (title, evidence) =
        found.text.split_once(':').map_or_default(|(title, rest)| (format!("{title}:"), rest.to_owned()));
    let dismiss =
        icon_button(Icon::Close, "Dismiss the diagnosis", move || dismissed.set(Some(found.clone())));
    view! { div(class="finding") { p { strong { (title) } (evidence) (ahead) " " (lesson) } (fix) (dismiss) } }
}
