//! A lecture's images are kept once each, under their names. Drafts, and addresses where they are large, leave them out.

use downhill_document::{Document, Image, Page, image_names};
use sycamore::prelude::*;

use super::blobs;
use crate::reactive::effect;
use crate::state::App;

pub fn keep(app: App, doc: &Document) {
    for image in &doc.lesson.images.0 {
        blobs::keep_text_as(app, &image.name, &image.address);
    }
}

/// Keeps the open lesson's images where it would otherwise lose them, and fetches those that it lacks.
pub fn connect(app: App) {
    let at_risk = app.watch(|doc| {
        let is_at_risk = doc.screen.page == Page::Write
            || (doc.lesson.published.is_empty() && doc.lesson.images.are_large());
        is_at_risk.then(|| doc.lesson.images.clone())
    });
    effect(on(at_risk, move || {
        if at_risk.with(Option::is_some) {
            keep(app, &app.current());
        }
    }));
    let missing = app.watch(|doc| {
        let names = image_names(&doc.lesson.notes).filter(|name| doc.lesson.images.get(name).is_none());
        names.map(str::to_owned).collect::<Vec<_>>()
    });
    let is_fetching = create_signal(false);
    effect(on(missing, move || {
        crate::browser::after(0, move || fetch(app, missing.get_clone(), is_fetching))
    }));
}

fn fetch(app: App, mut names: Vec<String>, is_fetching: Signal<bool>) {
    let Some(name) = names.pop().filter(|_| !is_fetching.get()) else { return };
    is_fetching.set(true);
    app.awaited.update(|awaited| *awaited += 1);
    blobs::fetch_text(&name, move |address| {
        is_fetching.set(false);
        match address.and_then(|address| Image::new(&address).ok()) {
            // That changes what is missing, which fetches the next.
            Some(image) => app.adjust(|doc| {
                if doc.lesson.notes.contains(&image.name) {
                    let _ = doc.lesson.images.add(image);
                }
            }),
            None => fetch(app, names, is_fetching),
        }
        app.awaited.update(|awaited| *awaited -= 1);
    });
}
