//! `cargo xtask charts`: renews the pinned charts, and sets each that changed beside its last committed self.

use anyhow::Result;
use xshell::{Shell, cmd};

const PINNED: &str = "crates/tests/tests/charts/pinned";
const REVIEW: &str = "target/charts";

pub fn renew(sh: &Shell) -> Result<()> {
    sh.read_dir(PINNED)?.iter().try_for_each(|file| sh.remove_path(file))?;
    cmd!(sh, "cargo test --workspace --test product charts::pinned").env("UPDATE", "1").run()?;

    let edited = cmd!(sh, "git diff --name-only HEAD -- {PINNED}").read()?;
    let added = cmd!(sh, "git ls-files --others -- {PINNED}").read()?;
    sh.remove_path(REVIEW)?;
    let mut pairs = String::new();
    for (at, file) in edited.lines().chain(added.lines()).enumerate() {
        let before = cmd!(sh, "git show HEAD:{file}").ignore_stderr().read().unwrap_or_default();
        sh.write_file(format!("{REVIEW}/{at}.svg"), before)?;
        pairs +=
            &format!(r#"<h2>{file}</h2><img src="{at}.svg" alt="New"> <img src="../../{file}" alt="Gone">"#);
    }
    if pairs.is_empty() {
        println!("Every chart is as it was committed.");
        return Ok(());
    }
    let page = sh.current_dir().join(REVIEW).join("index.html");
    sh.write_file(&page, format!("<!doctype html><title>Charts</title><h1>Before and after</h1>{pairs}"))?;
    println!("Look at {} before you commit the renewed charts.", page.display());
    Ok(())
}
