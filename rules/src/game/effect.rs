//! The visible effects of an action.

use crate::geometry::Cell;

/// One visible result of an action. Animation, sound and announcements are derived from these.
///
/// Effects are simultaneous until an [`Effect::Keyframe`], and their cells refer to the board at
/// the previous keyframe. Every piece that moves, changes, appears or disappears must have an
/// effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Move {
        from: Cell,
        to: Cell,
        motion: MotionKind,
    },
    /// A piece is captured and removed from the board.
    Capture(Cell),
    /// A piece is removed for another reason: merged, spent or cut off.
    Remove(Cell),
    /// A piece is captured by changing owner in place.
    Convert(Cell),
    /// A piece becomes another kind, or gains or loses something.
    Change(Cell),
    Appear(Cell),
    /// A shock wave spreads from this cell. Each piece that it removes has its own effect.
    Blast(Cell),
    /// Highlights a cell whose terrain has changed.
    Flash(Cell),
    /// The board and its pieces rotate clockwise by this many degrees.
    Rotate(i32),
    /// The dice are rolled.
    Roll,
    /// The last card of the hand is revealed.
    Deal,
    /// Separates effects that happen in sequence.
    Keyframe,
}

/// How a piece's movement is animated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MotionKind {
    Slide,
    Leap,
    /// Leaves by one edge and enters by the opposite one, moving this many files east and ranks
    /// north.
    Wrap(i8, i8),
}

/// Collects an action's effects, or discards them during a search.
pub(crate) struct EffectSink(Option<Vec<Effect>>);

impl EffectSink {
    pub const fn disabled() -> Self {
        Self(None)
    }

    pub const fn recording() -> Self {
        Self(Some(Vec::new()))
    }

    /// Lets a game skip computing expensive effects that would be discarded.
    pub fn is_recording(&self) -> bool {
        self.0.is_some()
    }

    #[inline]
    pub fn push(&mut self, effect: Effect) {
        if let Some(effects) = &mut self.0 {
            record_effect(effects, effect);
        }
    }

    pub fn push_slide(&mut self, from: Cell, to: Cell) {
        self.push(Effect::Move { from, to, motion: MotionKind::Slide });
    }

    pub fn push_leap(&mut self, from: Cell, to: Cell) {
        self.push(Effect::Move { from, to, motion: MotionKind::Leap });
    }

    pub fn into_vec(self) -> Vec<Effect> {
        self.0.unwrap_or_default()
    }
}

// Not inlined, so that search code does not contain a copy at every call site.
#[cold]
#[inline(never)]
fn record_effect(effects: &mut Vec<Effect>, effect: Effect) {
    effects.push(effect);
}
