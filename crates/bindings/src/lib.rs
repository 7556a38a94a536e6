//! A worker's message loop. The two binaries differ only in what they are built with.

use downhill_lab::Extras;
use downhill_lab::session::Session;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// Answers each request from the page. A panic reaches the page as the worker's `error` event.
pub fn serve(extras: Extras) {
    console_error_panic_hook::set_once();
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let (page, clock) = (scope.clone(), scope.performance().expect("a worker has a clock"));
    let mut session = Session::new(extras);
    let answer =
        Closure::<dyn FnMut(MessageEvent) -> Result<(), JsValue>>::new(move |event: MessageEvent| {
            let reply = session.respond(serde_wasm_bindgen::from_value(event.data())?, &|| clock.now());
            page.post_message(&serde_wasm_bindgen::to_value(&reply)?)
        });
    scope.set_onmessage(Some(answer.into_js_value().unchecked_ref()));
}
