//! Chess movement on an 8×8 board, shared by the chess variants. Each game defines check itself.
//! The sprite sheet is `chess`.

pub mod art;
pub mod bits;
mod board;
pub mod piece_values;
pub mod text;

pub use board::Board;

use crate::game::Ending;
use crate::geometry::{Cell, Grid};

pub const GRID: Grid = Grid::CHESSBOARD;

/// The number of consecutive plies without a capture or pawn move that draws the game.
pub const MAX_QUIET_PLIES: u16 = 100;
pub const CHECKMATE: Ending = Ending::rule("checkmate", "Checkmate: the king has no way out.");
pub const STALEMATE: Ending =
    Ending::rule("stalemate", "Stalemate: the side to move has no move, and is not in check.");
pub const FIFTY_MOVE_RULE: Ending =
    Ending::limit("quiet", "Fifty turns each went by without a capture or a pawn's move.");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];
    pub const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Rook, Self::Bishop, Self::Knight];

    pub const fn code(self) -> &'static str {
        ["P", "N", "B", "R", "Q", "K"][self as usize]
    }

    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.code() == code)
    }

    /// The role with this letter, in either case.
    pub fn from_letter(letter: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.code().as_bytes().eq_ignore_ascii_case(&[letter]))
    }
}

/// Castling is the king's move of two squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub role: Role,
    pub from: Cell,
    pub to: Cell,
    pub promotion: Option<Role>,
}

impl Move {
    pub const fn new(role: Role, from: Cell, to: Cell) -> Self {
        Self { role, from, to, promotion: None }
    }

    /// Calls `visit` with the move to each target, or with all four where a pawn promotes.
    #[inline]
    pub fn for_each_target(role: Role, from: Cell, targets: u64, mut visit: impl FnMut(Self)) {
        for to in bits::cells(targets) {
            let base_move = Self::new(role, from, to);
            if role == Role::Pawn && bits::has_cell(bits::END_RANKS, to) {
                for role in Role::PROMOTIONS {
                    visit(Self { promotion: Some(role), ..base_move });
                }
            } else {
                visit(base_move);
            }
        }
    }

    /// If this is castling: the rook's move, which ends on the square that the king crosses.
    pub fn castling_rook_move(self) -> Option<Self> {
        let (from, to) = (self.from.0, self.to.0);
        (self.role == Role::King && from.abs_diff(to) == 2).then(|| {
            let corner = if to > from { from + 3 } else { from - 4 };
            Self::new(Role::Rook, Cell(corner), Cell((from + to) / 2))
        })
    }
}
