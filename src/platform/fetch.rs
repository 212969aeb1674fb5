//! Fetches the site's static files.

use std::cell::OnceCell;

use gloo::utils::window;
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, RequestInit, Response};
use xenoboard_render::MarkupError;

use super::{console, time};

/// Enough for the largest file on the slowest connection.
const FETCH_TIMEOUT_MS: u32 = 15_000;

thread_local! {
    static BUILD_VERSION: OnceCell<String> = const { OnceCell::new() };
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum FetchError {
    #[error("check your connection")]
    Unreachable,
    #[error("the host did not answer in time")]
    TimedOut,
    #[error("the site has no file {0}")]
    NotFound(String),
    #[error("its file is damaged: {0}")]
    Malformed(String),
}

impl From<MarkupError> for FetchError {
    fn from(error: MarkupError) -> Self {
        Self::Malformed(error.to_string())
    }
}

pub fn set_build_version(build_version: String) {
    BUILD_VERSION.with(|cell| drop(cell.set(build_version)));
}

/// Appends the build version to `path`, so that no cache serves the file of an older build.
pub fn format_versioned_url(path: &str) -> String {
    BUILD_VERSION.with(|build_version| {
        format!("{path}?v={}", build_version.get().map_or("", String::as_str))
    })
}

pub async fn fetch_text(path: &str) -> Result<String, FetchError> {
    let controller = AbortController::new().unwrap_throw();
    let (signal, request) = (controller.signal(), RequestInit::new());
    request.set_signal(Some(&signal));
    let _timeout = time::create_timeout(FETCH_TIMEOUT_MS, Box::new(move || controller.abort()));
    let to_fetch_error = |error: JsValue| {
        console::log_failure("fetch", &error);
        if signal.aborted() { FetchError::TimedOut } else { FetchError::Unreachable }
    };
    let response_future =
        JsFuture::from(window().fetch_with_str_and_init(&format_versioned_url(path), &request));
    let response: Response = response_future.await.map_err(to_fetch_error)?.unchecked_into();
    let text =
        JsFuture::from(response.text().map_err(to_fetch_error)?).await.map_err(to_fetch_error)?;
    let text = text.as_string().unwrap_throw();
    // Some hosts serve the home page for a missing file.
    let is_html =
        text.trim_start().get(..9).is_some_and(|prefix| prefix.eq_ignore_ascii_case("<!doctype"));
    match response.status() {
        404 => Err(FetchError::NotFound(path.into())),
        status if !response.ok() => {
            console::log_failure("fetch", &status.into());
            Err(FetchError::Unreachable)
        }
        _ if is_html && !path.ends_with(".html") => Err(FetchError::NotFound(path.into())),
        _ => Ok(text),
    }
}
