//! Settings as a JavaScript object. Each value goes by way of its text, so only the package holds this code.

use super::value::list_text;
use super::{SETTINGS, Setting, Settings, Value, excerpt};
use crate::lesson;

/// A setting's value in JavaScript.
#[derive(Clone, Debug, PartialEq)]
pub enum Json {
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
}

/// The JavaScript type that stands for a value's text. The plurals are arrays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Boolean,
    Number,
    Numbers,
    NumberOrAll,
    /// The name of one of its control's options.
    Name,
    Names,
    Text,
    Texts,
    TextOrTexts,
}

impl Json {
    fn of(text: &str, form: Form) -> Self {
        let list = |form| {
            Self::List(text.split(',').filter(|_| text != "none").map(|item| Self::of(item, form)).collect())
        };
        match form {
            Form::Boolean => Self::Bool(text == "true"),
            Form::Number | Form::NumberOrAll => {
                text.parse().map_or_else(|_| Self::Text(text.into()), Self::Number)
            }
            Form::Numbers => list(Form::Number),
            Form::Names | Form::Texts => list(Form::Text),
            Form::TextOrTexts if text.contains(',') => list(Form::Text),
            Form::Name | Form::Text | Form::TextOrTexts => Self::Text(text.into()),
        }
    }

    fn to_text(&self) -> String {
        match self {
            Self::Bool(on) => on.write(),
            Self::Number(number) => number.write(),
            Self::Text(text) => text.clone(),
            Self::List(items) => list_text(items.iter().map(Self::to_text)),
        }
    }
}

impl Settings {
    /// Settings from a program, which is told of its first mistake where a link would be repaired.
    pub fn from_json(fields: impl IntoIterator<Item = (String, Json)>) -> Result<Self, String> {
        let mut fields: Vec<_> = fields.into_iter().collect();
        let choosing = fields.extract_if(.., |(key, _)| lesson::chooses_step(key)).collect::<Vec<_>>();
        let step = Self::default().with_json(&choosing)?.step_defaults().settings;
        step.with_json(&choosing)?.with_json(&fields)
    }

    fn with_json(mut self, fields: &[(String, Json)]) -> Result<Self, String> {
        for (key, json) in fields {
            let setting = Setting::named(key).ok_or(format!("There is no setting “{}”.", excerpt(key)))?;
            let text = json.to_text();
            setting.read(&mut self, &text).map_err(|problem| problem.cause(setting.key, &text))?;
        }
        Ok(self)
    }

    pub fn to_json(&self) -> impl Iterator<Item = (&'static str, Json)> {
        SETTINGS
            .iter()
            .map(|setting| (setting.key, Json::of(&setting.text(self), (setting.value)(self).form())))
    }
}
