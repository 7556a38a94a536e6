//! Builds the site and the npm package. `wasm` is the shell that `tools::wasm` returns.

use anyhow::Result;
use xshell::{Shell, cmd};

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
