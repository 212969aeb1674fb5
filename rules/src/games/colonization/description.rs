//! Move descriptions and threat detection for Colonization.

use super::Colonization;
use super::piece::{Kind, SlotMask};
use super::position::{Action, Position};
use crate::game::{EffectSink, Seat};
use crate::geometry::{Cell, CellSet};
use crate::presentation::Presentation;
use crate::presentation::description::{
    MoveDescription, MoveLabel, PieceLabel, TurnFormatter, choose_fitting_text,
    find_captured_cells, format_count, with_article,
};

impl MoveDescription for Colonization {
    fn goal_text(&self, _: &Position, _: Option<Seat>) -> String {
        match self.last_round {
            _ if self.countdown_minutes > 0 => "Have the most pieces when time is up".into(),
            Some(last_round) => format!("Have the most pieces after round {last_round}"),
            None => "Build all sixteen pieces, or outlast the rest".into(),
        }
    }

    fn piece_at(&self, position: &Position, cell: Cell) -> Option<PieceLabel> {
        let piece = position.piece_on(cell)?;
        PieceLabel::from_piece(piece.kind.name(), self.piece_from_code(&piece.to_code()))
    }

    fn describe_turn(
        &self,
        position: &Position,
        actions: &[Action],
        formatter: &TurnFormatter<'_>,
    ) -> String {
        let (subject, captured_pieces) = (formatter.subject(), formatter.captures());
        let disconnected_count = formatter.summary.losses_of(formatter.mover).count();
        match (actions[0], &captured_pieces[..]) {
            (Action::Join, _) => "a new society joined".into(),
            (Action::CallTime, _) => "time is up: this round is the last".into(),
            (Action::Pass, _) => format!("{subject} passed"),
            (Action::Fire(_), _) => {
                format!(
                    "{subject} fired a Weapon, destroying {}",
                    format_count(captured_pieces.len(), "piece")
                )
            }
            (Action::Place(kind, cell), _)
                if kind == Kind::Colony || position.mover_society().occupied_slots == 0 =>
            {
                format!("{subject} put a {} on {}", kind.name(), formatter.cell_name(cell))
            }
            (Action::Place(kind, _), _) => {
                format!(
                    "{subject} traded {} pieces for {}",
                    kind.material_slots().count_ones(),
                    with_article(kind.name())
                )
            }
            (_, []) if disconnected_count > 0 => {
                format!("{subject} moved, and lost {disconnected_count} cut off from home")
            }
            (_, [first_capture, remaining_captures @ ..]) => {
                let (possessive, cut_off_count) =
                    (formatter.possessive(formatter.mover), remaining_captures.len());
                let capture_text =
                    format!("{possessive} planet took {}", formatter.format_loss(first_capture));
                match cut_off_count {
                    0 => capture_text,
                    _ => choose_fitting_text(
                        format!("{capture_text}, cutting off {cut_off_count}"),
                        format!("{possessive} planet took 1 and cut off {cut_off_count}"),
                    ),
                }
            }
            _ => formatter.describe_turn("moved", "took"),
        }
    }

    fn describe_move(
        &self,
        position: &Position,
        actions: &[Action],
        formatter: &TurnFormatter<'_>,
    ) -> MoveLabel {
        match actions[0] {
            Action::Join => MoveLabel::from_text("A player joined"),
            Action::CallTime => MoveLabel::from_text("Time is up"),
            Action::Fire(cell) => MoveLabel::with_figure(
                format!("Fired a Weapon, destroys {}", formatter.captures().len()),
                self.piece_at(position, cell).map(|weapon| weapon.figure),
            ),
            _ => match formatter.summary.losses_of(formatter.mover).count() {
                0 => formatter.describe_move("takes"),
                disconnected_count => formatter
                    .describe_move("takes")
                    .with_clause(&format!("loses {disconnected_count}")),
            },
        }
    }

    fn threatened_cells(&self, position: &Position, attacker: Seat, _: Seat) -> CellSet {
        let (mut attacker_position, mut attacks, mut threatened_cells) =
            (position.clone(), Vec::new(), CellSet::EMPTY);
        attacker_position.seat = attacker;
        // A seat that has already moved in this round next moves in the following round, if there
        // is one.
        if attacker < position.seat {
            if position.is_time_up {
                return threatened_cells;
            }
            attacker_position.is_time_up = self.last_round == Some(position.round + 1);
        }
        self.generate_piece_moves(&attacker_position, Kind::Planet.slots(), &mut attacks);
        attacks.retain(
            |&action| matches!(action, Action::Move { to, .. } if !attacker_position.is_empty(to)),
        );
        self.generate_shots(&attacker_position, &mut attacks);
        for action in attacks {
            let mut effects = EffectSink::recording();
            self.apply_piece_action(&mut attacker_position.clone(), action, &mut effects);
            find_captured_cells(&effects.into_vec())
                .into_iter()
                .for_each(|cell| _ = threatened_cells.insert(cell));
        }
        threatened_cells
    }

    fn first_destinations(&self, position: &Position, from: Cell, owner: Seat) -> CellSet {
        let (mut owner_position, mut moves) = (position.clone(), Vec::new());
        owner_position.seat = owner;
        self.generate_piece_moves(&owner_position, SlotMask::MAX, &mut moves);
        let get_destination = |action| match action {
            Action::Move { from: origin, to } if origin == from => Some(to),
            _ => None,
        };
        moves.into_iter().filter_map(get_destination).collect()
    }

    fn find_fact(&self, position: &Position, name: &str) -> Option<Cell> {
        let society = position.mover_society();
        society.planets().next().filter(|_| match name {
            "probation" => society.is_on_probation,
            "last-rounds" => {
                self.last_round.is_some_and(|last_round| position.round + 9 >= last_round)
            }
            _ => false,
        })
    }
}
