//! Searches for a script: a few fixed moves that beat a bot for any seed.
//!
//! A beam search extends each script with the moves that score best against the bot's actual
//! replies. It finds exploits, but cannot prove that there are none.

use std::collections::BTreeSet;

use xenoboard_rules::{Bot, Level, Seat, Session};

use crate::BenchResult;
use crate::matches::list_two_player_games;
use crate::matchup::BenchSettings;
use crate::measurement::format_pass_label;

const MAX_SCRIPT_LENGTH: usize = 6;
/// How many scripts are kept at each length, and how many moves are tried after each.
const BEAM_WIDTH: usize = 5;
const BRANCHING_FACTOR: usize = 8;
const SEARCH_SEED_COUNT: u64 = 4;
const VALIDATION_SEED_COUNT: u64 = 20;
/// The score of a win, in centipawns. It exceeds `MAX_LEAD`.
const WIN_SCORE: i32 = 5_000;
const MAX_LEAD: i32 = 2_000;

#[derive(clap::Args)]
pub struct ScriptsArgs {
    /// The bot to beat
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=4))]
    level: u8,
}

#[derive(Clone, Copy)]
struct ScriptSearch {
    game: &'static str,
    options: &'static str,
    level: Level,
    /// The seat that plays the script.
    seat: Seat,
}

/// A script, and its game for each seed. A game in which a move was illegal is `None`.
#[derive(Clone)]
struct ScriptCandidate {
    script: Vec<Vec<String>>,
    games: Vec<Option<Session>>,
}

pub fn bench_scripts(args: &ScriptsArgs, settings: &BenchSettings) -> BenchResult {
    let level = Level::new(args.level).ok_or("there is no such level")?;
    println!("\n## Scripts of up to {MAX_SCRIPT_LENGTH} moves against level {level}\n");
    println!(
        "| game | seat | best script | seeds beaten, of {VALIDATION_SEED_COUNT} | holds |\n|---|---|---|---|---|"
    );
    let create_searches =
        |(game, options)| Seat::all(2).map(move |seat| ScriptSearch { game, options, level, seat });
    let searches = Vec::from_iter(
        list_two_player_games()
            .filter(|(game, _)| settings.includes_game(game))
            .flat_map(create_searches),
    );
    for row in settings.parallel_map(&searches, ScriptSearch::build_row) {
        println!("{row}");
    }
    Ok(())
}

impl ScriptSearch {
    fn build_row(&self) -> String {
        let validate_script = |candidate: ScriptCandidate| {
            let initial_candidate =
                self.create_candidate(SEARCH_SEED_COUNT..SEARCH_SEED_COUNT + VALIDATION_SEED_COUNT);
            let replayed_candidate =
                candidate.script.iter().fold(initial_candidate, |partial_candidate, sequence| {
                    self.extend_script(&partial_candidate, sequence)
                });
            (
                replayed_candidate.games.iter().flatten().filter(|game| self.has_won(game)).count(),
                candidate.script,
            )
        };
        let (win_count, script) =
            self.search_scripts().into_iter().map(validate_script).max().unwrap_or_default();
        let pass_label = format_pass_label(4 * win_count as u64 <= VALIDATION_SEED_COUNT);
        format!(
            "| {} | {} | {} | {win_count} | {pass_label} |",
            self.game,
            self.seat.index() + 1,
            script.concat().join(" ")
        )
    }

    /// Returns the best scripts. A script is not extended once it has ended every game.
    fn search_scripts(&self) -> Vec<ScriptCandidate> {
        let mut beam = vec![self.create_candidate(0..SEARCH_SEED_COUNT)];
        for _ in 0..MAX_SCRIPT_LENGTH {
            let expand_candidate = |candidate: &ScriptCandidate| match Vec::from_iter(
                self.generate_continuations(candidate),
            ) {
                continuations if continuations.is_empty() => vec![candidate.clone()],
                continuations => continuations
                    .iter()
                    .map(|sequence| self.extend_script(candidate, sequence))
                    .collect(),
            };
            beam = beam.iter().flat_map(expand_candidate).collect();
            beam.sort_by_cached_key(|candidate| -self.evaluate_candidate(candidate));
            beam.truncate(BEAM_WIDTH);
        }
        beam.truncate(2);
        beam
    }

    /// The evaluator's best lines in the first unfinished game, and its best move in each of the
    /// others.
    fn generate_continuations(&self, candidate: &ScriptCandidate) -> BTreeSet<Vec<String>> {
        let unfinished_games =
            candidate.games.iter().flatten().filter(|game| game.outcome().is_none());
        let search_lines = |(index, game): (usize, &Session)| {
            game.analyser().search_best_lines(
                &create_evaluator(),
                if index == 0 { BRANCHING_FACTOR } else { 1 },
            )
        };
        unfinished_games.enumerate().flat_map(search_lines).map(|(sequence, _)| sequence).collect()
    }

    fn evaluate_candidate(&self, candidate: &ScriptCandidate) -> i32 {
        let score_game = |game: &Option<Session>| match game {
            Some(game) if self.has_won(game) => WIN_SCORE,
            Some(game) if game.outcome().is_none() => game
                .analyser()
                .evaluate_position(self.seat, &create_evaluator())
                .clamp(-MAX_LEAD, MAX_LEAD),
            _ => -MAX_LEAD / 4,
        };
        candidate.games.iter().map(score_game).sum()
    }

    fn has_won(&self, game: &Session) -> bool {
        game.outcome().is_some_and(|outcome| outcome.is_won_by(self.seat))
    }

    fn create_candidate(&self, seeds: std::ops::Range<u64>) -> ScriptCandidate {
        let create_game = |seed| {
            let mut game =
                Session::new(self.game, self.options).expect("a preset's options are valid");
            game.set_seed(seed);
            self.play_replies(game)
        };
        ScriptCandidate { script: Vec::new(), games: seeds.map(create_game).collect() }
    }

    fn extend_script(&self, candidate: &ScriptCandidate, sequence: &[String]) -> ScriptCandidate {
        let continue_game = |game: &Option<Session>| {
            let mut game = game.clone()?;
            if game.outcome().is_none() {
                game.play_tokens(sequence).ok()?;
            }
            self.play_replies(game)
        };
        let script = candidate.script.iter().cloned().chain([sequence.to_vec()]).collect();
        ScriptCandidate { script, games: candidate.games.iter().map(continue_game).collect() }
    }

    /// Plays chance moves and the bot's moves.
    fn play_replies(&self, mut game: Session) -> Option<Session> {
        loop {
            while game.roll().is_some() {}
            if game.turn().seat().is_none_or(|seat| seat == self.seat) {
                return Some(game);
            }
            let seed = game.seed() << 16 | game.moves().len() as u64;
            game.play_tokens(&game.plan(&Bot::new(self.level, seed, &|| 0.0))).ok()?;
        }
    }
}

fn create_evaluator() -> Bot<'static> {
    Bot::new(Level::new(3).expect("level 3 exists"), 0, &|| 0.0)
}
