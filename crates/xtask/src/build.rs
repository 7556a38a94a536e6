//! Builds the site and the npm package. `wasm` is the shell that `tools::wasm` returns.

use std::path::Path;

use anyhow::Result;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use xshell::{Shell, cmd};

use crate::licences;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Release,
    /// Incremental, without link-time optimisation or wasm-opt.
    Quick,
}

pub fn both(wasm: &Shell, mode: Mode) -> Result<()> {
    site(wasm, mode)?;
    package(wasm, mode)
}

pub fn site(wasm: &Shell, mode: Mode) -> Result<()> {
    trunk(wasm, "Trunk.toml", mode)
}

/// Trunk builds the package too, because it knows where to get wasm-bindgen and wasm-opt.
pub fn package(wasm: &Shell, mode: Mode) -> Result<()> {
    trunk(wasm, "npm/Trunk.toml", mode)?;
    // For `npm/development.js`.
    for (name, file, kind) in
        [("wasm", "wasm/downhill_bg.wasm", "wasm"), ("mnist", "mnist.bin", "octet-stream")]
    {
        let text = STANDARD.encode(wasm.read_binary_file(format!("pkg/{file}"))?);
        wasm.write_file(
            format!("pkg/inline/{name}.js"),
            format!("export default \"data:application/{kind};base64,{text}\";\n"),
        )?;
    }
    licences::write(wasm, "downhill-bindings", Path::new("pkg"))?;
    Ok(wasm.remove_path("pkg/index.html")?)
}

/// Serves the site, and rebuilds it when a source changes.
pub fn serve(wasm: &Shell) -> Result<()> {
    Ok(cmd!(wasm, "trunk serve --release").run()?)
}

fn trunk(wasm: &Shell, config: &str, mode: Mode) -> Result<()> {
    let release = (mode == Mode::Release).then_some("--release");
    Ok(cmd!(wasm, "trunk build --config {config} {release...}").run()?)
}
