//! The parts of a site's definition that need no browser.

mod percent_encoding;
pub mod route;

pub use route::{GamePage, Route, RouteError};
