//! This tab's workspace, in `sessionStorage`.

use std::cell::{Cell, RefCell};

use downhill_document::{Document, Workspace};
use sycamore::prelude::*;
use web_sys::{Event, Storage};

use super::{drafts, work};
use crate::browser::listen;
use crate::state::App;

const KEY: &str = "downhill-workspace";

const RECENT_ADDRESSES: usize = 4;

thread_local! {
    /// Newest first.
    static ADDRESSES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
    static IS_SAVED: Cell<bool> = const { Cell::new(true) };
}

fn storage() -> Option<Storage> {
    window().session_storage().ok()?
}

fn address() -> String {
    window().location().hash().unwrap_or_default()
}

/// Call after the address has been written.
pub fn save(app: App) {
    ADDRESSES.with_borrow_mut(|addresses| {
        addresses.insert(0, address());
        addresses.dedup();
        addresses.truncate(RECENT_ADDRESSES);
    });
    let is_awaited = app.suggesting.get_untracked().is_some();
    app.workspace.update_silent(|workspace| workspace.suggestions.is_awaited = is_awaited);
    let write = || {
        ADDRESSES.with_borrow(|addresses| {
            app.workspace.with_untracked(|workspace| workspace.write(addresses, &app.own()))
        })
    };
    IS_SAVED.set(storage().is_some_and(|storage| storage.set_item(KEY, &write()).is_ok()));
}

/// What this tab had before it was reloaded and, if it was at the present address, the whole of its document.
pub fn load() -> Option<(Workspace, Option<Document>)> {
    let navigation = window().performance()?.get_entries_by_type("navigation").get(0);
    let is_reload = js_sys::Reflect::get(&navigation, &"type".into()).is_ok_and(|kind| kind == "reload");
    Workspace::read(&storage()?.get_item(KEY).ok()??, &address(), is_reload)
}

/// Saves what is still being typed as the page goes, and asks first if work would be lost.
pub fn connect(app: App) {
    let leave = move || {
        if let (Ok(Some(field)), Ok(change)) =
            (document().query_selector("[data-edited]"), Event::new("change"))
        {
            let _ = field.dispatch_event(&change);
        }
        save(app);
    };
    listen(&window(), "pagehide", move |_: Event| {
        leave();
        drafts::keep_undone(app);
    });
    // A phone may discard a hidden page without another event.
    listen(&document(), "visibilitychange", move |_: Event| {
        if document().hidden() {
            leave();
        }
    });
    listen(&window(), "beforeunload", move |event: Event| {
        leave();
        let has_data = || app.workspace.with(|workspace| workspace.has_data_beyond(&app.current()));
        if drafts::are_at_risk() || work::is_at_risk() || (!IS_SAVED.get() && has_data()) {
            event.prevent_default();
        }
    });
}
