//! Settings as a JavaScript object. Each value goes by way of its text, so only the package holds this code.

use downhill_common::excerpt;

use crate::fields::chooses_step;
use crate::settings::{Document, Form, Setting, Value};

/// A setting's value in JavaScript.
#[derive(Clone, Debug, PartialEq)]
pub enum Json {
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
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
            Self::List(items) => crate::settings::list_text(items.iter().map(Self::to_text)),
        }
    }
}

impl Document {
    /// Settings from a program, which is told of its first mistake where a link would be repaired.
    pub fn from_json(fields: impl IntoIterator<Item = (String, Json)>) -> Result<Self, String> {
        let mut fields: Vec<_> = fields.into_iter().collect();
        let choosing = fields.extract_if(.., |(key, _)| chooses_step(key)).collect::<Vec<_>>();
        let step = Self::default().with_json(&choosing)?.step_defaults().doc;
        let mut doc = step.with_json(&choosing)?.with_json(&fields)?;
        doc.share_table_with_steps();
        Ok(doc)
    }

    fn with_json(mut self, fields: &[(String, Json)]) -> Result<Self, String> {
        for (key, json) in fields {
            let setting = Setting::named(key).ok_or(format!("There is no setting “{}”.", excerpt(key)))?;
            let text = json.to_text();
            setting.read(&mut self, &text).map_err(|problem| problem.cause(setting.key(), &text))?;
        }
        Ok(self)
    }

    pub fn to_json(&self) -> impl Iterator<Item = (&'static str, Json)> {
        Setting::all().map(|setting| (setting.key(), Json::of(&setting.text(self), setting.form(self))))
    }
}
