//! Choosing a point of the result, by pointer or by keys, to send through the network.

use downhill_document::Tool;
use downhill_plots::{Frame, Point};
use downhill_views::prediction::Prediction;
use downhill_worker::Picture;
use sycamore::prelude::*;
use web_sys::{KeyboardEvent, MouseEvent};

use crate::browser::arrow;
use crate::reactive::{derived, when};
use crate::state::App;
use crate::widgets::{Chart, Icon, icon_button};

fn result(shown: &Picture) -> Option<&Prediction> {
    shown.snapshot.views.result.as_ref()
}

fn clear(app: App) {
    app.adjust(|doc| doc.view.options.case.values.clear());
}

pub fn clear_button(app: App) -> View {
    let has_case = app.observe(|shown| result(shown)?.case().map(|_| ()));
    when(derived(has_case, Option::is_some), move || {
        icon_button(Icon::Close, "Clear the chosen point", move || clear(app))
    })
}

/// `plot` is the view of `chart`, and `frame` is where its map or curve lies.
pub fn around(app: App, chart: Chart, frame: ReadSignal<Option<Frame>>, plot: View) -> View {
    let send = move |pixel: Point| {
        let case = frame.get().zip(app.shown.get_clone()).and_then(|(frame, shown)| {
            let result = result(&shown).filter(|_| frame.rect.contains(pixel))?;
            result.case_at(result.reading_near(frame.value(pixel))?.at)
        });
        if let Some(case) = case {
            app.adjust(|doc| doc.view.options.case.values = case);
        }
    };
    let chosen = app.observe(|shown| Some(result(shown)?.case()?.at));
    let on_key = move |event: KeyboardEvent| {
        let Some(frame) = frame.get() else { return };
        let (x, y) = chosen.get().map_or(frame.rect.centre(), |at| frame.pixel(at));
        match (event.key().as_str(), arrow(&event.key())) {
            (_, Some((right, down))) => send(frame.rect.nearest((x + 12.0 * right, y + 12.0 * down))),
            ("Escape", _) if chosen.get().is_some() => clear(app),
            _ => return,
        }
        event.prevent_default();
    };
    let reading = app.describe(|shown| {
        let [inputs, output] = result(shown)?.describe(result(shown)?.case()?);
        Some(format!("At {inputs} the output is {output}."))
    });
    let is_drawing = app.watch(|doc| doc.screen.tool != Tool::None);
    let is_on = move || frame.get().is_some() && !is_drawing.get();
    view! {
        div(class="overlaid sender", role=is_on().then_some("application"), tabindex=is_on().then_some("0"),
            aria-label=is_on().then_some("Choose a point with the arrow keys, to send it through the network"),
            on:click=move |event: MouseEvent| send(chart.locate(&event)), on:keydown=on_key) {
            (plot)
            p(class="unseen", role="status", aria-live=if app.is_playing() { "off" } else { "polite" }) { (reading) }
        }
    }
}
