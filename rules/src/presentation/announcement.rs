//! Describes frames and scenes as text, for screen readers.

use super::{AnimatedPiece, Frame, Layout, PieceAnimation, Scene, TrayItem};
use crate::game::{MotionKind, Seat};
use crate::geometry::Cell;

pub fn describe_frames(frames: &[Frame], layout: &Layout) -> Vec<String> {
    let mut sentences = Vec::new();
    for frame in frames {
        let (moving_pieces, other_pieces): (Vec<_>, Vec<_>) =
            frame.pieces.iter().partition(|animated_piece| {
                matches!(animated_piece.animation, PieceAnimation::Move { .. })
            });
        sentences.extend(
            moving_pieces
                .into_iter()
                .filter_map(|animated_piece| describe_animation(animated_piece, layout)),
        );
        sentences.extend(
            frame.blasts.iter().map(|&cell| format!("Explosion on {}.", layout.cell(cell).name)),
        );
        sentences.extend(
            other_pieces
                .into_iter()
                .filter_map(|animated_piece| describe_animation(animated_piece, layout)),
        );
    }
    sentences
}

/// A sentence for each seat that is eliminated in `next_scene` but not in `previous_scene`.
pub fn describe_eliminations(
    previous_scene: &Scene,
    next_scene: &Scene,
) -> impl Iterator<Item = String> {
    let eliminated_panels = previous_scene.seats.iter().zip(&next_scene.seats).filter(
        |(previous_panel, next_panel)| next_panel.is_eliminated && !previous_panel.is_eliminated,
    );
    eliminated_panels.map(|(_, panel)| format!("{} is out of the game.", panel.name))
}

pub fn describe_resignation(
    previous_scene: &Scene,
    next_scene: &Scene,
    seat: Seat,
    is_timeout: bool,
) -> String {
    let verb = if is_timeout { "runs out of time" } else { "resigns" };
    let removal_text = if next_scene.pieces.len() < previous_scene.pieces.len() {
        " Their pieces leave the board."
    } else {
        ""
    };
    format!("{} {verb}, and is out of the game.{removal_text}", next_scene.seats[seat.index()].name)
}

fn describe_animation(animated_piece: &AnimatedPiece, layout: &Layout) -> Option<String> {
    let (name, cell_name) = (&animated_piece.piece.name, &layout.cell(animated_piece.cell).name);
    Some(match &animated_piece.animation {
        PieceAnimation::Static => return None,
        PieceAnimation::Move { from, kind: motion_kind } => {
            let wrap_text =
                if matches!(motion_kind, MotionKind::Wrap(..)) { ", across the edge" } else { "" };
            format!("{name} {} to {cell_name}{wrap_text}.", layout.cell(*from).name)
        }
        PieceAnimation::Flip { previous_piece, is_captured: true } => {
            format!("{} on {cell_name} is captured: now {name}.", previous_piece.name)
        }
        PieceAnimation::Flip { previous_piece, .. } if previous_piece.name == *name => return None,
        PieceAnimation::Flip { previous_piece, .. } => {
            format!("{} on {cell_name} becomes {name}.", previous_piece.name)
        }
        PieceAnimation::Appear => format!("{name} appears on {cell_name}."),
        PieceAnimation::Remove { is_captured: true } => {
            format!("{name} on {cell_name} is captured.")
        }
        PieceAnimation::Remove { .. } => format!("{name} on {cell_name} leaves the board."),
    })
}

impl Scene {
    /// Each kind of piece, with its cells.
    pub fn describe_pieces(&self, layout: &Layout) -> String {
        format_grouped_cells(
            layout,
            &mut self.pieces.iter().map(|(cell, piece)| (*cell, piece.name.as_str())),
        )
    }

    /// The whole position: the pieces, the terrain, the seats and the trays.
    pub fn describe_position(&self, layout: &Layout) -> String {
        let mut text = self.describe_pieces(layout);
        if text.is_empty() {
            text += "The board is empty. ";
        }
        text += &format_grouped_cells(
            layout,
            &mut self.cell_notes.iter().map(|(cell, note)| (*cell, &**note)),
        );
        let format_item = |item: &TrayItem| match item.count {
            Some(count) => format!("{count} {}", item.piece.name),
            None => format!("{} {}", item.piece.name, item.detail).trim().into(),
        };
        for panel in &self.seats {
            let counters =
                panel.counters.iter().map(|counter| format!("{} {}", counter.value, counter.label));
            let secret = panel.secret.iter().flat_map(|secret| &secret.item);
            let inventory = counters.chain(panel.items.iter().chain(secret).map(format_item));
            text += &format_list(&panel.name, inventory.collect());
        }
        for tray in &self.trays {
            text += &format_list(&tray.label, tray.items.iter().map(format_item).collect());
        }
        text + self.notice.as_deref().unwrap_or_default()
    }
}

fn format_grouped_cells(
    layout: &Layout,
    entries: &mut dyn Iterator<Item = (Cell, &str)>,
) -> String {
    let mut groups: Vec<(&str, Vec<String>)> = Vec::new();
    for (cell, kind) in entries {
        let name = layout.cell(cell).name.clone();
        match groups.iter_mut().find(|(group_kind, _)| *group_kind == kind) {
            Some((_, cells)) => cells.push(name),
            None => groups.push((kind, vec![name])),
        }
    }
    groups.into_iter().map(|(kind, cells)| format_list(kind, cells)).collect()
}

fn format_list(label: &str, items: Vec<String>) -> String {
    if items.is_empty() { String::new() } else { format!("{label}: {}. ", items.join(", ")) }
}
