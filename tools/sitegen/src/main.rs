//! Writes the games' pages and pictures without building the site:
//! `cargo run -p xenoboard-sitegen -- OUTPUT_DIRECTORY [GAME]`

use std::env;
use std::path::Path;

use anyhow::{Result, bail};
use xenoboard_rules::catalogue;
use xenoboard_sitegen::{write_all_games, write_game_files};

fn main() -> Result<()> {
    match &Vec::from_iter(env::args().skip(1))[..] {
        [output_directory] => write_all_games(Path::new(output_directory)),
        [output_directory, game_id] => {
            write_game_files(catalogue::find(game_id)?, Path::new(output_directory))
        }
        _ => bail!("usage: xenoboard-sitegen OUTPUT_DIRECTORY [GAME]"),
    }
}
