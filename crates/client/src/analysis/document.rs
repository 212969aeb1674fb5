//! The analysis document: a move tree with a cursor, and its edit operations.

use std::collections::VecDeque;

use xenoboard_match::count_matching_moves;
use xenoboard_rules::presentation::Viewer;
use xenoboard_rules::tree::{MoveNode, MoveTree, NodeId};
use xenoboard_rules::{Error, Record, Session, link};

use crate::analysis::annotation::Annotation;
use crate::analysis::outline;
use crate::analysis::outline::{MOVE_NAGS, OutlineItem};

pub const MAX_STUDY_MOVES: usize = 20_000;
/// The maximum number of moves in the undo history, summed over its copies of the tree.
const MAX_HISTORY_MOVES: usize = 100_000;
const MAX_UNDO_STEPS: usize = 200;
/// The link tag that holds the whole record text, since a link's own moves have no comments.
pub const STUDY_LINK_TAG: &str = "Study";

pub struct Study {
    /// The record's tags.
    header: Record,
    tree: MoveTree,
    outline: Vec<OutlineItem>,
    /// The moves that lead to the cursor.
    path: Vec<NodeId>,
    session: Session,
    undo_stack: VecDeque<(MoveTree, NodeId)>,
    redo_stack: Vec<(MoveTree, NodeId)>,
    /// The move whose comment is being typed. All of that typing is one undo step.
    editing_node: Option<NodeId>,
    /// Incremented on each change to the tree, and on each cursor movement, respectively.
    pub(crate) edit_version: u64,
    pub(crate) cursor_version: u64,
}

/// The move number to write before the last move of `session`, which is a child of `parent`.
pub fn compute_move_number(tree: &MoveTree, parent: NodeId, session: &Session) -> Option<usize> {
    let (last_move, earlier_moves) = session.moves().split_last()?;
    let seat = last_move.seat().filter(|_| !last_move.is_termination())?;
    let previous_seat = earlier_moves
        .iter()
        .rev()
        .filter(|played_move| !played_move.is_termination())
        .find_map(|played_move| played_move.seat());
    let mut ancestors = std::iter::successors(Some(parent), |&node| tree.parent(node));
    previous_seat
        .is_none_or(|previous_seat| seat < previous_seat)
        .then(|| 1 + ancestors.find_map(|node| tree[node].number).unwrap_or(0))
}

impl Study {
    /// Every move of `tree` must be legal, and in the session's canonical notation.
    pub(crate) fn from_validated(
        mut start_session: Session,
        tags: &Record,
        tree: MoveTree,
    ) -> Self {
        start_session.rewind(0);
        let mut header = start_session.record();
        tags.descriptive_tags().for_each(|(name, value)| header.set_tag(name, value));
        Self {
            header,
            outline: outline::build_outline(&tree),
            tree,
            path: Vec::new(),
            session: start_session,
            undo_stack: VecDeque::new(),
            redo_stack: Vec::new(),
            editing_node: None,
            edit_version: 0,
            cursor_version: 0,
        }
    }

    pub fn new(start_session: Session) -> Self {
        Self::from_validated(start_session, &Record::default(), MoveTree::default())
    }

    /// The game at the cursor.
    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn tree(&self) -> &MoveTree {
        &self.tree
    }

    pub fn outline(&self) -> &[OutlineItem] {
        &self.outline
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.header.tag(name)
    }

    pub fn edit_version(&self) -> u64 {
        self.edit_version
    }

    pub fn cursor(&self) -> NodeId {
        self.path.last().copied().unwrap_or(NodeId::START)
    }

    /// The cursor's index in the outline.
    pub fn outline_index(&self) -> usize {
        self.outline.iter().position(|item| item.node == self.cursor()).unwrap_or(0)
    }

    pub fn current_node(&self) -> &MoveNode {
        &self.tree[self.cursor()]
    }

    pub fn annotation(&self) -> Annotation {
        Annotation::parse(&self.current_node().comment)
    }

    /// A move with its annotation glyphs: `a2-a3!?`.
    pub fn format_move(&self, node: NodeId) -> String {
        [self.tree[node].token.as_str(), &outline::format_nags(&self.tree[node].glyphs)].concat()
    }

    pub fn to_record(&self) -> Record {
        let mut record = self.header.clone();
        record.set_moves(self.tree.clone());
        record
    }

    /// The value of the `study=` URL parameter.
    pub fn to_link_code(&self) -> Result<String, Error> {
        let mut envelope = Record::default();
        envelope.set_tag("Game", self.session.game().id);
        envelope.set_tag(STUDY_LINK_TAG, &self.to_record().to_string());
        link::pack(&envelope)
    }

    pub fn go_to_node(&mut self, node: NodeId) {
        let mut path: Vec<_> =
            std::iter::successors(Some(node), |&node| self.tree.parent(node)).collect();
        path.pop();
        path.reverse();
        // Undo restores a tree in which the same id may denote another move.
        let tokens = path.iter().map(|&node| &self.tree[node].token);
        let common_length = count_matching_moves(self.session.moves(), tokens);
        self.session.rewind(common_length);
        for &node in &path[common_length..] {
            let is_legal = self.session.play(&self.tree[node].token).is_ok();
            assert!(is_legal, "a study's moves are validated when they are added");
        }
        (self.path, self.editing_node) = (path, None);
        self.cursor_version += 1;
    }

    pub fn go_to_index(&mut self, outline_index: usize) {
        self.outline
            .get(outline_index)
            .map(|item| item.node)
            .into_iter()
            .for_each(|node| self.go_to_node(node));
    }

    /// Moves along the cursor's line, clamped to its ends.
    pub fn move_cursor_by(&mut self, move_offset: isize) {
        let ancestor = self
            .path
            .len()
            .saturating_sub(move_offset.unsigned_abs())
            .checked_sub(1)
            .map(|last_index| self.path[last_index]);
        let node = match move_offset {
            ..0 => ancestor.unwrap_or(NodeId::START),
            _ => self
                .tree
                .line_after(self.cursor())
                .take(move_offset as usize)
                .last()
                .unwrap_or(self.cursor()),
        };
        self.go_to_node(node);
    }

    /// Moves to the next or previous alternative to the current move, wrapping round.
    pub fn go_to_sibling(&mut self, direction: isize) {
        let Some(siblings) =
            self.tree.parent(self.cursor()).map(|parent| self.tree.children(parent))
        else {
            return;
        };
        let sibling_index = siblings.iter().position(|&node| node == self.cursor()).unwrap_or(0);
        self.go_to_node(
            siblings
                [(sibling_index as isize + direction).rem_euclid(siblings.len() as isize) as usize],
        );
    }

    fn apply_edit(&mut self, edit_tree: impl FnOnce(&mut MoveTree)) {
        self.undo_stack.push_back((self.tree.clone(), self.cursor()));
        while self.undo_stack.len()
            > MAX_UNDO_STEPS.min(1 + MAX_HISTORY_MOVES / (1 + self.tree.move_count()))
        {
            self.undo_stack.pop_front();
        }
        edit_tree(&mut self.tree);
        (self.redo_stack, self.editing_node) = (Vec::new(), None);
        self.mark_changed();
    }

    fn mark_changed(&mut self) {
        self.outline = outline::build_outline(&self.tree);
        self.edit_version += 1;
    }

    /// Follows the child for `token`, or appends it as the last child.
    pub fn play(&mut self, token: &str) -> Result<(), Error> {
        let parent = self.cursor();
        self.session.play(token)?;
        self.cursor_version += 1;
        let token = self.session.moves()[self.path.len()].token().to_owned();
        if self.tree.child(parent, &token).is_none() {
            if self.outline.len() > MAX_STUDY_MOVES {
                self.session.rewind(self.path.len());
                return Err(Error::Record("an analysis holds at most 20,000 moves".into()));
            }
            let move_number = compute_move_number(&self.tree, parent, &self.session);
            self.apply_edit(|tree| {
                let node = tree.add(parent, &token);
                tree[node].number = move_number;
            });
        }
        self.path.extend(self.tree.child(parent, &token));
        self.editing_node = None;
        Ok(())
    }

    /// The first move of the variation that contains the cursor.
    fn find_variation_start(&self) -> Option<NodeId> {
        let is_main_line = |&node: &NodeId| {
            self.tree.parent(node).is_some_and(|parent| self.tree.children(parent)[0] == node)
        };
        self.path.iter().rev().copied().find(|node| !is_main_line(node))
    }

    pub fn is_in_variation(&self) -> bool {
        self.find_variation_start().is_some()
    }

    /// Swaps the variation with the line that it branches from.
    pub fn promote_variation(&mut self) {
        self.find_variation_start()
            .into_iter()
            .for_each(|node| self.apply_edit(|tree| tree.promote(node)));
    }

    /// Deletes the move at the cursor and its subtree.
    pub fn delete_move(&mut self) {
        let node = self.cursor();
        if let Some(parent) = self.tree.parent(node) {
            self.apply_edit(|tree| tree.remove(node));
            self.go_to_node(parent);
        }
    }

    /// A move has at most one move NAG. Setting the same one again removes it.
    pub fn toggle_nag(&mut self, nag: u8) {
        let node = self.cursor();
        if node != NodeId::START {
            self.apply_edit(|tree| {
                let nags = &mut tree[node].glyphs;
                let was_present = nags.contains(&nag);
                nags.retain(|existing_nag| MOVE_NAGS.iter().all(|entry| entry.0 != *existing_nag));
                nags.splice(0..0, (!was_present).then_some(nag));
            });
        }
    }

    pub fn edit_annotation(&mut self, edit: impl FnOnce(&mut Annotation)) {
        let (node, mut annotation) = (self.cursor(), self.annotation());
        edit(&mut annotation);
        if annotation != self.annotation() {
            self.apply_edit(|tree| tree[node].comment = annotation.to_comment());
        }
    }

    /// Sets the comment's text during typing.
    pub fn set_comment_text(&mut self, text: &str) {
        let (node, mut annotation, edit_version) =
            (self.cursor(), self.annotation(), self.edit_version);
        if self.editing_node == Some(node) {
            annotation.text = text.into();
            self.tree[node].comment = annotation.to_comment();
            self.edit_version += 1;
        } else {
            self.edit_annotation(|annotation| annotation.text = text.into());
            self.editing_node = (self.edit_version != edit_version).then_some(node);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo_stack.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo_stack.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(previous_state) = self.undo_stack.pop_back() {
            let current_state = self.restore_state(previous_state);
            self.redo_stack.push(current_state);
        }
    }

    pub fn redo(&mut self) {
        if let Some(next_state) = self.redo_stack.pop() {
            let current_state = self.restore_state(next_state);
            self.undo_stack.push_back(current_state);
        }
    }

    fn restore_state(&mut self, (tree, cursor): (MoveTree, NodeId)) -> (MoveTree, NodeId) {
        let current_state = (std::mem::replace(&mut self.tree, tree), self.cursor());
        self.mark_changed();
        self.go_to_node(cursor);
        current_state
    }

    /// The token and description of each move that cannot be entered on the board: every chance
    /// outcome, or a forced move.
    pub fn list_offboard_moves(&self) -> Vec<(String, String)> {
        let (mut tokens, mut scratch_session, depth) =
            (self.session.list_chance_tokens(), self.session.clone(), self.path.len());
        if let Some(forced_intent) =
            self.session.view().move_input().and_then(|input| input.automatic_intent().cloned())
        {
            forced_intent.apply_to(&mut scratch_session);
            tokens.extend(
                scratch_session.moves().get(depth).map(|played_move| played_move.token().into()),
            );
        }
        let describe_token = |token: String| {
            scratch_session.rewind(depth);
            scratch_session.play(&token).ok()?;
            Some((
                token,
                scratch_session.view().list_moves_from(depth, Viewer::All).pop()?.description,
            ))
        };
        tokens.into_iter().filter_map(describe_token).collect()
    }
}
