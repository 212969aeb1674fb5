//! The move list, filtered for each viewer.

use super::session_view::SessionView;
use crate::game::Seat;
use crate::presentation::description::{MoveLabel, TurnFormatter, TurnSummary, capitalise};
use crate::presentation::{Figure, Layout, Viewer};
use crate::session::MoveKind;

/// A move as one viewer's move list shows it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MoveListItem {
    /// `None` if it is secret from the viewer.
    pub token: Option<String>,
    pub notation: String,
    /// For players: "Slasher b2–f6, takes 2".
    pub description: String,
    /// The piece, card or die.
    pub figure: Option<Figure>,
    pub seat: Option<Seat>,
    /// The number of the round that it opens, if it opens one.
    pub round: Option<usize>,
}

impl SessionView<'_> {
    /// Whether a seat chose this move: it is not chance, a manual event, or forced.
    pub fn is_decision(self, index: usize) -> bool {
        let previous_position =
            self.session.history.position_at(self.session.step_count_after(index));
        match self.session.moves()[index].kind {
            MoveKind::Play => {
                previous_position.legal_action_count() > 1
                    || previous_position
                        .as_presentation()
                        .input_sequences(0)
                        .iter()
                        .all(|targets| !targets.is_empty())
            }
            kind => kind == MoveKind::Resignation,
        }
    }

    pub fn is_chance(self, index: usize) -> bool {
        self.session.moves()[index].kind == MoveKind::Chance
    }

    /// Whether the move at `index` is currently hidden from `viewer`.
    pub fn is_hidden(self, index: usize, viewer: Viewer) -> bool {
        self.session.moves()[index].secret_owner.is_some_and(|owner| {
            !viewer.can_see_secrets_of(owner)
                && !self.session.current_position().are_secrets_revealed()
                && self.session.outcome().is_none()
        })
    }

    /// Whether anything was hidden from some seat after `move_count` moves.
    pub fn had_secrets(self, move_count: usize) -> bool {
        if move_count == self.session.moves().len() && self.session.outcome().is_some() {
            return false;
        }
        let snapshot = self.snapshot(self.session.step_count_after(move_count));
        self.session.first_secret_index.is_some_and(|index| index < move_count)
            && !snapshot.0.are_secrets_revealed()
            || snapshot.build_scene(Viewer::Public) != snapshot.build_scene(Viewer::All)
    }

    /// The round in which the moves in `range` began, and their notation.
    pub fn format_turn(self, range: std::ops::Range<usize>) -> (usize, String) {
        let round =
            self.session.round_numbers().take(range.start + 1).flatten().last().unwrap_or(1);
        let items = self.list_moves(range, Viewer::All).into_iter();
        (round, items.map(|item| item.notation).collect::<Vec<_>>().join(" "))
    }

    /// The move list, from `first_index` on.
    pub fn list_moves_from(self, first_index: usize, viewer: Viewer) -> Vec<MoveListItem> {
        self.list_moves(first_index..self.session.moves().len(), viewer)
    }

    pub fn list_moves(self, range: std::ops::Range<usize>, viewer: Viewer) -> Vec<MoveListItem> {
        let layout = std::cell::LazyCell::new(|| {
            self.session.current_position().as_presentation().build_layout()
        });
        let create_item = |(index, round): (usize, Option<usize>)| {
            let (played_move, step) =
                (&self.session.moves()[index], self.session.step_count_after(index));
            let token = (!self.is_hidden(index, viewer)).then(|| played_move.token().to_owned());
            let MoveLabel { text: description, figure } = match token {
                Some(_) => self.describe_move(index, &layout),
                None => MoveLabel::from_text(
                    self.session.current_position().as_description().secret_move_text(),
                ),
            };
            let format_san = || {
                let previous_position = (played_move.end_step == step + 1)
                    .then(|| self.session.history.position_at(step))?;
                previous_position
                    .as_presentation()
                    .format_san(self.session.history.action_at(step)?)
            };
            let notation = token.as_ref().map_or_else(
                || "secret".into(),
                |token| format_san().unwrap_or_else(|| token.clone()),
            );
            self.session.history.position_at(step).release_action_cache();
            MoveListItem {
                token,
                notation,
                description: capitalise(description),
                figure,
                seat: played_move.seat(),
                round,
            }
        };
        self.session
            .round_numbers()
            .enumerate()
            .take(range.end)
            .skip(range.start)
            .map(create_item)
            .collect()
    }

    fn describe_move(self, index: usize, layout: &Layout) -> MoveLabel {
        let (played_move, step) =
            (&self.session.moves()[index], self.session.step_count_after(index));
        let Some(sequence) = self
            .collect_action_sequence(step..played_move.end_step)
            .filter(|sequence| !sequence.is_empty())
        else {
            return MoveLabel::from_text(match played_move.seat() {
                None => "Draw agreed",
                Some(_) if played_move.is_timeout() => "Out of time",
                Some(_) => "Resigned",
            });
        };
        let mover = played_move.seat().unwrap_or_default();
        let formatter = TurnFormatter {
            summary: &TurnSummary::default(),
            layout,
            mover,
            local_seat: None,
            seat_names: &[],
        };
        self.session.history.position_at(step).as_description().describe_move(&sequence, &formatter)
    }
}
