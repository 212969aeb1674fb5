//! Tests of the variant options, which are not the inventor's.

use crate::{Session, Turn};

fn create_session(options: &str, position: &str) -> Session {
    Session::from_position("superial", options, position).unwrap()
}

fn format_legal_moves(options: &str, position: &str) -> String {
    let mut moves = create_session(options, position).legal_moves().unwrap();
    moves.sort();
    moves.join(" ")
}

fn get_result(session: &Session) -> Option<(Vec<usize>, &'static str)> {
    let outcome = session.outcome()?;
    Some((outcome.winners().map(|seat| seat.number()).collect(), outcome.reason()))
}

#[test]
fn two_players_get_two_rows_each_on_any_board() {
    for (file_count, rank_count) in
        (5..=12).flat_map(|file_count| (5..=12).map(move |rank_count| (file_count, rank_count)))
    {
        let session = Session::new("superial", &format!("size={file_count}x{rank_count}")).unwrap();
        let count_cubes =
            |code: &str| session.board().iter().filter(|(_, cube_code)| cube_code == code).count();
        assert_eq!((count_cubes("1O"), count_cubes("2O")), (file_count, file_count));
    }
    for options in [
        "size=4",
        "size=13",
        "size=6x4",
        "size=6x",
        "size=x",
        "players=4 size=10x9",
        "blocked=g1",
        "blocked=c3-",
        "take=100",
        "turns=201",
        "turns=-1",
    ] {
        let error = Session::new("superial", options).err().unwrap().to_string();
        assert!(error.contains("cannot be"), "{options}: {error}");
    }
}

#[test]
fn moves_cannot_enter_or_cross_a_blocked_square() {
    assert_eq!(format_legal_moves("blocked=b1-a3", "a1=1O a2=1H f6=2O"), "a1=H a1=X a2-c2");
    assert_eq!(format_legal_moves("blocked=a2-c2-a6", "b1=1X c6=2O"), "b1xd5 b1xd5-b1");
    assert_eq!(format_legal_moves("blocked=a2-d5-a6", "b1=1X c6=2O"), "b1-c2");
    let error = Session::from_position("superial", "blocked=c3", "c3=1O f6=2O").err().unwrap();
    assert!(error.to_string().contains("c3 is blocked"));
}

#[test]
fn dice_outcomes_exclude_blocked_squares_and_disabled_aspects() {
    let mut session = Session::new("superial", "size=5x7 throws=1 blocked=c4 aspects=ox").unwrap();
    session.play("throw").unwrap();
    assert_eq!(session.legal_moves().unwrap().len(), (35 - 1) * 4);
    assert!(session.play("dice:3,4,1").is_err() && session.play("dice:1,1,2").is_err());
    session.play("dice:5,7,3").unwrap();
}

#[test]
fn without_wrapping_the_edge_stops_a_slasher() {
    assert_eq!(format_legal_moves("wrap=off", "b1=1X c6=2O"), "b1-a2 b1-c2");
}

#[test]
fn aspect_changes_are_limited_to_enabled_aspects() {
    assert_eq!(format_legal_moves("aspects=ox blocked=a2-b1", "a1=1O f6=2O"), "a1=X");
    assert_eq!(format_legal_moves("aspects=o", "a2=1O f6=2O"), "a2-a1 a2-a3 a2-b2");
    assert!(Session::from_position("superial", "aspects=o", "a2=1X f6=2O").is_err());
}

#[test]
fn capture_target_counts_every_capture_and_applies_at_the_end_of_a_turn() {
    let mut session = create_session("take=3", "taken=1,2 a1=1X b2=2O d2=2H f5=2O");
    session.play("a1-c3").unwrap();
    assert_eq!((get_result(&session), session.position().contains("taken=2,2")), (None, true));
    session.undo();
    session.play("a1-c3-e1").unwrap();
    assert_eq!(get_result(&session), Some((vec![1], "target")));
}

#[test]
fn cube_count_decides_at_the_turn_limit() {
    for (extra_cubes, expected_winners) in [("", vec![]), ("c2=1O", vec![1]), ("d6=2O", vec![2])] {
        let mut session = create_session("turns=1", &format!("a2=1O f6=2O {extra_cubes}"));
        session.play("a2-a3").unwrap();
        assert_eq!(get_result(&session), None);
        session.play("f6-f5").unwrap();
        assert_eq!(get_result(&session), Some((expected_winners, "most-cubes")));
    }
}

#[test]
fn start_position_without_a_legal_move_is_terminal() {
    let session = Session::new("superial", "blocked=b1-d1-f1-a2-c2-e2").unwrap();
    assert!(matches!(session.turn(), Turn::Over(_)));
}
