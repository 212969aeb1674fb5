//! Proves forced wins by depth-limited AND/OR search over every legal action of both seats, without
//! evaluation.

use std::collections::VecDeque;

use crate::game::{CachedPosition, EffectSink, Notation, Rules, Seat, Turn};
use crate::hash::{PositionMap, PositionSet};
use crate::perft::PathArena;

/// The transposition table is cleared at this size, which keeps it under 10 MB.
const MAX_TABLE_ENTRIES: usize = 400_000;
/// The number of killer moves stored for each remaining depth.
const KILLERS_PER_PLY: usize = 6;

pub(crate) struct SolveRequest<'a> {
    pub attacker: Seat,
    /// The number of turns that `attacker` may still begin or finish.
    pub max_turns: u8,
    /// The hashes of the positions that would draw by repetition.
    pub draw_hashes: &'a [u64],
    /// The maximum number of actions to apply.
    pub node_budget: u64,
}

/// The node budget was exhausted before the search finished.
pub(crate) struct BudgetExceeded;

pub(crate) struct SolveResult {
    /// If the win is forced, the best turn of the seat to move.
    pub best_turn: Option<Vec<String>>,
    /// The number of actions applied.
    pub node_count: u64,
}

pub(crate) trait DynSolver {
    /// For a game of two seats. A chance node counts as a successful defence.
    fn solve(&self, request: &SolveRequest<'_>) -> Result<SolveResult, BudgetExceeded>;
    fn position_hash(&self) -> u64;
}

impl<G: Notation> DynSolver for CachedPosition<G> {
    fn solve(&self, request: &SolveRequest<'_>) -> Result<SolveResult, BudgetExceeded> {
        let mut solver = Solver {
            game: &*self.game,
            request,
            node_count: 0,
            transposition_table: PositionMap::default(),
            killers: vec![[None; KILLERS_PER_PLY]; 2 * usize::from(request.max_turns) + 2],
            action_stack: Vec::new(),
        };
        let best_turn = solver.find_best_turn(&self.position)?;
        let best_turn = best_turn.map(|actions| self.format_sequence(&actions));
        Ok(SolveResult { best_turn, node_count: solver.node_count })
    }

    fn position_hash(&self) -> u64 {
        self.game.position_hash(&self.position)
    }
}

/// The proven bounds on a position's distance to a win, in plies: whole turns of either seat.
#[derive(Clone, Copy)]
struct ProofBounds {
    max_disproved_plies: u16,
    min_proved_plies: u16,
}

struct Solver<'a, G: Rules> {
    game: &'a G,
    request: &'a SolveRequest<'a>,
    node_count: u64,
    /// It includes positions within a turn, so transpositions there are searched once.
    transposition_table: PositionMap<ProofBounds>,
    killers: Vec<[Option<G::Action>; KILLERS_PER_PLY]>,
    /// The actions of every node on the current path, as one stack.
    action_stack: Vec<G::Action>,
}

type TurnResult<G> = Result<Option<Vec<<G as Rules>::Action>>, BudgetExceeded>;

impl<G: Notation> Solver<'_, G> {
    /// Iterative deepening by one ply, which finds the attacker's fastest win or the defender's
    /// longest defence.
    fn find_best_turn(&mut self, position: &G::Position) -> TurnResult<G> {
        let attacker = self.request.attacker;
        let is_attacker = match self.game.turn(position) {
            Turn::Seat(seat) => seat == attacker,
            Turn::Over(outcome) => return Ok(outcome.is_won_by(attacker).then(Vec::new)),
            Turn::Chance => return Ok(None),
        };
        let mut longest_defence = None;
        for ply_count in 0..2 * u16::from(self.request.max_turns) + u16::from(!is_attacker) {
            let is_defender_last = (ply_count % 2 == 1) == is_attacker;
            // The first iteration always runs, so that the defender gets a turn.
            if is_defender_last && !self.game.can_mover_lose() && ply_count > 0 {
                continue;
            }
            match (self.find_turn(position, Some((ply_count, is_attacker)))?, is_attacker) {
                (None, true) => {}
                (Some(winning_turn), true) => return Ok(Some(winning_turn)),
                (Some(defence), false) => longest_defence = Some(defence),
                (None, false) if longest_defence.is_some() => return Ok(longest_defence),
                (None, false) => return self.find_turn(position, None),
            }
        }
        Ok(None)
    }

    /// Breadth-first search for the turn with the fewest actions that meets `goal`: a number of
    /// plies after the turn, and whether the attacker must win within them. With no `goal`, any
    /// turn matches.
    #[inline(never)]
    fn find_turn(&mut self, start: &G::Position, goal: Option<(u16, bool)>) -> TurnResult<G> {
        let (game, mover) = (self.game, self.game.turn(start));
        let (mut paths, mut visited_hashes, mut actions) =
            (PathArena::new(), PositionSet::default(), Vec::new());
        let mut queue = VecDeque::from([(None, start.clone())]);
        while let Some((parent_path_id, position)) = queue.pop_front() {
            game.generate_actions(&position, &mut actions);
            for action in actions.drain(..) {
                let next_position = self.create_child_position(&position, action)?;
                if game.turn(&next_position) == mover {
                    if visited_hashes.insert(game.position_hash(&next_position)) {
                        queue.push_back((Some(paths.push(parent_path_id, action)), next_position));
                    }
                } else if match goal {
                    Some((ply_count, is_won)) => {
                        self.is_forced_win(&next_position, ply_count)? == is_won
                    }
                    None => true,
                } {
                    let path_id = paths.push(parent_path_id, action);
                    return Ok(Some(paths.reconstruct_path(path_id)));
                }
            }
        }
        Ok(None)
    }

    /// Whether the attacker wins within `ply_count` plies, including a turn in progress.
    fn is_forced_win(
        &mut self,
        position: &G::Position,
        ply_count: u16,
    ) -> Result<bool, BudgetExceeded> {
        let (game, SolveRequest { attacker, draw_hashes, .. }) = (self.game, self.request);
        let mover = match game.turn(position) {
            Turn::Seat(seat) if ply_count > 0 => seat,
            turn => return Ok(turn.outcome().is_some_and(|outcome| outcome.is_won_by(*attacker))),
        };
        let hash = game.position_hash(position);
        if draw_hashes.contains(&hash) {
            return Ok(false);
        }
        let mut bounds = self
            .transposition_table
            .get(&hash)
            .copied()
            .unwrap_or(ProofBounds { max_disproved_plies: 0, min_proved_plies: u16::MAX });
        if ply_count <= bounds.max_disproved_plies || ply_count >= bounds.min_proved_plies {
            return Ok(ply_count >= bounds.min_proved_plies);
        }
        let (is_attacker, stack_base) = (mover == *attacker, self.action_stack.len());
        game.generate_actions(position, &mut self.action_stack);
        self.order_killers_first(stack_base, ply_count);
        let mut is_won = !is_attacker;
        for index in stack_base..self.action_stack.len() {
            let action = self.action_stack[index];
            let next_position = self.create_child_position(position, action)?;
            let is_same_turn = game.turn(&next_position).seat() == Some(mover);
            if self.is_forced_win(&next_position, ply_count - u16::from(!is_same_turn))?
                == is_attacker
            {
                self.store_killer(action, ply_count);
                is_won = is_attacker;
                break;
            }
        }
        self.action_stack.truncate(stack_base);
        *(if is_won { &mut bounds.min_proved_plies } else { &mut bounds.max_disproved_plies }) =
            ply_count;
        if self.transposition_table.len() >= MAX_TABLE_ENTRIES {
            self.transposition_table.clear();
        }
        self.transposition_table.insert(hash, bounds);
        Ok(is_won)
    }

    fn create_child_position(
        &mut self,
        position: &G::Position,
        action: G::Action,
    ) -> Result<G::Position, BudgetExceeded> {
        self.node_count += 1;
        if self.node_count > self.request.node_budget {
            return Err(BudgetExceeded);
        }
        let mut next_position = position.clone();
        self.game.apply_action(&mut next_position, action, &mut EffectSink::disabled());
        Ok(next_position)
    }

    fn order_killers_first(&mut self, mut insert_index: usize, ply_count: u16) {
        for killer in self.killers[usize::from(ply_count)].iter().flatten() {
            if let Some(offset) =
                self.action_stack[insert_index..].iter().position(|action| action == killer)
            {
                self.action_stack.swap(insert_index, insert_index + offset);
                insert_index += 1;
            }
        }
    }

    fn store_killer(&mut self, action: G::Action, ply_count: u16) {
        let mut displaced_killer = Some(action);
        for slot in &mut self.killers[usize::from(ply_count)] {
            displaced_killer = std::mem::replace(slot, displaced_killer);
            if displaced_killer == Some(action) {
                break;
            }
        }
    }
}
