//! A simulated cluster: devices wired as on the site, mock relays, and a virtual clock.

use std::cell::{Cell, RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::Rc;

use xenoboard_client::storage::{GameRepository, SavedGame};
use xenoboard_client::{KeyValueStore, StorageError};
use xenoboard_match::{
    Command, EffectHandler, Event, Match, MatchRuntime, Millis, Mode, Player, RequestKind,
    ViewModel,
};
use xenoboard_rules::{Session, catalogue};

use super::mock_relay::{MockRelay, MockTransport, SharedRelays};
use crate::log::message::PeerLog;
use crate::{DeliveryStatus, Environment, Invitation, Room, RoomConfig, RoomHandler, RoomStatus};

const TICK_MS: Millis = 250;

thread_local! {
    static SIMULATED_TIME_MS: Cell<u64> = const { Cell::new(0) };
    /// The clock skew of the device that is currently running.
    static CLOCK_SKEW_MS: Cell<u64> = const { Cell::new(0) };
}

pub fn get_simulated_time() -> u64 {
    SIMULATED_TIME_MS.get()
}

#[derive(Default)]
pub struct MemoryStorage(pub RefCell<BTreeMap<String, String>>);

impl KeyValueStore for MemoryStorage {
    fn get(&self, key: &str) -> Option<String> {
        self.0.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, text: &str) -> Result<(), StorageError> {
        self.0.borrow_mut().insert(key.into(), text.into());
        Ok(())
    }

    fn remove(&self, key: &str) {
        self.0.borrow_mut().remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.0.borrow().keys().cloned().collect()
    }
}

pub fn create_environment() -> Environment {
    let get_time = || SIMULATED_TIME_MS.get() + CLOCK_SKEW_MS.get();
    let repository = GameRepository {
        storage: Rc::new(MemoryStorage::default()),
        get_unix_ms: get_time,
        generate_random_u64: || fastrand::u64(..),
    };
    Environment { repository, entropy: fastrand::fill }
}

/// The moves of a whole turn.
pub fn plan_turn(session: &Session) -> Vec<String> {
    session.analyser().plan_greedy(fastrand::u64(..))
}

struct InstantBotHandler;

impl EffectHandler for InstantBotHandler {
    fn handle(&mut self, match_state: &Match, commands: &[Command], _: Millis) -> Vec<Event> {
        let build_response = |command: &Command| match command {
            Command::SendRequest(request) if matches!(request.kind, RequestKind::Move(seat) if match_state.game().player(seat).level().is_some()) => {
                Some(Event::Response {
                    request_id: request.id,
                    moves: plan_turn(match_state.session()),
                })
            }
            _ => None,
        };
        commands.iter().filter_map(build_response).collect()
    }
}

pub struct Tab {
    pub environment: Environment,
    room: Rc<RefCell<Room>>,
    runtime: Option<MatchRuntime>,
    displayed_version: u64,
    pub skew_ms: u64,
    pub is_partitioned: Rc<Cell<bool>>,
    pub is_closed: bool,
}

impl Tab {
    pub fn room(&self) -> RefMut<'_, Room> {
        CLOCK_SKEW_MS.set(self.skew_ms);
        self.room.borrow_mut()
    }

    fn tick(&mut self) {
        self.room().tick();
        let game = self.runtime.is_none().then(|| self.room().to_game()).flatten();
        if let Some(game) = game {
            let handlers: Vec<Box<dyn EffectHandler>> =
                vec![Box::new(RoomHandler::new(self.room.clone())), Box::new(InstantBotHandler)];
            self.runtime
                .insert(MatchRuntime::new(Match::new(game, Mode::Play), handlers))
                .set_reduced_motion(true);
        }
        let version = self.room().version();
        let needs_tick = |runtime: &MatchRuntime| {
            version != self.displayed_version
                || runtime.wake_at().is_some()
                || self.room().has_update_for(runtime.state())
        };
        if self.runtime.as_ref().is_some_and(needs_tick) {
            self.displayed_version = version;
            self.send_event(Event::Tick);
        }
    }

    pub fn send_event(&mut self, event: Event) {
        CLOCK_SKEW_MS.set(self.skew_ms);
        self.runtime
            .as_mut()
            .expect("the match has started")
            .dispatch(event, SIMULATED_TIME_MS.get());
    }

    pub fn state(&self) -> Option<&Match> {
        self.runtime.as_ref().map(MatchRuntime::state)
    }

    pub fn session(&self) -> &Session {
        self.state().expect("the match has started").session()
    }

    pub fn build_view_model(&self) -> ViewModel {
        self.state().expect("the match has started").view_model()
    }

    pub fn build_status(&self) -> RoomStatus {
        self.room().build_status()
    }

    pub fn can_move(&self) -> bool {
        self.state().is_some_and(|state| {
            state.pause_reason().is_none() && state.game().mover() == Some(Player::Human)
        })
    }

    pub fn play_turn(&mut self) {
        for token in plan_turn(self.session()) {
            self.send_event(Event::TypedMove(token));
        }
    }

    pub fn resign(&mut self) {
        self.send_event(Event::PromptResignation);
        self.send_event(Event::Resign);
    }

    pub fn format_moves(&self) -> String {
        self.session()
            .moves()
            .iter()
            .map(|played_move| played_move.token())
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub fn format_record(&self) -> Option<String> {
        Some(self.state()?.game().tree.to_record().to_string())
    }

    pub fn format_result(&self) -> String {
        let result_view = self.build_view_model().status.result;
        result_view
            .map(|view| format!("{}. {}", view.headline, view.explanation))
            .unwrap_or_default()
    }

    /// Each saved game's status line in My games, ordered by id.
    pub fn list_saved_statuses(&self) -> Vec<String> {
        let parse_status =
            |(_, text): (_, String)| SavedGame::parse(&text).unwrap().summary().status_text;
        self.environment.repository.list_entries().into_iter().map(parse_status).collect()
    }
}

pub struct Cluster {
    pub relays: SharedRelays,
    pub tabs: Vec<Tab>,
    pub invitation: Invitation,
}

pub const PLAYER_NAMES: [&str; 5] = ["Ana", "Ben", "Cy", "Dee", "Eli"];

impl Cluster {
    /// Only the creator has joined. `game_spec` is a game id followed by options, and in
    /// `seat_list` a guest is `link`.
    pub fn with_creator(seed: u64, game_spec: &str, seat_list: &str, time_control: &str) -> Self {
        fastrand::seed(seed);
        SIMULATED_TIME_MS.set(1_800_000_000_000);
        CLOCK_SKEW_MS.set(0);
        let (id, options) = game_spec.split_once(' ').unwrap_or((game_spec, ""));
        let start_session = Session::new(id, options).unwrap();
        let config = RoomConfig::new(
            &start_session,
            &Player::parse_list(seat_list).unwrap(),
            time_control.parse().ok(),
        )
        .unwrap();
        let relays = Rc::new(RefCell::new((0..3).map(|_| MockRelay::default()).collect()));
        let (environment, is_partitioned) = (create_environment(), Rc::<Cell<bool>>::default());
        let room = Room::create(
            &start_session,
            config,
            PLAYER_NAMES[0],
            environment.clone(),
            MockTransport::new(&relays, is_partitioned.clone()),
        );
        let invitation =
            Invitation::from_code(catalogue::find(id).unwrap(), &room.invitation.to_code())
                .unwrap();
        let mut cluster = Self { relays, tabs: Vec::new(), invitation };
        cluster.add_tab(room, environment, is_partitioned);
        cluster
    }

    /// All guests have joined.
    pub fn new(game_spec: &str, seat_list: &str, time_control: &str) -> Self {
        let mut cluster = Self::with_creator(1, game_spec, seat_list, time_control);
        for name in &PLAYER_NAMES[1..=seat_list.matches("link").count()] {
            cluster.advance_time(1_000).join_as(name);
        }
        cluster.wait_for_propagation();
        cluster
    }

    fn add_tab(
        &mut self,
        room: Room,
        environment: Environment,
        is_partitioned: Rc<Cell<bool>>,
    ) -> usize {
        let room = Rc::new(RefCell::new(room));
        self.tabs.push(Tab {
            environment,
            room,
            runtime: None,
            displayed_version: 0,
            skew_ms: 0,
            is_partitioned,
            is_closed: false,
        });
        self.tabs.len() - 1
    }

    pub fn open_tab(&mut self, environment: Environment, seat_code: Option<&str>) -> usize {
        let is_partitioned = Rc::<Cell<bool>>::default();
        let room = Room::open(
            self.invitation,
            seat_code,
            environment.clone(),
            MockTransport::new(&self.relays, is_partitioned.clone()),
        );
        self.add_tab(room.unwrap(), environment, is_partitioned)
    }

    pub fn join_as(&mut self, name: &str) -> usize {
        let tab_index = self.open_tab(create_environment(), None);
        self.tabs[tab_index].room().join(name);
        tab_index
    }

    /// Only the tab's persisted state survives.
    pub fn reload_tab(&mut self, tab_index: usize) {
        let (environment, skew_ms, is_partitioned) = (
            self.tabs[tab_index].environment.clone(),
            self.tabs[tab_index].skew_ms,
            self.tabs[tab_index].is_partitioned.get(),
        );
        let name = self.tabs[tab_index].room().state().local.requested_name().map(String::from);
        self.open_tab(environment, None);
        self.tabs.swap_remove(tab_index);
        self.tabs[tab_index].skew_ms = skew_ms;
        self.tabs[tab_index].is_partitioned.set(is_partitioned);
        if let Some(name) = name.filter(|_| !self.tabs[tab_index].room().was_visited()) {
            self.tabs[tab_index].room().join(&name);
        }
    }

    pub fn tick(&mut self, duration_ms: Millis) {
        SIMULATED_TIME_MS.set(SIMULATED_TIME_MS.get() + duration_ms);
        self.tabs.iter_mut().filter(|tab| !tab.is_closed).for_each(Tab::tick);
    }

    pub fn advance_time(&mut self, duration_ms: Millis) -> &mut Self {
        (0..duration_ms / TICK_MS).for_each(|_| self.tick(TICK_MS));
        self
    }

    /// Advances time enough for fault-free relays to deliver every event.
    pub fn wait_for_propagation(&mut self) -> &mut Self {
        self.advance_time(4_000)
    }

    #[track_caller]
    pub fn play_tokens(&mut self, tab_index: usize, tokens: &str) -> &mut Self {
        for token in tokens.split_whitespace() {
            self.tabs[tab_index].send_event(Event::TypedMove(token.into()));
            assert_eq!(self.tabs[tab_index].build_view_model().status.error, None);
        }
        self.wait_for_propagation()
    }

    pub fn play_turns(&mut self, turn_count: usize) -> &mut Self {
        for _ in 0..turn_count {
            self.tabs.iter_mut().find(|tab| tab.can_move()).into_iter().for_each(Tab::play_turn);
            self.wait_for_propagation();
        }
        self
    }

    /// Signs a mutated copy of a tab's log with that tab's key, and publishes it to every relay.
    pub fn publish_tampered_log(
        &mut self,
        tab_index: usize,
        mutate_log: impl FnOnce(&mut PeerLog, &Room),
    ) -> &mut Self {
        let event = {
            let room = self.tabs[tab_index].room();
            let mut log = room.state().local.log().cloned().unwrap();
            mutate_log(&mut log, &room);
            room.state()
                .replicator
                .event_store()
                .create_event(
                    room.state().local.signing_key(),
                    Default::default(),
                    log,
                    SIMULATED_TIME_MS.get() / 1_000,
                    fastrand::fill,
                )
                .event
        };
        self.tabs[tab_index].is_closed = true;
        self.relays.borrow_mut().iter_mut().for_each(|relay| relay.publish(event.clone()));
        self.wait_for_propagation()
    }

    pub fn has_converged(&self) -> bool {
        let record = self.tabs[0].format_record();
        self.tabs.iter().all(|tab| {
            tab.format_record() == record
                && tab.room().compute_delivery_status() == DeliveryStatus::Sent
        })
    }

    #[track_caller]
    pub fn assert_moves(&self, expected_moves: &str) {
        self.tabs
            .iter()
            .filter(|tab| !tab.is_closed)
            .for_each(|tab| assert_eq!(tab.format_moves(), expected_moves));
    }
}
