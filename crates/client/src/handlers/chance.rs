//! Responds to the match's requests for a chance outcome.

use xenoboard_match::{Command, EffectHandler, Event, Match, Millis, Request, RequestKind};

/// Resolves dice and cards from the game's seed, so that undo and reload cannot change the
/// outcomes.
pub struct ChanceHandler;

impl EffectHandler for ChanceHandler {
    fn handle(&mut self, state: &Match, commands: &[Command], _: Millis) -> Vec<Event> {
        let create_response = |command: &Command| match *command {
            Command::SendRequest(Request { id: request_id, kind: RequestKind::Chance }) => {
                Some(Event::Response {
                    request_id,
                    moves: vec![state.session().peek_chance_token()?],
                })
            }
            _ => None,
        };
        commands.iter().filter_map(create_response).collect()
    }
}
