//! Records that name no game: ordinary PGN, and English PDN.

use super::{Record, is_one_of};
use crate::catalogue::{CHESS, DRAUGHTS, StandardGame};
use crate::error::{Error, quote_input};
use crate::game::Seat;
use crate::session::Session;
use crate::text::word::strip_numbered_move;

/// The `Variant` tag values for the two games, without spaces and punctuation.
const CHESS_NAMES: [&str; 14] = [
    "",
    "Standard",
    "Normal",
    "Regular",
    "Classic",
    "Classical",
    "Orthodox",
    "Chess",
    "StandardChess",
    "FromPosition",
    "Position",
    "SetUp",
    "Odds",
    "OddsChess",
];
const DRAUGHTS_NAMES: [&str; 7] = [
    "English",
    "American",
    "Checkers",
    "EnglishDraughts",
    "EnglishCheckers",
    "AmericanCheckers",
    "StraightCheckers",
];

impl Record {
    /// Detects the standard game from the tags and the first move.
    pub(super) fn detect_standard_game(&self) -> Result<StandardGame, Error> {
        let create_tag_error = |tag, reason: &str| Err(self.create_tag_error(tag, reason));
        let reject_draughts_variant = |tag, evidence: &str| {
            let reason = "this is another kind of draughts";
            create_tag_error(
                tag,
                &format!("{reason} ({evidence}); only English draughts, GameType 21, can be read"),
            )
        };
        if let Some(tag) = ["Options", "Position"].into_iter().find(|tag| self.tag(tag).is_some()) {
            return create_tag_error(tag, "the record needs a Game tag that names its game");
        }
        let position = self.read_setup_tag("FEN");
        if position.is_none() && self.read_setup_tag("SetUp").is_some_and(|flag| flag == "1") {
            return create_tag_error(
                "SetUp",
                "the game starts from a set-up position, but has no FEN tag",
            );
        }
        let mut declared_game = None;
        if let Some(game_type) = self.read_setup_tag("GameType") {
            declared_game =
                match game_type.split(',').next().unwrap_or_default().trim().parse::<usize>() {
                    Ok(21) => Some(DRAUGHTS),
                    Ok(0) => Some(CHESS),
                    Ok(number) => {
                        return reject_draughts_variant("GameType", &format!("GameType {number}"));
                    }
                    Err(_) => {
                        return reject_draughts_variant(
                            "GameType",
                            &format!("GameType {}", quote_input(&game_type)),
                        );
                    }
                };
        }
        let variant = self.read_setup_tag("Variant").unwrap_or_default();
        let name = variant.replace([' ', '-', '_', '?'], "");
        if is_one_of(&name, &DRAUGHTS_NAMES) {
            declared_game = declared_game.or(Some(DRAUGHTS));
        } else if !is_one_of(&name, &CHESS_NAMES) {
            let reason =
                format!("the rules of the variant {} are not known here", quote_input(&variant));
            return create_tag_error("Variant", &reason);
        }
        let inferred_game = position
            .map(|fen| if fen.contains(':') && !fen.contains('/') { DRAUGHTS } else { CHESS });
        if let Some(standard_game) = declared_game.or(inferred_game) {
            return Ok(standard_game);
        }
        let Some(first_move) = self.main_line_move(0) else { return Ok(CHESS) };
        if let Some(number @ 2..) = first_move.number {
            let reason =
                format!("the moves start at number {number}, and no FEN tag says from where");
            return Err(Error::Record(reason).with_line(first_move.source_line));
        }
        match (strip_numbered_move(&first_move.token), first_move.token.as_bytes()) {
            (None, _) => Ok(CHESS),
            // Only a larger board has men that start the game from these squares.
            (_, [b'3', b'1'..=b'5', ..]) => reject_draughts_variant(
                "",
                &format!("it opens with {}", quote_input(&first_move.token)),
            )
            .map_err(|error| error.with_line(first_move.source_line)),
            _ => Ok(DRAUGHTS),
        }
    }

    /// Completes a chess FEN that has no side to move, inferring it from the first move.
    pub(super) fn add_side_to_move(&self, fen: &str) -> Result<String, Error> {
        let first_move = self.main_line_move(0);
        let is_legal_for = |side: &&str| {
            let start_session =
                Session::from_position(CHESS.game_id, CHESS.options, &format!("{fen} {side}"));
            start_session.is_ok_and(|mut session| {
                first_move.is_none_or(|first_move| session.play(&first_move.token).is_ok())
            })
        };
        let is_numbered = first_move.is_some_and(|first_move| first_move.number.is_some());
        let side = match Vec::from_iter(["w", "b"].into_iter().filter(is_legal_for))[..] {
            _ if self.starts_with_second_seat => "b",
            // In this project's position format, the seat to move is optional.
            _ if is_numbered || self.tag("Game").is_some() => "w",
            [] => "w",
            [only_side] => only_side,
            _ => {
                return Err(
                    self.create_tag_error("FEN", "the FEN names no side to move: add w or b")
                );
            }
        };
        Ok(format!("{fen} {side}"))
    }

    /// Why the chess move at `index` is ambiguous or misnumbered, though it may be legal.
    pub(super) fn find_ambiguity(&self, session: &Session, index: usize) -> Option<&'static str> {
        let node = self.main_line_move(index).filter(|_| session.game().id == CHESS.game_id)?;
        let is_white_to_move = session.turn().seat()? == Seat::FIRST;
        let is_legal_in = |position: &str, token: &str| {
            let trial_session = Session::from_position(CHESS.game_id, &session.options(), position);
            trial_session.is_ok_and(|mut trial_session| trial_session.play(token).is_ok())
        };
        if index == 0 && is_white_to_move && self.starts_with_second_seat {
            Some("It is numbered as Black's move, but White is the side to move.")
        } else if index > 0
            && !is_white_to_move
            && node.number.is_some()
            && self.tag("Game").is_none()
        {
            is_legal_in(&session.position().replace("turn=2", "turn=1"), &node.token)
                .then_some("It is numbered as White's move, so Black's move before it is missing.")
        } else if node.number.is_none() && self.moves_after_lone_n.binary_search(&index).is_ok() {
            is_legal_in(&session.position(), &format!("N{}", node.token))
                .then_some("It is ambiguous: the N before it could be a knight, or mark a novelty.")
        } else {
            None
        }
    }

    pub(super) fn create_tag_error(&self, tag: &str, reason: &str) -> Error {
        Error::Record(reason.into()).with_line(self.tag_line(tag))
    }
}
