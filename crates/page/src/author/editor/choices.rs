//! What a step offers: its controls, and what the clicker does first.

use downhill_document::{Action, CATALOGUE, Document, Setting, Step};
use downhill_views::Panel;
use sycamore::prelude::*;

use super::rewrite;
use crate::reactive::{derived, fixed, live, selector};
use crate::state::App;
use crate::widgets::{Options, menu, only_if, switch};

pub fn choices(app: App, step: ReadSignal<Step>) -> View {
    let (is_slide, step) = (
        app.watch(Document::is_slide),
        derived(step, |step| step.clone().resolved(|index| CATALOGUE[index].outline())),
    );
    let slide = switch("Slide without a run", is_slide, move |is_slide| {
        let mut doc = Document::clone(&app.current());
        doc.view.panels = if is_slide { Vec::new() } else { Panel::USUAL.to_vec() };
        app.replace_within(doc, false);
    });
    let of_run = only_if(move || !is_slide.get(), vec![controls(app, step), clicker(app, step)].into());
    view! { label(class="row") { "Slide without a run" (slide) } (of_run) }
}

fn clicker(app: App, step: ReadSignal<Step>) -> View {
    let chosen = derived(step, |step| step.clicker.clone());
    let options = derived(chosen, |chosen| {
        let mut texts = ["", "play", "step 1", "step 3", "step 10", "nothing"].map(String::from).to_vec();
        texts.extend((!texts.contains(chosen)).then(|| chosen.clone()));
        let label = |text: &str| match Action::named(text) {
            None => "The usual".into(),
            Some(Action::Play) => "Plays the run".into(),
            Some(Action::Steps(count)) => {
                format!("Takes {}", downhill_common::format::counted(count as usize, "step"))
            }
            Some(Action::Nothing) => "Opens the answer".to_owned(),
        };
        texts.into_iter().map(|text| (text.clone(), label(&text))).collect::<Options>()
    });
    let menu = menu("Page Down first", "boxed", options, chosen, move |text| {
        rewrite(app, |lesson, open| {
            lesson.steps[open].clicker = text.into();
            None
        });
    });
    view! { div(class="row") { "Page Down first" (menu) } }
}

fn controls(app: App, step: ReadSignal<Step>) -> View {
    let toggle = move |key: &str| {
        let mut controls = step.get_clone().controls;
        match controls.iter().position(|chosen| chosen == key) {
            Some(index) => drop(controls.remove(index)),
            None => controls.extend(Setting::named(key).map(|setting| setting.key().to_owned())),
        }
        rewrite(app, |lesson, open| {
            lesson.steps[open].controls = controls;
            None
        });
    };
    let options = selector(move || {
        let (doc, chosen) = (app.setup.get_clone(), step.get_clone().controls);
        let is_control = |s: Setting| {
            (s.shapes_run() && !s.spec().unlisted)
                || s == Setting::Seed
                || (s == Setting::Race && !doc.compared.race.0.is_empty())
        };
        let free = Setting::all()
            .filter(|&setting| is_control(setting))
            .filter(|s| s.applies(&doc) && !chosen.iter().any(|key| key == s.key()));
        [(String::new(), "Add a control".into())]
            .into_iter()
            .chain(free.map(|s| (s.key().into(), s.spec().label.into())))
            .collect::<Options>()
    });
    let chip = move |key: String| {
        let label = Setting::named(&key).map_or("Unknown", |setting| setting.spec().label);
        let name = format!("Take away {label}");
        view! { button(class="chip", aria-label=name, on:click=move |_| toggle(&key)) { (label) " ×" } }
    };
    let chosen = derived(step, |step| step.controls.clone());
    let chips = live(move || chosen.get_clone().into_iter().map(chip).collect::<Vec<View>>());
    let add = menu("Add a control", "boxed", options, fixed(String::new()), toggle);
    view! { div(class="field") { "Controls that the class gets" div(class="chips") { (chips) (add) } } }
}
