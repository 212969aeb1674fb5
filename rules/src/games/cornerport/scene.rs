//! The scene, player input and announcements for Cornerport.

use super::Cornerport;
use super::position::{Action, Class, Position, Ship};
use super::squares::{DEEP_WATER, GRID, PORTS, bit, cells};
use crate::game::Seat;
use crate::geometry::Cell;
use crate::presentation::{
    ActionPreview, ChoiceButton, Figure, InputTarget, Layout, Paint, Piece, Point, Presentation,
    Scene, SeatPanel, Shape, Sprite, TrayItem, Viewer,
};

pub const SEAT_NAMES: [&str; 2] = ["White", "Red"];
const TINTS: [&str; 2] = ["fleet-1", "fleet-2"];
const DEEP_WATER_FILLS: [&str; 2] = ["deep-light", "deep-dark"];
/// Indexed by seat, then class. The two fleets face opposite directions.
const SHIP_SPRITES: [[&str; 3]; 2] = [
    ["cornerport-freighter", "cornerport-patrol", "cornerport-battleship"],
    ["cornerport-freighter-west", "cornerport-patrol-west", "cornerport-battleship-west"],
];
const SHIP_DESCRIPTIONS: [&str; 3] = [
    "Sails one square any way, and sinks nothing. Each voyage between your ports earns a new ship.",
    "Sails one square any way, and sinks an enemy by landing on it. It enters deep water only to sink a ship.",
    "Sails one or two squares straight, in any water, and sinks an enemy by landing on it.",
];

impl Presentation for Cornerport {
    const COLOURS: &[&str] = &[include_str!("assets/colours.txt")];

    fn build_layout(&self, _: &Position) -> Layout {
        let mut layout = Layout::from_grid(GRID);
        for cell in cells(DEEP_WATER) {
            layout.cells[cell.index()].fill = DEEP_WATER_FILLS[usize::from(GRID.is_dark(cell))];
        }
        let centre = layout.centre();
        let mut add_marking = |point, figure| layout.markings.push(Shape::Figure(point, figure));
        add_marking(
            centre,
            Figure::from(Sprite::new("cornerport-sea").with_scale(800)).with_board_rotation(),
        );
        // Clockwise from a8.
        for (corner_index, rotation_degrees) in [0, 90, 180, 270].into_iter().enumerate() {
            let seat = Seat(corner_index as u8 % 2);
            let port_centre = GRID.centre(PORTS[seat][1 - corner_index / 2]);
            add_marking(
                port_centre,
                Figure::from(Sprite::new("cornerport-quay").with_rotation(rotation_degrees))
                    .with_board_rotation(),
            );
            // The owner's badge is outside the cell, where no ship covers it.
            let badge_centre = port_centre + Point::new(-54, -54).rotate(rotation_degrees);
            add_marking(badge_centre, create_badge(seat).with_scale(44).into());
        }
        layout
    }

    fn build_scene(&self, position: &Position, _: Viewer) -> Scene {
        let mut scene = Scene::default();
        scene.cell_notes.extend(cells(DEEP_WATER).map(|cell| (cell, "deep water".into())));
        for seat in Seat::all(2) {
            scene
                .cell_notes
                .extend(PORTS[seat].map(|port| (port, format!("{}'s port", SEAT_NAMES[seat]))));
            let empty_ports =
                PORTS[seat].into_iter().filter(|&port| position.ship_on(port).is_none());
            let anchor = Sprite::new("cornerport-anchor").with_tint(TINTS[seat]);
            scene.underlay.extend(
                empty_ports.map(|port| Shape::Figure(GRID.centre(port), anchor.clone().into())),
            );
            scene.seats.push(build_seat_panel(position, seat));
        }
        for (cell, ship) in position.ships() {
            scene.pieces.push((cell, ship.to_scene_piece()));
            if ship.class == Class::Freighter {
                let (_, destination) = position.voyage_ports(ship.seat, cell);
                scene
                    .cell_notes
                    .push((cell, format!("bound for {}", GRID.format_cell(destination))));
                scene.underlay.extend(draw_course_arrow(ship.seat, cell, destination));
            }
        }
        if !position.fleets.contains(&0) && position.is_blockade_possible() {
            draw_blockade(position, &mut scene);
        }
        scene
    }

    fn owner_at(&self, position: &Position, cell: Cell) -> Option<Seat> {
        position.ship_on(cell).map(|ship| ship.seat)
    }

    fn piece_from_code(&self, code: &str) -> Option<Piece> {
        Ship::from_code(code).map(Ship::to_scene_piece)
    }

    fn palette_codes(&self) -> Vec<String> {
        Seat::all(2)
            .flat_map(|seat| Class::ALL.map(|class| Ship { seat, class }.to_code()))
            .collect()
    }

    fn input_sequences(&self, _: &Position, action: Action) -> Vec<Vec<InputTarget>> {
        let Action::Sail { from, to, launch } = action else { return vec![Vec::new()] };
        let mut inputs = vec![InputTarget::Cell(from), InputTarget::Cell(to)];
        inputs.extend(launch.map(|class| InputTarget::choice(class.code())));
        vec![inputs]
    }

    fn describe_choice(&self, position: &Position, _: &[InputTarget], name: &str) -> ChoiceButton {
        let Some(class) = Class::from_code(name) else {
            return ChoiceButton::from_label("No launch");
        };
        let label = ["Freighter", "Patrol boat", "Battleship"][class as usize];
        ChoiceButton::with_figure(label, Ship { seat: position.seat, class }.to_sprite())
    }

    fn format_prompt(&self, position: &Position, selected_inputs: &[InputTarget]) -> String {
        let Some(from) = selected_inputs.first().and_then(InputTarget::cell) else {
            return "Move one of your ships.".into();
        };
        let (origin, destination) = position.voyage_ports(position.seat, from);
        let (origin_name, destination_name) =
            (GRID.format_cell(origin), GRID.format_cell(destination));
        match position.ship_on(from).map(|ship| ship.class) {
            _ if selected_inputs.len() > 1 => {
                format!("Voyage complete! Choose a ship to launch on {origin_name}.")
            }
            Some(Class::Freighter) if origin != from && position.ship_on(origin).is_some() => {
                format!(
                    "It is bound for {destination_name}, but can launch only if {origin_name} is empty."
                )
            }
            Some(Class::Freighter) => {
                format!("Sail this freighter to {destination_name} to earn a ship.")
            }
            _ => "Choose where it sails.".into(),
        }
    }

    fn preview_action(&self, position: &Position, action: Action) -> ActionPreview {
        let is_capture =
            matches!(action, Action::Sail { to, .. } if position.ship_on(to).is_some());
        ActionPreview { is_capture, ..ActionPreview::default() }
    }

    fn announce_action(&self, position: &Position, action: Action, _: Viewer) -> Option<String> {
        let (seat, seat_name) = (position.seat, SEAT_NAMES[position.seat]);
        let Action::Sail { from, to, launch } = action else {
            return Some(format!("{seat_name} has no move, and passes."));
        };
        let (origin, destination) = position.voyage_ports(seat, from);
        if to != destination || position.ships_of_class(seat, Class::Freighter) & bit(from) == 0 {
            return None;
        }
        let launch_text = match launch {
            Some(class) => format!(" and launches a {}", class.name()),
            None if position.ship_on(origin).is_some() => {
                format!(", but cannot launch while a ship is on {}", GRID.format_cell(origin))
            }
            None => String::new(),
        };
        Some(format!("{seat_name} completes a voyage{launch_text}."))
    }
}

impl Ship {
    fn to_sprite(self) -> Sprite {
        Sprite::new(SHIP_SPRITES[self.seat][self.class as usize]).with_tint(TINTS[self.seat])
    }

    fn to_scene_piece(self) -> Piece {
        let name = format!("{} {}", SEAT_NAMES[self.seat], self.class.name());
        Piece::new(name, SHIP_DESCRIPTIONS[self.class as usize], self.to_sprite())
    }
}

/// White's is round and Red's square.
fn create_badge(seat: Seat) -> Sprite {
    Sprite::new(format!("cornerport-badge-{seat}")).with_tint(TINTS[seat])
}

fn build_seat_panel(position: &Position, seat: Seat) -> SeatPanel {
    let create_reserve_item = |class| {
        let reserve_count = position.count_reserve(seat, class) as usize;
        let mut piece = Ship { seat, class }.to_scene_piece();
        piece.name += if reserve_count == 1 { " in reserve" } else { "s in reserve" };
        (reserve_count > 0).then(|| TrayItem { count: Some(reserve_count), ..piece.into() })
    };
    SeatPanel {
        name: SEAT_NAMES[seat].into(),
        emblem: create_badge(seat).into(),
        items: Class::ALL.into_iter().filter_map(create_reserve_item).collect(),
        ..SeatPanel::default()
    }
}

/// A dotted arrow from a freighter to the port that it is bound for.
fn draw_course_arrow(seat: Seat, freighter_cell: Cell, port: Cell) -> [Shape; 2] {
    let (start, end) = (GRID.centre(freighter_cell), GRID.centre(port));
    let shorten_segment = |tip: Point, tail: Point, gap_length: i32| {
        let (delta, length) = (tail - tip, (tail - tip).length().max(1));
        tip + Point::new(delta.x * gap_length / length, delta.y * gap_length / length)
    };
    let path = vec![shorten_segment(start, end, 48), shorten_segment(end, start, 40)];
    [
        Shape::Line(path.clone(), Paint::stroke(["wake-1", "wake-2"][seat], 11)),
        Shape::Arrow(path, Paint::stroke(TINTS[seat], 5).with_dashes()),
    ]
}

/// Marks the gaps in a blockade, or draws a barrier around the fleet once there are none.
fn draw_blockade(position: &Position, scene: &mut Scene) {
    let (seat_name, open_exits) = (SEAT_NAMES[position.seat], position.find_open_exits());
    if open_exits == 0 {
        let barrier = Sprite::new("cornerport-boom").with_scale(800);
        let centre = GRID.centre(Cell(0)).lerp(GRID.centre(Cell(63)), 50);
        scene.underlay.push(Shape::Figure(centre, barrier.into()));
        scene.alert_cells.extend(cells(position.fleets[position.seat]));
        scene.notice = Some(format!("{seat_name} is blockaded in deep water."));
    } else if open_exits.count_ones() <= 4 {
        for cell in cells(open_exits) {
            scene
                .underlay
                .push(Shape::Figure(GRID.centre(cell), Sprite::new("cornerport-gap").into()));
            scene.cell_notes.push((cell, "a gap in the blockade".into()));
        }
        scene.notice =
            Some(format!("{seat_name} is nearly blockaded: a draw if the ringed gaps close."));
    }
}
