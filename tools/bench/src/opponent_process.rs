//! Another build's bot, in a child process. See bin/opponent.rs.

use std::fmt;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use serde_json::{Value, json};
use xenoboard_arena::{Clock, Strategy};
use xenoboard_rules::{Error, Move, Session};

use crate::BenchResult;

pub struct OpponentProcess {
    budget_ms: u32,
    child: Mutex<Child>,
    /// Its total search time in milliseconds, and its number of requests.
    pub search_stats: Mutex<(f64, usize)>,
}

impl OpponentProcess {
    pub fn spawn(program: &Path, budget_ms: u32) -> BenchResult<Self> {
        let child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let child = child.map_err(|error| format!("{}: {error}", program.display()))?;
        Ok(Self { budget_ms, child: child.into(), search_stats: Mutex::default() })
    }

    pub fn send_request(&self, task: &str, session: &Session, seed: u64) -> BenchResult<Value> {
        let (game_id, moves) =
            (session.game().id, Vec::from_iter(session.moves().iter().map(Move::token)));
        let request = json!([
            task,
            self.budget_ms,
            seed,
            game_id,
            session.options(),
            session.start_position(),
            moves
        ]);
        let (mut child, mut line) = (self.child.lock().unwrap(), String::new());
        let stdin = child.stdin.as_mut().ok_or("the child process has no stdin")?;
        stdin.write_all(format!("{request}\n").as_bytes())?;
        BufReader::new(child.stdout.as_mut().ok_or("the child process has no stdout")?)
            .read_line(&mut line)?;
        let (elapsed_ms, response): (f64, Value) = serde_json::from_str(&line)?;
        let mut search_stats = self.search_stats.lock().unwrap();
        *search_stats = (search_stats.0 + elapsed_ms, search_stats.1 + 1);
        Ok(response)
    }
}

impl Strategy for OpponentProcess {
    fn plan(&self, session: &Session, seed: u64, _: Clock) -> Result<Vec<String>, Error> {
        let plan = self
            .send_request("plan", session, seed)
            .and_then(|response| Ok(serde_json::from_value(response)?));
        Ok(plan.unwrap_or_else(|error| panic!("the other build returned no move: {error}")))
    }
}

impl fmt::Display for OpponentProcess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "peer {}ms", self.budget_ms)
    }
}

impl Drop for OpponentProcess {
    /// `Child::wait` closes the child's stdin, which makes it exit.
    fn drop(&mut self) {
        let child = self.child.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Err(error) = child.wait() {
            eprintln!("bench: cannot wait for the opponent process: {error}");
        }
    }
}
