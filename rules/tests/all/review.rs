use xenoboard_rules::analysis::review::{TurnReview, find_turning_points};
use xenoboard_rules::{Seat, Session};

use crate::support::{create_bot, create_sessions, is_between_moves, play_chess, play_random_game};

fn review_game(session: &Session, level: u8) -> Vec<TurnReview> {
    let review_turn = |(_, move_range): (Seat, std::ops::Range<usize>)| {
        let mut session_after_turn = session.clone();
        session_after_turn.rewind(move_range.end);
        session_after_turn
            .analyser()
            .review_turn(move_range.start, Seat::default(), &create_bot(level, 1))
            .unwrap()
    };
    session.analyser().list_turns().into_iter().map(review_turn).collect()
}

#[test]
fn the_move_that_allows_mate_is_the_turning_point() {
    let reviews = review_game(&play_chess("f3 e5 g4 Qh4"), 3);
    assert_eq!(find_turning_points(&reviews).last(), Some(&2));
    assert_eq!(reviews[2].describe_mistake(), "allowed a forced loss");
    assert_eq!((reviews[2].followed_percent, reviews[3].followed_percent), (0, 0));
    assert!(reviews[3].best_tokens.is_empty());
}

#[test]
fn review_reports_a_missed_mate() {
    let session = play_chess("f3 e5 g4 a6");
    let last_review = review_game(&session, 3).pop().unwrap();
    assert_eq!(last_review.describe_mistake(), "missed a win");
    assert_eq!(
        session.view().preview_moves(3, &last_review.best_tokens).unwrap().description,
        "d8 to h4"
    );
}

#[test]
fn turning_points_are_the_largest_losses_in_playing_order() {
    let create_review = |loss_percent: i32| TurnReview {
        best_percent: 60,
        played_percent: 60 - loss_percent,
        ..TurnReview::default()
    };
    assert_eq!(
        find_turning_points(&[30, 2, 11, 50, 12, 40, -20, 20].map(create_review)),
        [0, 3, 4, 5, 7]
    );
}

#[test]
fn every_game_can_be_reviewed() {
    for initial_session in create_sessions() {
        let session = play_random_game(initial_session, 5, 30, |_| {});
        for (review, (_, move_range)) in
            review_game(&session, 1).into_iter().zip(session.analyser().list_turns())
        {
            assert!((0..=100).contains(&review.followed_percent));
            assert!(
                session.view().preview_moves(move_range.start, &review.best_tokens).is_some(),
                "{}",
                session.record()
            );
        }
    }
}

#[test]
fn every_bot_move_has_a_preview() {
    for initial_session in create_sessions() {
        play_random_game(initial_session, 8, 40, |session| {
            let is_drafting = session.view().snapshot(session.view().step_count()).is_drafting();
            if session.turn().seat().is_some() && is_between_moves(session) && !is_drafting {
                let preview = session
                    .view()
                    .preview_moves(session.moves().len(), &session.plan(&create_bot(1, 2)));
                assert!(
                    preview.is_some_and(|preview| !preview.description.is_empty()),
                    "{}",
                    session.record()
                );
            }
        });
    }
}
