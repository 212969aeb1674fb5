//! Simulated devices and tabs, with the same effect handlers as the site.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use xenoboard_client::handlers::link;
use xenoboard_client::handlers::link::LinkHandler;
use xenoboard_client::storage::{AutosaveHandler, GameRepository, SaveStatus, SavedGame};
use xenoboard_client::{
    BotHandler, ChanceHandler, ClockController, IncrementalLoader, KeyValueStore, StorageError,
};
use xenoboard_match::{
    Command, EffectHandler, Event, Game, Match, MatchRuntime, Millis, Mode, Notice, Player,
    ViewModel,
};
use xenoboard_rules::presentation::InputTarget;
use xenoboard_rules::{Reader, Session};

use super::engine::LocalEngine;

#[derive(Default)]
pub struct MemoryStore {
    pub entries: RefCell<BTreeMap<String, String>>,
    pub is_full: Cell<bool>,
}

impl KeyValueStore for MemoryStore {
    fn get(&self, key: &str) -> Option<String> {
        self.entries.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, value: &str) -> Result<(), StorageError> {
        if self.is_full.get() {
            return Err(StorageError);
        }
        self.entries.borrow_mut().insert(key.into(), value.into());
        Ok(())
    }

    fn remove(&self, key: &str) {
        self.entries.borrow_mut().remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.entries.borrow().keys().cloned().collect()
    }
}

/// Records the commands that a match emits.
#[derive(Default)]
pub struct CommandLog {
    pub notices: Vec<Notice>,
    pub moves: Vec<(usize, Option<String>)>,
    pub game_over_count: usize,
    pub save_statuses: Vec<SaveStatus>,
}

impl EffectHandler for CommandLog {
    fn handle(&mut self, _: &Match, commands: &[Command], _: Millis) -> Vec<Event> {
        for command in commands {
            match command {
                Command::Notify(notice) => self.notices.push(notice.clone()),
                Command::Moved { seat, token } => self.moves.push((seat.number(), token.clone())),
                Command::GameEnded(_) => self.game_over_count += 1,
                _ => {}
            }
        }
        Vec::new()
    }
}

pub fn create_game(game_id: &str, options: &str, position: Option<&str>, seats: &str) -> Game {
    let mut session = Session::from_parts(game_id, options, position, None).unwrap();
    session.set_seed(fastrand::u64(..1 << 53));
    let save_id = fastrand::u32(..).to_string();
    Game::with_default_players(save_id, session, Player::parse_list(seats).unwrap()).unwrap()
}

thread_local!(pub static UNIX_TIME_MS: Cell<u64> = const { Cell::new(1) });

pub struct Device {
    pub storage: Rc<MemoryStore>,
    pub repository: GameRepository,
}

impl Device {
    /// A test's first device. It seeds the thread's RNG, which makes the test deterministic.
    pub fn new_seeded() -> Self {
        fastrand::seed(1);
        Self::new()
    }

    pub fn new() -> Self {
        let storage = Rc::new(MemoryStore::default());
        let get_unix_ms = || UNIX_TIME_MS.replace(UNIX_TIME_MS.get() + 1);
        let repository = GameRepository {
            storage: storage.clone(),
            get_unix_ms,
            generate_random_u64: || fastrand::u64(..1 << 53),
        };
        Self { storage, repository }
    }

    pub fn start_game(&self, game_id: &str, options: &str, seats: &str) -> Tab {
        self.open_game(create_game(game_id, options, None, seats))
    }

    pub fn start_from_position(
        &self,
        game_id: &str,
        options: &str,
        position: &str,
        seats: &str,
    ) -> Tab {
        self.open_game(create_game(game_id, options, Some(position), seats))
    }

    pub fn open_game(&self, game: Game) -> Tab {
        self.open_tab(Match::new(game, Mode::Play), None, Event::Tick)
    }

    /// Simulates a reload or a second tab.
    pub fn resume_game(&self, id: &str) -> Tab {
        let text = self.repository.get(id).expect("the game is saved");
        let game = self.repository.load_game(id, &text).unwrap();
        self.open_tab(Match::new(game, Mode::Play), Some(text), Event::Tick)
    }

    pub fn import_record(&self, text: &str) -> Tab {
        let loader = IncrementalLoader::new(Reader::new(text).next().unwrap()).unwrap();
        self.open_or_resume_game(loader.into_imported_game(self.repository.generate_id()))
    }

    fn open_or_resume_game(&self, game: Game) -> Tab {
        self.repository
            .find_copy(&game)
            .map_or_else(|| self.open_game(game), |id| self.resume_game(&id))
    }

    pub fn open_link(&self, path: &str) -> Tab {
        let record = xenoboard_rules::link::unpack(path.split_once('/').unwrap().1).unwrap();
        let (envelope, loader) =
            (link::parse_envelope(&record), IncrementalLoader::new(record).unwrap());
        let Some((id, recipient)) = envelope.transpose().unwrap() else {
            return self.open_or_resume_game(
                loader.into_game(self.repository.generate_id(), fastrand::u64(..)).unwrap(),
            );
        };
        let text = self.repository.get(&id);
        let local_game = text.as_ref().map(|text| self.repository.load_game(&id, text).unwrap());
        let incoming_game = loader.into_game(id.clone(), 0).unwrap();
        let received_link =
            link::receive_link(&self.repository, incoming_game, recipient, local_game).unwrap();
        self.open_tab(received_link.state, text, received_link.event)
    }

    fn open_tab(&self, state: Match, saved_text: Option<String>, first_event: Event) -> Tab {
        let mut tab = Tab::new(state);
        let log = tab.log.clone();
        let record_status =
            Box::new(move |_: &Game, status| log.borrow_mut().save_statuses.push(status));
        let repository = self.repository.clone();
        let load_game = Box::new(move |id: &str, text: &str| Some(repository.load_game(id, text)));
        let autosave = AutosaveHandler::new(
            self.repository.clone(),
            tab.state().game(),
            saved_text,
            load_game,
            record_status,
        );
        tab.runtime.add_handler(Box::new(autosave));
        tab.runtime.add_handler(Box::new(ChanceHandler));
        tab.runtime.add_handler(Box::new(BotHandler::new(Box::new(tab.engine.clone()))));
        let link_handler = Rc::new(RefCell::new(LinkHandler::new(self.repository.clone())));
        tab.runtime.add_handler(Box::new(link_handler.clone()));
        tab.link_handler = Some(link_handler);
        tab.runtime.add_handler(Box::new(ClockController::new(self.repository.get_unix_ms)));
        tab.dispatch(first_event);
        tab
    }

    /// The rows of the My games page, newest first.
    pub fn list_saved_games(&self) -> Vec<String> {
        let format_row = |(_, text): (_, String)| {
            let summary = SavedGame::parse(&text).unwrap().summary();
            format!("{} after {}", summary.status_text, summary.move_count)
        };
        self.repository.list_newest_first().into_iter().map(format_row).collect()
    }
}

pub struct Tab {
    pub runtime: MatchRuntime,
    pub now: Millis,
    pub engine: LocalEngine,
    pub log: Rc<RefCell<CommandLog>>,
    pub link_handler: Option<Rc<RefCell<LinkHandler>>>,
}

impl Tab {
    pub fn new(state: Match) -> Self {
        let log = Rc::new(RefCell::new(CommandLog::default()));
        let runtime = MatchRuntime::new(state, vec![Box::new(log.clone())]);
        Self { runtime, now: 0, engine: LocalEngine::default(), log, link_handler: None }
    }

    /// Dispatches `event`, and advances time until playback has finished.
    pub fn dispatch(&mut self, event: Event) -> &mut Self {
        self.runtime.dispatch(event, self.now);
        while self.view_model().board.frame.is_some()
            || !self.state().is_settled() && !self.view_model().controls.is_viewing_history
        {
            self.now = self.runtime.wake_at().expect("unfinished playback has a wake time");
            self.runtime.dispatch(Event::Tick, self.now);
        }
        self
    }

    pub fn advance_time(&mut self, duration_ms: Millis) -> &mut Self {
        self.now += duration_ms;
        self.dispatch(Event::Tick)
    }

    /// Types the space-separated `tokens`, and asserts that each is accepted.
    #[track_caller]
    pub fn play_moves(&mut self, tokens: &str) -> &mut Self {
        for token in tokens.split_whitespace() {
            self.dispatch(Event::TypedMove(token.into()));
            assert_eq!(self.error_text(), "");
        }
        self
    }

    /// The cell called `name`, or else the choice.
    pub fn find_target(&self, name: &str) -> InputTarget {
        let cell = self.view_model().board.layout.find_cell(name);
        cell.map_or_else(|| InputTarget::choice(name.to_owned()), InputTarget::Cell)
    }

    pub fn tap_targets(&mut self, names: &str) -> &mut Self {
        for name in names.split_whitespace() {
            self.dispatch(Event::Select(self.find_target(name)));
        }
        self
    }

    pub fn resign(&mut self) -> &mut Self {
        self.dispatch(Event::PromptResignation).dispatch(Event::Resign)
    }

    pub fn state(&self) -> &Match {
        self.runtime.state()
    }

    pub fn view_model(&self) -> ViewModel {
        self.state().view_model()
    }

    pub fn id(&self) -> String {
        self.state().game().id.clone()
    }

    pub fn move_text(&self) -> String {
        let tokens: Vec<_> =
            self.state().session().moves().iter().map(|played_move| played_move.token()).collect();
        tokens.join(" ")
    }

    pub fn depth(&self) -> usize {
        self.state().game().tree.depth()
    }

    /// The description of the contents of the cell called `name`.
    pub fn describe_cell(&self, name: &str) -> String {
        self.view_model().board.scene.describe_cell(self.find_target(name).cell().unwrap())
    }

    pub fn error_text(&self) -> String {
        self.view_model().status.error.unwrap_or_default()
    }

    pub fn result_text(&self) -> String {
        let result = self.view_model().status.result;
        result
            .map(|result| format!("{}. {}", result.headline, result.explanation))
            .unwrap_or_default()
    }

    pub fn take_notices(&self) -> Vec<Notice> {
        std::mem::take(&mut self.log.borrow_mut().notices)
    }

    /// The numbers of the seats whose secret card is visible.
    pub fn visible_secret_seats(&self) -> Vec<usize> {
        let seats = self.view_model().seats.into_iter();
        let revealed_seats = seats.filter(|seat_view| {
            seat_view.panel.secret.as_ref().is_some_and(|secret| secret.item.is_some())
        });
        revealed_seats.map(|seat_view| seat_view.seat.number()).collect()
    }

    pub fn pending_link(&self) -> Option<String> {
        Some(self.link_handler.as_ref()?.borrow().turn_link.clone()?.path)
    }

    #[track_caller]
    pub fn expect_link(&self) -> String {
        self.pending_link().expect("a link is pending")
    }
}
