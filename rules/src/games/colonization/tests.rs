use crate::presentation::{InputTarget, Viewer};
use crate::test_support::TestGame;
use crate::{Bot, Level, Session};

/// Seat 1's planet on b2, surrounded by all eight colonies.
const PLANET_WITH_EIGHT_COLONIES: &str = "b2=1P a1=1C b1=1C c1=1C a2=1C c2=1C a3=1C b3=1C c3=1C";

fn create_two_player_game(position: &str) -> TestGame {
    TestGame::from_position("colonization", "players=2", position)
}

fn create_three_player_game(position: &str) -> TestGame {
    TestGame::from_position("colonization", "players=3", position)
}

fn count_pieces(game: &TestGame) -> usize {
    game.0.board().len()
}

fn get_bot_move(game: &TestGame) -> String {
    game.0.plan(&Bot::new(Level::new(3).unwrap(), 1, &|| 0.0)).join(" ")
}

#[test]
fn board_size_grows_with_player_count() {
    for (options, square_count) in
        [("", 64), ("players=5", 128), ("players=9", 256), ("board=5x11", 55)]
    {
        assert_eq!(
            TestGame::new("colonization", options).0.perft(1),
            Ok(square_count),
            "{options}"
        );
    }
}

#[test]
fn out_of_range_option_error_names_the_option() {
    for option in ["board=3x8", "board=8x17", "board=8", "rounds=1", "rounds=2001", "minutes=601"] {
        let error = Session::new("colonization", option).err().unwrap().to_string();
        assert!(error.contains(option.split('=').next().unwrap()), "{error}");
    }
}

#[test]
fn a_first_turn_is_passed_only_on_a_full_board() {
    assert!(create_two_player_game("").rejection_reason("pass").contains("home planet first"));
    let full_board =
        format!("turn=3 {PLANET_WITH_EIGHT_COLONIES} d1=2P d2=2C d3=2C d4=2C c4=2C b4=2C a4=2C");
    let game = TestGame::from_position("colonization", "players=3 board=4x4", &full_board);
    assert_eq!(game.0.legal_moves().unwrap(), ["pass"]);
    assert_eq!(game.play_tokens("pass A@a1 pass").0.perft(1), Ok(7));
}

#[test]
fn only_a_home_planet_captures() {
    let game = create_two_player_game("c3=1P c4=1C d4=2C e5=2P");
    assert!(game.rejection_reason("c4-d4").contains("Only a home planet"));
    assert_eq!(game.play_tokens("c3-d4").last_token(), "c3xd4");
}

#[test]
fn production_consumes_its_materials_and_may_reuse_their_square() {
    let game = create_two_player_game(&format!("{PLANET_WITH_EIGHT_COLONIES} h8=2P"));
    assert!(game.rejection_reason("C@d2").contains("only 8 colonies"));
    assert!(game.rejection_reason("I@a1").contains("another 2 farms"));
    assert!(game.rejection_reason("A@d2").contains("next to"));
    let game = game.play_tokens("A@a1");
    assert_eq!((game.code_at("a1"), count_pieces(&game)), ("1A".into(), 3));
}

#[test]
fn piece_disconnected_by_a_move_or_capture_is_removed() {
    assert_eq!(
        count_pieces(&create_two_player_game("a1=1P b2=1C c3=1C h8=2P").play_tokens("b2-a2")),
        3
    );
    assert_eq!(
        count_pieces(&create_two_player_game("f5=1P h8=2P g7=2C f6=2C e6=2C").play_tokens("f5-f6")),
        3
    );
}

#[test]
fn movers_disconnected_pieces_are_removed_after_producing_or_firing() {
    assert_eq!(
        create_two_player_game(&format!("{PLANET_WITH_EIGHT_COLONIES} d4=1A h8=2P"))
            .play_tokens("P@a1")
            .code_at("d4"),
        ""
    );
    assert_eq!(
        create_two_player_game("a1=1P b2=1W c3=1C h8=2P").play_tokens("fire@b2").code_at("c3"),
        ""
    );
}

#[test]
fn move_that_disconnects_own_pieces_has_a_warning() {
    let game = create_two_player_game("a1=1P b2=1C c3=1C c4=1A h8=2P");
    let layout = game.0.view().snapshot(0).build_layout();
    let get_warning = |path: [&str; 2]| {
        let move_input = game.0.view().move_input().unwrap();
        let inputs = path.map(|name| InputTarget::Cell(layout.find_cell(name).unwrap()));
        let option =
            move_input.selector.options().iter().find(|option| option.targets == inputs).unwrap();
        move_input.preview_intent(&option.value).warning
    };
    assert!(get_warning(["b2", "a2"]).unwrap().contains("1 colony and 1 farm"));
    assert_eq!(get_warning(["c4", "d4"]), None);
}

#[test]
fn weapon_does_not_destroy_home_planets_or_its_own_society() {
    let game =
        create_two_player_game("a1=1P a2=1C b2=1W h8=2P g8=2P g7=2W h7=2C").play_tokens("fire@b2");
    assert_eq!(game.0.position(), "turn=2 round=1 a1=1P a2=1C g8=2P h8=2P");
}

#[test]
fn a_weapon_cannot_be_fired_once_time_is_up() {
    assert!(
        create_two_player_game("a1=1P b2=1W h8=2P")
            .play_tokens("time")
            .rejection_reason("fire@b2")
            .contains("time is up")
    );
    assert!(!create_two_player_game("round=300 a1=1P b2=1W h8=2P").is_legal("fire@b2"));
}

#[test]
fn joining_seat_plays_last_in_the_round_and_is_not_on_probation() {
    let game = create_two_player_game("turn=2 a1=1P b2=2P").play_tokens("join b2-a1");
    assert_eq!((game.winners_and_reason(), game.mover_number()), (None, Some(3)));
    assert_eq!(game.play_tokens("P@h8 pass pass").winners_and_reason(), None);
}

#[test]
fn join_is_rejected_at_twelve_seats() {
    let game = TestGame::new("colonization", "players=11").play_tokens("join");
    assert!(game.rejection_reason("join").contains("twelve"));
}

#[test]
fn seat_with_no_pieces_may_rejoin_or_is_skipped() {
    let position = "a1=1P b2=2P h8=3P";
    let game = create_three_player_game(position).play_tokens("a1-b2");
    assert!(game.is_legal("pass") && game.is_legal("P@e5"));
    let game = TestGame::from_position("colonization", "players=3 rejoin=off", position)
        .play_tokens("a1-b2");
    assert_eq!(game.mover_number(), Some(3));
}

#[test]
fn last_society_win_ignores_seats_on_probation() {
    let game = create_two_player_game("probation=2 a1=1P h8=2P").play_tokens("pass");
    assert_eq!(game.winners_and_reason(), Some((vec![1], "last-society")));
}

#[test]
fn a_seat_on_probation_must_clear_the_board_or_gain_a_second_planet() {
    let create_game =
        || create_two_player_game(&format!("probation=1,2 {PLANET_WITH_EIGHT_COLONIES} h8=2P"));
    assert_eq!(create_game().play_tokens("pass").winners_and_reason(), None);
    assert_eq!(
        create_game().play_tokens("P@a1").winners_and_reason(),
        Some((vec![1], "last-society"))
    );
    let game = create_two_player_game("probation=1 a1=1P b2=2P").play_tokens("a1-b2");
    assert_eq!(game.winners_and_reason(), Some((vec![1], "last-society")));
}

#[test]
fn no_last_society_win_before_every_seat_has_placed() {
    assert_eq!(
        create_three_player_game("a1=1P b2=2P").play_tokens("a1-b2").winners_and_reason(),
        None
    );
}

#[test]
fn sixteen_pieces_win_even_on_the_last_turn() {
    let society =
        PLANET_WITH_EIGHT_COLONIES.replace("a1=1C", "d1=1P d2=1A d3=1A a4=1I b4=1I c4=1W d4=1W");
    let game = create_two_player_game(&format!("time=up {society} h8=2P")).play_tokens("C@a1");
    assert_eq!(game.winners_and_reason(), Some((vec![1], "complete")));
}

#[test]
fn time_up_ends_the_game_after_the_round_and_a_seat_on_probation_can_win() {
    let game =
        create_three_player_game("turn=2 probation=3 a1=1P h1=2P h8=3P").play_tokens("time pass");
    assert!(!game.is_legal("time"));
    assert_eq!(game.play_tokens("C@g7").winners_and_reason(), Some((vec![3], "time")));
}

#[test]
fn tied_leaders_share_the_win_unless_all_seats_tie() {
    let get_result_after = |moves| {
        create_three_player_game("round=300 a1=1P h1=2P h8=3P")
            .play_tokens(moves)
            .winners_and_reason()
    };
    assert_eq!(get_result_after("C@a2 C@h2 pass"), Some((vec![1, 2], "time")));
    assert_eq!(get_result_after("pass pass pass"), Some((vec![], "time")));
}

#[test]
fn scene_has_a_timer_until_time_is_up() {
    let get_timer_seconds = |game: &TestGame| {
        game.0
            .view()
            .snapshot(game.0.view().step_count())
            .build_scene(Viewer::Public)
            .timer
            .map(|timer| timer.seconds)
    };
    let game = TestGame::new("colonization", "minutes=5");
    assert_eq!(get_timer_seconds(&game), Some(300));
    assert_eq!(get_timer_seconds(&game.play_tokens("time")), None);
    assert_eq!(get_timer_seconds(&TestGame::new("colonization", "")), None);
}

#[test]
fn invalid_position_is_rejected_with_a_reason() {
    for (options, text, expected_message) in [
        ("", "a1=1P c3=1C", "not joined"),
        ("", "a1=1P a2=1P a3=1P", "more than 2 home planets"),
        ("", "probation=1 a1=1P a2=1P", "not on probation"),
        ("", "probation=5", "probation"),
        ("", "seats=3", "seats"),
        ("", "round=0", "round"),
        ("", "round=301", "round"),
        ("rejoin=off", "probation=1", "out of the game"),
    ] {
        let error = Session::from_position("colonization", options, text).err().unwrap();
        assert!(error.to_string().contains(expected_message), "{error}");
    }
}

#[test]
fn a_bot_builds_a_second_planet_only_if_it_has_time_to_regrow() {
    let get_move_in_round = |round| {
        get_bot_move(&create_three_player_game(&format!(
            "round={round} {PLANET_WITH_EIGHT_COLONIES} h1=2P h8=3P"
        )))
    };
    assert!(get_move_in_round(10).starts_with("P@"));
    assert!(!get_move_in_round(296).contains('@'));
}

#[test]
fn bot_attacks_the_leader_rather_than_a_trailing_seat() {
    let game = create_three_player_game(
        "round=100 a1=1P d4=1P d5=2C d6=2C d7=2P e4=3I f4=3C g4=3P h4=3P h5=3I",
    );
    assert_eq!(get_bot_move(&game), "d4xe4");
}
