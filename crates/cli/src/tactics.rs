//! Finds tactics in self-play.

use std::collections::BTreeSet;
use std::io::Write;

use fastrand::Rng;
use indicatif::ProgressBar;
use xenoboard_rules::puzzle::tactic::{self, ComparisonSet, Tactic};
use xenoboard_rules::puzzle::{Puzzle, Theme};
use xenoboard_rules::{Level, Session};

use crate::CliResult;
use crate::self_play::{MIN_POSITION_DIFFERENCE, compute_grade, draw_levels, play_bot_turn};

const MAX_GAME_TURNS: usize = 120;
/// Prevents two tactics from one game from covering the same exchange.
const MIN_TURNS_BETWEEN_TACTICS: usize = 8;
/// Tactics follow mistakes, so each turn samples this many moves from the weakest bot.
const MISTAKE_SAMPLE_COUNT: usize = 4;
const MAX_TACTICS_PER_FIRST_MOVE: usize = 3;

pub struct TacticSearchConfig<'a> {
    pub tactic_count: usize,
    /// The maximum number of defensive tactics.
    pub max_defences: usize,
    pub comparison_set: ComparisonSet,
    pub levels: &'a [Level],
    pub max_games: u32,
    pub seed: u64,
}

struct TacticCandidate {
    start_session: Session,
    tactic: Tactic,
}

pub fn run_tactic_search(
    start_session: &Session,
    config: &TacticSearchConfig<'_>,
    output: &mut impl Write,
) -> CliResult {
    let (mut rng, mut candidates) = (Rng::with_seed(config.seed), Vec::new());
    let progress = ProgressBar::new(config.tactic_count as u64);
    for _ in 0..config.max_games {
        if candidates.len() < config.tactic_count {
            search_game(start_session.clone(), config, &mut rng, &mut candidates)?;
            progress.set_position(candidates.len() as u64);
        }
    }
    progress.finish_and_clear();
    candidates.sort_by_key(|candidate| candidate.tactic.difficulty);
    let found_count = candidates.len();
    for (rank, TacticCandidate { start_session, tactic }) in candidates.into_iter().enumerate() {
        let Tactic { solution, turn_count, theme, .. } = tactic;
        let grade = compute_grade(rank, found_count);
        let (options, position) = (start_session.options(), start_session.position());
        writeln!(output, "{}", Puzzle { options, position, turn_count, grade, solution, theme })?;
    }
    match found_count < config.tactic_count {
        true => Err(format!(
            "{} games gave {found_count} of {} tactics; try more --games",
            config.max_games, config.tactic_count
        )
        .into()),
        false => Ok(()),
    }
}

fn search_game(
    mut session: Session,
    config: &TacticSearchConfig<'_>,
    rng: &mut Rng,
    candidates: &mut Vec<TacticCandidate>,
) -> CliResult {
    let levels = draw_levels(config.levels, rng);
    session.set_seed(rng.u64(..));
    let mut next_sample_turn = 0;
    for turn_index in 0..MAX_GAME_TURNS {
        while session.roll().is_some() {}
        let Some(seat) = session.turn().seat().filter(|_| candidates.len() < config.tactic_count)
        else {
            break;
        };
        let mut positions = BTreeSet::new();
        if turn_index >= next_sample_turn {
            for _ in 0..MISTAKE_SAMPLE_COUNT {
                let mut sample_session = session.clone();
                play_bot_turn(&mut sample_session, Level::WEAKEST, rng)?;
                while sample_session.roll().is_some() {}
                positions.insert(sample_session.position());
            }
        }
        // A sample that is not a valid start position cannot be a puzzle, and is skipped.
        let create_session = |position: &String| {
            Session::from_position(session.game().id, &session.options(), position)
        };
        if let Some(candidate) = positions.iter().find_map(|position| {
            examine_position(create_session(position).ok()?, config, candidates)
        }) {
            candidates.push(candidate);
            next_sample_turn = turn_index + MIN_TURNS_BETWEEN_TACTICS;
        }
        play_bot_turn(&mut session, levels[seat.index()], rng)?;
    }
    Ok(())
}

fn examine_position(
    start_session: Session,
    config: &TacticSearchConfig<'_>,
    candidates: &[TacticCandidate],
) -> Option<TacticCandidate> {
    let count_candidates = |predicate: &dyn Fn(&TacticCandidate) -> bool| {
        candidates.iter().filter(|candidate| predicate(candidate)).count()
    };
    // No seat solves more than three quarters, so both sides of an asymmetric game get tactics.
    let is_under_quota = count_candidates(&|existing_candidate| {
        existing_candidate.start_session.turn() == start_session.turn()
    }) < config.tactic_count - config.tactic_count / 4;
    (is_under_quota
        && count_candidates(&|existing_candidate| {
            are_positions_similar(&existing_candidate.start_session, &start_session)
        }) == 0)
        .then_some(())?;
    let is_defence_allowed =
        count_candidates(&|existing_candidate| existing_candidate.tactic.theme == Theme::Defence)
            < config.max_defences;
    let tactic = tactic::find_tactic(&start_session, is_defence_allowed, config.comparison_set)?;
    let is_novel = count_candidates(&|existing_candidate| {
        existing_candidate.tactic.solution[0] == tactic.solution[0]
    }) < MAX_TACTICS_PER_FIRST_MOVE;
    is_novel.then_some(TacticCandidate { start_session, tactic })
}

fn are_positions_similar(first_session: &Session, second_session: &Session) -> bool {
    let [first_board, second_board] =
        [first_session, second_session].map(|session| BTreeSet::from_iter(session.board()));
    first_board.symmetric_difference(&second_board).count() < MIN_POSITION_DIFFERENCE
}
