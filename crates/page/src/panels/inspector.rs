//! A card in which every weight and the bias of one unit can be read and edited.

use downhill_common::{Choice, WeightNames, format};
use downhill_core::{Connection, Numbering, Position};
use downhill_data::Feature;
use downhill_document::{Range, read_typed};
use downhill_run::{Config, Edit};
use sycamore::prelude::*;
use web_sys::KeyboardEvent;

use crate::reactive::{live, selector, when};
use crate::state::App;
use crate::widgets::{Icon, button, icon_button, rich, stepper, typed};

/// The weights on one page of the card.
const PAGE: usize = 12;

#[inline(never)]
pub fn inspector(app: App, is_open: Signal<bool>) -> View {
    let numbering = app.watch(|doc| Numbering::new(&doc.run.architecture()));
    let unit = app.watch(|doc| doc.view.selected.unit);
    let is_shown = selector(move || {
        is_open.get() && numbering.with(|numbering| numbering.locate(unit.get() as usize).is_some())
    });
    when(
        is_shown,
        move || crate::parts::lazy!(app, menus, card, numbering: ReadSignal<Numbering>, unit: ReadSignal<u32>, is_open: Signal<bool>),
    )
}

fn card(app: App, numbering: ReadSignal<Numbering>, unit: ReadSignal<u32>, is_open: Signal<bool>) -> View {
    crate::focus::move_to(".inspector");
    let close = move || {
        is_open.set(false);
        app.adjust(|doc| (doc.view.selected.unit, doc.view.selected.input) = (0, 1));
    };
    let page = app.watch(|doc| (doc.view.selected.input as usize).saturating_sub(1) / PAGE);
    // Pre-training replaces the starting weights, so the first that can be edited are those that it leaves.
    let has_moved = selector(move || {
        let position = app.place().position;
        position > Position::epoch(0) || (position == Position::epoch(0) && is_pretrained(app))
    });
    let rows = live(move || {
        let (numbering, first, has_moved) = (numbering.get_clone(), page.get() * PAGE, has_moved.get());
        let Some((layer, unit)) = numbering.locate(unit.get() as usize) else { return Vec::new() };
        let connections =
            [0].into_iter().chain(first + 1..=first + PAGE).map(|input| Connection { layer, unit, input });
        untrack(|| {
            connections
                .filter_map(|connection| row(app, &numbering, connection, has_moved))
                .collect::<Vec<View>>()
        })
    });
    let inputs = selector(move || {
        numbering.with(|n| n.locate(unit.get() as usize).map_or(0, |(layer, _)| n.layers[layer].inputs))
    });
    let turn = move |pages: isize| {
        let page = page.get().saturating_add_signed(pages).min((inputs.get() - 1) / PAGE);
        app.adjust(|doc| doc.view.selected.input = (page * PAGE + 1) as u32);
    };
    let span = numbering.with_untracked(|n| (n.inputs as u32 + 1, n.number(n.layers.len(), 0) as u32 - 1));
    let chooser = stepper("Unit number".into(), span, unit, View::default(), move |text| {
        app.with_count("unit", text, (span.0 as usize, span.1 as usize), |number| {
            app.adjust(|doc| (doc.view.selected.unit, doc.view.selected.input) = (number, 1));
        });
    });
    let earlier = button("button", "Earlier", move || turn(-1));
    let later = button("button", "Later", move || turn(1));
    let dismiss = icon_button(Icon::Close, "Close", close);
    view! {
        div(class="card inspector", role="group", aria-label="Weights of the unit",
            on:keydown=move |event: KeyboardEvent| if event.key() == "Escape" { close() }) {
            div(class="row") { strong { "Unit" } (chooser) (dismiss) }
            table {
                thead { tr { td {} th { "At the start" } th(hidden=!has_moved.get()) { "From here" } } }
                tbody { (rows) }
            }
            div(class="row", hidden=inputs.get() <= PAGE) { (earlier) (later) }
        }
    }
}

fn row(app: App, numbering: &Numbering, connection: Connection, has_moved: bool) -> Option<View> {
    let (index, subscript, number) = (
        numbering.index(connection)?,
        numbering.subscript(connection),
        numbering.number(connection.layer, connection.unit),
    );
    let place = connection.input - usize::from(!numbering.has_bias);
    let kind = if connection.input == 0 { "Bias" } else { "Weight" };
    let field = |is_now: bool| {
        let value = app.describe(move |shown| {
            let inspected = shown
                .snapshot
                .views
                .network
                .as_ref()?
                .inspected
                .as_ref()
                .filter(|inspected| inspected.number == number)?;
            Some(format::fixed(*if is_now { &inspected.now } else { &inspected.at_start }.get(place)?, 4))
        });
        let name = format!("{kind} {subscript} {}", if is_now { "from here" } else { "at the start" });
        typed(name, "text", value, move |text| edit(app, index, is_now, text))
    };
    let (start, now) = (field(false), if has_moved { field(true) } else { View::default() });
    let (symbol, source) =
        (rich(&format!("$w_{{{subscript}}}$")), app.watch(move |doc| source_of(&doc.run, connection)));
    let name = view! { (symbol) " " span(class="source") { (source) } };
    let is_selected = app.watch(move |doc| doc.view.selected.input as usize == connection.input);
    let select = move |_| {
        if connection.input > 0 {
            app.adjust(|doc| doc.view.selected.input = connection.input as u32);
        }
    };
    Some(view! {
        tr(data-selected=is_selected.get().to_string(), on:focusin=select) {
            th(scope="row") { (name) } td { (start) } td(hidden=!has_moved) { (now) }
        }
    })
}

/// What a weight of the first layer multiplies, where that has a name.
fn source_of(config: &Config, Connection { layer, input, .. }: Connection) -> String {
    let Some(at) = input.checked_sub(1) else { return "bias".into() };
    let column = |at: usize| config.data.selection()?.input_names().nth(at);
    let name = match config.input_features().map(|features| features.get(at).copied()) {
        _ if layer > 0 => None,
        Some(Some(Feature::X1)) => column(0).or(Some(Feature::X1.label().into())),
        Some(Some(Feature::X2)) => column(1).or(Some(Feature::X2.label().into())),
        Some(feature) => feature.map(|feature| feature.label().into()),
        None => column(at),
    };
    name.map_or_default(|name| format!("from {name}"))
}

fn is_pretrained(app: App) -> bool {
    app.current().run.pretraining_epochs() > 0
}

fn edit(app: App, index: usize, is_now: bool, text: &str) {
    // A run that has stopped is not as far on as the timeline says, nor as far as others in its race.
    let here = app
        .shown
        .get_clone_untracked()
        .map_or(app.current().position(), |shown| shown.snapshot.summary.own_position);
    app.attempt(|doc| {
        if !is_now && is_pretrained(app) {
            return Err(
                "Pre-training changes the starting weights. They can be edited once it has ended.".into()
            );
        }
        let (value, notices) = read_typed("weight", text, Range::GIVEN)?;
        doc.run
            .edit_from(if is_now { here } else { Position::epoch(0) }, Edit::Weight { index, value })
            .map(|()| notices)
    });
}
