//! Study fixtures.

use xenoboard_client::analysis::{Study, StudyLoader};
use xenoboard_rules::tree::NodeId;

pub const CHESS_HEADER: &str = "[Game \"nuclear\"]\n[Options \"pawns=inert\"]\n\n";

pub fn load_study(text: &str) -> (Study, Vec<String>) {
    let (study, errors) = StudyLoader::from_text(text).unwrap().finish();
    (study, errors.iter().map(ToString::to_string).collect())
}

#[track_caller]
pub fn load_chess_study(moves: &str) -> Study {
    let (study, errors) = load_study(&format!("{CHESS_HEADER}{moves}"));
    assert_eq!(errors, [""; 0]);
    study
}

/// Every move in outline order, with its depth, NAGs and comment.
pub fn snapshot_tree(study: &Study) -> Vec<String> {
    let format_node = |node: NodeId, depth: usize| {
        let move_node = &study.tree()[node];
        let comment_words: Vec<_> = move_node.comment.split_whitespace().collect();
        format!("{depth} {} {:?} {}", move_node.token, move_node.glyphs, comment_words.join(" "))
    };
    study.outline().iter().map(|item| format_node(item.node, item.depth)).collect()
}
