//! What the author's tools share: notices, waiting, and having the page pose for a picture.

use downhill_document::{ControlName, Diagnosing, Document};
use js_sys::Promise;
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Element;

pub use crate::browser::find;
use crate::state::App;

pub fn notify(notice: impl Into<String>) {
    use_global_scope().run_in(use_context::<App>).notify(vec![notice.into()]);
}

pub fn find_all(within: &Element, selector: &str) -> Vec<Element> {
    let found = within.query_selector_all(selector).ok();
    found
        .iter()
        .flat_map(|list| (0..list.length()).filter_map(|at| list.item(at)))
        .map(JsCast::unchecked_into)
        .collect()
}

/// What a promise comes to, or the message of its error.
pub async fn outcome(promise: Promise) -> Result<JsValue, String> {
    JsFuture::from(promise).await.map_err(message)
}

pub fn message(error: JsValue) -> String {
    error.unchecked_into::<js_sys::Error>().message().into()
}

/// Runs some work, and makes a notice of its failure.
pub fn spawn(work: impl Future<Output = Result<(), String>> + 'static) {
    let (scope, mut work) = (use_global_scope(), Box::pin(work));
    // Signals and timers need a scope, whenever the work goes on.
    wasm_bindgen_futures::spawn_local(std::future::poll_fn(move |context| {
        scope.run_in(|| work.as_mut().poll(context).map(|outcome| outcome.unwrap_or_else(notify)))
    }));
}

async fn next_frame() {
    let _ = outcome(Promise::new(&mut |resolve, _| _ = window().request_animation_frame(&resolve))).await;
}

/// Has the page show a document, and waits until it has been drawn or `is_wanted` turns false. After the last, the caller
/// must end the pose.
pub async fn pose(app: App, mut doc: Document, is_wanted: impl Fn() -> bool) -> Result<(), String> {
    // Neither is in a picture, and both would take the processor from it.
    doc.screen.diagnosis = Diagnosing::Off;
    doc.screen.hide.push(ControlName::Sweep);
    app.pose(Some(doc.into()));
    // A chart is drawn again in the frame after its size is known.
    let mut settled_frames = 0;
    while settled_frames < 3 && is_wanted() {
        if find(".page[data-failed='true']").is_some() {
            return Err("This run could not be trained.".into());
        }
        settled_frames = if find(".page[data-settled='true']").is_some() { settled_frames + 1 } else { 0 };
        next_frame().await;
    }
    Ok(())
}
