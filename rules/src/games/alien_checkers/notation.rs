//! Move notation for Alien Checkers.

use super::deck::Card;
use super::position::{Action, Phase, Position};
use super::squares::GRID;
use super::{AlienCheckers, pdn};
use crate::game::{MoveError, Notation, Rules, Setup, SetupError, SetupField};
use crate::geometry::Cell;

impl Notation for AlienCheckers {
    const SETUP_FIELDS: &'static [SetupField] = &[
        SetupField {
            key: "phase",
            description: "card, if the checker has moved and a card comes next",
        },
        SetupField { key: "planets", description: "Each seat's planet, as in mars,venus" },
        SetupField { key: "cards", description: "The face-up cards, as in hippo,fire" },
        SetupField { key: "played", description: "The cards played since the last shuffle" },
        SetupField { key: "spares", description: "Each seat's spare pieces, as in 1,0" },
        SetupField {
            key: "rotated",
            description: "yes, if the board has turned so that a1 is light",
        },
        SetupField { key: "quiet", description: "Quiet turns in a row" },
        SetupField { key: "captured", description: "yes, if this turn's checker move captured" },
    ];

    fn format_action(&self, position: &Position, action: Action) -> String {
        let format_pair =
            |first_name: String, second_name: String| format!("@{first_name},{second_name}");
        let suffix = match action {
            Action::Jump(_, to) if self.is_mid_move(position) => {
                format!("x{}", GRID.format_cell(to))
            }
            Action::Jump(from, to) => GRID.format_move(from, to, true),
            Action::Step(from, to) => GRID.format_move(from, to, false),
            Action::Pass => "pass".into(),
            Action::Planet(planet) => format!("planet:{}", planet.spec().id),
            Action::DrawCard(card) => format!("draw:{}", card.spec().id),
            Action::PlayOnCell(_, cell) => format!("@{}", GRID.format_cell(cell)),
            Action::BuildWalls(first_edge, second_edge) => {
                format_pair(first_edge.name(), second_edge.name())
            }
            Action::PlaceMonolith(first_cell, second_cell)
            | Action::Antimatter(first_cell, second_cell) => {
                format_pair(GRID.format_cell(first_cell), GRID.format_cell(second_cell))
            }
            Action::SlideMonolith(direction, distance) => {
                format!(":{}{distance}", &direction.name()[..1])
            }
            Action::Rotate { is_clockwise } => if is_clockwise { ":cw" } else { ":ccw" }.into(),
            Action::PlayWithoutTarget(_) => String::new(),
        };
        action.card().map_or("", |card| card.spec().id).to_owned() + &suffix
    }

    fn first_cell(&self, position: &Position, action: Action) -> Option<Cell> {
        match action {
            Action::Jump(_, to) if self.is_mid_move(position) => Some(to),
            Action::Jump(cell, _)
            | Action::Step(cell, _)
            | Action::PlayOnCell(_, cell)
            | Action::PlaceMonolith(cell, _)
            | Action::Antimatter(cell, _) => Some(cell),
            Action::BuildWalls(edge, _) => Some(edge.adjacent_cells().0),
            _ => None,
        }
    }

    fn parse_alias(&self, position: &Position, text: &str) -> Option<Result<String, MoveError>> {
        position.outcome.is_none().then_some(())?;
        self.turn(position).seat()?;
        let text = text.to_ascii_lowercase();
        let (keyword, suffix) = text.split_at(text.find(['@', ':']).unwrap_or(text.len()));
        match Card::from_id(keyword) {
            Some(card) => Some(self.normalize_card_token(position, card, suffix)),
            None if keyword == "pass" && position.phase != Phase::Card => {
                let is_forced = self.list_legal_actions(position) == [Action::Pass];
                (!is_forced).then(|| {
                    Err(MoveError::RuleViolation(
                        "You may pass only when no checker can move.".into(),
                    ))
                })
            }
            None => self.parse_numbered_move(position, &text),
        }
    }

    fn parse_cell(&self, name: &str) -> Option<Cell> {
        GRID.parse_cell(name)
    }

    fn illegal_move_reason(
        &self,
        position: &Position,
        from: Cell,
        to: Option<Cell>,
    ) -> Option<String> {
        self.explain_illegal_checker_move(position, from, to)
    }

    fn to_setup(&self, position: &Position) -> Setup {
        self.serialize_position(position)
    }

    fn position_from_setup(&self, setup: &Setup) -> Result<Position, SetupError> {
        self.parse_position(setup)
    }

    fn parse_standard_setup(&self, text: &str) -> Option<Result<Setup, SetupError>> {
        let setup = pdn::parse_fen(text)?;
        Some(if self.has_cards {
            Err(SetupError::InvalidFen("FEN is read only with cards=off".into()))
        } else {
            setup
        })
    }

    fn format_standard_action(&self, position: &Position, action: Action) -> Option<String> {
        pdn::format_numbered_action(action, self.is_mid_move(position))
    }

    fn format_standard_position(&self, position: &Position, _move_number: usize) -> Option<String> {
        Some(pdn::format_fen(position))
    }
}

impl AlienCheckers {
    pub(super) fn list_legal_actions(&self, position: &Position) -> Vec<Action> {
        let mut actions = Vec::new();
        self.generate_actions(position, &mut actions);
        actions
    }

    /// The canonical token that plays `card`, or the reason it is illegal. `suffix` may list a pair
    /// of targets in either order.
    fn normalize_card_token(
        &self,
        position: &Position,
        card: Card,
        suffix: &str,
    ) -> Result<String, MoveError> {
        if let Some(reason) = self.explain_unplayable_card(position, card) {
            return Err(MoveError::RuleViolation(reason));
        }
        let (id, target_names) = (card.spec().id, suffix.strip_prefix('@').unwrap_or_default());
        let token = match (card, target_names.split_once(',')) {
            (Card::Walls | Card::Monolith, Some((first_name, second_name)))
                if second_name < first_name =>
            {
                format!("{id}@{second_name},{first_name}")
            }
            _ => format!("{id}{suffix}"),
        };
        if self
            .list_legal_actions(position)
            .iter()
            .any(|&action| self.format_action(position, action) == token)
        {
            return Ok(token);
        }
        Err(MoveError::RuleViolation(
            position.explain_illegal_target(card, GRID.parse_cell(target_names)),
        ))
    }
}
