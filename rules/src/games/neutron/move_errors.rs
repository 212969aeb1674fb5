//! Player-facing messages that name the rule which makes a move illegal.

use super::constraints::{MoveConstraints, Obligation};
use super::pieces::{Group, Kind};
use super::position::Position;
use super::{GRID, Neutron, get_seat_name};
use crate::common::chess::bits::bit;
use crate::geometry::Cell;

impl Neutron {
    pub(super) fn explain_illegal_move(
        &self,
        position: &Position,
        from: Cell,
        to: Option<Cell>,
    ) -> Option<String> {
        let Some(unit) = position.unit_on(from) else {
            return Some(format!("There is no piece on {}.", GRID.format_cell(from)));
        };
        if unit.seat != position.seat {
            return Some(format!("That {} is {}'s.", unit.kind.name(), get_seat_name(unit.seat)));
        }
        let (constraints, kind) = (self.compute_constraints(position, unit.seat), unit.kind);
        let (targets, is_exposed) = (
            constraints.compute_legal_targets(from, kind),
            constraints.exposed_pieces & bit(from) != 0,
        );
        let reason = match (constraints.compute_obligation(), to) {
            (Obligation::KingMustFlee, _) if kind != Kind::King => {
                "Your king is exposed, so it must flee."
            }
            (Obligation::MustFlee, _) if !is_exposed => {
                "An exposed piece can flee, so you must move it."
            }
            _ if targets & to.map_or(!0, bit) != 0 => return None,
            (_, Some(to))
                if constraints.compute_pseudo_legal_targets(from, kind) & bit(to) == 0 =>
            {
                self.explain_blocked_destination(position, &constraints, kind, from, to)
            }
            (_, Some(to))
                if is_exposed && constraints.compute_contact_squares(kind) & bit(to) != 0 =>
            {
                "An exposed piece must flee to a square where it is in no contact."
            }
            (_, Some(_)) if kind == Kind::King => "Your king would be in check there.",
            (Obligation::MustEvadeCheck, _) if kind != Kind::King => {
                "Your king is in check, and you must answer that."
            }
            _ if is_exposed => "That piece is exposed, and has nowhere to flee.",
            _ => "That piece has nowhere to go.",
        };
        Some(reason.into())
    }

    /// The rule of its group that prevents a piece of `kind` from moving to `to`.
    fn explain_blocked_destination(
        &self,
        position: &Position,
        constraints: &MoveConstraints<'_>,
        kind: Kind,
        from: Cell,
        to: Cell,
    ) -> &'static str {
        let (occupancy, contaminated_squares) =
            (position.occupancy(), position.contaminated_squares[position.seat.opponent()]);
        let is_unreachable =
            |blockers| self.attack_tables.compute_attacks(kind, from, blockers) & bit(to) == 0;
        match (kind.group(), position.unit_on(to)) {
            _ if is_unreachable(0) => kind.movement_text(),
            _ if is_unreachable(occupancy) => "Uranium cannot jump over a piece.",
            _ if is_unreachable(contaminated_squares) => {
                "Uranium cannot cross a square that the enemy has contaminated."
            }
            (_, Some(occupant)) if occupant.seat == position.seat => {
                "One of your own pieces is there."
            }
            (Group::Screen, Some(_)) => "A screen never captures.",
            (Group::Radioactive, Some(_)) => "A Radioactive piece never captures.",
            (_, Some(occupant)) if occupant.kind.group() != Group::Organic => {
                "Only Organic pieces can be captured."
            }
            (Group::Organic, _) if contaminated_squares & bit(to) != 0 => {
                "The enemy has contaminated that square, and none of your screens covers it."
            }
            (Group::Organic, _) => {
                "That square is in enemy radiation, and none of your screens covers it."
            }
            _ if contaminated_squares & bit(to) != 0 => "The enemy has contaminated that square.",
            (Group::Screen, _) => "A screen cannot move next to an enemy Radioactive piece.",
            _ if constraints.shielded_squares & bit(to) != 0 => {
                "A Radioactive piece cannot move next to an Organic enemy on a screened square."
            }
            _ => "Uranium cannot move next to the enemy king.",
        }
    }
}

impl Kind {
    pub fn movement_text(self) -> &'static str {
        match self {
            Self::Ant => "An ant steps one square in any direction but sideways.",
            Self::Flea => "A flea jumps one or two squares along a rank or file.",
            Self::Cricket => "A cricket jumps one or two squares diagonally.",
            Self::Nightking => "A nightking moves like a knight or a king.",
            Self::King => "The king steps one square in any direction.",
            Self::Plutonium => "Plutonium jumps like a knight.",
            Self::Uranium => "Uranium slides like a queen.",
            Self::Screen => "A screen jumps like a knight.",
        }
    }
}
