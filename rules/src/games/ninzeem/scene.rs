//! The board's presentation for Ninzeem.

use super::check::Threat;
use super::position::{Action, Phase, Position};
use super::squares::{HOME, Occupant, Squares};
use super::{CHESS, CUBES, Ninzeem, input};
use crate::common::chess::art::{THREAT_PAINT, get_seat_name};
use crate::common::chess::bits::{cells, has_cell};
use crate::common::chess::{CHECKMATE, GRID, Role, art as chess_art};
use crate::common::cubes::{Aspect, Leap, art};
use crate::game::Seat;
use crate::geometry::Cell;
use crate::presentation::{
    ActionPreview, ChoiceButton, Counter, Figure, InputTarget, Layout, Piece, Presentation, Scene,
    SeatPanel, Shape, Sprite, Viewer,
};

impl Presentation for Ninzeem {
    const COLOURS: &[&str] =
        &[chess_art::COLOURS, art::COLOURS, include_str!("assets/colours.txt")];

    fn build_layout(&self, _: &Position) -> Layout {
        Layout::from_grid(GRID)
    }

    fn build_scene(&self, position: &Position, _: Viewer) -> Scene {
        let squares = &position.squares;
        let create_cube_note = |cell| {
            (cell, if has_cell(HOME, cell) { "at home" } else { "away, so it can change" }.into())
        };
        let mut scene = Scene {
            pieces: squares
                .occupants()
                .map(|(cell, occupant)| (cell, create_piece(occupant)))
                .collect(),
            cell_notes: cells(squares.cubes()).map(create_cube_note).collect(),
            active_cell: position.moving_cube().map(|moving_cube| moving_cube.cell),
            seats: Seat::all(2).map(|seat| create_seat_panel(squares, seat)).collect(),
            ..Scene::default()
        };
        if let Some((cube_cell, first_capture)) =
            position.moving_cube().and_then(|cube| Some((cube.cell, cube.first_capture?)))
        {
            scene.cell_notes.push((first_capture, "captured, and about to crown the cube".into()));
            for crown_cell in cells(squares.find_crown_squares(cube_cell, first_capture)) {
                scene.underlay.push(Shape::Figure(
                    GRID.centre(crown_cell),
                    Sprite::new("ninzeem-throne").into(),
                ));
                scene.cell_notes.push((crown_cell, "the crown can be made here".into()));
            }
        }
        if let Some(threat) = squares.find_threat(position.seat) {
            let is_mate =
                matches!(position.phase, Phase::Over(outcome) if *outcome.ending == CHECKMATE);
            let check_label = if is_mate { "Checkmate" } else { "Check" };
            scene.notice = Some(format!("{check_label}: {}.", threat.describe(squares)));
            scene.alert_cells.extend(squares.king(position.seat));
            scene.overlay = threat.create_arrows(squares, scene.alert_cells[0]);
        }
        scene
    }

    fn owner_at(&self, position: &Position, cell: Cell) -> Option<Seat> {
        position.squares.occupant_at(cell).map(Occupant::seat)
    }

    fn piece_from_code(&self, code: &str) -> Option<Piece> {
        Occupant::from_code(code).map(create_piece)
    }

    fn palette_codes(&self) -> Vec<String> {
        let crown_roles = &Role::ALL[..5];
        let list_crowned_cubes =
            |aspect| crown_roles.iter().map(move |&role| Occupant::Crowned(aspect, role));
        let cubes = Aspect::ALL
            .map(Occupant::Cube)
            .into_iter()
            .chain(Aspect::ALL.into_iter().flat_map(list_crowned_cubes));
        chess_art::iter_piece_codes(CHESS)
            .chain(cubes.map(Occupant::code))
            .chain(chess_art::iter_piece_codes(CUBES).skip(1))
            .collect()
    }

    fn input_sequences(&self, position: &Position, action: Action) -> Vec<Vec<InputTarget>> {
        self.list_input_sequences(position, action)
    }

    fn describe_choice(
        &self,
        position: &Position,
        inputs: &[InputTarget],
        name: &str,
    ) -> ChoiceButton {
        input::create_choice(position, inputs, name)
    }

    fn format_prompt(&self, position: &Position, inputs: &[InputTarget]) -> String {
        self.format_prompt(position, inputs)
    }

    fn explain_rejection(
        &self,
        position: &Position,
        _: &[InputTarget],
        attempted_input: &InputTarget,
    ) -> Option<String> {
        let first_capture = position.moving_cube()?.first_capture?;
        (attempted_input.cell() == Some(first_capture))
            .then(|| "The crown cannot be made on an attacked square.".into())
    }

    fn preview_action(&self, position: &Position, action: Action) -> ActionPreview {
        let route_preview = match action {
            Action::Step { from, to } => art::preview_step(GRID, from, to),
            Action::Leap { from, leap } => {
                art::preview_leap(GRID, from, position.squares.aspect(from), leap)
            }
            _ => ActionPreview::default(),
        };
        ActionPreview { is_capture: position.find_captures(action) != 0, ..route_preview }
    }

    fn announce_action(&self, _: &Position, action: Action, _: Viewer) -> Option<String> {
        let Action::Crown(cell) = action else { return None };
        Some(format!(
            "Black puts the captured piece on the cube, and has a king on {}.",
            GRID.format_cell(cell)
        ))
    }
}

pub fn create_figure(occupant: Occupant) -> Figure {
    match occupant {
        Occupant::Piece(seat, role) => chess_art::create_piece_sprite(seat, role).into(),
        Occupant::Cube(aspect) => art::create_cube_sprite(aspect, true).into(),
        Occupant::Crowned(aspect, role) => Figure::from(Sprite::new("ninzeem-glory"))
            .with_layer(art::create_cube_sprite(aspect, true).with_scale(68).with_offset(3, 21))
            .with_layer(
                chess_art::create_piece_sprite(CUBES, role).with_scale(60).with_offset(-2, -23),
            ),
    }
}

fn create_piece(occupant: Occupant) -> Piece {
    let (name, description) = match occupant {
        Occupant::Piece(seat, role) => return chess_art::create_piece(seat, role),
        Occupant::Cube(aspect) => (format!("Black {}", aspect.name()), aspect.description().into()),
        Occupant::Crowned(aspect, role) => (
            format!("Black crowned {} with {}", aspect.name(), role.name()),
            format!(
                "Black's king. It moves as a {} or as a {}, and can be put in check.",
                aspect.name(),
                role.name()
            ),
        ),
    };
    Piece::new(name, description, create_figure(occupant))
}

fn create_seat_panel(squares: &Squares, seat: Seat) -> SeatPanel {
    let count_seat_occupants = |bitboard: u64| cells(bitboard & squares.board.sides[seat]).count();
    let mut counters = vec![
        Counter::new(count_seat_occupants(squares.cubes()), "cube", "cubes"),
        Counter::new(count_seat_occupants(!squares.cubes()), "piece", "pieces"),
    ];
    counters.retain(|counter| counter.value > 0);
    let king = squares.king(seat).and_then(|cell| squares.occupant_at(cell));
    let emblem = create_figure(king.unwrap_or(Occupant::Cube(Aspect::Pusher)));
    SeatPanel { name: get_seat_name(seat).into(), emblem, counters, ..SeatPanel::default() }
}

impl Threat {
    fn create_arrows(&self, squares: &Squares, king: Cell) -> Vec<Shape> {
        let (start, leaps) = match self {
            Self::Piece(from, _) => return vec![chess_art::create_threat_arrow(*from, king)],
            Self::Push { from, destination } => {
                return vec![chess_art::create_threat_arrow(*from, *destination)];
            }
            Self::Chain(start, leaps) => (*start, leaps),
        };
        let (mut shapes, mut from) = (Vec::new(), start);
        for &Leap { crossed_cell: over, to } in leaps {
            let is_hop = squares.aspect(start) == Aspect::Hopper;
            let wrap_shapes =
                if is_hop { Vec::new() } else { art::build_wrap_guide(GRID, from, to) };
            if wrap_shapes.is_empty() {
                let [from, over, to] = [from, over, to].map(|cell| GRID.centre(cell));
                shapes.push(Shape::Arrow(vec![from.lerp(over, 20), over, to], THREAT_PAINT));
            }
            shapes.extend(wrap_shapes.into_iter().map(apply_threat_paint));
            from = to;
        }
        shapes
    }
}

fn apply_threat_paint(shape: Shape) -> Shape {
    match shape {
        Shape::Line(points, _) => Shape::Line(points, THREAT_PAINT),
        Shape::Arrow(points, _) => Shape::Arrow(points, THREAT_PAINT),
        other_shape => other_shape,
    }
}
