//! Static evaluation for three or more seats. Two seats search the bitboard rules, and use this
//! evaluation only as a baseline.

use super::bitboard::{BitboardPosition, BitboardRules};
use super::position::{Action, Position, get_zone_owner};
use super::{Martian, POINT_VALUE};
use crate::game::Seat;
use crate::search;
use crate::search::{Evaluation, NnueFeatures, SearchParams, SearchRequest, SearchResult};

impl NnueFeatures for Martian {}

impl Evaluation for Martian {
    // A clock call is the only multi-action sequence, and every move must be searched after it.
    const SEARCH_PARAMS: SearchParams = SearchParams {
        beam_result_count: 64,
        quiescence_depth: 6,
        level_skills: [96, 130, 156, 173, 185, 195, 207],
        ..SearchParams::with_node_budget(160_000)
    };

    fn evaluate(&self, position: &Position, seat: Seat) -> i32 {
        if self.seat_count == 2 {
            return self.evaluate_seat(position, seat)
                - self.evaluate_seat(position, seat.opponent());
        }
        let (mut opponent_count, mut total_score, mut best_score) = (0, 0, i32::MIN);
        for opponent in self.active_seats(position).filter(|&opponent| opponent != seat) {
            let score = self.evaluate_seat(position, opponent);
            (opponent_count, total_score, best_score) =
                (opponent_count + 1, total_score + score, best_score.max(score));
        }
        let opponent_score = (best_score + total_score / opponent_count) / 2;
        (self.evaluate_seat(position, seat) - opponent_score).clamp(-20_000, 20_000)
    }

    fn captured_value(
        &self,
        previous_position: &Position,
        action: Action,
        _: &Position,
        defender: Seat,
    ) -> i32 {
        let is_defender_targeted =
            action != Action::CALL_CLOCK && get_zone_owner(action.to) == defender;
        let captured_kind =
            is_defender_targeted.then(|| previous_position.captured_kind(action)).flatten();
        captured_kind.map_or(0, |captured_kind| POINT_VALUE * i32::from(captured_kind.points()))
    }

    fn capture_score(&self, position: &Position, action: Action) -> i32 {
        // MVV-LVA: the capturing piece changes owner, so the least valuable attacker is ordered
        // first.
        let get_attacker_points = || position.kind_on(action.from).map_or(0, |kind| kind.points());
        position.captured_kind(action).map_or(0, |captured_kind| {
            i32::from(4 * captured_kind.points() - get_attacker_points())
        })
    }

    fn generate_candidates(&self, position: &Position, actions: &mut Vec<Action>) {
        self.generate_piece_moves(position, actions);
        if self.should_call_clock(position) {
            actions.push(Action::CALL_CLOCK);
        }
    }

    fn search(&self, position: &Position, request: SearchRequest<'_>) -> SearchResult<Action> {
        if self.seat_count > 2 {
            return search::run_mcts(self, position, request);
        }
        let (mut bitboard_position, mut prefix_actions) =
            (BitboardPosition::from_position(position), Vec::new());
        if self.should_call_clock(position) {
            bitboard_position.clock = Some(self.initial_clock_moves());
            prefix_actions.push(Action::CALL_CLOCK);
        }
        let result = search::run_search(
            &BitboardRules { has_limits: self.has_limits },
            &bitboard_position,
            request,
        );
        result.map_actions(&|bitboard_moves| {
            prefix_actions
                .iter()
                .copied()
                .chain(
                    bitboard_moves
                        .iter()
                        .map(|&bitboard_move| bitboard_position.convert_move(bitboard_move)),
                )
                .collect()
        })
    }

    #[cfg(feature = "training")]
    fn train_network(&self, config: &mut search::training::TrainingConfig<'_>) -> Option<Vec<u8>> {
        Some(search::training::train_network(&BitboardRules { has_limits: true }, config))
    }
}

impl Martian {
    fn should_call_clock(&self, position: &Position) -> bool {
        self.should_suggest_clock(position) && self.compute_lead(position, position.seat) > 0
    }

    /// A leading seat gains by ending the game, and a trailing one needs pieces to capture with.
    #[inline]
    fn evaluate_seat(&self, position: &Position, seat: Seat) -> i32 {
        let piece_count = position.count_pieces_in_zone(seat) as i32;
        let endgame_bonus = match self.compute_lead(position, seat) {
            ..0 => 2 * piece_count,
            0 => 0,
            _ => {
                let compute_elapsed_bonus = |remaining_move_count| {
                    i32::from(self.initial_clock_moves() - remaining_move_count) * 16
                        / self.seat_count as i32
                };
                20 + 160 / (piece_count + 1)
                    + position.clock.map_or(0, |remaining_move_count| {
                        20 + compute_elapsed_bonus(remaining_move_count)
                    })
            }
        };
        POINT_VALUE * i32::from(position.points(seat)).min(200) + endgame_bonus
    }
}
