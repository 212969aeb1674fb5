//! Measures the speed of parsing and validating records.

use fastrand::Rng;
use xenoboard_rules::{Reader, Record, Session, Turn, catalogue};

use crate::BenchResult;
use crate::measurement::{RUN_COUNT, format_pass_label, measure_time, summarise_samples};

/// About as many moves as a game between masters has.
const CHESS_MOVES_PER_GAME: usize = 86;
const CHESS_GAME_COUNT: usize = 2_000;
const MAX_PGN_MS: f64 = 1_500.0;
const MOVES_PER_RECORD_FILE: usize = 100_000;
/// A longer file repeats its games, which are slow to generate when the branching factor is high.
const MAX_DISTINCT_MOVES: usize = 10_000;

pub fn bench_record_parsing() -> BenchResult {
    println!(
        "\n## Reading and checking records: the median of {RUN_COUNT} runs, and their range\n"
    );
    println!("| text | games | moves | ms | µs a move | bar, ms | holds |");
    println!("|---|---|---|---|---|---|---|");
    let mut rng = Rng::with_seed(1);
    let mut pgn = String::new();
    for _ in 0..CHESS_GAME_COUNT {
        let game = play_random_game(
            Session::new("nuclear", "pawns=inert")?,
            CHESS_MOVES_PER_GAME,
            &mut rng,
        )?;
        pgn += &game.record().export()?.text;
    }
    measure_parsing("PGN", &pgn, Some(MAX_PGN_MS))?;
    for game in catalogue::games() {
        let (mut text, mut remaining_move_count) = (String::new(), MAX_DISTINCT_MOVES);
        while remaining_move_count > 0 {
            let session =
                play_random_game(Session::new(game.id, "")?, remaining_move_count, &mut rng)?;
            remaining_move_count -= session.moves().len();
            text += &session.record().to_string();
        }
        measure_parsing(game.id, &text.repeat(MOVES_PER_RECORD_FILE / MAX_DISTINCT_MOVES), None)?;
    }
    Ok(())
}

fn play_random_game(
    mut game: Session,
    max_move_count: usize,
    rng: &mut Rng,
) -> BenchResult<Session> {
    game.set_seed(rng.u64(..));
    while game.moves().len() < max_move_count {
        match game.turn() {
            Turn::Over(_) => break,
            Turn::Chance => drop(game.roll()),
            Turn::Seat(_) => {
                game.play(&rng.choice(game.legal_moves()?).ok_or("the mover has no legal move")?)?
            }
        }
    }
    Ok(game)
}

/// Does what `xenoboard check` does.
fn measure_parsing(name: &str, text: &str, threshold_ms: Option<f64>) -> BenchResult {
    let count_moves = |record: Record| record.replay().map(|game| game.moves().len());
    let (mut move_counts, mut timings_ms) = (Vec::new(), Vec::new());
    for _ in 0..RUN_COUNT {
        let (result, elapsed_ms) =
            measure_time(|| Reader::new(text).map(count_moves).collect::<Result<_, _>>());
        move_counts = result?;
        timings_ms.push(elapsed_ms);
    }
    let (game_count, move_count) = (move_counts.len(), move_counts.iter().sum::<usize>());
    let (median_ms, timing_text) = summarise_samples(timings_ms, 0);
    let micros_per_move = median_ms * 1_000.0 / move_count as f64;
    let threshold_cells = threshold_ms.map(|threshold_ms| {
        format!("{threshold_ms} | {}", format_pass_label(median_ms <= threshold_ms))
    });
    let threshold_cells = threshold_cells.as_deref().unwrap_or("|");
    println!(
        "| {name} | {game_count} | {move_count} | {timing_text} | {micros_per_move:.1} | {threshold_cells} |"
    );
    Ok(())
}
