//! Target generation and effects of each card.

use super::deck::{CARDS, Card};
use super::position::{Action, Position};
use super::squares::{
    Direction, Edge, HOME_RANKS, INNER_CORNERS, bit, cells, has_cell, king_neighbours,
    rotate_bitboard,
};
use crate::game::{Effect, EffectSink};
use crate::geometry::Cell;

impl Position {
    /// Whether the mover has the tokens, walls or spare piece that `card` needs.
    pub fn has_supply(&self, card: Card) -> bool {
        let board = &self.board;
        let required_token_count = match card {
            Card::Walls => board.walls[self.seat].edge_count() + 2,
            Card::Revive | Card::Emperor => return self.spare_counts[self.seat] > 0,
            _ => self.token_squares(card).count_ones() + 1,
        };
        required_token_count <= card.spec().max_tokens.into()
    }

    /// The squares that hold the token of `card`, for cards whose token occupies one square.
    pub fn token_squares(&self, card: Card) -> u64 {
        match card {
            Card::Hippo => self.board.hippos,
            Card::Snookle => self.board.snookles,
            Card::Fire => self.board.fire,
            Card::Water => self.board.water,
            Card::Ring => self.board.rings,
            _ => 0,
        }
    }

    /// The legal target squares of `card`, for cards that target one square.
    pub fn compute_targets(&self, card: Card) -> u64 {
        let (board, vacant_dark_squares) =
            (&self.board, self.board.vacant_squares() & self.dark_squares());
        let (token_targets, cancel_targets) = match card {
            Card::Hippo => (self.enemy_checkers() & !board.hippos & !board.snookles, 0),
            Card::Snookle | Card::Ring => (self.own_checkers() & !self.token_squares(card), 0),
            Card::Fire => (vacant_dark_squares, board.water & !board.checkers()),
            Card::Water => (vacant_dark_squares, board.fire),
            Card::Revive => (vacant_dark_squares & HOME_RANKS[self.seat], 0),
            Card::Emperor => (self.own_checkers() & board.kings & !board.emperors, 0),
            _ => (0, 0),
        };
        cancel_targets | if self.has_supply(card) { token_targets } else { 0 }
    }

    /// The distinct face-up cards.
    pub fn face_up_kinds(&self) -> impl Iterator<Item = Card> {
        CARDS.iter().map(|spec| spec.card).filter(|&card| self.deck.is_face_up(card))
    }

    /// Appends the legal actions that play `card` to `actions`.
    pub fn generate_card_actions(&self, card: Card, actions: &mut Vec<Action>) {
        let initial_len = actions.len();
        match card {
            Card::Walls => self.generate_wall_pairs(INNER_CORNERS, actions),
            Card::Monolith if self.board.monolith == 0 => {
                self.generate_monolith_placements(u64::MAX, actions)
            }
            Card::Monolith => {
                for direction in Direction::ORTHOGONALS {
                    let mut monolith = self.board.monolith;
                    for distance in 1..=2 {
                        if monolith & direction.boundary_squares() != 0 {
                            break;
                        }
                        monolith = direction.shift_forward(monolith);
                        actions.push(Action::SlideMonolith(direction, distance));
                    }
                }
            }
            Card::Rotate => {
                actions.extend([true, false].map(|is_clockwise| Action::Rotate { is_clockwise }))
            }
            Card::Antimatter => {
                for own_cell in cells(self.own_checkers()) {
                    for enemy_cell in cells(king_neighbours(bit(own_cell)) & self.enemy_checkers())
                    {
                        actions.push(Action::Antimatter(own_cell, enemy_cell));
                    }
                }
            }
            _ => cells(self.compute_targets(card))
                .for_each(|cell| actions.push(Action::PlayOnCell(card, cell))),
        }
        // Only a deck with more than the default number of copies can have nothing but Antimatter
        // face up.
        if actions.len() == initial_len
            && (card != Card::Antimatter || self.face_up_kinds().eq([card]))
        {
            actions.push(Action::PlayWithoutTarget(card));
        }
    }

    /// Appends the legal pairs of walls that meet at one of `corners`.
    pub fn generate_wall_pairs(&self, corners: u64, actions: &mut Vec<Action>) {
        let existing_walls = self.board.all_walls();
        for corner in cells(if self.has_supply(Card::Walls) { corners } else { 0 }) {
            let edges = Edge::around_corner(corner);
            for (index, &first_edge) in
                edges.iter().enumerate().filter(|(_, edge)| !existing_walls.contains(**edge))
            {
                for &second_edge in
                    edges[index + 1..].iter().filter(|edge| !existing_walls.contains(**edge))
                {
                    actions.push(Action::BuildWalls(first_edge, second_edge));
                }
            }
        }
    }

    /// Appends the Monolith placements that have one half on `squares`.
    pub fn generate_monolith_placements(&self, squares: u64, actions: &mut Vec<Action>) {
        let vacant_squares = self.board.vacant_squares();
        for direction in [Direction::NORTH, Direction::EAST] {
            let anchor_squares = vacant_squares
                & direction.shift_backward(vacant_squares)
                & !direction.boundary_squares();
            for cell in cells(anchor_squares & (squares | direction.shift_backward(squares))) {
                actions.push(Action::PlaceMonolith(cell, direction.next_cell(cell)));
            }
        }
    }

    /// Applies the card's effect only. Crowning and win detection are left to the caller.
    pub fn play_card(&mut self, action: Action, effects: &mut EffectSink) {
        let Some(card) = action.card() else { return };
        self.deck.play_card(card);
        match action {
            Action::PlayOnCell(_, cell) => effects.push(self.apply_targeted_card(card, cell)),
            Action::BuildWalls(first_edge, second_edge) => {
                for edge in [first_edge, second_edge] {
                    self.board.walls[self.seat].insert(edge);
                    let (near_cell, far_cell) = edge.adjacent_cells();
                    effects.push(Effect::Flash(near_cell));
                    effects.push(Effect::Flash(far_cell));
                }
            }
            Action::PlaceMonolith(first_cell, second_cell) => {
                self.board.monolith = bit(first_cell) | bit(second_cell);
                effects.push(Effect::Appear(first_cell));
                effects.push(Effect::Appear(second_cell));
            }
            Action::SlideMonolith(direction, distance) => {
                (0..distance).for_each(|_| self.slide_monolith(direction, effects))
            }
            Action::Rotate { is_clockwise } => {
                (0..if is_clockwise { 1 } else { 3 }).for_each(|_| self.rotate_clockwise());
                effects.push(Effect::Rotate(if is_clockwise { 90 } else { -90 }));
            }
            Action::Antimatter(own_cell, enemy_cell) => {
                effects.push(Effect::Blast(enemy_cell));
                self.capture_checker(own_cell, effects);
                self.capture_checker(enemy_cell, effects);
            }
            Action::PlayWithoutTarget(Card::Reshuffle) => {
                self.deck = self.deck.with_all_cards_in_pile()
            }
            _ => {}
        }
    }

    fn apply_targeted_card(&mut self, card: Card, cell: Cell) -> Effect {
        let (board, cell_mask) = (&mut self.board, bit(cell));
        let (bitboard, effect) = match card {
            Card::Hippo => (&mut board.hippos, Effect::Change(cell)),
            Card::Snookle => {
                board.hippos &= !cell_mask;
                (&mut board.snookles, Effect::Change(cell))
            }
            Card::Fire if has_cell(board.water, cell) => (&mut board.water, Effect::Flash(cell)),
            Card::Fire => (&mut board.fire, Effect::Appear(cell)),
            Card::Water if has_cell(board.fire, cell) => (&mut board.fire, Effect::Remove(cell)),
            Card::Water => (&mut board.water, Effect::Flash(cell)),
            Card::Revive => (&mut board.sides[self.seat], Effect::Appear(cell)),
            Card::Emperor => (&mut board.emperors, Effect::Change(cell)),
            _ => (&mut board.rings, Effect::Change(cell)),
        };
        *bitboard ^= cell_mask;
        self.spare_counts[self.seat] -= u8::from(matches!(card, Card::Revive | Card::Emperor));
        effect
    }

    /// Slides the Monolith one square in `direction`.
    fn slide_monolith(&mut self, direction: Direction, effects: &mut EffectSink) {
        let board = &self.board;
        let (monolith_squares, entered_squares) =
            (board.monolith, direction.shift_forward(board.monolith));
        let capture_squares = direction.boundary_squares()
            | board.all_walls().find_blocked_squares(direction)
            | direction.shift_backward(board.fire)
            | direction.shift_backward(board.water) & !board.kings;
        let (mut pushed_checkers, mut captured_checkers, mut frontier) =
            (0, 0, entered_squares & board.checkers());
        while frontier != 0 {
            captured_checkers |= frontier & capture_squares;
            pushed_checkers |= frontier & !capture_squares;
            frontier = direction.shift_forward(frontier & !capture_squares) & board.checkers();
        }
        if effects.is_recording() {
            cells(monolith_squares | pushed_checkers)
                .for_each(|cell| effects.push_slide(cell, direction.next_cell(cell)));
            cells(entered_squares & board.fire).for_each(|cell| effects.push(Effect::Remove(cell)));
        }
        cells(captured_checkers).for_each(|cell| self.capture_checker(cell, effects));
        effects.push(Effect::Keyframe);
        let board = &mut self.board;
        board.map_checkers(|bitboard| {
            bitboard & !pushed_checkers | direction.shift_forward(bitboard & pushed_checkers)
        });
        board.walls.iter_mut().for_each(|walls| walls.remove_crossed(monolith_squares, direction));
        board.fire &= !entered_squares;
        board.water &= !entered_squares;
        board.monolith = entered_squares;
    }

    fn rotate_clockwise(&mut self) {
        let board = &mut self.board;
        board.map_checkers(rotate_bitboard);
        for bitboard in [&mut board.fire, &mut board.water, &mut board.monolith] {
            *bitboard = rotate_bitboard(*bitboard);
        }
        board.walls = board.walls.map(|walls| walls.to_rotated());
        self.is_rotated ^= true;
    }

    /// Moves the pieces of the checker on `cell` to its owner's spares.
    #[inline]
    pub fn capture_checker(&mut self, cell: Cell, effects: &mut EffectSink) {
        let board = &mut self.board;
        self.spare_counts[usize::from(has_cell(board.sides[1], cell))] += board.stack_height(cell);
        board.map_checkers(|bitboard| bitboard & !bit(cell));
        self.is_quiet = false;
        effects.push(Effect::Capture(cell));
    }
}
