//! A training worker, with one request at a time. It is sent each part of the program that a request turns out to need.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use downhill_document::Document;
use downhill_worker::{Download, GRACE, Job, Outcome, Reply, Request, patience};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::client::{Client, Loss};
use super::mnist;
use super::mnist::Transfer;
use crate::browser::{after, when_settled};
use crate::storage::blobs;

#[wasm_bindgen]
extern "C" {
    /// A module that a worker adds to its program when it is posted. The window adds it first, since it may hold the code that
    /// draws the worker's answer. See `www/start.js`.
    #[wasm_bindgen(js_namespace = downhill, js_name = partForWorker)]
    fn compiled_part(name: &str) -> js_sys::Promise;
}

/// A request that waits for a download is answered after so many milliseconds, so that a newer one can take over.
const WAIT: i32 = 100;

struct Pending {
    doc: Rc<Document>,
    job: Job,
    then: Box<dyn FnOnce(Outcome)>,

    /// It was cancelled while its worker was starting.
    is_cancelled: bool,
}

/// What the running worker has been sent.
#[derive(Default)]
struct Held {
    doc: Rc<Document>,
    has_mnist: bool,
    /// The id of the large table whose cells were looked for.
    table: String,
}

pub struct Trainer {
    client: Rc<Client>,
    held: RefCell<Held>,
    pending: RefCell<Option<Pending>>,
    /// Counts the times that a request was begun or ended, so that a callback can tell that it is too late.
    turn: Cell<u64>,
}

impl Trainer {
    pub fn new() -> Rc<Self> {
        let (held, pending, turn) = Default::default();
        Rc::new(Self { client: Client::new("trainer"), held, pending, turn })
    }

    pub fn is_busy(&self) -> bool {
        self.pending.borrow().is_some()
    }

    pub fn ask(self: &Rc<Self>, doc: Rc<Document>, job: Job, then: impl FnOnce(Outcome) + 'static) {
        self.pending.replace(Some(Pending { doc, job, then: Box::new(then), is_cancelled: false }));
        self.send();
    }

    /// Replaces the worker unless it answers within [`GRACE`].
    pub fn cancel(self: &Rc<Self>) {
        let abandon = |this: &Rc<Self>, ()| {
            this.client.stop();
            this.finish(Outcome::Abandoned);
        };
        if self.is_busy() && self.client.is_running() {
            let abandon = self.unless_late(abandon);
            after(GRACE, move || abandon(()));
        } else if let Some(pending) = &mut *self.pending.borrow_mut() {
            pending.is_cancelled = true;
        }
    }

    /// Frees its memory. Another request would start it again.
    pub fn stop(&self) {
        self.client.stop();
    }

    /// A callback that does nothing once the present request has been answered or sent afresh.
    fn unless_late<T, F: FnOnce(&Rc<Self>, T)>(self: &Rc<Self>, run: F) -> impl FnOnce(T) + use<T, F> {
        let (this, turn) = (self.clone(), self.turn.get());
        move |value| {
            if this.turn.get() == turn {
                run(&this, value);
            }
        }
    }

    /// Takes the next step towards posting the pending request. Each step that must wait comes back here.
    fn send(self: &Rc<Self>) {
        let pending =
            self.pending.borrow().as_ref().map(|next| (next.doc.clone(), next.job, next.is_cancelled));
        let Some((doc, job, is_cancelled)) = pending else { return };
        if is_cancelled {
            return self.finish(Outcome::Abandoned);
        }
        let client = &self.client;
        if !client.is_running() {
            self.held.take();
            return client.start(self.unless_late(|this, started| match started {
                Ok(()) => this.send(),
                Err(cause) => this.finish(Outcome::NeverStarted(cause)),
            }));
        }
        if !(self.supply_table(&doc) && self.supply_mnist(&doc)) {
            return;
        }
        let known = std::mem::replace(&mut self.held.borrow_mut().doc, doc.clone());
        let request = Request { edits: doc.differences(&known), job };
        client.post(&serde_wasm_bindgen::to_value(&request).expect("a request is plain data"));
        let this = self.clone();
        client.receive(patience(&doc, job), move |message| {
            match message.map(|bytes| Reply::from_bytes(&Uint8Array::from(bytes).to_vec())) {
                Ok(Some(Reply::NotLoaded(part))) => this.supply_part(&part),
                Ok(Some(reply)) => this.finish(Outcome::Replied(reply)),
                Err(Loss::Silent) => this.finish(Outcome::Abandoned),
                Ok(None) | Err(Loss::Crashed) => {
                    this.client.stop();
                    this.finish(Outcome::Died);
                }
            }
        });
    }

    fn supply_part(self: &Rc<Self>, part: &str) {
        self.finish_after_wait(Outcome::Waiting(Download::Part));
        when_settled(
            compiled_part(part),
            self.unless_late(|this, module| match module {
                Ok(module) => {
                    this.client.post(&module);
                    this.turn.update(|turn| turn + 1);
                    this.send();
                }
                Err(cause) => this.finish(Outcome::NeverStarted(cause)),
            }),
        );
    }

    /// A request holds only the outline of a large table, so its cells go first. Tells whether they have.
    fn supply_table(self: &Rc<Self>, doc: &Document) -> bool {
        let id = doc
            .tables()
            .into_iter()
            .find(|table| table.is_outline())
            .map_or_default(|table| table.id.clone());
        if self.held.borrow().table == id || id.is_empty() {
            self.held.borrow_mut().table = id;
            return true;
        }
        blobs::fetch(
            &id.clone(),
            self.unless_late(move |this, cells: Option<web_sys::Blob>| {
                cells.iter().for_each(|cells| this.client.post(cells));
                this.held.borrow_mut().table = id;
                this.send();
                // The cells may yet arrive, in a demo file.
                if cells.is_none() {
                    this.held.borrow_mut().table.clear();
                }
            }),
        );
        false
    }

    fn supply_mnist(self: &Rc<Self>, doc: &Document) -> bool {
        if self.held.borrow().has_mnist || !mnist::is_needed_by(doc) {
            return true;
        }
        match mnist::poll() {
            Transfer::Going(share) => self.finish_after_wait(Outcome::Waiting(Download::Mnist(share))),
            Transfer::Failed(cause) => self.finish_after_wait(Outcome::NeverStarted(cause)),
            Transfer::Done(file) => {
                self.client.post(&file);
                self.held.borrow_mut().has_mnist = true;
            }
        }
        self.held.borrow().has_mnist
    }

    fn finish_after_wait(self: &Rc<Self>, outcome: Outcome) {
        let finish = self.unless_late(|this, outcome| this.finish(outcome));
        after(WAIT, move || finish(outcome));
    }

    fn finish(&self, outcome: Outcome) {
        self.turn.update(|turn| turn + 1);
        if let Some(pending) = self.pending.take() {
            (pending.then)(outcome);
        }
    }

    /// Asks until the job is over. `progress` hears the share that is done, and can end the job by returning false.
    pub fn complete(
        self: Rc<Self>,
        doc: Rc<Document>,
        job: Job,
        progress: Rc<dyn Fn(f64) -> bool>,
        then: Box<dyn FnOnce(Result<Reply, String>)>,
    ) {
        self.clone().ask(doc.clone(), job, move |outcome| {
            let share = match outcome {
                Outcome::Replied(Reply::Working(share, _)) => share,
                Outcome::Waiting(_) | Outcome::Abandoned => 0.0,
                Outcome::Replied(Reply::Failed(cause)) | Outcome::NeverStarted(cause) => {
                    return then(Err(cause));
                }
                Outcome::Died => {
                    return then(Err(
                        "The work stopped unexpectedly. It may be too large for this tab.".into()
                    ));
                }
                Outcome::Replied(reply) => return then(Ok(reply)),
            };
            if progress(share) {
                self.complete(doc, job, progress, then);
            }
        });
    }
}

/// Does one job in a worker of its own, so that the picture on screen is not held up.
pub fn run_once(
    doc: Document,
    job: Job,
    progress: impl Fn(f64) + 'static,
    then: impl FnOnce(Result<Reply, String>) + 'static,
) {
    let trainer = Trainer::new();
    let progress = move |share| {
        progress(share);
        true
    };
    trainer.clone().complete(
        doc.into(),
        job,
        Rc::new(progress),
        Box::new(move |outcome| {
            trainer.stop();
            then(outcome);
        }),
    );
}
