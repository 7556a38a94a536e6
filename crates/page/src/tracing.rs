//! Asks an element on the page for its shapes, by a DOM event, so that a figure can be made of whatever is there.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{CustomEvent, CustomEventInit, EventTarget};

use crate::browser::listen;

/// Returns the event's detail, to which its listener may have added an answer.
pub fn dispatch(target: &EventTarget, name: &str, message: &impl Serialize) -> JsValue {
    let (options, detail) = (
        CustomEventInit::new(),
        js_sys::Array::of1(&serde_wasm_bindgen::to_value(message).expect("a message is plain data")),
    );
    options.set_detail(&detail);
    let _ =
        CustomEvent::new_with_event_init_dict(name, &options).and_then(|event| target.dispatch_event(&event));
    detail.get(1)
}

/// Answers each such event until the present scope ends.
pub fn answer<Q: DeserializeOwned, A: Serialize>(
    target: &EventTarget,
    name: &'static str,
    respond: impl Fn(Q) -> A + 'static,
) {
    listen(target, name, move |event: CustomEvent| {
        let detail: js_sys::Array = event.detail().unchecked_into();
        if let Ok(Ok(answer)) = serde_wasm_bindgen::from_value(detail.get(0))
            .map(|asked| serde_wasm_bindgen::to_value(&untrack(|| respond(asked))))
        {
            detail.push(&answer);
        }
    });
}

/// Asks a chart for its shapes as SVG, or a panel for its [`Caption`].
pub const TRACE: &str = "downhill-trace";

#[derive(Default, Serialize, Deserialize)]
pub struct Caption {
    /// The SVG shapes of its title and key.
    pub shapes: String,
    pub height: f64,
    /// The titles of the horizontal and the upright axis, where its chart draws none.
    pub axes: Option<(String, String)>,
}
