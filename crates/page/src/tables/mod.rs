//! A user's own table: opening it, choosing its columns, keeping it, and saving it with its run.

mod dialog;
mod opening;
mod reading;
mod slice;

use std::rc::Rc;

use downhill_common::format;
use downhill_document::Document;
use downhill_document::link::demo;
use downhill_worker::{Assumed, Choices, Job, Reply};
pub use reading::correction_button;
pub use slice::menus as slice_menus;
use sycamore::prelude::*;
use web_sys::{Event, File};

use crate::browser::field_of;
use crate::download::download;
use crate::state::App;
use crate::storage::drafts;
use crate::workers::{Client, run_once};

#[derive(Clone, Copy)]
struct Tables {
    app: App,
    /// The name of the file that is being read, and the share of it that is done.
    loading: Signal<Option<(String, f64)>>,
    reader: Signal<Rc<Client>>,
    /// The run as it would be with the choices in the dialog, while that is open.
    draft: Signal<Option<Rc<Document>>>,
    /// The file that has just been opened, with the user's corrections, until its table is accepted.
    source: Signal<Option<(File, Choices)>>,
    /// What the reader assumed of it and had to say, or why it refused.
    assumed: Signal<Assumed>,
    remarks: Signal<Vec<String>>,
    refusal: Signal<Option<String>>,
    is_dialog_open: Signal<bool>,
}

/// Listens for files. It must be called before the other views here are made, and its view put on the page.
#[inline(never)]
pub fn connect(app: App) -> View {
    let tables = Tables {
        app,
        loading: create_signal(None),
        reader: create_signal(Client::new("reader")),
        draft: create_signal(None),
        source: create_signal(None),
        assumed: create_signal(Assumed::default()),
        remarks: create_signal(Vec::new()),
        refusal: create_signal(None),
        is_dialog_open: create_signal(false),
    };
    provide_context(tables);
    vec![opening::listen_for_files(tables), dialog::dialog(tables)].into()
}

/// For the sidebar: a way to open a table, and to choose again among the columns of the present one.
#[inline(never)]
pub fn controls(app: App) -> View {
    let tables = use_context::<Tables>();
    let summary = app.watch(|doc| {
        let chosen = doc.run.data.selection()?;
        let inputs = format::counted(chosen.inputs.len(), "column");
        Some(format!("{}: {} from {inputs}", chosen.table.name, chosen.heading(chosen.target).name))
    });
    let on_pick = move |event: Event| {
        let field = field_of(&event);
        if let Some(file) = field.files().and_then(|files| files.get(0)) {
            tables.open(file);
        }
        field.set_value("");
    };
    let choose = move |_| {
        tables.forget_file();
        tables.draft.set(Some(app.current()));
        tables.is_dialog_open.set(true);
    };
    view! {
        p(class="hint table-summary", hidden=summary.with(Option::is_none)) { (summary.get_clone().unwrap_or_default()) }
        div(class="table-buttons") {
            label(class="button", title="CSV, a workbook, ARFF, JSON or a demo file. You can also drop or paste one.") {
                "Open a table…" input(r#type="file", on:change=on_pick)
            }
            button(class="button", hidden=summary.with(Option::is_none), on:click=choose) { "Columns…" }
        }
    }
}

/// The text of a demo file. Only a worker can take the unused columns out of a large table.
pub fn make_demo(doc: Document, then: impl FnOnce(Result<Vec<u8>, String>) + 'static) {
    if !doc.tables().iter().any(|table| table.is_outline()) {
        return then(demo::write(&doc).map(String::into_bytes));
    }
    run_once(doc, Job::Save, |_| {}, move |reply| then(reply.and_then(Reply::into_file)));
}

/// Saves the run as a file, however large. Homework goes as `shared` gives it, and as the students' copy.
#[inline(never)]
pub fn demo_button(app: App, shared: fn(App) -> Document) -> View {
    let save = move |_| {
        let is_homework = app.current().is_homework();
        make_demo(
            if is_homework { shared(app).as_students_file() } else { app.current().tidied() },
            move |file| match file {
                Ok(file) => {
                    download("demo.downhill", "application/octet-stream", &file);
                    if !is_homework {
                        drafts::note_saved(app);
                    }
                }
                Err(cause) => app.notify(vec![cause]),
            },
        );
    };
    view! { button(class="button", on:click=save) { "Save a demo file" } }
}
