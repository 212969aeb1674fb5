//! A game as a tree with a cursor. Undo, redo and new moves only move the cursor or add nodes, so
//! none of them can destroy a line.

use xenoboard_rules::tree::{MoveTree, NodeId};
use xenoboard_rules::view::Intent;
use xenoboard_rules::{Error, Move, Record, Seat, Session};

#[derive(Clone)]
pub struct GameTree {
    moves: MoveTree,
    /// The active moves, a prefix of the main line. The moves after them have been undone.
    path: Vec<NodeId>,
    /// The game at the cursor.
    session: Session,
    /// Descriptive tags, such as names, the event and a stated result, which do not affect play.
    tags: Record,
}

impl GameTree {
    pub fn new(session: Session) -> Self {
        Self::with_annotations(session, &Record::default())
    }

    /// `session` has played a prefix of the main line of `record`. The cursor is placed at its end.
    pub fn with_annotations(session: Session, record: &Record) -> Self {
        let mut moves = record.moves().clone();
        let path: Vec<_> = moves.main_line().take(session.moves().len()).collect();
        for (&node, played_move) in path.iter().zip(session.moves()) {
            // The record may use another notation.
            moves[node].token = played_move.token().into();
        }
        let mut tree = Self { moves, path, session, tags: Record::default() };
        tree.sync_with_session();
        record.descriptive_tags().for_each(|(name, value)| tree.tags.set_tag(name, value));
        tree
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn moves(&self) -> &MoveTree {
        &self.moves
    }

    pub fn tags(&self) -> &Record {
        &self.tags
    }

    /// The number of active moves.
    pub fn depth(&self) -> usize {
        self.path.len()
    }

    fn node_after(&self, move_count: usize) -> NodeId {
        move_count.checked_sub(1).map_or(NodeId::START, |last_index| self.path[last_index])
    }

    fn cursor(&self) -> NodeId {
        self.node_after(self.depth())
    }

    /// The comment on the position after `move_count` moves.
    pub fn comment_after(&self, move_count: usize) -> &str {
        &self.moves[self.node_after(move_count)].comment
    }

    /// The token of the move that was last undone from the cursor.
    pub fn redo_token(&self) -> Option<&str> {
        self.moves.line_after(self.cursor()).next().map(|node| &*self.moves[node].token)
    }

    /// The winners according to the record's result tag, for when the moves do not show a result.
    /// Empty for a draw.
    pub fn stated_winners(&self) -> Option<Vec<Seat>> {
        let is_at_end = self.redo_token().is_none() && self.session.partial_token().is_empty();
        self.tags.tagged_winners(&self.session).filter(|_| is_at_end)
    }

    /// The session after `move_count` moves.
    pub fn build_session_after(&self, move_count: usize) -> Session {
        let mut session = self.session.clone();
        session.rewind(move_count);
        session
    }

    /// Removes the moves after the cursor, such as the unplayable end of an invalid record.
    pub fn truncate_at_cursor(&mut self) {
        if self.redo_token().is_some() {
            self.moves.truncate_after(self.cursor());
            self.tags.remove_tag("Result");
        }
    }

    /// Every line, comment and tag, including secrets. The main line continues past the cursor.
    pub fn to_record(&self) -> Record {
        let (mut record, mut moves) = (self.session.record(), self.moves.clone());
        // The merge adds the move numbers.
        moves.merge(record.moves());
        record.set_moves(moves);
        self.tags.tags().for_each(|(name, value)| record.set_tag(name, value));
        record
    }

    /// The record to export. It ends at the cursor and contains no unrevealed secret.
    pub fn to_public_record(&self) -> Record {
        if self.session.has_secrets() {
            return self.session.public_record();
        }
        let mut truncated_tree = self.clone();
        truncated_tree.truncate_at_cursor();
        truncated_tree.to_record()
    }

    /// The number of leading active moves that both copies share.
    pub fn compute_common_prefix_length(&self, other_tree: &Self) -> usize {
        count_matching_moves(
            self.session.moves(),
            other_tree.session.moves().iter().map(Move::token),
        )
    }

    /// Adds the lines of `other` as variations.
    pub(crate) fn merge(&mut self, other_tree: &Self) {
        self.moves.merge(&other_tree.moves);
    }

    /// Plays `token` if `is_allowed` accepts the resulting move. Otherwise nothing changes.
    pub(crate) fn play_if(
        &mut self,
        token: &str,
        is_allowed: &dyn Fn(&Session, &Move) -> bool,
    ) -> Result<bool, Error> {
        let partial_move = self.session.partial_token().to_owned();
        self.session.play(token)?;
        let is_allowed = is_allowed(&self.session, &self.session.moves()[self.depth()]);
        if !is_allowed {
            self.session.rewind(self.depth());
            self.session.resume_partial_move(&partial_move);
        }
        self.sync_with_session();
        Ok(is_allowed)
    }

    pub(crate) fn play(&mut self, token: &str) -> Result<(), Error> {
        self.play_if(token, &|_, _| true).map(drop)
    }

    pub(crate) fn apply_intent(&mut self, intent: &Intent) {
        intent.apply_to(&mut self.session);
        self.sync_with_session();
    }

    /// Moves the cursor back, and discards any partial move.
    pub(crate) fn rewind_to(&mut self, move_count: usize) {
        self.session.rewind(move_count);
        self.path.truncate(move_count);
    }

    /// Advances the cursor over the session's new moves, which become the main line.
    fn sync_with_session(&mut self) {
        while let Some(played_move) = self.session.moves().get(self.depth()) {
            if self.redo_token() != Some(played_move.token()) {
                // The stated result belonged to another line.
                self.tags.remove_tag("Result");
            }
            let parent = self.cursor();
            let node = self.moves.child(parent, played_move.token());
            let node = node.unwrap_or_else(|| self.moves.add(parent, played_move.token()));
            self.moves.promote(node);
            self.path.push(node);
        }
    }
}

/// The length of the common prefix of `moves` and `tokens`.
pub fn count_matching_moves(moves: &[Move], tokens: impl IntoIterator<Item: AsRef<str>>) -> usize {
    let move_token_pairs = moves.iter().zip(tokens);
    move_token_pairs
        .take_while(|(played_move, token)| played_move.token() == token.as_ref())
        .count()
}
