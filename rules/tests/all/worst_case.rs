//! The slowest positions that `./run bench positions` has found. That benchmark measures their
//! time; this tests their correctness.

use std::collections::BTreeSet;

use xenoboard_rules::Record;

use crate::support::is_game_selected;

/// The tag `Openings` is the number of distinct first actions, computed by enumerating every chain.
/// It is omitted where enumeration takes too long.
const FIXTURE: &str = include_str!("../data/worst-case.txt");

#[test]
fn worst_case_positions_offer_the_expected_moves_and_each_can_be_completed() {
    let records: Vec<_> = Record::read_all(FIXTURE).map(Result::unwrap).collect();
    assert!(records.len() >= 10);
    for record in records.iter().filter(|record| is_game_selected(record.tag("Game").unwrap())) {
        let (session, mut first_actions) = (record.start().unwrap(), BTreeSet::new());
        for input_option in session.view().move_input().unwrap().selector.options() {
            let mut next_session = session.clone();
            input_option.value.apply_to(&mut next_session);
            if !first_actions.insert(format!("{:?}", input_option.value)) {
                continue;
            }
            // A chain that cannot be completed would leave no input option.
            while next_session.moves().is_empty() && next_session.view().step_count() > 0 {
                let input = next_session.view().move_input().unwrap();
                input
                    .selector
                    .options()
                    .last()
                    .expect("a partial move has a continuation")
                    .value
                    .apply_to(&mut next_session);
            }
        }
        if let Some(expected_count) = record.tag("Openings") {
            assert_eq!(first_actions.len().to_string(), expected_count, "{record}");
        }
    }
}
