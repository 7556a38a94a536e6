//! From JavaScript values and back. Arguments arrive unconverted, so that a wrong one can be named.

use downhill_data::OwnRows;
use downhill_document::{Document, Json};
use js_sys::{Array, ArrayBuffer, Float64Array, Object, Reflect};
use wasm_bindgen::prelude::*;

pub type Fallible<T> = Result<T, JsError>;

pub fn error(cause: impl ToString) -> JsError {
    JsError::new(&cause.to_string())
}

pub fn text(value: &JsValue, name: &str) -> Fallible<String> {
    value.as_string().ok_or_else(|| error(format!("{name} must be a string.")))
}

pub fn texts(texts: &[String]) -> JsValue {
    texts.iter().map(JsValue::from).collect::<Array>().into()
}

pub fn object(fields: impl IntoIterator<Item = (&'static str, JsValue)>) -> JsValue {
    let entry = |(key, value): (&str, JsValue)| Array::of2(&key.into(), &value);
    Object::from_entries(&fields.into_iter().map(entry).collect::<Array>()).unwrap_or_default().into()
}

pub fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

/// The length of an array or typed array.
fn length(value: &JsValue) -> Option<usize> {
    (Array::is_array(value) || ArrayBuffer::is_view(value))
        .then(|| field(value, "length").as_f64())?
        .map(|length| length as usize)
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Number, js_name = isFinite, thread_local_v2)]
    static IS_FINITE: js_sys::Function;

    type List;
    #[wasm_bindgen(method)]
    fn every(this: &List, test: &js_sys::Function) -> bool;
    #[wasm_bindgen(method)]
    fn includes(this: &List, value: JsValue) -> bool;
}

/// A typed array would silently turn `null` into 0 and `"3"` into 3.
fn are_finite(list: &JsValue) -> bool {
    let list: &List = list.unchecked_ref();
    !list.includes(JsValue::UNDEFINED) && IS_FINITE.with(|is_finite| list.every(is_finite))
}

pub fn numbers(value: &JsValue, name: &str) -> Fallible<Vec<f64>> {
    match length(value) {
        Some(_) if are_finite(value) => Ok(Float64Array::new(value).to_vec()),
        _ => Err(error(format!("{name} must be an array of finite numbers."))),
    }
}

/// An array of rows, flattened, with their width. They must all be `width` long, or as long as the first.
pub fn rows(value: &JsValue, name: &str, width: Option<usize>) -> Fallible<(Vec<f64>, usize)> {
    let list: &Array = value.dyn_ref().ok_or_else(|| error(format!("{name} must be an array of rows.")))?;
    let width = width.or(length(&list.get(0))).filter(|&width| width > 0);
    let width =
        width.ok_or_else(|| error(format!("{name} must hold at least one row, as an array of numbers.")))?;
    OwnRows::check_size(list.length() as usize, width).map_err(|cause| error(format!("{name}: {cause}.")))?;
    let mut flat = Vec::new();
    for (row, index) in list.iter().zip(0..) {
        if length(&row).is_some_and(|length| length != width) {
            return Err(error(format!("{name}[{index}] must have {width} values.")));
        }
        let row = numbers(&row, &format!("{name}[{index}]"))?;
        flat.try_reserve(row.len()).map_err(|_| error(format!("{name} does not fit in memory.")))?;
        flat.extend(row);
    }
    Ok((flat, width))
}

fn plain_json(value: &JsValue) -> Option<Json> {
    value.as_bool().map(Json::Bool).or(value.as_f64().map(Json::Number)).or(value.as_string().map(Json::Text))
}

/// A list holds only plain values, so one that holds itself is refused like any other.
fn json(value: &JsValue) -> Option<Json> {
    match length(value) {
        Some(_) => {
            let items = value.unchecked_ref::<Array>().iter();
            items.map(|item| plain_json(&item)).collect::<Option<_>>().map(Json::List)
        }
        None => plain_json(value),
    }
}

fn js_value(json: Json) -> JsValue {
    match json {
        Json::Bool(on) => on.into(),
        Json::Number(number) => number.into(),
        Json::Text(text) => text.into(),
        Json::List(items) => items.into_iter().map(js_value).collect::<Array>().into(),
    }
}

/// The keys of an object that have a value. An argument that was left out has none.
pub fn keys(value: &JsValue, name: &str) -> Fallible<Vec<String>> {
    if value.is_undefined() {
        return Ok(Vec::new());
    }
    if !value.is_object() || length(value).is_some() {
        return Err(error(format!("{name} must be an object.")));
    }
    let keys = Object::keys(value.unchecked_ref::<Object>()).into_iter().filter_map(|key| key.as_string());
    Ok(keys.filter(|key| !field(value, key).is_null_or_undefined()).collect())
}

pub fn settings_from(value: &JsValue) -> Fallible<Document> {
    let entry = |key: String| match json(&field(value, &key)) {
        Some(json) => Ok((key, json)),
        None => Err(error(format!("{key} must be a number, text or boolean, or a list of those."))),
    };
    let fields = keys(value, "settings")?.into_iter().map(entry).collect::<Fallible<Vec<_>>>()?;
    Document::from_json(fields).map_err(error)
}

pub fn settings_object(doc: &Document) -> JsValue {
    object(doc.to_json().map(|(key, json)| (key, js_value(json))))
}
