//! Messages between the page and the search worker. Seats count from 1.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xenoboard_rules::{Error, Level, Session};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WorkerRequest {
    pub game: String,
    pub options: String,
    pub position: Option<String>,
    pub revision: u32,
    pub moves: Vec<String>,
    /// The token prefix of a partial move.
    pub partial_move: String,
    pub seed: u32,
    pub task: Task,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    /// The moves of the bot with this level index.
    Play(usize),
    /// The moves of the strongest search, which continues any partial move.
    FindBestMove { search_ms: u32 },
    /// Evaluates the turn that starts at move index `from`, and the win chance of `tracked_seat`.
    ReviewTurn { from: usize, tracked_seat: usize, search_ms: u32 },
    /// Like `ReviewTurn`, but limited by node count, so that every device gets the same result.
    VerifyTurn { from: usize },
    /// The best lines, and each seat's win chance.
    Analyse { search_ms: u32 },
    /// The next turn of a win that `solver_seat` can force within `max_turns` turns.
    FindForcedWin { solver_seat: usize, max_turns: u8 },
    /// The refutation, if the turn that starts at move index `from` was a serious blunder.
    FindRefutation { from: usize },
    /// The turn that decided a finished game.
    FindDecisiveTurn,
    /// The next batch of moves of a game between bots, as the arena plays it, with one level index
    /// per seat. The reply's `details` hold the `bot_seed` for the next batch.
    PlayBatch { level_indices: [u8; 12], chance_seed: u64, bot_seed: u64, max_moves: usize },
}

impl Task {
    /// Whether the task may use the game's NNUE weights, which a beginner's first games do not
    /// need.
    pub fn needs_weights(self) -> bool {
        let uses_nnue = |level_index: usize| Level::from_index(level_index) > Level::new(2);
        match self {
            Self::Play(level_index) => uses_nnue(level_index),
            Self::PlayBatch { level_indices, .. } => {
                level_indices.into_iter().map(usize::from).any(uses_nnue)
            }
            Self::FindRefutation { .. } | Self::FindDecisiveTurn => false,
            _ => true,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorkerReply {
    /// The moves to play. For [`Task::FindForcedWin`], `None` if there is no such win. For
    /// [`Task::ReviewTurn`], the better turn, which is empty if it was played. For
    /// [`Task::FindRefutation`], `None` if the turn was not a blunder.
    pub moves: Option<Vec<String>>,
    /// An encoded [`TurnEvaluation`] or [`Analysis`], so that the game page needs no code to decode
    /// them.
    pub details: Vec<u8>,
    /// For [`Task::FindDecisiveTurn`]: the half-open range of the turn's move indices.
    pub move_range: Option<(usize, usize)>,
}

/// For [`Task::ReviewTurn`] and [`Task::VerifyTurn`]. Win chances are percentages.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnEvaluation {
    pub tracked_chance: i32,
    /// The mover's win chance after the played turn, and after the best one.
    pub played_chance: i32,
    pub best_chance: i32,
    pub opponent_reply: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Analysis {
    /// Best first.
    pub lines: Vec<AnalysisLine>,
    pub win_chances: Vec<i32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AnalysisLine {
    pub turn: Vec<String>,
    /// A likely continuation, from a shallow search.
    pub continuation: Vec<String>,
    /// For the seat to move.
    pub win_chance: i32,
}

/// Both directions use bytes, since serde's code for JavaScript values is many times larger.
pub(crate) fn encode_message(message: &impl Serialize) -> Vec<u8> {
    postcard::to_vec(message).expect("every sequence in a message has a known length")
}

impl WorkerReply {
    pub fn to_bytes(&self) -> Vec<u8> {
        encode_message(self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }

    pub fn decode_details<T: DeserializeOwned>(&self) -> Option<T> {
        postcard::from_bytes(&self.details).ok()
    }
}

impl WorkerRequest {
    pub fn new(session: &Session, task: Task, seed: u32) -> Self {
        Self {
            game: session.game().id.into(),
            options: session.options(),
            position: session.start_position().map(String::from),
            revision: session.revision(),
            moves: session.moves().iter().map(|played_move| played_move.token().into()).collect(),
            partial_move: session.partial_token().into(),
            seed,
            task,
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        encode_message(self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }

    /// Rebuilds the request's session. `cached_session` is that of the previous request, which
    /// avoids replaying a long game for every move.
    pub fn restore_session(&self, cached_session: Option<Session>) -> Result<Session, Error> {
        let Self { game, options, position, revision, moves, .. } = self;
        let is_same_game = |cached_session: &Session| {
            (
                cached_session.game().id,
                &cached_session.options(),
                cached_session.start_position(),
                cached_session.revision(),
            ) == (game, options, position.as_deref(), *revision)
        };
        let mut session = match cached_session.filter(is_same_game) {
            Some(session) => session,
            None => Session::from_parts(game, options, position.as_deref(), Some(*revision))?,
        };
        let move_token_pairs = session.moves().iter().zip(moves);
        let common_prefix_length = move_token_pairs
            .take_while(|(played_move, token)| played_move.token() == *token)
            .count();
        session.rewind(common_prefix_length);
        session.play_tokens(&moves[common_prefix_length..])?;
        session.resume_partial_move(&self.partial_move);
        Ok(session)
    }
}
