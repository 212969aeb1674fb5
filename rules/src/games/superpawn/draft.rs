//! The secret set-up as a draft, which can be edited freely before any placement is played.

use fastrand::Rng;

use super::army::{PIECE_GROUPS, PieceGroup, PieceKind, Unit};
use super::army_generator::{generate_army, with_placements};
use super::figures;
use super::position::{Action, Position};
use super::scene::build_scene;
use crate::game::Seat;
use crate::geometry::Cell;
use crate::presentation::{
    ChoiceButton, DraftState, InputTarget, SUGGEST_CHOICE, Tray, TrayItem, TrayKind, Viewer,
};

const REMOVE_CHOICE: &str = "remove";
const CLEAR_CHOICE: &str = "clear";

pub fn build_draft_state(
    start_position: &Position,
    draft: &[Action],
    rng: &mut Rng,
) -> DraftState<Action> {
    let seat = start_position.seat;
    let draft_position = with_placements(start_position, seat, draft);
    let is_complete = draft_position.has_full_army(seat);
    let tray_group =
        PIECE_GROUPS.iter().find(|group| draft_position.count_open_slots(seat, group) > 0);
    let mut edits = Vec::new();

    // Any piece is available by selecting its square first, so the tray needs to show only one
    // group.
    for kind in PieceKind::all() {
        let unit = Unit { seat, kind };
        for cell in kind.group().squares(seat).filter(|_| !draft_position.has_unit(unit)) {
            let mut next_draft = remove_placement(draft, cell);
            if with_placements(start_position, seat, &next_draft)
                .validate_placement(unit, cell)
                .is_ok()
            {
                next_draft.push(Action::Place(kind, cell));
                if tray_group
                    .is_some_and(|group| group.kinds().any(|group_kind| group_kind == kind))
                {
                    edits.push((
                        vec![InputTarget::choice(unit.name()), InputTarget::Cell(cell)],
                        next_draft.clone(),
                    ));
                }
                edits.push((
                    vec![InputTarget::Cell(cell), InputTarget::choice(unit.name())],
                    next_draft,
                ));
            }
        }
    }
    for &placement in draft {
        let Action::Place(kind, from) = placement else { continue };
        for to in kind
            .group()
            .squares(seat)
            .filter(|&to| to != from && start_position.unit_at(to).is_none())
        {
            edits.push((
                vec![InputTarget::Cell(from), InputTarget::Cell(to)],
                swap_placements(draft, from, to),
            ));
        }
        edits.push((
            vec![InputTarget::Cell(from), InputTarget::choice(REMOVE_CHOICE)],
            remove_placement(draft, from),
        ));
    }
    let suggestion = match is_complete {
        // After a reload, the first generated army may equal the current draft.
        true => Some(generate_army(start_position, seat, rng))
            .filter(|army| army != draft)
            .unwrap_or_else(|| generate_army(start_position, seat, rng)),
        false => [draft, &generate_army(&draft_position, seat, rng)].concat(),
    };
    edits.push((vec![InputTarget::choice(SUGGEST_CHOICE)], suggestion));
    if !draft.is_empty() {
        edits.push((vec![InputTarget::choice(CLEAR_CHOICE)], Vec::new()));
    }

    let mut scene = build_scene(&draft_position, Viewer::Seat(seat));
    scene.trays.extend(tray_group.map(|group| create_group_tray(&draft_position, group)));
    let notice = if is_complete { "Choose Ready to start." } else { "Shuffle fills the gaps." };
    scene.notice = Some(notice.into());
    DraftState { scene, edits, is_complete }
}

pub fn create_choice(seat: Seat, name: &str) -> ChoiceButton {
    match (Unit::from_name(seat, name).map(figures::create_tray_piece), name) {
        (Some(piece), _) => {
            ChoiceButton::with_figure(format!("{} ({name})", piece.name), piece.figure)
        }
        (_, SUGGEST_CHOICE) => ChoiceButton::from_label("Shuffle"),
        (_, REMOVE_CHOICE) => ChoiceButton::from_label("Remove"),
        (_, CLEAR_CHOICE) => ChoiceButton::from_label("Clear"),
        _ => ChoiceButton::from_label("Ready"),
    }
}

pub fn format_prompt(seat: Seat, inputs: &[InputTarget]) -> String {
    let selected_unit = match inputs {
        [] => return "Your army is secret. Pick a piece to move or swap it.".into(),
        [InputTarget::Choice(name)] => Unit::from_name(seat, name),
        _ => None,
    };
    match selected_unit {
        Some(unit) => {
            format!(
                "Put the {} on rank {}.",
                figures::format_title(unit),
                unit.kind.group().rank(seat)
            )
        }
        None => "Choose a piece for this square, or move this one along its row.".into(),
    }
}

fn create_group_tray(draft_position: &Position, group: &PieceGroup) -> Tray {
    let seat = draft_position.seat;
    let unplaced_units = group
        .kinds()
        .map(|kind| Unit { seat, kind })
        .filter(|&unit| !draft_position.has_unit(unit));
    let create_item = |unit: Unit| TrayItem {
        choice: Some(unit.name()),
        detail: unit.name(),
        ..figures::create_tray_piece(unit).into()
    };
    Tray {
        kind: TrayKind::Tiles,
        label: format!(
            "{}: {} to choose",
            group.name,
            draft_position.count_open_slots(seat, group)
        ),
        items: unplaced_units.map(create_item).collect(),
    }
}

fn remove_placement(draft: &[Action], cell: Cell) -> Vec<Action> {
    let mut remaining_placements = draft.to_vec();
    remaining_placements.retain(
        |placement| !matches!(*placement, Action::Place(_, placed_cell) if placed_cell == cell),
    );
    remaining_placements
}

fn swap_placements(draft: &[Action], first_cell: Cell, second_cell: Cell) -> Vec<Action> {
    let swap_cell = |&placement| match placement {
        Action::Place(kind, placed_cell) if placed_cell == first_cell => {
            Action::Place(kind, second_cell)
        }
        Action::Place(kind, placed_cell) if placed_cell == second_cell => {
            Action::Place(kind, first_cell)
        }
        _ => placement,
    };
    draft.iter().map(swap_cell).collect()
}
