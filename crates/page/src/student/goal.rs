//! A goal, checked as the run changes.

use std::rc::Rc;

use downhill_coursework::goal::{self, Condition};
use downhill_coursework::tasks::Trial;
use downhill_document::Document;
use downhill_document::homework::seed_of;
use sycamore::prelude::*;

use crate::browser::soon;
use crate::reactive::{derived, effect, live, selector, when};
use crate::state::App;
use crate::widgets::{Icon, button, icon};
use crate::{engine, progress};

/// Keeps the page unsettled until `is_current`.
fn hold_page(app: App, is_current: ReadSignal<bool>) {
    effect(move || {
        if !is_current.get() {
            app.awaited.update(|awaited| *awaited += 1);
            on_cleanup(move || soon(move || app.awaited.update(|awaited| *awaited -= 1)));
        }
    });
}

pub fn goal(app: App, lines: &[String], key: String) -> View {
    let claims = match goal::claims(lines) {
        Ok(claims) => claims,
        Err(cause) => {
            return view! { p(role="alert") { "This goal has a mistake, which its author must mend. " (cause) } };
        }
    };
    let (seed, doc) = (app.work.with(|work| seed_of(&work.student)), app.current());
    let start = Rc::new(doc.start_of(doc.lesson.step, seed));
    let begun = start.clone();
    let attempt = selector(move || {
        let doc = app.doc.get_clone();
        (Rc::new(Document { run: doc.run.clone(), at: doc.at, ..Document::clone(&begun) }), seed)
    });
    let (tried, is_current) = engine::trial(attempt);
    hold_page(app, is_current);
    let judgement = derived(tried, |tried| match tried.as_ref().map(|(_, outcome)| outcome) {
        Some(Ok(Trial::Goal(judgement))) => Ok(Some(judgement.clone())),
        Some(Err(cause)) => Err(cause.clone()),
        _ => Ok(None),
    });
    let is_met =
        derived(judgement, |judgement| matches!(judgement, Ok(Some(judgement)) if judgement.is_met()));
    let (begun, own_key) = (start.clone(), key.clone());
    effect(on(tried, move || {
        if let Some(((doc, _), Ok(Trial::Goal(judgement)))) = tried.get_clone()
            && judgement.is_met()
        {
            progress::keep(app, &own_key, |step| {
                (step.met, step.is_done) = (Some(doc.changes_from(&begun)), true)
            });
        }
    }));

    let conditions = live(move || {
        let unknown = |claim| Condition { wanted: goal::wanted(claim), found: "—".into(), holds: false };
        let known = judgement.get_clone().ok().flatten().map(|judgement| judgement.conditions);
        known
            .unwrap_or_else(|| claims.iter().map(unknown).collect())
            .into_iter()
            .map(condition)
            .collect::<Vec<View>>()
    });
    let objection = derived(judgement, |judgement| {
        judgement.clone().ok().flatten().and_then(|judgement| judgement.objection)
    });
    let words = derived(judgement, move |judgement| match judgement {
        Ok(Some(judgement)) if judgement.is_met() => format!(
            "Goal met{}",
            if seed.is_none() { ". It counts once you have given your ID." } else { "" }
        ),
        Ok(Some(judgement)) => judgement
            .objection
            .as_ref()
            .map_or("Not yet".into(), |why| format!("This run does not count. {why}")),
        Ok(None) => "Checking…".into(),
        Err(cause) => format!("It could not be checked. {cause}"),
    });
    let restart = when(derived(objection, Option::is_some), move || {
        button("more", "Start this step again", move || progress::restart(app))
    });
    let met = selector(move || app.work.with(|work| work.step(&key).met));
    let earlier = when(
        selector(move || met.with(Option::is_some) && !is_met.get() && tried.with(Option::is_some)),
        move || {
            let start = start.clone();
            let show = button("more", "Show it", move || {
                app.open(start.with_changes(&met.get_clone().unwrap_or_default()))
            });
            view! { p(class="hint") { "An earlier run reached it, and that one is handed in. " (show) } }
        },
    );
    view! {
        ul(class="conditions") { (conditions) }
        p(class="verdict", role="status", data-met=is_met.get().to_string()) { (words) }
        (restart) (earlier)
    }
}

fn condition(Condition { wanted, found, holds }: Condition) -> View {
    let (mark, state) =
        if holds { (icon(Icon::Tick), "Holds: ") } else { (View::default(), "Does not hold: ") };
    view! {
        li(data-holds=holds.to_string()) {
            span(class="badge") { (mark) span(class="unseen") { (state) } } span { (wanted) } strong { (found) }
        }
    }
}
