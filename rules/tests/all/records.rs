use xenoboard_rules::{Record, Session};

use crate::support::collect_tokens;

fn get_replay_error(text: &str) -> String {
    Record::read(text).and_then(|record| record.replay()).err().unwrap().to_string()
}

#[test]
fn numbers_comments_and_a_result_are_optional() {
    let minimal_record = Record::read("[Game \"superial\"] a2-a3=X b6-a6").unwrap();
    let annotated_record =
        Record::read("[Game \"superial\"]\n\n1.a2-a3=X {bold} 1... b6-a6 *\n").unwrap();
    assert!(minimal_record.tokens().eq(annotated_record.tokens()));
}

#[test]
fn a_text_may_contain_several_games() {
    let text =
        "[Game \"superial\"]\n\n[Game \"superial\"]\na2-a3\n[Game \"superial\"]\nb1-a1 a5-a6";
    let move_counts: Vec<_> =
        Record::read_all(text).map(|record| record.unwrap().tokens().count()).collect();
    assert_eq!(move_counts, [0, 1, 2]);
}

#[test]
fn an_error_names_its_line_and_cause() {
    assert_eq!(
        get_replay_error("[Game \"superial\"]\n\n1. a2-a3\nb6-b4"),
        "line 4, move 1: \"b6-b4\" cannot be played: A pusher steps one square up, down, left or right."
    );
    assert_eq!(get_replay_error("[Game \"go\"]"), "line 1: there is no game called \"go\"");
    assert!(
        get_replay_error("[Game \"superial\"]\n[Options \"dice=1\"]")
            .starts_with("line 2: Superial Chess has no option \"dice\"")
    );
    assert!(
        get_replay_error("[Game \"superial\"]\n[Position \"z9=1O\"]")
            .ends_with("the board has no \"z9\"")
    );
    assert!(get_replay_error("[Game \"superial\"]\n[Revision \"99\"]").contains("revision 99"));
}

#[test]
fn a_rejected_move_leaves_the_session_unchanged() {
    let mut session = Session::new("superial", "").unwrap();
    let initial_position = session.position();
    assert!(session.play("a2-a3=Q").is_err());
    assert_eq!((session.position(), session.moves().len()), (initial_position, 0));
}

#[test]
fn resignation_is_a_token_that_can_be_undone() {
    let mut session = Record::read("[Game \"superial\"] a2-a3 resign:1").unwrap().replay().unwrap();
    let outcome = session.outcome().unwrap();
    assert_eq!(
        (outcome.winners().map(|seat| seat.number()).collect(), outcome.reason()),
        (vec![2], "resignation")
    );
    session.undo();
    session.play("resign:2").unwrap();
    assert_eq!(collect_tokens(&session), ["a2-a3", "resign"]);
}

#[test]
fn dice_rolls_are_deterministic_for_a_seed() {
    let mut session = Session::new("superial", "throws=1").unwrap();
    session.set_seed(2026);
    for _ in 0..2 {
        session.play("throw").unwrap();
        session.roll();
    }
    assert_eq!(collect_tokens(&session), ["throw", "dice:5,3,6", "throw", "dice:4,3,1"]);
}

#[test]
fn a_public_record_hides_secrets_until_the_game_ends() {
    let mut played_session = Session::new("alien-checkers", "").unwrap();
    for token in ["planet:mars", "planet:venus"] {
        played_session.play(token).unwrap();
    }
    let position_session =
        Session::from_position("alien-checkers", "", &played_session.position()).unwrap();
    for mut session in [played_session, position_session] {
        let text = session.public_record().to_string();
        assert!(!text.contains("mars") && !text.contains("venus"), "{text}");
        assert!(get_replay_error(&text).contains("\"secret\""));
        session.play("resign:1").unwrap();
        assert_eq!(session.public_record(), session.record());
    }
    for initial_session in crate::support::create_sessions() {
        let session = crate::support::play_random_game(initial_session, 7, 80, |_| {});
        assert!(session.has_secrets() || session.public_record() == session.record());
    }
}
