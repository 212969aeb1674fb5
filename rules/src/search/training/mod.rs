//! Code used only by the benchmarks and the trainer: baseline opponents and self-play.

mod fit;
mod self_play;
mod uct;

use fastrand::Rng;

pub use super::training_config::TrainingConfig;
pub(crate) use self_play::train_network;

use super::{Evaluation, SearchRequest};
use crate::game::{CachedPosition, EffectSink, Notation, Rules, Turn};

/// An opponent to measure the bots against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Baseline {
    /// Standard UCT with random playouts, within the bot's time limit.
    Uct,
    /// The search on the game's general representation and handcrafted evaluation, bypassing any
    /// fast path.
    Untuned,
}

pub(crate) trait DynTraining {
    fn plan_baseline(&self, baseline: Baseline, request: SearchRequest<'_>) -> Vec<String>;
    fn perft_actions(&self, depth: u32) -> u64;
    fn train_network(&self, config: TrainingConfig<'_>) -> Option<Vec<u8>>;
}

impl<G: Evaluation + Notation> DynTraining for CachedPosition<G> {
    fn plan_baseline(&self, baseline: Baseline, request: SearchRequest<'_>) -> Vec<String> {
        self.format_sequence(&match baseline {
            Baseline::Uct => uct::choose_sequence(&*self.game, &self.position, &request.bot),
            Baseline::Untuned => super::run_search(&*self.game, &self.position, request).sequence,
        })
    }

    fn perft_actions(&self, depth: u32) -> u64 {
        count_leaves(&*self.game, &self.position, depth, &mut Vec::new())
    }

    fn train_network(&self, mut config: TrainingConfig<'_>) -> Option<Vec<u8>> {
        let fast_path_weights = self.game.train_network(&mut config);
        fast_path_weights
            .or_else(|| (G::PLANE_COUNT > 0).then(|| train_network(&*self.game, &mut config)))
    }
}

/// Counts action sequences of length `depth`, without bulk counting: the last action is applied
/// too.
fn count_leaves<G: Rules>(
    game: &G,
    position: &G::Position,
    depth: u32,
    stack: &mut Vec<G::Action>,
) -> u64 {
    let (stack_base, mut leaf_count) = (stack.len(), 0);
    game.generate_actions(position, stack);
    for index in stack_base..stack.len() {
        let mut next_position = position.clone();
        game.apply_action(&mut next_position, stack[index], &mut EffectSink::disabled());
        leaf_count += match std::hint::black_box(&next_position) {
            _ if depth <= 1 => 1,
            next_position if game.turn(next_position).outcome().is_some() => 0,
            next_position => count_leaves(game, next_position, depth - 1, stack),
        };
    }
    stack.truncate(stack_base);
    leaf_count
}

/// A random legal action: uniform for a seat, weighted at a chance node. Leaves all legal actions
/// in `actions`.
fn choose_random_action<G: Rules>(
    game: &G,
    position: &G::Position,
    actions: &mut Vec<G::Action>,
    rng: &mut Rng,
) -> G::Action {
    actions.clear();
    game.generate_actions(position, actions);
    if game.turn(position) != Turn::Chance {
        return actions[rng.usize(..actions.len())];
    }
    let get_weight = |action: &G::Action| game.chance_weight(position, *action);
    let mut sample = rng.u32(..actions.iter().map(get_weight).sum::<u32>());
    let is_selected = |action: &&G::Action| {
        sample.checked_sub(get_weight(action)).map(|remainder| sample = remainder).is_none()
    };
    *actions.iter().find(is_selected).expect("the sample is below the total weight")
}
