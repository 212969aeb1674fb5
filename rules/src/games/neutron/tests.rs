use crate::Session;
use crate::presentation::{InputTarget, Viewer};
use crate::test_support::TestGame;

fn create_game(position: &str) -> TestGame {
    TestGame::from_position("neutron", "", position)
}

/// A game with the kings on h1 and h8, away from the pieces under test.
fn create_game_with_kings(position: &str) -> TestGame {
    create_game(&format!("h1=1K h8=2K {position}"))
}

fn format_legal_moves(game: &TestGame) -> String {
    let mut moves = game.0.legal_moves().unwrap();
    moves.sort();
    moves.join(" ")
}

/// A Blue Plutonium in the corner, exposed to an ant, with both escape squares contaminated.
const TRAPPED_PLUTONIUM: &str = "a1=1P b2=2A b3=*2 c2=*2";

#[test]
fn red_starts_as_blue_rotated_180_degrees() {
    let game = TestGame::new("neutron", "");
    assert_eq!(game.0.board().len(), 36);
    assert_eq!(["e1", "d1", "d8", "e8"].map(|cell| game.code_at(cell)), ["1K", "1U", "2K", "2U"]);
}

#[test]
fn each_kind_has_the_expected_move_count() {
    for (code, expected_count) in
        [("A", 6), ("F", 8), ("C", 8), ("N", 16), ("S", 8), ("P", 8), ("U", 25)]
    {
        assert_eq!(
            format_legal_moves(&create_game_with_kings(&format!("d4=1{code}")))
                .matches("d4-")
                .count(),
            expected_count,
            "{code}"
        );
    }
}

#[test]
fn only_organic_pieces_capture_or_are_captured() {
    let game = create_game_with_kings("d4=1F d5=2A d6=2S b4=2P f4=1S e3=1P");
    assert_eq!(create_game_with_kings("d4=1F d5=2A").play_tokens("d4-d5").last_token(), "d4xd5");
    assert!(game.rejection_reason("d4-d6").contains("Only Organic") && !game.is_legal("d4-b4"));
    assert!(game.rejection_reason("f4-d5").contains("never captures") && !game.is_legal("e3-d5"));
}

#[test]
fn an_organic_piece_enters_radiation_or_contamination_only_where_screened() {
    assert!(create_game_with_kings("d3=1A d5=2P").rejection_reason("d3-d4").contains("radiation"));
    assert!(
        create_game_with_kings("d3=1A d4=*2").rejection_reason("d3-d4").contains("contaminated")
    );
    assert!(
        create_game_with_kings("d3=1A d5=2P d4=*2 c2=1S").is_legal("d3-d4")
            && create_game_with_kings("d3=1A d4=*1").is_legal("d3-d4")
    );
}

#[test]
fn screen_cannot_enter_radiation_but_is_unharmed_by_it() {
    assert!(create_game_with_kings("c2=1S d5=2P").rejection_reason("c2-d4").contains("next to"));
    assert_eq!(create_game_with_kings("c2=1S d3=2P").play_tokens("h1-h2").code_at("c2"), "1S");
}

#[test]
fn radioactive_piece_cannot_move_next_to_a_screened_enemy() {
    assert!(create_game_with_kings("c2=1P d5=2A").is_legal("c2-d4"));
    assert!(
        create_game_with_kings("c2=1P d5=2A e5=2A c7=2S")
            .rejection_reason("c2-d4")
            .contains("screened")
    );
}

#[test]
fn uranium_stops_at_enemy_contamination_and_cannot_move_next_to_the_king() {
    let game = create_game_with_kings("a1=1U a4=*2 c1=*1 b3=2A");
    assert!(
        game.rejection_reason("a1-a6").contains("cross")
            && game.is_legal("a1-d1")
            && game.is_legal("a1-f6")
    );
    assert!(game.rejection_reason("a1-g7").contains("king"));
}

#[test]
fn fleeing_is_forced_even_when_the_exposing_piece_can_be_captured() {
    let game = create_game_with_kings("a1=1U a2=*2 b2=2A b4=1F");
    assert!(game.rejection_reason("b4-b2").contains("must move it"));
    assert_eq!(format_legal_moves(&game), "a1-d1 a1-e1 a1-f1 a1-g1");
}

#[test]
fn capturing_the_exposing_piece_saves_a_piece_that_cannot_flee() {
    let game = create_game_with_kings(&format!("{TRAPPED_PLUTONIUM} b4=1F")).play_tokens("b4-b2");
    assert_eq!((game.code_at("a1").as_str(), game.winners_and_reason()), ("1P", None));
}

#[test]
fn a_death_contaminates_for_the_owner_of_the_radioactive_piece() {
    let game = create_game_with_kings("c4=1A e4=1A d5=2P").play_tokens("c4-c3");
    assert_eq!([game.code_at("e4"), game.code_at("c3")], ["*2", "1A"]);
    assert_eq!(
        create_game_with_kings("a1=1U*2 b2=2A a2=*2 b1=*2").play_tokens("h1-h2").code_at("a1"),
        "*1*2"
    );
}

#[test]
fn a_new_contact_exposes_the_enemy_and_kills_nothing() {
    let game = create_game_with_kings("c2=1P d5=2A").play_tokens("c2-d4");
    assert_eq!([game.code_at("d4"), game.code_at("d5")], ["1P", "2A"]);
    assert_eq!(format_legal_moves(&game), "d5-c6 d5-d6 d5-e6");
}

#[test]
fn check_evasion_takes_precedence_over_the_forced_move() {
    let game = create_game_with_kings("c4=1A d5=2P h3=2F f3=1F");
    assert!(game.rejection_reason("c4-c3").contains("check") && game.is_legal("h1-g1"));
    assert_eq!(game.play_tokens("f3-h3").code_at("c4"), "*2");
}

#[test]
fn exposed_piece_resolves_a_check_only_by_fleeing() {
    assert!(create_game_with_kings("f3=1F e4=2P h3=2F").is_legal("f3-h3"));
    assert!(
        create_game_with_kings("f3=1F g4=2P h3=2F f2=1S")
            .rejection_reason("f3-h3")
            .contains("no contact")
    );
}

#[test]
fn piece_gives_check_even_on_squares_it_cannot_enter() {
    assert!(create_game_with_kings("g4=2F g2=*1").rejection_reason("h1-g2").contains("check"));
}

#[test]
fn only_the_king_may_move_when_it_is_exposed() {
    assert_eq!(format_legal_moves(&create_game("e1=1K h8=2K d2=2P c3=1A")), "e1-f1 e1-f2");
}

#[test]
fn all_four_win_conditions_end_the_game() {
    let assert_wins = |game: TestGame, token, reason| {
        assert_eq!(game.play_tokens(token).winners_and_reason(), Some((vec![1], reason)))
    };
    assert_wins(create_game_with_kings("g6=1F f5=1N"), "f5-g7", "checkmate");
    assert_wins(create_game_with_kings("f5=1P"), "f5-g7", "meltdown");
    assert_wins(create_game("a7=1K h8=2K"), "a7-a8", "escape");
    assert_eq!(
        create_game_with_kings(TRAPPED_PLUTONIUM).play_tokens("h1-h2").winners_and_reason(),
        Some((vec![2], "containment"))
    );
}

#[test]
fn movers_win_takes_precedence_over_the_death_of_its_plutonium() {
    let game = create_game(&format!("{TRAPPED_PLUTONIUM} a7=1K h8=2K")).play_tokens("a7-a8");
    assert_eq!(
        (game.code_at("a1").as_str(), game.winners_and_reason()),
        ("*1", Some((vec![1], "escape")))
    );
}

#[test]
fn a_seat_with_no_move_is_stalemated_unless_it_has_just_won() {
    let blocking_contamination = "g8=*1 g7=*1 h7=*1";
    assert_eq!(
        create_game_with_kings(blocking_contamination).play_tokens("h1-h2").winners_and_reason(),
        Some((vec![], "stalemate"))
    );
    let game = create_game_with_kings(
        &format!("{blocking_contamination} {TRAPPED_PLUTONIUM} a2=*1 a3=*1 b1=*1 c1=*1 c3=*1")
            .replace("b3=*2", "b3=*1*2"),
    );
    assert_eq!(game.play_tokens("h1-h2").winners_and_reason(), Some((vec![2], "containment")));
}

#[test]
fn captures_and_deaths_reset_the_quiet_count_and_a_win_takes_precedence() {
    assert_eq!(create_game_with_kings("quiet=98").play_tokens("h1-h2").winners_and_reason(), None);
    assert_eq!(
        create_game_with_kings("quiet=99").play_tokens("h1-h2").winners_and_reason(),
        Some((vec![], "quiet"))
    );
    assert_eq!(
        create_game_with_kings("quiet=99 d4=1F d5=2A").play_tokens("d4-d5").winners_and_reason(),
        None
    );
    assert_eq!(
        create_game_with_kings("quiet=99 c4=1A e4=1A d5=2P")
            .play_tokens("c4-c3")
            .winners_and_reason(),
        None
    );
    assert_eq!(
        create_game_with_kings("quiet=99 f5=1P").play_tokens("f5-g7").winners_and_reason(),
        Some((vec![1], "meltdown"))
    );
}

#[test]
fn the_scene_and_the_prompt_explain_a_forced_move() {
    let game = create_game_with_kings("c4=1A*2 d5=2P b2=1S");
    let (scene, cell) =
        (game.0.view().snapshot(0).build_scene(Viewer::Public), super::GRID.cell_at(2, 3));
    assert_eq!(
        scene.describe_cell(cell),
        "Blue ant, screened for Blue, in Red's radiation, contaminated by Red, exposed"
    );
    let mut move_input = game.0.view().move_input().unwrap();
    assert!(move_input.format_prompt().contains("ant on c4 must flee"));
    move_input.select(InputTarget::Cell(cell));
    assert!(move_input.format_prompt().contains("flees"));
}

#[test]
fn losing_plutonium_requires_confirmation_only_if_avoidable() {
    let has_warning = |game: TestGame| {
        let move_input = game.0.view().move_input().unwrap();
        move_input
            .selector
            .options()
            .iter()
            .any(|option| move_input.preview_intent(&option.value).warning.is_some())
    };
    assert!(
        has_warning(create_game_with_kings(&format!("{TRAPPED_PLUTONIUM} b4=1F")))
            && !has_warning(create_game_with_kings(TRAPPED_PLUTONIUM))
    );
}

#[test]
fn invalid_positions_are_rejected_with_a_reason() {
    for (text, expected_message) in [
        ("a1=1K", "Red needs exactly one king"),
        ("a1=1K a2=2K", "not to move"),
        ("a8=1K h8=2K", "already escaped"),
        ("a1=1K*3 h8=2K", "cannot stand"),
    ] {
        let error = Session::from_position("neutron", "", text).err().unwrap().to_string();
        assert!(error.contains(expected_message), "{text}: {error}");
    }
}

#[test]
fn radiation_and_shields_are_drawn_only_when_they_affect_a_move() {
    let count_overlay_shapes = |game: TestGame| {
        let scene = game.0.view().snapshot(0).build_scene(Viewer::Public);
        (scene.underlay.len(), scene.overlay.len())
    };
    let create_game_with_ant = |ant_cell: &str| {
        TestGame::from_position("neutron", "", &format!("h1=1K h8=2K c5=2P e2=1S {ant_cell}=1A"))
    };
    assert_eq!(count_overlay_shapes(TestGame::new("neutron", "")), (0, 0));
    assert_eq!(count_overlay_shapes(create_game_with_ant("c3")), (1, 1));
    // Here only the screen is near the radiation, and no shield would let it in.
    assert_eq!(count_overlay_shapes(create_game_with_ant("a1")), (1, 0));
}
