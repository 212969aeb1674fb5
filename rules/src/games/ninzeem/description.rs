//! Move descriptions and threats for Ninzeem.

use std::collections::VecDeque;

use super::position::{Action, Phase, Position};
use super::squares::{HOME, Occupant};
use super::{CHESS, CUBES, Ninzeem};
use crate::common::chess::GRID;
use crate::common::chess::bits::{bit, cells, has_cell};
use crate::common::cubes::{Aspect, description};
use crate::game::{Rules, Seat};
use crate::geometry::{Cell, CellSet};
use crate::hash::PositionSet;
use crate::presentation::Presentation;
use crate::presentation::description::{
    MoveDescription, MoveLabel, PieceLabel, TurnFormatter, TurnSummary, with_article,
};

/// The node limit of the breadth-first search over one cube's chains.
const MAX_CHAIN_NODES: usize = 400;

impl MoveDescription for Ninzeem {
    fn goal_text(&self, position: &Position, seat: Option<Seat>) -> String {
        match seat {
            Some(CUBES) => "Checkmate the white king",
            Some(_) if position.squares.crown().is_some() => "Checkmate the crowned cube",
            Some(_) => "Take every cube, or checkmate a crowned one",
            None => "Checkmate the other side's king",
        }
        .into()
    }

    fn piece_at(&self, position: &Position, cell: Cell) -> Option<PieceLabel> {
        let occupant = position.squares.occupant_at(cell)?;
        let noun = match occupant {
            Occupant::Piece(_, role) => role.name().into(),
            Occupant::Cube(aspect) => aspect.name().into(),
            Occupant::Crowned(aspect, _) => format!("crowned {}", aspect.name()),
        };
        Some(PieceLabel { noun, figure: self.piece_from_code(&occupant.code())?.figure })
    }

    fn annotate_summary(&self, position: &Position, action: Action, summary: &mut TurnSummary) {
        match action {
            Action::Leap { from, leap } if position.squares.aspect(from) == Aspect::Hopper => {
                summary.set_waypoints(vec![leap.crossed_cell]);
            }
            _ => {}
        }
    }

    fn describe_turn(
        &self,
        position: &Position,
        actions: &[Action],
        formatter: &TurnFormatter<'_>,
    ) -> String {
        if let (Some(_), [first_capture, other_captures @ ..]) =
            (find_crown_cell(actions), &formatter.captures()[..])
        {
            let captures_text = if other_captures.is_empty() {
                with_article(&first_capture.piece.noun)
            } else {
                (other_captures.len() + 1).to_string()
            };
            let possessive = formatter.possessive(CUBES);
            return format!(
                "{} took {captures_text} and is now {possessive} king",
                formatter.piece_phrase()
            );
        }
        match actions[0] {
            Action::Chess(chess_move) if chess_move.castling_rook_move().is_some() => {
                format!("{} castled", formatter.subject())
            }
            Action::Step { from, .. } | Action::Leap { from, .. } => description::describe_turn(
                formatter,
                position.squares.aspect(from),
                "piece",
                "dark",
            ),
            _ => formatter.describe_turn("moved", "took"),
        }
    }

    fn describe_move(
        &self,
        _: &Position,
        actions: &[Action],
        formatter: &TurnFormatter<'_>,
    ) -> MoveLabel {
        match (actions[0], find_crown_cell(actions)) {
            (Action::Chess(chess_move), _) if chess_move.castling_rook_move().is_some() => {
                formatter.describe_path().with_clause("castles")
            }
            (_, Some(cell)) => {
                let (capture_count, square_name) =
                    (formatter.captures().len(), formatter.cell_name(cell));
                formatter
                    .describe_path()
                    .with_clause(&format!("takes {capture_count}, crowned on {square_name}"))
            }
            _ => description::describe_move(formatter),
        }
    }

    fn threatened_cells(&self, position: &Position, attacker: Seat, defender: Seat) -> CellSet {
        let (start_position, squares) = (with_seat_to_move(position, attacker), &position.squares);
        let mut threatened_squares =
            squares.king(defender).filter(|_| squares.is_check(defender)).map_or(0, bit);
        for from in cells(squares.board.sides[attacker]) {
            start_position.for_each_initial_action(from, &mut |action| {
                let is_single_action = !matches!(action, Action::Leap { .. });
                if is_single_action
                    && start_position.find_captures(action) & !threatened_squares != 0
                    && start_position.is_legal(action)
                {
                    threatened_squares |= start_position.find_captures(action);
                }
            });
            if has_cell(squares.cubes(), from) {
                threatened_squares |=
                    self.find_chain_threats(&start_position, from, threatened_squares);
            }
        }
        cells(threatened_squares).collect()
    }

    fn first_destinations(&self, position: &Position, from: Cell, owner: Seat) -> CellSet {
        let start_position = with_seat_to_move(position, owner);
        let legal_actions = start_position
            .list_pseudo_legal_actions(from)
            .into_iter()
            .filter(|&action| start_position.is_legal(action));
        legal_actions.filter_map(|action| Some(action.endpoints()?.1)).collect()
    }
}

impl Ninzeem {
    /// Adds to `threatened_squares` the captures of those chains from `from` that can end with the
    /// crown safe.
    fn find_chain_threats(
        &self,
        start_position: &Position,
        from: Cell,
        mut threatened_squares: u64,
    ) -> u64 {
        let (aspect, chess_pieces) =
            (start_position.squares.aspect(from), start_position.squares.board.sides[CHESS]);
        let crossable_cells = description::find_crossable_cells(GRID, from, aspect, &|cell| {
            start_position.squares.is_occupied(cell)
        });
        let capture_mask = if aspect == Aspect::Hopper { HOME } else { u64::MAX };
        let potential_captures =
            crossable_cells.iter().map(bit).sum::<u64>() & chess_pieces & capture_mask;
        let (mut queue, mut visited_positions) =
            (VecDeque::from([start_position.clone()]), PositionSet::default());
        while potential_captures & !threatened_squares != 0
            && visited_positions.len() < MAX_CHAIN_NODES
            && let Some(position) = queue.pop_front()
        {
            let candidates = position.list_pseudo_legal_actions(from).into_iter();
            for leap in candidates.filter(|action| matches!(action, Action::Leap { .. })) {
                let next_position = position.with_action(leap);
                let captured_squares = chess_pieces & !next_position.squares.board.sides[CHESS];
                if captured_squares & !threatened_squares != 0
                    && next_position.moving_cube().is_some_and(|cube| next_position.can_stop(cube))
                {
                    threatened_squares |= captured_squares;
                }
                if visited_positions.insert(self.position_hash(&next_position)) {
                    queue.push_back(next_position);
                }
            }
        }
        threatened_squares
    }
}

fn find_crown_cell(actions: &[Action]) -> Option<Cell> {
    actions
        .iter()
        .find_map(|&action| if let Action::Crown(cell) = action { Some(cell) } else { None })
}

fn with_seat_to_move(position: &Position, seat: Seat) -> Position {
    let mut start_position = Position { seat, phase: Phase::Choosing, ..position.clone() };
    if seat != position.seat {
        start_position.squares.board.en_passant = 0;
    }
    start_position
}
