//! Move input: turns selected targets into a session's actions.

use super::Snapshot;
use super::session_view::SessionView;
use crate::game::EffectSink;
use crate::geometry::Cell;
use crate::hash::compute_stable_hash;
use crate::presentation::{
    ActionPreview, ChoiceButton, InputOption, InputTarget, MoveSelector, STOP_CHOICE,
    SUGGEST_CHOICE, Scene, SelectionResult, Viewer,
};
use crate::session::Session;

/// The choice that commits a complete draft, which ends a secret set-up.
pub const READY_CHOICE: &str = "ready";
/// Represents a cleared draft, since an empty token list means an unedited one.
const EMPTY_DRAFT_TOKEN: &str = "empty";

/// The command that a complete selection produces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    PlayAction(usize),
    /// Change the draft of a set-up to this.
    EditDraft(Vec<usize>),
    /// Play the draft.
    CommitDraft(Vec<usize>),
}

/// The input state of the seat to move: the options in one position, and the current selection.
#[derive(Clone)]
pub struct MoveInput {
    snapshot: Snapshot,
    pub selector: MoveSelector<Intent>,
    /// While a secret set-up is being arranged, what its seat sees in place of the scene.
    pub draft_scene: Option<Scene>,
    draft: Vec<usize>,
    active_cell: Option<Cell>,
    seed: u64,
}

impl MoveInput {
    fn new(snapshot: Snapshot, draft: &[usize], seed: u64) -> Self {
        let position = &snapshot.0;
        let mut options = Vec::new();
        let draft_scene =
            if let Some(draft_state) = position.as_presentation().build_draft(draft, seed) {
                options.extend(draft_state.edits.into_iter().map(|(targets, draft)| InputOption {
                    targets,
                    value: Intent::EditDraft(draft),
                }));
                if draft_state.is_complete {
                    options.push(InputOption {
                        targets: vec![InputTarget::choice(READY_CHOICE)],
                        value: Intent::CommitDraft(draft.to_vec()),
                    });
                }
                Some(draft_state.scene)
            } else {
                for action in 0..position.legal_action_count() {
                    options.extend(
                        position.as_presentation().input_sequences(action).into_iter().map(
                            |targets| InputOption { targets, value: Intent::PlayAction(action) },
                        ),
                    );
                }
                None
            };
        let active_cell = position
            .is_mid_move()
            .then(|| snapshot.build_scene(Viewer::Public).active_cell)
            .flatten();
        Self {
            snapshot,
            selector: MoveSelector::new(options),
            draft_scene,
            draft: draft.to_vec(),
            active_cell,
            seed,
        }
    }

    /// Applies draft edits itself; any other intent is for [`Intent::apply_to`].
    pub fn select(&mut self, target: InputTarget) -> SelectionResult<Intent> {
        let result = self.selector.select(target);
        if let SelectionResult::Complete(Intent::EditDraft(draft)) = &result {
            *self = Self::new(self.snapshot.clone(), draft, compute_stable_hash(&[self.seed], &[]));
        }
        result
    }

    /// The draft of a set-up, as the moves that it would play.
    pub fn draft_tokens(&self) -> Vec<String> {
        if self.draft.is_empty() && self.draft_scene.is_some() {
            return vec![EMPTY_DRAFT_TOKEN.into()];
        }
        self.draft.iter().map(|&action| self.snapshot.0.format_action(action)).collect()
    }

    /// Restores a draft from `tokens`, skipping any that is not an available edit. An unedited
    /// draft starts with the game's suggestion, which is derived from the session's seed.
    pub fn resume_draft(&mut self, tokens: &[String]) {
        if tokens.is_empty() && self.draft_scene.is_some() {
            self.select(InputTarget::choice(SUGGEST_CHOICE));
        }
        for token in tokens {
            let is_adding_token = |option: &&InputOption<Intent>| match &option.value {
                Intent::EditDraft(draft) if draft.len() == self.draft.len() + 1 => {
                    draft.iter().any(|&action| self.snapshot.0.format_action(action) == *token)
                }
                _ => false,
            };
            if let Some(InputOption { value: Intent::EditDraft(draft), .. }) =
                self.selector.options().iter().find(is_adding_token).cloned()
            {
                *self = Self::new(self.snapshot.clone(), &draft, self.seed);
            }
        }
    }

    /// The cell of the piece that is selected, or in a partial move.
    pub fn selected_cell(&self) -> Option<Cell> {
        self.active_cell.or(self.selector.selection().first().and_then(InputTarget::cell))
    }

    pub fn is_mid_move(&self) -> bool {
        self.snapshot.is_mid_move()
    }

    /// An intent that needs no decision: the only legal action, or stopping where that wins.
    pub fn automatic_intent(&self) -> Option<&Intent> {
        let (position, stop_targets) = (&self.snapshot.0, [InputTarget::choice(STOP_CHOICE)]);
        let is_winning_stop = |option: &&InputOption<Intent>| match option.value {
            Intent::PlayAction(action)
                if position.is_mid_move() && option.targets == stop_targets =>
            {
                let outcome =
                    position.apply_action(action, &mut EffectSink::disabled()).turn().outcome();
                outcome.is_some_and(|outcome| outcome.winners().eq(position.turn().seat()))
            }
            _ => false,
        };
        let find_winning_stop =
            || self.selector.options().iter().find(is_winning_stop).map(|option| &option.value);
        self.selector.forced_value().or_else(find_winning_stop)
    }

    /// Whether a tap on `cell` is move input, rather than inspection of the board.
    pub fn handles_cell(&self, cell: Cell) -> bool {
        self.selected_cell().is_some()
            || !self.selector.selection().is_empty()
            || self.draft_scene.is_some()
            || self.is_own_piece(cell)
            || self.selector.is_next(&InputTarget::Cell(cell))
    }

    pub fn format_prompt(&self) -> String {
        self.snapshot.0.as_presentation().format_prompt(self.selector.selection())
    }

    pub fn describe_choice(&self, name: &str) -> ChoiceButton {
        self.snapshot.0.as_presentation().describe_choice(self.selector.selection(), name)
    }

    pub fn preview_intent(&self, intent: &Intent) -> ActionPreview {
        match *intent {
            Intent::PlayAction(action) => self.snapshot.0.as_presentation().preview_action(action),
            _ => ActionPreview::default(),
        }
    }

    /// The mover's pieces that have no move and are not a next target. During a partial move, that
    /// is all but the moving piece.
    pub fn find_blocked_cells(&self) -> Vec<Cell> {
        let is_blocked = |&cell: &Cell| {
            let target = InputTarget::Cell(cell);
            self.is_own_piece(cell)
                && self.active_cell != Some(cell)
                && !self.selector.starts_sequence(&target)
                && !self.selector.is_next(&target)
        };
        let pieces = self.snapshot.build_scene(Viewer::Public).pieces;
        let cells = pieces.into_iter().map(|(cell, _)| cell);
        cells.filter(|_| self.draft_scene.is_none()).filter(is_blocked).collect()
    }

    fn is_own_piece(&self, cell: Cell) -> bool {
        self.snapshot.0.as_presentation().owner_at(cell) == self.snapshot.turn().seat()
    }

    /// Which rule stops the piece on `from` from moving, at all or to `to`.
    pub fn explain_illegal_move(&self, from: Cell, to: Option<Cell>) -> Option<String> {
        match self.active_cell {
            Some(active_cell) if active_cell != from && self.is_own_piece(from) => {
                let name = &self.snapshot.build_layout().cells[active_cell.index()].name;
                Some(format!("The piece on {name} must finish its move first."))
            }
            _ => self.snapshot.0.illegal_move_reason(from, to),
        }
    }

    /// Why an unavailable target is rejected.
    pub fn explain_rejection(&self, rejected_target: &InputTarget) -> Option<String> {
        let (position, selection) = (&self.snapshot.0, self.selector.selection());
        position.as_presentation().explain_rejection(selection, rejected_target).or_else(|| match (
            self.active_cell,
            selection,
            rejected_target.cell()?,
        ) {
            (Some(from), [], to) | (None, &[InputTarget::Cell(from)], to) if from != to => {
                position.illegal_move_reason(from, Some(to))
            }
            (None, [], from) => position.illegal_move_reason(from, None),
            _ => None,
        })
    }
}

impl SessionView<'_> {
    /// The move input for the seat to move, if there is one.
    pub fn move_input(self) -> Option<MoveInput> {
        self.session.turn().seat()?;
        Some(MoveInput::new(
            self.snapshot(self.step_count()),
            &[],
            compute_stable_hash(&[self.session.seed(), self.step_count() as u64], &[]),
        ))
    }
}

impl Intent {
    /// Plays this intent at the current position of `session`.
    pub fn apply_to(&self, session: &mut Session) {
        match self {
            Intent::PlayAction(action) => session.apply_action(*action),
            Intent::EditDraft(_) => {}
            Intent::CommitDraft(draft) => {
                let tokens: Vec<_> = draft
                    .iter()
                    .map(|&action| session.current_position().format_action(action))
                    .collect();
                for token in tokens {
                    session.play(&token).expect("a complete draft is legal");
                }
            }
        }
    }
}
