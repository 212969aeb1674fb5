//! The search below the root: fail-soft negamax with principal variation search (PVS), forward
//! pruning and quiescence search.

use std::ops::ControlFlow::{self, Break, Continue};

use super::move_ordering::{MoveOrdering, ScoredMove, compute_history_index};
use super::transposition::{TranspositionTable, TtEntry};
use crate::game::{Seat, Turn};
use crate::search::Evaluation;
use crate::search::beam_search::{SearchContext, WIN_THRESHOLD, WIN_VALUE, compute_terminal_value};

pub(super) const INFINITY: i32 = WIN_VALUE + 1_000;
/// The maximum remaining depth for futility, reverse futility and late move pruning.
const MAX_FUTILITY_DEPTH: i32 = 5;
/// One-reply extensions consume no depth, so they stop at this ply to bound the line.
const MAX_EXTENSION_PLY: i32 = 48;

pub(super) struct Searcher<'e, 'a, G: Evaluation> {
    pub context: &'e mut SearchContext<'a, G>,
    transposition_table: TranspositionTable,
    move_ordering: MoveOrdering,
    /// The position hashes on the current path, for repetition detection.
    path_hashes: Vec<u64>,
    /// The static evaluations on the current path, indexed by ply.
    static_evals: [i32; 64],
    /// The actions of every node on the current path, as one stack.
    action_stack: Vec<G::Action>,
}

/// A node's remaining depth, distance from the root, and alpha-beta bounds. `depth` and `ply` count
/// action sequences.
#[derive(Clone, Copy)]
pub(super) struct SearchWindow {
    pub depth: i32,
    pub ply: i32,
    pub alpha: i32,
    pub beta: i32,
}

impl SearchWindow {
    pub fn with_full_bounds(self) -> Self {
        Self { alpha: -INFINITY, beta: INFINITY, ..self }
    }
}

/// The upper estimate of a quiet action's value (futility pruning), and the move index from which
/// quiet actions are skipped (late move pruning, LMP).
struct PruningLimits {
    futility_value: i32,
    lmp_limit: usize,
}

impl PruningLimits {
    const NO_PRUNING: Self = Self { futility_value: INFINITY, lmp_limit: usize::MAX };
}

impl<'e, 'a, G: Evaluation> Searcher<'e, 'a, G> {
    pub fn new(context: &'e mut SearchContext<'a, G>) -> Self {
        let transposition_table =
            TranspositionTable::for_node_count(context.limits.expected_node_count);
        let (move_ordering, path_hashes, action_stack) =
            (MoveOrdering::new(), Vec::new(), Vec::new());
        Self {
            context,
            transposition_table,
            move_ordering,
            path_hashes,
            static_evals: [-INFINITY; 64],
            action_stack,
        }
    }

    /// Principal variation search. With `Some(reduction)`, searches a null window at `depth -
    /// reduction`, which refutes an inferior move fastest. A fail high is re-searched at full
    /// depth, then with the full window. With `None`, searches the full window directly.
    #[inline]
    pub fn search_pvs(
        &mut self,
        position: &G::Position,
        seat: Seat,
        window: SearchWindow,
        reduction: Option<i32>,
    ) -> i32 {
        let mut trial_window = window;
        if let Some(reduction) = reduction.filter(|_| window.depth > 0) {
            // Reduce a forcing move, such as a check, one ply less.
            let reduction =
                reduction - i32::from(reduction > 0 && self.context.game.is_forcing(position));
            (trial_window.depth, trial_window.beta) =
                (0.max(window.depth - reduction), window.alpha + 1);
        }
        loop {
            let value = self.search_node(position, seat, trial_window);
            if value <= window.alpha || self.context.limits.is_exhausted {
                return value;
            } else if trial_window.depth < window.depth {
                trial_window.depth = window.depth;
            } else if trial_window.beta < window.beta && value < window.beta {
                trial_window.beta = window.beta;
            } else {
                return value;
            }
        }
    }

    /// The value of `position` for `seat`. Dispatches to terminal scoring, expectimax, negamax or
    /// quiescence search.
    #[inline]
    pub fn search_node(
        &mut self,
        position: &G::Position,
        seat: Seat,
        mut window: SearchWindow,
    ) -> i32 {
        let mover = match self.context.game.turn(position) {
            Turn::Over(outcome) => return compute_terminal_value(outcome, seat, window.ply),
            Turn::Chance => {
                return self.search_expectimax(position, seat, window.with_full_bounds());
            }
            Turn::Seat(mover) => mover,
        };
        if mover != seat {
            (window.alpha, window.beta) = (-window.beta, -window.alpha);
        }
        let value = match window.depth {
            1.. => self.search_negamax(position, mover, window),
            _ => self.search_quiescence(position, mover, window),
        };
        if mover == seat { value } else { -value }
    }

    #[inline]
    fn is_repetition(&self, hash: u64) -> bool {
        self.path_hashes.contains(&hash) || self.context.has_occurred(hash)
    }

    #[inline(never)]
    fn search_negamax(&mut self, position: &G::Position, seat: Seat, window: SearchWindow) -> i32 {
        let (game, SearchWindow { depth, ply, alpha, beta }) = (self.context.game, window);
        let hash = game.position_hash(position);
        if ply > 0 && game.counts_for_repetition(position) && self.is_repetition(hash) {
            return 0;
        }
        // Transposition table cutoff.
        let tt_entry = self.transposition_table.probe(hash, ply);
        if let Some(TtEntry { value, is_lower_bound, is_upper_bound, .. }) =
            tt_entry.filter(|tt_entry| tt_entry.depth >= depth)
            && (is_lower_bound || value <= alpha)
            && (is_upper_bound || value >= beta)
        {
            return value;
        }
        let is_selective = self.context.limits.is_selective;
        let can_prune = is_selective && !game.is_forcing(position);
        let PruningLimits { futility_value, lmp_limit } =
            match self.prune_node(position, seat, window, tt_entry, can_prune) {
                Continue(limits) => limits,
                Break(value) => return value,
            };
        let is_null_window = beta == alpha + 1;
        // Internal iterative reduction (IIR): a position that no shallower search has stored is
        // unlikely to matter.
        let depth = depth - i32::from(is_selective && depth > 3 && tt_entry.is_none());

        let (action_base, ordering_base) =
            (self.action_stack.len(), self.move_ordering.scored_moves.len());
        game.generate_candidates(position, &mut self.action_stack);
        let action_count = self.action_stack.len() - action_base;
        // One-reply extension.
        let is_forced = is_selective && !can_prune && action_count == 1 && ply < MAX_EXTENSION_PLY;
        let mut child_window =
            SearchWindow { depth: depth - i32::from(!is_forced), ply: ply + 1, ..window };
        let tt_move = tt_entry
            .map(|tt_entry| tt_entry.best_index)
            .filter(|&best_index| best_index < action_count);
        let (mut best_value, mut best_index) = (-INFINITY, tt_move.unwrap_or(usize::MAX));
        self.path_hashes.push(hash);
        for move_index in 0..action_count {
            // Staged move ordering: the TT move often cuts off, so the others are scored only after
            // it fails to.
            if move_index == usize::from(tt_move.is_some()) {
                self.score_moves(position, seat, action_base, ply, tt_move);
            }
            let scored_move = match tt_move {
                Some(index) if move_index == 0 => ScoredMove::noisy(0, index),
                _ => self
                    .move_ordering
                    .pop_best(ordering_base)
                    .expect("score_moves scored every action except the TT move"),
            };
            let is_prunable =
                can_prune && scored_move.is_reducible() && best_value > -WIN_THRESHOLD;
            // Futility pruning, then late move pruning.
            if is_prunable && futility_value <= alpha {
                best_value = best_value.max(futility_value);
                break;
            } else if is_prunable && move_index >= lmp_limit {
                break;
            }
            // Late move reductions (LMR), smaller at PV nodes.
            let reduction =
                if is_prunable { compute_late_move_reduction(depth, move_index) } else { 0 };
            let reduction = if is_null_window { reduction } else { reduction * 2 / 3 };
            let action = self.action_stack[action_base + scored_move.index()];
            let history_index = compute_history_index(seat, action);
            self.move_ordering.set_previous_move(history_index, ply);
            let value = self.search_action(
                position,
                action,
                seat,
                child_window,
                (move_index > 0).then_some(reduction),
            );
            best_value = best_value.max(value);
            if value > child_window.alpha {
                (child_window.alpha, best_index) = (value, scored_move.index());
            }
            if value >= beta && game.capture_score(position, action) <= 0 {
                self.move_ordering.record_cutoff(history_index, depth, ply);
            }
            if value >= beta || self.context.limits.is_exhausted {
                break;
            }
            self.move_ordering.penalise_action(history_index, depth, ply);
        }
        self.path_hashes.pop();
        self.action_stack.truncate(action_base);
        self.move_ordering.scored_moves.truncate(ordering_base);
        let (is_lower_bound, is_upper_bound) = (best_value > alpha, best_value < beta);
        self.transposition_table.store(
            hash,
            ply,
            TtEntry { value: best_value, is_lower_bound, is_upper_bound, best_index, depth },
        );
        best_value
    }

    /// Forward pruning from the static evaluation, at null-window nodes only. Returns
    /// `Break(value)` to cut the node off, or the limits for its move loop.
    #[inline(always)]
    fn prune_node(
        &mut self,
        position: &G::Position,
        seat: Seat,
        window: SearchWindow,
        tt_entry: Option<TtEntry>,
        can_prune: bool,
    ) -> ControlFlow<i32, PruningLimits> {
        let (margin_per_ply, SearchWindow { depth, ply, alpha, beta }) =
            (G::SEARCH_PARAMS.futility_margin, window);
        let static_eval = if can_prune && margin_per_ply > 0 {
            self.context.evaluate(position, seat)
        } else {
            -INFINITY
        };
        self.static_evals[ply as usize % 64] = static_eval;
        if static_eval == -INFINITY || beta > alpha + 1 || beta.abs() >= WIN_THRESHOLD {
            return Continue(PruningLimits::NO_PRUNING);
        }
        // The improving heuristic: compare with the static evaluation two plies earlier.
        let is_improving = static_eval >= self.static_evals[(ply as usize + 62) % 64];
        // A bound from a shallower search is more accurate than the static evaluation.
        let static_eval = match tt_entry.filter(|entry| entry.value.abs() < WIN_THRESHOLD) {
            Some(TtEntry { value, is_lower_bound: true, .. }) if value > static_eval => value,
            Some(TtEntry { value, is_upper_bound: true, .. }) if value < static_eval => value,
            _ => static_eval,
        };
        let futility_margin = margin_per_ply * (2 * depth - i32::from(is_improving)) / 2;
        // Reverse futility pruning, then null-move pruning.
        if depth <= MAX_FUTILITY_DEPTH && static_eval - futility_margin >= beta {
            Break((static_eval + beta) / 2)
        } else if let Some(value) = self.search_null_move(position, seat, window, static_eval) {
            Break(value)
        } else if depth <= MAX_FUTILITY_DEPTH {
            let lmp_limit =
                (G::SEARCH_PARAMS.lmp_factor * (4 + depth * depth)) << u8::from(is_improving);
            Continue(PruningLimits {
                futility_value: static_eval + margin_per_ply * depth,
                lmp_limit: lmp_limit as usize,
            })
        } else {
            Continue(PruningLimits::NO_PRUNING)
        }
    }

    /// Null-move pruning: returns a cutoff value if passing still fails high at reduced depth.
    #[inline]
    fn search_null_move(
        &mut self,
        position: &G::Position,
        seat: Seat,
        window: SearchWindow,
        static_eval: i32,
    ) -> Option<i32> {
        let SearchWindow { depth, ply, beta, .. } = window;
        if depth < 2 || static_eval < beta {
            return None;
        }
        let null_position = self.context.game.null_move(position)?;
        let window = SearchWindow { depth: 0.max(depth - 3 - depth / 4), ply: ply + 1, ..window };
        let value = self.search_node(&null_position, seat, window);
        (value >= beta).then_some(if value > WIN_THRESHOLD { beta } else { value })
    }

    /// Pushes a `ScoredMove` for each action from `action_base` on, except `tt_move`, which has
    /// been searched.
    #[inline]
    fn score_moves(
        &mut self,
        position: &G::Position,
        seat: Seat,
        action_base: usize,
        ply: i32,
        tt_move: Option<usize>,
    ) {
        for (index, &action) in self.action_stack[action_base..].iter().enumerate() {
            let scored_move = match self.context.game.capture_score(position, action) {
                _ if tt_move == Some(index) => continue,
                capture_score @ 1.. => ScoredMove::noisy(capture_score, index),
                _ => {
                    self.move_ordering.score_quiet(compute_history_index(seat, action), ply, index)
                }
            };
            self.move_ordering.scored_moves.push(scored_move);
        }
    }

    /// Quiescence search: at `depth <= 0` the seat stands pat or plays a noisy action. In a forcing
    /// position it cannot stand pat, and every candidate action is searched.
    #[inline(never)]
    fn search_quiescence(
        &mut self,
        position: &G::Position,
        seat: Seat,
        window: SearchWindow,
    ) -> i32 {
        let (game, SearchWindow { depth, ply, alpha, beta }) = (self.context.game, window);
        if depth == 0
            && game.counts_for_repetition(position)
            && self.is_repetition(game.position_hash(position))
        {
            return 0;
        }
        let is_depth_limit = depth <= -self.context.limits.quiescence_depth;
        let is_forcing = !is_depth_limit && game.is_forcing(position);
        let mut best_value =
            if is_forcing { -INFINITY } else { self.context.evaluate(position, seat) };
        if best_value >= beta || is_depth_limit {
            return best_value;
        }
        let (action_base, ordering_base) =
            (self.action_stack.len(), self.move_ordering.scored_moves.len());
        match is_forcing {
            true => game.generate_candidates(position, &mut self.action_stack),
            false => game.generate_noisy(position, &mut self.action_stack),
        }
        for (index, &action) in self.action_stack[action_base..].iter().enumerate() {
            let capture_score = game.capture_score(position, action);
            if capture_score > 0 || is_forcing {
                self.move_ordering.scored_moves.push(ScoredMove::noisy(capture_score, index));
            }
        }
        let can_prune = self.context.limits.is_selective && !is_forcing;
        // Move-count pruning: the limit falls by one with each ply of quiescence.
        let (stand_pat_value, max_actions) = (
            best_value,
            if can_prune {
                1.max(G::SEARCH_PARAMS.max_quiescence_actions + depth)
            } else {
                i32::MAX
            },
        );
        for _ in 0..max_actions {
            let Some(scored_move) = self.move_ordering.pop_best(ordering_base) else { break };
            let action = self.action_stack[action_base + scored_move.index()];
            // Delta pruning.
            let estimate_best_case = || {
                stand_pat_value
                    + G::SEARCH_PARAMS.delta_factor * game.capture_score(position, action)
                    + 150
            };
            if G::SEARCH_PARAMS.delta_factor > 0
                && can_prune
                && estimate_best_case() <= alpha.max(best_value)
            {
                break;
            }
            let child_window =
                SearchWindow { depth: depth - 1, ply: ply + 1, alpha: alpha.max(best_value), beta };
            best_value =
                best_value.max(self.search_action(position, action, seat, child_window, None));
            if best_value >= beta || self.context.limits.is_exhausted {
                break;
            }
        }
        self.action_stack.truncate(action_base);
        self.move_ordering.scored_moves.truncate(ordering_base);
        best_value
    }

    /// The value of `action`. If the seat moves again, beam search completes the action sequence
    /// and the best completion counts.
    #[inline(always)]
    fn search_action(
        &mut self,
        position: &G::Position,
        action: G::Action,
        seat: Seat,
        mut window: SearchWindow,
        mut reduction: Option<i32>,
    ) -> i32 {
        let next_position = self.context.create_child_position(position, action);
        if self.context.game.turn(&next_position) != Turn::Seat(seat) {
            return self.search_pvs(&next_position, seat, window, reduction);
        }
        let mut beam = self.context.limits.beam;
        beam.max_results = if window.depth < 0 { 1 } else { beam.max_results };
        let mut best_value = -INFINITY;
        for result in self.context.run_beam_search(next_position, seat, beam) {
            best_value = best_value.max(self.search_pvs(&result.position, seat, window, reduction));
            (window.alpha, reduction) = (window.alpha.max(best_value), reduction.or(Some(0)));
            if best_value >= window.beta || self.context.limits.is_exhausted {
                break;
            }
        }
        best_value
    }
}

/// The LMR amount in plies for the quiet move at `move_index`, proportional to `log(depth) *
/// log(move_index)`.
#[inline(always)]
pub(super) fn compute_late_move_reduction(depth: i32, move_index: usize) -> i32 {
    if depth < 2 || move_index < 2 {
        return 0;
    }
    // `ilog2` of the square gives log2 in units of one half.
    let [log_depth, log_move_index] =
        [depth as u32, move_index.min(64) as u32].map(|operand| (operand * operand).ilog2() as i32);
    (log_depth * log_move_index + 10) / 16
}
