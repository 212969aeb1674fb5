//! The link to a room.

use data_encoding::HEXLOWER;
use xenoboard_rules::GameInfo;

use crate::crypto::PublicKey;
use crate::crypto::cipher::derive_key;
use crate::crypto::link_code::{CodeError, decode_code, encode_code};

/// The first character of an invitation code, which versions the whole wire protocol.
const PROTOCOL_VERSION: char = '1';
const SECRET_LENGTH: usize = 16;
/// The rules revision, the secret, and the creator's public key.
const PAYLOAD_LENGTH: usize = 1 + SECRET_LENGTH + size_of::<PublicKey>();

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvitationError {
    #[error("this invitation was cut off; ask for it again, and copy all of it")]
    Truncated,
    #[error("this invitation was changed on its way, or is for another game; ask for it again")]
    Corrupted,
    #[error("this invitation comes from a newer version of the site; reload to update")]
    NewerProtocol,
    #[error(
        "this invitation needs revision {required_revision} of the rules of {game}, and this site has only up to {supported_revision}; reload to update"
    )]
    NewerRules { game: &'static str, required_revision: u32, supported_revision: u32 },
}

#[derive(Clone, Copy)]
pub struct Invitation {
    pub game: &'static GameInfo,
    pub(crate) revision: u8,
    pub(crate) secret: [u8; SECRET_LENGTH],
    pub(crate) creator_key: PublicKey,
}

impl Invitation {
    pub fn from_code(game: &'static GameInfo, code: &str) -> Result<Self, InvitationError> {
        let mut chars = code.trim_start().chars();
        match chars.next() {
            Some(PROTOCOL_VERSION) => {}
            Some('2'..='9') => return Err(InvitationError::NewerProtocol),
            Some(_) => return Err(InvitationError::Corrupted),
            None => return Err(InvitationError::Truncated),
        }
        let bytes: [u8; PAYLOAD_LENGTH] =
            decode_code(chars.as_str(), game.id).map_err(|error| match error {
                CodeError::Truncated => InvitationError::Truncated,
                CodeError::Corrupted => InvitationError::Corrupted,
            })?;
        let (required_revision, supported_revision) = (bytes[0].into(), game.revision);
        if required_revision > supported_revision {
            return Err(InvitationError::NewerRules {
                game: game.name,
                required_revision,
                supported_revision,
            });
        }
        Ok(Self {
            game,
            revision: bytes[0],
            secret: std::array::from_fn(|index| bytes[1 + index]),
            creator_key: std::array::from_fn(|index| bytes[1 + SECRET_LENGTH + index]),
        })
    }

    pub fn to_code(&self) -> String {
        let bytes = [&[self.revision][..], &self.secret, &self.creator_key].concat();
        format!("{PROTOCOL_VERSION}{}", encode_code(&bytes, self.game.id))
    }

    fn derive_key<const N: usize>(&self, label: &str) -> [u8; N] {
        derive_key(&[&self.secret[..], &self.creator_key].concat(), label)
    }

    /// The `d` tag, which is a relay's only identifier for the room.
    pub(crate) fn derive_tag(&self) -> String {
        HEXLOWER.encode(&self.derive_key::<16>("tag"))
    }

    pub(crate) fn derive_cipher_key(&self) -> [u8; 32] {
        self.derive_key("key")
    }

    /// The room's id in My games.
    pub fn id(&self) -> String {
        HEXLOWER.encode(&self.derive_key::<8>("id"))
    }
}
