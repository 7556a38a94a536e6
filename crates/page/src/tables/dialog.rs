//! The preview of a table, where its target and inputs are chosen. Nothing changes until they are accepted.

use std::rc::Rc;

use downhill_common::{Choice, format};
use downhill_data::{Answer, Heading, Kind, Role, Selection, Table, Task};
use downhill_document::Document;
use downhill_worker::Playback;
use format::{count, counted};
use sycamore::prelude::*;

use super::Tables;
use crate::reactive::{derived, effect, selector};
use crate::widgets::{Options, menu};

/// Thousands of rows would take the page a second to lay out.
const COLUMNS_AT_ONCE: usize = 50;

#[inline(never)]
pub(super) fn dialog(tables: Tables) -> View {
    let (table, is_open) =
        (selector(move || tables.draft.get_clone()?.run.data.table_in_use().cloned()), create_signal(false));
    effect(move || is_open.set(table.with(Option::is_some)));
    effect(move || {
        if !is_open.get() && tables.draft.with_untracked(Option::is_some) {
            tables.draft.set(None);
        }
    });
    crate::widgets::dialog("Table", is_open, move || {
        table.get_clone().map(|table| untrack(|| tables.form(&table))).unwrap_or_default()
    })
}

fn describe(heading: &Heading) -> String {
    let kind = match (heading.kind, heading.levels.len()) {
        _ if heading.role == Role::Identifier => heading.role.label().into(),
        (_, 1) => "always the same".into(),
        _ if heading.first.iter().all(String::is_empty) && !heading.is_usable() => "empty".into(),
        (Kind::Text, levels @ 2..) => format!("{levels} categories"),
        (kind, _) => kind.label().to_owned(),
    };
    if heading.missing == 0 { kind } else { format!("{kind}, {} missing", count(heading.missing as u64)) }
}

/// Chooses the first column that is listed, where they are too many to list at once.
fn range_menu(columns: usize, first: Signal<usize>) -> View {
    if columns <= COLUMNS_AT_ONCE {
        return View::default();
    }
    let range =
        |at: usize| (at.to_string(), format!("Showing {} to {}", at + 1, columns.min(at + COLUMNS_AT_ONCE)));
    let ranges = create_signal((0..columns).step_by(COLUMNS_AT_ONCE).map(range).collect());
    menu("Columns listed", "boxed table-range", *ranges, derived(*first, usize::to_string), move |at| {
        first.set(at.parse().unwrap_or_default());
    })
}

impl Tables {
    fn chosen<T: PartialEq + Default + 'static>(self, read: fn(&Selection) -> T) -> ReadSignal<T> {
        selector(move || {
            self.draft.get_clone().and_then(|s| s.run.data.selection().as_ref().map(read)).unwrap_or_default()
        })
    }

    fn revise(self, change: &dyn Fn(&mut Document)) {
        let Some(mut doc) = self.draft.get_clone_untracked() else { return };
        change(Rc::make_mut(&mut doc));
        self.draft.set(Some(doc));
    }

    fn accept(self) {
        let (app, Some(draft)) = (self.app, self.draft.take()) else { return };
        if self.remarks.with_untracked(Option::is_none) {
            return app.change(|doc| doc.take_columns(&draft.run.data));
        }
        // A warning that the table cannot be kept has been behind the dialog until now.
        let warnings = app.notices.get_clone_untracked();
        app.change(|doc| doc.clone_from(&draft));
        app.notify([warnings, app.notices.get_clone_untracked()].concat());
        app.is_drawer_open.set(false);
        app.playback.set(Playback::ToTheEnd);
    }

    #[inline(never)]
    fn form(self, table: &Table) -> View {
        let usable = table.headings.iter().enumerate().filter(|(_, heading)| heading.is_usable());
        let targets: Options = usable.map(|(at, heading)| (at.to_string(), heading.name.clone())).collect();
        let target = self.chosen(|chosen| chosen.target);
        let target_menu =
            menu("Target", "boxed", *create_signal(targets), derived(target, usize::to_string), move |at| {
                self.revise(&|doc| doc.run.data.choose_target(at.parse().unwrap_or_default()));
            });
        let answers = self.chosen(|chosen| -> Options {
            let heading = chosen.heading(chosen.target);
            let classes = (Answer::Classes.name().into(), format!("{} classes", heading.levels.len()));
            let number = (Answer::Number.name().into(), "a number".into());
            let possible = [
                (!heading.levels.is_empty()).then_some(classes),
                (heading.kind != Kind::Text).then_some(number),
            ];
            possible.into_iter().flatten().collect()
        });
        let answer = self.chosen(|c| {
            if c.task == Task::Regression { Answer::Number } else { Answer::Classes }.name().into()
        });
        let answer_menu = menu("Kind of target", "boxed", answers, answer, move |name| {
            self.revise(&|doc| drop(doc.set("task", name)));
        });
        let inputs = self.chosen(|chosen| chosen.inputs.clone());
        let (first, whole) = (create_signal(0), table.clone());
        let range_menu = range_menu(table.present().count(), first);
        let rows = move || {
            let listed = whole.present().skip(first.get()).take(COLUMNS_AT_ONCE);
            untrack(|| {
                listed.map(|(at, heading)| self.row(at, heading, target, inputs)).collect::<Vec<View>>()
            })
        };
        let mut remarks = self.remarks.get_clone().unwrap_or_default();
        if table.withheld() > 0 {
            remarks
                .push(format!("It was shared without its {}.", counted(table.withheld(), "unused column")));
        }
        let remarks: Vec<View> = remarks.into_iter().map(|remark| view! { li { (remark) } }).collect();
        let (name, size) = (
            table.name.clone(),
            format!("{}, {}", counted(table.rows, "row"), counted(table.present().count(), "column")),
        );
        let tally = self.chosen(|chosen| {
            let layout = chosen.shape();
            format!("{} with {}", counted(layout.rows, "example"), counted(layout.inputs.len(), "input"))
        });
        let is_empty = derived(inputs, Vec::is_empty);
        view! { div(class="table-dialog") {
            header { h2 { (name) } span(class="hint") { (size) } }
            ul(class="hint") { (remarks) }
            div(class="table-target") { "Predict" (target_menu) "as" (answer_menu) "from the ticked columns" (range_menu) }
            div(class="table-columns") {
                table {
                    thead { tr { th { "Input" } th { "Holds" } th(colspan="5") { "First rows" } } }
                    tbody { (rows) }
                }
            }
            footer {
                span(class="hint", role="status") { (tally.get_clone()) }
                button(class="button", on:click=move |_| self.draft.set(None)) { "Cancel" }
                button(class="button chief", disabled=is_empty.get(), on:click=move |_| self.accept()) { "Train" }
            }
        } }
    }

    #[inline(never)]
    fn row(
        self,
        column: usize,
        heading: &Heading,
        target: ReadSignal<usize>,
        inputs: ReadSignal<Vec<usize>>,
    ) -> View {
        let is_usable = heading.is_usable();
        let (is_target, name, holds) =
            (move || target.get() == column, heading.name.clone(), describe(heading));
        let is_input = move || inputs.with(|inputs| inputs.contains(&column));
        let is_fixed = move || !is_usable || is_target() || (is_input() && inputs.with(Vec::len) == 1);
        let cells: Vec<View> = heading.first.iter().cloned().map(|cell| view! { td { (cell) } }).collect();
        view! {
            tr(data-use=if is_target() { "target" } else if is_input() { "input" } else { "none" }) {
                th(scope="row") {
                    label {
                        input(r#type="checkbox", prop:checked=is_input(), disabled=is_fixed(),
                            on:change=move |_| self.revise(&|doc| doc.run.data.toggle_input(column)))
                        span { (name) }
                    }
                }
                td(class="hint") { (if is_target() { "the target: " } else { "" }) (holds) }
                (cells)
            }
        }
    }
}
