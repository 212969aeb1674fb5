use std::collections::BTreeSet;

use fastrand::Rng;

use super::{BitboardRules, BitboardState, MoveKind};
use crate::Turn;
use crate::game::{Options, Rules};
use crate::games::superial::Superial;
use crate::search::minimax::{
    collect_move_hashes, create_child_position, list_actions, summarise_turn,
};
use crate::search::{Evaluation, minimax};

#[test]
fn bitboard_rules_agree_with_the_reference_rules_in_random_games() {
    let (mut rng, mut move_count, mut missed_count, mut agreement_count) =
        (Rng::with_seed(1), 0, 0, 0);
    let variants = [
        "",
        "throws=3",
        "size=8 blocked=c4-c5-f4-f5 take=8",
        "size=5x7 turns=15 throws=1",
        "size=7 wrap=off aspects=hx",
        "size=5 aspects=x",
        "size=8x5 aspects=o",
    ];
    for options in variants.repeat(4) {
        let options = Options::parse("", Superial::INFO.options(), options, 2).unwrap();
        let (rules, bitboard_rules) =
            (Superial::new(&options).unwrap(), BitboardRules::new(&options).unwrap());
        // The reference minimax does not detect repetition.
        let mut unlimited_rules = BitboardRules::from_rules(&rules);
        unlimited_rules.has_limits = false;
        let mut position = rules.initial_position();
        while rules.turn(&position).outcome().is_none() {
            let state = BitboardState::from_position(rules.grid, &position);
            let (bitboard_moves, expected_hashes) =
                (list_actions(&bitboard_rules, &state), collect_move_hashes(&rules, &position));
            let actual_hashes = BTreeSet::from_iter(bitboard_moves.iter().map(|&bitboard_move| {
                create_child_position(&bitboard_rules, &state, bitboard_move).compute_hash()
            }));
            assert!(actual_hashes.is_subset(&expected_hashes));
            (move_count, missed_count) = (
                move_count + expected_hashes.len(),
                missed_count + expected_hashes.len() - actual_hashes.len(),
            );
            if rules.turn(&position) == Turn::Chance {
                position = create_child_position(
                    &rules,
                    &position,
                    rng.choice(list_actions(&rules, &position)).unwrap(),
                );
                continue;
            }
            assert_eq!(
                bitboard_rules.evaluate(&state, state.seat),
                rules.evaluate(&position, state.seat)
            );
            // If a push is reversible, the search validly reuses a transposition entry of greater
            // depth.
            let is_reversible = |&bitboard_move: &_| {
                let next_state = create_child_position(&bitboard_rules, &state, bitboard_move);
                list_actions(&bitboard_rules, &next_state).into_iter().any(|reply| {
                    create_child_position(&bitboard_rules, &next_state, reply).compute_hash()
                        == state.compute_hash()
                })
            };
            if state.throws_left == [0; 2]
                && state.quiet_turns < 9
                && rng.u32(..100) == 0
                && !bitboard_moves.iter().any(is_reversible)
            {
                agreement_count += minimax::assert_matches_minimax(&unlimited_rules, &state);
            }

            let bitboard_move = rng.choice(bitboard_moves).unwrap();
            for action in rules.expand_move(&bitboard_rules, &position, bitboard_move) {
                position = create_child_position(&rules, &position, action);
            }
            let state = create_child_position(&bitboard_rules, &state, bitboard_move);
            assert_eq!(
                summarise_turn(bitboard_rules.turn(&state)),
                summarise_turn(rules.turn(&position))
            );
            assert_eq!(state.compute_hash(), rules.position_hash(&position));
            assert!(
                bitboard_move.kind == MoveKind::Throw || state.quiet_turns == position.quiet_turns
            );
        }
    }
    // Random play produces dense boards, on which only the shorter of a cube's chains are
    // generated.
    assert!(
        missed_count * 50 < move_count && agreement_count > 10,
        "{missed_count} of {move_count}, {agreement_count}"
    );
}
