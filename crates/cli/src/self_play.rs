//! Self-play and grading, for both the search for forced wins and the search for tactics.

use fastrand::Rng;
use xenoboard_rules::puzzle::MAX_GRADE;
use xenoboard_rules::{Bot, Error, Level, Session};

/// Any two puzzles' positions must differ in at least this many entries.
pub const MIN_POSITION_DIFFERENCE: usize = 6;

/// Draws a level for each of the two seats.
pub fn draw_levels(levels: &[Level], rng: &mut Rng) -> [Level; 2] {
    [(); 2].map(|()| levels[rng.u32(..levels.len() as u32) as usize])
}

/// Plays a bot's whole turn. A repetition can end the game before the turn's last token.
pub fn play_bot_turn(session: &mut Session, level: Level, rng: &mut Rng) -> Result<(), Error> {
    for token in session.plan(&Bot::new(level, rng.u64(..), &crate::elapsed_ms)) {
        if session.outcome().is_none() {
            session.play(&token)?;
        }
    }
    Ok(())
}

/// The grade of the puzzle at `rank`, easiest first, such that each grade has an equal share.
pub fn compute_grade(rank: usize, puzzle_count: usize) -> u8 {
    1 + (rank * usize::from(MAX_GRADE) / puzzle_count) as u8
}

#[cfg(test)]
mod tests {
    use super::{MAX_GRADE, compute_grade};

    #[test]
    fn each_grade_has_an_equal_share() {
        let puzzle_count = 2 * usize::from(MAX_GRADE);
        let grades = (0..puzzle_count).map(|rank| compute_grade(rank, puzzle_count));
        assert!(grades.eq((1..=MAX_GRADE).flat_map(|grade| [grade; 2])));
    }
}
