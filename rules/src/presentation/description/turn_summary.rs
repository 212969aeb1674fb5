//! Summarises a sequence of actions from their effects.

use crate::game::{Effect, MotionKind, Seat};
use crate::geometry::Cell;
use crate::presentation::{Figure, Piece};

/// A piece's figure, and its noun without its side: "slasher".
#[derive(Clone, Default)]
pub(crate) struct PieceLabel {
    pub noun: String,
    pub figure: Figure,
}

impl PieceLabel {
    /// Uses the figure of `piece`.
    pub fn from_piece(noun: &str, piece: Option<Piece>) -> Option<Self> {
        Some(Self { noun: noun.into(), figure: piece?.figure })
    }
}

pub(crate) struct PathSegment {
    pub from: Cell,
    pub to: Cell,
    pub kind: MotionKind,
    /// The cells at which it bends.
    pub waypoints: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LossKind {
    Captured,
    /// It changed sides.
    Converted,
    /// It was removed by an explosion, disconnection or starvation.
    Destroyed,
}

pub(crate) struct LostPiece {
    pub cell: Cell,
    /// Its cell before the action that captured it, which may have pushed it first.
    pub origin: Cell,
    pub owner: Seat,
    pub piece: PieceLabel,
    pub loss_kind: LossKind,
}

#[derive(Default)]
pub(crate) struct TurnSummary {
    /// The first piece to move, change or appear, and where it began.
    pub acting_piece: Option<(Cell, PieceLabel)>,
    /// That piece's new noun, if it has changed.
    pub new_noun: Option<String>,
    /// The path of each piece that moved.
    pub paths: Vec<Vec<PathSegment>>,
    pub losses: Vec<LostPiece>,
    /// The cells where a piece appeared, or changed without moving.
    pub changed_cells: Vec<Cell>,
    pub blasts: Vec<Cell>,
    /// The cells that a blast or a wall reached.
    pub affected_cells: Vec<Cell>,
    /// The layout's edges that were built on.
    pub edges: Vec<usize>,
    /// The card that was played.
    pub badge: Option<Figure>,
    /// The board's final rotation, in degrees. Every cell here is from before the rotation.
    pub rotation: i32,
}

/// One position's pieces.
pub(crate) trait PieceLookup {
    fn label_at(&self, cell: Cell) -> Option<PieceLabel>;
    fn seat_at(&self, cell: Cell) -> Option<Seat>;
}

/// Visits each effect that has a cell, with the cell that its piece had before the action.
pub(crate) fn trace_effects(effects: &[Effect], visit: &mut dyn FnMut(Effect, Cell)) {
    let mut relocations: Vec<(Cell, Cell)> = Vec::new();
    for keyframe in effects.split(|&effect| effect == Effect::Keyframe) {
        let previous_relocation_count = relocations.len();
        for &effect in keyframe {
            let (Effect::Move { from: cell, .. }
            | Effect::Capture(cell)
            | Effect::Remove(cell)
            | Effect::Convert(cell)
            | Effect::Change(cell)
            | Effect::Appear(cell)
            | Effect::Blast(cell)
            | Effect::Flash(cell)) = effect
            else {
                continue;
            };
            let last_relocation = relocations[..previous_relocation_count]
                .iter()
                .rfind(|(destination, _)| *destination == cell);
            let origin = last_relocation.map_or(cell, |&(_, origin)| origin);
            if let Effect::Move { to, .. } = effect {
                relocations.push((to, origin));
            }
            visit(effect, origin);
        }
    }
}

/// The original cells of the pieces that an action removed or converted.
pub(crate) fn find_captured_cells(effects: &[Effect]) -> Vec<Cell> {
    let mut cells = Vec::new();
    trace_effects(effects, &mut |effect, origin| {
        if matches!(effect, Effect::Capture(_) | Effect::Remove(_) | Effect::Convert(_)) {
            cells.push(origin);
        }
    });
    cells
}

impl TurnSummary {
    /// Adds one action, made by `mover` or by chance.
    pub fn add_action(
        &mut self,
        effects: &[Effect],
        mover: Option<Seat>,
        [previous_pieces, next_pieces]: [&dyn PieceLookup; 2],
    ) {
        // A piece that a seat spends to create another is not a loss.
        let is_piece_created =
            effects.iter().any(|effect| matches!(effect, Effect::Appear(_) | Effect::Change(_)));
        let mut path_ends: Vec<Cell> = self.paths.iter().map(|path| get_path_end(path)).collect();
        trace_effects(effects, &mut |effect, origin| {
            let path_index = path_ends.iter().rposition(|&cell| cell == origin);
            let (cell, loss_kind) = match effect {
                Effect::Move { from, to, motion: kind } => {
                    self.set_acting_piece(origin, previous_pieces);
                    let segment = PathSegment { from, to, kind, waypoints: Vec::new() };
                    match path_index {
                        Some(index) => self.paths[index].push(segment),
                        None => {
                            path_ends.push(origin);
                            self.paths.push(vec![segment]);
                        }
                    }
                    return;
                }
                Effect::Change(cell) => {
                    self.set_acting_piece(origin, previous_pieces);
                    if path_index == Some(0) || self.paths.is_empty() {
                        let noun = next_pieces.label_at(cell).map(|piece| piece.noun);
                        self.new_noun = noun.filter(|noun| noun != self.noun());
                    }
                    return self.changed_cells.extend(path_index.is_none().then_some(cell));
                }
                Effect::Appear(cell) => {
                    self.set_acting_piece(cell, next_pieces);
                    return self.changed_cells.push(cell);
                }
                Effect::Flash(cell) => return self.changed_cells.push(cell),
                Effect::Blast(cell) => return self.blasts.push(cell),
                Effect::Capture(cell) => (cell, LossKind::Captured),
                Effect::Convert(cell) => (cell, LossKind::Converted),
                Effect::Remove(cell) => (cell, LossKind::Destroyed),
                Effect::Rotate(_) | Effect::Roll | Effect::Deal | Effect::Keyframe => return,
            };
            match previous_pieces.seat_at(origin).zip(previous_pieces.label_at(origin)) {
                Some((owner, _))
                    if is_piece_created
                        && loss_kind == LossKind::Destroyed
                        && Some(owner) == mover => {}
                Some((owner, piece)) => {
                    self.losses.push(LostPiece { cell, origin, owner, piece, loss_kind })
                }
                None => self.changed_cells.push(cell),
            }
        });
        if let [Effect::Rotate(degrees), ..] = *effects {
            self.rotation = degrees;
        }
    }

    fn set_acting_piece(&mut self, cell: Cell, pieces: &dyn PieceLookup) {
        if self.acting_piece.is_none() {
            self.acting_piece = pieces.label_at(cell).map(|piece| (cell, piece));
        }
    }

    /// The acting piece's noun.
    pub fn noun(&self) -> &str {
        self.acting_piece.as_ref().map_or("piece", |(_, piece)| &piece.noun)
    }

    /// The acting piece's path.
    pub fn main_path(&self) -> &[PathSegment] {
        self.paths.first().map_or(&[], |path| path)
    }

    /// Sets the waypoints of the last segment of that path.
    pub fn set_waypoints(&mut self, waypoints: Vec<Cell>) {
        if let Some(segment) = self.paths.first_mut().and_then(|path| path.last_mut()) {
            segment.waypoints = waypoints;
        }
    }

    /// The summary as drawn before the turn is played: the pieces that `seat` would lose are ringed
    /// on their current cells.
    pub fn into_preview(mut self, seat: Seat) -> Self {
        self.losses.retain(|loss| loss.owner == seat);
        for loss in &mut self.losses {
            (loss.cell, loss.loss_kind) = (loss.origin, LossKind::Converted);
        }
        Self { blasts: Vec::new(), rotation: 0, ..self }
    }

    pub fn losses_of(&self, seat: Seat) -> impl Iterator<Item = &LostPiece> {
        self.losses.iter().filter(move |loss| loss.owner == seat)
    }
}

fn get_path_end(path: &[PathSegment]) -> Cell {
    path.last().map(|segment| segment.to).unwrap_or_default()
}
