//! The named bot character of each level.

use xenoboard_rules::Level;

const OPPONENT_NAMES: [&str; Level::COUNT] = [
    "Pip", "Bloop", "Zib", "Momo", "Quill", "Tansy", "Orrin", "Vela", "Gruff", "Ixa", "Thorne",
    "Omega",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Opponent {
    pub name: &'static str,
    pub level: Level,
}

impl Opponent {
    pub fn from_level(level: Level) -> Self {
        Self { name: OPPONENT_NAMES[level.index()], level }
    }

    /// Relative to the site root.
    pub fn portrait_path(self) -> String {
        format!("faces/{}.svg", self.name.to_ascii_lowercase())
    }
}
