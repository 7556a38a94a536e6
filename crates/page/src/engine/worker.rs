//! One worker, with at most one request in flight. It is started when first needed, and again if it dies.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use downhill_lab::Extras;
use downhill_lab::messages::{Job, Reply, Request};
use downhill_lab::settings::Settings;
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent};

use super::mnist::{self, Download};
use crate::browser::{after, listen, when_settled};
use crate::tables::shelf;

#[wasm_bindgen]
extern "C" {
    /// See `www/start.js`.
    #[wasm_bindgen(js_namespace = downhill, js_name = worker)]
    pub fn start_worker(name: &str) -> js_sys::Promise;
}

pub enum Outcome {
    Replied(Reply),
    /// It is gone, and the next request starts another.
    Died,
    NeverStarted(String),
}

pub type Then = Box<dyn FnOnce(Outcome)>;

struct Running {
    worker: web_sys::Worker,
    has_extras: bool,
    has_mnist: bool,
    /// The settings that it holds.
    settings: Rc<Settings>,
    /// The id of the large table whose cells it holds.
    table: String,
    listeners: NodeHandle,
}

#[derive(Default)]
pub struct Worker {
    running: RefCell<Option<Running>>,
    then: Cell<Option<Then>>,
    is_busy: Cell<bool>,
}

impl Worker {
    pub fn is_busy(&self) -> bool {
        self.is_busy.get()
    }

    pub fn ask(self: &Rc<Self>, settings: Rc<Settings>, job: Job, then: impl FnOnce(Outcome) + 'static) {
        self.is_busy.set(true);
        self.then.set(Some(Box::new(then)));
        let needs_extras = Extras::are_needed_by(&settings) || matches!(job, Job::Export(_));
        if self.running.borrow().as_ref().is_some_and(|running| running.has_extras || !needs_extras) {
            return self.post(settings, job);
        }
        let this = self.clone();
        when_settled(
            start_worker(if needs_extras { "trainer" } else { "page" }),
            move |started| match started {
                Ok(worker) => {
                    this.adopt(worker.unchecked_into(), needs_extras);
                    this.post(settings, job);
                }
                Err(cause) => this.finish(Outcome::NeverStarted(cause)),
            },
        );
    }

    fn adopt(self: &Rc<Self>, worker: web_sys::Worker, has_extras: bool) {
        let (on_reply, on_error) = (self.clone(), self.clone());
        let listeners = create_child_scope(|| {
            listen(&worker, "message", move |event: MessageEvent| {
                match serde_wasm_bindgen::from_value(event.data()) {
                    Ok(reply) => on_reply.finish(Outcome::Replied(reply)),
                    Err(_) => on_reply.bury(),
                }
            });
            listen(&worker, "error", move |event: Event| {
                event.prevent_default();
                on_error.bury();
            });
        });
        self.retire(Some(Running {
            worker,
            has_extras,
            has_mnist: false,
            settings: Rc::default(),
            table: String::new(),
            listeners,
        }));
    }

    fn retire(&self, successor: Option<Running>) {
        if let Some(Running { worker, listeners, .. }) = self.running.replace(successor) {
            worker.terminate();
            // One of the listeners may be running now.
            after(0, move || listeners.dispose());
        }
    }

    /// Frees its memory. Another request would start it again.
    pub fn stop(&self) {
        self.retire(None);
    }

    fn bury(&self) {
        self.stop();
        self.finish(Outcome::Died);
    }

    /// A request holds only the outline of a large table, so its cells go first.
    fn post(self: &Rc<Self>, settings: Rc<Settings>, job: Job) {
        let is_held = |running: &Running| running.table == settings.table.id;
        if !settings.table.is_outline() || self.running.borrow().as_ref().is_some_and(is_held) {
            return self.send(settings, job);
        }
        let this = self.clone();
        shelf::fetch(&settings.table.id.clone(), move |cells| {
            if let (Some(cells), Some(running)) = (cells, this.running.borrow_mut().as_mut()) {
                running.worker.post_message(&cells).expect("a blob can be posted");
                running.table.clone_from(&settings.table.id);
            }
            this.send(settings, job);
        });
    }

    fn send(self: &Rc<Self>, settings: Rc<Settings>, job: Job) {
        if let Some(running) = self.running.borrow_mut().as_mut() {
            if running.table != settings.table.id {
                running.table.clear();
            }
            if !running.has_mnist && mnist::is_needed_by(&settings) {
                let this = self.clone();
                match mnist::poll() {
                    // Answering now and then lets newer settings take over from a slow download.
                    Download::Going(share) => {
                        return after(100, move || {
                            this.finish(Outcome::Replied(Reply::Working(share, None)))
                        });
                    }
                    Download::Failed(cause) => {
                        return after(0, move || this.finish(Outcome::NeverStarted(cause)));
                    }
                    Download::Done(file) => running.has_mnist = running.worker.post_message(&file).is_ok(),
                }
            }
            let request = Request { edits: settings.differences(&running.settings), job };
            running.settings = settings;
            let message = serde_wasm_bindgen::to_value(&request).expect("a request is plain data");
            running.worker.post_message(&message).expect("plain data can be posted");
        }
    }

    fn finish(&self, outcome: Outcome) {
        self.is_busy.set(false);
        if let Some(then) = self.then.take() {
            then(outcome);
        }
    }
}
