//! Values that are more than a number or a name: layer widths, activations, and "a number, or all".

use downhill_core::Activation;

use super::value::list_text;
use super::{Control, Form, Problem, Range, Value};
use crate::limits;

/// A count, or all that there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    Of(u32),
    All,
}

impl Amount {
    pub(crate) fn out_of(self, total: usize) -> usize {
        match self {
            Self::Of(count) => total.min(count as usize),
            Self::All => total,
        }
    }
}

impl Value for Amount {
    fn read(&mut self, text: &str, range: Range) -> Result<(), Problem> {
        if text.trim().eq_ignore_ascii_case("all") {
            *self = Self::All;
            return Ok(());
        }
        let mut count = 0_u32;
        let reading = count.read(text, range);
        if let Err(Problem::Refused(_)) = reading {
            return Err(Problem::refused("neither a number nor all"));
        }
        *self = Self::Of(count);
        reading
    }

    fn write(&self) -> String {
        match self {
            Self::Of(count) => count.write(),
            Self::All => "all".into(),
        }
    }

    fn control(&self) -> Control {
        Control::Slider { whole: true, or_all: true }
    }

    fn form(&self) -> Form {
        Form::NumberOrAll
    }
}

/// The number of units in each hidden layer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Widths(pub Vec<u32>);

impl Widths {
    /// New layers are as wide as the last.
    pub fn with_layers(&self, layers: usize) -> Self {
        let mut widths = self.0.clone();
        widths.resize(layers, self.0.last().copied().unwrap_or(4));
        Self(widths)
    }
}

impl Value for Widths {
    fn read(&mut self, text: &str, range: Range) -> Result<(), Problem> {
        let reading = self.0.read(text, range);
        if self.0.len() > limits::HIDDEN_LAYERS {
            self.0.truncate(limits::HIDDEN_LAYERS);
            let why = format!("the limit is {} hidden layers", limits::HIDDEN_LAYERS);
            return Err(Problem::Repaired { why, used: self.write() });
        }
        reading
    }

    fn write(&self) -> String {
        self.0.write()
    }

    fn form(&self) -> Form {
        Form::Numbers
    }
}

fn activation_menu() -> impl Iterator<Item = (&'static str, &'static str)> {
    Activation::ALL.iter().map(|activation| (activation.name(), activation.label()))
}

/// One activation for all hidden layers, or one for each. Never empty, and never the same one repeated.
#[derive(Clone, Debug, PartialEq)]
pub struct Activations(Vec<Activation>);

impl Activations {
    pub fn new(mut each: Vec<Activation>) -> Self {
        let first = each.first().copied().unwrap_or(Activation::Tanh);
        if each.iter().all(|&activation| activation == first) {
            each = vec![first];
        }
        Self(each)
    }

    /// The last one listed goes on to any further layers.
    pub fn of_layer(&self, layer: usize) -> Activation {
        self.0[layer.min(self.0.len() - 1)]
    }

    pub fn for_layers(&self, layers: usize) -> Vec<Activation> {
        (0..layers).map(|layer| self.of_layer(layer)).collect()
    }

    pub fn listed(&self) -> &[Activation] {
        &self.0
    }
}

impl Value for Activations {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        let names = text.split(',').filter(|_| !text.trim().eq_ignore_ascii_case("none"));
        let each: Vec<Activation> =
            names.map(str::parse).collect::<Result<_, _>>().map_err(Problem::refused)?;
        if each.contains(&Activation::Softmax) {
            return Err(Problem::refused("softmax is for the output layer only"));
        }
        *self = Self::new(each);
        Ok(())
    }

    fn write(&self) -> String {
        list_text(self.0.iter().map(Activation::to_string))
    }

    fn control(&self) -> Control {
        Control::Menu(activation_menu().filter(|(name, _)| *name != Activation::Softmax.name()).collect())
    }

    fn form(&self) -> Form {
        Form::TextOrTexts
    }
}

/// The last layer's activation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Output {
    Auto,
    Chosen(Activation),
}

impl Value for Output {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        *self = match text.trim().eq_ignore_ascii_case("auto") {
            true => Self::Auto,
            false => Self::Chosen(text.parse().map_err(Problem::refused)?),
        };
        Ok(())
    }

    fn write(&self) -> String {
        match self {
            Self::Auto => "auto".into(),
            Self::Chosen(activation) => activation.to_string(),
        }
    }

    fn control(&self) -> Control {
        Control::Menu([("auto", "Automatic")].into_iter().chain(activation_menu()).collect())
    }
}
