//! The board's presentation for SuperPawn.

use fastrand::Rng;

use super::army::{ARMY_SIZE, PIECE_GROUPS, PieceKind, Unit};
use super::board::{self, BOUNDS, CITADELS, FILE_COUNT, iter_cells, to_bitboard};
use super::notation::GRAVE_CODE;
use super::position::{Action, Phase, PlacementError, Position};
use super::{SuperPawn, draft, figures, get_seat_name};
use crate::game::Seat;
use crate::geometry::Cell;
use crate::presentation::{
    ActionPreview, CELL_SIZE, CellShape, ChoiceButton, Counter, DraftState, InputTarget, Layout,
    Paint, Piece, Point, Presentation, Scene, SeatPanel, Shape, Sprite, Viewer,
};

const CITADEL_FILLS: [&str; 2] = ["citadel-1", "citadel-2"];
const SETUP_ZONE_FILLS: [&str; 2] = ["mist-1", "mist-2"];
const THREAT_PAINT: Paint = Paint::stroke("threat", 7).with_dashes();
/// The width of the frame around the board. Each citadel has a thinner border.
const FRAME_WIDTH: i32 = 26;
const CITADEL_BORDER_WIDTH: i32 = 8;
const BOARD_SIZE: Point =
    Point::new(10 * CELL_SIZE + 2 * FRAME_WIDTH, 13 * CELL_SIZE + 2 * CITADEL_BORDER_WIDTH);

impl Presentation for SuperPawn {
    const COLOURS: &[&str] = &[include_str!("assets/colours.txt")];

    fn build_layout(&self, _: &Position) -> Layout {
        let create_cell_shape = |cell| {
            let square_fill =
                if BOUNDS.is_dark(board::to_grid_cell(cell)) { "light" } else { "dark" };
            let owner_index = CITADELS.iter().position(|&citadel| citadel == cell);
            CellShape::new_square(
                board::format_cell(cell),
                get_cell_centre(cell),
                owner_index.map_or(square_fill, |seat_index| CITADEL_FILLS[seat_index]),
            )
        };
        let create_citadel_marking =
            |cell| Shape::Figure(get_cell_centre(cell), Sprite::new("superpawn-citadel").into());
        Layout {
            size: BOARD_SIZE,
            cells: board::iter_all_cells().map(create_cell_shape).collect(),
            backdrop: create_backdrop(),
            markings: CITADELS.map(create_citadel_marking).into(),
            seat_rotations: vec![0, 180],
            ..Layout::default()
        }
    }

    fn build_scene(&self, position: &Position, viewer: Viewer) -> Scene {
        let mut scene = build_scene(position, viewer);
        if matches!(position.phase, Phase::Playing | Phase::Burying { .. }) {
            self.draw_entry_threats(position, &mut scene);
        }
        scene
    }

    fn owner_at(&self, position: &Position, cell: Cell) -> Option<Seat> {
        position.unit_at(cell).map(|unit| unit.seat)
    }

    fn piece_from_code(&self, code: &str) -> Option<Piece> {
        if code == GRAVE_CODE {
            Some(figures::create_grave_piece())
        } else {
            Unit::from_code(code).map(figures::create_board_piece)
        }
    }

    fn palette_codes(&self) -> Vec<String> {
        let units =
            Seat::all(2).flat_map(|seat| PieceKind::all().map(move |kind| Unit { seat, kind }));
        units.map(Unit::code).chain([GRAVE_CODE.into()]).collect()
    }

    fn input_sequences(&self, position: &Position, action: Action) -> Vec<Vec<InputTarget>> {
        vec![match action {
            Action::Place(kind, cell) => {
                vec![
                    InputTarget::choice(Unit { seat: position.seat, kind }.name()),
                    InputTarget::Cell(cell),
                ]
            }
            Action::Move { from, to } => vec![InputTarget::Cell(from), InputTarget::Cell(to)],
            Action::Bury(cell) => vec![InputTarget::Cell(cell)],
        }]
    }

    fn describe_choice(&self, position: &Position, _: &[InputTarget], name: &str) -> ChoiceButton {
        draft::create_choice(position.seat, name)
    }

    fn format_prompt(&self, position: &Position, inputs: &[InputTarget]) -> String {
        let selected_unit =
            inputs.first().and_then(InputTarget::cell).and_then(|cell| position.unit_at(cell));
        match (position.phase, selected_unit) {
            (Phase::SettingUp, _) => draft::format_prompt(position.seat, inputs),
            (Phase::Burying { .. }, _) => "Rebury the grave on any empty square.".into(),
            (_, Some(unit)) => format!("Choose where the {} goes.", figures::format_title(unit)),
            _ => format!(
                "Move a piece. Head for the citadel on {}.",
                board::format_cell(CITADELS[position.seat.opponent()])
            ),
        }
    }

    fn explain_rejection(
        &self,
        position: &Position,
        inputs: &[InputTarget],
        attempted_target: &InputTarget,
    ) -> Option<String> {
        let seat = position.seat;
        if position.phase != Phase::SettingUp {
            return None;
        }
        let rank = board::get_rank(attempted_target.cell()?);
        let is_valid_rank = match inputs {
            [InputTarget::Choice(name)] => {
                Unit::from_name(seat, name)?.kind.group().rank(seat) == rank
            }
            [InputTarget::Cell(from)] => board::get_rank(*from) == rank,
            _ => PIECE_GROUPS.iter().any(|group| group.rank(seat) == rank),
        };
        let error = match position.unit_at(attempted_target.cell()?) {
            _ if !is_valid_rank => PlacementError::WrongRank,
            Some(_) => PlacementError::SquareOccupied,
            None => PlacementError::GroupFull,
        };
        Some(error.to_message(seat))
    }

    fn preview_action(&self, position: &Position, action: Action) -> ActionPreview {
        let create_grave_preview = |cell| {
            vec![Shape::Figure(get_cell_centre(cell), Sprite::new("superpawn-ghost").into())]
        };
        let (is_capture, hover_shapes) = match action {
            Action::Move { from, to } if position.unit_at(to).is_some() => {
                (true, create_grave_preview(from))
            }
            Action::Move { to, .. } => (position.has_grave(to), Vec::new()),
            Action::Bury(cell) => (false, create_grave_preview(cell)),
            Action::Place(..) => (false, Vec::new()),
        };
        ActionPreview { is_capture, hover_shapes, ..ActionPreview::default() }
    }

    fn announce_action(&self, position: &Position, _: Action, viewer: Viewer) -> Option<String> {
        // Includes the piece that this action places.
        let placed_count = (position.armies[0] | position.armies[1]).count_ones() + 1;
        match placed_count {
            _ if position.phase != Phase::SettingUp => None,
            count if count == 2 * ARMY_SIZE => Some("Both armies are revealed.".into()),
            ARMY_SIZE => Some("Blue's army is ready.".into()),
            _ if viewer.can_see_secrets_of(position.seat) => None,
            _ => Some(format!("{} places a piece in secret.", get_seat_name(position.seat))),
        }
    }

    fn build_draft(
        &self,
        position: &Position,
        draft: &[Action],
        rng: &mut Rng,
    ) -> Option<DraftState<Action>> {
        (position.phase == Phase::SettingUp).then(|| draft::build_draft_state(position, draft, rng))
    }
}

impl SuperPawn {
    /// The game has no check, so without this warning a player could lose without seeing the
    /// threat.
    fn draw_entry_threats(&self, position: &Position, scene: &mut Scene) {
        let citadel = CITADELS[position.seat];
        for (cell, unit) in position.units(position.seat.opponent()) {
            if self.compute_targets(position, cell, unit) & to_bitboard(citadel) != 0 {
                scene.alert_cells = vec![citadel];
                scene.underlay.push(Shape::Arrow(
                    vec![get_cell_centre(cell), get_cell_centre(citadel)],
                    THREAT_PAINT,
                ));
                scene.notice = Some(format!(
                    "The {} on {} threatens to enter {}'s citadel.",
                    figures::format_title(unit),
                    board::format_cell(cell),
                    get_seat_name(position.seat)
                ));
            }
        }
    }
}

pub fn build_scene(position: &Position, viewer: Viewer) -> Scene {
    let mut scene = Scene::default();
    let is_setting_up = position.phase == Phase::SettingUp;
    for seat in Seat::all(2) {
        let corners = [
            board::get_relative_cell(seat, 0, 2),
            board::get_relative_cell(seat, FILE_COUNT - 1, 4),
        ];
        if is_setting_up {
            scene.underlay.push(create_rectangle(corners, 0, 0, SETUP_ZONE_FILLS[seat]));
        }
        if !is_setting_up || viewer.can_see_secrets_of(seat) {
            scene.pieces.extend(
                position.units(seat).map(|(cell, unit)| (cell, figures::create_board_piece(unit))),
            );
        } else {
            let lock_figure =
                Sprite::new("superpawn-lock").with_tint(CITADEL_FILLS[seat]).with_scale(210).into();
            scene.underlay.push(Shape::Figure(
                get_cell_centre(corners[0]).lerp(get_cell_centre(corners[1]), 50),
                lock_figure,
            ));
        }
        scene.cell_notes.push((CITADELS[seat], format!("{}'s citadel", get_seat_name(seat))));
        scene.seats.push(SeatPanel {
            name: get_seat_name(seat).into(),
            emblem: figures::create_emblem(seat),
            counters: vec![Counter::new(
                position.armies[seat].count_ones() as usize,
                "piece",
                "pieces",
            )],
            ..SeatPanel::default()
        });
    }
    scene
        .pieces
        .extend(iter_cells(position.graves).map(|cell| (cell, figures::create_grave_piece())));
    if let Phase::Burying { cell: carrier_cell, .. } = position.phase {
        let grave_sprite = Sprite::new("superpawn-grave").with_scale(56).with_offset(26, -26);
        scene.overlay.push(Shape::Figure(get_cell_centre(carrier_cell), grave_sprite.into()));
        scene.cell_notes.push((carrier_cell, "carrying a grave".into()));
        scene.active_cell = Some(carrier_cell);
    }
    scene
}

fn get_cell_centre(cell: Cell) -> Point {
    let (column, row) = (BOUNDS.file(board::to_grid_cell(cell)), 12 - board::get_rank(cell));
    Point::new(
        FRAME_WIDTH + CELL_SIZE / 2 + CELL_SIZE * i32::from(column),
        CITADEL_BORDER_WIDTH + CELL_SIZE / 2 + CELL_SIZE * i32::from(row),
    )
}

/// The bounding rectangle of the two `corners`, enlarged by `border_width`.
fn create_rectangle(
    corners: [Cell; 2],
    border_width: i32,
    corner_radius: i32,
    colour: &'static str,
) -> Shape {
    let [first_centre, second_centre] = corners.map(get_cell_centre);
    let padding = CELL_SIZE / 2 + border_width;
    Shape::Rectangle {
        corner: Point::new(
            first_centre.x.min(second_centre.x) - padding,
            first_centre.y.min(second_centre.y) - padding,
        ),
        size: Point::new(
            (first_centre.x - second_centre.x).abs() + 2 * padding,
            (first_centre.y - second_centre.y).abs() + 2 * padding,
        ),
        corner_radius,
        paint: Paint::fill(colour),
    }
}

fn create_backdrop() -> Vec<Shape> {
    let mut shapes = vec![create_rectangle([Cell(1), Cell(110)], FRAME_WIDTH, 14, "frame")];
    shapes.extend(
        CITADELS.map(|citadel| create_rectangle([citadel; 2], CITADEL_BORDER_WIDTH, 12, "frame")),
    );
    let mut add_label = |x, y, text| {
        shapes.push(Shape::Text { position: Point::new(x, y), text, size: 18, colour: "lettering" })
    };
    let label_inset = CITADEL_BORDER_WIDTH + CELL_SIZE - FRAME_WIDTH / 2;
    for file in 0..FILE_COUNT {
        for y in [label_inset, BOARD_SIZE.y - label_inset] {
            add_label(
                get_cell_centre(board::get_relative_cell(Seat::FIRST, file, 1)).x,
                y,
                char::from(b'a' + file).into(),
            );
        }
    }
    for rank in 1..=11 {
        for x in [FRAME_WIDTH / 2, BOARD_SIZE.x - FRAME_WIDTH / 2] {
            add_label(
                x,
                get_cell_centre(board::get_relative_cell(Seat::FIRST, 0, rank)).y,
                rank.to_string(),
            );
        }
    }
    shapes
}
