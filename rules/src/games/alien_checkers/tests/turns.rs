//! Checker moves, crowning, the deck and the endings.

use super::{
    GAME_ID, create_card_game, create_card_phase_game, create_plain_game, get_setup_field,
    list_sorted_moves,
};
use crate::games::alien_checkers::deck::{CARDS, PLANETS};
use crate::presentation::Viewer;
use crate::test_support::TestGame;
use crate::{Bot, Level, Seat, Turn};

#[test]
fn spec_tables_match_enum_order_and_total_twenty_cards() {
    assert!(CARDS.iter().enumerate().all(|(index, spec)| spec.card as usize == index));
    assert!(PLANETS.iter().enumerate().all(|(index, spec)| spec.planet as usize == index));
    assert_eq!(CARDS.iter().map(|spec| spec.copy_count).sum::<u8>(), 20);
}

#[test]
fn rules_page_matches_the_spec_tables() {
    let rules_page = include_str!("../assets/rules.md");
    for card in &CARDS {
        assert!(
            rules_page.contains(&format!("**{}** | {} |", card.name, card.copy_count)),
            "{}",
            card.id
        );
    }
    for planet in &PLANETS {
        let expected_row = format!("**{}** | {} {}", planet.name, planet.threshold, planet.goal);
        assert!(rules_page.contains(&expected_row), "{expected_row}");
    }
}

#[test]
fn two_different_planets_and_all_but_one_card_are_dealt_first() {
    let game = TestGame::new(GAME_ID, "choice=3").play_tokens("planet:mars");
    assert!(!game.is_legal("planet:mars"));
    let game = game.play_tokens("planet:venus draw:rotate");
    assert!(!game.is_legal("draw:rotate"));
    assert_eq!(game.play_tokens("draw:fire").mover_number(), Some(1));
}

#[test]
fn jump_is_forced_and_continues_while_possible() {
    let game = create_plain_game("a1=1P c3=1P d4=2P f6=2P h8=2P");
    assert_eq!(list_sorted_moves(&game), ["c3xe5xg7"]);
    assert_eq!(game.rejection_reason("a1-b2"), "You must jump when you can, and c3 has a jump.");
    assert_eq!(game.rejection_reason("c3-e5"), "The move cannot stop there.");
}

#[test]
fn a_pawns_move_ends_on_its_far_rank() {
    let game = create_plain_game("b6=1P c7=2P e7=2P");
    assert_eq!(list_sorted_moves(&game), ["b6xd8"]);
    assert_eq!(game.play_tokens("b6-d8").code_at("d8"), "1K");
}

#[test]
fn a_king_may_land_where_it_started_but_jumps_no_ring_twice() {
    let game = create_card_game("d2=1K c3=2Pr c5=2Pr e5=2Pr e3=2Pr");
    assert_eq!(list_sorted_moves(&game), ["d2xb4xd6xf4xd2", "d2xf4xd6xb4xd2"]);
    let game = game.play_tokens("d2-b4-d6-f4-d2");
    assert_eq!([game.code_at("c3"), game.code_at("e3"), game.code_at("d2")], ["2P", "2P", "1K"]);
}

#[test]
fn bulk_move_count_matches_the_move_list() {
    for position in ["d2=1K f2=1P c3=2P c5=2P e5=2K e3=2P g5=2P g7=2P", "turn=2 a1=1K d4=2K h6=2P"]
    {
        let game = create_plain_game(position);
        assert_eq!(game.0.perft(1), Ok(list_sorted_moves(&game).len() as u64), "{position}");
    }
}

#[test]
fn a_pawn_waits_for_a_spare_and_file_a_is_crowned_first() {
    let game = create_card_game("spares=0,0 turn=2 b8=1P f8=1P c3=1P d4=2P");
    assert_eq!(game.code_at("b8"), "1P");
    let game = game.play_tokens("d4-b2");
    assert_eq!([game.code_at("b8"), game.code_at("f8")], ["1K", "1P"]);
}

#[test]
fn a_captured_emperor_gives_three_spares() {
    assert_eq!(
        get_setup_field(
            &create_card_game("spares=0,0 c3=1K d4=2E h8=2P").play_tokens("c3-e5"),
            "spares"
        ),
        "0,3"
    );
}

#[test]
fn emperor_slides_until_blocked_and_no_pawn_jumps_it() {
    let game = create_card_game("a1=1E b2=water e5=fire h8=2P");
    assert_eq!(list_sorted_moves(&game), ["a1-b2", "a1-c3", "a1-d4"]);
    assert_eq!(list_sorted_moves(&create_card_game("a1=1E c3=2P")), ["a1-b2"]);
    assert_eq!(
        create_card_game("c3=1P d4=2E").rejection_reason("c3-e5"),
        "A pawn cannot jump an emperor."
    );
}

#[test]
fn a_pawn_may_jump_a_king_in_water_but_not_land_in_it() {
    assert_eq!(list_sorted_moves(&create_card_game("c3=1P d4=2K~")), ["c3xe5"]);
    assert_eq!(list_sorted_moves(&create_card_game("c3=1P d4=2P e5=water b4=water")), ["pass"]);
}

#[test]
fn a_seat_that_cannot_move_passes_with_cards_and_loses_without() {
    let game = create_card_game("a1=1Ph h8=2P").play_tokens("pass");
    assert_eq!(game.0.turn(), Turn::Chance);
    assert!(
        game.0.view().build_transition(1, Viewer::Public).announcements[0]
            .contains("no checker that can move")
    );
    assert!(create_card_game("a1=1P h8=2P").rejection_reason("pass").contains("only when"));
    let game = create_plain_game("turn=2 a1=1P b2=2P d4=2P").play_tokens("d4-c3");
    assert_eq!(game.winners_and_reason(), Some((vec![2], "no-moves")));
}

#[test]
fn empty_pile_is_reshuffled_without_the_face_up_card() {
    let played_cards = "walls,walls,walls,monolith,monolith,hippo,hippo,snookle,snookle,fire,fire,\
        water,water,ring,ring,revive,emperor,antimatter,reshuffle";
    let game = create_card_game(&format!("cards=rotate played={played_cards} a1=1P h8=2P"))
        .play_tokens("a1-b2");
    assert_eq!(list_sorted_moves(&game).len(), 11);
    assert!(!game.is_legal("draw:rotate"));
    assert_eq!(get_setup_field(&game.play_tokens("draw:fire"), "played"), "");
}

#[test]
fn five_kings_win_only_with_cards() {
    let position = "a1=1K c1=1K e1=1K g1=1K a7=1P h6=2P";
    assert_eq!(
        create_card_game(position).play_tokens("a7-b8").winners_and_reason(),
        Some((vec![1], "five-kings"))
    );
    assert_eq!(create_plain_game(position).play_tokens("a7-b8").winners_and_reason(), None);
}

#[test]
fn each_planet_wins_at_its_threshold_and_not_before() {
    for (planet, position, tokens) in [
        ("mercury", "spares=0,0 a7=1P c7=1P e7=1P b8=1P d8=1P f8=1P h6=1P", "h6-g7"),
        ("venus", "d4=fire c3=1K c5=1K f6=1Kr", "f6-e5"),
        ("earth", "a1=1Kh d2=1K", "d2-e1"),
        ("mars", "c3=1P d4=2P b8=2P d8=2P f8=2P h8=2P", "c3-e5"),
        ("jupiter", "a1=1E e5=monolith e6=monolith", "a1-d4"),
        ("saturn", "phase=card cards=ring,fire a1=1Pr c1=1Pr e1=1Pr g1=1P", "ring@g1"),
        ("uranus", "a1=1K a3=1K h6=1K b4=1K", "b4-a5"),
        ("neptune", "a1=1K~ c3=1K d4=water", "c3-d4"),
        ("pluto", "phase=card cards=snookle,fire a1=1Ps c1=1Ps e1=1Ps g1=1Ph", "snookle@g1"),
    ] {
        let opponent_planet = if planet == "pluto" { "saturn" } else { "pluto" };
        let game =
            create_card_game(&format!("planets={planet},{opponent_planet} h2=2P {position}"));
        assert_eq!(game.winners_and_reason(), None, "{planet}");
        assert_eq!(
            game.play_tokens(tokens).winners_and_reason(),
            Some((vec![1], "planet")),
            "{planet}"
        );
    }
}

#[test]
fn seat_can_win_on_the_opponents_turn_but_the_mover_wins_a_tie() {
    let game = create_card_phase_game("rotate", "planets=pluto,earth a3=2K a5=2K d4=1P")
        .play_tokens("rotate:cw");
    assert_eq!(game.winners_and_reason(), Some((vec![2], "planet")));
    let game =
        create_card_phase_game("antimatter", "turn=2 c3=1P d4=2P").play_tokens("antimatter@d4,c3");
    assert_eq!(game.winners_and_reason(), Some((vec![2], "no-checkers")));
}

#[test]
fn a_quiet_turn_is_counted_as_its_card_is_played() {
    let game = create_card_game("quiet=99 a1=1P h8=2P").play_tokens("a1-b2 draw:reshuffle");
    assert_eq!(game.winners_and_reason(), None);
    assert_eq!(game.play_tokens("reshuffle").winners_and_reason(), Some((vec![], "quiet")));
}

#[test]
fn only_a_captured_checker_resets_the_quiet_count() {
    let get_quiet_count_after = |position, tokens| {
        get_setup_field(
            &create_card_game(&format!("quiet=7 h8=2P {position}")).play_tokens(tokens),
            "quiet",
        )
    };
    assert_eq!(get_quiet_count_after("c3=1P d4=2P", "c3-e5 draw:ring ring@e5"), "");
    assert_eq!(get_quiet_count_after("c3=1P d4=2Pr", "c3-e5 draw:ring ring@e5"), "8");
    assert_eq!(
        get_quiet_count_after("a1=1P f6=1P b8=2P", "f6-g7 draw:antimatter antimatter@g7,h8"),
        ""
    );
    let monolith_position = "a1=1P h4=2P f4=monolith g4=monolith";
    assert_eq!(get_quiet_count_after(monolith_position, "a1-b2 draw:monolith monolith:e1"), "");
    assert_eq!(get_quiet_count_after(monolith_position, "a1-b2 draw:monolith monolith:w1"), "8");
}

#[test]
fn win_takes_precedence_over_the_quiet_limit() {
    let game = create_card_phase_game(
        "ring",
        "quiet=99 planets=saturn,pluto a1=1Pr c1=1Pr e1=1Pr g1=1P h8=2P",
    );
    assert_eq!(game.play_tokens("ring@g1").winners_and_reason(), Some((vec![1], "planet")));
    let game = create_plain_game("quiet=79 turn=2 a1=1P b2=2P d4=2K").play_tokens("d4-c3");
    assert_eq!(game.winners_and_reason(), Some((vec![2], "no-moves")));
}

#[test]
fn plain_checkers_is_drawn_by_eighty_king_moves_or_by_repetition() {
    let create_game = || create_plain_game("quiet=79 a1=1K e1=1P h8=2K");
    assert_eq!(create_game().play_tokens("a1-b2").winners_and_reason(), Some((vec![], "quiet")));
    assert_eq!(create_game().play_tokens("e1-f2").winners_and_reason(), None);
    let repetition_cycle = "a1-b2 h8-g7 b2-a1 g7-h8";
    let game = create_plain_game("a1=1K h8=2K")
        .play_tokens(repetition_cycle)
        .play_tokens(repetition_cycle);
    assert_eq!(game.winners_and_reason(), Some((vec![], "repetition")));
}

#[test]
fn bot_plays_the_card_that_could_complete_the_opponents_goal() {
    let opponent_checkers = "b8=2Ps d8=2Ps f8=2Ps h8=2P a7=2P c7=2P e7=2P";
    let own_checkers = "a1=1P c1=1P e1=1P g1=1P b2=1P d2=1P f2=1P";
    let game = create_card_game(&format!(
        "planets=earth,venus phase=card cards=hippo,snookle {own_checkers} {opponent_checkers}"
    ));
    for seed in 0..4 {
        let plan = game.0.plan(&Bot::new(Level::new(3).unwrap(), seed, &|| 0.0));
        assert!(plan[0].starts_with("snookle@"), "{plan:?}");
    }
}

#[test]
fn planet_and_its_progress_are_visible_only_to_its_owner() {
    let game = create_card_game("planets=saturn,mars a1=1Pr c1=1P e1=1P g1=1P a3=1P c3=1P h8=2P");
    let get_visible_planet = |viewer, seat_index: usize| {
        let secret =
            game.0.view().snapshot(0).build_scene(viewer).seats.remove(seat_index).secret.unwrap();
        secret.item.map(|item| format!("{}: {}", item.piece.name, item.detail))
    };
    assert_eq!(get_visible_planet(Viewer::Seat(Seat::FIRST), 0).unwrap(), "Saturn: 1 of 4 rings");
    assert_eq!(get_visible_planet(Viewer::All, 1).unwrap(), "Mars: 6 enemies left, 1 to go");
    assert_eq!(
        [get_visible_planet(Viewer::Seat(Seat::FIRST), 1), get_visible_planet(Viewer::Public, 0)],
        [None, None]
    );
}
