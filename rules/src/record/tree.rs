//! A move tree: a main line, variations, comments and glyphs. It is independent of the rules.

/// A node of a [`MoveTree`]: the start, or the position after one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

impl NodeId {
    pub const START: Self = Self(0);
}

/// A move and its annotations. The start node has no token, and may have a comment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveNode {
    pub token: String,
    /// The move number to write before it.
    pub number: Option<usize>,
    /// The line of the text that it was read from, or 0.
    pub source_line: usize,
    /// A comment that opens a variation, before its first move.
    pub leading_comment: String,
    pub comment: String,
    /// PGN's numeric annotation glyphs: 1 is `!`, and 2 is `?`.
    pub glyphs: Vec<u8>,
    parent: NodeId,
    children: Vec<NodeId>,
}

/// Nodes are never deallocated, so a [`NodeId`] stays valid. A node's first child is its main move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveTree {
    /// Each comes after its parent.
    nodes: Vec<MoveNode>,
}

impl Default for MoveTree {
    fn default() -> Self {
        Self { nodes: vec![MoveNode::default()] }
    }
}

impl MoveTree {
    /// How many moves it holds, in all its lines.
    pub fn move_count(&self) -> usize {
        self.nodes.len() - 1
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        (node != NodeId::START).then(|| self[node].parent)
    }

    /// The main move first, and then the variations.
    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self[node].children
    }

    pub fn child(&self, node: NodeId, token: &str) -> Option<NodeId> {
        self.children(node).iter().copied().find(|&child| self[child].token == token)
    }

    /// Adds a move after those that `parent` already has.
    pub fn add(&mut self, parent: NodeId, token: &str) -> NodeId {
        let node = NodeId(self.nodes.len());
        self.nodes.push(MoveNode { token: token.into(), parent, ..MoveNode::default() });
        self[parent].children.push(node);
        node
    }

    /// Makes a move the main one among its siblings.
    pub fn promote(&mut self, node: NodeId) {
        let parent = self[node].parent;
        let siblings = &mut self[parent].children;
        if let Some(index) = siblings.iter().position(|&sibling| sibling == node) {
            siblings.remove(index);
            siblings.insert(0, node);
        }
    }

    /// Drops a move, and all that follow it.
    pub fn remove(&mut self, node: NodeId) {
        let parent = self[node].parent;
        self[parent].children.retain(|&child| child != node);
    }

    /// Drops every move that follows a node.
    pub fn truncate_after(&mut self, node: NodeId) {
        self[node].children.clear();
    }

    /// The main moves that follow a node.
    pub fn line_after(&self, node: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        let get_main_child = |&node: &NodeId| self.children(node).first().copied();
        std::iter::successors(get_main_child(&node), get_main_child)
    }

    pub fn main_line(&self) -> impl Iterator<Item = NodeId> + Clone {
        self.line_after(NodeId::START)
    }

    /// Adds the moves that only `source_tree` has, as variations, and its annotations where this
    /// tree has none.
    pub fn merge(&mut self, source_tree: &Self) {
        let mut node_map = vec![NodeId::START; source_tree.nodes.len()];
        let mut stack = vec![NodeId::START];
        while let Some(source_node) = stack.pop() {
            let target_node = node_map[source_node.0];
            self[target_node].merge_annotations(&source_tree[source_node]);
            for &child in source_tree.children(source_node) {
                let token = &source_tree[child].token;
                node_map[child.0] =
                    self.child(target_node, token).unwrap_or_else(|| self.add(target_node, token));
                stack.push(child);
            }
        }
    }
}

impl MoveNode {
    fn merge_annotations(&mut self, source_node: &Self) {
        self.number = self.number.or(source_node.number);
        for (target, source) in [
            (&mut self.leading_comment, &source_node.leading_comment),
            (&mut self.comment, &source_node.comment),
        ] {
            if target.is_empty() {
                target.clone_from(source);
            }
        }
        if self.glyphs.is_empty() {
            self.glyphs.clone_from(&source_node.glyphs);
        }
    }
}

impl std::ops::Index<NodeId> for MoveTree {
    type Output = MoveNode;

    fn index(&self, node: NodeId) -> &MoveNode {
        &self.nodes[node.0]
    }
}

impl std::ops::IndexMut<NodeId> for MoveTree {
    fn index_mut(&mut self, node: NodeId) -> &mut MoveNode {
        &mut self.nodes[node.0]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build_tree(line: &str) -> MoveTree {
        let mut tree = MoveTree::default();
        line.split(' ').fold(NodeId::START, |node, token| tree.add(node, token));
        tree
    }

    fn collect_main_line_tokens(tree: &MoveTree) -> Vec<&str> {
        tree.main_line().map(|node| &*tree[node].token).collect()
    }

    #[test]
    fn merged_line_is_a_variation_until_promoted() {
        let (mut target, mut source) = (build_tree("a b c"), build_tree("a x y"));
        let first_node = target.child(NodeId::START, "a").unwrap();
        source[first_node].comment = "Theirs".into();
        target.merge(&source);
        target.merge(&source);
        assert_eq!(
            (collect_main_line_tokens(&target), target.move_count()),
            (vec!["a", "b", "c"], 5)
        );
        assert_eq!(target[first_node].comment, "Theirs");
        target.promote(target.child(first_node, "x").unwrap());
        assert_eq!(
            (collect_main_line_tokens(&target), target.move_count()),
            (vec!["a", "x", "y"], 5)
        );
    }
}
