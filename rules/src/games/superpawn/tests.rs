use std::collections::BTreeSet;

use super::army::{MovePattern, PieceKind, Unit};
use crate::presentation::{InputTarget, SelectionResult, Viewer};
use crate::test_support::TestGame;
use crate::view::MoveInput;
use crate::{Bot, Level, Seat, Session};

const BLUE_ARMY: &str = "A0@a4 A1@b4 A2@c4 A3@d4 A5@e4 A6@f4 A7@g4 A8@h4 LATA@b3 ABSP@c3 SPLA@d3 \
    SPPR@e3 PRNI@f3 NIAB@g3 SE@d2 MO@e2";
const RED_ARMY: &str = "A0@j8 A1@i8 A2@h8 A3@g8 A5@f8 A6@e8 A7@d8 A8@c8 LASP@i9 KATA@h9 SPAB@g9 \
    TAAB@f9 ABNI@e9 NIKA@d9 SE@g10 MO@f10";

fn start_game() -> TestGame {
    TestGame::new("superpawn", "")
}

/// Adds a Red ant on a11, so that the game is not over.
fn load_position(position: &str) -> TestGame {
    TestGame::from_position("superpawn", "", &format!("a11=2A3 {position}"))
}

fn count_moves_from(game: &TestGame, cell: &str) -> usize {
    game.0.legal_moves().unwrap().iter().filter(|token| token.starts_with(cell)).count()
}

/// Selects each of `input_names`: a cell if it parses as one, otherwise a choice.
fn select_inputs(game: &mut TestGame, move_input: &mut MoveInput, input_names: &str) {
    for name in input_names.split(' ') {
        let input = super::board::parse_cell(name)
            .map_or(InputTarget::choice(name.to_owned()), InputTarget::Cell);
        match move_input.select(input) {
            SelectionResult::Complete(intent) => intent.apply_to(&mut game.0),
            selection => assert_eq!(selection, SelectionResult::Pending, "{name}"),
        }
    }
}

fn describe_draft_cell(move_input: &MoveInput, cell: &str) -> String {
    let cell = super::board::parse_cell(cell).unwrap();
    move_input.draft_scene.as_ref().unwrap().describe_cell(cell)
}

#[test]
fn every_ant_has_seven_directions_and_a_unique_pattern() {
    let mut distinct_patterns = BTreeSet::new();
    for seat in Seat::all(2) {
        for kind in PieceKind::all().filter(|kind| kind.is_ant()) {
            let [MovePattern::Step(move_directions), MovePattern::Step(capture_directions)] =
                (Unit { seat, kind }).patterns()
            else {
                panic!("expected both patterns of an ant to be steps")
            };
            assert_eq!(move_directions.count_ones() + capture_directions.count_ones(), 7);
            assert!(distinct_patterns.insert((move_directions, capture_directions)));
        }
    }
}

#[test]
fn placement_validates_rank_group_quota_and_occupancy() {
    let game = start_game().play_tokens("A0@a4 PRNI@c3");
    assert!(game.rejection_reason("A1@a3").contains("rank 4"));
    assert!(game.rejection_reason("A1@a4").contains("taken"));
    assert!(game.rejection_reason("A0@b4").contains("already"));
    assert!(game.rejection_reason("LANI@d3").contains("group"));
    assert!(game.rejection_reason("KATA@d3").contains("no piece"));
    assert!(game.rejection_reason("a4-a5").contains("both armies"));
}

#[test]
fn the_armies_are_hidden_until_red_has_finished() {
    let count_visible_pieces = |game: &TestGame, viewer| {
        game.0.view().snapshot(game.0.view().step_count()).build_scene(viewer).pieces.len()
    };
    let game = start_game().play_tokens(BLUE_ARMY);
    assert_eq!(game.mover_number(), Some(2));
    assert_eq!(count_visible_pieces(&game, Viewer::Seat(Seat::SECOND)), 0);
    assert_eq!(count_visible_pieces(&game, Viewer::Seat(Seat::FIRST)), 16);
    let game = game.play_tokens(RED_ARMY);
    assert_eq!((game.mover_number(), count_visible_pieces(&game, Viewer::Public)), (Some(1), 32));
    assert!(!game.0.view().is_hidden(0, Viewer::Public));
}

#[test]
fn draft_supports_place_swap_and_remove_without_playing_moves() {
    let mut game = start_game();
    let mut move_input = game.0.view().move_input().unwrap();
    select_inputs(&mut game, &mut move_input, "A0 a4 b4 A9 a4 b4 e2 SE e2 f2 c3 LATA c3 remove");
    let descriptions = ["a4", "b4", "f2", "c3"].map(|cell| describe_draft_cell(&move_input, cell));
    assert_eq!(
        descriptions,
        ["Blue Patroller ant (A9)", "Blue Sidestepper ant (A0)", "Blue Sexton (SE)", "empty"]
    );
    assert_eq!(
        move_input.draft_scene.as_ref().unwrap().trays[0].label,
        "Ants, group 1: 3 to choose"
    );
    assert!(
        game.0.moves().is_empty() && !move_input.selector.is_next(&InputTarget::choice("ready"))
    );
    select_inputs(&mut game, &mut move_input, "suggest ready");
    assert_eq!(
        (game.mover_number(), game.code_at("a4"), game.code_at("f2")),
        (Some(2), "1A9".into(), "1SE".into())
    );
}

#[test]
fn each_seed_gives_a_distinct_complete_draft_and_shuffle_changes_it() {
    let mut armies = BTreeSet::new();
    for seed in 0..8 {
        let mut game = start_game();
        game.0.set_seed(seed);
        let resume_input = |tokens: &[String]| {
            let mut move_input = game.0.view().move_input().unwrap();
            move_input.resume_draft(tokens);
            move_input
        };
        let initial_draft = resume_input(&[]).draft_tokens();
        assert_eq!(initial_draft.len(), 16);
        for mut move_input in [resume_input(&[]), resume_input(&initial_draft)] {
            assert!(move_input.selector.is_next(&InputTarget::choice("ready")));
            move_input.select(InputTarget::choice("suggest"));
            assert_ne!(move_input.draft_tokens(), initial_draft);
        }
        assert!(armies.insert(initial_draft));
    }
}

#[test]
fn piece_titles_are_unique() {
    let units = Seat::all(2).flat_map(|seat| PieceKind::all().map(move |kind| Unit { seat, kind }));
    let titles: BTreeSet<_> = units.map(super::figures::format_title).collect();
    assert_eq!(titles.len(), 2 * 20 + 2);
}

#[test]
fn unplaced_piece_can_replace_one_of_its_group() {
    let mut game = start_game();
    let mut move_input = game.0.view().move_input().unwrap();
    select_inputs(&mut game, &mut move_input, "c3 PRNI suggest c3 LANI ready");
    assert_eq!(game.code_at("c3"), "1LANI");
}

#[test]
fn bots_block_both_lines_to_their_citadel_with_distinct_armies() {
    let mut armies = BTreeSet::new();
    for seed in 0..20 {
        let mut game = start_game();
        for _ in 0..2 {
            let plan = game.0.plan(&Bot::new(Level::new(1).unwrap(), seed, &|| 0.0));
            game = game.play_tokens(&plan.join(" "));
        }
        assert!(["b4", "f4", "i8", "e8"].iter().all(|cell| game.code_at(cell).contains('A')));
        armies.insert(game.0.position());
    }
    assert_eq!(armies.len(), 20);
}

#[test]
fn each_jumper_has_the_expected_leap_count() {
    for (code, expected_count) in [("1NIAB", 8), ("1TALA", 16), ("1SPLA", 16)] {
        assert_eq!(count_moves_from(&load_position(&format!("e6={code}")), "e6"), expected_count);
    }
    assert!(load_position("e6=1SPLA e7=grave f7=2A0").is_legal("e6-e8"));
}

#[test]
fn superpawn_has_separate_move_and_capture_patterns() {
    let game = load_position("e4=1NIPR f6=2A0 h7=2A1");
    assert!(game.is_legal("e4-d6") && game.is_legal("e4xh7"));
    assert!(game.rejection_reason("e4-f6").contains("cannot take"));
    assert!(game.rejection_reason("e4-f5").contains("only to take"));
}

#[test]
fn red_directions_are_rotated_180_degrees() {
    let game = load_position("turn=2 e6=2LASP j1=1A0");
    assert!(game.is_legal("e6-e1") && game.is_legal("e6-g8") && !game.is_legal("e6-e7"));
}

#[test]
fn capture_leaves_a_grave_that_blocks_rides_and_landings() {
    let game = load_position("e4=1A1 e5=2A0 e2=1LATA d4=1A3").play_tokens("e4-e5");
    assert_eq!((game.last_token(), game.code_at("e4").as_str()), ("e4xe5", "grave"));
    let game = game.play_tokens("a11-b11 e5-f5 b11-a11");
    assert!(game.rejection_reason("d4-e4").contains("land on a grave"));
    assert!(game.rejection_reason("e2-e6").contains("pass through"));
}

#[test]
fn sexton_removes_a_grave_permanently_and_never_captures_a_piece() {
    let game = load_position("e2=1SE e5=grave g2=2A0");
    assert!(game.rejection_reason("e2-g2").contains("only graves") && !game.is_legal("e2-e6"));
    assert_eq!(game.play_tokens("e2-e5").0.board().len(), 3);
}

#[test]
fn the_mortician_reburies_on_any_empty_square_but_a_citadel() {
    let game = load_position("c2=1MO c4=grave");
    assert_eq!(count_moves_from(&game, "c2-c4@"), 108);
    assert!(game.is_legal("c2-c4@c2") && !game.is_legal("c2-c4") && !game.is_legal("c2-c4@c4"));
    assert!(game.rejection_reason("c2-c4@i12").contains("citadel"));
    assert!(game.rejection_reason("c2-c4@a11").contains("empty"));
    assert_eq!(game.play_tokens("c2-c4@e6").code_at("e6"), "grave");
}

#[test]
fn a_citadel_is_entered_by_a_moving_step_and_never_by_its_owner() {
    assert_eq!(
        load_position("d7=1SE").play_tokens("d7-i12").winners_and_reason(),
        Some((vec![1], "citadel"))
    );
    assert!(
        load_position("h9=1TALA").is_legal("h9-i12")
            && !load_position("h11=1A0").is_legal("h11-i12")
    );
    assert!(load_position("b5=1SE").rejection_reason("b5-b0").contains("own citadel"));
}

#[test]
fn a_threat_to_the_citadel_is_announced() {
    let scene = load_position("turn=2 d7=1SE").0.view().snapshot(0).build_scene(Viewer::Public);
    assert!(scene.notice.unwrap().contains("Sexton on d7"));
}

#[test]
fn a_seat_with_no_piece_or_no_move_loses() {
    assert_eq!(
        load_position("a10=1A1").play_tokens("a10-a11").winners_and_reason(),
        Some((vec![1], "no-pieces"))
    );
    let game = load_position("a10=grave b10=grave c11=1A1").play_tokens("c11-b11");
    assert_eq!(game.winners_and_reason(), Some((vec![1], "no-move")));
}

#[test]
fn only_capturing_a_piece_resets_the_quiet_count_and_a_win_takes_precedence() {
    let get_result_after = |token| {
        load_position("quiet=99 i2=1SE i1=grave c2=1MO c4=grave e4=1A1 e5=2A0")
            .play_tokens(token)
            .winners_and_reason()
    };
    assert_eq!(
        [get_result_after("i2-i1"), get_result_after("c2-c4@c2")],
        [Some((vec![], "quiet")), Some((vec![], "quiet"))]
    );
    assert_eq!(
        [get_result_after("e4-e5"), get_result_after("i2-i12")],
        [None, Some((vec![1], "citadel"))]
    );
    assert_eq!(
        load_position("quiet=98 c2=1MO c4=grave").play_tokens("c2-c4@c2").winners_and_reason(),
        None
    );
}

#[test]
fn completed_setup_counts_for_repetition() {
    let repeating_moves = "d2-d1 g10-g11 d1-d2 g11-g10";
    let game =
        start_game().play_tokens(BLUE_ARMY).play_tokens(RED_ARMY).play_tokens(repeating_moves);
    assert_eq!(game.winners_and_reason(), None);
    assert_eq!(
        game.play_tokens(repeating_moves).winners_and_reason(),
        Some((vec![], "repetition"))
    );
}

#[test]
fn invalid_positions_are_rejected_with_a_reason() {
    for (text, expected_message) in [
        ("b0=1SE a9=2SE", "own citadel"),
        ("i12=grave", "never holds"),
        ("a1=1SE a2=1SE", "only once"),
        ("a1=1SE", "Red has no piece"),
        ("i12=1SE a9=2SE", "already won"),
        ("phase=setup a1=1A0", "own rank"),
        ("phase=setup a8=2A0", "before Red"),
        ("a0=1SE", "no \"a0\""),
    ] {
        let error = Session::from_position("superpawn", "", text).err().unwrap().to_string();
        assert!(error.contains(expected_message), "{text}: {error}");
    }
}
