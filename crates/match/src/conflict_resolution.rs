//! Resolves conflicts between two copies of one game. No move is lost: the superseded copy is
//! preserved as a variation or as a separate game.

use crate::command::{Command, Notice};
use crate::event::CopySource;
use crate::game::Game;
use crate::state::{Match, Mode};
use crate::visibility::has_revealed_since;

impl Match {
    pub(crate) fn merge_copy(&mut self, incoming_game: Game, source: CopySource) {
        if self.mode != Mode::Play {
            return;
        }
        let notice = match source {
            CopySource::Tab { fork_id } => self.merge_tab_copy(incoming_game, fork_id),
            CopySource::Link => self.merge_link_copy(incoming_game),
        };
        self.outbox.commands.extend(notice.map(Command::Notify));
        self.outbox.is_unsaved = true;
    }

    fn merge_tab_copy(&mut self, incoming_game: Game, fork_id: String) -> Option<Notice> {
        let (local_game, common_length) =
            (&self.game, self.game.tree.compute_common_prefix_length(&incoming_game.tree));
        let [has_local_revealed, has_incoming_revealed] =
            [local_game, &incoming_game].map(|game| has_revealed_since(game, common_length));
        let has_secrets =
            local_game.session().has_secrets() || incoming_game.session().has_secrets();
        let has_diverged =
            common_length < local_game.tree.depth() && common_length < incoming_game.tree.depth();
        // Link play identifies a game by one id, and finishing one copy would reveal the other's
        // secrets.
        if !local_game.has_same_start(&incoming_game)
            || has_diverged && !has_secrets && !local_game.has_remote()
        {
            self.game.id = fork_id;
            Some(Notice::Forked)
        } else if common_length == incoming_game.tree.depth()
            || has_diverged && has_local_revealed && !has_incoming_revealed
        {
            merge_games(&mut self.game, &incoming_game);
            None
        } else {
            self.adopt_incoming_game(incoming_game);
            Some(Notice::FastForwarded)
        }
    }

    fn merge_link_copy(&mut self, mut incoming_game: Game) -> Option<Notice> {
        let (local_game, common_length) =
            (&self.game, self.game.tree.compute_common_prefix_length(&incoming_game.tree));
        if !local_game.has_same_start(&incoming_game) {
            return None;
        }
        let (from, has_local_moves) = (common_length + 1, common_length < local_game.tree.depth());
        if has_local_moves && common_length == incoming_game.tree.depth() {
            return Some(Notice::StaleLink);
        }
        if has_local_moves && has_revealed_since(local_game, common_length) {
            merge_games(&mut self.game, &incoming_game);
            return Some(Notice::AlreadyRevealed { from });
        }
        let is_copy_saved = has_local_moves && !local_game.session().has_secrets();
        self.outbox
            .commands
            .extend(is_copy_saved.then(|| Command::SaveCopy(Box::new(local_game.clone()))));
        if common_length < incoming_game.tree.depth() {
            // A device keeps its seat assignment, so a link meant for another seat reveals none of
            // its secrets.
            incoming_game
                .players
                .iter_mut()
                .zip(&local_game.players)
                .for_each(|(incoming_player, local_player)| *incoming_player = *local_player);
            incoming_game.drafts.clone_from(&local_game.drafts);
            self.adopt_incoming_game(incoming_game);
        }
        self.replay_last_turn();
        has_local_moves.then_some(Notice::LinkDiverged { from, is_copy_saved })
    }

    fn adopt_incoming_game(&mut self, mut incoming_game: Game) {
        merge_games(&mut incoming_game, &self.game);
        self.replace_game(incoming_game);
    }
}

fn merge_games(primary_game: &mut Game, secondary_game: &Game) {
    primary_game.tree.merge(&secondary_game.tree);
    primary_game.is_assisted |= secondary_game.is_assisted;
    primary_game.seconds_played = primary_game.seconds_played.max(secondary_game.seconds_played);
}
