//! The worker that typesets lessons and draws QR codes. It is started by the first order that is not for a built-in step.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use downhill_common::Choice;
use downhill_document::{CATALOGUE, Document};
use downhill_worker::typesetting::TypesetJob;
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;

use super::client::{Client, Loss};
use crate::browser::{after, when_settled};
use crate::reactive::{effect, selector};

/// Both in milliseconds.
const PATIENCE: f64 = 3000.0;
const FIRST_RETRY: i32 = 1000;

pub type Texts = Result<Vec<String>, String>;
type Then = Box<dyn FnOnce(Texts)>;

#[wasm_bindgen]
extern "C" {
    /// The texts that were typeset when the site was built. See `www/start.js`.
    #[wasm_bindgen(js_namespace = downhill, js_name = lessonStep)]
    fn built_in_step(lesson: &str, notation: &str, step: usize) -> js_sys::Promise;
}

thread_local! {
    static CLIENT: Rc<Client> = Client::with_parts("typesetter", &["typesetter"]);
    /// The first of these is being worked on.
    static ORDERS: RefCell<VecDeque<(TypesetJob, Then)>> = const { RefCell::new(VecDeque::new()) };
}

/// The job of typesetting a step of the open lesson, from 0.
pub fn step_job(doc: &Document, step: usize) -> TypesetJob {
    let (built_in, notes) = (doc.lesson.built_in.0, doc.lesson.notes.clone());
    TypesetJob::Step { built_in, notes, step, notation: doc.view.notation.name().into() }
}

pub fn order(job: TypesetJob, then: impl FnOnce(Texts) + 'static) {
    if let TypesetJob::Step { built_in: Some(index), notes, step, notation } = &job
        && notes.is_empty()
    {
        let read = |texts| serde_wasm_bindgen::from_value(texts).unwrap_or_default();
        return when_settled(built_in_step(CATALOGUE[*index].name, notation, *step), move |texts| {
            then(texts.map(read))
        });
    }
    ORDERS.with_borrow_mut(|orders| orders.push_back((job, Box::new(then))));
    if ORDERS.with_borrow(VecDeque::len) == 1 {
        send();
    }
}

/// The answer to an order that is placed again whenever it changes. It is empty while it is awaited.
pub fn written(wanted: impl Fn() -> TypesetJob + 'static) -> ReadSignal<Texts> {
    let (wanted, texts) = (selector(wanted), create_signal(Ok(Vec::new())));
    effect(move || {
        texts.set(Ok(Vec::new()));
        order_until_written(wanted.get_clone(), wanted, texts, FIRST_RETRY);
    });
    *texts
}

/// Tries again after a failed download, ever less often, for as long as the answer is wanted.
fn order_until_written(job: TypesetJob, wanted: ReadSignal<TypesetJob>, texts: Signal<Texts>, delay: i32) {
    let is_wanted = move |job: &TypesetJob| texts.is_alive() && wanted.with_untracked(|wanted| wanted == job);
    if !is_wanted(&job) {
        return;
    }
    order(job.clone(), move |answer| {
        if is_wanted(&job) {
            if answer.is_err() {
                after(delay, move || {
                    order_until_written(job, wanted, texts, (2 * delay).min(30 * FIRST_RETRY))
                });
            }
            texts.set(answer);
        }
    });
}

fn send() {
    let Some(message) = ORDERS.with_borrow(|orders| serde_wasm_bindgen::to_value(&orders.front()?.0).ok())
    else {
        return;
    };
    let client = CLIENT.with(Rc::clone);
    client.clone().start(move |started| {
        if let Err(cause) = started {
            return finish(Err(cause));
        }
        client.post(&message);
        client.receive(PATIENCE, |reply| match reply.map(serde_wasm_bindgen::from_value) {
            Ok(Ok(texts)) => finish(Ok(texts)),
            Err(Loss::Silent) => send(),
            Ok(Err(_)) | Err(Loss::Crashed) => finish(Err("These notes could not be typeset.".into())),
        });
    });
}

fn finish(answer: Texts) {
    let done = ORDERS.with_borrow_mut(VecDeque::pop_front);
    send();
    if let Some((_, then)) = done {
        then(answer);
    }
}
