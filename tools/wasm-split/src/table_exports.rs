//! Moves the functions that the main module exports for its chunks into one table. A chunk then
//! imports each by its table index, so the main module needs no export name for it.

use std::collections::BTreeMap;
use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode, utils};
use wasm_encoder::{
    ConstExpr, ElementSection, Elements, ExportKind, ExportSection, RefType, TableSection,
    TableType,
};
use wasmparser::{ElementSectionReader, Export, ExportSectionReader, Parser, TableSectionReader};

use crate::module::Module;

/// The chunk loader in public/ uses this name.
const EXPORT_TABLE_NAME: &str = "functions";

struct TableExporter {
    /// In ascending order, which compresses best.
    functions: Vec<u32>,
    table_index: u32,
}

fn is_chunk_export(export: &Export<'_>) -> bool {
    export.name.parse::<u32>().is_ok()
}

/// Returns the rewritten main module, and a map from each moved export's name to its table index.
pub fn move_exports_to_table(main_module: &[u8]) -> Result<(Vec<u8>, BTreeMap<String, String>)> {
    let module = Module::parse(main_module)?;
    let list_chunk_exports = || module.exports.iter().filter(|export| is_chunk_export(export));
    let mut functions: Vec<_> = list_chunk_exports().map(|export| export.index).collect();
    functions.sort_unstable();
    functions.dedup();
    let get_slot = |export: &Export<'_>| functions.partition_point(|&index| index < export.index);
    let table_indices = list_chunk_exports()
        .map(|export| (export.name.into(), get_slot(export).to_string()))
        .collect();
    let mut output = wasm_encoder::Module::new();
    let table_index = module.tables.len() as u32;
    TableExporter { functions, table_index }.parse_core_module(
        &mut output,
        Parser::new(0),
        main_module,
    )?;
    Ok((output.finish(), table_indices))
}

impl Reencode for TableExporter {
    type Error = Infallible;

    fn parse_table_section(
        &mut self,
        output: &mut TableSection,
        section: TableSectionReader<'_>,
    ) -> Result<(), Error> {
        utils::parse_table_section(self, output, section)?;
        output.table(TableType {
            element_type: RefType::FUNCREF,
            table64: false,
            minimum: self.functions.len() as u64,
            maximum: None,
            shared: false,
        });
        Ok(())
    }

    fn parse_export_section(
        &mut self,
        output: &mut ExportSection,
        section: ExportSectionReader<'_>,
    ) -> Result<(), Error> {
        for export in section {
            let export = export?;
            if !is_chunk_export(&export) {
                self.parse_export(output, export)?;
            }
        }
        output.export(EXPORT_TABLE_NAME, ExportKind::Table, self.table_index);
        Ok(())
    }

    fn parse_element_section(
        &mut self,
        output: &mut ElementSection,
        section: ElementSectionReader<'_>,
    ) -> Result<(), Error> {
        utils::parse_element_section(self, output, section)?;
        output.active(
            Some(self.table_index),
            &ConstExpr::i32_const(0),
            Elements::Functions(self.functions[..].into()),
        );
        Ok(())
    }
}
