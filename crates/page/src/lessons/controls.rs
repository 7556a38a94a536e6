//! The controls that a step gives its class. Most are the settings sidebar's own.

use downhill_common::limits;
use downhill_document::{Control, Range, Setting, SliderScale, Value};
use downhill_run::Widths;
use sycamore::prelude::*;

use crate::panels::layer_menu;
use crate::reactive::derived;
use crate::sidebar::{dice, number, offered, row, when_it_applies};
use crate::state::App;
use crate::widgets::{only_if, toggle};

#[inline(never)]
pub fn control(app: App, key: &str) -> View {
    let Some(setting) = Setting::named(key) else { return View::default() };
    let label = setting.spec().label;
    let field = match (setting, setting.control(&app.current())) {
        (Setting::Race, _) => return lanes(app),
        (Setting::Hidden, _) => return vec![when_it_applies(app, setting), units(app)].into(),

        (Setting::Layer, _) => layer_menu(app),
        (Setting::Data, Control::Menu(options)) => {
            app.menu(label, "boxed", setting, offered(app, setting, options))
        }
        (Setting::Seed, _) => return dice("Initialisation", setting, move || app.reseed()),
        _ => return when_it_applies(app, setting),
    };
    row(label, Some(setting), field)
}

/// Chooses which compared run the other panels follow.
fn lanes(app: App) -> View {
    let lanes = app.watch(|doc| {
        let (current, compared_runs) = (doc.config(), doc.compared_runs());
        compared_runs
            .into_iter()
            .filter_map(|compared| Some((compared.lane?, compared.label, compared.config == current)))
            .collect::<Vec<_>>()
    });
    let labels = derived(lanes, |lanes| {
        lanes.iter().map(|(lane, label, _)| (*lane, label.clone())).collect::<Vec<_>>()
    });
    let segment = move |(lane, label): (usize, String)| {
        let is_followed = move || lanes.with(|lanes| lanes.iter().any(|entry| entry.0 == lane && entry.2));
        toggle("", label, is_followed, move || app.change(|doc| doc.follow(lane)))
    };
    view! {
        div(class="segments", role="group", aria-label="Run to follow") {
            Indexed(list=labels, view=segment)
        }
    }
}

/// One width for every hidden layer.
fn units(app: App) -> View {
    let (widest, layers) = (
        app.watch(|doc| doc.run.hidden.0.iter().max().map_or_default(u32::to_string)),
        app.watch(|doc| doc.run.hidden_widths().len()),
    );
    let scale = SliderScale::new(Range { slider: (1.0, 64.0), logarithmic: true, ..Range::ANY }, true, false);
    let edit = move |text: &str| {
        app.with_count("units", text, (1, limits::UNITS), |units| {
            app.edit(Setting::Hidden, &Widths(vec![units; layers.get_untracked()]).write());
        });
    };
    let units = row("Units", Some(Setting::Hidden), number("Units".into(), scale, widest, edit));
    only_if(move || layers.get() > 0, units)
}
