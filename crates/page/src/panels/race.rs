//! Setting up a race, and its results side by side.

use downhill_common::limits;
use downhill_document::{Control, Document, Race, Setting};
use downhill_views::{Panel, race};
use sycamore::prelude::*;

use super::Parts;
use crate::reactive::{derived, live};
use crate::state::App;
use crate::widgets::{Chart, Icon, Options, dropdown, icon_button, menu, placed, subtitle, typed};

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let chart = Chart::new(app);
    let summary = app.describe(|shown| {
        let lines = shown
            .snapshot
            .summary
            .compared
            .iter()
            .map(|run| format!("{}: {}.", run.label, race::chart::score(run)));
        Some(lines.collect::<Vec<_>>().join(" "))
    });
    let canvas = chart.of_view(summary, Panel::Race);
    let compared_runs =
        app.watch(|doc| doc.compared_runs().into_iter().map(|run| (run.lane, run.label)).collect::<Vec<_>>());
    let buttons = live(move || {
        let compared_runs = compared_runs.get_clone();
        let button = |((lane, label), cell): ((Option<usize>, String), downhill_plots::Rect)| {
            let (lane, name, style) = (lane?, format!("Follow {label}"), placed(cell));
            let follow = move |_| app.change(|doc| doc.follow(lane));
            Some(view! { button(class="hotspot", style=style, aria-label=name, on:click=follow) })
        };
        let cells = race::chart::cells(chart.area.get(), compared_runs.len());
        compared_runs.into_iter().zip(cells).filter_map(button).collect::<Vec<View>>()
    });
    let hint = app.watch(|doc| match raced(doc) {
        Some(Setting::Optimizer) if doc.compared.race.0.iter().all(|variant| variant.0.len() == 1) => {
            "all at one rate: drag it, since each has its own best"
        }
        _ => "choose one to follow",
    });
    Parts {
        head: subtitle(live(move || hint.get())),
        body: view! { div(class="overlaid") { (canvas) (buttons) } },
    }
}

fn raced(doc: &Document) -> Option<Setting> {
    Some(doc.compared.race.0.first()?.0.first()?.0)
}

#[inline(never)]
pub fn set_up(app: App) -> View {
    let face = view! { (Icon::Flag) span(class="wide-only") { "Race" } };
    dropdown("button", "Race", face, create_signal(false), move || crate::parts::lazy!(app, menus, form))
}

fn form(app: App) -> View {
    let options = app.watch(|doc| {
        let is_listed =
            |setting: Setting| raced(doc) == Some(setting) || Race::suggested(setting, doc).0.len() > 1;
        let each = Setting::all()
            .filter(|&setting| is_listed(setting))
            .map(|setting| (setting.key().into(), setting.spec().label.into()));
        [(String::new(), "Nothing".into())].into_iter().chain(each).collect::<Options>()
    });
    let subject = app.watch(raced);
    let key = derived(subject, |subject| subject.map_or("", |setting| setting.key()).to_owned());
    let choose = menu("Setting to vary", "boxed", options, key, move |key| {
        app.change(|doc| doc.start_race(Setting::named(key)))
    });
    let count = app.watch(|doc| doc.compared.race.0.len());
    let lanes = live(move || {
        let (Some(setting), count) = (subject.get(), count.get()) else { return Vec::new() };
        untrack(|| (0..count).map(|index| lane(app, setting, index)).collect::<Vec<View>>())
    });
    let add = move |_| app.change(|doc| doc.compared.race.0.extend(doc.compared.race.0.last().cloned()));
    view! {
        p(class="popup-title") { "Race from the same data and start" }
        div(class="row") { span(class="label") { "Vary" } (choose) }
        (lanes)
        button(class="more", hidden=!(1..limits::LANES).contains(&count.get()), on:click=add) {
            (Icon::Plus) "Add a variant"
        }
    }
}

fn lane(app: App, setting: Setting, index: usize) -> View {
    let text = app.watch(move |doc| {
        doc.compared
            .race
            .0
            .get(index)
            .and_then(|variant| Some(variant.0.first()?.1.clone()))
            .unwrap_or_default()
    });
    let edit = move |text: &str| {
        app.attempt(|doc| {
            let mut trial = Document::default();
            let notices = setting.enter(&mut trial, text)?;
            doc.compared.race.0[index].0[0] = (setting, setting.text(&trial));
            Ok(notices)
        });
    };
    let name = format!("Variant {}", index + 1);
    let field = match setting.control(&app.current()) {
        Control::Menu(options) => {
            menu(name.clone(), "boxed", crate::sidebar::offered(app, setting, options), text, edit)
        }
        _ => typed(name.clone(), "text", text, edit),
    };
    let remove = icon_button(Icon::Close, format!("Remove variant {}", index + 1), move || {
        app.change(|doc| {
            doc.compared.race.0.remove(index);
        });
    });
    view! { div(class="row") { span(class="label") { (name) } (field) (remove) } }
}
