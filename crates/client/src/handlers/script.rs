//! Shared by lessons and puzzles: a game in which a script plays every seat but one.

use xenoboard_match::{Game, GameTree, Millis, Player};
use xenoboard_rules::{Level, Seat, Session};

/// How long a wrong move stays on the board before it is undone.
pub const WRONG_MOVE_UNDO_DELAY_MS: Millis = 900;

/// The scripted seats are displayed as bots at `level`. The game is never saved, so it has no id.
pub fn create_scripted_game(session: Session, human_seat: Seat, level: Level) -> Game {
    let players = Player::list_human_vs_bots(human_seat, session.seats(), level);
    Game::new(String::new(), GameTree::new(session), players)
}
