//! The reference graph, from the relocations in the linker's output.
//!
//! wasm-bindgen and wasm-opt renumber and merge functions, but move no table slot and no data. So
//! the results here are expressed as slots and addresses.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::{Result, ensure};
use wasmparser::{KnownCustom, Linking, RelocationEntry, RelocationType, SymbolInfo};

use crate::module::Module;

/// The table slots and constants that are reachable from a set of entry points.
#[derive(Default)]
pub struct ReachableSet {
    pub slots: BTreeSet<i32>,
    /// The addresses of read-only bytes.
    pub constants: BTreeSet<u32>,
}

pub struct LinkerOutput<'a> {
    pub module: Module<'a>,
    symbols: Vec<SymbolInfo<'a>>,
    read_only_range: Range<u32>,
    /// Keyed by file offset.
    relocations: BTreeMap<usize, RelocationEntry>,
}

impl<'a> LinkerOutput<'a> {
    pub fn parse(wasm: &'a [u8]) -> Result<Self> {
        let module = Module::parse(wasm)?;
        let (mut symbols, mut read_only_range, mut relocations) =
            (Vec::new(), 0..0, BTreeMap::new());
        for custom_section in &module.custom_sections {
            match custom_section.as_known() {
                KnownCustom::Linking(linking_section) => {
                    for subsection in linking_section.subsections() {
                        match subsection? {
                            Linking::SymbolTable(table) => {
                                symbols = table.into_iter().collect::<Result<_, _>>()?;
                            }
                            Linking::SegmentInfo(infos) => {
                                for (info, segment) in infos.into_iter().zip(&module.data) {
                                    if info?.name == ".rodata" {
                                        read_only_range = segment.addresses();
                                    }
                                }
                            }
                            _ => {}
                        }
                    }
                }
                KnownCustom::Reloc(section) => {
                    let section_offset = module.section_starts[section.section_index() as usize];
                    for entry in section.entries() {
                        let entry = entry?;
                        relocations.insert(section_offset + entry.offset as usize, entry);
                    }
                }
                _ => {}
            }
        }
        ensure!(
            !relocations.is_empty(),
            "the module has no relocations; see tools/wasm-split/relocations.rs"
        );
        Ok(Self { module, symbols, read_only_range, relocations })
    }

    /// Each function's index and its name, with its type arguments.
    pub fn list_function_names(&self) -> impl Iterator<Item = (u32, String)> {
        self.symbols.iter().filter_map(|symbol| match *symbol {
            SymbolInfo::Func { index, name: Some(name), .. } => {
                Some((index, format!("{:#}", rustc_demangle::demangle(name))))
            }
            _ => None,
        })
    }

    /// The constants that a function's own code refers to.
    pub fn list_constants(&self, function_index: u32) -> Vec<&'a [u8]> {
        let relocations =
            self.relocations.range(self.module.functions[function_index as usize].code_range());
        let resolve_constant =
            |(_, relocation): (_, &RelocationEntry)| match self.resolve_symbol(relocation)? {
                SymbolInfo::Data { symbol: Some(symbol), .. } => {
                    let bytes = self.module.data.get(symbol.index as usize)?.bytes;
                    bytes.get(symbol.offset as usize..)?.get(..symbol.size as usize)
                }
                _ => None,
            };
        relocations.filter_map(resolve_constant).collect()
    }

    fn resolve_symbol(&self, relocation: &RelocationEntry) -> Option<SymbolInfo<'a>> {
        // A `TypeIndexLeb` relocation has a type index, not a symbol index.
        (relocation.ty != RelocationType::TypeIndexLeb)
            .then(|| self.symbols[relocation.index as usize])
    }

    /// Follows every reference from `entry_points`, except that taking the address of one of
    /// `split_points` does not make its body reachable.
    pub fn compute_reachable_set(
        &self,
        entry_points: &[u32],
        split_points: &BTreeSet<u32>,
    ) -> ReachableSet {
        let get_code_range =
            |function_index: u32| self.module.functions[function_index as usize].code_range();
        let (mut reachable_set, mut visited_ranges) = (ReachableSet::default(), BTreeSet::new());
        let mut address_taken_functions = BTreeSet::from_iter(entry_points.iter().copied());
        let mut worklist: Vec<_> =
            entry_points.iter().map(|&entry| get_code_range(entry)).collect();
        while let Some(byte_range) = worklist.pop() {
            if !visited_ranges.insert((byte_range.start, byte_range.end)) {
                continue;
            }
            for (_, relocation) in self.relocations.range(byte_range) {
                let Some(symbol) = self.resolve_symbol(relocation) else { continue };
                match symbol {
                    SymbolInfo::Func { index, .. } => {
                        let is_call = relocation.ty == RelocationType::FunctionIndexLeb;
                        if is_call || !split_points.contains(&index) {
                            address_taken_functions.extend((!is_call).then_some(index));
                            worklist.push(get_code_range(index));
                        }
                    }
                    SymbolInfo::Data { symbol: Some(symbol), .. } => {
                        // Zero-initialised data has no segment.
                        let Some(segment) = self.module.data.get(symbol.index as usize) else {
                            continue;
                        };
                        let (address, file_offset) = (
                            segment.address + symbol.offset,
                            segment.file_offset + symbol.offset as usize,
                        );
                        if self.read_only_range.contains(&address) {
                            reachable_set.constants.extend(address..address + symbol.size);
                        }
                        worklist.push(file_offset..file_offset + symbol.size as usize);
                    }
                    _ => {}
                }
            }
        }
        let slots = self
            .module
            .slots
            .iter()
            .filter(|(_, _, function_index)| address_taken_functions.contains(function_index));
        reachable_set.slots = slots.map(|&(_, slot, _)| slot).collect();
        reachable_set
    }
}
