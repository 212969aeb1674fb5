//! Trains a game's NNUE, resuming from the weights in its file.

use std::io::ErrorKind;
use std::path::PathBuf;

use xenoboard_rules::Session;
use xenoboard_rules::training::TrainingConfig;

use crate::BenchResult;

#[derive(clap::Args)]
pub struct TrainArgs {
    id: String,
    /// Where to write the weights after each round, such as the game's own weights.bin
    file: PathBuf,
    /// The game's options, as key=value
    options: Vec<String>,
    /// Rounds of self-play, each followed by a fit
    #[arg(long, default_value_t = 40)]
    rounds: usize,
    /// The search's budget for each move
    #[arg(long, default_value_t = 1_000)]
    nodes: u64,
    /// The hidden units, in blocks of 64. With another width than the file's, it starts afresh
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=2))]
    blocks: u8,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn train_network(
    TrainArgs { id, file, options, rounds, nodes, blocks, seed }: &TrainArgs,
) -> BenchResult {
    let mut round_number = 0;
    let report_round = &mut |[baseline_error, trained_error]: [f32; 2],
                             draw_rate: f32,
                             weights: &[u8]| {
        round_number += 1;
        println!(
            "round {round_number}: error {trained_error:.4}, and {baseline_error:.4} uncorrected; {:.0}% drawn",
            100.0 * draw_rate
        );
        if let Err(error) = std::fs::write(file, weights) {
            eprintln!("{}: {error}", file.display());
        }
    };
    let initial_weights = match std::fs::read(file) {
        Ok(weights) => weights,
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        Err(error) => return Err(format!("{}: {error}", file.display()).into()),
    };
    let config = TrainingConfig {
        round_count: *rounds,
        nodes_per_move: *nodes,
        block_count: (*blocks).into(),
        seed: *seed,
        initial_weights: &initial_weights,
        on_round: report_round,
    };
    let weights = Session::new(id, &options.join(" "))?
        .analyser()
        .train_network(config)
        .ok_or("this game has no network")?;
    Ok(std::fs::write(file, weights)?)
}
