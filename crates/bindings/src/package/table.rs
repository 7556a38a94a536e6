//! `readTable`, for JavaScript.

use downhill_common::limits;
use downhill_data::Kind;
use downhill_reader::{Choices, Column};
use js_sys::{Array, ArrayBuffer, Float64Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::arguments::{Fallible, error, keys, object, texts};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** A missing cell is null. Dates are text, as year-month-day. */
export type Column =
  | { name: string; kind: "number"; values: (number | null)[] }
  | { name: string; kind: "text"; values: (string | null)[] };

export type ColumnType = "number" | "decimal-comma" | "zero-filled" | "text" | "exact" | "day-first" | "month-first";

/** Corrections to the reader's guesses. Rows and columns count from 1. */
export interface Choices {
  sheet?: string;
  /** The header's row, or 0 for none. */
  header?: number;
  encoding?: string;
  /** A country in two letters, which tells between older encodings. The default is Western. */
  region?: string;
  /** The rows below the header to leave out, as "3, 7-9". */
  skip?: string;
  types?: [column: number, type: ColumnType][];
}

export interface Table {
  columns: Column[];
  /** What was skipped, merged or assumed. */
  notices: string[];
  /** The value for the `table` setting, unless there is nothing to learn. */
  table?: string;
}"#;

fn column(column: &Column) -> JsValue {
    let texts: Vec<JsValue> = column.texts.iter().map(JsValue::from).collect();
    // Numbers are copied to JavaScript in one block, and only the other cells one by one.
    let values = Array::from(&Float64Array::from(&column.values[..]));
    for (row, &value) in (0..).zip(&column.values) {
        match column.kind {
            _ if value.is_nan() => values.set(row, JsValue::NULL),
            Kind::Number => {}
            Kind::Text | Kind::Date => values.set(row, texts[value as usize].clone()),
        }
    }
    object([
        ("name", column.name.as_str().into()),
        ("kind", if column.kind == Kind::Number { "number" } else { "text" }.into()),
        ("values", values.into()),
    ])
}

/// Reads CSV and its relatives, ARFF, JSON records or a workbook. What is broken or ambiguous throws, with its cause and row.
#[wasm_bindgen(js_name = readTable, unchecked_return_type = "Table")]
pub fn read_table(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] bytes: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "Choices")] choices: JsValue,
) -> Fallible<JsValue> {
    const KEYS: [&str; 6] = ["sheet", "header", "encoding", "region", "skip", "types"];
    // `files.map(readTable)` passes each file's index.
    let choices = if choices.as_f64().is_some() { JsValue::UNDEFINED } else { choices };
    if let Some(key) = keys(&choices, "choices")?.iter().find(|key| !KEYS.contains(&key.as_str())) {
        return Err(error(format!("There is no choice “{key}”.")));
    }
    let choices: Option<Choices> =
        serde_wasm_bindgen::from_value(choices).map_err(|cause| error(format!("choices: {cause}")))?;
    let bytes: Uint8Array = match bytes.is_instance_of::<ArrayBuffer>() {
        true => Uint8Array::new(&bytes),
        false => bytes.dyn_into().map_err(|_| error("bytes must be a Uint8Array or an ArrayBuffer."))?,
    };
    limits::check_table_bytes(bytes.length() as usize).map_err(error)?;
    let sheet =
        downhill_reader::read(&bytes.to_vec(), &choices.unwrap_or_default(), &mut |_| {}).1.map_err(error)?;
    let table = sheet.table("Table", &mut |_| {}).ok();
    Ok(object([
        ("columns", sheet.columns.iter().map(column).collect::<Array>().into()),
        ("notices", texts(&sheet.notices)),
        ("table", table.as_ref().map(|table| table.text()).into()),
    ]))
}
