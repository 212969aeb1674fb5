//! Player-facing messages that name the rule which makes a move or a card illegal.

use super::checkers::{Mobility, merge_bitboards};
use super::deck::Card;
use super::position::{Action, Phase, Position};
use super::squares::{Direction, GRID, HOME_RANKS, bit, cells, find_jumped_cell, has_cell};
use super::{AlienCheckers, SEAT_NAMES};
use crate::geometry::Cell;

pub const PLAY_A_CARD_MESSAGE: &str = "The checkers have had their move. Now choose a card.";

impl AlienCheckers {
    pub(super) fn explain_illegal_checker_move(
        &self,
        position: &Position,
        from: Cell,
        to: Option<Cell>,
    ) -> Option<String> {
        let (board, cell_name) = (&position.board, GRID.format_cell(from));
        let matches_input = |action: &Action| match *action {
            Action::Step(start, end) | Action::Jump(start, end) => {
                start == from && to.is_none_or(|to| to == end)
            }
            _ => false,
        };
        let jumpers = merge_bitboards(Mobility::for_mover(position).find_jumpers());
        let forced_jump_message = cells(jumpers).next().map(|first_jumper| match position.phase {
            Phase::Jumping(_) => {
                format!("You must jump again from {}.", GRID.format_cell(first_jumper))
            }
            _ => {
                let jumper = if has_cell(jumpers, from) { from } else { first_jumper };
                format!("You must jump when you can, and {} has a jump.", GRID.format_cell(jumper))
            }
        });
        let is_awaiting_crown = has_cell(HOME_RANKS[position.seat.opponent()] & !board.kings, from);
        Some(match (board.owner(from), to) {
            _ if position.phase == Phase::Card => PLAY_A_CARD_MESSAGE.into(),
            (None, _) => format!("There is no checker on {cell_name}."),
            (Some(seat), _) if seat != position.seat => {
                format!("The checker on {cell_name} is {}'s.", SEAT_NAMES[seat])
            }
            _ if self.list_legal_actions(position).iter().any(matches_input) => return None,
            _ if has_cell(board.hippos, from) => {
                "A checker under a hippo cannot move. A Snookle would free it.".into()
            }
            _ if is_awaiting_crown => "That pawn is waiting for a spare piece to crown it.".into(),
            (_, Some(to)) => {
                position.explain_illegal_path(from, to).map(String::from).or(forced_jump_message)?
            }
            (_, None) => {
                forced_jump_message.unwrap_or_else(|| "That checker has nowhere to go.".into())
            }
        })
    }

    /// The reason `card` cannot be played on any target, if there is one.
    pub(super) fn explain_unplayable_card(
        &self,
        position: &Position,
        card: Card,
    ) -> Option<String> {
        Some(match position.phase {
            _ if !self.has_cards => "This game is played without cards.".into(),
            Phase::Card if !position.deck.is_face_up(card) => {
                format!("{} is not one of the face-up cards.", card.spec().name)
            }
            Phase::Card if !position.list_card_actions(card).is_empty() => return None,
            Phase::Card => "Antimatter needs one of your checkers next to an enemy.".into(),
            _ => "Move a checker first. The card comes after.".into(),
        })
    }
}

impl Position {
    pub fn list_card_actions(&self, card: Card) -> Vec<Action> {
        let mut actions = Vec::new();
        self.generate_card_actions(card, &mut actions);
        actions
    }

    /// The reason a checker cannot move from `from` to `to`, ignoring the forced-jump rule.
    fn explain_illegal_path(&self, from: Cell, to: Cell) -> Option<&'static str> {
        let (board, (dx, dy)) = (&self.board, GRID.offset_between(from, to));
        if dx == 0 || dx.abs() != dy.abs() {
            return Some("Checkers move only along the diagonals.");
        }
        let direction_index = usize::from(dy < 0) * 2 + usize::from(dx < 0);
        let (mut cell, mut path_squares) = (from, 0);
        while cell != to {
            path_squares |= bit(cell);
            cell = Direction::DIAGONALS[direction_index].next_cell(cell);
        }
        let (is_pawn, intermediate_squares) =
            (!has_cell(board.kings, from), path_squares ^ bit(from));
        let is_jump = dx.abs() == 2 && has_cell(board.checkers(), find_jumped_cell(from, to));
        let is_blocked_by_wall = path_squares
            & !board.walls[self.seat.opponent()].compute_open_diagonals()[direction_index]
            != 0;
        Some(match () {
            _ if is_pawn && direction_index / 2 != self.seat.index() => {
                "A pawn moves only forward."
            }
            _ if has_cell(board.checkers(), to) => "There is already a checker on that square.",
            _ if (intermediate_squares | bit(to)) & board.fire != 0 => {
                "Nothing enters or jumps fire."
            }
            _ if (intermediate_squares | bit(to)) & board.monolith != 0 => {
                "The Monolith is in the way."
            }
            _ if is_pawn && has_cell(board.water, to) => "Only kings can enter water.",
            _ if intermediate_squares != 0 && !is_jump && !has_cell(board.emperors, from) => {
                "A checker steps one square, or jumps over one enemy at a time."
            }
            _ if is_blocked_by_wall => "Your opponent's walls block that diagonal.",
            _ if is_jump && intermediate_squares & self.own_checkers() != 0 => {
                "You cannot jump your own checker."
            }
            _ if is_jump && intermediate_squares & self.jumped_checkers != 0 => {
                "No checker is jumped twice in one move."
            }
            _ if is_pawn && intermediate_squares & board.emperors != 0 => {
                "A pawn cannot jump an emperor."
            }
            _ if !is_jump && intermediate_squares & board.checkers() != 0 => {
                "An emperor slides over empty squares, and jumps only an enemy next to it."
            }
            _ => return None,
        })
    }

    /// The targeting rule of the face-up `card` that `cell` violates.
    pub fn explain_illegal_target(&self, card: Card, cell: Option<Cell>) -> String {
        let is_target_in = |bitboard| cell.is_some_and(|cell| has_cell(bitboard, cell));
        if self.list_card_actions(card) == [Action::PlayWithoutTarget(card)] {
            return format!("{} has no target, so is played by itself.", card.spec().name);
        }
        match card {
            Card::Walls => "Walls go on two free inner edges that meet at a corner.",
            Card::Monolith if self.board.monolith == 0 => {
                "The Monolith lands on two vacant squares that share a side."
            }
            Card::Monolith => "The Monolith slides straight, one or two squares, within the board.",
            Card::Hippo if is_target_in(self.enemy_checkers() & self.board.snookles) => {
                "The Snookle keeps hippos off that checker."
            }
            Card::Hippo => "A hippo lands on an enemy checker that has none.",
            Card::Snookle | Card::Ring => "That goes on one of your checkers that has none.",
            Card::Fire | Card::Water if !self.has_supply(card) => {
                "All its tokens are in use, so it can only cancel its opposite."
            }
            Card::Fire => "Fire goes on a vacant dark square, or on water with no checker in it.",
            Card::Water => "Water goes on a vacant dark square, or on a fire.",
            Card::Revive => "A pawn returns on a vacant dark square of your home row.",
            Card::Emperor => "Only one of your plain kings can become an emperor.",
            Card::Antimatter => "Antimatter takes one of your checkers, then an enemy next to it.",
            Card::Rotate | Card::Reshuffle => "The board turns either clockwise or anticlockwise.",
        }
        .into()
    }
}
