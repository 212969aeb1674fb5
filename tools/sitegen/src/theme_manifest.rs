//! The parts of a game's theme that an author's site can override, as JSON.

use anyhow::Result;
use serde_json::{Value, json};
use xenoboard_match::Player;
use xenoboard_render::{Theme, draw};
use xenoboard_rules::presentation::Viewer;
use xenoboard_rules::{GameInfo, Level, Session};

use crate::source;

pub fn build_theme_manifest(game: &GameInfo) -> Result<String> {
    let options = game.presets[game.first_game.preset_index].options;
    let session = Session::new(game.id, options)?;
    let (theme, start_snapshot) = (Theme::from_session(&session), session.view().snapshot(0));
    let shades = source::read_optional_file(game, "sides.txt")?.unwrap_or_default();
    let mut lines = shades.lines();
    let sides = start_snapshot.build_scene(Viewer::Public).seats.into_iter().take(2).map(|seat| {
        let shades: Vec<_> = lines.next().unwrap_or_default().split_whitespace().collect();
        json!({ "name": seat.name, "shades": shades })
    });
    // A rotating piece has many orientations, which one image cannot replace.
    let pieces = start_snapshot.palette_codes().into_iter().filter_map(|code| {
        let piece = start_snapshot
            .piece_from_code(&code)
            .filter(|piece| !piece.figure.rotates_with_board)?;
        let markup = draw::render_figure(&theme, &piece.figure).to_string();
        Some(json!({ "code": code, "name": piece.name, "markup": markup }))
    });
    let board_colours =
        ["light", "dark", "frame", "lettering"].map(|role| (role, theme.colour(role)));
    let seats = Player::format_list(&Player::for_first_game(game, Level::WEAKEST));
    let manifest = json!({
        "sheets": game.sprite_sheets,
        "firstGame": { "options": options, "seats": seats },
        "board": Value::from_iter(board_colours),
        "sides": Value::from_iter(sides),
        "pieces": Value::from_iter(pieces),
    });
    Ok(manifest.to_string())
}
