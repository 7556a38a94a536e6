//! Has a worker choose settings for the user's data, whenever an edit has changed that.

use downhill_document::Document;
use downhill_worker::{Job, Reply};
use sycamore::prelude::*;

use crate::reactive::effect;
use crate::state::{App, Suggesting};
use crate::workers::run_once;

pub fn connect(app: App) {
    if app.workspace.with(|workspace| workspace.suggestions.is_awaited) {
        app.suggesting.set(Some(Suggesting { then_plays: false }));
    }
    let is_busy = create_signal(false);
    effect(move || {
        if app.suggesting.get().is_some() && !app.is_dragging.get() && !is_busy.get() {
            is_busy.set(true);
            untrack(|| ask(app, is_busy));
        }
    });
}

/// An answer for settings that have changed since is dropped, and the effect above asks again.
fn ask(app: App, is_busy: Signal<bool>) {
    let asked = app.current();
    let plain = app.workspace.with(|workspace| workspace.suggestions.withdrawn_from(&asked));
    run_once(
        Document::from(plain.run),
        Job::Suggest,
        |_| {},
        move |reply| {
            batch(|| {
                is_busy.set(false);
                let Some(suggesting) = app.suggesting.get().filter(|_| app.current().run == asked.run) else {
                    return;
                };
                app.suggesting.set(None);
                // A run that fails here fails in the other worker too, which says so.
                if let Ok(Reply::Suggested(edits)) = reply {
                    let (next, notice) =
                        app.workspace.update(|workspace| workspace.suggestions.apply(&app.current(), &edits));
                    // It is undone together with the edit that called for it.
                    app.adjust(|doc| *doc = next);
                    app.notify(app.notices.get_clone().into_iter().chain(notice).collect());
                }
                if suggesting.then_plays {
                    app.play_through();
                }
            });
        },
    );
}
