//! The hidden layers and their activations.

use downhill_core::Activation;
use downhill_lab::limits;
use downhill_lab::settings::{
    Activations, Notches, Output, Setting, Settings, Value, number_text, parse_number,
};
use sycamore::prelude::*;

use super::control::{number, offered, row};
use crate::reactive::{live, selector};
use crate::state::App;
use crate::widgets::{Options, menu, only_if, stepper, switch};

pub fn count(app: App) -> View {
    let layers = app.watch(|settings| settings.hidden.0.len() as u32);
    stepper("Hidden layers".into(), (0, limits::HIDDEN_LAYERS as u32), layers, View::default(), move |text| {
        app.with_count("layers", text, (0, limits::HIDDEN_LAYERS), |layers| {
            app.edit("hidden", &app.current().hidden.with_layers(layers as usize).write());
        });
    })
}

/// Which activation a control is for.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    AllHidden,
    Hidden(usize),
    Output,
}

impl Place {
    fn read(self, settings: &Settings) -> Option<Activation> {
        match (self, settings.output) {
            (Self::AllHidden, _) => Some(settings.activation.of_layer(0)),
            (Self::Hidden(layer), _) => Some(settings.activation.of_layer(layer)),
            (Self::Output, Output::Chosen(activation)) => Some(activation),
            (Self::Output, Output::Auto) => None,
        }
    }

    fn write(self, app: App, text: &str) {
        let settings = app.current();
        match self {
            Self::AllHidden => app.edit("activation", text),
            Self::Output => app.edit("output", text),
            Self::Hidden(layer) => {
                let mut each: Vec<_> = settings
                    .activation
                    .for_layers(settings.hidden_layers())
                    .iter()
                    .map(Activation::to_string)
                    .collect();
                each[layer] = text.into();
                app.edit("activation", &each.join(","));
            }
        }
    }
}

#[inline(never)]
pub fn activations(app: App, setting: &'static Setting, options: Vec<(&'static str, &'static str)>) -> View {
    let options = offered(app, setting, options);
    if setting.key == "output" {
        return choice(app, setting, Place::Output, options);
    }
    let (layers, differ) =
        (app.watch(Settings::hidden_layers), app.watch(|settings| settings.activation.listed().len() > 1));
    let is_asked = create_signal(false);
    let is_per_layer = selector(move || layers.get() > 1 && (is_asked.get() || differ.get()));
    let choices = move || {
        let places = if is_per_layer.get() {
            (0..layers.get()).map(Place::Hidden).collect()
        } else {
            vec![Place::AllHidden]
        };
        untrack(|| {
            places.into_iter().map(|place| choice(app, setting, place, options)).collect::<Vec<View>>()
        })
    };
    let toggle = switch("One for each layer", is_per_layer, move |is_on| {
        is_asked.set(is_on);
        app.edit("activation", &Activations::new(vec![app.current().activation.of_layer(0)]).write());
    });
    let toggle = row("One for each layer", "Choose each hidden layer's activation separately.", toggle);
    vec![live(choices), only_if(move || layers.get() > 1, toggle)].into()
}

/// A menu, and a slider for each parameter of what is chosen in it.
fn choice(app: App, setting: &'static Setting, place: Place, options: ReadSignal<Options>) -> View {
    let label = if let Place::Hidden(layer) = place {
        format!("Layer {}", layer + 1)
    } else {
        setting.spec.label.into()
    };
    let activation = app.watch(move |settings| place.read(settings));
    let name = selector(move || activation.get().map_or("auto", Activation::name).to_owned());
    let menu = menu(label.clone(), "boxed", options, name, move |text| place.write(app, text));
    let owner = label.clone();
    let parameters = move || {
        name.track();
        let slider = |(index, parameter): (usize, downhill_core::Parameter)| {
            let value = move || Some(activation.get()?.parameters().get(index)?.value);
            let edit = move |text: &str| match (activation.get_untracked(), parse_number(text)) {
                (Some(activation), Some(value)) => {
                    place.write(app, &activation.with_parameter(index, value).to_string())
                }
                _ => app.notify(vec![format!("{} must be a number.", parameter.symbol)]),
            };
            let text = selector(move || value().map(number_text).unwrap_or_default());
            let field = number(
                format!("{owner} {}", parameter.symbol),
                Notches::between(parameter.min, parameter.max),
                text,
                edit,
            );
            row(&format!("${}$", parameter.symbol), "", field)
        };
        let parameters = activation.get_untracked().map(Activation::parameters).unwrap_or_default();
        untrack(|| parameters.into_iter().enumerate().map(slider).collect::<Vec<View>>())
    };
    vec![row(&label, setting.help(), menu), live(parameters)].into()
}
