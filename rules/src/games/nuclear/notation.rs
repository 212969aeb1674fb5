//! Move notation, position setup and illegal-move reasons for Nuclear Chess.

use super::rules::Position;
use super::{Nuclear, fen};
use crate::common::chess::bits::{END_RANKS, cells, has_cell};
use crate::common::chess::{Board, GRID, Move, Role, art, text};
use crate::game::{MoveError, Notation, Seat, Setup, SetupError, SetupField};
use crate::geometry::Cell;

impl Notation for Nuclear {
    const SETUP_FIELDS: &'static [SetupField] = text::FIELDS;

    fn format_action(&self, position: &Position, chess_move: Move) -> String {
        position.board.format_move(chess_move)
    }

    fn first_cell(&self, _: &Position, chess_move: Move) -> Option<Cell> {
        Some(chess_move.from)
    }

    fn parse_alias(&self, position: &Position, text: &str) -> Option<Result<String, MoveError>> {
        Some(
            self.parse_san(position, text)?
                .map(|chess_move| position.board.format_move(chess_move)),
        )
    }

    fn format_san(&self, position: &Position, chess_move: Move) -> Option<String> {
        Some(self.to_san(position, chess_move))
    }

    fn parse_cell(&self, name: &str) -> Option<Cell> {
        GRID.parse_cell(name)
    }

    fn illegal_move_reason(
        &self,
        position: &Position,
        from: Cell,
        to: Option<Cell>,
    ) -> Option<String> {
        let (board, seat, cell_name) = (&position.board, position.seat, GRID.format_cell(from));
        let Some(role) = board.role_at(from) else {
            return Some(format!("There is no piece on {cell_name}."));
        };
        if !has_cell(board.sides[seat], from) {
            let owner_name = art::get_seat_name(seat.opponent());
            return Some(format!("The {} on {cell_name} is {owner_name}'s.", role.name()));
        }
        let (targets, legal_targets) = (
            board.compute_pseudo_legal_targets(role, seat, from),
            self.compute_legal_targets(position, role, from),
        );
        Some(match to {
            _ if to.map_or(legal_targets != 0, |to| has_cell(legal_targets, to)) => return None,
            Some(to) if has_cell(targets, to) => {
                self.explain_unsafe_move(position, Move::new(role, from, to))
            }
            Some(to) => board.explain_illegal_move(seat, Move::new(role, from, to)).into(),
            None if targets == 0 => format!("That {} has nowhere to go.", role.name()),
            None if position.is_check => format!("That {} cannot answer the check.", role.name()),
            None => format!("Any move of that {} would put your king in danger.", role.name()),
        })
    }

    fn to_setup(&self, Position { board, seat, quiet_turn_count, .. }: &Position) -> Setup {
        let encode_cell = |cell| Some((GRID.format_cell(cell), format_piece_code(board, cell)?));
        let pieces = cells(board.occupancy()).filter_map(encode_cell).collect();
        Setup { board: pieces, ..board.to_setup_fields(*seat, *quiet_turn_count) }
    }

    fn position_from_setup(&self, setup: &Setup) -> Result<Position, SetupError> {
        let mut board = Board::default();
        for (cell, (seat, role)) in
            setup.parse_board(|name| GRID.parse_cell(name), text::parse_piece_code)?
        {
            board.put_piece(cell, seat, role);
        }
        if let Some(seat) =
            Seat::all(2).find(|&seat| board.by_seat_and_role(seat, Role::King).count_ones() != 1)
        {
            return Err(SetupError::WrongKingCount(art::get_seat_name(seat)));
        }
        if board.by_role(Role::Pawn) & END_RANKS != 0 {
            return Err(SetupError::RuleViolation(
                "a pawn cannot stand on the first or the last rank".into(),
            ));
        }
        let (seat, quiet_turn_count) = board.parse_fields(setup)?;
        if self.find_threat(&board, seat.opponent()).is_some() {
            return Err(SetupError::CheckOutOfTurn(art::get_seat_name(seat.opponent())));
        }
        Ok(self.create_position(board, seat, quiet_turn_count))
    }

    fn parse_standard_setup(&self, text: &str) -> Option<Result<Setup, SetupError>> {
        fen::parse_fen(text)
    }

    fn format_standard_position(
        &self,
        position: &Position,
        fullmove_number: usize,
    ) -> Option<String> {
        Some(fen::format_fen(position, fullmove_number))
    }
}

fn format_piece_code(board: &Board, cell: Cell) -> Option<String> {
    Some(format!("{}{}", board.seat_at(cell)?, board.role_at(cell)?.code()))
}

impl Nuclear {
    /// Why the pseudo-legal `candidate` is illegal for the mover's king.
    fn explain_unsafe_move(&self, position: &Position, candidate: Move) -> String {
        let next_board = self.compute_next_board(&position.board, position.seat, candidate);
        match self.find_threat(&next_board, position.seat) {
            _ if candidate.castling_rook_move().is_some() => text::CASTLING_IN_CHECK.into(),
            Some(threat) => {
                let threat_text = describe_threat(&next_board, threat);
                format!("That would leave your king in check: {threat_text}.")
            }
            None if candidate.role == Role::King => {
                "A king never captures a pawn, since the explosion would take it too.".into()
            }
            None => "The explosion would reach your own king.".into(),
        }
    }
}

/// For example "the queen on h5 can take the pawn on f7, and the explosion would reach the king".
pub(super) fn describe_threat(board: &Board, threat: Move) -> String {
    let attacker_text = format!("the {} on {}", threat.role.name(), GRID.format_cell(threat.from));
    match board.captured_cell(threat).filter(|&cell| has_cell(board.by_role(Role::Pawn), cell)) {
        Some(pawn) => format!(
            "{attacker_text} can take the pawn on {}{}, and the explosion would reach the king",
            GRID.format_cell(pawn),
            if pawn == threat.to { "" } else { " en passant" }
        ),
        None => attacker_text + " attacks the king",
    }
}
