//! Finds the tools, and installs missing ones in a cache outside the checkout.

use anyhow::{Context, Result, ensure};
use std::env;
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

pub const WASM: &str = "wasm32-unknown-unknown";
const TRUNK: &str = "0.22.1";
/// As in both `Trunk.toml` files. Some older ones make a module that cannot start.
const BINARYEN: &str = "121";
const RUFF: &str = "0.17.9";

/// A shell in which cargo builds for WebAssembly and `trunk` runs.
///
/// Trunk fetches its helpers from a host that a network may close, so where micromamba is installed they come from
/// package registries.
pub fn wasm(sh: &Shell) -> Result<Shell> {
    let (conda, cargo) = (cache()?.join("binaryen"), cache()?.join("cargo"));
    let wasm = sh.clone();
    // Two compilers that shared a directory would keep rebuilding each other's work.
    wasm.set_var("CARGO_TARGET_DIR", sh.current_dir().join("target/wasm"));
    add_to_path(&wasm, &cargo, Place::First)?;
    leave_out_library_paths(&wasm)?;
    // Any text means yes to other programs, but trunk takes only `true` or `false`.
    if let Ok(value) = sh.var("NO_COLOR") {
        wasm.set_var("NO_COLOR", (!value.is_empty()).to_string());
    }

    if !has_wasm_target(sh)? {
        cmd!(sh, "rustup target add {WASM}")
            .run()
            .with_context(|| format!("Rust needs the {WASM} target"))?;
    }
    if !is_version(cmd!(wasm, "trunk --version"), TRUNK) {
        cmd!(sh, "cargo install --locked --force --root {cargo} trunk@{TRUNK}").run()?;
    }
    if succeeds(cmd!(sh, "micromamba --version")) {
        if !conda.join("bin/wasm-opt").exists() {
            cmd!(
                sh,
                "micromamba create --yes --quiet --prefix {conda} --channel conda-forge binaryen={BINARYEN}"
            )
            .run()?;
        }
        add_to_path(&wasm, &conda, Place::First)?;
        wasm_bindgen(sh, &wasm, &cargo)?;
    }
    Ok(wasm)
}

/// Trunk downloads nothing if it finds the very version of wasm-bindgen that the crates use.
fn wasm_bindgen(sh: &Shell, wasm: &Shell, root: &Path) -> Result<()> {
    let id = cmd!(sh, "cargo pkgid wasm-bindgen").read()?;
    let (_, version) = id.rsplit_once('@').context("cargo gave no version for wasm-bindgen")?;
    if !is_version(cmd!(wasm, "wasm-bindgen --version"), version) {
        cmd!(
            sh,
            "cargo install --locked --force --root {root} wasm-bindgen-cli@{version} --bin wasm-bindgen"
        )
        .run()?;
    }
    Ok(())
}

pub fn ruff(sh: &Shell) -> Result<PathBuf> {
    let python = cache()?.join("python");
    let ruff = python.join("bin/ruff");
    if !is_version(cmd!(sh, "{ruff} --version"), RUFF) {
        cmd!(sh, "python3 -m venv {python}").run().context("the tests need Python 3 with venv")?;
        cmd!(sh, "{python}/bin/pip install --quiet ruff=={RUFF}").run()?;
    }
    Ok(ruff)
}

pub fn npm_packages(sh: &Shell, dir: &str) -> Result<()> {
    ensure!(succeeds(cmd!(sh, "npm --version")), "tests and benchmarks need Node.js 26 or later, with npm");
    let _dir = sh.push_dir(dir);
    if !succeeds(cmd!(sh, "npm ls")) {
        cmd!(sh, "npm ci").run()?;
    }
    Ok(())
}

pub fn chromium(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "node tests/browser/install-chromium.mjs").run()?)
}

/// Playwright can drive only its own builds of these two, so the tests use their WebDriver servers.
pub fn firefox_and_webkit(sh: &Shell) -> Result<()> {
    let is_installed = |program: &str| succeeds(cmd!(sh, "sh -c").arg(format!("command -v {program}")));
    let needs: [(&[&str], &str); 4] = [
        (&["firefox-esr", "firefox"], "firefox-esr"),
        (&["WebKitWebDriver"], "webkit2gtk-driver"),
        (&["xvfb-run"], "xvfb"),
        (&["xauth"], "xauth"),
    ];
    let missing = needs.iter().filter(|(programs, _)| !programs.iter().copied().any(is_installed));
    let missing: &[&str] = &missing.map(|(_, package)| *package).collect::<Vec<_>>();
    if !missing.is_empty() {
        ensure!(
            is_installed("apt-get") && cmd!(sh, "id -u").read()? == "0",
            "the tests need Firefox and WebKitGTK, on Linux. On Debian, run:\n\n  sudo apt-get install {}",
            missing.join(" ")
        );
        cmd!(sh, "apt-get update").run()?;
        cmd!(sh, "apt-get install --yes --no-install-recommends {missing...}")
            .env("DEBIAN_FRONTEND", "noninteractive")
            .run()?;
    }

    let gecko = cache()?.join("gecko");
    add_to_path(sh, &gecko, Place::Last)?;
    if is_installed("geckodriver") {
        return Ok(());
    }
    let install = match is_installed("micromamba") {
        true => {
            cmd!(sh, "micromamba create --yes --quiet --prefix {gecko} --channel conda-forge geckodriver")
        }
        false => cmd!(sh, "cargo install --locked --root {gecko} geckodriver"),
    };
    install.run().context("the tests need geckodriver: install it and put it on PATH")
}

fn cache() -> Result<PathBuf> {
    match env::var_os("DOWNHILL_CACHE") {
        Some(dir) => Ok(std::path::absolute(dir)?),
        None => Ok(env::home_dir().context("no home directory: set DOWNHILL_CACHE")?.join(".cache/downhill")),
    }
}

fn has_wasm_target(sh: &Shell) -> Result<bool> {
    Ok(sh.path_exists(cmd!(sh, "rustc --print target-libdir --target {WASM}").read()?))
}

fn is_version(command: Cmd, version: &str) -> bool {
    command.read().is_ok_and(|found| found.ends_with(version))
}

fn succeeds(command: Cmd) -> bool {
    command.quiet().ignore_stdout().ignore_stderr().run().is_ok()
}

enum Place {
    First,
    Last,
}

fn add_to_path(sh: &Shell, prefix: &Path, place: Place) -> Result<()> {
    let mut dirs: Vec<PathBuf> = env::split_paths(&sh.var("PATH")?).collect();
    match place {
        Place::First => dirs.insert(0, prefix.join("bin")),
        Place::Last => dirs.push(prefix.join("bin")),
    }
    sh.set_var("PATH", env::join_paths(dirs)?);
    Ok(())
}

/// Each panic names its source file, and a library's path would give away the builder's home directory.
fn leave_out_library_paths(wasm: &Shell) -> Result<()> {
    let home = wasm.var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let mut folders = home.and_then(|home| wasm.read_dir(home.join("registry/src")).ok()).unwrap_or_default();
    folders.push(PathBuf::from(cmd!(wasm, "rustc --print sysroot").read()?).join("lib/rustlib/src/rust"));
    // Cargo splits these flags at spaces, so a path that has one must stay.
    let paths = folders.iter().filter_map(|path| path.to_str()).filter(|path| !path.contains(' '));
    let flags: Vec<_> = paths.map(|path| format!("--remap-path-prefix={path}=")).collect();
    wasm.set_var("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", flags.join(" "));
    Ok(())
}
