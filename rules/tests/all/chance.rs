//! Dice and cards.

use xenoboard_rules::Record;

use crate::support::{create_sessions, is_game_selected, play_random_game};

/// Games with the chance moves that the first release's wasm build produced, each with its seed.
/// Never change the file.
const FIXTURE: &str = include_str!("../data/chance.txt");

#[test]
fn seeded_chance_moves_match_the_first_release() {
    let mut roll_count = 0;
    for record in Record::read_all(FIXTURE).map(Result::unwrap) {
        let mut session = record.start().unwrap();
        session.set_seed(record.tag("Seed").unwrap().parse().unwrap());
        for token in record.tokens() {
            match session.roll() {
                Some(chance_move) => {
                    assert_eq!(chance_move.token(), token, "{record}");
                    roll_count += 1;
                }
                None => session.play(token).unwrap(),
            }
        }
    }
    assert!(roll_count > 140, "{roll_count}");
}

#[test]
fn peek_chance_token_matches_the_next_roll() {
    let mut roll_count = 0;
    for initial_session in create_sessions() {
        play_random_game(initial_session, 31, 120, |session| {
            let rolled_token =
                session.clone().roll().map(|played_move| played_move.token().to_owned());
            roll_count += usize::from(rolled_token.is_some());
            assert_eq!(session.peek_chance_token(), rolled_token);
        });
    }
    assert!(roll_count > 0 || !is_game_selected("superial"));
}
