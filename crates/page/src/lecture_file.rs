//! Reads a lecture's Markdown file: one of the user's, or one that is published beside the site.

use downhill_data::Table;
use downhill_document::{Document, OpenLesson, Page, Parsed, lecture, link};
use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, File, FileReader};

use crate::browser::when_settled;
use crate::state::App;
use crate::storage::{blobs, drafts, images};

#[wasm_bindgen]
extern "C" {
    /// The text of a file in the site's folder of lectures. See `www/start.js`.
    #[wasm_bindgen(js_namespace = downhill, js_name = lectureFile)]
    fn published_file(name: &str) -> Promise;
}

/// A large table goes into the blob store, and the lesson keeps its outline.
pub fn read(app: App, text: Result<JsValue, String>) -> Result<OpenLesson, String> {
    let mut lesson = lecture::read(&text?.as_string().unwrap_or_default())?;
    for (_, table) in lesson.tables.0.iter_mut().filter(|(_, table)| table.for_link().is_outline()) {
        if let Ok(cells) = Blob::new_with_str_sequence(&Array::of1(&table.text().into())) {
            blobs::keep(app, &table.id, &cells);
        }
        *table = Table::for_link(table);
    }
    Ok(lesson)
}

pub fn is_lecture(file: &File) -> bool {
    [".md", ".markdown"].iter().any(|ending| file.name().to_ascii_lowercase().ends_with(ending))
}

/// A file's text, up to just past the limit for a lecture.
pub fn text_of(file: &File) -> Promise {
    Promise::new(&mut |resolve, reject| {
        let Ok(reader) = FileReader::new() else { return };
        let read = reader.clone();
        reader.set_onload(Some(
            Closure::once_into_js(move || resolve.call1(&JsValue::NULL, &read.result()?)).unchecked_ref(),
        ));
        reader.set_onerror(Some(
            Closure::once_into_js(move || {
                reject.call1(&JsValue::NULL, &js_sys::Error::new("It could not be read."))
            })
            .unchecked_ref(),
        ));
        // One byte more than the limit is enough to be refused.
        let _ = file
            .slice_with_i32_and_i32(0, downhill_common::limits::LECTURE_BYTES as i32 + 4)
            .and_then(|start| reader.read_as_text(&start));
    })
}

/// Opens a lecture in the editor, and lists it among the user's.
pub fn edit(app: App, text: Result<JsValue, String>) -> Result<(), String> {
    let mut doc = Document { lesson: read(app, text)?, ..Document::default() };
    doc.screen.page = Page::Write;
    let doc = doc.at_step(1);
    images::keep(app, &doc);
    drafts::adopt(&doc);
    app.arrive(Parsed { doc, notices: Vec::new() });
    Ok(())
}

/// Gives a file's text to `take`, and says so if that refuses it.
pub fn open_with(app: App, file: File, take: fn(App, Result<JsValue, String>) -> Result<(), String>) {
    app.awaited.update(|awaited| *awaited += 1);
    when_settled(text_of(&file), move |text| {
        if let Err(cause) = take(app, text) {
            app.notify(vec![format!("“{}” was not opened. {cause}", file.name())]);
        }
        app.awaited.update(|awaited| *awaited -= 1);
    });
}

pub fn open(app: App, file: File) {
    open_with(app, file, edit);
}

/// Reads a link, fetching the published lecture that it names, if it names one.
pub fn read_link(app: App, address: &str, then: impl FnOnce(Result<Parsed, String>) + 'static) {
    let Some(name) = link::published_name(address) else { return then(Ok(link::read(address))) };
    let address = address.to_owned();
    app.awaited.update(|awaited| *awaited += 1);
    when_settled(published_file(&format!("{name}.md")), move |text| {
        let failed =
            |cause| format!("The lecture “{}” was not opened. {cause}", downhill_common::excerpt(&name));
        then(read(app, text).map(|lesson| link::read_in(lesson, &address)).map_err(failed));
        app.awaited.update(|awaited| *awaited -= 1);
    });
}

/// Each listed lecture's name and title.
pub fn list_published(then: impl FnOnce(Vec<(String, String)>) + 'static) {
    when_settled(published_file("index.txt"), |text| {
        then(lecture::listed(&text.ok().and_then(|text| text.as_string()).unwrap_or_default()))
    });
}
