//! Differential test of the bitboard rules against the reference rules.

use fastrand::Rng;

use super::{BitboardPosition, BitboardRules};
use crate::game::{EffectSink, Options, Rules};
use crate::games::martian::Martian;
use crate::games::martian::position::Action;
use crate::search::{Evaluation, minimax};

#[test]
fn bitboard_rules_match_the_reference_rules_in_random_games() {
    let options = Options::parse("", Martian::INFO.options(), "", 1).unwrap();
    let (rules, bitboard_rules) =
        (Martian::new(&options).unwrap(), BitboardRules::new(&options).unwrap());
    let (mut rng, mut agreement_count) = (Rng::with_seed(1), 0);
    for game_index in 0..300 {
        let (mut position, mut bitboard_position) =
            (rules.initial_position(), bitboard_rules.initial_position());
        while let Some(seat) = rules.turn(&position).seat() {
            if game_index % 3 == 0 && position.quiet_turn_count == 5 && position.clock.is_none() {
                rules.apply_action(&mut position, Action::CALL_CLOCK, &mut EffectSink::disabled());
                bitboard_position = BitboardPosition::from_position(&position);
            }
            let (mut expected_moves, mut bitboard_moves, mut captures) =
                (Vec::new(), Vec::new(), Vec::new());
            rules.generate_piece_moves(&position, &mut expected_moves);
            bitboard_rules.generate_actions(&bitboard_position, &mut bitboard_moves);
            bitboard_rules.generate_noisy(&bitboard_position, &mut captures);
            assert_eq!(
                (bitboard_rules.turn(&bitboard_position).seat(), bitboard_moves.len()),
                (Some(seat), expected_moves.len())
            );
            for &bitboard_move in &bitboard_moves {
                assert!(expected_moves.contains(&bitboard_position.convert_move(bitboard_move)));
                assert_eq!(
                    captures.contains(&bitboard_move),
                    position.captured_kind(bitboard_position.convert_move(bitboard_move)).is_some()
                );
            }
            assert!(captures.iter().all(|capture| bitboard_moves.contains(capture)));
            if rng.u32(..1_000) == 0 {
                agreement_count +=
                    minimax::assert_matches_minimax(&bitboard_rules, &bitboard_position);
            }

            let bitboard_move = rng.choice(bitboard_moves).unwrap();
            rules.apply_action(
                &mut position,
                bitboard_position.convert_move(bitboard_move),
                &mut EffectSink::disabled(),
            );
            bitboard_rules.apply_action(
                &mut bitboard_position,
                bitboard_move,
                &mut EffectSink::disabled(),
            );
            assert_eq!(
                bitboard_rules.position_hash(&bitboard_position),
                bitboard_rules.position_hash(&BitboardPosition::from_position(&position))
            );
        }
        assert_eq!(
            minimax::summarise_turn(bitboard_rules.turn(&bitboard_position)),
            minimax::summarise_turn(rules.turn(&position))
        );
    }
    assert!(agreement_count > 20);
}
