//! Computes a site's build id, and writes the file manifest for the service worker.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use sha2::{Digest, Sha256};

/// Not needed offline.
const UNCACHED_FILES: [&str; 2] = ["sw.js", "social.png"];
/// Every file of the build, for the studio's zip.
const FILE_LIST_PATH: &str = "authors/files.json";

/// The last step of a build: the id is a hash of every file. A draft is not cached for offline use.
pub fn write_build_manifest(
    site_directory: &Path,
    page_wasm_name: &str,
    is_draft: bool,
) -> Result<()> {
    let mut digests = BTreeMap::new();
    add_digests(site_directory, "", &mut digests)?;
    let build_id = &compute_sha256(json!(digests).to_string().as_bytes())[..16];
    let build_json =
        json!({ "id": build_id, "wasm": page_wasm_name, "isDraft": is_draft }).to_string();
    fs::write(site_directory.join("build.json"), &build_json)?;
    digests.insert("build.json".into(), compute_sha256(build_json.as_bytes()));
    let to_manifest_entry =
        |(path, digest): (String, String)| (needs_integrity_check(&path).then_some(digest), path);
    let entries = digests.into_iter().map(to_manifest_entry).chain([(None, FILE_LIST_PATH.into())]);
    let mut files: BTreeMap<_, _> = entries.map(|(digest, path)| (path, digest)).collect();
    let mut cached_files = files.clone();
    cached_files.retain(|path, _| !UNCACHED_FILES.contains(&path.as_str()));
    replace_placeholder(
        &site_directory.join("sw.js"),
        "BUILD_MANIFEST",
        &json!({ "id": build_id, "files": cached_files }).to_string(),
    )?;
    replace_placeholder(&site_directory.join("index.html"), "?v=BUILD", &format!("?v={build_id}"))?;
    replace_placeholder(&site_directory.join("index.html"), "PAGE_WASM", page_wasm_name)?;
    files.insert("sw.js".into(), Some(compute_sha256(&fs::read(site_directory.join("sw.js"))?)));
    Ok(fs::write(site_directory.join(FILE_LIST_PATH), json!(files).to_string())?)
}

/// Owners edit pages and icons, and hosts rewrite them. The other files must match the wasm.
fn needs_integrity_check(path: &str) -> bool {
    ["build.json", "site.css", "parts.css"].contains(&path)
        || [".wasm", ".js"].iter().any(|extension| path.ends_with(extension))
        || ["art/", "lessons/", "puzzles/", "studies/", "tips/"]
            .iter()
            .any(|directory| path.starts_with(directory))
}

fn add_digests(
    directory: &Path,
    prefix: &str,
    digests: &mut BTreeMap<String, String>,
) -> Result<()> {
    for entry in fs::read_dir(directory)? {
        let entry = entry?;
        let path = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            add_digests(&entry.path(), &format!("{path}/"), digests)?;
        } else {
            digests.insert(path, compute_sha256(&fs::read(entry.path())?));
        }
    }
    Ok(())
}

fn compute_sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn replace_placeholder(file: &Path, placeholder: &str, replacement: &str) -> Result<()> {
    let name = file.display();
    let text = fs::read_to_string(file).with_context(|| format!("cannot read {name}"))?;
    ensure!(text.contains(placeholder), "{name} does not hold {placeholder}");
    Ok(fs::write(file, text.replace(placeholder, replacement))?)
}
