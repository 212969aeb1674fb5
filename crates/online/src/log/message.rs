//! One peer's append-only log in a room. These types are the wire format, serialised by postcard,
//! so no field or variant may be reordered.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::{Deserialize, Serialize};

use crate::crypto::PublicKey;
use crate::crypto::hash_chain::HashChain;
use crate::crypto::secret_setup::{EncryptedSetup, SetupKey};
use crate::log::room_config::{PeerIndex, RoomConfig};

pub const MAX_NAME_LENGTH: usize = 24;
pub const MAX_LOG_ENTRIES: usize = 4_000;
const MAX_DECOMPRESSED_BYTES: usize = 200_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PeerLog {
    pub name: String,
    /// Unix time in seconds. Until the creator assigns the seats, the earliest to join have them.
    pub joined_at: u64,
    /// Only the creator's is used.
    pub config: Option<RoomConfig>,
    pub chain: HashChain,
    pub entries: Vec<LogEntry>,
}

/// A position in a room's history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogPosition {
    pub step: u32,
    /// A hash of the preceding steps, so that a message from an abandoned branch does not apply to
    /// another branch.
    pub checksum: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogEntry {
    pub position: LogPosition,
    pub message: Message,
}

/// Times are in tenths of a second.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Message {
    Move {
        token: String,
        elapsed_tenths: u32,
    },
    CommitSetup {
        setup: EncryptedSetup,
        elapsed_tenths: u32,
    },
    RevealSetup(SetupKey),
    /// `roll_count` is how many chain links the author had revealed. No later link counts in this
    /// game.
    Resign {
        roll_count: u32,
        is_timeout: bool,
    },
    /// This peer's clock has expired.
    ClaimTimeout(PeerIndex),
    Propose(ProposalKind),
    Decline(ProposalKind),
    /// The authorised peer commits another peer's resignation, or a unanimous proposal, to the
    /// history.
    AckResignation(PeerIndex),
    AckAgreement(ProposalKind),
    /// The creator assigns the next free seat to this key.
    AssignSeat(PublicKey),
    Phrase(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ProposalKind {
    Draw,
    /// Takes back this peer's last move.
    TakeBack(PeerIndex),
    Rematch,
}

/// How a later log diverges from an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Divergence {
    History,
    Chain,
}

/// Reduces `name` to one line of plain text, without control, zero-width or bidirectional
/// characters.
pub fn sanitise_name(name: &str) -> String {
    let is_printable = |character: &char| {
        !character.is_control()
            && !matches!(character, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
    };
    let words =
        name.split_whitespace().map(|word| word.chars().filter(is_printable).collect::<String>());
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    name.chars().take(MAX_NAME_LENGTH).collect::<String>().trim_end().into()
}

/// When the wait for the step at `position` began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepTimestamp {
    pub position: LogPosition,
    pub unix_seconds: u64,
}

pub fn serialise_value(value: &impl Serialize) -> Vec<u8> {
    postcard::to_vec(value).expect("every sequence in the wire format has a known length")
}

/// Serialises and compresses an event's plaintext.
pub fn encode_payload(step_timestamp: StepTimestamp, log: &PeerLog) -> Vec<u8> {
    compress_to_vec(&serialise_value(&(step_timestamp, log)), 9)
}

pub fn decode_payload(bytes: &[u8]) -> Option<(StepTimestamp, PeerLog)> {
    let bytes = decompress_to_vec_with_limit(bytes, MAX_DECOMPRESSED_BYTES).ok()?;
    let (step_timestamp, log): (StepTimestamp, PeerLog) = postcard::from_bytes(&bytes).ok()?;
    (log.entries.len() <= MAX_LOG_ENTRIES).then_some((step_timestamp, log))
}

impl PeerLog {
    /// Whether only the entries reserved for ending the game remain.
    pub fn is_full(&self) -> bool {
        self.entries.len() + 16 >= MAX_LOG_ENTRIES
    }

    pub fn messages_at(&self, position: LogPosition) -> impl Iterator<Item = &Message> {
        self.entries
            .iter()
            .filter(move |entry| entry.position == position)
            .map(|entry| &entry.message)
    }

    /// Checks that this log contains all of `earlier_log`, and retracts none of it.
    pub fn verify_extends(&self, earlier_log: &Self, owner: &PublicKey) -> Result<(), Divergence> {
        let new_entries =
            self.entries.strip_prefix(&earlier_log.entries[..]).ok_or(Divergence::History)?;
        if (&self.name, self.joined_at, &self.config)
            != (&earlier_log.name, earlier_log.joined_at, &earlier_log.config)
        {
            return Err(Divergence::History);
        }
        let retracts_link = |entry: &LogEntry| matches!(entry.message, Message::Resign { roll_count, .. } if roll_count < earlier_log.chain.roll_count);
        let is_same_chain = self.chain.derive_link(owner, earlier_log.chain.roll_count)
            == Some(earlier_log.chain.latest_link);
        (is_same_chain && !new_entries.iter().any(retracts_link))
            .then_some(())
            .ok_or(Divergence::Chain)
    }
}
