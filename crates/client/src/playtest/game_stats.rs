//! Per-game statistics other than the result.

use xenoboard_rules::Seat;
use xenoboard_rules::presentation::Viewer;
use xenoboard_rules::view::Snapshot;

#[derive(Default)]
pub(crate) struct GameStats {
    /// For each cell, how many turns touched it.
    pub touch_counts: Vec<u32>,
    pub midgame_pieces: Vec<OwnedPiece>,
}

pub(crate) struct OwnedPiece {
    pub cell: String,
    /// The piece's name, without its side.
    pub kind: String,
    pub seat: Seat,
}

pub(crate) fn collect_owned_pieces(snapshot: &Snapshot) -> Vec<OwnedPiece> {
    let (layout, scene) = (snapshot.build_layout(), snapshot.build_scene(Viewer::All));
    let pieces = scene.pieces.iter().filter_map(|(cell, piece)| {
        let seat = snapshot.owner_at(*cell)?;
        let kind = piece.name.strip_prefix(&scene.seats.get(seat.index())?.name);
        let kind = kind.unwrap_or(&piece.name).trim().to_lowercase();
        Some(OwnedPiece { cell: layout.cell(*cell).name.clone(), kind, seat })
    });
    pieces.collect()
}
