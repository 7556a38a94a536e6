//! The strip under the top bar: playback, the timeline and the learning rate.

mod lines;
mod marks;
mod rate;
mod readout;
mod timeline;

use downhill_document::{ControlName, Setting};
use sycamore::prelude::*;

use crate::reactive::{live, selector};
use crate::state::App;
use crate::widgets::{Icon, icon_button};

#[inline(never)]
pub fn playback_bar(app: App) -> View {
    let rewind = icon_button(Icon::Rewind, "Back to the start", move || app.rewind());
    let back = icon_button(Icon::StepBack, "Step back", move || app.step(-1));
    let step = icon_button(Icon::Step, "Step", move || app.step(1));
    let reseed = icon_button(Icon::Dice, "New weights", move || app.reseed());
    let is_playing = selector(move || app.is_playing());
    let symbol = live(move || if is_playing.get() { Icon::Pause } else { Icon::Play });
    let (timeline, rate) = (timeline::timeline(app), rate::rate(app));
    let hides = move |control: ControlName| app.setup.with(|doc| doc.hides(control));
    view! {
        section(class="playback-bar", aria-label="Training") {
            div(class="buttons") {
                span(hidden=hides(ControlName::Rewind)) { (rewind) }
                span(hidden=hides(ControlName::Step)) { (back) }
                button(class="play", hidden=hides(ControlName::Play),
                    aria-label=if is_playing.get() { "Pause" } else { "Play" },
                    on:click=move |_| app.toggle_playback()) {
                    (symbol)
                }
                span(hidden=hides(ControlName::Step)) { (step) }
                span(class="reseed", hidden=hides(Setting::Seed.into())) { (reseed) }
            }
            (timeline)
            (rate)
            div(class="progress", hidden=app.status.get_clone().progress().is_none(),
                style=format!("--filled: {}", app.status.get_clone().progress().unwrap_or(0.0)))
        }
    }
}
