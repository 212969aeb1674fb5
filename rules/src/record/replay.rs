//! Validates a record by replaying it.

use std::ops::Range;

use super::Record;
use crate::catalogue::CHESS;
use crate::error::Error;
use crate::game::MoveError;
use crate::session::Session;
use crate::text::normalise_text;

impl Record {
    /// Plays the whole game. An error names its line and token.
    pub fn replay(&self) -> Result<Session, Error> {
        self.replay_with(|_| Ok(()))
    }

    /// Plays the whole game, and calls `visit` at the start and after each move.
    pub fn replay_with<E: From<Error>>(
        &self,
        mut visit: impl FnMut(&Session) -> Result<(), E>,
    ) -> Result<Session, E> {
        let mut session = self.start()?;
        visit(&session)?;
        for index in 0..self.main_line.len() {
            self.play_move(&mut session, index)?;
            visit(&session)?;
        }
        self.error.clone().map_or(Ok(session), |error| Err(error.into()))
    }

    /// Plays the game up to its first error, and returns that error, if any.
    pub fn replay_to_fault(&self) -> Result<(Session, Option<Error>), Error> {
        let mut session = self.start()?;
        let error = self.play_moves(&mut session, 0..usize::MAX).err();
        Ok((session, error))
    }

    /// Plays the moves in `range`, so that a page can yield during a long game. A range that
    /// extends past the last move returns the record's parse error, if any.
    #[doc(hidden)]
    pub fn play_moves(&self, session: &mut Session, range: Range<usize>) -> Result<(), Error> {
        for index in range.start..range.end.min(self.main_line.len()) {
            self.play_move(session, index)?;
        }
        self.error.clone().filter(|_| range.end > self.main_line.len()).map_or(Ok(()), Err)
    }

    fn play_move(&self, session: &mut Session, index: usize) -> Result<(), Error> {
        let node = &self.moves[self.main_line[index]];
        let result = match self.find_ambiguity(session, index) {
            None => session.play(&node.token),
            Some(ambiguity) => Err(MoveError::ContextMismatch(ambiguity).into_error(&node.token)),
        };
        result.map_err(|mut error| {
            let is_untagged = self.tags.iter().all(|tag| tag.name == "Result");
            if let (true, Error::IllegalMove { reason, .. }) = (is_untagged, &mut error) {
                *reason += " Without a Game tag, a record is read as chess or draughts.";
            }
            let move_number =
                self.main_line[..=index].iter().rev().find_map(|&node| self.moves[node].number);
            error.with_line_and_move(node.source_line, move_number)
        })
    }

    /// The game before its first move.
    pub fn start(&self) -> Result<Session, Error> {
        // The unparsed text may have been a tag that determines the game.
        if let (Some(error), []) = (&self.error, &self.main_line[..]) {
            return Err(error.clone());
        }
        let (game, options) = match self.read_setup_tag("Game") {
            Some(game) => (game, self.read_setup_tag("Options").unwrap_or_default()),
            None => self.detect_standard_game().map(|standard_game| {
                (standard_game.game_id.into(), standard_game.options.into())
            })?,
        };
        let revision = self.read_setup_tag("Revision").map_or(Ok(1), |text| text.parse());
        let revision = revision.map_err(|_| {
            self.create_tag_error("Revision", "the Revision tag must hold a number")
        })?;
        let position_tag = if self.tag("Position").is_some() { "Position" } else { "FEN" };
        let position = match self.read_setup_tag(position_tag) {
            Some(fen) if game == CHESS.game_id && fen.contains('/') && !fen.contains(' ') => {
                Some(self.add_side_to_move(&fen)?)
            }
            position => position,
        };
        Session::from_parts(&game, &options, position.as_deref(), Some(revision)).map_err(|error| {
            let tag = match error {
                Error::UnknownGame(_) => "Game",
                Error::Options(_) => "Options",
                Error::Position(_) => position_tag,
                _ => "Revision",
            };
            error.with_line(self.tag_line(tag))
        })
    }

    /// The normalised value of a tag that determines the game, unless it is empty.
    pub(super) fn read_setup_tag(&self, name: &str) -> Option<String> {
        Some(normalise_text(self.tag(name)?).trim().to_owned()).filter(|value| !value.is_empty())
    }

    pub(super) fn tag_line(&self, name: &str) -> usize {
        self.find_tag(name).map_or(0, |tag| tag.line)
    }
}
