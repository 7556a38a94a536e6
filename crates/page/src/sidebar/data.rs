//! Choosing a data set from its picture, or making one.

use downhill_common::Choice;
use downhill_data::DataSet;
use downhill_document::{Document, Setting, Workspace};
use downhill_views::prediction::Points;
use downhill_views::prediction::chart::thumbnail;
use sycamore::prelude::*;

use crate::glossary::Term;
use crate::reactive::{live, selector};
use crate::state::App;
use crate::widgets::{Chart, Icon, icon_button, toggle, unfolder};

const FIRST_ROW: [DataSet; 4] = [DataSet::Blobs, DataSet::Ring, DataSet::Xor, DataSet::Spiral];

#[inline(never)]
pub fn picker(app: App) -> View {
    let (chosen, shows_all) = (app.watch(|doc| doc.run.data.set), create_signal(false));
    let is_there =
        move |data: DataSet| data == chosen.get() || app.workspace.with(|workspace| workspace.has(data));
    let tiles = move |name: &'static str, listed: ReadSignal<Vec<DataSet>>| {
        view! {
            div(class="data-sets", role="group", aria-label=name) {
                Keyed(list=listed, key=|data| data.name(), view=move |data| tile(app, data, chosen))
            }
        }
    };
    let few = selector(move || match chosen.get() {
        chosen if FIRST_ROW.contains(&chosen) => FIRST_ROW.to_vec(),
        chosen => [&FIRST_ROW[..3], &[chosen]].concat(),
    });
    let group = move |kind: &'static str| {
        let is_listed = move |&data: &DataSet| data.kind() == kind && is_there(data);
        let tiles = tiles(kind, selector(move || DataSet::all().filter(is_listed).collect()));
        view! { p(class="hint") { (kind) } (tiles) }
    };
    let list = live(move || match shows_all.get() {
        true => untrack(|| Vec::from(DataSet::KINDS.map(group)).into()),
        false => untrack(|| tiles("Data set", few)),
    });
    let more = unfolder("More data sets", shows_all);
    let about = icon_button(Icon::Help, "About the data", move || Term::of(Setting::Data).open(app));
    let credit = selector(move || chosen.get().credit().unwrap_or_default().to_owned());
    let (own, table) = (own_data(app), crate::tables::controls(app));
    view! {
        (list)
        div(class="row about") { (more) (about) }
        (own)
        p(class="hint", hidden=credit.with(String::is_empty)) { (credit) }
        (table)
    }
}

/// The ways to make data of one's own.
fn own_data(app: App) -> View {
    // On a phone the settings would cover what these open.
    let start = move |start: fn(&mut Workspace, &Document) -> _| {
        app.take(app.workspace.update(|workspace| start(workspace, &app.current())));
        app.is_drawer_open.set(false);
    };
    view! {
        div(class="own-data", role="group", aria-label="Your own data") {
            button(class="button", aria-label="Draw your own points",
                on:click=move |_| start(Workspace::start_drawing)) {
                "Draw"
            }
            button(class="button", aria-label="Type a table",
                on:click=move |_| start(Workspace::start_typing)) {
                "Table"
            }
            button(class="button", aria-label="Type a formula",
                on:click=move |_| app.edit(Setting::Data, "formula")) {
                "Formula"
            }
        }
    }
}

fn tile(app: App, data: DataSet, chosen: ReadSignal<DataSet>) -> View {
    let (points, label) = (Points::preview(data), data.label());
    let picture = Chart::new(app).unlabelled(move |sketch| thumbnail(sketch, &points));
    let face = view! { span(class="thumbnail") { (picture) } span { (label) } };
    toggle("data-set", face, move || chosen.get() == data, move || app.edit(Setting::Data, data.name()))
}
