//! One game in progress, of any game type. All external input is validated here.

#[cfg(feature = "bots")]
mod bot;
mod chance;
mod history;
#[cfg(feature = "count")]
mod move_generation;
mod partial_move;
mod resignation;
pub(crate) mod token;

use std::rc::Rc;

use crate::catalogue;
use crate::dyn_position::DynPosition;
use crate::error::Error;
use crate::game::{
    EffectSink, Ending, GameInfo, MoveError, Options, Outcome, Seat, Setup, SetupError, Turn,
};
use crate::hash::PositionMap;
use crate::text::normalise_text;
use crate::text::word::normalise_move;
use history::History;
pub(crate) use history::Step;
use resignation::{DRAW_TOKEN, RESIGN_TOKEN, TIMEOUT_TOKEN};

/// The maximum number of moves in one game.
pub(crate) const MAX_MOVES: usize = 100_000;

/// A game from its start to the present: its history, its limits, and what may be played next.
#[derive(Clone)]
pub struct Session {
    info: &'static GameInfo,
    pub(crate) options: Options,
    /// The start position's text, if it is not the default setup.
    pub(crate) start_position_text: Option<String>,
    pub(crate) history: History,
    moves: Vec<Move>,
    /// The token of the partial move so far.
    pub(crate) partial_token: String,
    /// The index of the first move that only one seat may see.
    pub(crate) first_secret_index: Option<usize>,
    /// The number of times each position hash has occurred.
    pub(crate) repetition_counts: PositionMap<u32>,
    /// An outcome that the position alone does not determine, such as repetition or a game-ending
    /// resignation.
    outcome_override: Option<Outcome>,
    seed: u64,
}

/// One token of a game's record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    token: String,
    seat: Option<Seat>,
    pub(crate) kind: MoveKind,
    pub(crate) secret_owner: Option<Seat>,
    /// The history's step count when this move was completed.
    pub(crate) end_step: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveKind {
    Play,
    Chance,
    ManualEvent,
    /// Also a timeout or an agreed draw.
    Resignation,
}

impl Move {
    pub fn token(&self) -> &str {
        &self.token
    }

    /// The seat that made the move. `None` for chance and for manual events.
    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }
}

impl Session {
    /// Starts a game, with options such as `"players=4 throws=1"`.
    pub fn new(game_id: &str, options: &str) -> Result<Self, Error> {
        Self::from_parts(game_id, options, None, None)
    }

    /// Starts a game from a position's text.
    pub fn from_position(game_id: &str, options: &str, position: &str) -> Result<Self, Error> {
        Self::from_parts(game_id, options, Some(position), None)
    }

    /// If `revision` is `None`, the game uses its latest rules.
    #[doc(hidden)]
    pub fn from_parts(
        game_id: &str,
        options: &str,
        position: Option<&str>,
        revision: Option<u32>,
    ) -> Result<Self, Error> {
        let entry = catalogue::find_loaded_entry(game_id)?;
        let (game_name, latest_revision) = (entry.info.name, entry.info.revision);
        let (is_new, revision) = (revision.is_none(), revision.unwrap_or(latest_revision));
        if !(1..=latest_revision).contains(&revision) {
            return Err(Error::Record(format!(
                "it needs revision {revision} of the rules of {game_name}, and this release has only up to {latest_revision}"
            )));
        }
        let mut options = Options::parse(game_name, entry.info.options(), options, revision)?;
        let mut start = (entry.create_position)(&options)?;
        if is_new {
            options.revision = start.min_revision();
        }
        if let Some(text) = position {
            start = parse_position(&*start, &normalise_text(text))?;
        }
        Ok(Self {
            info: entry.info,
            options,
            start_position_text: position.map(|_| start.to_setup().to_string()),
            repetition_counts: start.repetition_hash().map(|hash| (hash, 1)).into_iter().collect(),
            history: History::new(start),
            moves: Vec::new(),
            partial_token: String::new(),
            first_secret_index: None,
            outcome_override: None,
            seed: 0,
        })
    }

    pub fn game(&self) -> &'static GameInfo {
        self.info
    }

    /// The explicitly specified options, as in a record's tag.
    pub fn options(&self) -> String {
        self.options.to_string()
    }

    /// The start position's text, unless it is the default setup.
    pub fn start_position(&self) -> Option<&str> {
        self.start_position_text.as_deref()
    }

    /// The revision of the game's rules that it is played by.
    pub fn revision(&self) -> u32 {
        self.options.revision
    }

    pub fn seats(&self) -> usize {
        self.current_position().seat_count()
    }

    pub fn turn(&self) -> Turn {
        self.outcome_override.map_or_else(|| self.current_position().turn(), Turn::Over)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.turn().outcome()
    }

    /// The moves so far, secret ones included.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position's text, secrets included, as [`Session::from_position`] reads it.
    pub fn position(&self) -> String {
        self.last_complete_position().to_setup().to_string()
    }

    /// Every cell or edge that is not empty, with its board code.
    pub fn board(&self) -> Vec<(String, String)> {
        self.last_complete_position().to_setup().board
    }

    /// Plays one token. If it is rejected, the session is unchanged. A move number, annotations,
    /// and unusual dashes or spaces are accepted.
    ///
    /// `resign` resigns for the seat to move, and `resign:2` for seat 2. If two or more seats
    /// remain, they continue, and otherwise the last one wins. In revision 1 of a game's rules, it
    /// always ends the game, and the remaining seats share the win. `timeout` and `timeout:2` do
    /// the same for a loss on time, and `draw-agreed` ends the game as a draw.
    pub fn play(&mut self, token: &str) -> Result<(), Error> {
        let to_error = |error: MoveError| error.into_error(token);
        let token = &*normalise_move(token);
        if self.outcome().is_some() {
            return Err(to_error(MoveError::GameOver));
        }
        if self.moves.len() >= MAX_MOVES {
            return Err(to_error(MoveError::GameTooLong(MAX_MOVES)));
        }
        let (keyword, seat_text) = token
            .split_once(':')
            .map_or((token, None), |(keyword, seat_text)| (keyword, Some(seat_text)));
        if let Some(keyword) = [RESIGN_TOKEN, TIMEOUT_TOKEN]
            .into_iter()
            .find(|candidate| candidate.eq_ignore_ascii_case(keyword))
        {
            let create_seat_error = || to_error(MoveError::InvalidResigningSeat);
            self.resign(
                self.find_resigning_seat(seat_text).ok_or_else(create_seat_error)?,
                keyword,
            );
            return Ok(());
        }
        if token.eq_ignore_ascii_case(DRAW_TOKEN) {
            self.agree_to_draw();
            return Ok(());
        }
        let actions =
            token::parse_token(&self.last_complete_position(), token).map_err(to_error)?;
        self.rewind(self.moves.len());
        for action in actions {
            self.apply_action(action);
        }
        Ok(())
    }

    /// Plays `tokens`, stopping at the first error.
    #[doc(hidden)]
    pub fn play_tokens(&mut self, tokens: &[String]) -> Result<(), Error> {
        tokens.iter().try_for_each(|token| self.play(token))
    }

    /// Undoes the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let last_move = self.moves.last()?.clone();
        self.rewind(self.moves.len() - 1);
        Some(last_move)
    }

    /// Returns to the position after `move_count` moves, discarding any partial move.
    pub fn rewind(&mut self, move_count: usize) {
        if move_count < self.moves.len() {
            self.outcome_override = None;
            self.moves.truncate(move_count);
            self.first_secret_index.take_if(|index| *index >= move_count);
        }
        let retained_step_count = self.step_count_after(self.moves.len());
        let removed_positions = (retained_step_count + 1..=self.history.step_count())
            .map(|step| self.history.position_at(step));
        for hash in removed_positions.filter_map(|position| position.repetition_hash()) {
            self.repetition_counts
                .entry(hash)
                .and_modify(|occurrence_count| *occurrence_count -= 1);
        }
        self.history.truncate(retained_step_count);
        self.partial_token.clear();
    }

    /// For each move, the number of the round that it opens, if it opens one.
    pub(crate) fn round_numbers(&self) -> impl Iterator<Item = Option<usize>> {
        let (mut round, mut previous_seat) = (0, None::<Seat>);
        self.moves().iter().map(move |played_move| {
            let seat = played_move.seat().filter(|_| played_move.kind == MoveKind::Play)?;
            let is_round_start =
                previous_seat.replace(seat).is_none_or(|previous_seat| seat < previous_seat);
            round += usize::from(is_round_start);
            is_round_start.then_some(round)
        })
    }

    pub(crate) fn current_position(&self) -> &Rc<dyn DynPosition> {
        self.history.current_position()
    }

    /// The position after the last complete move.
    pub(crate) fn last_complete_position(&self) -> Rc<dyn DynPosition> {
        self.history.position_at(self.step_count_after(self.moves.len()))
    }

    /// The number of history steps in the first `move_count` moves.
    pub(crate) fn step_count_after(&self, move_count: usize) -> usize {
        move_count.checked_sub(1).map_or(0, |last_index| self.moves[last_index].end_step)
    }

    /// Applies the action at index `action` in the current position's list.
    pub(crate) fn apply_action(&mut self, action: usize) {
        let previous_position = self.current_position().clone();
        let next_position = previous_position.apply_action(action, &mut EffectSink::disabled());
        self.partial_token += &previous_position.format_action(action);
        if !next_position.is_mid_move() {
            let (seat, kind) = match previous_position.turn().seat() {
                _ if action >= previous_position.legal_action_count() => {
                    (None, MoveKind::ManualEvent)
                }
                None => (None, MoveKind::Chance),
                seat => (seat, MoveKind::Play),
            };
            let token = std::mem::take(&mut self.partial_token);
            let (secret_owner, end_step) =
                (previous_position.secret_owner(action), self.history.step_count() + 1);
            self.first_secret_index =
                self.first_secret_index.or(secret_owner.map(|_| self.moves.len()));
            self.moves.push(Move { token, seat, kind, secret_owner, end_step });
        }
        self.push_step(Step::Action(action), next_position);
    }

    fn push_step(&mut self, step: Step, next_position: Rc<dyn DynPosition>) {
        if let Some(hash) = next_position.repetition_hash() {
            let occurrence_count = self.repetition_counts.entry(hash).or_default();
            *occurrence_count += 1;
            if *occurrence_count >= 3
                && next_position.turn().outcome().is_none_or(|outcome| outcome.ending.is_limit)
            {
                self.outcome_override = Some(Outcome::draw(&Ending::REPETITION));
            }
        }
        self.history.push(step, next_position);
    }
}

fn parse_position(
    default_start: &dyn DynPosition,
    text: &str,
) -> Result<Rc<dyn DynPosition>, SetupError> {
    let setup =
        default_start.parse_standard_setup(text.trim()).unwrap_or_else(|| text.parse::<Setup>())?;
    setup.validate_fields(default_start.setup_fields())?;
    // Try the exact letter case first, and report its error if no other case is valid.
    default_start.position_from_setup(&setup).or_else(|error| {
        setup
            .iter_case_variants()
            .find_map(|case_variant| default_start.position_from_setup(&case_variant).ok())
            .ok_or(error)
    })
}
