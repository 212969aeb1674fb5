//! Move notation, position setup and illegal-move reasons for Ninzeem.

use super::check::Threat;
use super::position::{Action, Phase, Position};
use super::squares::{Occupant, Squares};
use super::{CHESS, CUBES, Ninzeem};
use crate::common::chess::art::get_seat_name;
use crate::common::chess::bits::has_cell;
use crate::common::chess::{GRID, Move, Role, text};
use crate::common::cubes;
use crate::common::cubes::Aspect;
use crate::game::{Notation, Setup, SetupError, SetupField};
use crate::geometry::Cell;

impl Notation for Ninzeem {
    const SETUP_FIELDS: &'static [SetupField] = text::FIELDS;

    fn format_action(&self, position: &Position, action: Action) -> String {
        let (squares, is_capture) = (&position.squares, position.find_captures(action) != 0);
        match (action, position.moving_cube()) {
            (Action::Chess(chess_move), _) => {
                let prefix = if has_cell(squares.cubes(), chess_move.from) { "K" } else { "" };
                String::from(prefix) + &squares.board.format_move(chess_move)
            }
            (Action::Step { from, to }, _) => GRID.format_move(from, to, is_capture),
            (Action::Leap { from, leap }, moving_cube) => {
                let origin_name =
                    if moving_cube.is_none() { GRID.format_cell(from) } else { String::new() };
                origin_name + &cubes::format_leap(GRID, squares.aspect(from), leap, is_capture)
            }
            (Action::Crown(cell), _) => format!("@{}", GRID.format_cell(cell)),
            (Action::Stop(stop_aspect), Some(cube)) if squares.aspect(cube.cell) == stop_aspect => {
                String::new()
            }
            (Action::Stop(aspect), _) => format!("={}", aspect.code()),
            (Action::TurnInPlace(cell, aspect), _) => GRID.format_cell(cell) + "=" + aspect.code(),
        }
    }

    fn first_cell(&self, position: &Position, action: Action) -> Option<Cell> {
        match action {
            Action::Chess(chess_move) => Some(chess_move.from),
            Action::Leap { from, .. } => position.moving_cube().is_none().then_some(from),
            Action::Step { from: cell, .. }
            | Action::Crown(cell)
            | Action::TurnInPlace(cell, _) => Some(cell),
            Action::Stop(_) => None,
        }
    }

    fn parse_cell(&self, name: &str) -> Option<Cell> {
        GRID.parse_cell(name)
    }

    fn illegal_move_reason(
        &self,
        position: &Position,
        from: Cell,
        to: Option<Cell>,
    ) -> Option<String> {
        let Some(occupant) = position.squares.occupant_at(from) else {
            return Some(format!("There is nothing on {}.", GRID.format_cell(from)));
        };
        if occupant.seat() != position.seat {
            let (cell_name, owner_name) = (GRID.format_cell(from), get_seat_name(occupant.seat()));
            return Some(format!("The {} on {cell_name} is {owner_name}'s.", occupant.name()));
        }
        let mut candidates = position.list_pseudo_legal_actions(from);
        candidates.retain(|action| to.is_none_or(|to| action.endpoints() == Some((from, to))));
        if candidates.iter().any(|&candidate| position.is_legal(candidate)) {
            return None;
        }
        Some(match (candidates.last(), to) {
            (Some(&candidate), Some(_)) => explain_unsafe_move(position, candidate),
            (Some(_), None) => "Any move of that piece would leave your king in check.".into(),
            (None, Some(to)) => explain_unreachable_square(position, occupant, from, to).into(),
            (None, None) if occupant.aspect().is_some() => cubes::BLOCKED_MESSAGE.into(),
            (None, None) => format!("That {} has nowhere to go.", occupant.name()),
        })
    }

    fn to_setup(&self, Position { squares, seat, quiet_turn_count, .. }: &Position) -> Setup {
        let encode_occupant =
            |(cell, occupant): (Cell, Occupant)| (GRID.format_cell(cell), occupant.code());
        Setup {
            board: squares.occupants().map(encode_occupant).collect(),
            ..squares.board.to_setup_fields(*seat, *quiet_turn_count)
        }
    }

    fn position_from_setup(&self, setup: &Setup) -> Result<Position, SetupError> {
        let mut squares = Squares::default();
        for (cell, occupant) in
            setup.parse_board(|name| GRID.parse_cell(name), Occupant::from_code)?
        {
            squares.put_occupant(cell, occupant);
        }
        let (seat, quiet_turn_count) = squares.board.parse_fields(setup)?;
        if let Some(error) = find_setup_error(squares) {
            return Err(SetupError::RuleViolation(error.into()));
        }
        if squares.is_check(seat.opponent()) {
            return Err(SetupError::CheckOutOfTurn(get_seat_name(seat.opponent())));
        }
        let mut position = Position { squares, seat, phase: Phase::Choosing, quiet_turn_count };
        self.begin_turn(&mut position);
        Ok(position)
    }
}

fn find_setup_error(mut squares: Squares) -> Option<&'static str> {
    let (board, crowns) = (squares.board, squares.cubes() & squares.pieces());
    Some(if board.by_role(Role::King).count_ones() != 1 {
        "White needs exactly one king"
    } else if crowns.count_ones() > 1 {
        "only one cube can be crowned"
    } else if crowns == 0 && board.sides[CUBES] != squares.cubes() {
        "Black can have chess pieces only once it has a crowned cube"
    } else if (board.en_passant << 8 | board.en_passant >> 8) & crowns != 0 {
        "the crowned cube is never captured en passant"
    } else if squares.promote_pawns() != 0 {
        "a pawn cannot stand on its last rank"
    } else {
        return None;
    })
}

/// The rule that prevents `occupant` from reaching `to`, when no pseudo-legal move does.
fn explain_unreachable_square(
    position: &Position,
    occupant: Occupant,
    from: Cell,
    to: Cell,
) -> &'static str {
    let squares = &position.squares;
    match (occupant, position.moving_cube()) {
        (Occupant::Piece(seat, role), _) => {
            squares.board.explain_illegal_move(seat, Move::new(role, from, to))
        }
        (Occupant::Crowned(..), None) => {
            "The crowned cube moves as its cube or as its chess piece, and neither goes there."
        }
        (_, Some(moving_cube)) if !moving_cube.chain.has_started() => {
            match moving_cube.first_capture {
                Some(_) => "The crown goes on the cube's square, or on the captured piece's.",
                None => cubes::NO_CHAIN_MESSAGE,
            }
        }
        (_, moving_cube) => {
            let chain = moving_cube.map(|moving_cube| moving_cube.chain).unwrap_or_default();
            cubes::explain_illegal_move(GRID, from, to, squares.aspect(from), &chain, |cell| {
                squares.is_occupied(cell)
            })
        }
    }
}

/// Why the pseudo-legal `candidate` has no legal completion.
fn explain_unsafe_move(position: &Position, candidate: Action) -> String {
    let mut next_position = position.with_action(candidate);
    next_position.squares.promote_pawns();
    match (candidate, next_position.squares.find_threat(position.seat)) {
        (Action::Chess(chess_move), _) if chess_move.castling_rook_move().is_some() => {
            text::CASTLING_IN_CHECK.into()
        }
        (_, Some(threat)) => {
            format!(
                "That would leave your king in check: {}.",
                threat.describe(&next_position.squares)
            )
        }
        _ if next_position
            .moving_cube()
            .is_some_and(|moving_cube| moving_cube.first_capture.is_some()) =>
        {
            "That capture would make the crown, and both of its squares are attacked.".into()
        }
        _ => "That jump would leave the board as it was, and a turn must change it.".into(),
    }
}

impl Threat {
    /// For example "the hopper on c6 can hop the king, by way of d5".
    pub(super) fn describe(&self, squares: &Squares) -> String {
        let (from, name, threat_text) = match self {
            Self::Piece(from, role) => (from, role.name(), "attacks the king".into()),
            Self::Push { from, destination } => (
                from,
                "pusher",
                format!("can push the king onto {}, a dark square", GRID.format_cell(*destination)),
            ),
            Self::Chain(from, leaps) => {
                let aspect = squares.aspect(*from);
                let verb = if aspect == Aspect::Hopper { "hop" } else { "jump" };
                let mut threat_text = format!("can {verb} the king");
                for (index, leap) in leaps[..leaps.len() - 1].iter().enumerate() {
                    threat_text += if index == 0 { ", by way of " } else { " and " };
                    threat_text += &GRID.format_cell(leap.to);
                }
                (from, aspect.name(), threat_text)
            }
        };
        format!("the {name} on {} {threat_text}", GRID.format_cell(*from))
    }
}

impl Occupant {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Piece(_, role) => role.name(),
            Self::Cube(aspect) => aspect.name(),
            Self::Crowned(..) => "crowned cube",
        }
    }

    pub(super) fn code(self) -> String {
        let (aspect, role) = (self.aspect().map(Aspect::code), self.role().map(Role::code));
        format!("{}{}{}", self.seat(), aspect.unwrap_or_default(), role.unwrap_or_default())
    }

    pub(super) fn from_code(code: &str) -> Option<Self> {
        let parse_cube = || {
            let (aspect, role) = code.strip_prefix('2')?.split_at_checked(1)?;
            let aspect = Aspect::from_code(aspect)?;
            Some(if role.is_empty() {
                Self::Cube(aspect)
            } else {
                Self::Crowned(aspect, Role::from_code(role)?)
            })
        };
        let occupant = text::parse_piece_code(code)
            .map(|(seat, role)| Self::Piece(seat, role))
            .or_else(parse_cube)?;
        (occupant.seat() == CHESS || occupant.role() != Some(Role::King)).then_some(occupant)
    }
}
