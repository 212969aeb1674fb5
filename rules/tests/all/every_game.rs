//! Invariants of the rules of every game and preset.

use std::collections::BTreeSet;

use fastrand::Rng;
use xenoboard_rules::{Record, Session, Turn, catalogue};

use crate::support::{
    CapturePolicy, collect_tokens, create_bot, create_sessions, is_between_moves,
    list_selected_games, play_random_action, play_random_game,
};

#[test]
fn random_play_ends_when_limits_are_on() {
    for initial_session in create_sessions() {
        let mut session = play_random_game(initial_session, 1, 5_000, |_| {});
        // Where a capture is reversible, random players trade pieces almost indefinitely, and no
        // limit prevents that. So from here they capture only when forced to.
        let mut rng = Rng::with_seed(1);
        while session.outcome().is_none() {
            assert!(
                session.view().step_count() < 50_000,
                "{} {}",
                session.game().id,
                session.options()
            );
            play_random_action(&mut session, &mut rng, CapturePolicy::Avoid);
        }
    }
}

#[test]
fn every_value_of_every_option_starts_a_game() {
    for game in list_selected_games() {
        for option in game.options() {
            for (value, _) in option.choices {
                let single_option = format!("{}={value}", option.key);
                let preset_options =
                    game.presets.iter().map(|preset| format!("{} {single_option}", preset.options));
                let is_valid = |options: String| Session::new(game.id, &options).is_ok();
                assert!(
                    [single_option.clone()].into_iter().chain(preset_options).any(is_valid),
                    "{} {single_option}",
                    game.id
                );
            }
        }
    }
}

#[test]
fn list_choices_returns_exactly_the_choices_compatible_with_earlier_options() {
    for game in list_selected_games() {
        let mut option_texts = vec![String::new()];
        // The variant options have too many combinations, and `create_sessions` samples some.
        for option in game.options().filter(|option| option.group.is_none()) {
            let mut extended_texts = Vec::new();
            for option_text in option_texts {
                let valid_choices = catalogue::list_choices(game, option, &option_text);
                for choice in option.choices.iter().filter(|_| !valid_choices.is_empty()) {
                    let options = format!("{option_text} {}={}", option.key, choice.0);
                    let is_valid = Session::new(game.id, &options).is_ok();
                    assert_eq!(valid_choices.contains(choice), is_valid, "{} {options}", game.id);
                    extended_texts.extend(is_valid.then_some(options));
                }
                assert!(!valid_choices.is_empty() || option.only_when.is_some());
                extended_texts.extend(valid_choices.is_empty().then_some(option_text));
            }
            option_texts = extended_texts;
        }
    }
}

#[test]
fn records_round_trip_at_every_step() {
    for initial_session in create_sessions() {
        play_random_game(initial_session, 2, 120, |session| {
            let text = session.record().to_string();
            let restored_session = Record::read(&text)
                .and_then(|record| record.replay())
                .unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(
                (collect_tokens(&restored_session), restored_session.position()),
                (collect_tokens(session), session.position())
            );
            assert_eq!(restored_session.outcome(), session.outcome());
        });
    }
}

#[test]
fn positions_round_trip_at_every_step() {
    for initial_session in create_sessions() {
        play_random_game(initial_session, 3, 400, |session| {
            if !is_between_moves(session) {
                return;
            }
            let text = session.position();
            let restored_session =
                Session::from_position(session.game().id, &session.options(), &text);
            let restored_session =
                restored_session.unwrap_or_else(|error| panic!("{error}: {text}"));
            if session.outcome().is_none() {
                assert_eq!(
                    (restored_session.position(), restored_session.turn()),
                    (text.clone(), session.turn())
                );
                assert_eq!(restored_session.legal_moves(), session.legal_moves(), "{text}");
            }
            assert_eq!(restored_session.board(), session.board());
        });
    }
}

#[test]
fn every_listed_move_is_distinct_and_can_be_played() {
    for initial_session in create_sessions() {
        play_random_game(initial_session, 4, 150, |session| {
            if session.view().step_count() % 10 != 0 || !is_between_moves(session) {
                return;
            }
            let moves = session.legal_moves().unwrap();
            assert_eq!(BTreeSet::from_iter(&moves).len(), moves.len(), "{}", session.record());
            for token in moves.iter().step_by(moves.len() / 40 + 1) {
                let mut next_session = session.clone();
                next_session
                    .play(&token.replace('x', "-"))
                    .unwrap_or_else(|error| panic!("{error}\n{}", session.record()));
                assert_eq!(collect_tokens(&next_session).last(), Some(&token.as_str()));
            }
        });
    }
}

#[test]
fn undo_restores_the_position_and_the_same_roll() {
    for initial_session in create_sessions() {
        let mut history = Vec::new();
        let mut session = play_random_game(initial_session, 5, 300, |session| {
            if is_between_moves(session) {
                history.push((session.position(), session.turn()));
            }
        });
        history.pop();
        while let Some(undone_move) = session.undo() {
            assert_eq!(Some((session.position(), session.turn())), history.pop());
            if session.turn() == Turn::Chance {
                assert_eq!(session.clone().roll(), Some(&undone_move));
            }
        }
        assert_eq!(history, []);
    }
}

#[test]
fn bots_play_only_legal_moves_and_complete_their_sequences() {
    for initial_session in create_sessions() {
        play_random_game(initial_session, 6, 200, |session| {
            if session.view().step_count() % 25 != 0
                || !is_between_moves(session)
                || session.turn().seat().is_none()
            {
                return;
            }
            let clock = std::cell::Cell::new(0.0);
            let advance_clock = || clock.replace(clock.get() + 1.0);
            let level = 1 + (session.view().step_count() / 25 % 4) as u8;
            for bot in [create_bot(level, 7), xenoboard_rules::Bot::timed(20, 7, &advance_clock)] {
                let mut next_session = session.clone();
                for token in session.plan(&bot) {
                    next_session
                        .play(&token)
                        .unwrap_or_else(|error| panic!("{error}\n{}", session.record()));
                }
                assert_ne!(next_session.turn(), session.turn(), "{}", next_session.record());
            }
        });
    }
}

#[test]
fn bots_are_deterministic_per_seed_and_vary_across_seeds() {
    for game in list_selected_games() {
        let play_opening = |seed| {
            let mut session = Session::new(game.id, game.presets[0].options).unwrap();
            for _ in 0..8 {
                while session.roll().is_some() {}
                session
                    .plan(&create_bot(2, seed))
                    .iter()
                    .for_each(|token| session.play(token).unwrap());
            }
            collect_tokens(&session).join(" ")
        };
        assert_eq!(play_opening(1), play_opening(1), "{}", game.id);
        assert!((2..8).any(|seed| play_opening(seed) != play_opening(1)), "{}", game.id);
    }
}
