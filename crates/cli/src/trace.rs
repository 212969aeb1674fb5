//! The `trace` subcommand: one JSON line for each position.

use std::collections::BTreeMap;
use std::io::Write;

use serde::Serialize;
use serde_json::Value;
use xenoboard_rules::{Record, Session, Turn};

use crate::{CliResult, input};

#[derive(Serialize)]
struct TraceLine {
    turn: Value,
    legal: u64,
    board: BTreeMap<String, String>,
    winners: Option<Vec<usize>>,
}

pub fn run_trace(text: &str, output: &mut impl Write) -> CliResult {
    let mut records = Record::read_all(text).peekable();
    records.peek().ok_or("there is no game in this text")?;
    for record in records {
        let record = record?;
        input::warn_about_skipped_content(&record);
        record.replay_with(|session| -> CliResult {
            Ok(writeln!(output, "{}", serde_json::to_string(&build_trace_line(session)?)?)?)
        })?;
    }
    Ok(())
}

fn build_trace_line(session: &Session) -> CliResult<TraceLine> {
    Ok(TraceLine {
        turn: match session.turn() {
            Turn::Seat(seat) => seat.number().into(),
            Turn::Chance => "chance".into(),
            Turn::Over(_) => Value::Null,
        },
        legal: session.perft(1)?,
        board: session.board().into_iter().collect(),
        winners: session
            .outcome()
            .map(|outcome| outcome.winners().map(|seat| seat.number()).collect()),
    })
}
