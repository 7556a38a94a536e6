//! The strip under the top bar: playback, the timeline and the learning rate.

mod lines;
mod marks;
mod rate;
mod readout;
mod timeline;

use sycamore::prelude::*;

use crate::reactive::{live, selector};
use crate::state::App;
use crate::widgets::{Icon, icon_button};

#[inline(never)]
pub fn transport(app: App) -> View {
    let rewind = icon_button(Icon::Rewind, "Back to the start", move || app.rewind());
    let back = icon_button(Icon::StepBack, "Step back", move || app.step(-1));
    let step = icon_button(Icon::Step, "Step", move || app.step(1));
    let reseed = icon_button(Icon::Dice, "New weights", move || app.reseed());
    let is_playing = selector(move || app.is_playing());
    let symbol = live(move || if is_playing.get() { Icon::Pause } else { Icon::Play });
    let (timeline, rate) = (timeline::timeline(app), rate::rate(app));
    let hides = move |control| app.setup.with(|settings| settings.hides(control));
    view! {
        section(class="transport", aria-label="Training") {
            div(class="buttons") {
                span(hidden=hides("rewind")) { (rewind) }
                span(hidden=hides("step")) { (back) }
                button(class="play", hidden=hides("play"),
                    aria-label=if is_playing.get() { "Pause" } else { "Play" },
                    on:click=move |_| app.toggle_playback()) {
                    (symbol)
                }
                span(hidden=hides("step")) { (step) }
                span(class="reseed", hidden=hides("seed")) { (reseed) }
            }
            (timeline)
            (rate)
            div(class="progress", hidden=app.progress.get().is_none(),
                style=format!("--filled: {}", app.progress.get().unwrap_or(0.0)))
        }
    }
}
