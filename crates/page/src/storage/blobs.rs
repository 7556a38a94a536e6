//! What is too large for the address waits here under its checksum: in memory, and in IndexedDB for after a
//! reload. A `Blob` is only a handle, so the page never copies what is in it.

use std::cell::RefCell;

use downhill_data::checksum;
use js_sys::{Array, Date, Map, Promise};
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{Blob, IdbDatabase, IdbObjectStore, IdbRequest, IdbTransactionMode};

use crate::browser::when_settled;
use crate::state::App;

const STORE: &str = "data";
/// The key of a map from every other key to when it was last used, oldest first.
const USES: &str = "uses";
/// So many stay however old they are.
const ALWAYS_KEPT: u32 = 16;
/// Anything used within a week may be open in another tab.
const SAFE_MILLISECONDS: f64 = 7.0 * 24.0 * 3600.0 * 1000.0;

thread_local! {
    static HELD: RefCell<Vec<(String, Blob)>> = const { RefCell::new(Vec::new()) };
    /// The checksum of the text that was last kept under each key.
    static WRITTEN: Map = Map::new();
}

async fn outcome(request: &IdbRequest) -> Result<JsValue, JsValue> {
    let ended = Promise::new(&mut |resolve, reject| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&reject));
    });
    JsFuture::from(ended).await?;
    request.result()
}

/// Fails in a sandboxed frame, among other places.
async fn store() -> Result<IdbObjectStore, JsValue> {
    let opening = window().indexed_db()?.ok_or(JsValue::NULL)?.open("downhill")?;
    let request = opening.clone();
    let create = move || request.result()?.unchecked_into::<IdbDatabase>().create_object_store(STORE);
    opening.set_onupgradeneeded(Some(Closure::once_into_js(create).unchecked_ref()));
    let database: IdbDatabase = outcome(&opening).await?.unchecked_into();
    database.transaction_with_str_and_mode(STORE, IdbTransactionMode::Readwrite)?.object_store(STORE)
}

/// Notes that a key is in use, and deletes what has long been out of use.
async fn renew(store: &IdbObjectStore, key: &JsValue) -> Result<(), JsValue> {
    let uses: Map = outcome(&store.get(&USES.into())?).await?.dyn_into().unwrap_or_default();
    uses.delete(key);
    uses.set(key, &Date::now().into());
    uses.for_each(&mut |time, key| {
        let is_stale = time.as_f64() < Some(Date::now() - SAFE_MILLISECONDS);
        if uses.size() > ALWAYS_KEPT && is_stale && !is_needed(&key.as_string().unwrap_or_default()) {
            let _ = store.delete(&key);
            uses.delete(&key);
        }
    });
    store.put_with_key(&uses, &USES.into()).map(drop)
}

/// Whether this page has used it, or a draft has it as a table or an image.
fn is_needed(key: &str) -> bool {
    held(key).is_some()
        || super::drafts::all().iter().any(|(_, draft)| {
            draft.doc.lesson.notes.contains(key) || draft.doc.tables().iter().any(|table| table.id == key)
        })
}

fn held(key: &str) -> Option<Blob> {
    HELD.with_borrow(|held| held.iter().find(|(other, _)| other == key).map(|(_, blob)| blob.clone()))
}

/// In memory alone.
pub fn hold(key: &str, blob: &Blob) {
    HELD.with_borrow_mut(|held| {
        held.retain(|(other, _)| other != key);
        held.push((key.to_owned(), blob.clone()));
    });
}

pub fn keep(app: App, key: &str, blob: &Blob) {
    hold(key, blob);
    let (key, blob) = (JsValue::from(key), blob.clone());
    let storing = async move {
        let store = store().await?;
        renew(&store, &key).await?;
        store.put_with_key(&blob, &key)?;
        // A full disk is reported only when the transaction ends.
        let transaction = store.transaction();
        let ended = Promise::new(&mut |resolve, reject| {
            transaction.set_oncomplete(Some(&resolve));
            transaction.set_onabort(Some(&reject));
        });
        JsFuture::from(ended).await
    };
    when_settled(future_to_promise(async { Ok(storing.await.is_ok().into()) }), move |is_stored| {
        if is_stored != Ok(JsValue::TRUE) {
            app.notify(vec![
                "This browser cannot keep your data over a reload. Save a demo file from Share.".into(),
            ]);
        }
    });
}

pub fn fetch(key: &str, then: impl FnOnce(Option<Blob>) + 'static) {
    if let Some(blob) = held(key) {
        return then(Some(blob));
    }
    let key = key.to_owned();
    let finding = async move {
        let (store, stored_key) = (store().await?, JsValue::from(&key));
        let blob: Blob = outcome(&store.get(&stored_key)?).await?.dyn_into()?;
        hold(&key, &blob);
        let _ = renew(&store, &stored_key).await;
        Ok::<JsValue, JsValue>(blob.into())
    };
    when_settled(future_to_promise(async { Ok(finding.await.unwrap_or_default()) }), |found| {
        then(found.ok().and_then(|found| found.dyn_into().ok()));
    });
}

/// Returns the key.
pub fn keep_text(app: App, text: &str) -> String {
    let key = checksum(text);
    keep_text_as(app, &key, text);
    key
}

/// Writes only what it has not written before.
pub fn keep_text_as(app: App, key: &str, text: &str) {
    let (name, sum) = (JsValue::from(key), JsValue::from(checksum(text)));
    let is_new = WRITTEN.with(|written| written.get(&name) != sum);
    WRITTEN.with(|written| written.set(&name, &sum));
    if is_new && let Ok(blob) = Blob::new_with_str_sequence(&Array::of1(&text.into())) {
        keep(app, key, &blob);
    }
}

pub fn fetch_text(key: &str, then: impl FnOnce(Option<String>) + 'static) {
    fetch(key, |blob| match blob {
        Some(blob) => when_settled(blob.text(), |text| then(text.ok().and_then(|text| text.as_string()))),
        None => then(None),
    });
}
