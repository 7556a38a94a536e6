//! What goes on inside a network: its gradients, its weights, and where a layer puts the data.

use downhill_lab::format;
use downhill_lab::numbering::Numbering;
use downhill_lab::pictures::insights::{ABOUT_ZERO, Insights};
use downhill_lab::settings::Setting;
use downhill_plots::charts::diagnostics::{check, gradients, remap, weights};
use downhill_plots::drawing::Sketch;
use sycamore::prelude::*;

use super::Parts;
use super::activation::layer_menu;
use crate::rail::when_it_applies;
use crate::state::{App, Shown};
use crate::widgets::{Chart, Options, menu};

type Words = fn(&Insights) -> Option<String>;

#[inline(never)]
fn words(app: App, read: Words) -> ReadSignal<String> {
    app.describe(move |shown| read(&shown.snapshot.insights))
}

#[inline(never)]
fn chart(app: App, summary: Words, draw: fn(&mut Sketch, &Insights, &Shown)) -> View {
    Chart::new(app).view(words(app, summary), move |sketch| {
        app.shown.get_clone().inspect(|shown| draw(sketch, &shown.snapshot.insights, shown));
    })
}

/// A subtitle, and a figure with the words after it.
#[inline(never)]
fn head(app: App, subtitle: Words, figure: Words, after: &'static str) -> View {
    let (subtitle, figure) = (words(app, subtitle), words(app, figure));
    view! {
        span(class="subtitle") { (subtitle.get_clone()) }
        span(class="figure", hidden=figure.with(String::is_empty)) { strong { (figure.get_clone()) } (after) }
    }
}

fn listed(numbers: &[f64]) -> String {
    numbers.iter().map(|&number| format::reading(number)).collect::<Vec<_>>().join(", ")
}

#[inline(never)]
pub fn check_panel(app: App) -> Parts {
    let summary: Words = |insights| {
        let (check, worst) = insights.check.as_ref().map(|check| (check, check.worst()))?;
        Some(format!(
            "Of {}, number {} differs most: {} by backpropagation and {} by finite differences.",
            format::counted(check.indices.len(), "weight"),
            format::count(check.indices[worst] as u64),
            format::reading(check.backpropagated[worst]),
            format::reading(check.measured[worst]),
        ))
    };
    let chart = chart(app, summary, |sketch, insights, shown| {
        let numbering = Numbering::new(&shown.settings.architecture());
        insights.check.as_ref().inspect(|picture| check::draw(sketch, picture, &numbering));
    });
    let subtitle: Words = |insights| {
        let check = insights.check.as_ref()?;
        let count = format::counted(check.indices.len(), "weight");
        let sampled = check.sampled.map(|rows| format!(", on {}", format::counted(rows, "example")));
        Some(format!(
            "{}{count}{}",
            if check.is_of_all { "" } else { "a sample of " },
            sampled.unwrap_or_default()
        ))
    };
    let largest: Words =
        |insights| insights.check.as_ref().map(|check| format::reading(check.difference(check.worst())));
    let epsilon = Setting::named("epsilon").map(|setting| when_it_applies(app, setting));
    Parts {
        head: head(app, subtitle, largest, " apart at most"),
        body: view! { (chart) div(class="footing") { (epsilon) } },
    }
}

#[inline(never)]
pub fn gradients_panel(app: App) -> Parts {
    let summary: Words = |insights| {
        let sizes = listed(&insights.gradients.last()?.value);
        Some(format!("The root mean square of each layer's gradient, from the first: {sizes}."))
    };
    let ratio: Words = |insights| {
        let [first, .., last] = insights.gradients.last()?.value[..] else { return None };
        let times = |ratio: f64| format::short(format::significant(ratio, 2));
        (first > 0.0 && last > 0.0).then(|| match first < last {
            true => format!("{}× smaller", times(last / first)),
            false => format!("{}× larger", times(first / last)),
        })
    };
    Parts {
        head: head(app, |_| Some("root mean square".into()), ratio, " in layer 1"),
        body: chart(app, summary, |sketch, insights, shown| {
            gradients::draw(sketch, &insights.gradients, &shown.snapshot.contestants);
        }),
    }
}

fn zeros(insights: &Insights) -> Option<String> {
    let own = &insights.weights.as_ref()?.runs.last()?.value;
    Some(format!("{} of {}", format::count(own.about_zero as u64), format::count(own.total as u64)))
}

#[inline(never)]
pub fn weights_panel(app: App) -> Parts {
    let summary: Words = |insights| {
        Some(format!(
            "A histogram of the weights. {} are within {} of zero.",
            zeros(insights)?,
            format::short(ABOUT_ZERO)
        ))
    };
    Parts {
        head: head(app, |_| Some("without biases".into()), zeros, " about zero"),
        body: chart(app, summary, |sketch, insights, shown| {
            insights
                .weights
                .as_ref()
                .inspect(|picture| weights::draw(sketch, picture, &shown.snapshot.contestants));
        }),
    }
}

#[inline(never)]
pub fn remap_panel(app: App) -> Parts {
    let summary: Words = |insights| {
        let remap = insights.remap.as_ref()?;
        let line = |divide: &downhill_lab::pictures::insights::Divide| {
            format!(
                " A unit of the next layer divides them with the bias and weights {}.",
                listed(&divide.weights)
            )
        };
        let examples = format::counted(remap.points.train.len() / 3, "example");
        Some(format!(
            "{examples}, placed by the layer's outputs.{}",
            remap.divides.iter().map(line).collect::<String>()
        ))
    };
    let chart = chart(app, summary, |sketch, insights, _| {
        insights.remap.as_ref().inspect(|picture| remap::draw(sketch, picture));
    });
    let axes = axes_choice(app);
    Parts { head: layer_menu(app), body: view! { (chart) (axes) } }
}

/// For a layer of more than two units: its principal components, or two of the units.
fn axes_choice(app: App) -> View {
    let units = app.watch(|settings| {
        let (numbering, layer) = (Numbering::new(&settings.architecture()), settings.shown_layer());
        let width = if numbering.is_convolved && layer == 0 { 0 } else { numbering.layers[layer].units };
        let option =
            |unit: usize| ((unit + 1).to_string(), format!("unit {}", numbering.number(layer, unit)));
        (0..width).map(option).collect::<Options>()
    });
    let with_components =
        units.map(|units| [vec![("0".into(), "principal components".into())], units.clone()].concat());
    let choice = |axis: usize, name: &str, options| {
        let chosen =
            app.watch(move |settings| settings.remap_units().map_or(0, |pair| pair[axis] + 1).to_string());
        menu(name, "plain", options, chosen, move |text| {
            let unit: u32 = text.parse().unwrap_or(0);
            app.change(|settings| {
                if unit == 0 || settings.pair.len() != 2 {
                    settings.pair =
                        if unit == 0 { Vec::new() } else { vec![unit, if unit == 1 { 2 } else { 1 }] };
                } else {
                    settings.pair[axis] = unit;
                }
            });
        })
    };
    let (first, second) = (choice(0, "First axis", with_components), choice(1, "Second axis", units));
    let has_pair = app.watch(|settings| settings.remap_units().is_some());
    view! {
        div(class="footing", hidden=units.with(|units| units.len() <= 2)) {
            "Seen along" (first) span(hidden=!has_pair.get()) { "and" (second) }
        }
    }
}
