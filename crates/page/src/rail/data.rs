//! Choosing a data set from its picture, or making one.

use downhill_lab::pictures::Points;
use downhill_lab::settings::{Choice, DataSet, Settings};
use downhill_plots::charts::result::thumbnail;
use sycamore::prelude::*;

use crate::state::App;
use crate::widgets::{Chart, Icon, icon};

const FIRST_ROW: [DataSet; 4] = [DataSet::Blobs, DataSet::Ring, DataSet::Xor, DataSet::Spiral];

#[inline(never)]
pub fn picker(app: App) -> View {
    let (chosen, shows_all) = (app.watch(|settings| settings.data), create_signal(false));
    let has_own = app.watch(|settings| !settings.rows.is_empty());
    let has_table = app.watch(|settings| !settings.table.is_empty());
    let is_there = move |data: DataSet| match data {
        DataSet::Own => has_own.get(),
        DataSet::Table => has_table.get(),
        _ => true,
    };
    let tiles = move |name: &'static str, listed: ReadSignal<Vec<DataSet>>| {
        view! {
            div(class="data-sets", role="group", aria-label=name) {
                Keyed(list=listed, key=|data| data.name(), view=move |data| tile(app, data, chosen))
            }
        }
    };
    let few = create_selector(move || match chosen.get() {
        chosen if FIRST_ROW.contains(&chosen) => FIRST_ROW.to_vec(),
        chosen => [&FIRST_ROW[..3], &[chosen]].concat(),
    });
    let group = move |kind: &'static str| {
        let is_listed = move |&data: &DataSet| data.kind() == kind && is_there(data);
        let tiles = tiles(kind, create_selector(move || DataSet::all().filter(is_listed).collect()));
        view! { p(class="hint") { (kind) } (tiles) }
    };
    let list = move || match shows_all.get() {
        true => untrack(|| Vec::from(DataSet::KINDS.map(group)).into()),
        false => untrack(|| tiles("Data set", few)),
    };
    let (own, table) = (own_data(app), crate::tables::controls(app));
    view! {
        (list)
        button(class="more", aria-expanded=shows_all.get().to_string(), on:click=move |_| shows_all.set(!shows_all.get())) {
            (icon(if shows_all.get() { Icon::Minus } else { Icon::Plus })) "More data sets"
        }
        (own)
        p(class="hint", hidden=chosen.get().credit().is_none()) { (chosen.get().credit().unwrap_or_default()) }
        (table)
    }
}

/// The ways to make data of one's own.
fn own_data(app: App) -> View {
    // On a phone the settings would cover what these open.
    let start = move |start: fn(&mut Settings)| {
        app.change(start);
        app.is_sheet_open.set(false);
    };
    view! {
        div(class="own-data", role="group", aria-label="Your own data") {
            button(class="button", aria-label="Draw your own points", on:click=move |_| start(Settings::start_drawing)) { "Draw" }
            button(class="button", aria-label="Type a table", on:click=move |_| start(Settings::start_typing)) { "Table" }
            button(class="button", aria-label="Type a formula", on:click=move |_| app.edit("data", "formula")) { "Formula" }
        }
    }
}

fn tile(app: App, data: DataSet, chosen: ReadSignal<DataSet>) -> View {
    let points = Points::preview(data);
    let (picture, label) = (
        Chart::new(app).view(*create_signal(String::new()), move |sketch| thumbnail(sketch, &points)),
        data.label(),
    );
    view! {
        button(class="data-set", aria-pressed=(chosen.get() == data).to_string(), on:click=move |_| app.edit("data", data.name())) {
            span(class="thumbnail") { (picture) }
            span { (label) }
        }
    }
}
