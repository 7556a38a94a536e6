//! “Add to my lecture”, and saving a lecture as a file.

use downhill_common::deferred;
use downhill_document::link::demo;
use downhill_document::{Draft, lecture};
use sycamore::prelude::*;

use crate::download::{download, file_name};
use crate::parts::{self, lazy};
use crate::state::App;
use crate::storage::{drafts, images};
use crate::tables;
use crate::widgets::{button, dialog};

/// Adds to the draft with this key, or starts one.
fn add(app: App, to: Option<(String, Draft)>) {
    let doc = untrack(|| app.here());
    let added = match to {
        Some((key, mut draft)) => draft.add(&doc).map(|number| (key, draft, number)),
        None => Ok((drafts::new_key(), Draft::starting_with(&doc), 1)),
    };
    let notice = added.map(|(key, draft, number)| {
        let notice = format!("Added as step {number} of “{}”, which is under Lessons.", draft.title());
        images::keep(app, &doc);
        drafts::store(&key, draft);
        notice
    });
    app.notify(vec![notice.unwrap_or_else(|refusal| refusal)]);
}

fn choices(app: App, is_asking: Signal<bool>) -> View {
    let choice = |to: Option<(String, Draft)>| {
        let title = to.as_ref().map_or("A new lecture".into(), |(_, draft)| super::drafts::title(draft));
        let date = to.as_ref().map_or_default(|(key, _)| format!("Begun {}", drafts::date(key)));
        button("menu-item", view! { strong { (title) } span(class="hint") { (date) } }, move || {
            add(app, to.clone());
            is_asking.set(false);
        })
    };
    let choices: Vec<View> = drafts::all().into_iter().map(Some).chain([None]).map(choice).collect();
    view! { h2(class="popup-title") { "Add to" } div(class="lecture-choices") { (choices) } }
}

/// It asks which lecture only where there are several.
fn add_or_ask(app: App, is_asking: Signal<bool>) {
    match drafts::all() {
        several if several.len() > 1 => is_asking.set(true),
        mut one => add(app, one.pop()),
    }
}
#[inline(never)]
pub fn add_button(app: App, class: &'static str) -> View {
    let is_asking = create_signal(false);
    let choices =
        dialog("Add to my lecture", is_asking, move || lazy!(app, menus, choices, is_asking: Signal<bool>));
    let press = move || {
        parts::with(app, deferred!(menus: fn(App, Signal<bool>) = add_or_ask), move |press| {
            press(app, is_asking)
        })
    };
    vec![button(class, "Add to my lecture", press), choices].into()
}

/// A demo file already holds just the columns that may be sent, so the Markdown is made from one.
pub fn save_lecture(app: App, is_for_students: bool) {
    let doc =
        if is_for_students { app.current().tidied().as_students_file() } else { app.current().tidied() };
    let name = file_name(
        &doc.open_lesson().unwrap_or_default().title,
        if doc.has_keys() { "keys.md" } else { "md" },
    );
    tables::make_demo(doc, move |file| match file.and_then(|file| demo::whole(&file)) {
        Ok(sent) => {
            download(&name, "text/markdown", lecture::write(&sent.lesson).as_bytes());
            if !is_for_students {
                drafts::note_saved(app);
            }
        }
        Err(cause) => app.notify(vec![cause]),
    });
}
