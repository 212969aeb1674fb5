//! The elapsed-time counter for games whose rules have a timer.

/// A monotonic timestamp or a duration, in milliseconds.
pub type Millis = u64;

pub const SECOND_MS: Millis = 1_000;

#[derive(Default)]
pub struct GameTimer {
    /// While running, the time up to which seconds have been counted.
    counted_until_ms: Option<Millis>,
}

impl GameTimer {
    /// The whole seconds elapsed since the last call.
    pub fn take_elapsed_seconds(&mut self, now: Millis) -> u32 {
        let Some(counted_until_ms) = &mut self.counted_until_ms else { return 0 };
        let elapsed_seconds = now.saturating_sub(*counted_until_ms) / SECOND_MS;
        *counted_until_ms += elapsed_seconds * SECOND_MS;
        elapsed_seconds as u32
    }

    pub fn set_running(&mut self, is_running: bool, now: Millis) {
        self.counted_until_ms = is_running.then(|| self.counted_until_ms.unwrap_or(now));
    }

    pub fn wake_at(&self) -> Option<Millis> {
        self.counted_until_ms.map(|counted_until_ms| counted_until_ms + SECOND_MS)
    }
}
