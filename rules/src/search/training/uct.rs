//! Standard UCT with random playouts. It has the same information and book moves as a bot in its
//! seat.

use fastrand::Rng;

use super::choose_random_action;
use crate::game::{EffectSink, Outcome, Seat, Turn};
use crate::search::{Bot, Evaluation};

/// A playout that exceeds this many actions counts as a draw.
const MAX_PLAYOUT_ACTIONS: usize = 2_000;

struct UctNode<A> {
    action: Option<A>,
    /// The seat that played `action`. `total_reward` is that seat's sum over the playouts through
    /// this node.
    mover: Option<Seat>,
    total_reward: f64,
    visit_count: f64,
    children: Vec<usize>,
}

struct UctTree<'a, G: Evaluation> {
    game: &'a G,
    nodes: Vec<UctNode<G::Action>>,
    actions: Vec<G::Action>,
    rng: Rng,
}

pub(super) fn choose_sequence<G: Evaluation>(
    game: &G,
    true_position: &G::Position,
    bot: &Bot<'_>,
) -> Vec<G::Action> {
    let (deadline_ms, mut rng) = (
        bot.now_ms() + f64::from(bot.decision_time_ms(&G::SEARCH_PARAMS)),
        Rng::with_seed(bot.seed()),
    );
    let determinized_position = game
        .turn(true_position)
        .seat()
        .and_then(|seat| game.determinize(true_position, seat, &mut rng));
    let start = determinized_position.as_ref().unwrap_or(true_position);
    if let Some(sequence) = game.book_moves(start, &mut rng) {
        return sequence;
    }
    let mut tree = UctTree { game, nodes: Vec::new(), actions: Vec::new(), rng };
    let (mut position, mut root_index, mut sequence) =
        (start.clone(), tree.add_node(None, None), Vec::new());
    while game.turn(&position) == game.turn(start) {
        // Each action of a sequence gets half of the remaining time, and the last gets all of it.
        let mut best_child_index =
            tree.search_until(root_index, &position, bot, bot.now_ms().midpoint(deadline_ms));
        let mut next_position = position.clone();
        tree.apply_node_action(best_child_index, &mut next_position);
        if game.turn(&next_position) != game.turn(start) {
            best_child_index = tree.search_until(root_index, &position, bot, deadline_ms);
        }
        tree.apply_node_action(best_child_index, &mut position);
        sequence.extend(tree.nodes[best_child_index].action);
        root_index = best_child_index;
    }
    sequence
}

impl<G: Evaluation> UctTree<'_, G> {
    fn add_node(&mut self, action: Option<G::Action>, mover: Option<Seat>) -> usize {
        self.nodes.push(UctNode {
            action,
            mover,
            total_reward: 0.0,
            visit_count: 0.0,
            children: Vec::new(),
        });
        self.nodes.len() - 1
    }

    fn apply_node_action(&self, node_index: usize, position: &mut G::Position) {
        if let Some(action) = self.nodes[node_index].action {
            self.game.apply_action(position, action, &mut EffectSink::disabled());
        }
    }

    /// Runs iterations until `deadline_ms`, and returns the most visited child of `root_index`.
    fn search_until(
        &mut self,
        root_index: usize,
        position: &G::Position,
        bot: &Bot<'_>,
        deadline_ms: f64,
    ) -> usize {
        while self.nodes[root_index].children.is_empty() || bot.now_ms() < deadline_ms {
            self.run_iteration(root_index, position.clone());
        }
        let rank_child = |child_index: usize| {
            self.nodes[child_index].visit_count * 1e6 + self.nodes[child_index].total_reward
        };
        let children = self.nodes[root_index].children.iter().copied();
        children
            .max_by(|&left, &right| rank_child(left).total_cmp(&rank_child(right)))
            .expect("the loop expanded the root")
    }

    fn run_iteration(&mut self, root_index: usize, mut position: G::Position) {
        let (mut path, mut node_index) = (vec![root_index], root_index);
        while self.game.turn(&position).outcome().is_none() {
            node_index = self.select_child(node_index, &position);
            self.apply_node_action(node_index, &mut position);
            path.push(node_index);
            if self.nodes[node_index].visit_count == 0.0 {
                break;
            }
        }
        let seat_count = self.game.seat_count(&position);
        let outcome = self.run_playout(position);
        for index in path {
            let node = &mut self.nodes[index];
            node.visit_count += 1.0;
            if let Some(seat) = node.mover {
                node.total_reward += outcome
                    .map_or(1.0 / seat_count as f64, |outcome| outcome.win_share(seat, seat_count));
            }
        }
    }

    /// Expands `parent_index` if needed, and returns the child with the highest UCB1 value, or a
    /// sampled child at a chance node.
    fn select_child(&mut self, parent_index: usize, position: &G::Position) -> usize {
        let mover = self.game.turn(position).seat();
        if self.nodes[parent_index].children.is_empty() {
            let mut actions = Vec::new();
            self.game.generate_actions(position, &mut actions);
            self.rng.shuffle(&mut actions);
            let children = actions.into_iter().map(|action| self.add_node(Some(action), mover));
            self.nodes[parent_index].children = children.collect();
        }
        let chance_action = mover
            .is_none()
            .then(|| choose_random_action(self.game, position, &mut self.actions, &mut self.rng));
        let exploration = 2.0 * self.nodes[parent_index].visit_count.max(1.0).ln();
        let compute_ucb = |child_index: usize| match &self.nodes[child_index] {
            node if chance_action.is_some() => f64::from(node.action == chance_action),
            node if node.visit_count == 0.0 => f64::INFINITY,
            node => node.total_reward / node.visit_count + (exploration / node.visit_count).sqrt(),
        };
        let bounds = self.nodes[parent_index]
            .children
            .iter()
            .map(|&child_index| (compute_ucb(child_index), child_index));
        bounds
            .max_by(|left, right| left.0.total_cmp(&right.0))
            .expect("there is always an action")
            .1
    }

    fn run_playout(&mut self, mut position: G::Position) -> Option<Outcome> {
        for _ in 0..MAX_PLAYOUT_ACTIONS {
            if let Turn::Over(outcome) = self.game.turn(&position) {
                return Some(outcome);
            }
            let action =
                choose_random_action(self.game, &position, &mut self.actions, &mut self.rng);
            self.game.apply_action(&mut position, action, &mut EffectSink::disabled());
        }
        None
    }
}
