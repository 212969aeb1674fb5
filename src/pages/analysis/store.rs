//! The reactive store of a study and its match.

use leptos::prelude::*;
use xenoboard_client::analysis::{DrawingColour, PositionAnalyser, Study, StudyHandler};

use crate::stores::{HandlerStore, MatchStore, Waker};
use crate::ui::{settings, toast};

pub const ENGINE_SETTING: &str = "engine";

#[derive(Clone, Copy)]
pub struct AnalysisStore {
    pub handler: HandlerStore<StudyHandler>,
    pub match_store: MatchStore,
    /// The study is shown read-only, in an embed.
    pub is_read_only: bool,
    /// `Some` in drawing mode, where a press on the board draws instead of moving.
    pub pen_colour: RwSignal<Option<DrawingColour>>,
}

impl AnalysisStore {
    /// A chapter starts with the engine off, since its arrows would reveal the answers.
    pub fn new(study: Study, is_read_only: bool, is_chapter: bool) -> Self {
        let waker = Waker::default();
        let analyser = PositionAnalyser::new(
            waker.create_engine(),
            !is_read_only && !is_chapter && settings::is_enabled(ENGINE_SETTING),
        );
        let (handler, state) = StudyHandler::start(study, analyser, is_read_only);
        let match_store = MatchStore::new(state);
        let handler = HandlerStore::new(match_store, handler);
        waker.bind_store(match_store);
        match_store.tick();
        Self { handler, match_store, is_read_only, pen_colour: RwSignal::new(None) }
    }

    pub fn update_study(self, action: impl FnOnce(&mut Study)) {
        self.handler.update_handler(|handler, _| action(&mut handler.study));
    }

    /// Plays `tokens` from the current move, and reports the first that is rejected.
    pub fn play_moves(self, tokens: &[String]) {
        let result = self.handler.update_handler(|handler, _| {
            tokens.iter().try_for_each(|token| handler.study.play(token))
        });
        toast::report_error(
            result.map_err(|error| format!("That move cannot be played: {error}.")),
        );
    }

    pub fn create_press_handler(self, action: fn(&mut Study)) -> impl Fn() + Copy {
        move || self.update_study(action)
    }

    pub fn toggle_engine(self) {
        let is_enabled =
            !self.is_read_only && !self.handler.read_handler(|handler| handler.analyser.is_enabled);
        settings::set_enabled(ENGINE_SETTING, is_enabled);
        self.handler.update_handler(|handler, _| handler.analyser.is_enabled = is_enabled);
    }
}
