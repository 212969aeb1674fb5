//! Parsing and formatting of board codes and position text.

use super::deck::{CARDS, Card, PIECES_PER_SEAT, Planet};
use super::position::{Board, Phase, Position};
use super::squares::{
    DARK_SQUARES, Edge, GRID, HOME_RANKS, bit, cells, has_cell, orthogonal_neighbours,
};
use super::{AlienCheckers, SEAT_NAMES, SEATS};
use crate::error::quote_input;
use crate::game::{EffectSink, Seat, Setup, SetupError};
use crate::geometry::Cell;

impl Board {
    fn format_cell_code(&self, cell: Cell) -> String {
        let is_cell_in = |bitboard| has_cell(bitboard, cell);
        let Some(seat) = self.owner(cell) else {
            let terrain_code = if is_cell_in(self.fire) { "fire" } else { "water" };
            return if is_cell_in(self.monolith) { "monolith" } else { terrain_code }.into();
        };
        let rank = ['P', 'K', 'E'][usize::from(self.stack_height(cell) - 1)];
        let token_suffixes =
            [(self.hippos, 'h'), (self.rings, 'r'), (self.snookles, 's'), (self.water, '~')];
        let mut code = format!("{seat}{rank}");
        code.extend(
            token_suffixes
                .into_iter()
                .filter(|&(bitboard, _)| is_cell_in(bitboard))
                .map(|(_, suffix)| suffix),
        );
        code
    }

    /// Places the content of `code` on the empty `cell`. Returns `None` if `code` is invalid.
    pub fn place_from_code(&mut self, cell: Cell, code: &str) -> Option<()> {
        let (cell_mask, code) = (bit(cell), code.to_ascii_lowercase());
        match &*code {
            "fire" => self.fire |= cell_mask,
            "water" => self.water |= cell_mask,
            "monolith" => self.monolith |= cell_mask,
            _ => {
                let [seat @ (b'1' | b'2'), rank @ (b'p' | b'k' | b'e'), suffixes @ ..] =
                    code.as_bytes()
                else {
                    return None;
                };
                self.sides[usize::from(seat - b'1')] |= cell_mask;
                self.kings |= if *rank == b'p' { 0 } else { cell_mask };
                self.emperors |= if *rank == b'e' { cell_mask } else { 0 };
                let mut suffixes = suffixes;
                let Self { hippos, rings, snookles, water, .. } = self;
                for (bitboard, suffix) in
                    [(hippos, b"h"), (rings, b"r"), (snookles, b"s"), (water, b"~")]
                {
                    if let Some(remaining_suffixes) = suffixes.strip_prefix(suffix) {
                        (*bitboard, suffixes) = (*bitboard | cell_mask, remaining_suffixes);
                    }
                }
                return suffixes.is_empty().then_some(());
            }
        }
        Some(())
    }
}

impl AlienCheckers {
    pub(super) fn serialize_position(&self, position: &Position) -> Setup {
        let (board, mut setup) = (&position.board, Setup::with_turn(position.seat));
        if self.has_cards {
            let deck = &position.deck;
            let create_flag_values = |value, is_set: bool| Vec::from_iter(is_set.then_some(value));
            let mut played_ids = Vec::new();
            for spec in &CARDS {
                played_ids.resize(
                    played_ids.len() + usize::from(deck.count_played_copies(spec.card)),
                    spec.id,
                );
            }
            for (key, values) in [
                ("phase", create_flag_values("card", position.phase == Phase::Card)),
                (
                    "planets",
                    position.planets.iter().flatten().map(|planet| planet.spec().id).collect(),
                ),
                ("cards", deck.face_up_cards().map(|card| card.spec().id).collect()),
                ("played", played_ids),
                ("rotated", create_flag_values("yes", position.is_rotated)),
                ("captured", create_flag_values("yes", !position.is_quiet)),
            ] {
                if !values.is_empty() {
                    setup.set_field(key, values.join(","));
                }
            }
            if position.spare_counts != SEATS.map(|seat| count_off_board_pieces(board, seat)) {
                setup.set_list_field("spares", position.spare_counts);
            }
        }
        setup.set_quiet_turns(position.quiet_turn_count);
        setup.board = cells(!board.vacant_squares())
            .map(|cell| (GRID.format_cell(cell), board.format_cell_code(cell)))
            .collect();
        for seat in SEATS {
            for edge in Edge::iter_all().filter(|&edge| board.walls[seat].contains(edge)) {
                setup.board.push((edge.name(), seat.to_string()));
            }
        }
        setup
    }

    pub(super) fn parse_position(&self, setup: &Setup) -> Result<Position, SetupError> {
        let mut position = Position::from_board(self.parse_board(setup)?, &self.deck_config);
        position.seat = setup.parse_turn(2)?;
        position.quiet_turn_count = setup.parse_quiet_turns()?;
        if self.has_cards {
            self.parse_card_fields(setup, &mut position)?;
            validate_tokens(&position)?;
            parse_spares(setup, &mut position)?;
            self.crown_and_detect_win(&mut position, &mut EffectSink::disabled());
        } else {
            validate_plain_setup(setup, &position.board)?;
        }
        // Antimatter can leave the board empty, but only in the card phase.
        if position.phase == Phase::Checker && position.board.checkers() == 0 {
            return Err(SetupError::MissingPiece("checker"));
        }
        if position.phase == Phase::Checker && position.outcome.is_none() {
            self.detect_turn_start_ending(&mut position);
        }
        Ok(position)
    }

    /// Whether the options allow `code`: plain checkers has only pawns and kings.
    pub(super) fn is_code_allowed(&self, code: &str) -> bool {
        self.has_cards || matches!(code.as_bytes(), [_, b'P' | b'K' | b'p' | b'k'])
    }

    fn parse_board(&self, setup: &Setup) -> Result<Board, SetupError> {
        let mut board = Board::default();
        for (name, code) in &setup.board {
            let placement = match (GRID.parse_cell(name), || Edge::from_name(name)) {
                (Some(cell), _) => board.place_from_code(cell, code),
                (None, parse_edge) => {
                    let edge =
                        parse_edge().ok_or_else(|| SetupError::UnknownLocation(name.clone()))?;
                    Seat::parse(code, 2).map(|seat| board.walls[seat].insert(edge))
                }
            };
            if placement.is_none() || !self.is_code_allowed(code) {
                return Err(SetupError::InvalidCode { code: code.clone(), location: name.clone() });
            }
        }
        Ok(board)
    }

    fn parse_card_fields(&self, setup: &Setup, position: &mut Position) -> Result<(), SetupError> {
        let parse_flag = |key, expected_value| match setup.field(key) {
            Some(value) if !value.eq_ignore_ascii_case(expected_value) => {
                Err(setup.create_invalid_value_error(key))
            }
            value => Ok(value.is_some()),
        };
        let split_field = |key| setup.field(key).unwrap_or_default().split_terminator(',');
        position.phase = if parse_flag("phase", "card")? { Phase::Card } else { Phase::Checker };
        position.is_rotated = parse_flag("rotated", "yes")?;
        position.is_quiet = !parse_flag("captured", "yes")?;
        for id in split_field("planets") {
            let is_available = |&planet: &Planet| {
                self.deck_config.count_remaining_planets(planet, position.planets[0]) > 0
            };
            let planet = Planet::from_id(id).filter(is_available);
            if planet.is_none() || position.planets[1].is_some() {
                return Err(setup.create_invalid_value_error_with_reason(
                    "planets",
                    ": it takes two different planets of the game's",
                ));
            }
            position.planets[position.next_planet_seat().index()] = planet;
        }
        let max_face_up_count = self.required_face_up_count(position.phase);
        if split_field("cards").count() > max_face_up_count {
            return Err(setup.create_invalid_value_error_with_reason(
                "cards",
                &format!(": at most {max_face_up_count} can be face up now"),
            ));
        }
        for key in ["cards", "played"] {
            for id in split_field(key) {
                let card = Card::from_id(id).ok_or_else(|| {
                    SetupError::RuleViolation(format!("there is no card {}", quote_input(id)))
                })?;
                let mut remaining_deck = position.deck;
                remaining_deck.discard_card(card).ok_or_else(|| {
                    create_too_many_error(card, "cards", position.deck.total_count(card))
                })?;
                match key {
                    "cards" => position.deck.draw_card(card),
                    _ => position.deck = remaining_deck,
                }
            }
        }
        Ok(())
    }
}

fn create_too_many_error(card: Card, noun: &str, max_count: u8) -> SetupError {
    SetupError::RuleViolation(format!(
        "there are too many {} {noun}: the game has {max_count}",
        card.spec().name
    ))
}

/// Returns an error that names the first of `squares`, unless it is empty.
fn ensure_no_squares(squares: u64, message: &str) -> Result<(), SetupError> {
    cells(squares).next().map_or(Ok(()), |cell| {
        Err(SetupError::RuleViolation(format!("{} {message}", GRID.format_cell(cell))))
    })
}

fn count_off_board_pieces(board: &Board, seat: Seat) -> u8 {
    PIECES_PER_SEAT.saturating_sub(board.count_pieces(seat))
}

fn validate_tokens(position: &Position) -> Result<(), SetupError> {
    let board = &position.board;
    ensure_no_squares(board.hippos & board.snookles, "has both a hippo and a Snookle")?;
    ensure_no_squares(board.water & board.checkers() & !board.kings, "has a pawn in water")?;
    ensure_no_squares(
        (board.fire | board.water) & !position.dark_squares(),
        "is light, so holds no fire or water",
    )?;
    let is_monolith_connected = orthogonal_neighbours(board.monolith) & board.monolith != 0;
    if board.monolith != 0 && (board.monolith.count_ones() != 2 || !is_monolith_connected) {
        return Err(SetupError::RuleViolation(
            "the Monolith takes exactly two squares that share a side".into(),
        ));
    }
    for spec in &CARDS {
        let token_count = match spec.card {
            Card::Walls => board.walls[0].edge_count().max(board.walls[1].edge_count()),
            card => position.token_squares(card).count_ones(),
        };
        if token_count > spec.max_tokens.into() {
            let noun = if spec.card == Card::Walls { "of one colour" } else { "tokens" };
            return Err(create_too_many_error(spec.card, noun, spec.max_tokens));
        }
    }
    Ok(())
}

/// Without a `spares` field, every piece that is not on the board is a spare.
fn parse_spares(setup: &Setup, position: &mut Position) -> Result<(), SetupError> {
    let spare_counts = setup.parse_numbers("spares", 2, PIECES_PER_SEAT.into())?;
    for seat in SEATS {
        let board = &position.board;
        let spare_count = spare_counts
            .as_ref()
            .map_or(count_off_board_pieces(board, seat), |counts| counts[seat.index()] as u8);
        if board.count_pieces(seat) + spare_count > PIECES_PER_SEAT {
            return Err(SetupError::InvalidSeatState(
                SEAT_NAMES[seat],
                "has more than 12 pieces, counting spares, two for a king and three for an emperor",
            ));
        }
        position.spare_counts[seat] = spare_count;
    }
    Ok(())
}

fn validate_plain_setup(setup: &Setup, board: &Board) -> Result<(), SetupError> {
    if let Some((key, _)) = setup.fields.iter().find(|(key, _)| key != "turn" && key != "quiet") {
        return Err(SetupError::RuleViolation(format!("{key} has no meaning with cards=off")));
    }
    ensure_no_squares(board.checkers() & !DARK_SQUARES, "is light, so holds no checker")?;
    for seat in SEATS {
        let uncrowned_pawns = board.sides[seat] & HOME_RANKS[seat.opponent()] & !board.kings;
        ensure_no_squares(uncrowned_pawns, "has a pawn that would have been crowned")?;
        if board.sides[seat].count_ones() > PIECES_PER_SEAT.into() {
            return Err(SetupError::TooManyPieces {
                seat: SEAT_NAMES[seat],
                limit: "12 checkers".into(),
            });
        }
    }
    Ok(())
}
