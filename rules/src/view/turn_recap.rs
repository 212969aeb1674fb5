//! Summarises the last turn, or a possible next turn, as board marks and one line of text.

use super::session_view::SessionView;
use std::ops::Range;

use super::move_marks::Painter;
use crate::game::{EffectSink, Seat};
use crate::presentation::description::{TurnFormatter, TurnSummary, capitalise};
use crate::presentation::{Shape, Viewer};
use crate::session::{MoveKind, token};

/// More moves than any turn has.
const MAX_MOVES_PER_TURN: usize = 40;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TurnRecap {
    /// Drawn over the board.
    pub marks: Vec<Shape>,
    pub description: String,
}

/// One seat's turn with the chance moves that followed it, or a manual event, or a resignation.
pub(crate) struct TurnSpan {
    pub steps: Range<usize>,
    pub seat: Option<Seat>,
}

impl SessionView<'_> {
    /// How a side wins, in one line of at most 46 characters.
    pub fn goal_text(self, seat: Option<Seat>) -> String {
        self.session.current_position().as_description().goal_text(seat)
    }

    /// The last turn up to `step`, which may be partial. `local_seat` is the only human player.
    /// With more than two seats, the recap covers every turn since that player's own.
    pub fn build_recap(self, step: usize, viewer: Viewer, local_seat: Option<Seat>) -> TurnRecap {
        let position = self.session.history.position_at(step);
        let (layout, scene) = (
            position.as_presentation().build_layout(),
            position.as_presentation().build_scene(viewer),
        );
        let seat_names: Vec<_> = scene.seats.iter().map(|seat| seat.name.clone()).collect();
        let is_occupied = |cell| scene.piece_at(cell).is_some();
        let (mut painter, empty_summary) =
            (Painter::new(&layout, &is_occupied), TurnSummary::default());
        let max_turns =
            if local_seat.is_some() && seat_names.len() > 2 { seat_names.len() } else { 1 };
        let mut best_turn: Option<(usize, String)> = None;
        for TurnSpan { steps, seat } in self.iter_turns_backwards(step).take(max_turns) {
            let is_local_turn = seat.is_some() && seat == local_seat;
            if is_local_turn && best_turn.is_some() {
                break;
            }
            let mover = seat.unwrap_or_default();
            let formatter = TurnFormatter {
                summary: &empty_summary,
                layout: &layout,
                mover,
                local_seat,
                seat_names: &seat_names,
            };
            let previous_position = self.session.history.position_at(steps.start);
            let (summary, description) = match self.collect_action_sequence(steps.clone()) {
                Some(sequence) => {
                    previous_position.as_description().describe_turn(&sequence, &formatter)
                }
                None if self.session.is_timeout_at(steps.end) => {
                    (TurnSummary::default(), format!("{} ran out of time", formatter.subject()))
                }
                None => (TurnSummary::default(), format!("{} resigned", formatter.subject())),
            };
            previous_position.release_action_cache();
            painter.paint(&summary);
            let priority = compute_priority(&summary, local_seat);
            if best_turn.as_ref().is_none_or(|(best_priority, _)| priority > *best_priority) {
                best_turn = Some((priority, description));
            }
            if is_local_turn {
                break;
            }
        }
        let description =
            best_turn.map(|(_, description)| capitalise(description)).unwrap_or_default();
        TurnRecap { marks: painter.shapes, description }
    }

    /// What `seat` would lose to the unplayed turn `reply`. `None` if it is illegal, or causes no
    /// loss that the seat could know of.
    pub fn describe_blunder(self, reply: &[String], seat: Seat) -> Option<TurnRecap> {
        let loss = self.describe_loss(reply, seat, "your")?;
        Some(TurnRecap { description: format!("That loses {}.", loss.description), ..loss })
    }

    /// Like [`Self::describe_blunder`], with only the noun phrase: "the game", "two cubes", or one
    /// piece after `possessive`.
    pub fn describe_loss(
        self,
        reply: &[String],
        seat: Seat,
        possessive: &str,
    ) -> Option<TurnRecap> {
        let start = self.session.current_position().redact_for_seat(seat);
        let (mut position, mut sequence) = (start.clone(), Vec::new());
        self.session.turn().seat()?;
        for token in reply {
            for action in token::parse_token(&position, token).ok()? {
                if position.secret_owner(action).is_some() {
                    return None;
                }
                sequence.push(action);
                position = position.apply_action(action, &mut EffectSink::disabled());
            }
        }
        sequence.first()?;
        let (layout, mover, empty_summary) =
            (start.as_presentation().build_layout(), start.turn().seat()?, TurnSummary::default());
        let formatter = TurnFormatter {
            summary: &empty_summary,
            layout: &layout,
            mover,
            local_seat: None,
            seat_names: &[],
        };
        let (summary, _) = start.as_description().describe_turn(&sequence, &formatter);
        let is_defeat = position
            .turn()
            .outcome()
            .is_some_and(|outcome| !outcome.is_draw() && !outcome.is_won_by(seat));
        let losses: Vec<_> = summary.losses_of(seat).collect();
        let loss_text = match losses[..] {
            _ if is_defeat || position.is_eliminated(seat) && !start.is_eliminated(seat) => {
                "the game".into()
            }
            [] => return None,
            [loss] => format!("{possessive} {}", loss.piece.noun),
            _ => format!(
                "{} {}",
                format_number_word(losses.len()),
                start.as_description().pieces_noun()
            ),
        };
        let is_occupied = |cell| start.as_presentation().owner_at(cell).is_some();
        let mut painter = Painter::new(&layout, &is_occupied);
        painter.paint(&summary.into_preview(seat));
        Some(TurnRecap { marks: painter.shapes, description: loss_text })
    }

    /// The actions of some steps, unless one is a resignation.
    pub(super) fn collect_action_sequence(self, steps: Range<usize>) -> Option<Vec<usize>> {
        steps.map(|step| self.session.history.action_at(step)).collect()
    }

    /// The turns up to a step, the latest first.
    pub(crate) fn iter_turns_backwards(self, step: usize) -> impl Iterator<Item = TurnSpan> {
        std::iter::successors(self.find_turn_ending_at(step), move |later_turn| {
            self.find_turn_ending_at(later_turn.steps.start)
        })
    }

    fn find_turn_ending_at(self, end_step: usize) -> Option<TurnSpan> {
        let mut span = TurnSpan { steps: end_step.checked_sub(1)?..end_step, seat: None };
        let last_index =
            self.session.moves().partition_point(|played_move| played_move.end_step < end_step);
        for index in (0..=last_index).rev().take(MAX_MOVES_PER_TURN) {
            // An index past the last move is the partial move.
            let played_move = self
                .session
                .moves()
                .get(index)
                .map(|played_move| (played_move.kind, played_move.seat()));
            match played_move.unwrap_or((MoveKind::Play, self.session.turn().seat())) {
                (MoveKind::Chance, _) if span.seat.is_some() => continue,
                (MoveKind::Chance, _) => {}
                (MoveKind::Play, seat) if span.seat.is_none() || span.seat == seat => {
                    span.seat = seat;
                }
                (_, seat) if index == last_index => return Some(TurnSpan { seat, ..span }),
                _ => break,
            }
            span.steps.start = self.session.step_count_after(index);
        }
        Some(span)
    }
}

/// Ranks a turn: first by the local seat's losses, then by all losses and moves, then by changed
/// cells.
fn compute_priority(summary: &TurnSummary, local_seat: Option<Seat>) -> usize {
    let local_loss_count = local_seat.map_or(0, |local_seat| summary.losses_of(local_seat).count());
    1_000 * local_loss_count
        + 4 * summary.losses.len()
        + summary.paths.len().min(2)
        + summary.changed_cells.len().min(1)
}

fn format_number_word(count: usize) -> String {
    const NUMBER_WORDS: [&str; 8] =
        ["two", "three", "four", "five", "six", "seven", "eight", "nine"];
    NUMBER_WORDS.get(count - 2).map_or_else(|| count.to_string(), |&word| word.into())
}
