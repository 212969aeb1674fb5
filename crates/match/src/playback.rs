//! Animates the board up to the current game state, one keyframe at a time, with sounds and
//! announcements.

use std::rc::Rc;

use xenoboard_rules::presentation::{Cell, Cue, Frame, MotionKind, PieceAnimation, Viewer};
use xenoboard_rules::view::Transition;

use crate::clock::Millis;
use crate::command::{Command, Sound};
use crate::game::Game;
use crate::player::Player;

/// The delay before a bot's turn, which lets the player refocus on the board.
const TURN_DELAY_MS: Millis = 280;
/// The same delay with reduced motion.
const REDUCED_MOTION_TURN_DELAY_MS: Millis = 60;
/// The same delay in a guided game, long enough to read the summary of one's own move.
const GUIDED_TURN_DELAY_MS: Millis = 800;
/// The time to read about a step that has no animation.
const TEXT_ONLY_STEP_MS: Millis = 450;
/// Applies to earlier turns only. The latest turn is never truncated.
const MAX_EARLIER_ANNOUNCEMENTS: usize = 24;

#[derive(Default)]
pub struct Playback {
    /// The displayed step, or the step that the queued frames lead to.
    step: usize,
    /// The move count of the earlier position being viewed. With `None`, playback follows the game.
    seek_target: Option<usize>,
    frame: Option<Rc<Frame>>,
    /// The remaining keyframes, in reverse order.
    queued_frames: Vec<Frame>,
    busy_until: Option<Millis>,
    is_turn_delay_done: bool,
    /// The cell whose piece was dragged to its destination, and so needs no slide animation.
    dropped_cell: Option<Cell>,
    /// The sentences since a human last started a move.
    announcements: Vec<String>,
    /// The index in `announcements` at which the latest turn starts.
    latest_turn_index: usize,
    /// The announcement does not describe a move, so it must be displayed as well as read aloud.
    is_status_message: bool,
    board_version: u32,
    pub is_motion_reduced: bool,
}

impl Playback {
    pub fn step(&self) -> usize {
        self.step
    }

    pub fn seek_target(&self) -> Option<usize> {
        self.seek_target
    }

    pub fn frame(&self) -> Option<&Rc<Frame>> {
        self.frame.as_ref()
    }

    /// Changes whenever the displayed position does.
    pub fn board_version(&self) -> u32 {
        self.board_version
    }

    pub fn wake_at(&self) -> Option<Millis> {
        self.busy_until
    }

    /// The sentences, and the index of the latest turn's first sentence.
    pub fn announcements(&self) -> (&[String], usize) {
        (&self.announcements, self.latest_turn_index)
    }

    pub fn is_at_latest(&self, game: &Game) -> bool {
        self.step == game.session().view().step_count() && self.seek_target.is_none()
    }

    /// Displays `step` without animation, and follows the game from there.
    pub fn jump_to_step(&mut self, step: usize) {
        let (announcements, board_version) =
            (std::mem::take(&mut self.announcements), self.board_version + 1);
        let Self { latest_turn_index, is_status_message, is_motion_reduced, .. } = *self;
        *self = Self {
            step,
            announcements,
            latest_turn_index,
            is_status_message,
            board_version,
            is_motion_reduced,
            ..Self::default()
        };
    }

    /// Stops playback after `move_count` moves.
    pub fn set_seek_target(&mut self, move_count: Option<usize>) {
        self.seek_target = move_count;
    }

    pub fn set_dropped_cell(&mut self, cell: Option<Cell>) {
        self.dropped_cell = cell;
    }

    pub fn clear_announcements(&mut self) {
        (self.announcements, self.latest_turn_index, self.is_status_message) =
            (Vec::new(), 0, false);
    }

    pub fn is_status_message(&self) -> bool {
        self.is_status_message
    }

    pub fn show_message(&mut self, sentence: String) {
        self.announce(sentence);
        self.is_status_message = true;
    }

    /// For screen readers only, since the board already shows it.
    pub fn announce(&mut self, sentence: String) {
        self.is_status_message = false;
        // A screen reader announces only changes, so a repeated sentence gets an invisible suffix.
        let is_repeat = self.announcements.first() == Some(&sentence);
        (self.announcements, self.latest_turn_index) =
            (vec![sentence + if is_repeat { "\u{a0}" } else { "" }], 0);
    }

    pub fn advance(
        &mut self,
        game: &Game,
        viewer: Viewer,
        now: Millis,
        commands: &mut Vec<Command>,
    ) {
        let session = game.session();
        let target_step = self.seek_target.map_or(session.view().step_count(), |move_count| {
            session.view().step_count_after(move_count)
        });
        self.busy_until.take_if(|deadline| *deadline <= now);
        while self.busy_until.is_none() {
            self.frame = None;
            let delay_ms = if let Some(frame) = self.queued_frames.pop() {
                if !self.is_motion_reduced || self.queued_frames.is_empty() {
                    commands.push(Command::PlaySound(Sound::Keyframe(frame.cue)));
                }
                let duration_ms = get_frame_duration(&frame);
                self.frame = Some(Rc::new(frame));
                if self.is_motion_reduced { 0 } else { duration_ms }
            } else if self.step >= target_step {
                return;
            } else if self.needs_turn_delay(game)
                && !std::mem::replace(&mut self.is_turn_delay_done, true)
            {
                self.compute_turn_delay(game)
            } else {
                let is_text_only = self.begin_step(game, viewer);
                if self.step == session.view().step_count() && session.outcome().is_some() {
                    commands.push(Command::PlaySound(Sound::GameOver));
                }
                if is_text_only && !self.is_motion_reduced { TEXT_ONLY_STEP_MS } else { 0 }
            };
            self.busy_until = (delay_ms > 0).then_some(now + delay_ms);
        }
    }

    /// The player whose turn starts with the next step, if that step starts a turn.
    fn find_turn_start_player(&self, game: &Game) -> Option<Player> {
        let get_mover = |step| game.session().view().snapshot(step).turn().seat();
        let seat = get_mover(self.step)?;
        let previous_mover = (0..self.step).rev().find_map(get_mover);
        (previous_mover != Some(seat)).then(|| game.player(seat))
    }

    fn compute_turn_delay(&self, game: &Game) -> Millis {
        let last_mover = (0..self.step)
            .rev()
            .find_map(|step| game.session().view().snapshot(step).turn().seat());
        match self.is_motion_reduced {
            _ if game.is_guided && last_mover == game.sole_human() => GUIDED_TURN_DELAY_MS,
            true => REDUCED_MOTION_TURN_DELAY_MS,
            false => TURN_DELAY_MS,
        }
    }

    fn needs_turn_delay(&self, game: &Game) -> bool {
        self.seek_target.is_none()
            && self.find_turn_start_player(game).is_some_and(|player| player != Player::Human)
    }

    /// Returns whether the step has text but no frames.
    fn begin_step(&mut self, game: &Game, viewer: Viewer) -> bool {
        if std::mem::take(&mut self.is_status_message) {
            self.clear_announcements();
        }
        if self.find_turn_start_player(game).is_some() {
            self.announcements
                .drain(..self.announcements.len().saturating_sub(MAX_EARLIER_ANNOUNCEMENTS));
            self.latest_turn_index = self.announcements.len();
        }
        (self.step, self.board_version, self.is_turn_delay_done) =
            (self.step + 1, self.board_version + 1, false);
        let Transition { mut frames, announcements: mut sentences } =
            game.session().view().build_transition(self.step, viewer);
        let dropped_cell = self.dropped_cell.take();
        for piece in frames.iter_mut().take(1).flat_map(|frame| &mut frame.pieces) {
            if matches!(piece.animation, PieceAnimation::Move { from, .. } if Some(from) == dropped_cell)
            {
                piece.animation = PieceAnimation::Static;
            }
        }
        // A secret setup is many moves with the same sentence.
        if frames.is_empty() && self.announcements[self.latest_turn_index..].ends_with(&sentences) {
            sentences.clear();
        }
        let is_text_only = frames.is_empty() && !sentences.is_empty();
        self.announcements.extend(sentences);
        frames.reverse();
        self.queued_frames = frames;
        is_text_only
    }
}

/// These durations exceed those of the animations in style/motion.css.
fn get_frame_duration(frame: &Frame) -> Millis {
    let has_wrap_motion = frame.pieces.iter().any(|piece| {
        matches!(piece.animation, PieceAnimation::Move { kind: MotionKind::Wrap(..), .. })
    });
    match frame.cue {
        Cue::Roll => 950,
        Cue::Rotate => 720,
        _ if has_wrap_motion => 620,
        Cue::Capture | Cue::Deal | Cue::Blast => 470,
        Cue::Change => 330,
        Cue::Move | Cue::Silent => 250,
    }
}
