//! Trains the NNUE by self-play with TD(λ): each position's target blends the later search values
//! with the game's result.

use fastrand::Rng;

use super::fit::{SampleSet, TrainingModel, compute_win_probability};
use crate::game::{EffectSink, Seat, Turn};
use crate::hash::PositionMap;
use crate::search::beam_search::SearchContext;
use crate::search::limits::SearchLimits;
use crate::search::nnue::{MAX_PLANES, Network};
use crate::search::training::TrainingConfig;
use crate::search::{
    Bot, Evaluation, Level, choose_sequence, compute_terminal_value, rank_by_seat_count,
};

const POSITIONS_PER_ROUND: usize = 30_000;
/// The sample count and initial learning rate of one round. The final round uses more samples and a
/// lower rate.
const ROUND_SCHEDULE: (usize, f32) = (500_000, 0.003);
const FINAL_LEARNING_RATE: f32 = 0.002;
const RANDOM_OPENING_ACTIONS: std::ops::Range<u32> = 2..12;
/// Exploration: after the opening, one action in this many is random, so that the network also sees
/// mistakes.
const RANDOM_ACTION_ONE_IN: u32 = 40;
const MAX_GAME_PLIES: u32 = 300;
const LAMBDA: f32 = 0.8;
/// A distant win is worth slightly less, so that the leader learns to finish the game.
const DISCOUNT: f32 = 0.997;

struct TrajectoryStep<P> {
    position: P,
    source: ActionSource,
    /// Whether quiescence search could stand pat here.
    is_quiet: bool,
}

/// How the action played from a position was chosen.
enum ActionSource {
    /// By a search, which gave the first seat this win probability.
    Search(f32),
    /// By chance, or as the only legal action.
    Forced,
    Random,
}

pub(crate) fn train_network<G: Evaluation>(game: &G, config: &mut TrainingConfig<'_>) -> Vec<u8> {
    let mut rng = Rng::with_seed(config.seed);
    let mut model =
        TrainingModel::new(config.initial_weights, G::PLANE_COUNT, config.block_count, &mut rng);
    // Until there are weights, self-play uses the handcrafted evaluation.
    let (mut weights, mut replay_buffer) = (config.initial_weights.to_vec(), Vec::new());
    let is_resumed = model.to_bytes().len() == weights.len();
    for round in 1..=config.round_count {
        let (mut samples, mut game_count, mut draw_count) = (SampleSet::default(), 0.0, 0.0);
        while samples.len() < POSITIONS_PER_ROUND {
            let (trajectory, result) = play_game(game, &weights, config.nodes_per_move, &mut rng);
            append_td_targets(game, &trajectory, result, &mut samples);
            (game_count, draw_count) =
                (game_count + 1.0, draw_count + f32::from(result > 0.01 && result < 0.99));
        }
        let errors = model.compute_rms_errors(&samples);
        replay_buffer.insert(0, samples);
        // The oldest positions come from the weakest play.
        replay_buffer.truncate(if is_resumed { round } else { 2 + round * 3 / 4 });
        let buffered_sample_count = replay_buffer.len() * POSITIONS_PER_ROUND;
        let schedule = if round == config.round_count {
            (8 * buffered_sample_count, FINAL_LEARNING_RATE)
        } else {
            (ROUND_SCHEDULE.0.min(5 * buffered_sample_count), ROUND_SCHEDULE.1)
        };
        // When resuming, wait for enough samples: fitting a few would undo the earlier training.
        if !is_resumed || 2 * round > config.round_count {
            model.fit(&replay_buffer, schedule, G::apply_symmetry, &mut rng);
            weights = model.to_bytes();
        }
        (config.on_round)(errors, draw_count / game_count, &weights);
    }
    weights
}

/// Plays one game, and returns its positions and the first seat's result, from 0 to 1.
fn play_game<G: Evaluation>(
    game: &G,
    weights: &[u8],
    node_budget: u64,
    rng: &mut Rng,
) -> (Vec<TrajectoryStep<G::Position>>, f32) {
    let to_probability = |value: i32| compute_win_probability(value as f32);
    let (mut position, mut trajectory, mut repetition_counts) =
        (game.self_play_start(rng), Vec::new(), PositionMap::default());
    while let Some(sequence) = game.book_moves(&position, rng) {
        sequence.into_iter().for_each(|action| {
            game.apply_action(&mut position, action, &mut EffectSink::disabled())
        });
    }
    let (opening_ply_count, mut predicted_result) = (rng.u32(RANDOM_OPENING_ACTIONS), 0.5_f32);
    for ply in 0..MAX_GAME_PLIES {
        let turn = game.turn(&position);
        if let Turn::Over(outcome) = turn {
            return (trajectory, to_probability(compute_terminal_value(outcome, Seat::FIRST, 0)));
        }
        let occurrence_count = repetition_counts.entry(game.position_hash(&position)).or_insert(0);
        *occurrence_count += 1;
        if *occurrence_count >= 3 && game.counts_for_repetition(&position) {
            return (trajectory, 0.5);
        }
        let mut actions = Vec::new();
        let random_action = super::choose_random_action(game, &position, &mut actions, rng);
        let (sequence, source) = match turn.seat().filter(|_| actions.len() > 1) {
            None => (vec![random_action], ActionSource::Forced),
            Some(_) if ply < opening_ply_count || rng.u32(..RANDOM_ACTION_ONE_IN) == 0 => {
                (vec![random_action], ActionSource::Random)
            }
            Some(seat) => {
                let mut limits = SearchLimits::new(
                    &Bot::new(Level::new(4).unwrap(), 0, &|| 0.0),
                    &G::SEARCH_PARAMS,
                );
                limits.expected_node_count = node_budget;
                let mut context = SearchContext::new(game, limits, &repetition_counts, rng.u64(..));
                context.network = Network::new(weights, G::PLANE_COUNT);
                let (sequence, value) =
                    choose_sequence(&mut context, &position, seat, rng.u64(..), rank_by_seat_count);
                predicted_result = to_probability(if seat == Seat::FIRST { value } else { -value });
                (sequence, ActionSource::Search(predicted_result))
            }
        };
        let is_tactical = game.is_forcing(&position) || game.is_mid_move(&position);
        let is_quiet = !is_tactical && game.capture_score(&position, sequence[0]) <= 0;
        trajectory.push(TrajectoryStep { position: position.clone(), source, is_quiet });
        for action in sequence {
            // Hidden information may end the game earlier than the search expected.
            if game.turn(&position) == turn {
                game.apply_action(&mut position, action, &mut EffectSink::disabled());
            }
        }
    }
    (trajectory, predicted_result.midpoint(0.5))
}

fn append_td_targets<G: Evaluation>(
    game: &G,
    trajectory: &[TrajectoryStep<G::Position>],
    result: f32,
    samples: &mut SampleSet,
) {
    let mut lambda_return = Some(result);
    for TrajectoryStep { position, source, is_quiet } in trajectory.iter().rev() {
        lambda_return = match *source {
            ActionSource::Search(search_value) => {
                let next_return = lambda_return
                    .map_or(search_value, |next_return| 0.5 + (next_return - 0.5) * DISCOUNT);
                Some(search_value + LAMBDA * (next_return - search_value))
            }
            ActionSource::Forced => lambda_return,
            // Values after a random action say nothing about the positions before it.
            ActionSource::Random => None,
        };
        let Some(target) = lambda_return.filter(|_| *is_quiet) else { continue };
        // The search evaluates determinized positions, so train on each seat's determinization.
        let determinized_positions = Seat::all(2)
            .filter_map(|seat| game.determinize(position, seat, &mut Rng::with_seed(0)));
        let determinizations = Vec::from_iter(determinized_positions);
        for visible_position in
            determinizations.iter().chain(determinizations.is_empty().then_some(position))
        {
            let planes = &mut [0; MAX_PLANES][..G::PLANE_COUNT];
            let eval_context = game.encode_features(visible_position, planes);
            samples.push(
                planes,
                eval_context,
                if eval_context.seat == Seat::FIRST { target } else { 1.0 - target },
            );
        }
    }
}
