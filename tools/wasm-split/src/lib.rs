//! Splits a wasm module into a main module and lazy chunks, so that playing one game never
//! downloads the others, or the site's other pages. The chunk loader in public/ links them at run
//! time.
//!
//! Each chunk has a split point: one function that is called only indirectly, and only once the
//! chunk is loaded. The chunk holds the code and constants that are reachable only through split
//! points. It imports the rest from the main module, and initialises its table slots and data when
//! it is instantiated.
//!
//! | split point | chunk name |
//! |---|---|
//! | `GAME_SPLIT_POINT::<G>` | The directory of the game `G`, with `-` for `_`. |
//! | `WEIGHTS_SPLIT_POINT::<G>` | The same, followed by `-weights`. |
//! | `SITE_SPLIT_POINT::<P>` | The unqualified name of the type `P`, in lower case, without the suffix `Chunk`. |
//!
//! Those three paths are constants in `split_points.rs`. The compiler merges functions with
//! identical code and drops all but one name, so each instance of the site's split point must make
//! its code unique, with `black_box(type_name::<P>())`.

mod imports;
mod linked;
mod module;
mod order;
mod plan;
mod split_points;
mod table_exports;
mod validate;
mod write;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use xxhash_rust::xxh64::xxh64;

struct SplitOutput {
    main_module: Vec<u8>,
    /// Each chunk's path in the site, and its bytes.
    chunks: Vec<(String, Vec<u8>)>,
    /// The main module's shortened import names.
    import_names: imports::ShortNames,
}

/// Replaces the module at `wasm_path` with its main module, writes its chunks to `parts/` beside it,
/// and updates the import names in its wasm-bindgen script.
pub fn split_file(wasm_path: &Path, linker_output_path: &Path) -> Result<()> {
    let read_file =
        |path: &Path| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    let output = split_module(&read_file(wasm_path)?, &read_file(linker_output_path)?)
        .with_context(|| format!("cannot split {}", wasm_path.display()))?;
    if !output.import_names.is_empty() {
        let script_path = wasm_path.to_string_lossy().replace("_bg.wasm", ".js");
        fs::write(
            &script_path,
            output.import_names.rewrite_script(&fs::read_to_string(&script_path)?),
        )?;
    }
    fs::create_dir_all(wasm_path.with_file_name("parts"))?;
    for (chunk_path, bytes) in output.chunks {
        fs::write(wasm_path.with_file_name(chunk_path), bytes)?;
    }
    Ok(fs::write(wasm_path, output.main_module)?)
}

/// `wasm` is the result of running wasm-bindgen and wasm-opt on `linker_output`.
fn split_module(wasm: &[u8], linker_output: &[u8]) -> Result<SplitOutput> {
    let (module, linker_output) =
        (module::Module::parse(wasm)?, linked::LinkerOutput::parse(linker_output)?);
    let matches_linker_output = |segment: &module::DataSegment<'_>| {
        segment
            .addresses()
            .zip(segment.bytes)
            .all(|(address, &byte)| linker_output.module.byte_at(address) == byte)
    };
    ensure!(
        module.data.iter().all(matches_linker_output),
        "the linker's output is from another build"
    );
    let plan = plan::SplitPlan::from_modules(&module, &linker_output)?;
    let build_chunk = |(name, chunk)| {
        Ok((
            name,
            order::reorder_for_compression(&write::write_chunk(
                &module,
                &linker_output.module,
                &plan,
                chunk,
            )?)?,
        ))
    };
    let chunks: Vec<_> = plan.chunks.iter().map(build_chunk).collect::<Result<_>>()?;
    // A chunk links only with its own main module, so its path has a hash that the main module
    // exports.
    let hash = chunks.iter().fold(xxh64(wasm, 0), |hash, (_, bytes)| xxh64(bytes, hash));
    let prefix = format!("parts/{:012x}-", hash >> 16);
    let add_path = |(name, bytes)| (format!("{prefix}{name}.wasm"), bytes);
    let mut chunks: Vec<_> = chunks.into_iter().map(add_path).collect();
    let main_module =
        order::reorder_for_compression(&write::write_main_module(&module, &plan, &prefix)?)?;
    validate::validate_linkable(&main_module, &chunks)?;
    let (main_module, table_indices) = table_exports::move_exports_to_table(&main_module)?;
    for (_, chunk) in &mut chunks {
        *chunk = imports::rename_imports(chunk, &mut |name| {
            table_indices.get(name).map_or(name, String::as_str).into()
        })?;
    }
    let (main_module, import_names) = imports::shorten_import_names(&main_module)?;
    wasmparser::validate(&main_module)?;
    Ok(SplitOutput { main_module, chunks, import_names })
}
