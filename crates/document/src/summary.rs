//! Settings in a few words, for closed sections of the rail.

use downhill_common::{Choice, WeightNames, format};
use downhill_core::{Learner, Loss, Numbering, Optimizer};
use downhill_data::Amount;

use crate::settings::{Document, Section, Setting};

pub fn of_run(doc: &Document) -> String {
    if !doc.run.has_examples() {
        return format!("E = {}", doc.run.data.surface.text());
    }
    format!("{} · {}", doc.run.data.set.label(), of_section(doc, Section::Network))
}

pub fn of_section(doc: &Document, section: Section) -> String {
    let (doc, defaults) = (Document::from(doc.config()), Document::default());
    let parts: Vec<String> = match section {
        Section::Data if !doc.run.has_examples() => vec![of_run(&doc)],
        Section::Network if !doc.run.has_examples() => vec!["Two weights".into()],
        Section::Data => {
            vec![doc.run.data.set.label().into(), format::counted(doc.run.data.shape().rows, "example")]
        }
        Section::Network => {
            let activation = match (doc.run.hidden_layers(), doc.run.activation.listed()) {
                (0, _) => doc.run.output_activation().label(),
                (_, [only]) => only.label(),
                _ => "Mixed",
            };
            vec![Numbering::new(&doc.run.architecture()).outline(), activation.into()]
        }
        Section::Learning if doc.run.learner != Learner::Backpropagation => {
            vec![doc.run.learner.label().into()]
        }
        Section::Learning if !doc.run.has_examples() => vec![doc.run.optimizer.label().into()],
        Section::Learning => {
            let batch = match doc.run.batch_in_force() {
                Amount::Of(1) => "Online".into(),
                Amount::Of(size) if (size as usize) < doc.run.split().train => {
                    format!("Mini-batch of {size}")
                }
                _ => "Full batch".into(),
            };
            let detail = match (doc.run.optimizer, doc.run.loss_function()) {
                (Optimizer::Sgd, Loss::Squared) => "squared error",
                (Optimizer::Sgd, Loss::CrossEntropy) => "cross-entropy",
                (optimizer, _) => optimizer.label(),
            };
            vec![batch, detail.into()]
        }
        _ => {
            let chosen = Setting::all()
                .filter(|setting| setting.section() == section && !setting.same(&doc, &defaults));
            chosen.map(|setting| setting.phrase(&setting.text(&doc))).collect()
        }
    };
    if parts.is_empty() { "None".into() } else { parts.join(" · ") }
}
