//! Names each asset after its contents, so that no cache can mix two releases. Trunk does this for some files,
//! but not for workers. Also expands the breakpoint names in the styles.

mod breakpoints;

use anyhow::{Context, Result, ensure};
use std::hash::{DefaultHasher, Hasher};
use std::path::Path;
use xshell::Shell;

/// Where `index.html` takes the table from which `www/start.js` learns the addresses.
const TABLE: &str = "{{assets}}";

/// Renames the files in `site/assets`, and brings `site/index.html` into line.
pub fn site(sh: &Shell, site: &Path) -> Result<()> {
    let index = site.join("index.html");
    let mut html = breakpoints::expand(&sh.read_file(&index)?, breakpoints::DEFINITIONS)?;
    ensure!(html.contains(TABLE), "index.html has no {TABLE}");

    let mut rows = Vec::new();
    for file in sh.read_dir(site.join("assets"))?.iter().filter(|path| path.is_file()) {
        let name = file.file_name().context("an asset has no name")?.to_string_lossy();
        if name.ends_with(".css") {
            sh.write_file(file, breakpoints::expand(&sh.read_file(file)?, breakpoints::DEFINITIONS)?)?;
        }
        let mut hasher = DefaultHasher::new();
        hasher.write(&sh.read_binary_file(file)?);
        let address = format!("assets/{:016x}-{name}", hasher.finish());
        std::fs::rename(file, site.join(&address))?;
        html = html.replace(&format!("\"assets/{name}\""), &format!("\"{address}\""));
        rows.push(format!("\"{name}\":\"{address}\""));
    }
    Ok(sh.write_file(index, html.replace(TABLE, &format!("{{{}}}", rows.join(","))))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stamped(worker: &str) -> String {
        let sh = Shell::new().unwrap();
        let dir = sh.create_temp_dir().unwrap();
        sh.change_dir(dir.path());
        sh.write_file("assets/worker.js", worker).unwrap();
        sh.write_file("index.html", r#""assets/worker.js" {{assets}}"#).unwrap();
        site(&sh, dir.path()).unwrap();

        let html = sh.read_file("index.html").unwrap();
        let address = html.split('"').nth(1).unwrap();
        assert_eq!(html, format!(r#""{address}" {{"worker.js":"{address}"}}"#));
        assert_eq!(sh.read_file(address).unwrap(), worker);
        address.to_owned()
    }

    #[test]
    fn an_address_changes_exactly_when_the_contents_do() {
        assert_eq!(stamped("one"), stamped("one"));
        assert_ne!(stamped("one"), stamped("two"));
    }
}
