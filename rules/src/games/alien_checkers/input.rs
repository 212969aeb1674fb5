//! Player input: input targets, prompts, previews and announcements.

use super::checkers::Mobility;
use super::deck::Card;
use super::move_errors::PLAY_A_CARD_MESSAGE;
use super::position::{Action, Board, Phase, Position};
use super::scene::{
    create_card_sprite, create_cell_outline, create_seat_sprite, create_sprite, create_wall_shape,
    format_edge_label,
};
use super::squares::{Direction, Edge, GRID, bit, cells, has_cell};
use super::{AlienCheckers, SEAT_NAMES};
use crate::game::{Effect, EffectSink, Seat};
use crate::geometry::Cell;
use crate::presentation::{
    ActionPreview, ChoiceButton, InputTarget, Layout, Paint, Piece, Presentation, Scene, Shape,
    Viewer,
};

const CLOCKWISE: &str = "cw";
const ANTICLOCKWISE: &str = "ccw";

impl Presentation for AlienCheckers {
    const COLOURS: &[&str] = &[include_str!("assets/colours.txt")];

    fn build_layout(&self, position: &Position) -> Layout {
        self.build_board_layout(position)
    }

    fn build_scene(&self, position: &Position, viewer: Viewer) -> Scene {
        self.build_table_scene(position, viewer)
    }

    fn owner_at(&self, position: &Position, cell: Cell) -> Option<Seat> {
        position.board.owner(cell)
    }

    fn piece_from_code(&self, code: &str) -> Option<Piece> {
        let mut board = Board::default();
        board.place_from_code(Cell(0), code).filter(|()| self.is_code_allowed(code))?;
        let mut piece = board.create_piece(Cell(0));
        if board.water & board.checkers() != 0 {
            piece.name += " in water";
            piece.figure.layers.insert(0, create_sprite("water"));
        }
        Some(piece)
    }

    fn palette_codes(&self) -> Vec<String> {
        let codes = "1P 1K 1E 1Pr 1Ph 1Ps 2P 2K 2E 2Pr 2Ph 2Ps fire water monolith";
        codes.split(' ').filter(|code| self.is_code_allowed(code)).map(String::from).collect()
    }

    fn build_wall(&self, seat: Seat, edge_index: usize) -> Option<(Piece, Shape)> {
        let piece =
            Piece::new(format!("{} wall", SEAT_NAMES[seat]), "", create_seat_sprite("walls", seat));
        let edge = Edge::iter_all().nth(edge_index)?;
        self.has_cards.then(|| (piece, create_wall_shape(edge, seat)))
    }

    fn input_sequences(&self, position: &Position, action: Action) -> Vec<Vec<InputTarget>> {
        let build_both_orders = |first_input: InputTarget, second_input: InputTarget| {
            vec![vec![first_input.clone(), second_input.clone()], vec![second_input, first_input]]
        };
        let mut input_sequences = match action {
            Action::Jump(_, to) if position.phase != Phase::Checker => {
                vec![vec![InputTarget::Cell(to)]]
            }
            Action::Step(from, to) | Action::Jump(from, to) | Action::Antimatter(from, to) => {
                vec![vec![InputTarget::Cell(from), InputTarget::Cell(to)]]
            }
            Action::PlayOnCell(_, cell) => vec![vec![InputTarget::Cell(cell)]],
            Action::BuildWalls(first_edge, second_edge) => build_both_orders(
                InputTarget::Edge(first_edge.0.into()),
                InputTarget::Edge(second_edge.0.into()),
            ),
            Action::PlaceMonolith(first_cell, second_cell) => {
                build_both_orders(InputTarget::Cell(first_cell), InputTarget::Cell(second_cell))
            }
            Action::SlideMonolith(direction, distance) => {
                let leading_squares =
                    compute_leading_squares(position.board.monolith, direction, distance);
                cells(leading_squares).map(|cell| vec![InputTarget::Cell(cell)]).collect()
            }
            Action::Rotate { is_clockwise } => {
                vec![vec![InputTarget::choice(if is_clockwise {
                    CLOCKWISE
                } else {
                    ANTICLOCKWISE
                })]]
            }
            _ => vec![Vec::new()],
        };
        if let Some(card) = action.card() {
            input_sequences
                .iter_mut()
                .for_each(|inputs| inputs.insert(0, InputTarget::choice(card.spec().id)));
        }
        input_sequences
    }

    fn describe_choice(&self, _: &Position, _: &[InputTarget], name: &str) -> ChoiceButton {
        match Card::from_id(name) {
            Some(card) => ChoiceButton::with_figure(card.spec().name, create_card_sprite(card)),
            None if name == CLOCKWISE => {
                ChoiceButton::with_figure("Clockwise", create_sprite(CLOCKWISE))
            }
            None => ChoiceButton::with_figure("Anticlockwise", create_sprite(ANTICLOCKWISE)),
        }
    }

    fn format_prompt(&self, position: &Position, selected_inputs: &[InputTarget]) -> String {
        let (mobility, is_first_target) =
            (Mobility::for_mover(position), selected_inputs.len() < 2);
        match (position.phase, selected_inputs.first().and_then(parse_card_input)) {
            (Phase::Jumping(_), _) => "Jump again.",
            (Phase::Checker, _) => match (selected_inputs.is_empty(), mobility.can_jump()) {
                (true, true) => "Choose a checker to jump with.",
                (true, false) if mobility.can_move() => "Move one of your checkers.",
                (true, false) => "No checker can move, so go on to the cards.",
                (false, true) => "Choose where it lands.",
                (false, false) => "Choose where it goes.",
            },
            (_, None | Some(Card::Reshuffle)) => "Play one of the face-up cards.",
            (_, Some(card)) => match card {
                Card::Walls if is_first_target => "Choose an edge for the first wall.",
                Card::Walls => "Choose an edge that joins it.",
                Card::Monolith if position.board.monolith != 0 => {
                    "Choose the square that the Monolith slides to."
                }
                Card::Monolith if is_first_target => "Choose a square for one end of the Monolith.",
                Card::Monolith => "Choose a square for its other end.",
                Card::Hippo => "Choose an enemy for the hippo to sit on.",
                Card::Snookle => "Choose a checker for the Snookle to ride.",
                Card::Fire => "Choose a square to set alight, or water to dry.",
                Card::Water => "Choose a square to flood, or a fire to put out.",
                Card::Ring => "Choose a checker to wear the ring.",
                Card::Revive => "Choose where the pawn returns.",
                Card::Emperor => "Choose a king to make an emperor.",
                Card::Antimatter if is_first_target => "Choose one of your checkers to give up.",
                Card::Antimatter => "Choose the enemy that goes with it.",
                _ => "Choose which way the board turns.",
            },
        }
        .into()
    }

    fn explain_rejection(
        &self,
        position: &Position,
        selected_inputs: &[InputTarget],
        attempted_input: &InputTarget,
    ) -> Option<String> {
        match (
            parse_card_input(attempted_input),
            selected_inputs.first().and_then(parse_card_input),
        ) {
            (Some(card), _) => self.explain_unplayable_card(position, card),
            (_, Some(card)) => Some(position.explain_illegal_target(card, attempted_input.cell())),
            _ => (position.phase == Phase::Card).then(|| PLAY_A_CARD_MESSAGE.into()),
        }
    }

    fn preview_action(&self, position: &Position, action: Action) -> ActionPreview {
        let mut preview = ActionPreview::default();
        match action {
            Action::Jump(..) | Action::Antimatter(..) => preview.is_capture = true,
            Action::BuildWalls(first_edge, second_edge) => {
                preview.hover_shapes = vec![
                    create_wall_shape(first_edge, position.seat),
                    create_wall_shape(second_edge, position.seat),
                ]
            }
            Action::PlaceMonolith(first_cell, second_cell) => {
                preview.hover_shapes = vec![
                    create_cell_outline(first_cell, "ghost"),
                    create_cell_outline(second_cell, "ghost"),
                ]
            }
            Action::SlideMonolith(..) => return build_slide_preview(position, action),
            _ => {}
        }
        preview
    }

    fn announce_action(&self, position: &Position, action: Action, _: Viewer) -> Option<String> {
        let (board, name) = (&position.board, SEAT_NAMES[position.seat]);
        let action_text = match action {
            Action::Step(..) | Action::Jump(..) => return None,
            // The planet is not named even to its owner, because an announcement stays in the DOM.
            Action::Planet(_) => {
                let name = SEAT_NAMES[position.next_planet_seat()];
                return Some(format!("{name} draws a secret planet."));
            }
            Action::DrawCard(card) => {
                let is_pile_empty = position.deck.pile_size() == 0;
                let shuffle_text =
                    if is_pile_empty { "The played cards are shuffled. " } else { "" };
                return Some(format!("{shuffle_text}{} is turned up.", card.spec().name));
            }
            Action::Pass => "has no checker that can move, and goes on to the cards".into(),
            Action::PlayOnCell(Card::Fire, cell) if has_cell(board.water, cell) => {
                format!("dries up the water on {}", GRID.format_cell(cell))
            }
            Action::PlayOnCell(card, cell) => {
                format!("plays {} on {}", card.spec().name, GRID.format_cell(cell))
            }
            Action::BuildWalls(first_edge, second_edge) => {
                format!(
                    "builds walls {}, and {}",
                    format_edge_label(first_edge),
                    format_edge_label(second_edge)
                )
            }
            Action::PlaceMonolith(..) => "lands the Monolith".into(),
            Action::SlideMonolith(direction, _) => {
                format!("slides the Monolith {}", direction.name())
            }
            Action::Rotate { is_clockwise } => {
                format!("turns the board {}clockwise", if is_clockwise { "" } else { "anti" })
            }
            Action::Antimatter(..) => "plays Antimatter".into(),
            Action::PlayWithoutTarget(Card::Reshuffle) => {
                "shuffles every card back into the pile".into()
            }
            Action::PlayWithoutTarget(card) => {
                format!("plays {}, which has no target", card.spec().name)
            }
        };
        Some(format!("{name} {action_text}."))
    }
}

fn parse_card_input(input: &InputTarget) -> Option<Card> {
    if let InputTarget::Choice(name) = input { Card::from_id(name) } else { None }
}

/// The squares that the Monolith enters on the last step of its slide.
fn compute_leading_squares(monolith: u64, direction: Direction, distance: u8) -> u64 {
    let previous_squares = if distance == 1 { monolith } else { direction.shift_forward(monolith) };
    direction.shift_forward(previous_squares) & !previous_squares
}

/// Previews where the Monolith stops, which checkers it pushes, and which it captures.
fn build_slide_preview(position: &Position, action: Action) -> ActionPreview {
    let (mut next_position, mut effects) = (position.clone(), EffectSink::recording());
    next_position.play_card(action, &mut effects);
    let mut hover_shapes: Vec<_> = cells(next_position.board.monolith)
        .map(|cell| create_cell_outline(cell, "ghost"))
        .collect();
    let mut captured_squares = 0;
    for effect in effects.into_vec() {
        match effect {
            Effect::Move { from, to, .. } => {
                let path = vec![GRID.centre(from), GRID.centre(to)];
                hover_shapes.push(Shape::Arrow(path, Paint::stroke("shove", 6)));
            }
            Effect::Capture(cell) => captured_squares |= bit(cell),
            _ => {}
        }
    }
    hover_shapes.extend(cells(captured_squares).map(|cell| create_cell_outline(cell, "doomed")));
    ActionPreview { is_capture: captured_squares != 0, hover_shapes, ..ActionPreview::default() }
}
