//! The settings sidebar, which is a drawer on a phone. Its controls come from the settings' declarations.

mod control;
mod data;
mod formula;
mod layers;

pub use control::{dice, number, offered, row, when_it_applies};
use downhill_document::{Section, Setting, summary};
pub use formula::formula_field;
use sycamore::prelude::*;
use web_sys::PointerEvent;

use crate::browser::capture;
use crate::reactive::{selector, when};
use crate::state::App;
use crate::widgets::{Icon, button, only_if, toggle, unfolder};

/// In CSS pixels.
const SWIPE: i32 = 24;

/// Each section's title, and the words on the button that unfolds the rest of it.
const SECTIONS: [(Section, &str, &str); 4] = [
    (Section::Data, "Data", "Points, test split, labels"),
    (Section::Network, "Network", "Features, initialisation"),
    (Section::Learning, "Learning", "Loss, order, stopping"),
    (Section::Regularisation, "Regularisation", ""),
];

#[inline(never)]
pub fn sidebar(app: App, add_to_lecture: View) -> View {
    let tab = create_signal(Section::Data);
    let sections: Vec<View> = SECTIONS.map(|(kind, title, more)| section(app, kind, title, more, tab)).into();
    let tabs = SECTIONS.map(|(section, title, _)| {
        let title = if section == Section::Regularisation { "Regularise" } else { title };
        toggle("", title, move || tab.get() == section, move || tab.set(section))
    });
    let reveal = reveal(app);
    let (pressed_at, was_swiped) = (create_signal(0), create_signal(false));
    let press = move |event: PointerEvent| {
        capture(&event);
        pressed_at.set(event.client_y());
        was_swiped.set(false);
    };
    let release = move |event: PointerEvent| {
        let rise = pressed_at.get() - event.client_y();
        if rise.abs() >= SWIPE {
            was_swiped.set(true);
            app.is_drawer_open.set(rise > 0);
        }
    };
    let tap = move |event: web_sys::MouseEvent| {
        if !was_swiped.take() || event.detail() == 0 {
            app.is_drawer_open.set(!app.is_drawer_open.get());
        }
    };
    let (tabs, outline) = (Vec::from(tabs), app.watch(summary::of_run));
    let outline =
        selector(move || if app.is_drawer_open.get() { "Done".into() } else { outline.get_clone() });

    view! {
        aside(class="sidebar", aria-label="Settings") {
            button(class="drawer-handle phone-only", aria-expanded=app.is_drawer_open.get().to_string(),
                on:pointerdown=press, on:pointerup=release, on:click=tap) {
                (Icon::Sliders) strong { "Settings" }
                span { (outline) }
            }
            div(class="segments phone-only") { (tabs) }
            div(class="sections") { (sections) (reveal) div(class="collect") { (add_to_lecture) } }
        }
    }
}

/// Shows the controls that the link hides.
fn reveal(app: App) -> View {
    let hides_some = app.watch(|doc| !doc.screen.hide.is_empty());
    let face = view! { (Icon::Plus) "Show hidden controls" };
    let reveal = button("more reveal", face, move || app.change(|doc| doc.screen.hide.clear()));
    only_if(move || hides_some.get(), reveal)
}

fn section(app: App, kind: Section, title: &'static str, more: &'static str, tab: Signal<Section>) -> View {
    let (is_open, is_unfolded) =
        (create_signal(matches!(kind, Section::Data | Section::Network)), create_signal(false));
    let listed = move |folded: bool| {
        Setting::all().filter(move |s| s.section() == kind && !s.spec().unlisted && s.spec().folded == folded)
    };
    let controls = move |folded| {
        listed(folded).map(|setting| control::when_it_applies(app, setting)).collect::<Vec<View>>()
    };
    let has_more = app.watch(move |doc| listed(true).any(|setting| setting.is_shown(doc)));
    let is_empty = app.watch(move |doc| !listed(false).any(|setting| setting.applies(doc)));
    let (usual, summary) = (controls(false), app.watch(move |doc| summary::of_section(doc, kind)));
    let more = only_if(move || has_more.get(), unfolder(more, is_unfolded));
    let folded = when(*is_unfolded, move || controls(true).into());
    view! {
        section(class="section", data-open=is_open.get().to_string(),
            data-tab=(tab.get() == kind).to_string()) {
            h2 {
                button(class="section-head", aria-expanded=is_open.get().to_string(),
                    on:click=move |_| is_open.set(!is_open.get())) {
                    span(class="section-title") { (title) }
                    (Icon::Down)
                    span(class="section-summary") { (summary) }
                }
            }
            div(class="section-body") {
                (usual)
                p(class="hint", hidden=!is_empty.get()) { "Nothing here applies to this run." }
                (more)
                (folded)
            }
        }
    }
}
