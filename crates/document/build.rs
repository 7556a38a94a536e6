//! Lists the files in `www/lessons`, so that a new lesson is one file. `2-layers/1-linear-layers.md` is the
//! lesson `linear-layers`, first in the part “Layers”.

use std::path::{Path, PathBuf};
use std::{env, fs};

#[path = "src/markdown/mod.rs"]
#[allow(dead_code, unused_imports, reason = "only the reader and the writer are needed here")]
mod markdown;

fn sorted(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).expect("a folder of lessons");
    let mut paths: Vec<_> = entries.map(|entry| entry.expect("a readable entry").path()).collect();
    // Editors and file managers leave files of their own.
    paths.retain(|path: &PathBuf| {
        let is_numbered = path.file_name().is_some_and(|name| name.as_encoded_bytes()[0].is_ascii_digit());
        is_numbered && (path.is_dir() || path.extension().is_some_and(|ending| ending == "md"))
    });
    paths.sort();
    paths
}

/// A file's name without its number or ending.
fn name(path: &Path) -> String {
    let stem = path.file_stem().expect("a named file").to_string_lossy();
    stem.split_once('-').expect("a name that begins with a number").1.to_owned()
}

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../www/lessons");
    println!("cargo::rerun-if-changed={}", folder.display());
    let (mut entries, mut sources) = (String::new(), String::new());
    for part in sorted(&folder).iter().filter(|path| path.is_dir()) {
        let title = name(part).replace('-', " ");
        let title = title[..1].to_uppercase() + &title[1..];
        for file in sorted(part) {
            let source = fs::read_to_string(&file).expect("a readable lesson");
            let (name, outline) = (name(&file), markdown::Lesson::read(&source).outline().write());
            entries += &format!("BuiltInLesson {{ name: {name:?}, part: {title:?}, outline: {outline:?} }},");
            sources += &format!("{source:?},");
        }
    }
    let code = format!(
        "pub static CATALOGUE: &[BuiltInLesson] = &[{entries}];\npub static SOURCES: &[&str] = &[{sources}];"
    );
    let out = Path::new(&env::var_os("OUT_DIR").expect("cargo names a folder")).join("catalogue.rs");
    // An unchanged file spares a rebuild.
    if fs::read_to_string(&out).ok().as_ref() != Some(&code) {
        fs::write(out, code).expect("a writable folder");
    }
}
