//! Move application and endings for Nuclear Chess.

use super::{INFO, Nuclear};
use crate::common::chess::bits::{bit, cells, dilate, has_cell};
use crate::common::chess::{
    Board, CHECKMATE, FIFTY_MOVE_RULE, MAX_QUIET_PLIES, Move, Role, STALEMATE,
};
use crate::game::{
    Effect, EffectSink, Ending, GameInfo, OptionError, Options, Outcome, Rules, Seat, Turn,
};
use crate::hash::hash_words;

const MATE_BY_EXPLOSION: Ending = Ending {
    explanation: "Checkmate by explosion: taking a pawn would blow up the king, and nothing can stop it.",
    ..CHECKMATE
};

#[derive(Clone)]
pub struct Position {
    pub board: Board,
    pub seat: Seat,
    /// Turns since the last capture or pawn move.
    pub quiet_turn_count: u16,
    pub is_check: bool,
    pub(super) has_no_moves: bool,
}

impl Rules for Nuclear {
    type Position = Position;
    type Action = Move;

    const INFO: &'static GameInfo = &INFO;

    fn new(options: &Options) -> Result<Self, OptionError> {
        let pawns_explode = options.value("pawns") == "nuclear";
        Ok(Self { has_exploding_pawns: pawns_explode, has_limits: options.is_on("limits") })
    }

    fn initial_position(&self) -> Position {
        self.create_position(Board::START, Seat::FIRST, 0)
    }

    fn seat_count(&self, _: &Position) -> usize {
        2
    }

    fn turn(&self, position: &Position) -> Turn {
        Turn::Over(match position {
            _ if position.is_mate() => {
                Outcome::win(position.seat.opponent(), self.get_mate_ending(position))
            }
            _ if position.has_no_moves => Outcome::draw(&STALEMATE),
            _ if self.has_limits && position.quiet_turn_count >= MAX_QUIET_PLIES => {
                Outcome::draw(&FIFTY_MOVE_RULE)
            }
            _ => return Turn::Seat(position.seat),
        })
    }

    fn generate_actions(&self, position: &Position, moves: &mut Vec<Move>) {
        self.generate_legal_moves(position, |_| !0, moves);
    }

    #[inline]
    fn apply_action(&self, position: &mut Position, chess_move: Move, effects: &mut EffectSink) {
        let Position { board, seat, quiet_turn_count, .. } = position;
        if effects.is_recording() {
            self.push_move_effects(board, chess_move, effects);
        }
        let is_quiet = chess_move.role != Role::Pawn && !has_cell(board.occupancy(), chess_move.to);
        *quiet_turn_count = if is_quiet { quiet_turn_count.saturating_add(1) } else { 0 };
        self.apply_to_board(board, *seat, chess_move);
        *seat = seat.opponent();
        self.begin_turn(position);
    }

    #[inline]
    fn position_hash(&self, position: &Position) -> u64 {
        let Board {
            roles: [pawns, knights, bishops, rooks, queens, kings],
            sides,
            castling_rights: castling,
            en_passant,
        } = position.board;
        // The seat uses b1's bit, which is never a castling corner or an en passant square.
        let rights = castling | en_passant | u64::from(position.seat.0) << 1;
        hash_words([pawns, knights, bishops, rooks, queens, kings, sides[0], rights])
    }

    fn can_mover_lose(&self) -> bool {
        false
    }

    fn counts_for_repetition(&self, _: &Position) -> bool {
        self.has_limits
    }
}

impl Position {
    pub fn is_mate(&self) -> bool {
        self.has_no_moves && self.is_check
    }
}

impl Nuclear {
    /// The position in which `seat` is to move on this board.
    pub(super) fn create_position(
        &self,
        board: Board,
        seat: Seat,
        quiet_turn_count: u16,
    ) -> Position {
        let mut position =
            Position { board, seat, quiet_turn_count, is_check: false, has_no_moves: false };
        self.begin_turn(&mut position);
        position
    }

    #[inline(always)]
    fn begin_turn(&self, position: &mut Position) {
        let Position { board, seat, .. } = position;
        let has_en_passant =
            board.en_passant_attackers(*seat) != 0 && self.can_capture_en_passant(board, *seat);
        board.en_passant = if has_en_passant { board.en_passant } else { 0 };
        position.is_check = self.find_threat(board, *seat).is_some();
        position.has_no_moves = !self.can_move(position);
    }

    #[cold]
    fn can_capture_en_passant(&self, board: &Board, seat: Seat) -> bool {
        board.en_passant_captures(seat).any(|capture| self.is_safe(board, seat, capture))
    }

    fn get_mate_ending(&self, Position { board, seat, .. }: &Position) -> &'static Ending {
        let is_directly_attacked =
            |king| board.find_attackers(king, seat.opponent(), board.occupancy()) != 0;
        if board.king(*seat).is_some_and(is_directly_attacked) {
            &CHECKMATE
        } else {
            &MATE_BY_EXPLOSION
        }
    }

    pub(super) fn list_legal_moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::new();
        self.generate_actions(position, &mut moves);
        moves
    }

    pub(super) fn compute_next_position(&self, position: &Position, chess_move: Move) -> Position {
        let mut next_position = position.clone();
        self.apply_action(&mut next_position, chess_move, &mut EffectSink::disabled());
        next_position
    }

    #[inline(always)]
    pub(super) fn compute_next_board(&self, board: &Board, seat: Seat, chess_move: Move) -> Board {
        let mut next_board = *board;
        self.apply_to_board(&mut next_board, seat, chess_move);
        next_board
    }

    #[inline(always)]
    fn apply_to_board(&self, board: &mut Board, seat: Seat, chess_move: Move) {
        let can_explode = has_cell(board.by_role(Role::Pawn) | board.en_passant, chess_move.to);
        let blast_area = if can_explode {
            self.compute_blast_waves(board, chess_move).into_blast_area()
        } else {
            0
        };
        board.make_move(seat, chess_move);
        if blast_area != 0 {
            board.clear_squares(blast_area);
        }
    }

    /// Each pawn is removed only in its own wave, so that the animation shows the chain reaction.
    #[cold]
    fn push_move_effects(&self, board: &Board, chess_move: Move, effects: &mut EffectSink) {
        board.push_effects(chess_move, effects);
        let vacated_squares = bit(chess_move.from) | board.captured_cell(chess_move).map_or(0, bit);
        let mut occupancy = board.occupancy() & !vacated_squares | bit(chess_move.to);
        let waves = self.compute_blast_waves(board, chess_move);
        let exploding_pawns = waves.clone().into_centres();
        for wave in waves {
            let cleared_squares = occupancy & (wave | dilate(wave) & !exploding_pawns);
            occupancy ^= cleared_squares;
            effects.push(Effect::Keyframe);
            cells(wave).for_each(|cell| effects.push(Effect::Blast(cell)));
            cells(cleared_squares).for_each(|cell| effects.push(Effect::Remove(cell)));
        }
    }
}
