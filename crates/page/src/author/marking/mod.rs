//! The marking page: the lecturer's own copy and a class's hand-ins go in, and a worker marks them.

mod kept;
mod results;

use std::rc::Rc;

use downhill_common::format;
use downhill_coursework::marking::{Homework, Report};
use downhill_document::{Document, Page, lecture};
use downhill_worker::Marked;
use js_sys::{Array, Promise};
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{DataTransfer, DragEvent, Event, File};

use super::page::{self, outcome};
use crate::browser::{asset, field_of, listen, when_settled};
use crate::lecture_file;
use crate::reactive::{derived, live, when};
use crate::state::App;
use crate::storage::drafts;
use crate::widgets::button;
use crate::workers::{Client, mnist};

/// In milliseconds, for one student's tasks or for unpacking.
const PATIENCE: f64 = 600_000.0;

#[wasm_bindgen]
extern "C" {
    /// See `www/start.js`.
    #[wasm_bindgen(js_namespace = downhill, js_name = droppedFiles)]
    fn dropped_files(transfer: &DataTransfer) -> Promise;
}

/// The lecturer's own copy.
#[derive(Clone, PartialEq)]
struct OwnCopy {
    markdown: String,
    blank: Report,
    needs_mnist: bool,
}

#[derive(Clone, Copy)]
struct Marking {
    app: App,
    copy: Signal<Option<OwnCopy>>,
    /// Pairs of a path and a file.
    files: Signal<Array>,
    worker: Signal<Rc<Client>>,
    progress: Signal<Option<f64>>,
    report: Signal<Option<Report>>,
    /// The page began with the results of files that it no longer has.
    is_restored: Signal<bool>,
}

impl Marking {
    fn take_copy(self, markdown: String) -> Result<(), String> {
        // This also puts a large table where links to students' runs will find it.
        lecture_file::read(self.app, Ok((&markdown).into()))?;
        let homework = Homework::read(&markdown)?;
        let needs_mnist = homework.starts().any(|start| mnist::is_needed_by(&start));
        self.copy.set(Some(OwnCopy { markdown, blank: homework.blank_report(), needs_mnist }));
        Ok(())
    }

    /// A Markdown file that lies in no folder is the lecturer's copy.
    async fn take_files(self, pairs: Array) -> Result<(), String> {
        let mut refusal = Ok(());
        self.app.notify(Vec::new());
        for pair in pairs.iter().map(JsCast::unchecked_into::<Array>) {
            let (path, file): (_, File) =
                (pair.get(0).as_string().unwrap_or_default(), pair.get(1).unchecked_into());
            if lecture_file::is_lecture(&file) && !path.contains('/') {
                let text = outcome(lecture_file::text_of(&file))
                    .await
                    .map(|text| text.as_string().unwrap_or_default());
                let taken = text.and_then(|text| self.take_copy(text));
                refusal =
                    refusal.and(taken.map_err(|cause| format!("“{path}” cannot be marked against. {cause}")));
            } else {
                self.files.update(|files| files.push(&pair));
            }
        }
        self.begin();
        refusal
    }

    fn stop(self) {
        self.worker.get_clone_untracked().stop();
        self.progress.set(None);
    }

    fn fail(self, cause: &str) {
        self.stop();
        page::notify(format!("The hand-ins were not marked. {cause}"));
    }

    fn begin(self) {
        let (files, worker) = (self.files.get_clone_untracked(), self.worker.get_clone_untracked());
        let Some(copy) = self.copy.get_clone_untracked().filter(|_| files.length() > 0) else { return };
        self.stop();
        self.report.set(None);
        self.progress.set(Some(0.0));
        let digits = if copy.needs_mnist {
            asset("mnist.bin", &JsValue::UNDEFINED)
        } else {
            Promise::resolve(&JsValue::UNDEFINED)
        };
        when_settled(digits, move |digits| {
            worker.clone().start(move |started| match started.and(digits) {
                Ok(digits) => {
                    if copy.needs_mnist {
                        worker.post(&digits);
                    }
                    worker.post(&Array::of2(&copy.markdown.into(), &files));
                    self.receive();
                }
                Err(cause) => self.fail(&cause),
            })
        });
    }

    fn receive(self) {
        self.worker.get_clone_untracked().receive(PATIENCE, move |message| {
            match message.map(serde_wasm_bindgen::from_value) {
                Ok(Ok(Marked::Working(share))) => {
                    self.progress.set(Some(share));
                    self.receive();
                }
                Ok(Ok(Marked::Done(report))) => {
                    self.stop();
                    kept::keep_report(Some(&report));
                    self.report.set(Some(report));
                }
                Ok(Ok(Marked::Refused(cause))) => self.fail(&cause),
                _ => self.fail("The work stopped unexpectedly, perhaps for lack of memory."),
            }
        });
    }

    fn picker(self, words: &'static str, is_folder: bool) -> View {
        let pick = move |event: Event| {
            let (field, pairs) = (field_of(&event), Array::new());
            for file in
                field.files().iter().flat_map(|files| (0..files.length()).filter_map(|at| files.get(at)))
            {
                let path =
                    js_sys::Reflect::get(&file, &"webkitRelativePath".into()).ok().filter(JsValue::is_truthy);
                pairs.push(&Array::of2(&path.unwrap_or(file.name().into()), &file));
            }
            field.set_value("");
            page::spawn(self.take_files(pairs));
        };
        view! { label(class="button") { (words) input(r#type="file", multiple=true, prop:webkitdirectory=is_folder, on:change=pick) } }
    }

    /// The homework that has been written in this browser.
    fn drafts(self) -> Vec<View> {
        let offer = |doc: Document| {
            let title = doc.open_lesson().unwrap_or_default().title;
            button("chip", title.clone(), move || match self.take_copy(lecture::write(&doc.lesson)) {
                Ok(()) => self.begin(),
                Err(cause) => page::notify(format!("“{title}” cannot be marked against. {cause}")),
            })
        };
        drafts::all()
            .into_iter()
            .map(|(_, draft)| draft.doc)
            .filter(Document::is_homework)
            .map(offer)
            .collect()
    }

    fn view(self) -> View {
        listen(&window(), "drop", move |event: DragEvent| {
            if let Some(files) = event.data_transfer().map(|transfer| dropped_files(&transfer)) {
                page::spawn(async move { self.take_files(outcome(files).await?.unchecked_into()).await });
            }
        });
        let copy = derived(*self.copy, |copy| match copy {
            Some(OwnCopy { blank, .. }) => {
                format!("“{}”: {}.", blank.title, format::counted(blank.tasks.len(), "task"))
            }
            None => "The Markdown file with the keys in it.".into(),
        });
        let files = live(move || match (self.files.with(Array::length), self.report.with(Option::is_some)) {
            (0, false) => "Files, a folder, or your course platform's zip.".into(),
            (0, true) => "To add to these results after a reload, open all the files again.".into(),
            (count, _) if self.is_restored.get() => {
                format!(
                    "{} so far. The results from before the reload are replaced, so open all the files.",
                    format::counted(count as usize, "file")
                )
            }
            (count, _) => format!("{} so far. You can add more.", format::counted(count as usize, "file")),
        });
        let clear = when(
            crate::reactive::selector(move || {
                self.files.with(Array::length) > 0 || self.report.with(Option::is_some)
            }),
            move || {
                button("button plain", "Clear", move || {
                    self.stop();
                    self.files.set(Array::new());
                    self.report.set(None);
                    self.is_restored.set(false);
                    kept::keep_report(None);
                })
            },
        );
        let progress = when(derived(*self.progress, Option::is_some), move || {
            let stop = button("button", "Stop", move || self.stop());
            view! { div(class="marking-progress") { "Training every run again" progress(aria-label="Marking", value=self.progress.get().unwrap_or(0.0).to_string()) (stop) } }
        });
        let results = live(on(self.report, move || self.report.get_clone().map(results::results)));
        let (open, drafts) = (self.picker("Open your copy…", false), self.drafts());
        let pickers = vec![self.picker("Open hand-ins…", false), self.picker("Open a folder…", true), clear];
        view! {
            main(class="lesson-index marking") {
                div(class="index-head") {
                    div { h2 { "Marking" } p { "Drop your copy and the hand-ins anywhere on this page. Nothing leaves this computer." } }
                }
                div(class="marking-inputs") {
                    section { h3 { "Your copy" } p { (copy) } div(class="table-buttons") { (open) (drafts) } }
                    section { h3 { "Hand-ins" } p { (files) } div(class="table-buttons") { (pickers) } }
                }
                (progress) (results)
            }
        }
    }
}

/// Its files and results outlast a visit to another page.
pub fn page(app: App) -> View {
    let report = kept::report();
    let marking = Marking {
        app,
        copy: create_signal(None),
        files: create_signal(Array::new()),
        worker: create_signal(Client::with_parts(
            "marker",
            &[&["marker"], &downhill_run::OPTIONAL_PARTS[..]].concat(),
        )),
        progress: create_signal(None),
        is_restored: create_signal(report.is_some()),
        report: create_signal(report),
    };
    when(app.watch(|doc| doc.screen.page == Page::Mark), move || marking.view())
}
