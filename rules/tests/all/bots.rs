//! How the levels behave, in every game.

use xenoboard_rules::{Seat, Session};

use crate::puzzles::{PuzzleCase, load_forced_wins};
use crate::support::{create_bot, create_sessions, is_game_selected, list_selected_games};

fn play_turn(session: &mut Session, level: u8, seed: u64) {
    session.plan(&create_bot(level, seed)).iter().for_each(|token| session.play(token).unwrap());
}

/// Plays to the end with `levels` in the two seats. Returns the session before the last turn, and
/// the final one.
fn play_to_end(mut session: Session, levels: [u8; 2], seed: u64) -> (Session, Session) {
    session.set_seed(seed);
    let mut last_turn_start = 0;
    while session.outcome().is_none() {
        assert!(
            session.moves().len() < 1_000,
            "the game exceeded 1,000 moves:\n{}",
            session.record()
        );
        last_turn_start = session.moves().len();
        match session.turn().seat() {
            Some(seat) => {
                play_turn(&mut session, levels[seat], seed << 16 | last_turn_start as u64)
            }
            None => drop(session.roll()),
        }
    }
    let mut previous_session = session.clone();
    previous_session.rewind(last_turn_start);
    (previous_session, session)
}

fn has_won(session: &Session, seat: Seat) -> bool {
    session.outcome().is_some_and(|outcome| outcome.is_won_by(seat))
}

/// Some one-turn puzzles are won only by the opponent's forced reply.
fn is_immediate_win(case: &PuzzleCase) -> bool {
    let mut session = case.session.clone();
    case.puzzle.solution.iter().for_each(|token| session.play(token).unwrap());
    session.moves().iter().all(|played_move| played_move.seat() == Some(case.solver_seat))
}

#[test]
fn level_one_takes_an_immediate_win() {
    for game in list_selected_games() {
        let puzzles = load_forced_wins(game).into_iter().filter(is_immediate_win);
        let mut winning_sessions: Vec<_> = puzzles.map(|case| case.session).collect();
        for initial_session in create_sessions().filter(|initial_session| {
            initial_session.game().id == game.id && initial_session.seats() == 2
        }) {
            for seed in 0..4 {
                let (previous_session, final_session) =
                    play_to_end(initial_session.clone(), [1 + seed as u8 % 2, 2], seed);
                let is_movers_win = previous_session
                    .turn()
                    .seat()
                    .is_some_and(|seat| has_won(&final_session, seat));
                winning_sessions.extend(is_movers_win.then_some(previous_session));
            }
        }
        assert!(!winning_sessions.is_empty(), "{}", game.id);
        for (seed, mut session) in (0..).zip(winning_sessions) {
            let seat = session.turn().seat().unwrap();
            play_turn(&mut session, 1, seed);
            assert!(has_won(&session, seat), "{}", session.record());
        }
    }
}

#[test]
fn every_node_limited_level_varies_with_the_seed() {
    for game in list_selected_games() {
        for level in 1..=4 {
            let play_opening = |seed: u64| {
                let mut session = Session::new(game.id, game.presets[0].options).unwrap();
                (0..30).map(move |turn| {
                    while session.roll().is_some() {}
                    play_turn(&mut session, level, seed << 8 | turn);
                    session.position()
                })
            };
            assert!(
                (2..5).any(|seed| play_opening(seed).ne(play_opening(1))),
                "{} {level}",
                game.id
            );
        }
    }
}

#[test]
fn a_bot_converts_a_won_endgame() {
    for (game_id, options, position) in [
        ("nuclear", "pawns=inert", "e1=1K a1=1R e5=2K"),
        ("nuclear", "", "e1=1K d1=1Q e5=2K"),
        ("alien-checkers", "cards=off", "a1=1K c1=1K e1=1K g1=1K b8=2K g7=2K"),
        ("martian", "limits=off", "captured=QQQ,P a1=Q b2=D c2=P d1=P a8=Q c7=D d7=P"),
        ("superial", "", "b1=1X d1=1X f1=1O a2=1O c2=1X e2=1X a4=1O f3=1X f6=2O"),
        ("neutron", "", "d1=1K c2=1A e2=1A b1=1F g1=1F e8=2K"),
    ] {
        for seed in (0..2).filter(|_| is_game_selected(game_id)) {
            let initial_session = Session::from_position(game_id, options, position).unwrap();
            let (_, final_session) = play_to_end(initial_session, [3, 3], seed);
            assert!(
                has_won(&final_session, Seat::numbered(1).unwrap()),
                "{}",
                final_session.record()
            );
        }
    }
}

#[test]
fn levels_two_and_above_win_the_superial_mop_up() {
    let position = "turn=1 b1=1O d1=1O f1=1O a2=1O c2=1O e2=1O b3=1O d3=1O f3=1O a4=1O c4=1O f6=2O";
    let initial_session = Session::from_position("superial", "", position).unwrap();
    for level in (2..=4).filter(|_| is_game_selected("superial")) {
        for seed in 0..20 {
            let (_, final_session) =
                play_to_end(initial_session.clone(), [level, level.min(3)], seed);
            assert!(
                has_won(&final_session, Seat::numbered(1).unwrap()),
                "level {level}:\n{}",
                final_session.record()
            );
        }
    }
}

/// `./run bench scripts` looks for more such scripts.
#[test]
fn a_pawn_rush_rarely_beats_level_three_at_nuclear_chess() {
    let is_beaten = |&seed: &u64| {
        let mut session = Session::new("nuclear", "").unwrap();
        for (turn, token) in (0..).zip(["e2-e4", "e4-e5", "e5-e6"]) {
            if session.play(token).is_err() {
                assert!(turn > 0, "{token}");
                break;
            }
            play_turn(&mut session, 3, seed << 8 | turn);
        }
        has_won(&play_to_end(session, [2, 3], seed).1, Seat::numbered(1).unwrap())
    };
    assert!(!is_game_selected("nuclear") || (0..20).filter(is_beaten).count() <= 5);
}

#[test]
fn evaluation_reports_a_forced_win_for_both_seats() {
    for case in
        list_selected_games().flat_map(load_forced_wins).filter(|case| case.puzzle.turn_count == 1)
    {
        for seat in Seat::all(2) {
            let value = case.session.analyser().evaluate_position(seat, &create_bot(4, 0));
            let sign = if seat == case.solver_seat { 1 } else { -1 };
            assert!(sign * value > 20_000, "{}: {value}", case.name);
        }
    }
}
