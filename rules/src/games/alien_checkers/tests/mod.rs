//! Shared helpers for the Alien Checkers tests.

mod cards;
mod notation;
mod turns;

use crate::Session;
use crate::test_support::TestGame;

const GAME_ID: &str = "alien-checkers";

/// A game with cards. Unless `position` sets them, the planets are two that need tokens to win.
#[track_caller]
fn create_card_game(position: &str) -> TestGame {
    let planets = if position.contains("planets=") { "" } else { "planets=jupiter,pluto" };
    let cards = if position.contains("cards=") { "" } else { "cards=walls" };
    TestGame::from_position(GAME_ID, "", &format!("{planets} {cards} {position}"))
}

/// A game in the card phase, with `card` and Walls face up.
#[track_caller]
fn create_card_phase_game(card: &str, position: &str) -> TestGame {
    create_card_game(&format!("phase=card cards=walls,{card} {position}"))
}

#[track_caller]
fn create_plain_game(position: &str) -> TestGame {
    TestGame::from_position(GAME_ID, "cards=off", position)
}

fn list_sorted_moves(game: &TestGame) -> Vec<String> {
    let mut moves = game.0.legal_moves().unwrap();
    moves.sort();
    moves
}

fn get_setup_error(options: &str, position: &str) -> String {
    Session::from_position(GAME_ID, options, position).err().expect(position).to_string()
}

fn get_setup_field(game: &TestGame, key: &str) -> String {
    let setup: crate::game::Setup = game.0.position().parse().unwrap();
    setup.field(key).unwrap_or_default().into()
}
