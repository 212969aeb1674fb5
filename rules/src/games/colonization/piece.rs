//! Piece kinds, their slots in a society, and their board codes.

use crate::game::{MAX_SEATS, Seat};

/// A bit mask over a society's sixteen piece slots.
pub type SlotMask = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Colony,
    Planet,
    Agricultural,
    Industrial,
    Weapon,
}

impl Kind {
    /// In the order in which a society can first produce them.
    pub const ALL: [Self; 5] =
        [Self::Colony, Self::Planet, Self::Agricultural, Self::Industrial, Self::Weapon];

    pub const fn slots(self) -> SlotMask {
        [0x00ff, 0x0300, 0x0c00, 0x3000, 0xc000][self as usize]
    }

    pub const fn from_slot(slot: u8) -> Self {
        Self::ALL[slot.saturating_sub(6) as usize / 2]
    }

    /// The maximum number of this kind in one society.
    pub const fn max_count(self) -> u32 {
        self.slots().count_ones()
    }

    /// The slots that producing this kind consumes, which are always all the slots of those kinds.
    pub const fn material_slots(self) -> SlotMask {
        match self {
            Self::Colony => 0,
            Self::Planet | Self::Agricultural => Self::Colony.slots(),
            Self::Industrial => Self::Colony.slots() | Self::Agricultural.slots(),
            Self::Weapon => Self::Industrial.material_slots() | Self::Industrial.slots(),
        }
    }

    pub const fn code(self) -> &'static str {
        ["C", "P", "A", "I", "W"][self as usize]
    }

    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.code() == code)
    }

    pub const fn name(self) -> &'static str {
        ["colony", "home planet", "farm", "factory", "Weapon"][self as usize]
    }

    /// Formats `piece_count` pieces, as in "1 colony" or "2 home planets".
    pub fn format_count(self, piece_count: u32) -> String {
        match (self, piece_count) {
            (Self::Colony, 0 | 2..) => format!("{piece_count} colonies"),
            (Self::Industrial, 0 | 2..) => format!("{piece_count} factories"),
            _ => {
                format!("{piece_count} {}{}", self.name(), if piece_count == 1 { "" } else { "s" })
            }
        }
    }
}

pub fn iterate_slots(mut slots: SlotMask) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let lowest_slot = (slots != 0).then(|| slots.trailing_zeros() as u8)?;
        slots &= slots - 1;
        Some(lowest_slot)
    })
}

/// A piece and the seat that owns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnedPiece {
    pub seat: Seat,
    pub kind: Kind,
}

impl OwnedPiece {
    pub fn to_code(self) -> String {
        format!("{}{}", self.seat, self.kind.code())
    }

    pub fn from_code(code: &str) -> Option<Self> {
        let (seat, kind) = code.split_at_checked(code.len().checked_sub(1)?)?;
        Some(Self { seat: Seat::parse(seat, MAX_SEATS)?, kind: Kind::from_code(kind)? })
    }
}
