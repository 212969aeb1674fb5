//! Validates the output, so that an error fails the build rather than a visitor's page.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use wasmparser::Validator;

/// Checks that every module is valid, and that the main module exports each chunk's imports with
/// matching types.
pub fn validate_linkable(main_module: &[u8], chunks: &[(String, Vec<u8>)]) -> Result<()> {
    // One validator gives equal types in different modules the same id.
    let mut validator = Validator::new();
    let main_module =
        validator.validate_all(main_module).context("the main module is not valid")?;
    let main_module = main_module.as_ref();
    let exports: BTreeMap<_, _> = main_module.core_exports().into_iter().flatten().collect();
    for (path, bytes) in chunks {
        validator.reset();
        let chunk =
            validator.validate_all(bytes).with_context(|| format!("{path} is not valid"))?;
        for (module, name, expected_type) in chunk.as_ref().core_imports().into_iter().flatten() {
            let ("main", Some(actual_type)) = (module, exports.get(name)) else {
                bail!("{path} imports {module}.{name}, which the main module does not export");
            };
            ensure!(
                expected_type == *actual_type,
                "{path} imports {name} with another type than the main module's"
            );
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use wasm_encoder::{
        CodeSection, EntityType, ExportKind, ExportSection, Function, FunctionSection,
        ImportSection, Module, TypeSection, ValType,
    };

    use super::*;

    /// A module whose only type is a function that returns `results`.
    fn create_module(results: &[ValType]) -> Module {
        let (mut module, mut types) = (Module::new(), TypeSection::new());
        types.ty().function([], results.iter().copied());
        module.section(&types);
        module
    }

    /// The module exports `f`, whose body returns nothing regardless of `results`.
    fn build_exporting_module(results: &[ValType]) -> Vec<u8> {
        let (mut module, mut body) = (create_module(results), Function::new([]));
        body.instructions().end();
        module
            .section(FunctionSection::new().function(0))
            .section(ExportSection::new().export("f", ExportKind::Func, 0))
            .section(CodeSection::new().function(&body));
        module.finish()
    }

    fn build_importing_module(module_name: &str, name: &str, results: &[ValType]) -> Vec<u8> {
        let mut module = create_module(results);
        module.section(ImportSection::new().import(module_name, name, EntityType::Function(0)));
        module.finish()
    }

    #[test]
    fn only_valid_and_linkable_modules_pass_validation() {
        let (main_module, invalid_module) =
            (build_exporting_module(&[]), build_exporting_module(&[ValType::I32]));
        let validate_pair =
            |main_module, chunk| validate_linkable(main_module, &[("p".into(), chunk)]);
        validate_pair(&main_module, build_importing_module("main", "f", &[])).unwrap();
        for (main_module, chunk, expected_message) in [
            (
                &invalid_module,
                build_importing_module("main", "f", &[ValType::I32]),
                "the main module is not valid",
            ),
            (&main_module, invalid_module.clone(), "p is not valid"),
            (
                &main_module,
                build_importing_module("main", "g", &[]),
                "main.g, which the main module does not export",
            ),
            (
                &main_module,
                build_importing_module("env", "f", &[]),
                "env.f, which the main module does not export",
            ),
            (
                &main_module,
                build_importing_module("main", "f", &[ValType::I32]),
                "f with another type",
            ),
        ] {
            let message = validate_pair(main_module, chunk).unwrap_err().to_string();
            assert!(message.contains(expected_message), "{message}");
        }
    }
}
