//! Builds the site, the npm package or the benchmarks' engine. `./run` calls it from the
//! repository's root, with the wasm compiler's directory in `XENOBOARD_WASM_BIN`.

mod wasm;

use std::path::Path;
use std::{env, fs, thread};

use anyhow::{Context, Result, bail};
use data_encoding::BASE64;
use xenoboard_sitegen::{bundle_assets, write_all_games, write_build_manifest};
use xxhash_rust::xxh64::xxh64;

use crate::wasm::{API, ENGINE, Mode, PAGE, PROBE};

const USAGE: &str = "usage: xenoboard-build site|api|probe OUTPUT_DIRECTORY [--draft]";

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let (build_target, output_directory, mode) = match &arguments[..] {
        [build_target, directory] => (build_target, Path::new(directory), Mode::Release),
        [build_target, directory, flag] if flag == "--draft" => {
            (build_target, Path::new(directory), Mode::Draft)
        }
        _ => bail!(USAGE),
    };
    // A failed build leaves the previous output in place.
    let staging_directory = Path::new("target/staging").join(build_target);
    remove_directory(&staging_directory)?;
    fs::create_dir_all(&staging_directory)?;
    match build_target.as_str() {
        "site" => build_site(&staging_directory, mode)?,
        "api" => build_api(&staging_directory, mode)?,
        "probe" => build_probe(&staging_directory)?,
        _ => bail!(USAGE),
    }
    remove_directory(output_directory)?;
    fs::rename(&staging_directory, output_directory)
        .with_context(|| format!("cannot write {}", output_directory.display()))
}

fn build_site(directory: &Path, mode: Mode) -> Result<()> {
    // The page's link-time optimisation uses one core, so the engine is built beside it.
    let page_wasm = thread::scope(|scope| {
        let engine_thread = scope.spawn(|| ENGINE.build(directory, mode));
        let page_wasm = PAGE.build(directory, mode);
        engine_thread.join().expect("the engine's build panicked")?;
        page_wasm
    })?;
    // With a content hash in its name, a cached copy is never stale.
    let page_wasm_name = format!("xenoboard-site-{:x}_bg.wasm", xxh64(&fs::read(&page_wasm)?, 0));
    fs::rename(page_wasm, directory.join(&page_wasm_name))?;

    dircpy::copy_dir("public", directory)?;
    fs::copy("index.html", directory.join("index.html"))?;
    write_all_games(directory)?;
    bundle_assets(directory)?;
    write_build_manifest(directory, &page_wasm_name, mode == Mode::Draft)
}

fn build_api(directory: &Path, mode: Mode) -> Result<()> {
    let wasm_base64 = BASE64.encode(&fs::read(API.build(directory, mode)?)?);
    let base64_module = format!("export default \"{wasm_base64}\";\n");
    fs::write(directory.join("xenoboard-engine_base64.js"), base64_module)?;
    dircpy::copy_dir("crates/engine/package", directory)?;
    fs::copy("docs/api.md", directory.join("README.md"))?;
    Ok(())
}

fn build_probe(directory: &Path) -> Result<()> {
    PROBE.build(directory, Mode::Release)?;
    Ok(fs::write(directory.join("package.json"), r#"{"type": "module"}"#)?)
}

fn remove_directory(directory: &Path) -> Result<()> {
    if directory.exists() {
        fs::remove_dir_all(directory)
            .with_context(|| format!("cannot remove {}", directory.display()))?;
    }
    Ok(())
}
