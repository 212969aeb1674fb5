//! The board's presentation for Nuclear Chess.

use super::Nuclear;
use super::notation::describe_threat;
use super::rules::Position;
use crate::common::chess::bits::{bit, cells, has_cell};
use crate::common::chess::{GRID, Move, Role, art, text};
use crate::game::{Rules, Seat};
use crate::geometry::Cell;
use crate::presentation::{
    ActionPreview, CELL_SIZE, ChoiceButton, Counter, InputTarget, Layout, Paint, Piece, Point,
    Presentation, Scene, SeatPanel, Shape, Sprite, Viewer,
};

const BLAST_AREA_PAINT: Paint = Paint::fill("scorched");

impl Presentation for Nuclear {
    const COLOURS: &[&str] = &[art::COLOURS, include_str!("assets/colours.txt")];

    fn build_layout(&self, _: &Position) -> Layout {
        Layout::from_grid(GRID)
    }

    fn build_scene(&self, position: &Position, _: Viewer) -> Scene {
        let board = &position.board;
        let create_cell_piece =
            |cell| Some((cell, self.create_piece(board.seat_at(cell)?, board.role_at(cell)?)));
        let create_seat_panel = |seat| SeatPanel {
            name: art::get_seat_name(seat).into(),
            emblem: art::create_piece_sprite(seat, Role::King).into(),
            counters: vec![Counter::new(cells(board.sides[seat]).count(), "piece", "pieces")],
            ..SeatPanel::default()
        };
        let mut scene = Scene {
            pieces: cells(board.occupancy()).filter_map(create_cell_piece).collect(),
            seats: Seat::all(2).map(create_seat_panel).collect(),
            ..Scene::default()
        };
        match self.find_threat(board, position.seat) {
            Some(threat) => self.draw_check(position, threat, &mut scene),
            None => scene.notice = self.format_mate_warning(position),
        }
        scene
    }

    fn owner_at(&self, position: &Position, cell: Cell) -> Option<Seat> {
        Seat::all(2).find(|&seat| has_cell(position.board.sides[seat], cell))
    }

    fn piece_from_code(&self, code: &str) -> Option<Piece> {
        text::parse_piece_code(code).map(|(seat, role)| self.create_piece(seat, role))
    }

    fn palette_codes(&self) -> Vec<String> {
        Seat::all(2).flat_map(art::iter_piece_codes).collect()
    }

    fn input_sequences(&self, _: &Position, chess_move: Move) -> Vec<Vec<InputTarget>> {
        vec![art::list_input_targets(chess_move)]
    }

    fn describe_choice(&self, position: &Position, _: &[InputTarget], name: &str) -> ChoiceButton {
        art::create_promotion_button(position.seat, name)
    }

    fn format_prompt(&self, position: &Position, inputs: &[InputTarget]) -> String {
        let selected_role = inputs.first().and_then(|input| position.board.role_at(input.cell()?));
        match selected_role {
            Some(_) if inputs.len() > 1 => art::PROMOTION_PROMPT.into(),
            Some(role) => format!("Choose where the {} goes.", role.name()),
            None if position.is_check => "Get your king out of check.".into(),
            None => "Move one of your pieces.".into(),
        }
    }

    fn preview_action(&self, Position { board, .. }: &Position, chess_move: Move) -> ActionPreview {
        let waves = self.compute_blast_waves(board, chess_move);
        let (exploding_pawns, blast_area) = (waves.clone().into_centres(), waves.into_blast_area());
        let mut hover_shapes: Vec<_> = cells(blast_area).map(create_blast_square).collect();
        let capturer_mask = if blast_area == 0 { 0 } else { bit(chess_move.from) };
        let destroyed_pieces = (blast_area & board.occupancy() | capturer_mask) & !exploding_pawns;
        hover_shapes
            .extend(cells(exploding_pawns).map(|cell| create_marker(cell, "nuclear-burst", 72)));
        hover_shapes
            .extend(cells(destroyed_pieces).map(|cell| create_marker(cell, "nuclear-doomed", 100)));
        ActionPreview {
            is_capture: board.captured_cell(chess_move).is_some(),
            hover_shapes,
            ..ActionPreview::default()
        }
    }
}

impl Nuclear {
    fn create_piece(&self, seat: Seat, role: Role) -> Piece {
        let mut piece = art::create_piece(seat, role);
        if self.has_exploding_pawns && role == Role::Pawn {
            piece.figure.layers.push(Sprite::new("nuclear-core"));
            piece.description += " If it is captured it explodes, clearing its own square and the eight around it, and any pawn there explodes too.";
        }
        piece
    }

    fn draw_check(&self, position: &Position, threat: Move, scene: &mut Scene) {
        let board = &position.board;
        let waves = self.compute_blast_waves(board, threat);
        let (exploding_pawns, blast_area) = (waves.clone().into_centres(), waves.into_blast_area());
        let check_label = if position.is_mate() { "Checkmate" } else { "Check" };
        let cause_text = if blast_area == 0 { "" } else { " by explosion" };
        scene.notice =
            Some(format!("{check_label}{cause_text}: {}.", describe_threat(board, threat)));
        scene.alert_cells.extend(board.king(position.seat));
        scene.overlay.push(art::create_threat_arrow(threat.from, threat.to));
        scene.underlay.extend(cells(blast_area).map(create_blast_square));
        scene
            .underlay
            .extend(cells(exploding_pawns).map(|cell| create_marker(cell, "nuclear-burst", 100)));
        for cell in cells(blast_area & board.occupancy()) {
            let note = if has_cell(exploding_pawns, cell) {
                "would explode"
            } else {
                "in reach of the explosion"
            };
            scene.cell_notes.push((cell, note.into()));
        }
    }

    /// Mate is possible two moves from the start, so beginners get a warning when it is threatened.
    fn format_mate_warning(&self, position: &Position) -> Option<String> {
        if !self.has_exploding_pawns {
            return None;
        }
        let null_position = self.with_seat_to_move(position, position.seat.opponent());
        let is_mating_move =
            |&chess_move: &Move| self.compute_next_position(&null_position, chess_move).is_mate();
        let Move { role, from, to, .. } =
            self.list_legal_moves(&null_position).into_iter().find(is_mating_move)?;
        let (seat_name, from_name, to_name) =
            (art::get_seat_name(null_position.seat), GRID.format_cell(from), GRID.format_cell(to));
        let warning = format!(
            "{seat_name} threatens mate, with the {} from {from_name} to {to_name}.",
            role.name()
        );
        self.turn(position).seat().map(|_| warning)
    }
}

fn create_blast_square(cell: Cell) -> Shape {
    let corner = GRID.centre(cell) - Point::new(CELL_SIZE / 2, CELL_SIZE / 2);
    Shape::Rectangle {
        corner,
        size: Point::new(CELL_SIZE, CELL_SIZE),
        corner_radius: 0,
        paint: BLAST_AREA_PAINT,
    }
}

fn create_marker(cell: Cell, id: &'static str, scale_percent: i32) -> Shape {
    Shape::Figure(GRID.centre(cell), Sprite::new(id).with_scale(scale_percent).into())
}
