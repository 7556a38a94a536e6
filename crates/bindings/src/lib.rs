//! The workers' message loop.

mod marker;

use downhill_common::deferred;
use downhill_data::mnist;
use downhill_worker::Session;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

/// Answers each message from the page. A panic reaches the page as the worker's `error` event.
pub fn answer<Q: DeserializeOwned, A: Serialize>(mut respond: impl FnMut(Q) -> A + 'static) {
    listen(move |message| reply(message, &mut respond));
}

fn reply<Q: DeserializeOwned, A: Serialize>(
    message: JsValue,
    respond: impl FnOnce(Q) -> A,
) -> Result<(), JsValue> {
    post(&serde_wasm_bindgen::to_value(&respond(serde_wasm_bindgen::from_value(message)?))?)
}

pub fn post(message: &JsValue) -> Result<(), JsValue> {
    scope().post_message(message)
}

pub fn listen(mut hear: impl FnMut(JsValue) -> Result<(), JsValue> + 'static) {
    console_error_panic_hook::set_once();
    let handler =
        Closure::<dyn FnMut(MessageEvent) -> Result<(), JsValue>>::new(move |event: MessageEvent| {
            if let Some(file) = event.data().dyn_ref::<js_sys::Uint8Array>() {
                mnist::keep(file.to_vec());
                return Ok(());
            }
            hear(event.data())
        });
    scope().set_onmessage(Some(handler.into_js_value().unchecked_ref()));
}

/// Runs the page's program as the worker that its name says.
pub fn serve() {
    type Hear = fn(JsValue) -> Result<(), JsValue>;
    let hear = match scope().name().as_str() {
        "typesetter" => {
            deferred!(typesetter: Hear = |message| reply(message, downhill_worker::typesetting::fulfil))
        }
        "marker" => deferred!(marker: Hear = |message| marker::mark(message.unchecked_ref())),
        _ => return train(),
    };
    listen(move |message| hear.get().expect("the loader has added this part")(message));
}

fn train() {
    let (mut session, clock) = (Session::default(), scope().performance().expect("a worker has a clock"));
    listen(move |message| match message.dyn_into::<Blob>() {
        Ok(table) => {
            session.supply(FileReaderSync::new()?.read_as_text(&table)?);
            Ok(())
        }
        Err(request) => {
            let reply = session.respond(serde_wasm_bindgen::from_value(request)?, &|| clock.now());
            post(&js_sys::Uint8Array::from(&reply.to_bytes()[..]))
        }
    });
}
