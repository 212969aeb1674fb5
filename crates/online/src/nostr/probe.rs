//! A health check of each of a site's relays, using the same operations as a game.

use data_encoding::{BASE64, HEXLOWER};
use serde_json::{Value, json};
use xenoboard_match::Millis;

use crate::crypto::{EntropySource, SeatSecret, generate_random_bytes};
use crate::nostr::event::{EVENT_KIND, NostrEvent};
use crate::nostr::relay::{DesiredState, RelayClient};
use crate::nostr::transport::Transport;

const PROBE_TIMEOUT_MS: Millis = 15_000;
/// The size of a long game's event.
const PAYLOAD_BYTES: usize = 3_000;
const PROBE_TTL_SECONDS: u64 = 600;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ProbeResult {
    Pending,
    /// The relay stored an event and returned it.
    Healthy,
    Unreachable,
    /// With the relay's own error message.
    Rejected(String),
    NotStored,
}

pub struct RelayProbe {
    transport: Box<dyn Transport>,
    relays: Vec<RelayClient>,
    pub results: Vec<ProbeResult>,
    event: NostrEvent,
    filters: [Value; 1],
    started_at: Millis,
}

impl RelayProbe {
    /// `now` is Unix time in milliseconds.
    pub fn new(transport: Box<dyn Transport>, entropy: EntropySource, now: Millis) -> Self {
        let (tag, now_seconds) =
            (HEXLOWER.encode(&generate_random_bytes::<16>(entropy)), now / 1_000);
        let (key, content) = (
            SeatSecret::new(entropy).signing_key(),
            BASE64.encode(&generate_random_bytes::<PAYLOAD_BYTES>(entropy)),
        );
        Self {
            relays: (0..transport.relay_count()).map(RelayClient::new).collect(),
            results: vec![ProbeResult::Pending; transport.relay_count()],
            event: NostrEvent::new_signed(
                &key,
                &tag,
                [now_seconds, now_seconds + PROBE_TTL_SECONDS],
                content,
                entropy,
            ),
            filters: [json!({ "kinds": [EVENT_KIND], "#d": [tag] })],
            started_at: now,
            transport,
        }
    }

    pub fn tick(&mut self, now: Millis) {
        let desired_state = DesiredState {
            filters: &self.filters,
            local_event: Some(&self.event),
            peer_events: &[],
        };
        let (transport, elapsed_ms) = (&mut *self.transport, now.saturating_sub(self.started_at));
        let relay_results = self.relays.iter_mut().zip(&mut self.results).enumerate();
        for (index, (relay, result)) in
            relay_results.filter(|(_, pair)| *pair.1 == ProbeResult::Pending)
        {
            relay.receive_events(transport, now);
            *result = match relay.last_error.take() {
                _ if relay.has_event(&self.event) => ProbeResult::Healthy,
                Some(reason) => ProbeResult::Rejected(reason),
                None if relay.has_failed => ProbeResult::Unreachable,
                None if elapsed_ms > PROBE_TIMEOUT_MS => ProbeResult::NotStored,
                None => ProbeResult::Pending,
            };
            if *result == ProbeResult::Pending {
                relay.sync_state(&desired_state, transport, now);
            } else {
                transport.close(index);
            }
        }
    }
}
