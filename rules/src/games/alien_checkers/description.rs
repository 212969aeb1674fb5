//! Move descriptions and threat detection for Alien Checkers.

use super::AlienCheckers;
use super::checkers::Mobility;
use super::deck::Card;
use super::position::{Action, Phase, Position};
use super::squares::{HOME_RANKS, bit, cells, has_cell};
use crate::game::{EffectSink, Rules, Seat};
use crate::geometry::{Cell, CellSet};
use crate::hash::PositionSet;
use crate::presentation::description::{
    LossKind, MoveDescription, MoveLabel, PieceLabel, TurnFormatter, TurnSummary,
    choose_fitting_text, find_captured_cells, format_count,
};
use crate::presentation::{Figure, Presentation};

/// The maximum number of partial jump chains that threat detection explores.
const MAX_PARTIAL_CHAINS: usize = 300;

impl MoveDescription for AlienCheckers {
    const PIECES_NOUN: &str = "checkers";
    const SECRET_MOVE_TEXT: &str = "Secret planet";

    fn goal_text(&self, _: &Position, _: Option<Seat>) -> String {
        match self.has_cards {
            true => "Take all, crown five, or meet your secret goal",
            false => "Take or block every enemy checker",
        }
        .into()
    }

    fn piece_at(&self, position: &Position, cell: Cell) -> Option<PieceLabel> {
        let board = &position.board;
        let noun = board.owner(cell).map_or("token", |_| {
            ["pawn", "king", "emperor"][usize::from(board.stack_height(cell) - 1)]
        });
        PieceLabel::from_piece(
            noun,
            (!has_cell(board.king_destinations(), cell)).then(|| board.create_piece(cell)),
        )
    }

    fn annotate_summary(&self, position: &Position, action: Action, summary: &mut TurnSummary) {
        let Some(card) = action.card() else { return };
        // The card's badge is placed at the last touched cell, so discard the checker move's cells.
        summary.changed_cells.clear();
        match action {
            Action::PlayOnCell(_, cell) => summary.changed_cells.push(cell),
            Action::PlaceMonolith(first_cell, second_cell) => {
                summary.changed_cells.extend([first_cell, second_cell])
            }
            Action::BuildWalls(first_edge, second_edge) => {
                summary.edges.extend([first_edge.0, second_edge.0].map(usize::from))
            }
            Action::Antimatter(own_cell, enemy_cell) => {
                summary.affected_cells.extend([own_cell, enemy_cell])
            }
            _ => {}
        }
        let has_visible_effect =
            matches!(action, Action::SlideMonolith(..) | Action::Antimatter(..));
        summary.badge = self.get_card_figure(position, card).filter(|_| !has_visible_effect);
    }

    fn describe_turn(
        &self,
        position: &Position,
        actions: &[Action],
        formatter: &TurnFormatter<'_>,
    ) -> String {
        let (subject, mut position_before_card) = (formatter.subject(), position.clone());
        let mut played_card = None;
        for &action in actions {
            match action.card() {
                Some(card) => played_card = Some((card, action)),
                None if played_card.is_none() => self.apply_action(
                    &mut position_before_card,
                    action,
                    &mut EffectSink::disabled(),
                ),
                None => {}
            }
        }
        let jump_count = actions.iter().filter(|action| matches!(action, Action::Jump(..))).count();
        let captured_count = (position.enemy_checkers()
            & !position_before_card.board.sides[position.seat.opponent()])
        .count_ones();
        let Some((card, action)) = played_card else {
            return match actions[0] {
                Action::Planet(_) => "each side draws a secret planet".into(),
                Action::DrawCard(card) => format!("{} was turned up", card.spec().name),
                Action::Pass => format!("{subject} had no checker that could move"),
                _ if jump_count > 0 && captured_count == 0 => {
                    format!("{} jumped, but took only a ring", formatter.piece_phrase())
                }
                _ => formatter.describe_turn("moved", "jumped and took"),
            };
        };
        let (name, effect_text) = (
            get_short_name(card),
            describe_card_effect(&position_before_card, action, formatter, captured_count),
        );
        let prefix = match (jump_count, captured_count) {
            (0, _) => return format!("{subject} played {name}: {effect_text}"),
            (_, 0) => format!("{subject} took a ring"),
            _ => format!("{subject} jumped {captured_count}"),
        };
        choose_fitting_text(
            format!("{prefix}, then {name}: {effect_text}"),
            format!("{prefix}, then played {name}"),
        )
    }

    fn describe_move(
        &self,
        position: &Position,
        actions: &[Action],
        formatter: &TurnFormatter<'_>,
    ) -> MoveLabel {
        let (action, removed_count) = (actions[0], formatter.summary.losses.len());
        let Some(card) = action.card() else {
            return match action {
                Action::Planet(planet) => {
                    MoveLabel::from_text(format!("Planet: {}", planet.spec().name))
                }
                Action::DrawCard(card) => MoveLabel::with_figure(
                    format!("Drew {}", get_short_name(card)),
                    self.get_card_figure(position, card),
                ),
                Action::Pass => MoveLabel::from_text("No checker can move"),
                Action::Jump(..) if removed_count == 0 => {
                    formatter.describe_move("").with_clause("takes a ring")
                }
                _ => formatter.describe_move("takes"),
            };
        };
        let format_cell = |cell| formatter.cell_name(cell);
        let detail = match action {
            Action::PlayOnCell(_, target) => format!(" on {}", format_cell(target)),
            Action::BuildWalls(first_edge, _) => {
                format!(" by {}", format_cell(first_edge.adjacent_cells().0))
            }
            Action::PlaceMonolith(first_cell, second_cell)
            | Action::Antimatter(first_cell, second_cell) => {
                format!(" on {} and {}", format_cell(first_cell), format_cell(second_cell))
            }
            Action::SlideMonolith(direction, _) if removed_count > 0 => {
                format!(" {}, takes {removed_count}", direction.name())
            }
            Action::SlideMonolith(direction, _) => format!(" slides {}", direction.name()),
            Action::Rotate { is_clockwise } => format!(" {}", format_rotation(is_clockwise)),
            Action::PlayWithoutTarget(Card::Reshuffle) => String::new(),
            _ => ", no effect".into(),
        };
        MoveLabel::with_figure(
            [get_short_name(card), &detail].concat(),
            self.get_card_figure(position, card),
        )
    }

    /// Threats by jumps and by the face-up cards. The card still to be drawn is ignored.
    fn threatened_cells(&self, position: &Position, attacker: Seat, defender: Seat) -> CellSet {
        let (mut stack, mut visited_hashes) =
            (vec![start_turn_for(position, attacker)], PositionSet::default());
        let mut threatened_squares = 0;
        while let Some(partial_position) = stack.pop() {
            let mut moves = Vec::new();
            Mobility::for_mover(&partial_position).generate_moves(&mut moves);
            for action in moves {
                let mut next_position = partial_position.clone();
                self.apply_action(&mut next_position, action, &mut EffectSink::disabled());
                threatened_squares |=
                    position.board.sides[defender] & !next_position.board.sides[defender];
                if !self.is_mid_move(&next_position) {
                    threatened_squares |= if next_position.outcome.is_none() {
                        compute_card_threats(&next_position)
                    } else {
                        0
                    };
                } else if visited_hashes.len() < MAX_PARTIAL_CHAINS
                    && visited_hashes.insert(self.position_hash(&next_position))
                {
                    stack.push(next_position);
                }
            }
        }
        cells(threatened_squares).collect()
    }

    fn first_destinations(&self, position: &Position, from: Cell, owner: Seat) -> CellSet {
        let mut moves = Vec::new();
        Mobility::for_mover(&start_turn_for(position, owner)).generate_moves(&mut moves);
        let get_destination = |action| match action {
            Action::Step(start, to) | Action::Jump(start, to) if start == from => Some(to),
            _ => None,
        };
        moves.into_iter().filter_map(get_destination).collect()
    }

    fn redact_for(&self, position: &Position, seat: Seat) -> Position {
        let mut redacted_position = position.clone();
        if self.has_cards && !position.is_awaiting_planet() {
            (
                redacted_position.planets[seat.opponent().index()],
                redacted_position.candidate_planets,
            ) = (None, u16::MAX);
        }
        redacted_position
    }

    fn find_fact(&self, position: &Position, name: &str) -> Option<Cell> {
        let (pawns, far_rank) =
            (position.own_checkers() & !position.board.kings, HOME_RANKS[position.seat.opponent()]);
        let squares = match name {
            "waiting" => far_rank,
            "near-crown" => (far_rank << 8 | far_rank >> 8) & !far_rank,
            _ => 0,
        };
        cells(pawns & squares).next()
    }
}

impl AlienCheckers {
    fn get_card_figure(&self, position: &Position, card: Card) -> Option<Figure> {
        self.describe_choice(position, &[], card.spec().id).figure
    }
}

/// "Hippo", for the Galactic Hippo.
fn get_short_name(card: Card) -> &'static str {
    card.spec().name.rsplit(' ').next().unwrap_or_default()
}

fn format_rotation(is_clockwise: bool) -> &'static str {
    if is_clockwise { "clockwise" } else { "anticlockwise" }
}

/// A short description of a card's effect. `captured_count` checkers were captured by the preceding
/// jumps.
fn describe_card_effect(
    position: &Position,
    action: Action,
    formatter: &TurnFormatter<'_>,
    captured_count: u32,
) -> String {
    let board = &position.board;
    let Action::PlayOnCell(card, cell) = action else {
        let total_capture_count = formatter
            .summary
            .losses
            .iter()
            .filter(|loss| loss.loss_kind == LossKind::Captured)
            .count();
        return match (action, total_capture_count - captured_count as usize) {
            (Action::BuildWalls(..), _) => {
                format!("they block {} way", formatter.possessive(formatter.mover.opponent()))
            }
            (Action::PlaceMonolith(..), _) => "it blocks two squares".into(),
            (Action::SlideMonolith(..), 0) => "it slid, shoving all in its way".into(),
            (Action::SlideMonolith(..), crushed_count) => {
                format!("it crushed {}", format_count(crushed_count, "checker"))
            }
            (Action::Rotate { is_clockwise }, _) => {
                format!("the board turned {}", format_rotation(is_clockwise))
            }
            (Action::Antimatter(..), _) => "one of each side vanished".into(),
            (Action::PlayWithoutTarget(Card::Reshuffle), _) => "all cards went back".into(),
            _ => "it had no target".into(),
        };
    };
    let (prefix, suffix) = match card {
        Card::Hippo => ("the checker on ", " cannot move"),
        Card::Snookle => ("", " is safe from hippos"),
        Card::Fire if has_cell(board.water, cell) => ("the water on ", " dried up"),
        Card::Fire => ("nothing can enter ", ""),
        Card::Water if has_cell(board.fire, cell) => ("the fire on ", " is out"),
        Card::Water => ("no pawn can enter ", ""),
        Card::Ring => ("", " survives one jump"),
        Card::Revive => ("a pawn came back on ", ""),
        _ => ("the king on ", " slides far"),
    };
    [prefix, formatter.cell_name(cell), suffix].concat()
}

/// `position` at the start of a turn of `seat`. The planets are removed, because one could end the
/// turn early and so be revealed.
fn start_turn_for(position: &Position, seat: Seat) -> Position {
    let redacted_position =
        Position { planets: [None; 2], candidate_planets: u16::MAX, ..position.clone() };
    Position { seat, phase: Phase::Checker, jumped_checkers: 0, ..redacted_position }
}

fn compute_card_threats(position: &Position) -> u64 {
    let (mut card_actions, mut threatened_squares) = (Vec::new(), 0);
    for card in position.face_up_kinds() {
        if card == Card::Antimatter || card == Card::Monolith && position.board.monolith != 0 {
            position.generate_card_actions(card, &mut card_actions);
        }
    }
    for action in card_actions {
        let mut effects = EffectSink::recording();
        position.clone().play_card(action, &mut effects);
        threatened_squares = find_captured_cells(&effects.into_vec())
            .into_iter()
            .fold(threatened_squares, |bitboard, cell| bitboard | bit(cell));
    }
    threatened_squares & position.enemy_checkers()
}
