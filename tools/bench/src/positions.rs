//! Searches each game for its slowest legal positions, by hill climbing from random dense positions
//! and from the slowest found before.

use std::hint::black_box;

use fastrand::Rng;
use xenoboard_rules::presentation::{InputTarget, Viewer};
use xenoboard_rules::view::Intent;
use xenoboard_rules::{Bot, GameInfo, Level, Record, Session, Setup, catalogue};

use crate::BenchResult;
use crate::matchup::BenchSettings;
use crate::measurement::{format_pass_label, get_cpu_ms, measure_time};
use crate::position_generator::PositionGenerator;

/// The slowest positions from earlier searches. The tests check their results.
const KNOWN_SLOW_POSITIONS: &str = include_str!("../../../rules/tests/data/worst-case.txt");
/// The page's budget is 200 ms, and its wasm is optimised for size, which makes it about ten times
/// slower.
const MAX_PAGE_MS: f64 = 15.0;
/// A hill climb ends after this many consecutive mutations that do not increase the cost.
const MAX_STALLED_MUTATIONS: usize = 150;
/// Game options that are more expensive than any preset.
const STRESS_CONFIGS: [(&str, &str); 3] = [
    ("superial", "size=10"),
    ("sandkings", "players=4 weak-guard=on power-sting=on loose-wall=on double-moves=on"),
    ("colonization", "players=2 board=16x16"),
];

#[derive(clap::Args)]
pub struct PositionsArgs {
    /// Seconds of processor time to search each game with, for each column
    #[arg(long, default_value_t = 5.0)]
    seconds: f64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print the slowest positions too
    #[arg(long)]
    show: bool,
}

/// Measures one workload on a position, in milliseconds.
type CostFunction = fn(&PositionGenerator, &Setup) -> Option<f64>;

#[derive(Default)]
struct WorstCase {
    elapsed_ms: f64,
    record: String,
    position_count: usize,
}

pub fn bench_positions(args: &PositionsArgs, settings: &BenchSettings) -> BenchResult {
    println!("\n## The slowest positions found, in ms of native code\n");
    println!("| game | positions tried | the page's work | bar | holds | levels 1–3 |");
    println!("|---|---|---|---|---|---|");
    for game in catalogue::games().filter(|game| settings.includes_game(game.id)) {
        let (page_worst_case, bot_worst_case) = (
            find_worst_case(game, measure_page_cost, args)?,
            find_worst_case(game, measure_bot_cost, args)?,
        );
        let (position_count, has_passed) = (
            page_worst_case.position_count + bot_worst_case.position_count,
            page_worst_case.elapsed_ms <= MAX_PAGE_MS,
        );
        let (name, pass_label) = (game.name, format_pass_label(has_passed));
        let (page_ms, bot_ms) = (page_worst_case.elapsed_ms, bot_worst_case.elapsed_ms);
        println!(
            "| {name} | {position_count} | {page_ms:.1} | {MAX_PAGE_MS} | {pass_label} | {bot_ms:.0} |"
        );
        if args.show {
            println!("\n{}\n{}", page_worst_case.record, bot_worst_case.record);
        }
    }
    Ok(())
}

fn find_worst_case(
    game: &GameInfo,
    measure_cost: CostFunction,
    args: &PositionsArgs,
) -> BenchResult<WorstCase> {
    let mut known_positions = Vec::new();
    for record in Record::read_all(KNOWN_SLOW_POSITIONS) {
        let start_session = record?.start()?;
        if start_session.game() == game {
            known_positions.push((
                Session::new(game.id, &start_session.options())?,
                start_session.view().snapshot(0).setup(),
            ));
        }
    }
    let stress_options =
        STRESS_CONFIGS.iter().filter(|(id, _)| *id == game.id).map(|(_, options)| *options);
    let option_sets: Vec<_> =
        game.presets.iter().map(|preset| preset.options).chain(stress_options).collect();
    let (mut rng, mut worst_case) = (Rng::with_seed(args.seed), WorstCase::default());
    let (start_ms, budget_ms) = (get_cpu_ms(), args.seconds * 1_000.0);
    for options in option_sets.iter().cycle() {
        let (default_session, start_position) = match known_positions.pop() {
            Some((default_session, start_position)) => (default_session, Some(start_position)),
            None if get_cpu_ms() > start_ms + budget_ms => break,
            None => (Session::new(game.id, options)?, None),
        };
        let generator = PositionGenerator::new(default_session);
        let start_position =
            start_position.unwrap_or_else(|| generator.generate_position(&mut rng));
        // Short enough that every option set gets a hill climb.
        let deadline_ms = get_cpu_ms() + budget_ms / (2 * option_sets.len()) as f64;
        run_hill_climb(
            &generator,
            start_position,
            measure_cost,
            deadline_ms,
            &mut rng,
            &mut worst_case,
        );
    }
    Ok(worst_case)
}

fn run_hill_climb(
    generator: &PositionGenerator,
    mut position: Setup,
    measure_cost: CostFunction,
    deadline_ms: f64,
    rng: &mut Rng,
    worst_case: &mut WorstCase,
) {
    let (mut current_cost_ms, mut stalled_count) =
        (measure_cost(generator, &position).unwrap_or(0.0), 0);
    while stalled_count < MAX_STALLED_MUTATIONS && get_cpu_ms() < deadline_ms {
        let next_position = generator.mutate_position(&position, rng);
        let Some(elapsed_ms) = measure_cost(generator, &next_position) else { continue };
        (worst_case.position_count, stalled_count) =
            (worst_case.position_count + 1, stalled_count + 1);
        // Measured again, so that timing noise is not mistaken for a slow position.
        let remeasured_ms = (elapsed_ms > current_cost_ms)
            .then(|| measure_cost(generator, &next_position))
            .flatten();
        if let Some(remeasured_ms) =
            remeasured_ms.filter(|&remeasured_ms| remeasured_ms > current_cost_ms)
        {
            (position, current_cost_ms, stalled_count) =
                (next_position, elapsed_ms.min(remeasured_ms), 0);
        }
    }
    if let Some(session) =
        generator.create_session(&position).filter(|_| current_cost_ms > worst_case.elapsed_ms)
    {
        (worst_case.elapsed_ms, worst_case.record) =
            (current_cost_ms, session.record().to_string());
    }
}

/// The maximum time of: loading and displaying a position, displaying each stage of a move from it,
/// and parsing that move's token or rejecting a similar one.
fn measure_page_cost(generator: &PositionGenerator, position: &Setup) -> Option<f64> {
    let (session, mut max_ms) =
        measure_time(|| generator.create_session(position).inspect(compute_view));
    let (start_session, mut rng) = (session?, Rng::with_seed(0));
    let mut trial_session = start_session.clone();
    while let Some(input) =
        trial_session.view().move_input().filter(|_| trial_session.moves().is_empty())
    {
        let action_options = input
            .selector
            .options()
            .iter()
            .filter(|option| matches!(option.value, Intent::PlayAction(_)));
        // Cell targets rank first, since they continue a chain.
        let mut rank_targets = |targets: &[InputTarget]| {
            (targets.last().and_then(InputTarget::cell).is_some(), rng.u32(..))
        };
        let Some(option) = action_options.max_by_key(|option| rank_targets(&option.targets)) else {
            break;
        };
        let play_action = || {
            option.value.apply_to(&mut trial_session);
            black_box(
                trial_session
                    .view()
                    .build_transition(trial_session.view().step_count(), Viewer::Public),
            );
            compute_view(&trial_session);
        };
        max_ms = max_ms.max(measure_time(play_action).1);
    }
    for token in trial_session.moves().iter().flat_map(|played_move| {
        [played_move.token().into(), create_invalid_token(played_move.token())]
    }) {
        let mut new_session = generator.create_session(position)?;
        max_ms = max_ms.max(measure_time(|| new_session.play(&token)).1);
    }
    Some(max_ms)
}

/// Returns a token that is invalid only at its end.
fn create_invalid_token(token: &str) -> String {
    format!("{token}-a1-a1")
}

/// Runs every query that the page makes about a position, including selecting a piece and an
/// illegal destination.
fn compute_view(session: &Session) {
    let snapshot = session.view().snapshot(session.view().step_count());
    let (scene, layout) = black_box((snapshot.build_scene(Viewer::All), snapshot.build_layout()));
    let Some(mut input) = session.view().move_input() else { return };
    black_box((input.format_prompt(), input.selector.next_targets()));
    for option in input.selector.options() {
        black_box(input.preview_intent(&option.value));
    }
    for cell in input.find_blocked_cells() {
        black_box(input.explain_illegal_move(cell, None));
    }
    let mut cells = scene.pieces.iter().map(|(cell, _)| InputTarget::Cell(*cell));
    if let Some(target) = cells.find(|target| input.selector.starts_sequence(target)) {
        input.select(target);
    }
    black_box((input.format_prompt(), input.selector.next_targets()));
    for (cell, _) in layout.iter_cells().step_by(layout.cells.len() / 4) {
        black_box(input.explain_rejection(&InputTarget::Cell(cell)));
    }
}

/// The longest decision of levels 1 to 3.
fn measure_bot_cost(generator: &PositionGenerator, position: &Setup) -> Option<f64> {
    let session = generator.create_session(position)?;
    let time_search = |level| measure_time(|| session.plan(&Bot::new(level, 0, &get_cpu_ms))).1;
    (1..=3).filter_map(Level::new).map(time_search).reduce(f64::max)
}
