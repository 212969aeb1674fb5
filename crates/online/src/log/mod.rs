//! The peers' replicated logs, and the reducer that turns them into a game.

pub mod event_store;
pub mod message;
pub mod moves;
pub mod reducer;
pub mod room_config;
mod steps;
