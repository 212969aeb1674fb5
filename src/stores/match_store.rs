//! The reactive store of a match: views send it events, and read its view model from fine-grained
//! signals.

use std::cell::Cell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use xenoboard_client::Engine;
use xenoboard_client::storage::progress::AchievementHandler;
use xenoboard_match::{
    BoardView, ClockView, ControlsView, EffectHandler, Event, Match, MatchRuntime, PromptView,
    SeatView, StatusView,
};
use xenoboard_rules::presentation::Piece;

use super::notices::NoticeHandler;
use super::sounds::SoundHandler;
use crate::board::Viewport;
use crate::platform::worker::WorkerEngine;
use crate::platform::{dom, storage, time};
use crate::ui::{PressHandler, provide_theme, sprites};

struct RuntimeState {
    runtime: MatchRuntime,
    timer: Option<Timeout>,
    /// The board rotation that faces the first local player.
    home_rotation: Option<i32>,
}

/// The views that an online game adds to the play page. Their code is in another chunk.
pub struct RoomViews {
    /// Beside the title.
    pub badge: fn(MatchStore) -> AnyView,
    /// Above the prompt.
    pub notices: fn(MatchStore) -> AnyView,
    /// The first three toolbar buttons.
    pub toolbar_buttons: fn(MatchStore) -> AnyView,
    pub share: fn(MatchStore) -> AnyView,
}

#[derive(Clone, Copy)]
pub struct MatchStore {
    runtime_state: StoredValue<RuntimeState, LocalStorage>,
    pub board: RwSignal<BoardView, LocalStorage>,
    pub viewport: RwSignal<Viewport>,
    pub seats: RwSignal<Vec<SeatView>>,
    pub prompt: RwSignal<PromptView>,
    pub status: RwSignal<StatusView>,
    pub controls: RwSignal<ControlsView>,
    /// One per seat, or empty.
    pub clocks: RwSignal<Vec<ClockView>>,
    pub room_views: Option<&'static RoomViews>,
    /// The piece, card or cell being inspected.
    pub inspected_piece: RwSignal<Option<Piece>>,
    /// Notified whenever the game changes.
    pub game_changed: Trigger,
    /// Notified after every event, when a handler's state may have changed.
    pub event_processed: Trigger,
}

/// Lets an engine be created before the store that it wakes.
#[derive(Clone, Default)]
pub struct Waker(Rc<Cell<Option<MatchStore>>>);

impl Waker {
    pub fn create_engine(&self) -> Box<dyn Engine> {
        let store_cell = self.0.clone();
        Box::new(WorkerEngine::new(Rc::new(move || {
            store_cell.get().into_iter().for_each(MatchStore::tick)
        })))
    }

    pub fn bind_store(&self, match_store: MatchStore) {
        self.0.set(Some(match_store));
    }
}

impl MatchStore {
    /// Nothing is rendered until the first event, so that handlers can be added first.
    pub fn new(state: Match) -> Self {
        sprites::load_sheets(state.session().game());
        provide_theme(state.session());
        let game_changed = Trigger::new();
        let runtime = MatchRuntime::new(
            state,
            vec![
                Box::new(NoticeHandler { game_changed }),
                Box::new(SoundHandler(expect_context())),
            ],
        );
        Self {
            runtime_state: StoredValue::new_local(RuntimeState {
                runtime,
                timer: None,
                home_rotation: None,
            }),
            board: RwSignal::new_local(BoardView::default()),
            viewport: RwSignal::default(),
            seats: RwSignal::default(),
            prompt: RwSignal::default(),
            status: RwSignal::default(),
            controls: RwSignal::default(),
            clocks: RwSignal::default(),
            room_views: None,
            inspected_piece: RwSignal::default(),
            game_changed,
            event_processed: Trigger::new(),
        }
    }

    pub fn add_handler(self, handler: Box<dyn EffectHandler>) {
        self.runtime_state.write_value().runtime.add_handler(handler);
    }

    /// Records the user's wins and streak.
    pub fn track_achievements(self) {
        self.add_handler(Box::new(AchievementHandler::new(
            storage::get_local_storage(),
            time::get_day_number,
        )));
    }

    pub fn create_engine(self) -> Box<dyn Engine> {
        let waker = Waker::default();
        waker.bind_store(self);
        waker.create_engine()
    }

    /// Reads the match state without subscribing to any signal.
    pub fn read_state<T>(self, selector: impl FnOnce(&Match) -> T) -> T {
        selector(self.runtime_state.read_value().runtime.state())
    }

    pub fn is_disposed(self) -> bool {
        self.runtime_state.is_disposed()
    }

    pub fn tick(self) {
        self.send_event(Event::Tick);
    }

    /// A press handler that only sends the event from `create_event`.
    pub fn create_press_handler(self, create_event: fn() -> Event) -> PressHandler {
        (move || self.send_event(create_event())).into()
    }

    pub fn derive_control(self, selector: fn(&ControlsView) -> bool) -> Signal<bool> {
        Signal::derive(move || selector(&self.controls.read()))
    }

    pub fn send_event(self, event: Event) {
        let Some(mut runtime_state) = self.runtime_state.try_write_value() else { return };
        let (now_ms, prefers_reduced_motion) = (
            time::get_monotonic_ms(),
            dom::matches_media_query("(prefers-reduced-motion: reduce)"),
        );
        runtime_state.runtime.set_reduced_motion(prefers_reduced_motion);
        runtime_state.runtime.dispatch(event, now_ms);
        let schedule_tick = |deadline_ms: u64| {
            time::create_timeout(
                deadline_ms.saturating_sub(now_ms) as u32,
                Box::new(move || self.tick()),
            )
        };
        runtime_state.timer = runtime_state.runtime.wake_at().map(schedule_tick);
        self.sync_signals(&mut runtime_state);
    }

    fn sync_signals(self, runtime_state: &mut RuntimeState) {
        let state = runtime_state.runtime.state();
        let view_model = state.view_model();
        let home_rotation = view_model
            .board
            .layout
            .seat_rotation(state.game().human_seats().next().unwrap_or_default());
        if runtime_state.home_rotation.replace(home_rotation) != Some(home_rotation) {
            self.viewport.write().rotation = home_rotation;
        }
        if view_model.controls.shown_move_count != self.controls.read_untracked().shown_move_count {
            self.inspected_piece.set(None);
        }
        self.board.set(view_model.board);
        set_if_changed(self.seats, view_model.seats);
        set_if_changed(self.prompt, view_model.prompt);
        set_if_changed(self.status, view_model.status);
        set_if_changed(self.controls, view_model.controls);
        self.event_processed.notify();
    }

    pub fn flip_board(self) {
        self.viewport.write().flip(&self.board.read_untracked().layout);
    }
}

pub fn set_if_changed<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if *signal.read_untracked() != value {
        signal.set(value);
    }
}
