//! The drawing tools, the classes to draw in, and a fresh sheet.

use downhill_lab::data::Task;
use downhill_lab::settings::{Blank, Choice, Tool};
use sycamore::prelude::*;

use crate::reactive::fixed;
use crate::state::App;
use crate::widgets::{Icon, icon_button, marker, menu};

/// Takes up the pencil in this class.
pub fn dip(app: App, class: u32) {
    app.adjust(|settings| (settings.tool, settings.ink) = (Tool::Draw, class));
}

#[inline(never)]
pub fn toolbar(app: App) -> View {
    let in_hand = app.watch(|settings| settings.tool);
    let tool = |(tool, symbol): (Tool, Icon)| {
        view! {
            button(class="icon-button", aria-label=format!("{} points", tool.label()), title=tool.label(),
                aria-pressed=(in_hand.get() == tool).to_string(),
                on:click=move |_| app.adjust(|settings| settings.tool = tool)) { (symbol) }
        }
    };
    let tools = Vec::from(
        [(Tool::Draw, Icon::Pencil), (Tool::Move, Icon::Move), (Tool::Erase, Icon::Eraser)].map(tool),
    );

    // Those in use, and one more.
    let offered = app.watch(|settings| match (settings.blank, settings.layout()) {
        (Blank::Classes, _) => settings.ink.max(2) + 1,
        (Blank::None, layout) if layout.inputs.len() == 2 => match layout.task {
            Task::Classes(classes) => settings.ink.max(classes as u32) + 1,
            Task::Regression => 0,
        },
        _ => 0,
    });
    let ink = app.watch(|settings| settings.ink);
    let class = |class: u32| {
        let name = format!("Class {class}");
        let title = name.clone();
        view! {
            button(class="icon-button key", aria-label=name, title=title, hidden=class >= offered.get(),
                aria-pressed=(ink.get() == class).to_string(), on:click=move |_| dip(app, class)) {
                (marker(class as usize, View::default()))
            }
        }
    };
    let classes: Vec<View> = (0..6).map(class).collect();

    let sheets = Blank::all().map(|blank| match blank {
        Blank::None => (String::new(), "Blank".into()),
        _ => (blank.name().into(), blank.label().into()),
    });
    let fresh = menu("Blank sheet", "plain", fixed(sheets.collect()), fixed(String::new()), move |name| {
        if let Some(blank) = Blank::all().find(|blank| blank.name() == name) {
            app.change(|settings| (settings.tool, settings.blank) = (Tool::Draw, blank));
        }
    });
    let done = icon_button(Icon::Tick, "Finish drawing", move || {
        app.adjust(|settings| (settings.tool, settings.blank) = (Tool::None, Blank::None));
    });
    let is_stuck = app.watch(|settings| settings.blank == Blank::None && !settings.can_be_drawn_on());
    view! {
        div(class="toolbar", role="group", aria-label="Drawing tools") {
            span(hidden=is_stuck.get()) { (tools) }
            span(class="inks", hidden=is_stuck.get()) { (classes) }
            p(class="hint", hidden=!is_stuck.get()) { "This data cannot be drawn on." }
            (fresh)
            (done)
        }
    }
}
