//! Evaluates tip conditions against what the seat to move can see.

use std::cell::OnceCell;

use super::condition::{Condition, Predicate, matches_glob};
use crate::dyn_position::DynPosition;
use crate::game::{Effect, EffectSink, MotionKind, Seat};
use crate::geometry::Cell;
use crate::presentation::description::trace_effects;
use crate::presentation::{InputTarget, Layout, Viewer};
use crate::session::Session;
use crate::view::{Intent, MoveInput};

/// No tip condition needs a later turn than this, so counting stops here.
const MAX_COUNTED_TURNS: usize = 100;

/// An action that is available, or that was just played.
struct ActionInfo {
    notation: String,
    /// The name and cell of each of its effects.
    effects: Vec<(&'static str, Cell)>,
    /// The board code of the piece that moves first.
    piece_code: String,
    /// The next cell to select, for an available action.
    next_cell: Option<Cell>,
}

pub struct TipContext<'a> {
    session: &'a Session,
    input: &'a MoveInput,
    seat: Seat,
    /// The 1-based number of the seat's current turn.
    turn_number: usize,
    /// The step at which that turn began.
    turn_start_step: usize,
    board: Vec<(Cell, String)>,
    layout: OnceCell<Layout>,
    available_actions: OnceCell<Vec<ActionInfo>>,
    recent_actions: OnceCell<Vec<ActionInfo>>,
}

/// `Some` if a condition holds, with the cell that it refers to, if any.
type ConditionMatch = Option<Option<Cell>>;

impl<'a> TipContext<'a> {
    pub fn new(session: &'a Session, input: &'a MoveInput) -> Option<Self> {
        let (seat, current_step) = (session.turn().seat()?, session.view().step_count());
        let current_turn = session
            .view()
            .iter_turns_backwards(current_step)
            .next()
            .filter(|span| span.seat == Some(seat));
        let turn_start_step = current_turn.map_or(current_step, |span| span.steps.start);
        let earlier_turns = session
            .view()
            .iter_turns_backwards(turn_start_step)
            .filter(|span| span.seat == Some(seat));
        let turn_number = 1 + earlier_turns.take(MAX_COUNTED_TURNS).count();
        // During a secret set-up, the position contains the opponent's hidden pieces.
        let board = if input.draft_scene.is_some() {
            Vec::new()
        } else {
            list_board_codes(&**session.current_position())
        };
        let (layout, available_actions, recent_actions) = Default::default();
        Some(Self {
            session,
            input,
            seat,
            turn_number,
            turn_start_step,
            board,
            layout,
            available_actions,
            recent_actions,
        })
    }

    /// If all `conditions` hold: the first cell that any of them refers to.
    pub fn match_all(&self, conditions: &[Condition]) -> ConditionMatch {
        conditions.iter().try_fold(None, |cell, condition| match self.match_condition(condition) {
            result if condition.is_negated => result.is_none().then_some(cell),
            result => Some(cell.or(result?)),
        })
    }

    fn match_condition(
        &self,
        Condition { predicate, arguments: [argument, second_argument], .. }: &Condition,
    ) -> ConditionMatch {
        let (session, input, position) =
            (self.session, self.input, self.session.current_position());
        let (selection, is_mid_move) = (input.selector.selection(), input.is_mid_move());
        let is_idle = selection.is_empty() && !is_mid_move && input.draft_scene.is_none();
        let to_condition_match = |is_true: bool| is_true.then_some(None);
        let is_choice = |target: &InputTarget| matches!(target, InputTarget::Choice(name) if matches_glob(argument, name));
        let find_piece = |filter: &dyn Fn(Cell) -> bool| {
            let candidates = self
                .board
                .iter()
                .filter(|(cell, code)| matches_glob(argument, code) && filter(*cell));
            candidates
                .map(|(cell, _)| *cell)
                .min_by_key(|&cell| self.distance_from_centre(cell))
                .map(Some)
        };
        let get_owner = |cell| position.as_presentation().owner_at(cell);
        match predicate {
            Predicate::Option => {
                let is_known = session.game().options().any(|option| option.key == argument);
                to_condition_match(is_known && matches_glob(second_argument, session.options.value(argument)))
            }
            Predicate::Seat => to_condition_match(matches_glob(argument, &self.seat.to_string())),
            Predicate::Turn => to_condition_match(argument.parse().is_ok_and(|min_turn: usize| self.turn_number >= min_turn)),
            Predicate::Start => to_condition_match(is_idle && self.turn_start_step == session.view().step_count()),
            Predicate::Idle => to_condition_match(is_idle),
            Predicate::Drafting => to_condition_match(input.draft_scene.is_some()),
            Predicate::Selected if is_mid_move || selection.len() != 1 => None,
            Predicate::Moving if !is_mid_move => None,
            Predicate::Selected | Predicate::Moving => find_piece(&|cell| input.selected_cell() == Some(cell)),
            Predicate::ChoiceSelected => to_condition_match(selection.iter().any(is_choice)),
            Predicate::ChoiceAvailable => to_condition_match(input.selector.next_targets().iter().any(|(target, _)| {
                is_choice(target)
                    && !matches!(target, InputTarget::Choice(name) if input.describe_choice(name).is_secondary)
            })),
            Predicate::ActionAvailable => find_action(self.available_actions.get_or_init(|| self.list_available_actions()), argument, second_argument),
            Predicate::ActionPlayed => {
                find_action(self.recent_actions.get_or_init(|| self.list_recent_actions()), argument, second_argument)
            }
            Predicate::OwnPiece => find_piece(&|cell| get_owner(cell) == Some(self.seat)),
            Predicate::OpponentPiece => find_piece(&|cell| get_owner(cell).is_some_and(|owner| owner != self.seat)),
            Predicate::AnyPiece => find_piece(&|_| true),
            Predicate::Threatened => {
                let threatened_cells = session.view().find_threatened_cells(session.view().step_count(), self.seat);
                find_piece(&|cell| threatened_cells.contains(&cell))
            }
            Predicate::Alarm => {
                let alert_cells = position.as_presentation().build_scene(Viewer::Seat(self.seat)).alert_cells;
                let is_own_or_empty = |&cell: &Cell| get_owner(cell).is_none_or(|owner| owner == self.seat);
                alert_cells.into_iter().find(is_own_or_empty).map(Some)
            }
            Predicate::Fact => position.as_description().find_fact(argument).map(Some),
            Predicate::Cell => position.parse_cell(argument).map(Some),
        }
    }

    /// Central pieces are preferred: a tooltip beside one has room and covers no other piece.
    fn distance_from_centre(&self, cell: Cell) -> i32 {
        let layout = self
            .layout
            .get_or_init(|| self.session.current_position().as_presentation().build_layout());
        (layout.cell(cell).centre - layout.centre()).length()
    }

    /// The actions that the current selection can lead to.
    fn list_available_actions(&self) -> Vec<ActionInfo> {
        let (selector, mut actions) = (&self.input.selector, Vec::new());
        for option in selector.options() {
            if let (Intent::PlayAction(action), Some(remaining_targets)) =
                (&option.value, option.targets.strip_prefix(selector.selection()))
            {
                let next_cell = remaining_targets.iter().find_map(InputTarget::cell);
                actions.push(ActionInfo {
                    next_cell,
                    ..describe_action(&**self.session.current_position(), &self.board, *action)
                });
            }
        }
        actions
    }

    /// The public actions of other seats and of chance since this seat's last turn, latest first.
    fn list_recent_actions(&self) -> Vec<ActionInfo> {
        let (history, mut actions) = (&self.session.history, Vec::new());
        let turns = self
            .session
            .view()
            .iter_turns_backwards(self.turn_start_step)
            .take(self.session.seats());
        let turns = turns.take_while(|span| span.seat != Some(self.seat));
        for step in turns.flat_map(|span| span.steps.rev()) {
            let previous_position = history.position_at(step);
            let action = history
                .action_at(step)
                .filter(|&action| previous_position.secret_owner(action).is_none());
            actions.extend(action.map(|action| {
                describe_action(&*previous_position, &list_board_codes(&*previous_position), action)
            }));
            previous_position.release_action_cache();
        }
        actions
    }
}

fn list_board_codes(position: &dyn DynPosition) -> Vec<(Cell, String)> {
    let board = position.to_setup().board.into_iter();
    board.filter_map(|(name, code)| Some((position.parse_cell(&name)?, code))).collect()
}

fn describe_action(
    previous_position: &dyn DynPosition,
    board: &[(Cell, String)],
    action: usize,
) -> ActionInfo {
    let (mut recorded_effects, mut effects) = (EffectSink::recording(), Vec::new());
    let mut first_move: Option<(Cell, Cell)> = None;
    previous_position.apply_action(action, &mut recorded_effects);
    trace_effects(&recorded_effects.into_vec(), &mut |effect, _| {
        effects.push(match effect {
            Effect::Move { from, to, motion: motion_kind } => {
                let is_pushed =
                    first_move.is_some_and(|(_, first_destination)| first_destination == from);
                first_move.get_or_insert((from, to));
                match motion_kind {
                    _ if is_pushed => ("push", to),
                    MotionKind::Slide => ("slide", to),
                    MotionKind::Leap => ("leap", to),
                    MotionKind::Wrap(..) => ("wrap", to),
                }
            }
            Effect::Capture(cell) | Effect::Convert(cell) => ("capture", cell),
            Effect::Remove(cell) => ("remove", cell),
            Effect::Change(cell) => ("change", cell),
            Effect::Appear(cell) => ("appear", cell),
            Effect::Blast(cell) => ("blast", cell),
            Effect::Flash(cell) => ("flash", cell),
            _ => return,
        });
    });
    let moved_piece =
        board.iter().find(|(cell, _)| first_move.is_some_and(|(from, _)| from == *cell));
    let code = moved_piece.map(|(_, code)| code.clone()).unwrap_or_default();
    ActionInfo {
        notation: previous_position.format_action(action),
        effects,
        piece_code: code,
        next_cell: None,
    }
}

/// The first action whose piece matches `piece_pattern`, and whose effect or notation matches
/// `pattern`.
fn find_action(actions: &[ActionInfo], pattern: &str, piece_pattern: &str) -> ConditionMatch {
    actions.iter().filter(|action| matches_glob(piece_pattern, &action.piece_code)).find_map(
        |action| {
            let effect = action
                .effects
                .iter()
                .find(|(name, _)| pattern.split('|').any(|alternative| alternative == *name));
            let cell = effect.or(action.effects.first()).map(|(_, cell)| *cell);
            (effect.is_some() || matches_glob(pattern, &action.notation))
                .then_some(action.next_cell.or(cell))
        },
    )
}
