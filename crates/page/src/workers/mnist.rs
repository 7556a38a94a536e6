//! Downloads MNIST, once for all the workers.

use std::cell::RefCell;

use downhill_data::DataSet;
use downhill_document::Document;
use wasm_bindgen::prelude::*;

use crate::browser::{asset, when_settled};

#[derive(Clone)]
pub enum Transfer {
    /// The share that has arrived.
    Going(f64),
    Done(JsValue),
    Failed(String),
}

thread_local! {
    static DOWNLOAD: RefCell<Option<Transfer>> = const { RefCell::new(None) };
}

pub fn is_needed_by(doc: &Document) -> bool {
    doc.run.data.set == DataSet::Mnist
        || doc.compared_runs().iter().any(|compared| compared.config.data.set == DataSet::Mnist)
}

/// Starts the download if need be. A failure is told once, and the next call tries again.
pub fn poll() -> Transfer {
    let download = DOWNLOAD.take().unwrap_or_else(|| {
        let report = Closure::<dyn Fn(f64)>::new(|share| DOWNLOAD.set(Some(Transfer::Going(share))));
        when_settled(asset("mnist.bin", report.as_ref()), move |outcome| {
            drop(report);
            let failed = |cause| Transfer::Failed(format!("The MNIST digits were not loaded. {cause}"));
            DOWNLOAD.set(Some(outcome.map_or_else(failed, Transfer::Done)));
        });
        Transfer::Going(0.0)
    });
    if !matches!(download, Transfer::Failed(_)) {
        DOWNLOAD.set(Some(download.clone()));
    }
    download
}
