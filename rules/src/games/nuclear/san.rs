//! Standard algebraic notation (SAN): strict formatting, and lenient parsing of the forms found in
//! real files.

use super::Nuclear;
use super::rules::Position;
use crate::common::chess::bits::{FILE_A, bit, cells, has_cell};
use crate::common::chess::{Board, GRID, Move, Role, art, bits};
use crate::game::{MoveError, Notation};
use crate::geometry::Cell;

/// The constraints that a SAN string puts on a move.
struct MovePattern {
    /// `None` only if the full origin square is given, as in `g1f3`.
    role: Option<Role>,
    origins: u64,
    to: Cell,
    promotion: Option<Role>,
}

impl Nuclear {
    pub(super) fn to_san(&self, position: &Position, chess_move: Move) -> String {
        let next_position = self.compute_next_position(position, chess_move);
        let check_suffix = match next_position.is_check {
            true if next_position.is_mate() => "#",
            true => "+",
            false => "",
        };
        if chess_move.castling_rook_move().is_some() {
            return [if chess_move.to > chess_move.from { "O-O" } else { "O-O-O" }, check_suffix]
                .concat();
        }
        let Move { role, from, to, .. } = chess_move;
        let is_capture = position.board.captured_cell(chess_move).is_some();
        let ambiguous_pieces = position.board.by_seat_and_role(position.seat, role) ^ bit(from);
        let ambiguous_pieces = bits::filter_cells(ambiguous_pieces, |other_cell| {
            has_cell(self.compute_legal_targets(position, role, other_cell), to)
        });
        let square_name = GRID.format_cell(from);
        let origin = match role {
            Role::Pawn => &square_name[..is_capture.into()],
            _ if ambiguous_pieces == 0 => "",
            _ if ambiguous_pieces & FILE_A << GRID.file(from) == 0 => &square_name[..1],
            _ if ambiguous_pieces & bits::rank(GRID.rank(from)) == 0 => &square_name[1..],
            _ => &square_name,
        };
        let letter = if role == Role::Pawn { "" } else { role.code() };
        let capture_mark = if is_capture { "x" } else { "" };
        [
            letter,
            origin,
            capture_mark,
            &GRID.format_cell(to),
            &chess_move.promotion_suffix(),
            check_suffix,
        ]
        .concat()
    }

    /// `None` if `text` does not have the syntax of a move.
    pub(super) fn parse_san(
        &self,
        position: &Position,
        text: &str,
    ) -> Option<Result<Move, MoveError>> {
        let text = normalise_san(text);
        if let Some(castling_pattern) = parse_castling(&text, position) {
            return Some(self.resolve_pattern(position, &castling_pattern));
        }
        if text == "pass" {
            return Some(Err(MoveError::NullMove));
        }
        // Only `b` is ambiguous (bishop or file). Its case decides, unless no such piece can reach
        // the destination.
        let lowercase_text = text.to_ascii_lowercase();
        let piece_pattern = lowercase_text.split_at_checked(1).and_then(|(letter, suffix)| {
            parse_pattern(Some(Role::from_letter(letter.as_bytes()[0])?), suffix)
        });
        let pawn_pattern = parse_pattern(None, &lowercase_text);
        let [preferred_pattern, fallback_pattern] = match text.as_bytes() {
            // `Bc3` is never a pawn capture.
            [b'B', b'a'..=b'h', _] => [piece_pattern, None],
            [b'B', ..] => [piece_pattern, pawn_pattern],
            _ => [pawn_pattern, piece_pattern],
        };
        let is_possible = |pattern: &&MovePattern| pattern.find_origin_cells(position) != 0;
        let list_patterns = || preferred_pattern.iter().chain(&fallback_pattern);
        let possible_pattern = list_patterns().find(is_possible);
        if let Some(letter) = find_foreign_letter(position, &text, possible_pattern) {
            return Some(Err(MoveError::InvalidNotation(format!(
                "The letter {letter} is not an English piece's. Write K, Q, R, B or N, and a pawn's file as a small letter."
            ))));
        }
        Some(self.resolve_pattern(position, possible_pattern.or(list_patterns().next())?))
    }

    fn resolve_pattern(
        &self,
        position: &Position,
        pattern: &MovePattern,
    ) -> Result<Move, MoveError> {
        let (origin_cells, to) = (pattern.find_origin_cells(position), pattern.to);
        let mut moves = Vec::new();
        for from in cells(origin_cells) {
            let Some(role) = position.board.role_at(from) else { continue };
            let target = self.compute_legal_targets(position, role, from) & bit(to);
            Move::for_each_target(role, from, target, |legal_move| moves.push(legal_move));
        }
        let Some(&first_move) = moves.first() else {
            let has_exact_origin = pattern.origins.is_power_of_two();
            let matching_pieces = if has_exact_origin {
                pattern.origins
            } else {
                pattern.find_matching_pieces(position)
            };
            let intended_cell = bits::first_cell(if matching_pieces.is_power_of_two() {
                matching_pieces
            } else {
                origin_cells
            });
            let reason =
                intended_cell.and_then(|from| self.illegal_move_reason(position, from, Some(to)));
            return Err(MoveError::RuleViolation(reason.unwrap_or_else(|| {
                let (seat_name, role_name) =
                    (art::get_seat_name(position.seat), pattern.role.map_or("piece", Role::name));
                format!(
                    "{seat_name} has no such {role_name} that can go to {}.",
                    GRID.format_cell(to)
                )
            })));
        };
        if let Some(&second_move) =
            moves.iter().find(|legal_move| legal_move.from != first_move.from)
        {
            let (first_san, second_san) =
                (self.to_san(position, first_move), self.to_san(position, second_move));
            return Err(MoveError::Ambiguous { first: first_san, second: second_san, advice: "" });
        }
        moves.into_iter().find(|legal_move| legal_move.promotion == pattern.promotion).ok_or_else(
            || match first_move.promotion {
                Some(_) => MoveError::InvalidNotation(
                    "Say what the pawn becomes: =Q, =R, =B or =N.".into(),
                ),
                None => MoveError::RuleViolation(
                    "Only a pawn that reaches the last rank is promoted.".into(),
                ),
            },
        )
    }
}

impl MovePattern {
    /// The mover's pieces that match `role` and `origins`.
    fn find_matching_pieces(&self, Position { board, seat, .. }: &Position) -> u64 {
        self.origins
            & self.role.map_or(board.sides[*seat], |role| board.by_seat_and_role(*seat, role))
    }

    /// The matching pieces with a pseudo-legal move to `to`. `Kg1` is not castling.
    fn find_origin_cells(&self, position: &Position) -> u64 {
        let can_reach = |from, role| {
            let is_castling = Move::new(role, from, self.to).castling_rook_move().is_some();
            has_cell(
                position.board.compute_pseudo_legal_targets(role, position.seat, from),
                self.to,
            ) && (!is_castling || self.origins.is_power_of_two())
        };
        cells(self.find_matching_pieces(position))
            .filter(|&from| position.board.role_at(from).is_some_and(|role| can_reach(from, role)))
            .map(bit)
            .sum()
    }
}

/// Strips annotations and separators, and replaces figurines with letters.
fn normalise_san(text: &str) -> String {
    let is_annotation = |letter: char| "+#!?†‡. ".contains(letter);
    let mut text = text.trim_end_matches(is_annotation);
    for suffix in ["e.p", "ep", "E.P", "EP"] {
        text = text.strip_suffix(suffix).unwrap_or(text).trim_end_matches(is_annotation);
    }
    let normalise_char = |letter: char| match letter {
        '♔'..='♟' => Some(char::from(b"KQRBNP"[(letter as usize - '♔' as usize) % 6])),
        'X' | ':' | '×' => Some('x'),
        '-' | '–' | '—' | '=' | '(' | ')' | '/' => None,
        _ => Some(letter),
    };
    text.chars().filter_map(normalise_char).collect()
}

/// Piece letters of other languages that could also start a pawn move.
const FOREIGN_PIECES: [(char, Role); 8] = [
    ('A', Role::Bishop),
    ('C', Role::Knight),
    ('D', Role::Queen),
    ('F', Role::Bishop),
    ('G', Role::Bishop),
    ('H', Role::Queen),
    ('H', Role::Knight),
    ('P', Role::Knight),
];

/// The non-English piece letter in `text`, unless `text` can only be a pawn move.
fn find_foreign_letter(
    position: &Position,
    text: &str,
    possible_pattern: Option<&MovePattern>,
) -> Option<char> {
    let (first_char, last_char) = (text.chars().next()?, text.chars().last()?);
    let is_foreign = |letter: char| {
        letter.is_alphabetic() && !letter.is_ascii_lowercase() && !"KQRBN".contains(letter)
    };
    let (prefix, suffix) = text.split_at(first_char.len_utf8());
    let Some(pattern) = possible_pattern else {
        let is_square = |pair: &[u8]| matches!(pair, [b'a'..=b'h', b'1'..=b'8']);
        let is_move = suffix.as_bytes().windows(2).any(is_square) || !prefix.is_ascii();
        let is_foreign_promotion =
            is_foreign(last_char) && text.strip_suffix(last_char)?.ends_with(['1', '8']);
        return if is_foreign_promotion {
            Some(last_char)
        } else {
            (is_move && is_foreign(first_char)).then_some(first_char)
        };
    };
    let is_foreign_move = |&(letter, role): &(char, Role)| {
        letter == first_char
            && parse_pattern(Some(role), suffix)
                .is_some_and(|piece_pattern| piece_pattern.find_origin_cells(position) != 0)
    };
    (pattern.promotion.is_none() && FOREIGN_PIECES.iter().any(is_foreign_move))
        .then_some(first_char)
}

/// `O-O`, or the king's move onto its own rook, as engines write it.
fn parse_castling(text: &str, Position { board, seat, .. }: &Position) -> Option<MovePattern> {
    let king = Board::START.king(*seat)?;
    let parse_king_to_rook = || {
        let text = text.to_ascii_lowercase();
        let (from, to) = text.trim_start_matches('k').split_at_checked(2)?;
        let to = GRID.parse_cell(to.trim_start_matches('x'))?;
        let rooks = board.by_seat_and_role(*seat, Role::Rook)
            & Board::START.by_seat_and_role(*seat, Role::Rook);
        (GRID.parse_cell(from) == Some(king)
            && board.king(*seat) == Some(king)
            && has_cell(rooks, to))
        .then_some(to > king)
    };
    let is_kingside = match text.len() {
        2 | 3 if text.bytes().all(|letter| b"Oo0".contains(&letter)) => text.len() == 2,
        _ => parse_king_to_rook()?,
    };
    let to = Cell(if is_kingside { king.0 + 2 } else { king.0 - 2 });
    Some(MovePattern { role: Some(Role::King), origins: bit(king), to, promotion: None })
}

/// Parses the lower-case text after any piece letter: `e4`, `bxc3`, `g1f3`, `e8q`.
fn parse_pattern(role: Option<Role>, text: &str) -> Option<MovePattern> {
    let text = text.strip_suffix('x').unwrap_or(text);
    let promotion = text.bytes().last().and_then(Role::from_letter);
    let text = &text[..text.len() - usize::from(promotion.is_some())];
    let (origin, to) = text.split_at_checked(text.len().checked_sub(2)?)?;
    let to = GRID.parse_cell(to)?;
    let is_pawn = role.is_none_or(|role| role == Role::Pawn);
    let destination_file = FILE_A << GRID.file(to);
    let origin = origin.strip_suffix('x').unwrap_or(origin);
    let origins = match *origin.as_bytes() {
        [] if is_pawn && !text.contains('x') => destination_file,
        [] if role.is_some() => !0,
        [file @ b'a'..=b'h'] if is_pawn => FILE_A << (file - b'a') & !destination_file,
        [file @ b'a'..=b'h'] => FILE_A << (file - b'a'),
        [rank @ b'1'..=b'8'] if role.is_some() => bits::rank(rank - b'1'),
        _ => {
            return Some(MovePattern {
                role,
                origins: bit(GRID.parse_cell(origin)?),
                to,
                promotion,
            });
        }
    };
    Some(MovePattern { role: role.or(Some(Role::Pawn)), origins, to, promotion })
}
