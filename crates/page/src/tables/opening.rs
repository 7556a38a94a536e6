//! A file that is dropped, picked or pasted goes to a worker of its own, so that the page never waits for it.

use std::rc::Rc;

use downhill_lab::data::Table;
use downhill_lab::limits;
use downhill_lab::link::demo;
use downhill_lab::messages::Opened;
use js_sys::Array;
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, ClipboardEvent, DataTransfer, DragEvent, Event, File, MessageEvent, Worker};

use super::{Tables, shelf};
use crate::address;
use crate::browser::{after, field_of, listen, when_settled};
use crate::engine::start_worker;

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
    let loading = move || tables.loading.get_clone().unwrap_or_default();
    let app = tables.app;
    let is_large = app.watch(|settings| settings.table.is_outline());
    let is_preparing =
        move || is_large.get() && app.progress.get().is_some() && app.shown.with(Option::is_none);
    view! {
        div(class="card loading", hidden=!is_preparing()) {
            span { "Preparing the table" }
            progress(aria-label="Preparing the table")
        }
        div(class="drop-zone", hidden=!is_hovering.get()) { "Drop a table or a demo file. It stays on this computer." }
        div(class="card loading", hidden=tables.loading.with(Option::is_none)) {
            span { "Reading " (loading().0) }
            progress(aria-label="Reading the file", value=loading().1.to_string())
            button(class="button", on:click=move |_| tables.stop()) { "Stop" }
        }
    }
}

impl Tables {
    pub(super) fn open(self, file: File) {
        self.stop();
        let (name, size) = (file.name(), file.size() as usize);
        let is_demo = name.to_ascii_lowercase().ends_with(DEMO_EXTENSION) && size <= limits::DEMO_BYTES;
        self.loading.set(Some((name, 0.0)));
        if let (Err(cause), false) = (limits::check_table_bytes(size), is_demo) {
            return self.hear(Opened::Refused(cause), None);
        }
        let job = use_global_scope().run_in(|| create_child_scope(|| {}));
        self.job.set(Some(job));
        let is_wanted = job.run_in(|| create_signal(true));
        when_settled(start_worker("reader"), move |started| match started.map(Worker::unchecked_from_js) {
            Ok(worker) if is_wanted.is_alive() => job.run_in(|| self.read(worker, &file)),
            Ok(worker) => worker.terminate(),
            Err(cause) => self.hear(Opened::Refused(cause), None),
        });
    }

    fn read(self, worker: Worker, file: &File) {
        const FAILED: &str = "It could not be read, perhaps for lack of memory.";
        listen(&worker, "message", move |event: MessageEvent| {
            let pair: Array = event.data().unchecked_into();
            let news = serde_wasm_bindgen::from_value(pair.get(0)).unwrap_or(Opened::Refused(FAILED.into()));
            self.hear(news, pair.get(1).dyn_into().ok());
        });
        listen(&worker, "error", move |event: Event| {
            event.prevent_default();
            self.hear(Opened::Refused(FAILED.into()), None);
        });
        let _ = worker.post_message(file);
        on_cleanup(move || worker.terminate());
    }

    fn stop(self) {
        self.loading.set(None);
        if let Some(job) = self.job.take() {
            // One of its listeners may be running now.
            after(0, move || job.dispose());
        }
    }

    fn hear(self, news: Opened, cells: Option<Blob>) {
        let (app, Some((name, _))) = (self.app, self.loading.get_clone_untracked()) else { return };
        let keep = |table: &Table| cells.iter().for_each(|cells| shelf::keep(app, &table.id, cells));
        match news {
            Opened::Working(share) => return self.loading.set(Some((name, share))),
            Opened::Refused(cause) => app.notify(vec![format!("“{name}” was not opened. {cause}")]),
            Opened::Demo { link } => {
                let reading = demo::read(&link);
                keep(&reading.settings.table);
                self.draft.set(None);
                address::show(app, reading);
                app.supplied.set(());
            }
            Opened::Table { text, notices } => match Table::parse(text) {
                Ok(table) => {
                    keep(&table);
                    app.notify(Vec::new());
                    self.remarks.set(Some(notices));
                    self.draft.set(Some(Rc::new(app.current().with_table(table))));
                }
                Err(cause) => return self.hear(Opened::Refused(cause), None),
            },
        }
        self.stop();
    }
}
