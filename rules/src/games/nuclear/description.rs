//! Move descriptions, threats and tip facts for Nuclear Chess.

use super::Nuclear;
use super::rules::Position;
use crate::common::chess::bits::{bit, cells};
use crate::common::chess::{Board, Move, bits};
use crate::game::Seat;
use crate::geometry::{Cell, CellSet};
use crate::presentation::Presentation;
use crate::presentation::description::{
    MoveDescription, MoveLabel, PieceLabel, TurnFormatter, TurnSummary,
};

impl MoveDescription for Nuclear {
    fn goal_text(&self, _: &Position, _: Option<Seat>) -> String {
        match self.has_exploding_pawns {
            true => "Checkmate the king, by attack or by explosion",
            false => "Checkmate the other king",
        }
        .into()
    }

    fn piece_at(&self, Position { board, .. }: &Position, cell: Cell) -> Option<PieceLabel> {
        let (seat, role) = (board.seat_at(cell)?, board.role_at(cell)?);
        PieceLabel::from_piece(role.name(), self.piece_from_code(&format!("{seat}{}", role.code())))
    }

    fn annotate_summary(&self, position: &Position, chess_move: Move, summary: &mut TurnSummary) {
        summary
            .affected_cells
            .extend(cells(self.compute_blast_waves(&position.board, chess_move).into_blast_area()));
    }

    fn describe_turn(
        &self,
        position: &Position,
        moves: &[Move],
        formatter: &TurnFormatter<'_>,
    ) -> String {
        let (chess_move, summary) = (moves[0], formatter.summary);
        let is_en_passant = position
            .board
            .captured_cell(chess_move)
            .is_some_and(|captured_cell| captured_cell != chess_move.to);
        match summary.blasts.len() {
            0 if chess_move.castling_rook_move().is_some() => {
                format!("{} castled", formatter.subject())
            }
            0 if is_en_passant => formatter.describe_turn("", "took") + " in passing",
            0 => formatter.describe_turn("moved", "took"),
            1 => {
                let other_piece_count = summary.losses.len() - 1;
                format!(
                    "{} took a pawn, which exploded and took {other_piece_count}",
                    formatter.piece_phrase()
                )
            }
            explosion_count => {
                let (piece_phrase, removed_piece_count) =
                    (formatter.piece_phrase(), summary.losses.len());
                format!(
                    "{piece_phrase} set off {explosion_count} pawns in a chain: {removed_piece_count} pieces gone"
                )
            }
        }
    }

    fn describe_move(
        &self,
        _: &Position,
        moves: &[Move],
        formatter: &TurnFormatter<'_>,
    ) -> MoveLabel {
        match formatter.summary.blasts[..] {
            [] if moves[0].castling_rook_move().is_some() => {
                formatter.describe_path().with_clause("castles")
            }
            [] => formatter.describe_move("takes"),
            _ => formatter
                .describe_path()
                .with_clause(&format!("blows up {}", formatter.summary.losses.len())),
        }
    }

    fn threatened_cells(&self, position: &Position, attacker: Seat, defender: Seat) -> CellSet {
        let start_position = self.with_seat_to_move(position, attacker);
        let (board, is_check) =
            (&start_position.board, position.is_check && position.seat == defender);
        let mut threatened_squares = board.king(defender).filter(|_| is_check).map_or(0, bit);
        for chess_move in self.list_legal_moves(&start_position) {
            threatened_squares |= board.captured_cell(chess_move).map_or(0, bit)
                | self.compute_blast_waves(board, chess_move).into_blast_area();
        }
        cells(threatened_squares).collect()
    }

    fn first_destinations(&self, position: &Position, from: Cell, owner: Seat) -> CellSet {
        let (start_position, role) =
            (self.with_seat_to_move(position, owner), position.board.role_at(from));
        cells(role.map_or(0, |role| self.compute_legal_targets(&start_position, role, from)))
            .collect()
    }

    fn find_fact(&self, position: &Position, name: &str) -> Option<Cell> {
        let Position { board, seat, is_check, .. } = position;
        match name {
            "fuse" => bits::first_cell(self.find_friendly_chain_pawns(board, *seat)),
            "check-by-blast" => {
                let threat = self.find_threat(board, *seat)?;
                (board.king(*seat) != Some(threat.to)).then_some(threat.to)
            }
            // The pawn that a mating move would threaten to take.
            "mate-by-blast" if !is_check => {
                let null_position = self.with_seat_to_move(position, seat.opponent());
                self.list_legal_moves(&null_position).into_iter().find_map(|chess_move| {
                    let next_position = self.compute_next_position(&null_position, chess_move);
                    self.find_fact(&next_position, "check-by-blast")
                        .filter(|_| next_position.is_mate())
                })
            }
            _ => None,
        }
    }
}

impl Nuclear {
    pub(super) fn with_seat_to_move(&self, position: &Position, seat: Seat) -> Position {
        match seat == position.seat {
            true => position.clone(),
            false => self.create_position(Board { en_passant: 0, ..position.board }, seat, 0),
        }
    }
}
