//! The settings rail, which is a sheet on a phone. Its controls come from the settings' declarations.

mod control;
mod data;
mod formula;
mod layers;

pub use control::{number, offered, row, when_it_applies};
use downhill_lab::settings::{SETTINGS, Section};
use downhill_lab::summary;
pub use formula::formula_field;
use sycamore::prelude::*;

use crate::state::App;
use crate::widgets::{Icon, icon};

/// Each section's title, and the words on the button that unfolds the rest of it.
const SECTIONS: [(Section, &str, &str); 4] = [
    (Section::Data, "Data", "Points, test split, labels"),
    (Section::Network, "Network", "Inputs, starting weights"),
    (Section::Learning, "Learning", "Loss, order, stopping"),
    (Section::Regularisation, "Regularisation", ""),
];

#[inline(never)]
pub fn rail(app: App) -> View {
    let tab = create_signal(Section::Data);
    let sections: Vec<View> = SECTIONS.map(|(kind, title, more)| section(app, kind, title, more, tab)).into();
    let tabs = SECTIONS.map(|(section, title, _)| {
        let title = if section == Section::Regularisation { "Regularise" } else { title };
        view! { button(aria-pressed=(tab.get() == section).to_string(), on:click=move |_| tab.set(section)) { (title) } }
    });
    let reveal = reveal(app);
    let (tabs, outline) = (Vec::from(tabs), app.watch(summary::of_run));
    view! {
        aside(class="rail", aria-label="Settings") {
            button(class="sheet-handle phone-only", aria-expanded=app.is_sheet_open.get().to_string(),
                on:click=move |_| app.is_sheet_open.set(!app.is_sheet_open.get())) {
                (icon(Icon::Sliders)) strong { "Settings" }
                span { (if app.is_sheet_open.get() { "Done".to_owned() } else { outline.get_clone() }) }
            }
            div(class="segments phone-only") { (tabs) }
            div(class="sections") { (sections) (reveal) }
            p(class="welcome wide-only") {
                "New to this?"
                button(class="onward", on:click=move |_| app.open(app.current().in_lesson(0, 1))) { "Start with one neuron" (icon(Icon::Arrow)) }
            }
        }
    }
}

/// Shows the controls that the link hides.
fn reveal(app: App) -> View {
    let hides_none = app.watch(|settings| settings.hide.is_empty());
    view! {
        button(class="more reveal", hidden=hides_none.get(), on:click=move |_| app.change(|settings| settings.hide.clear())) {
            (icon(Icon::Plus)) "Show hidden controls"
        }
    }
}

fn section(app: App, kind: Section, title: &'static str, more: &'static str, tab: Signal<Section>) -> View {
    let (is_open, is_unfolded) =
        (create_signal(matches!(kind, Section::Data | Section::Network)), create_signal(false));
    let listed = move |folded: bool| {
        SETTINGS.iter().filter(move |s| s.section == kind && !s.spec.unlisted && s.spec.folded == folded)
    };
    let controls = move |folded| {
        listed(folded).map(|setting| control::when_it_applies(app, setting)).collect::<Vec<View>>()
    };
    let has_more = app.watch(move |settings| listed(true).any(|setting| setting.is_shown(settings)));
    let is_empty = app.watch(move |settings| !listed(false).any(|setting| setting.applies(settings)));
    let (usual, summary) = (controls(false), app.watch(move |settings| summary::of_section(settings, kind)));
    view! {
        section(class="section", data-open=is_open.get().to_string(), data-tab=(tab.get() == kind).to_string()) {
            h2 {
                button(class="section-head", aria-expanded=is_open.get().to_string(), on:click=move |_| is_open.set(!is_open.get())) {
                    span(class="section-title") { (title) }
                    (icon(Icon::Down))
                    span(class="section-summary") { (summary.get_clone()) }
                }
            }
            div(class="section-body") {
                (usual)
                p(class="hint", hidden=!is_empty.get()) { "Nothing here applies to this learner." }
                button(class="more", hidden=!has_more.get(), aria-expanded=is_unfolded.get().to_string(),
                    on:click=move |_| is_unfolded.set(!is_unfolded.get())) {
                    (icon(if is_unfolded.get() { Icon::Minus } else { Icon::Plus })) (more)
                }
                (if is_unfolded.get() { untrack(|| controls(true)) } else { Vec::new() })
            }
        }
    }
}
