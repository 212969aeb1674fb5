//! The puzzle of the day, and the streak.

use leptos::prelude::*;
use xenoboard_client::handlers::puzzle::select_daily_puzzle;
use xenoboard_client::storage::progress::{Streak, compute_streak};
use xenoboard_config::GamePage;
use xenoboard_rules::GameInfo;
use xenoboard_rules::puzzle::has_puzzles;

use crate::platform::{site_config, storage, time, url};
use crate::ui::Link;

fn list_puzzle_games() -> Vec<&'static GameInfo> {
    site_config::list_games().filter(|game| has_puzzles(game)).collect()
}

/// The game whose puzzle the home page links to today.
fn select_daily_game() -> Option<&'static GameInfo> {
    let games = list_puzzle_games();
    games.get(time::get_day_number().checked_rem(games.len())?).copied()
}

/// The index of today's puzzle among a game's `puzzle_count` puzzles.
pub fn get_daily_puzzle_index(puzzle_count: usize) -> usize {
    select_daily_puzzle(time::get_day_number(), puzzle_count, list_puzzle_games().len())
}

#[component]
pub fn DailyPanel() -> impl IntoView {
    let Streak { day_count, has_today } =
        compute_streak(&*storage::get_local_storage(), time::get_day_number());
    let puzzle_link = select_daily_game().map(|game| {
        let label = format!("Puzzle of the day: {}", game.name);
        view! { <Link class="button" label url=url::format_page_url(GamePage::DailyPuzzle, game) /> }
    });
    let streak_text = match (day_count, has_today) {
        (0, _) => "Finish a game, a lesson step or a puzzle to start a streak.".into(),
        (_, true) => format!("{day_count}-day streak, and today is done."),
        (_, false) => format!("{day_count}-day streak. Play today to keep it going."),
    };
    let class = if day_count > 0 { "streak active" } else { "streak" };
    view! { <div class="daily">{puzzle_link} <p class=class>{streak_text}</p></div> }
}
