//! The menus that open, swap, close and save panels.

use std::rc::Rc;

use downhill_lab::limits;
use downhill_lab::pictures::figures::Figures;
use downhill_lab::settings::{Choice, Panel};
use downhill_plots::charts::caption;
use sycamore::prelude::*;

use crate::reactive::fixed;
use crate::state::App;
use crate::widgets::{Caption, Charts, Options, figures, menu};

const SAVES: [(&str, &str); 3] =
    [("figures", "Show the numbers"), ("svg", "Save as SVG"), ("png", "Save as PNG")];

fn option(panel: Panel) -> (String, String) {
    (panel.name().into(), panel.label().into())
}

fn named(name: &str) -> Option<Panel> {
    Panel::all().find(|panel| panel.name() == name)
}

/// A panel's title, which is a menu.
pub fn title(app: App, panel: Panel, charts: Charts) -> View {
    let shows_figures = create_signal(false);
    let figures = figures(panel.label(), shows_figures, move || {
        app.shown.get_clone().and_then(|shown| Figures::of(panel, &shown.settings, &shown.snapshot))
    });
    let options = app.watch(move |settings| {
        let saves =
            SAVES.iter().filter(|_| !charts.is_empty()).map(|&(name, label)| (name.into(), label.into()));
        let others = Panel::all().filter(|&other| other == panel || other.obstacle(settings).is_none());
        let close = (settings.open_panels().len() > 1).then(|| (String::new(), "Close this panel".into()));
        others.map(option).chain(saves).chain(close).collect::<Options>()
    });
    let caption: Caption = Rc::new(move |sketch| {
        app.shown
            .get_clone()
            .map_or(0.0, |shown| caption::draw(sketch, panel, &shown.settings, &shown.snapshot))
    });
    let choose = move |name: &str| match name {
        "figures" => shows_figures.set(true),
        "svg" => charts.save_svg(app, panel.name(), panel.label(), caption.clone()),
        "png" => charts.save_png(app, panel.name(), caption.clone()),
        _ => app.change(|settings| {
            settings.replace_panel(panel, named(name));
            named(name).into_iter().for_each(|opened| settings.suit_stride_to(opened));
        }),
    };
    let name = format!("{} panel", panel.label());
    let title = menu(name, "plain title", options, fixed(panel.name().into()), choose);
    view! { h2(class="panel-title") { (title) } (figures) }
}

#[inline(never)]
pub fn add_view(app: App) -> View {
    let options = app.watch(|settings| {
        let closed = Panel::all()
            .filter(|panel| !settings.views.contains(panel) && panel.obstacle(settings).is_none());
        [(String::new(), "Add a view".into())].into_iter().chain(closed.map(option)).collect::<Options>()
    });
    menu("Add a view", "plain add-view", options, fixed(String::new()), move |name| match named(name) {
        Some(_) if app.current().open_panels().len() >= limits::PANELS => {
            app.notify(vec![format!(
                "The stage holds {} views. Close one from its title first.",
                limits::PANELS
            )]);
        }
        Some(panel) => app.change(|settings| {
            settings.views.push(panel);
            settings.suit_stride_to(panel);
        }),
        None => {}
    })
}
