//! A match with its effect handlers and storage.

mod clocks;
mod custom_handler;
mod dispatch;
mod guided_game;
mod input;
mod links;
mod progress;
mod random_input;
mod saving;
mod secrets;
mod tab_conflicts;
mod teaching;
mod turns;
mod undo;
