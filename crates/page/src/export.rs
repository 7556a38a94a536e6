//! The Export menu. A worker of its own makes each file, so the picture on screen is never held up.

use std::rc::Rc;

use downhill_core::Position;
use downhill_lab::export::{Export, caveats};
use downhill_lab::format;
use downhill_lab::messages::{Job, Reply};
use downhill_lab::run::EVERY_EPOCH_UNTIL;
use downhill_lab::settings::{Precision, Settings};
use sycamore::prelude::*;

use crate::download::download;
use crate::engine::{Outcome, Worker};
use crate::reactive::{live, selector};
use crate::state::App;
use crate::widgets::{Icon, dropdown};

const ITEMS: [(Export, &str); 4] = [
    (Export::Losses, "Loss history"),
    (Export::Data, "Data"),
    (Export::Weights, "Weights"),
    (Export::Script, "PyTorch script"),
];

fn detail(export: Export, settings: &Settings) -> String {
    let is_compared = !settings.rivals().is_empty();
    let (detail, among_others) = match export {
        Export::Losses if settings.epoch > EVERY_EPOCH_UNTIL => {
            (format!("CSV, every epoch to {EVERY_EPOCH_UNTIL} and then fewer"), ", for every compared run")
        }
        Export::Losses => ("CSV, a row for each epoch so far".into(), ", for every compared run"),
        Export::Data => ("CSV, with the split into training and test".into(), ", of the run you follow"),
        Export::Weights => ("safetensors, as they are now".into(), " in the run you follow"),
        Export::Script => ("The same data, network, start and training".into(), " as the run you follow"),
    };
    detail + if is_compared { among_others } else { "" }
}

/// Beyond this, the usual run in 32 bits may no longer match its script.
const STEADY_EPOCHS: u32 = 100;
const DRIFT: &str = "PyTorch rounds differently, so a long run can drift. 64-bit precision keeps them close.";

/// The run that a file is made from. A script that trained for no epochs would be of no use.
fn subject(settings: &Settings, export: Export) -> Settings {
    let mut subject = if export == Export::Losses { settings.clone() } else { settings.run_alone() };
    subject.move_to(match export {
        Export::Data => Position::START,
        Export::Script if settings.position() <= Position::epoch(0) => Position::epoch(settings.epochs),
        _ => settings.position(),
    });
    subject
}

#[derive(Clone, Copy)]
struct Exporter {
    app: App,
    /// The share that is done of the file being made.
    progress: Signal<Option<f64>>,
}

impl Exporter {
    fn ask(self, worker: Rc<Worker>, settings: Rc<Settings>, export: Export) {
        worker.clone().ask(settings.clone(), Job::Export(export), move |outcome| {
            match outcome {
                Outcome::Replied(Reply::Working(share, _)) => {
                    self.progress.set(Some(share));
                    return self.ask(worker, settings, export);
                }
                Outcome::Replied(Reply::Exported(bytes)) => {
                    download(export.file().0, export.file().1, &bytes)
                }
                Outcome::Replied(Reply::Failed(cause)) | Outcome::NeverStarted(cause) => {
                    self.app.notify(vec![cause])
                }
                _ => self
                    .app
                    .notify(vec!["The file could not be made. It may be too large for this tab.".into()]),
            }
            worker.stop();
            self.progress.set(None);
        });
    }

    fn list(self) -> View {
        let item = |(export, name): (Export, &'static str)| {
            let detail = selector(move || detail(export, &self.app.settings.get_clone()));
            let start = move |_| {
                self.progress.set(Some(0.0));
                self.ask(Rc::default(), Rc::new(subject(&self.app.current(), export)), export);
            };
            view! {
                button(class="menu-item", disabled=self.progress.get().is_some(), on:click=start) {
                    strong { (name) } span(class="hint") { (detail) }
                }
            }
        };
        let items: Vec<View> = ITEMS.map(item).into();
        let caveats = selector(move || {
            let script = subject(&self.app.settings.get_clone(), Export::Script);
            let drifts = script.precision == Precision::F32 && script.epoch > STEADY_EPOCHS;
            [caveats(&script, script.position()), Vec::from_iter(drifts.then_some(DRIFT))].concat()
        });
        let caveats = live(move || {
            caveats.get_clone().into_iter().map(|caveat| view! { li { (caveat) } }).collect::<Vec<View>>()
        });
        let status = live(move || match self.progress.get() {
            Some(share) => format!("Making the file… {}", format::percent(share)),
            None => "To save a chart as SVG or PNG, open its title.".into(),
        });
        view! { (items) ul(class="hint caveats") { (caveats) } p(class="hint") { (status) } }
    }
}

#[inline(never)]
pub fn menu(app: App) -> View {
    let (is_open, progress) = (create_signal(false), create_signal(None));
    let face = view! { (Icon::Download) span(class="wide-only") { "Export" } };
    dropdown("button plain", "Export", face, is_open, move || Exporter { app, progress }.list())
}
