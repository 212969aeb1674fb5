//! Messages between an embedded frame and its host page. Each also carries `xenoboard: 1`.

use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Serialize};

/// The maximum length of each string in a call, in UTF-16 code units.
pub const MAX_TEXT_LENGTH: usize = 2_000;

/// From the host page.
#[derive(Debug)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Call {
    #[cfg_attr(test, ts(rename = "type"))]
    pub method: Method,
    /// For the reply to name.
    pub id: Option<u32>,
    pub token: Option<String>,
    pub theme: Option<String>,
    pub accent: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// The response to `ready`. It is sent again whenever the theme or the accent changes.
    Hello,
    Play,
    Restart,
    Record,
}

/// To the host page. Seats count from 1.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum FrameMessage {
    Ready,
    Height {
        height: u32,
    },
    /// A secret move has no token.
    Move {
        seat: u8,
        r#move: Option<String>,
    },
    GameOver {
        winners: Vec<u8>,
        reason: String,
    },
    Reply {
        id: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        value: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        fault: Option<String>,
    },
}

impl Method {
    pub fn from_name(name: &str) -> Option<Self> {
        Self::deserialize(StrDeserializer::<Error>::new(name)).ok()
    }
}

impl Call {
    pub fn is_within_limits(&self) -> bool {
        let texts = [&self.token, &self.theme, &self.accent].into_iter().flatten();
        texts.map(|text| text.encode_utf16().count()).all(|length| length <= MAX_TEXT_LENGTH)
    }
}
