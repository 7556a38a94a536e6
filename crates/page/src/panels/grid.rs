//! The open panels, each in a frame. A phone shows one at a time, chosen by a tab.

use downhill_common::{Choice, sorted_by};
use downhill_document::{Document, Tool};
use downhill_views::Panel;
use sycamore::prelude::*;
use wasm_bindgen::JsCast;

use super::{Parts, choosing, contents};
use crate::reactive::{effect, live, selector};
use crate::state::App;
use crate::widgets::toggle;

/// In a lesson, a step puts first the view that makes its point.
fn tabs(doc: &Document) -> Vec<Panel> {
    sorted_by(doc.view.open_panels(), |panel| match panel {
        _ if doc.has_lesson() => 0.0,
        Panel::Result => -1.0,
        Panel::Loss => 1.0,
        _ => 0.0,
    })
}

fn is_front(app: App, panel: Panel, tapped: Signal<Option<Panel>>) -> ReadSignal<bool> {
    app.watch(move |doc| {
        let tabs = tabs(doc);
        tapped.get().filter(|tab| tabs.contains(tab)).or(tabs.first().copied()) == Some(panel)
    })
}

#[inline(never)]
pub fn grid(app: App, way_back: View) -> View {
    let (views, tabs, tapped) =
        (app.watch(|doc| doc.view.open_panels()), app.watch(tabs), create_signal(None));
    // What is being drawn on or typed into comes to the front, and each step starts with its own first view.
    let edited = app.watch(|doc| match doc.screen.tool {
        Tool::None => doc.view.panels.contains(&Panel::Table).then_some(Panel::Table),
        _ => Some(Panel::Result),
    });
    let step = app.watch(|doc| (doc.lesson.built_in, doc.lesson.step));
    effect(on((edited, step), move || tapped.set(edited.get())));
    // So does a view that has just been added.
    let mut before = views.get_clone();
    effect(on(views, move || {
        let now = views.get_clone();
        if let Some((&added, others)) = now.split_last()
            && others == before
            && !app.current().has_lesson()
        {
            tapped.set(Some(added));
        }
        before = now;
    }));
    let tab = move |panel: Panel| {
        let is_front = is_front(app, panel, tapped);
        let class = if panel == Panel::Loss { "loss-tab" } else { "" };
        let title = app.watch(move |doc| panel.title(&doc.run));
        toggle(class, live(move || title.get()), move || is_front.get(), move || tapped.set(Some(panel)))
    };
    let left_out = app.watch(|doc| doc.lanes_left_out().unwrap_or_default());
    let (welcome, diagnosis) = (crate::welcome::line(app), super::diagnosis::line(app));
    let (ending, frame) = (ending(app), move |panel| frame(app, panel, is_front(app, panel, tapped)));
    view! {
        main(class="panel-grid") {
            (welcome) (way_back)
            div(class="segments") { Keyed(list=tabs, key=|panel| panel.name(), view=tab) }
            (ending)
            p(class="left-out", role="status") { (left_out) }
            div(class="panels", data-count=views.with(Vec::len).to_string(),
                data-all-wide=views.with(|views| views.iter().all(|panel| panel.is_wide())).to_string(),
                data-lead=if views.with(|views| views[0].is_wide()) { "wide" } else { "square" }) {
                Keyed(list=views, key=|panel| panel.name(), view=frame)
            }
            (diagnosis)
        }
    }
}

/// Says why a run has stopped by itself.
fn ending(app: App) -> View {
    let text = app.describe(|shown| Some(shown.snapshot.summary.standing.ending.as_ref()?.to_string()));
    let is_failure = app.observe(|shown| Some(shown.snapshot.summary.standing.ending.as_ref()?.is_failure()));
    // The layout stays fixed while a dragged learning rate crosses into divergence and back.
    let mut held = false;
    let takes_room = selector(move || {
        if !app.is_dragging.get() {
            held = is_failure.get().is_some();
        }
        held
    });
    view! {
        p(class="ending", role="status", data-failure=is_failure.get().unwrap_or(false).to_string(),
            data-room=takes_room.get().to_string()) { (text) }
    }
}

fn frame(app: App, panel: Panel, is_front: ReadSignal<bool>) -> View {
    let title = choosing::title(app, panel);
    let obstacle = app.watch(move |doc| doc.obstacle(panel));
    let contents = live(move || match obstacle.get() {
        None => untrack(|| contents(app, panel)),
        Some(obstacle) => {
            Parts { head: View::default(), body: view! { p(class="empty") { (obstacle) } } }.framed()
        }
    });
    let (label, name) = (app.watch(move |doc| panel.title(&doc.run)), panel.name());
    let node = create_node_ref();
    let frame = view! {
        section(r#ref=node, class="panel", aria-label=label.get(), data-panel=name, data-front=is_front.get().to_string()) {
            (title)
            (contents)
        }
    };
    super::tracing::offer_caption(app, panel, node.get().unchecked_ref());
    frame
}
