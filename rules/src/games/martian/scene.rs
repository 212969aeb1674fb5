//! The scene, player input and announcements for Martian Chess.

use super::Martian;
use super::notation::CLOCK_TOKEN;
use super::position::{Action, Kind, Position, get_zone_owner};
use crate::game::{EffectSink, Rules, Seat};
use crate::geometry::Cell;
use crate::presentation::{
    ActionPreview, ChoiceButton, Counter, InputTarget, Layout, Paint, Piece, Presentation, Scene,
    SeatPanel, Shape, Sprite, TrayItem, Viewer,
};

const RAINBOW_TINTS: [&str; 6] =
    ["rainbow-1", "rainbow-2", "rainbow-3", "rainbow-4", "rainbow-5", "rainbow-6"];
const SHADE_TINTS: [&str; 2] = ["shade-1", "shade-2"];
/// The colour of a pyramid that is off the board.
const DEFAULT_COLOUR: u8 = 0;
const ACTIVE_ZONE_PAINT: Paint = Paint::stroke("lit", 7);
const PATH_PAINT: Paint = Paint::stroke("route", 7);

impl Presentation for Martian {
    const COLOURS: &[&str] = &[include_str!("assets/colours.txt")];

    fn build_layout(&self, _: &Position) -> Layout {
        self.build_board_layout()
    }

    fn build_scene(&self, position: &Position, _: Viewer) -> Scene {
        let create_cell_piece =
            |(cell, kind)| (cell, self.create_pyramid_piece(kind, position.colour_on(cell)));
        let create_zone_note =
            |cell| (cell, format!("{}'s zone", self.seat_name(get_zone_owner(cell))));
        let mut scene = Scene {
            pieces: position.pieces().map(create_cell_piece).collect(),
            cell_notes: self.board.wedges.cells().map(create_zone_note).collect(),
            seats: Seat::all(self.seat_count)
                .map(|seat| self.build_seat_panel(position, seat))
                .collect(),
            ..Scene::default()
        };
        let mover = self.turn(position).seat();
        scene.underlay.extend(
            mover.map(|seat| Shape::Polygon(self.compute_zone_outline(seat), ACTIVE_ZONE_PAINT)),
        );
        let draw_label = |seat| self.draw_seat_label(seat, Some(seat) == mover);
        scene.underlay.extend(Seat::all(self.seat_count).flat_map(draw_label));
        if mover.is_none() {
            return scene;
        }
        if let Some(Action { from, to }) = position.crossing {
            let forbidden_marker = Sprite::new("martian-barred");
            scene.underlay.push(Shape::Figure(self.cell_centre(from), forbidden_marker.into()));
            scene.cell_notes.push((
                from,
                format!("no way back from {} this turn", self.board.format_cell_name(to)),
            ));
        }
        scene.notice = self.format_countdown_notice(position);
        scene
    }

    fn owner_at(&self, position: &Position, cell: Cell) -> Option<Seat> {
        position.kind_on(cell).map(|_| get_zone_owner(cell))
    }

    fn piece_from_code(&self, code: &str) -> Option<Piece> {
        Kind::from_code(code).map(|kind| self.create_pyramid_piece(kind, DEFAULT_COLOUR))
    }

    fn palette_codes(&self) -> Vec<String> {
        Kind::ALL.map(|kind| kind.code().into()).to_vec()
    }

    fn input_sequences(&self, _: &Position, action: Action) -> Vec<Vec<InputTarget>> {
        match action {
            Action::CALL_CLOCK => vec![vec![InputTarget::choice(CLOCK_TOKEN)]],
            Action { from, to } => vec![vec![InputTarget::Cell(from), InputTarget::Cell(to)]],
        }
    }

    fn describe_choice(&self, position: &Position, _: &[InputTarget], _: &str) -> ChoiceButton {
        let choice = ChoiceButton::with_figure("Start a countdown", Sprite::new("martian-clock"));
        ChoiceButton { is_secondary: !self.should_suggest_clock(position), ..choice }
    }

    fn format_prompt(&self, position: &Position, selected_inputs: &[InputTarget]) -> String {
        let mut moves = Vec::new();
        self.generate_piece_moves(position, &mut moves);
        let selected_cell = selected_inputs.first().and_then(InputTarget::cell);
        let can_merge = moves.iter().any(|&action| {
            selected_cell.is_none_or(|cell| cell == action.from)
                && position.promoted_kind(action).is_some()
        });
        if selected_cell.is_none() && self.should_suggest_clock(position) {
            let move_count = self.initial_clock_moves();
            return format!(
                "Move a pyramid. A countdown ends the game after {move_count} moves with no capture."
            );
        }
        match (selected_cell, can_merge) {
            (None, false) => "Move any pyramid in your zone.",
            (None, true) => "Move any pyramid in your zone, or merge two.",
            (Some(_), false) => "Choose where it goes. Over a canal, it changes hands.",
            (Some(_), true) => "Choose where it goes, or merge it with a pyramid marked +.",
        }
        .into()
    }

    fn preview_action(&self, position: &Position, action: Action) -> ActionPreview {
        let seat = position.seat;
        if action == Action::CALL_CLOCK {
            let warning = "You are behind, and lose if the countdown runs out. Start it anyway?";
            let warning = (self.compute_lead(position, seat) < 0).then(|| warning.into());
            return ActionPreview { warning, ..ActionPreview::default() };
        }
        let Action { from, to } = action;
        let mut preview = ActionPreview {
            is_capture: position.captured_kind(action).is_some(),
            ..ActionPreview::default()
        };
        if position.promoted_kind(action).is_some() {
            let merge_marker = Sprite::new("martian-merge").with_offset(28, -28);
            preview.guide_shapes.push(Shape::Figure(self.cell_centre(to), merge_marker.into()));
        }
        // On a wedge board a straight line bends, so preview the path.
        if !self.board.is_rectangle() {
            let intermediate_cells = self.board.find_path(from, to, position.occupancy());
            let path = [&[from], &intermediate_cells[..], &[to]].concat();
            let path = path.into_iter().map(|cell| self.cell_centre(cell)).collect();
            preview.hover_shapes.push(Shape::Arrow(path, PATH_PAINT));
        }
        let mut next_position = position.clone();
        self.apply_action(&mut next_position, action, &mut EffectSink::disabled());
        if next_position.has_empty_zone && self.compute_lead(&next_position, seat) < 0 {
            preview.warning =
                Some("That empties your zone, and ends the game while you are behind.".into());
        }
        preview
    }

    fn announce_action(&self, position: &Position, action: Action, _: Viewer) -> Option<String> {
        let (mover_name, recipient_name) =
            (self.seat_name(position.seat), self.seat_name(get_zone_owner(action.to)));
        Some(match position.captured_kind(action) {
            _ if action == Action::CALL_CLOCK => format!("{mover_name} starts the countdown."),
            Some(captured_kind) => {
                format!(
                    "{mover_name} scores {}, and hands a pyramid to {recipient_name}.",
                    captured_kind.points()
                )
            }
            None if mover_name != recipient_name => {
                format!("{mover_name} hands a pyramid to {recipient_name}.")
            }
            None => position.promoted_kind(action).map(|_| "Two pyramids merge.")?.into(),
        })
    }
}

impl Martian {
    fn create_pyramid_piece(&self, kind: Kind, colour: u8) -> Piece {
        let (name, sprite, description) = match kind {
            Kind::Pawn => ("Pawn", "martian-pawn", "Moves one square diagonally. Worth 1 point."),
            Kind::Drone => (
                "Drone",
                "martian-drone",
                "Moves one or two squares along a row or column, without jumping. Worth 2 points.",
            ),
            Kind::Queen => (
                "Queen",
                "martian-queen",
                "Moves any distance in any straight line, without jumping. Worth 3 points.",
            ),
        };
        let colours: &[_] = if self.is_rainbow { &RAINBOW_TINTS } else { &SHADE_TINTS };
        let tint = colours[usize::from(colour) % colours.len()];
        Piece::new(name, description, Sprite::new(sprite).with_tint(tint))
    }

    fn build_seat_panel(&self, position: &Position, seat: Seat) -> SeatPanel {
        let create_capture_item = |kind: Kind| {
            let capture_count = usize::from(position.capture_counts[seat][kind as usize]);
            (capture_count > 0).then(|| TrayItem {
                count: Some(capture_count),
                ..self.create_pyramid_piece(kind, DEFAULT_COLOUR).into()
            })
        };
        SeatPanel {
            name: self.seat_name(seat).into(),
            emblem: self.create_emblem(seat),
            counters: vec![Counter::new(position.points(seat).into(), "point", "points")],
            items: Kind::ALL.into_iter().rev().filter_map(create_capture_item).collect(),
            is_eliminated: position.has_resigned(seat),
            ..SeatPanel::default()
        }
    }

    /// A notice of the moves left without a capture, once they are at most `initial_clock_moves`.
    fn format_countdown_notice(&self, position: &Position) -> Option<String> {
        let remaining_quiet_turn_count = self.remaining_quiet_turns(position);
        let remaining_move_count =
            position.clock.map_or(remaining_quiet_turn_count, |remaining_move_count| {
                remaining_quiet_turn_count.min(remaining_move_count.into())
            });
        let noun = if remaining_move_count == 1 { "move" } else { "moves" };
        (self.has_limits && remaining_move_count <= self.initial_clock_moves().into())
            .then(|| format!("With no capture, the game ends in {remaining_move_count} {noun}."))
    }
}
