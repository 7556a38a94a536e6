//! Drawing, moving and erasing examples on the result.

mod input;
mod toolbar;

use downhill_common::Choice;
use downhill_document::{Blank, Tool};
use downhill_views::drawing;
use sycamore::prelude::*;
use web_sys::{KeyboardEvent, PointerEvent};

use self::input::DrawingInput;
use crate::browser::capture;
use crate::parts::lazy;
use crate::reactive::{selector, when};
use crate::state::App;
use crate::widgets::Chart;

/// The result's chart. While a drawing tool is selected, it has an overlay that takes strokes, and a toolbar.
#[inline(never)]
pub fn around(app: App, result: View) -> View {
    let is_on = app.watch(|doc| doc.screen.tool != Tool::None);
    let (overlay, toolbar) = (
        when(is_on, move || lazy!(app, menus, overlay)),
        when(is_on, move || lazy!(app, menus, toolbar::toolbar)),
    );
    view! { div(class="overlaid") { (result) (overlay) } (toolbar) }
}

#[inline(never)]
fn overlay(app: App) -> View {
    let chart = Chart::new(app);
    let input = DrawingInput::new(app, chart);
    // The blank stays until the result beneath it includes the first point.
    let is_covered = selector(move || {
        let lags = app.shown.get_clone().is_some_and(|shown| shown.doc.screen.blank != Blank::None);
        lags || app.setup.get_clone().screen.blank != Blank::None
    });
    let canvas = chart.unlabelled(move |sketch| {
        let Some(drawing) = input.drawing.get_clone() else { return };
        if is_covered.get() {
            drawing::blank(sketch, &drawing);
        }
        if let Some(at) = input.cursor.get() {
            drawing::cursor(sketch, &drawing, at, input.held.get().is_some());
        }
    });
    let press = move |event: PointerEvent| {
        if event.button() == 0 && event.is_primary() {
            capture(&event);
            input.press(chart.locate(&event));
        }
    };
    let drag = move |event: PointerEvent| {
        if event.buttons() == 1 && event.is_primary() {
            input.drag(chart.locate(&event));
        }
    };
    let on_key = move |event: KeyboardEvent| {
        if !(event.ctrl_key() || event.meta_key() || event.alt_key())
            && input.key(&event.key(), event.shift_key())
        {
            event.prevent_default();
        }
    };
    let status = selector(move || input.status());
    let (tool, release) = (app.watch(|doc| doc.screen.tool), move |_| input.release());
    view! {
        div(class="fill paper", data-blank=is_covered.get().to_string()) {
            (canvas)
            div(class="fill", data-drags="", data-tool=tool.get().name(), role="application", tabindex="0",
                aria-label="Drawing area", aria-describedby="drawing-keys", on:keydown=on_key,
                on:pointerdown=press, on:pointermove=drag, on:pointerup=release, on:pointercancel=release)
            p(id="drawing-keys", class="card hint") {
                "Arrows move, Enter uses the tool, N finds the next point, 0 to 5 choose a class."
            }
            p(class="unseen", role="status") { (status) }
        }
    }
}
