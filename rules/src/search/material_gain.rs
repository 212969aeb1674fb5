//! The material that an action or action sequence captures.

use super::Evaluation;
use crate::game::{EffectSink, Seat};

/// Returns the position after `sequence`, and the material it captures from the opponents that
/// satisfy `is_counted`.
pub(super) fn compute_sequence_gain<G: Evaluation>(
    game: &G,
    start: &G::Position,
    sequence: &[G::Action],
    is_counted: impl Fn(Seat) -> bool,
) -> (G::Position, i32) {
    let (mut position, mut gain) = (start.clone(), 0);
    for &action in sequence {
        let previous_position = position.clone();
        game.apply_action(&mut position, action, &mut EffectSink::disabled());
        gain += compute_action_gain(game, &previous_position, action, &position, &is_counted);
    }
    (position, gain)
}

pub(super) fn compute_action_gain<G: Evaluation>(
    game: &G,
    previous_position: &G::Position,
    action: G::Action,
    next_position: &G::Position,
    is_counted: impl Fn(Seat) -> bool,
) -> i32 {
    let mover = game.turn(previous_position).seat();
    let opponents = Seat::all(game.seat_count(previous_position))
        .filter(|&seat| Some(seat) != mover && is_counted(seat));
    opponents
        .map(|opponent| {
            game.captured_value(previous_position, action, next_position, opponent).max(0)
        })
        .sum()
}
