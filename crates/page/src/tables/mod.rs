//! A user's own table: opening it, choosing its columns, keeping it, and saving it with its run.

mod dialog;
mod opening;
pub mod shelf;
mod slice;

use std::rc::Rc;

use downhill_lab::data::Table;
use downhill_lab::format;
use downhill_lab::link::demo;
use downhill_lab::settings::Settings;
use js_sys::Array;
pub use slice::menus as slice_menus;
use sycamore::prelude::*;
use web_sys::{Blob, Event};

use crate::browser::field_of;
use crate::download::download_blob;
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

/// Saves the whole run as a file, however large.
#[inline(never)]
pub fn demo_button(app: App) -> View {
    let save = move |_| {
        let settings = app.current().tidied();
        let parts = Array::of1(&demo::write(&settings).into());
        let save = |parts: &Array| {
            Blob::new_with_str_sequence(parts).map(|file| download_blob("demo.downhill", &file))
        };
        if !settings.table.is_outline() {
            return drop(save(&parts));
        }
        shelf::fetch(&settings.table.id.clone(), move |cells| match cells {
            Some(cells) => drop(save(&parts.concat(&Array::of1(&cells)))),
            None => app.notify(vec![settings.table.absence()]),
        });
    };
    view! { button(class="button", on:click=save) { "Save a demo file" } }
}
