//! The constraints that radiation, screens, contamination, check and exposure put on one seat's
//! moves.

use super::Neutron;
use super::pieces::{AttackTables, Bitboard, Group, Kind, Unit};
use super::position::Position;
use crate::common::chess::bits::{bit, cells, dilate};
use crate::game::Seat;
use crate::geometry::Cell;

/// The constraint on a seat's next move, in order of precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obligation {
    /// Its king is exposed, and nothing else may move.
    KingMustFlee,
    MustEvadeCheck,
    MustFlee,
    /// It has exposed pieces and none can flee, so it moves another.
    CannotFlee,
    Unconstrained,
}

pub struct MoveConstraints<'a> {
    attack_tables: &'a AttackTables,
    position: &'a Position,
    seat: Seat,
    pub screened_squares: Bitboard,
    /// The squares next to the opponent's Radioactive pieces.
    pub radiation: Bitboard,
    /// The squares next to the opponent's Organic pieces that are on screened squares.
    pub shielded_squares: Bitboard,
    pub exposed_pieces: Bitboard,
    pub checkers: Bitboard,
}

impl Neutron {
    pub(super) fn compute_constraints<'a>(
        &'a self,
        position: &'a Position,
        seat: Seat,
    ) -> MoveConstraints<'a> {
        let (attack_tables, opponent) = (&self.attack_tables, seat.opponent());
        let compute_screened_squares = |seat| {
            let screens = cells(position.pieces(seat, Kind::Screen));
            screens.fold(0, |squares, screen| {
                squares | attack_tables.leap_targets(Kind::Screen, screen)
            })
        };
        let mut constraints = MoveConstraints {
            attack_tables,
            position,
            seat,
            screened_squares: compute_screened_squares(seat),
            radiation: dilate(position.radioactive_pieces(opponent)),
            shielded_squares: dilate(
                position.organic_pieces(opponent) & compute_screened_squares(opponent),
            ),
            exposed_pieces: position.find_pieces_in_contact(seat),
            checkers: 0,
        };
        constraints.checkers = constraints.find_attackers(position.king_cell(seat));
        constraints
    }
}

impl AttackTables {
    /// The Organic pieces of `seat` whose patterns attack `cell`.
    #[inline]
    pub fn find_attackers(&self, position: &Position, seat: Seat, cell: Cell) -> Bitboard {
        let find_attackers_of_kind =
            |&kind| self.leap_targets(kind, cell) & position.kinds[kind as usize];
        let organic_kinds = &Kind::ALL[..=Kind::King as usize];
        organic_kinds.iter().map(find_attackers_of_kind).fold(0, |union, bitboard| union | bitboard)
            & position.sides[seat]
    }
}

impl MoveConstraints<'_> {
    /// The opponent's Organic pieces whose patterns attack `cell`, whether or not they could move
    /// there.
    pub fn find_attackers(&self, cell: Cell) -> Bitboard {
        self.attack_tables.find_attackers(self.position, self.seat.opponent(), cell)
    }

    pub fn compute_obligation(&self) -> Obligation {
        let can_flee =
            |(from, unit): (Cell, Unit)| self.compute_legal_targets(from, unit.kind) != 0;
        if self.exposed_pieces & self.position.kinds[Kind::King as usize] != 0 {
            Obligation::KingMustFlee
        } else if self.checkers != 0 {
            Obligation::MustEvadeCheck
        } else if self.exposed_pieces == 0 {
            Obligation::Unconstrained
        } else if self.position.units_on(self.exposed_pieces).any(can_flee) {
            Obligation::MustFlee
        } else {
            Obligation::CannotFlee
        }
    }

    /// The pieces that the seat's obligation allows to move.
    pub fn find_movable_pieces(&self) -> Bitboard {
        match self.compute_obligation() {
            Obligation::KingMustFlee => self.position.pieces(self.seat, Kind::King),
            Obligation::MustFlee => self.exposed_pieces,
            _ => self.position.sides[self.seat],
        }
    }

    pub fn has_move(&self) -> bool {
        self.position
            .units_on(self.find_movable_pieces())
            .any(|(from, unit)| self.compute_legal_targets(from, unit.kind) != 0)
    }

    /// The destinations that the rules of the piece's group allow, ignoring check and exposure.
    pub fn compute_pseudo_legal_targets(&self, from: Cell, kind: Kind) -> Bitboard {
        let (position, opponent) = (self.position, self.seat.opponent());
        let (occupancy, contaminated_squares) =
            (position.occupancy(), position.contaminated_squares[opponent]);
        let forbidden_squares = match kind.group() {
            Group::Organic => {
                occupancy & !position.organic_pieces(opponent)
                    | (self.radiation | contaminated_squares) & !self.screened_squares
            }
            Group::Screen => occupancy | contaminated_squares | self.radiation,
            Group::Radioactive if kind == Kind::Uranium => {
                occupancy
                    | contaminated_squares
                    | self.shielded_squares
                    | dilate(position.pieces(opponent, Kind::King))
            }
            Group::Radioactive => occupancy | contaminated_squares | self.shielded_squares,
        };
        self.attack_tables.compute_attacks(kind, from, occupancy | contaminated_squares)
            & !forbidden_squares
    }

    /// The squares on which a piece of `kind` would be in contact.
    pub fn compute_contact_squares(&self, kind: Kind) -> Bitboard {
        match kind.group() {
            Group::Organic => self.radiation,
            Group::Radioactive => dilate(self.position.organic_pieces(self.seat.opponent())),
            Group::Screen => 0,
        }
    }

    /// The legal destinations of a piece from [`Self::find_movable_pieces`].
    pub fn compute_legal_targets(&self, from: Cell, kind: Kind) -> Bitboard {
        let mut targets = self.compute_pseudo_legal_targets(from, kind);
        if self.exposed_pieces & bit(from) != 0 {
            targets &= !self.compute_contact_squares(kind);
        }
        if kind == Kind::King {
            let attacked_cells = cells(targets).filter(|&to| self.find_attackers(to) != 0);
            return attacked_cells.fold(targets, |safe_targets, to| safe_targets & !bit(to));
        }
        // Every checking piece steps or jumps, so no check can be blocked or discovered.
        cells(self.checkers).fold(targets, |evasions, checker| evasions & bit(checker))
    }
}
