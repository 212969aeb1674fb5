//! Wrappers for browser APIs, each safe to use where the API is blocked or missing.

pub mod chunks;
pub mod console;
pub mod dom;
pub mod fetch;
pub mod files;
pub mod frame;
pub mod site_config;
pub mod sockets;
pub mod sound;
pub mod storage;
pub mod theme;
pub mod time;
pub mod url;
pub mod worker;
