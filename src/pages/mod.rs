//! The site's pages.

pub mod analysis;
mod editor;
pub mod embed;
pub mod guided;
pub mod home;
mod import;
pub mod lab;
mod new_game;
pub mod online;
pub mod page;
pub mod play;
mod saved_games;
pub mod secondary_pages;
pub mod studio;
