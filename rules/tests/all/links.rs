use xenoboard_rules::link::{pack, unpack};
use xenoboard_rules::{Record, Session};

use crate::support::{collect_tokens, create_sessions, is_between_moves, play_random_game};

fn create_sample_link() -> String {
    pack(&Record::read("[Game \"superial\"] a2-a3=X b6-a6 resign").unwrap()).unwrap()
}

fn get_unpack_error(link: &str) -> String {
    unpack(link).unwrap_err().to_string()
}

#[test]
fn games_and_positions_round_trip_through_links() {
    for initial_session in create_sessions() {
        play_random_game(initial_session, 11, 200, |session| {
            if session.view().step_count() % 20 != 0 && session.outcome().is_none() {
                return;
            }
            let round_trip_link =
                |session: &Session| unpack(&pack(&session.record()).unwrap()).unwrap();
            let replayed_session = round_trip_link(session).replay().unwrap();
            assert_eq!(
                (replayed_session.record(), replayed_session.outcome()),
                (session.record(), session.outcome())
            );
            if is_between_moves(session) && session.outcome().is_none() {
                let (game_id, position) = (session.game().id, session.position());
                let position_session =
                    Session::from_position(game_id, &session.options(), &position).unwrap();
                assert_eq!(
                    round_trip_link(&position_session).replay().unwrap().position(),
                    position
                );
            }
        });
    }
}

#[test]
fn two_hundred_moves_fit_in_a_chat_message() {
    for initial_session in create_sessions() {
        let mut session = play_random_game(initial_session, 12, 1_000, |_| {});
        session.rewind(200);
        let link = pack(&session.record()).unwrap();
        assert!(link.len() < 1_500, "{} characters for {:?}", link.len(), collect_tokens(&session));
        assert!(link.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    }
}

#[test]
fn arbitrary_tag_values_round_trip() {
    let mut record = Record::default();
    record.set_tag("Game", "superial");
    record.set_tag("Name", "Zoë \"<b>\"\n\u{ff} 🦛");
    record.set_tag("Empty", "");
    assert_eq!(unpack(&pack(&record).unwrap()), Ok(record));
}

#[test]
fn every_truncation_of_a_link_is_reported() {
    let link = create_sample_link();
    for length in 0..link.len() {
        assert!(get_unpack_error(&link[..length]).contains("cut off"), "{length}");
    }
}

#[test]
fn every_single_character_change_to_a_link_is_rejected() {
    let link = create_sample_link();
    for index in 0..link.len() {
        let replacement = if &link[index..=index] == "A" { "B" } else { "A" };
        assert!(
            get_unpack_error(&[&link[..index], replacement, &link[index + 1..]].concat())
                .contains("link")
        );
    }
}

#[test]
fn a_link_from_a_newer_version_is_reported() {
    assert!(
        get_unpack_error(&format!("2{}", &create_sample_link()[1..])).contains("newer version")
    );
}

#[test]
fn unpack_ignores_text_inserted_by_mail_and_chat_clients() {
    let link = create_sample_link();
    let (head, tail) = link.split_at(20);
    for mangled_link in [format!("{head}\r\n> {tail}). Your move"), format!("{head}%0A%20{tail}")] {
        assert_eq!(unpack(&mangled_link), unpack(&link));
    }
}
