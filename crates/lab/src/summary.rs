//! Settings in a few words, for closed sections of the rail.

use downhill_core::{Loss, Optimizer};

use crate::format;
use crate::numbering::Numbering;
use crate::settings::{Amount, Choice, Method, SETTINGS, Section, Settings};

pub fn of_run(settings: &Settings) -> String {
    format!("{} · {}", settings.data.label(), of_section(settings, Section::Network))
}

pub fn of_section(settings: &Settings, section: Section) -> String {
    let (s, defaults) = (settings.effective(), Settings::default());
    let parts: Vec<String> = match section {
        Section::Data => vec![s.data.label().into(), format::counted(s.layout().rows, "example")],
        Section::Network => {
            let activation = match (s.hidden_layers(), s.activation.listed()) {
                (0, _) => s.output_activation().label(),
                (_, [only]) => only.label(),
                _ => "Mixed",
            };
            vec![Numbering::new(&s.architecture()).outline(), activation.into()]
        }
        Section::Learning if s.learner != Method::Backpropagation => vec![s.learner.label().into()],
        Section::Learning => {
            let batch = match s.batch_in_force() {
                Amount::Of(1) => "Online".into(),
                Amount::Of(size) if (size as usize) < s.split().train => format!("Mini-batch of {size}"),
                _ => "Full batch".into(),
            };
            let detail = match (s.optimizer, s.loss_function()) {
                (Optimizer::Sgd, Loss::Squared) => "squared error",
                (Optimizer::Sgd, Loss::CrossEntropy) => "cross-entropy",
                (optimizer, _) => optimizer.label(),
            };
            vec![batch, detail.into()]
        }
        _ => {
            let chosen = SETTINGS
                .iter()
                .filter(|setting| setting.section == section && !(setting.same)(&s, &defaults));
            chosen.map(|setting| setting.phrase(&setting.text(&s))).collect()
        }
    };
    if parts.is_empty() { "None".into() } else { parts.join(" · ") }
}
