//! Maps actions to input sequences, and formats the prompts.

use super::position::{Action, MovingCube, Position};
use super::scene::create_figure;
use super::squares::{HOME, Occupant};
use super::{CUBES, Ninzeem};
use crate::common::chess;
use crate::common::chess::bits::has_cell;
use crate::common::chess::{GRID, Role};
use crate::common::cubes::{Aspect, art};
use crate::geometry::Cell;
use crate::presentation::{ChoiceButton, InputTarget, STOP_CHOICE};

/// Choice names for the crowned cube's two ways to move to one square. `K` matches its token.
const PIECE_MOVE_CHOICE: &str = "K";
const CUBE_MOVE_CHOICE: &str = "cube";

impl Ninzeem {
    pub(super) fn list_input_sequences(
        &self,
        position: &Position,
        action: Action,
    ) -> Vec<Vec<InputTarget>> {
        vec![match (action, position.moving_cube()) {
            (Action::Crown(cell), moving_cube) => {
                let button_inputs =
                    vec![InputTarget::choice(format!("@{}", GRID.format_cell(cell)))];
                // While the cube can continue its chain, selecting it must not end the move.
                let is_moving_cube = moving_cube
                    .is_some_and(|moving_cube| moving_cube.cell == cell)
                    && self.can_leap(position);
                return [button_inputs]
                    .into_iter()
                    .chain((!is_moving_cube).then(|| vec![InputTarget::Cell(cell)]))
                    .collect();
            }
            // `MoveSelector` adds `stop` if any other action is legal.
            (Action::Stop(stop_aspect), Some(cube))
                if position.squares.aspect(cube.cell) == stop_aspect =>
            {
                Vec::new()
            }
            (Action::Stop(aspect), _) => vec![InputTarget::choice(aspect.code())],
            (Action::TurnInPlace(cell, aspect), _) => {
                vec![InputTarget::Cell(cell), InputTarget::choice(aspect.code())]
            }
            _ => return Vec::from_iter(self.list_route_inputs(position, action)),
        }]
    }

    /// Both endpoints, then the inputs that distinguish `action` from others with the same
    /// endpoints.
    fn list_route_inputs(&self, position: &Position, action: Action) -> Option<Vec<InputTarget>> {
        let (from, to) = action.endpoints()?;
        let mut alternatives = Vec::new();
        if has_cell(position.squares.cubes(), from) {
            alternatives = position.list_actions_between(from, to);
        }
        // A move to an empty square has the same result as a cube or as a piece, so it is offered
        // once.
        if alternatives.contains(&Action::Step { from, to }) && !position.squares.is_occupied(to) {
            alternatives.retain(
                |alternative| !matches!(alternative, Action::Chess(chess_move) if chess_move.promotion.is_none()),
            );
            alternatives.iter().find(|&&alternative| alternative == action)?;
        }
        let is_chess_move = |alternative: &Action| matches!(alternative, Action::Chess(_));
        let mut inputs = match action {
            Action::Chess(chess_move) => chess::art::list_input_targets(chess_move),
            _ => vec![InputTarget::Cell(from), InputTarget::Cell(to)],
        };
        if alternatives
            .iter()
            .any(|alternative| is_chess_move(alternative) != is_chess_move(&action))
        {
            inputs.insert(
                2,
                InputTarget::choice(if is_chess_move(&action) {
                    PIECE_MOVE_CHOICE
                } else {
                    CUBE_MOVE_CHOICE
                }),
            );
        }
        if let Action::Leap { leap, .. } = action {
            let is_other_hop = |alternative: &Action| {
                *alternative != action && matches!(alternative, Action::Leap { .. })
            };
            inputs.extend(
                alternatives
                    .iter()
                    .any(is_other_hop)
                    .then_some(InputTarget::Cell(leap.crossed_cell)),
            );
        }
        Some(inputs.split_off(position.moving_cube().is_some().into()))
    }

    fn can_leap(&self, position: &Position) -> bool {
        position.moving_cube().is_some_and(|moving_cube| {
            position
                .list_pseudo_legal_actions(moving_cube.cell)
                .into_iter()
                .any(|leap| position.is_legal(leap))
        })
    }

    pub(super) fn format_prompt(&self, position: &Position, inputs: &[InputTarget]) -> String {
        if let Some(moving_cube) = position.moving_cube() {
            return if inputs.is_empty() {
                self.format_partial_move_prompt(position, moving_cube)
            } else {
                art::ROUTE_PROMPT.into()
            };
        }
        let selection = get_selected_cell(inputs)
            .and_then(|cell| Some((cell, position.squares.occupant_at(cell)?)));
        match (selection, inputs.get(1..).unwrap_or_default()) {
            (None, _) if position.squares.is_check(position.seat) => {
                "Get your king out of check.".into()
            }
            (None, _) if position.seat != CUBES => "Move one of your pieces.".into(),
            (None, _) if position.squares.crown().is_some() => "Move a cube or a piece.".into(),
            (None, _) => "Move a cube. Your first capture makes it your king.".into(),
            (Some((cell, occupant)), [])
                if occupant.aspect().is_some() && !has_cell(HOME, cell) =>
            {
                format!("Move the {}, or change it where it stands.", occupant.name())
            }
            (Some((_, occupant)), []) => format!("Choose where the {} goes.", occupant.name()),
            _ => self.get_disambiguation_prompt(position, inputs).into(),
        }
    }

    /// The prompt that disambiguates moves with the same endpoints.
    fn get_disambiguation_prompt(
        &self,
        position: &Position,
        inputs: &[InputTarget],
    ) -> &'static str {
        let find_next_input = |action| {
            self.list_route_inputs(position, action)?.strip_prefix(inputs)?.first().cloned()
        };
        let endpoints = get_selected_cell(inputs).zip(inputs.get(1).and_then(InputTarget::cell));
        let alternatives = endpoints.map(|(from, to)| position.list_actions_between(from, to));
        match alternatives.into_iter().flatten().find_map(find_next_input) {
            Some(InputTarget::Cell(_)) => art::ROUTE_PROMPT,
            Some(InputTarget::Choice(name))
                if name == PIECE_MOVE_CHOICE || name == CUBE_MOVE_CHOICE =>
            {
                "Move it as a cube, or as a chess piece?"
            }
            _ => chess::art::PROMOTION_PROMPT,
        }
    }

    fn format_partial_move_prompt(&self, position: &Position, moving_cube: &MovingCube) -> String {
        let (aspect, can_leap) =
            (position.squares.aspect(moving_cube.cell), self.can_leap(position));
        match (position.can_stop(moving_cube), moving_cube.first_capture) {
            (false, Some(_)) => "The crown would be attacked here, so go on.".into(),
            (false, None) if !position.squares.is_safe(CUBES) => {
                "Your king is in check here, so go on.".into()
            }
            (true, Some(first_capture)) => {
                let crown_prompt = if can_leap {
                    "Go on, or stop and crown the cube."
                } else {
                    "Your first capture crowns this cube."
                };
                let has_choice = position
                    .squares
                    .find_crown_squares(moving_cube.cell, first_capture)
                    .count_ones()
                    > 1;
                let square_prompt = if has_choice {
                    " Choose your king's square."
                } else {
                    " Only one square is safe."
                };
                [crown_prompt, square_prompt].concat()
            }
            _ => art::format_continuation_prompt(
                aspect,
                can_leap,
                moving_cube.is_away(),
                moving_cube.is_no_op(),
            ),
        }
    }
}

fn get_selected_cell(inputs: &[InputTarget]) -> Option<Cell> {
    inputs.first().and_then(InputTarget::cell)
}

pub fn create_choice(position: &Position, inputs: &[InputTarget], name: &str) -> ChoiceButton {
    let (squares, moving_cube) = (&position.squares, position.moving_cube());
    let cell = moving_cube
        .map(|moving_cube| moving_cube.cell)
        .or(get_selected_cell(inputs))
        .unwrap_or_default();
    let crown_role = squares
        .board
        .role_at(moving_cube.and_then(|moving_cube| moving_cube.first_capture).unwrap_or(cell));
    let create_cube_figure = |aspect| {
        create_figure(
            crown_role.map_or(Occupant::Cube(aspect), |role| Occupant::Crowned(aspect, role)),
        )
    };
    let (aspect, role) = (squares.aspect(cell), crown_role.unwrap_or(Role::Pawn));
    match (name, Aspect::from_code(name), name.strip_prefix('@')) {
        (_, Some(aspect), _) => {
            ChoiceButton::with_figure(aspect.title(), create_cube_figure(aspect))
        }
        (_, _, Some(square_name)) => {
            ChoiceButton::with_figure(format!("Crown on {square_name}"), create_cube_figure(aspect))
        }
        (STOP_CHOICE, ..)
            if moving_cube.is_some_and(|moving_cube| moving_cube.chain.has_started()) =>
        {
            ChoiceButton::with_figure("Stop here", create_cube_figure(aspect))
        }
        (STOP_CHOICE, ..) => ChoiceButton::with_figure("Keep", create_cube_figure(aspect)),
        (CUBE_MOVE_CHOICE, ..) => ChoiceButton::with_figure(
            format!("As a {}", aspect.name()),
            art::create_cube_sprite(aspect, true),
        ),
        (PIECE_MOVE_CHOICE, ..) => ChoiceButton::with_figure(
            format!("As a {}", role.name()),
            chess::art::create_piece_sprite(CUBES, role),
        ),
        _ => chess::art::create_promotion_button(position.seat, name),
    }
}
