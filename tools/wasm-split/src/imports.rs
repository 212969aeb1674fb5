//! Shortens the names that a module imports from its script. Each ends in a hash, which gzip cannot
//! compress, and appears in both files.

use std::collections::BTreeMap;
use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::ImportSection;
use wasm_encoder::reencode::{Error, Reencode};
use wasmparser::{ImportSectionReader, Parser};

#[derive(Default)]
pub struct ShortNames(BTreeMap<String, String>);

pub fn shorten_import_names(wasm: &[u8]) -> Result<(Vec<u8>, ShortNames)> {
    let mut names = BTreeMap::new();
    let wasm = rename_imports(wasm, &mut |name| {
        let short_name = format!("${}", names.len());
        names.entry(name.into()).or_insert(short_name).clone()
    })?;
    Ok((wasm, ShortNames(names)))
}

pub fn rename_imports(wasm: &[u8], rename: &mut dyn FnMut(&str) -> String) -> Result<Vec<u8>> {
    let mut output = wasm_encoder::Module::new();
    ImportRenamer(rename).parse_core_module(&mut output, Parser::new(0), wasm)?;
    Ok(output.finish())
}

impl ShortNames {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns wasm-bindgen's `script` with the short names.
    pub fn rewrite_script(&self, script: &str) -> String {
        let is_identifier_char =
            |character: char| character.is_ascii_alphanumeric() || character == '_';
        let rename_segment = |segment: &str| {
            let name = segment.trim_end_matches(|character| !is_identifier_char(character));
            [self.0.get(name).map_or(name, String::as_str), &segment[name.len()..]].concat()
        };
        script
            .split_inclusive(|character| !is_identifier_char(character))
            .map(rename_segment)
            .collect()
    }
}

struct ImportRenamer<'a>(&'a mut dyn FnMut(&str) -> String);

impl Reencode for ImportRenamer<'_> {
    type Error = Infallible;

    fn parse_import_section(
        &mut self,
        output: &mut ImportSection,
        section: ImportSectionReader<'_>,
    ) -> Result<(), Error> {
        for import in section.into_imports() {
            let import = import?;
            let entity_type = self.entity_type(import.ty)?;
            output.import(import.module, &self.0(import.name), entity_type);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use wasm_encoder::{EntityType, Module, TypeSection};

    use super::*;

    fn build_importing_module(names: [&str; 2]) -> Vec<u8> {
        let (mut types, mut imports) = (TypeSection::new(), ImportSection::new());
        types.ty().function([], []);
        names.iter().for_each(|name| _ = imports.import("./a.js", name, EntityType::Function(0)));
        let mut module = Module::new();
        module.section(&types).section(&imports);
        module.finish()
    }

    #[test]
    fn module_and_script_get_the_same_short_names() {
        let (wasm, names) =
            shorten_import_names(&build_importing_module(["__wbg_a", "__wbg_a_1"])).unwrap();
        assert_eq!(wasm, build_importing_module(["$0", "$1"]));
        let script = "{ __wbg_a_1: f, __wbg_a: g, __wbg_a_2: é }";
        assert_eq!(names.rewrite_script(script), "{ $1: f, $0: g, __wbg_a_2: é }");
    }
}
