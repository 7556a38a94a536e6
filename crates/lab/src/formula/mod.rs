//! Formulas that a visitor types, for an activation or a target.
//!
//! A [`Formula`] is text that `spelling` has accepted, which is small enough to run in the page. Making it an
//! [`Expression`] that can be evaluated takes a parser and a library of functions, which are in [`Extras`].

mod expression;
mod functions;
mod python;
mod spelling;
mod tex;

use std::borrow::Cow;
use std::sync::Arc;

use downhill_core::{Activation, Architecture};
pub use expression::Expression;
pub(crate) use expression::compile;
pub use spelling::FUNCTIONS;

use crate::settings::{Output, Page, Problem, Range, Settings, Value};
use crate::{Extras, format};

#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    text: Cow<'static, str>,
    /// How many of x₁ and x₂ it may use.
    allowed: usize,
    inputs: usize,
}

impl Formula {
    pub(crate) const ACTIVATION: Self = Self { text: Cow::Borrowed("x + sin(x)^2"), allowed: 1, inputs: 1 };
    pub(crate) const TARGET: Self = Self { text: Cow::Borrowed("sin(3x)"), allowed: 2, inputs: 1 };

    /// 2 if it uses x₂, else 1.
    pub fn inputs(&self) -> usize {
        self.inputs
    }

    pub fn expression(&self, extras: Extras) -> Result<Arc<dyn Expression>, String> {
        (extras.get()?.compile)(self)
    }
}

impl Value for Formula {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        self.inputs = spelling::spell_out(text, self.allowed).map_err(Problem::Refused)?.inputs;
        self.text = text.trim().to_owned().into();
        Ok(())
    }

    fn write(&self) -> String {
        self.text.to_string()
    }
}

/// Why an expression cannot be a unit's activation: any net input can arrive, so each needs an answer.
pub(crate) fn unfitness(expression: &dyn Expression) -> Option<String> {
    // From zero outwards, on both sides, and never on a round number, where there may be a harmless hole.
    let mut nets = (0..100).map(|step| 0.05 + 0.1 * f64::from(step)).flat_map(|size| [size, -size]);
    let net =
        nets.find(|&net| matches!(expression.value_and_slope(net), (o, slope) if (o + slope).is_nan()))?;
    Some(format!(
        "It has no value or slope at x = {}, and an activation needs both everywhere.",
        format::short(net)
    ))
}

impl Settings {
    /// Whether this run's network has the visitor's own activation.
    pub(crate) fn has_own_activation(&self) -> bool {
        let is_hidden = self.activation.for_layers(self.hidden_layers()).contains(&Activation::Custom);
        is_hidden || self.output == Output::Chosen(Activation::Custom)
    }

    /// Whether it is in this run, in a racer, or on the Activations page.
    pub(crate) fn uses_formula(&self) -> bool {
        let mut raced = self.race.0.iter().flat_map(|variant| &variant.0);
        self.has_own_activation()
            || raced.any(|(_, text)| text.contains(Activation::Custom.name()))
            || (self.page == Page::Activations && self.studied().contains(&Activation::Custom))
    }

    /// The architecture with the curve of the visitor's own activation in it, ready to train.
    pub(crate) fn complete_architecture(&self, extras: Extras) -> Result<Architecture, String> {
        let mut architecture = self.architecture();
        if self.has_own_activation() {
            let expression = self.formula.expression(extras)?;
            if let Some(cause) = unfitness(&*expression) {
                return Err(format!("The formula {} cannot be trained with. {cause}", self.formula.text));
            }
            architecture.custom = Some(expression);
        }
        Ok(architecture)
    }
}
