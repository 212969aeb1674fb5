//! The shipped puzzles and their file format.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::{env, fs};

use xenoboard_rules::puzzle::tactic::{self, ComparisonSet};
use xenoboard_rules::puzzle::{self, Puzzle, Theme};
use xenoboard_rules::{GameInfo, Seat, Session};

use crate::support::list_selected_games;

/// The node budget of one `find_forced_win` call, in any game.
const NODE_BUDGET: u64 = 1_000_000;

fn read_puzzle_file(game: &GameInfo) -> Option<String> {
    let crate_directory =
        env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let relative_path = format!("src/games/{}/assets/puzzles.txt", game.id.replace('-', "_"));
    fs::read_to_string(PathBuf::from(crate_directory).join(relative_path)).ok()
}

pub struct PuzzleCase {
    pub name: String,
    pub puzzle: Puzzle,
    pub session: Session,
    pub solver_seat: Seat,
}

fn load_all_puzzles(game: &GameInfo) -> Vec<PuzzleCase> {
    let puzzles = read_puzzle_file(game)
        .map(|text| puzzle::parse_puzzles(&text).unwrap())
        .unwrap_or_default();
    let create_case = |(index, puzzle): (usize, Puzzle)| {
        let session = Session::from_position(game.id, &puzzle.options, &puzzle.position).unwrap();
        let solver_seat = session.turn().seat().unwrap();
        PuzzleCase { name: format!("{} {}", game.id, index + 1), puzzle, session, solver_seat }
    };
    puzzles.into_iter().enumerate().map(create_case).collect()
}

/// Only the puzzles with `Theme::ForcedWin`.
pub fn load_forced_wins(game: &GameInfo) -> Vec<PuzzleCase> {
    load_all_puzzles(game)
        .into_iter()
        .filter(|case| case.puzzle.theme == Theme::ForcedWin)
        .collect()
}

fn load_tactics(game: &GameInfo) -> impl Iterator<Item = PuzzleCase> + use<> {
    load_all_puzzles(game).into_iter().filter(|case| case.puzzle.theme != Theme::ForcedWin)
}

/// Fully checking every puzzle is slow, so without `XENOBOARD_DEEP` only each game's first is
/// checked.
fn get_sample_size() -> usize {
    if env::var_os("XENOBOARD_DEEP").is_some() { usize::MAX } else { 1 }
}

#[test]
fn has_puzzles_matches_the_presence_of_the_file() {
    for game in list_selected_games() {
        assert_eq!(puzzle::has_puzzles(game), read_puzzle_file(game).is_some(), "{}", game.id);
    }
}

#[test]
fn each_game_has_enough_distinct_puzzles_of_every_grade_for_both_seats() {
    for game in list_selected_games().filter(|game| puzzle::has_puzzles(game)) {
        let cases = load_all_puzzles(game);
        let positions = BTreeSet::from_iter(cases.iter().map(|case| &case.puzzle.position));
        let grades = BTreeSet::from_iter(cases.iter().map(|case| case.puzzle.grade));
        let solver_seats = BTreeSet::from_iter(cases.iter().map(|case| case.solver_seat.number()));
        assert!(cases.len() >= if game.id == "superial" { 100 } else { 30 }, "{}", game.id);
        assert_eq!(
            (positions.len(), grades.len(), solver_seats.len()),
            (cases.len(), 3, 2),
            "{}",
            game.id
        );
    }
}

#[test]
fn at_least_two_thirds_of_puzzles_are_non_obvious() {
    for game in list_selected_games().filter(|game| puzzle::has_puzzles(game)) {
        let is_non_obvious = |PuzzleCase { puzzle, session, .. }: &&PuzzleCase| match puzzle.theme {
            Theme::ForcedWin => tactic::is_non_obvious_win(session, puzzle.turn_count),
            _ => tactic::is_non_obvious_tactic(session, &puzzle.solution),
        };
        let cases = load_all_puzzles(game);
        let non_obvious_count = cases.iter().filter(is_non_obvious).count();
        assert!(
            3 * non_obvious_count >= 2 * cases.len(),
            "{}: {non_obvious_count} of {}",
            game.id,
            cases.len()
        );
    }
}

#[test]
fn each_tactic_is_legal_and_is_confirmed_by_a_deeper_search() {
    for game in list_selected_games() {
        let comparison_set =
            if game.id == "sandkings" { ComparisonSet::Likely } else { ComparisonSet::All };
        for (index, PuzzleCase { name, puzzle, session, .. }) in load_tactics(game).enumerate() {
            let mut solved_session = session.clone();
            puzzle.solution.iter().for_each(|token| solved_session.play(token).expect(&name));
            assert!(
                index >= get_sample_size()
                    || tactic::is_verified(&session, &puzzle.solution, comparison_set),
                "{name}"
            );
        }
    }
}

#[test]
fn each_solution_wins_by_the_rules_in_its_number_of_turns() {
    for PuzzleCase { name, puzzle, mut session, solver_seat } in
        list_selected_games().flat_map(load_forced_wins)
    {
        assert!(puzzle.options.contains("limits=off") && session.seats() == 2, "{name}");
        for token in &puzzle.solution {
            session.play(token).unwrap_or_else(|error| panic!("{name}: {error}"));
        }
        let turns = session
            .moves()
            .chunk_by(|previous_move, next_move| previous_move.seat() == next_move.seat());
        let solver_turns = turns.filter(|turn| turn[0].seat() == Some(solver_seat));
        assert_eq!(solver_turns.count(), usize::from(puzzle.turn_count), "{name}");
        let outcome = session.outcome().unwrap_or_else(|| panic!("{name} does not end"));
        assert_eq!(Vec::from_iter(outcome.winners()), [solver_seat], "{name}");
    }
}

#[test]
fn each_forced_win_needs_exactly_its_turn_count() {
    for PuzzleCase { name, puzzle, mut session, solver_seat } in
        list_selected_games().flat_map(load_forced_wins)
    {
        assert_eq!(
            session.analyser().find_forced_win(solver_seat, puzzle.turn_count - 1),
            None,
            "{name}"
        );
        let mut remaining_turns = puzzle.turn_count;
        while session.outcome().is_none() {
            let turn = session
                .analyser()
                .find_forced_win(solver_seat, remaining_turns)
                .unwrap_or_else(|| panic!("{name} has no forced win"));
            let mover = session.turn();
            turn.iter().for_each(|token| session.play(token).unwrap());
            assert_ne!(session.turn(), mover, "{name}: {turn:?} is not a complete turn");
            remaining_turns -= u8::from(mover.seat() == Some(solver_seat));
        }
        assert_eq!(
            (remaining_turns, session.analyser().find_forced_win(solver_seat, 0)),
            (0, Some(Vec::new())),
            "{name}"
        );
    }
}

#[test]
fn each_forced_win_has_few_solutions_and_stays_within_the_node_budget() {
    for game in list_selected_games() {
        for PuzzleCase { name, puzzle, session, .. } in
            load_forced_wins(game).into_iter().take(get_sample_size())
        {
            let result = puzzle::grade_puzzle(&session, puzzle.turn_count, NODE_BUDGET);
            assert_eq!(result.map(|grade| grade.solution), Ok(puzzle.solution), "{name}");
        }
    }
}

#[test]
fn a_puzzle_line_round_trips() {
    let line = "2 | 3 |  | turn=2 a1=1K c3=2K | c3-c2 a1-a2";
    let puzzles = puzzle::parse_puzzles(&format!("{line}\r\n{line}\n\n")).unwrap();
    assert_eq!((puzzles.len(), puzzles[1].turn_count, puzzles[1].grade), (2, 2, 3));
    assert_eq!(puzzles[0].solution, ["c3-c2", "a1-a2"]);
    assert_eq!(puzzles[0].to_string(), line);
}

#[test]
fn an_invalid_file_is_rejected_with_the_puzzle_number_and_cause() {
    let valid_line = "1 | 1 | limits=off | a1=1K | a1-a2";
    for (line, expected_cause) in [
        ("<!doctype html>", "\"<!doctype html>\" is not of the form turns | grade"),
        ("1 | 1 | limits=off | a1=1K", "is not of the form"),
        ("", "\"\" is not of the form"),
        ("4 | 1 | | a1=1K | a1-a2", "its turns must be from 1 to 3, not \"4\""),
        ("1 | hard | | a1=1K | a1-a2", "its grade must be from 1 to 3, not \"hard\""),
        ("1 | 1 | | a1=1K | a1-a2 | fork", "there is no theme called \"fork\""),
        ("1 | 1 | | | a1-a2", "it has no position"),
        ("1 | 1 | | a1=1K |", "it has no solution"),
    ] {
        let error = puzzle::parse_puzzles(&format!("{valid_line}\n{line}\n{valid_line}"))
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with("puzzle 2 is damaged") && error.contains(expected_cause),
            "{error}"
        );
    }
    assert_eq!(puzzle::parse_puzzles(" \n").unwrap_err().to_string(), "the file has no puzzles");
}
