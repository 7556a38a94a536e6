//! The workers' message loop.

use downhill_data::mnist;
use downhill_worker::{Abilities, Session};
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

/// Runs a training worker. The page's own module does so with the basic abilities, and `bin/trainer.rs` with all.
pub fn serve(abilities: Abilities) {
    let (mut session, clock) =
        (Session::new(abilities), scope().performance().expect("a worker has a clock"));
    listen(move |message| match message.dyn_into::<Blob>() {
        Ok(table) => {
            session.supply(FileReaderSync::new()?.read_as_text(&table)?);
            Ok(())
        }
        Err(message) => reply(message, |request| session.respond(request, &|| clock.now())),
    });
}
