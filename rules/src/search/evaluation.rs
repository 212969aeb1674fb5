//! The evaluation, move ordering hints and search parameters that each game provides.

use fastrand::Rng;

use super::nnue::NnueFeatures;
use super::{SearchRequest, SearchResult};
use crate::game::Seat;

/// The score, with a piece worth 100, that corresponds to a 75% win probability.
pub(crate) const CLEAR_LEAD: i32 = 300;
/// A search value above this is a forced win.
pub(crate) const FORCED_WIN_THRESHOLD: i32 = 20_000;

/// A game's search parameters.
pub(crate) struct SearchParams {
    /// Level 4's node budget for one decision: about 50 ms per turn in a native build.
    pub node_budget: u32,
    /// The node budget, at every level, of the search for an immediately winning action sequence.
    pub immediate_win_nodes: u32,
    /// Where a seat acts several times in a row: `beam_width` partial sequences are expanded from
    /// each first action, and `beam_result_count` complete ones are then searched.
    pub beam_width: usize,
    pub beam_result_count: usize,
    /// The maximum depth of quiescence search.
    pub quiescence_depth: i32,
    /// The futility margin per ply: the largest likely score change from one quiet move. 0 disables
    /// futility, null-move and late move pruning, for a game whose evaluation is volatile.
    pub futility_margin: i32,
    /// For delta pruning: the largest likely gain per point of [`Evaluation::capture_score`]. 0
    /// disables it.
    pub delta_factor: i32,
    /// Scales the number of quiet moves searched before late move pruning (LMP) applies.
    pub lmp_factor: i32,
    /// The number of noisy actions searched at the first ply of quiescence. It falls by one with
    /// each further ply.
    pub max_quiescence_actions: i32,
    /// The number of decisions that a seat makes in one turn, separated by chance actions.
    pub decisions_per_turn: u32,
    /// The skill values of levels 1 to 2.5. Fitted by `./run bench fit-rungs`, so that each level
    /// is slightly stronger than the previous one.
    pub level_skills: [u16; 7],
}

impl SearchParams {
    pub const fn with_node_budget(node_budget: u32) -> Self {
        Self {
            node_budget,
            immediate_win_nodes: 15_000,
            beam_width: 3,
            beam_result_count: 3,
            quiescence_depth: 4,
            futility_margin: 0,
            delta_factor: 0,
            lmp_factor: 1,
            max_quiescence_actions: 99,
            decisions_per_turn: 1,
            level_skills: [50, 80, 120, 150, 180, 200, 250],
        }
    }
}

/// A game's interface to the search. Draw random numbers as `u32`: `usize` is 32 bits wide in wasm
/// and would give other values.
pub(crate) trait Evaluation: NnueFeatures {
    const SEARCH_PARAMS: SearchParams;

    /// The static evaluation of a non-terminal position for `seat`, within ±20,000, with an
    /// ordinary piece worth 100. With two seats it is zero-sum.
    fn evaluate(&self, position: &Self::Position, seat: Seat) -> i32;

    /// The evaluation used by the weakest levels: it favours advancing, and ignores the opponent's
    /// reply.
    fn beginner_eval(&self, position: &Self::Position, seat: Seat) -> i32 {
        self.evaluate(position, seat)
    }

    /// How likely the weakest levels are to miss `action`: 0 for never, and higher for one that is
    /// distant, late in a chain or otherwise hard to see.
    fn miss_weight(&self, position: &Self::Position, action: Self::Action) -> u8 {
        (self.capture_score(position, action) > 0).into()
    }

    /// For a game that captures and random moves cannot win: the greedy player's preference for an
    /// action when it has no capture.
    #[cfg_attr(not(feature = "count"), allow(dead_code))]
    fn greedy_bias(&self, _position: &Self::Position, _action: Self::Action) -> u8 {
        0
    }

    /// The total value of a seat's pieces, ignoring their placement, for a game with captures.
    fn material_value(&self, _position: &Self::Position, _seat: Seat) -> i32 {
        0
    }

    /// The material that one action captures from `captured_seat`.
    fn captured_value(
        &self,
        previous_position: &Self::Position,
        _action: Self::Action,
        next_position: &Self::Position,
        captured_seat: Seat,
    ) -> i32 {
        self.material_value(previous_position, captured_seat)
            - self.material_value(next_position, captured_seat)
    }

    /// Positive for a noisy action, one that gains something immediately, and higher for a larger
    /// gain. Noisy actions are ordered first and searched in quiescence.
    fn capture_score(&self, _position: &Self::Position, _action: Self::Action) -> i32 {
        0
    }

    /// Appends the legal actions that the search should consider, at least one.
    fn generate_candidates(&self, position: &Self::Position, actions: &mut Vec<Self::Action>) {
        self.generate_actions(position, actions);
    }

    /// Appends at least the noisy actions, or one of each equivalent group. Override it if they can
    /// be generated faster than all actions.
    fn generate_noisy(&self, position: &Self::Position, actions: &mut Vec<Self::Action>) {
        self.generate_candidates(position, actions);
    }

    /// For a game with long action sequences: a lower bound on the further actions that the current
    /// sequence needs to win. `None` only if it certainly cannot win.
    fn min_actions_to_win(&self, _position: &Self::Position) -> Option<usize> {
        Some(0)
    }

    /// Whether the opponent has only a few pieces left to capture, an endgame that level 2's search
    /// cannot finish.
    fn is_mop_up(&self, _position: &Self::Position) -> bool {
        false
    }

    /// Whether two actions look identical on the board, so that one analysis line covers both.
    fn are_equivalent(left: Self::Action, right: Self::Action) -> bool {
        left == right
    }

    /// Whether the mover is in check or must capture, which makes the static evaluation unreliable.
    fn is_forcing(&self, _position: &Self::Position) -> bool {
        false
    }

    /// The position after a null move. `None` if zugzwang is possible.
    fn null_move(&self, _position: &Self::Position) -> Option<Self::Position> {
        None
    }

    /// Determinization: `position` with everything hidden from `seat` resampled, independently of
    /// its true value. `None` if nothing is hidden.
    fn determinize(
        &self,
        _position: &Self::Position,
        _seat: Seat,
        _rng: &mut Rng,
    ) -> Option<Self::Position> {
        None
    }

    /// Complete moves to play without a search, such as an initial deployment.
    fn book_moves(&self, _position: &Self::Position, _rng: &mut Rng) -> Option<Vec<Self::Action>> {
        None
    }

    /// Runs the search. A game may override this to search a faster representation and convert the
    /// result.
    fn search(
        &self,
        position: &Self::Position,
        request: SearchRequest<'_>,
    ) -> SearchResult<Self::Action> {
        super::run_search(self, position, request)
    }

    /// Trains the NNUE of that faster representation, and returns the new weights.
    #[cfg(feature = "training")]
    fn train_network(
        &self,
        _config: &mut super::training_config::TrainingConfig<'_>,
    ) -> Option<Vec<u8>> {
        None
    }
}
