//! Describes a cube's move, and finds the cells that it threatens.

use super::{Aspect, Chain, Topology};
use crate::game::MotionKind;
use crate::geometry::{Cell, CellSet};
use crate::presentation::description::{
    MoveLabel, TurnFormatter, choose_fitting_text, format_count, with_article,
};

/// Describes a cube's turn. `piece_noun` names the pieces that it moves among, and `own_colour` is
/// its own square colour.
pub fn describe_turn(
    formatter: &TurnFormatter<'_>,
    aspect: Aspect,
    piece_noun: &str,
    own_colour: &str,
) -> String {
    let (piece_phrase, captures, path) =
        (formatter.piece_phrase(), formatter.captures(), formatter.summary.main_path());
    let has_wrap = path.iter().any(|segment| matches!(segment.kind, MotionKind::Wrap(..)));
    let (capture_count, owner_pronoun) =
        (captures.len(), formatter.possessive_pronoun(formatter.mover));
    let (captured_text, result_text) = match captures[..] {
        [capture] if piece_noun != "cube" => {
            (with_article(&capture.piece.noun), format!("it is {owner_pronoun}"))
        }
        [_] => (with_article(piece_noun), format!("it is {owner_pronoun}")),
        _ => (format_count(capture_count, piece_noun), format!("now {owner_pronoun}")),
    };
    let pushed_count = formatter.summary.paths.len().saturating_sub(1);
    let append_result = |action_text: String| {
        choose_fitting_text(format!("{action_text}: {result_text}"), action_text)
    };
    match aspect {
        Aspect::Pusher if capture_count > 0 => {
            append_result(format!("{piece_phrase} pushed {captured_text} onto {own_colour}"))
        }
        Aspect::Hopper if capture_count > 0 => {
            append_result(format!("{piece_phrase} hopped {captured_text} on {own_colour}"))
        }
        Aspect::Slasher if capture_count > 0 => {
            let short_text = format!("{piece_phrase} jumped and turned {captured_text}");
            let wrap_text =
                format!("{piece_phrase} jumped across the edge and turned {captured_text}");
            if has_wrap { choose_fitting_text(wrap_text, short_text) } else { short_text }
        }
        Aspect::Pusher if pushed_count > 0 => {
            let action_text =
                format!("{piece_phrase} pushed {}", format_count(pushed_count, piece_noun));
            match &formatter.summary.new_noun {
                Some(new_noun) => format!("{action_text} and became {}", with_article(new_noun)),
                None => format!("{action_text}, capturing nothing"),
            }
        }
        _ if has_wrap => formatter.describe_turn("crossed the edge", ""),
        Aspect::Hopper if path.iter().any(|segment| segment.kind == MotionKind::Leap) => {
            formatter.describe_turn("hopped", "")
        }
        Aspect::Hopper => formatter.describe_turn("glided", ""),
        _ if path.iter().any(|segment| segment.kind == MotionKind::Leap) => {
            formatter.describe_turn("jumped", "")
        }
        _ => formatter.describe_turn("stepped", ""),
    }
}

pub fn describe_move(formatter: &TurnFormatter<'_>) -> MoveLabel {
    let (label, pushed_count) =
        (formatter.describe_move("takes"), formatter.summary.paths.len().saturating_sub(1));
    match label.text.find(',').unwrap_or(label.text.len()) {
        path_end if pushed_count > 0 && formatter.summary.losses.is_empty() => {
            let (path_text, suffix) = label.text.split_at(path_end);
            MoveLabel::with_figure(
                format!("{path_text}, pushes {pushed_count}{suffix}"),
                label.figure,
            )
        }
        _ => label,
    }
}

/// Where a cube can go with its first step, glide, hop or jump.
pub fn find_first_destinations(
    topology: impl Topology,
    from: Cell,
    aspect: Aspect,
    is_occupied: &dyn Fn(Cell) -> bool,
) -> CellSet {
    let mut destinations = CellSet::EMPTY;
    super::for_each_step(topology, from, aspect, is_occupied, |to| _ = destinations.insert(to));
    Chain::default().for_each_leap(topology, from, aspect, is_occupied, |leap| {
        _ = destinations.insert(leap.to)
    });
    destinations
}

/// Every cell that some chain can hop or jump. The shortest path to each has no repetition, so the
/// rules against repetition can be ignored.
pub fn find_crossable_cells(
    topology: impl Topology,
    from: Cell,
    aspect: Aspect,
    is_occupied: &dyn Fn(Cell) -> bool,
) -> CellSet {
    let (mut crossed_cells, mut visited_cells, mut stack) =
        (CellSet::EMPTY, CellSet::EMPTY, vec![from]);
    while let Some(cell) = stack.pop() {
        Chain::default().for_each_leap(topology, cell, aspect, is_occupied, |leap| {
            crossed_cells.insert(leap.crossed_cell);
            stack.extend(visited_cells.insert(leap.to).then_some(leap.to));
        });
    }
    crossed_cells
}
