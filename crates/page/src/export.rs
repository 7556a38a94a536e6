//! The Export menu. A worker of its own makes each file, so the picture on screen is never held up.

use downhill_common::format;
use downhill_core::Position;
use downhill_document::{Document, Page};
use downhill_export::{Export, caveats};
use downhill_run::{EVERY_EPOCH_UNTIL, Precision};
use downhill_worker::{Job, Reply};
use sycamore::prelude::*;

use crate::authoring::{Tool, ask_for};
use crate::download::download;
use crate::reactive::{live, selector};
use crate::state::App;
use crate::widgets::{Icon, button, dropdown};
use crate::workers::run_once;

const ITEMS: [(Export, &str); 5] = [
    (Export::Losses, "Loss history"),
    (Export::Data, "Data"),
    (Export::Predictions, "Predictions"),
    (Export::Weights, "Weights"),
    (Export::Script, "PyTorch script"),
];

fn detail(export: Export, doc: &Document) -> String {
    let is_compared = !doc.compared_runs().is_empty();
    let (detail, among_others) = match export {
        Export::Losses if doc.at.position.epoch > EVERY_EPOCH_UNTIL => {
            (format!("CSV, every epoch to {EVERY_EPOCH_UNTIL} and then fewer"), ", for every compared run")
        }
        Export::Losses => ("CSV, a row for each epoch so far".into(), ", for every compared run"),
        Export::Data => ("CSV, with the split into training and test".into(), ", of the run you follow"),
        Export::Predictions => ("CSV, for every row".into(), ", by the run you follow"),
        Export::Weights => ("safetensors, as they are now".into(), " in the run you follow"),
        Export::Script => ("The same data, network, start and training".into(), " as the run you follow"),
    };
    detail + if is_compared { among_others } else { "" }
}

/// Beyond this, the usual run in 32 bits may no longer match its script.
const STEADY_EPOCHS: u32 = 100;
const DRIFT: &str = "PyTorch rounds differently, so a long run can drift. 64-bit precision keeps them close.";

/// The run that a file is made from. A script that trained for no epochs would be of no use.
fn subject(doc: &Document, export: Export) -> Document {
    let mut subject = if export == Export::Losses { doc.clone() } else { doc.config().into() };
    subject.move_to(match export {
        Export::Data => Position::START,
        Export::Script if doc.position() <= Position::epoch(0) => Position::epoch(doc.run.epochs),
        _ => doc.position(),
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
    fn save(self, export: Export) {
        let (doc, (name, kind)) = (subject(&self.app.current(), export), export.file());
        self.progress.set(Some(0.0));
        run_once(
            doc,
            Job::Export(export),
            move |share| self.progress.set(Some(share)),
            move |reply| {
                match reply.and_then(Reply::into_file) {
                    Ok(file) => download(name, kind, &file),
                    Err(cause) => self.app.notify(vec![cause]),
                }
                self.progress.set(None);
            },
        );
    }

    fn list(self, is_open: Signal<bool>) -> View {
        let item = |(export, name): (Export, &'static str)| {
            let detail = selector(move || detail(export, &self.app.doc.get_clone()));
            let start = move |_| self.save(export);
            view! {
                button(class="menu-item", disabled=self.progress.get().is_some(), on:click=start) {
                    strong { (name) } span(class="hint") { (detail) }
                }
            }
        };
        let items: Vec<View> =
            ITEMS.into_iter().filter(|(export, _)| export.suits(&self.app.current().run)).map(item).collect();
        let caveats = selector(move || {
            let script = subject(&self.app.doc.get_clone(), Export::Script);
            let drifts = script.run.precision == Precision::F32 && script.at.position.epoch > STEADY_EPOCHS;
            [caveats(&script.run, script.position()), Vec::from_iter(drifts.then_some(DRIFT))].concat()
        });
        let caveats = live(move || {
            caveats.get_clone().into_iter().map(|caveat| view! { li { (caveat) } }).collect::<Vec<View>>()
        });
        let status = live(move || match self.progress.get() {
            Some(share) => format!("Making the file… {}", format::percent(share)),
            None => "To save one view, open its title.".into(),
        });
        let authored = |name: &'static str, detail: &'static str, message: fn() -> Tool| {
            let face = view! { strong { (name) } span(class="hint") { (detail) } };
            button("menu-item", face, move || {
                is_open.set(false);
                ask_for(message());
            })
        };
        let doc = self.app.current();
        let handout = doc
            .has_lesson()
            .then(|| authored("Handout", "Every step with its figures, to print", || Tool::Handout));
        let has_stage = matches!(doc.screen.page, Page::Playground | Page::Write) && !doc.is_slide();
        let stage = has_stage.then(|| {
            authored("Figure or GIF", "Of all the open views", || Tool::FigureDialog {
                subject: ".panels".into(),
            })
        });
        view! { (handout) (stage) (items) ul(class="hint caveats") { (caveats) } p(class="hint") { (status) } }
    }
}

#[inline(never)]
pub fn menu(app: App) -> View {
    let (is_open, progress) = (create_signal(false), create_signal(None));
    let face = view! { (Icon::Download) span(class="wide-only") { "Export" } };
    let has_run = app.watch(|doc| !matches!(doc.screen.page, Page::Practice | Page::Mark));
    let list = move || {
        let exporter = Exporter { app, progress };
        crate::parts::lazy!(app, menus, |_, exporter, is_open| exporter.list(is_open), exporter: Exporter, is_open: Signal<bool>)
    };
    crate::widgets::only_if(move || has_run.get(), dropdown("button plain", "Export", face, is_open, list))
}
