//! Settings in a few words, for closed sections of the rail.

use downhill_common::{Choice, WeightNames, format};
use downhill_core::{Learner, Loss, Numbering, Optimizer};
use downhill_data::Amount;

use crate::settings::{Document, Section, Setting};

pub fn of_run(doc: &Document) -> String {
    format!("{} · {}", doc.run.data.set.label(), of_section(doc, Section::Network))
}

pub fn of_section(doc: &Document, section: Section) -> String {
    let (s, defaults) = (Document::from(doc.config()), Document::default());
    let parts: Vec<String> = match section {
        Section::Data => {
            vec![s.run.data.set.label().into(), format::counted(s.run.data.shape().rows, "example")]
        }
        Section::Network => {
            let activation = match (s.run.hidden_layers(), s.run.activation.listed()) {
                (0, _) => s.run.output_activation().label(),
                (_, [only]) => only.label(),
                _ => "Mixed",
            };
            vec![Numbering::new(&s.run.architecture()).outline(), activation.into()]
        }
        Section::Learning if s.run.learner != Learner::Backpropagation => vec![s.run.learner.label().into()],
        Section::Learning => {
            let batch = match s.run.batch_in_force() {
                Amount::Of(1) => "Online".into(),
                Amount::Of(size) if (size as usize) < s.run.split().train => format!("Mini-batch of {size}"),
                _ => "Full batch".into(),
            };
            let detail = match (s.run.optimizer, s.run.loss_function()) {
                (Optimizer::Sgd, Loss::Squared) => "squared error",
                (Optimizer::Sgd, Loss::CrossEntropy) => "cross-entropy",
                (optimizer, _) => optimizer.label(),
            };
            vec![batch, detail.into()]
        }
        _ => {
            let chosen =
                Setting::all().filter(|setting| setting.section() == section && !setting.same(&s, &defaults));
            chosen.map(|setting| setting.phrase(&setting.text(&s))).collect()
        }
    };
    if parts.is_empty() { "None".into() } else { parts.join(" · ") }
}
