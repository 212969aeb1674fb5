//! Blunder detection, and the turn that decided a game.

use xenoboard_rules::Session;

use crate::support::{
    collect_tokens, create_bot, create_sessions, is_between_moves, list_selected_games, play_chess,
    play_moves, play_random_game,
};

fn play_chess_from(position: &str, moves: &str) -> Session {
    play_moves(Session::from_position("nuclear", "pawns=inert", position).unwrap(), moves)
}

fn refute_last_move(session: &Session) -> Option<String> {
    session.analyser().find_refutation(session.moves().len() - 1).map(|reply| reply.join(" "))
}

#[test]
fn hanging_a_piece_and_allowing_mate_are_refuted() {
    assert_eq!(refute_last_move(&play_chess("e4 d5 Qg4")).as_deref(), Some("c8xg4"));
    assert_eq!(refute_last_move(&play_chess("f3 e5 g4")).as_deref(), Some("d8-h4"));
}

#[test]
fn a_trade_a_pawn_loss_and_a_missed_capture_are_not_blunders() {
    for moves in ["e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", "e4 e5 f4", "e4 e5 d4 Qg5 a3"] {
        assert_eq!(refute_last_move(&play_chess(moves)), None, "{moves}");
    }
}

#[test]
fn an_unavoidable_loss_or_a_move_in_a_lost_position_is_not_a_blunder() {
    let fork_session = play_chess_from("4k3/8/8/8/8/8/2n2PPP/R3K3 w - - 0 1", "Kd2");
    assert_eq!(refute_last_move(&fork_session), None);
    let equal_session = play_chess_from("3rk3/8/8/8/8/6P1/5PKP/1N6 w - - 0 1", "Nd2");
    assert_eq!(refute_last_move(&equal_session).as_deref(), Some("d8xd2"));
    let lost_session = play_chess_from("3rk2r/pppp1ppp/q7/8/8/8/5PPP/1N4K1 w - - 0 1", "Na3");
    assert_eq!(refute_last_move(&lost_session), None);
}

#[test]
fn only_one_seats_whole_turn_can_be_refuted() {
    let session = play_chess("e4 d5 Qg4");
    for start_index in [0, 1, 3, 99] {
        assert_eq!(session.analyser().find_refutation(start_index), None);
    }
}

#[test]
fn in_every_game_a_refutation_is_the_next_seats_legal_turn() {
    for game in list_selected_games() {
        let mut refutation_count = 0;
        for seed in 0..8 {
            let options = game.presets[game.first_game.preset_index].options;
            let mut session =
                play_random_game(Session::new(game.id, options).unwrap(), seed, 250, |_| {});
            let turns = session.analyser().list_turns();
            for turn in turns
                .chunk_by(|previous_turn, next_turn| previous_turn.0 == next_turn.0)
                .rev()
                .take(20)
            {
                let (start_index, end_index) = (turn[0].1.start, turn[turn.len() - 1].1.end);
                session.rewind(end_index);
                let Some(reply) = session.analyser().find_refutation(start_index) else { continue };
                let session_after_reply = play_moves(session.clone(), &reply.join(" "));
                let reply_moves = &session_after_reply.moves()[end_index..];
                assert!(
                    reply_moves
                        .iter()
                        .all(|played_move| played_move.seat() == session.turn().seat())
                );
                assert!(is_between_moves(&session_after_reply), "{}", session_after_reply.record());
                refutation_count += 1;
            }
            if refutation_count > 0 {
                break;
            }
        }
        assert!(refutation_count > 0, "{}", game.id);
    }
}

#[test]
fn the_large_capture_is_decisive_after_mate_or_resignation() {
    let mate_session = play_chess("e4 d5 Qg4 Bxg4 a3 Nc6 a4 Nd4 a5 Qd6 a6 Qb4 h3 Nxc2");
    for session in [mate_session, play_chess("e4 d5 Qg4 Bxg4 a3 a6 resign")] {
        assert_eq!(
            collect_tokens(&session)[session.analyser().find_decisive_turn().unwrap()],
            ["c8xg4"]
        );
    }
}

#[test]
fn a_temporary_lead_is_not_decisive() {
    let session =
        play_chess("e4 d5 Qg4 Bxg4 Nc3 Qd6 a3 Qg3 hxg3 Nc6 Ba6 bxa6 a4 e6 Ra3 Bxa3 resign");
    assert!(session.analyser().find_decisive_turn().unwrap().start > 8);
}

#[test]
fn a_sudden_win_is_decided_by_its_last_turn_and_an_equal_game_by_none() {
    assert_eq!(play_chess("f3 e5 g4 Qh4").analyser().find_decisive_turn(), Some(3..4));
    assert_eq!(play_chess("e4 e5").analyser().find_decisive_turn(), None);
    assert_eq!(play_chess("e4 e5 resign").analyser().find_decisive_turn(), None);
    assert_eq!(play_chess("resign").analyser().find_decisive_turn(), None);
    assert_eq!(play_chess("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8").analyser().find_decisive_turn(), None);
}

#[test]
fn every_won_game_has_a_decisive_turn() {
    for mut session in create_sessions().filter(|initial_session| initial_session.seats() <= 4) {
        while session.outcome().is_none() {
            while session.roll().is_some() {}
            let plan = session.plan(&create_bot(1, session.moves().len() as u64));
            plan.iter().for_each(|token| session.play(token).unwrap());
        }
        let (decisive_turn, turns) =
            (session.analyser().find_decisive_turn(), session.analyser().list_turns());
        assert_eq!(decisive_turn.is_none(), session.outcome().unwrap().is_draw());
        assert!(decisive_turn.is_none_or(|decisive_turn| {
            turns.iter().any(|(_, move_range)| *move_range == decisive_turn)
        }));
    }
}
