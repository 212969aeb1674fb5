//! Converts an action's effects into animation frames, one per keyframe.

use super::{Piece, Scene};
use crate::game::{Effect, MotionKind};
use crate::geometry::Cell;

/// One keyframe: every piece at its resulting cell, with its animation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    pub pieces: Vec<AnimatedPiece>,
    pub blasts: Vec<Cell>,
    pub flashes: Vec<Cell>,
    /// The whole board has just rotated this many degrees clockwise.
    pub rotation: i32,
    pub cue: Cue,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnimatedPiece {
    pub cell: Cell,
    pub piece: Piece,
    pub animation: PieceAnimation,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PieceAnimation {
    Static,
    Move {
        from: Cell,
        kind: MotionKind,
    },
    /// It flips over from `previous_piece`.
    Flip {
        previous_piece: Piece,
        is_captured: bool,
    },
    Appear,
    Remove {
        is_captured: bool,
    },
}

/// The highest-priority event in a keyframe, which sets its sound and duration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cue {
    #[default]
    Silent,
    Change,
    Move,
    Capture,
    Deal,
    Rotate,
    Roll,
    Blast,
}

impl Frame {
    pub fn from_scene(scene: &Scene) -> Self {
        let to_static_piece = |(cell, piece): &(Cell, Piece)| AnimatedPiece {
            cell: *cell,
            piece: piece.clone(),
            animation: PieceAnimation::Static,
        };
        Self { pieces: scene.pieces.iter().map(to_static_piece).collect(), ..Self::default() }
    }

    /// The frame after all its animations have finished.
    pub fn to_static(&self) -> Self {
        let is_retained = |animated_piece: &&AnimatedPiece| {
            !matches!(animated_piece.animation, PieceAnimation::Remove { .. })
        };
        let make_static = |animated_piece: &AnimatedPiece| AnimatedPiece {
            animation: PieceAnimation::Static,
            ..animated_piece.clone()
        };
        Self {
            pieces: self.pieces.iter().filter(is_retained).map(make_static).collect(),
            ..Self::default()
        }
    }
}

pub fn build_frames(previous_scene: &Scene, next_scene: &Scene, effects: &[Effect]) -> Vec<Frame> {
    let keyframes: Vec<_> = effects
        .split(|&effect| effect == Effect::Keyframe)
        .filter(|keyframe| !keyframe.is_empty())
        .collect();
    let mut frames: Vec<Frame> = Vec::new();
    for (index, keyframe) in keyframes.iter().enumerate() {
        let start_frame =
            frames.last().map_or_else(|| Frame::from_scene(previous_scene), Frame::to_static);
        // A changed piece is drawn as it appears in `next_scene`, at the cell where later keyframes
        // leave it.
        let find_final_piece =
            |cell| next_scene.piece_at(find_final_cell(cell, &keyframes[index + 1..])?).cloned();
        let mut frame = start_frame.clone();
        for &effect in *keyframe {
            apply_effect(effect, &start_frame, &mut frame, &find_final_piece);
        }
        if frame.rotation != 0 {
            frame.pieces = Frame::from_scene(next_scene).pieces;
        }
        frames.push(frame);
    }
    frames
}

fn apply_effect(
    effect: Effect,
    start_frame: &Frame,
    frame: &mut Frame,
    find_final_piece: &dyn Fn(Cell) -> Option<Piece>,
) {
    let mut update_piece = |cell: Cell, apply_update: &dyn Fn(&mut AnimatedPiece)| {
        if let Some(index) =
            start_frame.pieces.iter().position(|animated_piece| animated_piece.cell == cell)
        {
            apply_update(&mut frame.pieces[index]);
        }
    };
    let flip_piece = |animated_piece: &mut AnimatedPiece, is_captured| {
        let piece =
            find_final_piece(animated_piece.cell).unwrap_or_else(|| animated_piece.piece.clone());
        let previous_piece = std::mem::replace(&mut animated_piece.piece, piece);
        // A piece that changes as it moves keeps its move animation.
        if animated_piece.animation == PieceAnimation::Static {
            animated_piece.animation = PieceAnimation::Flip { previous_piece, is_captured };
        }
    };
    match effect {
        Effect::Move { from, to, motion: kind } => update_piece(from, &|animated_piece| {
            (animated_piece.cell, animated_piece.animation) =
                (to, PieceAnimation::Move { from, kind })
        }),
        Effect::Capture(cell) => update_piece(cell, &|animated_piece| {
            animated_piece.animation = PieceAnimation::Remove { is_captured: true }
        }),
        Effect::Remove(cell) => update_piece(cell, &|animated_piece| {
            animated_piece.animation = PieceAnimation::Remove { is_captured: false }
        }),
        Effect::Convert(cell) => {
            update_piece(cell, &|animated_piece| flip_piece(animated_piece, true))
        }
        Effect::Change(cell) => {
            update_piece(cell, &|animated_piece| flip_piece(animated_piece, false))
        }
        Effect::Appear(cell) => {
            frame.pieces.extend(find_final_piece(cell).map(|piece| AnimatedPiece {
                cell,
                piece,
                animation: PieceAnimation::Appear,
            }))
        }
        Effect::Blast(cell) => frame.blasts.push(cell),
        Effect::Flash(cell) => frame.flashes.push(cell),
        Effect::Rotate(degrees) => frame.rotation = degrees,
        Effect::Roll | Effect::Deal | Effect::Keyframe => {}
    }
    frame.cue = frame.cue.max(get_effect_cue(effect));
}

fn get_effect_cue(effect: Effect) -> Cue {
    match effect {
        Effect::Keyframe => Cue::Silent,
        Effect::Change(_) | Effect::Remove(_) | Effect::Flash(_) => Cue::Change,
        Effect::Move { .. } | Effect::Appear(_) => Cue::Move,
        Effect::Capture(_) | Effect::Convert(_) => Cue::Capture,
        Effect::Deal => Cue::Deal,
        Effect::Rotate(_) => Cue::Rotate,
        Effect::Roll => Cue::Roll,
        Effect::Blast(_) => Cue::Blast,
    }
}

/// The cell of the piece on `cell` after `keyframes`, unless they remove it.
fn find_final_cell(cell: Cell, keyframes: &[&[Effect]]) -> Option<Cell> {
    keyframes.iter().try_fold(cell, |cell, keyframe| {
        let destination = keyframe.iter().find_map(|&effect| match effect {
            Effect::Move { from, to, .. } if from == cell => Some(Some(to)),
            Effect::Capture(removed_cell) | Effect::Remove(removed_cell)
                if removed_cell == cell =>
            {
                Some(None)
            }
            _ => None,
        });
        destination.unwrap_or(Some(cell))
    })
}
