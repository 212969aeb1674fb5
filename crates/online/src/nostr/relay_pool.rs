//! The pool of a room's relay clients.

use xenoboard_match::Millis;

use crate::nostr::event::NostrEvent;
use crate::nostr::relay::{DesiredState, RelayClient};
use crate::nostr::transport::Transport;

/// How long to wait for slower relays once one is live, before acting on the received events.
const STRAGGLER_TIMEOUT_MS: Millis = 1_500;
/// How long to wait for the first relay.
const CATCH_UP_TIMEOUT_MS: Millis = 5_000;
/// A hidden tab's timers fire once a minute, so a longer gap means that the device was suspended.
const SUSPEND_THRESHOLD_MS: Millis = 90_000;

pub struct RelayPool {
    transport: Box<dyn Transport>,
    relays: Vec<RelayClient>,
    last_poll_at: Millis,
    /// `Some` while catching up.
    catch_up_deadline: Option<Millis>,
}

impl RelayPool {
    pub fn new(transport: Box<dyn Transport>) -> Self {
        let relays = (0..transport.relay_count()).map(RelayClient::new).collect();
        Self { transport, relays, last_poll_at: 0, catch_up_deadline: Some(Millis::MAX) }
    }

    pub fn reconnect(&mut self) {
        self.relays.iter_mut().for_each(RelayClient::reconnect);
        self.catch_up_deadline = Some(Millis::MAX);
    }

    /// Returns each received event, with the index of the relay that sent it.
    pub fn receive_events(&mut self, now: Millis) -> Vec<(usize, NostrEvent)> {
        let previous_poll_at = std::mem::replace(&mut self.last_poll_at, now);
        if now < previous_poll_at || now - previous_poll_at > SUSPEND_THRESHOLD_MS {
            self.reconnect();
        }
        let mut events = Vec::new();
        for (index, relay) in self.relays.iter_mut().enumerate() {
            events.extend(
                relay
                    .receive_events(&mut *self.transport, now)
                    .into_iter()
                    .map(|event| (index, event)),
            );
        }
        let is_any_connecting = self.relays.iter().any(|relay| !relay.is_live && !relay.has_failed);
        let max_deadline =
            now + if self.is_live() { STRAGGLER_TIMEOUT_MS } else { CATCH_UP_TIMEOUT_MS };
        self.catch_up_deadline = self
            .catch_up_deadline
            .map(|deadline| deadline.min(max_deadline))
            .filter(|&deadline| is_any_connecting && now < deadline);
        events
    }

    pub fn sync_state(&mut self, desired_state: &DesiredState<'_>, now: Millis) {
        self.relays
            .iter_mut()
            .for_each(|relay| relay.sync_state(desired_state, &mut *self.transport, now));
    }

    pub fn mark_missing(&mut self, relay_index: usize, event: &NostrEvent) {
        self.relays[relay_index].mark_missing(event);
    }

    pub fn is_live(&self) -> bool {
        self.relays.iter().any(|relay| relay.is_live)
    }

    /// Whether more events from the time offline may be about to arrive.
    pub fn is_catching_up(&self) -> bool {
        self.catch_up_deadline.is_some()
    }

    pub fn has_event(&self, event: &NostrEvent) -> bool {
        self.relays.iter().any(|relay| relay.has_event(event))
    }
}
