//! The board's presentation for Sandkings.

use super::Sandkings;
use super::notation::END_TOKEN;
use super::position::{Action, GRID, Part, Position};
use super::skeleton::{Pose, build_joints, compute_pose, create_figure, create_joint_shapes};
use super::squares::{bit, cells, dilate, dilate_squares, find_walls, lowest_cell};
use crate::common::seats;
use crate::game::{EffectSink, Outcome, Rules, Seat};
use crate::geometry::Cell;
use crate::presentation::{
    ActionPreview, ChoiceButton, Counter, InputTarget, Layout, NextGame, Paint, Piece, Point,
    Presentation, Scene, SeatPanel, Shape, Sprite, Viewer,
};

const WALL_PAINT: Paint = Paint::stroke("wall", 62);
const WINS_PER_MATCH: usize = 4;
/// The quiet-limit warning appears this many rounds before the draw.
const DRAW_WARNING_ROUNDS: usize = 5;

impl Presentation for Sandkings {
    const COLOURS: &[&str] = &[seats::COLOURS, include_str!("assets/colours.txt")];

    fn build_layout(&self, _: &Position) -> Layout {
        let mut layout = Layout::from_grid(GRID);
        let get_seat_rotation = |seat| (360 - 90 * self.get_corner_index(seat) as i32) % 360;
        layout.seat_rotations = Seat::all(self.player_count).map(get_seat_rotation).collect();
        let create_ripples =
            |cell| Shape::Figure(GRID.centre(cell), Sprite::new("sandkings-ripples").into());
        layout.markings = GRID.cells().filter(|cell| cell.0 % 3 == 0).map(create_ripples).collect();
        layout
    }

    fn build_scene(&self, position: &Position, _: Viewer) -> Scene {
        let mut scene = Scene::default();
        for seat in position.active_seats() {
            self.draw_walls(position, seat, &mut scene);
        }
        for seat in position.active_seats() {
            self.draw_creature(position, seat, &mut scene);
        }
        if let Some(mover) = self.turn(position).seat() {
            let badge_centre = GRID.centre(lowest_cell(position.body(mover))) + Point::new(-36, 36);
            let paint = Paint::fill("outline").with_stroke("marking", 3);
            let text = position.remaining_step_count.to_string();
            scene.overlay.push(Shape::Circle { centre: badge_centre, radius: 18, paint });
            scene.overlay.push(Shape::Text {
                position: badge_centre,
                text,
                size: 24,
                colour: "marking",
            });
            let turns_left =
                self.count_quiet_turns_left(position) + usize::from(position.has_stepped);
            if self.has_limits && turns_left <= DRAW_WARNING_ROUNDS * self.player_count {
                let turn_noun = if turns_left == 1 { "turn" } else { "turns" };
                let draw_warning =
                    format!("Without a sting, the game is drawn in {turns_left} {turn_noun}.");
                scene.notice.get_or_insert(draw_warning);
            }
        }
        scene.seats =
            Seat::all(self.player_count).map(|seat| create_seat_panel(position, seat)).collect();
        scene
    }

    fn owner_at(&self, position: &Position, cell: Cell) -> Option<Seat> {
        position.owner(cell)
    }

    fn piece_from_code(&self, code: &str) -> Option<Piece> {
        self.parse_part_code(code)
            .map(|(seat, part)| self.create_piece(seat, part, Pose::default()))
    }

    fn palette_codes(&self) -> Vec<String> {
        Seat::all(self.player_count)
            .flat_map(|seat| Part::ALL.map(|part| part.code(seat)))
            .collect()
    }

    fn input_sequences(&self, position: &Position, action: Action) -> Vec<Vec<InputTarget>> {
        vec![match action {
            Action::Step { from, to } => vec![InputTarget::Cell(from), InputTarget::Cell(to)],
            Action::End if self.can_step(position) => vec![InputTarget::choice(END_TOKEN)],
            Action::End => Vec::new(),
        }]
    }

    fn describe_choice(&self, _: &Position, _: &[InputTarget], _: &str) -> ChoiceButton {
        ChoiceButton::from_label("End turn")
    }

    fn format_prompt(&self, position: &Position, inputs: &[InputTarget]) -> String {
        let step_counter =
            Counter::new(position.remaining_step_count.into(), "step left", "steps left");
        let instruction = match inputs.first().and_then(InputTarget::cell) {
            Some(from) if self.compute_destinations(position, from) & position.occupancy() != 0 => {
                "Sting, or step aside"
            }
            Some(_) => "Choose a square",
            None if position.has_stepped => "Move any part, or stop",
            None => "Move any part",
        };
        format!("{} {}. {instruction}.", step_counter.value, step_counter.label)
    }

    fn preview_action(&self, position: &Position, action: Action) -> ActionPreview {
        let (seat, mut next_position) = (position.seat, position.clone());
        self.apply_action(&mut next_position, action, &mut EffectSink::disabled());
        let removed_parts = Seat::all(self.player_count).filter(|&opponent| opponent != seat).fold(
            0,
            |removed_parts, opponent| {
                removed_parts | position.creatures[opponent] & !next_position.creatures[opponent]
            },
        );
        let create_cross_marker =
            |cell| Shape::Figure(GRID.centre(cell), Sprite::new("sandkings-lost").into());
        let is_enclosed =
            next_position.active_seats().filter(|&opponent| opponent != seat).any(|opponent| {
                find_walls(next_position.creatures[opponent], self.has_loose_wall)
                    .any(|(_, enclosed_squares)| enclosed_squares & next_position.body(seat) != 0)
            });
        let warning = (is_enclosed && next_position.seat != seat)
            .then(|| "Your turn would end with your body behind a suffocating wall.".into());
        ActionPreview {
            is_capture: removed_parts != 0,
            hover_shapes: cells(removed_parts).map(create_cross_marker).collect(),
            warning,
            guide_shapes: Vec::new(),
        }
    }

    fn announce_action(&self, position: &Position, action: Action, _: Viewer) -> Option<String> {
        let mover_name = seats::get_seat_name(position.seat);
        let Action::Step { to, .. } = action else {
            let verb = if self.can_step(position) { "ends the turn" } else { "cannot step" };
            return Some(format!("{mover_name} {verb}."));
        };
        let mut next_position = position.clone();
        self.apply_action(&mut next_position, action, &mut EffectSink::disabled());
        let (verb, victim_seat) = match position.owner(to) {
            Some(victim_seat) if !next_position.has_suffocated => ("stings", victim_seat),
            _ => (
                "suffocates",
                position.active_seats().find(|&seat| self.is_eliminated(&next_position, seat))?,
            ),
        };
        Some(format!("{mover_name} {verb} {}.", seats::get_seat_name(victim_seat)))
    }

    fn configure_next_game(&self, final_position: &Position, outcome: Outcome) -> Option<NextGame> {
        let first_seat = if outcome.is_draw() {
            self.first_seat.iter_turn_order(self.player_count).nth(1)
        } else {
            final_position
                .first_eliminated_seat
                .or(Seat::all(self.player_count).find(|&seat| !outcome.is_won_by(seat)))
        };
        Some(NextGame {
            wins_needed: WINS_PER_MATCH,
            options: vec![("first", first_seat?.to_string())],
        })
    }
}

impl Sandkings {
    fn draw_creature(&self, position: &Position, seat: Seat, scene: &mut Scene) {
        let (joints, guarded_squares) =
            (build_joints(position, seat), self.find_guarded_squares(position, seat));
        scene.underlay.extend(create_joint_shapes(&joints, seat));
        for cell in cells(position.creatures[seat]) {
            let (part, is_guarded) = (position.part_at(cell), guarded_squares & bit(cell) != 0);
            let mut piece =
                self.create_piece(seat, part, compute_pose(position, &joints, cell, is_guarded));
            if is_guarded {
                scene.cell_notes.push((cell, "guarded".into()));
            } else if part == Part::Stinger && self.is_powered(position, seat) {
                piece.figure.layers.insert(0, Sprite::new("sandkings-power"));
                scene.cell_notes.push((cell, "powered".into()));
            }
            scene.pieces.push((cell, piece));
        }
    }

    /// Highlights each wall that encloses a square, and shades the enclosed squares.
    fn draw_walls(&self, position: &Position, seat: Seat, scene: &mut Scene) {
        let seat_name = seats::get_seat_name(seat);
        let walls = find_walls(position.creatures[seat], self.has_loose_wall);
        for (wall, enclosed_squares) in walls.filter(|&(_, enclosed_squares)| enclosed_squares != 0)
        {
            for cell in cells(enclosed_squares) {
                let enclosed_sprite =
                    Sprite::new("sandkings-airless").with_tint(seats::get_seat_colour(seat));
                scene.underlay.push(Shape::Figure(GRID.centre(cell), enclosed_sprite.into()));
                scene.cell_notes.push((cell, format!("behind {seat_name}'s wall")));
            }
            // Only the parts that are adjacent to the enclosed squares are highlighted.
            let wall = wall & dilate(enclosed_squares);
            for cell in cells(wall) {
                let lower_neighbours =
                    dilate_squares(bit(cell), self.has_loose_wall) & wall & (bit(cell) - 1);
                let create_segment = |neighbour_cell| {
                    Shape::Line(vec![GRID.centre(cell), GRID.centre(neighbour_cell)], WALL_PAINT)
                };
                scene.underlay.extend(cells(lower_neighbours).map(create_segment));
                scene.cell_notes.push((cell, "part of a wall".into()));
            }
            for body in cells(position.bodies & enclosed_squares & !position.body(seat)) {
                scene.alert_cells.push(body);
                scene.notice = Some(format!(
                    "The body on {} suffocates on {seat_name}'s next step.",
                    GRID.format_cell(body)
                ));
            }
        }
    }

    fn create_piece(&self, seat: Seat, part: Part, pose: Pose) -> Piece {
        let description = match part {
            Part::Body => {
                "If it is stung or walled into a corner, the creature is lost. Every part must stay joined to it."
            }
            Part::Stinger if self.has_power_sting => {
                "Stings an enemy part by stepping onto it. From next to its own body, it stings even a guarded vertebra."
            }
            Part::Stinger => {
                "Stings any enemy part by stepping onto it, except a guarded vertebra."
            }
            Part::Vertebra if self.has_weak_guard => {
                "A joint of a limb or tail. Its armour guards it while it is beside its body, but not diagonally."
            }
            Part::Vertebra => {
                "A joint of a limb or tail. Its armour guards it on any square next to its body."
            }
        };
        let name = format!("{} {}", seats::get_seat_name(seat), part.name());
        Piece::new(name, description, create_figure(seat, part, pose))
    }
}

fn create_seat_panel(position: &Position, seat: Seat) -> SeatPanel {
    SeatPanel {
        name: seats::get_seat_name(seat).into(),
        emblem: create_figure(seat, Part::Body, Pose::default()),
        counters: vec![Counter::new(position.part_count(seat).into(), "part", "parts")],
        is_eliminated: position.creatures[seat] == 0,
        ..SeatPanel::default()
    }
}
