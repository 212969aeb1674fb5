//! Turns a crate into a wasm module with JavaScript bindings: Cargo, wasm-bindgen, wasm-opt, and
//! then the splitter.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const WASM_FEATURES: [&str; 4] = [
    "--enable-bulk-memory",
    "--enable-nontrapping-float-to-int",
    "--enable-sign-ext",
    "--enable-simd",
];
/// Compiles the standard library with the crate, for size and without panic messages, which no page
/// would show. docs/performance.md has the saving. These switches are unstable, which is safe only
/// because the wasm compiler is pinned.
const BUILD_STD_ENVIRONMENT: [(&str, &str); 5] = [
    ("RUSTC_BOOTSTRAP", "1"),
    ("CARGO_UNSTABLE_BUILD_STD", "std,panic_abort"),
    ("CARGO_UNSTABLE_BUILD_STD_FEATURES", "optimize_for_size"),
    ("CARGO_UNSTABLE_PANIC_IMMEDIATE_ABORT", "true"),
    ("CARGO_PROFILE_PAGE_PANIC", "immediate-abort"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Release,
    /// Unoptimised and unsplit. A draft site installs no service worker.
    Draft,
}

pub struct WasmModule {
    package: &'static str,
    features: &'static str,
    release_profile: &'static str,
    wasm_opt_flags: &'static [&'static str],
    /// Whether the bindings are a classic script for a worker, and not an ES module.
    is_classic_script: bool,
    should_build_std: bool,
    should_split: bool,
    /// Whether its compilation yields the processor to other work.
    is_low_priority: bool,
}

pub const PAGE: WasmModule = WasmModule {
    package: "xenoboard-site",
    features: "",
    release_profile: "page",
    // The lowest kilobyte of memory is the far end of the stack, so constant offsets may be folded.
    wasm_opt_flags: &["-Oz", "--low-memory-unused"],
    is_classic_script: false,
    should_build_std: true,
    should_split: true,
    is_low_priority: false,
};

pub const ENGINE: WasmModule = WasmModule {
    package: "xenoboard-engine",
    release_profile: "engine",
    wasm_opt_flags: &["-O3"],
    is_classic_script: true,
    is_low_priority: true,
    ..PAGE
};

pub const API: WasmModule = WasmModule {
    features: "api",
    wasm_opt_flags: &["-O3", "--strip-debug", "--strip-producers"],
    is_classic_script: false,
    should_build_std: false,
    should_split: false,
    is_low_priority: false,
    ..ENGINE
};

/// The site's engine, with the exports that the benchmarks call.
pub const PROBE: WasmModule = WasmModule {
    features: "probe",
    wasm_opt_flags: &["-O3", "--debuginfo"],
    should_build_std: ENGINE.should_build_std,
    ..API
};

impl WasmModule {
    /// Writes the module, its bindings and any chunks to `directory`. Returns the module's path.
    pub fn build(&self, directory: &Path, mode: Mode) -> Result<PathBuf> {
        let linker_output = self.compile(mode)?;
        let mut bindgen = Bindgen::new();
        if self.is_classic_script { bindgen.no_modules(true) } else { bindgen.web(true) }?;
        bindgen.input_path(&linker_output).out_name(self.package).generate(directory)?;
        let wasm_path = directory.join(format!("{}_bg.wasm", self.package));
        if mode == Mode::Release {
            let mut wasm_opt = Command::new("node_modules/.bin/wasm-opt");
            wasm_opt.args(self.wasm_opt_flags).args(WASM_FEATURES);
            run_command(wasm_opt.arg(&wasm_path).arg("--output").arg(&wasm_path))?;
            if self.should_split {
                xenoboard_wasm_split::split_file(&wasm_path, &linker_output)?;
            }
        }
        Ok(wasm_path)
    }

    /// Returns the path of the linker's output.
    fn compile(&self, mode: Mode) -> Result<PathBuf> {
        let toolchain_directory = env::var("XENOBOARD_WASM_BIN")
            .context("XENOBOARD_WASM_BIN is not set; build through ./run")?;
        let profile = if mode == Mode::Release { self.release_profile } else { "draft" };
        let mut cargo = Command::new("nice");
        cargo.args(["-n", if self.is_low_priority { "10" } else { "0" }]);
        cargo.args(["cargo", "build", "--locked", "--target", TARGET, "--profile", profile]);
        cargo.args(["--package", self.package, "--features", self.features]);
        cargo.env("PATH", format!("{toolchain_directory}:{}", env::var("PATH")?));
        if mode == Mode::Release && self.should_build_std {
            cargo.envs(BUILD_STD_ENVIRONMENT);
        }
        run_command(&mut cargo)?;
        let target_directory =
            PathBuf::from(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
        let file_name = format!("{}.wasm", self.package.replace('-', "_"));
        Ok(target_directory.join(TARGET).join(profile).join(file_name))
    }
}

fn run_command(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed with {status}");
    Ok(())
}
