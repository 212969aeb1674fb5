//! Game records: tags, then move tokens in the rulebook's notation.

mod comment;
mod export;
mod game;
pub mod link;
mod pgn_pdn;
mod players;
mod read;
mod replay;
mod scan;
#[doc(hidden)]
pub mod tree;
mod untagged;
mod write;

pub use export::Export;
pub use read::Reader;

use crate::error::Error;
use crate::record::tree::{MoveNode, MoveTree, NodeId};
use crate::text;

const MAX_TAGS: usize = 200;

/// The tags that determine the game and its start position.
const SETUP_TAGS: [&str; 7] =
    ["Game", "Options", "Position", "Revision", "FEN", "GameType", "Variant"];

/// One parsed game, whose moves have not been validated. `to_string` writes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    tags: Vec<Tag>,
    moves: MoveTree,
    /// The tree's main line, so that a replay can start anywhere in it.
    main_line: Vec<NodeId>,
    /// The first move is the second of its round, as in `12... Nf6`.
    starts_with_second_seat: bool,
    /// The main-line indices of the moves that follow a lone `N`.
    moves_after_lone_n: Vec<usize>,
    /// A result to write after the moves. The parser sets it only if it differs from the `Result`
    /// tag.
    closing_result: Option<&'static str>,
    /// The error that stopped parsing after the last move.
    error: Option<Error>,
    variation_count: usize,
    remark_count: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Tag {
    name: String,
    value: String,
    line: usize,
}

impl Record {
    /// The maximum size of one file, in bytes.
    pub const MOST_BYTES: usize = text::MAX_FILE_BYTES;

    /// The text of a file in UTF-8, UTF-16, Latin-1 or Windows-1252.
    pub fn decode(bytes: &[u8]) -> Result<String, Error> {
        text::decode(bytes)
    }

    /// Reads each game of `text` in order, continuing after an invalid one.
    pub fn read_all(text: &str) -> impl Iterator<Item = Result<Self, Error>> {
        Reader::new(text).map(|mut record| record.error.take().map_or(Ok(record), Err))
    }

    /// Reads a text that holds exactly one game.
    pub fn read(text: &str) -> Result<Self, Error> {
        let mut games = Self::read_all(text);
        let first_record =
            games.next().ok_or_else(|| Error::Record("there is no game in this text".into()))??;
        match games.next() {
            None => Ok(first_record),
            Some(Err(error)) => Err(error),
            Some(Ok(_)) => Err(Error::Record("this text holds more than one game".into())),
        }
    }

    /// The first game of `text`, and its first error. An unmatched closing bracket is skipped,
    /// where [`Record::read`] would stop.
    #[doc(hidden)]
    pub fn read_lenient(text: &str) -> Option<(Self, Option<Error>)> {
        let mut record = Reader::new_lenient(text).next()?;
        let error = record.error.take();
        Some((record, error))
    }

    /// A tag's value. Its name may be in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.find_tag(name).map(|tag| tag.value.as_str())
    }

    pub fn set_tag(&mut self, name: &str, value: &str) {
        self.remove_tag(name);
        self.tags.push(Tag { name: name.into(), value: value.into(), line: 0 });
    }

    #[doc(hidden)]
    pub fn remove_tag(&mut self, name: &str) {
        self.tags.retain(|tag| !tag.name.eq_ignore_ascii_case(name));
        self.closing_result.take_if(|_| name.eq_ignore_ascii_case("Result"));
    }

    /// Each tag's name and value, in order.
    #[doc(hidden)]
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|tag| (tag.name.as_str(), tag.value.as_str()))
    }

    /// The tags that determine neither the game nor its start position.
    #[doc(hidden)]
    pub fn descriptive_tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags()
            .filter(|(name, _)| !is_one_of(name, &SETUP_TAGS) && !is_one_of(name, &["SetUp"]))
    }

    /// The moves of the main line.
    pub fn tokens(&self) -> impl Iterator<Item = &str> {
        self.main_line.iter().map(|&node| self.moves[node].token.as_str())
    }

    /// The move tree, with its comments, glyphs and variations.
    #[doc(hidden)]
    pub fn moves(&self) -> &MoveTree {
        &self.moves
    }

    #[doc(hidden)]
    pub fn set_moves(&mut self, moves: MoveTree) {
        self.main_line = moves.main_line().collect();
        (self.moves, self.variation_count, self.remark_count) = (moves, 0, 0);
        self.moves_after_lone_n.clear();
    }

    /// Adds a move to the main line.
    fn push_move(&mut self, token: &str) -> NodeId {
        let node = self.moves.add(self.last_node(), token);
        self.main_line.push(node);
        node
    }

    fn main_line_move(&self, index: usize) -> Option<&MoveNode> {
        self.main_line.get(index).map(|&node| &self.moves[node])
    }

    fn last_node(&self) -> NodeId {
        self.main_line.last().copied().unwrap_or(NodeId::START)
    }

    /// What a replay skips, besides comments: "2 variations skipped". The record retains it.
    pub fn skipped(&self) -> Option<String> {
        let mut parts = Vec::new();
        for (count, noun) in [(self.variation_count, "variation"), (self.remark_count, "remark")] {
            if count > 0 {
                parts.push(format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
            }
        }
        (!parts.is_empty()).then(|| parts.join(" and ") + " skipped")
    }

    fn find_tag(&self, name: &str) -> Option<&Tag> {
        self.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    /// Replaces the token of the main line's move at `index`.
    pub(crate) fn set_main_line_token(&mut self, index: usize, token: &str) {
        self.moves[self.main_line[index]].token = token.into();
    }
}

fn is_one_of(name: &str, names: &[&str]) -> bool {
    names.iter().any(|candidate| candidate.eq_ignore_ascii_case(name))
}
