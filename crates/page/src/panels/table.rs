//! A few examples in a table that can be typed into, with the model's output for each.

use downhill_common::{Choice, format, limits, number_text};
use downhill_data::{Answer, DataSet, Task, TypedTable};
use downhill_document::{Setting, enter_cell, enter_cells};
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::ClipboardEvent;

use super::Parts;
use crate::reactive::{fixed, live, selector};
use crate::state::App;
use crate::widgets::{Icon, icon_button, menu, rich, stepper, typed};

type Cells = ReadSignal<Option<TypedTable>>;

fn edit(app: App, change: &dyn Fn(&mut TypedTable) -> Result<Vec<String>, String>) {
    app.attempt(|doc| {
        let Some(mut cells) = TypedTable::of(&doc.run.data) else { return Ok(Vec::new()) };
        let notices = change(&mut cells)?;
        doc.take_typed(&cells).map(|()| notices)
    });
}

/// Edits that cannot be refused until they are applied.
fn reshape(app: App, change: &dyn Fn(&mut TypedTable)) {
    edit(app, &|cells| {
        change(cells);
        Ok(Vec::new())
    });
}

/// The columns, which are rebuilt only when this changes, so that typing keeps its place.
#[derive(Clone, Copy, Default, PartialEq)]
struct Columns {
    inputs: usize,
    targets: usize,
    has_classes: bool,
}

impl Columns {
    /// Each one's name in words, and its heading.
    fn names(self) -> Vec<(String, String)> {
        let some = |count: usize, noun: &'static str, letter: char| {
            (1..=count).map(move |at| match count {
                1 => (noun.to_owned(), format!("${letter}$")),
                _ => (format!("{noun} {at}"), format!("${letter}_{{{at}}}$")),
            })
        };
        let class = self.has_classes.then(|| ("class".into(), "Class".into()));
        let targets = some(if self.has_classes { 0 } else { self.targets }, "target", 't');
        some(self.inputs, "input", 'x').chain(targets).chain(class).collect()
    }
}

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let cells = app.watch(|doc| TypedTable::of(&doc.run.data));
    let shape = selector(move || {
        let Some(table) = cells.get_clone() else { return Default::default() };
        let TypedTable { inputs, has_classes, .. } = table;
        (table.cells.len(), Columns { inputs, targets: table.columns() - inputs, has_classes })
    });
    let table = live(move || {
        let (rows, columns) = shape.get();
        let heading = |(_, heading): (String, String)| {
            let heading = rich(&heading);
            view! { th(scope="col") { (heading) } }
        };
        let output = rich("Output $o$");
        let headings: Vec<View> = columns.names().into_iter().map(heading).collect();
        let lines: Vec<View> =
            untrack(|| (0..rows).map(|row| line(app, cells, columns, row, rows)).collect());
        view! { thead { tr { (headings) th(scope="col") { (output) } td() } } tbody { (lines) } }
    });
    let inputs = selector(move || shape.get().1.inputs as u32);
    let inputs =
        stepper("Inputs".into(), (1, limits::TYPED_COLUMNS as u32 - 1), inputs, " in".into(), move |text| {
            app.with_count("inputs", text, (1, limits::TYPED_COLUMNS - 1), |inputs| {
                reshape(app, &|cells| cells.set_inputs(inputs as usize));
            });
        });
    let task = task(app);
    Parts {
        head: view! {
            span(class="figure") { (inputs) }
            button(class="button", aria-label="Add a row",
                on:click=move |_| reshape(app, &TypedTable::add_row)) {
                (Icon::Plus) "Row"
            }
        },
        body: view! { div(class="worksheet") { table(aria-label="Examples") { (table) } } (task) },
    }
}

/// Whole numbers can be either.
fn task(app: App) -> View {
    let is_open = app.watch(|doc| doc.run.data.set == DataSet::Own && !doc.run.data.rows.labels().is_empty());
    let options = [(Answer::Classes, "classes"), (Answer::Number, "numbers")]
        .map(|(answer, label)| (answer.name().into(), label.into()));
    let chosen = app.watch(|doc| {
        if doc.run.data.shape().task == Task::Regression { Answer::Number } else { Answer::Classes }
            .name()
            .into()
    });
    let menu = menu("Kind of target", "plain", fixed(options.into()), chosen, move |name| {
        app.edit(Setting::Task, name)
    });
    view! { div(class="slice-menus typed-task", hidden=!is_open.get()) { "The targets are" (menu) } }
}

#[inline(never)]
fn line(app: App, cells: Cells, columns: Columns, row: usize, rows: usize) -> View {
    let cell = |(column, (name, _)): (usize, (String, String))| {
        let text = selector(move || {
            let number = cells.with(|table| table.as_ref()?.cells.get(row)?.get(column).copied());
            number.map_or_default(number_text).replace('-', "−")
        });
        let class = if column < columns.inputs { "text" } else { "text target" };
        let field = typed(format!("Row {}, {name}", row + 1), class, text, move |text| {
            edit(app, &|cells| enter_cell(cells, row, column, text));
        });
        let paste = move |event: ClipboardEvent| {
            let text =
                event.clipboard_data().and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
            if text.trim().contains(['\t', '\n']) && downhill_document::link::find_link(&text).is_none() {
                event.prevent_default();
                event.stop_propagation();
                edit(app, &|cells| enter_cells(cells, row, column, &text));
            }
        };
        view! { td(on:paste=move |event: web_sys::Event| paste(event.unchecked_into())) { (field) } }
    };
    let fields: Vec<View> = columns.names().into_iter().enumerate().map(cell).collect();
    let output = app.describe(move |shown| {
        let outputs = shown.snapshot.views.table.as_ref()?.chunks(shown.doc.run.output_width()).nth(row)?;
        let (run, is_signed) = (&shown.doc.run, shown.doc.run.has_signed_targets());
        let label = run.data.class_labels().get(downhill_core::class(outputs)).filter(|_| !is_signed);
        Some(match columns.has_classes {
            _ if let Some(&label) = label.filter(|_| run.data.class_labels() != [0.0, 1.0]) => {
                format::axis_value(label)
            }
            true => format!("class {}", downhill_core::class(outputs)),
            false => outputs.iter().map(|&output| format::reading(output)).collect::<Vec<_>>().join(", "),
        })
    });
    let remove = move || {
        reshape(app, &|table| {
            table.cells.remove(row);
        })
    };
    let remove = if rows > 1 {
        icon_button(Icon::Close, format!("Remove row {}", row + 1), remove)
    } else {
        View::default()
    };
    view! { tr { (fields) td(class="answer") { (output) } td { (remove) } } }
}
