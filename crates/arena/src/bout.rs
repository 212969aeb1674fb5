//! One game of a series: its seeds and its result.

use fastrand::Rng;
use xenoboard_rules::{Outcome, Seat};

/// A game that has not ended after this many moves is counted as unfinished, and as a draw.
pub const MAX_GAME_MOVES: usize = 20_000;

/// Everything that determines a game, apart from its players.
#[derive(Clone, Copy)]
pub struct GameSeeds {
    /// As in [`Bout`].
    pub rotation: usize,
    /// The session's seed.
    pub chance_seed: u64,
    /// Seeds the generator that gives each decision its seed.
    pub bot_seed: u64,
}

impl GameSeeds {
    /// Games with the same `seed_index` share their opening and their chance outcomes.
    pub(crate) fn new(seed: u64, seed_index: usize, rotation: usize) -> Self {
        let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..).wrapping_add(seed_index as u64));
        Self { rotation, chance_seed: rng.u64(..), bot_seed: rng.get_seed() }
    }

    /// The seeds of game `game_index` in a series that rotates `players` through the seats.
    pub fn for_rotated_game(seed: u64, players: &[String], game_index: usize) -> Self {
        let seat_count = players.len();
        let is_same_seating =
            |&offset: &usize| players.iter().cycle().skip(offset).take(seat_count).eq(players);
        // A repeated seating with the same seed would replay the same game.
        let seating_count = (1..seat_count).find(is_same_seating).unwrap_or(seat_count);
        Self::new(seed, game_index / seating_count, game_index % seat_count)
    }
}

/// One game's result.
pub struct Bout {
    /// The player at seat index `s` had index `(s + rotation) % seat_count` in the series'
    /// `players`.
    pub rotation: usize,
    pub outcome: Option<Outcome>,
    pub moves: usize,
    /// For each player: its total search time in milliseconds, and its number of decisions.
    pub thought: Vec<(f64, usize)>,
    pub record: Option<String>,
}

impl Bout {
    /// A game awards 1 point. Joint winners split it, and all seats split it in a draw.
    pub fn points_of_seat(&self, seat_index: usize) -> f64 {
        match self.outcome.filter(|outcome| !outcome.is_draw()) {
            Some(outcome)
                if outcome
                    .winners()
                    .map(Seat::index)
                    .any(|winner_index| winner_index == seat_index) =>
            {
                1.0 / outcome.winners().count() as f64
            }
            Some(_) => 0.0,
            None => 1.0 / self.thought.len() as f64,
        }
    }

    pub fn points_of_player(&self, player_index: usize) -> f64 {
        let seat_count = self.thought.len();
        self.points_of_seat((player_index + seat_count - self.rotation) % seat_count)
    }
}
