//! Tests of whole rooms, on simulated relays and devices.

mod byzantine;
mod clocks;
mod cluster;
mod fixtures;
mod mock_relay;
mod mutation;
mod negotiation;
mod network_failures;
mod persistence;
mod simulation;
