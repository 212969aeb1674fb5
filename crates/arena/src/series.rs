//! Plays a series of games on several threads.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use fastrand::Rng;
use xenoboard_rules::{Error, Level, Session};

use crate::bout::{Bout, GameSeeds, MAX_GAME_MOVES};
use crate::{Clock, Player, Strategy};

/// Games in which the players rotate through the seats. The games of one rotation share their
/// opening and their chance outcomes, unless two of them have the same seating.
pub struct Series<'a> {
    pub game: &'a str,
    pub options: &'a str,
    pub position: Option<&'a str>,
    /// One for each seat.
    pub players: Vec<&'a dyn Strategy>,
    pub games: usize,
    /// How many decisions level 2 makes for each seat before the players take over.
    pub opening: usize,
    pub seed: u64,
    pub threads: usize,
    pub clock: Clock,
    /// Whether each [`Bout`] includes its record.
    pub keeps_records: bool,
}

impl Series<'_> {
    pub fn start(&self) -> Result<Session, Error> {
        Session::from_parts(self.game, self.options, self.position, None)
    }

    /// Plays the games. After each, calls `should_stop` with the results so far. Results are
    /// delivered in order, so they do not depend on `threads`.
    pub fn run(&self, should_stop: impl FnMut(&[Bout]) -> bool) -> Result<Vec<Bout>, Error> {
        let player_names = self.player_names();
        self.play_in_parallel(
            |game_index| {
                self.play_game(GameSeeds::for_rotated_game(self.seed, &player_names, game_index))
            },
            should_stop,
        )
    }

    /// As [`Series::run`], but each player stays in the seat at its index in `players`.
    pub fn run_in_fixed_seats(
        &self,
        should_stop: impl FnMut(&[Bout]) -> bool,
    ) -> Result<Vec<Bout>, Error> {
        self.play_in_parallel(
            |game_index| self.play_game(GameSeeds::new(self.seed, game_index, 0)),
            should_stop,
        )
    }

    fn play_in_parallel(
        &self,
        play_game: impl Fn(usize) -> Result<Bout, Error> + Sync,
        mut should_stop: impl FnMut(&[Bout]) -> bool,
    ) -> Result<Vec<Bout>, Error> {
        let next_index = AtomicUsize::new(0);
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(0);
            for _ in 0..self.threads.clamp(1, self.games.max(1)) {
                let (sender, next_index, play_game) = (sender.clone(), &next_index, &play_game);
                scope.spawn(move || {
                    let game_indices =
                        std::iter::repeat_with(|| next_index.fetch_add(1, Ordering::Relaxed));
                    let mut game_indices =
                        game_indices.take_while(|&game_index| game_index < self.games);
                    // Sending fails once the series has stopped early, which ends this worker.
                    game_indices.try_for_each(|game_index| {
                        sender.send((game_index, play_game(game_index))).ok()
                    })
                });
            }
            drop(sender);
            let (mut game_results, mut reorder_buffer) = (Vec::new(), BTreeMap::new());
            for (game_index, game_result) in receiver {
                reorder_buffer.insert(game_index, game_result?);
                while let Some(game_result) = reorder_buffer.remove(&game_results.len()) {
                    game_results.push(game_result);
                    if should_stop(&game_results) {
                        return Ok(game_results);
                    }
                }
            }
            Ok(game_results)
        })
    }

    pub(crate) fn player_names(&self) -> Vec<String> {
        self.players.iter().map(ToString::to_string).collect()
    }

    fn play_game(
        &self,
        GameSeeds { rotation, chance_seed, bot_seed }: GameSeeds,
    ) -> Result<Bout, Error> {
        let (seat_count, mut session) = (self.players.len(), self.start()?);
        let mut rng = Rng::with_seed(bot_seed);
        session.set_seed(chance_seed);
        let opening_bot = Player::Bot(Level::new(2).expect("level 2 exists"));
        let (mut search_stats, mut decision_count) = (vec![(0.0, 0); seat_count], 0);
        while session.outcome().is_none() && session.moves().len() < MAX_GAME_MOVES {
            let Some(seat) = session.turn().seat() else {
                session.roll();
                continue;
            };
            let (player_index, start_ms) = ((seat.index() + rotation) % seat_count, (self.clock)());
            let is_opening = decision_count < self.opening * seat_count;
            let strategy = if is_opening { &opening_bot } else { self.players[player_index] };
            let tokens = strategy.plan(&session, rng.u64(..), self.clock)?;
            if !is_opening {
                search_stats[player_index].0 += (self.clock)() - start_ms;
                search_stats[player_index].1 += 1;
            }
            decision_count += 1;
            session.play_tokens(&tokens)?;
        }
        Ok(Bout {
            rotation,
            outcome: session.outcome(),
            moves: session.moves().len(),
            thought: search_stats,
            record: self.keeps_records.then(|| session.record().to_string()),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn generate_records(options: &str, seat_list: &str, opening_length: usize) -> Vec<String> {
        let players: Vec<Player> = seat_list.split(',').map(|name| name.parse().unwrap()).collect();
        let series = Series {
            game: "colonization",
            options: &format!("rounds=4 {options}"),
            position: None,
            players: players.iter().map(|player| player as &dyn Strategy).collect(),
            games: 24,
            opening: opening_length,
            seed: 0,
            threads: 1,
            clock: || 0.0,
            keeps_records: true,
        };
        series
            .run(|_| false)
            .unwrap()
            .into_iter()
            .filter_map(|game_result| game_result.record)
            .collect()
    }

    #[test]
    fn no_game_repeats_when_a_player_has_several_seats() {
        for (options, seat_list) in [
            ("players=2", "bot1,bot1"),
            ("players=3", "random,random,random"),
            ("players=3", "random,random,bot1"),
            ("players=4", "random,bot1,random,bot1"),
        ] {
            assert_eq!(
                BTreeSet::from_iter(generate_records(options, seat_list, 0)).len(),
                24,
                "{seat_list}"
            );
        }
    }

    #[test]
    fn different_players_play_the_same_opening_from_each_seat() {
        let records = generate_records("players=2", "bot1,random", 2);
        let get_opening = |game_index: usize| records[game_index].split("3. ").next();
        assert!(get_opening(0) == get_opening(1) && get_opening(1) != get_opening(2));
    }
}
