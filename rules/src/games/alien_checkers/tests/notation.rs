//! Tests of move notation, PDN and position parsing.

use super::{
    GAME_ID, create_card_game, create_card_phase_game, create_plain_game, get_setup_error,
};
use crate::test_support::TestGame;

#[test]
fn target_pair_parses_in_either_order_and_formats_canonically() {
    let normalize_token = |token| {
        create_card_phase_game("monolith", "a1=1P h8=2P").play_tokens(token).last_token().to_owned()
    };
    assert_eq!(normalize_token("walls@d3n,c3n"), "walls@c3n,d3n");
    assert_eq!(normalize_token("Monolith@C5,C4"), "monolith@c4,c5");
}

#[test]
fn illegal_card_error_names_the_violated_rule() {
    let game = create_card_phase_game("hippo", "a1=1P f8=2P h8=2Ps");
    assert_eq!(game.rejection_reason("hippo@h8"), "The Snookle keeps hippos off that checker.");
    assert_eq!(game.rejection_reason("fire@d4"), "Fire is not one of the face-up cards.");
    assert!(game.rejection_reason("walls@c3n,e3n").contains("meet at a corner"));
    assert!(
        create_card_game("a1=1P h8=2P")
            .rejection_reason("walls@c3n,d3n")
            .starts_with("Move a checker first")
    );
}

#[test]
fn square_numbers_parse_only_without_cards() {
    let game = TestGame::new(GAME_ID, "cards=off").play_tokens("11-15");
    assert_eq!(game.last_token(), "c3-d4");
    assert_eq!(game.rejection_reason("22-33"), "The squares are numbered from 1 to 32.");
    assert_eq!(game.play_tokens("22-18 15x22").last_token(), "d4xf6");
    assert!(create_card_game("c3=1P h8=2P").rejection_reason("11-15").contains("cards=off"));
}

#[test]
fn abbreviated_jump_parses_unless_it_is_ambiguous() {
    assert_eq!(create_plain_game("B:W15,23:B11").play_tokens("11x27").last_token(), "c3xe5xc7");
    let create_ambiguous_game = || create_plain_game("B:W6,7,14,15,23:B2");
    let reason = create_ambiguous_game().rejection_reason("2x27");
    assert!(reason.contains("2x11x18x27") && reason.contains("2x9x18x27"), "{reason}");
    assert_eq!(create_ambiguous_game().play_tokens("2x9x27").last_token(), "e1xg3xe5xc7");
    assert!(create_ambiguous_game().rejection_reason("2x18x27").contains("ambiguous"));
    assert!(
        !create_ambiguous_game().is_legal("2x18") && !create_ambiguous_game().is_legal("2x18x9x27")
    );
}

#[test]
fn fen_parser_supports_ranges_kings_and_seat_to_move() {
    assert_eq!(
        create_plain_game("B:W21-32:B1-12").0.position(),
        TestGame::new(GAME_ID, "cards=off").0.position()
    );
    assert_eq!(
        create_plain_game("W:BK1-2,11:W32,K5:H0:F1.").0.position(),
        "turn=2 e1=1K g1=1K h2=2K c3=1P b8=2P"
    );
    for (fen, expected_message) in [
        ("B:W33:B1", "\"33\" in the FEN"),
        ("B:W9-5:B1", "\"9-5\" in the FEN"),
        ("X:W9:B1", "not B or W"),
        ("B:W9:B9", "two checkers on square 9"),
        ("B:é", "not B or W"),
    ] {
        assert!(get_setup_error("cards=off", fen).contains(expected_message), "{fen}");
    }
    assert!(get_setup_error("", "B:W21:B1").contains("cards=off"));
}

#[test]
fn position_without_planets_or_cards_deals_them() {
    let game = TestGame::from_position(GAME_ID, "", "turn=2 a7=1P h8=2P");
    assert_eq!(game.play_tokens("planet:earth planet:venus draw:fire").mover_number(), Some(2));
}

#[test]
fn invalid_position_is_rejected_with_a_reason() {
    for (options, position, expected_message) in [
        ("", "c3=1P~", "pawn in water"),
        ("", "c3=1Phs", "both a hippo and a Snookle"),
        ("", "c3=1Prh", "cannot stand on c3"),
        ("", "c4=fire", "is light"),
        ("", "c3=monolith d4=monolith", "exactly two squares"),
        ("", "c3=1Ph e3=1Ph g3=2Ph a3=2Ph", "too many Galactic Hippo tokens"),
        ("", "h3e=1", "has no \"h3e\""),
        ("", "spares=12,0", "more than 12 pieces"),
        ("", "planets=mars,mars", "two different planets"),
        ("", "cards=fire,fire", "at most 1"),
        ("", "cards=rotate played=rotate", "too many Rotate cards"),
        ("", "played=joker", "no card \"joker\""),
        ("cards=off", "c3=1E", "cannot stand on c3"),
        ("cards=off", "c4=1P", "is light"),
        ("cards=off", "b8=1P", "crowned"),
        ("cards=off", "spares=1,1", "no meaning"),
    ] {
        let error = get_setup_error(options, &format!("a1=1P h8=2P {position}"));
        assert!(error.contains(expected_message), "{position}: {error}");
    }
    assert!(get_setup_error("", "turn=1").contains("no checker"));
}
