//! The actions, board and position of Alien Checkers.

use super::deck::{Card, Deck, DeckConfig, Planet};
use super::squares::{
    DARK_SQUARES, Direction, Edge, FILE_A, FILE_H, HOME_RANKS, Walls, bit, cells,
    diagonal_neighbours, has_cell, king_neighbours,
};
use crate::game::{Outcome, Seat};
use crate::geometry::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// A step, or an emperor's slide.
    Step(Cell, Cell),
    /// One jump of a chain.
    Jump(Cell, Cell),
    Pass,
    Planet(Planet),
    DrawCard(Card),
    /// A card played on one square.
    PlayOnCell(Card, Cell),
    BuildWalls(Edge, Edge),
    /// Places the Monolith on the board.
    PlaceMonolith(Cell, Cell),
    /// Slides the Monolith by the given number of squares.
    SlideMonolith(Direction, u8),
    Rotate {
        is_clockwise: bool,
    },
    /// The mover's checker, and the opposing one.
    Antimatter(Cell, Cell),
    /// Reshuffle, or a card with no target.
    PlayWithoutTarget(Card),
}

impl Action {
    /// The card that this action plays.
    pub fn card(self) -> Option<Card> {
        Some(match self {
            Self::PlayOnCell(card, _) | Self::PlayWithoutTarget(card) => card,
            Self::BuildWalls(..) => Card::Walls,
            Self::PlaceMonolith(..) | Self::SlideMonolith(..) => Card::Monolith,
            Self::Rotate { .. } => Card::Rotate,
            Self::Antimatter(..) => Card::Antimatter,
            _ => return None,
        })
    }
}

/// The seat's next step, after chance has dealt any missing planet or card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Phase {
    #[default]
    Checker,
    /// The checker on this square must jump again.
    Jumping(Cell),
    Card,
}

/// Bitboards of everything that rotates with the board.
#[derive(Clone, Copy, Default)]
pub struct Board {
    pub sides: [u64; 2],
    /// Includes emperors.
    pub kings: u64,
    pub emperors: u64,
    pub hippos: u64,
    pub rings: u64,
    pub snookles: u64,
    pub fire: u64,
    pub water: u64,
    pub monolith: u64,
    pub walls: [Walls; 2],
}

#[derive(Clone)]
pub struct Position {
    pub board: Board,
    /// Checkers that have lost a ring in the current move, and cannot be jumped again in it.
    pub jumped_checkers: u64,
    pub outcome: Option<Outcome>,
    pub deck: Deck,
    pub planets: [Option<Planet>; 2],
    /// Bit mask of the planets that the opponent may hold. Set only where its planet is redacted,
    /// as in a search.
    pub candidate_planets: u16,
    pub spare_counts: [u8; 2],
    pub seat: Seat,
    pub phase: Phase,
    /// The board has made an odd number of quarter turns, so a1 is light.
    pub is_rotated: bool,
    /// Consecutive quiet turns before the current one.
    pub quiet_turn_count: u16,
    /// Whether the current turn has been quiet so far.
    pub is_quiet: bool,
}

impl Board {
    pub fn checkers(&self) -> u64 {
        self.sides[0] | self.sides[1]
    }

    pub fn owner(&self, cell: Cell) -> Option<Seat> {
        has_cell(self.checkers(), cell).then(|| Seat(has_cell(self.sides[1], cell).into()))
    }

    /// The squares that a king can enter.
    pub fn king_destinations(&self) -> u64 {
        !(self.checkers() | self.fire | self.monolith)
    }

    pub fn vacant_squares(&self) -> u64 {
        self.king_destinations() & !self.water
    }

    pub fn all_walls(&self) -> Walls {
        self.walls[0].union(self.walls[1])
    }

    /// The number of pieces in the checker on `cell`: 1 for a pawn, 2 for a king, 3 for an emperor.
    pub fn stack_height(&self, cell: Cell) -> u8 {
        1 + u8::from(has_cell(self.kings, cell)) + u8::from(has_cell(self.emperors, cell))
    }

    /// The number of pieces that `seat` has on the board.
    pub fn count_pieces(&self, seat: Seat) -> u8 {
        cells(self.sides[seat]).map(|cell| self.stack_height(cell)).sum()
    }

    /// Applies `transform` to every bitboard that moves with a checker.
    #[inline]
    pub fn map_checkers(&mut self, transform: impl Fn(u64) -> u64) {
        let Self {
            sides: [first_side, second_side], kings, emperors, hippos, rings, snookles, ..
        } = self;
        for bitboard in [first_side, second_side, kings, emperors, hippos, rings, snookles] {
            *bitboard = transform(*bitboard);
        }
    }

    /// Moves a checker of `seat` with its tokens. It must not be under a hippo.
    #[inline]
    pub fn move_checker(&mut self, seat: Seat, from: Cell, to: Cell) {
        let move_mask = bit(from) | bit(to);
        let move_bit =
            |bitboard: &mut u64| *bitboard ^= if has_cell(*bitboard, from) { move_mask } else { 0 };
        self.sides[seat] ^= move_mask;
        move_bit(&mut self.kings);
        if has_cell(self.emperors | self.rings | self.snookles, from) {
            [&mut self.emperors, &mut self.rings, &mut self.snookles]
                .into_iter()
                .for_each(move_bit);
        }
    }

    /// The checkers that are eligible for the goal of `planet`, and the squares on which they
    /// count.
    pub fn compute_goal_masks(&self, seat: Seat, planet: Planet) -> (u64, u64) {
        let (own_checkers, far_rank) = (self.sides[seat], HOME_RANKS[seat.opponent()]);
        let kings = own_checkers & self.kings;
        match planet {
            Planet::Mercury => (own_checkers, far_rank | far_rank << 8 | far_rank >> 8),
            Planet::Venus => (kings, diagonal_neighbours(self.fire)),
            Planet::Earth => (kings, HOME_RANKS[seat]),
            Planet::Mars => (self.sides[seat.opponent()], u64::MAX),
            Planet::Jupiter => (own_checkers & self.emperors, king_neighbours(self.monolith)),
            Planet::Saturn => (own_checkers, self.rings),
            Planet::Uranus if (kings & FILE_A).count_ones() < (kings & FILE_H).count_ones() => {
                (kings, FILE_H)
            }
            Planet::Uranus => (kings, FILE_A),
            Planet::Neptune => (kings, self.water),
            Planet::Pluto => (own_checkers, self.snookles),
        }
    }

    /// The count that is compared with the threshold of `planet`.
    pub fn count_goal_checkers(&self, seat: Seat, planet: Planet) -> u8 {
        let (checkers, goal_squares) = self.compute_goal_masks(seat, planet);
        (checkers & goal_squares).count_ones() as u8
    }

    /// The difference between the goal count of `seat` and the threshold, or 0 if the goal is met.
    pub fn compute_goal_distance(&self, seat: Seat, planet: Planet) -> u8 {
        let (goal_count, threshold) =
            (self.count_goal_checkers(seat, planet), planet.spec().threshold);
        match planet {
            Planet::Mars => goal_count.saturating_sub(threshold),
            _ => threshold.saturating_sub(goal_count),
        }
    }
}

impl Position {
    pub fn from_board(board: Board, deck_config: &DeckConfig) -> Self {
        Self {
            board,
            jumped_checkers: 0,
            outcome: None,
            deck: Deck::new(deck_config.card_counts),
            planets: [None; 2],
            candidate_planets: 0,
            spare_counts: [0; 2],
            seat: Seat::FIRST,
            phase: Phase::Checker,
            is_rotated: false,
            quiet_turn_count: 0,
            is_quiet: true,
        }
    }

    pub fn own_checkers(&self) -> u64 {
        self.board.sides[self.seat]
    }

    pub fn enemy_checkers(&self) -> u64 {
        self.board.sides[self.seat.opponent()]
    }

    pub fn dark_squares(&self) -> u64 {
        if self.is_rotated { !DARK_SQUARES } else { DARK_SQUARES }
    }

    pub fn is_awaiting_planet(&self) -> bool {
        self.planets[1].is_none() && self.candidate_planets == 0
    }

    /// The seat whose planet is drawn next.
    pub fn next_planet_seat(&self) -> Seat {
        Seat(self.planets[0].is_some().into())
    }
}
