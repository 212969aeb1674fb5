//! Alien Checkers: English checkers with a deck of cards, and a secret goal for each seat.
//!
//! The cards' exact effects, all counts and the nine goals are our reconstruction (see `deck`).
//!
//! Our rulings, where the inventor's text is silent: a seat with no checker move passes; an empty
//! pile is made again from the played cards; waiting pawns are crowned from file a to file h; a
//! card that has a target must be used; walls and the Monolith never hinder each other's placing;
//! a checker pushed into fire, or a pawn into water, is captured; if both seats win at once, the
//! one whose turn it is wins.

mod bitboard;
mod cards;
mod checkers;
mod deck;
mod description;
mod evaluation;
mod features;
mod input;
mod move_errors;
mod notation;
mod pdn;
mod piece_values;
mod position;
mod position_text;
mod rules;
mod scene;
mod squares;
#[cfg(test)]
mod tests;

use crate::game::{FirstGame, GameInfo, OptionSpec, Preset, Seat};
use deck::{CARDS, DeckConfig, PLANETS};

#[derive(Clone, Copy)]
pub(crate) struct AlienCheckers {
    has_cards: bool,
    /// The number of face-up cards that a player chooses from.
    face_up_count: usize,
    deck_config: DeckConfig,
    has_limits: bool,
}

const SEATS: [Seat; 2] = [Seat::FIRST, Seat::SECOND];
const SEAT_NAMES: [&str; 2] = ["Green", "Purple"];

const INFO: GameInfo = GameInfo {
    id: "alien-checkers",
    name: "Alien Checkers",
    tagline: "Checkers with hippos, a Monolith, a board that turns, and a secret way to win.",
    goal: "Capture every enemy checker, crown five kings, or meet your planet's secret goal.",
    credit: "Invented by David L. Van Slyke.",
    reconstruction: Some(
        "The inventor's cards are not available to us: their exact effects, all counts and the nine planets' goals are our reconstruction.",
    ),
    seats: (2, 2),
    revision: 1,
    presets: &[
        Preset::new("Classic", "Move a checker, then play one of two cards.", ""),
        Preset::new("Three cards", "More cards to choose from each turn.", "choice=3"),
        Preset::new("Plain checkers", "English checkers, with no cards or planets.", "cards=off"),
    ],
    first_game: FirstGame::DEFAULT,
    game_options: &OPTIONS,
    sprite_sheets: &["alien_checkers"],
    has_puzzles: true,
    showcase_moves: "planet:saturn planet:neptune draw:walls c3-d4 draw:hippo hippo@b6 \
        f6-g5 draw:fire fire@b4 b2-c3 draw:snookle snookle@d4 g7-f6 draw:ring ring@g5 \
        a1-b2 draw:water walls@d5n,e5n h8-g7 draw:monolith water@h4 g3-f4 draw:rotate \
        monolith@a4,a5",
};

/// The options `cards` and `choice`, then the copy count of each card and planet.
static OPTIONS: [OptionSpec; 2 + CARDS.len() + PLANETS.len()] = {
    /// Choice lists for defaults of one, two and three copies. The default comes first.
    const COPY_COUNT_CHOICES: [&[(&str, &str)]; 3] = [
        &[("1", "1"), ("0", "0"), ("2", "2"), ("3", "3"), ("4", "4"), ("5", "5")],
        &[("2", "2"), ("0", "0"), ("1", "1"), ("3", "3"), ("4", "4"), ("5", "5")],
        &[("3", "3"), ("0", "0"), ("1", "1"), ("2", "2"), ("4", "4"), ("5", "5")],
    ];
    const CARDS_OPTION: OptionSpec = OptionSpec::new(
        "cards",
        "Cards and planets",
        &[("on", "Yes"), ("off", "No, plain checkers")],
    );
    let (mut options, mut index) = ([CARDS_OPTION; _], 1);
    while index < 2 + CARDS.len() + PLANETS.len() {
        let option = match index {
            1 => OptionSpec::new("choice", "Cards to choose from", &[("2", "2"), ("3", "3")]),
            _ if index < 2 + CARDS.len() => {
                let card = &CARDS[index - 2];
                OptionSpec::new(
                    card.id,
                    card.name,
                    COPY_COUNT_CHOICES[card.copy_count as usize - 1],
                )
                .with_group("Copies of each card")
            }
            _ => {
                let planet = &PLANETS[index - 2 - CARDS.len()];
                OptionSpec::new(planet.id, planet.name, COPY_COUNT_CHOICES[0])
                    .with_group("Copies of each planet")
            }
        };
        options[index] = option.with_condition("cards", "on");
        index += 1;
    }
    options
};
