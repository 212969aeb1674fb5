//! Tips for a first game. Each explains one rule when it first applies. docs/teaching.md describes
//! a game's `tips.txt`.

mod condition;
mod context;
mod tip_set;

pub use tip_set::{Tip, TipError, TipSet};
