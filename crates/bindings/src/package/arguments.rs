//! From JavaScript values and back. Arguments arrive unconverted, so that a wrong one can be named.

use downhill_lab::data::OwnRows;
use downhill_lab::settings::{Json, Settings};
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
    IS_FINITE.with(|is_finite| list.every(is_finite)) && !list.includes(JsValue::UNDEFINED)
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
            return Err(error(format!("{name}[{index}] must have {width} values, like every row.")));
        }
        let row = numbers(&row, &format!("{name}[{index}]"))?;
        flat.try_reserve(row.len()).map_err(|_| error(format!("{name} does not fit in memory.")))?;
        flat.extend(row);
    }
    Ok((flat, width))
}

pub fn settings_from(value: &JsValue) -> Fallible<Settings> {
    let fields = match value.is_object() && !Array::is_array(value) {
        true => Object::entries(value.unchecked_ref()),
        false if value.is_undefined() => Array::new(),
        false => return Err(error("settings must be an object.")),
    };
    let entry = |entry: JsValue| {
        let key = field(&entry, "0").as_string().unwrap_or_default();
        let value = field(&entry, "1");
        let value = if ArrayBuffer::is_view(&value) { Array::from(&value).into() } else { value };
        // Serde would quote a table's whole text in an error for each variant that it tries first.
        let json = value
            .as_string()
            .map_or_else(|| serde_wasm_bindgen::from_value(value), |text| Ok(Json::Text(text)));
        json.map(|json| (key.clone(), json))
            .map_err(|_| error(format!("{key} must be a number, text, boolean or list.")))
    };
    Settings::from_json(fields.iter().map(entry).collect::<Fallible<Vec<_>>>()?).map_err(error)
}

pub fn settings_object(settings: &Settings) -> Fallible<JsValue> {
    let field = |(key, json)| Ok((key, serde_wasm_bindgen::to_value(&json).map_err(error)?));
    Ok(object(settings.to_json().map(field).collect::<Fallible<Vec<_>>>()?))
}
