//! Writes the main module and the chunks.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;

use anyhow::{Context, Result};
use wasm_encoder::reencode::{Error, Reencode, RoundtripReencoder};
use wasm_encoder::{
    CodeSection, ConstExpr, DataSection, ElementSection, Elements, EntityType, ExportKind,
    ExportSection, FunctionSection, ImportSection, RawSection, SectionId,
};

use crate::module::Module;
use crate::plan::{Chunk, SplitPlan};

/// No locals, `unreachable`, `end`. It occupies a moved function's index, so nothing is renumbered.
const STUB_BODY: [u8; 3] = [0x00, 0x00, 0x0b];

/// The largest gap between constants that is cheaper to fill than to start a new segment after.
const MAX_FILLED_GAP_BYTES: u32 = 8;

/// The tables, memories and globals that chunks share with the main module, each with its export
/// name.
fn list_shared_entities(module: &Module<'_>) -> Result<Vec<(String, ExportKind, u32, EntityType)>> {
    let (mut entities, mut reencoder) = (Vec::new(), RoundtripReencoder);
    for (index, &table) in (0..).zip(&module.tables) {
        entities.push((
            format!("t{index}"),
            ExportKind::Table,
            index,
            reencoder.table_type(table)?.into(),
        ));
    }
    for (index, &memory) in (0..).zip(&module.memories) {
        entities.push((
            format!("m{index}"),
            ExportKind::Memory,
            index,
            reencoder.memory_type(memory)?.into(),
        ));
    }
    for (index, &global) in (0..).zip(&module.globals) {
        entities.push((
            format!("g{index}"),
            ExportKind::Global,
            index,
            reencoder.global_type(global)?.into(),
        ));
    }
    Ok(entities)
}

/// `prefix` is the chunks' path prefix. The loader reads it from the name of an export.
pub fn write_main_module(module: &Module<'_>, plan: &SplitPlan, prefix: &str) -> Result<Vec<u8>> {
    let mut exports = ExportSection::new();
    for &export in &module.exports {
        RoundtripReencoder.parse_export(&mut exports, export)?;
    }
    for (name, kind, index, _) in list_shared_entities(module)? {
        exports.export(&name, kind, index);
    }
    for function_index in plan
        .chunks
        .values()
        .flat_map(|chunk| plan.list_imported_functions(module, chunk))
        .collect::<BTreeSet<_>>()
    {
        exports.export(&function_index.to_string(), ExportKind::Func, function_index);
    }
    exports.export(prefix, ExportKind::Memory, 0);

    let mut code = CodeSection::new();
    for (index, function) in (0..).zip(&module.functions) {
        if let Some(body) = &function.body {
            code.raw(if plan.main_module.contains(&index) { body.as_bytes() } else { &STUB_BODY });
        }
    }

    let moved_addresses: BTreeSet<_> =
        plan.chunks.values().flat_map(|chunk| &chunk.constants).collect();
    let mut data = DataSection::new();
    for segment in &module.data {
        let mask_byte =
            |(address, &byte)| if moved_addresses.contains(&address) { 0 } else { byte };
        let bytes: Vec<_> = segment.addresses().zip(segment.bytes).map(mask_byte).collect();
        data.active(0, &ConstExpr::i32_const(segment.address as i32), bytes);
    }

    let mut output = wasm_encoder::Module::new();
    for &(id, contents) in &module.sections {
        match id {
            _ if id == SectionId::Export as u8 => output.section(&exports),
            _ if id == SectionId::Code as u8 => output.section(&code),
            _ if id == SectionId::Data as u8 => output.section(&data),
            _ => output.section(&RawSection { id, data: contents }),
        };
    }
    Ok(output.finish())
}

/// Maps the whole module's function indices to a chunk's.
struct Renumbering(BTreeMap<u32, u32>);

impl Reencode for Renumbering {
    type Error = Infallible;

    fn function_index(&mut self, function_index: u32) -> Result<u32, Error> {
        Ok(self.0[&function_index])
    }
}

fn build_data_section(linker_module: &Module<'_>, chunk: &Chunk) -> DataSection {
    let (addresses, mut data) = (Vec::from_iter(&chunk.constants), DataSection::new());
    for address_group in addresses.chunk_by(|&previous_address, &next_address| {
        next_address - previous_address <= MAX_FILLED_GAP_BYTES
    }) {
        let bytes: Vec<_> = (*address_group[0]..=*address_group[address_group.len() - 1])
            .map(|address| linker_module.byte_at(address))
            .collect();
        data.active(0, &ConstExpr::i32_const(*address_group[0] as i32), bytes);
    }
    data
}

pub fn write_chunk(
    module: &Module<'_>,
    linker_module: &Module<'_>,
    plan: &SplitPlan,
    chunk: &Chunk,
) -> Result<Vec<u8>> {
    let (chunk_functions, imported_functions) =
        (&chunk.functions, plan.list_imported_functions(module, chunk));
    let mut renumbering =
        Renumbering(imported_functions.iter().chain(chunk_functions).copied().zip(0..).collect());

    let mut imports = ImportSection::new();
    for (name, _, _, entity_type) in list_shared_entities(module)? {
        imports.import("main", &name, entity_type);
    }
    for &function_index in &imported_functions {
        imports.import(
            "main",
            &function_index.to_string(),
            EntityType::Function(module.functions[function_index as usize].type_index),
        );
    }

    let (mut functions, mut code) = (FunctionSection::new(), CodeSection::new());
    for function in chunk_functions.iter().map(|&function| &module.functions[function as usize]) {
        functions.function(function.type_index);
        renumbering.parse_function_body(
            &mut code,
            function.body.clone().context("imports stay in the main module")?,
        )?;
    }

    let mut elements = ElementSection::new();
    for (table, slot, function_index) in module
        .slots
        .iter()
        .filter(|(_, _, function_index)| chunk_functions.contains(function_index))
    {
        elements.active(
            Some(*table),
            &ConstExpr::i32_const(*slot),
            Elements::Functions(vec![renumbering.0[function_index]].into()),
        );
    }

    let &(id, data) = module
        .sections
        .iter()
        .find(|section| section.0 == SectionId::Type as u8)
        .context("the module has no type section")?;
    let mut output = wasm_encoder::Module::new();
    output
        .section(&RawSection { id, data })
        .section(&imports)
        .section(&functions)
        .section(&elements)
        .section(&code)
        .section(&build_data_section(linker_module, chunk));
    Ok(output.finish())
}
