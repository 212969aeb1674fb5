//! The view model of a match. It contains no secret that the viewer may not know, so the UI cannot
//! leak one.

use xenoboard_rules::Seat;
use xenoboard_rules::presentation::{
    CANCEL_CHOICE, ChoiceButton, Cue, InputTarget, ManualEvent, Scene, SeatPanel, Tray, Viewer,
};
use xenoboard_rules::view::MoveInput;

use crate::board::BoardView;
use crate::command::RequestKind;
use crate::event::CONFIRM_CHOICE;
use crate::opponent::Opponent;
use crate::player::Player;
use crate::result_view::ResultView;
use crate::state::{DecisiveTurn, Match};

#[derive(Clone, Debug, Default)]
pub struct ViewModel {
    pub board: BoardView,
    pub seats: Vec<SeatView>,
    pub prompt: PromptView,
    pub status: StatusView,
    pub controls: ControlsView,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SeatView {
    pub seat: Seat,
    pub panel: SeatPanel,
    /// The panel's title and subtitle, such as "Pip" and "Black".
    pub title: String,
    pub subtitle: String,
    pub opponent: Option<Opponent>,
    pub is_to_move: bool,
    pub is_thinking: bool,
    /// The seat can peek at its secret now.
    pub can_peek: bool,
    pub match_wins: Option<usize>,
}

/// Who is to act, and the available choices.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PromptView {
    /// How to win, in one line.
    pub goal: String,
    pub headline: String,
    pub instruction: String,
    pub notice: String,
    /// The description of the move that is highlighted on the board.
    pub hint: String,
    /// Every available choice, by name. Those without a card or a tile become buttons, or menu
    /// items if they are minor.
    pub choices: Vec<(String, ChoiceButton)>,
    /// The cell next to which the choices open, if they concern one piece.
    pub anchor_cell: Option<String>,
    pub selected_targets: Vec<InputTarget>,
    pub events: Vec<ManualEvent>,
    pub trays: Vec<Tray>,
    pub cue: Cue,
    pub handover: Option<Handover>,
    pub remaining_seconds: Option<u32>,
}

/// A seat must confirm that it has the device.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Handover {
    pub name: String,
    /// The game came from a link. Otherwise the players are sharing the device.
    pub is_by_link: bool,
}

/// Errors, announcements and the result.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StatusView {
    pub error: Option<String>,
    /// The sentences of earlier turns since a human last moved, and those of the latest turn.
    pub earlier_announcements: Vec<String>,
    pub latest_announcements: Vec<String>,
    /// `latest_announcements` holds a status message, which is displayed instead of `turn_summary`.
    pub is_status_message: bool,
    /// A one-line summary of the last turn, which names the rule.
    pub turn_summary: String,
    /// What the last turn would lose, while it can still be undone.
    pub blunder_warning: Option<String>,
    /// The record's comment on the displayed position.
    pub comment: String,
    pub result: Option<ResultView>,
    pub decisive_turn: Option<DecisiveTurn>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ControlsView {
    pub shown_move_count: usize,
    pub is_viewing_history: bool,
    pub is_input_disabled: bool,
    pub is_over: bool,
    pub is_guided: bool,
    pub can_show_threats: bool,
    pub should_show_threats: bool,
    pub is_stalled: bool,
    pub is_resigning: bool,
    pub can_hint: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    pub can_resign: bool,
    /// Two humans share the device, so it can lie flat between them.
    pub can_play_face_to_face: bool,
}

impl Match {
    pub fn view_model(&self) -> ViewModel {
        let mut board = self.build_board_view();
        let (session, shown_move_count) = (self.session(), self.shown_move_count());
        let is_position_displayed =
            self.playback.step() >= session.view().step_count_after(shown_move_count);
        let hint = self.hint.as_ref().filter(|_| is_position_displayed);
        let preview =
            hint.and_then(|hint| hint.build_preview(session, shown_move_count)).unwrap_or_default();
        board.marks.overlays.extend(preview.marks);
        ViewModel {
            seats: self.build_seat_views(&board.scene),
            prompt: PromptView { hint: preview.description, ..self.build_prompt_view(&board) },
            status: self.build_status_view(),
            controls: self.build_controls_view(),
            board,
        }
    }

    /// The seat to move in the displayed position.
    fn displayed_mover(&self) -> Option<Seat> {
        let is_over = self.playback.is_at_latest(&self.game) && self.session().outcome().is_some();
        self.session().view().snapshot(self.playback.step()).turn().seat().filter(|_| !is_over)
    }

    fn is_stalled(&self) -> bool {
        self.turn.as_ref().is_some_and(|turn| turn.is_stalled)
    }

    fn build_seat_views(&self, scene: &Scene) -> Vec<SeatView> {
        let (game, mover) = (&self.game, self.displayed_mover());
        let score = if self.is_scored() { game.match_score() } else { Vec::new() };
        let request_kind = self.outbox.pending_request.map(|request| request.kind);
        let build_view = |(seat, panel): (Seat, &SeatPanel)| SeatView {
            seat,
            panel: panel.clone(),
            title: self.get_seat_title(seat, &panel.name).into(),
            subtitle: self.get_seat_subtitle(seat, &panel.name),
            opponent: game
                .player(seat)
                .level()
                .filter(|_| self.is_scored())
                .map(Opponent::from_level),
            is_to_move: mover == Some(seat),
            is_thinking: mover == Some(seat)
                && match game.player(seat) {
                    Player::Remote => false,
                    _ => {
                        request_kind == Some(RequestKind::Move(seat))
                            || request_kind == Some(RequestKind::Hint)
                    }
                },
            can_peek: self.viewer() != Viewer::All && self.visibility.can_peek(game, seat),
            match_wins: score.get(seat.index()).copied(),
        };
        Seat::all(scene.seats.len()).zip(&scene.seats).map(build_view).collect()
    }

    /// Players are titled by name in online games and in games of one human against one bot, and
    /// otherwise by their seat's `name`.
    fn get_seat_title<'a>(&'a self, seat: Seat, name: &'a str) -> &'a str {
        let (game, is_two_player) = (&self.game, self.is_scored() && self.session().seats() == 2);
        match game.opponent().filter(|_| is_two_player) {
            None if !game.is_online => name,
            _ if game.sole_human() == Some(seat) => "You",
            Some(opponent) => opponent.name,
            None => game.player_name(seat).unwrap_or(name),
        }
    }

    fn get_seat_subtitle(&self, seat: Seat, name: &str) -> String {
        let game = &self.game;
        match game.player(seat) {
            _ if self.get_seat_title(seat, name) != name => name.into(),
            Player::Bot(level) if self.is_scored() => Opponent::from_level(level).name.into(),
            Player::Bot(_) => "Computer".into(),
            Player::Remote if game.is_online => "Free seat".into(),
            Player::Remote => "By link".into(),
            Player::Human if game.sole_human().is_some() => "You".into(),
            Player::Human => game.player_name(seat).unwrap_or_default().into(),
        }
    }

    fn build_prompt_view(
        &self,
        BoardView { layout, scene, marks, frame, .. }: &BoardView,
    ) -> PromptView {
        let get_seat_name =
            |seat: Seat| scene.seats.get(seat.index()).map_or("", |panel| &panel.name);
        let get_title = |seat: Seat| self.get_seat_title(seat, get_seat_name(seat));
        let is_by_link = self.visibility.is_unclaimed();
        let headline = match self.displayed_mover().map(|seat| (seat, self.game.player(seat))) {
            _ if self.playback.seek_target().is_some() => {
                format!("Step {} of {}", self.shown_move_count(), self.game.tree.depth())
            }
            _ if self.pause_reason.is_some() => self.pause_reason.clone().unwrap_or_default(),
            None => String::new(),
            Some((seat, _)) if self.viewer() == Viewer::Seat(seat) => "Your turn".into(),
            Some((seat, Player::Human)) => format!("{} to move", get_seat_name(seat)),
            Some((seat, Player::Remote)) => format!("Waiting for {}", get_title(seat)),
            Some((seat, _)) if self.is_stalled() || self.has_blunder_warning() => {
                format!("{} is waiting", get_title(seat))
            }
            Some((seat, _)) => format!("{} is thinking…", get_title(seat)),
        };
        let input = self.visible_input();
        let choices = input.map(|input| self.build_choices(input)).unwrap_or_default();
        let last_selected_cell = marks.selected_targets.iter().rev().find_map(InputTarget::cell);
        let is_choosing =
            choices.iter().any(|(name, choice)| name != CANCEL_CHOICE && !choice.is_secondary);
        let anchor_cell = last_selected_cell.or(marks.selected_cell).filter(|_| is_choosing);
        PromptView {
            goal: self
                .session()
                .view()
                .goal_text(self.perspective_seat().or(self.displayed_mover())),
            headline,
            instruction: match &self.feedback.pending_confirmation {
                Some((_, warning)) => warning.clone(),
                None => input.map(MoveInput::format_prompt).unwrap_or_default(),
            },
            notice: scene.notice.clone().unwrap_or_default(),
            hint: String::new(),
            choices,
            anchor_cell: anchor_cell.map(|cell| layout.cell(cell).name.clone()),
            selected_targets: marks.selected_targets.clone(),
            events: if self.has_local_control() { scene.events.clone() } else { Vec::new() },
            trays: scene.trays.clone(),
            cue: frame.as_ref().map(|frame| frame.cue).unwrap_or_default(),
            handover: self
                .awaited_seat()
                .map(|seat| Handover { name: get_seat_name(seat).into(), is_by_link }),
            remaining_seconds: scene
                .timer
                .map(|timer| timer.seconds.saturating_sub(self.game.seconds_played)),
        }
    }

    fn build_choices(&self, input: &MoveInput) -> Vec<(String, ChoiceButton)> {
        let create_choice =
            |name: &str, label: &str| (name.into(), ChoiceButton::from_label(label));
        if self.feedback.pending_confirmation.is_some() {
            return vec![
                create_choice(CONFIRM_CHOICE, "Play it anyway"),
                create_choice(CANCEL_CHOICE, "Cancel"),
            ];
        }
        let to_named_choice = |(target, _): (&InputTarget, _)| match target {
            InputTarget::Choice(name) => Some((name.to_string(), input.describe_choice(name))),
            _ => None,
        };
        let mut choices: Vec<_> =
            input.selector.next_targets().into_iter().filter_map(to_named_choice).collect();
        if input.is_mid_move() || !input.selector.selection().is_empty() {
            choices.push(create_choice(CANCEL_CHOICE, "Cancel"));
        }
        choices
    }

    fn build_status_view(&self) -> StatusView {
        let stall_message = "The computer player could not be started. Check your connection.";
        let (announcements, latest_turn_index) = self.playback.announcements();
        StatusView {
            error: self
                .input_error()
                .map(ToString::to_string)
                .or(self.is_stalled().then(|| stall_message.into())),
            earlier_announcements: announcements[..latest_turn_index].to_vec(),
            latest_announcements: announcements[latest_turn_index..].to_vec(),
            is_status_message: self.playback.is_status_message(),
            turn_summary: self.commentary.recap.description.clone(),
            blunder_warning: self
                .blunder_warning()
                .map(|blunder_warning| blunder_warning.description.clone()),
            decisive_turn: self.turn.as_ref().and_then(|turn| turn.decisive_turn.clone()?),
            comment: self.game.tree.comment_after(self.shown_move_count()).into(),
            result: self
                .playback
                .is_at_latest(&self.game)
                .then(|| self.build_result_view())
                .flatten(),
        }
    }

    fn build_controls_view(&self) -> ControlsView {
        let can_resign = self.find_resigning_seat().is_some();
        ControlsView {
            shown_move_count: self.shown_move_count(),
            is_viewing_history: self.playback.seek_target().is_some(),
            is_input_disabled: self.is_input_disabled(),
            is_over: self.game.winners().is_some(),
            is_guided: self.game.is_guided,
            can_show_threats: self.can_show_threats(),
            should_show_threats: self.should_show_threats && self.can_show_threats(),
            is_stalled: self.is_stalled(),
            is_resigning: can_resign && self.feedback.resigning_seat.is_some(),
            can_hint: self.can_hint(),
            can_undo: self.can_undo(),
            can_redo: self.can_redo(),
            can_resign,
            can_play_face_to_face: self.session().seats() == 2
                && self.game.human_seats().count() == 2,
        }
    }
}
