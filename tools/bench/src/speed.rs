//! Measures the speed of move generation and search.

use std::hint::black_box;

use cozy_chess::Board;
use xenoboard_rules::{Bot, Level, Record, Session};

use crate::BenchResult;
use crate::measurement::{
    RUN_COUNT, format_pass_label, get_cpu_ms, measure_time, summarise_samples,
};

const MAX_SLOWDOWN: f64 = 1.5;
const PERFT_POSITIONS: [(&str, &str, u32); 2] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5),
    ("Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4),
];

pub fn bench_perft() -> BenchResult {
    println!("\n## Move generation: the median of {RUN_COUNT} runs, and their range\n");
    println!("| perft | leaves | ours, ms | cozy-chess, ms | times slower | bar | holds |");
    println!("|---|---|---|---|---|---|---|");
    for (name, fen, depth) in PERFT_POSITIONS {
        let session = Session::from_position("nuclear", "pawns=inert limits=off", fen)?;
        let cozy_board: Board = fen.parse().map_err(|error| format!("{error:?}"))?;
        let (mut leaf_count, mut engine_timings, mut cozy_timings) = (0, Vec::new(), Vec::new());
        for _ in 0..RUN_COUNT {
            let (engine_leaf_count, engine_ms) =
                measure_time(|| session.analyser().perft_actions(depth));
            let (cozy_leaf_count, cozy_ms) = measure_time(|| count_cozy_leaves(&cozy_board, depth));
            if engine_leaf_count != cozy_leaf_count {
                return Err(format!(
                    "{name}: {engine_leaf_count} leaves against {cozy_leaf_count}"
                )
                .into());
            }
            leaf_count = engine_leaf_count;
            engine_timings.push(engine_ms);
            cozy_timings.push(cozy_ms);
        }
        let ratios = engine_timings
            .iter()
            .zip(&cozy_timings)
            .map(|(engine_ms, cozy_ms)| engine_ms / cozy_ms);
        let (median_ratio, ratio_summary) = summarise_samples(ratios.collect(), 1);
        let pass_label = format_pass_label(median_ratio <= MAX_SLOWDOWN);
        let (engine_summary, cozy_summary) =
            (summarise_samples(engine_timings, 0).1, summarise_samples(cozy_timings, 0).1);
        println!(
            "| chess, {name}, depth {depth} | {leaf_count} | {engine_summary} | {cozy_summary} | {ratio_summary} | {MAX_SLOWDOWN} | {pass_label} |"
        );
    }
    let martian_session = Session::new("martian", "limits=off")?;
    let timings = (0..RUN_COUNT).map(|_| measure_time(|| martian_session.perft(7)).1).collect();
    println!(
        "| martian, depth 7 | {} | {} | | | | |",
        martian_session.perft(7)?,
        summarise_samples(timings, 0).1
    );
    Ok(())
}

fn count_cozy_leaves(board: &Board, depth: u32) -> u64 {
    let mut leaf_count = 0;
    board.generate_moves(|moves| {
        for chess_move in moves {
            let mut next_board = board.clone();
            next_board.play_unchecked(chess_move);
            leaf_count += match black_box(&next_board) {
                _ if depth == 1 => 1,
                next_board => count_cozy_leaves(next_board, depth - 1),
            };
        }
        false
    });
    leaf_count
}

/// Prints level 4's total node count and milliseconds over the records on standard input.
pub fn bench_nodes() -> BenchResult {
    let records: Vec<String> = serde_json::from_reader(std::io::stdin().lock())?;
    let bot = Bot::new(Level::new(4).ok_or("there is no level 4")?, 1, &get_cpu_ms);
    let (mut total_node_count, mut total_ms) = (0, 0.0);
    for record in records {
        let session = Record::read(&record)?.replay()?;
        let (node_count, elapsed_ms) = measure_time(|| session.analyser().count_search_nodes(&bot));
        (total_node_count, total_ms) = (total_node_count + node_count, total_ms + elapsed_ms);
    }
    println!("{}", serde_json::json!({ "nodes": total_node_count, "millis": total_ms }));
    Ok(())
}
