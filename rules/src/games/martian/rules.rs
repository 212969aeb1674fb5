//! Move generation, move application and endings for Martian Chess.

use super::board::Board;
use super::position::{
    Action, Bitboard, Kind, MAX_PLAYERS, Position, for_each_cell, get_zone_mask, get_zone_owner,
    to_bit,
};
use super::{INFO, Martian};
use crate::common::seats::CONTINUE_AFTER_RESIGNATION_REVISION;
use crate::game::{
    Effect, EffectSink, Ending, GameInfo, OptionError, Options, Outcome, Rules, Seat, Turn,
};
use crate::geometry::{Cell, WedgeBoard};
use crate::hash::hash_value;

pub const EMPTY_ZONE: Ending = Ending::rule("empty-zone", "A zone is empty, so the points decide.");
const TIE_BREAK: Ending = Ending::tie_break(
    "empty-zone",
    "The points are level, and a tie goes to whoever ends the game.",
);
pub const CLOCK_ENDING: Ending =
    Ending::limit("clock", "The countdown has run out, so the points decide.");
pub const QUIET_ENDING: Ending =
    Ending::limit("quiet", "Fifty rounds have passed without a capture, so the points decide.");

/// Play has stalled after this many rounds without a capture.
const STALL_THRESHOLD_ROUNDS: usize = 6;
pub const MAX_QUIET_ROUNDS: usize = 50;

/// The pips on the three rows nearest each zone's outer corner.
const INITIAL_PIPS: [[u8; 3]; 3] = [[3, 3, 2], [3, 2, 1], [2, 1, 1]];

impl Rules for Martian {
    type Position = Position;
    type Action = Action;

    const INFO: &'static GameInfo = &INFO;

    fn new(options: &Options) -> Result<Self, OptionError> {
        let seat_count = options.parse_number("players")?;
        Ok(Self {
            board: Board::new(seat_count as u8),
            seat_count,
            has_limits: options.is_on("limits"),
            should_continue_after_resignation: seat_count > 2
                && options.revision >= CONTINUE_AFTER_RESIGNATION_REVISION,
            is_rainbow: options.value("colours") == "rainbow",
        })
    }

    fn initial_position(&self) -> Position {
        Self::place_initial_pyramids(self.board.wedges)
    }

    fn seat_count(&self, _: &Position) -> usize {
        self.seat_count
    }

    #[inline]
    fn turn(&self, position: &Position) -> Turn {
        let is_quiet_limit_reached = self.has_limits && self.remaining_quiet_turns(position) == 0;
        if position.has_empty_zone || position.clock == Some(0) || is_quiet_limit_reached {
            return Turn::Over(self.compute_outcome(position));
        }
        Turn::Seat(position.seat)
    }

    fn generate_actions(&self, position: &Position, actions: &mut Vec<Action>) {
        self.generate_piece_moves(position, actions);
        if self.can_call_clock(position) {
            actions.push(Action::CALL_CLOCK);
        }
    }

    #[inline]
    fn apply_action(&self, position: &mut Position, action: Action, effects: &mut EffectSink) {
        if action == Action::CALL_CLOCK {
            position.clock = Some(self.initial_clock_moves());
            return;
        }
        let (Action { from, to }, seat) = (action, position.seat);
        let is_crossing = get_zone_owner(to) != seat;
        effects.push_slide(from, to);
        position.quiet_turn_count = position.quiet_turn_count.saturating_add(1);
        position.clock = position.clock.map(|remaining_move_count| remaining_move_count - 1);
        match position.kind_on(to) {
            Some(captured_kind) if is_crossing => {
                position.capture_counts[seat][captured_kind as usize] += 1;
                position.quiet_turn_count = 0;
                position.clock = position.clock.map(|_| self.initial_clock_moves());
                effects.push(Effect::Capture(to));
            }
            Some(_) => {
                effects.push(Effect::Remove(to));
                effects.push(Effect::Keyframe);
                effects.push(Effect::Change(to));
            }
            None => {}
        }
        position.move_pyramid(action, !is_crossing);
        position.crossing = (is_crossing && self.seat_count == 2).then_some(action);
        position.has_empty_zone = position.occupancy() & get_zone_mask(seat) == 0;
        self.advance_turn(position);
    }

    fn count_moves_fast(&self, position: &Position) -> Option<u64> {
        let mut move_count = u32::from(self.can_call_clock(position));
        self.visit_destinations(position, |_, cells| {
            move_count += u32::try_from(cells).map_or_else(|_| cells.count_ones(), u32::count_ones);
        });
        Some(move_count.into())
    }

    fn position_hash(&self, position: &Position) -> u64 {
        let [low_bits, high_bits] = position.pips;
        let points = Seat::all(self.seat_count).fold(0_u64, |packed_points, seat| {
            packed_points << 10 | u64::from(position.points(seat))
        });
        let Action { from, to } = position.crossing.unwrap_or(Action::CALL_CLOCK);
        // Unlike the quiet count, the clock results from a choice, so the search must distinguish
        // it.
        let clock = position.clock.unwrap_or(u8::MAX);
        let scalar_bits = u32::from_le_bytes([position.seat.0, from.0, to.0, clock]);
        let upper_zone_bits = (low_bits >> 64) as u64 | ((high_bits >> 64) as u64) << 32;
        hash_value(&(
            low_bits as u64,
            high_bits as u64,
            upper_zone_bits,
            points,
            u64::from(position.resigned_mask) << 32 | u64::from(scalar_bits),
        ))
    }

    fn is_eliminated(&self, position: &Position, seat: Seat) -> bool {
        position.has_resigned(seat)
    }

    fn min_revision(&self) -> u32 {
        if self.should_continue_after_resignation { CONTINUE_AFTER_RESIGNATION_REVISION } else { 1 }
    }

    fn remove_player(
        &self,
        previous_position: &Position,
        seat: Seat,
        _: &mut EffectSink,
    ) -> Option<Position> {
        let mut position =
            self.should_continue_after_resignation.then(|| previous_position.clone())?;
        position.resign(seat);
        if position.seat == seat {
            self.advance_turn(&mut position);
        }
        Some(position)
    }
}

impl Martian {
    pub(super) fn place_initial_pyramids(wedges: WedgeBoard) -> Position {
        let mut position = Position::empty();
        for cell in wedges.cells() {
            if let (_, column @ ..3, row @ ..3) = WedgeBoard::coordinates(cell) {
                let pips = INITIAL_PIPS[usize::from(row)][usize::from(column)];
                position.place_pyramid(cell, Kind::ALL[usize::from(pips - 1)]);
            }
        }
        position
    }

    #[inline]
    fn advance_turn(&self, position: &mut Position) {
        loop {
            let next_index = position.seat.number();
            position.seat = Seat(if next_index == self.seat_count { 0 } else { next_index as u8 });
            if !position.has_resigned(position.seat) {
                return;
            }
        }
    }

    /// The seats that have not resigned.
    pub(super) fn active_seats(&self, position: &Position) -> impl Iterator<Item = Seat> + Clone {
        Seat::all(self.seat_count).filter(|&seat| !position.has_resigned(seat))
    }

    /// Appends the legal moves of pieces.
    pub(super) fn generate_piece_moves(&self, position: &Position, actions: &mut Vec<Action>) {
        self.visit_destinations(position, |from, cells| {
            for_each_cell(cells, |to| actions.push(Action { from, to }))
        });
    }

    /// Calls `visit` with each of the mover's pieces and its legal destinations.
    #[inline(always)]
    pub(super) fn visit_destinations(
        &self,
        position: &Position,
        mut visit: impl FnMut(Cell, Bitboard),
    ) {
        let (home_zone, occupancy) = (get_zone_mask(position.seat), position.occupancy());
        let [pawns, drones, queens] =
            Kind::ALL.map(|kind| position.cells_of_kind(kind) & home_zone);
        let get_merge_targets = |result_pieces: Bitboard, merge_partners: Bitboard| {
            if result_pieces == 0 { merge_partners } else { 0 }
        };
        let allowed_targets = !(occupancy & home_zone);
        let crossing = position.crossing.unwrap_or(Action::CALL_CLOCK);
        let undo_mask = to_bit(crossing.from);
        let mut visit_legal_destinations = |from, destinations: Bitboard| {
            let forbidden_cells = if from == crossing.to { undo_mask } else { 0 };
            visit(from, destinations & !forbidden_cells);
        };
        let compute_attacks = |kind, from| self.board.compute_attacks(kind, from, occupancy);
        let pawn_targets =
            allowed_targets | get_merge_targets(drones, pawns) | get_merge_targets(queens, drones);
        let drone_targets = allowed_targets | get_merge_targets(queens, pawns);
        for_each_cell(pawns, |from| {
            visit_legal_destinations(from, compute_attacks(Kind::Pawn, from) & pawn_targets)
        });
        for_each_cell(drones, |from| {
            visit_legal_destinations(from, compute_attacks(Kind::Drone, from) & drone_targets)
        });
        for_each_cell(queens, |from| {
            visit_legal_destinations(from, compute_attacks(Kind::Queen, from) & allowed_targets)
        });
    }

    pub(super) fn can_call_clock(&self, position: &Position) -> bool {
        self.has_limits && position.clock.is_none()
    }

    /// The clock may be called at any time, but is suggested only once play has stalled.
    pub(super) fn should_suggest_clock(&self, position: &Position) -> bool {
        self.can_call_clock(position)
            && usize::from(position.quiet_turn_count) >= STALL_THRESHOLD_ROUNDS * self.seat_count
    }

    pub(super) fn initial_clock_moves(&self) -> u8 {
        4 * self.seat_count as u8 - 1
    }

    pub(super) fn remaining_quiet_turns(&self, position: &Position) -> usize {
        (MAX_QUIET_ROUNDS * self.seat_count).saturating_sub(position.quiet_turn_count.into())
    }

    /// The points of `seat` minus the highest points of any other active seat.
    pub(super) fn compute_lead(&self, position: &Position, seat: Seat) -> i32 {
        let opponents = self.active_seats(position).filter(|&opponent| opponent != seat);
        let max_opponent_points =
            opponents.map(|opponent| position.points(opponent)).max().unwrap_or(0);
        i32::from(position.points(seat)) - i32::from(max_opponent_points)
    }

    #[cold]
    fn compute_outcome(&self, position: &Position) -> Outcome {
        let active_seats = position
            .seat
            .iter_turn_order(self.seat_count)
            .filter(|&seat| !position.has_resigned(seat));
        let last_mover = active_seats.last().unwrap_or(position.seat);
        let ending = match position.clock {
            _ if position.has_empty_zone && self.compute_lead(position, last_mover) == 0 => {
                return Outcome::win(last_mover, &TIE_BREAK);
            }
            _ if position.has_empty_zone => &EMPTY_ZONE,
            Some(0) => &CLOCK_ENDING,
            _ => &QUIET_ENDING,
        };
        let points: [_; MAX_PLAYERS] = std::array::from_fn(|index| {
            let seat = Seat(index as u8);
            (!position.has_resigned(seat)).then(|| position.points(seat))
        });
        Outcome::from_scores(&points[..self.seat_count], ending)
    }
}
