//! The bitboard form of the game without cards, which the bots search: a position is three `u64`s,
//! and a complete move is one action.

#[cfg(test)]
mod tests;

use std::hash::{Hash, Hasher};

use super::checkers::{Mobility, merge_bitboards};
use super::piece_values::{LEVEL_SKILLS, evaluate_checker_balance};
use super::position::{Board, Position};
use super::rules::{NO_MOVES, PLAIN_MAX_QUIET_TURNS, PLAIN_QUIET_ENDING, hash_plain_position};
use super::squares::{Direction, HOME_RANKS, bit, cells, diagonal_neighbours};
use super::{AlienCheckers, INFO};
use crate::game::{EffectSink, GameInfo, OptionError, Options, Outcome, Rules, Seat, Turn};
use crate::geometry::Cell;
use crate::geometry::bits::popcount;
use crate::search::{EvalContext, Evaluation, NnueFeatures, SearchParams};

const MAX_MOP_UP_CHECKERS: i32 = 6;

pub struct BitboardRules {
    pub has_limits: bool,
}

#[derive(Clone, Copy)]
pub struct BitboardPosition {
    sides: [u64; 2],
    kings: u64,
    seat: Seat,
    quiet_turn_count: u16,
    can_jump: bool,
    can_step: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitboardMove {
    captured_checkers: u64,
    from: Cell,
    to: Cell,
}

impl Hash for BitboardMove {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(u64::from(self.from.0) << 6 | u64::from(self.to.0));
    }
}

impl BitboardPosition {
    pub fn from_position(&Position { board, seat, quiet_turn_count, .. }: &Position) -> Self {
        Self::new(board.sides, board.kings, seat, quiet_turn_count)
    }

    #[inline]
    fn new(sides: [u64; 2], kings: u64, seat: Seat, quiet_turn_count: u16) -> Self {
        let mobility = Mobility::for_seat(&Board { sides, kings, ..Board::default() }, seat);
        Self {
            sides,
            kings,
            seat,
            quiet_turn_count,
            can_jump: mobility.can_jump(),
            can_step: merge_bitboards(mobility.find_steppers()) != 0,
        }
    }

    #[inline]
    fn build_board(&self) -> Board {
        Board { sides: self.sides, kings: self.kings, ..Board::default() }
    }

    #[inline]
    pub fn with_move(&self, BitboardMove { captured_checkers, from, to }: BitboardMove) -> Self {
        let (seat, from, to) = (self.seat, bit(from), bit(to));
        let is_king = self.kings & from != 0;
        let kings = self.kings & !(from | captured_checkers)
            | if is_king { to } else { to & HOME_RANKS[seat.opponent()] };
        let sides = self
            .sides
            .map(|side| side & !captured_checkers ^ if side & from == 0 { 0 } else { from ^ to });
        let quiet_turn_count = if is_king && captured_checkers == 0 {
            self.quiet_turn_count.saturating_add(1)
        } else {
            0
        };
        Self::new(sides, kings, seat.opponent(), quiet_turn_count)
    }

    /// Appends every complete jump chain that continues the partial chain `action`.
    fn generate_jump_chains(&self, action: BitboardMove, actions: &mut Vec<BitboardMove>) {
        let (jumper_mask, mut board) = (bit(action.to), self.build_board());
        board.sides = self.sides.map(|side| side & !action.captured_checkers & !bit(action.from));
        board.sides[self.seat] |= jumper_mask;
        board.kings = if self.kings & bit(action.from) == 0 { 0 } else { jumper_mask };
        let jumpers_by_direction = Mobility::for_seat(&board, self.seat)
            .find_jumpers()
            .map(|jumpers| jumpers & jumper_mask);
        if merge_bitboards(jumpers_by_direction) == 0 {
            return actions.push(action);
        }
        for (direction, _) in
            Direction::DIAGONALS.into_iter().zip(jumpers_by_direction).filter(|entry| entry.1 != 0)
        {
            let jumped_cell = direction.next_cell(action.to);
            self.generate_jump_chains(
                BitboardMove {
                    captured_checkers: action.captured_checkers | bit(jumped_cell),
                    to: direction.next_cell(jumped_cell),
                    ..action
                },
                actions,
            );
        }
    }

    /// Appends the steps of the checkers in `movers`.
    #[inline]
    fn generate_steps(&self, movers: u64, actions: &mut Vec<BitboardMove>) {
        let steppers = Mobility::for_seat(&self.build_board(), self.seat).find_steppers();
        for (direction, steppers) in Direction::DIAGONALS.into_iter().zip(steppers) {
            cells(steppers & movers).for_each(|from| {
                actions.push(BitboardMove {
                    captured_checkers: 0,
                    from,
                    to: direction.next_cell(from),
                })
            });
        }
    }
}

impl Rules for BitboardRules {
    type Position = BitboardPosition;
    type Action = BitboardMove;

    const INFO: &'static GameInfo = &INFO;

    fn new(options: &Options) -> Result<Self, OptionError> {
        Ok(Self { has_limits: AlienCheckers::new(options)?.has_limits })
    }

    fn initial_position(&self) -> BitboardPosition {
        BitboardPosition::new(super::rules::INITIAL_SIDES, 0, Seat::FIRST, 0)
    }

    fn seat_count(&self, _: &BitboardPosition) -> usize {
        2
    }

    /// The search reads only the winner, so the ending need not be exact.
    #[inline]
    fn turn(&self, position: &BitboardPosition) -> Turn {
        match position.can_jump || position.can_step {
            false => Turn::Over(Outcome::win(position.seat.opponent(), &NO_MOVES)),
            true if self.has_limits && position.quiet_turn_count >= PLAIN_MAX_QUIET_TURNS => {
                Turn::Over(Outcome::draw(&PLAIN_QUIET_ENDING))
            }
            true => Turn::Seat(position.seat),
        }
    }

    #[inline]
    fn generate_actions(&self, position: &BitboardPosition, actions: &mut Vec<BitboardMove>) {
        if !position.can_jump {
            return position.generate_steps(!0, actions);
        }
        for from in cells(merge_bitboards(
            Mobility::for_seat(&position.build_board(), position.seat).find_jumpers(),
        )) {
            position.generate_jump_chains(
                BitboardMove { captured_checkers: 0, from, to: from },
                actions,
            );
        }
    }

    #[inline]
    fn apply_action(
        &self,
        position: &mut BitboardPosition,
        action: BitboardMove,
        _: &mut EffectSink,
    ) {
        *position = position.with_move(action);
    }

    #[inline]
    fn position_hash(&self, position: &BitboardPosition) -> u64 {
        hash_plain_position(&position.build_board(), position.seat, super::position::Phase::Checker)
    }

    fn counts_for_repetition(&self, position: &BitboardPosition) -> bool {
        self.has_limits && position.kings != 0
    }
}

impl Evaluation for BitboardRules {
    const SEARCH_PARAMS: SearchParams = SearchParams {
        quiescence_depth: 12,
        futility_margin: 150,
        level_skills: LEVEL_SKILLS,
        ..SearchParams::with_node_budget(200_000)
    };

    fn evaluate(&self, position: &BitboardPosition, seat: Seat) -> i32 {
        let score = evaluate_checker_balance(&position.build_board(), seat);
        // Scale the score down as the quiet limit approaches, so that the leader makes progress.
        score - score * i32::from(position.quiet_turn_count.min(100)) / 200
    }

    #[inline]
    fn capture_score(&self, position: &BitboardPosition, action: BitboardMove) -> i32 {
        let is_crowning = bit(action.to) & (HOME_RANKS[0] | HOME_RANKS[1]) != 0
            && position.kings & bit(action.from) == 0;
        i32::from(is_crowning)
            + if action.captured_checkers == 0 { 0 } else { 2 * popcount(action.captured_checkers) }
    }

    /// A seat that may stand pat has no jump, so the only noisy moves are crownings.
    #[inline]
    fn generate_noisy(&self, position: &BitboardPosition, actions: &mut Vec<BitboardMove>) {
        let crowning_pawns = position.sides[position.seat]
            & !position.kings
            & diagonal_neighbours(HOME_RANKS[position.seat.opponent()]);
        if crowning_pawns != 0 {
            position.generate_steps(crowning_pawns, actions);
        }
    }

    #[inline]
    fn is_forcing(&self, position: &BitboardPosition) -> bool {
        position.can_jump
    }
}

impl NnueFeatures for BitboardRules {
    const PLANE_COUNT: usize = 4;

    /// No NNUE in a mop-up endgame: its small errors would outweigh the proximity bonus.
    fn nnue_weights(&self, position: &BitboardPosition) -> &'static [u8] {
        let [first_count, second_count] = position.sides.map(popcount);
        let is_mop_up =
            first_count != second_count && first_count + second_count <= MAX_MOP_UP_CHECKERS;
        if is_mop_up { &[] } else { include_bytes!("../assets/plain-weights.bin") }
    }

    /// Checkers occupy half of the squares, so a plane packs two bitboards: each side's pawns and
    /// kings, then the checkers that cannot step and the opponent's jumpers. The last plane holds
    /// one-hot piece counts.
    #[inline(always)]
    fn encode_features(&self, position: &BitboardPosition, planes: &mut [u64]) -> EvalContext {
        let (seat, board) = (position.seat, position.build_board());
        let [own_checkers, opponent_checkers] =
            [seat, seat.opponent()].map(|owner| position.sides[owner]);
        let [own_mobility, opponent_mobility] =
            [seat, seat.opponent()].map(|owner| Mobility::for_seat(&board, owner));
        let mobile_checkers = merge_bitboards(own_mobility.find_steppers())
            | merge_bitboards(opponent_mobility.find_steppers());
        let bitboard_pairs = [
            (own_checkers & !position.kings, own_checkers & position.kings),
            (opponent_checkers & !position.kings, opponent_checkers & position.kings),
            (
                board.checkers() & !mobile_checkers,
                merge_bitboards(opponent_mobility.find_jumpers()),
            ),
        ];
        for (plane, (dark_squares, second_bitboard)) in planes.iter_mut().zip(bitboard_pairs) {
            let light_squares = (second_bitboard & 0x5555_5555_5555_5555) << 1
                | (second_bitboard & 0xaaaa_aaaa_aaaa_aaaa) >> 1;
            let packed_plane = dark_squares | light_squares;
            *plane = if seat == Seat::FIRST { packed_plane } else { packed_plane.reverse_bits() };
        }
        let [own_count, opponent_count, own_king_count, opponent_king_count] = [
            own_checkers,
            opponent_checkers,
            own_checkers & position.kings,
            opponent_checkers & position.kings,
        ]
        .map(popcount);
        let lead_index = (own_count - opponent_count).clamp(-3, 3) + 3;
        planes[3] = 1 << own_count.min(12)
            | 1 << 13 << opponent_count.min(12)
            | 1 << 26 << lead_index
            | 1 << 33 << own_king_count.min(7)
            | 1 << 41 << opponent_king_count.min(7);
        EvalContext {
            seat,
            base_score: 400 * (own_count - opponent_count)
                + 120 * (own_king_count - opponent_king_count),
            stage: 2 * ((own_count + opponent_count) as usize / 6).min(3)
                + usize::from(position.kings != 0),
            draw_clock_percent: position.quiet_turn_count.into(),
        }
    }
}
