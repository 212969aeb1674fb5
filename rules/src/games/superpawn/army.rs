//! The twenty-two pieces that each seat chooses from, and their move and capture patterns.

use std::ops::Range;

use super::board::{self, FILE_COUNT, Jumper};
use crate::game::Seat;
use crate::geometry::Cell;

pub const ARMY_SIZE: u32 = 16;

// Directions from the owner's side: a bit for each of the eight, clockwise from forward.
pub const FORWARD: u8 = 0b0000_0001;
pub const FORWARD_DIAGONALS: u8 = 0b1000_0010;
pub const SIDEWAYS: u8 = 0b0100_0100;
pub const BACKWARD_DIAGONALS: u8 = 0b0010_1000;
pub const BACKWARD: u8 = 0b0001_0000;
pub const DIAGONALS: u8 = FORWARD_DIAGONALS | BACKWARD_DIAGONALS;
pub const ALL_DIRECTIONS: u8 = u8::MAX;

/// A movement pattern. `Step` and `Ride` hold a direction mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MovePattern {
    Step(u8),
    Ride(u8),
    Leap(Jumper),
}

/// One half of a superpawn.
pub struct MoveStyle {
    pub code: &'static str,
    /// Our display names for a piece that moves in this style, and for one that captures in it.
    pub names: [&'static str; 2],
    pub pattern: MovePattern,
}

const fn create_style(
    code: &'static str,
    names: [&'static str; 2],
    pattern: MovePattern,
) -> MoveStyle {
    MoveStyle { code, names, pattern }
}

const LA: &MoveStyle = &create_style(
    "LA",
    ["Charging", "Charger"],
    MovePattern::Ride(FORWARD | SIDEWAYS | BACKWARD_DIAGONALS),
);
const PR: &MoveStyle =
    &create_style("PR", ["Slanting", "Bishop"], MovePattern::Ride(DIAGONALS | BACKWARD));
const AB: &MoveStyle = &create_style(
    "AB",
    ["Sweeping", "Sweeper"],
    MovePattern::Ride(FORWARD_DIAGONALS | SIDEWAYS | BACKWARD),
);
const KA: &MoveStyle =
    &create_style("KA", ["Lancing", "Lancer"], MovePattern::Ride(DIAGONALS | FORWARD));
const NI: &MoveStyle =
    &create_style("NI", ["Leaping", "Knight"], MovePattern::Leap(Jumper::Knight));
const TA: &MoveStyle =
    &create_style("TA", ["Vaulting", "Vaulter"], MovePattern::Leap(Jumper::Tarantula));
const SP: &MoveStyle =
    &create_style("SP", ["Hopping", "Hopper"], MovePattern::Leap(Jumper::Spider));

/// Each seat's superpawns, group by group: the move style, then the capture style.
#[rustfmt::skip]
static SUPERPAWNS: [[[&MoveStyle; 2]; 10]; 2] = [
    [[LA, TA], [AB, SP], [PR, SP], [SP, LA], [SP, PR], [TA, LA], [PR, NI], [LA, NI], [NI, AB], [NI, PR]],
    [[LA, SP], [KA, TA], [AB, TA], [SP, AB], [TA, AB], [TA, KA], [AB, NI], [KA, NI], [NI, KA], [NI, LA]],
];

/// Each seat's ants. The columns are those of [`parse_ant`]: `m` moves, `t` takes, `b` does both.
#[rustfmt::skip]
static ANTS: [[[u8; 2]; 10]; 2] = [
    [parse_ant(b"mtb.."), parse_ant(b"b.b.m"), parse_ant(b"b.b.t"), parse_ant(b"m.b.b"), parse_ant(b"tmb.."),
     parse_ant(b"mt.b."), parse_ant(b"b..bm"), parse_ant(b"m.tb."), parse_ant(b"mttt."), parse_ant(b"mtm.b")],
    [parse_ant(b"tbt.."), parse_ant(b"btm.m"), parse_ant(b"mbt.."), parse_ant(b"mbm.."), parse_ant(b"tbm.."),
     parse_ant(b"bb..m"), parse_ant(b"mb.t."), parse_ant(b"mb.m."), parse_ant(b"tb.m."), parse_ant(b"bb..t")],
];

/// An ant's move and capture direction masks.
const fn parse_ant(column_codes: &[u8; 5]) -> [u8; 2] {
    let columns = [FORWARD, FORWARD_DIAGONALS, SIDEWAYS, BACKWARD_DIAGONALS, BACKWARD];
    let (mut move_directions, mut capture_directions, mut column_index) = (0, 0, 0);
    while column_index < columns.len() {
        if matches!(column_codes[column_index], b'm' | b'b') {
            move_directions |= columns[column_index];
        }
        if matches!(column_codes[column_index], b't' | b'b') {
            capture_directions |= columns[column_index];
        }
        column_index += 1;
    }
    [move_directions, capture_directions]
}

/// A set of pieces, of which a seat chooses `quota`.
pub struct PieceGroup {
    pub name: &'static str,
    kinds: Range<u8>,
    pub quota: usize,
    /// The set-up rank, counted from the owner's side.
    rank: u8,
}

pub static PIECE_GROUPS: [PieceGroup; 7] = [
    PieceGroup { name: "Ants, group 1", kinds: 0..5, quota: 4, rank: 4 },
    PieceGroup { name: "Ants, group 2", kinds: 5..10, quota: 4, rank: 4 },
    PieceGroup { name: "Superpawns, group 1", kinds: 10..13, quota: 2, rank: 3 },
    PieceGroup { name: "Superpawns, group 2", kinds: 13..16, quota: 2, rank: 3 },
    PieceGroup { name: "Superpawns, group 3", kinds: 16..18, quota: 1, rank: 3 },
    PieceGroup { name: "Superpawns, group 4", kinds: 18..20, quota: 1, rank: 3 },
    PieceGroup { name: "Sexton and Mortician", kinds: 20..22, quota: 2, rank: 2 },
];

impl PieceGroup {
    pub fn kinds(&self) -> impl Iterator<Item = PieceKind> + Clone + use<> {
        self.kinds.clone().map(PieceKind)
    }

    /// The squares of its set-up rank, from the seat's left.
    pub fn squares(&self, seat: Seat) -> impl Iterator<Item = Cell> + Clone + use<> {
        let rank = self.rank;
        (0..FILE_COUNT).map(move |file| board::get_relative_cell(seat, file, rank))
    }

    pub fn rank(&self, seat: Seat) -> u8 {
        board::get_rank(board::get_relative_cell(seat, 0, self.rank))
    }
}

/// An index into a seat's piece list: ten ants, ten superpawns, the Sexton and the Mortician.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PieceKind(pub u8);

impl PieceKind {
    pub const SEXTON: Self = Self(20);
    pub const MORTICIAN: Self = Self(21);

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..=Self::MORTICIAN.0).map(Self)
    }

    pub fn is_ant(self) -> bool {
        self.0 < 10
    }

    /// The Sexton and the Mortician, which capture only graves.
    pub fn is_gravedigger(self) -> bool {
        self.0 >= Self::SEXTON.0
    }

    pub fn group(self) -> &'static PieceGroup {
        &PIECE_GROUPS[PIECE_GROUPS.iter().take_while(|group| group.kinds.end <= self.0).count()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub seat: Seat,
    pub kind: PieceKind,
}

impl Unit {
    /// The piece of `seat` that is called `name`, such as `A3` or `LATA`.
    pub fn from_name(seat: Seat, name: &str) -> Option<Self> {
        PieceKind::all().map(|kind| Self { seat, kind }).find(|unit| unit.name() == name)
    }

    pub fn from_code(code: &str) -> Option<Self> {
        let (seat_code, name) = code.split_at_checked(1)?;
        Self::from_name(Seat::parse(seat_code, 2)?, name)
    }

    /// A superpawn's move style and capture style.
    pub fn styles(self) -> Option<[&'static MoveStyle; 2]> {
        SUPERPAWNS[self.seat].get(usize::from(self.kind.0.checked_sub(10)?)).copied()
    }

    /// The move pattern, then the capture pattern.
    pub fn patterns(self) -> [MovePattern; 2] {
        match self.styles() {
            Some([move_style, capture_style]) => [move_style.pattern, capture_style.pattern],
            None if self.kind.is_gravedigger() => [MovePattern::Ride(ALL_DIRECTIONS); 2],
            None => ANTS[self.seat][usize::from(self.kind.0)].map(MovePattern::Step),
        }
    }

    pub fn name(self) -> String {
        match (self.styles(), self.kind) {
            (Some([move_style, capture_style]), _) => {
                [move_style.code, capture_style.code].concat()
            }
            (_, PieceKind::SEXTON) => "SE".into(),
            (_, PieceKind::MORTICIAN) => "MO".into(),
            (_, PieceKind(ant_index)) => format!("A{ant_index}"),
        }
    }

    pub fn code(self) -> String {
        format!("{}{}", self.seat, self.name())
    }
}
