//! The build script of the crates that are split. It makes the linker emit its relocations.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-env-changed=PROFILE");
    let has_env_value = |name, expected: &str| var(name).is_ok_and(|actual| actual == expected);
    if !has_env_value("CARGO_CFG_TARGET_ARCH", "wasm32") {
        return;
    }
    if has_env_value("CARGO_FEATURE_API", "1") {
        // The JavaScript API is not split. With function names, a debug build of it exceeds the 8
        // MB that Chromium compiles synchronously.
        println!("cargo::rustc-link-arg-cdylib=--strip-all");
        println!("cargo::rustc-link-arg-cdylib=--keep-section=target_features");
    } else if has_env_value("PROFILE", "release") {
        println!("cargo::rustc-link-arg-cdylib=--emit-relocs");
    }
}
