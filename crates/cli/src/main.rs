//! The `xenoboard` command.

mod arena;
mod check;
mod export;
mod input;
mod mine;
mod self_play;
mod tactics;
mod trace;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::LazyLock;
use std::time::Instant;

use clap::{Parser, Subcommand};
use xenoboard_rules::{Bot, Level, Session, Turn, catalogue};

type CliResult<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Trace, count and play Xenoboard's board games.
#[derive(Parser)]
#[command(name = "xenoboard", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List each game's id, name and options
    Games,
    /// Check each game in a file of records, PGN or PDN
    Check {
        /// A file of records, or - for standard input
        file: PathBuf,
    },
    /// Print one JSON line for each position of each game in a file
    Trace {
        /// A file of records, or - for standard input
        file: PathBuf,
    },
    /// Write each game again: ordinary chess as PGN, plain checkers as PDN, any other as a record
    Export {
        /// A file of records, or - for standard input
        file: PathBuf,
    },
    /// List the legal moves after a record
    Moves {
        /// A record, or - for standard input
        file: PathBuf,
    },
    /// Print the bot's next move after a record
    Best {
        /// A record, or - for standard input
        file: PathBuf,
        /// The bot's strength, from 1 to 5
        #[arg(long, default_value = "4", value_parser = parse_level)]
        level: Level,
        /// Give the strongest search this many milliseconds, whatever the level
        #[arg(long)]
        ms: Option<u32>,
        /// Makes the choice repeatable
        #[arg(long)]
        seed: Option<u64>,
    },
    /// Count the move sequences of some length
    Perft {
        game: String,
        #[arg(value_parser = clap::value_parser!(u32).range(..=64))]
        depth: u32,
        /// The game's options, as key=value
        options: Vec<String>,
        /// Start from this position's text
        #[arg(long)]
        position: Option<String>,
    },
    /// Let bots play each other, with seats rotated
    Arena(arena::ArenaArgs),
    /// Find puzzles in self-play, and print them easiest first
    Mine(mine::MineArgs),
}

fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) => {
            // Every error exits with status 1, whereas clap would use 2. If printing fails,
            // there is no stream left to report that on.
            _ = error.print();
            return if error.use_stderr() { ExitCode::FAILURE } else { ExitCode::SUCCESS };
        }
    };
    let mut output = BufWriter::new(io::stdout().lock());
    let result = run_command(arguments.command, &mut output);
    let flush_result = output.flush();
    match result.and(flush_result.map_err(Into::into)) {
        Err(error) if !is_broken_pipe(&*error) => {
            eprintln!("xenoboard: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn is_broken_pipe(error: &(dyn std::error::Error + 'static)) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn run_command(command: Command, output: &mut impl Write) -> CliResult {
    match command {
        Command::Games => list_games(output)?,
        Command::Check { file } => check::run_check(&input::read_text(&file)?, output)?,
        Command::Trace { file } => trace::run_trace(&input::read_text(&file)?, output)?,
        Command::Export { file } => export::run_export(&input::read_text(&file)?, output)?,
        Command::Moves { file } => {
            for token in input::read_session(&file)?.legal_moves()? {
                writeln!(output, "{token}")?;
            }
        }
        Command::Best { file, level, ms, seed } => {
            let seed = seed.unwrap_or_else(|| fastrand::u64(..));
            writeln!(output, "{}", find_best_move(input::read_session(&file)?, level, ms, seed)?)?;
        }
        Command::Perft { game, depth, options, position } => {
            let session = match position {
                Some(position) => Session::from_position(&game, &options.join(" "), &position)?,
                None => Session::new(&game, &options.join(" "))?,
            };
            writeln!(output, "{}", session.perft(depth)?)?;
        }
        Command::Arena(args) => arena::run_arena(&args, output)?,
        Command::Mine(args) => mine::run_mine(&args, output)?,
    }
    Ok(())
}

fn list_games(output: &mut impl Write) -> io::Result<()> {
    for game in catalogue::games() {
        write!(output, "{:<15} {:<22}", game.id, game.name)?;
        for option in game.options() {
            let values: Vec<_> = option.choices.iter().map(|choice| choice.0).collect();
            let ellipsis = if option.other_values.is_some() { "|…" } else { "" };
            write!(output, " {}={}{ellipsis}", option.key, values.join("|"))?;
        }
        writeln!(output)?;
    }
    Ok(())
}

/// On a chance turn, the move is sampled with `seed`.
fn find_best_move(
    mut session: Session,
    level: Level,
    budget_ms: Option<u32>,
    seed: u64,
) -> CliResult<String> {
    let bot = budget_ms.map_or(Bot::new(level, seed, &elapsed_ms), |budget_ms| {
        Bot::timed(budget_ms, seed, &elapsed_ms)
    });
    session.set_seed(seed);
    let token = match session.turn() {
        Turn::Chance => session.roll().map(|chance_move| chance_move.token().into()),
        _ => session.plan(&bot).into_iter().next(),
    };
    Ok(token.ok_or("the game is over, so there is no move")?)
}

fn elapsed_ms() -> f64 {
    static START_TIME: LazyLock<Instant> = LazyLock::new(Instant::now);
    START_TIME.elapsed().as_secs_f64() * 1_000.0
}

#[derive(Debug, thiserror::Error)]
#[error("a level is from 1 to 5, or a rung between two, such as 1.4")]
struct InvalidLevelError;

fn parse_level(text: &str) -> Result<Level, InvalidLevelError> {
    Level::parse(text).ok_or(InvalidLevelError)
}
