//! A user's own table: opening it, choosing its columns, keeping it, and saving it with its run.

mod dialog;
mod opening;
pub mod shelf;
mod slice;
pub mod withheld;

use std::rc::Rc;

use downhill_lab::data::Table;
use downhill_lab::format;
use downhill_lab::link::demo;
use downhill_lab::messages::{Job, Reply};
use downhill_lab::settings::Settings;
pub use slice::menus as slice_menus;
use sycamore::prelude::*;
use web_sys::Event;

use crate::browser::field_of;
use crate::download::download;
use crate::engine::{Outcome, Worker};
use crate::state::App;

#[derive(Clone, Copy)]
struct Tables {
    app: App,
    /// The name of the file that is being read, and the share of it that is done.
    loading: Signal<Option<(String, f64)>>,
    /// The reader at work, so that it can be stopped.
    job: Signal<Option<NodeHandle>>,
    /// The run as it would be with the choices in the dialog, while that is open.
    draft: Signal<Option<Rc<Settings>>>,
    /// What the reader had to say of a table that has just been opened.
    remarks: Signal<Option<Vec<String>>>,
}

/// Listens for files. It must be called before the other views here are made, and its view put on the page.
#[inline(never)]
pub fn connect(app: App) -> View {
    let tables = Tables {
        app,
        loading: create_signal(None),
        job: create_signal(None),
        draft: create_signal(None),
        remarks: create_signal(None),
    };
    provide_context(tables);
    vec![opening::listen_for_files(tables), dialog::dialog(tables)].into()
}

/// A large table is slow to come or may never come, and the picture of other data must not stand in for it.
pub fn wait_for(app: App, table: &Table) {
    if table.is_outline() && *table != app.current().table {
        app.shown.set(None);
        app.progress.set(Some(0.0));
    }
}

/// For the rail: a way to open a table, and to choose again among the columns of the present one.
#[inline(never)]
pub fn controls(app: App) -> View {
    let tables = use_context::<Tables>();
    let summary = app.watch(|settings| {
        let chosen = settings.selection()?;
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
        tables.remarks.set(None);
        tables.draft.set(Some(app.current()));
    };
    view! {
        p(class="hint table-summary", hidden=summary.with(Option::is_none)) { (summary.get_clone().unwrap_or_default()) }
        div(class="table-buttons") {
            label(class="button", title="CSV, TSV, xlsx or a demo file. You can also drop or paste one.") {
                "Open a table…" input(r#type="file", on:change=on_pick)
            }
            button(class="button", hidden=summary.with(Option::is_none), on:click=choose) { "Columns…" }
        }
    }
}

/// The text of a demo file. Only a worker can take the unused columns out of a large table.
pub fn make_demo(settings: Settings, then: impl FnOnce(Result<Vec<u8>, String>) + 'static) {
    if !settings.table.is_outline() {
        return then(demo::write(&settings).map(String::into_bytes));
    }
    let worker = Rc::<Worker>::default();
    worker.clone().ask(Rc::new(settings), Job::Save, move |outcome| {
        worker.stop();
        then(match outcome {
            Outcome::Replied(Reply::Exported(file)) => Ok(file),
            Outcome::Replied(Reply::Failed(cause)) | Outcome::NeverStarted(cause) => Err(cause),
            _ => Err("The file could not be made. It may be too large for this tab.".into()),
        });
    });
}

/// Saves the run as a file, however large.
#[inline(never)]
pub fn demo_button(app: App) -> View {
    let save = move |_| {
        make_demo(app.current().tidied(), move |file| match file {
            Ok(file) => download("demo.downhill", "application/octet-stream", &file),
            Err(cause) => app.notify(vec![cause]),
        });
    };
    view! { button(class="button", on:click=save) { "Save a demo file" } }
}
