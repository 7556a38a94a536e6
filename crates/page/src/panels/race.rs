//! Setting up a race, and its results side by side.

use downhill_lab::limits;
use downhill_lab::settings::{Control, Race, SETTINGS, Setting, Settings};
use downhill_plots::charts::race;
use sycamore::prelude::*;

use super::Parts;
use crate::reactive::live;
use crate::state::App;
use crate::widgets::{Chart, Icon, Options, dropdown, icon_button, menu, placed, subtitle, typed};

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let chart = Chart::new(app);
    let summary = app.describe(|shown| {
        let lines = shown
            .snapshot
            .contestants
            .iter()
            .map(|contestant| format!("{}: {}.", contestant.label, race::score(contestant)));
        Some(lines.collect::<Vec<_>>().join(" "))
    });
    let picture = chart.of_run(summary, |sketch, shown| race::draw(sketch, &shown.snapshot.contestants));
    let rivals = app.watch(|settings| {
        settings.rivals().into_iter().map(|rival| (rival.lane, rival.label)).collect::<Vec<_>>()
    });
    let buttons = live(move || {
        let rivals = rivals.get_clone();
        let button = |((lane, label), cell): ((Option<usize>, String), downhill_plots::drawing::Rect)| {
            let (lane, name, style) = (lane?, format!("Follow {label}"), placed(cell));
            let follow = move |_| app.change(|settings| settings.follow(lane));
            Some(view! { button(class="hotspot", style=style, aria-label=name, on:click=follow) })
        };
        let cells = race::cells(chart.area.get(), rivals.len());
        rivals.into_iter().zip(cells).filter_map(button).collect::<Vec<View>>()
    });
    Parts {
        head: subtitle("choose one to follow"),
        body: view! { div(class="overlaid") { (picture) (buttons) } },
    }
}

fn raced(settings: &Settings) -> Option<&'static Setting> {
    Some(settings.race.0.first()?.0.first()?.0)
}

#[inline(never)]
pub fn set_up(app: App) -> View {
    let face = view! { (Icon::Flag) span(class="wide-only") { "Race" } };
    dropdown("button", "Race", face, create_signal(false), move || form(app))
}

fn form(app: App) -> View {
    let options = app.watch(|settings| {
        let is_listed =
            |s: &&'static Setting| raced(settings) == Some(*s) || Race::suggested(s, settings).0.len() > 1;
        let each =
            SETTINGS.iter().filter(is_listed).map(|setting| (setting.key.into(), setting.spec.label.into()));
        [(String::new(), "Nothing".into())].into_iter().chain(each).collect::<Options>()
    });
    let subject = app.watch(raced);
    let key = subject.map(|subject| subject.map_or("", |setting| setting.key).to_owned());
    let choose = menu("Setting to vary", "boxed", options, key, move |key| {
        app.change(|settings| settings.start_race(Setting::named(key)))
    });
    let count = app.watch(|settings| settings.race.0.len());
    let lanes = live(move || {
        let (Some(setting), count) = (subject.get(), count.get()) else { return Vec::new() };
        untrack(|| (0..count).map(|index| lane(app, setting, index)).collect::<Vec<View>>())
    });
    let add = move |_| app.change(|settings| settings.race.0.extend(settings.race.0.last().cloned()));
    view! {
        p(class="popup-title") { "Race from the same data and start" }
        div(class="row") { span(class="label") { "Vary" } (choose) }
        (lanes)
        button(class="more", hidden=!(1..limits::RACERS).contains(&count.get()), on:click=add) {
            (Icon::Plus) "Add a variant"
        }
    }
}

fn lane(app: App, setting: &'static Setting, index: usize) -> View {
    let text = app.watch(move |settings| {
        settings.race.0.get(index).and_then(|variant| Some(variant.0.first()?.1.clone())).unwrap_or_default()
    });
    let edit = move |text: &str| {
        app.attempt(|settings| {
            let mut trial = Settings::default();
            let notices = setting.enter(&mut trial, text)?;
            settings.race.0[index].0[0] = (setting, setting.text(&trial));
            Ok(notices)
        });
    };
    let name = format!("Variant {}", index + 1);
    let field = match setting.control(&app.current()) {
        Control::Menu(options) => {
            menu(name.clone(), "boxed", crate::rail::offered(app, setting, options), text, edit)
        }
        _ => typed(name.clone(), "text", text, edit),
    };
    let remove = icon_button(Icon::Close, format!("Remove variant {}", index + 1), move || {
        app.change(|settings| drop(settings.race.0.remove(index)));
    });
    view! { div(class="row") { span(class="label") { (name) } (field) (remove) } }
}
