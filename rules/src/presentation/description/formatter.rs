//! Formats a turn summary as text for the local player.

use super::turn_summary::{LostPiece, TurnSummary};
use crate::game::Seat;
use crate::geometry::Cell;
use crate::presentation::{Figure, Layout};

/// The maximum length of a turn description, which is one line on a phone.
const MAX_DESCRIPTION_LENGTH: usize = 60;

/// One move in the move list.
#[derive(Default)]
pub(crate) struct MoveLabel {
    pub text: String,
    pub figure: Option<Figure>,
}

impl MoveLabel {
    pub fn from_text(text: impl Into<String>) -> Self {
        Self { text: text.into(), figure: None }
    }

    pub fn with_figure(text: impl Into<String>, figure: Option<Figure>) -> Self {
        Self { text: text.into(), figure }
    }

    pub fn with_clause(self, clause: &str) -> Self {
        Self { text: self.text + ", " + clause, ..self }
    }
}

/// Its phrases are in lower case, and in the past tense, which suits "you" and "Blue" alike.
pub(crate) struct TurnFormatter<'a> {
    pub summary: &'a TurnSummary,
    pub layout: &'a Layout,
    pub mover: Seat,
    pub local_seat: Option<Seat>,
    /// Indexed by seat. Empty for the move list, which names no seat.
    pub seat_names: &'a [String],
}

impl TurnFormatter<'_> {
    /// `second_person` for the local seat, `third_person` for its only opponent, and otherwise the
    /// seat's name with `name_suffix`.
    fn format_seat(
        &self,
        seat: Seat,
        [second_person, third_person, name_suffix]: [&str; 3],
    ) -> String {
        match self.local_seat {
            Some(local_seat) if local_seat == seat => second_person.into(),
            Some(_) if self.seat_names.len() == 2 => third_person.into(),
            _ => [self.seat_names.get(seat.index()).map_or("", |name| name), name_suffix].concat(),
        }
    }

    /// The mover: "you", "they" or "Blue".
    pub fn subject(&self) -> String {
        self.format_seat(self.mover, ["you", "they", ""])
    }

    pub fn possessive(&self, seat: Seat) -> String {
        self.format_seat(seat, ["your", "their", "'s"])
    }

    /// As in "it is yours".
    pub fn possessive_pronoun(&self, seat: Seat) -> String {
        self.format_seat(seat, ["yours", "theirs", "'s"])
    }

    /// The piece that acted: "their slasher".
    pub fn piece_phrase(&self) -> String {
        format!("{} {}", self.possessive(self.mover), self.summary.noun())
    }

    pub fn cell_name(&self, cell: Cell) -> &str {
        &self.layout.cell(cell).name
    }

    /// The name of that piece's final cell.
    pub fn destination_name(&self) -> &str {
        let start_cell = self.summary.acting_piece.as_ref().map(|(cell, _)| *cell);
        self.summary
            .main_path()
            .last()
            .map(|segment| segment.to)
            .or(start_cell)
            .map_or("", |cell| self.cell_name(cell))
    }

    /// The pieces lost by seats other than the mover.
    pub fn captures(&self) -> Vec<&LostPiece> {
        self.summary.losses.iter().filter(|loss| loss.owner != self.mover).collect()
    }

    /// "your queen".
    pub fn format_loss(&self, loss: &LostPiece) -> String {
        format!("{} {}", self.possessive(loss.owner), loss.piece.noun)
    }

    /// "Their pawn took your rook and became a queen", with the game's own two verbs.
    pub fn describe_turn(&self, move_verb: &str, capture_verb: &str) -> String {
        let (piece_phrase, destination) = (self.piece_phrase(), self.destination_name());
        let action_text = match (&self.captures()[..], &self.summary.new_noun) {
            _ if self.summary.acting_piece.is_none() => {
                return format!("{} passed", self.subject());
            }
            ([], Some(new_noun)) if self.summary.paths.is_empty() => {
                return format!(
                    "{piece_phrase} on {destination} turned into {}",
                    with_article(new_noun)
                );
            }
            ([], _) => format!("{piece_phrase} {move_verb} to {destination}"),
            ([capture], _) => {
                format!("{piece_phrase} {capture_verb} {}", self.format_loss(capture))
            }
            (captures, _) => format!("{piece_phrase} {capture_verb} {}", captures.len()),
        };
        match &self.summary.new_noun {
            Some(new_noun) => choose_fitting_text(
                format!("{action_text} and became {}", with_article(new_noun)),
                action_text,
            ),
            None => action_text,
        }
    }

    /// "Slasher b2–f6".
    pub fn describe_path(&self) -> MoveLabel {
        let Some((start_cell, piece)) = &self.summary.acting_piece else {
            return MoveLabel::from_text("Passed");
        };
        let (noun, start_name) = (&piece.noun, self.cell_name(*start_cell));
        let text = match self.summary.main_path() {
            [] => format!("{noun} on {start_name}"),
            _ => format!("{noun} {start_name}–{}", self.destination_name()),
        };
        MoveLabel::with_figure(text, Some(piece.figure.clone()))
    }

    /// "Slasher b2–f6, takes 2, now a hopper".
    pub fn describe_move(&self, capture_verb: &str) -> MoveLabel {
        let label = match self.captures()[..] {
            [] => self.describe_path(),
            [capture] => self
                .describe_path()
                .with_clause(&format!("{capture_verb} {}", with_article(&capture.piece.noun))),
            ref captures => {
                self.describe_path().with_clause(&format!("{capture_verb} {}", captures.len()))
            }
        };
        match &self.summary.new_noun {
            Some(new_noun) => label.with_clause(&format!("now {}", with_article(new_noun))),
            None => label,
        }
    }
}

/// "a pawn", "an ant".
pub(crate) fn with_article(noun: &str) -> String {
    let starts_with_vowel = noun.starts_with(['a', 'e', 'i', 'o', 'A', 'E', 'I', 'O']);
    [if starts_with_vowel { "an " } else { "a " }, noun].concat()
}

/// "a cube", "3 cubes".
pub(crate) fn format_count(count: usize, noun: &str) -> String {
    if count == 1 { with_article(noun) } else { format!("{count} {noun}s") }
}

/// `full_text` if it fits on one line, and otherwise `short_text`.
pub(crate) fn choose_fitting_text(full_text: String, short_text: String) -> String {
    if full_text.len() <= MAX_DESCRIPTION_LENGTH { full_text } else { short_text }
}

pub(crate) fn capitalise(mut text: String) -> String {
    if let Some(first_letter) = text.get_mut(..1) {
        first_letter.make_ascii_uppercase();
    }
    text
}
