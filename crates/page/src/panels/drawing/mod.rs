//! Drawing, moving and erasing examples on the result.

mod hand;
mod toolbar;

use downhill_lab::settings::{Blank, Choice, Tool};
use downhill_plots::charts::sheet;
use sycamore::prelude::*;
use web_sys::{KeyboardEvent, PointerEvent};

use self::hand::Hand;
use crate::browser::capture;
use crate::reactive::{selector, when};
use crate::state::App;
use crate::widgets::Chart;

/// The result's chart, under a sheet that takes strokes and above the tools, while one of them is in hand.
#[inline(never)]
pub fn around(app: App, result: View) -> View {
    let is_on = app.watch(|settings| settings.tool != Tool::None);
    let (overlay, toolbar) = (when(is_on, move || overlay(app)), when(is_on, move || toolbar::toolbar(app)));
    view! { div(class="overlaid") { (result) (overlay) } (toolbar) }
}

#[inline(never)]
fn overlay(app: App) -> View {
    let chart = Chart::new(app);
    let hand = Hand::new(app, chart);
    // The cover stays until the picture beneath it is of the first point.
    let is_covered = selector(move || {
        let lags = app.shown.get_clone().is_some_and(|shown| shown.settings.blank != Blank::None);
        lags || app.setup.get_clone().blank != Blank::None
    });
    let picture = chart.unlabelled(move |sketch| {
        let Some(sheet) = hand.sheet.get_clone() else { return };
        if is_covered.get() {
            sheet::blank(sketch, &sheet);
        }
        if let Some(at) = hand.cursor.get() {
            sheet::cursor(sketch, &sheet, at, hand.held.get().is_some());
        }
    });
    let press = move |event: PointerEvent| {
        if event.button() == 0 && event.is_primary() {
            capture(&event);
            hand.press(chart.locate(&event));
        }
    };
    let drag = move |event: PointerEvent| {
        if event.buttons() == 1 && event.is_primary() {
            hand.drag(chart.locate(&event));
        }
    };
    let on_key = move |event: KeyboardEvent| {
        if !(event.ctrl_key() || event.meta_key() || event.alt_key())
            && hand.key(&event.key(), event.shift_key())
        {
            event.prevent_default();
        }
    };
    let whereabouts = selector(move || hand.whereabouts());
    let (tool, release) = (app.watch(|settings| settings.tool), move |_| hand.release());
    view! {
        div(class="fill paper", data-blank=is_covered.get().to_string()) {
            (picture)
            div(class="fill", data-drags="", data-tool=tool.get().name(), role="application", tabindex="0",
                aria-label="Drawing sheet", aria-describedby="sheet-keys", on:keydown=on_key,
                on:pointerdown=press, on:pointermove=drag, on:pointerup=release, on:pointercancel=release)
            p(id="sheet-keys", class="card hint") {
                "Arrows move, Enter uses the tool, N finds the next point, 0 to 5 choose a class."
            }
            p(class="unseen", role="status") { (whereabouts) }
        }
    }
}
