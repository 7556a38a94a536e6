//! The lectures that were written in this browser or published with the site, above the built-in ones.

use downhill_common::format;
use downhill_document::{Draft, Parsed};
use sycamore::prelude::*;

use crate::lecture_file;
use crate::reactive::live;
use crate::state::App;
use crate::storage::drafts;
use crate::widgets::{Icon, button, icon_button};

#[inline(never)]
pub fn list(app: App) -> View {
    let (listed, deleted) = (create_signal(drafts::all()), create_signal(Vec::new()));
    live(move || {
        let card = |(key, draft): (String, Draft)| {
            if deleted.with(|deleted| deleted.contains(&key)) {
                deleted_card(key, draft, deleted)
            } else {
                card(app, key, draft, deleted)
            }
        };
        let cards: Vec<View> = listed.get_clone().into_iter().map(card).collect();
        (!cards.is_empty())
            .then(|| view! { section { h3 { "Your lectures" } ul(class="drafts") { (cards) } } })
    })
}

pub(super) fn title(draft: &Draft) -> String {
    Some(draft.title()).filter(|title| !title.is_empty()).unwrap_or("Untitled".into())
}

#[inline(never)]
pub fn published() -> View {
    let listed = create_signal(Vec::new());
    lecture_file::list_published(move |lectures| {
        if listed.is_alive() {
            listed.set(lectures);
        }
    });
    live(move || {
        let card = |(name, title): (String, String)| {
            let address = format!("#v=1&lecture={}", js_sys::encode_uri_component(&name));
            view! { li(class="draft") { a(class="draft-open", href=address) { strong { (title) } } } }
        };
        let cards: Vec<View> = listed.get_clone().into_iter().map(card).collect();
        (!cards.is_empty())
            .then(|| view! { section { h3 { "This site's lectures" } ul(class="drafts") { (cards) } } })
    })
}

fn card(app: App, key: String, draft: Draft, deleted: Signal<Vec<String>>) -> View {
    let steps = format::counted(draft.doc.open_lesson().map_or(0, |lesson| lesson.steps.len()), "step");
    let (title, place) =
        (title(&draft), if draft.is_in_a_file() { "saved as a file" } else { "not saved as a file" });
    let date = drafts::date(&key);
    let delete = icon_button(Icon::Close, format!("Delete {title}"), move || {
        drafts::delete(&key);
        deleted.update(|deleted| deleted.push(key.clone()));
    });
    let face = view! { strong { (title) } span { (steps) " · " (place) } span { "Begun " (date) } };
    let open =
        button("draft-open", face, move || app.arrive(Parsed { doc: draft.open(), notices: Vec::new() }));
    view! { li(class="draft") { (open) (delete) } }
}

/// It stays until the index is left, so that a slip of the finger costs nothing.
fn deleted_card(key: String, draft: Draft, deleted: Signal<Vec<String>>) -> View {
    let title = title(&draft);
    let restore = button("button", "Restore", move || {
        drafts::store(&key, draft.clone());
        deleted.update(|deleted| deleted.retain(|other| *other != key));
    });
    view! { li(class="draft deleted") { span(class="draft-open") { strong { (title) } span { "Deleted" } } (restore) } }
}
