//! The `export` subcommand: converts records to PGN or PDN.

use std::io::{self, Write};

use xenoboard_rules::Record;

use crate::{CliResult, input};

pub fn run_export(text: &str, output: &mut impl Write) -> CliResult {
    input::for_each_game(text, Record::export, |game_number, _, result| match result {
        Ok(export) => writeln!(output, "{}", export.text),
        Err(error) => writeln!(io::stderr(), "xenoboard: game {game_number} is left out: {error}"),
    })
}
