//! One worker, which is started when it is needed and given up if it crashes or goes silent.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use downhill_worker::{TICK, Watchdog};
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, Worker};

use crate::browser::{after, listen, when_settled};

#[wasm_bindgen]
extern "C" {
    /// See `www/start.js`.
    #[wasm_bindgen(js_namespace = downhill, js_name = worker)]
    fn start_worker(name: &str, parts: Vec<String>) -> js_sys::Promise;
}

/// Why a message never came. The worker has been stopped.
#[derive(Clone, Copy)]
pub enum Loss {
    Crashed,
    Silent,
}

type Callback<T> = Cell<Option<Box<dyn FnOnce(T)>>>;

#[derive(Default)]
pub struct Client {
    /// That of a program of its own, or else of a job that the page's program does.
    program: &'static str,
    /// The parts of the page's program that it starts with.
    parts: Vec<String>,
    /// With the scope of its listeners.
    running: RefCell<Option<(Worker, NodeHandle)>>,
    is_starting: Cell<bool>,
    on_start: Callback<Result<(), String>>,
    on_message: Callback<Result<JsValue, Loss>>,
    watchdog: RefCell<Watchdog>,
    is_ticking: Cell<bool>,
}

impl Client {
    pub fn new(program: &'static str) -> Rc<Self> {
        Self::with_parts(program, &[])
    }

    pub fn with_parts(program: &'static str, parts: &[&str]) -> Rc<Self> {
        Rc::new(Self { program, parts: parts.iter().map(|&part| part.into()).collect(), ..Self::default() })
    }

    pub fn is_running(&self) -> bool {
        self.running.borrow().is_some()
    }

    /// Downloads the program if need be. Of several calls that wait for one start, only the last is answered.
    pub fn start(self: &Rc<Self>, then: impl FnOnce(Result<(), String>) + 'static) {
        if self.is_running() {
            return then(Ok(()));
        }
        self.on_start.set(Some(Box::new(then)));
        if self.is_starting.replace(true) {
            return;
        }
        let this = self.clone();
        when_settled(start_worker(self.program, self.parts.clone()), move |started| {
            this.is_starting.set(false);
            let outcome = started.map(|worker| this.adopt(worker.unchecked_into()));
            match this.on_start.take() {
                Some(then) => then(outcome),
                None => this.stop(),
            }
        });
    }

    fn adopt(self: &Rc<Self>, worker: Worker) {
        let (on_message, on_error) = (self.clone(), self.clone());
        let listeners = create_child_scope(|| {
            listen(&worker, "message", move |event: MessageEvent| on_message.hear(Ok(event.data())));
            listen(&worker, "error", move |event: Event| {
                event.prevent_default();
                on_error.hear(Err(Loss::Crashed));
            });
        });
        self.running.replace(Some((worker, listeners)));
    }

    pub fn post(&self, message: &JsValue) {
        if let Some((worker, _)) = &*self.running.borrow() {
            worker.post_message(message).expect("plain data can be posted");
        }
    }

    /// Waits for the worker's next message, which should come within `patience` milliseconds.
    pub fn receive(self: &Rc<Self>, patience: f64, then: impl FnOnce(Result<JsValue, Loss>) + 'static) {
        self.on_message.set(Some(Box::new(then)));
        self.watchdog.borrow_mut().expect_reply(patience);
        self.keep_ticking();
    }

    fn keep_ticking(self: &Rc<Self>) {
        if !self.watchdog.borrow().is_waiting() || self.is_ticking.replace(true) {
            return;
        }
        let this = self.clone();
        after(TICK, move || {
            this.is_ticking.set(false);
            let is_overdue = this.watchdog.borrow_mut().tick();
            if is_overdue { this.hear(Err(Loss::Silent)) } else { this.keep_ticking() }
        });
    }

    fn hear(&self, message: Result<JsValue, Loss>) {
        let then = self.on_message.take();
        self.watchdog.borrow_mut().stand_down();
        if message.is_err() {
            self.stop();
        }
        if let Some(then) = then {
            then(message);
        }
    }

    /// Ends the worker and frees its memory. Nothing that was awaited is answered.
    pub fn stop(&self) {
        self.on_start.set(None);
        self.on_message.set(None);
        self.watchdog.borrow_mut().stand_down();
        if let Some((worker, listeners)) = self.running.take() {
            worker.terminate();
            // One of the listeners may be running now.
            after(0, move || listeners.dispose());
        }
    }
}
