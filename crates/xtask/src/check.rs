//! `cargo xtask test`, with the quickest checks first.

use crate::build::{self, Mode};
use crate::tools::{self, WASM};
use anyhow::Result;
use std::path::PathBuf;
use std::thread::available_parallelism;
use xshell::{Shell, cmd};

pub fn everything(sh: &Shell) -> Result<()> {
    let wasm = tools::wasm(sh)?;
    let ruff = tools::ruff(sh)?;
    tools::npm_packages(sh, ".")?;
    tools::chromium(sh)?;
    tools::firefox_and_webkit(sh)?;

    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "npx eslint --max-warnings 0").run()?;
    cmd!(sh, "{ruff} check --no-cache").run()?;
    cmd!(sh, "{ruff} format --no-cache --check").run()?;

    let lint = ["clippy", "--locked", "--workspace", "--all-targets"];
    cmd!(sh, "cargo {lint...} -- -D warnings").run()?;
    cmd!(wasm, "cargo {lint...} --exclude xtask --target {WASM} -- -D warnings").run()?;
    core_needs_no_std(sh)?;
    cmd!(sh, "cargo test --workspace").run()?;

    build::both(&wasm, Mode::Release)?;
    // After the build, because the package's entry point imports generated types.
    cmd!(sh, "npx tsc").run()?;
    // A service worker's globals clash with a page's.
    cmd!(
        sh,
        "npx tsc --checkJs --noEmit --strict --lib es2022,webworker --skipLibCheck www/service-worker.js"
    )
    .run()?;
    let tests = node_tests(sh)?;
    // A file keeps a browser, a trainer and a sweep busy, so it has two cores to itself.
    let files_at_once = (available_parallelism()?.get() / 2).clamp(1, 4).to_string();
    Ok(cmd!(sh, "node --test --test-reporter=spec --test-concurrency={files_at_once} {tests...}").run()?)
}

/// Apart from the rest, because it builds everything from nothing.
pub fn fresh_clone(sh: &Shell) -> Result<()> {
    tools::npm_packages(sh, ".")?;
    tools::chromium(sh)?;
    Ok(cmd!(sh, "node --test --test-reporter=spec tests/slow/clone.test.mjs").run()?)
}

/// `tests/no_std.rs` says why compiling it is proof.
fn core_needs_no_std(sh: &Shell) -> Result<()> {
    let dir = "target/no-std";
    cmd!(sh, "cargo build --package downhill-core --target-dir {dir}").run()?;
    let search = [format!("-L{dir}/debug"), format!("-Ldependency={dir}/debug/deps")];
    Ok(cmd!(sh, "rustc tests/no_std.rs --crate-type lib --emit metadata --out-dir {dir} {search...}")
        .run()?)
}

fn node_tests(sh: &Shell) -> Result<Vec<PathBuf>> {
    let mut files = [sh.read_dir("tests/package")?, sh.read_dir("tests/browser")?].concat();
    files.retain(|file| file.to_string_lossy().ends_with(".test.mjs"));
    Ok(files)
}
