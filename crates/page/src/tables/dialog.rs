//! The preview of a table, where its target and inputs are chosen. Nothing changes until they are accepted.

use std::rc::Rc;

use downhill_common::{Choice, format};
use downhill_core::Position;
use downhill_data::{Answer, Heading, Kind, Role, Selection, Table, Task};
use downhill_document::Document;
use format::{count, counted};
use sycamore::prelude::*;

use super::Tables;
use crate::parts::lazy;
use crate::reactive::{derived, effect, live, selector};
use crate::widgets::{Options, menu};

/// Thousands of rows would take the page a second to lay out.
const COLUMNS_AT_ONCE: usize = 50;

#[inline(never)]
pub(super) fn dialog(tables: Tables) -> View {
    effect(on(tables.is_dialog_open, move || {
        if !tables.is_dialog_open.get() {
            tables.draft.set(None);
            tables.stop();
        }
    }));
    crate::widgets::dialog("Table", tables.is_dialog_open, move || {
        untrack(|| lazy!(tables.app, columns, |_, tables| tables.contents(), tables: Tables))
    })
}

/// What there is to know of a column beyond its type.
fn describe(heading: &Heading, gives_target_away: bool) -> Vec<String> {
    let remark = match (heading.kind, heading.levels.len()) {
        _ if gives_target_away => Some(Role::Giveaway.label().into()),
        _ if heading.role == Role::Identifier => Some(heading.role.label().into()),
        (_, 1) => Some("always the same".into()),
        _ if heading.first.iter().all(String::is_empty) && !heading.is_usable() => Some("empty".into()),
        (Kind::Text, 0) => Some("free text".into()),
        (Kind::Text, levels) => Some(format!("{levels} categories")),
        _ => None,
    };
    remark
        .into_iter()
        .chain((heading.missing > 0).then(|| format!("{} missing", count(heading.missing as u64))))
        .collect()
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
        let (app, Some(draft)) = (self.app, self.draft.get_clone_untracked()) else { return };
        let is_new = self.source.with_untracked(Option::is_some);
        self.is_dialog_open.set(false);
        self.forget_file();
        // A warning that the table cannot be kept has been behind the dialog until now.
        let warnings = if is_new { app.notices.get_clone_untracked() } else { Vec::new() };
        app.change(|doc| if is_new { doc.clone_from(&draft) } else { doc.take_columns(&draft.run.data) });
        app.notify([warnings, app.notices.get_clone_untracked()].concat());
        app.is_drawer_open.set(false);
        if app.current().position() < Position::epoch(app.current().run.epochs) {
            app.play_through();
        }
    }

    /// The corrections stay while the table that they change is built again.
    fn contents(self) -> View {
        let table = selector(move || {
            self.draft
                .get_clone()
                .filter(|_| self.refusal.with(Option::is_none))?
                .run
                .data
                .table_in_use()
                .cloned()
        });
        let name = selector(move || {
            table
                .get_clone()
                .map(|table| table.name.clone())
                .or(self.source.get_clone().map(|(file, _)| file.name()))
                .unwrap_or_default()
        });
        let size = derived(table, |table| {
            table
                .iter()
                .map(|table| {
                    format!("{}, {}", counted(table.rows, "row"), counted(table.present().count(), "column"))
                })
                .collect::<String>()
        });
        let remarks = live(move || {
            let withheld = table.get_clone().map(|table| table.withheld()).filter(|&count| count > 0);
            let withheld = withheld
                .map(|count| format!("It was shared without its {}.", counted(count, "unused column")));
            let remarks =
                self.remarks.get_clone().into_iter().chain(withheld).filter(|_| table.with(Option::is_some));
            remarks.map(|remark| view! { li { (remark) } }).collect::<Vec<View>>()
        });
        let refusal = live(move || {
            self.refusal.get_clone().map(|cause| view! { p(class="refusal", role="alert") { (cause) } })
        });
        let first = create_signal(0);
        let (corrections, form) = (
            self.corrections(),
            live(move || table.get_clone().map(|table| untrack(|| self.form(&table, first)))),
        );
        let tally = self.chosen(|chosen| {
            let layout = chosen.shape();
            format!("{} with {}", counted(layout.rows, "example"), counted(layout.inputs.len(), "input"))
        });
        let is_reading = move || self.loading.with(Option::is_some);
        let status = selector(move || match (is_reading(), table.with(Option::is_some)) {
            (true, _) => "Reading…".into(),
            (false, has_table) => {
                if has_table {
                    tally.get_clone()
                } else {
                    String::new()
                }
            }
        });
        view! { div(class="table-dialog") {
            header { h2 { (name) } span(class="hint") { (size) } }
            ul(class="hint") { (remarks) }
            (refusal)
            (corrections)
            (form)
            footer {
                span(class="hint", role="status") { (status) }
                button(class="button", on:click=move |_| self.is_dialog_open.set(false)) { "Cancel" }
                button(class="button chief", disabled=is_reading() || table.with(Option::is_none), on:click=move |_| self.accept()) { "Train" }
            }
        } }
    }

    /// `first` is the first column that is listed.
    #[inline(never)]
    fn form(self, table: &Table, first: Signal<usize>) -> View {
        if first.get() >= table.headings.len() {
            first.set(0);
        }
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
        let whole = table.clone();
        let range_menu = range_menu(table.present().count(), first);
        let rows = move || {
            let listed = whole.present().skip(first.get()).take(COLUMNS_AT_ONCE);
            untrack(|| listed.map(|(at, _)| self.row(&whole, at, target, inputs)).collect::<Vec<View>>())
        };
        view! {
            div(class="table-target") { "Predict" (target_menu) "as" (answer_menu) "from the ticked columns" (range_menu) }
            div(class="table-columns") {
                table {
                    thead { tr { th { "Input" } th { "Type" } th { "Notes" } th(colspan="5") { "First rows" } } }
                    tbody { (rows) }
                }
            }
        }
    }

    #[inline(never)]
    fn row(
        self,
        table: &Table,
        column: usize,
        target: ReadSignal<usize>,
        inputs: ReadSignal<Vec<usize>>,
    ) -> View {
        let (heading, whole) = (&table.headings[column], table.clone());
        let (is_usable, is_target, name) =
            (heading.is_usable(), move || target.get() == column, heading.name.clone());
        let notes = derived(target, move |&target| {
            let notes = describe(
                &whole.headings[column],
                target != column && is_usable && whole.gives_away(column, target),
            );
            (target == column)
                .then(|| "the target".into())
                .into_iter()
                .chain(notes)
                .collect::<Vec<_>>()
                .join(", ")
        });
        let kind = if self.source.with(Option::is_some) {
            self.type_menu(column + 1, &name)
        } else {
            heading.kind.label().into()
        };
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
                td(class="hint") { (kind) }
                td(class="hint") { (notes) }
                (cells)
            }
        }
    }
}
