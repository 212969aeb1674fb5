//! Records, positions and links from the first release. Add to the file, but never change it.

use xenoboard_rules::{Record, Session, link};

use crate::support::{collect_tokens, list_selected_games, play_random_game};

const FIXTURE: &str = include_str!("../data/stored-formats.txt");

/// A record of random play from `session`, with tags that hold its link and its final position.
fn create_fixture_record(mut session: Session) -> Record {
    session = play_random_game(session, 41, 60, |_| {});
    let mut record = session.record();
    let link = link::pack(&record).unwrap();
    record.set_tag("Link", &link);
    record.set_tag("Reached", &session.position());
    record
}

#[test]
fn fixture_records_positions_and_links_of_every_game_still_load() {
    let records: Vec<_> = Record::read_all(FIXTURE).map(Result::unwrap).collect();
    let mut missing_fixtures = String::new();
    for game in list_selected_games() {
        let game_records: Vec<_> =
            records.iter().filter(|record| record.tag("Game") == Some(game.id)).collect();
        if game_records.is_empty() {
            for preset in game.presets {
                missing_fixtures += &format!(
                    "{}\n",
                    create_fixture_record(Session::new(game.id, preset.options).unwrap())
                );
            }
        }
        for record in game_records {
            let replayed_session = record.replay().unwrap_or_else(|error| panic!("{error}"));
            let link_session = link::unpack(record.tag("Link").unwrap()).unwrap().replay().unwrap();
            assert_eq!(
                (collect_tokens(&link_session), link_session.options()),
                (collect_tokens(&replayed_session), replayed_session.options())
            );
            let final_position = record.tag("Reached").unwrap();
            let position_session =
                Session::from_position(game.id, &replayed_session.options(), final_position)
                    .unwrap();
            assert_eq!(position_session.board(), replayed_session.board());
            if replayed_session.outcome().is_none() {
                assert_eq!(position_session.position(), replayed_session.position());
            }
        }
    }
    assert!(
        missing_fixtures.is_empty(),
        "add this to tests/data/stored-formats.txt:\n{missing_fixtures}"
    );
}
