//! The client for one relay: keeps a subscription open, and ensures that the relay stores the
//! room's events.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use xenoboard_match::Millis;

use crate::nostr::event::NostrEvent;
use crate::nostr::transport::{SocketEvent, Transport};

/// A longer message is dropped without being parsed.
const MAX_MESSAGE_BYTES: usize = 66_000;
/// A relay that sends more messages than this in [`RATE_WINDOW_MS`] is disconnected, with backoff.
const MAX_MESSAGES_PER_WINDOW: u32 = 400;
const RATE_WINDOW_MS: Millis = 10_000;
/// The timeout for opening a socket, and for the initial sync of a subscription.
const RESPONSE_TIMEOUT_MS: Millis = 10_000;
/// Some relays reject late or never respond, so after this long the event is read back anyway.
const ACK_TIMEOUT_MS: Millis = 3_000;
/// Resubscribing detects a dead socket, and a relay that has lost events.
const RESYNC_INTERVAL_MS: Millis = 60_000;
const INITIAL_BACKOFF_MS: Millis = 1_000;
/// Allows six events a minute.
const RATE_LIMIT_BACKOFF_MS: Millis = 10_000;
const MAX_BACKOFF_MS: Millis = 60_000;

#[derive(Default)]
struct Backoff {
    retry_at: Millis,
    delay_ms: Millis,
}

impl Backoff {
    fn record_failure(&mut self, min_delay_ms: Millis, now: Millis) {
        self.delay_ms = (self.delay_ms * 2).clamp(min_delay_ms, MAX_BACKOFF_MS);
        self.retry_at = now + self.delay_ms;
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum SocketState {
    #[default]
    Closed,
    Opening,
    Open,
}

/// An event that has been sent, and is not yet known to be stored.
struct PendingPublish {
    id: String,
    is_local: bool,
    deadline: Millis,
    /// The id of the subscription that reads the event back.
    read_back_subscription: Option<String>,
}

/// The filters to subscribe to, and the events that a relay should store.
pub struct DesiredState<'a> {
    pub filters: &'a [Value],
    pub local_event: Option<&'a NostrEvent>,
    pub peer_events: &'a [&'a NostrEvent],
}

#[derive(Default)]
pub struct RelayClient {
    relay_index: usize,
    socket: SocketState,
    /// When opening or syncing times out, or else when to resync.
    deadline: Millis,
    subscription: String,
    subscription_count: u32,
    /// The event ids received so far, while an initial sync is in progress.
    syncing_ids: Option<BTreeSet<String>>,
    stored_ids: BTreeSet<String>,
    pending_publish: Option<PendingPublish>,
    rate_window: (Millis, u32),
    reconnect_backoff: Backoff,
    /// Separate, so that a peer's event that the relay always rejects does not delay this device's.
    local_backoff: Backoff,
    peer_backoff: Backoff,
    /// The initial sync on this socket is complete, and the relay forwards new events.
    pub is_live: bool,
    pub has_failed: bool,
    /// The relay's message for its last rejection.
    pub last_error: Option<String>,
}

impl RelayClient {
    pub fn new(relay_index: usize) -> Self {
        Self { relay_index, ..Self::default() }
    }

    pub fn has_event(&self, event: &NostrEvent) -> bool {
        self.stored_ids.contains(&event.id)
    }

    /// Records that the relay has been found to lack `event`.
    pub fn mark_missing(&mut self, event: &NostrEvent) {
        self.stored_ids.remove(&event.id);
    }

    /// Call when the device resumes or comes back online, since the socket may be dead.
    pub fn reconnect(&mut self) {
        (self.socket, self.is_live, self.has_failed) = (SocketState::Closed, false, false);
        (self.reconnect_backoff, self.pending_publish) = Default::default();
    }

    fn drop_socket(&mut self, transport: &mut dyn Transport, now: Millis) {
        transport.close(self.relay_index);
        (self.socket, self.is_live, self.has_failed, self.pending_publish) =
            (SocketState::Closed, false, true, None);
        self.reconnect_backoff.record_failure(INITIAL_BACKOFF_MS, now);
    }

    /// Returns the received events, which are not yet validated.
    pub fn receive_events(
        &mut self,
        transport: &mut dyn Transport,
        now: Millis,
    ) -> Vec<NostrEvent> {
        let mut events = Vec::new();
        while self.socket != SocketState::Closed
            && let Some(socket_event) = transport.poll_event(self.relay_index)
        {
            let (window_start, message_count) = self.rate_window;
            self.rate_window = if now.abs_diff(window_start) < RATE_WINDOW_MS {
                (window_start, message_count + 1)
            } else {
                (now, 1)
            };
            match socket_event {
                _ if self.rate_window.1 > MAX_MESSAGES_PER_WINDOW => {
                    self.drop_socket(transport, now)
                }
                SocketEvent::Opened => {
                    (self.socket, self.syncing_ids, self.deadline) = (SocketState::Open, None, 0)
                }
                SocketEvent::Closed => self.drop_socket(transport, now),
                SocketEvent::Text(text) if text.len() > MAX_MESSAGE_BYTES => {}
                SocketEvent::Text(text) => {
                    events.extend(self.handle_message(&text, transport, now))
                }
            }
        }
        events
    }

    fn handle_message(
        &mut self,
        text: &str,
        transport: &mut dyn Transport,
        now: Millis,
    ) -> Option<NostrEvent> {
        let mut message: Vec<Value> = serde_json::from_str(text).ok()?;
        message.resize(4, Value::Null);
        let body = message[2].take();
        let (kind, target_id) = (message[0].as_str()?, message[1].as_str()?);
        let is_read_back = self.pending_publish.as_ref().is_some_and(|pending_publish| {
            pending_publish.read_back_subscription.as_deref() == Some(target_id)
        });
        match kind {
            "EVENT" => {
                return self.handle_event(
                    serde_json::from_value(body).ok()?,
                    is_read_back,
                    transport,
                );
            }
            "EOSE" | "CLOSED" if is_read_back => {
                self.fail_publish(INITIAL_BACKOFF_MS, transport, now)
            }
            "EOSE" if target_id == self.subscription => {
                self.stored_ids = self.syncing_ids.take()?;
                (self.is_live, self.has_failed, self.deadline) =
                    (true, false, now + RESYNC_INTERVAL_MS);
                self.reconnect_backoff = Backoff::default();
            }
            "CLOSED" if target_id == self.subscription => {
                self.last_error = body.as_str().map(String::from);
                self.drop_socket(transport, now);
            }
            // Some relays reject with an empty event id.
            "OK" if target_id.is_empty() || self.pending_publish.as_ref()?.id == target_id => {
                let reason = message[3].as_str().unwrap_or_default();
                if body == true || reason.starts_with("duplicate") {
                    self.start_read_back(transport, now);
                } else {
                    let min_delay_ms = if reason.starts_with("rate-limited") {
                        RATE_LIMIT_BACKOFF_MS
                    } else {
                        INITIAL_BACKOFF_MS
                    };
                    self.last_error = Some(reason.into());
                    self.fail_publish(min_delay_ms, transport, now);
                }
            }
            _ => {}
        }
        None
    }

    fn handle_event(
        &mut self,
        event: NostrEvent,
        is_read_back: bool,
        transport: &mut dyn Transport,
    ) -> Option<NostrEvent> {
        let is_pending = self
            .pending_publish
            .as_ref()
            .is_some_and(|pending_publish| pending_publish.id == event.id);
        // A relay may echo an event to its sender without storing it.
        if is_read_back || !is_pending {
            self.syncing_ids.iter_mut().for_each(|ids| _ = ids.insert(event.id.clone()));
            self.stored_ids.insert(event.id.clone());
        }
        if is_read_back && is_pending {
            *self.finish_publish(transport)? = Backoff::default();
        }
        Some(event)
    }

    /// Clears the pending publish, and returns the backoff for its kind of event.
    fn finish_publish(&mut self, transport: &mut dyn Transport) -> Option<&mut Backoff> {
        let pending_publish = self.pending_publish.take()?;
        pending_publish.read_back_subscription.iter().for_each(|read_back_subscription| {
            self.send_message(transport, json!(["CLOSE", read_back_subscription]))
        });
        Some(if pending_publish.is_local {
            &mut self.local_backoff
        } else {
            &mut self.peer_backoff
        })
    }

    fn fail_publish(&mut self, min_delay_ms: Millis, transport: &mut dyn Transport, now: Millis) {
        self.finish_publish(transport)
            .into_iter()
            .for_each(|backoff| backoff.record_failure(min_delay_ms, now));
    }

    fn send_message(&self, transport: &mut dyn Transport, message: Value) {
        transport.send(self.relay_index, &message.to_string());
    }

    fn subscribe(&mut self, transport: &mut dyn Transport, filters: &[Value]) -> String {
        self.subscription_count += 1;
        let subscription_id = self.subscription_count.to_string();
        self.send_message(
            transport,
            [&["REQ".into(), subscription_id.as_str().into()], filters].concat().into(),
        );
        subscription_id
    }

    /// An `OK` response does not guarantee that the event is stored, so query it by id.
    fn start_read_back(&mut self, transport: &mut dyn Transport, now: Millis) {
        if let Some(pending_publish) = self
            .pending_publish
            .take_if(|pending_publish| pending_publish.read_back_subscription.is_none())
        {
            let read_back_subscription =
                Some(self.subscribe(transport, &[json!({ "ids": [pending_publish.id] })]));
            self.pending_publish = Some(PendingPublish {
                read_back_subscription,
                deadline: now + ACK_TIMEOUT_MS,
                ..pending_publish
            });
        }
    }

    pub fn sync_state(
        &mut self,
        desired_state: &DesiredState<'_>,
        transport: &mut dyn Transport,
        now: Millis,
    ) {
        let is_past_deadline = now >= self.deadline;
        match self.socket {
            SocketState::Closed if now >= self.reconnect_backoff.retry_at => {
                transport.open(self.relay_index);
                (self.socket, self.deadline) = (SocketState::Opening, now + RESPONSE_TIMEOUT_MS);
                self.subscription.clear();
            }
            SocketState::Opening if is_past_deadline => self.drop_socket(transport, now),
            SocketState::Open if is_past_deadline && self.syncing_ids.is_some() => {
                self.drop_socket(transport, now)
            }
            SocketState::Open if is_past_deadline => {
                if !self.subscription.is_empty() {
                    self.send_message(transport, json!(["CLOSE", self.subscription]));
                }
                self.subscription = self.subscribe(transport, desired_state.filters);
                (self.syncing_ids, self.deadline) =
                    (Some(BTreeSet::new()), now + RESPONSE_TIMEOUT_MS);
            }
            _ => {}
        }
        if self.is_live {
            self.publish_next_event(desired_state, transport, now);
        }
    }

    /// Publishes one event at a time, always the latest, so queued changes are coalesced.
    fn publish_next_event(
        &mut self,
        desired_state: &DesiredState<'_>,
        transport: &mut dyn Transport,
        now: Millis,
    ) {
        match &self.pending_publish {
            Some(pending_publish) if now < pending_publish.deadline => {}
            Some(PendingPublish { read_back_subscription: None, .. }) => {
                self.start_read_back(transport, now)
            }
            _ => self.fail_publish(INITIAL_BACKOFF_MS, transport, now),
        }
        let pending_id = self.pending_publish.as_ref().map(|pending_publish| &pending_publish.id);
        let local_event = desired_state.local_event.filter(|local_event| {
            now >= self.local_backoff.retry_at && !self.has_event(local_event)
        });
        let mut peer_events =
            desired_state.peer_events.iter().copied().filter(|event| !self.has_event(event));
        let is_idle = pending_id.is_none()
            && now >= self.peer_backoff.retry_at.max(self.local_backoff.retry_at);
        let next_event = local_event.or_else(|| peer_events.next().filter(|_| is_idle));
        if let Some(event) = next_event.filter(|event| pending_id != Some(&event.id)) {
            self.finish_publish(transport);
            self.send_message(transport, json!(["EVENT", event]));
            let (id, deadline) = (event.id.clone(), now + ACK_TIMEOUT_MS);
            self.pending_publish = Some(PendingPublish {
                id,
                is_local: local_event.is_some(),
                deadline,
                read_back_subscription: None,
            });
        }
    }
}
