//! The worker that typesets lessons and draws QR codes. It is started by the first order.

use std::cell::RefCell;
use std::collections::VecDeque;

use downhill_lab::lesson::scribe::Order;
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, MessageEvent, Worker};

use super::worker::start_worker;
use crate::browser::{listen, when_settled};
use crate::reactive::{effect, selector};

type Texts = Result<Vec<String>, String>;
type Then = Box<dyn FnOnce(Texts)>;

thread_local! {
    static WORKER: RefCell<Option<Worker>> = const { RefCell::new(None) };
    /// The first of these is being worked on.
    static ORDERS: RefCell<VecDeque<(Order, Then)>> = const { RefCell::new(VecDeque::new()) };
}

pub fn order(order: Order, then: impl FnOnce(Texts) + 'static) {
    ORDERS.with_borrow_mut(|orders| orders.push_back((order, Box::new(then))));
    if ORDERS.with_borrow(VecDeque::len) == 1 {
        send();
    }
}

/// The answer to an order that is placed again whenever it changes. It is empty while it is awaited.
pub fn written(wanted: impl Fn() -> Order + 'static) -> ReadSignal<Texts> {
    let (wanted, texts) = (selector(wanted), create_signal(Ok(Vec::new())));
    effect(move || {
        let placed = wanted.get_clone();
        texts.set(Ok(Vec::new()));
        order(placed.clone(), move |answer| {
            if texts.is_alive() && wanted.with_untracked(|wanted| *wanted == placed) {
                texts.set(answer);
            }
        });
    });
    *texts
}

fn send() {
    let Some(message) = ORDERS.with_borrow(|orders| serde_wasm_bindgen::to_value(&orders.front()?.0).ok())
    else {
        return;
    };
    match WORKER.with_borrow(Clone::clone) {
        Some(worker) => worker.post_message(&message).expect("plain data can be posted"),
        None => when_settled(start_worker("scribe"), |started| match started {
            Ok(worker) => adopt(worker.unchecked_into()),
            Err(cause) => finish(Err(cause)),
        }),
    }
}

fn adopt(worker: Worker) {
    listen(&worker, "message", |event: MessageEvent| {
        finish(serde_wasm_bindgen::from_value(event.data()).map_err(|error| error.to_string()));
    });
    listen(&worker, "error", |event: Event| {
        event.prevent_default();
        WORKER.take().iter().for_each(Worker::terminate);
        finish(Err("These notes could not be typeset.".into()));
    });
    WORKER.set(Some(worker));
    send();
}

fn finish(answer: Texts) {
    let done = ORDERS.with_borrow_mut(VecDeque::pop_front);
    send();
    if let Some((_, then)) = done {
        then(answer);
    }
}
