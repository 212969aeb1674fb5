//! User-made puzzles, which are built from a line of play and encoded in a link.

use xenoboard_rules::puzzle::{Puzzle, Theme};
use xenoboard_rules::{Error, GameInfo, Session, link};

pub const MAX_SOLUTION_TOKENS: usize = 100;
const MAX_PUZZLES_PER_LINK: usize = 10;

/// One solver turn and the opponent's reply.
pub struct SolutionRound {
    pub turn: Vec<String>,
    /// The position text after `turn`.
    pub expected_position: String,
    pub reply: Vec<String>,
}

/// Splits `solution` at the turns of the seat that is to move in `start_session`.
pub fn split_rounds(
    start_session: &Session,
    solution: &[String],
) -> Result<Vec<SolutionRound>, Error> {
    let (mut session, mut rounds) = (start_session.clone(), Vec::<SolutionRound>::new());
    for token in solution {
        let is_solver_move = session.turn() == start_session.turn();
        session.play(token)?;
        match rounds.last_mut() {
            Some(round) if !is_solver_move => round.reply.push(token.clone()),
            Some(round) if round.reply.is_empty() => {
                round.turn.push(token.clone());
                round.expected_position = session.position();
            }
            _ => rounds.push(SolutionRound {
                turn: vec![token.clone()],
                expected_position: session.position(),
                reply: Vec::new(),
            }),
        }
    }
    Ok(rounds)
}

/// Encodes the puzzle that starts at the current position of `session`.
pub fn encode_puzzle(
    session: &Session,
    solution: &[String],
    theme: Theme,
) -> Result<String, Error> {
    let mut solved_session =
        Session::from_position(session.game().id, &session.options(), &session.position())?;
    solution.iter().try_for_each(|token| solved_session.play(token))?;
    let mut record = solved_session.record();
    record.set_tag("Theme", theme.id());
    link::pack(&record)
}

/// Whether `text` is an encoded puzzle rather than a puzzle number.
pub fn is_puzzle_code(text: &str) -> bool {
    text.len() > 12
}

/// `codes` holds one or more encoded puzzles, separated by `-`.
pub fn decode_puzzles(game: &GameInfo, codes: &str) -> Result<Vec<Puzzle>, Error> {
    let decode_puzzle = |code| {
        let create_error = |reason: &str| Error::Record(reason.into());
        let record = link::unpack(code)?;
        let solution: Vec<String> =
            record.tokens().take(MAX_SOLUTION_TOKENS + 1).map(String::from).collect();
        let start_session = (record.tag("Game") == Some(game.id)).then(|| record.start());
        let start_session =
            start_session.ok_or_else(|| create_error("this puzzle is of another game"))??;
        if solution.is_empty()
            || solution.len() > MAX_SOLUTION_TOKENS
            || start_session.turn().seat().is_none()
        {
            return Err(create_error("a puzzle has a seat to move, and from 1 to 100 moves"));
        }
        let is_mistake = record.tag("Theme") == Some(Theme::Mistake.id());
        Ok(Puzzle {
            options: start_session.options(),
            position: start_session.position(),
            turn_count: split_rounds(&start_session, &solution)?.len() as u8,
            grade: 2,
            theme: if is_mistake { Theme::Mistake } else { Theme::Composed },
            solution,
        })
    };
    codes.split('-').take(MAX_PUZZLES_PER_LINK).map(decode_puzzle).collect()
}
