//! A record in the form that other programs read.

use super::{Record, comment, is_one_of};
use crate::catalogue::{CHESS, DRAUGHTS};
use crate::error::Error;
use crate::game::Seat;
use crate::record::tree::{MoveTree, NodeId};
use crate::session::{Move, MoveKind, Session};
use crate::text::word::DRAW_RESULT;

/// PGN's Seven Tag Roster except `Result`, each with its default value.
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// A file's text and extension.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    pub text: String,
    pub extension: &'static str,
}

impl Record {
    /// Validates the main line and exports the game: standard chess as PGN, standard checkers as
    /// PDN, and any other game as a record.
    #[doc(hidden)]
    pub fn export(&self) -> Result<Export, Error> {
        let final_session = self.replay()?;
        let is_draughts = DRAUGHTS.matches_game(final_session.game(), &final_session.options);
        let record =
            if is_draughts || CHESS.matches_game(final_session.game(), &final_session.options) {
                self.to_standard_format(final_session, is_draughts)
            } else {
                // A closing result separates a game without moves from the next in a file.
                let closing_result = self.closing_result.or(self.tagged_result()).or(Some("*"));
                Self { closing_result, ..self.clone() }
            };
        Ok(Export { text: record.to_string(), extension: if is_draughts { "pdn" } else { "pgn" } })
    }

    fn to_standard_format(&self, mut session: Session, is_draughts: bool) -> Self {
        let tagged_result = self.tagged_result().filter(|_| self.closing_result.is_none());
        let result = format_result(&session).or(tagged_result).unwrap_or("*");
        let is_timeout = session.moves().last().is_some_and(Move::is_timeout);
        session.rewind(0);
        let starts_with_second_seat =
            session.current_position().turn().seat() == Some(Seat::SECOND);
        let mut record = Self { starts_with_second_seat, ..Self::default() };
        for (name, default_value) in ROSTER {
            let value = self.tag(name).filter(|value| !value.is_empty());
            record.set_tag(name, value.unwrap_or(default_value));
        }
        record.set_tag("Result", result);
        if is_timeout {
            record.set_tag("Termination", "time forfeit");
        }
        if is_draughts {
            record.set_tag("GameType", "21");
        } else if let Some(variant) = self.tag("Variant") {
            // Other programs recognise few other `Variant` values for standard chess.
            let is_standard_name = is_one_of(variant, &["From Position"]);
            record.set_tag("Variant", if is_standard_name { variant } else { "Standard" });
        }
        let move_number = self.first_move_number();
        if session.start_position().is_some() {
            record.set_tag("SetUp", "1");
            record.set_tag(
                "FEN",
                &session
                    .current_position()
                    .format_standard_position(move_number)
                    .unwrap_or_default(),
            );
        }
        for (name, value) in self.descriptive_tags() {
            let name = name.replace('-', "_");
            if record.tag(&name).is_none() {
                record.set_tag(&name, value);
            }
        }
        let move_number = if session.start_position().is_some() { move_number } else { 1 };
        record.set_moves(self.to_standard_moves(
            &mut session,
            move_number,
            starts_with_second_seat,
        ));
        Self { closing_result: Some(result), ..record }
    }

    /// The number of the first move, by the FEN or else by the moves.
    fn first_move_number(&self) -> usize {
        let fen_number =
            self.read_setup_tag("FEN").and_then(|fen| fen.split(' ').nth(5)?.parse().ok());
        let number = fen_number.or_else(|| self.main_line_move(0)?.number).unwrap_or(1);
        number.clamp(1, u16::MAX.into())
    }

    /// The move tree in standard notation. Moves that it cannot express become comments.
    fn to_standard_moves(
        &self,
        session: &mut Session,
        move_number: usize,
        starts_with_second_seat: bool,
    ) -> MoveTree {
        let (source_tree, mut tree) = (&self.moves, MoveTree::default());
        tree[NodeId::START].comment.clone_from(&source_tree[NodeId::START].comment);
        // Each unvisited node, its parent in the new tree, and its depth.
        let first_child = source_tree.children(NodeId::START).first();
        let mut stack = Vec::from_iter(first_child.map(|&node| (node, NodeId::START, 0)));
        while let Some((node, parent, depth)) = stack.pop() {
            let (source_node, siblings) = (
                &source_tree[node],
                source_tree.children(source_tree.parent(node).unwrap_or_default()),
            );
            let alternatives = if siblings[0] == node { &siblings[1..] } else { &[] };
            session.rewind(depth);
            let is_legal = session.play(&source_node.token).is_ok();
            if !is_legal || session.moves()[depth].kind == MoveKind::Resignation {
                let previous_node = tree.children(parent).first().copied().unwrap_or(parent);
                let text = &mut tree[previous_node].comment;
                if is_legal {
                    comment::append_text(text, &source_node.leading_comment);
                    comment::append_text(text, &source_node.comment);
                }
                for &unplayed_node in
                    if is_legal { alternatives } else { std::slice::from_ref(&node) }
                {
                    comment::append_text(text, &self.format_line_as_comment(unplayed_node));
                }
                continue;
            }
            let new_id = tree.add(parent, &format_last_move(session, depth));
            let (new_node, ply) = (&mut tree[new_id], depth + usize::from(starts_with_second_seat));
            new_node.number = (depth == 0 || ply % 2 == 0).then_some(move_number + ply / 2);
            (new_node.leading_comment, new_node.comment) =
                (source_node.leading_comment.clone(), source_node.comment.clone());
            new_node.glyphs.clone_from(&source_node.glyphs);
            stack.extend(
                alternatives
                    .iter()
                    .rev()
                    .map(|&alternative_node| (alternative_node, parent, depth)),
            );
            stack.extend(
                source_tree
                    .children(node)
                    .first()
                    .map(|&child_node| (child_node, new_id, depth + 1)),
            );
        }
        tree
    }
}

fn format_result(session: &Session) -> Option<&'static str> {
    Some(match session.outcome()?.winners().next() {
        None => DRAW_RESULT,
        Some(Seat::FIRST) => "1-0",
        Some(_) => "0-1",
    })
}

/// The move at index `depth`, in standard notation.
fn format_last_move(session: &Session, depth: usize) -> String {
    let history = &session.history;
    let format_step = |step_index| {
        history.position_at(step_index).format_standard_action(history.action_at(step_index)?)
    };
    (session.step_count_after(depth)..history.step_count()).filter_map(format_step).collect()
}
