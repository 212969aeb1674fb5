//! Logging for best-effort operations: those whose failure the user cannot act on, or already sees
//! described in plainer words.

use wasm_bindgen::{JsError, JsValue};

/// Returns the value of a browser API's `result`, or logs its exception as a warning.
pub fn log_exception<T>(operation: &str, result: Result<T, JsValue>) -> Option<T> {
    result.inspect_err(|error| log_failure(operation, error)).ok()
}

/// Like [`log_exception`], for a Rust error.
pub fn log_error<T>(operation: &str, result: Result<T, impl ToString>) -> Option<T> {
    log_exception(operation, result.map_err(|error| JsError::new(&error.to_string()).into()))
}

pub fn log_failure(operation: &str, error: &JsValue) {
    web_sys::console::warn_2(&["Xenoboard: ", operation, " failed:"].concat().into(), error);
}
