//! Validates every line of a record in batches, so that a large one never blocks the main thread.

use xenoboard_rules::tree::{MoveTree, NodeId};
use xenoboard_rules::{Error, Record, Session, link};

use crate::analysis::annotation::Annotation;
use crate::analysis::document::{MAX_STUDY_MOVES, STUDY_LINK_TAG, Study, compute_move_number};
use crate::analysis::outline;
use crate::storage::MOVES_PER_BATCH;

const MAX_TEXT_BYTES: usize = 2_000_000;
const MAX_REPORTED_ERRORS: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StudyError {
    #[error(transparent)]
    Record(#[from] Error),
    #[error("there is no game in this text")]
    Empty,
    #[error("an analysis holds at most 20,000 moves, in 2 MB of text")]
    TooLarge,
}

/// Whether `record` has anything that a plain replay would not show: a variation, a NAG or a
/// drawing.
pub fn is_annotated(record: &Record) -> bool {
    let tree = record.moves();
    outline::build_outline(tree).iter().any(|item| {
        item.depth > 0
            || !tree[item.node].glyphs.is_empty()
            || Annotation::parse(&tree[item.node].comment).has_drawings()
    })
}

pub struct StudyLoader {
    record: Record,
    session: Session,
    tree: MoveTree,
    /// The moves still to be played: the node in `record`, the parent in `tree`, and the depth.
    pending_nodes: Vec<(NodeId, NodeId, usize)>,
    /// The errors in the text. The valid part still loads.
    pub errors: Vec<Error>,
}

impl StudyLoader {
    pub fn from_text(text: &str) -> Result<Self, StudyError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(StudyError::TooLarge);
        }
        let (record, error) = Record::read_lenient(text).ok_or(StudyError::Empty)?;
        // The unparsed part may have been a tag that defines the game.
        if let Some(error) = error.clone().filter(|_| record.moves().move_count() == 0) {
            return Err(error.into());
        }
        Ok(Self { errors: Vec::from_iter(error), ..Self::new(record)? })
    }

    pub fn from_code(code: &str) -> Result<Self, StudyError> {
        let record = link::unpack(code)?;
        record.tag(STUDY_LINK_TAG).map(Self::from_text).unwrap_or_else(|| Self::new(record))
    }

    pub fn new(record: Record) -> Result<Self, StudyError> {
        if record.moves().move_count() > MAX_STUDY_MOVES {
            return Err(StudyError::TooLarge);
        }
        let (session, mut tree) = (record.start()?, MoveTree::default());
        tree[NodeId::START].comment.clone_from(&record.moves()[NodeId::START].comment);
        let mut loader =
            Self { record, session, tree, pending_nodes: Vec::new(), errors: Vec::new() };
        loader.push_children(NodeId::START, NodeId::START, 0);
        Ok(loader)
    }

    fn push_children(&mut self, source_id: NodeId, node: NodeId, depth: usize) {
        let children = self.record.moves().children(source_id).iter().rev();
        self.pending_nodes.extend(children.map(|&child| (child, node, depth)));
    }

    /// Processes one batch. Returns whether moves remain.
    pub fn process_batch(&mut self) -> bool {
        for _ in 0..MOVES_PER_BATCH {
            let Some((source_id, parent, depth)) = self.pending_nodes.pop() else { break };
            let source_node = &self.record.moves()[source_id];
            self.session.rewind(depth);
            if let Err(error) = self.session.play(&source_node.token) {
                // The illegal line becomes a comment on the move that it was an alternative to.
                let comment_node = self.tree.children(parent).first().copied().unwrap_or(parent);
                append_comment(
                    &mut self.tree[comment_node].comment,
                    &self.record.format_line_as_comment(source_id),
                );
                self.errors.extend(
                    (self.errors.len() < MAX_REPORTED_ERRORS)
                        .then(|| error.with_line(source_node.source_line)),
                );
                continue;
            }
            let (token, move_number) = (
                self.session.moves()[depth].token(),
                compute_move_number(&self.tree, parent, &self.session),
            );
            // A variation may start with the same move as the line that it branches from.
            let node =
                self.tree.child(parent, token).unwrap_or_else(|| self.tree.add(parent, token));
            let target_node = &mut self.tree[node];
            target_node.number = move_number;
            append_comment(&mut target_node.leading_comment, &source_node.leading_comment);
            append_comment(&mut target_node.comment, &source_node.comment);
            if target_node.glyphs.is_empty() {
                target_node.glyphs.clone_from(&source_node.glyphs);
            }
            self.push_children(source_id, node, depth + 1);
        }
        !self.pending_nodes.is_empty()
    }

    pub fn finish(mut self) -> (Study, Vec<Error>) {
        while self.process_batch() {}
        (Study::from_validated(self.session, &self.record, self.tree), self.errors)
    }
}

fn append_comment(comment: &mut String, appended_text: &str) {
    let separator = if comment.is_empty() || appended_text.is_empty() { "" } else { " " };
    comment.extend([separator, appended_text]);
}
