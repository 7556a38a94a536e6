//! The menus that open, swap, close and save panels.

use std::rc::Rc;

use downhill_common::{Choice, limits};
use downhill_document::{Document, summary};
use downhill_views::{Panel, caption};
use sycamore::prelude::*;

use crate::glossary::about_panel;
use crate::reactive::fixed;
use crate::state::App;
use crate::widgets::{Caption, Charts, Options, data_table, menu};

const SAVES: [(&str, &str); 3] =
    [("figures", "Show the numbers"), ("svg", "Save as SVG"), ("png", "Save as PNG")];

fn option(panel: Panel, doc: &Document) -> (String, String) {
    (panel.name().into(), panel.title(&doc.run).into())
}

fn named(name: &str) -> Option<Panel> {
    Panel::all().find(|panel| panel.name() == name)
}

/// A panel's title, which is a menu.
pub fn title(app: App, panel: Panel, charts: Charts) -> View {
    let shows_table = create_signal(false);
    let data_table = data_table(panel.label(), shows_table, move || {
        app.shown
            .get_clone()
            .and_then(|shown| shown.snapshot.views.table(panel, &shown.doc.view.options, &shown.shown()))
    });
    let options = app.watch(move |doc| {
        let saves =
            SAVES.iter().filter(|_| !charts.is_empty()).map(|&(name, label)| (name.into(), label.into()));
        let others = Panel::all().filter(|&other| other == panel || doc.obstacle(other).is_none());
        let close = (doc.view.open_panels().len() > 1).then(|| (String::new(), "Close this panel".into()));
        others.map(|other| option(other, doc)).chain(saves).chain(close).collect::<Options>()
    });
    let caption: Caption = Rc::new(move |sketch| {
        app.shown.get_clone().map_or(0.0, |shown| {
            caption::draw(
                sketch,
                panel,
                &summary::of_run(&shown.doc),
                (&shown.doc.run, &shown.doc.view.options),
                &shown.snapshot,
            )
        })
    });
    let choose = move |name: &str| match name {
        "figures" => shows_table.set(true),
        "svg" => charts.save_svg(app, panel.name(), panel.title(&app.current().run), caption.clone()),
        "png" => charts.save_png(app, panel.name(), caption.clone()),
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
