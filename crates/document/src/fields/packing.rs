//! Long values, such as own rows and weights, are deflated and written in base64url after a marker.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

const MARKER: &str = "z~";
/// Shorter values stay readable.
const LONG: usize = 300;

/// The packed form, where it is worth having or the text could be mistaken for one.
pub fn pack(text: &str, escaped: &str) -> Option<String> {
    let packed = || format!("{MARKER}{}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text.as_bytes(), 6)));
    if text.starts_with(MARKER) {
        return Some(packed());
    }
    (escaped.len() > LONG).then(packed).filter(|packed| packed.len() < escaped.len())
}

/// The text of a value, packed or not. Inflating it uses up `room`, in bytes.
pub fn unpack(value: &str, room: &mut usize) -> Result<String, &'static str> {
    const DAMAGED: &str = "its packed value is cut or damaged";
    let Some(packed) = value.strip_prefix(MARKER) else { return Ok(value.to_owned()) };
    let deflated = URL_SAFE_NO_PAD.decode(packed).map_err(|_| DAMAGED)?;
    let inflated = decompress_to_vec_zlib_with_limit(&deflated, *room);
    *room -= inflated.as_ref().unwrap_or_else(|error| &error.output).len().min(*room);
    let bytes = inflated.map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => "a link may hold at most 10 MB once inflated",
        _ => DAMAGED,
    })?;
    String::from_utf8(bytes).map_err(|_| DAMAGED)
}
