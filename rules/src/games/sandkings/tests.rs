use crate::presentation::Viewer;
use crate::test_support::TestGame;
use crate::{Bot, Level, Session};

fn load_position(options: &str, position: &str) -> TestGame {
    TestGame::from_position("sandkings", options, position)
}

fn get_next_first_seat(game: &TestGame) -> String {
    let next_game = game.0.view().next_game().unwrap();
    assert_eq!((next_game.wins_needed, next_game.options[0].0), (4, "first"));
    next_game.options[0].1.clone()
}

#[test]
fn turn_has_one_step_per_part_or_two_with_double_moves() {
    assert_eq!(
        load_position("", "a1=1B a2=1V h8=2B").play_tokens("a1-b1 a2-b2").mover_number(),
        Some(2)
    );
    let double_moves_game =
        load_position("double-moves=on", "a1=1B a2=1V h8=2B").play_tokens("a1-b1 a2-b2 b1-c1");
    assert_eq!(double_moves_game.mover_number(), Some(1));
    assert_eq!(double_moves_game.play_tokens("b2-c2").mover_number(), Some(2));
}

#[test]
fn end_is_legal_only_after_a_step_or_with_no_legal_step() {
    let game = TestGame::new("sandkings", "");
    assert!(game.rejection_reason("end").contains("at least one step"));
    assert_eq!(game.play_tokens("b2-c3 end").mover_number(), Some(2));
    let blocked_game = load_position("", "a4=1B a3=2V b3=2V b4=2B b5=2V a5=2V");
    assert_eq!(blocked_game.0.legal_moves().unwrap(), ["end"]);
}

#[test]
fn every_step_must_keep_the_creature_connected() {
    let game = load_position("", "a1=1B b2=1V c3=1S d4=2B");
    assert!(game.rejection_reason("b2-a2").contains("cut off your stinger"));
    assert!(game.rejection_reason("c3-d4").contains("cut off your stinger"));
    assert!(game.is_legal("a1-b1"));
}

#[test]
fn only_the_stinger_captures_and_disconnected_parts_are_removed() {
    let game = load_position("", "c3=1B d4=1S c4=1V h4=2B g4=2V f4=2V e4=2V d3=2V e5=2S");
    assert!(game.rejection_reason("c3-d3").contains("Only your stinger"));
    let game = game.play_tokens("d4-d3 c3-d4 c4-c3 h4-h5 end d3-e4");
    assert_eq!([game.last_token(), &game.code_at("e5")], ["d3xe4", "2S"]);
    let game =
        load_position("", "d3=1B e3=1S h4=2B g4=2V f4=2V e5=2V d6=2S e4=1V").play_tokens("e3-f4");
    assert_eq!([game.code_at("g4"), game.code_at("e5"), game.code_at("d6")], ["2V", "", ""]);
}

#[test]
fn a_body_guards_its_vertebrae_but_not_its_stinger() {
    let position = "c4=1B d4=1V d5=1S f5=2B e5=2V e4=2V e6=2S d6=1V c5=1V";
    assert!(load_position("", position).rejection_reason("d5-e4").contains("guarded"));
    assert!(load_position("", position).is_legal("d5-e6"));
    let weak_guard_game = load_position("weak-guard=on", position);
    assert!(weak_guard_game.is_legal("d5-e4") && !weak_guard_game.is_legal("d5-e5"));
}

#[test]
fn power_sting_requires_the_stinger_adjacent_to_its_body() {
    let create_game =
        |body| load_position("power-sting=on", &format!("{body}=1B d4=1V d5=1S f5=2B e5=2V"));
    assert!(create_game("c4").is_legal("d5-e5"));
    assert!(create_game("c3").rejection_reason("d5-e5").contains("next to your own body"));
}

#[test]
fn stinging_the_body_removes_the_creature() {
    let game = load_position("", "c4=1B c5=1S d5=2B e5=2V").play_tokens("c5-d5");
    assert_eq!((game.winners_and_reason(), game.0.board().len()), (Some((vec![1], "sting")), 2));
}

#[test]
fn corner_wall_suffocates_an_enclosed_body_regardless_of_its_other_parts() {
    let game = load_position("loose-wall=on", "a2=1B c2=1V b2=1V a1=2B").play_tokens("c2-b1");
    assert_eq!(game.winners_and_reason(), Some((vec![1], "suffocation")));
    let position = "a3=1B b2=1V c2=1V b1=2B a2=2V b3=2V";
    assert_eq!(load_position("loose-wall=on", position).play_tokens("c2-c1").code_at("b3"), "");
    assert_eq!(load_position("", position).play_tokens("c2-c1").winners_and_reason(), None);
}

#[test]
fn enclosed_body_suffocates_only_after_the_wall_owner_steps() {
    let game =
        load_position("loose-wall=on", "turn=2 a3=1B b2=1V c1=1V c3=1S b3=2B").play_tokens("b3-a2");
    assert_eq!(game.0.view().snapshot(1).build_scene(Viewer::Public).alert_cells.len(), 1);
    assert_eq!(TestGame(game.0.clone()).play_tokens("c1-c2").winners_and_reason(), None);
    assert_eq!(game.play_tokens("c3-c2").winners_and_reason(), Some((vec![1], "suffocation")));
}

#[test]
fn ending_a_turn_does_not_trigger_suffocation() {
    assert_eq!(
        load_position("", "steps=1 a2=1B b2=1V b1=1V a1=2B").play_tokens("end").mover_number(),
        Some(2)
    );
}

#[test]
fn removed_creatures_are_skipped_and_their_turns_do_not_count() {
    let game = load_position("players=3", "c4=1B c5=1S d5=2B h8=3B").play_tokens("c5-d5 end");
    assert_eq!(game.mover_number(), Some(3));
    assert!(game.play_tokens("h8-h7 c4-c5 end").0.position().contains("quiet=2"));
}

#[test]
fn quiet_limit_applies_at_the_end_of_a_turn_without_a_removal() {
    let position = "quiet=59 c4=1B c5=1S c3=1V f5=2B e5=2V d5=2V";
    assert_eq!(load_position("", position).play_tokens("c3-b3").winners_and_reason(), None);
    assert_eq!(
        load_position("", position).play_tokens("c3-b3 end").winners_and_reason(),
        Some((vec![], "quiet"))
    );
    assert_eq!(
        load_position("", position).play_tokens("c3-b3 c5-d5 end").winners_and_reason(),
        None
    );
    assert_eq!(
        load_position("limits=off", position).play_tokens("c3-b3 end").winners_and_reason(),
        None
    );
    assert_eq!(
        load_position("players=3", position).play_tokens("c3-b3 end").winners_and_reason(),
        None
    );
}

#[test]
fn win_takes_precedence_over_the_quiet_limit() {
    let game = load_position("", "quiet=59 c4=1B c5=1S d5=2B").play_tokens("c4-d4 c5-d5");
    assert_eq!(game.winners_and_reason(), Some((vec![1], "sting")));
}

#[test]
fn repetition_counts_only_the_starts_of_turns() {
    let round_moves = "b2-c3 c3-b2 b2-c3 c3-b2 b2-c3 c3-b2 g7-f6 f6-g7 end";
    let game = TestGame::new("sandkings", "").play_tokens(round_moves);
    assert_eq!(game.winners_and_reason(), None);
    assert_eq!(game.play_tokens(round_moves).winners_and_reason(), Some((vec![], "repetition")));
}

#[test]
fn the_first_creature_removed_starts_the_next_game() {
    assert_eq!(
        get_next_first_seat(&load_position("", "c4=1B c5=1S d5=2B").play_tokens("c5-d5")),
        "2"
    );
    let three_player_game =
        load_position("players=3", "c4=1B c5=1S d5=3B d4=2B").play_tokens("c5-d5 d5-d4");
    assert_eq!(get_next_first_seat(&three_player_game), "3");
    assert_eq!(get_next_first_seat(&TestGame::new("sandkings", "").play_tokens("resign")), "1");
}

#[test]
fn after_a_draw_the_next_seat_starts() {
    assert_eq!(
        get_next_first_seat(&load_position("players=3 first=3", "quiet=90 a1=1B h8=2B")),
        "1"
    );
}

#[test]
fn invalid_creatures_and_fields_are_rejected() {
    let oversized_creature = "a1=1B a2=1V a3=1V a4=1V a5=1V a6=1V";
    let invalid_fields = ["steps=0 a1=1B a2=1V", "steps=2 a1=1B a2=1V", "out=2 a1=1B", "a1=3B"];
    let invalid_creatures =
        ["a1=1V", "a1=1B a2=1B", "a1=1B a3=1V", "a1=1B a2=1S b1=1S", oversized_creature];
    for text in invalid_creatures.into_iter().chain(invalid_fields) {
        assert!(
            Session::from_position("sandkings", "", &format!("{text} h8=2B")).is_err(),
            "{text}"
        );
    }
    assert!(Session::new("sandkings", "first=3").is_err());
}

#[test]
fn level_1_bot_loses_to_level_3_within_twenty_turns() {
    for seed in 0..3 {
        let mut game = TestGame::new("sandkings", "weak-guard=on power-sting=on loose-wall=on");
        for _ in 0..20 {
            let Some(mover) = game.mover_number() else { break };
            // Level 3 is the lowest that counts all of its opponent's steps.
            let level = Level::new([1, 3][mover - 1]).unwrap();
            let plan = game.0.plan(&Bot::new(level, seed, &|| 0.0));
            game = game.play_tokens(&plan.join(" "));
        }
        assert_eq!(game.winners_and_reason(), Some((vec![2], "sting")));
    }
}

#[test]
fn bot_finds_a_sting_that_needs_every_step() {
    let game = load_position("", "b1=1B b2=1S c3=1V d3=1V c2=1V b3=1V f5=2B g6=2V h7=2S");
    let plan = game.0.plan(&Bot::new(Level::new(2).unwrap(), 1, &|| 0.0));
    assert_eq!(game.play_tokens(&plan.join(" ")).winners_and_reason(), Some((vec![1], "sting")));
}

#[test]
fn action_sequence_search_agrees_with_minimax() {
    for position in ["b2=1B c3=1S f6=2B e6=2S", "b2=1B b3=1V c3=1S f6=2B e5=2S"] {
        let game = TestGame::from_position("sandkings", "limits=off", position);
        assert!(crate::test_support::assert_session_matches_minimax(&game.0) >= 2, "{position}");
    }
}
