use crate::presentation::{Cell, Viewer};
use crate::test_support::TestGame;
use crate::view::Intent;
use crate::{Bot, Level, Session};

fn create_game(position: &str) -> TestGame {
    TestGame::from_position("martian", "", position)
}

/// A wedge board with a pawn on each zone's `12`, so that none is empty.
fn create_wedge_game(seat_count: u8, position: &str) -> TestGame {
    let pawns: String =
        (0..seat_count).map(|zone| format!(" {}12=P", char::from(b'a' + zone))).collect();
    TestGame::from_position(
        "martian",
        &format!("players={seat_count}"),
        &(position.to_owned() + &pawns),
    )
}

fn has_field(game: &TestGame, field: &str) -> bool {
    game.0.position().split(' ').any(|entry| entry == field)
}

#[test]
fn piece_that_crosses_the_canal_changes_owner() {
    let game = create_game("d3=D a1=P a8=P").play_tokens("d3-d5");
    assert!(game.is_legal("d5-d7"));
    assert!(game.rejection_reason("a1-b2").contains("South's zone"));
}

#[test]
fn each_kind_follows_its_move_pattern_and_cannot_jump() {
    let game = create_game("a1=Q b2=D b3=P a8=P");
    assert!(game.is_legal("a1-a8") && game.is_legal("b2-d2") && game.is_legal("b3-c4"));
    assert!(game.rejection_reason("b3-b4").contains("diagonally"));
    assert!(game.rejection_reason("b2-c3").contains("row or column"));
    assert!(game.rejection_reason("b2-b4").contains("jump"));
    assert!(game.rejection_reason("a1-b2").contains("outside your own zone"));
}

#[test]
fn a_capture_scores_the_captured_piece() {
    let game = create_game("b4=P a1=P c5=Q").play_tokens("b4-c5");
    assert_eq!((game.last_token(), game.code_at("c5").as_str()), ("b4xc5", "P"));
    assert!(has_field(&game, "captured=Q,"));
}

#[test]
fn crossing_cannot_be_undone_immediately() {
    let game = create_game("d3=D a1=P a8=P").play_tokens("d3-d5");
    assert!(game.rejection_reason("d5-d3").contains("No undo") && game.is_legal("d5-d4"));
    assert!(game.play_tokens("a8-b7 a1-b2").is_legal("d5-d3"));
}

#[test]
fn undo_restriction_applies_only_to_two_players() {
    assert!(create_wedge_game(3, "a41=D").play_tokens("a41-b14").is_legal("b14-a41"));
}

#[test]
fn pieces_merge_only_into_a_kind_that_the_zone_lacks() {
    assert_eq!(create_game("a1=D a3=P a8=Q").play_tokens("a1-a3").code_at("a3"), "Q");
    assert_eq!(create_game("a1=D b2=P a8=Q").play_tokens("b2-a1").code_at("a1"), "Q");
    assert_eq!(create_game("a1=P b2=P d1=Q a8=D").play_tokens("a1-b2").code_at("b2"), "D");
    assert!(create_game("a1=D a3=P d1=Q a8=Q").rejection_reason("a1-a3").contains("queen"));
    assert!(create_game("a1=P b2=P d1=D a8=Q").rejection_reason("a1-b2").contains("drone"));
    assert!(!create_game("a1=D a2=D a8=Q").is_legal("a1-a2"));
}

#[test]
fn a_promotion_scores_nothing_and_resets_no_count() {
    let game = create_game("quiet=9 clock=4 a1=P b2=P a8=Q").play_tokens("a1-b2");
    assert_eq!(game.last_token(), "a1-b2");
    assert_eq!(game.0.position(), "turn=2 clock=3 quiet=10 b2=D a8=Q");
}

#[test]
fn a_diagonal_crosses_the_centre_into_zones_that_are_not_neighbours() {
    for (seat_count, reachable_zones) in [(3, ""), (5, "cd"), (6, "cde")] {
        let (pawn_game, queen_game) =
            (create_wedge_game(seat_count, "a44=P"), create_wedge_game(seat_count, "a22=Q"));
        for zone in "bcdef".chars() {
            assert_eq!(
                pawn_game.is_legal(&format!("a44-{zone}44")),
                reachable_zones.contains(zone)
            );
            assert_eq!(
                queen_game.is_legal(&format!("a22-{zone}11")),
                reachable_zones.contains(zone)
            );
        }
    }
}

#[test]
fn two_rays_to_one_cell_give_one_move_that_needs_only_one_unblocked() {
    let moves = create_wedge_game(3, "a34=Q").0.legal_moves().unwrap();
    assert_eq!(moves.iter().filter(|token| *token == "a34-b43").count(), 1);
    assert!(create_wedge_game(3, "a34=Q a44=P").is_legal("a34-b43"));
    assert!(create_wedge_game(3, "a34=Q c44=P").is_legal("a34-b43"));
    assert!(!create_wedge_game(3, "a34=Q a44=P c44=P").is_legal("a34-b43"));
}

#[test]
fn an_empty_zone_ends_the_game_and_the_mover_wins_a_tie() {
    let get_result = |captures_text| {
        create_game(&format!("captured={captures_text} a4=P a8=Q"))
            .play_tokens("a4-b5")
            .winners_and_reason()
    };
    assert_eq!(get_result("Q,DP"), Some((vec![1], "empty-zone")));
    assert_eq!(get_result("D,Q"), Some((vec![2], "empty-zone")));
}

#[test]
fn tied_seats_other_than_the_mover_share_the_win() {
    let game = TestGame::from_position("martian", "players=3", "captured=P,D,PP a41=D b11=P c11=P");
    assert_eq!(game.play_tokens("a41-b14").winners_and_reason(), Some((vec![2, 3], "empty-zone")));
}

#[test]
fn clock_runs_for_seven_moves_and_a_capture_resets_it() {
    let game = create_game("captured=,P a1=D d4=D a8=D d5=P")
        .play_tokens("clock a1-a2 a8-a7 a2-a1 a7-a8 a1-a2 a8-a7");
    assert!(has_field(&TestGame(game.0.clone()).play_tokens("d4-d5"), "clock=7"));
    assert_eq!(game.play_tokens("a2-a1").winners_and_reason(), Some((vec![2], "clock")));
    assert!(has_field(&create_wedge_game(5, "").play_tokens("clock"), "clock=19"));
}

#[test]
fn the_clock_is_called_once_and_never_without_limits() {
    assert!(
        TestGame::new("martian", "")
            .play_tokens("clock")
            .rejection_reason("clock")
            .contains("already")
    );
    assert!(
        TestGame::new("martian", "limits=off").rejection_reason("clock").contains("without limits")
    );
}

#[test]
fn clock_call_preserves_the_turn_undo_restriction_and_quiet_count() {
    let game = create_game("quiet=98 d3=D a1=P a8=P").play_tokens("d3-d5 clock");
    assert_eq!(game.mover_number(), Some(2));
    assert!(!game.is_legal("d5-d3") && has_field(&game, "quiet=99"));
    assert_eq!(game.play_tokens("a8-b7").winners_and_reason(), Some((vec![], "quiet")));
}

#[test]
fn only_a_capture_resets_the_quiet_count() {
    let position = "quiet=99 a4=D d4=P a5=P a8=P";
    assert_eq!(create_game(position).play_tokens("a4-a5").winners_and_reason(), None);
    assert_eq!(
        create_game(position).play_tokens("d4-c5").winners_and_reason(),
        Some((vec![], "quiet"))
    );
    assert_eq!(
        TestGame::from_position("martian", "limits=off", position)
            .play_tokens("d4-c5")
            .winners_and_reason(),
        None
    );
}

#[test]
fn empty_zone_takes_precedence_over_both_limits() {
    let game = create_game("quiet=99 clock=1 a4=P a8=Q").play_tokens("a4-b5");
    assert_eq!(game.winners_and_reason(), Some((vec![1], "empty-zone")));
}

#[test]
fn invalid_positions_are_rejected() {
    let fields = ["captured=Q", "captured=é,", "clock=8", "crossed=a1-a8", "crossed=a5-a1", "e1=P"];
    for field in fields {
        let text = format!("{field} a1=P a8=P");
        assert!(Session::from_position("martian", "", &text).is_err(), "{field}");
    }
    assert!(Session::from_position("martian", "", "turn=1").is_err());
    assert!(Session::from_position("martian", "limits=off", "clock=3 a1=P a8=P").is_err());
}

#[test]
fn moving_a_pyramid_preserves_its_colour() {
    let get_figure = |game: &TestGame, name| {
        let snapshot = game.0.view().snapshot(game.0.view().step_count());
        let cell: Cell = snapshot.build_layout().find_cell(name).unwrap();
        snapshot.build_scene(Viewer::Public).piece_at(cell).unwrap().figure.clone()
    };
    let game = TestGame::new("martian", "");
    let initial_figure = get_figure(&game, "d3");
    assert_ne!(initial_figure, get_figure(&game, "b1"));
    assert_eq!(initial_figure, get_figure(&game.play_tokens("d3-d5"), "d5"));
}

#[test]
fn a_player_is_warned_before_ending_a_lost_game() {
    let count_warnings = |position| {
        let move_input = create_game(position).0.view().move_input().unwrap();
        let has_warning = |intent: &Intent| move_input.preview_intent(intent).warning.is_some();
        move_input.selector.options().iter().filter(|option| has_warning(&option.value)).count()
    };
    assert_eq!(
        [count_warnings("captured=,P a4=P a8=P"), count_warnings("captured=P, a4=P a8=P")],
        [2, 0]
    );
}

#[test]
fn clock_is_a_secondary_choice_until_play_has_stalled() {
    for (quiet_turn_count, is_secondary) in [(0, true), (11, true), (12, false)] {
        let game = create_game(&format!("quiet={quiet_turn_count} a1=P a8=P"));
        assert_eq!(
            game.0.view().move_input().unwrap().describe_choice("clock").is_secondary,
            is_secondary
        );
    }
}

#[test]
fn bot_calls_the_clock_only_when_leading_a_stalled_game() {
    let is_clock_called = |fields: &str| {
        let game = create_game(&format!("{fields} a1=P b1=P c1=P d1=P a8=P b8=P c8=P d8=P"));
        game.0.plan(&Bot::new(Level::new(3).unwrap(), 1, &|| 0.0))[0] == "clock"
    };
    assert!(is_clock_called("captured=Q, quiet=20"));
    assert!(
        !is_clock_called("captured=Q,")
            && !is_clock_called("captured=,Q quiet=20")
            && !is_clock_called("quiet=20")
    );
}

#[test]
fn multiplayer_bot_does_not_allow_an_opponent_a_winning_capture() {
    // The next seat's last piece could capture the drone, and so end the game in the lead.
    let position = "captured=D,P,, e2=D h1=P h4=P a2=Q a8=P b8=P h8=P g8=P";
    for seed in 0..5 {
        let game = TestGame::from_position("martian", "players=4", position);
        let plan = game.0.plan(&Bot::new(Level::new(3).unwrap(), seed, &|| 0.0));
        assert!(plan[0].starts_with("e2"), "{plan:?}");
    }
}
