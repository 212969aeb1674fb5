use crate::stores::{MatchStore, game_loader};

/// Opens the game in the analysis board, at the current position, or before the resignation that
/// ended it.
pub fn open_analysis(match_store: MatchStore) {
    match_store.read_state(|state| {
        let game = state.game();
        if game.can_be_analysed() {
            let mut visible_moves = game.session().moves().iter().take(state.shown_move_count());
            game_loader::navigate_to_analysis(
                game.session().game(),
                game.tree.to_record().to_string(),
                visible_moves
                    .rposition(|played_move| !played_move.is_termination())
                    .map_or(0, |last_index| last_index + 1),
            );
        }
    });
}
