//! The scene: the board, its pieces, the seat panels and the cards.

use super::checkers::Mobility;
use super::deck::{Card, Planet};
use super::position::{Action, Board, Phase, Position};
use super::rules::PLANET_GOAL;
use super::squares::{Direction, Edge, GRID, cells, has_cell};
use super::{AlienCheckers, SEAT_NAMES, SEATS};
use crate::game::{Rules, Seat};
use crate::geometry::Cell;
use crate::presentation::{
    CELL_SIZE, Counter, EdgeShape, Figure, Layout, Paint, Piece, Point, Scene, SeatPanel,
    SecretItem, Shape, Sprite, Tray, TrayItem, TrayKind, Viewer,
};

pub fn create_sprite(name: &str) -> Sprite {
    Sprite::new(format!("alien-{name}"))
}

/// The variant of the sprite `name` for `seat`.
pub fn create_seat_sprite(name: &str, seat: Seat) -> Sprite {
    create_sprite(&format!("{name}-{seat}"))
}

pub fn create_card_sprite(card: Card) -> Sprite {
    create_sprite(&format!("card-{}", card.spec().id))
}

fn compute_edge_midpoint(edge: Edge) -> Point {
    let (near_cell, far_cell) = edge.adjacent_cells();
    GRID.centre(near_cell).lerp(GRID.centre(far_cell), 50)
}

pub fn format_edge_label(edge: Edge) -> String {
    let (near_cell, far_cell) = edge.adjacent_cells();
    format!("between {} and {}", GRID.format_cell(near_cell), GRID.format_cell(far_cell))
}

pub fn create_wall_shape(edge: Edge, seat: Seat) -> Shape {
    let sprite =
        create_seat_sprite("wall", seat).with_rotation(if edge.is_north() { 0 } else { 90 });
    Shape::Figure(compute_edge_midpoint(edge), Figure::from(sprite).with_board_rotation())
}

pub fn create_cell_outline(cell: Cell, colour: &'static str) -> Shape {
    let (corner, size) = (GRID.centre(cell) - Point::new(44, 44), Point::new(88, 88));
    let paint = Paint::fill(colour).with_stroke("ink", 3);
    Shape::Rectangle { corner, size, corner_radius: 12, paint }
}

impl Board {
    /// The piece to draw on `cell`, which must not be vacant.
    pub fn create_piece(&self, cell: Cell) -> Piece {
        match self.owner(cell) {
            Some(seat) => self.create_checker_piece(cell, seat),
            None if has_cell(self.fire, cell) => Piece::new(
                "Fire",
                "Nothing enters or jumps it. Water puts it out, and so does the Monolith.",
                create_sprite("fire"),
            ),
            None if has_cell(self.water, cell) => Piece::new(
                "Water",
                "Only kings can enter it. Fire dries it up.",
                create_sprite("water"),
            ),
            None => {
                let has_other_half =
                    |&direction: &Direction| has_cell(self.monolith, direction.next_cell(cell));
                let sprite = match Direction::ORTHOGONALS.iter().position(has_other_half) {
                    Some(quarter_turns) => {
                        create_sprite("monolith-half").with_rotation(90 * quarter_turns as i32)
                    }
                    None => create_sprite("monolith"),
                };
                Piece::new(
                    "Monolith",
                    "Shoves checkers, and crushes all else. A checker shoved off the board or into a wall or fire is lost, as is a pawn into water.",
                    Figure::from(sprite).with_board_rotation(),
                )
            }
        }
    }

    fn create_checker_piece(&self, cell: Cell, seat: Seat) -> Piece {
        let (rank, description) = match self.stack_height(cell) {
            1 => ("pawn", "Steps and jumps diagonally forward, to be crowned on the far row."),
            2 => ("king", "Steps and jumps diagonally, forward or back."),
            _ => ("emperor", "A king that also slides any distance. No pawn can jump it."),
        };
        let name = format!("{} {rank}", SEAT_NAMES[seat]);
        let mut piece = Piece::new(name, description, create_seat_sprite(rank, seat));
        for (bitboard, sprite_name, name, description) in [
            (self.rings, "worn-ring", " with a ring", " Its ring saves it from one jump."),
            (self.hippos, "worn-hippo", " under a hippo", " The hippo stops it from moving."),
            (self.snookles, "worn-snookle", " carrying a Snookle", " No hippo can land on it."),
        ] {
            if has_cell(bitboard, cell) {
                piece.name += name;
                piece.description += description;
                piece.figure.layers.push(create_sprite(sprite_name));
            }
        }
        if has_cell(self.rings, cell) {
            piece.figure.layers.insert(0, create_sprite("worn-ring-back"));
        }
        piece
    }
}

impl AlienCheckers {
    pub(super) fn build_board_layout(&self, position: &Position) -> Layout {
        let mut layout = Layout::from_grid(GRID);
        for cell in GRID.cells().filter(|_| position.is_rotated) {
            layout.cells[cell.index()].fill = if GRID.is_dark(cell) { "light" } else { "dark" };
        }
        let create_edge_shape = |edge: Edge| {
            let half_length = if edge.is_north() {
                Point::new(CELL_SIZE / 2, 0)
            } else {
                Point::new(0, CELL_SIZE / 2)
            };
            let endpoints = [
                compute_edge_midpoint(edge) - half_length,
                compute_edge_midpoint(edge) + half_length,
            ];
            EdgeShape { name: edge.name(), label: format_edge_label(edge), endpoints }
        };
        let edges = Edge::iter_all().filter(|_| self.has_cards).map(create_edge_shape).collect();
        Layout { edges, ..layout }
    }

    pub(super) fn build_table_scene(&self, position: &Position, viewer: Viewer) -> Scene {
        let board = &position.board;
        let mut scene = Scene {
            pieces: cells(!board.king_destinations())
                .map(|cell| (cell, board.create_piece(cell)))
                .collect(),
            active_cell: if let Phase::Jumping(cell) = position.phase { Some(cell) } else { None },
            notice: self.format_notice(position),
            seats: SEATS
                .iter()
                .map(|&seat| self.build_seat_panel(position, seat, viewer))
                .collect(),
            trays: if self.has_cards { self.build_trays(position) } else { Vec::new() },
            ..Scene::default()
        };
        for cell in cells(board.water) {
            scene.underlay.push(Shape::Figure(GRID.centre(cell), create_sprite("water").into()));
            scene.cell_notes.push((cell, "water, which only kings can enter".into()));
        }
        for seat in SEATS {
            for edge in Edge::iter_all().filter(|&edge| board.walls[seat].contains(edge)) {
                scene.overlay.push(create_wall_shape(edge, seat));
                let (near_cell, far_cell) = edge.adjacent_cells();
                for (cell, adjacent_cell) in [(near_cell, far_cell), (far_cell, near_cell)] {
                    let note = format!(
                        "{} wall towards {}",
                        SEAT_NAMES[seat],
                        GRID.format_cell(adjacent_cell)
                    );
                    scene.cell_notes.push((cell, note));
                }
            }
        }
        scene
    }

    fn format_notice(&self, position: &Position) -> Option<String> {
        if let Some(outcome) = position.outcome.filter(|outcome| *outcome.ending == PLANET_GOAL) {
            let winner = outcome.winners().next()?;
            let spec = position.planets[winner]?.spec();
            let (name, planet_name) = (SEAT_NAMES[winner], spec.name);
            return Some(format!(
                "{name} wins for {planet_name}: {} {}.",
                spec.threshold, spec.goal
            ));
        }
        let name = SEAT_NAMES[self.turn(position).seat()?];
        let must_jump =
            position.phase == Phase::Checker && Mobility::for_mover(position).can_jump();
        must_jump.then(|| format!("{name} must jump."))
    }

    fn build_seat_panel(&self, position: &Position, seat: Seat, viewer: Viewer) -> SeatPanel {
        let (board, own_checkers) = (&position.board, position.board.sides[seat]);
        let mut panel = SeatPanel {
            name: SEAT_NAMES[seat].into(),
            emblem: create_seat_sprite("pawn", seat).into(),
            ..SeatPanel::default()
        };
        if !self.has_cards {
            panel.counters.push(Counter::new(
                own_checkers.count_ones() as usize,
                "checker",
                "checkers",
            ));
            return panel;
        }
        let king_count = (own_checkers & board.kings).count_ones() as usize;
        panel.counters.push(Counter::new(king_count, "king", "kings"));
        let remaining_wall_count =
            u32::from(Card::Walls.spec().max_tokens) - board.walls[seat].edge_count();
        for (name, description, sprite_name, count) in [
            (
                "Spares",
                "Captured pieces. Crowning a pawn takes one, and so do Revive and Emperor.",
                "spare",
                position.spare_counts[seat].into(),
            ),
            (
                "Walls",
                "Walls left to build, two at a time.",
                "walls",
                remaining_wall_count as usize,
            ),
        ] {
            let piece = Piece::new(name, description, create_seat_sprite(sprite_name, seat));
            panel.items.push(TrayItem { count: Some(count), ..piece.into() });
        }
        let visible_planet = position.planets[seat].filter(|_| viewer.can_see_secrets_of(seat));
        let item = visible_planet.map(|planet| create_planet_item(board, seat, planet));
        panel.secret = Some(SecretItem { label: "planet", item });
        panel
    }

    fn build_trays(&self, position: &Position) -> Vec<Tray> {
        let is_choosing = position.phase == Phase::Card && self.turn(position).seat().is_some();
        let create_card_item = |card: Card| {
            let spec = card.spec();
            let detail = match position.list_card_actions(card)[..] {
                _ if !is_choosing || card == Card::Reshuffle => "",
                [] => "Cannot be played",
                [Action::PlayWithoutTarget(_)] => "No effect now",
                _ => "",
            };
            let piece = Piece::new(spec.name, spec.description, create_card_sprite(card));
            TrayItem { piece, detail: detail.into(), count: None, choice: Some(spec.id.into()) }
        };
        let pile = Piece::new(
            "Draw pile",
            "A card is turned up after each checker move. This deck is our reconstruction of the inventor's.",
            create_sprite("back"),
        );
        let pile = TrayItem { count: Some(position.deck.pile_size()), ..pile.into() };
        let face_up_items = position.deck.face_up_cards().map(create_card_item).collect();
        vec![
            Tray { kind: TrayKind::Pile, label: "Draw pile".into(), items: vec![pile] },
            Tray { kind: TrayKind::Hand, label: "Face-up cards".into(), items: face_up_items },
        ]
    }
}

fn create_planet_item(board: &Board, seat: Seat, planet: Planet) -> TrayItem {
    let (spec, goal_count) = (planet.spec(), board.count_goal_checkers(seat, planet));
    let (threshold, unit) = (spec.threshold, spec.unit);
    let detail = match planet {
        Planet::Mars => {
            format!("{goal_count} {unit} left, {} to go", board.compute_goal_distance(seat, planet))
        }
        _ => format!("{goal_count} of {threshold} {unit}"),
    };
    let description = format!("You win with {threshold} {}.", spec.goal);
    TrayItem { detail, ..Piece::new(spec.name, description, create_sprite(spec.id)).into() }
}
