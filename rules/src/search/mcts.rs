//! Monte Carlo tree search (MCTS), for three or more seats in a game without chance or hidden
//! information. Each seat maximises its own win share (max^n backup), and a leaf is evaluated after
//! a rollout of one round.

use std::ops::Range;

use fastrand::Rng;

use super::Evaluation;
use super::beam_search::{Candidate, SearchContext, WIN_THRESHOLD};
use crate::game::{MAX_SEATS, Seat, Turn};

/// About 10 MB. A full tree stops expanding, and rollouts continue.
const MAX_TREE_NODES: usize = 1 << 19;
/// The expansion threshold rises by one per this many budgeted nodes, so that a long search does
/// not fill the tree early.
const NODES_PER_THRESHOLD_STEP: u64 = 250_000;

/// Each seat's expected share of the win. Use only `+ - * /` and `sqrt`: other float operations
/// differ between platforms.
pub(crate) type WinShares = [f32; MAX_SEATS];

/// A game's interface to MCTS.
pub(crate) trait MctsPolicy: Evaluation {
    /// The rollout policy: a plausible action, chosen without lookahead.
    fn choose_rollout_action(&self, position: &Self::Position, rng: &mut Rng) -> Self::Action;

    /// The static estimate for a non-terminal position.
    fn estimate_win_shares(&self, position: &Self::Position) -> WinShares;
}

struct MctsNode<A> {
    action: A,
    /// The unnormalised PUCT prior.
    prior: f32,
    visit_count: f32,
    /// The sum of the backed-up win shares of the seat that plays `action`.
    total_reward: f32,
    first_child_index: u32,
    child_count: u16,
}

impl<A> MctsNode<A> {
    fn new(action: A, prior: i32) -> Self {
        Self {
            action,
            prior: prior as f32,
            visit_count: 0.0,
            total_reward: 0.0,
            first_child_index: 0,
            child_count: 0,
        }
    }

    fn add_visit(&mut self, reward: f32) {
        self.visit_count += 1.0;
        self.total_reward += reward;
    }
}

struct MctsTree<'e, 'a, G: MctsPolicy> {
    context: &'e mut SearchContext<'a, G>,
    /// The root candidates come first, and each node's children are contiguous.
    nodes: Vec<MctsNode<G::Action>>,
    /// The number of visits after which a node is expanded.
    expansion_threshold: f32,
    actions: Vec<G::Action>,
    rng: &'e mut Rng,
}

/// Moves the most visited candidate to index 0.
pub(super) fn rank_candidates<G: MctsPolicy>(
    context: &mut SearchContext<'_, G>,
    candidates: &mut [Candidate<G>],
    seat: Seat,
    rng: &mut Rng,
) {
    if candidates[0].value > WIN_THRESHOLD {
        return;
    }
    let nodes = candidates.iter().map(|candidate| MctsNode::new(candidate.actions[0], 1)).collect();
    let expansion_threshold =
        (2 + context.limits.expected_node_count / NODES_PER_THRESHOLD_STEP) as f32;
    let mut tree = MctsTree { context, nodes, expansion_threshold, actions: Vec::new(), rng };
    let mut visit_count = 0.0;
    while !tree.context.limits.is_exhausted {
        let index = tree.select_child(0..candidates.len(), visit_count);
        let win_shares = tree.run_iteration(index, candidates[index].results[0].clone());
        tree.nodes[index].add_visit(win_shares[seat]);
        // A terminal candidate applies no action, but must still consume the budget.
        tree.context.limits.count_node();
        visit_count += 1.0;
    }
    let best_index =
        (0..candidates.len()).rev().max_by_key(|&index| tree.nodes[index].visit_count as u32);
    candidates.swap(0, best_index.unwrap_or(0));
}

impl<G: MctsPolicy> MctsTree<'_, '_, G> {
    /// Selection, expansion, rollout and backpropagation below `node_index`, whose position is
    /// `position`. Returns the leaf's win shares.
    fn run_iteration(&mut self, node_index: usize, mut position: G::Position) -> WinShares {
        let Some(mover) = self.context.game.turn(&position).seat() else {
            return self.run_rollout(position);
        };
        if self.nodes[node_index].child_count == 0
            && self.nodes[node_index].visit_count >= self.expansion_threshold
        {
            self.expand_node(node_index, &position);
        }
        let MctsNode { first_child_index, child_count: child_count @ 1.., visit_count, .. } =
            self.nodes[node_index]
        else {
            return self.run_rollout(position);
        };
        let first_index = first_child_index as usize;
        let child_index =
            self.select_child(first_index..first_index + usize::from(child_count), visit_count);
        self.context.apply_action(&mut position, self.nodes[child_index].action);
        let win_shares = self.run_iteration(child_index, position);
        self.nodes[child_index].add_visit(win_shares[mover]);
        win_shares
    }

    fn expand_node(&mut self, node_index: usize, position: &G::Position) {
        let (game, first_index) = (self.context.game, self.nodes.len());
        game.generate_candidates(position, &mut self.actions);
        if first_index + self.actions.len() <= MAX_TREE_NODES {
            (self.nodes[node_index].first_child_index, self.nodes[node_index].child_count) =
                (first_index as u32, self.actions.len() as u16);
            // Ties are broken by order, so rotate the list to avoid always starting with the same
            // piece.
            let rotation = self.rng.u32(..self.actions.len() as u32) as usize;
            let (wrapped_actions, leading_actions) = self.actions.split_at(rotation);
            let create_node =
                |&action| MctsNode::new(action, 1 + game.capture_score(position, action));
            self.nodes.extend(leading_actions.iter().chain(wrapped_actions).map(create_node));
        }
        self.actions.clear();
    }

    /// Returns the sibling with the highest PUCT value. First-play urgency: an unvisited node is
    /// valued at the siblings' mean reward.
    fn select_child(&self, sibling_range: Range<usize>, parent_visit_count: f32) -> usize {
        let nodes = &self.nodes[sibling_range.clone()];
        let (mut total_visit_count, mut total_reward, mut total_prior) = (1.0, 0.25, 0.0);
        for node in nodes {
            total_visit_count += node.visit_count;
            total_reward += node.total_reward;
            total_prior += node.prior;
        }
        let (mean_reward, exploration) =
            (total_reward / total_visit_count, parent_visit_count.sqrt() / total_prior);
        let (mut best_index, mut best_puct) = (0, f32::MIN);
        for (index, node) in nodes.iter().enumerate() {
            let puct = (node.total_reward + mean_reward + exploration * node.prior)
                / (node.visit_count + 1.0);
            if puct > best_puct {
                (best_index, best_puct) = (index, puct);
            }
        }
        sibling_range.start + best_index
    }

    /// Plays one round only: longer rollouts add more variance than information.
    fn run_rollout(&mut self, mut position: G::Position) -> WinShares {
        let game = self.context.game;
        let seat_count = game.seat_count(&position);
        for _ in 0..seat_count {
            if game.turn(&position).seat().is_none() {
                break;
            }
            let action = game.choose_rollout_action(&position, self.rng);
            self.context.apply_action(&mut position, action);
        }
        let Turn::Over(outcome) = game.turn(&position) else {
            return game.estimate_win_shares(&position);
        };
        let mut win_shares = [0.0; MAX_SEATS];
        Seat::all(seat_count)
            .for_each(|seat| win_shares[seat] = outcome.win_share(seat, seat_count) as f32);
        win_shares
    }
}
