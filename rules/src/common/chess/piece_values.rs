//! Evaluation terms for chess pieces: material, activity and king safety.

use super::bits::{self, cells, compute_piece_attacks};
use super::{Board, GRID, Move, Role};
use crate::game::Seat;
use crate::geometry::Cell;

/// Clamps the evaluation, so that a board full of queens stays within the score range.
pub const MAX_EVAL: i32 = 19_000;

impl Role {
    pub const fn value(self) -> i32 {
        [100, 310, 325, 500, 930, 0][self as usize]
    }
}

/// From 0 in a corner to 6 in the middle.
pub fn compute_centrality(cell: Cell) -> i32 {
    let compute_edge_distance = |coordinate: u8| i32::from(coordinate.min(7 - coordinate));
    compute_edge_distance(cell.0 % 8) + compute_edge_distance(cell.0 / 8)
}

/// The total value of the pieces on `squares`.
pub fn compute_material(board: &Board, squares: u64) -> i32 {
    let compute_role_material =
        |role: Role| role.value() * (board.by_role(role) & squares).count_ones() as i32;
    Role::ALL.into_iter().map(compute_role_material).sum()
}

/// The positional score of `seat`'s pawns. Advancing counts more in an endgame.
fn score_pawn_activity(board: &Board, seat: Seat, is_endgame: bool) -> i32 {
    let score_pawn = |cell: Cell| {
        let rank_index = i32::from((cell.0 / 8) ^ (7 * seat.0));
        if is_endgame { 3 * rank_index * rank_index } else { rank_index * compute_centrality(cell) }
    };
    cells(board.by_seat_and_role(seat, Role::Pawn)).map(score_pawn).sum()
}

/// The positional score of `seat`'s pieces, excluding the king.
pub fn score_activity(board: &Board, seat: Seat, is_endgame: bool) -> i32 {
    let (occupancy, mut total_score) =
        (board.occupancy(), score_pawn_activity(board, seat, is_endgame));
    for (role, centrality_weight, mobility_weight) in
        [(Role::Knight, 7, 2), (Role::Bishop, 3, 3), (Role::Rook, 0, 2), (Role::Queen, 0, 1)]
    {
        for cell in cells(board.by_seat_and_role(seat, role)) {
            let destinations =
                compute_piece_attacks(role, seat, cell, occupancy) & !board.sides[seat];
            total_score += centrality_weight * compute_centrality(cell)
                + mobility_weight * destinations.count_ones() as i32;
        }
    }
    total_score
}

/// A bonus for a king on its first rank, away from the centre files.
pub fn score_king_shelter(king: Cell, seat: Seat) -> i32 {
    let file_bonus = [20, 30, 25, 0, 5, 0, 35, 20][usize::from(king.0 % 8)];
    if bits::has_cell(bits::get_relative_rank(seat, 0), king) {
        file_bonus
    } else {
        -10 * compute_centrality(king)
    }
}

/// Mop-up evaluation: a bonus for driving `defending_king` to a corner and approaching it.
pub fn score_mop_up(attacking_king: Cell, defending_king: Cell) -> i32 {
    let (dx, dy) = GRID.offset_between(attacking_king, defending_king);
    14 * (6 - compute_centrality(defending_king)) + 6 * (14 - i32::from(dx.abs() + dy.abs()))
}

/// The MVV-LVA ordering score of a move that captures `victim_value`: 0 for a clearly losing
/// exchange.
pub fn score_capture(board: &Board, seat: Seat, chess_move: Move, victim_value: i32) -> i32 {
    let attacker_value = chess_move.role.value();
    match chess_move.promotion {
        Some(Role::Queen) => victim_value + Role::Queen.value(),
        Some(_) => 0,
        None if victim_value == 0 => 0,
        None if attacker_value > victim_value + 50
            && board.find_attackers(chess_move.to, seat.opponent(), board.occupancy()) != 0 =>
        {
            0
        }
        None => victim_value - attacker_value / 16,
    }
}

/// Tropism: the summed closeness of `attackers` to `target`.
pub fn score_tropism(attackers: u64, target: Cell) -> i32 {
    cells(attackers).map(|cell| 7 - i32::from(GRID.distance(cell, target).max(2))).sum()
}

/// How likely a weak bot is to miss a capture: 0 if adjacent, and higher with distance.
pub fn compute_miss_weight(from: Cell, to: Cell) -> u8 {
    GRID.distance(from, to).saturating_sub(1).min(2)
}
