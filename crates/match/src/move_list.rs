//! The move list, recomputed incrementally from the first changed move.

use std::ops::Range;

use crate::state::Match;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveListEntry {
    /// The number of moves up to and including this one.
    pub move_count: usize,
    pub details: xenoboard_rules::view::MoveListItem,
    pub comment: String,
}

#[derive(Default)]
pub struct MoveList {
    first_index: usize,
    entries: Vec<MoveListEntry>,
}

impl MoveList {
    /// Lists the moves in `range` as the viewer may see them. Returns the number of cached entries
    /// that are unchanged, and the entries after them.
    pub fn update(&mut self, state: &Match, range: Range<usize>) -> (usize, &[MoveListEntry]) {
        let (session, viewer, first_index) = (state.session(), state.viewer(), range.start);
        if std::mem::replace(&mut self.first_index, first_index) != first_index {
            self.entries.clear();
        }
        let is_unchanged = |(index, cached_entry): &(usize, &MoveListEntry)| {
            session.moves().get(*index).is_some_and(|played_move| {
                let token =
                    (!session.view().is_hidden(*index, viewer)).then(|| played_move.token());
                (token, played_move.seat())
                    == (cached_entry.details.token.as_deref(), cached_entry.details.seat)
            })
        };
        let unchanged_count = (first_index..).zip(&self.entries).take_while(is_unchanged).count();
        self.entries.truncate(unchanged_count);
        for (move_count, details) in (first_index + unchanged_count + 1..)
            .zip(session.view().list_moves(first_index + unchanged_count..range.end, viewer))
        {
            let comment = state.game().tree.comment_after(move_count).into();
            self.entries.push(MoveListEntry { move_count, details, comment });
        }
        (unchanged_count, &self.entries[unchanged_count..])
    }
}
