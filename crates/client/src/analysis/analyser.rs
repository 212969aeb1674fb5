//! Analyses the position at the cursor repeatedly, with increasing search times.

use xenoboard_protocol::worker::{Analysis, Task};

use crate::analysis::document::Study;
use crate::engine::Engine;

const SEARCH_SCHEDULE_MS: [u32; 4] = [60, 300, 1_500, 6_000];
/// A search this short runs to completion, since cancelling one restarts the worker.
const MAX_UNCANCELLED_SEARCH_MS: u32 = 60;

pub struct PositionAnalyser {
    engine: Box<dyn Engine>,
    pub is_enabled: bool,
    /// The study's cursor version at the position being searched.
    cursor_version: Option<u64>,
    /// The number of completed searches of that position.
    completed_search_count: usize,
    /// The cursor version and time limit of the running search.
    pending_search: Option<(u64, u32)>,
    pub analysis: Option<Analysis>,
    pub has_failed: bool,
}

impl PositionAnalyser {
    pub fn new(engine: Box<dyn Engine>, is_enabled: bool) -> Self {
        Self {
            engine,
            is_enabled,
            cursor_version: None,
            completed_search_count: 0,
            pending_search: None,
            analysis: None,
            has_failed: false,
        }
    }

    /// Whether a deeper result is pending.
    pub fn is_searching(&self) -> bool {
        self.pending_search.is_some()
    }

    pub fn retry(&mut self) {
        self.has_failed = false;
    }

    pub(crate) fn sync_with_study(&mut self, study: &Study) {
        let current_version = self.is_enabled.then_some(study.cursor_version);
        if std::mem::replace(&mut self.cursor_version, current_version) != current_version {
            (self.completed_search_count, self.analysis, self.has_failed) = (0, None, false);
            if self
                .pending_search
                .take_if(|(_, search_ms)| *search_ms > MAX_UNCANCELLED_SEARCH_MS)
                .is_some()
            {
                self.engine.cancel();
            }
        }
        if let Some(reply) = self.engine.take_reply()
            && self
                .pending_search
                .take()
                .is_some_and(|(cursor_version, _)| Some(cursor_version) == current_version)
        {
            let analysis = reply.ok().and_then(|reply| reply.decode_details());
            (self.has_failed, self.completed_search_count) =
                (analysis.is_none(), self.completed_search_count + usize::from(analysis.is_some()));
            self.analysis = analysis.or(self.analysis.take());
        }
        let search_count =
            if study.session().outcome().is_some() { 1 } else { SEARCH_SCHEDULE_MS.len() };
        if let Some(cursor_version) = current_version.filter(|_| {
            self.pending_search.is_none()
                && !self.has_failed
                && self.completed_search_count < search_count
        }) {
            let search_ms = SEARCH_SCHEDULE_MS[self.completed_search_count];
            self.pending_search = Some((cursor_version, search_ms));
            self.engine.submit_task(study.session(), Task::Analyse { search_ms });
        }
    }
}
