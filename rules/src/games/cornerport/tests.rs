use crate::test_support::TestGame;
use crate::{Bot, Level, Session};

fn create_game(position_text: &str) -> TestGame {
    TestGame::from_position("cornerport", "", position_text)
}

fn is_blockade(position_text: &str) -> bool {
    TestGame::from_position("cornerport", "limits=off", position_text).winners_and_reason()
        == Some((vec![], "blockade"))
}

/// Red boats that cover every coastal square next to deep water, and every one beyond it.
const BLOCKADE_BOATS: &str = "b3=2P b6=2P c7=2P f7=2P g6=2P g3=2P f2=2P c2=2P";

#[test]
fn each_seat_starts_with_a_freighter_on_the_h_file() {
    assert_eq!(TestGame::new("cornerport", "").0.position(), "turn=1 h1=1F h8=2F");
}

#[test]
fn freighter_cannot_capture() {
    assert!(create_game("b2=1F b3=2F").rejection_reason("b2-b3").contains("no guns"));
}

#[test]
fn a_patrol_boat_enters_deep_water_only_to_sink() {
    let game = create_game("b2=1P b3=1P c4=2F h8=2F");
    assert!(game.rejection_reason("b2-c3").contains("deep water"));
    assert_eq!(game.play_tokens("b3-c4").last_token(), "b3xc4");
}

#[test]
fn pass_is_legal_only_without_another_move() {
    assert_eq!(create_game("d4=1P h8=2F").0.legal_moves().unwrap(), ["pass"]);
    assert!(!create_game("c4=1P h8=2F").is_legal("pass"));
}

#[test]
fn a_battleship_sails_straight_and_not_over_a_ship() {
    let game = create_game("d4=1B d5=2F f4=2P");
    assert!(["d4-d5", "d4-f4", "d4-b4", "d4-d3"].iter().all(|token| game.is_legal(token)));
    assert!(game.rejection_reason("d4-d6").contains("over another ship"));
    assert!(!game.is_legal("d4-e5") && !game.is_legal("d4-a4"));
}

#[test]
fn completed_voyage_launches_in_its_origin_port() {
    let game = create_game("b7=1F h8=2F").play_tokens("b7-a8=B");
    assert_eq!([game.code_at("a8"), game.code_at("h1")], ["1F", "1B"]);
}

#[test]
fn launch_requires_the_destination_port_an_empty_origin_and_a_reserve_ship() {
    assert!(!create_game("bound=b7:h1 b7=1F h8=2F").is_legal("b7-a8=P"));
    assert!(!create_game("b2=1F h8=2F").is_legal("b2-a1=P"));
    assert!(!create_game("b7=1F h1=2P").is_legal("b7-a8=P"));
    let game = create_game("b7=1F d4=1F h8=2F");
    assert!(!game.is_legal("b7-a8=F") && game.is_legal("b7-a8=P"));
}

#[test]
fn voyage_completes_even_without_a_launch() {
    let game = create_game("b7=1F h8=2F").play_tokens("b7-a8 h8-h7 a8-b7 h7-h6");
    assert!(game.is_legal("b7-a8") && !game.is_legal("b7-a8=P"));
}

#[test]
fn launched_freighter_stores_its_launch_port() {
    let game = create_game("b7=1F h8=2F").play_tokens("b7-a8=F h8-h7 h1-g2");
    assert!(game.0.position().contains("g2:a8"));
}

#[test]
fn sinking_the_last_ship_wins() {
    assert_eq!(
        create_game("quiet=99 a2=1P a3=2F").play_tokens("a2-a3").winners_and_reason(),
        Some((vec![1], "sunk"))
    );
}

#[test]
fn blockade_must_cover_the_whole_coast() {
    assert!(is_blockade(&format!("d4=1F {BLOCKADE_BOATS}")));
    assert!(!is_blockade(&format!("d4=1F {}", BLOCKADE_BOATS.replace("g6=2P", ""))));
    assert!(!is_blockade(&format!("turn=2 d4=1F {BLOCKADE_BOATS}")));
}

#[test]
fn blockade_requires_only_patrol_boats_and_a_fleet_entirely_in_deep_water() {
    assert!(!is_blockade(&format!("d4=1F h8=2F {BLOCKADE_BOATS}")));
    assert!(!is_blockade(&format!("d4=1F a1=1F {BLOCKADE_BOATS}")));
}

#[test]
fn fleet_with_no_exit_is_blockaded() {
    assert!(is_blockade("d4=1P h8=2P"));
}

#[test]
fn exit_is_open_if_the_covering_boat_would_be_recaptured() {
    assert!(is_blockade("c4=1P a4=2P"));
    assert!(!is_blockade("c4=1P c5=1P a4=2P a6=2P"));
}

#[test]
fn capture_in_deep_water_counts_as_an_exit() {
    assert!(!is_blockade("d4=1P e5=2P h8=2P"));
    assert!(is_blockade("d4=1P e5=2P f6=2P"));
}

#[test]
fn only_a_sinking_or_a_launch_resets_the_quiet_count() {
    let get_result_after = |token| {
        create_game("quiet=99 b7=1F a2=1P a3=2P h8=2F").play_tokens(token).winners_and_reason()
    };
    assert_eq!([get_result_after("a2-a3"), get_result_after("b7-a8=P")], [None, None]);
    assert_eq!(get_result_after("b7-a8"), Some((vec![], "quiet")));
    assert_eq!(
        create_game("quiet=99 d4=1P h8=2F").play_tokens("pass").winners_and_reason(),
        Some((vec![], "quiet"))
    );
}

#[test]
fn repetition_detection_includes_the_last_port() {
    let round_trip = "b7-a8 h8-h7 a8-b7 h7-h8 ".repeat(2);
    assert_eq!(create_game("b7=1F h8=2F").play_tokens(&round_trip).winners_and_reason(), None);
    let returning_game = create_game("bound=b7:h1 b7=1F h8=2F").play_tokens(&round_trip);
    assert_eq!(returning_game.winners_and_reason(), Some((vec![], "repetition")));
}

#[test]
fn invalid_position_is_rejected_with_a_reason() {
    for (text, expected_message) in [
        ("", "no ship"),
        ("a1=1B a2=1B a3=1B", "more than 2 battleships"),
        ("bound=b2:h8 b2=1F", "bound"),
        ("bound=a8:a8 a8=1F", "bound"),
        ("bound=b2:a8 b2=1P", "bound"),
    ] {
        let error = Session::from_position("cornerport", "", text).err().unwrap().to_string();
        assert!(error.contains(expected_message), "{error}");
    }
}

#[test]
fn bot_wins_a_mop_up_against_a_smaller_fleet() {
    let mut game = create_game("a4=1B h4=1B b2=1P g2=1P b7=1P g7=1P e5=2F");
    while game.winners_and_reason().is_none() {
        let bot = Bot::new(Level::new(3).unwrap(), game.0.moves().len() as u64, &|| 0.0);
        let plan = game.0.plan(&bot).join(" ");
        game = game.play_tokens(&plan);
    }
    assert_eq!(game.winners_and_reason(), Some((vec![1], "sunk")));
}
