//! Images that are pasted, dropped or picked go into the notes, no larger than a projector needs.

use downhill_document::{Document, Image};
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{ClipboardEvent, DragEvent, Event, EventInit, File, FileList, HtmlTextAreaElement};

use crate::author::figure::decoded;
use crate::author::page::{self, message};
use crate::browser::{field_of, listen};
use crate::state::App;
use crate::widgets::{context_of, new_canvas};

/// In pixels.
const LONGEST_SIDE: f64 = 1600.0;
/// A diagram stays lossless while it is no larger.
const PNG_BYTES: usize = 150_000;
const FILE_BYTES: f64 = 30e6;

/// Drawing it afresh also leaves behind what a camera wrote into the file, such as where it stood.
async fn address_of(file: &File) -> Result<String, String> {
    if file.size() > FILE_BYTES {
        return Err("the limit for an image's file is 30 MB".into());
    }
    let image = decoded(file).await.map_err(|_| "this browser cannot read it")?;
    let [width, height] = [image.natural_width(), image.natural_height()].map(|side| f64::from(side.max(1)));
    let (canvas, scale) = (new_canvas(), (LONGEST_SIDE / width.max(height)).min(1.0));
    let [width, height] = [width, height].map(|side| (side * scale).ceil());
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    let context = context_of(&canvas);
    context.set_fill_style_str("white");
    context.fill_rect(0.0, 0.0, width, height);
    context
        .draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)
        .map_err(message)?;
    let encoded =
        |format| canvas.to_data_url_with_type_and_encoder_options(format, &0.85.into()).map_err(message);
    let png = encoded("image/png")?;
    let others = if png.len() <= PNG_BYTES {
        Vec::new()
    } else {
        vec![encoded("image/webp")?, encoded("image/jpeg")?]
    };
    Ok(others.into_iter().fold(png, |best, other| if other.len() < best.len() { other } else { best }))
}

/// At the caret if the notes have it, and otherwise at their end.
fn insert(markdown: &str) {
    let Some(field) = page::find(".editor textarea[aria-label^='Notes']") else { return };
    let has_caret = document().active_element().as_ref() == Some(&field);
    let (field, options): (HtmlTextAreaElement, _) = (field.unchecked_into(), EventInit::new());
    match has_caret {
        true => {
            let [start, end] =
                [field.selection_start(), field.selection_end()].map(|at| at.ok().flatten().unwrap_or(0));
            let _ = field.set_range_text_with_start_and_end_and_mode(
                &format!("\n\n{markdown}\n\n"),
                start,
                end,
                "end",
            );
        }
        false => field.set_value(format!("{}\n\n{markdown}", field.value()).trim()),
    }
    options.set_bubbles(true);
    for name in ["input", "change"] {
        let _ =
            Event::new_with_event_init_dict(name, &options).and_then(|event| field.dispatch_event(&event));
    }
}

fn add(app: App, files: Option<FileList>, event: &Event) {
    let files: Vec<File> = files
        .iter()
        .flat_map(|files| (0..files.length()).filter_map(|at| files.get(at)))
        .filter(|file| file.type_().starts_with("image/"))
        .collect();
    if files.is_empty() {
        return;
    }
    event.prevent_default();
    page::spawn(async move {
        for file in files {
            let failed = |cause: String| format!("“{}” was not added: {cause}.", file.name());
            let image = address_of(&file).await.and_then(|address| Image::new(&address)).map_err(failed)?;
            let (mut doc, name) = (Document::clone(&app.current()), image.name.clone());
            doc.lesson.images = doc.lesson.images.shown_in(&doc.lesson.notes);
            doc.lesson.images.add(image).map_err(failed)?;
            app.replace_within(doc, true);
            let description = file.name().rsplit_once('.').map_or(file.name(), |(stem, _)| stem.into());
            insert(&format!("![{}][{name}]", description.replace(|c: char| !c.is_alphanumeric(), " ")));
        }
        Ok(())
    });
}

pub fn picker(app: App) -> View {
    listen(&window(), "drop", move |event: DragEvent| {
        add(app, event.data_transfer().and_then(|data| data.files()), &event)
    });
    listen(&window(), "paste", move |event: ClipboardEvent| {
        // Spreadsheets and word processors offer their text as a picture too.
        let data =
            event.clipboard_data().filter(|data| data.get_data("text/plain").unwrap_or_default().is_empty());
        add(app, data.and_then(|data| data.files()), &event);
    });
    let pick = move |event: Event| {
        add(app, field_of(&event).files(), &event);
        field_of(&event).set_value("");
    };
    view! { p(class="table-buttons hint") { label(class="button") { "Add an image…" input(r#type="file", accept="image/*", on:change=pick) } "or paste or drop one" } }
}
