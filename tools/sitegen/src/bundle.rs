//! Bundles, transpiles and minifies the site's scripts and styles, with esbuild.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::source;

/// The oldest supported browsers, as docs/serving.md and the browser check in public/ state them.
const BROWSER_TARGETS: &str = "--target=safari16.4,ios16.4,chrome111,firefox111";

/// The script entry points, each with its format and target. The other scripts in public/ are
/// bundled into these.
const SCRIPTS: [(&[&str], &str, &str); 5] = [
    (
        &["start.js", "own/site.js", "own/front.js", "authors/studio.js"],
        "--format=esm",
        BROWSER_TARGETS,
    ),
    (&["sw.js", "worker.js"], "--format=iife", BROWSER_TARGETS),
    // Unsupported browsers must run these far enough to show the notice.
    (&["floor.js"], "--format=iife", "--target=es5"),
    (&["boot.js"], "--format=esm", "--target=es2020"),
    (&["embed.js", "own/away.js"], "--format=iife", "--target=es2020"),
];
/// Each stylesheet's output path, and its name in style/.
const STYLES: [(&str, &str); 6] = [
    ("site", "site"),
    ("parts", "parts"),
    ("base", "base"),
    ("splash", "splash"),
    ("own/page", "landing"),
    ("authors/studio", "studio"),
];
/// Already in the site directory.
const STANDALONE_STYLES: [&str; 2] = ["rules/page.css", "authors/authors.css"];
/// The files other than scripts that bundling inlines.
const INLINED_ASSETS: [&str; 2] = ["icons.svg", "authors/builder.html"];
const ENGINE_BINDINGS: &str = "xenoboard-engine.js";

/// Works in place on `site_directory`, which holds the wasm, its bindings and a copy of public/.
pub fn bundle_assets(site_directory: &Path) -> Result<()> {
    let site_directory = &site_directory.canonicalize()?;
    for (scripts, format, target) in SCRIPTS {
        let options = [
            "--bundle",
            "--outbase=.",
            "--loader:.svg=text",
            "--loader:.html=text",
            "--alias:xenoboard-site=./xenoboard-site.js",
            format,
            target,
        ];
        run_esbuild(create_esbuild_command(site_directory).args(scripts).args(options))?;
    }
    // The engine's bindings are a classic script, which cannot be imported.
    let [engine_script, worker_script] =
        [ENGINE_BINDINGS, "worker.js"].map(|name| fs::read(site_directory.join(name)));
    fs::write(site_directory.join("worker.js"), [engine_script?, worker_script?].concat())?;
    run_esbuild(
        create_esbuild_command(site_directory)
            .args(["worker.js", "--outbase=.", BROWSER_TARGETS])
            .args(STANDALONE_STYLES),
    )?;
    let styles = STYLES.map(|(output_name, name)| {
        format!("{output_name}={}/style/{name}.css", source::get_repository_root().display())
    });
    let options = ["--bundle", "--external:stars.svg", "--external:*.woff2", BROWSER_TARGETS];
    run_esbuild(create_esbuild_command(site_directory).args(styles).args(options))?;
    remove_bundled_sources(site_directory)
}

fn create_esbuild_command(site_directory: &Path) -> Command {
    let mut command = Command::new(source::get_repository_root().join("node_modules/.bin/esbuild"));
    command
        .current_dir(site_directory)
        .env("NODE_PATH", source::get_repository_root().join("node_modules"));
    command.args(["--minify", "--outdir=.", "--allow-overwrite", "--log-level=warning"]);
    command
}

fn run_esbuild(command: &mut Command) -> Result<()> {
    let status = command.status().context("cannot run esbuild, which ./run installs")?;
    ensure!(status.success(), "esbuild failed");
    Ok(())
}

fn remove_bundled_sources(site_directory: &Path) -> Result<()> {
    let is_entry_point = |path: &str| SCRIPTS.iter().any(|(scripts, ..)| scripts.contains(&path));
    for directory in ["", "authors/", "own/"] {
        for name in list_file_names(&site_directory.join(directory))? {
            let path = format!("{directory}{name}");
            if INLINED_ASSETS.contains(&&*path) || path.ends_with(".js") && !is_entry_point(&path) {
                fs::remove_file(site_directory.join(path))?;
            }
        }
    }
    Ok(())
}

fn list_file_names(directory: &Path) -> Result<Vec<String>> {
    fs::read_dir(directory)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into())).collect()
}
