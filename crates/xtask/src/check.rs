//! `cargo xtask test`, with the quickest checks first, and the long runs that it leaves out.

use crate::build::{self, Mode};
use crate::tools::{self, WASM};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::thread::available_parallelism;
use xshell::{Shell, cmd};

/// Those of `crates/fuzz`.
pub const FUZZ_TARGETS: [&str; 8] = ["link", "run", "demo", "table", "lesson", "claim", "hand-in", "formula"];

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
        "npx tsc --ignoreConfig --checkJs --noEmit --strict --lib es2022,webworker --skipLibCheck www/service-worker.js"
    )
    .run()?;
    let tests = node_tests(sh)?;
    // A file keeps a browser, a trainer and a sweep busy, so it has two cores to itself.
    let files_at_once = (available_parallelism()?.get() / 2).clamp(1, 4).to_string();
    Ok(cmd!(sh, "node --test --test-reporter=spec --test-concurrency={files_at_once} {tests...}").run()?)
}

/// Needs nothing but Rust.
pub fn quick(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    Ok(cmd!(sh, "cargo test --workspace --quiet --tests -- --skip slow_").run()?)
}

/// One of the browser tests in `tests/slow`, each of which takes many minutes.
pub fn slow(sh: &Shell, name: &str) -> Result<()> {
    tools::npm_packages(sh, ".")?;
    tools::chromium(sh)?;
    Ok(cmd!(sh, "node --test --test-reporter=spec tests/slow/{name}.test.mjs").run()?)
}

/// Searches for input that breaks a parser. `cargo fuzz` would need a nightly compiler, and these flags do not.
pub fn fuzz(sh: &Shell, targets: &[&str]) -> Result<()> {
    const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
        -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table";
    let seconds = sh.var("FUZZ_SECONDS").unwrap_or("120".into());
    for target in targets {
        let _within = sh.push_dir(sh.create_dir(format!("target/corpora/{target}"))?);
        // Naming the platform keeps the flags from build scripts.
        cmd!(sh, "cargo run --package downhill-fuzz --all-features --profile fuzz --target host-tuple --")
            .args([
                "corpus",
                "-dict=words",
                "-max_len=4096",
                "-timeout=5",
                "-verbosity=0",
                "-print_funcs=0",
                "-print_final_stats=1",
            ])
            .arg(format!("-max_total_time={seconds}"))
            .env("RUSTFLAGS", COVERAGE)
            .run()?;
    }
    Ok(())
}

/// `tests/no_std.rs` says why compiling it is proof.
fn core_needs_no_std(sh: &Shell) -> Result<()> {
    let dir = "target/no-std";
    let messages =
        cmd!(sh, "cargo build --package downhill-core --target-dir {dir} --message-format json").read()?;
    // Cargo does not promise where it puts each crate, but says where it has.
    let mut search = Vec::new();
    for line in messages.lines() {
        let message: serde_json::Value = serde_json::from_str(line)?;
        let files = message["filenames"].as_array().into_iter().flatten().filter_map(|file| file.as_str());
        search.extend(files.filter_map(|file| Some(format!("-L{}", Path::new(file).parent()?.display()))));
    }
    Ok(cmd!(sh, "rustc tests/no_std.rs --crate-type lib --emit metadata --out-dir {dir} {search...}")
        .run()?)
}

fn node_tests(sh: &Shell) -> Result<Vec<PathBuf>> {
    let mut files = [sh.read_dir("tests/package")?, sh.read_dir("tests/browser")?].concat();
    files.retain(|file| file.to_string_lossy().ends_with(".test.mjs"));
    Ok(files)
}
