//! A file that is dropped, picked or pasted goes to a worker of its own, so that the page never waits for it.

use std::rc::Rc;

use downhill_common::{deferred, limits};
use downhill_data::Table;
use downhill_document::link::demo;
use downhill_document::{Document, Page};
use downhill_worker::{Choices, Opened};
use js_sys::Array;
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, ClipboardEvent, DataTransfer, DragEvent, Event, File};

use super::Tables;
use crate::browser::{field_of, listen};
use crate::storage::blobs;
use crate::{address, hand_in, lecture_file, parts};

/// In milliseconds. The reader is silent while it unpacks a workbook.
const PATIENCE: f64 = 120_000.0;
const DEMO_EXTENSION: &str = ".downhill";

fn has_files(event: &DragEvent) -> bool {
    event.data_transfer().is_some_and(|transfer| transfer.types().includes(&"Files".into(), 0))
}

/// A spreadsheet offers its cells as a picture too, so text comes first.
fn pasted(transfer: &DataTransfer) -> Option<File> {
    let text = transfer.get_data("text/plain").unwrap_or_default();
    match text.trim().contains(['\n', '\r']) {
        true => File::new_with_str_sequence(&Array::of1(&text.into()), "Pasted table").ok(),
        false => transfer.files()?.get(0),
    }
}

/// Its view shows where to drop, and how far a file has been read.
#[inline(never)]
pub(super) fn listen_for_files(tables: Tables) -> View {
    let is_hovering = create_signal(false);
    listen(&window(), "dragover", move |event: DragEvent| {
        if has_files(&event) {
            event.prevent_default();
            is_hovering.set(true);
        }
    });
    listen(&window(), "dragleave", move |_: Event| is_hovering.set(false));
    listen(&window(), "drop", move |event: DragEvent| {
        is_hovering.set(false);
        if let Some(file) = event.data_transfer().and_then(|transfer| transfer.files()?.get(0)) {
            event.prevent_default();
            tables.open(file);
        }
    });
    // A link is taken on the document, before it gets here.
    listen(&window(), "paste", move |event: ClipboardEvent| {
        let is_typing = field_of(&event).matches("input[type=text], textarea").unwrap_or(false);
        if let Some(file) = event.clipboard_data().filter(|_| !is_typing).as_ref().and_then(pasted) {
            tables.open(file);
        }
    });
    let wanted = tables.app.watch(|doc| match doc.screen.page {
        Page::Mark => "Drop your copy, hand-ins, a folder or a zip. They stay on this computer.",
        _ => "Drop a table, a lecture, a hand-in or a demo file. It stays on this computer.",
    });
    let loading = move || tables.loading.get_clone().unwrap_or_default();
    view! {
        div(class="drop-zone", hidden=!is_hovering.get()) { (wanted) }
        div(class="card loading", hidden=tables.loading.with(Option::is_none)) {
            span { "Reading " (loading().0) }
            progress(aria-label="Reading the file", value=loading().1.to_string())
            button(class="button", on:click=move |_| tables.stop()) { "Stop" }
        }
    }
}

fn refused(cause: String) -> Opened {
    Opened::Refused { cause, assumed: Default::default() }
}

/// The country of the browser's language, or else the language, which is often named alike.
fn region() -> Option<String> {
    let language = window().navigator().language()?;
    language.split('-').rfind(|part| part.len() == 2).map(str::to_owned)
}

impl Tables {
    pub(super) fn open(self, file: File) {
        parts::with(self.app, deferred!(columns: fn(Tables, File) = Tables::take), move |take| {
            take(self, file)
        });
    }

    fn take(self, file: File) {
        // The marking page takes its own files.
        if self.app.current().screen.page == Page::Mark {
            return;
        }
        if hand_in::is_hand_in(&file) {
            return hand_in::open(self.app, file);
        }
        if lecture_file::is_lecture(&file) {
            return lecture_file::open(self.app, file);
        }
        // The editor takes these.
        if file.type_().starts_with("image/") && self.app.current().screen.page == Page::Write {
            return;
        }
        self.is_dialog_open.set(false);
        self.forget_file();
        self.read(file, Choices { region: region(), ..Choices::default() });
    }

    pub(super) fn forget_file(self) {
        batch(|| {
            self.source.set(None);
            self.remarks.set(Vec::new());
            self.refusal.set(None);
        });
    }

    pub(super) fn read(self, file: File, choices: Choices) {
        self.stop();
        let message =
            Array::of2(&file, &serde_wasm_bindgen::to_value(&choices).expect("choices are plain data"));
        self.source.set(Some((file.clone(), choices)));
        let (name, size) = (file.name(), file.size() as usize);
        let is_demo = name.to_ascii_lowercase().ends_with(DEMO_EXTENSION) && size <= limits::DEMO_BYTES;
        self.loading.set(Some((name, 0.0)));
        if let (Err(cause), false) = (limits::check_table_bytes(size), is_demo) {
            return self.hear(refused(cause), None);
        }
        let reader = self.reader.get_clone_untracked();
        reader.clone().start(move |started| match started {
            Ok(()) => {
                reader.post(&message);
                self.receive();
            }
            Err(cause) => self.hear(refused(cause), None),
        });
    }

    fn receive(self) {
        const FAILED: &str = "It could not be read, perhaps for lack of memory.";
        self.reader.get_clone_untracked().receive(PATIENCE, move |message| {
            let pair: Array = message.map_or_default(JsCast::unchecked_into);
            let news = serde_wasm_bindgen::from_value(pair.get(0)).unwrap_or(refused(FAILED.into()));
            self.hear(news, pair.get(1).dyn_into().ok());
        });
    }

    pub(super) fn stop(self) {
        self.loading.set(None);
        self.reader.get_clone_untracked().stop();
    }

    fn hear(self, news: Opened, cells: Option<Blob>) {
        let (app, Some((name, _))) = (self.app, self.loading.get_clone_untracked()) else { return };
        let keep = |table: &Table| cells.iter().for_each(|cells| blobs::keep(app, &table.id, cells));
        match news {
            Opened::Working(share) => {
                self.loading.set(Some((name, share)));
                return self.receive();
            }
            Opened::Refused { cause, assumed } => {
                if !self.is_dialog_open.get_untracked() {
                    app.notify(vec![format!("“{name}” was not opened. {cause}")]);
                }
                self.assumed.set(assumed);
                self.refusal.set(Some(cause));
            }
            Opened::Demo { link } => {
                let parsed = demo::read(&link);
                parsed.doc.tables().into_iter().filter(|table| table.is_outline()).take(1).for_each(keep);

                address::show(app, parsed);
                app.retry();
            }
            Opened::Table { text, notices, assumed } => match Table::parse(text) {
                Ok(table) => {
                    keep(&table);
                    app.notify(Vec::new());
                    let mut draft =
                        app.workspace.with_untracked(|workspace| workspace.on_table(&app.current(), table));
                    // A correction keeps the columns that were chosen before it.
                    if let Some(earlier) =
                        self.draft.get_clone_untracked().filter(|earlier| has_same_columns(earlier, &draft))
                    {
                        draft.take_columns(&earlier.run.data);
                        draft.run.data.drop_impossible_columns();
                    }
                    batch(|| {
                        self.assumed.set(assumed);
                        self.remarks.set(notices);
                        self.refusal.set(None);
                        self.draft.set(Some(Rc::new(draft)));
                    });
                    if !self.is_dialog_open.get_untracked() {
                        self.is_dialog_open.set(true);
                    }
                }
                Err(cause) => return self.hear(refused(cause), None),
            },
        }
        self.stop();
    }
}

fn has_same_columns(a: &Document, b: &Document) -> bool {
    let [a, b] = [a, b].map(|doc| doc.run.data.table.headings.iter().map(|heading| &heading.name));
    a.eq(b)
}
