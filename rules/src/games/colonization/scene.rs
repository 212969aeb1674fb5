//! The scene, player input and announcements for Colonization.

use super::notation::{explain_illegal_shot, format_piece_list};
use super::piece::{Kind, OwnedPiece};
use super::position::{Action, Position};
use super::{Colonization, sprites};
use crate::common::seats;
use crate::game::{EffectSink, MAX_SEATS, Rules, Seat};
use crate::geometry::Cell;
use crate::presentation::{
    ActionPreview, ChoiceButton, Counter, InputTarget, Layout, ManualEvent, Piece, Presentation,
    Scene, SeatPanel, Timer, Tray, TrayItem, TrayKind, Viewer,
};

const PASS_CHOICE: &str = "pass";
const FIRE_CHOICE: &str = "fire";
/// Indexed by `Kind`.
const KIND_LABELS: [&str; 5] = ["Colony", "Home planet", "Farm", "Factory", "Weapon"];

impl Presentation for Colonization {
    const COLOURS: &[&str] = &[seats::COLOURS, include_str!("assets/colours.txt")];

    fn build_layout(&self, _: &Position) -> Layout {
        sprites::build_layout(self.grid)
    }

    fn build_scene(&self, position: &Position, _: Viewer) -> Scene {
        let mut scene = Scene {
            underlay: sprites::draw_links(self.grid, position),
            seats: Seat::all(position.seat_count)
                .map(|seat| self.build_seat_panel(position, seat))
                .collect(),
            ..Scene::default()
        };
        for (cell, piece) in position.pieces(self.grid) {
            scene.pieces.push((cell, piece.to_scene_piece()));
            let mut opponents = position.opponents(piece.seat);
            if piece.kind == Kind::Planet
                && opponents.any(|(_, opponent)| opponent.has_adjacent_planet(self.grid, cell))
            {
                scene.alert_cells.push(cell);
                scene.cell_notes.push((cell, "next to a rival home planet".into()));
            }
        }
        let limit_text =
            self.last_round.map(|last_round| format!(" of {last_round}")).unwrap_or_default();
        scene.trays.push(Tray {
            kind: TrayKind::Tiles,
            label: format!("Round {}{limit_text}", position.round),
            items: Kind::ALL.map(|kind| build_production_item(position, kind)).into(),
        });
        if position.outcome.is_none() {
            self.add_timer_and_events(position, &mut scene);
        }
        scene
    }

    fn owner_at(&self, position: &Position, cell: Cell) -> Option<Seat> {
        position.piece_on(cell).map(|piece| piece.seat)
    }

    fn piece_from_code(&self, code: &str) -> Option<Piece> {
        OwnedPiece::from_code(code).map(OwnedPiece::to_scene_piece)
    }

    fn palette_codes(&self) -> Vec<String> {
        Seat::all(self.initial_seat_count)
            .flat_map(|seat| Kind::ALL.map(|kind| OwnedPiece { seat, kind }.to_code()))
            .collect()
    }

    fn input_sequences(&self, position: &Position, action: Action) -> Vec<Vec<InputTarget>> {
        match action {
            Action::Move { from, to } => vec![vec![InputTarget::Cell(from), InputTarget::Cell(to)]],
            Action::Place(kind, cell) => {
                let mut input_sequences =
                    vec![vec![InputTarget::choice(kind.code()), InputTarget::Cell(cell)]];
                input_sequences.extend(
                    (kind == get_default_kind(position)).then(|| vec![InputTarget::Cell(cell)]),
                );
                input_sequences
            }
            Action::Fire(cell) => vec![
                vec![InputTarget::choice(FIRE_CHOICE), InputTarget::Cell(cell)],
                vec![InputTarget::Cell(cell), InputTarget::choice(FIRE_CHOICE)],
            ],
            Action::Pass | Action::Join | Action::CallTime => {
                vec![vec![InputTarget::choice(PASS_CHOICE)]]
            }
        }
    }

    fn describe_choice(&self, position: &Position, _: &[InputTarget], name: &str) -> ChoiceButton {
        let create_figure = |kind| OwnedPiece { seat: position.seat, kind }.to_figure();
        match Kind::from_code(name) {
            Some(kind) => {
                ChoiceButton::with_figure(KIND_LABELS[kind as usize], create_figure(kind))
            }
            None if name == FIRE_CHOICE => {
                ChoiceButton::with_figure("Fire", create_figure(Kind::Weapon))
            }
            None => ChoiceButton::from_label("Pass"),
        }
    }

    fn format_prompt(&self, position: &Position, selected_inputs: &[InputTarget]) -> String {
        let society = position.mover_society();
        let can_place = |kind| self.explain_illegal_production(position, kind, None).is_none();
        let prompt = match selected_inputs {
            _ if society.occupied_slots == 0 && !can_place(Kind::Planet) => {
                "The board is full, so pass."
            }
            _ if society.is_awaiting_first_planet() => "Put your home planet on any empty square.",
            _ if society.occupied_slots == 0 => {
                "Start again: put a planet on any empty square, or pass."
            }
            [InputTarget::Choice(name)] => match Kind::from_code(name) {
                Some(kind) => return format!("Put the {} next to a home planet.", kind.name()),
                None => "Choose the Weapon to fire.",
            },
            &[InputTarget::Cell(cell)] if explain_illegal_shot(position, cell).is_none() => {
                "Move the Weapon, or fire it."
            }
            [_] => "Move it one square, keeping all linked to a home planet.",
            _ if can_place(Kind::Colony) => "Add a colony next to a home planet, or move a piece.",
            _ if Kind::ALL.into_iter().any(can_place) => {
                "Trade your colonies for something bigger, or move a piece."
            }
            _ if society.has_free_slot(Kind::Colony) => "Move a piece to make room for a colony.",
            _ => "Move a piece, or pass.",
        };
        prompt.into()
    }

    fn explain_rejection(
        &self,
        position: &Position,
        selected_inputs: &[InputTarget],
        attempted_input: &InputTarget,
    ) -> Option<String> {
        match (selected_inputs, attempted_input) {
            (_, InputTarget::Choice(name)) => {
                self.explain_illegal_production(position, Kind::from_code(name)?, None)
            }
            ([InputTarget::Choice(name)], &InputTarget::Cell(cell)) => {
                match Kind::from_code(name) {
                    Some(kind) => self.explain_illegal_production(position, kind, Some(cell)),
                    None => explain_illegal_shot(position, cell).map(String::from),
                }
            }
            ([], &InputTarget::Cell(cell))
                if position.is_empty(cell) || position.mover_society().occupied_slots == 0 =>
            {
                self.explain_illegal_production(position, get_default_kind(position), Some(cell))
            }
            _ => None,
        }
    }

    fn preview_action(&self, position: &Position, action: Action) -> ActionPreview {
        let mut next_position = position.clone();
        self.apply_piece_action(&mut next_position, action, &mut EffectSink::disabled());
        let disconnected_slots = next_position.mover_society().find_disconnected_slots(self.grid);
        let is_lost = |&(cell, _): &(Cell, OwnedPiece)| {
            next_position.is_empty(cell)
                && !matches!(action, Action::Move { from, .. } if from == cell)
        };
        let lost_cells = position.pieces(self.grid).filter(is_lost).map(|(cell, _)| cell);
        let lost_cells =
            lost_cells.chain(next_position.mover_society().cells_in_slots(disconnected_slots));
        let mut hover_shapes: Vec<_> =
            lost_cells.map(|cell| sprites::draw_loss_marker(self.grid, cell)).collect();
        if let (Action::Move { from, to }, 1..) = (action, disconnected_slots) {
            hover_shapes.push(sprites::draw_move_arrow(self.grid, from, to));
        }
        let is_winning = || {
            let mut final_position = position.clone();
            self.apply_action(&mut final_position, action, &mut EffectSink::disabled());
            final_position.outcome.is_some_and(|outcome| outcome.is_won_by(position.seat))
        };
        ActionPreview {
            is_capture: matches!(action, Action::Move { to, .. } if !position.is_empty(to)),
            hover_shapes,
            warning: (disconnected_slots != 0 && !is_winning()).then(|| {
                format!(
                    "You would lose {}, cut off from your home planets.",
                    format_piece_list(disconnected_slots)
                )
            }),
            ..ActionPreview::default()
        }
    }

    fn announce_action(&self, position: &Position, action: Action, _: Viewer) -> Option<String> {
        let name = seats::get_seat_name(position.seat);
        match action {
            Action::Pass => Some(format!("{name} passes.")),
            Action::Fire(_) => Some(format!("{name} fires a Weapon!")),
            Action::Move { to, .. } => {
                let OwnedPiece { seat, kind } = position.piece_on(to)?;
                let is_last_planet =
                    kind == Kind::Planet && position.societies[seat].count_kind(kind) == 1;
                let rejoin_text =
                    if self.allows_rejoining { ", which may start again" } else { "" };
                is_last_planet.then(|| {
                    format!(
                        "{name} wipes out {}'s society{rejoin_text}.",
                        seats::get_seat_name(seat)
                    )
                })
            }
            Action::CallTime => Some("The clock has run out.".into()),
            Action::Join => {
                let new_seat_name = seats::get_seat_name(Seat::numbered(position.seat_count + 1)?);
                Some(format!("{new_seat_name} joins, and plays at the end of this round."))
            }
            Action::Place(Kind::Planet, _) if position.mover_society().occupied_slots == 0 => {
                position
                    .mover_society()
                    .is_on_probation
                    .then(|| format!("{name} starts again, on probation until it has two planets."))
            }
            Action::Place(kind, _) if kind != Kind::Colony => {
                Some(format!("{name} trades in {}.", format_piece_list(kind.material_slots())))
            }
            _ => None,
        }
    }
}

impl Colonization {
    /// Adds the countdown timer, and the events that any player may trigger.
    fn add_timer_and_events(&self, position: &Position, scene: &mut Scene) {
        if position.seat_count < MAX_SEATS {
            scene.events.push(ManualEvent { token: "join", label: "Add a player" });
        }
        if position.is_time_up {
            scene.notice = Some("Last round: the most pieces wins, and no Weapon may fire.".into());
        } else if self.countdown_minutes > 0 {
            scene.timer = Some(Timer { seconds: self.countdown_minutes * 60, token: "time" });
        } else if self.last_round.is_none() {
            scene.events.push(ManualEvent { token: "time", label: "Make this the last round" });
        }
    }

    fn build_seat_panel(&self, position: &Position, seat: Seat) -> SeatPanel {
        let (society, is_eliminated) =
            (&position.societies[seat], self.is_eliminated(position, seat));
        let size = society.size() as usize;
        let counter = if society.is_on_probation && !is_eliminated {
            Counter::new(size, "piece, on probation", "pieces, on probation")
        } else {
            Counter::new(size, "piece", "pieces")
        };
        SeatPanel {
            name: seats::get_seat_name(seat).into(),
            emblem: seats::create_seat_emblem(seat).into(),
            counters: vec![counter],
            is_eliminated,
            ..SeatPanel::default()
        }
    }
}

/// The kind that most turns place, which selecting a square alone implies.
fn get_default_kind(position: &Position) -> Kind {
    if position.mover_society().occupied_slots == 0 { Kind::Planet } else { Kind::Colony }
}

/// One tile of the production panel: the mover's progress towards producing `kind`.
fn build_production_item(position: &Position, kind: Kind) -> TrayItem {
    let society = position.mover_society();
    // A tile fits one material, so it names the one that takes longest to produce.
    let is_missing = |material: &Kind| {
        kind.material_slots() & material.slots() != 0
            && society.count_kind(*material) < material.max_count()
    };
    let detail = match Kind::ALL.into_iter().rfind(is_missing) {
        _ if !society.has_free_slot(kind) => format!("all {} built", kind.max_count()),
        _ if kind == get_default_kind(position) || kind == Kind::Colony => "free".into(),
        Some(material) => {
            format!(
                "{} of {}",
                society.count_kind(material),
                material.format_count(material.max_count())
            )
        }
        None => "ready".into(),
    };
    let name = KIND_LABELS[kind as usize].into();
    TrayItem {
        piece: Piece { name, ..OwnedPiece { seat: position.seat, kind }.to_scene_piece() },
        detail,
        count: None,
        choice: Some(kind.code().into()),
    }
}
