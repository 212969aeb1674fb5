//! Move generation, stings, suffocation and endings for Sandkings.

use super::position::{Action, GRID, Part, Position};
use super::squares::{
    Squares, bit, cells, dilate, dilate_squares, find_components, find_walls, flood_fill,
};
use super::{INFO, Sandkings};
use crate::common::seats::CONTINUE_AFTER_RESIGNATION_REVISION;
use crate::game::{
    Effect, EffectSink, Ending, GameInfo, OptionError, Options, Outcome, Rules, Seat, Turn,
};
use crate::geometry::Cell;
use crate::hash::hash_words;

const STING: Ending = Ending::rule("sting", "The last rival was stung in the body.");
const SUFFOCATION: Ending =
    Ending::rule("suffocation", "The last rival was walled into a corner, and suffocated.");
const QUIET: Ending = Ending::limit("quiet", "Thirty rounds have passed without a sting.");

const MAX_QUIET_ROUNDS: usize = 30;

/// The creature in the corner a1, by file and rank.
const START_CREATURE: [(u8, u8, Part); 6] = [
    (0, 0, Part::Stinger),
    (1, 1, Part::Body),
    (0, 1, Part::Vertebra),
    (1, 0, Part::Vertebra),
    (1, 2, Part::Vertebra),
    (2, 1, Part::Vertebra),
];
/// The file and rank of each corner, clockwise from a1.
const CORNERS: [(u8, u8); 4] = [(0, 0), (0, 7), (7, 7), (7, 0)];

impl Rules for Sandkings {
    type Position = Position;
    type Action = Action;

    const INFO: &'static GameInfo = &INFO;

    fn new(options: &Options) -> Result<Self, OptionError> {
        let (player_count, first_option) =
            (options.parse_number("players")?, options.value("first"));
        Ok(Self {
            player_count,
            first_seat: Seat::parse(first_option, player_count).ok_or_else(|| {
                OptionError::SeatOutOfRange {
                    key: "first",
                    seat: first_option.into(),
                    player_count,
                }
            })?,
            has_weak_guard: options.is_on("weak-guard"),
            has_power_sting: options.is_on("power-sting"),
            has_loose_wall: options.is_on("loose-wall"),
            steps_per_part: if options.is_on("double-moves") { 2 } else { 1 },
            has_limits: options.is_on("limits"),
            should_continue_after_resignation: player_count > 2
                && options.revision >= CONTINUE_AFTER_RESIGNATION_REVISION,
            underestimating_seat: None,
        })
    }

    fn initial_position(&self) -> Position {
        let mut position = Position::default();
        for seat in Seat::all(self.player_count) {
            let corner = CORNERS[self.get_corner_index(seat)];
            for (file, rank, part) in START_CREATURE {
                position.put_part(
                    GRID.cell_at(file.abs_diff(corner.0), rank.abs_diff(corner.1)),
                    seat,
                    part,
                );
            }
        }
        self.begin_turn(&mut position, self.first_seat);
        position
    }

    fn seat_count(&self, _: &Position) -> usize {
        self.player_count
    }

    fn turn(&self, position: &Position) -> Turn {
        if position.bodies == position.body(position.seat) {
            let ending = if position.has_suffocated { &SUFFOCATION } else { &STING };
            return Turn::Over(Outcome::win(position.seat, ending));
        }
        if self.has_limits && !position.has_stepped && self.count_quiet_turns_left(position) == 0 {
            return Turn::Over(Outcome::draw(&QUIET));
        }
        Turn::Seat(position.seat)
    }

    fn generate_actions(&self, position: &Position, actions: &mut Vec<Action>) {
        let initial_len = actions.len();
        for from in cells(position.creatures[position.seat]) {
            actions.extend(
                cells(self.compute_destinations(position, from))
                    .map(|to| Action::Step { from, to }),
            );
        }
        if position.has_stepped || actions.len() == initial_len {
            actions.push(Action::End);
        }
    }

    fn apply_action(&self, position: &mut Position, action: Action, effects: &mut EffectSink) {
        if !std::mem::replace(&mut position.has_stepped, true) {
            position.quiet_turn_count = position.quiet_turn_count.saturating_add(1);
        }
        if let Action::Step { from, to } = action {
            let (seat, part) = (position.seat, position.part_at(from));
            effects.push_slide(from, to);
            if let Some(victim_seat) = position.owner(to) {
                apply_sting(position, victim_seat, to, effects);
            }
            position.put_part(to, seat, part);
            position.remove_parts(seat, bit(from));
            self.apply_suffocation(position, effects);
            position.remaining_step_count -= 1;
        }
        if action == Action::End || position.remaining_step_count == 0 {
            self.begin_turn(position, Seat(position.seat.0 + 1));
        }
    }

    fn position_hash(&self, position: &Position) -> u64 {
        let [first_creature, second_creature, third_creature, fourth_creature] = position.creatures;
        let turn_bits = u64::from(position.remaining_step_count) << 8 | u64::from(position.seat.0);
        hash_words([
            first_creature,
            second_creature,
            third_creature,
            fourth_creature,
            position.bodies,
            position.stingers,
            turn_bits,
        ])
    }

    fn can_mover_lose(&self) -> bool {
        false
    }

    fn counts_for_repetition(&self, position: &Position) -> bool {
        self.has_limits && !position.has_stepped
    }

    fn is_eliminated(&self, position: &Position, seat: Seat) -> bool {
        position.creatures[seat] == 0
    }

    fn min_revision(&self) -> u32 {
        if self.should_continue_after_resignation { CONTINUE_AFTER_RESIGNATION_REVISION } else { 1 }
    }

    fn remove_player(
        &self,
        previous_position: &Position,
        seat: Seat,
        effects: &mut EffectSink,
    ) -> Option<Position> {
        let (mut position, parts) = (
            self.should_continue_after_resignation.then(|| previous_position.clone())?,
            previous_position.creatures[seat],
        );
        cells(parts).for_each(|cell| effects.push(Effect::Remove(cell)));
        position.remove_parts(seat, parts);
        position.quiet_turn_count = 0;
        if position.seat == seat {
            self.begin_turn(&mut position, seat);
        }
        Some(position)
    }
}

impl Sandkings {
    /// The index of the start corner of `seat`, clockwise from a1.
    pub(super) fn get_corner_index(&self, seat: Seat) -> usize {
        seat.index() * if self.player_count == 2 { 2 } else { 1 }
    }

    pub(super) fn count_turn_steps(&self, position: &Position, seat: Seat) -> u8 {
        position.part_count(seat) * self.steps_per_part
    }

    pub(super) fn count_quiet_turns_left(&self, position: &Position) -> usize {
        (MAX_QUIET_ROUNDS * self.player_count).saturating_sub(position.quiet_turn_count.into())
    }

    /// Gives the turn to `seat`, or to the next seat that is not eliminated.
    pub(super) fn begin_turn(&self, position: &mut Position, seat: Seat) {
        let next_seat =
            seat.iter_turn_order(self.player_count).find(|&seat| position.creatures[seat] != 0);
        position.seat = next_seat.unwrap_or(position.seat);
        position.remaining_step_count = self.count_turn_steps(position, position.seat);
        position.has_stepped = false;
    }

    /// The vertebrae that a creature's body guards.
    pub(super) fn find_guarded_squares(&self, position: &Position, seat: Seat) -> Squares {
        let vertebrae = position.creatures[seat] & !position.bodies & !position.stingers;
        vertebrae & dilate_squares(position.body(seat), !self.has_weak_guard)
    }

    pub(super) fn find_all_guarded_squares(&self, position: &Position) -> Squares {
        Seat::all(self.player_count).fold(0, |guarded_squares, seat| {
            guarded_squares | self.find_guarded_squares(position, seat)
        })
    }

    /// Whether the stinger of `seat` can break a guard from its current square.
    pub(super) fn is_powered(&self, position: &Position, seat: Seat) -> bool {
        self.has_power_sting && dilate(position.body(seat)) & position.stinger(seat) != 0
    }

    /// The legal destinations of the mover's part on `from`.
    pub(super) fn compute_destinations(&self, position: &Position, from: Cell) -> Squares {
        let (seat, part_bit) = (position.seat, bit(from));
        let mover_parts = position.creatures[seat];
        let blocked_squares = match position.stingers & part_bit {
            0 => position.occupancy(),
            _ if self.is_powered(position, seat) => mover_parts,
            _ => mover_parts | self.find_all_guarded_squares(position),
        };
        // The destination must be adjacent to every connected component that remains without this
        // part.
        find_components(mover_parts & !part_bit, true)
            .fold(dilate(part_bit) & !blocked_squares, |destinations, component| {
                destinations & dilate(component)
            })
    }

    fn apply_suffocation(&self, position: &mut Position, effects: &mut EffectSink) {
        let seat = position.seat;
        for (_, enclosed_squares) in find_walls(position.creatures[seat], self.has_loose_wall) {
            for body in cells(position.bodies & enclosed_squares & !position.body(seat)) {
                let Some(victim_seat) = position.owner(body) else { continue };
                let parts = position.creatures[victim_seat];
                effects.push(Effect::Keyframe);
                cells(enclosed_squares).for_each(|cell| effects.push(Effect::Flash(cell)));
                cells(parts).for_each(|cell| effects.push(Effect::Capture(cell)));
                position.remove_parts(victim_seat, parts);
                (position.quiet_turn_count, position.has_suffocated) = (0, true);
            }
        }
    }
}

/// The parts that `victim_seat` loses to a sting on `stung_cell`: that part, and all that it
/// connected to the body.
pub fn find_severed_parts(position: &Position, victim_seat: Seat, stung_cell: Cell) -> Squares {
    let parts = position.creatures[victim_seat];
    parts & !flood_fill(position.body(victim_seat), parts & !bit(stung_cell), true)
}

fn apply_sting(
    position: &mut Position,
    victim_seat: Seat,
    stung_cell: Cell,
    effects: &mut EffectSink,
) {
    let severed_parts = find_severed_parts(position, victim_seat, stung_cell);
    effects.push(Effect::Capture(stung_cell));
    effects.push(Effect::Keyframe);
    cells(severed_parts & !bit(stung_cell)).for_each(|cell| effects.push(Effect::Remove(cell)));
    position.remove_parts(victim_seat, severed_parts);
    (position.quiet_turn_count, position.has_suffocated) = (0, false);
}
