//! One series of games, which engines may finish in any order.

use xenoboard_arena::{Bout, GameSeeds, MAX_GAME_MOVES, Report};
use xenoboard_protocol::worker::{Task, WorkerReply};
use xenoboard_rules::presentation::Viewer;
use xenoboard_rules::{Level, Record, Session};

use crate::playtest::game_stats::{GameStats, collect_owned_pieces};

pub struct GameSeries {
    pub(crate) start_session: Session,
    pub(crate) levels: Vec<Level>,
    pub(crate) game_count: usize,
    seed: u64,
    pub(crate) started_count: usize,
    /// The contiguous prefix of finished games, so that a stopped series equals a shorter one.
    pub(crate) game_results: Vec<Bout>,
    pub(crate) stats: Vec<GameStats>,
    reorder_buffer: Vec<(usize, Bout, GameStats)>,
}

/// A game in progress.
pub(crate) struct GameJob {
    game_index: usize,
    seeds: GameSeeds,
    pub session: Session,
    stats: GameStats,
}

impl GameJob {
    /// Returns whether the game continues, or `None` if `reply` is invalid.
    pub fn apply_reply(&mut self, reply: &WorkerReply) -> Option<bool> {
        self.seeds.bot_seed = reply.decode_details()?;
        for token in reply.moves.as_ref()? {
            let mover = self.session.turn().seat();
            self.session.play(token).ok()?;
            if mover.is_none() || mover == self.session.turn().seat() {
                continue;
            }
            for cell in self
                .session
                .view()
                .find_last_move_cells(self.session.view().step_count(), Viewer::All)
            {
                let touch_counts = &mut self.stats.touch_counts;
                touch_counts.resize(touch_counts.len().max(cell.index() + 1), 0);
                touch_counts[cell.index()] += 1;
            }
        }
        Some(self.session.outcome().is_none() && self.session.moves().len() < MAX_GAME_MOVES)
    }
}

impl GameSeries {
    pub(crate) fn new(
        start_session: Session,
        levels: Vec<Level>,
        game_count: usize,
        seed: u64,
    ) -> Self {
        let (game_results, stats, reorder_buffer) = Default::default();
        Self {
            start_session,
            levels,
            game_count,
            seed,
            started_count: 0,
            game_results,
            stats,
            reorder_buffer,
        }
    }

    fn format_player_names(&self) -> Vec<String> {
        self.levels.iter().map(|level| format!("bot{level}")).collect()
    }

    pub(crate) fn start_next_job(&mut self) -> GameJob {
        let game_index = self.started_count;
        self.started_count += 1;
        let seeds = GameSeeds::for_rotated_game(self.seed, &self.format_player_names(), game_index);
        GameJob {
            game_index,
            seeds,
            session: self.start_session.clone(),
            stats: GameStats::default(),
        }
    }

    pub(crate) fn create_task(&self, job: &GameJob) -> Task {
        let GameSeeds { rotation, chance_seed, bot_seed } = job.seeds;
        let get_level_index = |seat_index: usize| {
            self.levels[(seat_index + rotation) % self.levels.len()].index() as u8
        };
        Task::PlayBatch {
            level_indices: std::array::from_fn(get_level_index),
            chance_seed,
            bot_seed,
            max_moves: MAX_GAME_MOVES,
        }
    }

    pub(crate) fn finish_job(
        &mut self,
        GameJob { game_index, seeds, session, mut stats }: GameJob,
    ) {
        let move_count = session.moves().len();
        stats.midgame_pieces = collect_owned_pieces(
            &session.view().snapshot(session.view().step_count_after(move_count / 2)),
        );
        let game_result = Bout {
            rotation: seeds.rotation,
            outcome: session.outcome(),
            moves: move_count,
            thought: vec![(0.0, 0); self.levels.len()],
            record: Some(session.record().to_string()),
        };
        self.reorder_buffer.push((game_index, game_result, stats));
        while let Some(index) =
            self.reorder_buffer.iter().position(|entry| entry.0 == self.game_results.len())
        {
            let (_, game_result, stats) = self.reorder_buffer.swap_remove(index);
            self.game_results.push(game_result);
            self.stats.push(stats);
        }
    }

    pub(crate) fn finished_count(&self) -> usize {
        self.game_results.len() + self.reorder_buffer.len()
    }

    pub fn start_session(&self) -> &Session {
        &self.start_session
    }

    /// `None` until the first game has finished.
    pub fn build_report(&self) -> Option<Report> {
        let (game_id, options) = (self.start_session.game().id, self.start_session.options());
        (!self.game_results.is_empty()).then(|| {
            Report::from_player_names(
                game_id,
                &options,
                &self.format_player_names(),
                &self.game_results,
            )
        })
    }

    /// `game_index` is zero-based.
    pub fn parse_record(&self, game_index: usize) -> Option<Record> {
        Record::read(self.game_results.get(game_index)?.record.as_ref()?).ok()
    }

    /// The `xenoboard arena` command that reproduces these games.
    pub(crate) fn format_cli_command(&self) -> String {
        let game_arguments =
            format!("{} {}", self.start_session.game().id, self.start_session.options());
        let position_argument =
            self.start_session.start_position().map(|text| format!(" --position \"{text}\""));
        let (seats, game_count, seed) =
            (self.format_player_names().join(","), self.game_results.len(), self.seed);
        format!(
            "xenoboard arena {}{} --seats {seats} --games {game_count} --seed {seed}",
            game_arguments.trim(),
            position_argument.unwrap_or_default()
        )
    }
}
