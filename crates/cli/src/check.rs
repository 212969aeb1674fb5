//! The `check` subcommand: validates records.

use std::io::Write;

use xenoboard_rules::{Record, Session};

use crate::{CliResult, input};

pub fn run_check(text: &str, output: &mut impl Write) -> CliResult {
    input::for_each_game(text, Record::replay, |game_number, record, result| match result {
        Ok(session) => writeln!(output, "ok {}", format_summary(record, session)),
        Err(error) => writeln!(output, "error in game {game_number}, {error}"),
    })
}

fn format_summary(record: &Record, session: &Session) -> String {
    let mut line = format!("{} moves of {}", session.moves().len(), session.game().id);
    if let Some(outcome) = session.outcome() {
        let winners: Vec<_> = outcome.winners().map(|seat| format!("seat {seat}")).collect();
        let result = if outcome.is_draw() {
            "drawn".into()
        } else {
            format!("won by {}", winners.join(" and "))
        };
        line += &format!(", {result} ({})", outcome.reason());
    }
    line.extend(record.skipped().map(|skip_summary| format!("; {skip_summary}")));
    line
}
