#[cfg(test)]
mod variants;

use crate::Session;
use crate::test_support::TestGame;

/// White is at home on light squares such as b1; a1 is dark.
fn load_position(position: &str) -> TestGame {
    TestGame::from_position("superial", "", position)
}

#[test]
fn each_seat_starts_with_pushers_on_the_home_squares_of_its_zone() {
    for (options, expected_count) in
        [("", 12), ("size=8", 16), ("size=10", 20), ("players=3", 18), ("players=6", 36)]
    {
        assert_eq!(TestGame::new("superial", options).0.board().len(), expected_count, "{options}");
    }
    let game = TestGame::new("superial", "");
    assert_eq!([game.code_at("b1"), game.code_at("a1"), game.code_at("a5")], ["1O", "", "2O"]);
}

#[test]
fn board_size_is_fixed_with_more_than_two_players() {
    assert!(Session::new("superial", "players=5 size=12").is_ok());
    for options in ["players=4 size=6", "size=13", "size=4"] {
        assert!(Session::new("superial", options).err().unwrap().to_string().contains("size"));
    }
}

#[test]
fn aspect_change_is_legal_only_on_an_away_square() {
    let game = load_position("b1=1O c3=1O f6=2O");
    assert!(game.is_legal("b1-a1=X") && game.is_legal("c3=H"));
    assert!(!game.is_legal("c3-c4=X") && !game.is_legal("b1=H"));
}

#[test]
fn an_aspect_is_written_only_when_it_changes() {
    let game = load_position("b1=1O c3=1O f6=2O");
    assert!(!game.is_legal("b1-a1=O") && !game.is_legal("c3=O"));
}

#[test]
fn a_push_captures_every_enemy_that_lands_on_the_pushers_colour() {
    let game = load_position("a2=1O b2=2H c2=2O d2=2X").play_tokens("a2-b2");
    assert_eq!(["b2", "c2", "d2", "e2"].map(|cell| game.code_at(cell)), ["1O", "1H", "2O", "1X"]);
    assert_eq!(game.last_token(), "a2xb2");
}

#[test]
fn push_off_the_board_is_illegal() {
    assert!(load_position("d2=1O e2=2O f2=2O").rejection_reason("d2-e2").contains("off the board"));
}

#[test]
fn push_does_not_capture_a_seat_of_the_same_core_colour() {
    let game =
        TestGame::from_position("superial", "players=3", "a2=1O b2=3O j10=2O").play_tokens("a2-b2");
    assert_eq!(game.code_at("c2"), "3O");
}

#[test]
fn a_glide_is_two_empty_squares_in_a_line_and_ends_the_move() {
    let game = load_position("c3=1H c5=2O f3=2O");
    assert!(game.is_legal("c3-e3"));
    assert!(!game.is_legal("c3-c5") && !game.is_legal("c3-d4") && !game.is_legal("c3-e3^f3-f4"));
}

#[test]
fn hop_continues_straight_left_or_right() {
    let game = load_position("c3=1H c4=1O f6=2O");
    assert!(["c3^c4-c5", "c3^c4-b4", "c3^c4-d4"].iter().all(|token| game.is_legal(token)));
}

#[test]
fn hopper_captures_only_on_its_own_colour() {
    assert_eq!(load_position("c3=1H c4=2O f6=2O").play_tokens("c3^c4-c5").code_at("c4"), "1O");
    assert_eq!(load_position("c2=1H c3=2O f6=2O").play_tokens("c2^c3-c4").code_at("c3"), "2O");
}

#[test]
fn no_cube_is_hopped_twice() {
    assert!(
        load_position("c3=1H c4=1O f6=2O").rejection_reason("c3^c4-c5^c4-d4").contains("twice")
    );
}

#[test]
fn hopper_never_revisits_a_square() {
    let game = load_position("c3=1H c4=1O d3=1O f6=2O");
    assert!(game.is_legal("c3^c4-d4^d3-e3"));
    assert!(game.rejection_reason("c3^c4-d4^d3-c3").contains("already stood"));
}

#[test]
fn slasher_captures_every_jumped_cube_and_may_change_direction() {
    let game = load_position("b1=1X c2=2O c4=2H f6=2O").play_tokens("b1-d3-b5");
    assert_eq!([game.code_at("c2"), game.code_at("c4")], ["1O", "1H"]);
}

#[test]
fn a_slasher_crosses_edges_and_corners() {
    assert!(load_position("a2=1X c5=2O").is_legal("a2-f3"));
    assert_eq!(load_position("a1=1X f6=2O c6=2O").play_tokens("a1-e5").code_at("f6"), "1O");
    assert!(!load_position("a2=1O c5=2O").is_legal("a2-f2"));
}

#[test]
fn a_slasher_jumps_a_cube_twice_but_not_three_times() {
    let game = load_position("a1=1X b2=2O c6=2O");
    assert!(game.rejection_reason("a1-c3-a1-c3").contains("three times"));
    assert_eq!(game.play_tokens("a1-c3-a1").last_token(), "a1xc3-a1");
}

#[test]
fn a_turn_must_change_the_board() {
    let away_game = load_position("a1=1X b2=1O c6=2O");
    assert!(!away_game.is_legal("a1-c3-a1") && away_game.is_legal("a1-c3-a1=H"));
    assert!(
        load_position("b1=1X c2=1O f6=2O").rejection_reason("b1-d3-b1").contains("must change")
    );
    assert!(load_position("b1=1X c2=1O a2=1O f6=2O").is_legal("b1-d3-b1-f3"));
}

#[test]
fn tokens_with_the_same_result_are_deduplicated() {
    let moves = load_position("a1=1X b2=1O c6=2O").0.legal_moves().unwrap();
    assert!(moves.contains(&"a1=H".into()) && !moves.contains(&"a1-c3-a1=H".into()));
}

#[test]
fn a_thrown_cube_goes_to_the_seat_of_its_colour() {
    let play_throw =
        |dice| TestGame::new("superial", "throws=1").play_tokens("throw").play_tokens(dice);
    assert_eq!(play_throw("dice:3,4,2").code_at("c4"), "1H");
    assert_eq!(play_throw("dice:3,4,4").code_at("c4"), "2X");
    assert_eq!(play_throw("dice:3,4,4").mover_number(), Some(2));
}

#[test]
fn a_cube_hit_by_a_throw_changes_aspect_but_not_seat() {
    assert_eq!(
        TestGame::new("superial", "throws=1").play_tokens("throw dice:2,1,5").code_at("b1"),
        "1H"
    );
}

#[test]
fn thrown_cube_of_an_eliminated_colour_goes_to_the_thrower() {
    let game = TestGame::from_position("superial", "players=3 throws=1", "a2=1O j9=3O")
        .play_tokens("throw dice:10,1,6");
    assert_eq!(game.code_at("j1"), "1O");
}

#[test]
fn throw_is_illegal_with_no_throws_left() {
    assert!(
        !TestGame::new("superial", "throws=1")
            .play_tokens("throw dice:3,4,1 a5-a4")
            .is_legal("throw")
    );
}

#[test]
fn owning_every_cube_wins() {
    assert_eq!(
        load_position("a2=1O b2=2O").play_tokens("a2-b2").winners_and_reason(),
        Some((vec![1], "every-cube"))
    );
}

const BLOCKED_BLACK_POSITION: &str = "a1=2H b1=1O c1=1O b2=1O a2=1O a3=1O f6=1O";

#[test]
fn leaving_the_opponent_without_a_move_wins() {
    assert_eq!(
        load_position(BLOCKED_BLACK_POSITION).play_tokens("f6-f5").winners_and_reason(),
        Some((vec![1], "no-move"))
    );
}

#[test]
fn a_seat_that_can_only_throw_must_throw() {
    let game = TestGame::from_position("superial", "throws=1", BLOCKED_BLACK_POSITION)
        .play_tokens("f6-f5");
    assert_eq!(game.0.legal_moves().unwrap(), ["throw"]);
}

#[test]
fn seat_without_a_move_is_skipped() {
    let game = TestGame::from_position(
        "superial",
        "players=3",
        &format!("{BLOCKED_BLACK_POSITION} j9=3O"),
    );
    assert_eq!(game.play_tokens("f6-f5").mover_number(), Some(3));
}

const REPEATING_MOVES: &str = "b1-a1 a5-a6 a1-b1 a6-a5";

#[test]
fn the_third_repetition_is_a_draw_unless_limits_are_off() {
    let get_result_after_two_cycles = |options| {
        TestGame::new("superial", options)
            .play_tokens(REPEATING_MOVES)
            .play_tokens(REPEATING_MOVES)
            .winners_and_reason()
    };
    assert_eq!(get_result_after_two_cycles(""), Some((vec![], "repetition")));
    assert_eq!(get_result_after_two_cycles("limits=off"), None);
}

#[test]
fn hundred_quiet_turns_draw_a_two_player_game() {
    let game = load_position("quiet=98 a2=1O c2=1O f6=2O").play_tokens("a2-a3=X");
    assert_eq!(game.winners_and_reason(), None);
    assert_eq!(game.play_tokens("f6-f5").winners_and_reason(), Some((vec![], "quiet")));
}

#[test]
fn only_a_capture_or_a_throw_resets_the_quiet_count() {
    let get_result_at_limit = |tokens| {
        TestGame::from_position("superial", "throws=1", "quiet=99 a2=1O b2=2O e2=1O e3=2O")
            .play_tokens(tokens)
            .winners_and_reason()
    };
    assert_eq!(get_result_at_limit("a2-b2"), None);
    assert_eq!(get_result_at_limit("throw dice:1,2,1"), None);
    assert_eq!(get_result_at_limit("a2-a1=X"), Some((vec![], "quiet")));
}

#[test]
fn highest_cube_count_wins_a_multiplayer_game_at_the_quiet_limit() {
    let get_result_at_limit = |extra_cubes| {
        TestGame::from_position(
            "superial",
            "players=3",
            &format!("quiet=149 a2=1O j10=2O j1=3O {extra_cubes}"),
        )
        .play_tokens("a2-a3")
        .winners_and_reason()
    };
    assert_eq!(get_result_at_limit("e5=2O e8=3O"), Some((vec![2, 3], "quiet")));
    assert_eq!(get_result_at_limit(""), Some((vec![], "quiet")));
}

#[test]
fn win_takes_precedence_over_the_quiet_limit() {
    assert_eq!(
        load_position(&format!("quiet=99 {BLOCKED_BLACK_POSITION}"))
            .play_tokens("f6-f5")
            .winners_and_reason(),
        Some((vec![1], "no-move"))
    );
}

#[test]
fn repetition_takes_precedence_over_the_quiet_limit() {
    let round_moves = "a2-a3 j10-j9 j1-j2 a3-a2 j9-j10 j2-j1";
    let game =
        TestGame::from_position("superial", "players=3", "quiet=138 a2=1O e6=1O j10=2O j1=3O")
            .play_tokens(round_moves)
            .play_tokens(round_moves);
    assert_eq!(game.winners_and_reason(), Some((vec![], "repetition")));
}

#[test]
fn perft_counts_dense_chains_without_enumerating_paths() {
    let targets = ["b", "d", "f"].map(|file| format!("{file}2=2O {file}4=2O {file}6=2O")).join(" ");
    // 33 million paths reach 3,336 boards, each with three aspects; and two turns in place.
    assert_eq!(load_position(&format!("a1=1X {targets}")).0.perft(1), Ok(3_336 * 3 + 2));
}
