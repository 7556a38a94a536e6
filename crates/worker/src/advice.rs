//! Suggestions and diagnoses, as edits to a document.

use downhill_common::Choice;
use downhill_document::Document;
use downhill_run::diagnosis::{Finding, diagnose};
use downhill_run::{Config, Failure, suggest};

use crate::messages::{Diagnosis, Edits, Reply};

fn edits(from: &Config, to: Config) -> Edits {
    Document::from(to).differences(&from.clone().into())
}

pub fn suggestion(config: &Config) -> Result<Reply, Failure> {
    Ok(Reply::Suggested(edits(config, suggest(config)?)))
}

pub fn diagnosis(config: &Config) -> Result<Reply, Failure> {
    let likeliest = diagnose(config)?.into_iter().next();
    Ok(Reply::Diagnosed(likeliest.map(|Finding { cause, text, fix }| Diagnosis {
        cause: cause.name().into(),
        text,
        fix: fix.map(|fix| (fix.action, fix.result, edits(config, fix.config))),
    })))
}
