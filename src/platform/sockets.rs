//! WebSockets to the site's relays. This is the site's only connection to another host.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use gloo::events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, WebSocket};
use xenoboard_online::{SocketEvent, Transport};

use super::console;

/// In UTF-16 code units. A longer message is discarded without being copied.
const MAX_MESSAGE_LENGTH: u32 = 70_000;

struct OpenSocket {
    socket: WebSocket,
    _listeners: [EventListener; 3],
}

impl Drop for OpenSocket {
    fn drop(&mut self) {
        console::log_exception("closing a socket", self.socket.close());
    }
}

struct Connection {
    url: String,
    open_socket: Option<OpenSocket>,
    event_queue: Rc<RefCell<VecDeque<SocketEvent>>>,
}

pub struct WebSocketTransport {
    connections: Vec<Connection>,
    on_event: fn(),
}

impl WebSocketTransport {
    /// Opens no connection until requested. `on_event` is called when an event has been queued.
    pub fn new(urls: Vec<String>, on_event: fn()) -> Box<Self> {
        let create_connection =
            |url| Connection { url, open_socket: None, event_queue: Rc::default() };
        Box::new(Self { connections: urls.into_iter().map(create_connection).collect(), on_event })
    }
}

/// A binary or oversized message becomes empty text, which the relay client ignores.
fn read_message(event: &web_sys::Event) -> SocketEvent {
    let text = event.unchecked_ref::<MessageEvent>().data().dyn_into::<js_sys::JsString>().ok();
    SocketEvent::Text(
        text.filter(|text| text.length() <= MAX_MESSAGE_LENGTH)
            .map(String::from)
            .unwrap_or_default(),
    )
}

impl Transport for WebSocketTransport {
    fn relay_count(&self) -> usize {
        self.connections.len()
    }

    fn open(&mut self, relay_index: usize) {
        self.close(relay_index);
        let (connection, on_event) = (&mut self.connections[relay_index], self.on_event);
        let Some(socket) =
            console::log_exception("opening a socket", WebSocket::new(&connection.url))
        else {
            return connection.event_queue.borrow_mut().push_back(SocketEvent::Closed);
        };
        let add_listener = |event_name, to_socket_event: fn(&web_sys::Event) -> SocketEvent| {
            let event_queue = connection.event_queue.clone();
            EventListener::new(&socket, event_name, move |event| {
                event_queue.borrow_mut().push_back(to_socket_event(event));
                on_event();
            })
        };
        let _listeners = [
            add_listener("open", |_| SocketEvent::Opened),
            add_listener("message", read_message),
            add_listener("close", |_| SocketEvent::Closed),
        ];
        connection.open_socket = Some(OpenSocket { socket, _listeners });
    }

    fn close(&mut self, relay_index: usize) {
        self.connections[relay_index].open_socket = None;
        self.connections[relay_index].event_queue.borrow_mut().clear();
    }

    fn send(&mut self, relay_index: usize, text: &str) {
        if let Some(OpenSocket { socket, .. }) = &self.connections[relay_index].open_socket {
            // The relay client resends whatever is not acknowledged.
            console::log_exception("sending to a relay", socket.send_with_str(text));
        }
    }

    fn poll_event(&mut self, relay_index: usize) -> Option<SocketEvent> {
        self.connections[relay_index].event_queue.borrow_mut().pop_front()
    }
}
