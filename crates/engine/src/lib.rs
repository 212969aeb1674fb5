//! The engine that the site's worker runs, and with the `api` feature, the JavaScript API.

#[cfg(feature = "api")]
mod api;
#[cfg(feature = "probe")]
mod probe;

use std::cell::RefCell;

use wasm_bindgen::prelude::*;
use xenoboard_protocol::worker::WorkerRequest;
use xenoboard_rules::Session;

thread_local! {
    /// The session of the previous request, cached so that a long game is not replayed for every
    /// move.
    static CACHED_SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

/// Decodes a worker request, runs its task, and returns the encoded response.
#[wasm_bindgen]
pub fn handle_request(request: &[u8]) -> Result<Vec<u8>, JsValue> {
    let request = WorkerRequest::from_bytes(request).ok_or("the bytes are not a WorkerRequest")?;
    let session =
        request.restore_session(CACHED_SESSION.take()).map_err(|error| error.to_string())?;
    let response = request.task.execute(&session, request.seed.into(), &js_sys::Date::now);
    CACHED_SESSION.set(Some(session));
    let response =
        response.ok_or("the task names a level, a seat or a turn that does not exist")?;
    Ok(response.to_bytes())
}
