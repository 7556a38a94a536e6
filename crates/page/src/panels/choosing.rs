//! The menus that open, swap, close and save panels.

use downhill_common::{Choice, limits};
use downhill_document::Document;
use downhill_views::Panel;
use sycamore::prelude::*;

use crate::authoring::{Tool, ask_for};
use crate::glossary::about_panel;
use crate::reactive::fixed;
use crate::state::App;
use crate::widgets::{Options, data_table, dialog, menu};

const SAVES: [(&str, &str); 3] =
    [("svg", "Save as SVG"), ("png", "Save as PNG"), ("figure", "Save with a title, or as a GIF…")];
/// The panels that show formulas, and those that show no chart whose numbers could be listed.
const WRITTEN: [Panel; 4] = [Panel::Numbers, Panel::Algorithm, Panel::Collapse, Panel::Formulas];
const UNCHARTED: [Panel; 3] = [Panel::Table, Panel::Case, Panel::Study];

fn option(panel: Panel, doc: &Document) -> (String, String) {
    (panel.name().into(), panel.title(&doc.run).into())
}

fn named(name: &str) -> Option<Panel> {
    Panel::all().find(|panel| panel.name() == name)
}

/// They are taken when their dialog opens, so that they hold still while they are read.
fn numbers(app: App, panel: Panel) -> View {
    let shown = app.shown.get_clone_untracked();
    let table =
        shown.and_then(|shown| shown.snapshot.views.table(panel, &shown.doc.view.options, &shown.shown()));
    data_table(panel.label(), table.unwrap_or_default())
}

/// A panel's title, which is a menu.
pub fn title(app: App, panel: Panel) -> View {
    let shows_table = create_signal(false);
    let data_table =
        dialog(panel.label(), shows_table, move || crate::parts::lazy!(app, menus, numbers, panel: Panel));
    let options = app.watch(move |doc| {
        let first = match WRITTEN.contains(&panel) {
            true => Some(("latex", "Copy as LaTeX")),
            false => (!UNCHARTED.contains(&panel)).then_some(("figures", "Show the numbers")),
        };
        let saves = first
            .into_iter()
            .chain(SAVES)
            .filter(|_| doc.obstacle(panel).is_none())
            .map(|(name, label)| (name.into(), label.into()));
        let others = Panel::all().filter(|&other| other == panel || doc.obstacle(other).is_none());
        let close = (doc.view.open_panels().len() > 1).then(|| (String::new(), "Close this panel".into()));
        others.map(|other| option(other, doc)).chain(saves).chain(close).collect::<Options>()
    });
    let subject = move || format!("[data-panel='{}']", panel.name());
    let choose = move |name: &str| match name {
        "figures" => shows_table.set(true),
        "svg" => ask_for(Tool::Svg { subject: subject() }),
        "png" => ask_for(Tool::Png { subject: subject() }),
        "figure" => ask_for(Tool::FigureDialog { subject: subject() }),
        "latex" => ask_for(Tool::Latex { subject: subject() }),
        _ => app.change(|doc| {
            doc.view.replace_panel(panel, named(name));
            if let Some(opened) = named(name) {
                doc.view.suit_stride_to(opened);
            }
        }),
    };
    let (name, about) = (format!("{} panel", panel.label()), about_panel(app, panel));
    let title = menu(name, "plain title", options, fixed(panel.name().into()), choose);
    view! { h2(class="panel-title") { (title) (about) } (data_table) }
}

#[inline(never)]
pub fn add_view(app: App) -> View {
    let options = app.watch(|doc| {
        let closed =
            Panel::all().filter(|panel| !doc.view.panels.contains(panel) && doc.obstacle(*panel).is_none());
        [(String::new(), "Add a view".into())]
            .into_iter()
            .chain(closed.map(|panel| option(panel, doc)))
            .collect::<Options>()
    });
    menu("Add a view", "plain add-view", options, fixed(String::new()), move |name| match named(name) {
        Some(_) if app.current().view.open_panels().len() >= limits::PANELS => {
            app.notify(vec![format!(
                "There is room for {} views. Close one from its title first.",
                limits::PANELS
            )]);
        }
        Some(panel) => app.change(|doc| {
            doc.view.panels.push(panel);
            doc.view.suit_stride_to(panel);
        }),
        None => {}
    })
}
