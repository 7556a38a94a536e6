//! The drawing tools, the classes to draw in, and a blank drawing.

use downhill_common::Choice;
use downhill_data::Task;
use downhill_document::{Blank, Tool};
use sycamore::prelude::*;

use crate::reactive::fixed;
use crate::state::App;
use crate::widgets::{Icon, icon_button, marker, menu};

/// Selects the Draw tool and this class.
pub fn select_class(app: App, class: u32) {
    app.adjust(|doc| (doc.screen.tool, doc.screen.ink) = (Tool::Draw, class));
}

#[inline(never)]
pub fn toolbar(app: App) -> View {
    let current_tool = app.watch(|doc| doc.screen.tool);
    let tool = |(tool, symbol): (Tool, Icon)| {
        view! {
            button(class="icon-button", aria-label=format!("{} points", tool.label()), title=tool.label(),
                aria-pressed=(current_tool.get() == tool).to_string(),
                on:click=move |_| app.adjust(|doc| doc.screen.tool = tool)) { (symbol) }
        }
    };
    let tools = Vec::from(
        [(Tool::Draw, Icon::Pencil), (Tool::Move, Icon::Move), (Tool::Erase, Icon::Eraser)].map(tool),
    );

    // Those in use, and one more.
    let offered = app.watch(|doc| match (doc.screen.blank, doc.run.data.shape()) {
        (Blank::Classes, _) => doc.screen.ink.max(2) + 1,
        (Blank::None, shape) if shape.inputs.len() == 2 => match shape.task {
            Task::Classes(classes) => doc.screen.ink.max(classes as u32) + 1,
            Task::Regression => 0,
        },
        _ => 0,
    });
    let ink = app.watch(|doc| doc.screen.ink);
    let class = |class: u32| {
        let name = format!("Class {class}");
        let title = name.clone();
        view! {
            button(class="icon-button key", aria-label=name, title=title, hidden=class >= offered.get(),
                aria-pressed=(ink.get() == class).to_string(), on:click=move |_| select_class(app, class)) {
                (marker(class as usize, View::default()))
            }
        }
    };
    let classes: Vec<View> = (0..6).map(class).collect();

    let blanks = Blank::all().map(|blank| match blank {
        Blank::None => (String::new(), "Blank".into()),
        _ => (blank.name().into(), blank.label().into()),
    });
    let fresh = menu("Blank drawing", "plain", fixed(blanks.collect()), fixed(String::new()), move |name| {
        if let Some(blank) = Blank::all().find(|blank| blank.name() == name) {
            app.change(|doc| (doc.screen.tool, doc.screen.blank) = (Tool::Draw, blank));
        }
    });
    let done = icon_button(Icon::Tick, "Finish drawing", move || {
        app.adjust(|doc| (doc.screen.tool, doc.screen.blank) = (Tool::None, Blank::None));
    });
    let is_stuck = app.watch(|doc| doc.screen.blank == Blank::None && !doc.run.data.can_be_drawn_on());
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
