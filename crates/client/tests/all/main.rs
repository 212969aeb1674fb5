//! Integration tests of the client, without a browser.

mod analysis;
mod playtest;
mod runtime;
mod support;
