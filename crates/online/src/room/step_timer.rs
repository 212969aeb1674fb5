//! Measures the wait for the current step, on this device's clock.

use serde::{Deserialize, Serialize};
use xenoboard_match::Millis;

use crate::log::message::{LogPosition, StepTimestamp};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct StepTimer {
    position: Option<LogPosition>,
    started_at: Millis,
    /// Any event published up to this time would have been received.
    connected_until: Millis,
    /// This device made the step, and no other peer can have received it yet.
    is_unsent: bool,
}

impl StepTimer {
    /// Starts timing after a step by another device. Clocks are skewed, so `remote_timestamp` is
    /// used only for the time when this device was disconnected.
    pub fn start_remote_step(
        &mut self,
        position: LogPosition,
        remote_timestamp: Millis,
        now: Millis,
    ) {
        if self.position.replace(position) != Some(position) {
            (self.started_at, self.is_unsent) =
                (remote_timestamp.max(self.connected_until).min(now), false);
        }
    }

    /// Starts timing after a step by this device.
    pub fn start_local_step(&mut self, position: LogPosition, now: Millis) {
        if self.position.replace(position) != Some(position) {
            (self.started_at, self.is_unsent) = (now, true);
        }
    }

    /// Another peer's clock does not start until a relay has the move. Returns whether this call
    /// started it.
    pub fn update(&mut self, is_connected: bool, can_start: bool, now: Millis) -> bool {
        if is_connected {
            self.connected_until = now;
        }
        if self.is_unsent || now < self.started_at {
            self.started_at = now;
        }
        can_start && std::mem::take(&mut self.is_unsent)
    }

    pub fn to_timestamp(&self) -> StepTimestamp {
        StepTimestamp {
            position: self.position.unwrap_or_default(),
            unix_seconds: self.started_at / 1_000,
        }
    }

    pub fn is_unsent(&self) -> bool {
        self.is_unsent
    }

    pub fn elapsed_ms(&self, now: Millis) -> Millis {
        now.saturating_sub(self.started_at)
    }
}
