//! The scene: the render data of one position for one viewer.

use super::{Figure, Shape};
use crate::geometry::Cell;

/// Everything that one viewer sees of a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scene {
    /// At most one to a cell.
    pub pieces: Vec<(Cell, Piece)>,
    /// Drawn under the pieces: terrain, links, zones.
    pub underlay: Vec<Shape>,
    /// Drawn over them: walls, lines of threat.
    pub overlay: Vec<Shape>,
    /// The text equivalent of the shapes on a cell: "deep water", "screened for Blue".
    pub cell_notes: Vec<(Cell, String)>,
    /// Cells to highlight as in danger, such as a king's in check.
    pub alert_cells: Vec<Cell>,
    /// The cell of the piece in a partial move. The input sequences that continue the move omit it.
    pub active_cell: Option<Cell>,
    /// A public message, such as why a king is in check.
    pub notice: Option<String>,
    /// One for each seat.
    pub seats: Vec<SeatPanel>,
    /// The items beside the board: cards, dice, things to build.
    pub trays: Vec<Tray>,
    /// Buttons that anyone may press between moves.
    pub events: Vec<ManualEvent>,
    pub timer: Option<Timer>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Piece {
    /// With its side: "White pusher".
    pub name: String,
    /// How it acts, in a sentence or two.
    pub description: String,
    pub figure: Figure,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SeatPanel {
    pub name: String,
    pub emblem: Figure,
    pub counters: Vec<Counter>,
    /// The seat's inventory: captures, spares, reserves.
    pub items: Vec<TrayItem>,
    pub secret: Option<SecretItem>,
    pub is_eliminated: bool,
}

/// Shown as "6 cubes".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Counter {
    pub value: usize,
    pub label: &'static str,
}

/// A card that only one seat may see.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SecretItem {
    /// Its kind: "planet".
    pub label: &'static str,
    /// Present only for a viewer who may see it.
    pub item: Option<TrayItem>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tray {
    pub kind: TrayKind,
    pub label: String,
    pub items: Vec<TrayItem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TrayKind {
    /// Cards, fanned, each with its name and text.
    Hand,
    /// Cards face down, as one item with a count.
    Pile,
    /// Dice, animated on [`super::Effect::Roll`].
    Dice,
    /// Small tiles, each with its name and detail.
    Tiles,
}

/// A card, a die, or a piece that is off the board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TrayItem {
    pub piece: Piece,
    /// A short caption: "2 of 4 rings", "from 8 colonies".
    pub detail: String,
    pub count: Option<usize>,
    /// The choice that pressing or dragging it selects, whenever that choice is available.
    pub choice: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ManualEvent {
    pub token: &'static str,
    pub label: &'static str,
}

/// A real-time countdown, which runs from the start of play and then plays the event `token`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timer {
    pub seconds: u32,
    pub token: &'static str,
}

impl Scene {
    pub fn piece_at(&self, cell: Cell) -> Option<&Piece> {
        self.pieces.iter().find(|(entry_cell, _)| *entry_cell == cell).map(|(_, piece)| piece)
    }

    pub fn notes_at(&self, cell: Cell) -> impl Iterator<Item = &str> {
        self.cell_notes
            .iter()
            .filter(move |(entry_cell, _)| *entry_cell == cell)
            .map(|(_, note)| note.as_str())
    }

    /// The screen-reader text for `cell`, which follows its name.
    pub fn describe_cell(&self, cell: Cell) -> String {
        let piece_name = self.piece_at(cell).map_or("empty", |piece_name| &piece_name.name);
        self.notes_at(cell).fold(piece_name.into(), |text, note| text + ", " + note)
    }
}

impl Piece {
    pub(crate) fn new(
        name: impl Into<String>,
        description: impl Into<String>,
        figure: impl Into<Figure>,
    ) -> Self {
        Self { name: name.into(), description: description.into(), figure: figure.into() }
    }
}

impl Counter {
    pub(crate) fn new(value: usize, singular: &'static str, plural: &'static str) -> Self {
        Self { value, label: if value == 1 { singular } else { plural } }
    }
}

impl From<Piece> for TrayItem {
    fn from(piece: Piece) -> Self {
        Self { piece, ..Self::default() }
    }
}
