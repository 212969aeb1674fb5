//! The search algorithms, generic over the game.

mod alpha_beta;
mod beam_search;
mod blunder;
mod evaluation;
#[cfg(feature = "count")]
mod greedy;
mod immediate_win;
mod level;
mod limits;
mod material_gain;
mod mcts;
mod move_expansion;
mod multiplayer;
mod nnue;
mod skill;
#[cfg(feature = "bots")]
pub(crate) mod solver;
#[cfg(feature = "training")]
pub mod training;
#[cfg(feature = "training")]
mod training_config;

use fastrand::Rng;

#[cfg(test)]
pub(crate) use alpha_beta::minimax;
pub(crate) use beam_search::WIN_VALUE;
#[cfg(feature = "bots")]
pub(crate) use beam_search::compute_terminal_value;
pub(crate) use evaluation::{CLEAR_LEAD, Evaluation, FORCED_WIN_THRESHOLD, SearchParams};
pub use level::Level;
pub use limits::Bot;
pub(crate) use mcts::{MctsPolicy, WinShares};
pub(crate) use move_expansion::expand_move;
pub(crate) use nnue::{EvalContext, FeatureEncoder, NnueFeatures};

use crate::game::{CachedPosition, EffectSink, Notation, Seat, Turn};
use crate::hash::PositionMap;
use beam_search::{Candidate, SearchContext, WIN_THRESHOLD};
use limits::SearchLimits;
use nnue::Network;

/// The number of determinizations of the hidden information over which each move is evaluated.
const DETERMINIZATION_COUNT: usize = 3;

#[derive(Clone, Copy)]
pub(crate) struct SearchRequest<'a> {
    pub bot: Bot<'a>,
    /// The number of times each position hash has occurred in the game.
    pub repetition_counts: &'a PositionMap<u32>,
    /// If set, evaluates the position for this seat, hidden information included, instead of
    /// choosing a move.
    pub evaluation_seat: Option<Seat>,
    /// Multi-PV: the number of best sequences to evaluate, each with the full budget and a distinct
    /// first action. With 0, a forced sequence is returned without a search.
    pub line_count: usize,
}

pub(crate) struct SearchResult<A> {
    /// The actions to play, until another seat or chance acts.
    pub sequence: Vec<A>,
    pub value: i32,
    pub node_count: u64,
    /// The remaining multi-PV lines, with their values.
    pub other_lines: Vec<(Vec<A>, i32)>,
}

impl<A> SearchResult<A> {
    pub fn map_actions<B>(&self, convert_sequence: &dyn Fn(&[A]) -> Vec<B>) -> SearchResult<B> {
        let other_lines = self
            .other_lines
            .iter()
            .map(|(sequence, value)| (convert_sequence(sequence), *value))
            .collect();
        SearchResult {
            sequence: convert_sequence(&self.sequence),
            value: self.value,
            node_count: self.node_count,
            other_lines,
        }
    }
}

/// The search, with the game's types erased.
pub(crate) trait DynSearch {
    /// Returns sequences as tokens. The game must not be over.
    fn run_search(&self, request: SearchRequest<'_>) -> SearchResult<String>;
    /// The greedy player's tokens. The site's engine is built without it.
    #[cfg(feature = "count")]
    fn plan_greedy(&self, seed: u64) -> Vec<String>;
    /// The static evaluation for the seat to move.
    #[cfg(feature = "count")]
    fn static_eval(&self) -> i32;
    /// The tokens that refute the turn made of `actions`, if it is a blunder.
    fn find_refutation(&self, actions: &[usize]) -> Option<Vec<String>>;
    /// The material that `actions` capture.
    fn material_gain(&self, actions: &[usize]) -> i32;

    #[cfg(feature = "training")]
    fn as_training(&self) -> &dyn training::DynTraining;
    #[cfg(test)]
    fn as_oracle(&self) -> &dyn alpha_beta::minimax::MinimaxOracle;
}

impl<G: Evaluation + Notation> DynSearch for CachedPosition<G> {
    fn run_search(&self, request: SearchRequest<'_>) -> SearchResult<String> {
        let result = self.game.search(&self.position, request);
        result.map_actions(&|sequence| self.format_sequence(sequence))
    }

    #[cfg(feature = "count")]
    fn plan_greedy(&self, seed: u64) -> Vec<String> {
        self.format_sequence(&greedy::choose_sequence(&*self.game, &self.position, seed))
    }

    #[cfg(feature = "count")]
    fn static_eval(&self) -> i32 {
        let mover = self.game.turn(&self.position).seat();
        mover.map_or(0, |seat| self.game.evaluate(&self.position, seat))
    }

    fn find_refutation(&self, actions: &[usize]) -> Option<Vec<String>> {
        let (determinized_position, reply) =
            blunder::find_refutation(&*self.game, &self.position, &self.resolve_actions(actions))?;
        Some(Self::new(self.game.clone(), determinized_position).format_sequence(&reply))
    }

    fn material_gain(&self, actions: &[usize]) -> i32 {
        material_gain::compute_sequence_gain(
            &*self.game,
            &self.position,
            &self.resolve_actions(actions),
            |_| true,
        )
        .1
    }

    #[cfg(feature = "training")]
    fn as_training(&self) -> &dyn training::DynTraining {
        self
    }

    #[cfg(test)]
    fn as_oracle(&self) -> &dyn alpha_beta::minimax::MinimaxOracle {
        self
    }
}

impl<G: Evaluation> CachedPosition<G> {
    /// Converts `indices` to actions. Each indexes the action list of the position after the
    /// previous one.
    fn resolve_actions(&self, indices: &[usize]) -> Vec<G::Action> {
        let mut cached_position = Self::new(self.game.clone(), self.position.clone());
        let apply_index = |&index: &usize| {
            let action = cached_position.action_at(index);
            self.game.apply_action(
                &mut cached_position.position,
                action,
                &mut EffectSink::disabled(),
            );
            cached_position.clear_action_cache();
            action
        };
        indices.iter().map(apply_index).collect()
    }
}

/// A search that moves the best root candidate to index 0.
type RankCandidates<G> = fn(&mut SearchContext<'_, G>, &mut Vec<Candidate<G>>, Seat, &mut Rng);

pub(crate) fn run_search<G: Evaluation>(
    game: &G,
    position: &G::Position,
    request: SearchRequest<'_>,
) -> SearchResult<G::Action> {
    search_with_ranking(game, position, request, rank_by_seat_count)
}

fn rank_by_seat_count<G: Evaluation>(
    context: &mut SearchContext<'_, G>,
    candidates: &mut Vec<Candidate<G>>,
    seat: Seat,
    rng: &mut Rng,
) {
    match context.game.seat_count(&candidates[0].results[0]) {
        2 => alpha_beta::rank_candidates(context, candidates, seat),
        _ => multiplayer::rank_candidates(context, candidates, seat, rng),
    }
}

/// The search for three or more seats in a game that supports MCTS. The non-selective levels use
/// greedy rollouts instead.
pub(crate) fn run_mcts<G: MctsPolicy>(
    game: &G,
    position: &G::Position,
    request: SearchRequest<'_>,
) -> SearchResult<G::Action> {
    search_with_ranking(game, position, request, |context, candidates, seat, rng| {
        match context.limits.is_selective {
            true => mcts::rank_candidates(context, candidates, seat, rng),
            false => multiplayer::rank_candidates(context, candidates, seat, rng),
        }
    })
}

fn search_with_ranking<G: Evaluation>(
    game: &G,
    position: &G::Position,
    SearchRequest { bot, repetition_counts, evaluation_seat, line_count }: SearchRequest<'_>,
    rank_candidates: RankCandidates<G>,
) -> SearchResult<G::Action> {
    // The site fetches no NNUE weights for level 2 or below.
    const { assert!(G::SEARCH_PARAMS.level_skills[5] <= 200) };
    let mut result =
        SearchResult { sequence: Vec::new(), value: 0, node_count: 0, other_lines: Vec::new() };
    let mut excluded_actions = Vec::new();
    let bot = if game.is_mop_up(position) { bot.for_mop_up() } else { bot };
    let mut network = None;
    for line_index in 0..line_count.max(1) {
        let mut context = SearchContext::new(
            game,
            SearchLimits::new(&bot, &G::SEARCH_PARAMS),
            repetition_counts,
            bot.seed(),
        );
        context.excluded_actions = (line_count > 0).then_some(&excluded_actions[..]);
        if context.limits.uses_nnue {
            context.network = network.or_else(|| Network::for_position(game, position));
        }
        let (sequence, value) = match (evaluation_seat, game.turn(position)) {
            (Some(seat), _) => (Vec::new(), evaluate_position(&mut context, position, seat)),
            (None, Turn::Seat(seat)) => {
                choose_sequence(&mut context, position, seat, bot.seed(), rank_candidates)
            }
            (None, _) => (Vec::new(), 0),
        };
        result.node_count += context.limits.node_count;
        network = context.network.take();
        let first_action =
            sequence.first().copied().filter(|&first_action| !context.is_excluded(first_action));
        if line_index == 0 {
            (result.sequence, result.value) = (sequence, value);
        } else if first_action.is_some() {
            result.other_lines.push((sequence, value));
        }
        let Some(first_action) = first_action else { break };
        excluded_actions.push(first_action);
    }
    result
}

fn evaluate_position<G: Evaluation>(
    context: &mut SearchContext<'_, G>,
    position: &G::Position,
    seat: Seat,
) -> i32 {
    if let Some(mover) = context.game.turn(position).seat()
        && (mover == seat || context.game.seat_count(position) == 2)
        && immediate_win::find_winning_sequence(context, position, mover).is_some()
    {
        return if mover == seat { WIN_VALUE - 1 } else { 1 - WIN_VALUE };
    }
    context.limits.begin_search();
    match context.game.seat_count(position) {
        2 => alpha_beta::evaluate_position(context, position, seat),
        _ => multiplayer::evaluate_position(context, position, seat),
    }
}

/// Returns the best action sequence and its value.
fn choose_sequence<G: Evaluation>(
    context: &mut SearchContext<'_, G>,
    true_position: &G::Position,
    seat: Seat,
    seed: u64,
    rank_candidates: RankCandidates<G>,
) -> (Vec<G::Action>, i32) {
    let (game, mut rng) = (context.game, Rng::with_seed(seed));
    // From here on the search reads only these, never the hidden information in `true_position`.
    let mut determinizations: Vec<_> = (0..DETERMINIZATION_COUNT)
        .map_while(|_| game.determinize(true_position, seat, &mut rng))
        .collect();
    determinizations.dedup_by_key(|position| game.position_hash(position));
    if determinizations.is_empty() {
        determinizations.push(true_position.clone());
    }
    if let Some(sequence) = game.book_moves(&determinizations[0], &mut rng) {
        return (sequence, 0);
    }
    if let Some(sequence) =
        immediate_win::find_winning_sequence(context, &determinizations[0], seat)
        && !context.is_excluded(sequence[0])
    {
        return (sequence, WIN_VALUE);
    }
    // Generate candidates with the full evaluation first: in a turn too long to enumerate, only
    // that guides the beam to a win.
    let beginner_filter = context.limits.beginner_filter.take();
    let mut candidates = context.generate_root_candidates(&determinizations, seat, &mut rng);
    if candidates.is_empty() {
        return (Vec::new(), 0);
    }
    if beginner_filter.is_some() && candidates[0].value < WIN_THRESHOLD {
        context.limits.beginner_filter = beginner_filter;
        candidates = context.generate_root_candidates(&determinizations, seat, &mut rng);
    }
    context.limits.begin_search();
    if candidates.len() > 1 || context.excluded_actions.is_some() {
        rank_candidates(context, &mut candidates, seat, &mut rng);
    }
    let best_candidate = candidates.swap_remove(0);
    (best_candidate.actions, best_candidate.value - best_candidate.noise)
}
