//! The traits that a game implements, and the types that they share.

mod cached_position;
mod effect;
mod info;
mod move_error;
mod option_list;
mod options;
mod outcome;
mod seat;
mod setup;
mod traits;

pub(crate) use cached_position::CachedPosition;
pub(crate) use effect::EffectSink;
pub use effect::{Effect, MotionKind};
pub use info::{FirstGame, GameInfo, Preset};
pub(crate) use move_error::MoveError;
pub use option_list::OptionList;
pub use options::OptionSpec;
pub(crate) use options::{LIMITS_OPTION, OptionError, Options};
pub(crate) use outcome::Ending;
pub use outcome::{Outcome, Turn};
pub use seat::{MAX_SEATS, Seat};
pub use setup::{Setup, SetupError, SetupField};
pub(crate) use traits::{MoveCounting, Notation, Rules};
