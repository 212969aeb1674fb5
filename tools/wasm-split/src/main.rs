//! Splits one wasm file in place, for the splitter's tests. A build calls the library.

use std::env;
use std::path::Path;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    match &Vec::from_iter(env::args().skip(1))[..] {
        [wasm_path, linker_output_path] => {
            xenoboard_wasm_split::split_file(Path::new(wasm_path), Path::new(linker_output_path))
        }
        _ => bail!("usage: xenoboard-wasm-split WASM_FILE LINKER_OUTPUT"),
    }
}
