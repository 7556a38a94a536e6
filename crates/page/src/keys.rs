//! Keys that belong to the whole page.

use downhill_common::{format, number_text, parse_number};
use downhill_document::Page;
use sycamore::prelude::*;
use web_sys::KeyboardEvent;

use crate::browser::{field_of, listen};
use crate::parts::lazy;
use crate::state::App;
use crate::widgets::{dialog, switch};
use crate::{fit, lessons, sidebar};

const SINGLE_KEYS: &str = "downhill-single-keys";

struct Shortcut {
    /// As `KeyboardEvent.key` names it.
    key: &'static str,
    shown_as: &'static str,
    does: &'static str,
    action: fn(App),
}

const fn shortcut(
    key: &'static str,
    shown_as: &'static str,
    does: &'static str,
    action: fn(App),
) -> Shortcut {
    Shortcut { key, shown_as, does, action }
}

const SHORTCUTS: &[Shortcut] = &[
    shortcut("PageDown", "Page Down", "In a lesson: play, open the answer, move on", |app| {
        lessons::click(app, true)
    }),
    shortcut("PageUp", "Page Up", "Back the same way", |app| lessons::click(app, false)),
    shortcut("e", "E", "Explore the step in the playground, and come back", lessons::explore),
    shortcut("s", "S", "Speaker notes, in a second window", lessons::open_speaker_notes),
    shortcut(" ", "Space", "Play or pause", App::toggle_playback),
    shortcut("k", "K", "The same, whatever has the focus", App::toggle_playback),
    shortcut("ArrowRight", "→", "One step on in the run", |app| app.step(1)),
    shortcut("ArrowLeft", "←", "One step back", |app| app.step(-1)),
    shortcut("r", "R", "Back to the start", App::rewind),
    shortcut("n", "N", "New weights", App::reseed),
    shortcut("+", "+", "Raise the learning rate", |app| scale_rate(app, 1.25)),
    shortcut("-", "−", "Lower the learning rate", |app| scale_rate(app, 0.8)),
    shortcut("f", "F", "Present, or stop presenting", |app| fit::present(app, !app.is_presenting.get())),
];

fn scale_rate(app: App, factor: f64) {
    let doc = app.setup.get_clone();
    if let Some(step) = doc.step_setting() {
        let rate = parse_number(&step.text(&doc)).unwrap_or(0.0).max(1e-6);
        app.edit(step, &number_text(format::significant(rate * factor, 2)));
    }
}

/// Whether the element with the focus has its own use for a key.
fn is_taken(event: &KeyboardEvent) -> bool {
    let users = match event.key().as_str() {
        "PageDown" | "PageUp" => "textarea",
        " " => "button, a, input:not([type=range]), select, textarea, summary, [tabindex='0']",
        "ArrowRight" | "ArrowLeft" => "input, select, textarea, [tabindex='0']",
        _ if event.ctrl_key() || event.meta_key() => "[data-edited]",
        _ => "input[type=text], select, textarea",
    };
    event.default_prevented() || field_of(event).matches(users).unwrap_or(false)
}

fn has_open_dialog() -> bool {
    document().query_selector("dialog[open], .handout").is_ok_and(|dialog| dialog.is_some())
}

/// Listens for keys, and gives the list that `?` opens.
#[inline(never)]
pub fn shortcuts(app: App) -> View {
    let storage = window().local_storage().ok().flatten();
    let were_off = storage.is_some_and(|storage| storage.get_item(SINGLE_KEYS) == Ok(Some("false".into())));
    let (is_listed, are_on) = (create_signal(false), create_signal(!were_off));
    listen(&document(), "keydown", move |event: KeyboardEvent| {
        let (key, doc) = (event.key().replace('=', "+"), app.current());
        let has_panels = matches!(doc.screen.page, Page::Playground | Page::Write);
        let is_offered = |s: &&Shortcut| {
            let is_teaching = doc.is_being_taught() || app.left_step.with(Option::is_some);
            match s.key {
                "PageDown" | "PageUp" => is_teaching,
                "e" | "s" => is_teaching && are_on.get(),
                _ => has_panels && are_on.get(),
            }
        };
        match (key.to_ascii_lowercase().as_str(), event.ctrl_key() || event.meta_key()) {
            _ if is_taken(&event) || event.alt_key() || has_open_dialog() => return,
            ("z", true) if !event.shift_key() => app.undo(),
            ("z" | "y", true) => app.redo(),
            (_, true) => return,
            ("?", _) => is_listed.set(true),
            ("escape", _) if app.is_presenting.get() => fit::present(app, false),
            _ => match SHORTCUTS
                .iter()
                .filter(is_offered)
                .find(|shortcut| shortcut.key.eq_ignore_ascii_case(&key))
            {
                Some(shortcut) => (shortcut.action)(app),
                None => return,
            },
        }
        event.prevent_default();
    });

    dialog("Keys", is_listed, move || {
        untrack(|| lazy!(app, menus, |_, are_on| list(are_on), are_on: Signal<bool>))
    })
}

fn list(are_on: Signal<bool>) -> View {
    let others = [("Ctrl Z", "Undo"), ("Ctrl Shift Z", "Redo"), ("?", "This list")];
    let line = |(key, does): (&'static str, &'static str)| view! { dt { kbd { (key) } } dd { (does) } };
    let lines: Vec<View> =
        SHORTCUTS.iter().map(|shortcut| (shortcut.shown_as, shortcut.does)).chain(others).map(line).collect();
    let name = "Single keys control the run";
    let toggle = sidebar::row(
        name,
        None,
        switch(name, *are_on, move |is_on| {
            are_on.set(is_on);
            let _ = window()
                .local_storage()
                .ok()
                .flatten()
                .map(|storage| storage.set_item(SINGLE_KEYS, &is_on.to_string()));
        }),
    );
    view! { h2(class="popup-title") { "Keys" } dl(class="keys") { (lines) } (toggle) }
}
