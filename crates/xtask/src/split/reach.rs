//! Finds the table entries and the data that only a part can reach, from the linker's relocations.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use wasmparser::{
    DataKind, ElementItems, ElementKind, ExternalKind, KnownCustom, Linking, Parser, Payload, RelocationType,
    SymbolInfo, TypeRef,
};

use super::modules::{Part, constant};

/// What is around each static of `deferred!` and each function of `in_part!`, as it is mangled. The part's name follows, after
/// its length.
const MARKER: &str = "13deferred_part";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Node {
    Function(u32),
    /// A function's entry in the table.
    Pointer(u32),
    /// By its symbol's index.
    Data(u32),
}

struct Datum {
    addresses: Range<usize>,
    /// Loading a part must not reset what can change.
    is_constant: bool,
}

#[derive(Default)]
struct Program {
    exports: Vec<Node>,
    references: HashMap<Node, Vec<Node>>,
    entries: HashMap<u32, u32>,
    data: BTreeMap<u32, Datum>,
    /// Where each part begins, with its name.
    deferred: BTreeMap<Node, String>,
}

fn part_name(symbol: &str) -> Option<String> {
    let rest = symbol.split_once(MARKER)?.1;
    let (length, name) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit())?);
    Some(name.get(..length.parse().ok()?)?.into())
}

impl Program {
    fn read(wasm: &[u8]) -> Result<Self> {
        let mut program = Self::default();
        // Each function's and each datum's bytes in the file, and each segment's start in the file and in memory.
        let (mut owners, mut segments) = (Vec::<(Range<usize>, Node)>::new(), Vec::new());
        let (mut functions, mut code, mut data) = (0, 0, 0);
        let (mut symbols, mut segment_names, mut relocations) = (Vec::new(), Vec::new(), Vec::new());
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::ImportSection(imports) => {
                    functions = imports
                        .into_imports()
                        .flatten()
                        .filter(|import| matches!(import.ty, TypeRef::Func(_)))
                        .count() as u32
                }
                Payload::ExportSection(exports) => {
                    let exported =
                        exports.into_iter().flatten().filter(|export| export.kind == ExternalKind::Func);
                    program.exports.extend(exported.map(|export| Node::Function(export.index)));
                }
                Payload::ElementSection(elements) => {
                    for element in elements.into_iter().flatten() {
                        if let (ElementKind::Active { offset_expr, .. }, ElementItems::Functions(items)) =
                            (element.kind, element.items)
                        {
                            program
                                .entries
                                .extend(items.into_iter().flatten().zip(constant(&offset_expr)?..));
                        }
                    }
                }
                Payload::CodeSectionStart { unchecked_range, .. } => code = unchecked_range.start as usize,
                Payload::CodeSectionEntry(body) => {
                    owners.push((
                        body.range().start as usize..body.range().end as usize,
                        Node::Function(functions),
                    ));
                    functions += 1;
                }
                Payload::DataSection(section) => {
                    data = section.range().start as usize;
                    for segment in section.into_iter().flatten() {
                        let DataKind::Active { offset_expr, .. } = segment.kind else {
                            anyhow::bail!("a data segment is passive")
                        };
                        segments.push((
                            segment.range.end as usize - segment.data.len(),
                            constant(&offset_expr)? as usize,
                        ));
                    }
                }
                Payload::CustomSection(section) => match section.as_known() {
                    KnownCustom::Reloc(found) if ["reloc.CODE", "reloc.DATA"].contains(&section.name()) => {
                        let start = if section.name() == "reloc.CODE" { code } else { data };
                        relocations.extend(
                            found
                                .entries()
                                .into_iter()
                                .flatten()
                                .map(|entry| (start + entry.offset as usize, entry)),
                        );
                    }
                    KnownCustom::Linking(linking) => {
                        for subsection in linking.subsections() {
                            match subsection? {
                                Linking::SymbolTable(table) => {
                                    symbols = table.into_iter().collect::<Result<_, _>>()?
                                }
                                Linking::SegmentInfo(all) => {
                                    segment_names = all.into_iter().flatten().map(|info| info.name).collect()
                                }
                                _ => {}
                            }
                        }
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        ensure!(!relocations.is_empty(), "the page was linked without its relocations");

        for (symbol, index) in symbols.iter().zip(0..) {
            if let SymbolInfo::Func { name: Some(name), index, .. } = symbol
                && program.entries.contains_key(index)
            {
                program.deferred.extend(part_name(name).map(|part| (Node::Pointer(*index), part)));
            }
            // Data that starts as zeros is in no segment, and refers to nothing.
            if let SymbolInfo::Data { name, symbol: Some(place), .. } = symbol
                && let Some(&(in_file, in_memory)) = segments.get(place.index as usize)
            {
                let from = |start: usize| {
                    start + place.offset as usize..start + (place.offset + place.size) as usize
                };
                let is_constant = segment_names[place.index as usize].starts_with(".rodata");
                program.data.insert(index, Datum { addresses: from(in_memory), is_constant });
                if let Some(part) = part_name(name) {
                    ensure!(is_constant, "a static of the part {part} is not in constant data");
                    program.deferred.insert(Node::Data(index), part);
                }
                owners.push((from(in_file), Node::Data(index)));
            }
        }
        relocations.sort_by_key(|(at, _)| *at);
        for (bytes, owner) in owners {
            let within = relocations[relocations.partition_point(|(at, _)| *at < bytes.start)..].iter();
            let targets = within.take_while(|(at, _)| *at < bytes.end).filter_map(|(_, entry)| {
                match (entry.ty, symbols.get(entry.index as usize)?) {
                    (RelocationType::TypeIndexLeb, _) => None,
                    (RelocationType::FunctionIndexLeb, SymbolInfo::Func { index, .. }) => {
                        Some(Node::Function(*index))
                    }
                    (_, SymbolInfo::Func { index, .. }) => Some(Node::Pointer(*index)),
                    (_, SymbolInfo::Data { .. }) => Some(Node::Data(entry.index)),
                    _ => None,
                }
            });
            program.references.insert(owner, targets.collect());
        }
        Ok(program)
    }

    /// All that some nodes lead to, short of where parts begin.
    fn reached(&self, mut next: Vec<Node>) -> BTreeSet<Node> {
        let mut found = BTreeSet::new();
        while let Some(node) = next.pop() {
            match node {
                _ if !found.insert(node) => {}
                Node::Pointer(function) => next.push(Node::Function(function)),
                _ => next.extend(
                    self.references
                        .get(&node)
                        .into_iter()
                        .flatten()
                        .filter(|node| !self.deferred.contains_key(node)),
                ),
            }
        }
        found
    }

    fn contents(&self, nodes: &BTreeSet<Node>) -> Result<Part> {
        let mut part = Part::default();
        for node in nodes {
            match node {
                Node::Pointer(function) => {
                    _ = part
                        .entries
                        .insert(*self.entries.get(function).context("a pointer is not in the table")?)
                }
                Node::Data(index)
                    if let Some(datum) = self.data.get(index).filter(|datum| datum.is_constant) =>
                {
                    part.addresses.extend(datum.addresses.clone())
                }
                _ => {}
            }
        }
        Ok(part)
    }
}

pub fn parts(linked: &[u8]) -> Result<BTreeMap<String, Part>> {
    let program = Program::read(linked)?;
    let first = program.contents(&program.reached(program.exports.clone()))?;
    let mut roots = BTreeMap::<String, Vec<Node>>::new();
    for (&node, name) in &program.deferred {
        roots.entry(name.clone()).or_default().push(node);
    }
    let beyond_first = |(name, roots)| {
        let Part { entries, addresses } = program.contents(&program.reached(roots))?;
        Ok((name, Part { entries: &entries - &first.entries, addresses: &addresses - &first.addresses }))
    };
    roots.into_iter().map(beyond_first).collect()
}
