//! The control for any declared setting.

use downhill_common::{format, parse_number};
use downhill_document::{Control, SURFACES, Setting, SliderScale};
use sycamore::prelude::*;

use super::{data, layers};
use crate::glossary::{Term, explained};
use crate::parts::lazy;
use crate::reactive::{derived, fixed, selector, when};
use crate::state::App;
use crate::widgets::{Icon, Options, button, menu, only_if, rich, slider, switch, toggle, typed};

#[inline(never)]
pub fn when_it_applies(app: App, setting: Setting) -> View {
    let applies = app.watch(move |doc| setting.is_shown(doc));
    when(applies, move || control(app, setting))
}

/// A label and its control, on one line. A setting's label opens its explanation.
#[inline(never)]
pub fn row(label: &str, setting: Option<Setting>, control: View) -> View {
    let (is_long, label) = ((label.chars().count() > 7).to_string(), rich(label));
    let label = match setting {
        Some(setting) => explained(Term::of(setting), label),
        None => view! { span(class="label") { (label) } },
    };
    view! { div(class="row", data-long=is_long) { (label) (control) } }
}

/// The options of a menu that make sense with the other settings.
pub fn offered(
    app: App,
    setting: Setting,
    options: Vec<(&'static str, &'static str)>,
) -> ReadSignal<Options> {
    // Trying every option is too slow for each step of a drag, and no slider changes what is offered.
    let mut kept = Options::new();
    selector(move || {
        if !app.is_dragging.get() || kept.is_empty() {
            let doc = app.setup.get_clone();
            let offered = options.iter().filter(|(name, _)| doc.offers(setting, name));
            kept = offered.map(|&(name, label)| (name.to_owned(), label.to_owned())).collect();
        }
        kept.clone()
    })
}

/// A slider with a box for typing its value.
pub fn number(
    name: String,
    scale: SliderScale,
    text: ReadSignal<String>,
    edit: impl Fn(&str) + Copy + 'static,
) -> View {
    let shortened = derived(text, |text| match parse_number(text) {
        Some(number) if number.fract() != 0.0 => format::short(number),
        _ => text.clone(),
    });
    let field = typed(format!("{name} value"), "value", shortened, edit);
    vec![slider(fixed(name), fixed(scale), text, edit), field].into()
}

#[inline(never)]
pub fn control(app: App, setting: Setting) -> View {
    let (label, text) = (setting.spec().label, app.watch(move |doc| setting.text(doc)));
    let edit = move |text: &str| app.edit(setting, text);
    let field = match (setting, setting.control(&app.current())) {
        // Few lessons show these.
        (Setting::Data, _) => return lazy!(app, settings, data::picker),
        (Setting::Formula | Setting::Function | Setting::Surface, _) => {
            return lazy!(app, settings, formula, setting: Setting);
        }
        (Setting::Activation | Setting::Output, Control::Menu(options)) => {
            return layers::activations(app, setting, options);
        }
        (Setting::Hidden, _) => layers::count(app),
        (Setting::Sample, _) => {
            return dice("Sample", setting, move || {
                edit(&app.current().run.data.sample.wrapping_add(1).to_string())
            });
        }
        (_, Control::Switch) => {
            switch(label, derived(text, |text| text == "true"), move |is_on| edit(&is_on.to_string()))
        }
        (_, Control::Menu(options)) => menu(label, "boxed", offered(app, setting, options), text, edit),
        (_, Control::Chips(options)) => chips(app, label, options, text, edit),
        (_, Control::Slider { whole, or_all }) => {
            number(label.into(), SliderScale::new(setting.spec().range, whole, or_all), text, edit)
        }
        (_, Control::Text) => typed(label, "text", text, edit),
    };
    row(label, Some(setting), field)
}

/// A row with a button that draws a seed afresh.
pub fn dice(title: &str, setting: Setting, throw: impl Fn() + 'static) -> View {
    row(
        title,
        Some(setting),
        button("button", vec![View::from(Icon::Dice), setting.spec().label.into()], throw),
    )
}

fn formula(app: App, setting: Setting) -> View {
    let field = super::formula_field(app, setting, Signal::default());
    if setting == Setting::Surface { vec![field, surfaces(app)].into() } else { field }
}

fn surfaces(app: App) -> View {
    let chip = |(name, formula): (&'static str, &'static str)| {
        let is_chosen = app.watch(move |doc| doc.run.data.surface.text() == formula);
        toggle("chip", name, move || is_chosen.get(), move || app.edit(Setting::Surface, formula))
    };
    let chips = Vec::from(SURFACES.map(chip));
    view! { div(class="chips surfaces", role="group", aria-label="Ready surfaces") { (chips) } }
}

fn chips(
    app: App,
    label: &'static str,
    options: Vec<(&'static str, &'static str)>,
    text: ReadSignal<String>,
    edit: impl Fn(&str) + Copy + 'static,
) -> View {
    let names = create_signal(options.iter().map(|&(name, _)| name).collect::<Vec<_>>());
    let is_on = move |name: &str| text.with(|text| text.split(',').any(|on| on == name));
    let chip = |&(name, label): &(&'static str, &'static str)| {
        let flip = move || {
            let kept: Vec<_> =
                names.get_clone().into_iter().filter(|&other| is_on(other) != (other == name)).collect();
            edit(&kept.join(","));
        };
        let is_offered = app.watch(move |doc| doc.offers_feature(name));
        only_if(move || is_offered.get(), toggle("chip", label, move || is_on(name), flip))
    };
    let chips: Vec<View> = options.iter().map(chip).collect();
    view! { div(class="chips", role="group", aria-label=label) { (chips) } }
}
