//! Two games that differ only in one seat's secret must look the same to everyone else.

use xenoboard_rules::presentation::Viewer;
use xenoboard_rules::{Seat, Session};

use crate::support::{
    collect_tokens, create_bot, create_sessions, is_between_moves, play_random_game,
};

/// `session` with one of `owner`'s secret moves replaced, if some replacement keeps the game legal.
fn change_secret(session: &Session, owner: Seat) -> Option<Session> {
    let is_owners_secret = |&index: &usize| {
        session.view().is_hidden(index, Viewer::Public)
            && !session.view().is_hidden(index, Viewer::Seat(owner))
    };
    let index = (0..session.moves().len()).rfind(is_owners_secret)?;
    let (mut rewound_session, played_tokens) = (session.clone(), collect_tokens(session));
    rewound_session.rewind(index);
    rewound_session
        .legal_moves()
        .unwrap()
        .iter()
        .filter(|replacement_token| *replacement_token != played_tokens[index])
        .find_map(|replacement_token| {
            let mut altered_session = rewound_session.clone();
            [&replacement_token.as_str()]
                .into_iter()
                .chain(&played_tokens[index + 1..])
                .try_for_each(|token| altered_session.play(token))
                .ok()?;
            altered_session.outcome().is_none().then_some(altered_session)
        })
}

fn assert_indistinguishable(session: &Session, altered_session: &Session, viewer: Viewer) {
    let (step, context) = (
        session.view().step_count(),
        format!("{viewer:?}\n{}\n{}", session.record(), altered_session.record()),
    );
    assert_eq!(
        session.view().snapshot(step).build_scene(viewer),
        altered_session.view().snapshot(step).build_scene(viewer),
        "{context}"
    );
    assert_eq!(
        session.view().list_moves_from(0, viewer),
        altered_session.view().list_moves_from(0, viewer),
        "{context}"
    );
    assert_eq!(session.public_record(), altered_session.public_record(), "{context}");
    assert_eq!(
        session.view().build_transition(step, viewer),
        altered_session.view().build_transition(step, viewer),
        "{context}"
    );
    assert_eq!(
        session.view().find_last_move_cells(step, viewer),
        altered_session.view().find_last_move_cells(step, viewer),
        "{context}"
    );
    if session.turn().seat().map(Viewer::Seat) == Some(viewer) {
        assert_eq!(session.legal_moves(), altered_session.legal_moves(), "{context}");
        assert_eq!(
            session.plan(&create_bot(2, 9)),
            altered_session.plan(&create_bot(2, 9)),
            "{context}"
        );
    }
    // With cards, a seat's turn consists of two action sequences.
    for (seat, move_range) in session.analyser().list_turns().into_iter().rev().take(2) {
        if Viewer::Seat(seat) == viewer {
            assert_eq!(
                session.analyser().find_refutation(move_range.start),
                altered_session.analyser().find_refutation(move_range.start),
                "{context}"
            );
        }
    }
}

#[test]
fn another_seats_secret_changes_no_scene_move_list_or_bot_move() {
    for initial_session in create_sessions() {
        let (mut has_secrets, mut comparison_count) = (false, 0);
        play_random_game(initial_session, 21, 60, |session| {
            has_secrets |= (0..session.moves().len())
                .any(|index| session.view().is_hidden(index, Viewer::Public));
            for owner in Seat::all(session.seats()).filter(|_| is_between_moves(session)) {
                let Some(altered_session) = change_secret(session, owner) else { continue };
                let other_viewers =
                    Seat::all(session.seats()).filter(|&seat| seat != owner).map(Viewer::Seat);
                other_viewers
                    .chain([Viewer::Public])
                    .for_each(|viewer| assert_indistinguishable(session, &altered_session, viewer));
                comparison_count += 1;
            }
        });
        assert_eq!(comparison_count > 0, has_secrets);
    }
}

#[test]
fn had_secrets_matches_has_secrets_at_every_earlier_move() {
    for initial_session in create_sessions() {
        let mut random_session = play_random_game(initial_session.clone(), 22, 9, |_| {});
        random_session.rewind(random_session.moves().len());
        let position = random_session.position();
        let position_session = Session::from_position(
            initial_session.game().id,
            &initial_session.options(),
            &position,
        )
        .unwrap();
        for start_session in [initial_session, position_session] {
            let mut expected = Vec::new();
            let mut final_session = play_random_game(start_session, 22, 70, |session| {
                if is_between_moves(session) {
                    expected.push(session.has_secrets());
                }
            });
            if final_session.play("resign:1").is_ok() {
                expected.push(final_session.has_secrets());
            }
            let actual = (0..=final_session.moves().len())
                .map(|move_count| final_session.view().had_secrets(move_count));
            assert_eq!(Vec::from_iter(actual), expected, "{}", final_session.record());
        }
    }
}
