//! Forsyth–Edwards Notation.

use super::rules::Position;
use crate::common::chess::bits::bit;
use crate::common::chess::{Board, GRID, Role, bits, text};
use crate::error::quote_input;
use crate::game::{Seat, Setup, SetupError};

pub fn format_fen(
    Position { board, seat, quiet_turn_count, .. }: &Position,
    fullmove_number: usize,
) -> String {
    let mut text = String::new();
    for rank in (0..8).rev() {
        for cell in (0..8).map(|file| GRID.cell_at(file, rank)) {
            match (board.role_at(cell), text.bytes().last()) {
                (Some(role), _) if board.seat_at(cell) == Some(Seat::FIRST) => text += role.code(),
                (Some(role), _) => text += &role.code().to_ascii_lowercase(),
                (None, Some(empty_count_digit @ b'1'..=b'7')) => {
                    text.pop();
                    text.push((empty_count_digit + 1).into());
                }
                (None, _) => text.push('1'),
            }
        }
        text.push(if rank == 0 { ' ' } else { '/' });
    }
    let (side_to_move, castling) =
        (["w", "b"][seat.index()], text::format_castling_rights(board.castling_rights));
    let en_passant =
        bits::first_cell(board.en_passant).map_or("-".into(), |cell| GRID.format_cell(cell));
    text + &format!("{side_to_move} {castling} {en_passant} {quiet_turn_count} {fullmove_number}")
}

/// `None` if `text` is not FEN. Any field after the placement may be missing, and EPD operations
/// may follow.
pub fn parse_fen(text: &str) -> Option<Result<Setup, SetupError>> {
    let mut fields = text.split_whitespace();
    let placement =
        fields.next().filter(|placement| placement.contains('/') && !placement.contains('='))?;
    Some(
        parse_placement(placement)
            .and_then(|(board, setup)| parse_fields(&board, setup, &Vec::from_iter(fields))),
    )
}

/// Position editors emit castling and en passant rights that the placement rules out. No move could
/// use them, so they are dropped.
fn parse_fields(board: &Board, mut setup: Setup, fields: &[&str]) -> Result<Setup, SetupError> {
    let is_number = |field: &&str| field.parse::<u32>().is_ok();
    let mut fields = fields.iter().copied().peekable();
    let seat = match fields.next().unwrap_or("w") {
        "w" | "W" => Seat::FIRST,
        "b" | "B" => Seat::SECOND,
        invalid_field => {
            return Err(SetupError::InvalidFen(format!(
                "a FEN's side to move is w or b, not {}",
                quote_input(invalid_field)
            )));
        }
    };
    setup.set_field("turn", seat);
    if let Some(letters) =
        fields.next_if(|field| !field.ends_with(|last_char: char| last_char.is_ascii_digit()))
    {
        // Some programs name the rooks' files.
        let standard_letters =
            letters.replace('H', "K").replace('A', "Q").replace('h', "k").replace('a', "q");
        let rights = text::parse_castling_rights(&standard_letters.replace('-', ""));
        let valid_letters = rights
            .map(|rights| text::format_castling_rights(rights & board.rooks_on_start_squares()));
        setup.set_field("castling", valid_letters.as_deref().unwrap_or(letters));
    }
    if let Some(square_name) = fields.next_if(|field| !is_number(field))
        && GRID
            .parse_cell(square_name)
            .is_none_or(|cell| board.is_valid_en_passant(seat, bit(cell)))
    {
        setup.set_field("passant", square_name);
    }
    if let Some(quiet_turn_count) = fields.next_if(is_number) {
        setup.set_field("quiet", quiet_turn_count);
    }
    fields.next_if(is_number);
    match Vec::from_iter(fields.skip_while(|&field| field == "-"))[..] {
        [extra_field, ref remaining_fields @ ..]
            if !remaining_fields.last().unwrap_or(&extra_field).ends_with(';') =>
        {
            Err(SetupError::InvalidFen(format!(
                "a FEN ends with its move number, not {}",
                quote_input(extra_field)
            )))
        }
        _ => Ok(setup),
    }
}

fn parse_placement(placement: &str) -> Result<(Board, Setup), SetupError> {
    if placement.split('/').count() != 8 {
        return Err(SetupError::InvalidFen("a FEN has eight ranks".into()));
    }
    let (mut board, mut setup) = (Board::default(), Setup::default());
    for (row, rank) in placement.split('/').zip((0..8).rev()) {
        let format_error = || format!("{} is not a rank of eight squares in FEN", quote_input(row));
        let mut file = 0;
        for letter in row.bytes() {
            match (letter, Role::from_letter(letter)) {
                (b'1'..=b'8', _) if file < 8 => file += letter - b'0',
                (_, Some(role)) if file < 8 => {
                    let seat = if letter.is_ascii_uppercase() { Seat::FIRST } else { Seat::SECOND };
                    let cell = GRID.cell_at(file, rank);
                    board.put_piece(cell, seat, role);
                    setup.board.push((GRID.format_cell(cell), format!("{seat}{}", role.code())));
                    file += 1;
                }
                _ => return Err(SetupError::InvalidFen(format_error())),
            }
        }
        if file != 8 {
            return Err(SetupError::InvalidFen(format_error()));
        }
    }
    Ok((board, setup))
}
