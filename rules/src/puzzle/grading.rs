//! Decides whether a position is a valid forced-win puzzle, and grades its difficulty.

use std::collections::VecDeque;
use std::rc::Rc;

use crate::dyn_position::DynPosition;
use crate::game::{EffectSink, Seat, Turn};
use crate::hash::PositionSet;
use crate::search::solver::{BudgetExceeded, SolveRequest};
use crate::session::{Session, token};

/// At most one first turn in this many may win.
const MIN_CHOICES_PER_WIN: u64 = 8;
/// With more winning first turns than this, as when a turn has spare steps, the stricter ratio
/// applies.
const MANY_WINS_THRESHOLD: u64 = 3;
const MIN_CHOICES_PER_WIN_IF_MANY: u64 = 100;
/// Grading one puzzle may use this many times the node budget of one solver request.
const TOTAL_BUDGET_FACTOR: u64 = 12;

#[derive(Debug)]
pub struct Grade {
    pub turn_count: u8,
    /// The fastest win against the longest defence.
    pub solution: Vec<String>,
    /// About one random attempt in this many would follow a winning line.
    pub random_solve_odds: u64,
}

/// Why a position is rejected as a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleRejection {
    NoForcedWin,
    BudgetExceeded,
    TooManyWins,
    /// The solution ends on a limit or a tie-break.
    EndsByLimitOrTieBreak,
}

impl From<BudgetExceeded> for PuzzleRejection {
    fn from(_: BudgetExceeded) -> Self {
        Self::BudgetExceeded
    }
}

/// The minimum number of turns, up to `max_turns`, in which the seat to move can force a win. Each
/// proof may apply at most `node_budget` actions.
pub fn find_min_winning_turns(
    session: &Session,
    max_turns: u8,
    node_budget: u64,
) -> Result<u8, PuzzleRejection> {
    PuzzleGrader::new(session, node_budget)?
        .find_min_winning_turns(session.current_position(), max_turns)
}

/// Grades the current position by running every `Analyser::find_forced_win` request that a
/// player's turns could cause. Each request may apply at most `node_budget` actions.
pub fn grade_puzzle(
    session: &Session,
    max_turns: u8,
    node_budget: u64,
) -> Result<Grade, PuzzleRejection> {
    let (mut grader, mut position) =
        (PuzzleGrader::new(session, node_budget)?, session.current_position().clone());
    let turn_count = grader.find_min_winning_turns(&position, max_turns)?;
    let (mut solution, mut random_solve_odds, mut remaining_turns) = (Vec::new(), 1.0, turn_count);
    let outcome = loop {
        if let Turn::Over(outcome) = position.turn() {
            break outcome;
        }
        let tokens =
            grader.solve(&position, remaining_turns)?.ok_or(PuzzleRejection::NoForcedWin)?;
        if position.turn().seat() == Some(grader.attacker) {
            let TurnCounts { choice_count, win_count } =
                grader.count_winning_turns(&position, remaining_turns)?;
            let min_choices_per_win = if win_count > MANY_WINS_THRESHOLD {
                MIN_CHOICES_PER_WIN_IF_MANY
            } else {
                MIN_CHOICES_PER_WIN
            };
            if remaining_turns == turn_count && choice_count < win_count * min_choices_per_win {
                return Err(PuzzleRejection::TooManyWins);
            }
            random_solve_odds *= choice_count as f64 / win_count as f64;
            remaining_turns -= 1;
        }
        position = apply_tokens(position, &tokens);
        solution.extend(tokens);
    };
    if outcome.ending.is_limit || outcome.ending.is_tie_break {
        return Err(PuzzleRejection::EndsByLimitOrTieBreak);
    }
    Ok(Grade { turn_count, solution, random_solve_odds: random_solve_odds.round() as u64 })
}

/// The number of the attacker's turns with distinct results, and how many of them win within the
/// turn limit.
struct TurnCounts {
    choice_count: u64,
    win_count: u64,
}

struct PuzzleGrader {
    attacker: Seat,
    node_budget: u64,
    total_node_count: u64,
}

impl PuzzleGrader {
    fn new(session: &Session, node_budget: u64) -> Result<Self, PuzzleRejection> {
        let is_supported =
            |_: &Seat| session.seats() == 2 && session.current_position().secret_owner(0).is_none();
        let attacker =
            session.turn().seat().filter(is_supported).ok_or(PuzzleRejection::NoForcedWin)?;
        Ok(Self { attacker, node_budget, total_node_count: 0 })
    }

    fn find_min_winning_turns(
        &mut self,
        position: &Rc<dyn DynPosition>,
        max_turns: u8,
    ) -> Result<u8, PuzzleRejection> {
        for turn_count in 1..=max_turns {
            if self.solve(position, turn_count)?.is_some() {
                return Ok(turn_count);
            }
        }
        Err(PuzzleRejection::NoForcedWin)
    }

    fn solve(
        &mut self,
        position: &Rc<dyn DynPosition>,
        turn_count: u8,
    ) -> Result<Option<Vec<String>>, BudgetExceeded> {
        let request = SolveRequest {
            attacker: self.attacker,
            max_turns: turn_count,
            draw_hashes: &[],
            node_budget: self.node_budget,
        };
        let result = position.as_solver().solve(&request)?;
        self.consume_budget(result.node_count, result.node_count)?;
        Ok(result.best_turn)
    }

    /// Adds `node_count` to the total, and checks the total and `request_node_count`, the cost of
    /// one request, against their budgets.
    fn consume_budget(
        &mut self,
        node_count: u64,
        request_node_count: u64,
    ) -> Result<(), BudgetExceeded> {
        self.total_node_count += node_count;
        let is_exceeded = request_node_count > self.node_budget
            || self.total_node_count / TOTAL_BUDGET_FACTOR > self.node_budget;
        if is_exceeded { Err(BudgetExceeded) } else { Ok(()) }
    }

    /// Enumerates the attacker's turns, and recurses after the defence to each winning one.
    fn count_winning_turns(
        &mut self,
        start_position: &Rc<dyn DynPosition>,
        turn_count: u8,
    ) -> Result<TurnCounts, BudgetExceeded> {
        let (mut counts, mut visited_hashes, mut enumerated_node_count) =
            (TurnCounts { choice_count: 0, win_count: 0 }, PositionSet::default(), 0);
        let mut queue = VecDeque::from([start_position.clone()]);
        while let Some(position) = queue.pop_front() {
            // A hint can be requested between tokens. In the last turn it costs at most this
            // enumeration.
            if turn_count > 1 && !position.is_mid_move() {
                self.solve(&position, turn_count)?;
            }
            enumerated_node_count += position.legal_action_count() as u64;
            self.consume_budget(position.legal_action_count() as u64, enumerated_node_count)?;
            for action_index in 0..position.legal_action_count() {
                let next_position =
                    position.apply_action(action_index, &mut EffectSink::disabled());
                if !visited_hashes.insert(next_position.as_solver().position_hash()) {
                    continue;
                }
                if next_position.turn().seat() == Some(self.attacker) {
                    queue.push_back(next_position);
                    continue;
                }
                counts.choice_count += 1;
                let Some(defence) = self.solve(&next_position, turn_count - 1)? else { continue };
                counts.win_count += 1;
                let defended_position = apply_tokens(next_position, &defence);
                if defended_position.turn().outcome().is_none() {
                    self.count_winning_turns(&defended_position, turn_count - 1)?;
                }
            }
        }
        Ok(counts)
    }
}

fn apply_tokens(start_position: Rc<dyn DynPosition>, tokens: &[String]) -> Rc<dyn DynPosition> {
    tokens.iter().fold(start_position, |position, token| {
        let action_indices =
            token::parse_token(&position, token).expect("the solver returns legal tokens");
        action_indices.into_iter().fold(position, |position, action_index| {
            position.apply_action(action_index, &mut EffectSink::disabled())
        })
    })
}
