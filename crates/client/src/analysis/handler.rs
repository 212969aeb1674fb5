//! Synchronises a match with a study's cursor, and adds the moves played in it to the study.

use xenoboard_match::{
    Command, EffectHandler, Event, Game, GameTree, InputMode, Match, Millis, Mode, Player,
    ScriptAction, count_matching_moves,
};
use xenoboard_rules::presentation::Shape;
use xenoboard_rules::{Move, Session};

use crate::analysis::analyser::PositionAnalyser;
use crate::analysis::annotation::recolour_shapes;
use crate::analysis::document::Study;

pub struct StudyHandler {
    pub study: Study,
    pub analyser: PositionAnalyser,
    /// The study can be navigated but not edited.
    is_read_only: bool,
    /// The study's cursor version when the match was last synchronised.
    synced_version: u64,
}

fn create_game(session: &Session) -> Game {
    Game::new(String::new(), GameTree::new(session.clone()), vec![Player::Human; session.seats()])
}

impl StudyHandler {
    pub fn start(study: Study, analyser: PositionAnalyser, is_read_only: bool) -> (Self, Match) {
        let state = Match::new(create_game(study.session()), Mode::Analysis);
        (Self { synced_version: study.cursor_version, study, analyser, is_read_only }, state)
    }

    /// In drawing order: the engine's alternatives, its best turn, and then the user's drawings.
    fn build_marks(&self) -> Vec<Shape> {
        let session = self.study.session();
        let lines = self
            .analyser
            .analysis
            .iter()
            .flat_map(|analysis| analysis.lines.iter().enumerate().rev());
        let engine_marks = lines.filter_map(|(rank, line)| {
            let marks = session
                .view()
                .preview_moves(
                    session.moves().len(),
                    &line.turn[..if rank == 0 { line.turn.len() } else { 1 }],
                )?
                .marks;
            Some(recolour_shapes(marks, if rank == 0 { "engine" } else { "engine-other" }))
        });
        let user_marks = self
            .study
            .annotation()
            .to_shapes(&session.view().snapshot(session.view().step_count()).build_layout());
        engine_marks.flatten().chain(user_marks).collect()
    }

    /// A single step forward is animated. Any other change is displayed immediately.
    fn build_sync_actions(&self, match_session: &Session) -> Vec<ScriptAction> {
        let study_session = self.study.session();
        let study_tokens = study_session.moves().iter().map(Move::token);
        let common_length = count_matching_moves(match_session.moves(), study_tokens);
        match &study_session.moves()[common_length..] {
            [] => vec![ScriptAction::RewindTo(common_length)],
            [next_move] => vec![
                ScriptAction::RewindTo(common_length),
                ScriptAction::Play(vec![next_move.token().into()]),
            ],
            _ => vec![ScriptAction::LoadGame(Box::new(create_game(study_session)))],
        }
    }
}

impl EffectHandler for StudyHandler {
    fn handle(&mut self, state: &Match, _: &[Command], _: Millis) -> Vec<Event> {
        let mut events = Vec::new();
        let new_moves =
            state.session().moves().get(self.study.session().moves().len()..).unwrap_or_default();
        if self.synced_version == self.study.cursor_version {
            match new_moves.iter().try_for_each(|played_move| self.study.play(played_move.token()))
            {
                Ok(()) => self.synced_version = self.study.cursor_version,
                Err(error) => {
                    events.push(Event::ShowMessage(format!("That move is not kept: {error}.")))
                }
            }
        }
        if std::mem::replace(&mut self.synced_version, self.study.cursor_version)
            != self.study.cursor_version
        {
            events.splice(
                0..0,
                self.build_sync_actions(state.session()).into_iter().map(Event::Script),
            );
        }
        self.analyser.sync_with_study(&self.study);
        let input_mode = if self.is_read_only {
            InputMode::ReadOnly(self.build_marks())
        } else {
            InputMode::Enabled(self.build_marks())
        };
        if *state.input_mode() != input_mode {
            events.push(Event::Script(ScriptAction::SetInputMode(input_mode)));
        }
        events
    }
}
