//! Clocks, timers, and random numbers.

use gloo::timers::callback::Timeout;
use gloo::utils::window;
use js_sys::{Date, Promise};
use wasm_bindgen::UnwrapThrowExt;
use wasm_bindgen_futures::JsFuture;
use xenoboard_match::Millis;

/// How long work may block the main thread before it yields.
const SLICE_MS: Millis = 30;

/// Monotonic time, unlike the wall clock.
pub fn get_monotonic_ms() -> Millis {
    window().performance().map_or(0.0, |performance| performance.now()) as Millis
}

/// Milliseconds since 1970.
pub fn get_unix_time_ms() -> u64 {
    Date::now() as u64
}

/// Days since 1970, in the user's time zone.
pub fn get_day_number() -> usize {
    let now = Date::new_0();
    ((now.get_time() / 60_000.0 - now.get_timezone_offset()) / 1_440.0) as usize
}

pub fn generate_random() -> u64 {
    (js_sys::Math::random() * (1_u64 << 53) as f64) as u64
}

/// Cryptographically secure bytes for keys, for which [`generate_random`] is unsuitable.
pub fn fill_secure_random(bytes: &mut [u8]) {
    let result = window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(bytes));
    result.expect_throw("every supported browser has getRandomValues");
}

/// Calls `callback` immediately and then every `POLL_INTERVAL_MS`, until it returns false.
pub fn poll_while(mut callback: Box<dyn FnMut() -> bool>) {
    const POLL_INTERVAL_MS: u32 = 200;
    if callback() {
        set_timeout(POLL_INTERVAL_MS, || poll_while(callback));
    }
}

pub fn set_timeout(delay_ms: u32, callback: impl FnOnce() + 'static) {
    create_timeout(delay_ms, Box::new(callback)).forget();
}

/// Runs `callback` after the DOM has been updated for the current change.
pub fn defer(callback: impl FnOnce() + 'static) {
    set_timeout(0, callback);
}

/// Dropping the result cancels the timeout.
pub fn create_timeout(delay_ms: u32, callback: Box<dyn FnOnce()>) -> Timeout {
    Timeout::new(delay_ms, callback)
}

/// Splits long work into time slices, so that the page stays responsive.
pub struct TimeSlicer {
    deadline_ms: Millis,
}

impl TimeSlicer {
    pub fn new() -> Self {
        Self { deadline_ms: get_monotonic_ms() + SLICE_MS }
    }

    /// Yields to the event loop if the time slice has expired, and returns whether it did.
    pub async fn yield_if_expired(&mut self) -> bool {
        let is_expired = get_monotonic_ms() >= self.deadline_ms;
        if is_expired {
            let timer = Promise::new(&mut |resolve, _| {
                window().set_timeout_with_callback(&resolve).unwrap_throw();
            });
            JsFuture::from(timer).await.expect_throw("the timer's promise never rejects");
            *self = Self::new();
        }
        is_expired
    }
}
