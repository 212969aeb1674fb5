//! The text of a game's result, and the suggested next game.

use std::ops::Range;

use xenoboard_rules::Level;

use crate::opponent::Opponent;
use crate::state::{DecisiveTurn, Match, Mode};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ResultView {
    /// The winners' seat numbers, or `draw`.
    pub code: String,
    pub headline: String,
    pub explanation: String,
    /// The headline in the first person, for sharing.
    pub share_text: String,
    /// The sole local human is the only winner.
    pub is_won: bool,
    /// The opponent, if it was a bot.
    pub opponent: Option<Opponent>,
    is_guided: bool,
    is_match_unfinished: bool,
}

/// The action suggested after a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NextStep {
    pub label: String,
    /// The next bot to play, from the same seat. `None` means a rematch or the match's next game.
    pub opponent: Option<Opponent>,
}

impl ResultView {
    /// `next_unbeaten_level` is the level above the highest that the player has beaten.
    pub fn suggest_next_step(&self, next_unbeaten_level: Level) -> NextStep {
        let create_rematch_step = |label: &str| NextStep { label: label.into(), opponent: None };
        let create_bot_step = |label: &str, level| {
            let opponent = Opponent::from_level(level);
            NextStep { label: format!("{label} {}", opponent.name), opponent: Some(opponent) }
        };
        let get_next_level = |level: Level| Level::from_index(level.index() + 1);
        match self.opponent.map(|opponent| (opponent.level, get_next_level(opponent.level))) {
            _ if self.is_match_unfinished => create_rematch_step("Next game of the match"),
            Some((_, Some(next_level))) if self.is_won => {
                create_bot_step("Next opponent:", next_level)
            }
            Some((level, _)) if self.is_guided && next_unbeaten_level < level => {
                create_bot_step("Easier:", next_unbeaten_level)
            }
            Some((level, _)) if self.is_guided => create_bot_step("Play again:", level),
            _ => create_rematch_step("Rematch"),
        }
    }
}

impl Match {
    pub(crate) fn build_result_view(&self) -> Option<ResultView> {
        let (game, winners) = (&self.game, self.game.winners()?);
        let mut seat_names = game.seat_names();
        for (seat, name) in game.seats().zip(&mut seat_names).filter(|_| game.is_online) {
            game.player_name(seat).into_iter().for_each(|player_name| *name = player_name.into());
        }
        let winner_names: Vec<_> =
            winners.iter().map(|seat| seat_names[seat.index()].as_str()).collect();
        let result_text = match &winner_names[..] {
            [] => "Draw".into(),
            [name] => format!("{name} wins"),
            [other_names @ .., last_name] => {
                format!("{} and {last_name} share the win", other_names.join(", "))
            }
        };
        let rules_explanation = game.session().outcome().map(|outcome| outcome.explanation());
        let mut reason =
            rules_explanation.unwrap_or("That is the result in the record.").to_owned();
        let last_move = game.session().moves().last();
        if let Some(departed_seat) = last_move
            .filter(|played_move| played_move.is_termination())
            .and_then(|played_move| played_move.seat())
        {
            reason = reason.replace("A player", &seat_names[departed_seat.index()]);
        }
        let viewer_seat =
            self.perspective_seat().filter(|_| self.is_scored() && !winners.is_empty());
        let is_won = viewer_seat.is_some_and(|viewer_seat| winners == [viewer_seat]);
        let share_text = match viewer_seat.and(game.opponent()) {
            Some(opponent) if is_won => format!("I beat {}", opponent.name),
            Some(opponent) if winners.len() == 1 => format!("{} beat me", opponent.name),
            _ => result_text.clone(),
        };
        let (headline, mut explanation) = match viewer_seat {
            None => (result_text, reason),
            Some(viewer_seat) => {
                let fallback_headline =
                    if winners.contains(&viewer_seat) { "You share the win" } else { "You lost" };
                (
                    if is_won { "You won" } else { fallback_headline }.into(),
                    format!("{result_text}. {reason}"),
                )
            }
        };
        let mut is_match_unfinished = false;
        if let Some(next_game) = game.session().view().next_game().filter(|_| self.is_scored()) {
            let (score, wins_needed) = (game.match_score(), next_game.wins_needed);
            let score_text = score.iter().map(usize::to_string).collect::<Vec<_>>().join("–");
            let winner_index = score.iter().position(|&win_count| win_count >= wins_needed);
            is_match_unfinished = winner_index.is_none();
            explanation += &match winner_index {
                Some(winner_index) => {
                    format!(" {} takes the match, {score_text}.", seat_names[winner_index])
                }
                None => {
                    format!(" The match stands at {score_text}, and goes to {wins_needed} wins.")
                }
            };
        }
        if game.is_assisted {
            explanation += " Assisted: a move was taken back after dice or a card.";
        }
        let seat_numbers: Vec<_> = winners.iter().map(|seat| seat.to_string()).collect();
        Some(ResultView {
            code: if seat_numbers.is_empty() { "draw".into() } else { seat_numbers.join(",") },
            headline,
            explanation,
            share_text,
            is_won,
            opponent: game.opponent(),
            is_guided: game.is_guided,
            is_match_unfinished,
        })
    }

    /// Lessons, puzzles and replays do not count towards a match score.
    pub(crate) fn is_scored(&self) -> bool {
        self.mode == Mode::Play
    }

    /// A `move_range` that is empty or out of bounds is treated as `None`.
    pub(crate) fn handle_decisive_turn(&mut self, move_range: Option<Range<usize>>) {
        let session = self.session();
        let move_range = move_range.filter(|move_range| {
            move_range.start < move_range.end && move_range.end <= session.moves().len()
        });
        let decisive_turn = move_range.map(|move_range| DecisiveTurn {
            summary: session
                .view()
                .build_recap(
                    session.view().step_count_after(move_range.end),
                    self.viewer(),
                    self.perspective_seat(),
                )
                .description,
            move_count: move_range.end,
            round_number: session.view().format_turn(move_range).0,
        });
        if let Some(turn) = &mut self.turn {
            turn.decisive_turn = Some(decisive_turn);
        }
    }
}
