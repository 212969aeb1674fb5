//! Plays one matchup against a pass threshold, and prints its table row.

use std::{fmt, thread};

use xenoboard_arena::{Bout, Clock, Series, Share, Strategy};
use xenoboard_rules::training::Baseline;
use xenoboard_rules::{Bot, Error, Session};

use crate::BenchResult;
use crate::measurement::{format_pass_label, get_cpu_ms};

pub struct BenchSettings {
    pub thread_count: usize,
    /// The ids of the games to play. Empty means all games.
    pub game_ids: Vec<String>,
}

impl BenchSettings {
    pub fn includes_game(&self, game_id: &str) -> bool {
        self.game_ids.is_empty() || self.game_ids.iter().any(|id| id == game_id)
    }

    /// Applies `task` to each item on `thread_count` threads. The results keep the order of
    /// `items`.
    pub fn parallel_map<T: Sync, R: Send>(
        &self,
        items: &[T],
        task: impl Fn(&T) -> R + Sync,
    ) -> Vec<R> {
        let chunks = items.chunks(items.len().div_ceil(self.thread_count).max(1));
        thread::scope(|scope| {
            let handles = Vec::from_iter(
                chunks.map(|chunk| scope.spawn(|| Vec::from_iter(chunk.iter().map(&task)))),
            );
            handles.into_iter().flat_map(|handle| handle.join().expect("a game panicked")).collect()
        })
    }
}

/// A baseline, with this many milliseconds for each decision.
pub struct BaselineStrategy(pub Baseline, pub u32);

impl Strategy for BaselineStrategy {
    fn plan(&self, session: &Session, seed: u64, clock: Clock) -> Result<Vec<String>, Error> {
        Ok(session.analyser().plan_baseline(self.0, &Bot::timed(self.1, seed, &clock)))
    }
}

impl fmt::Display for BaselineStrategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = if self.0 == Baseline::Uct { "UCT" } else { "untuned" };
        write!(f, "{name} {}ms", self.1)
    }
}

pub struct Matchup<'a> {
    pub game: &'a str,
    pub options: &'a str,
    pub candidate: &'a dyn Strategy,
    /// Plays every other seat.
    pub baseline: &'a dyn Strategy,
    /// The share of the points that `candidate` must reach.
    pub threshold: f64,
    /// How many opening decisions are made for each seat. They are the same in the games of a
    /// rotation.
    pub opening_decision_count: usize,
    pub game_count: usize,
}

pub fn print_table_header(title: &str) {
    println!("\n## {title}\n");
    println!(
        "| game | match | score | 95% interval | won, drawn, lost | ms a move | bar | holds |"
    );
    println!("|---|---|---|---|---|---|---|---|");
}

impl Matchup<'_> {
    pub fn run_matchup(&self, settings: &BenchSettings) -> BenchResult {
        let Self {
            game,
            options,
            candidate,
            baseline,
            threshold,
            opening_decision_count,
            game_count,
        } = *self;
        if !settings.includes_game(game) {
            return Ok(());
        }
        let seat_count = Session::new(game, options)?.seats();
        let series = Series {
            game,
            options,
            position: None,
            players: (0..seat_count)
                .map(|player_index| if player_index == 0 { candidate } else { baseline })
                .collect(),
            games: game_count,
            opening: opening_decision_count,
            seed: 0,
            threads: settings.thread_count,
            clock: get_cpu_ms,
            keeps_records: false,
        };
        let game_results = series.run(|_| false)?;

        let (score, result_cells) = summarise_results(&game_results);
        let [candidate_ms_per_move, baseline_ms_per_move] = [0, 1].map(|player_index| {
            compute_ms_per_move(
                game_results.iter().map(|game_result| game_result.thought[player_index]),
            )
        });
        println!(
            "| {} | {candidate} v {baseline} | {result_cells} | {candidate_ms_per_move:.1} v {baseline_ms_per_move:.1} | {:.0}% | {} |",
            format!("{game} {options}").trim(),
            100.0 * threshold,
            format_pass_label(score >= threshold),
        );
        Ok(())
    }
}

/// Returns the first player's share of the points, and the table cells for its score, interval and
/// results.
pub fn summarise_results(game_results: &[Bout]) -> (f64, String) {
    let points =
        Vec::from_iter(game_results.iter().map(|game_result| game_result.points_of_player(0)));
    let Share { score, low, high } = Share::of(points.iter().sum(), points.len());
    let [win_count, loss_count] = [1.0, 0.0].map(|expected_points| {
        points.iter().filter(|&&game_points| game_points == expected_points).count()
    });
    let ([percent, low, high], draw_count) = (
        [score, low, high].map(|fraction| 100.0 * fraction),
        points.len() - win_count - loss_count,
    );
    (score, format!("{percent:.1}% | {low:.0}–{high:.0} | {win_count}, {draw_count}, {loss_count}"))
}

/// The mean milliseconds per move, from totals of time and moves.
pub fn compute_ms_per_move(search_stats: impl Iterator<Item = (f64, usize)>) -> f64 {
    let (total_ms, move_count) =
        search_stats.fold((0.0, 0), |sum, stats| (sum.0 + stats.0, sum.1 + stats.1));
    total_ms / move_count.max(1) as f64
}
