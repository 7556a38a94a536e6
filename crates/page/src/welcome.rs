//! One line for a first visit: what the page is, and where to start.

use sycamore::prelude::*;

use crate::reactive::{effect, when};
use crate::state::App;
use crate::widgets::{Icon, button, icon_button};

const KEY: &str = "downhill-welcomed";

#[inline(never)]
pub fn line(app: App) -> View {
    let storage = || window().local_storage().ok().flatten();
    let is_known = create_signal(
        storage().is_some_and(|storage| storage.get_item(KEY).is_ok_and(|mark| mark.is_some())),
    );
    let dismiss = move || {
        is_known.set(true);
        let _ = storage().map(|storage| storage.set_item(KEY, "true"));
    };
    let has_lesson = app.watch(|doc| doc.has_lesson());
    effect(move || {
        if has_lesson.get() {
            dismiss();
        }
    });
    let is_shown = app.watch(move |doc| !is_known.get() && !doc.screen.embed && !app.is_presenting.get());
    when(is_shown, move || {
        let start =
            button("onward", "Start with one neuron", move || app.open(app.current().in_lesson(0, 1)));
        let close = icon_button(Icon::Close, "Hide this introduction", dismiss);
        view! {
            div(class="welcome") {
                p { "A neural network, learning as you watch. " span(class="wide-only") { "Drag the learning rate to train it again. " } (start) }
                (close)
            }
        }
    })
}
