//! Games played by an independent implementation of the rules, with the expected values at every
//! position.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};
use xenoboard_rules::{Session, Turn};

use crate::support::list_selected_games;

#[derive(Deserialize)]
pub struct ConformanceGame {
    pub options: String,
    pub moves: Vec<String>,
    turn: Vec<Value>,
    legal: Vec<u64>,
    boards: BTreeMap<String, BTreeMap<String, String>>,
    winners: Option<Vec<usize>>,
}

pub fn load_conformance_games(game_id: &str) -> Vec<ConformanceGame> {
    let path = format!("{}/tests/data/conformance/{game_id}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).unwrap_or_else(|_| panic!("{path} is missing"));
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_game_agrees_with_its_conformance_games() {
    for game in list_selected_games() {
        for (line_index, expected) in load_conformance_games(game.id).iter().enumerate() {
            let mut session = Session::new(game.id, &expected.options).unwrap();
            for index in 0..=expected.moves.len() {
                let context = format!(
                    "{} line {}, after {index} moves: {}",
                    game.id,
                    line_index + 1,
                    session.position()
                );
                let turn = match session.turn() {
                    Turn::Seat(seat) => json!(seat.number()),
                    Turn::Chance => json!("chance"),
                    Turn::Over(_) => Value::Null,
                };
                assert_eq!(turn, expected.turn[index], "{context}");
                assert_eq!(session.perft(1), Ok(expected.legal[index]), "{context}");
                if let Some(board) = expected.boards.get(&index.to_string()) {
                    assert_eq!(&BTreeMap::from_iter(session.board()), board, "{context}");
                }
                if let Some(token) = expected.moves.get(index) {
                    session.play(token).unwrap_or_else(|error| panic!("{context}: {error}"));
                }
            }
            let winners = session
                .outcome()
                .map(|outcome| outcome.winners().map(|seat| seat.number()).collect());
            assert_eq!(winners, expected.winners, "{} line {}", game.id, line_index + 1);
        }
    }
}
