//! Serves one build's strongest bot to the benchmarks. `./run bench release` also compiles it
//! against the first release, so it may call only that release's documented API.
//!
//! Each input line is a JSON array: the task, the time budget in milliseconds, a seed, the game,
//! its options, its position, and its moves. Each output line has the elapsed milliseconds and the
//! response.

use std::error::Error;
use std::io::stdin;

use cpu_time::ThreadTime;
use serde_json::json;
use xenoboard_rules::{Bot, Session};

type Request = (String, u32, u64, String, String, Option<String>, Vec<String>);

fn main() -> Result<(), Box<dyn Error>> {
    let get_cpu_ms = || ThreadTime::now().as_duration().as_secs_f64() * 1_000.0;
    for line in stdin().lines() {
        let (task, budget_ms, seed, game_id, options, position, moves): Request =
            serde_json::from_str(&line?)?;
        let mut session = Session::from_parts(&game_id, &options, position.as_deref(), None)?;
        moves.iter().try_for_each(|token| session.play(token))?;
        let (bot, start_ms) = (Bot::timed(budget_ms, seed, &get_cpu_ms), get_cpu_ms());
        let response = match &*task {
            "nodes" => json!(session.analyser().count_search_nodes(&bot)),
            _ => json!(session.plan(&bot)),
        };
        println!("{}", json!([get_cpu_ms() - start_ms, response]));
    }
    Ok(())
}
