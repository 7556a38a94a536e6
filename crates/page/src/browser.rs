//! Thin wrappers over the browser's callbacks, which run inside the reactive scope that set them up.

use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Event, EventTarget, HtmlInputElement, PointerEvent};

#[wasm_bindgen]
extern "C" {
    /// The bytes of one of the site's files. `report`, if it is a function, hears what share has arrived.
    #[wasm_bindgen(js_namespace = downhill)]
    pub fn asset(name: &str, report: &JsValue) -> js_sys::Promise;
}

/// Listens until the present scope ends.
pub fn listen<E: JsCast>(target: &EventTarget, name: &'static str, mut handle: impl FnMut(E) + 'static) {
    listen_boxed(target.clone(), name, Box::new(move |event| handle(event.unchecked_into())));
}

#[inline(never)]
fn listen_boxed(target: EventTarget, name: &'static str, mut handle: Box<dyn FnMut(Event)>) {
    let scope = use_current_scope();
    let handler = Closure::<dyn FnMut(Event)>::new(move |event| scope.run_in(|| handle(event)));
    let _ = target.add_event_listener_with_callback(name, handler.as_ref().unchecked_ref());
    on_cleanup(move || {
        let _ = target.remove_event_listener_with_callback(name, handler.as_ref().unchecked_ref());
    });
}

#[inline(never)]
fn once(run: Box<dyn FnOnce()>) -> js_sys::Function {
    let scope = use_global_scope();
    Closure::once_into_js(move || scope.run_in(run)).unchecked_into()
}

pub fn after(milliseconds: i32, run: impl FnOnce() + 'static) {
    let _ =
        window().set_timeout_with_callback_and_timeout_and_arguments_0(&once(Box::new(run)), milliseconds);
}

/// Runs once the present task is over, and before anything is painted.
pub fn soon(run: impl FnOnce() + 'static) {
    window().queue_microtask(&once(Box::new(run)));
}

pub fn next_frame(run: impl FnOnce() + 'static) {
    let _ = window().request_animation_frame(&once(Box::new(run)));
}

/// Runs `then` with what a promise comes to, or with the message of its error.
pub fn when_settled(promise: js_sys::Promise, then: impl FnOnce(Result<JsValue, String>) + 'static) {
    await_boxed(promise, Box::new(then));
}

#[inline(never)]
fn await_boxed(promise: js_sys::Promise, then: Box<dyn FnOnce(Result<JsValue, String>)>) {
    let scope = use_global_scope();
    wasm_bindgen_futures::spawn_local(async move {
        let outcome = wasm_bindgen_futures::JsFuture::from(promise).await;
        scope.run_in(|| {
            then(outcome.map_err(|error| error.unchecked_into::<js_sys::Error>().message().into()))
        });
    });
}

/// In milliseconds.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |clock| clock.now())
}

pub fn matches_media(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

pub fn find(selector: &str) -> Option<web_sys::Element> {
    document().query_selector(selector).ok()?
}

/// The input or menu that an event came from. Both have a `value`.
pub fn field_of(event: &Event) -> HtmlInputElement {
    event.target().expect("a dispatched event has a target").unchecked_into()
}

/// Keeps a drag with the element on which it began.
pub fn capture(event: &PointerEvent) {
    let _ = field_of(event).set_pointer_capture(event.pointer_id());
}

/// The way that an arrow key points, rightwards and downwards.
pub fn arrow(key: &str) -> Option<(f64, f64)> {
    match key {
        "ArrowLeft" => Some((-1.0, 0.0)),
        "ArrowRight" => Some((1.0, 0.0)),
        "ArrowUp" => Some((0.0, -1.0)),
        "ArrowDown" => Some((0.0, 1.0)),
        _ => None,
    }
}

#[wasm_bindgen]
extern "C" {
    /// Throws where there is no clipboard, as on a page served without TLS.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    pub fn write_to_clipboard(text: &str) -> Result<js_sys::Promise, JsValue>;
}
