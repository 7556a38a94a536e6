//! Downloads MNIST, once for all the workers.

use std::cell::RefCell;

use downhill_lab::format;
use downhill_lab::settings::{DataSet, Settings};
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;

use crate::browser::{asset, when_settled};
use crate::reactive::selector;
use crate::state::App;

#[derive(Clone)]
pub enum Download {
    /// The share that has arrived.
    Going(f64),
    Done(JsValue),
    Failed(String),
}

thread_local! {
    static DOWNLOAD: RefCell<Option<Download>> = const { RefCell::new(None) };
}

pub fn is_needed_by(settings: &Settings) -> bool {
    settings.data == DataSet::Mnist
        || settings.rivals().iter().any(|rival| rival.settings.data == DataSet::Mnist)
}

/// Starts the download if need be. A failure is told once, and the next call tries again.
pub fn poll() -> Download {
    let download = DOWNLOAD.take().unwrap_or_else(|| {
        let report = Closure::<dyn Fn(f64)>::new(|share| DOWNLOAD.set(Some(Download::Going(share))));
        when_settled(asset("mnist.bin", report.as_ref()), move |outcome| {
            drop(report);
            let failed = |cause| {
                Download::Failed(format!(
                    "The MNIST digits were not loaded. {cause} Press Play to try again."
                ))
            };
            DOWNLOAD.set(Some(outcome.map_or_else(failed, Download::Done)));
        });
        Download::Going(0.0)
    });
    if !matches!(download, Download::Failed(_)) {
        DOWNLOAD.set(Some(download.clone()));
    }
    download
}

/// Says how far the download has got, while the picture waits for it.
#[inline(never)]
pub fn progress(app: App) -> View {
    let is_going = || DOWNLOAD.with_borrow(|download| matches!(download, Some(Download::Going(_))));
    let share =
        selector(move || app.progress.get().filter(|_| is_going() && app.current().data == DataSet::Mnist));
    view! {
        p(class="card loading", hidden=share.get().is_none()) {
            "Downloading MNIST " span(aria-hidden="true") { (format::percent(share.get().unwrap_or(0.0))) }
        }
    }
}
