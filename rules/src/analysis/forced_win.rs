use super::analyser::Analyser;
use crate::game::Seat;
use crate::search::solver::SolveRequest;

impl Analyser<'_> {
    /// If `attacker` can force a win while beginning or finishing at most `max_turns` turns,
    /// returns the rest of the current turn: the attacker's fastest win, the defender's longest
    /// defence, or no tokens once the game is won.
    ///
    /// It requires two seats, no remaining chance or hidden information, and no reachable
    /// move-count limit. It has no node budget, so its time is bounded only for a mined puzzle.
    pub fn find_forced_win(self, attacker: Seat, max_turns: u8) -> Option<Vec<String>> {
        if let Some(outcome) = self.session.outcome() {
            return outcome.is_won_by(attacker).then(Vec::new);
        }
        if self.session.seats() != 2 {
            return None;
        }
        // A fastest win never repeats a position, so only those that have occurred twice can draw.
        let repeated_positions = self
            .session
            .repetition_counts
            .iter()
            .filter(|(_, occurrence_count)| **occurrence_count >= 2);
        let draw_hashes: Vec<u64> = repeated_positions.map(|(hash, _)| *hash).collect();
        let request =
            SolveRequest { attacker, max_turns, draw_hashes: &draw_hashes, node_budget: u64::MAX };
        self.session.last_complete_position().as_solver().solve(&request).ok()?.best_turn
    }
}
