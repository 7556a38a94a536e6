//! The stage and its panels. A new panel is a variant of `Panel`, a picture in `lab`, a chart in `plots` and a
//! module here.

mod activation;
mod collapse;
mod curves;
mod diagnostics;
mod drawing;
mod features;
mod inspector;
mod loss;
mod network;
mod race;
mod result;
mod sketchpad;
mod steps;
mod surface;
mod table;

pub use activation::layer_menu;
use downhill_lab::limits;
use downhill_lab::pictures::figures::Figures;
use downhill_lab::settings::{Choice, Panel, Settings};
use sycamore::prelude::*;

use crate::state::App;
use crate::widgets::{Charts, Options, menu};

/// What a panel puts beside its title, and below it.
pub struct Parts {
    pub head: View,
    pub body: View,
}

fn parts(app: App, panel: Panel) -> Parts {
    match panel {
        Panel::Network => network::panel(app),
        Panel::Result => result::panel(app),
        Panel::Loss => loss::panel(app),
        Panel::Activation => activation::panel(app),
        Panel::Curves => curves::panel(app),
        Panel::Table => table::panel(app),
        Panel::Features => features::panel(app),
        Panel::Sketchpad => sketchpad::panel(app),
        Panel::Race => race::panel(app),
        Panel::Surface => surface::relief_panel(app),
        Panel::Contours => surface::map_panel(app),
        Panel::GradientCheck => diagnostics::check_panel(app),
        Panel::Gradients => diagnostics::gradients_panel(app),
        Panel::Weights => diagnostics::weights_panel(app),
        Panel::Remap => diagnostics::remap_panel(app),
        Panel::Collapse => collapse::panel(app),
        Panel::Signals => steps::signals::panel(app),
        Panel::Numbers => steps::numbers::panel(app),
        Panel::Algorithm => steps::algorithm::panel(app),
    }
}

#[inline(never)]
pub fn stage(app: App) -> View {
    let views = app.watch(Settings::open_panels);
    // A phone shows one panel at a time, above the loss.
    let is_lesson = app.watch(|settings| settings.has_lesson());
    let tabs = create_selector(move || {
        let (mut tabs, is_alone) = (views.get_clone(), views.with(Vec::len) == 1);
        // A step puts the view that makes its point first, and may have no room for the loss below it.
        if !is_lesson.get() {
            tabs.retain(|&panel| panel != Panel::Loss || is_alone);
            tabs.sort_by_key(|&panel| panel != Panel::Result);
        }
        tabs
    });
    let tapped = create_signal(None);
    // What is being drawn on or typed into comes to the front.
    let edited = app.watch(|settings| match settings.tool {
        downhill_lab::settings::Tool::None => settings.views.contains(&Panel::Table).then_some(Panel::Table),
        _ => Some(Panel::Result),
    });
    create_effect(move || tapped.set(edited.get()));
    let front = create_selector(move || {
        tabs.with(|tabs| tapped.get().filter(|tab| tabs.contains(tab)).or(tabs.first().copied()))
    });
    let tab = move |panel: Panel| {
        let label = panel.label();
        view! { button(aria-pressed=(front.get() == Some(panel)).to_string(), on:click=move |_| tapped.set(Some(panel))) { (label) } }
    };
    let ending = ending(app);
    view! {
        main(class="stage") {
            div(class="segments phone-only") { Keyed(list=tabs, key=|panel| panel.name(), view=tab) }
            (ending)
            div(class="panels", data-count=views.with(Vec::len).to_string(),
                data-all-wide=views.with(|views| views.iter().all(|panel| panel.is_wide())).to_string(),
                data-lead=if views.with(|views| views[0].is_wide()) { "wide" } else { "square" }) {
                Keyed(list=views, key=|panel| panel.name(), view=move |panel| frame(app, panel, front))
            }
        }
    }
}

/// Says why a run has stopped by itself.
fn ending(app: App) -> View {
    let ending = app.observe(|shown| shown.snapshot.standing.ending.clone());
    let text = move || ending.with(|ending| ending.as_ref().map(ToString::to_string).unwrap_or_default());
    let is_failure = move || ending.with(|ending| ending.as_ref().is_some_and(|ending| ending.is_failure()));
    view! { p(class="ending", role="status", data-failure=is_failure().to_string()) { (text) } }
}

fn option(panel: Panel) -> (String, String) {
    (panel.name().into(), panel.label().into())
}

fn frame(app: App, panel: Panel, front: ReadSignal<Option<Panel>>) -> View {
    let (charts, shows_figures) = (Charts::gather(), create_signal(false));
    let figures = crate::widgets::figures(panel.label(), shows_figures, move || {
        app.shown.get_clone().and_then(|shown| Figures::of(panel, &shown.settings, &shown.snapshot))
    });
    let options = app.watch(move |settings| {
        let saves = [("figures", "Show the numbers"), ("svg", "Save as SVG"), ("png", "Save as PNG")]
            .map(|(name, label)| (name.into(), label.into()));
        let saves = saves.into_iter().filter(|_| !charts.is_empty());
        let others = Panel::all().filter(|&other| other == panel || other.obstacle(settings).is_none());
        let close = (settings.open_panels().len() > 1).then(|| (String::new(), "Close this panel".into()));
        others.map(option).chain(saves).chain(close).collect::<Options>()
    });
    let title = menu(
        format!("{} panel", panel.label()),
        "plain title",
        options,
        *create_signal(panel.name().into()),
        move |name| match name {
            "figures" => shows_figures.set(true),
            "svg" => charts.save_svg(app, panel.name(), panel.label()),
            "png" => charts.save_png(app, panel.name()),
            _ => app.change(|settings| {
                let successor = Panel::all().find(|panel| panel.name() == name);
                settings.replace_panel(panel, successor);
                successor.into_iter().for_each(|opened| settings.suit_stride_to(opened));
            }),
        },
    );
    let obstacle = app.watch(move |settings| panel.obstacle(settings));
    let contents = move || {
        let Parts { head, body } = match obstacle.get() {
            None => untrack(|| parts(app, panel)),
            Some(obstacle) => {
                Parts { head: View::default(), body: view! { p(class="empty") { (obstacle) } } }
            }
        };
        view! { div(class="panel-head") { (head) } div(class="panel-body") { (body) } }
    };
    let (label, name) = (panel.label(), panel.name());
    view! {
        section(class="panel", aria-label=label, data-panel=name, data-front=(front.get() == Some(panel)).to_string()) {
            h2(class="panel-title") { (title) }
            (contents)
            (figures)
        }
    }
}

#[inline(never)]
pub fn add_view(app: App) -> View {
    let options = app.watch(|settings| {
        let closed = Panel::all()
            .filter(|panel| !settings.views.contains(panel) && panel.obstacle(settings).is_none());
        [(String::new(), "Add a view".into())].into_iter().chain(closed.map(option)).collect::<Options>()
    });
    menu(
        "Add a view",
        "plain add-view",
        options,
        *create_signal(String::new()),
        move |name| match Panel::all().find(|panel| panel.name() == name) {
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
        },
    )
}
