//! The reactive store that runs the current page's room.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::events::EventListener;
use leptos::prelude::*;
use xenoboard_config::{GamePage, Route};
use xenoboard_online::{Environment, Invitation, Room, RoomHandler, RoomStatus};

use crate::platform::sockets::WebSocketTransport;
use crate::platform::{site_config, storage, time};
use crate::stores::{MatchStore, set_if_changed};

thread_local! {
    static ACTIVE_STORE: Cell<Option<RoomStore>> = const { Cell::new(None) };
}

pub fn create_environment() -> Environment {
    Environment { repository: storage::open_repository(), entropy: time::fill_secure_random }
}

pub fn create_transport() -> Box<WebSocketTransport> {
    WebSocketTransport::new(site_config::list_relays(), || {
        if let Some(room_store) = ACTIVE_STORE.get() {
            room_store.poll_room();
        }
    })
}

#[derive(Clone, Copy)]
pub struct RoomStore {
    room: StoredValue<Rc<RefCell<Room>>, LocalStorage>,
    /// The match store, and the room version that it last received.
    attached_match: StoredValue<Option<(MatchStore, u64)>>,
    pub status: RwSignal<RoomStatus>,
    /// The room's version. `None` until the user chooses to connect.
    pub version: RwSignal<Option<u64>>,
}

impl RoomStore {
    pub fn new(room: Room) -> Self {
        Self {
            status: RwSignal::new(room.build_status()),
            room: StoredValue::new_local(Rc::new(RefCell::new(room))),
            attached_match: StoredValue::new(None),
            version: RwSignal::new(None),
        }
    }

    /// Reads the room without subscribing to any signal.
    pub fn read_room<T>(self, selector: impl FnOnce(&Room) -> T) -> T {
        selector(&self.room.read_value().borrow())
    }

    pub fn update_room<T>(self, action: impl FnOnce(&mut Room) -> T) -> T {
        let result = action(&mut self.room.read_value().borrow_mut());
        self.poll_room();
        result
    }

    /// Phones drop sockets without a close event, so this reconnects when the page resumes.
    pub fn install_reconnect_listeners(self) {
        let reconnect = move |_: &web_sys::Event| {
            if !document().hidden() {
                self.update_room(Room::reconnect);
            }
        };
        StoredValue::new_local([
            EventListener::new(&document(), "visibilitychange", reconnect),
            EventListener::new(&window(), "online", reconnect),
            EventListener::new(&window(), "pageshow", reconnect),
        ]);
    }

    /// No relay is contacted before this call.
    pub fn connect(self) {
        if self.version.get_untracked().is_none() {
            self.version.set(Some(0));
            ACTIVE_STORE.set(Some(self));
            storage::request_persistence();
            time::poll_while(Box::new(move || self.poll_room()));
        }
    }

    pub fn attach_match(self, match_store: MatchStore) {
        match_store.add_handler(Box::new(RoomHandler::new(self.room.get_value())));
        self.attached_match.set_value(Some((match_store, self.read_room(Room::version))));
        // A local move changes whose turn it is before any relay has responded.
        Effect::new(move || {
            match_store.event_processed.track();
            set_if_changed(self.status, self.read_room(Room::build_status));
        });
    }

    /// Returns whether the page is still mounted.
    fn poll_room(self) -> bool {
        let Some(room) =
            self.room.try_get_value().filter(|_| self.version.get_untracked().is_some())
        else {
            return false;
        };
        room.borrow_mut().tick();
        let (version, status) = (room.borrow().version(), room.borrow().build_status());
        if let Some((match_store, rendered_version)) =
            self.attached_match.get_value().filter(|(match_store, _)| !match_store.is_disposed())
        {
            if version != rendered_version
                || match_store.read_state(|state| room.borrow().has_update_for(state))
            {
                self.attached_match.set_value(Some((match_store, version)));
                match_store.tick();
            }
            set_if_changed(match_store.clocks, status.clock_views.clone());
        }
        set_if_changed(self.status, status);
        set_if_changed(self.version, Some(version));
        true
    }
}

pub fn create_room_route(invitation: &Invitation) -> Route {
    Route::for_game(GamePage::Room(invitation.to_code()), invitation.game.id)
}
