use xenoboard_render::{Markup, Theme, draw};
use xenoboard_rules::Session;
use xenoboard_rules::presentation::Viewer;

use crate::ui::build_theme;

/// The public view of the game's start position.
pub fn draw_thumbnail(session: &Session) -> Markup {
    draw_start_position(session, &build_theme(session), &Markup::default())
}

/// Like [`draw_thumbnail`], with an explicit `theme` and inlined `sprite_sheets`.
pub fn draw_start_position(session: &Session, theme: &Theme, sprite_sheets: &Markup) -> Markup {
    let start_snapshot = session.view().snapshot(0);
    draw::render_position(
        theme,
        &start_snapshot.build_layout(),
        &start_snapshot.build_scene(Viewer::Public),
        0,
        sprite_sheets,
    )
}
