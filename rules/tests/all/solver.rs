//! `Analyser::find_forced_win` compared with a reference minimax, and its edge cases.

use fastrand::Rng;
use xenoboard_rules::puzzle::{self, PuzzleRejection};
use xenoboard_rules::{Seat, Session, Turn};

use crate::puzzles::{PuzzleCase, load_forced_wins};
use crate::support::{list_selected_games, play_from_position};

/// The minimax aborts a case after this many moves.
const MINIMAX_NODE_BUDGET: u32 = 6_000;

/// Searches complete tokens through `session`, without a transposition table or move ordering.
/// `None` if `remaining_nodes` runs out.
fn run_minimax(
    session: &mut Session,
    attacker: Seat,
    max_turns: u8,
    remaining_nodes: &mut u32,
) -> Option<bool> {
    let mover = match session.turn() {
        Turn::Over(outcome) => return Some(outcome.is_won_by(attacker)),
        turn => turn.seat().unwrap(),
    };
    let is_attacker = mover == attacker;
    if is_attacker && max_turns == 0 {
        return Some(false);
    }
    for token in session.legal_moves().unwrap() {
        *remaining_nodes = remaining_nodes.checked_sub(1)?;
        session.play(&token).unwrap();
        let has_ended_turn = is_attacker && session.turn() != Turn::Seat(attacker);
        let is_won =
            run_minimax(session, attacker, max_turns - u8::from(has_ended_turn), remaining_nodes);
        session.undo();
        if is_won? == is_attacker {
            return Some(is_attacker);
        }
    }
    Some(!is_attacker)
}

/// Each position of the puzzle's solution, and one random move from each.
fn generate_cases(
    PuzzleCase { puzzle, mut session, .. }: PuzzleCase,
    rng: &mut Rng,
) -> Vec<Session> {
    let mut cases = Vec::new();
    for token in &puzzle.solution {
        let mut deviated_session = session.clone();
        deviated_session.play(&rng.choice(session.legal_moves().unwrap()).unwrap()).unwrap();
        cases.extend([session.clone(), deviated_session]);
        session.play(token).unwrap();
    }
    cases
}

#[test]
fn solver_matches_minimax_on_puzzle_lines_and_deviations() {
    // Some games have only tactic puzzles.
    for game in list_selected_games().filter(|game| !load_forced_wins(game).is_empty()) {
        let (mut rng, mut result_counts) = (Rng::with_seed(1), [0; 2]);
        for puzzle_case in load_forced_wins(game).into_iter().step_by(6) {
            let (name, attacker) = (puzzle_case.name.clone(), puzzle_case.solver_seat);
            for mut case_session in generate_cases(puzzle_case, &mut rng) {
                for max_turns in 0..=2 {
                    let Some(is_won) = run_minimax(&mut case_session, attacker, max_turns, &mut {
                        MINIMAX_NODE_BUDGET
                    }) else {
                        break;
                    };
                    let forced_win = case_session.analyser().find_forced_win(attacker, max_turns);
                    assert_eq!(
                        forced_win.is_some(),
                        is_won,
                        "{name} in {max_turns}:\n{}",
                        case_session.record()
                    );
                    result_counts[usize::from(is_won)] += 1;
                    if is_won {
                        break;
                    }
                }
            }
        }
        assert!(
            result_counts.iter().all(|&count| count >= 5),
            "{}: only {result_counts:?}",
            game.id
        );
    }
}

fn format_forced_win(session: &Session, attacker_number: usize, max_turns: u8) -> Option<String> {
    Some(
        session
            .analyser()
            .find_forced_win(Seat::numbered(attacker_number).unwrap(), max_turns)?
            .join(" "),
    )
}

#[test]
fn solver_returns_the_fastest_win_and_the_longest_defence() {
    let position = "b6=1K h1=1R a8=2K";
    assert_eq!(
        format_forced_win(&play_from_position("nuclear", "", position, ""), 1, 3).unwrap(),
        "h1-h8"
    );
    // On a8 the king is mated at once, and on c8 it lasts a turn more.
    let defender_session = play_from_position("nuclear", "", "turn=2 b6=1K d1=1R b8=2K", "");
    assert_eq!(format_forced_win(&defender_session, 1, 1), None);
    assert_eq!(format_forced_win(&defender_session, 1, 3).unwrap(), "b8-c8");
}

#[test]
fn a_finished_game_is_forced_only_for_its_winner() {
    let mate_session = play_from_position("nuclear", "", "b6=1K h1=1R a8=2K", "h1-h8");
    assert_eq!(
        (format_forced_win(&mate_session, 1, 0), format_forced_win(&mate_session, 2, 3)),
        (Some(String::new()), None)
    );
    let stalemate_session = play_from_position("nuclear", "", "b6=1K h7=1Q a8=2K", "h7-c7");
    assert_eq!(
        (format_forced_win(&stalemate_session, 1, 3), format_forced_win(&stalemate_session, 2, 3)),
        (None, None)
    );
}

#[test]
fn a_turn_in_progress_counts_as_one_and_is_completed_in_the_fewest_steps() {
    let play_steps =
        |steps| play_from_position("sandkings", "", "b2=1V c2=1V b3=1S c3=1B d4=2B", steps);
    assert_eq!(format_forced_win(&play_steps("c2-d2"), 1, 1).unwrap(), "b3-c4 c4xd4");
    assert_eq!(format_forced_win(&play_steps("c2-d2"), 1, 0), None);
    assert_eq!(format_forced_win(&play_steps("c2-d2 d2-c2 c2-d2"), 1, 1), None);
}

#[test]
fn the_defender_escapes_by_repetition_where_that_draws() {
    let repeating_moves = "d1-d2 b8-c8 d2-d1 c8-b8 d1-d2 b8-c8 d2-d1";
    let play_with_options =
        |options| play_from_position("nuclear", options, "b6=1K d1=1R b8=2K", repeating_moves);
    assert_eq!(format_forced_win(&play_with_options("limits=off"), 1, 1).unwrap(), "c8-b8");
    assert_eq!(format_forced_win(&play_with_options("limits=on"), 1, 1), None);
}

#[test]
fn grading_reports_why_a_position_is_rejected() {
    let get_rejection = |game_id, position, node_budget| {
        puzzle::grade_puzzle(
            &play_from_position(game_id, "limits=off", position, ""),
            2,
            node_budget,
        )
        .err()
    };
    let (mate_position, large_budget) = ("b6=1K h1=1R a8=2K", 100_000);
    assert_eq!(get_rejection("nuclear", mate_position, large_budget), None);
    assert_eq!(get_rejection("nuclear", mate_position, 5), Some(PuzzleRejection::BudgetExceeded));
    assert_eq!(
        get_rejection("nuclear", "a1=1K h1=1R e5=2K", large_budget),
        Some(PuzzleRejection::NoForcedWin)
    );
    assert_eq!(
        get_rejection("nuclear", "b6=1K d1=1R c8=2K", large_budget),
        Some(PuzzleRejection::TooManyWins)
    );
    // Only the capture wins, and it ties the points.
    let tie_break_position = "captured=PP,DD b1=Q b5=D a8=Q";
    assert_eq!(
        get_rejection("martian", tie_break_position, large_budget),
        Some(PuzzleRejection::EndsByLimitOrTieBreak)
    );
}
