//! Loads the author's tools, the first time that any is wanted.

use downhill_document::Page;
use sycamore::prelude::*;

use crate::authoring::Wanted;
use crate::parts::lazy;
use crate::reactive::{selector, when};
use crate::state::App;

pub fn author(app: App) -> View {
    let (wanted, mut was_needed) = (Wanted(create_signal(None)), false);
    provide_context(wanted);
    let has_page = app.watch(|doc| matches!(doc.screen.page, Page::Write | Page::Mark));
    let is_needed = selector(move || {
        was_needed |= has_page.get() || wanted.0.with(Option::is_some);
        was_needed
    });
    when(is_needed, move || lazy!(app, author, crate::author::view))
}
