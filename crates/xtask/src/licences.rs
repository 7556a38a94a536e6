//! The notices of the crates that a build holds, which their licences ask to go with it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::tools::WASM;

/// Writes `licences/` in the folder that one of the workspace's packages has been built into.
pub fn write(sh: &Shell, package: &str, folder: &Path) -> Result<()> {
    sh.write_file(folder.join("licences/crates.txt"), notices(sh, package)?)?;
    sh.copy_file("www/data/README.md", folder.join("licences/data.md"))?;
    Ok(sh.copy_file("LICENSE", folder.join("licences/downhill.txt"))?)
}

/// Crates that have the same text share one copy of it.
fn notices(sh: &Shell, package: &str) -> Result<String> {
    let tree =
        cmd!(sh, "cargo tree --package {package} --target {WASM} --edges normal,no-proc-macro --prefix none")
            .read()?;
    let used: BTreeSet<Vec<&str>> = tree.lines().map(|line| line.split(' ').take(2).collect()).collect();
    let metadata: Value = serde_json::from_str(
        &cmd!(sh, "cargo metadata --format-version 1 --filter-platform {WASM}").read()?,
    )?;
    let mut texts = BTreeMap::<String, Vec<String>>::new();
    for entry in metadata["packages"].as_array().context("cargo listed no packages")? {
        let field = |name: &str| entry[name].as_str().unwrap_or_default();
        if entry["source"].is_null()
            || !used.contains(&vec![field("name"), &format!("v{}", field("version"))])
        {
            continue;
        }
        let mut files = sh.read_dir(Path::new(field("manifest_path")).with_file_name(""))?;
        let is_notice = |name: String| {
            ["LICEN", "COPYING", "NOTICE", "UNLICENSE"].iter().any(|start| name.starts_with(start))
        };
        files.retain(|file| {
            file.is_file()
                && file.file_name().is_some_and(|name| is_notice(name.to_string_lossy().to_uppercase()))
        });
        let mut own = files.iter().map(|file| sh.read_file(file)).collect::<Result<Vec<_>, _>>()?;
        if own.is_empty() {
            own.push(format!("Its text is at {}", field("repository")));
        }
        for text in own {
            texts.entry(text.trim().into()).or_default().push(format!(
                "{} {} ({})",
                field("name"),
                field("version"),
                field("license")
            ));
        }
    }
    let section = |(text, crates): (&String, &Vec<String>)| {
        format!("\n{}\n{}\n\n{text}\n", "=".repeat(80), crates.join("\n"))
    };
    Ok(format!(
        "This build holds the crates below, and Rust's standard library (MIT OR Apache-2.0).\n{}",
        texts.iter().map(section).collect::<String>()
    ))
}
