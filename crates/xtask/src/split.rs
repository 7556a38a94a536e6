//! Divides the page's program into a first module and parts that are loaded when they are needed. All share one memory and
//! one table of functions, so nothing is sent twice that the first module has.
//!
//! `downhill_common::deferred!` puts a pointer in a static that names its part. Whatever can be reached only through such
//! pointers goes to those parts, and so do the statics, which read as `None` until then. `in_part!` calls a
//! function by a pointer that names its part, and that is treated alike.

mod imports;
mod modules;
mod reach;

use std::path::Path;
use std::path::PathBuf;

use anyhow::Result;
use xshell::Shell;

/// The linker's output says what refers to what. The module that is divided is what wasm-bindgen and wasm-opt made of
/// that, and neither of them moves data or table entries.
pub fn page(sh: &Shell, assets: &Path) -> Result<()> {
    let target = PathBuf::from(sh.var("CARGO_TARGET_DIR").unwrap_or("target".into()));
    let (linked, finished) =
        (target.join(crate::tools::WASM).join("page/page.wasm"), assets.join("page_bg.wasm"));
    let (first, parts) =
        modules::write(&sh.read_binary_file(&finished)?, &reach::parts(&sh.read_binary_file(linked)?)?)?;
    for (name, part) in parts {
        sh.write_file(assets.join(format!("{name}.part.wasm")), part)?;
    }
    let (first, script) = imports::shorten(&first, sh.read_file(assets.join("page.js"))?)?;
    sh.write_file(assets.join("page.js"), script)?;
    Ok(sh.write_file(finished, first)?)
}
