//! Renders a record's final position as a standalone SVG file, for working on a game's art:
//! `cargo run -p xenoboard-render --example draw < game.txt > game.svg`

use std::error::Error;
use std::{fs, io};

use xenoboard_render::{Markup, Theme, draw};
use xenoboard_rules::Record;
use xenoboard_rules::presentation::Viewer;

fn main() -> Result<(), Box<dyn Error>> {
    let session = Record::read(&io::read_to_string(io::stdin())?)?.replay()?;
    let mut sprite_sheets = String::new();
    for sheet_name in session.game().sprite_sheets {
        let read_sheet = |directory| {
            fs::read_to_string(format!(
                "{}/../../rules/src/{directory}/art.svg",
                env!("CARGO_MANIFEST_DIR")
            ))
        };
        sprite_sheets += &read_sheet(format!("games/{sheet_name}/assets"))
            .or_else(|_| read_sheet(format!("common/{sheet_name}")))?;
    }
    let snapshot = session.view().snapshot(session.view().step_count());
    println!(
        "{}",
        draw::render_position(
            &Theme::from_session(&session),
            &snapshot.build_layout(),
            &snapshot.build_scene(Viewer::All),
            0,
            &Markup::from_svg(&sprite_sheets)?
        )
    );
    Ok(())
}
