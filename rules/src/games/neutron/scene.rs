//! The scene, player input and announcements for NeutronChess.

use super::constraints::{MoveConstraints, Obligation};
use super::notation::CellContent;
use super::pieces::{Bitboard, Group, Kind, Unit};
use super::position::{Action, Position};
use super::rules::move_piece;
use super::{GRID, Neutron, get_seat_name};
use crate::common::chess::bits::{bit, cells, dilate};
use crate::game::{EffectSink, Rules, Seat};
use crate::geometry::Cell;
use crate::presentation::{
    ActionPreview, ChoiceButton, Counter, Figure, InputTarget, Layout, Paint, Piece, Presentation,
    Scene, SeatPanel, Shape, Sprite, Viewer,
};

/// Blue is pale and Red dark, so that they differ in greyscale.
const TINTS: [&str; 2] = ["army-1", "army-2"];
const CONTACT_PAINT: Paint = Paint::stroke("contact", 12);
const CHECK_PAINT: Paint = Paint::stroke("threat", 7).with_dashes();

impl Presentation for Neutron {
    const COLOURS: &[&str] = &[include_str!("assets/colours.txt")];

    fn build_layout(&self, _: &Position) -> Layout {
        Layout::from_grid(GRID)
    }

    fn build_scene(&self, position: &Position, _: Viewer) -> Scene {
        let mut scene = Scene::default();
        for (cell, unit) in position.units_on(position.occupancy()) {
            scene.pieces.push((cell, create_piece(unit)));
        }
        for seat in Seat::all(2) {
            let (name, sources) = (get_seat_name(seat), position.radioactive_pieces(seat));
            let radiation =
                cells(sources).fold(0, |union, cell| union | dilate(bit(cell)) ^ bit(cell));
            let (screened_squares, contaminated_squares) = (
                self.compute_constraints(position, seat).screened_squares,
                position.contaminated_squares[seat],
            );
            add_notes(&mut scene, radiation, &format!("in {name}'s radiation"));
            add_notes(&mut scene, screened_squares, &format!("screened for {name}"));
            add_notes(&mut scene, contaminated_squares, &format!("contaminated by {name}"));
            let [radiation, shields] = self.draw_hazards(position, seat);
            scene.underlay.extend(radiation);
            scene
                .underlay
                .extend(draw_markers(contaminated_squares, &create_seat_sprite("fallout", seat)));
            scene.overlay.extend(shields);
            scene.seats.push(SeatPanel {
                name: name.into(),
                emblem: create_piece(Unit { seat, kind: Kind::King }).figure,
                counters: vec![Counter::new(
                    position.sides[seat].count_ones() as usize,
                    "piece",
                    "pieces",
                )],
                ..SeatPanel::default()
            });
        }
        draw_threats(position, &self.compute_constraints(position, position.seat), &mut scene);
        scene
    }

    fn owner_at(&self, position: &Position, cell: Cell) -> Option<Seat> {
        position.unit_on(cell).map(|unit| unit.seat)
    }

    fn piece_from_code(&self, code: &str) -> Option<Piece> {
        let CellContent { unit, contamination_flags } = CellContent::from_code(code)?;
        let mut scene_piece =
            unit.map_or_else(|| create_contamination_piece(contamination_flags), create_piece);
        for seat in Seat::all(2).filter(|&seat| contamination_flags[seat]) {
            scene_piece.figure.layers.insert(0, create_seat_sprite("fallout", seat));
        }
        Some(scene_piece)
    }

    fn palette_codes(&self) -> Vec<String> {
        let unit_codes =
            Seat::all(2).flat_map(|seat| Kind::ALL.map(|kind| Unit { seat, kind }.to_code()));
        unit_codes.chain(["*1", "*2"].map(String::from)).collect()
    }

    fn input_sequences(&self, _: &Position, Action { from, to }: Action) -> Vec<Vec<InputTarget>> {
        vec![vec![InputTarget::Cell(from), InputTarget::Cell(to)]]
    }

    /// Every move is two squares, so the game itself offers no choice.
    fn describe_choice(&self, _: &Position, _: &[InputTarget], name: &str) -> ChoiceButton {
        ChoiceButton::from_label(name)
    }

    fn format_prompt(&self, position: &Position, selected_inputs: &[InputTarget]) -> String {
        let constraints = self.compute_constraints(position, position.seat);
        if let [InputTarget::Cell(cell)] = *selected_inputs {
            let verb = if constraints.exposed_pieces & bit(cell) != 0 { "flees" } else { "goes" };
            return format!(
                "Choose where the {} {verb}.",
                position.kind_on(cell).map_or("piece", Kind::name)
            );
        }
        match constraints.compute_obligation() {
            Obligation::KingMustFlee => "Your king must flee.".into(),
            Obligation::MustEvadeCheck if constraints.exposed_pieces != 0 => {
                "Answer the check first.".into()
            }
            Obligation::MustEvadeCheck => "Move your king, or capture.".into(),
            Obligation::MustFlee if constraints.exposed_pieces.is_power_of_two() => {
                format!(
                    "Your {} must flee.",
                    format_piece_list(position, constraints.exposed_pieces)
                )
            }
            Obligation::MustFlee => "One must flee. Any left in contact will die.".into(),
            Obligation::CannotFlee => "Nothing can flee, so move another piece.".into(),
            Obligation::Unconstrained => "Move one of your pieces.".into(),
        }
    }

    fn preview_action(&self, position: &Position, action: Action) -> ActionPreview {
        let (mut position_after_move, mut next_position) = (position.clone(), position.clone());
        let dying_pieces =
            move_piece(&mut position_after_move, action, &mut EffectSink::disabled());
        self.apply_action(&mut next_position, action, &mut EffectSink::disabled());
        let mut hover_shapes: Vec<_> =
            draw_markers(dying_pieces, &Sprite::new("neutron-death")).collect();
        hover_shapes.extend(draw_markers(
            next_position.find_pieces_in_contact(next_position.seat),
            &Sprite::new("neutron-exposed"),
        ));
        hover_shapes.extend(self.draw_coverage(position, action.from, action.to));
        let mut actions = Vec::new();
        if self.is_immediate_loss(position, action) {
            self.generate_actions(position, &mut actions);
        }
        // Do not ask for confirmation if every legal move loses.
        let is_blunder =
            actions.iter().any(|&alternative| !self.is_immediate_loss(position, alternative));
        ActionPreview {
            is_capture: position.kind_on(action.to).is_some(),
            guide_shapes: self.draw_selection_guide(position, action.from),
            hover_shapes,
            warning: is_blunder
                .then(|| "This leaves your Plutonium to die, which loses the game.".into()),
        }
    }

    fn announce_action(&self, position: &Position, action: Action, _: Viewer) -> Option<String> {
        let dying_pieces = move_piece(&mut position.clone(), action, &mut EffectSink::disabled());
        let name = get_seat_name(position.seat);
        (dying_pieces != 0).then(|| {
            format!(
                "{name} leaves its {} to die, contaminating the ground.",
                format_piece_list(position, dying_pieces)
            )
        })
    }
}

impl Neutron {
    fn is_immediate_loss(&self, position: &Position, action: Action) -> bool {
        let mut next_position = position.clone();
        self.apply_action(&mut next_position, action, &mut EffectSink::disabled());
        next_position.outcome.is_some_and(|outcome| outcome.is_won_by(next_position.seat))
    }
}

/// Draws the check and the contacts that the seat to move must resolve.
fn draw_threats(position: &Position, constraints: &MoveConstraints<'_>, scene: &mut Scene) {
    let (seat, opponent) = (position.seat, position.seat.opponent());
    let (name, king_cell) = (get_seat_name(seat), position.king_cell(seat));
    let (mut sentences, mut exposing_enemies) = (Vec::new(), 0);
    if constraints.checkers != 0 {
        scene.alert_cells.push(king_cell);
        let create_arrow =
            |cell| Shape::Arrow(vec![GRID.centre(cell), GRID.centre(king_cell)], CHECK_PAINT);
        scene.underlay.extend(cells(constraints.checkers).map(create_arrow));
        sentences.push(format!(
            "{name} is in check from the {}.",
            format_piece_list(position, constraints.checkers)
        ));
    }
    for (cell, unit) in position.units_on(constraints.exposed_pieces) {
        let is_organic = unit.kind.group() == Group::Organic;
        let adjacent_enemies = dilate(bit(cell))
            & if is_organic {
                position.radioactive_pieces(opponent)
            } else {
                position.organic_pieces(opponent)
            };
        let create_link = |enemy_cell| {
            Shape::Line(vec![GRID.centre(cell), GRID.centre(enemy_cell)], CONTACT_PAINT)
        };
        scene.underlay.extend(cells(adjacent_enemies).map(create_link));
        exposing_enemies |= adjacent_enemies;
    }
    if constraints.exposed_pieces != 0 {
        add_notes(scene, constraints.exposed_pieces, "exposed");
        scene
            .underlay
            .extend(draw_markers(constraints.exposed_pieces, &Sprite::new("neutron-exposed")));
        let exposed_text = match constraints.exposed_pieces.count_ones() {
            1 => format!("the {}", format_piece_list(position, constraints.exposed_pieces)),
            exposed_piece_count => format!("{exposed_piece_count} pieces"),
        };
        sentences.push(format!(
            "The {} exposed {exposed_text}.",
            format_piece_list(position, exposing_enemies)
        ));
    }
    scene.notice =
        (!sentences.is_empty() && position.outcome.is_none()).then(|| sentences.join(" "));
}

/// Formats the pieces on `squares`, as in "ant on c4 and flea on d4".
fn format_piece_list(position: &Position, squares: Bitboard) -> String {
    let format_piece =
        |(cell, unit): (Cell, Unit)| format!("{} on {}", unit.kind.name(), GRID.format_cell(cell));
    position.units_on(squares).map(format_piece).collect::<Vec<_>>().join(" and ")
}

fn add_notes(scene: &mut Scene, squares: Bitboard, text: &str) {
    scene.cell_notes.extend(cells(squares).map(|cell| (cell, text.into())));
}

fn draw_markers(squares: Bitboard, sprite: &Sprite) -> impl Iterator<Item = Shape> {
    cells(squares).map(|cell| Shape::Figure(GRID.centre(cell), sprite.clone().into()))
}

/// The variant of the sprite `name` for `seat`. Each seat's has a different shape.
fn create_seat_sprite(name: &str, seat: Seat) -> Sprite {
    Sprite::new(format!("neutron-{name}-{seat}"))
}

fn create_piece(Unit { seat, kind }: Unit) -> Piece {
    let ability_text = match (kind, kind.group()) {
        (Kind::King, _) => "It wins by reaching the far rank.",
        (Kind::Plutonium, _) => {
            "Its radiation drives off enemies next to it. If it dies, you lose."
        }
        (_, Group::Radioactive) => "Its radiation drives off enemies next to it.",
        (_, Group::Organic) => "It captures, but needs a screen to enter enemy radiation.",
        (_, Group::Screen) => "It shields friends a knight's move away from radiation.",
    };
    // Ants are half of an army, so they are drawn smaller, like pawns, on the same baseline as the
    // rest.
    let (scale_percent, y_offset) = if kind == Kind::Ant { (76, 8) } else { (90, 1) };
    let style_sprite = |sprite: Sprite| {
        sprite.with_tint(TINTS[seat]).with_scale(scale_percent).with_offset(0, y_offset)
    };
    let base_sprite = Sprite::new(format!("neutron-base-{}", kind.group() as usize + 1));
    let top_sprite = Sprite::new(format!("neutron-{}", char::from(kind.letter())));
    Piece::new(
        format!("{} {}", get_seat_name(seat), kind.name()),
        format!("{} {ability_text}", kind.movement_text()),
        Figure::from(style_sprite(base_sprite)).with_layer(style_sprite(top_sprite)),
    )
}

fn create_contamination_piece(contamination_flags: [bool; 2]) -> Piece {
    let owner_name = if contamination_flags == [true; 2] {
        "Both sides"
    } else {
        get_seat_name(Seat(contamination_flags[1].into()))
    };
    let description =
        "It bars the other side's pieces, except Organic ones where it is screened for them.";
    Piece::new(format!("Contamination: {owner_name}"), description, Figure::default())
}
