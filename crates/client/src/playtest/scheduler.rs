//! Distributes the games of a playtest among engines.

use xenoboard_rules::{Level, Session, quote_input};

use crate::engine::{Engine, EngineError};
use crate::playtest::series::{GameJob, GameSeries};

const MAX_GAMES: usize = 5_000;
/// The skill series has a quarter as many games as the main one, but at least this many.
const MIN_SKILL_GAMES: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlaytestConfigError {
    #[error("games cannot be {}; it is a number from 1 to {MAX_GAMES}", quote_input(.0))]
    InvalidGameCount(String),
    #[error("the seed cannot be {}; it is a whole number", quote_input(.0))]
    InvalidSeed(String),
    #[error("a seat in the lab cannot be {}; it is bot1 to bot4, or a rung such as bot1.4", quote_input(.0))]
    InvalidSeat(String),
    #[error("the game is over before its first move, so there is nothing to test")]
    GameAlreadyOver,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlaytestConfig {
    pub game_count: usize,
    pub seed: u64,
    /// Repeated cyclically to fill the seats.
    pub levels: Vec<Level>,
}

impl PlaytestConfig {
    /// Parses the values of the URL parameters `games`, `seed` and `seats`.
    pub fn parse(
        [games_text, seed_text, seats_text]: [Option<String>; 3],
    ) -> Result<Self, PlaytestConfigError> {
        let get_text_or_default =
            |text: Option<String>, default: &str| text.unwrap_or_else(|| default.into());
        let (games_text, seed_text, seats_text) = (
            get_text_or_default(games_text, "200"),
            get_text_or_default(seed_text, "0"),
            get_text_or_default(seats_text, "bot2"),
        );
        // Level 5 is limited by wall-clock time, so its games would not be reproducible.
        let parse_level = |name: &str| {
            let level = name.trim().to_ascii_lowercase().strip_prefix("bot").and_then(Level::parse);
            level
                .filter(|&level| level < Level::STRONGEST)
                .ok_or(PlaytestConfigError::InvalidSeat(name.into()))
        };
        let game_count =
            games_text.parse().ok().filter(|game_count| (1..=MAX_GAMES).contains(game_count));
        Ok(Self {
            game_count: game_count.ok_or(PlaytestConfigError::InvalidGameCount(games_text))?,
            seed: seed_text.parse().map_err(|_| PlaytestConfigError::InvalidSeed(seed_text))?,
            levels: seats_text.split(',').map(parse_level).collect::<Result<_, _>>()?,
        })
    }
}

/// A game configuration under test.
pub struct PlaytestTarget {
    pub name: String,
    pub main_series: GameSeries,
    /// One bot against others that are one level weaker.
    pub skill_series: GameSeries,
}

impl PlaytestTarget {
    pub fn new(
        name: String,
        start_session: Session,
        config: &PlaytestConfig,
    ) -> Result<Self, PlaytestConfigError> {
        if start_session.outcome().is_some() {
            return Err(PlaytestConfigError::GameAlreadyOver);
        }
        let PlaytestConfig { game_count, seed, ref levels } = *config;
        let higher_level = levels[0].number().max(2);
        let skill_levels = (0..start_session.seats())
            .filter_map(|seat_index| Level::new(higher_level - u8::from(seat_index > 0)));
        let seat_levels = levels.iter().copied().cycle().take(start_session.seats());
        let skill_game_count = (game_count / 4).max(MIN_SKILL_GAMES).min(game_count);
        Ok(Self {
            name,
            main_series: GameSeries::new(
                start_session.clone(),
                seat_levels.collect(),
                game_count,
                seed,
            ),
            skill_series: GameSeries::new(
                start_session,
                skill_levels.collect(),
                skill_game_count,
                seed,
            ),
        })
    }
}

struct WorkerSlot {
    engine: Box<dyn Engine>,
    /// The running job, with the index of its series.
    job: Option<(usize, GameJob)>,
}

pub struct PlaytestScheduler {
    pub targets: Vec<PlaytestTarget>,
    slots: Vec<WorkerSlot>,
    pub error: Option<EngineError>,
}

impl PlaytestScheduler {
    pub fn new(targets: Vec<PlaytestTarget>, engines: Vec<Box<dyn Engine>>) -> Self {
        let slots = engines.into_iter().map(|engine| WorkerSlot { engine, job: None }).collect();
        Self { targets, slots, error: None }
    }

    /// Collects the engines' replies, and assigns each idle engine its next game.
    pub fn poll_engines(&mut self) {
        self.error = self.error.or(self.dispatch_jobs().err());
        if self.error.is_some() || self.slots.iter().all(|slot| slot.job.is_none()) {
            self.stop();
        }
    }

    fn dispatch_jobs(&mut self) -> Result<(), EngineError> {
        let mut all_series: Vec<_> = self
            .targets
            .iter_mut()
            .flat_map(|target| [&mut target.main_series, &mut target.skill_series])
            .collect();
        for WorkerSlot { engine, job } in &mut self.slots {
            if let Some((series_index, game_job)) = job {
                let Some(reply) = engine.take_reply() else { continue };
                if !game_job.apply_reply(&reply?).ok_or(EngineError)? {
                    let series = &mut all_series[*series_index];
                    job.take().into_iter().for_each(|(_, game_job)| series.finish_job(game_job));
                }
            }
            if job.is_none() {
                // All series advance at the same rate, so that each has results if stopped early.
                let unfinished_series = all_series
                    .iter_mut()
                    .enumerate()
                    .filter(|(_, series)| series.started_count < series.game_count);
                let least_advanced_series = unfinished_series
                    .min_by_key(|(_, series)| series.started_count * MAX_GAMES / series.game_count);
                *job =
                    least_advanced_series.map(|(index, series)| (index, series.start_next_job()));
            }
            if let Some((series_index, game_job)) = job {
                engine.submit_task(
                    &game_job.session,
                    all_series[*series_index].create_task(game_job),
                );
            }
        }
        Ok(())
    }

    /// Terminates the engines. Finished games are retained.
    pub fn stop(&mut self) {
        self.slots.clear();
    }

    pub fn is_running(&self) -> bool {
        !self.slots.is_empty()
    }

    /// The number of finished games, and the total.
    pub fn progress(&self) -> (usize, usize) {
        let all_series =
            self.targets.iter().flat_map(|target| [&target.main_series, &target.skill_series]);
        all_series.fold((0, 0), |(finished_count, total_count), series| {
            (finished_count + series.finished_count(), total_count + series.game_count)
        })
    }
}
