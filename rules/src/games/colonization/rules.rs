//! Move generation, move application and endings for Colonization.

use super::piece::{Kind, OwnedPiece, SlotMask};
use super::position::{Action, Position, Society};
use super::{Colonization, INFO};
use crate::common::leapers::{ADJACENT_OFFSETS, iter_leap_targets};
use crate::common::seats::CONTINUE_AFTER_RESIGNATION_REVISION;
use crate::game::{
    Effect, EffectSink, Ending, GameInfo, MAX_SEATS, OptionError, Options, Outcome, Rules, Seat,
    Turn,
};
use crate::geometry::{Cell, CellSet, Grid};
use crate::hash::hash_value;

const COMPLETE_SOCIETY: Ending =
    Ending::rule("complete", "All sixteen of the society's pieces are on the board.");
const LAST_SOCIETY: Ending =
    Ending::rule("last-society", "Every other society has been wiped out, or is on probation.");
const TIME_UP: Ending = Ending::rule("time", "Time is up, and the pieces have been counted.");

impl Rules for Colonization {
    type Position = Position;
    type Action = Action;

    const INFO: &'static GameInfo = &INFO;

    fn new(options: &Options) -> Result<Self, OptionError> {
        let player_count = options.parse_number("players")?;
        let grid = match (options.value("board"), player_count) {
            ("auto", ..=4) => Grid::CHESSBOARD,
            ("auto", ..=8) => Grid::new(16, 8),
            ("auto", _) => Grid::new(16, 16),
            (size, _) => {
                parse_grid_size(size).ok_or_else(|| options.create_invalid_value_error("board"))?
            }
        };
        let last_round = match options.parse_number("rounds")? {
            0 => None,
            round_count @ 2..=2000 => Some(round_count as u32),
            _ => return Err(options.create_invalid_value_error("rounds")),
        };
        let countdown_minutes = match options.parse_number("minutes")? {
            countdown_minutes @ ..=600 => countdown_minutes as u32,
            _ => return Err(options.create_invalid_value_error("minutes")),
        };
        Ok(Self {
            grid,
            initial_seat_count: player_count,
            last_round,
            countdown_minutes,
            allows_rejoining: options.is_on("rejoin"),
            // Applies to two seats as well, because more can join.
            continues_after_resignation: options.revision >= CONTINUE_AFTER_RESIGNATION_REVISION,
        })
    }

    fn initial_position(&self) -> Position {
        Position::empty(self.initial_seat_count)
    }

    fn seat_count(&self, position: &Position) -> usize {
        position.seat_count
    }

    fn turn(&self, position: &Position) -> Turn {
        position.outcome.map_or(Turn::Seat(position.seat), Turn::Over)
    }

    fn generate_actions(&self, position: &Position, actions: &mut Vec<Action>) {
        let (society, initial_len) = (position.mover_society(), actions.len());
        if society.occupied_slots == 0 {
            let empty_cells = self.grid.cells().filter(|&cell| position.is_empty(cell));
            actions.extend(empty_cells.map(|cell| Action::Place(Kind::Planet, cell)));
        } else {
            self.generate_piece_moves(position, SlotMask::MAX, actions);
            for kind in Kind::ALL {
                self.generate_productions(position, kind, actions);
            }
            self.generate_shots(position, actions);
        }
        if !society.is_awaiting_first_planet() || actions.len() == initial_len {
            actions.push(Action::Pass);
        }
    }

    fn apply_action(&self, position: &mut Position, action: Action, effects: &mut EffectSink) {
        match action {
            Action::Join => position.seat_count += 1,
            Action::CallTime => position.is_time_up = true,
            _ => {
                self.apply_piece_action(position, action, effects);
                // Passing or adding a colony disconnects nothing.
                if !matches!(action, Action::Pass | Action::Place(Kind::Colony, _)) {
                    self.remove_disconnected_pieces(position, position.seat, effects);
                }
                self.end_turn(position);
            }
        }
    }

    fn position_hash(&self, position: &Position) -> u64 {
        // The probation bits, below two marker bits, must not reach the resignation bits.
        const { assert!(MAX_SEATS <= 14) };
        let flags = position.societies[..position.seat_count].iter().fold(
            2 | u32::from(position.is_time_up),
            |flags, society| {
                flags << 1
                    | u32::from(society.is_on_probation)
                    | u32::from(society.has_resigned) << 16
            },
        );
        let round_and_seat = position.round << 4 | u32::from(position.seat.0);
        hash_value(&(position.board_hash, u64::from(round_and_seat) << 32 | u64::from(flags)))
    }

    fn generate_events(&self, position: &Position, actions: &mut Vec<Action>) {
        actions.extend((position.seat_count < MAX_SEATS).then_some(Action::Join));
        actions.extend((!position.is_time_up).then_some(Action::CallTime));
    }

    fn is_eliminated(&self, position: &Position, seat: Seat) -> bool {
        let society = &position.societies[seat];
        society.has_resigned || !self.allows_rejoining && society.is_on_probation
    }

    fn remove_player(
        &self,
        previous_position: &Position,
        seat: Seat,
        effects: &mut EffectSink,
    ) -> Option<Position> {
        let mut position = self.continues_after_resignation.then(|| previous_position.clone())?;
        remove_pieces(&mut position, seat, SlotMask::MAX, Effect::Remove, effects);
        position.societies[seat].resign();
        if position.seat == seat {
            self.end_turn(&mut position);
        }
        Some(position)
    }
}

fn parse_grid_size(size: &str) -> Option<Grid> {
    let parse_side_length =
        |text: &str| text.parse().ok().filter(|length| (4..=16).contains(length));
    let (file_count, rank_count) = size.split_once('x')?;
    Some(Grid::new(parse_side_length(file_count)?, parse_side_length(rank_count)?))
}

impl Colonization {
    pub(super) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone + use<> {
        iter_leap_targets(self.grid, cell, &ADJACENT_OFFSETS)
    }

    /// Appends the moves and captures of the mover's pieces in `slots`.
    pub(super) fn generate_piece_moves(
        &self,
        position: &Position,
        slots: SlotMask,
        actions: &mut Vec<Action>,
    ) {
        for from in position.mover_society().sorted_cells_in_slots(slots) {
            let is_planet = position.piece_on(from).is_some_and(|piece| piece.kind == Kind::Planet);
            let is_legal_destination = |&to: &Cell| {
                position
                    .piece_on(to)
                    .is_none_or(|occupant| is_planet && occupant.seat != position.seat)
            };
            actions.extend(
                self.neighbours(from)
                    .filter(is_legal_destination)
                    .map(|to| Action::Move { from, to }),
            );
        }
    }

    pub(super) fn generate_productions(
        &self,
        position: &Position,
        kind: Kind,
        actions: &mut Vec<Action>,
    ) {
        let society = position.mover_society();
        if !society.can_produce(kind) {
            return;
        }
        let mut visited_cells = CellSet::EMPTY;
        let planets = society.sorted_cells_in_slots(Kind::Planet.slots());
        for cell in planets.flat_map(|planet| self.neighbours(planet)) {
            let is_consumed = |occupant: OwnedPiece| {
                occupant.seat == position.seat && occupant.kind.slots() & kind.material_slots() != 0
            };
            if position.piece_on(cell).is_none_or(is_consumed) && visited_cells.insert(cell) {
                actions.push(Action::Place(kind, cell));
            }
        }
    }

    pub(super) fn generate_shots(&self, position: &Position, actions: &mut Vec<Action>) {
        if !position.is_time_up {
            actions.extend(
                position
                    .mover_society()
                    .sorted_cells_in_slots(Kind::Weapon.slots())
                    .map(Action::Fire),
            );
        }
    }

    /// Applies `action`, except for removing the mover's own disconnected pieces.
    pub(super) fn apply_piece_action(
        &self,
        position: &mut Position,
        action: Action,
        effects: &mut EffectSink,
    ) {
        let seat = position.seat;
        match action {
            Action::Move { from, to } => {
                let captured_piece = position.remove_piece(to);
                if let Some(moving_piece) = position.remove_piece(from) {
                    position.place_piece(to, moving_piece);
                }
                effects.push_slide(from, to);
                if let Some(captured_piece) = captured_piece {
                    effects.push(Effect::Capture(to));
                    self.remove_disconnected_pieces(position, captured_piece.seat, effects);
                    let society = &mut position.societies[captured_piece.seat];
                    society.is_on_probation |= society.occupied_slots == 0;
                }
            }
            Action::Place(kind, cell) => {
                if position.mover_society().occupied_slots != 0 {
                    remove_pieces(position, seat, kind.material_slots(), Effect::Remove, effects);
                    effects.push(Effect::Keyframe);
                }
                position.place_piece(cell, OwnedPiece { seat, kind });
                effects.push(Effect::Appear(cell));
                let society = &mut position.societies[seat];
                society.is_on_probation &= society.has_free_slot(Kind::Planet);
            }
            Action::Fire(weapon_cell) => {
                position.remove_piece(weapon_cell);
                effects.push(Effect::Blast(weapon_cell));
                effects.push(Effect::Remove(weapon_cell));
                effects.push(Effect::Keyframe);
                for opponent in seat.iter_turn_order(position.seat_count).skip(1) {
                    remove_pieces(
                        position,
                        opponent,
                        !Kind::Planet.slots(),
                        Effect::Capture,
                        effects,
                    );
                }
            }
            Action::Pass | Action::Join | Action::CallTime => {}
        }
    }

    fn remove_disconnected_pieces(
        &self,
        position: &mut Position,
        seat: Seat,
        effects: &mut EffectSink,
    ) {
        let disconnected_slots = position.societies[seat].find_disconnected_slots(self.grid);
        if disconnected_slots != 0 {
            effects.push(Effect::Keyframe);
            remove_pieces(position, seat, disconnected_slots, Effect::Remove, effects);
        }
    }

    fn end_turn(&self, position: &mut Position) {
        let (seat, society) = (position.seat, position.mover_society());
        let is_defeated = |opponent: &Society| {
            opponent.is_on_probation && (opponent.occupied_slots == 0 || !society.is_on_probation)
        };
        let is_last_society = position.opponents(seat).all(|(_, opponent)| is_defeated(opponent));
        let next_seat = seat
            .iter_turn_order(position.seat_count)
            .skip(1)
            .find(|&next_seat| !self.is_eliminated(position, next_seat));
        let next_seat = next_seat.unwrap_or(seat);
        if society.occupied_slots == SlotMask::MAX {
            position.outcome = Some(Outcome::win(seat, &COMPLETE_SOCIETY));
        } else if society.occupied_slots != 0 && is_last_society {
            position.outcome = Some(Outcome::win(seat, &LAST_SOCIETY));
        } else if next_seat > seat {
            position.seat = next_seat;
        } else if position.is_time_up {
            let sizes =
                position.societies.map(|society| (!society.has_resigned).then(|| society.size()));
            position.outcome = Some(Outcome::from_scores(&sizes[..position.seat_count], &TIME_UP));
        } else {
            position.seat = next_seat;
            position.round += 1;
            position.is_time_up = self.last_round == Some(position.round);
        }
    }
}

fn remove_pieces(
    position: &mut Position,
    seat: Seat,
    slots: SlotMask,
    create_effect: fn(Cell) -> Effect,
    effects: &mut EffectSink,
) {
    let society = position.societies[seat];
    for cell in society.cells_in_slots(slots) {
        position.remove_piece(cell);
        effects.push(create_effect(cell));
    }
}
