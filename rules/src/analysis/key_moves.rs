//! Key moves to report to the player: a blunder as it is played, and the turn that decided the
//! game.

use super::analyser::Analyser;
use std::ops::Range;

use crate::game::Seat;
use crate::hash::PositionMap;
use crate::search;
use crate::search::{Bot, CLEAR_LEAD, Level, SearchRequest};
use crate::session::MoveKind;

/// The number of turns evaluated in one pass over a range of turns.
const SAMPLES_PER_PASS: usize = 12;
/// The search sees a capture in advance, so it may occur up to this many of the winner's turns
/// after the lead appears.
const CAPTURE_LOOKAHEAD_TURNS: usize = 3;

impl Analyser<'_> {
    /// The next seat's refutation, if the turn that began at move `from` and has just ended is a
    /// blunder. The refutation captures or wins. The result does not depend on other seats' hidden
    /// information.
    pub fn find_refutation(self, from: usize) -> Option<Vec<String>> {
        let turn_moves =
            self.session.moves().get(from..).filter(|_| self.session.outcome().is_none())?;
        let first_play_offset =
            turn_moves.iter().position(|played_move| played_move.kind != MoveKind::Chance)?;
        let (turn_moves, seat) =
            (&turn_moves[first_play_offset..], turn_moves[first_play_offset].seat());
        let is_single_public_turn = turn_moves.iter().all(|played_move| match played_move.kind {
            MoveKind::Play => played_move.seat() == seat && played_move.secret_owner.is_none(),
            kind => kind == MoveKind::Chance,
        });
        let (start_step, action_indices) =
            self.collect_actions(from + first_play_offset..self.session.moves().len());
        is_single_public_turn.then(|| {
            self.session
                .history
                .position_at(start_step)
                .as_search()
                .find_refutation(&action_indices)
        })?
    }

    /// The move range in `Session::list_turns` that decided a won game: the turn that gave the
    /// winner a clear and lasting lead, or else the last turn. A resignation or a timeout may have
    /// none.
    pub fn find_decisive_turn(self) -> Option<Range<usize>> {
        let outcome = self.session.outcome()?;
        let (winner, turns) = (outcome.winners().next()?, self.list_turns());
        let has_clear_lead = |turn_index: usize| {
            self.evaluate_position_after(turns[turn_index].1.end, winner) >= CLEAR_LEAD
        };
        let lead_start_index = find_last_false_index(0..turns.len(), &has_clear_lead)
            .map(|last_false_index| last_false_index + 1);
        let turns_with_lead =
            lead_start_index.map_or(&[][..], |lead_start_index| &turns[lead_start_index..]);
        let winner_turns =
            turns_with_lead.iter().filter(|(seat, _)| *seat == winner).map(|(_, turn)| turn);
        // Reversed, so that the earliest turn wins a tie.
        let candidate_turns: Vec<_> = winner_turns.take(CAPTURE_LOOKAHEAD_TURNS).collect();
        let largest_capture = candidate_turns
            .into_iter()
            .rev()
            .max_by_key(|&turn| self.compute_material_gain(turn.clone()));
        let last_turn = turns.last().filter(|_| {
            self.session.moves().last().is_none_or(|played_move| !played_move.is_termination())
        });
        largest_capture.or(turns_with_lead.first().or(last_turn).map(|(_, turn)| turn)).cloned()
    }

    /// The step at which `move_range` starts, and its action indices.
    fn collect_actions(self, move_range: Range<usize>) -> (usize, Vec<usize>) {
        let steps = self.session.step_count_after(move_range.start)
            ..self.session.step_count_after(move_range.end);
        (steps.start, steps.filter_map(|step| self.session.history.action_at(step)).collect())
    }

    /// The material captured by the moves in `move_range`.
    pub fn compute_material_gain(self, move_range: Range<usize>) -> i32 {
        let (start_step, action_indices) = self.collect_actions(move_range);
        self.session.history.position_at(start_step).as_search().material_gain(&action_indices)
    }

    fn evaluate_position_after(self, move_count: usize, seat: Seat) -> i32 {
        let position = self.session.history.position_at(self.session.step_count_after(move_count));
        if let Some(outcome) = position.turn().outcome() {
            return search::compute_terminal_value(outcome, seat, 0);
        }
        let bot = Bot::new(Level::QUICK_ANALYSIS, 0, &|| 0.0).without_nnue();
        let request = SearchRequest {
            bot,
            repetition_counts: &PositionMap::default(),
            evaluation_seat: Some(seat),
            line_count: 0,
        };
        position.as_search().run_search(request).value
    }
}

/// The last index in `range` at which `predicate` is false. A long range is sampled backwards, and
/// the gap after the first false sample is then searched recursively.
fn find_last_false_index(range: Range<usize>, predicate: &dyn Fn(usize) -> bool) -> Option<usize> {
    let stride = range.len().div_ceil(SAMPLES_PER_PASS).max(1);
    let false_index = range.clone().rev().step_by(stride).find(|&index| !predicate(index));
    let unsampled_range = match false_index {
        Some(false_index) => false_index + 1..range.end.min(false_index + stride),
        None if range.is_empty() => return None,
        None => range.start..range.start + (range.len() - 1) % stride,
    };
    find_last_false_index(unsampled_range, predicate).or(false_index)
}

#[test]
fn find_last_false_needs_few_predicate_calls_on_long_ranges() {
    for length in [0, 1, 5, 12, 13, 100, 1_201] {
        for first_true_index in 0..=length {
            let call_count = std::cell::Cell::new(0);
            let predicate = |index| {
                call_count.set(call_count.get() + 1);
                index >= first_true_index
            };
            assert_eq!(
                find_last_false_index(0..length, &predicate),
                first_true_index.checked_sub(1)
            );
            assert!(call_count.get() <= 3 * SAMPLES_PER_PASS);
        }
    }
}
