//! Shortens the names under which the first module imports JavaScript. Each of wasm-bindgen's ends in a hash, which does not
//! compress and is sent twice.

use anyhow::{Result, ensure};
use wasm_encoder::reencode::{Reencode, RoundtripReencoder};
use wasm_encoder::{ImportSection, Module, RawSection};
use wasmparser::{Parser, Payload};

/// Returns the module and its script.
pub fn shorten(wasm: &[u8], mut script: String) -> Result<(Vec<u8>, String)> {
    let mut module = Module::new();
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                let mut section = ImportSection::new();
                for (index, import) in imports.into_imports().enumerate() {
                    let (import, name) = (import?, format!("_{index}"));
                    let key = format!(" {}: ", import.name);
                    ensure!(
                        script.matches(&key).count() == 1,
                        "the script does not define {} once",
                        import.name
                    );
                    script = script.replace(&key, &format!(" {name}: "));
                    section.import(import.module, &name, RoundtripReencoder.entity_type(import.ty)?);
                }
                module.section(&section);
            }
            other => {
                if let Some((id, range)) = other.as_section() {
                    module.section(&RawSection { id, data: &wasm[range.start as usize..range.end as usize] });
                }
            }
        }
    }
    Ok((module.finish(), script))
}
