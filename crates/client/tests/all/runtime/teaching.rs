//! Lessons, puzzles and the review.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use xenoboard_client::handlers::WRONG_MOVE_UNDO_DELAY_MS;
use xenoboard_client::handlers::lesson::LessonHandler;
use xenoboard_client::handlers::puzzle::{PuzzleHandler, select_daily_puzzle};
use xenoboard_client::handlers::review::ReviewHandler;
use xenoboard_client::storage::progress::ProgressStore;
use xenoboard_match::Event;
use xenoboard_rules::puzzle::Theme;
use xenoboard_rules::view::lesson;
use xenoboard_rules::{GameInfo, catalogue, puzzle};

use crate::support::{Device, LocalEngine, Tab, read_game_file};

const TWO_MATES_PUZZLE: &str =
    "1 | 1 | pawns=inert | turn=1 a1=1R b1=1R h1=1K f7=2P g7=2P h7=2P g8=2K | a1-a8";
const LADDER_MATE_PUZZLE: &str =
    "2 | 2 | pawns=inert | turn=1 a1=1R h1=1K b2=1R g8=2K | a1-a7 g8-h8 b2-b8";
const TRAP_PUZZLE: &str = "1 | 1 | pawns=inert | turn=1 d1=1Q g1=1K a2=1R f2=1P g2=1P d5=2P e6=2P a7=2N f7=2P g7=2P g8=2K h8=2Q | a2xa7 | bait";

fn start_lesson(device: &Device, game_id: &str) -> (Rc<RefCell<LessonHandler>>, Tab) {
    let game = catalogue::find(game_id).unwrap();
    let steps = lesson::parse_lesson(&read_game_file(game, "lesson.txt")).unwrap();
    let progress = ProgressStore::for_lesson(device.storage.clone(), game).with_streak(|| 7);
    let (lesson_handler, state) = LessonHandler::start(game, steps, progress).unwrap();
    let (lesson_handler, mut tab) = (Rc::new(RefCell::new(lesson_handler)), Tab::new(state));
    tab.runtime.add_handler(Box::new(lesson_handler.clone()));
    tab.advance_time(0);
    (lesson_handler, tab)
}

fn complete_step(lesson_handler: &RefCell<LessonHandler>, tab: &mut Tab, step_index: usize) {
    lesson_handler.borrow_mut().open_step(step_index).unwrap();
    for _ in 0..20 {
        tab.advance_time(0);
        lesson_handler.borrow_mut().play_solution(tab.state());
    }
    assert!(lesson_handler.borrow().status().is_done, "step {step_index}");
}

fn start_puzzle(
    device: &Device,
    game_id: &str,
    text: &str,
    puzzle_index: usize,
) -> (Rc<RefCell<PuzzleHandler>>, Tab) {
    let (game, engine) = (catalogue::find(game_id).unwrap(), LocalEngine::default());
    let progress = ProgressStore::for_puzzles(device.storage.clone(), game).with_streak(|| 8);
    let (puzzle_handler, state) = PuzzleHandler::start(
        game,
        puzzle::parse_puzzles(text).unwrap(),
        puzzle_index,
        Some(progress),
        Box::new(engine.clone()),
    )
    .unwrap();
    let (puzzle_handler, mut tab) =
        (Rc::new(RefCell::new(puzzle_handler)), Tab { engine, ..Tab::new(state) });
    tab.runtime.add_handler(Box::new(puzzle_handler.clone()));
    tab.advance_time(0);
    (puzzle_handler, tab)
}

#[test]
fn every_lesson_step_is_completed_by_its_solution_without_a_game_result() {
    for game in catalogue::games() {
        let (lesson_handler, mut tab) = start_lesson(&Device::new_seeded(), game.id);
        let step_count = lesson_handler.borrow().step_titles().len();
        for step_index in 0..step_count {
            complete_step(&lesson_handler, &mut tab, step_index);
            assert!(tab.view_model().seats.iter().all(|seat| seat.match_wins.is_none()));
        }
        assert!(
            tab.take_notices().is_empty() && tab.log.borrow().game_over_count == 0,
            "{}",
            game.id
        );
    }
}

#[test]
fn wrong_lesson_move_gets_feedback_and_is_reverted_and_undo_is_ignored() {
    let (lesson_handler, mut tab) = start_lesson(&Device::new_seeded(), "superial");
    lesson_handler.borrow_mut().open_step(2).unwrap();
    tab.advance_time(0).tap_targets("c2 c3 H").dispatch(Event::Undo).dispatch(Event::SeekBy(-1));
    assert!(
        lesson_handler.borrow().status().feedback.contains("That made a hopper")
            && tab.describe_cell("c3").contains("hopper")
    );
    assert!(tab.advance_time(WRONG_MOVE_UNDO_DELAY_MS).describe_cell("c2").contains("pusher"));
    tab.tap_targets("c2 c3 X");
    assert!(
        lesson_handler.borrow().status().is_done
            && lesson_handler.borrow().status().feedback.is_empty()
    );
}

#[test]
fn progress_in_two_tabs_is_merged() {
    let device = Device::new_seeded();
    let [(first_lesson, mut first_tab), (second_lesson, mut second_tab)] =
        [(); 2].map(|()| start_lesson(&device, "superial"));
    complete_step(&first_lesson, &mut first_tab, 0);
    complete_step(&second_lesson, &mut second_tab, 2);
    assert!(device.repository.storage.get("lesson:superial").unwrap().starts_with("1010"));
    assert_eq!(start_lesson(&device, "superial").0.borrow().status().step_index, 1);

    let text = format!("{TWO_MATES_PUZZLE}\n{TWO_MATES_PUZZLE}");
    for (_, mut tab) in [0, 1].map(|index| start_puzzle(&device, "nuclear", &text, index)) {
        tab.tap_targets("b1 b8");
    }
    assert_eq!(device.repository.storage.get("puzzles:nuclear").unwrap(), "11");
}

#[test]
fn completing_a_step_or_puzzle_records_the_day() {
    let device = Device::new_seeded();
    let ((lesson_handler, mut first_tab), (_, mut second_tab)) =
        (start_lesson(&device, "superial"), start_puzzle(&device, "nuclear", TWO_MATES_PUZZLE, 0));
    assert_eq!(device.repository.storage.get("days"), None);
    complete_step(&lesson_handler, &mut first_tab, 0);
    second_tab.tap_targets("b1 b8");
    assert_eq!(device.repository.storage.get("days").unwrap(), "7-8");
}

#[test]
fn non_winning_puzzle_move_is_undone_and_a_correct_one_gets_a_reply() {
    let (puzzle_handler, mut tab) =
        start_puzzle(&Device::new_seeded(), "nuclear", LADDER_MATE_PUZZLE, 0);
    tab.tap_targets("h1 h2");
    assert!(puzzle_handler.borrow().status().feedback.contains("does not win in time"));
    assert!(tab.advance_time(WRONG_MOVE_UNDO_DELAY_MS).describe_cell("h1").contains("king"));
    assert_eq!(
        (tab.tap_targets("a1 a7").depth(), puzzle_handler.borrow().status().remaining_turns),
        (2, 1)
    );
    puzzle_handler.borrow_mut().request_hint(tab.state());
    assert_eq!(tab.advance_time(0).view_model().prompt.hint, "Hint: b2 to b8.");
    tab.tap_targets("b2 b8");
    assert!(puzzle_handler.borrow().status().is_solved);
}

#[test]
fn wrong_tactic_move_is_refuted_and_undone() {
    let (puzzle_handler, mut tab) = start_puzzle(&Device::new_seeded(), "nuclear", TRAP_PUZZLE, 0);
    tab.tap_targets("d1 d5").advance_time(0);
    let feedback = puzzle_handler.borrow().status().feedback.clone();
    assert!(
        feedback.contains("loses your queen")
            && tab.describe_cell("d5").contains("pawn")
            && tab.depth() == 2,
        "{feedback}"
    );
    (0..3).for_each(|_| _ = tab.advance_time(2 * WRONG_MOVE_UNDO_DELAY_MS));
    assert!(tab.describe_cell("d1").contains("queen"));
    tab.tap_targets("a2 a7").advance_time(0);
    assert!(puzzle_handler.borrow().status().is_solved);
}

#[test]
fn undecodable_engine_reply_is_a_failure_and_does_not_solve_a_tactic() {
    let device = Device::new_seeded();
    let (puzzle_handler, mut tab) = start_puzzle(&device, "nuclear", TRAP_PUZZLE, 0);
    tab.engine.0.borrow_mut().is_truncating_replies = true;
    tab.tap_targets("d1 d5").advance_time(0).advance_time(WRONG_MOVE_UNDO_DELAY_MS);
    let status = puzzle_handler.borrow().status().clone();
    assert!(!status.is_solved && status.feedback.contains("could not be checked"), "{status:?}");
    assert_eq!((tab.depth(), device.repository.storage.get("puzzles:nuclear")), (0, None));
    tab.tap_targets("a2 a7").advance_time(0);
    assert!(puzzle_handler.borrow().status().is_solved);
}

#[test]
fn invalid_lesson_mark_is_reported_and_the_step_stays_playable() {
    let (device, game) = (Device::new_seeded(), catalogue::find("superial").unwrap());
    let text = read_game_file(game, "lesson.txt").replace("\nmark ", "\nmark z99 ");
    let progress = ProgressStore::for_lesson(device.storage.clone(), game);
    let (lesson_handler, state) =
        LessonHandler::start(game, lesson::parse_lesson(&text).unwrap(), progress).unwrap();
    let (lesson_handler, mut tab) = (Rc::new(RefCell::new(lesson_handler)), Tab::new(state));
    tab.runtime.add_handler(Box::new(lesson_handler.clone()));
    tab.advance_time(0);
    assert!(lesson_handler.borrow().status().feedback.contains("z99"));
    complete_step(&lesson_handler, &mut tab, 0);
}

#[test]
fn every_tactic_has_a_hint_and_is_solved_by_its_solution() {
    for game in catalogue::games() {
        let text = read_game_file(game, "puzzles.txt");
        for tactic in puzzle::parse_puzzles(&text)
            .unwrap()
            .iter()
            .filter(|puzzle| puzzle.theme != Theme::ForcedWin)
        {
            let (puzzle_handler, mut tab) =
                start_puzzle(&Device::new_seeded(), game.id, &tactic.to_string(), 0);
            while !puzzle_handler.borrow().status().is_solved {
                puzzle_handler.borrow_mut().request_hint(tab.state());
                assert!(
                    tab.advance_time(0).view_model().prompt.hint.starts_with("Hint: "),
                    "{tactic}"
                );
                let token = &tactic.solution[tab.depth()];
                tab.play_moves(token).advance_time(0);
            }
        }
    }
}

#[test]
fn forced_win_puzzles_are_solved_by_their_hints_without_a_match_score() {
    let has_forced_wins = |game: &&GameInfo| {
        puzzle::parse_puzzles(&read_game_file(game, "puzzles.txt")).unwrap()[19].theme
            == Theme::ForcedWin
    };
    for game in catalogue::games().filter(has_forced_wins) {
        let (puzzle_handler, mut tab) =
            start_puzzle(&Device::new_seeded(), game.id, &read_game_file(game, "puzzles.txt"), 19);
        for _ in 0..30 {
            puzzle_handler.borrow_mut().request_hint(tab.state());
            let hint = tab.advance_time(0).view_model().prompt.hint;
            for phrase in hint.trim_start_matches("Hint: ").trim_end_matches('.').split(", then ") {
                let choices = tab.view_model().prompt.choices;
                let choice = choices.into_iter().find(|(_, choice)| choice.label == phrase);
                tab.tap_targets(
                    &choice.map_or_else(|| phrase.replace(" to ", " "), |(name, _)| name),
                );
            }
            // A move that could continue must be ended explicitly.
            tab.tap_targets("stop");
            assert!(!puzzle_handler.borrow().status().feedback.contains("in time"), "{}", game.id);
        }
        assert!(
            puzzle_handler.borrow().status().is_solved && !tab.result_text().contains("match"),
            "{}",
            game.id
        );
    }
}

#[test]
fn daily_selection_covers_every_puzzle_on_the_game_and_home_pages() {
    for (puzzle_count, game_count) in [(24, 8), (27, 8), (28, 8), (30, 8), (24, 1), (30, 6)] {
        for day_stride in [1, game_count] {
            let days = (20_000..).step_by(day_stride).take(2 * puzzle_count * game_count);
            let selected_indices: BTreeSet<_> =
                days.map(|day| select_daily_puzzle(day, puzzle_count, game_count)).collect();
            assert_eq!(selected_indices, (0..puzzle_count).collect());
        }
    }
}

#[test]
fn review_resumes_after_an_engine_failure_and_closes_on_undo() {
    let mut tab = Device::new_seeded().import_record("1. f3 e5 2. g4 0-1");
    let engine = LocalEngine::default();
    let review_handler = Rc::new(RefCell::new(ReviewHandler::new(Box::new(engine.clone()))));
    tab.runtime.add_handler(Box::new(review_handler.clone()));
    for is_disconnected in [true, false] {
        engine.0.borrow_mut().is_disconnected = is_disconnected;
        review_handler.borrow_mut().start(tab.state());
        tab.advance_time(0);
        assert_eq!(review_handler.borrow().results().unwrap().has_failed, is_disconnected);
    }
    assert_eq!(
        review_handler.borrow().results().unwrap().evaluations[2].describe_mistake(),
        "allowed a forced loss"
    );
    tab.dispatch(Event::Undo);
    assert_eq!(review_handler.borrow().results(), None);
}
