//! Writes the first module and its parts. A part imports what it uses of the first module, from the module named "".

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Context, Result, bail};
use wasm_encoder::reencode::{self, Reencode, RoundtripReencoder};
use wasm_encoder::{
    CodeSection, ConstExpr, DataSection, ElementSection, Elements, EntityType, ExportKind, ExportSection,
    FunctionSection, ImportSection, Module, RawSection, SectionId,
};
use wasmparser::{
    DataKind, ElementItems, ElementKind, Export, ExternalKind, FunctionBody, Operator, Parser, Payload,
    TypeRef,
};

type Bytes = Vec<u8>;

/// What only parts can reach: entries of the table of functions, and bytes of memory.
#[derive(Default)]
pub struct Part {
    pub entries: BTreeSet<u32>,
    pub addresses: BTreeSet<usize>,
}

pub fn constant(expression: &wasmparser::ConstExpr) -> Result<u32> {
    match expression.get_operators_reader().read()? {
        Operator::I32Const { value } => Ok(value as u32),
        other => bail!("{other:?} is no constant offset"),
    }
}

#[derive(Default)]
struct Whole<'a> {
    /// Those that are copied as they are, by id.
    sections: HashMap<u8, &'a [u8]>,
    /// Each function's type. The imported ones come first, and have no body.
    types: Vec<u32>,
    bodies: BTreeMap<u32, FunctionBody<'a>>,
    /// The memory, tables and globals, which every part imports.
    shared: Vec<(ExportKind, u32, EntityType)>,
    exports: Vec<Export<'a>>,
    table: BTreeMap<u32, u32>,
    memory: BTreeMap<usize, u8>,
}

/// Gives each function its index in a new module.
struct Renumbering(HashMap<u32, u32>);

impl Reencode for Renumbering {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, reencode::Error> {
        Ok(self.0[&function])
    }
}

fn shared_name(kind: ExportKind, index: u32) -> String {
    if kind == ExportKind::Func { format!("{index:x}") } else { format!("{kind:?}{index}") }
}

impl<'a> Whole<'a> {
    fn read(wasm: &'a [u8]) -> Result<Self> {
        let (mut whole, mut plain, mut next_body) = (Self::default(), RoundtripReencoder, 0);
        for payload in Parser::new(0).parse_all(wasm) {
            let payload = payload?;
            whole.sections.extend(
                payload.as_section().map(|(id, range)| (id, &wasm[range.start as usize..range.end as usize])),
            );
            match payload {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        let TypeRef::Func(ty) = import?.ty else { bail!("only functions can be imported") };
                        whole.types.push(ty);
                        next_body += 1;
                    }
                }
                Payload::FunctionSection(types) => whole.types.extend(types.into_iter().flatten()),
                Payload::TableSection(tables) => {
                    for (table, index) in tables.into_iter().zip(0..) {
                        whole.shared.push((ExportKind::Table, index, plain.table_type(table?.ty)?.into()));
                    }
                }
                Payload::MemorySection(memories) => {
                    for (memory, index) in memories.into_iter().zip(0..) {
                        whole.shared.push((ExportKind::Memory, index, plain.memory_type(memory?)?.into()));
                    }
                }
                Payload::GlobalSection(globals) => {
                    for (global, index) in globals.into_iter().zip(0..) {
                        whole.shared.push((ExportKind::Global, index, plain.global_type(global?.ty)?.into()));
                    }
                }
                Payload::ExportSection(exports) => whole.exports.extend(exports.into_iter().flatten()),
                Payload::ElementSection(elements) => {
                    for element in elements.into_iter().flatten() {
                        let (
                            ElementKind::Active { offset_expr, table_index: None | Some(0) },
                            ElementItems::Functions(items),
                        ) = (element.kind, element.items)
                        else {
                            bail!("an element segment is not a plain list for the first table")
                        };
                        whole.table.extend((constant(&offset_expr)?..).zip(items.into_iter().flatten()));
                    }
                }
                Payload::CodeSectionEntry(body) => {
                    whole.bodies.insert(next_body, body);
                    next_body += 1;
                }
                Payload::DataSection(segments) => {
                    for segment in segments.into_iter().flatten() {
                        let DataKind::Active { offset_expr, .. } = segment.kind else {
                            bail!("a data segment is passive")
                        };
                        whole
                            .memory
                            .extend((constant(&offset_expr)? as usize..).zip(segment.data.iter().copied()));
                    }
                }
                Payload::StartSection { .. } | Payload::TagSection(_) => {
                    bail!("a start function or a tag cannot be divided")
                }
                _ => {}
            }
        }
        Ok(whole)
    }

    /// These functions and all that they call, without going into those that are `known`.
    fn called(&self, mut next: Vec<u32>, known: &BTreeSet<u32>) -> Result<BTreeSet<u32>> {
        let mut found = BTreeSet::new();
        while let Some(function) = next.pop() {
            if found.insert(function)
                && let Some(body) = self.bodies.get(&function).filter(|_| !known.contains(&function))
            {
                for operator in body.get_operators_reader()? {
                    if let Operator::Call { function_index } | Operator::ReturnCall { function_index } =
                        operator?
                    {
                        next.push(function_index);
                    }
                }
            }
        }
        Ok(found)
    }

    /// Functions with the same instructions come together, which makes the download 1% smaller.
    fn ordered(&self, mut functions: Vec<u32>) -> Vec<u32> {
        functions.sort_by_cached_key(|function| {
            let body = &self.bodies[function];
            let operators =
                body.get_operators_reader().into_iter().flat_map(|reader| reader.into_iter_with_offsets());
            operators
                .flatten()
                .map(|(_, at)| body.as_bytes()[(at - body.range().start) as usize])
                .collect::<Bytes>()
        });
        functions
    }

    fn copy(&self, module: &mut Module, id: SectionId) -> Result<()> {
        module.section(&RawSection {
            id: id as u8,
            data: self.sections.get(&(id as u8)).with_context(|| format!("no {id:?} section"))?,
        });
        Ok(())
    }

    fn declare(&self, module: &mut Module, functions: &[u32]) {
        let mut section = FunctionSection::new();
        functions.iter().for_each(|&function| _ = section.function(self.types[function as usize]));
        module.section(&section);
    }

    /// Adds the table's entries, the functions' code and the data.
    fn finish(
        &self,
        mut module: Module,
        mut numbers: Renumbering,
        functions: &[u32],
        contents: &Part,
    ) -> Result<Vec<u8>> {
        let (mut elements, mut code, mut data) =
            (ElementSection::new(), CodeSection::new(), DataSection::new());
        let entries: Vec<u32> =
            contents.entries.iter().copied().filter(|entry| self.table.contains_key(entry)).collect();
        for run in entries.chunk_by(|a, b| a + 1 == *b) {
            let functions: Vec<u32> = run.iter().map(|entry| numbers.0[&self.table[entry]]).collect();
            elements.active(
                None,
                &ConstExpr::i32_const(run[0] as i32),
                Elements::Functions(functions.into()),
            );
        }
        for function in functions {
            numbers.parse_function_body(&mut code, self.bodies[function].clone())?;
        }
        let addresses: Vec<usize> = contents.addresses.iter().copied().collect();
        for run in addresses.chunk_by(|a, b| a + 1 == *b) {
            let bytes: Vec<u8> =
                run.iter().map(|address| self.memory.get(address).copied().unwrap_or(0)).collect();
            data.active(0, &ConstExpr::i32_const(run[0] as i32), bytes);
        }
        module.section(&elements).section(&code).section(&data);
        let bytes = module.finish();
        wasmparser::validate(&bytes)?;
        Ok(bytes)
    }
}

fn numbered<'a>(functions: impl IntoIterator<Item = &'a u32>) -> Renumbering {
    Renumbering(functions.into_iter().copied().zip(0..).collect())
}

pub fn write(finished: &[u8], parts: &BTreeMap<String, Part>) -> Result<(Bytes, BTreeMap<String, Bytes>)> {
    let whole = Whole::read(finished)?;
    let (lowest, highest) =
        whole.memory.keys().next().zip(whole.memory.keys().next_back()).context("there is no data")?;
    let mut first =
        Part { entries: whole.table.keys().copied().collect(), addresses: (*lowest..=*highest).collect() };
    for part in parts.values() {
        first =
            Part { entries: &first.entries - &part.entries, addresses: &first.addresses - &part.addresses };
    }
    let pointed_to = |part: &Part| {
        part.entries.iter().filter_map(|entry| whole.table.get(entry).copied()).collect::<Vec<_>>()
    };
    let exported =
        whole.exports.iter().filter(|export| export.kind == ExternalKind::Func).map(|export| export.index);
    let imported = (0..whole.types.len() as u32).filter(|function| !whole.bodies.contains_key(function));
    let kept =
        whole.called(exported.chain(imported).chain(pointed_to(&first)).collect(), &BTreeSet::new())?;

    let (own, imported): (Vec<u32>, Vec<u32>) =
        kept.iter().partition(|function| whole.bodies.contains_key(function));
    let defined = whole.ordered(own);
    let mut numbers = numbered(imported.iter().chain(&defined));

    // A function is lent under its new index. In that order the names compress well.
    let (mut written, mut lent) = (BTreeMap::new(), BTreeSet::new());
    for (name, part) in parts {
        let (mut borrowed, own): (Vec<u32>, Vec<u32>) =
            whole.called(pointed_to(part), &kept)?.iter().partition(|function| kept.contains(function));
        borrowed.sort_by_key(|function| numbers.0[function]);
        let (mut module, mut imports, own) = (Module::new(), ImportSection::new(), whole.ordered(own));
        let functions = borrowed.iter().map(|&function| {
            (ExportKind::Func, numbers.0[&function], EntityType::Function(whole.types[function as usize]))
        });
        for (kind, index, ty) in functions.chain(whole.shared.iter().copied()) {
            imports.import("", &shared_name(kind, index), ty);
        }
        whole.copy(&mut module, SectionId::Type)?;
        module.section(&imports);
        whole.declare(&mut module, &own);
        written
            .insert(name.clone(), whole.finish(module, numbered(borrowed.iter().chain(&own)), &own, part)?);
        lent.extend(borrowed.iter().map(|function| numbers.0[function]));
    }

    let (mut module, mut exports) = (Module::new(), ExportSection::new());
    for &export in &whole.exports {
        numbers.parse_export(&mut exports, export)?;
    }
    lent.iter().for_each(|&function| {
        _ = exports.export(&shared_name(ExportKind::Func, function), ExportKind::Func, function)
    });
    whole
        .shared
        .iter()
        .for_each(|&(kind, index, _)| _ = exports.export(&shared_name(kind, index), kind, index));

    [SectionId::Type, SectionId::Import].into_iter().try_for_each(|id| whole.copy(&mut module, id))?;
    whole.declare(&mut module, &defined);
    [SectionId::Table, SectionId::Memory, SectionId::Global]
        .into_iter()
        .try_for_each(|id| whole.copy(&mut module, id))?;
    module.section(&exports);
    Ok((whole.finish(module, numbers, &defined, &first)?, written))
}
