//! The hidden layers and their activations.

use downhill_common::{limits, number_text, parse_number};
use downhill_core::Activation;
use downhill_document::{Document, Setting, SliderScale, Value};
use downhill_run::{Activations, Output};
use sycamore::prelude::*;

use super::control::{number, offered, row};
use crate::reactive::{live, selector};
use crate::state::App;
use crate::widgets::{Options, menu, only_if, stepper, switch};

pub fn count(app: App) -> View {
    let layers = app.watch(|doc| doc.run.hidden.0.len() as u32);
    stepper("Hidden layers".into(), (0, limits::HIDDEN_LAYERS as u32), layers, View::default(), move |text| {
        app.with_count("layers", text, (0, limits::HIDDEN_LAYERS), |layers| {
            app.edit(Setting::Hidden, &app.current().run.hidden.with_layers(layers as usize).write());
        });
    })
}

/// Which activation a control is for.
#[derive(Clone, Copy, PartialEq)]
enum Layers {
    AllHidden,
    Hidden(usize),
    Output,
}

impl Layers {
    fn read(self, doc: &Document) -> Option<Activation> {
        match (self, doc.run.output) {
            (Self::AllHidden, _) => Some(doc.run.activation.of_layer(0)),
            (Self::Hidden(layer), _) => Some(doc.run.activation.of_layer(layer)),
            (Self::Output, Output::Chosen(activation)) => Some(activation),
            (Self::Output, Output::Auto) => None,
        }
    }

    fn write(self, app: App, text: &str) {
        let doc = app.current();
        match self {
            Self::AllHidden => app.edit(Setting::Activation, text),
            Self::Output => app.edit(Setting::Output, text),
            Self::Hidden(layer) => {
                let mut each: Vec<_> = doc
                    .run
                    .activation
                    .for_layers(doc.run.hidden_layers())
                    .iter()
                    .map(Activation::to_string)
                    .collect();
                each[layer] = text.into();
                app.edit(Setting::Activation, &each.join(","));
            }
        }
    }
}

#[inline(never)]
pub fn activations(app: App, setting: Setting, options: Vec<(&'static str, &'static str)>) -> View {
    let options = offered(app, setting, options);
    if setting == Setting::Output {
        return choice(app, setting, Layers::Output, options);
    }
    let (layers, differ) =
        (app.watch(|doc| doc.run.hidden_layers()), app.watch(|doc| doc.run.activation.listed().len() > 1));
    let is_asked = create_signal(false);
    let is_per_layer = selector(move || layers.get() > 1 && (is_asked.get() || differ.get()));
    let choices = move || {
        let groups = if is_per_layer.get() {
            (0..layers.get()).map(Layers::Hidden).collect()
        } else {
            vec![Layers::AllHidden]
        };
        untrack(|| {
            groups.into_iter().map(|group| choice(app, setting, group, options)).collect::<Vec<View>>()
        })
    };
    let toggle = switch("One for each layer", is_per_layer, move |is_on| {
        is_asked.set(is_on);
        app.edit(
            Setting::Activation,
            &Activations::new(vec![app.current().run.activation.of_layer(0)]).write(),
        );
    });
    let toggle = row("One for each layer", Some(Setting::Activation), toggle);
    vec![live(choices), only_if(move || layers.get() > 1, toggle)].into()
}

/// A menu, and a slider for each parameter of what is chosen in it.
fn choice(app: App, setting: Setting, group: Layers, options: ReadSignal<Options>) -> View {
    let label = if let Layers::Hidden(layer) = group {
        format!("Layer {}", layer + 1)
    } else {
        setting.spec().label.into()
    };
    let activation = app.watch(move |doc| group.read(doc));
    let name = selector(move || activation.get().map_or("auto", Activation::name).to_owned());
    let menu = menu(label.clone(), "boxed", options, name, move |text| group.write(app, text));
    let owner = label.clone();
    let parameters = move || {
        name.track();
        let slider = |(index, parameter): (usize, downhill_core::Parameter)| {
            let value = move || Some(activation.get()?.parameters().get(index)?.value);
            let edit = move |text: &str| match (activation.get_untracked(), parse_number(text)) {
                (Some(activation), Some(value)) => {
                    group.write(app, &activation.with_parameter(index, value).to_string())
                }
                _ => app.notify(vec![format!("{} must be a number.", parameter.symbol)]),
            };
            let text = selector(move || value().map_or_default(number_text));
            let field = number(
                format!("{owner} {}", parameter.symbol),
                SliderScale::between(parameter.min, parameter.max),
                text,
                edit,
            );
            row(&format!("${}$", parameter.symbol), None, field)
        };
        let parameters = activation.get_untracked().map_or_default(Activation::parameters);
        untrack(|| parameters.into_iter().enumerate().map(slider).collect::<Vec<View>>())
    };
    vec![row(&label, Some(setting), menu), live(parameters)].into()
}
