//! Summary statistics of a series of games.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::{Bout, Share};

#[derive(Serialize)]
pub struct Report {
    game: String,
    options: String,
    games: usize,
    #[doc(hidden)]
    pub players: Vec<PlayerStats>,
    /// Each seat's share of the points, summed over all players.
    #[doc(hidden)]
    pub seats: Vec<Share>,
    #[doc(hidden)]
    pub draws: usize,
    #[doc(hidden)]
    pub moves: GameLengthStats,
    endings: BTreeMap<&'static str, usize>,
}

#[derive(Serialize)]
pub struct PlayerStats {
    pub name: String,
    #[serde(flatten)]
    pub share: Share,
    ms_per_decision: f64,
}

#[derive(Serialize)]
pub struct GameLengthStats {
    pub shortest: usize,
    pub lower_quartile: usize,
    pub median: usize,
    pub upper_quartile: usize,
    pub longest: usize,
}

impl Report {
    /// `game_results` must not be empty.
    #[cfg(feature = "play")]
    pub fn of(series: &crate::Series<'_>, game_results: &[Bout]) -> Self {
        Self::from_player_names(series.game, series.options, &series.player_names(), game_results)
    }

    #[doc(hidden)]
    pub fn from_player_names(
        game: &str,
        options: &str,
        player_names: &[String],
        game_results: &[Bout],
    ) -> Self {
        let (seat_count, game_count) = (player_names.len(), game_results.len());
        let compute_player_stats = |player_index: usize| {
            let points =
                game_results.iter().map(|game_result| game_result.points_of_player(player_index));
            let total_ms: f64 =
                game_results.iter().map(|game_result| game_result.thought[player_index].0).sum();
            let decision_count: usize =
                game_results.iter().map(|game_result| game_result.thought[player_index].1).sum();
            PlayerStats {
                name: player_names[player_index].clone(),
                share: Share::of(points.sum(), game_count),
                ms_per_decision: total_ms / decision_count.max(1) as f64,
            }
        };
        let mut game_lengths: Vec<_> =
            game_results.iter().map(|game_result| game_result.moves).collect();
        game_lengths.sort_unstable();
        let mut ending_counts = BTreeMap::new();
        for game_result in game_results {
            *ending_counts
                .entry(game_result.outcome.map_or("unfinished", |outcome| outcome.reason()))
                .or_default() += 1;
        }
        Self {
            game: game.into(),
            options: options.into(),
            games: game_count,
            players: (0..seat_count).map(compute_player_stats).collect(),
            seats: (0..seat_count)
                .map(|seat_index| {
                    Share::of(
                        game_results
                            .iter()
                            .map(|game_result| game_result.points_of_seat(seat_index))
                            .sum(),
                        game_count,
                    )
                })
                .collect(),
            draws: game_results
                .iter()
                .filter(|game_result| game_result.outcome.is_none_or(|outcome| outcome.is_draw()))
                .count(),
            moves: GameLengthStats {
                shortest: game_lengths[0],
                lower_quartile: game_lengths[game_count / 4],
                median: game_lengths[game_count / 2],
                upper_quartile: game_lengths[game_count * 3 / 4],
                longest: game_lengths[game_count - 1],
            },
            endings: ending_counts,
        }
    }

    /// Names each seat whose confidence interval lies entirely above or below an even share.
    fn describe_balance(&self) -> String {
        let even_share = 1.0 / self.seats.len() as f64;
        let describe_seat = |(seat_number, share): (usize, &Share)| match share {
            _ if share.low > even_share => Some(format!("seat {seat_number} is favoured")),
            _ if share.high < even_share => {
                Some(format!("seat {seat_number} is at a disadvantage"))
            }
            _ => None,
        };
        let descriptions: Vec<_> = (1..).zip(&self.seats).filter_map(describe_seat).collect();
        match descriptions.is_empty() {
            true => "these games show no seat to be favoured".into(),
            false => descriptions.join(", "),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = format!("{} {}", self.game, self.options);
        writeln!(f, "{}: {} games, {} drawn", title.trim(), self.games, self.draws)?;
        for PlayerStats { name, share, ms_per_decision } in &self.players {
            writeln!(f, "{name:<8} {share}  {ms_per_decision:.1} ms a decision")?;
        }
        for (seat_number, share) in (1..).zip(&self.seats) {
            writeln!(f, "seat {seat_number:<3} {share}")?;
        }
        writeln!(f, "balance  {}", self.describe_balance())?;
        let GameLengthStats { shortest, lower_quartile, median, upper_quartile, longest } =
            self.moves;
        write!(f, "moves    median {median}, from {shortest} to {longest}")?;
        writeln!(f, "; half of the games {lower_quartile} to {upper_quartile}")?;
        let endings: Vec<_> =
            self.endings.iter().map(|(reason, count)| format!("{reason} {count}")).collect();
        writeln!(f, "endings  {}", endings.join(", "))
    }
}
