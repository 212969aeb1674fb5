//! Measures whether level 3 converts clearly won positions.

use xenoboard_arena::{Player, Series, Share, Strategy};
use xenoboard_rules::{Bot, Error, Level, Seat, Session};

use crate::BenchResult;
use crate::matches::list_two_player_games;
use crate::matchup::BenchSettings;
use crate::measurement::{format_pass_label, get_cpu_ms};

const ENDING_COUNT: usize = 40;
const MAX_MINED_GAMES: u64 = 1_000;
const MAX_GAME_MOVES: usize = 400;
/// In centipawns. An NNUE gives this score for a win probability of 97%.
const MIN_WINNING_LEAD: i32 = 1_000;
/// A lead counts if the leader still needed this many turns to win. One sting decides Sandkings, so
/// no lead there lasts as long.
const MIN_LEAD_TURNS: usize = 3;
const MIN_LEAD_TURNS_SANDKINGS: usize = 2;
const MIN_WIN_RATE: f64 = 0.95;

pub fn bench_endings(settings: &BenchSettings) -> BenchResult {
    println!("\n## Won endings, with level 3 on both sides\n");
    println!("| game | won | 95% interval | moves to win, median | holds |\n|---|---|---|---|---|");
    for (game, options) in list_two_player_games().filter(|(game, _)| settings.includes_game(game))
    {
        let mined_endings =
            (0..MAX_MINED_GAMES).filter_map(|seed| mine_ending(game, options, seed).transpose());
        let endings = mined_endings.take(ENDING_COUNT).collect::<Result<Vec<_>, _>>()?;
        let move_counts = settings.parallel_map(&endings, |ending| ending.run_playout("3"));
        let mut win_move_counts = Vec::from_iter(
            move_counts.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten(),
        );
        win_move_counts.sort();
        let Share { score, low, high } = Share::of(win_move_counts.len() as f64, endings.len());
        println!(
            "| {game} | {} of {} | {:.0}–{:.0} | {} | {} |",
            win_move_counts.len(),
            endings.len(),
            100.0 * low,
            100.0 * high,
            win_move_counts.get(win_move_counts.len() / 2).unwrap_or(&0),
            format_pass_label(score >= MIN_WIN_RATE),
        );
    }
    Ok(())
}

struct Ending<'a> {
    game: &'a str,
    options: &'a str,
    position: String,
    leader: Seat,
}

/// Plays level 3 against level 1, and returns the position from which its lead stayed at or above
/// `MIN_WINNING_LEAD`. The position counts as won if level 3.5 wins it in self-play.
fn mine_ending<'a>(
    game: &'a str,
    options: &'a str,
    seed: u64,
) -> Result<Option<Ending<'a>>, Error> {
    let (mut session, mut winning_positions) = (Session::new(game, options)?, Vec::new());
    let leader = Seat::all(2).nth(seed as usize % 2).unwrap_or_default();
    session.set_seed(seed);
    while session.outcome().is_none() && session.moves().len() < MAX_GAME_MOVES {
        let Some(seat) = session.turn().seat() else {
            session.roll();
            continue;
        };
        let bot_seed = seed << 16 | session.moves().len() as u64;
        let bot = Bot::new(parse_level(if seat == leader { "3" } else { "1" }), bot_seed, &|| 0.0);
        let (best_sequence, lead) = session.analyser().search_best_lines(&bot, 1).remove(0);
        if seat == leader && lead >= MIN_WINNING_LEAD {
            winning_positions.push(session.position());
        } else if seat == leader {
            winning_positions.clear();
        }
        session.play_tokens(&best_sequence)?;
    }
    if winning_positions.len()
        < if game == "sandkings" { MIN_LEAD_TURNS_SANDKINGS } else { MIN_LEAD_TURNS }
    {
        return Ok(None);
    }
    let ending = Ending { game, options, position: winning_positions.remove(0), leader };
    Ok(ending.run_playout("3.5")?.map(|_| ending))
}

impl Ending<'_> {
    /// Plays the ending with `level_name` on both sides. Returns the move count if `leader` wins.
    fn run_playout(&self, level_name: &str) -> Result<Option<usize>, Error> {
        let (game, options, bot) = (self.game, self.options, Player::Bot(parse_level(level_name)));
        let (players, position) = (vec![&bot as &dyn Strategy; 2], Some(&*self.position));
        let series = Series {
            game,
            options,
            position,
            players,
            games: 1,
            opening: 0,
            seed: 0,
            threads: 1,
            clock: get_cpu_ms,
            keeps_records: false,
        };
        let game_result = series.run_in_fixed_seats(|_| false)?.remove(0);
        Ok(game_result
            .outcome
            .filter(|outcome| outcome.is_won_by(self.leader))
            .map(|_| game_result.moves))
    }
}

fn parse_level(level_name: &str) -> Level {
    Level::parse(level_name).expect("the level name is valid")
}
