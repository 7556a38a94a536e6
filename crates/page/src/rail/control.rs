//! The control for any declared setting.

use downhill_lab::format;
use downhill_lab::settings::{Control, Notches, Setting, parse_number};
use sycamore::prelude::*;

use super::{data, layers};
use crate::reactive::{fixed, selector, when};
use crate::state::App;
use crate::widgets::{Icon, Options, button, menu, only_if, rich, slider, switch, toggle, typed};

#[inline(never)]
pub fn when_it_applies(app: App, setting: &'static Setting) -> View {
    let applies = app.watch(|settings| setting.is_shown(settings));
    when(applies, move || control(app, setting))
}

/// A label and its control, on one line.
#[inline(never)]
pub fn row(label: &str, help: &'static str, control: View) -> View {
    let (is_long, label, help) =
        ((label.chars().count() > 7).to_string(), rich(label), help.replace('`', ""));
    view! { div(class="row", title=help, data-long=is_long) { span(class="label") { (label) } (control) } }
}

/// The options of a menu that make sense with the other settings.
pub fn offered(
    app: App,
    setting: &'static Setting,
    options: Vec<(&'static str, &'static str)>,
) -> ReadSignal<Options> {
    // Trying every option is too slow for each step of a drag, and no slider changes what is offered.
    let mut kept = Options::new();
    selector(move || {
        if !app.is_dragging.get() || kept.is_empty() {
            let settings = app.setup.get_clone();
            let offered = options.iter().filter(|(name, _)| settings.offers(setting, name));
            kept = offered.map(|&(name, label)| (name.to_owned(), label.to_owned())).collect();
        }
        kept.clone()
    })
}

/// A slider with a box for typing its value.
pub fn number(
    name: String,
    notches: Notches,
    text: ReadSignal<String>,
    edit: impl Fn(&str) + Copy + 'static,
) -> View {
    let shortened = text.map(|text| match parse_number(text) {
        Some(number) if number.fract() != 0.0 => format::short(number),
        _ => text.clone(),
    });
    let field = typed(format!("{name} value"), "value", shortened, edit);
    vec![slider(fixed(name), fixed(notches), text, edit), field].into()
}

#[inline(never)]
pub fn control(app: App, setting: &'static Setting) -> View {
    let (label, text) = (setting.spec.label, app.watch(|settings| setting.text(settings)));
    let edit = move |text: &str| app.edit(setting.key, text);
    let field = match (setting.key, setting.control(&app.current())) {
        ("data", _) => return data::picker(app),
        ("activation" | "output", Control::Menu(options)) => {
            return layers::activations(app, setting, options);
        }
        ("formula" | "function", _) => return super::formula_field(app, setting.key),
        ("hidden", _) => layers::count(app),
        ("sample", _) => {
            return dice("Sample", setting, move || edit(&app.current().sample.wrapping_add(1).to_string()));
        }
        (_, Control::Switch) => {
            switch(label, text.map(|text| text == "true"), move |is_on| edit(&is_on.to_string()))
        }
        (_, Control::Menu(options)) => menu(label, "boxed", offered(app, setting, options), text, edit),
        (_, Control::Chips(options)) => chips(app, label, options, text, edit),
        (_, Control::Slider { whole, or_all }) => {
            number(label.into(), Notches::new(setting.spec.range, whole, or_all), text, edit)
        }
        (_, Control::Text) => typed(label, "text", text, edit),
    };
    row(label, setting.help(), field)
}

/// A row with a button that draws a seed afresh.
pub fn dice(title: &str, setting: &'static Setting, throw: impl Fn() + 'static) -> View {
    row(
        title,
        setting.help(),
        button("button", vec![View::from(Icon::Dice), setting.spec.label.into()], throw),
    )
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
        let is_offered = app.watch(move |settings| settings.offers_feature(name));
        only_if(move || is_offered.get(), toggle("chip", label, move || is_on(name), flip))
    };
    let chips: Vec<View> = options.iter().map(chip).collect();
    view! { div(class="chips", role="group", aria-label=label) { (chips) } }
}
