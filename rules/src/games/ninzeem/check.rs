//! Check detection by flood fill of the squares that cubes can reach. A shortest path to the king
//! never repeats a square or a cube, so the rules against repetition can be ignored.

use super::squares::{HOME, Squares};
use super::{CHESS, CUBES};
use crate::common::chess::bits::{FILE_A, FILE_H, bit, cells, has_cell, orthogonal_neighbours};
use crate::common::chess::{GRID, Role, bits};
use crate::common::cubes::{Aspect, Chain, Leap};
use crate::common::leapers::{ORTHOGONAL_OFFSETS, iter_ray};
use crate::game::Seat;
use crate::geometry::Cell;

/// How a king could be captured.
pub enum Threat {
    Piece(Cell, Role),
    Push {
        from: Cell,
        destination: Cell,
    },
    /// The last leap is over the king.
    Chain(Cell, Vec<Leap>),
}

/// `bitboard` shifted one step north-east, south-east, south-west and north-west, wrapping at the
/// edges.
fn shift_diagonally(bitboard: u64) -> [u64; 4] {
    let east_shift = (bitboard & !FILE_H) << 1 | (bitboard & FILE_H) >> 7;
    let west_shift = (bitboard & !FILE_A) >> 1 | (bitboard & FILE_A) << 7;
    [
        east_shift.rotate_left(8),
        east_shift.rotate_right(8),
        west_shift.rotate_right(8),
        west_shift.rotate_left(8),
    ]
}

/// Whether a flood fill from `start` reaches one of `goals`.
fn can_reach(start: u64, goals: u64, expand_frontier: impl Fn(u64) -> u64) -> bool {
    let (mut reached_squares, mut frontier) = (start, start);
    while frontier != 0 && goals != 0 {
        if frontier & goals != 0 {
            return true;
        }
        frontier = expand_frontier(frontier) & !reached_squares;
        reached_squares |= frontier;
    }
    false
}

impl Squares {
    pub fn is_check(&self, seat: Seat) -> bool {
        let Some(king) = self.king(seat) else { return false };
        self.board.find_attackers(king, seat.opponent(), self.board.occupancy()) != 0
            || seat == CHESS
                && (self.can_jump(king)
                    || self.can_hop(king)
                    || self.find_push_threat(king).is_some())
    }

    /// Whether `mover` is out of check once pawns on their last rank have been promoted.
    pub fn is_safe(mut self, mover: Seat) -> bool {
        self.promote_pawns();
        !self.is_check(mover)
    }

    /// Approximately the squares on which a cube could capture with its first step or leap.
    pub fn estimate_attacked_squares(&self) -> u64 {
        let (crossed_squares, landings) = (
            shift_diagonally(self.with_aspect(Aspect::Slasher)),
            shift_diagonally(!self.board.occupancy()),
        );
        (0..4).fold(0, |attacked_squares, direction| {
            attacked_squares | crossed_squares[direction] & landings[(direction + 2) % 4]
        }) | orthogonal_neighbours(self.with_aspect(Aspect::Hopper)) & HOME
            | orthogonal_neighbours(self.with_aspect(Aspect::Pusher)) & !HOME
    }

    fn can_jump(&self, king: Cell) -> bool {
        let (occupancy, neighbours) = (self.board.occupancy(), shift_diagonally(bit(king)));
        let has_landing = |&direction: &usize| neighbours[(direction + 2) % 4] & occupancy == 0;
        let origins = (0..4).filter(has_landing).map(|direction| neighbours[direction]).sum();
        can_reach(self.with_aspect(Aspect::Slasher), origins, |from| {
            let crossed_squares = shift_diagonally(from);
            (0..4).fold(0, |landings, direction| {
                landings | shift_diagonally(crossed_squares[direction] & occupancy)[direction]
            }) & !occupancy
        })
    }

    fn can_hop(&self, king: Cell) -> bool {
        let (occupancy, hoppers) = (self.board.occupancy(), self.with_aspect(Aspect::Hopper));
        let neighbours = orthogonal_neighbours(bit(king) & HOME);
        // A hopper that is not adjacent to the king needs two empty neighbours: an origin and a
        // landing.
        match (neighbours & !occupancy).count_ones() {
            0 => false,
            1 => neighbours & hoppers != 0,
            _ => can_reach(hoppers & !HOME, neighbours, |from| {
                orthogonal_neighbours(orthogonal_neighbours(from) & occupancy) & !occupancy
            }),
        }
    }

    fn find_push_threat(&self, king: Cell) -> Option<Threat> {
        if has_cell(HOME, king) {
            return None;
        }
        ORTHOGONAL_OFFSETS.into_iter().find_map(|(dx, dy)| {
            let mut cells_behind =
                iter_ray(GRID, king, (-dx, -dy)).take_while(|&cell| self.is_occupied(cell));
            let from =
                cells_behind.find(|&cell| has_cell(self.with_aspect(Aspect::Pusher), cell))?;
            iter_ray(GRID, king, (dx, dy)).find(|&cell| !self.is_occupied(cell))?;
            Some(Threat::Push { from, destination: GRID.offset_cell(king, (dx, dy))? })
        })
    }

    /// One way to capture the king of `seat`, for display.
    pub fn find_threat(&self, seat: Seat) -> Option<Threat> {
        let king = self.king(seat)?;
        let attackers = self.board.find_attackers(king, seat.opponent(), self.board.occupancy());
        match bits::first_cell(attackers) {
            Some(from) => Some(Threat::Piece(from, self.board.role_at(from)?)),
            None if seat == CUBES => None,
            None => self.find_push_threat(king).or_else(|| self.find_shortest_chain(king)),
        }
    }

    fn find_shortest_chain(&self, king: Cell) -> Option<Threat> {
        let hoppers = if has_cell(HOME, king) { self.with_aspect(Aspect::Hopper) } else { 0 };
        let start_cells = cells(hoppers | self.with_aspect(Aspect::Slasher));
        let mut routes: Vec<(Cell, Vec<Leap>)> =
            start_cells.map(|from| (from, Vec::new())).collect();
        let (mut visited_by_aspect, mut route_index) = ([0; 3], 0);
        while let Some((from, route)) = routes.get(route_index).cloned() {
            let (current_cell, aspect) =
                (route.last().map_or(from, |leap| leap.to), self.aspect(from));
            let mut leaps = Vec::new();
            Chain::default().for_each_leap(
                GRID,
                current_cell,
                aspect,
                |cell| self.is_occupied(cell),
                |leap| leaps.push(leap),
            );
            for leap in leaps {
                let extended_route = [&route[..], &[leap]].concat();
                if leap.crossed_cell == king {
                    return Some(Threat::Chain(from, extended_route));
                } else if !has_cell(visited_by_aspect[aspect as usize], leap.to) {
                    visited_by_aspect[aspect as usize] |= bit(leap.to);
                    routes.push((from, extended_route));
                }
            }
            route_index += 1;
        }
        None
    }
}
