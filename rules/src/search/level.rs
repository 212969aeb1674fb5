//! Bot strength levels.

use std::fmt;

/// Every level, in tenths. Most are between 1 and 2, the range of a beginner.
const LEVEL_TENTHS: [u8; 12] = [10, 12, 14, 16, 18, 20, 25, 30, 35, 40, 45, 50];

/// A bot's strength, from 1 to 5. It is written `2`, or `1.4` for an intermediate level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level {
    pub(super) tenths: u8,
}

impl Level {
    pub const STRONGEST: Self = Self { tenths: 50 };
    #[doc(hidden)]
    pub const WEAKEST: Self = Self { tenths: 10 };
    /// Searches a few plies in a few milliseconds.
    pub(crate) const QUICK_ANALYSIS: Self = Self { tenths: 30 };
    #[doc(hidden)]
    pub const COUNT: usize = LEVEL_TENTHS.len();

    pub const fn new(number: u8) -> Option<Self> {
        if matches!(number, 1..=5) { Some(Self { tenths: number * 10 }) } else { None }
    }

    /// The level, rounded down if it is an intermediate one.
    pub const fn number(self) -> u8 {
        self.tenths / 10
    }

    /// The five levels and the intermediate ones, weakest first.
    pub fn ladder() -> impl Iterator<Item = Self> {
        LEVEL_TENTHS.into_iter().map(|tenths| Self { tenths })
    }

    /// The zero-based index in [`Level::ladder`].
    #[doc(hidden)]
    pub fn index(self) -> usize {
        Self::ladder().take_while(|&level| level < self).count()
    }

    #[doc(hidden)]
    pub fn from_index(index: usize) -> Option<Self> {
        Self::ladder().nth(index)
    }

    /// The inverse of `Display`.
    #[doc(hidden)]
    pub fn parse(text: &str) -> Option<Self> {
        let parse_integer = || text.parse().ok().and_then(Self::new);
        Self::ladder().find(|level| level.to_string() == text).or_else(parse_integer)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tenths % 10 {
            0 => write!(f, "{}", self.number()),
            fraction => write!(f, "{}.{fraction}", self.number()),
        }
    }
}
