//! Reads records from a file or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use xenoboard_rules::{Error, Reader, Record, Session};

use crate::CliResult;

/// Reads the file at `path`, or standard input for `-`.
pub fn read_text(path: &Path) -> CliResult<String> {
    // One byte over the limit is enough for `Record::decode` to reject the input.
    let (mut bytes, read_limit) = (Vec::new(), Record::MOST_BYTES as u64 + 1);
    match path.to_str() {
        Some("-") => io::stdin().take(read_limit).read_to_end(&mut bytes),
        _ => File::open(path).and_then(|file| file.take(read_limit).read_to_end(&mut bytes)),
    }
    .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    Ok(Record::decode(&bytes)?)
}

/// Calls `process_record` and then `report_result` for each game in `text`, continuing after an
/// error. Fails at the end if any game failed.
pub fn for_each_game<T>(
    text: &str,
    process_record: impl Fn(&Record) -> Result<T, Error>,
    mut report_result: impl FnMut(usize, &Record, &Result<T, Error>) -> io::Result<()>,
) -> CliResult {
    let (mut game_count, mut error_count, mut first_error) = (0, 0, None);
    // Unlike `Record::read_all`, this reports an illegal move before a later syntax error.
    for record in Reader::new(text) {
        game_count += 1;
        let result = process_record(&record);
        report_result(game_count, &record, &result)?;
        if let Err(error) = result {
            error_count += 1;
            first_error.get_or_insert(error);
        }
    }
    match first_error {
        None if game_count == 0 => Err("there is no game in this text".into()),
        None => Ok(()),
        Some(error) if game_count == 1 => Err(error.into()),
        Some(error) => {
            Err(format!("{error_count} of {game_count} games failed; the first: {error}").into())
        }
    }
}

/// Reads the only game in a file, and replays it to its end.
pub fn read_session(path: &Path) -> CliResult<Session> {
    let record = Record::read(&read_text(path)?)?;
    warn_about_skipped_content(&record);
    Ok(record.replay()?)
}

pub fn warn_about_skipped_content(record: &Record) {
    if let Some(skip_summary) = record.skipped() {
        eprintln!("xenoboard: {skip_summary}");
    }
}
