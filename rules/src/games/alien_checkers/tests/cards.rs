//! Tests of each card's targets and effects.

use super::{create_card_game, create_card_phase_game, get_setup_field, list_sorted_moves};
use crate::Turn;
use crate::test_support::TestGame;

const OPPOSITE_CORNERS: &str = "a1=1P h8=2P";

fn list_card_moves(game: &TestGame, card: &str) -> Vec<String> {
    list_sorted_moves(game).into_iter().filter(|token| token.starts_with(card)).collect()
}

#[test]
fn card_must_use_an_available_target_and_antimatter_requires_one() {
    assert_eq!(
        list_card_moves(&create_card_phase_game("hippo", OPPOSITE_CORNERS), "hippo"),
        ["hippo@h8"]
    );
    assert_eq!(
        list_card_moves(&create_card_phase_game("hippo", "a1=1P h8=2Ps"), "hippo"),
        ["hippo"]
    );
    assert!(
        create_card_phase_game("antimatter", OPPOSITE_CORNERS)
            .rejection_reason("antimatter")
            .contains("next to an enemy")
    );
}

#[test]
fn duplicate_cards_generate_moves_once_and_one_copy_remains() {
    let game = create_card_phase_game("walls", OPPOSITE_CORNERS);
    assert_eq!(list_sorted_moves(&game).len(), 294);
    assert_eq!(get_setup_field(&game.play_tokens("walls@c3n,d3n"), "cards"), "walls");
}

#[test]
fn a_straight_wall_blocks_both_diagonals_and_an_l_only_one() {
    let check_crossings = |walls: &str| {
        let is_step_legal =
            |king, step| create_card_game(&format!("{king}=1K h8=2P {walls}")).is_legal(step);
        [
            is_step_legal("c3", "c3-d4"),
            is_step_legal("d4", "d4-c3"),
            is_step_legal("d3", "d3-c4"),
            is_step_legal("c4", "c4-d3"),
        ]
    };
    assert_eq!(check_crossings("c3n=2 d3n=2"), [false; 4]);
    assert_eq!(check_crossings("c3e=2 c4e=2"), [false; 4]);
    assert_eq!(check_crossings("c3n=2 c3e=2"), [false, false, true, true]);
    assert_eq!(check_crossings("d3n=2 c3e=2"), [true, true, false, false]);
    assert_eq!(check_crossings("c3n=1 d3n=2"), [true; 4]);
}

#[test]
fn a_wall_blocks_the_second_half_of_a_jump() {
    let game = create_card_game("c3=1P d4=2P d4n=2 e4n=2");
    assert_eq!(game.rejection_reason("c3-e5"), "Your opponent's walls block that diagonal.");
}

#[test]
fn walls_need_two_tokens() {
    let nine_walls = "a4n=1 b4n=1 c4n=1 d4n=1 e4n=1 f4n=1 g4n=1 h4n=1 a5n=1";
    assert_eq!(
        list_sorted_moves(&create_card_phase_game(
            "walls",
            &format!("{OPPOSITE_CORNERS} {nine_walls}")
        )),
        ["walls"]
    );
}

#[test]
fn monolith_pushes_a_line_and_removes_entered_terrain_and_crossed_walls() {
    let game = create_card_phase_game(
        "monolith",
        "a3=monolith b3=monolith c3=1K~ d3=2Pr a3e=1 b3e=2 h8=2P",
    );
    let game = game.play_tokens("monolith:e2");
    assert_eq!(
        ["c3", "d3", "e3", "f3"].map(|cell| game.code_at(cell)),
        ["monolith", "monolith", "1K", "2Pr"]
    );
    assert_eq!(game.0.board().len(), 5);
}

#[test]
fn checker_pushed_into_a_wall_is_captured_and_the_wall_remains() {
    let create_game =
        || create_card_phase_game("monolith", "a1=1P c1=monolith c2=monolith c3=2Pr c3n=2 c4=2P");
    let short_slide_game = create_game().play_tokens("monolith:n1");
    assert_eq!(
        [
            short_slide_game.code_at("c3n"),
            short_slide_game.code_at("c4"),
            short_slide_game.code_at("c5")
        ],
        ["2", "2P", ""]
    );
    let long_slide_game = create_game().play_tokens("monolith:n2");
    assert_eq!([long_slide_game.code_at("c3n"), long_slide_game.code_at("c5")], ["", "2P"]);
}

#[test]
fn fire_captures_any_pushed_checker_and_water_only_a_pawn() {
    let push_checker_onto = |checker, terrain| {
        let position =
            format!("{OPPOSITE_CORNERS} b1=monolith b2=monolith b3={checker} b4={terrain}");
        create_card_phase_game("monolith", &position).play_tokens("monolith:n1").code_at("b4")
    };
    assert_eq!(
        [
            push_checker_onto("2K", "fire"),
            push_checker_onto("2P", "water"),
            push_checker_onto("2K", "water")
        ],
        ["fire", "water", "2K~"]
    );
}

#[test]
fn nothing_is_crowned_between_the_two_squares_of_a_slide() {
    let game = create_card_phase_game(
        "monolith",
        &format!("spares=1,0 {OPPOSITE_CORNERS} c5=monolith c6=monolith c7=1P"),
    );
    assert_eq!(get_setup_field(&game.play_tokens("monolith:n2"), "spares"), "2,0");
}

#[test]
fn snookle_removes_a_hippo() {
    assert_eq!(
        create_card_phase_game("snookle", "a1=1Phr h8=2P").play_tokens("snookle@a1").code_at("a1"),
        "1Prs"
    );
}

#[test]
fn fire_and_water_cancel_even_with_no_tokens_left() {
    let position = "a3=fire c3=fire e3=fire g3=fire b4=fire d4=fire f4=water h4=2K~ a1=1P";
    assert_eq!(list_card_moves(&create_card_phase_game("fire", position), "fire"), ["fire@f4"]);
    assert_eq!(create_card_phase_game("fire", position).play_tokens("fire@f4").code_at("f4"), "");
    assert_eq!(create_card_phase_game("water", position).play_tokens("water@a3").code_at("a3"), "");
}

#[test]
fn revive_and_emperor_each_consume_a_spare() {
    let format_position =
        |spare_count| format!("spares={spare_count},0 a1=1K c1=water e1=fire h8=2P");
    assert_eq!(
        list_card_moves(&create_card_phase_game("revive", &format_position(1)), "revive"),
        ["revive@g1"]
    );
    assert_eq!(
        list_card_moves(&create_card_phase_game("revive", &format_position(0)), "revive"),
        ["revive"]
    );
    assert_eq!(
        list_card_moves(&create_card_phase_game("emperor", &format_position(0)), "emperor"),
        ["emperor"]
    );
    let game = create_card_phase_game("emperor", &format_position(1)).play_tokens("emperor@a1");
    assert_eq!([game.code_at("a1"), get_setup_field(&game, "spares")], ["1E", "0,0"]);
}

#[test]
fn rotation_moves_walls_and_swaps_square_colours() {
    let create_game = || create_card_phase_game("rotate", "spares=0,0 a1=1Pr g7=2P a1n=1 a1e=2");
    let anticlockwise_game = create_game().play_tokens("rotate:ccw");
    assert_eq!(
        [
            anticlockwise_game.code_at("h1"),
            anticlockwise_game.code_at("g1e"),
            anticlockwise_game.code_at("h1n")
        ],
        ["1Pr", "1", "2"]
    );
    let clockwise_game = create_game().play_tokens("rotate:cw");
    assert_eq!(
        [
            clockwise_game.code_at("a8"),
            clockwise_game.code_at("a8e"),
            clockwise_game.code_at("a7n")
        ],
        ["1Pr", "1", "2"]
    );
    let next_game = clockwise_game.play_tokens("g2-h1 draw:fire");
    assert!(next_game.is_legal("fire@d5") && !next_game.is_legal("fire@d4"));
}

#[test]
fn antimatter_ignores_rings_hippos_and_walls() {
    let game =
        create_card_phase_game("antimatter", &format!("{OPPOSITE_CORNERS} c3=1Phr c4=2Kr c3n=2"));
    assert!(!game.is_legal("antimatter@c4,c3"));
    assert_eq!(game.play_tokens("antimatter@c3,c4").0.board().len(), 3);
}

#[test]
fn reshuffle_returns_every_card_to_the_pile_and_redeals() {
    let game = create_card_phase_game("reshuffle", &format!("played=rotate {OPPOSITE_CORNERS}"))
        .play_tokens("reshuffle");
    assert_eq!((game.0.turn(), list_sorted_moves(&game).len()), (Turn::Chance, 12));
    assert_eq!(game.play_tokens("draw:reshuffle").mover_number(), Some(2));
}

#[test]
fn custom_deck_deals_only_the_configured_cards_and_planets() {
    let base_options = "mercury=0 venus=0 earth=0 jupiter=0 saturn=0 uranus=0 neptune=0 pluto=0 walls=0 \
        monolith=0 hippo=0 snookle=0 water=0 ring=0 revive=0 emperor=0 rotate=0 antimatter=0 reshuffle=0";
    let create_session =
        |options| crate::Session::new("alien-checkers", &format!("{base_options} {options}"));
    let mut session = create_session("mars=2").unwrap();
    let dealt_tokens: Vec<_> =
        std::iter::from_fn(|| Some(session.roll()?.token().to_owned())).collect();
    assert_eq!(dealt_tokens, ["planet:mars", "planet:mars", "draw:fire"]);
    for (options, expected_message) in
        [("mars=1", "a planet for each"), ("mars=2 choice=3", "as many cards")]
    {
        assert!(create_session(options).err().unwrap().to_string().contains(expected_message));
    }
}
