//! Compares this build with an earlier one at equal time: fixed-length matches, and nodes per
//! second.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use fastrand::Rng;
use xenoboard_arena::{Bout, Player, Series, Strategy};
use xenoboard_rules::{Bot, Level, Session};

use crate::BenchResult;
use crate::matches::list_two_player_games;
use crate::matchup::{BenchSettings, compute_ms_per_move, summarise_results};
use crate::measurement::{get_cpu_ms, measure_time};
use crate::opponent_process::OpponentProcess;

/// The lead, in centipawns, that an opening may give either seat.
const BALANCED_LEAD_RANGE: RangeInclusive<i32> = 0..=150;
/// Checkers from a balanced opening is nearly always drawn.
const UNBALANCED_LEAD_RANGE: RangeInclusive<i32> = 70..=170;
const CHECKERS_CONFIG: (&str, &str) = ("alien-checkers", "cards=off");
const SPEED_POSITION_COUNT: usize = 20;

#[derive(clap::Args)]
pub struct ReleaseArgs {
    /// The other build's `opponent`
    program: PathBuf,
    #[arg(long, default_value_t = 200)]
    games: usize,
    /// Each side's time for a decision
    #[arg(long, default_value_t = 5)]
    millis: u32,
    /// Makes other openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn bench_release(args: &ReleaseArgs, settings: &BenchSettings) -> BenchResult {
    println!("\n## Against the release, at {} ms a decision\n", args.millis);
    println!("| game | score | 95% interval | won, drawn, lost | ms a move | million nodes/s |");
    println!("|---|---|---|---|---|---|");
    for config @ (game, options) in list_two_player_games().chain([CHECKERS_CONFIG]) {
        if settings.includes_game(if config == CHECKERS_CONFIG { "checkers" } else { game }) {
            let lead_range =
                if config == CHECKERS_CONFIG { UNBALANCED_LEAD_RANGE } else { BALANCED_LEAD_RANGE };
            let openings = generate_openings(&Session::new(game, options)?, lead_range, args)?;
            run_matchup(config, &openings, args, settings)?;
        }
    }
    Ok(())
}

/// Returns distinct positions, each after a few random turns.
fn generate_openings(
    start_session: &Session,
    lead_range: RangeInclusive<i32>,
    args: &ReleaseArgs,
) -> BenchResult<Vec<String>> {
    let (mut rng, mut seen_positions, mut openings) =
        (Rng::with_seed(args.seed), BTreeSet::new(), Vec::new());
    let evaluator = Bot::new(Level::new(3).ok_or("there is no level 3")?, 0, &|| 0.0);
    while openings.len() < args.games.div_ceil(2) {
        let (mut session, turn_count) = (start_session.clone(), rng.usize(4..=8));
        session.set_seed(rng.u64(..));
        for turn_index in 0..turn_count {
            while session.roll().is_some() {}
            // A bot plays the first two turns, which may be set-ups.
            let player = if turn_index < 2 { Player::Bot(Level::WEAKEST) } else { Player::Random };
            session.play_tokens(&player.plan(&session, rng.u64(..), get_cpu_ms)?)?;
        }
        while session.roll().is_some() {}
        let is_lead_in_range = |seat| {
            lead_range.contains(&session.analyser().evaluate_position(seat, &evaluator).abs())
        };
        if session.turn().seat().is_some_and(is_lead_in_range)
            && seen_positions.insert(session.position())
        {
            openings.push(session.position());
        }
    }
    Ok(openings)
}

fn run_matchup(
    (game, options): (&str, &str),
    openings: &[String],
    args: &ReleaseArgs,
    settings: &BenchSettings,
) -> BenchResult {
    let candidate = Player::Timed(args.millis);
    let seeded_openings = Vec::from_iter(openings.iter().zip(0..));
    // Each thread has its own opponent process.
    let chunks = Vec::from_iter(
        seeded_openings.chunks(seeded_openings.len().div_ceil(settings.thread_count)),
    );
    let play_chunk = |chunk: &&[(&String, u64)]| {
        let opponent = OpponentProcess::spawn(&args.program, args.millis)
            .map_err(|error| error.to_string())?;
        let mut game_results = Vec::new();
        for &(position, seed) in *chunk {
            let series = Series {
                game,
                options,
                position: Some(position),
                players: vec![&candidate as &dyn Strategy, &opponent],
                games: 2,
                opening: 0,
                seed,
                threads: 1,
                clock: get_cpu_ms,
                keeps_records: true,
            };
            game_results.extend(series.run(|_| false).map_err(|error| error.to_string())?);
        }
        Ok((game_results, *opponent.search_stats.lock().unwrap()))
    };
    let results: Result<Vec<_>, String> =
        settings.parallel_map(&chunks, play_chunk).into_iter().collect();
    let (game_results, search_stats): (Vec<_>, Vec<_>) = results?.into_iter().unzip();
    let game_results = Vec::from_iter(game_results.into_iter().flatten());

    let candidate_ms_per_move =
        compute_ms_per_move(game_results.iter().map(|game_result| game_result.thought[0]));
    let baseline_ms_per_move = compute_ms_per_move(search_stats.into_iter());
    let [candidate_speed, baseline_speed] = measure_node_rates(&game_results, args)?;
    println!(
        "| {} | {} | {candidate_ms_per_move:.1} v {baseline_ms_per_move:.1} | {candidate_speed:.1} v {baseline_speed:.1} |",
        format!("{game} {options}").trim(),
        summarise_results(&game_results).1,
    );
    Ok(())
}

/// Each build's millions of nodes per second, measured a third of the way through some of the
/// games.
fn measure_node_rates(game_results: &[Bout], args: &ReleaseArgs) -> BenchResult<[f64; 2]> {
    let (opponent, bot) = (
        OpponentProcess::spawn(&args.program, args.millis)?,
        Bot::timed(args.millis, 0, &get_cpu_ms),
    );
    let (mut node_counts, mut candidate_ms) = ([0; 2], 0.0);
    for record in game_results
        .iter()
        .filter_map(|game_result| game_result.record.as_ref())
        .take(SPEED_POSITION_COUNT)
    {
        let mut session = xenoboard_rules::Record::read(record)?.replay()?;
        session.rewind(session.moves().len() / 3);
        let (node_count, elapsed_ms) = measure_time(|| session.analyser().count_search_nodes(&bot));
        (node_counts[0], candidate_ms) = (node_counts[0] + node_count, candidate_ms + elapsed_ms);
        let response = opponent.send_request("nodes", &session, 0)?;
        node_counts[1] +=
            response.as_u64().ok_or_else(|| format!("expected a node count, got {response}"))?;
    }
    let baseline_ms = opponent.search_stats.lock().unwrap().0;
    Ok([
        node_counts[0] as f64 / candidate_ms / 1_000.0,
        node_counts[1] as f64 / baseline_ms / 1_000.0,
    ])
}
