//! The card and planet tables: every name, count, text and threshold. Everything except the cards'
//! names and themes is reconstructed, so a correction belongs here, with a new rules revision.

use crate::game::{OptionError, Options};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Card {
    Walls,
    Monolith,
    Hippo,
    Snookle,
    Fire,
    Water,
    Ring,
    Revive,
    Emperor,
    Rotate,
    Antimatter,
    Reshuffle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Planet {
    Mercury,
    Venus,
    Earth,
    Mars,
    Jupiter,
    Saturn,
    Uranus,
    Neptune,
    Pluto,
}

pub struct CardSpec {
    pub card: Card,
    pub id: &'static str,
    pub name: &'static str,
    pub copy_count: u8,
    /// The maximum number of its tokens on the board. The limit on walls is per seat.
    pub max_tokens: u8,
    pub description: &'static str,
}

pub struct PlanetSpec {
    pub planet: Planet,
    pub id: &'static str,
    pub name: &'static str,
    /// The minimum count that meets the goal, or for Mars the maximum.
    pub threshold: u8,
    /// What is counted.
    pub unit: &'static str,
    /// Ends the sentence "You win with", after the threshold.
    pub goal: &'static str,
}

pub const PIECES_PER_SEAT: u8 = 12;
pub const KINGS_TO_WIN: u32 = 5;

#[rustfmt::skip]
pub static CARDS: [CardSpec; 12] = [
    // Card, id, name, copies in the deck, maximum tokens, description.
    create_card_spec(Card::Walls,      "walls",      "Walls",          3, 10, "Build two walls that block only your rival."),
    create_card_spec(Card::Monolith,   "monolith",   "Monolith",       2,  1, "Land it, or slide it to shove checkers."),
    create_card_spec(Card::Hippo,      "hippo",      "Galactic Hippo", 2,  3, "Sits on an enemy, so it cannot move."),
    create_card_spec(Card::Snookle,    "snookle",    "Snookle",        2,  8, "Rides your checker, and scares off hippos."),
    create_card_spec(Card::Fire,       "fire",       "Fire",           2,  6, "Block a square, or dry up water."),
    create_card_spec(Card::Water,      "water",      "Water",          2,  6, "Keep pawns off a square, or put out a fire."),
    create_card_spec(Card::Ring,       "ring",       "Ring",           2,  8, "Your checker survives one jump."),
    create_card_spec(Card::Revive,     "revive",     "Revive",         1,  0, "Bring a lost pawn back to your home row."),
    create_card_spec(Card::Emperor,    "emperor",    "Emperor",        1,  0, "A king slides far, and no pawn can jump it."),
    create_card_spec(Card::Rotate,     "rotate",     "Rotate",         1,  0, "Give the board a quarter turn."),
    create_card_spec(Card::Antimatter, "antimatter", "Antimatter",     1,  0, "Trade a checker for an enemy next to it."),
    create_card_spec(Card::Reshuffle,  "reshuffle",  "Reshuffle",      1,  0, "Shuffle all cards back into the pile."),
];

#[rustfmt::skip]
pub static PLANETS: [PlanetSpec; 9] = [
    // Planet, id, name, threshold, unit, goal.
    create_planet_spec(Planet::Mercury, "mercury", "Mercury", 7, "checkers", "checkers on the two far rows"),
    create_planet_spec(Planet::Venus,   "venus",   "Venus",   3, "kings",    "kings diagonally next to fire"),
    create_planet_spec(Planet::Earth,   "earth",   "Earth",   2, "kings",    "kings back on your home row"),
    create_planet_spec(Planet::Mars,    "mars",    "Mars",    5, "enemies",  "or fewer enemy checkers left"),
    create_planet_spec(Planet::Jupiter, "jupiter", "Jupiter", 1, "emperor",  "emperor next to the Monolith"),
    create_planet_spec(Planet::Saturn,  "saturn",  "Saturn",  4, "rings",    "checkers wearing rings"),
    create_planet_spec(Planet::Uranus,  "uranus",  "Uranus",  3, "kings",    "kings all on file a, or all on file h"),
    create_planet_spec(Planet::Neptune, "neptune", "Neptune", 2, "kings",    "kings standing in water"),
    create_planet_spec(Planet::Pluto,   "pluto",   "Pluto",   4, "Snookles", "checkers carrying Snookles"),
];

type StaticStr = &'static str;

const fn create_card_spec(
    card: Card,
    id: StaticStr,
    name: StaticStr,
    copy_count: u8,
    max_tokens: u8,
    description: StaticStr,
) -> CardSpec {
    CardSpec { card, id, name, copy_count, max_tokens, description }
}

const fn create_planet_spec(
    planet: Planet,
    id: StaticStr,
    name: StaticStr,
    threshold: u8,
    unit: StaticStr,
    goal: StaticStr,
) -> PlanetSpec {
    PlanetSpec { planet, id, name, threshold, unit, goal }
}

impl Card {
    pub fn spec(self) -> &'static CardSpec {
        &CARDS[self as usize]
    }

    pub fn from_id(id: &str) -> Option<Self> {
        CARDS.iter().find(|spec| spec.id.eq_ignore_ascii_case(id)).map(|spec| spec.card)
    }
}

impl Planet {
    pub fn spec(self) -> &'static PlanetSpec {
        &PLANETS[self as usize]
    }

    pub fn from_id(id: &str) -> Option<Self> {
        PLANETS.iter().find(|spec| spec.id.eq_ignore_ascii_case(id)).map(|spec| spec.planet)
    }
}

/// The number of copies of each card and each planet in a game.
#[derive(Clone, Copy)]
pub struct DeckConfig {
    pub card_counts: [u8; CARDS.len()],
    pub planet_counts: [u8; PLANETS.len()],
}

impl DeckConfig {
    /// Reads the copy counts from `options`, where each card's and planet's id is an option key.
    pub fn new(options: &Options) -> Result<Self, OptionError> {
        let read_copy_count = |id| options.parse_number(id).unwrap_or(0) as u8;
        let card_counts = CARDS.each_ref().map(|spec| read_copy_count(spec.id));
        let planet_counts = PLANETS.each_ref().map(|spec| read_copy_count(spec.id));
        if usize::from(card_counts.iter().sum::<u8>()) < options.parse_number("choice")? {
            return Err(OptionError::Conflict("the deck needs as many cards as are chosen from"));
        }
        if planet_counts.iter().sum::<u8>() < 2 {
            return Err(OptionError::Conflict("there must be a planet for each player"));
        }
        Ok(Self { card_counts, planet_counts })
    }

    /// The copies of `planet` that remain after `drawn_planet`, if any, has been drawn.
    pub fn count_remaining_planets(&self, planet: Planet, drawn_planet: Option<Planet>) -> u8 {
        self.planet_counts[planet as usize] - u8::from(drawn_planet == Some(planet))
    }
}

/// The state of the cards. The pile is unordered, and a card that is neither in it nor face up has
/// been played.
#[derive(Clone, Copy)]
pub struct Deck {
    /// The number of copies of each card in the whole deck. `pile_counts` has those in the pile.
    total_counts: [u8; CARDS.len()],
    pile_counts: [u8; CARDS.len()],
    /// The oldest first, with no gaps.
    face_up_cards: [Option<Card>; 3],
}

impl Deck {
    pub fn new(total_counts: [u8; CARDS.len()]) -> Self {
        Self { total_counts, pile_counts: total_counts, face_up_cards: [None; 3] }
    }

    pub fn with_all_cards_in_pile(&self) -> Self {
        Self::new(self.total_counts)
    }

    pub fn total_count(&self, card: Card) -> u8 {
        self.total_counts[card as usize]
    }

    /// The pile counts and face-up cards at four bits each, for the position hash.
    pub fn pack_bits(&self) -> u64 {
        let face_up_codes = self.face_up_cards.map(|card| card.map_or(0, |card| card as u8 + 1));
        self.pile_counts
            .iter()
            .chain(&face_up_codes)
            .fold(0, |packed_bits, &nibble| packed_bits << 4 | u64::from(nibble))
    }

    pub fn face_up_cards(&self) -> impl Iterator<Item = Card> + use<> {
        self.face_up_cards.into_iter().flatten()
    }

    pub fn is_face_up(&self, card: Card) -> bool {
        self.face_up_cards.contains(&Some(card))
    }

    /// Whether at least `min_count` cards are face up. `min_count` must be at least 1.
    pub fn has_face_up_cards(&self, min_count: usize) -> bool {
        self.face_up_cards[min_count - 1].is_some()
    }

    pub fn pile_size(&self) -> usize {
        self.pile_counts.iter().map(|&copy_count| usize::from(copy_count)).sum()
    }

    pub fn count_played_copies(&self, card: Card) -> u8 {
        let face_up_count =
            self.face_up_cards().filter(|&other_card| other_card == card).count() as u8;
        self.total_count(card) - self.pile_counts[card as usize] - face_up_count
    }

    /// The number of copies of `card` that the next draw can produce.
    pub fn draw_weight(&self, card: Card) -> u8 {
        if self.pile_size() == 0 {
            self.count_played_copies(card)
        } else {
            self.pile_counts[card as usize]
        }
    }

    pub fn draw_card(&mut self, card: Card) {
        if self.pile_size() == 0 {
            self.pile_counts = CARDS.each_ref().map(|spec| self.count_played_copies(spec.card));
        }
        self.pile_counts[card as usize] -= 1;
        self.face_up_cards[self.face_up_cards().count()] = Some(card);
    }

    pub fn play_card(&mut self, card: Card) {
        let index = self.face_up_cards().take_while(|&other_card| other_card != card).count();
        self.face_up_cards.copy_within(index + 1.., index);
        self.face_up_cards[2] = None;
    }

    /// Removes `card` from the pile as if it had been played. Returns `None` if the pile has no
    /// copy.
    pub fn discard_card(&mut self, card: Card) -> Option<()> {
        let copy_count = &mut self.pile_counts[card as usize];
        *copy_count = copy_count.checked_sub(1)?;
        Some(())
    }
}
