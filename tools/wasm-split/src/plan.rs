//! Decides which functions and constants stay in the main module, and which move to each chunk.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use crate::linked::LinkerOutput;
use crate::module::Module;
use crate::split_points;

pub struct Chunk {
    pub functions: BTreeSet<u32>,
    pub constants: BTreeSet<u32>,
}

pub struct SplitPlan {
    pub main_module: BTreeSet<u32>,
    /// Keyed by name. Code that several chunks share, and the main module does not need, is
    /// duplicated in each.
    pub chunks: BTreeMap<String, Chunk>,
}

impl SplitPlan {
    pub fn from_modules(module: &Module<'_>, linker_output: &LinkerOutput<'_>) -> Result<Self> {
        let split_points =
            split_points::find_split_points(linker_output.list_function_names(), |split_point| {
                linker_output.list_constants(split_point)
            })?;
        let all_split_points = split_points.values().flatten().copied().collect();
        let main_reachable_set = linker_output
            .compute_reachable_set(&linker_output.module.entry_points, &all_split_points);
        let chunk_reachable_sets: Vec<_> = split_points
            .into_iter()
            .map(|(name, split_points)| {
                (name, linker_output.compute_reachable_set(&split_points, &all_split_points))
            })
            .collect();
        let unused_reachable_set = linker_output
            .compute_reachable_set(&linker_output.module.unused_exports, &all_split_points);

        let list_slot_functions = |is_selected: &dyn Fn(i32) -> bool| {
            let slots = module.slots.iter().filter(|&&(_, slot, _)| is_selected(slot));
            slots.map(|&(_, _, function_index)| function_index).collect::<Vec<_>>()
        };
        let mut entry_points = list_slot_functions(&|slot| {
            main_reachable_set.slots.contains(&slot)
                || !unused_reachable_set.slots.contains(&slot)
                    && chunk_reachable_sets
                        .iter()
                        .all(|(_, reachable_set)| !reachable_set.slots.contains(&slot))
        });
        entry_points.extend(&module.entry_points);
        let imports = (0..).zip(&module.functions).filter(|(_, function)| function.body.is_none());
        entry_points.extend(imports.map(|(index, _)| index));
        let main_module = collect_transitive_callees(module, entry_points, &BTreeSet::new());
        let chunks = chunk_reachable_sets.iter().map(|(name, reachable_set)| {
            let functions = collect_transitive_callees(
                module,
                list_slot_functions(&|slot| reachable_set.slots.contains(&slot)),
                &main_module,
            );
            (
                name.clone(),
                Chunk {
                    functions,
                    constants: &reachable_set.constants - &main_reachable_set.constants,
                },
            )
        });
        Ok(Self { chunks: chunks.collect(), main_module })
    }

    /// The main module's functions that `chunk` calls.
    pub fn list_imported_functions(&self, module: &Module<'_>, chunk: &Chunk) -> BTreeSet<u32> {
        let callees = chunk
            .functions
            .iter()
            .flat_map(|&function_index| &module.functions[function_index as usize].callees);
        callees.filter(|callee| self.main_module.contains(callee)).copied().collect()
    }
}

/// The functions that are reachable from `worklist` by direct calls, without entering
/// `excluded_functions`.
fn collect_transitive_callees(
    module: &Module<'_>,
    mut worklist: Vec<u32>,
    excluded_functions: &BTreeSet<u32>,
) -> BTreeSet<u32> {
    let mut visited_functions = BTreeSet::new();
    while let Some(function_index) = worklist.pop() {
        if !excluded_functions.contains(&function_index) && visited_functions.insert(function_index)
        {
            worklist.extend(&module.functions[function_index as usize].callees);
        }
    }
    visited_functions
}
