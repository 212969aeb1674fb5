/// A puzzle's category.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Theme {
    /// Checked by the forced-win solver. All other themes are checked by the search.
    ForcedWin,
    /// The search finds a win.
    Attack,
    /// The reply captures material, and the solver still gains.
    Sacrifice,
    /// A capture is available, but is not the best turn.
    Bait,
    /// The first turn captures nothing.
    QuietMove,
    /// The first turn captures, but is not the greedy capture.
    RightCapture,
    /// Every other turn loses heavily.
    Defence,
    /// Composed by a user from their own line.
    Composed,
    /// A turning point of a game, to be replayed.
    Mistake,
}

use Theme::{
    Attack, Bait, Composed, Defence, ForcedWin, Mistake, QuietMove, RightCapture, Sacrifice,
};

/// Each theme with its file id, display name and task text.
const THEMES: [(Theme, &str, &str, &str); 9] = [
    (ForcedWin, "forced-win", "Forced win", "Win."),
    (Attack, "attack", "Attack", "Find the turn that decides the game."),
    (Sacrifice, "sacrifice", "Sacrifice", "Give something up, and come out ahead."),
    (Bait, "bait", "Poisoned bait", "The capture in sight is not the best. Find what is."),
    (QuietMove, "quiet", "Quiet move", "Set up a gain that cannot be stopped."),
    (RightCapture, "capture", "The right capture", "Come out ahead, after their reply too."),
    (Defence, "defence", "Defence", "You are in danger. Find the one way out."),
    (Composed, "composed", "Composed", "Find the best turn."),
    (Mistake, "mistake", "Turning point", "The game went wrong here. Find a better turn."),
];

impl Theme {
    pub fn from_id(id: &str) -> Option<Self> {
        THEMES.iter().find(|entry| entry.1 == id).map(|entry| entry.0)
    }

    pub fn id(self) -> &'static str {
        THEMES[self as usize].1
    }

    pub fn name(self) -> &'static str {
        THEMES[self as usize].2
    }

    pub fn task_text(self) -> &'static str {
        THEMES[self as usize].3
    }
}
