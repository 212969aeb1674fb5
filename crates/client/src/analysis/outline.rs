//! A move tree flattened into a list, in PGN order.

use xenoboard_rules::tree::{MoveTree, NodeId};

/// PGN's numeric annotation glyphs (NAGs) for a move, with their symbols and meanings.
pub const MOVE_NAGS: [(u8, &str, &str); 6] = [
    (3, "!!", "Brilliant"),
    (1, "!", "Good"),
    (5, "!?", "Interesting"),
    (6, "?!", "Dubious"),
    (2, "?", "Mistake"),
    (4, "??", "Blunder"),
];
/// The NAGs that evaluate a position.
const POSITION_NAGS: [(u8, &str); 8] =
    [(10, "="), (13, "∞"), (14, "+="), (15, "=+"), (16, "±"), (17, "∓"), (18, "+−"), (19, "−+")];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OutlineItem {
    pub node: NodeId,
    /// The variation nesting depth.
    pub depth: usize,
    /// The move starts a variation, or resumes a line after one.
    pub is_line_start: bool,
    pub round: usize,
}

pub fn format_nags(nags: &[u8]) -> String {
    let format_nag = |&nag: &u8| {
        let move_symbol = MOVE_NAGS.iter().find(|entry| entry.0 == nag).map(|entry| entry.1.into());
        let find_position_symbol = || {
            POSITION_NAGS.iter().find(|entry| entry.0 == nag).map(|entry| format!(" {}", entry.1))
        };
        move_symbol.or_else(find_position_symbol).unwrap_or_else(|| format!(" ${nag}"))
    };
    nags.iter().map(format_nag).collect()
}

/// The first item is the root.
pub fn build_outline(tree: &MoveTree) -> Vec<OutlineItem> {
    let root_item = OutlineItem { node: NodeId::START, depth: 0, is_line_start: true, round: 0 };
    let (mut items, mut stack) = (Vec::new(), vec![(root_item, 0)]);
    while let Some((item, previous_round)) = stack.pop() {
        items.push(item);
        let OutlineItem { node, depth, round, .. } = item;
        let siblings = tree.parent(node).map_or(&[][..], |parent| tree.children(parent));
        let variations = siblings.strip_prefix(&[node]).unwrap_or_default();
        let create_entry = |node: NodeId, depth, is_line_start, previous_round| {
            (
                OutlineItem {
                    node,
                    depth,
                    is_line_start,
                    round: tree[node].number.unwrap_or(previous_round),
                },
                previous_round,
            )
        };
        stack.extend(
            tree.children(node)
                .first()
                .map(|&next_node| create_entry(next_node, depth, !variations.is_empty(), round)),
        );
        stack.extend(
            variations
                .iter()
                .rev()
                .map(|&variation| create_entry(variation, depth + 1, true, previous_round)),
        );
    }
    items
}
