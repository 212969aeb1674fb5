//! Online play, a lazy chunk. See docs/online.md.

mod background_sync;
mod chunk;
mod form;
mod invite;
mod lobby;
mod panels;
mod relays;
mod room;
mod room_store;

pub use chunk::OnlineChunk;
