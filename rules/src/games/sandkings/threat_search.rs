//! Finds the parts of a creature that another could sting or cut off in one turn. A turn has
//! millions of action sequences, so each target gets its own best-first search.

use super::Sandkings;
use super::position::{Action, GRID, Position};
use super::squares::{Squares, bit, cells, flood_fill, lowest_cell};
use crate::game::{EffectSink, Rules, Seat};
use crate::geometry::Cell;
use crate::hash::{PositionMap, hash_words};

/// Node expansion limits: for one target's search, and for all searches together.
const MAX_NODES_PER_TARGET: usize = 120;
const MAX_TOTAL_NODES: usize = 400;
const MAX_STEPS: usize = 12;

struct ThreatSearch<'a> {
    game: &'a Sandkings,
    start_position: &'a Position,
    victim_seat: Seat,
    guarded_squares: Squares,
    threatened_parts: Squares,
    remaining_node_count: usize,
}

/// The parts that `victim_seat` could lose in the turn that begins at `start_position`.
pub fn find_threatened_parts(
    game: &Sandkings,
    start_position: &Position,
    victim_seat: Seat,
) -> Squares {
    let (parts, body) = (start_position.creatures[victim_seat], start_position.body(victim_seat));
    if start_position.stinger(start_position.seat) == 0 || parts == 0 {
        return 0;
    }
    let guarded_squares = game.find_guarded_squares(start_position, victim_seat);
    let mut search = ThreatSearch {
        game,
        start_position,
        victim_seat,
        guarded_squares,
        threatened_parts: 0,
        remaining_node_count: MAX_TOTAL_NODES,
    };
    let limbs = parts & !body & !if game.has_power_sting { 0 } else { guarded_squares };
    search.search_targets(body);
    cells(limbs).for_each(|limb| search.search_targets(bit(limb)));
    // A part that is connected through two others is cut off when both are stung.
    for first_limb in cells(limbs & search.threatened_parts) {
        for second_limb in cells(limbs & search.threatened_parts & (bit(first_limb) - 1)) {
            search.search_targets(bit(first_limb) | bit(second_limb));
        }
    }
    search.threatened_parts
}

impl ThreatSearch<'_> {
    /// Searches for a turn that removes all of `targets`, unless that would add nothing to
    /// `threatened_parts`.
    fn search_targets(&mut self, targets: Squares) {
        let (start_position, parts) =
            (self.start_position, self.start_position.creatures[self.victim_seat]);
        let severed_parts =
            parts & !flood_fill(start_position.body(self.victim_seat), parts & !targets, true);
        let (attacker, mut steps_left_by_hash) =
            (start_position.seat, PositionMap::<u8>::default());
        // A bucket queue, indexed by the lower bound on the remaining steps.
        let mut buckets: [Vec<Position>; MAX_STEPS + 1] = Default::default();
        let min_step_count = self.estimate_steps_for_targets(start_position, targets);
        if min_step_count <= start_position.remaining_step_count {
            buckets[usize::from(min_step_count)].push(start_position.clone());
        }
        for _ in 0..MAX_NODES_PER_TARGET.min(self.remaining_node_count) {
            let next_position = buckets.iter_mut().find_map(Vec::pop);
            let Some(position) =
                next_position.filter(|_| severed_parts & !self.threatened_parts != 0)
            else {
                return;
            };
            self.remaining_node_count -= 1;
            for from in cells(position.creatures[attacker]) {
                for to in cells(self.game.compute_destinations(&position, from)) {
                    let mut successor = position.clone();
                    self.game.apply_action(
                        &mut successor,
                        Action::Step { from, to },
                        &mut EffectSink::disabled(),
                    );
                    let remaining_parts = successor.creatures[self.victim_seat];
                    self.threatened_parts |= parts & !remaining_parts;
                    if position.remaining_step_count == 1 || targets & remaining_parts == 0 {
                        continue;
                    }
                    let min_step_count =
                        self.estimate_steps_for_targets(&successor, targets & remaining_parts);
                    if min_step_count <= successor.remaining_step_count {
                        let attacker_parts = successor.creatures[attacker];
                        let key = hash_words([
                            attacker_parts,
                            successor.occupancy(),
                            successor.bodies,
                            successor.stingers,
                        ]);
                        let best_steps_left = steps_left_by_hash.entry(key).or_default();
                        if successor.remaining_step_count > *best_steps_left {
                            *best_steps_left = successor.remaining_step_count;
                            buckets[usize::from(min_step_count)].push(successor);
                        }
                    }
                }
            }
        }
    }

    fn estimate_steps_for_targets(&self, position: &Position, targets: Squares) -> u8 {
        cells(targets)
            .map(|target| self.estimate_steps_to_sting(position, target))
            .max()
            .unwrap_or(0)
    }

    /// A lower bound. The stinger must reach `target`, and for the creature to stay connected, its
    /// nth nearest other part must come within n squares.
    fn estimate_steps_to_sting(&self, position: &Position, target: Cell) -> u8 {
        let (attacker_parts, stinger) = (
            position.creatures[self.start_position.seat],
            position.stinger(self.start_position.seat),
        );
        let mut parts_by_distance = [0_u8; 8];
        for part in cells(attacker_parts & !stinger) {
            parts_by_distance[usize::from(GRID.distance(part, target))] += 1;
        }
        let (mut follower_step_count, mut part_ordinal) = (0, 0);
        for (distance, part_count) in (0_u8..).zip(parts_by_distance) {
            for _ in 0..part_count {
                part_ordinal += 1;
                follower_step_count += distance.saturating_sub(part_ordinal);
            }
        }
        // Only a stinger that is adjacent to its own body breaks a guard.
        if self.guarded_squares & bit(target) != 0 {
            let body = lowest_cell(position.body(self.start_position.seat));
            follower_step_count =
                follower_step_count.max(GRID.distance(body, target).saturating_sub(2));
        }
        GRID.distance(lowest_cell(stinger), target) + follower_step_count
    }
}
