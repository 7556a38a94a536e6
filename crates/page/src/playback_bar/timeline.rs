//! The slider that moves along the run.

use downhill_common::{Choice, format};
use downhill_core::Position;
use downhill_document::{ControlName, Setting};
use downhill_run::{Place, Stride};
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement, KeyboardEvent};

use super::lines::Stages;
use super::marks::marks;
use super::readout::position;
use crate::browser::{arrow, field_of};
use crate::reactive::{derived, effect, fixed, live, selector};
use crate::state::App;
use crate::widgets::{menu, switch};

const SPEEDS: [(f64, &str); 6] =
    [(0.1, "0.1×"), (0.3, "0.3×"), (1.0, "1×"), (4.0, "4×"), (20.0, "20×"), (f64::INFINITY, "Fastest")];

#[inline(never)]
pub fn timeline(app: App) -> View {
    let speeds = SPEEDS.map(|(speed, label)| (speed.to_string(), label.to_owned())).to_vec();
    let speed =
        menu("Speed", "plain speed", fixed(speeds), derived(*app.speed, f64::to_string), move |text| {
            app.speed.set(text.parse().unwrap_or(1.0));
        });
    let strides =
        Stride::all().map(|stride| (stride.name().to_owned(), format!("By {}", stride.name()))).collect();
    let stride = app.menu("Step size", "plain stride", Setting::Stride, fixed(strides));
    let from_here = switch("From here", *app.from_here, move |is_on| app.set_from_here(is_on));
    let stages = selector(move || Stages::at(&app.timeline.get_clone(), app.place()));
    let (readout, slider, ticks, marks) =
        (position(app), slider(app, stages), ticks(app, stages), marks(app));
    let hides = move |control: ControlName| app.setup.with(|doc| doc.hides(control));
    view! {
        div(class="timeline") {
            div(class="timeline-top") {
                (readout) span(hidden=hides(Setting::Stride.into())) { (stride) } span(hidden=hides(ControlName::Play)) { (speed) }
            }
            div(class="scrubber", hidden=hides(ControlName::Timeline)) {
                (slider) div(hidden=stages.with(Option::is_some)) { (marks) } (ticks)
            }
            label(class="from-here", hidden=app.setup.with(|doc| doc.hides_from_here()),
                title="Apply changes from this point on, instead of training again from the start") {
                (from_here) "From here"
            }
        }
    }
}

/// How far along the timeline a place lies, from 0 to 1.
pub(super) fn share_along(app: App, place: impl Into<Place>) -> f64 {
    app.timeline.with(|timeline| (timeline.stop_at(place) as f64 / timeline.last_stop() as f64).min(1.0))
}

/// It spans the run, or by line the stages of one update. The arrow keys step on past either end.
fn slider(app: App, stages: ReadSignal<Option<Stages>>) -> View {
    let (node, place) = (create_node_ref(), selector(move || app.place()));
    let span = selector(move || match (stages.get_clone(), app.timeline.get_clone(), place.get()) {
        (Some(stages), ..) => (stages.value(), stages.length()),
        (None, timeline, place) => (timeline.stop_at(place) as f64, timeline.last_stop() as f64),
    });
    let on_input = move |event: Event| {
        let (field, stages) = (field_of(&event), stages.get_clone());
        match stages {
            Some(stages) => app.go_to_line(stages.line_nearest(field.value_as_number())),
            None => app.seek(app.timeline.get_clone().place_of(field.value_as_number() as u64)),
        }
        field.set_value_as_number(span.get().0);
    };
    let on_key = move |event: KeyboardEvent| {
        let stops = match event.key().as_str() {
            _ if stages.with(Option::is_none) || event.alt_key() || event.meta_key() => return,
            key if let Some((right, down)) = arrow(key) => (right - down) as i64,
            _ => return,
        };
        event.prevent_default();
        app.step(stops);
    };
    let spoken = move || {
        let Place { position, example, .. } = place.get();
        let within = match stages.get_clone() {
            Some(stages) => format!(", example {example}, line {}", stages.lit),
            None if example > 1 => format!(", example {example}"),
            None => String::new(),
        };
        format!("epoch {}, update {}{within}", position.epoch, position.update)
    };
    let slider = view! {
        input(r#ref=node, r#type="range", min="0", aria-label="Timeline", on:input=on_input,
            on:keydown=on_key,
            aria-valuetext=spoken(),
            style=span.with(|(value, last)| format!("--filled: {}", (value / last).min(1.0))))
    };
    let field: HtmlInputElement = node.get().unchecked_into();
    effect(move || {
        let (value, last) = span.get();
        field.set_max(&last.to_string());
        field.set_value_as_number(value);
    });
    slider
}

fn ticks(app: App, stages: ReadSignal<Option<Stages>>) -> View {
    live(move || {
        if let Some(stages) = stages.get_clone() {
            let name =
                |(name, is_lit): (&'static str, bool)| view! { span(data-lit=is_lit.to_string()) { (name) } };
            let names: Vec<View> = stages.names().map(name).collect();
            return view! { div(class="stages", aria-hidden="true") { (names) } };
        }
        let timeline = app.timeline.get_clone();
        let end = timeline.end;
        let epochs = [Some(0), (end.is_multiple_of(2)).then_some(end / 2), Some(end)].into_iter().flatten();
        // Pre-training can push the ticks together, towards the end.
        let epochs = epochs.filter(|&epoch| epoch == end || share_along(app, Position::epoch(epoch)) < 0.8);
        let label = |epoch: u32| {
            let style = format!("--at: {}", share_along(app, Position::epoch(epoch)));
            let updates = timeline.stop_at(Position::epoch(epoch)) - u64::from(timeline.pretraining);
            let text = format::count(if timeline.stride == Stride::Update { updates } else { epoch.into() });
            view! { span(style=style) { (text) } }
        };
        let labels: Vec<View> = epochs.map(label).collect();
        view! { div(class="ticks", aria-hidden="true") { (labels) } }
    })
}
