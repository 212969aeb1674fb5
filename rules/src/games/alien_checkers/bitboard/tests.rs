//! Differential test of the bitboard rules against the reference rules.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{BitboardPosition, BitboardRules};
use crate::game::{Options, Rules};
use crate::games::alien_checkers::AlienCheckers;
use crate::search::minimax;
use crate::search::minimax::{
    collect_move_hashes, create_child_position, list_actions, summarise_turn,
};

#[test]
fn bitboard_rules_match_the_reference_rules_in_random_games() {
    let options = Options::parse("", AlienCheckers::INFO.options(), "cards=off", 1).unwrap();
    let (rules, bitboard_rules) =
        (AlienCheckers::new(&options).unwrap(), BitboardRules::new(&options).unwrap());
    let (mut rng, mut agreement_count) = (Rng::with_seed(1), 0);
    for _ in 0..60 {
        let mut position = rules.initial_position();
        while rules.turn(&position).outcome().is_none() {
            let bitboard_position = BitboardPosition::from_position(&position);
            let (mut next_position, expected_hashes) =
                (position.clone(), collect_move_hashes(&rules, &position));
            let successors = Vec::from_iter(
                list_actions(&bitboard_rules, &bitboard_position)
                    .into_iter()
                    .map(|action| bitboard_position.with_move(action)),
            );
            assert_eq!(
                BTreeSet::from_iter(
                    successors.iter().map(|successor| bitboard_rules.position_hash(successor))
                ),
                expected_hashes
            );
            if position.quiet_turn_count < 4 && rng.u32(..100) == 0 {
                agreement_count +=
                    minimax::assert_matches_minimax(&bitboard_rules, &bitboard_position);
            }
            while rules.position_hash(&next_position) == rules.position_hash(&position)
                || rules.is_mid_move(&next_position)
            {
                next_position = create_child_position(
                    &rules,
                    &next_position,
                    rng.choice(list_actions(&rules, &next_position)).unwrap(),
                );
            }
            let bitboard_successor = successors
                .iter()
                .find(|successor| {
                    bitboard_rules.position_hash(successor) == rules.position_hash(&next_position)
                })
                .unwrap();
            assert_eq!(
                summarise_turn(bitboard_rules.turn(bitboard_successor)),
                summarise_turn(rules.turn(&next_position))
            );
            position = next_position;
        }
    }
    assert!(agreement_count > 10, "{agreement_count}");
}
