//! `suggest` and `diagnose`, for JavaScript.

use downhill_common::Choice;
use downhill_document::Document;
use downhill_run::diagnosis::Finding;
use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::arguments::{Fallible, error, object, settings_from, settings_object};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface Finding {
  cause:
    | "rate-too-high" | "rate-too-low" | "unscaled" | "penalty-too-strong" | "symmetric-start"
    | "vanishing-gradient" | "dead-units" | "too-simple" | "overfitting" | "unknown";
  /** What is wrong, the evidence, and the fix with its measured result. */
  text: string;
  /** Complete settings that were tried and did better. There are none where nothing helped. */
  fix?: Settings;
}"#;

/// The complete settings that the page starts with for this data. Whatever is not at its default is kept.
#[wasm_bindgen(unchecked_return_type = "Settings")]
pub fn suggest(
    #[wasm_bindgen(unchecked_param_type = "Partial<Settings>")] settings: JsValue,
) -> Fallible<JsValue> {
    let doc = settings_from(&settings)?.with_preset();
    let run = downhill_run::suggest(&doc.run).map_err(error)?;
    Ok(settings_object(&Document { run, ..doc }))
}

/// Why the run fails by the end of its timeline, likeliest first. Empty for a healthy run.
#[wasm_bindgen(unchecked_return_type = "Finding[]")]
pub fn diagnose(
    #[wasm_bindgen(unchecked_param_type = "Partial<Settings>")] settings: JsValue,
) -> Fallible<Array> {
    let mut doc = settings_from(&settings)?;
    doc.run.epochs = doc.last_epoch();
    let finding = |Finding { cause, text, fix }| {
        let text = fix.iter().fold(text, |text, fix| format!("{text} {}: {}.", fix.action, fix.result));
        let fix = fix.map(|fix| settings_object(&Document { run: fix.config, ..doc.clone() }));
        object([("cause", cause.name().into()), ("text", text.into()), ("fix", fix.into())])
    };
    Ok(downhill_run::diagnosis::diagnose(&doc.run).map_err(error)?.into_iter().map(finding).collect())
}
