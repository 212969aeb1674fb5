//! Components that several pages share. Unlike those in `ui`, they may read stores.

pub mod author_links;
pub mod daily_puzzle;
mod demo;
pub mod game;
pub mod game_card;
pub mod level_avatar;
pub mod link_box;
mod qr_code;
pub mod review;
pub mod script_view;
pub mod share;
pub mod site_links;
pub mod thumbnail;
pub mod time_control_field;
