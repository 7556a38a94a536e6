//! A pad to draw a digit on, with the network's outputs for it.

use downhill_common::format;
use downhill_plots::Point;
use downhill_views::sketchpad;
use downhill_views::sketchpad::Strokes;
use sycamore::prelude::*;
use web_sys::{KeyboardEvent, PointerEvent};

use super::Parts;
use crate::browser::{arrow, capture};
use crate::reactive::derived;
use crate::state::App;
use crate::widgets::{Chart, Layer, placed};

const HELP: &str = "Drawing pad. Arrow keys move the pen, Space puts it down or lifts it, and Delete clears.";
/// How far an arrow key moves the pen.
const STRIDE: f64 = 6.0;

#[derive(Clone, Copy)]
struct Pad {
    app: App,
    chart: Chart,
    is_down: Signal<bool>,
    /// Where the pen is, while the keyboard has it.
    cursor: Signal<Option<Point>>,
}

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let pad = Pad { app, chart: Chart::new(app), is_down: create_signal(false), cursor: create_signal(None) };
    let (strokes, data) = (
        app.watch(|doc| doc.view.options.sketchpad.sketch.clone()),
        app.observe(|shown| shown.snapshot.views.sketchpad.clone()),
    );
    let answer = app.describe(|shown| Some(shown.snapshot.views.sketchpad.as_ref()?.answer().to_string()));
    let summary = derived(data, |data| match data {
        Some(data) => {
            let answer = data.answer();
            format!(
                "The network reads the drawing as {answer}, with an output of {}.",
                format::fixed(data.outputs[answer], 2)
            )
        }
        None => "The network's output for each digit. Nothing is drawn yet.".into(),
    });
    let layers: Vec<Layer> = vec![
        Box::new(move |sketch| {
            strokes.with(|strokes| sketchpad::chart::pad(sketch, strokes, pad.cursor.get()))
        }),
        Box::new(move |sketch| data.with(|data| sketchpad::chart::answer(sketch, data.as_ref()))),
    ];
    let (chart, surface) = (pad.chart.layered(summary, layers), pad.surface());
    Parts {
        head: view! {
            button(class="button", disabled=strokes.with(|strokes| strokes.0.is_empty()),
                on:click=move |_| pad.clear()) {
                "Clear"
            }
            span(class="figure", hidden=answer.with(String::is_empty)) {
                "Reads it as " strong { output(aria-label="Digit read") { (answer) } }
            }
        },
        body: view! { div(class="overlaid") { (chart) (surface) } },
    }
}

impl Pad {
    fn surface(self) -> View {
        let press = move |event: PointerEvent| {
            capture(&event);
            self.cursor.set(None);
            self.put_down(self.locate(&event));
        };
        let drag = move |event: PointerEvent| {
            if self.cursor.get().is_none() {
                self.draw_to(self.locate(&event));
            }
        };
        let lift = move |_: PointerEvent| self.is_down.set(false);
        view! {
            div(class="hotspot pad", role="application", aria-label=HELP, tabindex="0", data-drags="true",
                style=placed(sketchpad::chart::places(self.chart.area.get()).0),
                on:pointerdown=press, on:pointerup=lift, on:pointercancel=lift,
                on:pointermove=drag,
                on:keydown=move |event: KeyboardEvent| self.on_key(&event))
        }
    }

    fn locate(self, event: &PointerEvent) -> Point {
        let ((x, y), (pad, _)) = (self.chart.locate(event), sketchpad::chart::places(self.chart.area.get()));
        ((x - pad.left) / pad.width() * Strokes::SIDE, (y - pad.top) / pad.height() * Strokes::SIDE)
    }

    /// Each stroke is one thing to undo.
    fn put_down(self, point: Point) {
        self.is_down.set(true);
        self.app.change(|doc| doc.view.options.sketchpad.sketch.add(point, true));
    }

    fn draw_to(self, point: Point) {
        if self.is_down.get() {
            self.app.adjust(|doc| doc.view.options.sketchpad.sketch.add(point, false));
        }
    }

    fn clear(self) {
        self.is_down.set(false);
        self.app.change(|doc| doc.view.options.sketchpad.sketch.0.clear());
    }

    fn on_key(self, event: &KeyboardEvent) {
        let (x, y) = self.cursor.get().unwrap_or((50.0, 20.0));
        let go = |x: f64, y: f64| {
            let point = (x.clamp(0.0, Strokes::SIDE), y.clamp(0.0, Strokes::SIDE));
            self.cursor.set(Some(point));
            self.draw_to(point);
        };
        match event.key().as_str() {
            key if let Some((right, down)) = arrow(key) => go(x + STRIDE * right, y + STRIDE * down),
            " " | "Enter" if self.is_down.get() => self.is_down.set(false),
            " " | "Enter" => {
                self.cursor.set(Some((x, y)));
                self.put_down((x, y));
            }
            "Delete" | "Backspace" => self.clear(),
            _ => return,
        }
        event.prevent_default();
        event.stop_propagation();
    }
}
