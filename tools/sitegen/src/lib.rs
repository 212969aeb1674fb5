//! Generates the site's static files for each game: its rules page, lesson, tips, puzzles and art.
//! docs/teaching.md describes the sources.

mod build_manifest;
mod bundle;
mod demo;
mod diagram;
mod markdown;
mod page;
pub mod source;
pub mod sprites;
mod theme_manifest;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use xenoboard_protocol::catalogue::serialise_catalogue;
use xenoboard_render::{Markup, Theme, draw};
use xenoboard_rules::presentation::Viewer;
use xenoboard_rules::view::lesson;
use xenoboard_rules::view::tips::TipSet;
use xenoboard_rules::{GameInfo, Session, catalogue, puzzle};

pub use build_manifest::write_build_manifest;
pub use bundle::bundle_assets;
pub use page::render_rules_page;

const PAGE_STYLE: &str = concat!(
    include_str!("../../../style/theme.css"),
    include_str!("../../../style/typeface.css"),
    include_str!("page.css"),
    include_str!("prose.css"),
);

/// Everything that is published for a game, as each file's path in the site and its text.
pub fn generate_files(game: &GameInfo) -> Result<Vec<(String, String)>> {
    let game_id = game.id;
    let mut files = vec![("rules/page.css".into(), PAGE_STYLE.replace("(fonts/", "(../fonts/"))];
    let mut sprite_sheets = String::new();
    for sheet_name in game.sprite_sheets {
        let text = source::read_sprite_sheet(sheet_name)?;
        sprite_sheets += &text;
        files.push((format!("art/{sheet_name}.svg"), text));
    }
    files.push((
        format!("thumbnails/{game_id}.svg"),
        render_thumbnail(game, game.presets[0].options, game.showcase_moves, &sprite_sheets)?,
    ));
    files.push((format!("starts/{game_id}.svg"), render_thumbnail(game, "", "", &sprite_sheets)?));
    files.push((format!("own/{game_id}.json"), theme_manifest::build_theme_manifest(game)?));
    let demo = demo::render_demo(game, &sprite_sheets)
        .with_context(|| format!("in {game_id}/demo.txt"))?;
    files.push((format!("demos/{game_id}.svg"), demo));
    files.push((format!("lessons/{game_id}.txt"), source::read_required_file(game, "lesson.txt")?));
    let tips = source::read_required_file(game, "tips.txt")?;
    TipSet::parse(&tips).with_context(|| format!("in {game_id}/tips.txt"))?;
    files.push((format!("tips/{game_id}.txt"), tips));
    files
        .push((format!("studies/{game_id}.txt"), source::read_required_file(game, "studies.txt")?));
    if puzzle::has_puzzles(game) {
        let text = source::read_required_file(game, "puzzles.txt")?;
        puzzle::parse_puzzles(&text).with_context(|| format!("in {game_id}/puzzles.txt"))?;
        files.push((format!("puzzles/{game_id}.txt"), text));
    }
    let text = source::read_required_file(game, "rules.md")?;
    let page =
        page::render_rules_page(game, &text).with_context(|| format!("in {game_id}/rules.md"))?;
    files.push((format!("rules/{game_id}.html"), page));
    if let Some(text) = source::read_optional_file(game, "print.md")? {
        let page = page::render_print_page(game, &text)
            .with_context(|| format!("in {game_id}/print.md"))?;
        files.push((format!("rules/{game_id}-print.html"), page));
    }
    Ok(files)
}

/// The position after `moves`, as a standalone SVG.
fn render_thumbnail(
    game: &GameInfo,
    options: &str,
    moves: &str,
    sprite_sheets: &str,
) -> Result<String> {
    let mut session = Session::new(game.id, options)?;
    moves.split_whitespace().try_for_each(|token| session.play(token))?;
    let snapshot = session.view().snapshot(session.view().step_count());
    let (theme, scene) = (Theme::from_session(&session), snapshot.build_scene(Viewer::Public));
    let render_svg = |sprite_sheets: &Markup| {
        draw::render_position(&theme, &snapshot.build_layout(), &scene, 0, sprite_sheets)
            .to_string()
    };
    Ok(render_svg(&Markup::from_svg(&sprites::extract_used_sprites(
        &render_svg(&Markup::default()),
        sprite_sheets,
    ))?))
}

/// A line for each game: its id, and how many lesson steps and puzzles it has.
fn format_totals() -> Result<String> {
    let format_line = |game: &GameInfo| {
        let step_count =
            lesson::parse_lesson(&source::read_required_file(game, "lesson.txt")?)?.len();
        let puzzles = source::read_optional_file(game, "puzzles.txt")?
            .map(|text| puzzle::parse_puzzles(&text));
        let puzzle_count = puzzles.transpose()?.map_or(0, |puzzles| puzzles.len());
        Ok(format!("{} {step_count} {puzzle_count}\n", game.id))
    };
    catalogue::games().map(format_line).collect()
}

/// Writes a game's files into `site_directory`.
pub fn write_game_files(game: &GameInfo, site_directory: &Path) -> Result<()> {
    for (name, text) in generate_files(game)? {
        let path = site_directory.join(name);
        fs::create_dir_all(path.parent().unwrap_or(site_directory))
            .and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// Writes every game's files, and the lists of all games, into `site_directory`.
pub fn write_all_games(site_directory: &Path) -> Result<()> {
    catalogue::games().try_for_each(|game| write_game_files(game, site_directory))?;
    fs::write(site_directory.join("totals.txt"), format_totals()?)?;
    Ok(fs::write(site_directory.join("games.json"), serialise_catalogue())?)
}
