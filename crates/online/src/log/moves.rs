//! Validates and plays the moves and set-ups that logs contain.

use xenoboard_rules::Session;

/// Plays `token` if it is one of the mover's own moves. Otherwise `session` is unchanged.
pub fn try_play_move(session: &mut Session, token: &str) -> bool {
    let (mover, initial_move_count) = (session.turn().seat(), session.moves().len());
    let is_own_move = session.play(token).is_ok()
        && session.moves().last().is_some_and(|played_move| {
            played_move.seat() == mover && !played_move.is_termination()
        });
    if !is_own_move {
        session.rewind(initial_move_count);
    }
    is_own_move
}

pub fn is_setup_turn(session: &Session) -> bool {
    session.turn().seat().is_some()
        && session.view().snapshot(session.view().step_count()).is_drafting()
}

/// Plays `tokens` if they are exactly the mover's complete set-up. Otherwise `session` is
/// unchanged.
pub fn try_play_setup(session: &mut Session, tokens: &[String]) -> bool {
    let (turn, initial_move_count) = (session.turn(), session.moves().len());
    let is_same_setup_turn = |session: &Session| session.turn() == turn && is_setup_turn(session);
    let is_played = tokens.iter().all(|token| {
        is_same_setup_turn(session)
            && session.play(token).is_ok()
            && session.moves().last().is_some_and(|played_move| !played_move.is_termination())
    });
    let is_complete = is_played && !is_same_setup_turn(session);
    if !is_complete {
        session.rewind(initial_move_count);
    }
    is_complete
}

/// Plays the game's suggested set-up, as a placeholder for one that is not known on this device.
pub fn play_placeholder_setup(session: &mut Session) {
    if let Some(mut input) = session.view().move_input() {
        input.resume_draft(&[]);
        try_play_setup(session, &input.draft_tokens());
    }
}

/// Plays a token that the reducer generated: a termination (resignation, timeout or agreed draw),
/// or a timer's expiry. If the rules reject it, `session` is unchanged on every device, and no peer
/// sent it, so there is no violation to report. Remote logs determine when this is called, so a
/// rejection must not panic.
pub fn play_generated_token(session: &mut Session, token: &str) {
    _ = session.play(token);
}
