//! Resignation, timeout, agreed draws and elimination by the rules.

use fastrand::Rng;
use xenoboard_rules::presentation::Viewer;
use xenoboard_rules::{Record, Seat, Session, link};

use crate::support::{
    CapturePolicy, collect_tokens, create_bot, create_sessions, play_from_position,
    play_random_action, play_random_game,
};

/// Games whose tags hold the expected winners and final position. Add to the file, but never change
/// it.
const FIXTURE: &str = include_str!("../data/resignations.txt");

fn get_winner_numbers(session: &Session) -> Option<Vec<usize>> {
    session.outcome().map(|outcome| outcome.winners().map(Seat::number).collect())
}

fn list_active_seats(session: &Session) -> Vec<Seat> {
    Seat::all(session.seats()).filter(|&seat| !session.is_eliminated(seat)).collect()
}

fn get_last_announcement(session: &Session) -> String {
    session
        .view()
        .build_transition(session.view().step_count(), Viewer::Public)
        .announcements
        .join(" ")
}

#[test]
fn a_seat_is_eliminated_by_the_rules_or_by_resigning() {
    for mut initial_session in create_sessions() {
        play_random_game(initial_session.clone(), 41, 150, |session| {
            let panels = session
                .view()
                .snapshot(session.view().step_count())
                .build_scene(Viewer::Public)
                .seats;
            for (seat, panel) in Seat::all(session.seats()).zip(panels) {
                assert_eq!(session.is_eliminated(seat), panel.is_eliminated);
            }
        });
        initial_session.play("resign:2").unwrap();
        let eliminated_seats = Seat::all(initial_session.seats() + 1)
            .filter(|&seat| initial_session.is_eliminated(seat));
        assert_eq!(Vec::from_iter(eliminated_seats.map(Seat::number)), [2]);
    }
}

#[test]
fn fixture_resignations_of_each_revision_replay_from_records_and_links() {
    let records: Vec<_> = Record::read_all(FIXTURE).map(Result::unwrap).collect();
    assert!(records.len() >= 16);
    for record in records {
        let unpacked_record = link::unpack(&link::pack(&record).unwrap()).unwrap();
        let session = record.replay().unwrap_or_else(|error| panic!("{error}\n{record}"));
        for session in
            [unpacked_record.replay().unwrap(), session.record().replay().unwrap(), session]
        {
            let winners_text = get_winner_numbers(&session).map(|seats| format!("{seats:?}"));
            assert_eq!(winners_text.as_deref(), record.tag("Winners"), "{record}");
            assert_eq!(Some(&*session.position()), record.tag("Reached"), "{record}");
        }
    }
}

#[test]
fn only_a_game_that_can_have_three_seats_uses_revision_two() {
    for initial_session in create_sessions() {
        let can_add_seat = initial_session.clone().play("join").is_ok();
        let expected = if initial_session.seats() > 2 || can_add_seat { 2 } else { 1 };
        assert_eq!(initial_session.revision(), expected, "{}", initial_session.record());
    }
}

#[test]
fn in_revision_one_a_resignation_ends_the_game() {
    for initial_session in create_sessions() {
        let mut session = Session::from_parts(
            initial_session.game().id,
            &initial_session.options(),
            None,
            Some(1),
        )
        .unwrap();
        session.play("resign:1").unwrap();
        assert_eq!(get_winner_numbers(&session), Some((2..=session.seats()).collect()));
        assert_eq!(
            (session.view().step_count(), session.position()),
            (0, initial_session.position())
        );
    }
}

#[test]
fn any_seat_can_resign_at_any_time_and_the_others_continue() {
    let mut rng = Rng::with_seed(42);
    for initial_session in create_sessions().filter(|initial_session| initial_session.seats() > 2) {
        for _ in 0..6 {
            let (mut session, mut checkpoints) = (initial_session.clone(), Vec::new());
            while session.outcome().is_none() {
                if rng.u8(..12) == 0 {
                    checkpoints.push((session.moves().len(), session.position()));
                    let seat = rng.choice(list_active_seats(&session)).unwrap();
                    resign_and_verify(&mut session, seat);
                } else {
                    play_random_action(&mut session, &mut rng, CapturePolicy::Allow);
                }
                assert!(session.turn().seat().is_none_or(|seat| !session.is_eliminated(seat)));
            }
            assert!(session.outcome().unwrap().winners().all(|seat| !session.is_eliminated(seat)));
            let replayed_session =
                Record::read(&session.record().to_string()).unwrap().replay().unwrap();
            assert_eq!(
                (collect_tokens(&replayed_session), replayed_session.outcome()),
                (collect_tokens(&session), session.outcome())
            );
            for (move_count, position) in checkpoints.into_iter().rev() {
                session.rewind(move_count);
                assert_eq!((session.position(), session.outcome()), (position, None));
            }
            assert_eq!(list_active_seats(&session).len(), initial_session.seats());
        }
    }
}

/// Resigns `seat`, and asserts every expected consequence.
fn resign_and_verify(session: &mut Session, seat: Seat) {
    let (active_seats, move_count) = (list_active_seats(session), session.moves().len());
    let remaining_seats =
        Vec::from_iter(active_seats.into_iter().filter(|&active_seat| active_seat != seat));
    session.play(&format!("resign:{seat}")).unwrap();
    assert_eq!(list_active_seats(session), remaining_seats);
    let move_list = session.view().list_moves_from(move_count, Viewer::Public);
    assert!(move_list[0].notation.starts_with("resign") && move_list[0].seat == Some(seat));
    if let [last_seat] = remaining_seats[..] {
        return assert_eq!(get_winner_numbers(session), Some(vec![last_seat.number()]));
    }
    assert_eq!(
        (session.outcome(), session.view().step_count()),
        (None, session.view().step_count_after(move_count) + 1)
    );
    let scene = session.view().snapshot(session.view().step_count()).build_scene(Viewer::Public);
    let panel = &scene.seats[seat.index()];
    assert!(
        panel.is_eliminated
            && get_last_announcement(session).starts_with(&format!("{} resigns", panel.name))
    );
    if let Some(frame) =
        session.view().build_transition(session.view().step_count(), Viewer::Public).frames.last()
    {
        assert_eq!(frame.to_static().pieces.len(), scene.pieces.len());
    }
    assert!(session.clone().play(&format!("resign:{seat}")).is_err());

    let reloaded_session =
        Session::from_position(session.game().id, &session.options(), &session.position()).unwrap();
    assert_eq!(
        (reloaded_session.position(), reloaded_session.turn()),
        (session.position(), session.turn())
    );
    assert_eq!(
        (list_active_seats(&reloaded_session), reloaded_session.legal_moves()),
        (remaining_seats, session.legal_moves())
    );
    let (mut session_copy, plan) =
        (session.clone(), session.plan(&create_bot(1 + move_count as u8 % 3, 1)));
    assert_eq!(plan.is_empty(), session.turn().seat().is_none());
    plan.iter().for_each(|token| session_copy.play(token).unwrap());
    assert!(session.analyser().evaluate_position(seat, &create_bot(1, 1)) < -20_000);
}

#[test]
fn resignation_resets_repetition_counts_and_undo_restores_them() {
    let position = "a1=1B h8=2B h1=3B";
    let repetition_cycle = "a1-a2 h8-h7 h1-h2 a2-a1 h7-h8 h2-h1";
    let mut session = play_from_position("sandkings", "players=3", position, repetition_cycle);
    for (should_resign, moves) in
        [(true, "a1-a2 h8-h7 a2-a1 h7-h8 ".repeat(2)), (false, repetition_cycle.into())]
    {
        session.rewind(6);
        for token in should_resign.then_some("resign:3").into_iter().chain(moves.split_whitespace())
        {
            session.play(token).unwrap();
        }
        assert_eq!(session.outcome().map(|outcome| outcome.reason()), Some("repetition"));
    }
}

#[test]
fn an_elimination_is_announced_publicly() {
    let colonization_position = "d4=1P e5=2P f6=2C a8=3P";
    for (game_id, options, position, token, expected_sentence) in [
        (
            "colonization",
            "players=3",
            colonization_position,
            "d4xe5",
            "Blue's society, which may start again.",
        ),
        (
            "colonization",
            "players=3 rejoin=off",
            colonization_position,
            "d4xe5",
            "Blue is out of the game.",
        ),
        ("sandkings", "players=3", "b2=1B b3=1S c3=2B h8=3B", "b3xc3", "Blue is out of the game."),
        ("superial", "players=3", "b1=1X c2=2O h9=3O", "b1xd3", "Blue is out of the game."),
    ] {
        let session = play_from_position(game_id, options, position, token);
        let steps = 1..=session.view().step_count();
        let sentences = steps
            .flat_map(|step| session.view().build_transition(step, Viewer::Public).announcements);
        assert_eq!(
            sentences.filter(|sentence| sentence.ends_with(expected_sentence)).count(),
            1,
            "{expected_sentence}"
        );
        assert_eq!(session.outcome(), None);
    }
}

#[test]
fn a_position_with_its_mover_or_all_but_one_seat_resigned_is_rejected() {
    for (game_id, board) in [("martian", "a11=Q b11=Q c11=Q"), ("colonization", "a1=1P")] {
        let load_with_field =
            |field| Session::from_position(game_id, "players=3", &format!("{field} {board}"));
        assert!(load_with_field("resigned=3").is_ok());
        for field in ["resigned=1", "resigned=2,3", "resigned=4", "resigned=2,2", "resigned="] {
            assert!(
                load_with_field(field).err().unwrap().to_string().contains("resigned"),
                "{field}"
            );
        }
    }
}

#[test]
fn a_loss_on_time_and_an_agreed_draw_are_moves_of_the_record() {
    for initial_session in create_sessions() {
        let mut base_session = play_random_game(initial_session, 5, 6, |_| {});
        base_session.rewind(base_session.moves().len());
        for (token, expected_reason, expected_text) in
            [("timeout:2", "timeout", "Out of time"), ("Draw–Agreed", "agreement", "Draw agreed")]
        {
            let mut session = base_session.clone();
            if session.play(token).is_err() {
                assert!(
                    session.outcome().is_some()
                        || session.is_eliminated(Seat::numbered(2).unwrap())
                );
                continue;
            }
            let replayed_session =
                Record::read(&session.record().to_string()).unwrap().replay().unwrap();
            assert_eq!(
                (replayed_session.moves(), replayed_session.outcome()),
                (session.moves(), session.outcome())
            );
            match session.outcome() {
                Some(outcome)
                    if session.view().step_count() == base_session.view().step_count() =>
                {
                    assert_eq!(outcome.reason(), expected_reason)
                }
                _ => assert!(
                    session
                        .view()
                        .build_recap(session.view().step_count(), Viewer::All, None)
                        .description
                        .ends_with("ran out of time")
                ),
            }
            assert_eq!(
                session.view().list_moves_from(0, Viewer::All).pop().unwrap().description,
                expected_text
            );
        }
    }
    let mut chess_session = Record::read("1. e4 e5").unwrap().replay().unwrap();
    chess_session.play("timeout").unwrap();
    let pgn = chess_session.record().export().unwrap().text;
    assert!(
        pgn.contains("[Termination \"time forfeit\"]") && pgn.trim_end().ends_with("e5 0-1"),
        "{pgn}"
    );
}
