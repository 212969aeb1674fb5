//! An *action sequence* is all of a seat's actions before another seat or chance acts. There can be
//! millions, so a beam search selects the few to search further.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;

use super::Evaluation;
use super::limits::{BeamLimits, SearchLimits};
use super::nnue::Network;
use crate::game::{EffectSink, Outcome, Seat, Turn};
use crate::hash::{PositionMap, PositionSet, compute_stable_hash};
use crate::perft::PathArena;

/// The value of an immediate win. Each ply of distance subtracts one.
pub(crate) const WIN_VALUE: i32 = 1_000_000;
/// Values above this are wins.
pub(super) const WIN_THRESHOLD: i32 = WIN_VALUE / 2;

/// This many root candidates are evaluated even after the budget is exhausted.
const MIN_CANDIDATES: usize = 16;

/// The penalty that a beginner-level bot applies to a repeated position.
const REPETITION_PENALTY: i32 = 100;

/// A root move: one action sequence that the bot could play.
pub(super) struct Candidate<G: Evaluation> {
    pub actions: Vec<G::Action>,
    /// The resulting position in each determinization.
    pub results: Vec<G::Position>,
    /// Its random bonus.
    pub noise: i32,
    /// Its current value, including `noise`.
    pub value: i32,
}

/// The position after a complete or partial action sequence.
pub(super) struct BeamNode<G: Evaluation> {
    pub position: G::Position,
    pub score: i32,
    path_id: Option<u32>,
}

/// State shared by all search algorithms: node counting, evaluation and beam search.
pub(super) struct SearchContext<'a, G: Evaluation> {
    pub game: &'a G,
    pub limits: SearchLimits<'a>,
    /// In a multi-PV search, the first actions of the lines already found.
    pub excluded_actions: Option<&'a [G::Action]>,
    pub network: Option<Network>,
    repetition_counts: &'a PositionMap<u32>,
    seed: u64,
    paths: PathArena<G::Action>,
    visited_hashes: PositionSet,
    actions: Vec<G::Action>,
    frontiers: [Vec<BeamNode<G>>; 2],
}

impl<'a, G: Evaluation> SearchContext<'a, G> {
    pub fn new(
        game: &'a G,
        limits: SearchLimits<'a>,
        repetition_counts: &'a PositionMap<u32>,
        seed: u64,
    ) -> Self {
        let (paths, visited_hashes, actions) =
            (PathArena::new(), PositionSet::default(), Vec::new());
        Self {
            game,
            limits,
            excluded_actions: None,
            network: None,
            repetition_counts,
            seed,
            paths,
            visited_hashes,
            actions,
            frontiers: [Vec::new(), Vec::new()],
        }
    }

    #[inline]
    pub fn create_child_position(
        &mut self,
        position: &G::Position,
        action: G::Action,
    ) -> G::Position {
        let mut next_position = position.clone();
        self.apply_action(&mut next_position, action);
        next_position
    }

    #[inline(always)]
    pub fn apply_action(&mut self, position: &mut G::Position, action: G::Action) {
        self.limits.count_node();
        self.game.apply_action(position, action, &mut EffectSink::disabled());
    }

    pub fn is_excluded(&self, first_action: G::Action) -> bool {
        self.excluded_actions.is_some_and(|excluded_actions| {
            excluded_actions.iter().any(|&action| G::are_equivalent(action, first_action))
        })
    }

    /// Whether the position with `hash` has occurred earlier in the game.
    pub fn has_occurred(&self, hash: u64) -> bool {
        self.repetition_counts.get(&hash).is_some_and(|&occurrence_count| occurrence_count > 0)
    }

    /// The static evaluation of a non-terminal position, by the NNUE if one is loaded.
    #[inline(never)]
    pub fn evaluate(&mut self, position: &G::Position, seat: Seat) -> i32 {
        match &mut self.network {
            Some(network) if G::PLANE_COUNT > 0 => network.evaluate(self.game, position, seat),
            _ => self.game.evaluate(position, seat),
        }
    }

    /// The terminal value or static evaluation of `position` for `seat`.
    #[inline(never)]
    pub fn evaluate_leaf(&mut self, position: &G::Position, turn: Turn, seat: Seat) -> i32 {
        match turn {
            Turn::Over(outcome) => compute_terminal_value(outcome, seat, 0),
            _ if self.limits.beginner_filter.is_some() => self.game.beginner_eval(position, seat),
            _ => self.evaluate(position, seat),
        }
    }

    /// Fills the empty `actions` with the candidate actions, except those that a beginner-level bot
    /// misses.
    #[inline]
    fn generate_considered_actions(&self, position: &G::Position, actions: &mut Vec<G::Action>) {
        self.game.generate_candidates(position, actions);
        if let Some(filter) = self.limits.beginner_filter {
            filter.filter_actions(self.game, position, actions);
        }
    }

    /// The chance outcomes with their weights, or an unbiased sample of `max_count` if there are
    /// more.
    pub fn sample_chance_outcomes(
        &mut self,
        position: &G::Position,
        max_count: u32,
    ) -> Vec<(G::Action, u32)> {
        self.game.generate_actions(position, &mut self.actions);
        let attach_weight = |action| (action, self.game.chance_weight(position, action));
        let outcomes: Vec<_> = self.actions.drain(..).map(attach_weight).collect();
        if outcomes.len() as u32 <= max_count {
            return outcomes;
        }
        // Systematic sampling with common random numbers: equal distributions give equal samples,
        // so moves are compared on the same outcomes.
        let total_weight: u32 = outcomes.iter().map(|outcome| outcome.1).sum();
        let offset = (compute_stable_hash(&[self.seed], &[]) % u64::from(total_weight)) as u32;
        let sample = (0..max_count).filter_map(|sample_index| {
            let mut cumulative_weight = (offset
                + sample_index * total_weight / max_count
                + sample_index * (total_weight / max_count / 7))
                % total_weight;
            outcomes.iter().find(|outcome| {
                cumulative_weight
                    .checked_sub(outcome.1)
                    .map(|remainder| cumulative_weight = remainder)
                    .is_none()
            })
        });
        sample.map(|outcome| (outcome.0, 1)).collect()
    }

    /// The best completions of `seat`'s current action sequence, best first.
    #[inline(never)]
    pub fn run_beam_search(
        &mut self,
        position: G::Position,
        seat: Seat,
        beam: BeamLimits,
    ) -> Vec<BeamNode<G>> {
        let [mut frontier, mut next_frontier] = std::mem::take(&mut self.frontiers);
        let (mut actions, mut completed_nodes) = (std::mem::take(&mut self.actions), Vec::new());
        self.paths.clear();
        self.visited_hashes.clear();
        frontier.push(BeamNode { position, score: 0, path_id: None });
        let node_limit = self.limits.node_count.saturating_add(beam.max_nodes);
        while !frontier.is_empty() {
            for parent in frontier.drain(..) {
                let is_over_budget =
                    self.limits.is_exhausted || self.limits.node_count > node_limit;
                if is_over_budget && !(completed_nodes.is_empty() && next_frontier.is_empty()) {
                    break;
                }
                self.generate_considered_actions(&parent.position, &mut actions);
                for action in actions.drain(..) {
                    let position = self.create_child_position(&parent.position, action);
                    let hash = self.game.position_hash(&position);
                    // Until one sequence is complete, a visited position is expanded again, since
                    // the beam may have dropped it.
                    if !self.visited_hashes.insert(hash) && !completed_nodes.is_empty() {
                        continue;
                    }
                    let turn = self.game.turn(&position);
                    let score = self.evaluate_with_repetition(&position, hash, turn, seat);
                    let (ranked_nodes, capacity) = if turn == Turn::Seat(seat) {
                        (&mut next_frontier, beam.width)
                    } else {
                        (&mut completed_nodes, beam.max_results)
                    };
                    let insert_index = ranked_nodes
                        .partition_point(|ranked_node: &BeamNode<G>| ranked_node.score >= score);
                    if insert_index < capacity {
                        ranked_nodes.truncate(capacity - 1);
                        ranked_nodes.insert(
                            insert_index,
                            BeamNode {
                                position,
                                score,
                                path_id: Some(self.paths.push(parent.path_id, action)),
                            },
                        );
                    }
                }
            }
            std::mem::swap(&mut frontier, &mut next_frontier);
        }
        (self.frontiers, self.actions) = ([frontier, next_frontier], actions);
        completed_nodes
    }

    /// The actions of a node returned by the last [`Self::run_beam_search`].
    fn reconstruct_path(&self, node: &BeamNode<G>) -> Vec<G::Action> {
        node.path_id.map(|path_id| self.paths.reconstruct_path(path_id)).unwrap_or_default()
    }

    /// The root candidates, sorted by static evaluation, best first. There is at least one unless
    /// all are excluded.
    #[inline(never)]
    pub fn generate_root_candidates(
        &mut self,
        determinizations: &[G::Position],
        seat: Seat,
        rng: &mut Rng,
    ) -> Vec<Candidate<G>> {
        let (game, mut beam) = (self.game, self.limits.root_beam);
        let (mut first_actions, mut sequences) = (Vec::new(), Vec::new());
        self.generate_considered_actions(&determinizations[0], &mut first_actions);
        beam.max_nodes /= first_actions.len() as u64;
        first_actions.retain(|&first_action| !self.is_excluded(first_action));
        for first_action in first_actions {
            if self.limits.is_exhausted && !sequences.is_empty() {
                break;
            }
            let position = self.create_child_position(&determinizations[0], first_action);
            if game.turn(&position) != Turn::Seat(seat) {
                sequences.push(vec![first_action]);
                continue;
            }
            for node in self.run_beam_search(position, seat, beam) {
                sequences.push([vec![first_action], self.reconstruct_path(&node)].concat());
            }
        }
        let mut result_hashes = PositionSet::default();
        let mut candidates = Vec::new();
        for actions in sequences {
            if self.limits.is_exhausted && candidates.len() >= MIN_CANDIDATES {
                break;
            }
            let results: Vec<_> = determinizations
                .iter()
                .map(|start| self.apply_sequence(start, &actions, seat))
                .collect();
            if result_hashes.insert(game.position_hash(&results[0])) {
                let noise = rng.i32(0..=self.limits.max_noise);
                let evaluate_result = |result| {
                    self.evaluate_with_repetition(
                        result,
                        game.position_hash(result),
                        game.turn(result),
                        seat,
                    )
                };
                let total_score: i32 = results.iter().map(evaluate_result).sum();
                candidates.push(Candidate {
                    value: total_score / results.len() as i32 + noise,
                    actions,
                    results,
                    noise,
                });
            }
        }
        sort_best_first(&mut candidates);
        candidates
    }

    /// As `evaluate_leaf`, but a repeated position is a draw. A beginner-level bot never plays for
    /// that draw, and applies `REPETITION_PENALTY` instead.
    fn evaluate_with_repetition(
        &mut self,
        position: &G::Position,
        hash: u64,
        turn: Turn,
        seat: Seat,
    ) -> i32 {
        let can_repeat = turn.outcome().is_none() && self.game.counts_for_repetition(position);
        match can_repeat && self.has_occurred(hash) {
            true if self.limits.beginner_filter.is_some() => {
                self.evaluate_leaf(position, turn, seat) - REPETITION_PENALTY
            }
            true => 0,
            false => self.evaluate_leaf(position, turn, seat),
        }
    }

    fn apply_sequence(
        &mut self,
        start: &G::Position,
        actions: &[G::Action],
        seat: Seat,
    ) -> G::Position {
        let mut position = start.clone();
        for &action in actions {
            if self.game.turn(&position) == Turn::Seat(seat) {
                position = self.create_child_position(&position, action);
            }
        }
        position
    }
}

/// The value for `seat` of `outcome`, reached `ply` plies from the root.
pub(crate) fn compute_terminal_value(outcome: Outcome, seat: Seat, ply: i32) -> i32 {
    match outcome.is_won_by(seat) {
        _ if outcome.is_draw() => 0,
        true => WIN_VALUE - ply,
        false => ply - WIN_VALUE,
    }
}

/// Sorts non-generic keys, so that the sort is instantiated once for all games.
pub(super) fn sort_best_first<G: Evaluation>(candidates: &mut Vec<Candidate<G>>) {
    // Heapsort needs a tenth of the code of `sort_unstable`, which each game's wasm chunk would
    // include.
    let order: BinaryHeap<_> =
        candidates.iter().map(|candidate| Reverse(candidate.value)).zip(0_usize..).collect();
    let order = order.into_sorted_vec();
    let mut unsorted_candidates: Vec<_> = candidates.drain(..).map(Some).collect();
    candidates.extend(order.into_iter().filter_map(|(_, index)| unsorted_candidates[index].take()));
}
