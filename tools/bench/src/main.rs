//! The native benchmarks. Each prints rows of the tables in docs/performance.md.

mod endings;
mod low_levels;
mod matches;
mod matchup;
mod measurement;
mod model;
mod opponent_process;
mod position_generator;
mod positions;
mod record_parsing;
mod release;
mod scripts;
mod speed;
mod train;

use std::num::NonZero;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use matchup::BenchSettings;

type BenchResult<T = ()> = Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
#[command(name = "./run bench")]
struct Arguments {
    #[command(subcommand)]
    benchmark: Benchmark,
    /// How many games to play at once [default: one for each core]
    #[arg(long, global = true)]
    threads: Option<NonZero<usize>>,
    /// Try only these games
    #[arg(long, global = true, value_delimiter = ',')]
    game: Vec<String>,
}

#[derive(Subcommand)]
enum Benchmark {
    /// Level 3 against random play
    Random,
    /// Each level against the one below
    Ladder,
    /// A newcomer against level 1, and each low rung against the one below
    Rungs {
        /// Try these skills, lowest first, in place of the game's own
        #[arg(long, value_delimiter = ',')]
        skills: Vec<u16>,
    },
    /// Finds the skills that space the low rungs evenly
    FitRungs,
    /// The strongest search against plain UCT
    Uct,
    /// Two-seat Martian Chess's tuned path against the generic one
    Martian,
    /// This build against another, at equal time
    Release(release::ReleaseArgs),
    /// Level 3 in endings that it has clearly won
    Endings,
    /// A search for a few fixed moves that beat a bot
    Scripts(scripts::ScriptsArgs),
    /// Move generation, beside cozy-chess
    Perft,
    /// The slowest positions that a search can find
    Positions(positions::PositionsArgs),
    /// Reading and checking records
    Reading,
    /// The native half of the comparison with wasm: reads records as JSON, and times their searches
    #[command(hide = true)]
    Nodes,
    /// Plays and annotates a game's model game
    Model(model::ModelArgs),
    /// Trains a game's network by self-play
    Train(train::TrainArgs),
}

fn main() -> ExitCode {
    let Arguments { benchmark, threads, game } = Arguments::parse();
    let thread_count =
        threads.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let settings = BenchSettings { thread_count, game_ids: game };
    let result = match benchmark {
        Benchmark::Random => matches::bench_random(&settings),
        Benchmark::Ladder => matches::bench_ladder(&settings),
        Benchmark::Rungs { skills } => low_levels::bench_low_levels(&settings, &skills),
        Benchmark::FitRungs => low_levels::fit_skills(&settings),
        Benchmark::Uct => matches::bench_uct(&settings),
        Benchmark::Martian => matches::bench_martian(&settings),
        Benchmark::Release(args) => release::bench_release(&args, &settings),
        Benchmark::Endings => endings::bench_endings(&settings),
        Benchmark::Scripts(args) => scripts::bench_scripts(&args, &settings),
        Benchmark::Perft => speed::bench_perft(),
        Benchmark::Positions(args) => positions::bench_positions(&args, &settings),
        Benchmark::Reading => record_parsing::bench_record_parsing(),
        Benchmark::Nodes => speed::bench_nodes(),
        Benchmark::Model(args) => model::generate_model_game(&args),
        Benchmark::Train(args) => train::train_network(&args),
    };
    result.map_or_else(
        |error| {
            eprintln!("bench: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
