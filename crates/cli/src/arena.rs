//! The `arena` subcommand: self-play.

use std::fs::File;
use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use indicatif::{ProgressBar, ProgressStyle};
use xenoboard_arena::{Greedy, Player, Report, Series, Strategy};

use crate::CliResult;

#[derive(clap::Args)]
pub struct ArenaArgs {
    game: String,
    /// The game's options, as key=value
    options: Vec<String>,
    /// One player for each seat: random, greedy, bot1 to bot5, a rung such as bot1.4, or a time for
    /// each move such as 20ms
    #[arg(long, required = true, value_delimiter = ',', value_parser = parse_strategy)]
    seats: Vec<SharedStrategy>,
    /// Keep each player in the seat that it is listed for
    #[arg(long)]
    fixed_seats: bool,
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Start from this position's text
    #[arg(long)]
    position: Option<String>,
    /// Let level 2 make this many decisions for each seat first, to vary the games
    #[arg(long, default_value_t = 0)]
    opening: u16,
    /// Makes another, equally repeatable, series of games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1_024))]
    threads: Option<u16>,
    /// Write the games' records to this file
    #[arg(long)]
    records: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

type SharedStrategy = Arc<dyn Strategy + Send>;

fn parse_strategy(name: &str) -> Result<SharedStrategy, String> {
    match name.parse::<Player>() {
        Ok(player) => Ok(Arc::new(player)),
        Err(_) if name.trim().eq_ignore_ascii_case("greedy") => Ok(Arc::new(Greedy)),
        Err(message) => Err(format!("{message}; or greedy")),
    }
}

pub fn run_arena(args: &ArenaArgs, output: &mut impl Write) -> CliResult {
    let count_cores = || thread::available_parallelism().map_or(1, NonZero::get);
    let series = Series {
        game: &args.game,
        options: &args.options.join(" "),
        position: args.position.as_deref(),
        players: args.seats.iter().map(|player| &**player as &dyn Strategy).collect(),
        games: args.games as usize,
        opening: args.opening.into(),
        seed: args.seed,
        threads: args.threads.map_or_else(count_cores, usize::from),
        clock: crate::elapsed_ms,
        keeps_records: args.records.is_some(),
    };
    let (seat_count, player_count) = (series.start()?.seats(), args.seats.len());
    if seat_count != player_count {
        return Err(
            format!("this game has {seat_count} seats, but --seats names {player_count}").into()
        );
    }
    // Created first, so that an invalid path fails before a long series.
    let create_file = |path| {
        File::create(path).map_err(|error| format!("{}: {error}", PathBuf::from(path).display()))
    };
    let records_file = args.records.as_ref().map(create_file).transpose()?;

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
    let progress = ProgressBar::new(args.games.into()).with_style(style);
    let advance_progress = |_: &[_]| {
        progress.inc(1);
        false
    };
    let game_results = if args.fixed_seats {
        series.run_in_fixed_seats(advance_progress)
    } else {
        series.run(advance_progress)
    }?;
    progress.finish_and_clear();

    if let Some(mut file) = records_file {
        for record in game_results.iter().filter_map(|game_result| game_result.record.as_ref()) {
            writeln!(file, "{record}")?;
        }
    }
    let report = Report::of(&series, &game_results);
    match args.json {
        true => writeln!(output, "{}", serde_json::to_string(&report)?)?,
        false => write!(output, "{report}")?,
    }
    Ok(())
}
