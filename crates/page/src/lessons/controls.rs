//! The controls that a step gives its class. Most are the settings rail's own.

use downhill_lab::limits;
use downhill_lab::settings::{Control, Notches, Range, Setting, Value, Widths};
use sycamore::prelude::*;

use crate::panels::layer_menu;
use crate::rail::{dice, number, offered, row, when_it_applies};
use crate::state::App;
use crate::widgets::{only_if, toggle};

#[inline(never)]
pub fn control(app: App, key: &str) -> View {
    let Some(setting) = Setting::named(key) else { return View::default() };
    let label = setting.spec.label;
    let field = match (setting.key, setting.control(&app.current())) {
        ("race", _) => return racers(app),
        ("hidden", _) => return vec![when_it_applies(app, setting), units(app)].into(),
        ("layer", _) => layer_menu(app),
        ("data", Control::Menu(options)) => app.menu(label, "boxed", "data", offered(app, setting, options)),
        ("seed", _) => return dice("Start", setting, move || app.reseed()),
        _ => return when_it_applies(app, setting),
    };
    row(label, setting.help(), field)
}

/// Chooses which racer the other panels follow.
fn racers(app: App) -> View {
    let racers = app.watch(|settings| {
        let (current, rivals) = (settings.run_alone(), settings.rivals());
        rivals
            .into_iter()
            .filter_map(|rival| Some((rival.lane?, rival.label, rival.settings == current)))
            .collect::<Vec<_>>()
    });
    let lanes =
        racers.map(|racers| racers.iter().map(|(lane, label, _)| (*lane, label.clone())).collect::<Vec<_>>());
    let segment = move |(lane, label): (usize, String)| {
        let is_followed = move || racers.with(|racers| racers.iter().any(|racer| racer.0 == lane && racer.2));
        toggle("", label, is_followed, move || app.change(|settings| settings.follow(lane)))
    };
    view! {
        div(class="segments", role="group", aria-label="Racer to follow") {
            Indexed(list=lanes, view=segment)
        }
    }
}

/// One width for every hidden layer.
fn units(app: App) -> View {
    let (widest, layers) = (
        app.watch(|s| s.hidden.0.iter().max().map(u32::to_string).unwrap_or_default()),
        app.watch(|s| s.hidden_widths().len()),
    );
    let notches = Notches::new(Range { slider: (1.0, 64.0), logarithmic: true, ..Range::ANY }, true, false);
    let edit = move |text: &str| {
        app.with_count("units", text, (1, limits::UNITS), |units| {
            app.edit("hidden", &Widths(vec![units; layers.get_untracked()]).write());
        });
    };
    let units = row(
        "Units",
        "The number of units in each hidden layer.",
        number("Units".into(), notches, widest, edit),
    );
    only_if(move || layers.get() > 0, units)
}
