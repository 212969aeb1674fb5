//! A new kind of opponent is one small effect handler, and needs no change to the match.

use xenoboard_client::ChanceHandler;
use xenoboard_match::{
    Command, EffectHandler, Event, Match, MatchRuntime, Millis, Mode, Request, RequestKind,
};

use crate::support::create_game;

/// Plays a random legal move for any requested seat.
struct RandomMoveHandler(fastrand::Rng);

impl EffectHandler for RandomMoveHandler {
    fn handle(&mut self, state: &Match, commands: &[Command], _: Millis) -> Vec<Event> {
        let mut responses = Vec::new();
        for command in commands {
            if let Command::SendRequest(Request { id: request_id, kind: RequestKind::Move(_) }) =
                *command
            {
                let token = self.0.choice(state.session().legal_moves().unwrap()).unwrap();
                responses.push(Event::Response { request_id, moves: vec![token] });
            }
        }
        responses
    }
}

#[test]
fn custom_handler_plays_a_complete_game() {
    fastrand::seed(1);
    let state = Match::new(create_game("alien-checkers", "", None, "link,link"), Mode::Play);
    let move_handler = RandomMoveHandler(fastrand::Rng::with_seed(1));
    let mut runtime =
        MatchRuntime::new(state, vec![Box::new(ChanceHandler), Box::new(move_handler)]);
    runtime.dispatch(Event::Tick, 0);
    while let Some(now) = runtime.wake_at() {
        runtime.dispatch(Event::Tick, now);
    }
    let (session, view_model) = (runtime.state().session(), runtime.state().view_model());
    assert!(view_model.status.result.is_some() && session.moves().len() > 20);
    assert_eq!(session.record().replay().unwrap().outcome(), session.outcome());
}
