//! The position editor. The position being edited need not be legal yet.

use crate::error::Error;
use crate::game::{OptionList, OptionSpec, Seat, Setup};
use crate::presentation::{Layout, Piece, Scene, Shape, Viewer};
use crate::session::Session;
use crate::text::normalise_text;
use crate::view::Snapshot;

#[derive(Clone)]
pub struct Editor {
    /// The game at its default start, which supplies the options and the pieces.
    pub default_session: Session,
    setup: Setup,
    undo_stack: Vec<Setup>,
    /// The keys of the fields that the player has set, which are never dropped.
    edited_fields: Vec<String>,
}

/// A piece or wall that the editor can place.
#[derive(Clone)]
pub struct Brush {
    pub code: String,
    pub piece: Piece,
    /// It is placed on edges rather than cells.
    pub is_for_edges: bool,
}

impl Editor {
    pub fn new(default_session: Session) -> Self {
        Self {
            setup: default_session.view().snapshot(0).setup(),
            default_session,
            undo_stack: Vec::new(),
            edited_fields: Vec::new(),
        }
    }

    fn start_snapshot(&self) -> Snapshot {
        self.default_session.view().snapshot(0)
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    fn create_session(&self, text: &str) -> Result<Session, Error> {
        Session::from_parts(
            self.default_session.game().id,
            &self.default_session.options(),
            Some(text),
            None,
        )
    }

    /// A session that starts from this position, or the validation error.
    pub fn to_session(&self) -> Result<Session, Error> {
        self.create_session(&self.setup.to_string())
    }

    pub fn list_brushes(&self) -> Vec<Brush> {
        let (start_snapshot, mut brushes) = (self.start_snapshot(), Vec::new());
        for code in start_snapshot.palette_codes() {
            brushes.extend(start_snapshot.piece_from_code(&code).map(|piece| Brush {
                code,
                piece,
                is_for_edges: false,
            }));
        }
        for seat in Seat::all(self.default_session.seats()) {
            let create_brush =
                |(piece, _)| Brush { code: seat.to_string(), piece, is_for_edges: true };
            brushes
                .extend(start_snapshot.0.as_presentation().build_wall(seat, 0).map(create_brush));
        }
        brushes
    }

    /// The game's own scene if the position is valid, and otherwise only the placed pieces and
    /// walls.
    pub fn build_scene(&self) -> (Layout, Scene) {
        if let Ok(session) = self.to_session() {
            let snapshot = session.view().snapshot(0);
            return (snapshot.build_layout(), snapshot.build_scene(Viewer::All));
        }
        let start_snapshot = self.start_snapshot();
        let (layout, seats) =
            (start_snapshot.build_layout(), start_snapshot.build_scene(Viewer::Public).seats);
        let mut scene = Scene { seats, ..Scene::default() };
        for (name, code) in &self.setup.board {
            scene.pieces.extend(layout.find_cell(name).zip(start_snapshot.piece_from_code(code)));
            scene.overlay.extend(self.build_wall_shape(&layout, name, code));
        }
        (layout, scene)
    }

    fn build_wall_shape(&self, layout: &Layout, location: &str, code: &str) -> Option<Shape> {
        let edge = layout.edges.iter().position(|edge| edge.name == location)?;
        let seat = Seat::parse(code, self.default_session.seats())?;
        self.start_snapshot().0.as_presentation().build_wall(seat, edge).map(|(_, shape)| shape)
    }

    /// The board entries of `setup` whose location and code exist on this board.
    fn filter_valid_entries(&self, setup: &Setup) -> Vec<(String, String)> {
        let (start_snapshot, mut board) = (self.start_snapshot(), setup.board.clone());
        let layout = start_snapshot.build_layout();
        board.retain(|(name, code)| {
            layout.find_cell(name).and(start_snapshot.piece_from_code(code)).is_some()
                || self.build_wall_shape(&layout, name, code).is_some()
        });
        board
    }

    pub fn code_at(&self, location: &str) -> Option<&str> {
        self.setup.board.iter().find(|(name, _)| name == location).map(|(_, code)| code.as_str())
    }

    /// Places `code` at `location`, combined with the existing code if the result is valid.
    /// Painting the same code again removes it, and an empty code clears the location.
    pub fn paint(&mut self, location: &str, code: &str) {
        let (start_snapshot, old_code) =
            (self.start_snapshot(), self.code_at(location).unwrap_or_default());
        let is_valid_code = |code: &String| start_snapshot.piece_from_code(code).is_some();
        let remainder =
            old_code.strip_prefix(code).or(old_code.strip_suffix(code)).map(String::from);
        let new_code = match remainder {
            _ if code.is_empty() || code == old_code => String::new(),
            Some(remaining_code) if is_valid_code(&remaining_code) => remaining_code,
            _ => [[old_code, code].concat(), [code, old_code].concat()]
                .into_iter()
                .find(is_valid_code)
                .unwrap_or_else(|| code.into()),
        };
        self.apply_changes(&[(location, &new_code)]);
    }

    pub fn move_piece(&mut self, from: &str, to: &str) {
        if let Some(code) = self.code_at(from).map(String::from) {
            self.apply_changes(&[(from, ""), (to, &code)]);
        }
    }

    fn apply_changes(&mut self, changes: &[(&str, &str)]) {
        self.undo_stack.push(self.setup.clone());
        for &(location, code) in changes {
            self.setup.board.retain(|(name, _)| name != location);
            if !code.is_empty() {
                self.setup.board.push((location.into(), code.into()));
            }
        }
        self.drop_stale_fields();
    }

    /// An inherited field may become invalid, such as `castling` once a rook is removed.
    fn drop_stale_fields(&mut self) {
        let is_inherited = |key: &String| key != "turn" && !self.edited_fields.contains(key);
        let try_without_field = |dropped_key: Option<&String>| {
            let mut setup = self.setup.clone();
            setup.fields.retain(|(key, _)| {
                !is_inherited(key) || dropped_key.is_some_and(|excluded_key| excluded_key != key)
            });
            Some(setup).filter(|setup| self.create_session(&setup.to_string()).is_ok())
        };
        if self.to_session().is_err() {
            let candidate_keys = self.setup.fields.iter().map(|(key, _)| Some(key));
            let repaired_setup = candidate_keys.chain([None]).find_map(try_without_field);
            if let Some(repaired_setup) = repaired_setup {
                self.setup = repaired_setup;
            }
        }
    }

    /// An empty `value` removes the field.
    pub fn set_field(&mut self, key: &str, value: &str) {
        self.undo_stack.push(self.setup.clone());
        self.edited_fields.push(key.into());
        let value: String = value.split_whitespace().collect();
        self.setup.fields.retain(|(name, _)| name != key);
        if !value.is_empty() {
            self.setup.set_field(key, value);
        }
        self.drop_stale_fields();
    }

    /// Loads position text in any format that the game parses, including an illegal position.
    pub fn load(&mut self, text: &str) -> Result<(), Error> {
        let setup = match self.create_session(text) {
            Ok(session) if !text.trim().is_empty() => session.view().snapshot(0).setup(),
            Ok(_) => Setup::default(),
            Err(error) => {
                let (start_snapshot, setup) =
                    (self.start_snapshot(), normalise_text(text).parse::<Setup>().ok());
                // An entry that cannot be displayed could never be removed.
                let is_displayable = |setup: &Setup| {
                    self.filter_valid_entries(setup).len() == setup.board.len()
                        && setup.validate_fields(start_snapshot.fields()).is_ok()
                };
                setup.filter(is_displayable).ok_or(error)?
            }
        };
        self.replace_setup(setup);
        Ok(())
    }

    /// Imports a position made for another board of the same game, keeping the valid entries.
    /// Returns the number of pieces dropped.
    pub fn import_setup(&mut self, source_setup: &Setup) -> usize {
        let mut setup = Setup {
            fields: source_setup.fields.clone(),
            board: self.filter_valid_entries(source_setup),
        };
        if setup.parse_turn(self.default_session.seats()).is_err() {
            setup.set_field("turn", Seat::FIRST);
        }
        self.replace_setup(setup);
        self.drop_stale_fields();
        source_setup.board.len() - self.setup.board.len()
    }

    /// The game's option that names cells, such as blocked squares.
    pub fn cell_option(&self) -> Option<&'static OptionSpec> {
        self.default_session.game().options().find(|option| option.is_cell_list)
    }

    /// Adds a cell to that option and clears it, or removes it from the option. If the game rejects
    /// the resulting options, the editor is unchanged.
    pub fn toggle_cell(&mut self, location: &str) -> Result<(), Error> {
        let create_error = || Error::Options("this game has no option that lists squares".into());
        let option = self.cell_option().ok_or_else(create_error)?;
        let was_default = self.custom_position().is_none();
        let mut options = OptionList::parse(&self.default_session.options());
        let old_value = options.remove(option.key).filter(|value| value != option.default_value());
        let mut cells: Vec<_> = old_value.iter().flat_map(|names| names.split('-')).collect();
        match cells.contains(&location) {
            true => cells.retain(|&name| name != location),
            false => cells.push(location),
        }
        if !cells.is_empty() {
            options.push(option.key, &cells.join("-"));
        }
        self.default_session = Session::new(self.default_session.game().id, &options.to_string())?;
        if was_default {
            self.reset()
        } else {
            self.apply_changes(&[(location, "")])
        }
        Ok(())
    }

    /// The position text, unless it is the default start. Redundant fields are omitted, so that it
    /// follows a later change of the options.
    pub fn custom_position(&self) -> Option<String> {
        let normalise_setup = |setup: &Setup| {
            self.create_session(&setup.to_string()).ok().map(|session| session.position())
        };
        let (mut setup, normalised_text) = (self.setup.clone(), normalise_setup(&self.setup));
        for (key, _) in &self.setup.fields {
            let mut reduced_setup = setup.clone();
            reduced_setup.fields.retain(|(field_key, _)| field_key != key);
            if normalised_text.is_some() && normalise_setup(&reduced_setup) == normalised_text {
                setup = reduced_setup;
            }
        }
        let text = if setup == Setup::default() { Setup::with_turn(Seat::FIRST) } else { setup }
            .to_string();
        (normalised_text != Some(self.default_session.position())
            && self.setup != self.start_snapshot().setup())
        .then_some(text)
    }

    pub fn clear(&mut self) {
        self.replace_setup(Setup::default());
    }

    pub fn reset(&mut self) {
        self.replace_setup(self.start_snapshot().setup());
    }

    fn replace_setup(&mut self, setup: Setup) {
        self.edited_fields.clear();
        self.undo_stack.push(std::mem::replace(&mut self.setup, setup));
    }

    pub fn undo(&mut self) {
        if let Some(setup) = self.undo_stack.pop() {
            self.setup = setup;
        }
    }
}
