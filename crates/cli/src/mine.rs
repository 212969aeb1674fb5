//! Finds puzzles in self-play.

use std::collections::BTreeSet;
use std::io::Write;

use fastrand::Rng;
use indicatif::{ProgressBar, ProgressStyle};
use xenoboard_rules::puzzle::tactic::{self, ComparisonSet};
use xenoboard_rules::puzzle::{self, Grade, MAX_TURNS, Puzzle, PuzzleRejection, Theme};
use xenoboard_rules::{Level, OptionList, Seat, Session, Turn};

use crate::CliResult;
use crate::self_play::{MIN_POSITION_DIFFERENCE, compute_grade, draw_levels, play_bot_turn};
use crate::tactics::{self, TacticSearchConfig};

/// A longer game is abandoned, since it is played with `limits=off`.
const MAX_GAME_TURNS: usize = 300;
/// How many of the winner's last turns are examined.
const MAX_EXAMINED_TURNS: usize = 6;

#[derive(clap::Args)]
pub struct MineArgs {
    game: String,
    /// The game's options, as key=value
    options: Vec<String>,
    /// How many puzzles to find
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
    count: u16,
    /// Find tactics in level games, rather than forced wins; --turns, --odds and --nodes do not apply
    #[arg(long)]
    tactics: bool,
    /// With --tactics, the most percent of them that may be defences
    #[arg(long, default_value_t = 35, requires = "tactics", value_parser = clap::value_parser!(u16).range(..=100))]
    defences: u16,
    /// With --tactics, compare the best turn with a newcomer's turns, and not with all
    #[arg(long, requires = "tactics")]
    long_turns: bool,
    /// Keep only the wins in which the solver is not far ahead, and that greedy would miss
    #[arg(long, conflicts_with = "tactics")]
    subtle: bool,
    /// Makes another, equally repeatable, series of games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The lengths to find, in equal shares; name one twice to double its share
    #[arg(long, default_value = "1,2,3", value_delimiter = ',')]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_TURNS)))]
    turns: Vec<u8>,
    /// The bots' levels, from which each seat draws one for each game
    #[arg(long, default_value = "1,2,3", value_delimiter = ',', value_parser = crate::parse_level)]
    levels: Vec<Level>,
    /// The least odds against finding each of the solver's turns by luck, on average
    #[arg(long, default_value_t = 12)]
    odds: u64,
    /// The most actions that any one hint, defence or refutation may have to try
    #[arg(long, default_value_t = 1_000_000)]
    nodes: u64,
    /// Give up after this many games
    #[arg(long, default_value_t = 2_000)]
    games: u32,
}

struct PuzzleCandidate {
    solver_seat: Seat,
    position: String,
    grade: Grade,
}

pub fn run_mine(args: &MineArgs, output: &mut impl Write) -> CliResult {
    let start_session = create_start_session(args)?;
    let puzzle_count = usize::from(args.count);
    if args.tactics {
        let max_defences = puzzle_count * usize::from(args.defences) / 100;
        let (levels, max_games, seed) = (&args.levels[..], args.games, args.seed);
        let comparison_set =
            if args.long_turns { ComparisonSet::Likely } else { ComparisonSet::All };
        return tactics::run_tactic_search(
            &start_session,
            &TacticSearchConfig {
                tactic_count: puzzle_count,
                max_defences,
                comparison_set,
                levels,
                max_games,
                seed,
            },
            output,
        );
    }
    let mut remaining_lengths: Vec<u8> =
        args.turns.iter().copied().cycle().take(puzzle_count).collect();
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} puzzles, {msg}")?;
    let progress = ProgressBar::new(args.count.into()).with_style(style);
    let (mut rng, mut candidates) = (Rng::with_seed(args.seed), Vec::<PuzzleCandidate>::new());
    for game_number in 1..=args.games {
        progress.set_message(format!("game {game_number}"));
        let Some((solver_seat, positions)) =
            play_bot_game(start_session.clone(), &args.levels, &mut rng)?
        else {
            continue;
        };
        // No seat solves more than two thirds, so both sides of an asymmetric game get puzzles.
        if candidates.iter().filter(|candidate| candidate.solver_seat == solver_seat).count()
            >= puzzle_count - puzzle_count / 3
        {
            continue;
        }
        if let Some(candidate) =
            find_best_candidate(args, solver_seat, &positions, &remaining_lengths, &candidates)
        {
            let length_index = remaining_lengths
                .iter()
                .position(|&turn_count| turn_count == candidate.grade.turn_count);
            remaining_lengths.remove(length_index.expect("only remaining lengths are graded"));
            candidates.push(candidate);
            progress.inc(1);
        }
        if remaining_lengths.is_empty() {
            break;
        }
    }
    progress.finish_and_clear();
    for puzzle in grade_puzzles(candidates, &start_session.options()) {
        writeln!(output, "{puzzle}")?;
    }
    if remaining_lengths.is_empty() {
        return Ok(());
    }
    let found_count = puzzle_count - remaining_lengths.len();
    remaining_lengths.sort_unstable();
    remaining_lengths.dedup();
    let length_labels: Vec<_> = remaining_lengths.iter().map(u8::to_string).collect();
    Err(format!(
        "{} games gave {found_count} of {puzzle_count} puzzles, with too few wins in {}; try more --games or --nodes",
        args.games,
        length_labels.join(" or ")
    )
    .into())
}

/// Sorts easiest first, with an equal share in each grade: odds are comparable only within one
/// game.
fn grade_puzzles(
    mut candidates: Vec<PuzzleCandidate>,
    options: &str,
) -> impl Iterator<Item = Puzzle> {
    candidates.sort_by_key(|candidate| candidate.grade.random_solve_odds);
    let puzzle_count = candidates.len();
    candidates.into_iter().enumerate().map(
        move |(rank, PuzzleCandidate { position, grade, .. })| Puzzle {
            options: options.into(),
            position,
            turn_count: grade.turn_count,
            grade: compute_grade(rank, puzzle_count),
            solution: grade.solution,
            theme: Theme::ForcedWin,
        },
    )
}

/// With `limits=off`, no puzzle can depend on a move count or on repetition.
fn create_start_session(args: &MineArgs) -> CliResult<Session> {
    let requested_session = Session::new(&args.game, &args.options.join(" "))?;
    if requested_session.seats() != 2 {
        return Err(format!(
            "puzzles need two seats, but this game has {}",
            requested_session.seats()
        )
        .into());
    }
    let mut options = OptionList::parse(&requested_session.options());
    if options.get("limits") == Some("on") {
        return Err("puzzles are played with limits=off, so limits cannot be on".into());
    }
    options.set("limits", "off");
    Ok(Session::new(&args.game, &options.to_string())?)
}

/// Returns the winner, if any, and the positions at the start of its last turns, latest first.
fn play_bot_game(
    mut session: Session,
    levels: &[Level],
    rng: &mut Rng,
) -> CliResult<Option<(Seat, Vec<Session>)>> {
    let levels = draw_levels(levels, rng);
    let mut turn_starts = Vec::new();
    while session.outcome().is_none() && turn_starts.len() < MAX_GAME_TURNS {
        let Turn::Seat(seat) = session.turn() else {
            return Err("puzzles cannot have dice or cards, but this game has them".into());
        };
        turn_starts.push((seat, session.moves().len()));
        play_bot_turn(&mut session, levels[seat.index()], rng)?;
    }
    let Some(winner) = session.outcome().and_then(|outcome| outcome.winners().next()) else {
        return Ok(None);
    };
    let mut positions = Vec::new();
    for (_, move_count) in turn_starts
        .iter()
        .rev()
        .filter(|turn_start| turn_start.0 == winner)
        .take(MAX_EXAMINED_TURNS)
    {
        session.rewind(*move_count);
        let (game, options) = (session.game().id, session.options());
        positions.push(Session::from_position(game, &options, &session.position())?);
    }
    Ok(Some((winner, positions)))
}

/// Returns one game's longest new puzzle with a length in `remaining_lengths`, since long puzzles
/// are the rarest.
fn find_best_candidate(
    args: &MineArgs,
    solver_seat: Seat,
    positions: &[Session],
    remaining_lengths: &[u8],
    candidates: &[PuzzleCandidate],
) -> Option<PuzzleCandidate> {
    let (max_turns, mut forced_wins) = (remaining_lengths.iter().copied().max()?, Vec::new());
    for position in positions {
        match puzzle::find_min_winning_turns(position, max_turns, args.nodes) {
            Ok(turn_count) if remaining_lengths.contains(&turn_count) => {
                forced_wins.push((turn_count, position))
            }
            Ok(_) | Err(PuzzleRejection::NoForcedWin) => {}
            // Earlier positions are further from the win, so they are even more expensive to solve.
            Err(_) => break,
        }
    }
    forced_wins.retain(|&(turn_count, session)| {
        !args.subtle || tactic::is_non_obvious_win(session, turn_count)
    });
    forced_wins.sort_by_key(|forced_win| forced_win.0);
    forced_wins.into_iter().rev().find_map(|(turn_count, session)| {
        let grade = puzzle::grade_puzzle(session, turn_count, args.nodes).ok()?;
        let meets_min_odds = grade.random_solve_odds >= args.odds.saturating_pow(turn_count.into());
        let candidate = PuzzleCandidate { solver_seat, position: session.position(), grade };
        (meets_min_odds
            && !candidates
                .iter()
                .any(|existing_candidate| is_duplicate(existing_candidate, &candidate)))
        .then_some(candidate)
    })
}

fn is_duplicate(first_candidate: &PuzzleCandidate, second_candidate: &PuzzleCandidate) -> bool {
    let [first_entries, second_entries] = [first_candidate, second_candidate]
        .map(|candidate| BTreeSet::from_iter(candidate.position.split(' ')));
    let [first_solution, second_solution] =
        [first_candidate, second_candidate].map(|candidate| &candidate.grade.solution);
    first_entries.symmetric_difference(&second_entries).count() < MIN_POSITION_DIFFERENCE
        || first_solution.first() == second_solution.first()
        || first_solution.iter().rev().take(2).eq(second_solution.iter().rev().take(2))
}
