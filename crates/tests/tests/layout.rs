//! The shape of the code, as `docs/architecture.md` gives it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const CRATES: [&str; 14] = [
    "core",
    "common",
    "formula",
    "data",
    "reader",
    "run",
    "export",
    "plots",
    "views",
    "document",
    "coursework",
    "worker",
    "bindings",
    "page",
];

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name)
}

/// All the code of a file or a folder, without comments.
fn code(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path)
            .unwrap()
            .lines()
            .map(|line| line.split("//").next().unwrap().to_owned() + "\n")
            .collect(),
    }
}

fn first_word(text: &str) -> &str {
    text.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
}

/// The first name of each path that starts at the crate's root.
fn roots(code: &str) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    for rest in code.split("crate::").skip(1) {
        match rest.strip_prefix('{') {
            Some(group) => names.extend(group.split(';').next().unwrap().split(',').map(first_word)),
            None => names.extend([first_word(rest)]),
        }
    }
    names
}

/// The top-level modules that are in a cycle of imports, or that import one.
fn tangled(modules: &BTreeMap<String, String>) -> Vec<&str> {
    // The root may re-export a module's item.
    let owner = |name: &str| {
        let defines = |code: &str| {
            let kinds = ["struct", "enum", "trait", "type", "fn", "const"];
            kinds.iter().any(|kind| {
                code.split(&format!("\npub {kind} ")).skip(1).any(|rest| first_word(rest) == name)
            })
        };
        modules
            .get_key_value(name)
            .or_else(|| modules.iter().find(|(_, code)| defines(code)))
            .map(|(module, _)| module.as_str())
    };
    let mut imports: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (module, code) in modules {
        imports.insert(
            module,
            roots(code).into_iter().filter_map(owner).filter(|other| other != module).collect(),
        );
    }
    while let Some((&leaf, _)) =
        imports.iter().find(|(_, used)| !used.iter().any(|other| imports.contains_key(other)))
    {
        imports.remove(leaf);
    }
    imports.into_keys().collect()
}

#[test]
fn a_cycle_is_found_through_a_group_and_a_re_export() {
    let modules = [
        ("a", "use crate::{b::X, c};"),
        ("b", "use crate::Y;"),
        ("c", ""),
        ("d", "\npub struct Y(crate::a::Z);"),
    ];
    assert_eq!(tangled(&modules.map(|(name, code)| (name.into(), code.into())).into()), ["a", "b", "d"]);
}

#[test]
fn no_crates_modules_form_a_cycle() {
    for name in CRATES {
        let mut modules = BTreeMap::<String, String>::new();
        for entry in fs::read_dir(folder(name).join("src")).unwrap() {
            let path = entry.unwrap().path();
            *modules.entry(path.file_stem().unwrap().to_str().unwrap().into()).or_default() += &code(&path);
        }
        modules.retain(|module, _| module != "lib" && module != "main");
        assert_eq!(tangled(&modules), [""; 0], "in {name}");
    }
}

#[test]
fn each_crate_uses_only_those_before_it() {
    for (index, name) in CRATES.iter().enumerate() {
        let manifest = fs::read_to_string(folder(name).join("Cargo.toml")).unwrap();
        for used in manifest.lines().filter_map(|line| line.strip_prefix("downhill-")).map(first_word) {
            assert!(CRATES[..index].contains(&used), "{name} uses {used}");
        }
    }
}
