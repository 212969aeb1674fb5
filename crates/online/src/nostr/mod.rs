//! The Nostr client: events, relay connections and the relay pool.

pub mod event;
mod probe;
mod relay;
mod relay_pool;
mod transport;

pub use probe::{ProbeResult, RelayProbe};
pub use relay::DesiredState;
pub use relay_pool::RelayPool;
pub use transport::{SocketEvent, Transport};
