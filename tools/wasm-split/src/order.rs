//! Places similar functions next to each other, since gzip's window is only 32 KB, and deduplicates
//! identical ones, such as the stubs.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload};

/// Similarity is measured by shared byte n-grams of this length.
const NGRAM_LENGTH: usize = 5;
/// An n-gram that occurs in this many functions or more is not distinctive.
const MAX_NGRAM_FREQUENCY: usize = 40;

struct Reordering {
    /// Each function's new index.
    new_indices: Vec<u32>,
    /// For each output body, its index among the input bodies.
    body_order: Vec<usize>,
}

pub fn reorder_for_compression(wasm: &[u8]) -> Result<Vec<u8>> {
    let (mut type_indices, mut bodies) = (Vec::new(), Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::FunctionSection(section) => {
                type_indices = section.into_iter().collect::<Result<_, _>>()?
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let import_count =
        wasmparser::validate(wasm)?.as_ref().function_count() as usize - bodies.len();
    let (defined_functions, mut first_occurrences) =
        (Vec::<(u32, &[u8])>::from_iter(type_indices.into_iter().zip(bodies)), BTreeMap::new());
    for (body_index, function) in defined_functions.iter().enumerate() {
        first_occurrences.entry(function).or_insert(body_index);
    }
    let body_order = order_by_similarity(
        first_occurrences.iter().map(|(function, &body_index)| (body_index, function.1)).collect(),
    );
    let new_indices: BTreeMap<_, _> =
        body_order.iter().copied().zip(import_count as u32..).collect();
    let new_indices = (0..import_count as u32)
        .chain(defined_functions.iter().map(|function| new_indices[&first_occurrences[function]]))
        .collect();
    let mut output = wasm_encoder::Module::new();
    Reordering { new_indices, body_order }.parse_core_module(&mut output, Parser::new(0), wasm)?;
    Ok(output.finish())
}

/// Greedy nearest-neighbour ordering: returns the body indices, each followed by the most similar
/// remaining one.
fn order_by_similarity(bodies: BTreeMap<usize, &[u8]>) -> Vec<usize> {
    let mut remaining_bodies: BTreeMap<usize, BTreeSet<&[u8]>> = bodies
        .into_iter()
        .map(|(body_index, body)| (body_index, body.windows(NGRAM_LENGTH).collect()))
        .collect();
    let mut ngram_index: BTreeMap<&[u8], Vec<usize>> = BTreeMap::new();
    for (&body_index, ngrams) in &remaining_bodies {
        ngrams.iter().for_each(|ngram| ngram_index.entry(ngram).or_default().push(body_index));
    }
    let (mut order, mut next_index) = (Vec::new(), None);
    while let Some((body_index, ngrams)) = next_index
        .and_then(|body_index| remaining_bodies.remove_entry(&body_index))
        .or_else(|| remaining_bodies.pop_first())
    {
        order.push(body_index);
        let mut shared_counts: BTreeMap<usize, usize> = BTreeMap::new();
        let distinctive_postings = ngrams
            .iter()
            .map(|ngram| &ngram_index[ngram])
            .filter(|body_indices| body_indices.len() < MAX_NGRAM_FREQUENCY);
        for &other_index in distinctive_postings
            .flatten()
            .filter(|other_index| remaining_bodies.contains_key(other_index))
        {
            *shared_counts.entry(other_index).or_default() += 1;
        }
        // A large function shares many n-grams with any other, so the score is normalised by its
        // size.
        let compute_similarity = |&(other_index, shared_count): &(usize, usize)| {
            1_000 * shared_count * shared_count / (remaining_bodies[&other_index].len() + 20)
        };
        next_index = shared_counts
            .into_iter()
            .max_by_key(compute_similarity)
            .map(|(other_index, _)| other_index);
    }
    order
}

impl Reencode for Reordering {
    type Error = Infallible;

    fn function_index(&mut self, function_index: u32) -> Result<u32, Error> {
        Ok(self.new_indices[function_index as usize])
    }

    fn parse_function_section(
        &mut self,
        output: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let type_indices = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.body_order
            .iter()
            .for_each(|&body_index| _ = output.function(type_indices[body_index]));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        output: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.body_order
            .clone()
            .into_iter()
            .try_for_each(|body_index| self.parse_function_body(output, bodies[body_index].clone()))
    }
}
