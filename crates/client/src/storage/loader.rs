//! Replays a record in batches, so that a long one never blocks the main thread.

use std::hash::Hasher;

use xenoboard_match::{Game, GameTree, Player, PlayerError, TimeControlError};
use xenoboard_rules::{Error, Record, Session, quote_input};

use crate::storage::tags;

/// Small enough that a batch of even the slowest game takes a few milliseconds.
pub const MOVES_PER_BATCH: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Record(#[from] Error),
    #[error(transparent)]
    Players(#[from] PlayerError),
    #[error(transparent)]
    Time(#[from] TimeControlError),
    #[error("{} is not a number", quote_input(.0))]
    NotANumber(String),
    #[error("the number {0} is too large")]
    OutOfRange(u64),
}

pub struct IncrementalLoader {
    record: Record,
    session: Session,
    /// The number of moves to replay, and whether the end of the record must be validated too.
    target_move_count: usize,
    is_full_replay: bool,
    error: Option<Error>,
    is_done: bool,
}

impl IncrementalLoader {
    /// Replays all of `record`.
    pub fn new(record: Record) -> Result<Self, Error> {
        let (session, target_move_count) = (record.start()?, record.tokens().count());
        Ok(Self {
            record,
            session,
            target_move_count,
            is_full_replay: true,
            error: None,
            is_done: false,
        })
    }

    /// Leaves the moves after the first `move_count` undone.
    pub(crate) fn with_move_limit(self, move_count: usize) -> Self {
        Self {
            is_full_replay: move_count >= self.target_move_count,
            target_move_count: self.target_move_count.min(move_count),
            ..self
        }
    }

    /// Replays one batch. Returns whether moves remain.
    pub fn replay_batch(&mut self) -> bool {
        if !self.is_done {
            let batch_start = self.session.moves().len();
            let batch_end = (batch_start + MOVES_PER_BATCH)
                .min(self.target_move_count + usize::from(self.is_full_replay));
            self.error = self.record.play_moves(&mut self.session, batch_start..batch_end).err();
            self.is_done = self.error.is_some() || batch_end < batch_start + MOVES_PER_BATCH;
        }
        !self.is_done
    }

    pub fn progress_percent(&self) -> usize {
        self.session.moves().len() * 100 / self.target_move_count.max(1)
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The game as replayed so far.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The error that stopped the replay.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    /// Builds the game of a save or a link. A missing tag takes its default value.
    pub fn into_game(mut self, id: String, fallback_seed: u64) -> Result<Game, LoadError> {
        while self.replay_batch() {}
        let Self { record, mut session, error, .. } = self;
        error.map_or(Ok(()), Err)?;
        session.set_seed(record.tag("Seed").map_or(Ok(fallback_seed), parse_number)?);
        session.resume_partial_move(record.tag("Unfinished").unwrap_or_default());
        let players = record.tag("Seats").map_or(Ok(Vec::new()), Player::parse_list)?;
        let mut game = Game::new(
            id,
            GameTree::with_annotations(session, &tags::strip_reserved_tags(&record)),
            players,
        );
        game.is_assisted = record.tag("Assisted").is_some();
        game.is_guided = record.tag("Guided").is_some();
        game.seconds_played = record.tag("Clock").map_or(Ok(0), parse_number)?;
        game.clocks = record.tag("PlayerClocks").map(str::parse).transpose()?;
        game.unsent_result_id = record.tag("Ending").map(String::from);
        for win_count in record.tag("Match").into_iter().flat_map(|wins_text| wins_text.split(','))
        {
            game.match_wins.push(parse_number::<u8>(win_count)?.into());
        }
        for seat in game.seats() {
            let draft = record.tag(&tags::format_draft_tag(&game, seat)).unwrap_or_default();
            game.set_draft(seat, draft.split_whitespace().map(String::from).collect());
        }
        Ok(game)
    }

    /// Builds a game for local players from the playable prefix of an external record. The seed is
    /// a hash of the text, which identifies the game if it is imported again.
    pub fn into_imported_game(mut self, id: String) -> Game {
        while self.replay_batch() {}
        let Self { mut record, mut session, .. } = self;
        if record.tag("Save").is_some() {
            record = tags::strip_reserved_tags(&record);
        }
        // JavaScript numbers hold 53 bits.
        session.set_seed(hash_texts(&[&record.to_string()]) >> 11);
        let players = vec![Player::Human; session.seats()];
        let mut tree = GameTree::with_annotations(session, &record);
        tree.truncate_at_cursor();
        Game::new(id, tree, players)
    }
}

fn parse_number<T: TryFrom<u64>>(text: &str) -> Result<T, LoadError> {
    let number: u64 = text.parse().map_err(|_| LoadError::NotANumber(text.into()))?;
    T::try_from(number).map_err(|_| LoadError::OutOfRange(number))
}

/// A hash that is stable across devices and releases.
pub fn hash_texts(texts: &[&str]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    texts.iter().for_each(|text| hasher.write(text.as_bytes()));
    hasher.finish()
}
