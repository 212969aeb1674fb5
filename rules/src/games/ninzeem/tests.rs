use fastrand::Rng;

use super::position::{Action, Phase, Position};
use super::squares::{Occupant, Squares};
use super::{CHESS, CUBES};
use crate::Session;
use crate::common::chess::Role;
use crate::common::chess::bits::{cells, has_cell};
use crate::common::cubes::Aspect;
use crate::geometry::Cell;
use crate::presentation::Viewer;
use crate::test_support::TestGame;

/// Cubes are at home on dark squares such as a1.
fn load_position(position: &str) -> TestGame {
    TestGame::from_position("ninzeem", "", position)
}

fn load_with_cubes_to_move(position: &str) -> TestGame {
    load_position(&format!("turn=2 {position}"))
}

fn get_notice(position: &str) -> String {
    load_position(position)
        .0
        .view()
        .snapshot(0)
        .build_scene(Viewer::Public)
        .notice
        .unwrap_or_default()
}

#[test]
fn either_side_can_start() {
    let game = TestGame::new("ninzeem", "first=cubes");
    assert_eq!((game.mover_number(), game.0.board().len()), (Some(2), 24));
    assert_eq!([game.code_at("a7"), game.code_at("a8"), game.code_at("e1")], ["2O", "", "1K"]);
}

#[test]
fn the_first_capture_must_crown_on_one_of_two_squares() {
    let create_game = || load_with_cubes_to_move("h1=1K c4=1N c5=2O");
    assert!(!create_game().is_legal("c5-c4") && !create_game().is_legal("c5-c4@c3=X"));
    let (cube_square_game, piece_square_game) =
        (create_game().play_tokens("c5-c4@c4=X"), create_game().play_tokens("c5-c4@c3"));
    assert_eq!([cube_square_game.code_at("c4"), cube_square_game.code_at("c3")], ["2XN", ""]);
    assert_eq!([piece_square_game.code_at("c4"), piece_square_game.code_at("c3")], ["", "2ON"]);
}

#[test]
fn first_capture_crowns_and_later_captures_convert() {
    let game_after_push =
        load_with_cubes_to_move("h1=1K c7=2O c6=1N c5=2H c4=1B").play_tokens("c7-c6@c5");
    assert_eq!(
        [
            game_after_push.code_at("c5"),
            game_after_push.code_at("c4"),
            game_after_push.code_at("c3")
        ],
        ["2ON", "2H", "2B"]
    );
    let game_after_jump =
        load_with_cubes_to_move("h1=1K a7=2X b6=1N d4=1B").play_tokens("a7-c5-e3@e3");
    assert_eq!(
        [
            game_after_jump.code_at("e3"),
            game_after_jump.code_at("b6"),
            game_after_jump.code_at("d4")
        ],
        ["2XN", "", "2B"]
    );
}

#[test]
fn the_crown_cannot_be_made_on_an_attacked_square() {
    let game = load_with_cubes_to_move("h1=1K c4=1N c5=2O h3=1R");
    assert!(game.is_legal("c5-c4@c4") && !game.is_legal("c5-c4@c3"));
    assert!(
        load_with_cubes_to_move("h1=1K c4=1N c5=2O c1=1R")
            .rejection_reason("c5-c4@c4")
            .contains("both")
    );
}

#[test]
fn the_crowned_cube_removes_as_a_piece_and_converts_as_a_cube() {
    let create_game = || load_with_cubes_to_move("h1=1K c4=1N c5=2OR");
    assert_eq!(create_game().play_tokens("Kc5-c4=H").0.board().len(), 2);
    assert_eq!(create_game().play_tokens("c5-c4").code_at("c3"), "2N");
}

#[test]
fn cubes_check_by_jumps_by_hops_on_dark_and_by_pushes_onto_dark() {
    assert!(get_notice("e3=1K a7=2X b6=1P d4=2O").is_empty());
    assert!(get_notice("d4=1K a7=2X b6=1P").contains("jump the king, by way of c5"));
    assert!(get_notice("a1=1K h8=2X").contains("jump the king"));
    assert!(get_notice("d4=1K d5=2H").contains("hop the king"));
    assert!(get_notice("e4=1K e5=2H").is_empty());
    assert!(get_notice("e4=1K e5=1P e6=2O").contains("push the king onto e3"));
    assert!(get_notice("d4=1K d5=2O").is_empty() && get_notice("d1=1K d2=2O").is_empty());
}

#[test]
fn hopper_check_needs_an_empty_origin_and_landing() {
    assert!(get_notice("a1=1K b1=1N a3=1P a4=2H").is_empty());
    assert!(get_notice("a1=1K a3=1P a4=2H").contains("hop the king"));
}

#[test]
fn a_chain_may_pass_through_check_but_not_end_in_it() {
    let game = load_with_cubes_to_move("h1=1K d8=2ON a7=2X b6=2O d4=1R");
    assert!(game.is_legal("a7-c5-e3") && !game.is_legal("a7-c5"));
}

#[test]
fn a_pawn_that_is_pushed_to_its_last_rank_is_a_queen_before_check_is_tested() {
    assert_eq!(
        load_with_cubes_to_move("h1=1K c6=2O c7=1P").play_tokens("c6-c7").code_at("c8"),
        "1Q"
    );
    assert!(
        load_with_cubes_to_move("h1=1K c6=2O c7=1P h8=2HN")
            .rejection_reason("c6-c7")
            .contains("queen on c8")
    );
    assert_eq!(
        load_with_cubes_to_move("h3=1K c3=2O c2=1P").play_tokens("c3-c2@c1").code_at("c1"),
        "2OQ"
    );
}

#[test]
fn crowned_pawn_double_steps_and_promotes_without_en_passant() {
    assert!(!load_with_cubes_to_move("h1=1K d7=2OP e5=1P").play_tokens("Kd7-d5").is_legal("e5-d6"));
    assert!(
        load_with_cubes_to_move("h1=1K d7=2P h8=2ON e5=1P").play_tokens("d7-d5").is_legal("e5-d6")
    );
    assert!(!load_position("h1=1K e2=1P d4=2OP").play_tokens("e2-e4").is_legal("Kd4-e3"));
    assert_eq!(
        load_with_cubes_to_move("h3=1K b2=2OP").play_tokens("Kb2-b1=N=H").code_at("b1"),
        "2HN"
    );
}

#[test]
fn a_king_that_is_pushed_and_a_rook_that_is_captured_lose_their_castling_rights() {
    let create_game = || load_with_cubes_to_move("e1=1K h1=1R d1=2O");
    assert!(create_game().play_tokens("d1-c1").is_legal("e1-g1"));
    assert!(
        create_game().play_tokens("d1-e1 f1-f2 e1-d1 f2-e1").0.position().contains("castling=-")
    );
    let game_after_capture =
        load_with_cubes_to_move("e1=1K a1=1R h1=1R b1=2H b8=2ON d1=1N").play_tokens("b1^a1-a2");
    assert!(
        game_after_capture.code_at("a1") == "2R"
            && game_after_capture.is_legal("e1-g1")
            && !game_after_capture.0.position().contains("castling")
    );
}

#[test]
fn castling_through_a_cube_check_is_illegal() {
    assert!(load_position("e1=1K h1=1R a8=2O").is_legal("e1-g1"));
    assert!(load_position("e1=1K h1=1R g2=2X").rejection_reason("e1-g1").contains("through"));
}

#[test]
fn capturing_every_cube_or_checkmating_wins() {
    assert_eq!(
        load_position("h1=1K a1=1R a7=2O").play_tokens("a1-a7").winners_and_reason(),
        Some((vec![1], "no-cubes"))
    );
    let checkmate_game = load_position("quiet=99 h1=1K a7=1R b1=1R h8=2OP").play_tokens("b1-b8");
    assert_eq!(checkmate_game.winners_and_reason(), Some((vec![1], "checkmate")));
    assert_eq!(
        load_position("h1=1K g1=1R a7=1R h8=2OP").play_tokens("a7-b7").winners_and_reason(),
        Some((vec![], "stalemate"))
    );
}

#[test]
fn only_captures_and_plain_pawns_reset_the_quiet_count() {
    let get_result_after = |token| {
        load_with_cubes_to_move("quiet=99 h1=1K a7=2OP g7=2P c5=2O c4=1N e6=2O e5=1P")
            .play_tokens(token)
            .winners_and_reason()
    };
    assert_eq!([get_result_after("g7-g6"), get_result_after("c5-c4")], [None, None]);
    assert_eq!(
        [get_result_after("Ka7-a6"), get_result_after("e6-e5")],
        [Some((vec![], "quiet")), Some((vec![], "quiet"))]
    );
}

#[test]
fn invalid_positions_are_rejected_with_a_reason() {
    for (text, expected_message) in [
        ("a7=2O", "one king"),
        ("e1=1K e8=2K", "cannot stand"),
        ("e1=1K a7=2OP b8=2XN", "one cube"),
        ("e1=1K a7=2O b8=2N", "crowned"),
        ("e1=1K a8=1P a7=2O", "last rank"),
        ("turn=2 d4=1K d5=2H", "not to move"),
    ] {
        let error = Session::from_position("ninzeem", "", text).err().unwrap().to_string();
        assert!(error.contains(expected_message), "{error}");
    }
}

/// A dense random board with the cubes to move. The position may be illegal.
fn create_random_position(rng: &mut Rng) -> Position {
    let mut free_cells: Vec<_> = (0..64).map(Cell).collect();
    rng.shuffle(&mut free_cells);
    let mut squares = Squares::default();
    for (index, &cell) in free_cells[..rng.usize(10..22)].iter().enumerate() {
        let (aspect, role) = (Aspect::ALL[rng.usize(..3)], Role::ALL[rng.usize(1..5)]);
        let occupant = match index {
            0 => Occupant::Piece(CHESS, Role::King),
            1 if rng.bool() => Occupant::Crowned(aspect, role),
            _ if index % 2 == 0 => Occupant::Cube(aspect),
            _ => Occupant::Piece(CHESS, role),
        };
        squares.put_occupant(cell, occupant);
    }
    Position { squares, seat: CUBES, phase: Phase::Choosing, quiet_turn_count: 0 }
}

fn list_initial_cube_actions(position: &Position) -> Vec<Action> {
    let mut actions = Vec::new();
    cells(position.squares.cubes()).for_each(|from| {
        position.for_each_initial_action(from, &mut |action| actions.push(action))
    });
    actions
}

/// Whether `action` or any continuation of it satisfies `predicate`, by exhaustive search.
fn has_matching_path(
    position: &Position,
    action: Action,
    predicate: &dyn Fn(&Position, Action) -> bool,
) -> bool {
    let (next_position, mut leaps) = (position.with_action(action), Vec::new());
    if let Some(moving_cube) = next_position.moving_cube() {
        next_position.for_each_next_leap(moving_cube, moving_cube.cell, |leap| {
            leaps.push(Action::Leap { from: moving_cube.cell, leap })
        });
    }
    predicate(position, action)
        || leaps.into_iter().any(|leap| has_matching_path(&next_position, leap, predicate))
}

#[test]
fn flood_fill_check_detection_agrees_with_brute_force() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..3_000 {
        let position = create_random_position(&mut rng);
        let king = position.squares.king(CHESS).unwrap();
        let is_king_capture =
            |position: &Position, action| has_cell(position.find_captures(action), king);
        let can_capture = list_initial_cube_actions(&position)
            .into_iter()
            .any(|action| has_matching_path(&position, action, &is_king_capture));
        assert_eq!(position.squares.is_check(CHESS), can_capture);
        assert_eq!(position.squares.find_threat(CHESS).is_some(), can_capture);
    }
}

#[test]
fn leap_is_legal_exactly_when_some_chain_completes_it() {
    let mut rng = Rng::with_seed(2);
    let can_stop_after = |position: &Position, action| {
        let next_position = position.with_action(action);
        next_position.moving_cube().is_some_and(|moving_cube| next_position.can_stop(moving_cube))
    };
    for _ in 0..3_000 {
        let mut position = create_random_position(&mut rng);
        let mut leaps = list_initial_cube_actions(&position);
        leaps.retain(|action| matches!(action, Action::Leap { .. }));
        while let Some(&chosen_leap) = rng.choice(&leaps) {
            for leap in leaps.drain(..) {
                assert_eq!(
                    position.can_complete(leap),
                    has_matching_path(&position, leap, &can_stop_after)
                );
            }
            position = position.with_action(chosen_leap);
            let moving_cube = position.moving_cube().unwrap();
            position.for_each_next_leap(moving_cube, moving_cube.cell, |leap| {
                leaps.push(Action::Leap { from: moving_cube.cell, leap })
            });
        }
    }
}

#[test]
fn two_square_king_move_from_another_square_is_not_castling() {
    let game = load_position("c1=1K h2=1P a7=2O");
    let reason = game.rejection_reason("c1-a1");
    assert!(reason.contains("king") && !reason.to_lowercase().contains("castl"), "{reason}");
}
