//! Generates random legal positions, most with far more pieces than real play produces.

use fastrand::Rng;
use xenoboard_rules::presentation::Layout;
use xenoboard_rules::view::editor::{Brush, Editor};
use xenoboard_rules::{Bot, Level, Session, Setup};

pub struct PositionGenerator {
    default_session: Session,
    layout: Layout,
    brushes: Vec<Brush>,
}

impl PositionGenerator {
    pub fn new(default_session: Session) -> Self {
        let (layout, brushes) = (
            default_session.view().snapshot(0).build_layout(),
            Editor::new(default_session.clone()).list_brushes(),
        );
        Self { default_session, layout, brushes }
    }

    /// Returns a session from `position`, if that is legal and not terminal.
    pub fn create_session(&self, position: &Setup) -> Option<Session> {
        let (game_id, options) = (self.default_session.game().id, self.default_session.options());
        let session = Session::from_position(game_id, &options, &position.to_string());
        session.ok().filter(|session| session.outcome().is_none())
    }

    /// A position from a short game, with many pieces of a few kinds added. Half of the time they
    /// go on cells of one colour and the other colour is cleared, which produces the longest
    /// chains.
    pub fn generate_position(&self, rng: &mut Rng) -> Setup {
        let mut position = self.play_short_game(rng);
        let cells = &self.layout.cells;
        let cleared_fill = rng.bool().then(|| cells[rng.usize(..cells.len())].fill);
        let selected_brushes: Vec<_> =
            (0..rng.usize(1..8)).map(|_| self.choose_brush(rng)).collect();
        for _ in 0..rng.usize(..3 * cells.len()) {
            let (cell, brush) = (
                &cells[rng.usize(..cells.len())],
                selected_brushes[rng.usize(..selected_brushes.len())],
            );
            let mut next_position = position.clone();
            match Some(cell.fill) == cleared_fill {
                true => set_piece(&mut next_position, &cell.name, None),
                false => set_piece(
                    &mut next_position,
                    self.choose_location(brush, &cell.name, rng),
                    Some(&brush.code),
                ),
            }
            if self.create_session(&next_position).is_some() {
                position = next_position;
            }
        }
        position
    }

    /// Returns `position` with a few random mutations, which may make it illegal.
    pub fn mutate_position(&self, position: &Setup, rng: &mut Rng) -> Setup {
        let mut next_position = position.clone();
        for _ in 0..rng.usize(1..4) {
            let cell = &self.layout.cells[rng.usize(..self.layout.cells.len())].name;
            let (brush, occupied_cell) =
                (self.choose_brush(rng), rng.choice(&next_position.board).cloned());
            match (rng.u8(..10), occupied_cell) {
                (0, _) => {
                    next_position.set_field("turn", rng.usize(1..=self.default_session.seats()))
                }
                (1..=2, Some((from, _))) => set_piece(&mut next_position, &from, None),
                (3..=4, Some((_, code))) => set_piece(&mut next_position, cell, Some(&code)),
                (5..=6, Some((from, code))) => {
                    set_piece(&mut next_position, &from, None);
                    set_piece(&mut next_position, cell, Some(&code));
                }
                _ => set_piece(
                    &mut next_position,
                    self.choose_location(brush, cell, rng),
                    Some(&brush.code),
                ),
            }
        }
        next_position
    }

    fn play_short_game(&self, rng: &mut Rng) -> Setup {
        let mut session = self.default_session.clone();
        session.set_seed(rng.u64(..));
        for _ in 0..rng.usize(2..30) {
            let level = Level::new(1).expect("level 1 exists");
            for token in session.plan(&Bot::new(level, rng.u64(..), &|| 0.0)) {
                // A repetition may end the game before the last token.
                if session.outcome().is_none() {
                    session.play(&token).expect("a bot plans only legal moves");
                }
            }
            while session.roll().is_some() {}
        }
        if session.outcome().is_some() {
            session.undo();
        }
        session.view().snapshot(session.view().step_count()).setup()
    }

    fn choose_brush(&self, rng: &mut Rng) -> &Brush {
        &self.brushes[rng.usize(..self.brushes.len())]
    }

    fn choose_location<'a>(&'a self, brush: &Brush, cell: &'a str, rng: &mut Rng) -> &'a str {
        let edges = &self.layout.edges;
        if brush.is_for_edges { &edges[rng.usize(..edges.len())].name } else { cell }
    }
}

fn set_piece(position: &mut Setup, location: &str, code: Option<&str>) {
    position.board.retain(|(name, _)| name != location);
    position.board.extend(code.map(|code| (location.into(), code.into())));
}
