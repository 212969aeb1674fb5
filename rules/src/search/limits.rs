//! `Bot`, and the search limits for each level.

use super::SearchParams;
use super::level::Level;
use super::skill::{self, ActionFilter};

/// Level 5's search time per turn, with a margin to respond within two seconds.
const MAX_TURN_MS: u32 = 1_900;
/// The approximate time to search [`SearchParams::node_budget`] nodes.
const NODE_BUDGET_MS: u64 = 50;
/// Reading the clock costs more than a node, so it is read only this many times per
/// `NODE_BUDGET_MS`.
const CLOCK_READS_PER_BUDGET: u64 = 250;
/// The node limit for completing one action sequence below the root, where a chain could be very
/// long.
const MAX_NODES_PER_SEQUENCE: u64 = 1_000;

/// A computer player. Levels below 5 have a node budget, so a seed gives the same move on every
/// device. Level 5 searches for up to two seconds per turn.
#[derive(Clone, Copy)]
pub struct Bot<'a> {
    level: Level,
    time_limit_ms: Option<u32>,
    /// Overrides the game's skill value for `level`.
    skill: Option<u16>,
    /// Uses the handcrafted evaluation even at levels that use the NNUE.
    is_nnue_disabled: bool,
    seed: u64,
    clock: &'a dyn Fn() -> f64,
}

impl<'a> Bot<'a> {
    /// `clock` returns the time in milliseconds, from any origin.
    pub fn new(level: Level, seed: u64, clock: &'a dyn Fn() -> f64) -> Self {
        Self { level, time_limit_ms: None, skill: None, is_nnue_disabled: false, seed, clock }
    }

    /// The strongest search, limited to `time_limit_ms` milliseconds.
    pub fn timed(time_limit_ms: u32, seed: u64, clock: &'a dyn Fn() -> f64) -> Self {
        Self { time_limit_ms: Some(time_limit_ms), ..Self::new(Level::STRONGEST, seed, clock) }
    }

    /// A weak bot with an arbitrary `skill`, for calibrating the intermediate levels.
    #[cfg(feature = "training")]
    #[doc(hidden)]
    pub fn with_skill(skill: u16, seed: u64, clock: &'a dyn Fn() -> f64) -> Self {
        Self { skill: Some(skill), ..Self::new(Level::WEAKEST, seed, clock) }
    }

    /// For callers that need values in material units. NNUE values reflect win probability instead.
    pub(crate) fn without_nnue(self) -> Self {
        Self { is_nnue_disabled: true, ..self }
    }

    /// The bot to use in a mop-up endgame, where level 2 is raised to level 3.
    pub(super) fn for_mop_up(self) -> Self {
        match self.level.number() {
            2 => Self { level: Level::QUICK_ANALYSIS, ..self.without_nnue() },
            _ => self,
        }
    }

    fn sample_strength(&self, params: &SearchParams) -> (Level, ActionFilter) {
        let skill = self.skill.or(params.level_skills.get(self.level.index()).copied());
        skill::sample_strength(skill, self.level, self.seed)
    }

    /// The level whose search makes this decision. For a skill-based level it varies from turn to
    /// turn.
    pub(crate) fn sample_search_level(&self, params: &SearchParams) -> Level {
        self.sample_strength(params).0
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed
    }

    pub(super) fn now_ms(&self) -> f64 {
        (self.clock)()
    }

    /// The strongest search's time limit for one decision.
    pub(super) fn decision_time_ms(&self, params: &SearchParams) -> u32 {
        self.time_limit_ms.unwrap_or(MAX_TURN_MS / params.decisions_per_turn)
    }
}

/// Limits of the beam search that completes an action sequence.
#[derive(Clone, Copy)]
pub(super) struct BeamLimits {
    /// `width` partial sequences are expanded at each step, and `max_results` complete ones are
    /// returned.
    pub width: usize,
    pub max_results: usize,
    /// After this many nodes, the search returns as soon as it has any complete sequence.
    pub max_nodes: u64,
}

/// The budget and settings of one search.
pub(super) struct SearchLimits<'a> {
    pub max_depth: i32,
    pub quiescence_depth: i32,
    /// Enables forward pruning, reductions and extensions.
    pub is_selective: bool,
    /// Whether to evaluate with the game's NNUE.
    pub uses_nnue: bool,
    /// Set for a bot that randomly misses actions and evaluates with
    /// [`super::Evaluation::beginner_eval`].
    pub beginner_filter: Option<ActionFilter>,
    /// Each root candidate gets a random bonus up to this, which varies play and causes mistakes.
    pub max_noise: i32,
    /// `beam` applies to each sequence below the root, and `root_beam` to all root candidates
    /// together.
    pub beam: BeamLimits,
    pub root_beam: BeamLimits,
    /// The node budget of the immediate-win search.
    pub immediate_win_nodes: u64,
    /// The node budget, or an estimate of the node count in a timed search.
    pub expected_node_count: u64,
    pub node_count: u64,
    pub is_exhausted: bool,
    /// The `node_count` at which the limits are next checked.
    next_check_node: u64,
    check_interval: u64,
    deadline_ms: Option<f64>,
    clock: &'a dyn Fn() -> f64,
}

impl<'a> SearchLimits<'a> {
    pub fn new(bot: &Bot<'a>, params: &SearchParams) -> Self {
        let node_budget = u64::from(params.node_budget);
        let time_limit_ms = bot.decision_time_ms(params);
        let (level, action_filter) = bot.sample_strength(params);
        let (expected_node_count, max_depth, max_noise, beam_scale) = match level.tenths {
            10 => (0, 0, 20, 1),
            20 => (node_budget / 25, 2, 60, 1),
            30 => (node_budget / 12, 6, 20, 2),
            35 => (node_budget * 3 / 10, 60, 10, 3),
            40 => (node_budget, 60, 4, 4),
            45 => (node_budget * 5, 60, 3, 6),
            _ => (
                node_budget * u64::from(time_limit_ms) / NODE_BUDGET_MS,
                60,
                2,
                if time_limit_ms < 200 { 4 } else { 12 },
            ),
        };
        let deadline_ms =
            (bot.level == Level::STRONGEST).then(|| bot.now_ms() + f64::from(time_limit_ms));
        Self {
            max_depth,
            quiescence_depth: if level.number() > 2 { params.quiescence_depth } else { 0 },
            is_selective: level.number() > 2,
            uses_nnue: level.number() > 2 && !bot.is_nnue_disabled,
            beginner_filter: (level == Level::WEAKEST).then_some(action_filter),
            max_noise,
            beam: BeamLimits {
                width: params.beam_width,
                max_results: params.beam_result_count,
                max_nodes: MAX_NODES_PER_SEQUENCE,
            },
            root_beam: BeamLimits {
                width: params.beam_width * beam_scale,
                max_results: params.beam_result_count * beam_scale,
                max_nodes: if deadline_ms.is_some() {
                    expected_node_count / 2
                } else {
                    node_budget / 2
                },
            },
            immediate_win_nodes: deadline_ms
                .map_or(u64::MAX, |_| expected_node_count / 4)
                .min(params.immediate_win_nodes.into()),
            expected_node_count,
            node_count: 0,
            is_exhausted: false,
            next_check_node: if deadline_ms.is_some() { 0 } else { u64::MAX },
            check_interval: node_budget / CLOCK_READS_PER_BUDGET,
            deadline_ms,
            clock: bot.clock,
        }
    }

    /// Starts the node budget here, so that generating the root candidates does not consume it.
    pub fn begin_search(&mut self) {
        if self.deadline_ms.is_none() {
            self.next_check_node = self.node_count.saturating_add(self.expected_node_count);
        }
    }

    #[inline]
    pub fn count_node(&mut self) {
        self.node_count += 1;
        if self.node_count >= self.next_check_node {
            self.check_limits();
        }
    }

    #[cold]
    fn check_limits(&mut self) {
        self.is_exhausted =
            self.deadline_ms.is_none_or(|deadline_ms| (self.clock)() >= deadline_ms);
        self.next_check_node =
            if self.is_exhausted { u64::MAX } else { self.node_count + self.check_interval };
    }
}
