//! Reads source files from the games' directories.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};
use xenoboard_rules::GameInfo;

/// A file in a game's directory, if it exists.
pub(crate) fn read_optional_file(game: &GameInfo, name: &str) -> Result<Option<String>> {
    read_source_file(&format!("games/{}/assets/{name}", game.id.replace('-', "_")))
}

/// A file that every game's directory must have.
pub fn read_required_file(game: &GameInfo, name: &str) -> Result<String> {
    read_optional_file(game, name)?.with_context(|| format!("{} has no {name}", game.id))
}

pub(crate) fn read_sprite_sheet(name: &str) -> Result<String> {
    let directory = name.replace('-', "_");
    let game_sheet = read_source_file(&format!("games/{directory}/assets/art.svg"))?;
    game_sheet
        .or(read_source_file(&format!("common/{directory}/art.svg"))?)
        .with_context(|| format!("there is no art.svg for the sheet {name}"))
}

/// All the sprites that a game draws from.
pub(crate) fn read_sprite_sheets(game: &GameInfo) -> Result<String> {
    game.sprite_sheets.iter().map(|name| read_sprite_sheet(name)).collect()
}

/// The root directory of the repository.
pub(crate) fn get_repository_root() -> PathBuf {
    // The runtime variable takes precedence, since checkouts may share one compiled binary.
    let manifest_directory =
        env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    PathBuf::from(manifest_directory).join("../..")
}

fn read_source_file(name: &str) -> Result<Option<String>> {
    let path = get_repository_root().join("rules/src").join(name);
    match fs::read_to_string(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}
