//! Previews unplayed moves. It uses their input targets and never their effects, which could reveal
//! a secret.

use super::session_view::SessionView;
use crate::game::EffectSink;
use crate::presentation;
use crate::presentation::{InputTarget, STOP_CHOICE, Shape};
use crate::session::token;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MovePreview {
    pub marks: Vec<Shape>,
    /// What to select, such as "a2 to a3, then Slasher".
    pub description: String,
}

impl SessionView<'_> {
    /// Previews `tokens` as played after the first `move_count` moves. `None` if one is illegal.
    /// After a partial move it previews the remainder, and the first token must continue that move.
    pub fn preview_moves(self, move_count: usize, tokens: &[String]) -> Option<MovePreview> {
        let mut position =
            self.session.history.position_at(self.session.step_count_after(move_count));
        let layout = position.as_presentation().build_layout();
        let (mut marks, mut phrases) = (String::new(), Vec::new());
        let is_current = move_count == self.session.moves().len();
        let mut played_steps = self.session.step_count_after(move_count)..if is_current {
            self.step_count()
        } else {
            0
        };
        for token in tokens {
            let mut named_targets: Vec<(InputTarget, String)> = Vec::new();
            for action in token::parse_token(&position, token).ok()? {
                let targets = match played_steps.next() {
                    Some(step) if self.session.history.action_at(step) != Some(action) => {
                        return None;
                    }
                    Some(_) => Vec::new(),
                    None => position
                        .as_presentation()
                        .input_sequences(action)
                        .into_iter()
                        .next()
                        .unwrap_or_default(),
                };
                for (index, target) in targets.iter().enumerate() {
                    let name = match target {
                        InputTarget::Cell(cell) => layout.cell(*cell).name.clone(),
                        InputTarget::Edge(edge) => layout.edges[*edge].name.clone(),
                        InputTarget::Choice(name) => {
                            position
                                .as_presentation()
                                .describe_choice(&targets[..index], name)
                                .label
                        }
                    };
                    named_targets.push((target.clone(), name));
                }
                position = position.apply_action(action, &mut EffectSink::disabled());
            }
            named_targets.dedup();
            for group in named_targets.chunk_by(|(left_target, _), (right_target, _)| {
                left_target.cell().is_some() && right_target.cell().is_some()
            }) {
                let names: Vec<_> = group.iter().map(|(_, name)| name.as_str()).collect();
                if !matches!(group[0].0, InputTarget::Choice(_)) {
                    marks += &format!("{} {} ", names[0], names.join(">"));
                }
                phrases.push(names.join(" to "));
            }
        }
        if phrases.is_empty() && is_current && self.session.current_position().is_mid_move() {
            phrases.push(
                self.session
                    .current_position()
                    .as_presentation()
                    .describe_choice(&[], STOP_CHOICE)
                    .label,
            );
        }
        let description =
            if phrases.is_empty() { tokens.join(" ") } else { phrases.join(", then ") };
        Some(MovePreview { marks: presentation::parse_marks(&layout, &marks).ok()?, description })
    }
}
