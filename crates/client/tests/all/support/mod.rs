//! Test doubles and fixtures.

mod device;
mod engine;
mod study;

use xenoboard_rules::GameInfo;

pub use device::{Device, Tab, UNIX_TIME_MS, create_game};
pub use engine::{DelayedEngine, LocalEngine};
pub use study::{CHESS_HEADER, load_chess_study, load_study, snapshot_tree};

pub fn read_game_file(game: &GameInfo, file_name: &str) -> String {
    let directory = game.id.replace('-', "_");
    std::fs::read_to_string(format!("../../rules/src/games/{directory}/assets/{file_name}"))
        .unwrap()
}
