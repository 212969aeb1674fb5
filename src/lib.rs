//! The Xenoboard site. It has no game-specific code: everything it shows comes from the catalogue.
//!
//! Each directory imports only from those before it: platform, ui, board, stores, components,
//! pages, app.

mod app;
mod board;
mod components;
mod pages;
mod platform;
mod stores;
mod ui;
