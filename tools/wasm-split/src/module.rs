//! Parses the sections of a wasm module that splitting needs.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Context, Result, bail};
use wasmparser::{
    ConstExpr, CustomSectionReader, DataKind, ElementItems, ElementKind, Export, ExternalKind,
    FunctionBody, GlobalType, MemoryType, Operator, Parser, Payload, TableType, TypeRef,
};

/// A substring of each export name of `wasm-streams`, which Leptos links in for its server
/// functions.
const STREAMS_EXPORT_MARKER: &str = "intounderlying";

pub struct DataSegment<'a> {
    pub address: u32,
    /// The offset of `bytes` in the file.
    pub file_offset: usize,
    pub bytes: &'a [u8],
}

pub struct Function<'a> {
    pub type_index: u32,
    /// `None` for an import.
    pub body: Option<FunctionBody<'a>>,
    pub callees: BTreeSet<u32>,
}

#[derive(Default)]
pub struct Module<'a> {
    /// Each section's id and contents, without the custom ones.
    pub sections: Vec<(u8, &'a [u8])>,
    /// The file offset of each section's contents, including the custom sections.
    pub section_starts: Vec<usize>,
    pub custom_sections: Vec<CustomSectionReader<'a>>,
    pub data: Vec<DataSegment<'a>>,
    pub functions: Vec<Function<'a>>,
    pub tables: Vec<TableType>,
    pub memories: Vec<MemoryType>,
    pub globals: Vec<GlobalType>,
    pub exports: Vec<Export<'a>>,
    /// Each table entry: the table index, the slot, and the function index.
    pub slots: Vec<(u32, i32, u32)>,
    /// The functions that are called from outside the module.
    pub entry_points: Vec<u32>,
    /// Functions that are exported but never called. They are omitted from `exports`.
    pub unused_exports: Vec<u32>,
}

impl Function<'_> {
    /// The byte range of the function's body in the file.
    pub fn code_range(&self) -> Range<usize> {
        self.body
            .as_ref()
            .map_or(0..0, |body| body.range().start as usize..body.range().end as usize)
    }
}

impl DataSegment<'_> {
    pub fn addresses(&self) -> Range<u32> {
        self.address..self.address + self.bytes.len() as u32
    }
}

impl<'a> Module<'a> {
    pub fn parse(wasm: &'a [u8]) -> Result<Self> {
        let mut module = Self::default();
        let mut next_body_index = 0;
        for payload in Parser::new(0).parse_all(wasm) {
            let payload = payload?;
            if let Some((id @ 1.., Range { start, end })) = payload.as_section() {
                let contents =
                    wasm.get(start as usize..end as usize).context("the module is truncated")?;
                module.sections.push((id, contents));
            }
            module
                .section_starts
                .extend(payload.as_section().map(|(_, range)| range.start as usize));
            let declare_function =
                |type_index| Function { type_index, body: None, callees: BTreeSet::new() };
            match payload {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        let TypeRef::Func(type_index) = import?.ty else {
                            bail!("the module has an import that is not a function")
                        };
                        module.functions.push(declare_function(type_index));
                        next_body_index += 1;
                    }
                }
                Payload::FunctionSection(types) => {
                    for type_index in types {
                        module.functions.push(declare_function(type_index?));
                    }
                }
                Payload::TableSection(tables) => {
                    module.tables =
                        tables.into_iter().map(|table| Ok(table?.ty)).collect::<Result<_>>()?
                }
                Payload::MemorySection(memories) => {
                    module.memories = memories.into_iter().collect::<Result<_, _>>()?
                }
                Payload::GlobalSection(globals) => {
                    module.globals =
                        globals.into_iter().map(|global| Ok(global?.ty)).collect::<Result<_>>()?
                }
                Payload::ExportSection(exports) => {
                    for export in exports {
                        match export? {
                            export if export.name.contains(STREAMS_EXPORT_MARKER) => {
                                module.unused_exports.push(export.index)
                            }
                            export => module.exports.push(export),
                        }
                    }
                    let functions =
                        module.exports.iter().filter(|export| export.kind == ExternalKind::Func);
                    module.entry_points.extend(functions.map(|export| export.index));
                }
                Payload::StartSection { func, .. } => module.entry_points.push(func),
                Payload::ElementSection(elements) => {
                    for element in elements {
                        module.read_slots(element?)?;
                    }
                }
                Payload::CodeSectionEntry(body) => {
                    let function = &mut module.functions[next_body_index];
                    (function.callees, function.body) = (collect_callees(&body)?, Some(body));
                    next_body_index += 1;
                }
                Payload::DataSection(segments) => {
                    for segment in segments {
                        let wasmparser::Data { kind, data: bytes, range, .. } = segment?;
                        let DataKind::Active { offset_expr, .. } = kind else {
                            bail!("the module has a passive data segment")
                        };
                        let (address, file_offset) = (
                            evaluate_constant(&offset_expr)? as u32,
                            range.end as usize - bytes.len(),
                        );
                        module.data.push(DataSegment { address, file_offset, bytes });
                    }
                }
                Payload::CustomSection(section) => module.custom_sections.push(section),
                _ => {}
            }
        }
        Ok(module)
    }

    fn read_slots(&mut self, element: wasmparser::Element<'a>) -> Result<()> {
        let (ElementKind::Active { table_index, offset_expr }, ElementItems::Functions(functions)) =
            (element.kind, element.items)
        else {
            bail!("the module has an element segment that is not an active list of functions");
        };
        for (slot, function_index) in (evaluate_constant(&offset_expr)?..).zip(functions) {
            self.slots.push((table_index.unwrap_or(0), slot, function_index?));
        }
        Ok(())
    }

    /// The initial value of memory at `address`.
    pub fn byte_at(&self, address: u32) -> u8 {
        let segment = self.data.iter().find(|segment| segment.addresses().contains(&address));
        segment.map_or(0, |segment| segment.bytes[(address - segment.address) as usize])
    }
}

fn evaluate_constant(offset: &ConstExpr<'_>) -> Result<i32> {
    match offset.get_operators_reader().read()? {
        Operator::I32Const { value } => Ok(value),
        _ => bail!("an offset is not constant"),
    }
}

fn collect_callees(body: &FunctionBody<'_>) -> Result<BTreeSet<u32>> {
    let mut callees = BTreeSet::new();
    for operator in body.get_operators_reader()? {
        if let Operator::Call { function_index }
        | Operator::ReturnCall { function_index }
        | Operator::RefFunc { function_index } = operator?
        {
            callees.insert(function_index);
        }
    }
    Ok(callees)
}
