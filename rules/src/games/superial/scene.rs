//! The board's presentation for Superial.

use super::Superial;
use super::position::{Action, Cube, Dice, Phase, Position, is_black, is_home};
use crate::common::cubes::{Aspect, art};
use crate::common::seats;
use crate::game::{Rules, Seat};
use crate::geometry::Cell;
use crate::presentation::{
    ActionPreview, ChoiceButton, Counter, Figure, InputTarget, Layout, Piece, Presentation,
    STOP_CHOICE, Scene, SeatPanel, Shape, Sprite, Tray, TrayItem, TrayKind, Viewer,
};

const THROW_CHOICE: &str = "throw";

impl Presentation for Superial {
    const COLOURS: &[&str] = &[art::COLOURS, seats::COLOURS, include_str!("assets/colours.txt")];

    fn build_layout(&self, _: &Position) -> Layout {
        let seat_rotations = match self.player_count {
            2 => vec![0, 180],
            3 | 4 => vec![0, 270, 180, 90],
            _ => vec![0, 270, 180, 180, 90, 0],
        };
        let mut layout = Layout { seat_rotations, ..Layout::from_grid(self.grid) };
        let create_pillar = |cell| {
            Shape::Figure(
                self.grid.centre(cell),
                Sprite::new("cube-pillar").with_tint("frame").into(),
            )
        };
        layout.markings.extend(self.terrain.blocked_cells.iter().map(create_pillar));
        layout
    }

    fn build_scene(&self, position: &Position, _: Viewer) -> Scene {
        let list_cubes = || position.cubes(self.grid);
        let create_cube_note = |(cell, cube): (Cell, Cube)| {
            let note = match is_home(self.grid, cube.seat, cell) {
                true => "at home",
                false if self.can_change_aspect(cube.seat, cell) => "away, so it can change",
                false => "away",
            };
            (cell, note.into())
        };
        let blocked_notes = self.terrain.blocked_cells.iter().map(|cell| (cell, "blocked".into()));
        Scene {
            pieces: list_cubes().map(|(cell, cube)| (cell, self.create_piece(cube))).collect(),
            cell_notes: list_cubes().map(create_cube_note).chain(blocked_notes).collect(),
            active_cell: if let Phase::Moving(moving_cube) = position.phase {
                Some(moving_cube.cell)
            } else {
                None
            },
            seats: Seat::all(self.player_count)
                .map(|seat| self.create_seat_panel(position, seat))
                .collect(),
            trays: Vec::from_iter(
                (self.throws_per_seat > 0).then(|| self.create_dice_tray(position.last_throw)),
            ),
            ..Scene::default()
        }
    }

    fn owner_at(&self, position: &Position, cell: Cell) -> Option<Seat> {
        position.cube_at(cell).map(|cube| cube.seat)
    }

    fn piece_from_code(&self, code: &str) -> Option<Piece> {
        self.parse_cube_code(code).map(|cube| self.create_piece(cube))
    }

    fn palette_codes(&self) -> Vec<String> {
        Seat::all(self.player_count)
            .flat_map(|seat| self.aspects.iter().map(move |&aspect| Cube { seat, aspect }.code()))
            .collect()
    }

    fn input_sequences(&self, position: &Position, action: Action) -> Vec<Vec<InputTarget>> {
        let list_legal_actions = || {
            let mut actions = Vec::new();
            self.generate_actions(position, &mut actions);
            actions
        };
        vec![match (action, position.phase) {
            (Action::Step { from, to }, _) => vec![InputTarget::Cell(from), InputTarget::Cell(to)],
            (Action::Leap { from, leap }, phase) => {
                let is_alternative_route = |other_action: &Action| matches!(*other_action, Action::Leap { from: origin, leap: other_leap } if origin == from && other_leap.to == leap.to && other_leap != leap);
                let origin = (phase == Phase::Choosing).then_some(from);
                let jumped_cell = list_legal_actions()
                    .iter()
                    .any(is_alternative_route)
                    .then_some(leap.crossed_cell);
                [origin, Some(leap.to), jumped_cell]
                    .into_iter()
                    .flatten()
                    .map(InputTarget::Cell)
                    .collect()
            }
            // `MoveSelector` adds `stop` if any other action is legal.
            (Action::Stop(aspect), Phase::Moving(moving_cube))
                if position.aspect(moving_cube.cell) == aspect =>
            {
                Vec::new()
            }
            (Action::Stop(aspect), _) => vec![InputTarget::choice(aspect.code())],
            (Action::TurnInPlace(cell, aspect), _) => {
                vec![InputTarget::Cell(cell), InputTarget::choice(aspect.code())]
            }
            (Action::Throw | Action::Dice(_), _) => vec![InputTarget::choice(THROW_CHOICE)],
        }]
    }

    fn describe_choice(&self, position: &Position, _: &[InputTarget], name: &str) -> ChoiceButton {
        let create_cube_sprite = |aspect| art::create_cube_sprite(aspect, is_black(position.seat));
        match (Aspect::from_code(name), position.phase) {
            (Some(aspect), _) => {
                ChoiceButton::with_figure(aspect.title(), create_cube_sprite(aspect))
            }
            (None, Phase::Moving(moving_cube)) if name == STOP_CHOICE => {
                let label = if moving_cube.chain.has_started() { "Stop here" } else { "Keep" };
                ChoiceButton::with_figure(
                    label,
                    create_cube_sprite(position.aspect(moving_cube.cell)),
                )
            }
            _ => ChoiceButton::with_figure("Throw the dice", art::create_face_sprite(3)),
        }
    }

    fn format_prompt(&self, position: &Position, inputs: &[InputTarget]) -> String {
        let is_away = |cell| self.can_change_aspect(position.seat, cell);
        match (position.phase, inputs) {
            (Phase::Moving(_), [_]) | (_, [_, _]) => art::ROUTE_PROMPT.into(),
            (Phase::Moving(moving_cube), _) => {
                let mut actions = Vec::new();
                self.generate_actions(position, &mut actions);
                let can_leap = actions.iter().any(|action| matches!(action, Action::Leap { .. }));
                let (aspect, is_no_op) = (
                    position.aspect(moving_cube.cell),
                    moving_cube.no_op_cell == Some(moving_cube.cell),
                );
                art::format_continuation_prompt(
                    aspect,
                    can_leap,
                    is_away(moving_cube.cell),
                    is_no_op,
                )
            }
            (_, &[InputTarget::Cell(cell)]) if is_away(cell) => {
                format!("Move the {}, or change it where it stands.", position.aspect(cell).name())
            }
            (_, &[InputTarget::Cell(cell)]) => {
                format!("Choose where the {} goes.", position.aspect(cell).name())
            }
            _ if position.throws_left[position.seat] > 0 => {
                "Move a cube, or throw the dice.".into()
            }
            _ => "Move one of your cubes.".into(),
        }
    }

    fn preview_action(&self, position: &Position, action: Action) -> ActionPreview {
        let route_preview = match action {
            Action::Step { from, to } => art::preview_step(self.grid, from, to),
            Action::Leap { from, leap } => {
                art::preview_leap(self.grid, from, position.aspect(from), leap)
            }
            _ => ActionPreview::default(),
        };
        ActionPreview { is_capture: self.count_captures(position, action) > 0, ..route_preview }
    }

    fn announce_action(&self, position: &Position, action: Action, _: Viewer) -> Option<String> {
        match action {
            Action::Throw => Some(format!("{} throws the dice.", self.seat_name(position.seat))),
            Action::Dice(dice) => Some(format!(
                "The dice give {} and a {}.",
                self.grid.format_cell(dice.square(self.grid)),
                dice.format_face()
            )),
            _ => None,
        }
    }
}

impl Superial {
    pub(super) fn seat_name(&self, seat: Seat) -> &'static str {
        if self.player_count == 2 { ["White", "Black"][seat] } else { seats::get_seat_name(seat) }
    }

    fn create_piece(&self, cube: Cube) -> Piece {
        Piece::new(
            format!("{} {}", self.seat_name(cube.seat), cube.aspect.name()),
            match cube.aspect {
                Aspect::Slasher if !self.terrain.wraps => {
                    "Steps or jumps diagonally. Captures every enemy that it jumps."
                }
                aspect => aspect.description(),
            },
            self.create_figure(cube),
        )
    }

    /// With more than two seats a core colour is shared, so each cube stands on its seat's tile.
    fn create_figure(&self, cube: Cube) -> Figure {
        let sprite = art::create_cube_sprite(cube.aspect, is_black(cube.seat));
        if self.player_count == 2 {
            return sprite.into();
        }
        let tile = Sprite::new("cube-base").with_tint(seats::get_seat_colour(cube.seat));
        Figure::from(tile)
            .with_layer(sprite.with_scale(82).with_offset(-1, -1))
            .with_layer(seats::create_seat_emblem(cube.seat).with_scale(46).with_offset(28, 28))
    }

    fn create_seat_panel(&self, position: &Position, seat: Seat) -> SeatPanel {
        let mut counters = vec![Counter::new(position.cube_counts()[seat].into(), "cube", "cubes")];
        if self.throws_per_seat > 0 {
            counters.push(Counter::new(position.throws_left[seat].into(), "throw", "throws"));
        }
        if self.capture_target > 0 {
            let remaining_capture_count = self.capture_target - position.capture_counts[seat];
            // The panel fits two counters, and the cube count matters least.
            counters.drain(..counters.len() - 1);
            counters.push(Counter::new(remaining_capture_count.into(), "to take", "to take"));
        }
        SeatPanel {
            name: self.seat_name(seat).into(),
            emblem: self.create_figure(Cube { seat, aspect: self.aspects[0] }),
            counters,
            is_eliminated: self.is_eliminated(position, seat),
            ..SeatPanel::default()
        }
    }

    fn create_dice_tray(&self, last_throw: Option<Dice>) -> Tray {
        let dice = last_throw.unwrap_or(Dice { file: 1, rank: 5, face: 3 });
        let die_specs = [
            (
                "File",
                "The first die gives the file.",
                dice.file,
                char::from(b'a' + dice.file - 1).to_string(),
            ),
            ("Rank", "The second die gives the rank.", dice.rank, dice.rank.to_string()),
            (
                "Face",
                "The third die is the face that appears on that square.",
                dice.face,
                dice.format_face(),
            ),
        ];
        let create_die_item = |(name, description, number, value): (&str, &str, u8, String)| {
            // Dice for a larger board have more numbers than a cube has faces.
            let face = (number - 1) % 6 + 1;
            let description = format!(
                "{description} A cube's {} face counts {face}.",
                art::FACTIONS[usize::from(face - 1)]
            );
            let detail = if last_throw.is_some() { value } else { String::new() };
            TrayItem {
                detail,
                ..Piece::new(name, description, art::create_face_sprite(face)).into()
            }
        };
        Tray {
            kind: TrayKind::Dice,
            label: "Dice".into(),
            items: die_specs.into_iter().map(create_die_item).collect(),
        }
    }
}
