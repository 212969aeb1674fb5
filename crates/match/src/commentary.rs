//! The recap of the last turn, the threats, and the move preview of a tapped piece.

use xenoboard_rules::Seat;
use xenoboard_rules::presentation::Cell;

use crate::state::{Commentary, Match, Mode};

impl Match {
    /// The human who is about to move, if threats are shown to them. They never are in a remote
    /// game.
    fn threat_viewer(&self) -> Option<Seat> {
        let input =
            self.visible_input().filter(|_| self.should_show_threats && self.can_show_threats())?;
        let is_choosing = !input.is_mid_move() && input.draft_scene.is_none();
        self.session().turn().seat().filter(|_| is_choosing)
    }

    pub(crate) fn can_show_threats(&self) -> bool {
        self.mode == Mode::Play && !self.game.has_remote()
    }

    /// The seat that text refers to as "you".
    pub(crate) fn perspective_seat(&self) -> Option<Seat> {
        self.game.sole_human().filter(|_| !self.visibility.is_unclaimed())
    }

    pub(crate) fn update_commentary(&mut self) {
        let (threat_viewer, board_version) = (self.threat_viewer(), self.playback.board_version());
        if self.playback.frame().is_some()
            || self.commentary.cache_key == Some((board_version, threat_viewer))
        {
            return;
        }
        let (session, step) = (self.session(), self.playback.step());
        self.commentary = Commentary {
            cache_key: Some((board_version, threat_viewer)),
            recap: session.view().build_recap(step, self.viewer(), self.perspective_seat()),
            threatened_cells: threat_viewer
                .map(|seat| session.view().find_threatened_cells(step, seat))
                .unwrap_or_default(),
        };
    }

    /// A tap on a piece that the player cannot select shows that piece's destinations.
    pub(crate) fn preview_piece_moves(&mut self, cell: Cell) {
        let is_selectable = self.visible_input().is_some_and(|input| input.handles_cell(cell));
        if !is_selectable && self.playback.frame().is_none() {
            let reachable_cells =
                self.session().view().find_destinations(self.playback.step(), cell);
            self.feedback.move_preview = Some((self.playback.board_version(), reachable_cells));
        }
    }

    pub(crate) fn reachable_cells(&self) -> &[Cell] {
        let move_preview = self.feedback.move_preview.as_ref();
        move_preview
            .filter(|(board_version, _)| *board_version == self.playback.board_version())
            .map_or(&[], |(_, cells)| cells)
    }
}
