//! The JavaScript package.

mod advice;
mod arguments;
mod marking;
mod run;
mod table;

use downhill_core::Activation;
use downhill_data::mnist;
use downhill_document::{Document, Json, Parsed, link};
use js_sys::Float64Array;
use wasm_bindgen::prelude::*;

use crate::arguments::{Fallible, error, numbers, object, settings_from, settings_object, text, texts};

#[wasm_bindgen(typescript_custom_section)]
const SETTINGS: &str = include_str!("settings.d.ts");

fn main() {
    console_error_panic_hook::set_once();
}

/// The value and slope of an activation, such as `"elu:0.5"`, at each x, in f64. `"custom"` takes a formula.
#[wasm_bindgen(unchecked_return_type = "{ value: Float64Array; slope: Float64Array }")]
pub fn activate(
    #[wasm_bindgen(unchecked_param_type = "string")] name: JsValue,
    #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] xs: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "string")] formula: JsValue,
) -> Fallible<JsValue> {
    let (value, slope) = match text(&name, "name")?.parse().map_err(error)? {
        Activation::Custom => {
            let formula = [("formula".into(), Json::Text(text(&formula, "formula")?))];
            Document::from_json(formula).map_err(error)?.run.formula.curve(&numbers(&xs, "xs")?)
        }
        activation => activation.curve(&numbers(&xs, "xs")?),
    };
    Ok(object([
        ("value", Float64Array::from(&value[..]).into()),
        ("slope", Float64Array::from(&slope[..]).into()),
    ]))
}

/// The settings of a link, with defaults filled in, and a notice for each value repaired, limited or ignored.
#[wasm_bindgen(js_name = fromLink, unchecked_return_type = "{ settings: Settings; notices: string[] }")]
pub fn from_link(#[wasm_bindgen(unchecked_param_type = "string")] link: JsValue) -> Fallible<JsValue> {
    let Parsed { doc, notices } = link::read(&text(&link, "link")?);
    Ok(object([("settings", settings_object(&doc)), ("notices", texts(&notices))]))
}

/// The link of some settings: `"#v=1&…"`.
#[wasm_bindgen(js_name = toLink)]
pub fn to_link(
    #[wasm_bindgen(unchecked_param_type = "Partial<Settings>")] settings: JsValue,
) -> Fallible<String> {
    let doc = settings_from(&settings)?;
    doc.check().and_then(|()| link::write(&doc)).map_err(error)
}

/// Takes the contents of `mnist.bin`. `loadData` calls this for you.
#[wasm_bindgen(js_name = useMnist)]
pub fn use_mnist(file: Vec<u8>) -> Fallible<()> {
    mnist::keep(file);
    mnist::check().map_err(error)
}
