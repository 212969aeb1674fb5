//! The entry points of the online chunk.

use xenoboard_rules::OptionList;

use super::relays::RelaysPage;
use super::{background_sync, invite, room};
use crate::pages::page::Page;
use crate::platform::chunks::LazyChunk;
use crate::stores::game_loader::OpenError;

pub struct OnlineChunk {
    pub create_relays_page: fn() -> Page,
    /// Takes the game id and the URL's query.
    pub open_invite_page: fn(&str, OptionList) -> Result<Page, OpenError>,
    /// Takes the game id, the invitation code and the URL's query.
    pub open_room: fn(&str, &str, OptionList) -> Result<Page, OpenError>,
    /// Syncs these saved entries for as long as the callback returns true.
    pub sync_saved_rooms: fn(Vec<String>, Box<dyn Fn() -> bool>),
}

impl LazyChunk for OnlineChunk {
    const DISPLAY_NAME: &str = "online play";

    fn create_entry_points() -> Self {
        Self {
            create_relays_page: || Page::new("form", "Relays", RelaysPage),
            open_invite_page: invite::open_page,
            open_room: room::open_page,
            sync_saved_rooms: background_sync::sync_saved_rooms,
        }
    }
}
