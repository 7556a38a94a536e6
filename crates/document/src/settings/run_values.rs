//! The text of layer widths, activations, formulas and “a number, or all”.

use downhill_common::limits;
use downhill_core::Activation;
use downhill_data::Amount;
use downhill_formula::Formula;
use downhill_run::{Activations, Output, Widths};
use downhill_views::curves::{MOST_PINNED, Versus};

use super::value::list_text;
use super::{Control, Form, Problem, Range, Value};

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
        list_text(self.listed().iter().map(Activation::to_string))
    }

    fn control(&self) -> Control {
        Control::Menu(activation_menu().filter(|(name, _)| *name != Activation::Softmax.name()).collect())
    }

    fn form(&self) -> Form {
        Form::TextOrTexts
    }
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

impl Value for Activation {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        *self = match text.parse().map_err(Problem::refused)? {
            Self::Softmax => return Err(Problem::refused("softmax has no one curve")),
            activation => activation,
        };
        Ok(())
    }

    fn write(&self) -> String {
        self.to_string()
    }
}

impl Value for Versus {
    fn read(&mut self, text: &str, range: Range) -> Result<(), Problem> {
        let one = |name| {
            let mut activation = Activation::Linear;
            activation.read(name, range).map(|()| activation)
        };
        let mut names = text.split(',').filter(|_| !text.trim().eq_ignore_ascii_case("none"));
        self.0 = names.by_ref().take(MOST_PINNED).map(one).collect::<Result<_, _>>()?;
        names
            .next()
            .map_or(Ok(()), |_| Err(Problem::Repaired { why: "the limit is two".into(), used: self.write() }))
    }

    fn write(&self) -> String {
        list_text(self.0.iter().map(Activation::to_string))
    }

    fn form(&self) -> Form {
        Form::Texts
    }
}

impl Value for Formula {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        *self = self.with_text(text).map_err(Problem::Refused)?;
        Ok(())
    }

    fn write(&self) -> String {
        self.text().into()
    }
}
