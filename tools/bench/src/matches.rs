//! The strength matchups, and the pass threshold of each.

use xenoboard_arena::Player;
use xenoboard_rules::training::Baseline;
use xenoboard_rules::{Level, Session, catalogue};

use crate::BenchResult;
use crate::matchup::{BaselineStrategy, BenchSettings, Matchup, print_table_header};

const DECISION_BUDGET_MS: u32 = 20;
const OPENING_DECISION_COUNT: usize = 1;
const GAME_COUNT: usize = 40;

/// Each game with the options of its first preset for two seats.
pub fn list_two_player_games() -> impl Iterator<Item = (&'static str, &'static str)> {
    catalogue::games().filter_map(|game| {
        let has_two_seats = |options: &&str| {
            Session::new(game.id, options).is_ok_and(|session| session.seats() == 2)
        };
        Some((game.id, game.presets.iter().map(|preset| preset.options).find(has_two_seats)?))
    })
}

/// Level 0 is random play.
fn create_player(level_number: u8) -> Player {
    Level::new(level_number).map_or(Player::Random, Player::Bot)
}

pub fn bench_random(settings: &BenchSettings) -> BenchResult {
    print_table_header("Against random play");
    list_two_player_games().try_for_each(|(game_id, options)| {
        let threshold = if game_id == "superial" { 0.95 } else { 0.9 };
        let (candidate, baseline) = (&create_player(3), &Player::Random);
        Matchup {
            game: game_id,
            options,
            candidate,
            baseline,
            threshold,
            opening_decision_count: 0,
            game_count: 100,
        }
        .run_matchup(settings)
    })
}

pub fn bench_ladder(settings: &BenchSettings) -> BenchResult {
    print_table_header("The ladder");
    for (game_id, options) in list_two_player_games() {
        for level_number in 1..=4 {
            let (threshold, opening_decision_count) = match game_id {
                _ if level_number == 1 => (0.5, 0),
                "alien-checkers" | "cornerport" => (0.58, OPENING_DECISION_COUNT),
                _ => (0.65, OPENING_DECISION_COUNT),
            };
            let (candidate, baseline) =
                (&create_player(level_number), &create_player(level_number - 1));
            Matchup {
                game: game_id,
                options,
                candidate,
                baseline,
                threshold,
                opening_decision_count,
                game_count: GAME_COUNT,
            }
            .run_matchup(settings)?;
        }
    }
    Ok(())
}

pub fn bench_uct(settings: &BenchSettings) -> BenchResult {
    print_table_header("Against plain UCT");
    let get_threshold = |game_id| if game_id == "alien-checkers" { 0.7 } else { 0.85 };
    let configs = list_two_player_games()
        .map(|(game_id, options)| (game_id, options, get_threshold(game_id)));
    configs.chain([("martian", "players=4", 0.5)]).try_for_each(|(game_id, options, threshold)| {
        let (candidate, baseline) = (
            &Player::Timed(DECISION_BUDGET_MS),
            &BaselineStrategy(Baseline::Uct, DECISION_BUDGET_MS),
        );
        Matchup {
            game: game_id,
            options,
            candidate,
            baseline,
            threshold,
            opening_decision_count: OPENING_DECISION_COUNT,
            game_count: GAME_COUNT,
        }
        .run_matchup(settings)
    })
}

pub fn bench_martian(settings: &BenchSettings) -> BenchResult {
    print_table_header("Martian Chess's tuned path");
    let (candidate, baseline) = (
        &Player::Timed(DECISION_BUDGET_MS),
        &BaselineStrategy(Baseline::Untuned, DECISION_BUDGET_MS),
    );
    Matchup {
        game: "martian",
        options: "",
        candidate,
        baseline,
        threshold: 0.8,
        opening_decision_count: 2,
        game_count: GAME_COUNT,
    }
    .run_matchup(settings)
}
