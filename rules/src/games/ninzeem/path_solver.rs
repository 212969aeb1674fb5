//! Decides whether a self-avoiding path joins two squares through a set of required squares, as a
//! hopper's chain must. There can be billions of paths, so they are not enumerated. This is a
//! constraint solver over the edges between neighbours, with full propagation before each decision.

use fastrand::Rng;

use crate::common::chess::bits::{FILE_H, bit, cells, first_cell, has_cell};
use crate::geometry::Cell;

/// The decision limit before the first restart. Most problems need fewer.
const INITIAL_DECISION_LIMIT: u64 = 30;

/// Whether a path of orthogonal steps within `squares` goes from `from` to another square `to`, and
/// passes through all of `required_squares`.
pub fn has_path(squares: u64, from: Cell, to: Cell, required_squares: u64) -> bool {
    let allowed_edges =
        EdgeSet { east: squares & squares >> 1 & !FILE_H, north: squares & squares >> 8 };
    let (start, endpoints, rng) = (bit(from), bit(from) | bit(to), Rng::with_seed(0));
    let mut solver = PathSolver {
        start,
        endpoints,
        required_squares,
        remaining_decision_count: 0,
        conflict_counts: [0; 64],
        rng,
    };
    // One bad early decision can take very long to refute, so the search restarts with a growing
    // `decision_limit` until a run completes. Randomness affects only the running time.
    let mut decision_limit = INITIAL_DECISION_LIMIT;
    loop {
        solver.remaining_decision_count = decision_limit;
        let has_solution = solver.solve(EdgeSet::default(), allowed_edges);
        if has_solution || solver.remaining_decision_count > 0 {
            return has_solution;
        }
        decision_limit += decision_limit / 2;
    }
}

/// Edges between neighbouring squares, each indexed by its western or southern square.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct EdgeSet {
    east: u64,
    north: u64,
}

// The wasm build is optimised for size, and would not otherwise inline these.
impl EdgeSet {
    #[inline(always)]
    fn filter_incident(self, squares: u64) -> Self {
        let (east, north) = (squares | squares >> 1, squares | squares >> 8);
        Self { east: self.east & east, north: self.north & north }
    }

    #[inline(always)]
    fn union(self, other_edges: Self) -> Self {
        Self { east: self.east | other_edges.east, north: self.north | other_edges.north }
    }

    #[inline(always)]
    fn difference(self, other_edges: Self) -> Self {
        Self { east: self.east & !other_edges.east, north: self.north & !other_edges.north }
    }

    /// A random edge that is incident to `square`.
    fn choose_incident_edge(self, square: u64, rng: &mut Rng) -> Self {
        let edge_masks = [(square, 0), (square >> 1, 0), (0, square), (0, square >> 8)];
        let edges = edge_masks
            .map(|(east, north)| Self { east: self.east & east, north: self.north & north });
        let edges = edges.into_iter().filter(|&edge| edge != Self::default());
        edges.max_by_key(|_| rng.u32(..)).unwrap_or_default()
    }

    /// The squares of degree at least 1, 2 and 3. Each of `endpoints` counts one extra edge.
    #[inline(always)]
    fn compute_degree_masks(self, endpoints: u64) -> [u64; 3] {
        let (east, west, north, south) = (self.east, self.east << 1, self.north, self.north << 8);
        let (horizontal_edge_mask, vertical_edge_mask) = (east | west, north | south);
        let (horizontal_pair_mask, vertical_pair_mask) = (east & west, north & south);
        let (min_degree_one_mask, min_degree_two_mask) = (
            horizontal_edge_mask | vertical_edge_mask,
            horizontal_pair_mask | vertical_pair_mask | horizontal_edge_mask & vertical_edge_mask,
        );
        [
            min_degree_one_mask | endpoints,
            min_degree_two_mask | min_degree_one_mask & endpoints,
            horizontal_pair_mask & vertical_edge_mask
                | vertical_pair_mask & horizontal_edge_mask
                | min_degree_two_mask & endpoints,
        ]
    }

    /// The squares that these edges connect to `squares`.
    fn flood_fill(self, mut squares: u64) -> u64 {
        loop {
            let Self { east, north } = self.filter_incident(squares);
            let expanded_squares = squares | east | east << 1 | north | north << 8;
            if expanded_squares == squares {
                return squares;
            }
            squares = expanded_squares;
        }
    }
}

struct PathSolver {
    start: u64,
    endpoints: u64,
    required_squares: u64,
    remaining_decision_count: u64,
    /// Per square, how often both branches of a decision have failed. The highest count is decided
    /// first.
    conflict_counts: [u32; 64],
    rng: Rng,
}

impl PathSolver {
    /// `used_edges` must be in the path, and only `allowed_edges` may be.
    fn solve(&mut self, used_edges: EdgeSet, allowed_edges: EdgeSet) -> bool {
        let Some(remaining_decision_count) = self.remaining_decision_count.checked_sub(1) else {
            return false;
        };
        self.remaining_decision_count = remaining_decision_count;
        let Some((used_edges, allowed_edges)) =
            self.propagate_constraints(used_edges, allowed_edges)
        else {
            return false;
        };
        let ([path_squares, saturated_squares, _], undecided_edges) =
            (used_edges.compute_degree_masks(self.endpoints), allowed_edges.difference(used_edges));
        // Open ends must pair up, so each component needs an even number of them.
        let mut open_ends = path_squares & !saturated_squares;
        while let Some(open_end) = first_cell(open_ends) {
            let connected_ends = undecided_edges.flood_fill(bit(open_end)) & open_ends;
            if connected_ends.count_ones() % 2 == 1 {
                return false;
            }
            open_ends ^= connected_ends;
        }
        let low_degree_squares = !undecided_edges.compute_degree_masks(0)[2];
        let get_priority = |&cell: &Cell| {
            (
                self.conflict_counts[cell],
                has_cell(low_degree_squares, cell),
                has_cell(self.required_squares, cell),
                self.rng.u32(..),
            )
        };
        let Some(square) = cells((self.required_squares | path_squares) & !saturated_squares)
            .max_by_key(get_priority)
        else {
            return true;
        };
        let edge = undecided_edges.choose_incident_edge(bit(square), &mut self.rng);
        let has_solution = self.solve(used_edges.union(edge), allowed_edges)
            || self.solve(used_edges, allowed_edges.difference(edge));
        self.conflict_counts[square] +=
            u32::from(!has_solution && self.remaining_decision_count > 0);
        has_solution
    }

    /// Enforces that each square of the path has degree 2 and that all are connected. `None` on a
    /// conflict.
    fn propagate_constraints(
        &self,
        mut used_edges: EdgeSet,
        mut allowed_edges: EdgeSet,
    ) -> Option<(EdgeSet, EdgeSet)> {
        loop {
            let (
                [path_squares, saturated_squares, excess_degree_squares],
                [_, passable_squares, high_degree_squares],
            ) = (
                used_edges.compute_degree_masks(self.endpoints),
                allowed_edges.compute_degree_masks(self.endpoints),
            );
            let (mandatory_squares, previous_state) =
                (self.required_squares | path_squares, (used_edges, allowed_edges));
            if excess_degree_squares
                | mandatory_squares & !(passable_squares & allowed_edges.flood_fill(self.start))
                != 0
            {
                return None;
            }
            used_edges = used_edges
                .union(allowed_edges.filter_incident(mandatory_squares & !high_degree_squares));
            allowed_edges = allowed_edges
                .difference(allowed_edges.filter_incident(saturated_squares | !passable_squares))
                .union(used_edges);
            if (used_edges, allowed_edges) == previous_state {
                return (self.find_dead_ends(allowed_edges, high_degree_squares)
                    & mandatory_squares
                    == 0)
                    .then_some(previous_state);
            }
        }
    }

    /// The squares that removing one of `cut_candidates` disconnects from the endpoints: a path
    /// could enter them but not leave.
    fn find_dead_ends(&self, allowed_edges: EdgeSet, cut_candidates: u64) -> u64 {
        let find_disconnected_squares = |cut_cell| {
            !allowed_edges
                .difference(allowed_edges.filter_incident(bit(cut_cell)))
                .flood_fill(self.endpoints)
                & !bit(cut_cell)
        };
        cells(cut_candidates)
            .map(find_disconnected_squares)
            .fold(0, |dead_ends, dead_end| dead_ends | dead_end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::chess::bits::horizontal_neighbours;

    fn has_path_by_brute_force(
        unvisited_squares: u64,
        cell: Cell,
        to: Cell,
        required_squares: u64,
    ) -> bool {
        let (unvisited_squares, required_squares) =
            (unvisited_squares & !bit(cell), required_squares & !bit(cell));
        let neighbours = (horizontal_neighbours(bit(cell)) | bit(cell) << 8 | bit(cell) >> 8)
            & unvisited_squares;
        if cell == to {
            required_squares == 0
        } else {
            cells(neighbours).any(|next_cell| {
                has_path_by_brute_force(unvisited_squares, next_cell, to, required_squares)
            })
        }
    }

    #[test]
    fn solver_agrees_with_brute_force() {
        let (mut rng, mut path_count) = (Rng::with_seed(1), 0);
        for _ in 0..8_000 {
            let window = 0x1f_1f1f_1f1f_u64.rotate_left(rng.u32(..64));
            let squares = window & (rng.u64(..) | rng.u64(..) | rng.u64(..));
            let [from, to] = [(); 2].map(|()| Cell(rng.u8(..64)));
            let required_squares = squares & rng.u64(..) & rng.u64(..) & rng.u64(..);
            if from != to && has_cell(squares, from) && has_cell(squares, to) {
                let expected = has_path_by_brute_force(squares, from, to, required_squares);
                assert_eq!(
                    has_path(squares, from, to, required_squares),
                    expected,
                    "{squares:x} {required_squares:x}"
                );
                path_count += usize::from(expected);
            }
        }
        assert!(path_count > 50, "{path_count}");
    }
}
