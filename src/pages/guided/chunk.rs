//! The entry points of lessons and puzzles. They have their own chunk, since a new user may open
//! them first.

use leptos::prelude::*;
use xenoboard_client::puzzle_link;
use xenoboard_rules::{catalogue, puzzle};

use super::lesson::LessonPage;
use super::puzzle::{LinkedPuzzles, PuzzlePage};
use crate::pages::page::Page;
use crate::platform::chunks::LazyChunk;
use crate::stores::game_loader::OpenError;
use crate::stores::host_context::HostContext;

pub struct GuidesChunk {
    /// Takes the game id.
    pub open_lesson: fn(&str, HostContext) -> Result<Page, OpenError>,
    /// Takes the game id, and a puzzle's number or the codes of linked puzzles. With neither, it
    /// opens the daily puzzle.
    pub open_puzzles: fn(&str, Option<&str>, HostContext) -> Result<Page, OpenError>,
}

impl LazyChunk for GuidesChunk {
    const DISPLAY_NAME: &str = "this page";

    fn create_entry_points() -> Self {
        Self { open_lesson, open_puzzles }
    }
}

fn open_lesson(game_id: &str, host_context: HostContext) -> Result<Page, OpenError> {
    let game = catalogue::find(game_id)?;
    Ok(Page::new(
        "learn",
        format!("Learn {}", game.name),
        move || view! { <LessonPage game host_context /> },
    ))
}

fn open_puzzles(
    game_id: &str,
    number_or_codes: Option<&str>,
    host_context: HostContext,
) -> Result<Page, OpenError> {
    let game = catalogue::find(game_id)?;
    if let Some(codes) = number_or_codes.filter(|text| puzzle_link::is_puzzle_code(text)) {
        let puzzles = puzzle_link::decode_puzzles(game, codes)?;
        return Ok(Page::new(
            "learn",
            game.name,
            move || view! { <LinkedPuzzles game puzzles host_context /> },
        ));
    }
    if !puzzle::has_puzzles(game) {
        return Err(OpenError::NoPuzzles(game.name));
    }
    let parse_index = |text: &str| {
        let index =
            text.parse::<usize>().ok().and_then(|puzzle_number| puzzle_number.checked_sub(1));
        index.ok_or_else(|| OpenError::InvalidPuzzleNumber(text.into()))
    };
    let index = number_or_codes.map(parse_index).transpose()?;
    Ok(Page::new(
        "learn",
        format!("{} puzzles", game.name),
        move || view! { <PuzzlePage game index host_context /> },
    ))
}
