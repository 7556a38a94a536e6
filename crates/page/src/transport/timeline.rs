//! The position reached, the slider that moves it, and the changes made on the way.

use downhill_core::{Phase, Position};
use downhill_lab::format;
use downhill_lab::numbering::Numbering;
use downhill_lab::settings::{Change, Choice, Edit, Settings, Stride};
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement};

use crate::browser::field_of;
use crate::state::App;
use crate::widgets::{menu, switch, typed};

const SPEEDS: [(f64, &str); 6] =
    [(0.1, "0.1×"), (0.3, "0.3×"), (1.0, "1×"), (4.0, "4×"), (20.0, "20×"), (f64::INFINITY, "Fastest")];

#[inline(never)]
pub fn timeline(app: App) -> View {
    let speeds = SPEEDS.map(|(speed, label)| (speed.to_string(), label.to_owned())).to_vec();
    let speed =
        menu("Speed", "plain speed", *create_signal(speeds), app.speed.map(f64::to_string), move |text| {
            app.speed.set(text.parse().unwrap_or(1.0));
        });
    let strides =
        Stride::all().map(|stride| (stride.name().to_owned(), format!("By {}", stride.name()))).collect();
    let stride = menu(
        "Step size",
        "plain stride",
        *create_signal(strides),
        app.watch(|s| s.text("stride")),
        move |text| {
            app.edit("stride", text);
        },
    );
    let from_here = switch("From here", *app.from_here, move |is_on| app.from_here.set(is_on));
    let (readout, slider, ticks, marks) = (readout(app), slider(app), ticks(app), marks(app));
    let hides = move |control| app.setup.with(|settings| settings.hides(control));
    view! {
        div(class="timeline") {
            div(class="timeline-top") { (readout) span(hidden=hides("stride")) { (stride) } span(hidden=hides("play")) { (speed) } }
            div(class="scrubber", hidden=hides("timeline")) { (slider) (marks) (ticks) }
            label(class="from-here", hidden=hides("timeline"), title="Apply changes from this point on, instead of training again from the start") {
                (from_here) "From here"
            }
        }
    }
}

fn readout(app: App) -> View {
    let position = app.observe(|shown| Some(shown.snapshot.position));
    let is_pretraining =
        create_selector(move || position.get().is_some_and(|at| at.phase == Phase::Pretraining));
    let update = create_selector(move || match position.get() {
        Some(at) if at.update > 0 => {
            format!("+{}/{}", at.update, app.timeline.get_clone().updates_in(at.epoch))
        }
        _ => String::new(),
    });
    let end = create_selector(move || {
        app.timeline.with(|line| if is_pretraining.get() { line.pretraining } else { line.end }.to_string())
    });
    let length = typed("Length of the run", "length", end, move |text| {
        let mut settings = Settings::clone(&app.current());
        match settings.end_at(text) {
            Ok(()) => app.change(|old| *old = settings),
            Err(refusal) => app.notify(vec![refusal]),
        }
    });
    view! {
        span(class="position", style=format!("--digits: {}", end.with(String::len))) {
            span { (if is_pretraining.get() { "Pre-training" } else { "Epoch" }) }
            output(aria-label="Epoch", aria-live="off") { (position.get().map_or(0, |at| at.epoch).to_string()) }
            (update.get_clone())
            label(class="wide-only", hidden=app.setup.with(|settings| settings.hides("epochs"))) { "of" (length) }
        }
    }
}

/// How far along the timeline a position lies, from 0 to 1.
fn share_along(app: App, position: Position) -> f64 {
    app.timeline.with(|timeline| (timeline.stop_at(position) as f64 / timeline.last_stop() as f64).min(1.0))
}

fn slider(app: App) -> View {
    let (node, position) = (create_node_ref(), create_selector(move || app.settings.get_clone().position()));
    let on_input = move |event: Event| {
        app.seek(app.timeline.get_clone().position_of(field_of(&event).value_as_number() as u64))
    };
    let slider = view! {
        input(r#ref=node, r#type="range", min="0", aria-label="Timeline", on:input=on_input,
            aria-valuetext=position.with(|at| format!("epoch {}, update {}", at.epoch, at.update)),
            style=format!("--filled: {}", share_along(app, position.get())))
    };
    let field: HtmlInputElement = node.get().unchecked_into();
    create_effect(move || {
        let timeline = app.timeline.get_clone();
        field.set_max(&timeline.last_stop().to_string());
        field.set_value_as_number(timeline.stop_at(position.get()) as f64);
    });
    slider
}

fn ticks(app: App) -> View {
    let labels = move || {
        let end = app.timeline.get_clone().end;
        let epochs = [Some(0), (end.is_multiple_of(2)).then_some(end / 2), Some(end)].into_iter().flatten();
        let label = |epoch: u32| {
            let style = format!("--at: {}", share_along(app, Position::epoch(epoch)));
            let text = format::count(epoch.into());
            view! { span(style=style) { (text) } }
        };
        epochs.map(label).collect::<Vec<View>>()
    };
    view! { div(class="ticks", aria-hidden="true") { (labels) } }
}

fn describe(change: &Change, settings: &Settings) -> String {
    let what = match &change.edit {
        Edit::Setting { setting, text } => setting.phrase(text),
        Edit::Weight { index, value } => {
            let numbering = Numbering::new(&settings.architecture());
            let name = numbering
                .link(*index)
                .map_or("slope".into(), |link| format!("w{}", numbering.subscript(link)));
            format!("{name} = {}", format::short(*value))
        }
    };
    format!("Remove the change at epoch {}: {what}", change.at.epoch)
}

fn marks(app: App) -> View {
    let changes = create_selector(move || app.settings.get_clone().changes.clone());
    let mark = move |change: &Change| {
        let (name, style) =
            (describe(change, &app.current()), format!("--at: {}", share_along(app, change.at)));
        let (title, change) = (name.clone(), change.clone());
        let remove = move |_| app.change(|settings| settings.changes.retain(|other| *other != change));
        view! { button(class="mark", style=style, aria-label=name, title=title, on:click=remove) }
    };
    view! { div(class="marks") { (changes.get_clone().iter().map(mark).collect::<Vec<View>>()) } }
}
