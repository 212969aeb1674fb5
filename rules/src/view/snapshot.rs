//! A read-only view of one position of a session.

use super::session_view::SessionView;
use std::rc::Rc;

use crate::dyn_position::DynPosition;
use crate::game::{Effect, EffectSink, Seat, Setup, SetupField, Turn};
use crate::geometry::Cell;
use crate::presentation::{Frame, Layout, NextGame, Piece, Scene, Viewer, animation, announcement};
use crate::session::Step;

#[derive(Clone)]
pub struct Snapshot(pub(crate) Rc<dyn DynPosition>);

impl Snapshot {
    pub fn build_layout(&self) -> Layout {
        self.0.as_presentation().build_layout()
    }

    pub fn build_scene(&self, viewer: Viewer) -> Scene {
        self.0.as_presentation().build_scene(viewer)
    }

    /// The turn according to the position alone: only the session tracks repetition, or a
    /// resignation that ended the game.
    pub fn turn(&self) -> Turn {
        self.0.turn()
    }

    pub fn is_mid_move(&self) -> bool {
        self.0.is_mid_move()
    }

    /// Whether the seat to move is arranging a secret set-up.
    pub fn is_drafting(&self) -> bool {
        self.0.as_presentation().build_draft(&[], 0).is_some()
    }

    pub fn piece_from_code(&self, code: &str) -> Option<Piece> {
        self.0.as_presentation().piece_from_code(code)
    }

    pub fn owner_at(&self, cell: Cell) -> Option<Seat> {
        self.0.as_presentation().owner_at(cell)
    }

    pub fn palette_codes(&self) -> Vec<String> {
        self.0.as_presentation().palette_codes()
    }

    pub fn fields(&self) -> &'static [SetupField] {
        self.0.setup_fields()
    }

    pub fn setup(&self) -> Setup {
        self.0.to_setup()
    }
}

/// One action as a viewer sees it happen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transition {
    pub frames: Vec<Frame>,
    pub announcements: Vec<String>,
}

/// A *step* is one action, or a resignation after which play continues. Step 0 is the start.
impl SessionView<'_> {
    /// The texts of the game's default theme, each overriding those before it.
    pub fn colours(self) -> &'static [&'static str] {
        self.session.current_position().as_presentation().colours()
    }

    pub fn step_count(self) -> usize {
        self.session.history.step_count()
    }

    pub fn step_count_after(self, move_count: usize) -> usize {
        self.session.step_count_after(move_count)
    }

    pub fn snapshot(self, step: usize) -> Snapshot {
        Snapshot(self.session.history.position_at(step))
    }

    /// How the position at `step` came from the one before.
    pub fn build_transition(self, step: usize, viewer: Viewer) -> Transition {
        let (old_position, new_position) =
            (self.session.history.position_at(step - 1), self.session.history.position_at(step));
        let (old_presentation, new_presentation) =
            (old_position.as_presentation(), new_position.as_presentation());
        let (old_scene, new_scene) =
            (old_presentation.build_scene(viewer), new_presentation.build_scene(viewer));
        let frames =
            animation::build_frames(&old_scene, &new_scene, &self.collect_effects(step, viewer));
        let mut announcements = Vec::new();
        match self.session.history.step_at(step - 1) {
            Step::Action(action) => {
                announcements.extend(old_presentation.announce_action(action, viewer));
                announcements.extend(announcement::describe_frames(
                    &frames,
                    &new_presentation.build_layout(),
                ));
                announcements.extend(announcement::describe_eliminations(&old_scene, &new_scene));
            }
            Step::Resignation(seat) => announcements.push(announcement::describe_resignation(
                &old_scene,
                &new_scene,
                seat,
                self.session.is_timeout_at(step),
            )),
        }
        announcements
            .extend(new_scene.notice.filter(|notice| Some(notice) != old_scene.notice.as_ref()));
        Transition { frames, announcements }
    }

    /// The cells touched by the last seat to have moved something, up to `step`.
    pub fn find_last_move_cells(self, step: usize, viewer: Viewer) -> Vec<Cell> {
        /// Enough for any turn, and a bound on a long run of passes.
        const MAX_STEPS: usize = 80;
        let (mut cells, mut mover) = (Vec::new(), None);
        for step in (1..=step).rev().take(MAX_STEPS) {
            let seat = self.session.history.position_at(step - 1).turn().seat();
            let get_effect_cells = |effect: &Effect| match *effect {
                Effect::Move { from, to, .. } => vec![from, to],
                Effect::Appear(cell)
                | Effect::Change(cell)
                | Effect::Flash(cell)
                | Effect::Remove(cell) => vec![cell],
                _ => Vec::new(),
            };
            if seat.is_some() && mover.is_some() && seat != mover && !cells.is_empty() {
                break;
            }
            let effects = self.collect_effects(step, viewer);
            cells.extend(effects.iter().flat_map(get_effect_cells));
            mover = seat.or(mover);
            // The board rotated, so earlier effects refer to different cells.
            if effects.iter().any(|effect| matches!(effect, Effect::Rotate(_))) {
                break;
            }
        }
        cells
    }

    /// How a multi-game match continues after this game is over.
    pub fn next_game(self) -> Option<NextGame> {
        self.session
            .current_position()
            .as_presentation()
            .configure_next_game(self.session.outcome()?)
    }

    fn collect_effects(self, step: usize, viewer: Viewer) -> Vec<Effect> {
        let (previous_position, mut effects) =
            (self.session.history.position_at(step - 1), EffectSink::recording());
        let owner = self
            .session
            .history
            .action_at(step - 1)
            .and_then(|action| previous_position.secret_owner(action));
        if owner.is_none_or(|owner| viewer.can_see_secrets_of(owner)) {
            self.session.history.step_at(step - 1).apply_to(&*previous_position, &mut effects);
        }
        previous_position.release_action_cache();
        effects.into_vec()
    }
}
