//! Mock relays with fault injection.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use serde_json::{Value, json};

use super::cluster::get_simulated_time;
use crate::nostr::event::NostrEvent;
use crate::{SocketEvent, Transport};

/// Each `_percent` field is the probability of one fault.
#[derive(Clone, Default)]
pub struct FaultConfig {
    pub drop_percent: u32,
    pub duplicate_percent: u32,
    pub delay_percent: u32,
    pub reject_percent: u32,
    /// The relay acknowledges and forwards the event, but does not store it.
    pub false_ack_percent: u32,
    pub max_events_per_minute: Option<usize>,
    pub max_content_length: Option<usize>,
    pub is_down: bool,
}

#[derive(Default)]
struct MockSocket {
    is_open: bool,
    subscriptions: BTreeMap<String, Vec<Value>>,
    /// Each with its delivery time.
    outgoing_events: Vec<(u64, SocketEvent)>,
}

#[derive(Default)]
pub struct MockRelay {
    pub faults: FaultConfig,
    pub store: BTreeMap<String, NostrEvent>,
    /// The time and the socket index of every publish request.
    pub publish_attempts: VecDeque<(u64, usize)>,
    accepted_publishes: Vec<(u64, usize)>,
    sockets: Vec<MockSocket>,
}

fn sample_probability(percent: u32) -> bool {
    percent > 0 && fastrand::u32(..100) < percent
}

fn matches_filters(filters: &[Value], event: &NostrEvent) -> bool {
    filters.iter().any(|filter| {
        let allows_value = |key: &str, value: &str| {
            filter[key]
                .as_array()
                .is_none_or(|values| values.iter().any(|allowed_value| allowed_value == value))
        };
        allows_value("ids", &event.id)
            && allows_value("authors", &event.pubkey)
            && allows_value("#d", &event.tags[0][1])
    })
}

impl MockRelay {
    fn send_to_socket(&mut self, socket_index: usize, text: String) {
        for _ in 0..1 + usize::from(sample_probability(self.faults.duplicate_percent)) {
            let delay_ms = if sample_probability(self.faults.delay_percent) {
                fastrand::u64(..4_000)
            } else {
                0
            };
            if !sample_probability(self.faults.drop_percent) {
                self.sockets[socket_index]
                    .outgoing_events
                    .push((get_simulated_time() + delay_ms, SocketEvent::Text(text.clone())));
            }
        }
    }

    /// Sends `text` to every socket, regardless of subscriptions.
    pub fn broadcast(&mut self, text: &str) {
        (0..self.sockets.len())
            .for_each(|socket_index| self.send_to_socket(socket_index, text.into()));
    }

    pub fn close_sockets(&mut self) {
        for socket in self.sockets.iter_mut().filter(|socket| socket.is_open) {
            *socket = MockSocket {
                outgoing_events: vec![(0, SocketEvent::Closed)],
                ..MockSocket::default()
            };
        }
    }

    pub fn shut_down(&mut self) {
        self.faults.is_down = true;
        self.close_sockets();
    }

    pub fn publish(&mut self, event: NostrEvent) {
        if self
            .store
            .get(&event.pubkey)
            .is_some_and(|existing_event| !event.supersedes(existing_event))
        {
            return;
        }
        for socket_index in 0..self.sockets.len() {
            for (subscription_id, _) in self.sockets[socket_index]
                .subscriptions
                .clone()
                .into_iter()
                .filter(|subscription| matches_filters(&subscription.1, &event))
            {
                self.send_to_socket(
                    socket_index,
                    json!(["EVENT", subscription_id, event]).to_string(),
                );
            }
        }
        if !sample_probability(self.faults.false_ack_percent) {
            self.store.insert(event.pubkey.clone(), event);
        }
    }

    fn handle_publish(&mut self, socket_index: usize, event: NostrEvent) -> Value {
        let now = get_simulated_time();
        self.publish_attempts.push_back((now, socket_index));
        self.accepted_publishes.retain(|&(timestamp, _)| now - timestamp < 60_000);
        let recent_count =
            self.accepted_publishes.iter().filter(|publish| publish.1 == socket_index).count();
        if self.faults.max_events_per_minute.is_some_and(|limit| recent_count >= limit) {
            json!(["OK", event.id, false, "rate-limited: slow down"])
        } else if self.faults.max_content_length.is_some_and(|limit| event.content.len() > limit)
            || sample_probability(self.faults.reject_percent)
        {
            json!(["OK", "", false, "invalid: not wanted"])
        } else {
            let response = json!(["OK", event.id, true, ""]);
            self.accepted_publishes.push((now, socket_index));
            self.publish(event);
            response
        }
    }

    fn handle_client_message(&mut self, socket_index: usize, text: &str) {
        if !self.sockets[socket_index].is_open || sample_probability(self.faults.drop_percent) {
            return;
        }
        let message: Vec<Value> = serde_json::from_str(text).unwrap();
        let subscription_id = message[1].as_str().unwrap_or_default().to_owned();
        match message[0].as_str().unwrap() {
            "EVENT" => {
                let response = self.handle_publish(
                    socket_index,
                    serde_json::from_value(message[1].clone()).unwrap(),
                );
                self.send_to_socket(socket_index, response.to_string());
            }
            "REQ" => {
                let matching_events =
                    self.store.values().filter(|event| matches_filters(&message[2..], event));
                for text in matching_events
                    .map(|event| json!(["EVENT", subscription_id, event]).to_string())
                    .collect::<Vec<_>>()
                {
                    self.send_to_socket(socket_index, text);
                }
                self.send_to_socket(socket_index, json!(["EOSE", subscription_id]).to_string());
                self.sockets[socket_index]
                    .subscriptions
                    .insert(subscription_id, message[2..].into());
            }
            _ => _ = self.sockets[socket_index].subscriptions.remove(&subscription_id),
        }
    }
}

pub type SharedRelays = Rc<RefCell<Vec<MockRelay>>>;

/// One tab's sockets.
pub struct MockTransport {
    relays: SharedRelays,
    socket_indices: BTreeMap<usize, usize>,
    is_partitioned: Rc<std::cell::Cell<bool>>,
}

impl MockTransport {
    pub fn new(relays: &SharedRelays, is_partitioned: Rc<std::cell::Cell<bool>>) -> Box<Self> {
        Box::new(Self { relays: relays.clone(), socket_indices: BTreeMap::new(), is_partitioned })
    }
}

impl Transport for MockTransport {
    fn relay_count(&self) -> usize {
        self.relays.borrow().len()
    }

    fn open(&mut self, relay_index: usize) {
        self.close(relay_index);
        let relay = &mut self.relays.borrow_mut()[relay_index];
        let is_open = !relay.faults.is_down;
        let outgoing_events =
            vec![(0, if is_open { SocketEvent::Opened } else { SocketEvent::Closed })];
        self.socket_indices.insert(relay_index, relay.sockets.len());
        relay.sockets.push(MockSocket { is_open, outgoing_events, ..MockSocket::default() });
    }

    fn close(&mut self, relay_index: usize) {
        if let Some(socket_index) = self.socket_indices.remove(&relay_index) {
            self.relays.borrow_mut()[relay_index].sockets[socket_index] = MockSocket::default();
        }
    }

    fn send(&mut self, relay_index: usize, text: &str) {
        if !self.is_partitioned.get() {
            self.relays.borrow_mut()[relay_index]
                .handle_client_message(self.socket_indices[&relay_index], text);
        }
    }

    fn poll_event(&mut self, relay_index: usize) -> Option<SocketEvent> {
        let relay = &mut self.relays.borrow_mut()[relay_index];
        let outgoing_events =
            &mut relay.sockets[*self.socket_indices.get(&relay_index)?].outgoing_events;
        if self.is_partitioned.get() {
            return Some(SocketEvent::Closed);
        }
        let ready_index =
            outgoing_events.iter().position(|(timestamp, _)| *timestamp <= get_simulated_time())?;
        Some(outgoing_events.remove(ready_index).1)
    }
}

impl Drop for MockTransport {
    fn drop(&mut self) {
        (0..self.relay_count()).for_each(|relay_index| self.close(relay_index));
    }
}
