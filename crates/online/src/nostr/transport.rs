//! The injected socket interface.

/// Sockets to a list of relays, each identified by its index in the list.
pub trait Transport {
    fn relay_count(&self) -> usize;

    /// Closes any existing socket to this relay, and opens a new one.
    fn open(&mut self, relay_index: usize);

    /// No further event is delivered from the closed socket.
    fn close(&mut self, relay_index: usize);

    fn send(&mut self, relay_index: usize, text: &str);

    fn poll_event(&mut self, relay_index: usize) -> Option<SocketEvent>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SocketEvent {
    Opened,
    Text(String),
    /// The socket has closed, or could not be opened.
    Closed,
}
