//! The runtime's dispatch loop.

use xenoboard_match::{Command, EffectHandler, Event, Match, MatchRuntime, Millis, Mode};

use crate::support::create_game;

/// Emits one event per round, until none is left.
struct EventSource(std::vec::IntoIter<Event>);

impl EffectHandler for EventSource {
    fn handle(&mut self, _: &Match, _: &[Command], _: Millis) -> Vec<Event> {
        Vec::from_iter(self.0.next())
    }
}

#[test]
fn events_beyond_the_round_limit_stay_queued_and_request_an_immediate_tick() {
    const MAX_DISPATCH_ROUNDS: usize = 10_000;
    let mut events: Vec<_> = (1..MAX_DISPATCH_ROUNDS).map(|_| Event::Tick).collect();
    events.push(Event::TypedMove("e2-e4".into()));
    let state = Match::new(create_game("nuclear", "pawns=inert", None, "human,human"), Mode::Play);
    let mut runtime = MatchRuntime::new(state, vec![Box::new(EventSource(events.into_iter()))]);

    runtime.dispatch(Event::Tick, 5);
    assert_eq!((runtime.state().session().moves().len(), runtime.wake_at()), (0, Some(5)));

    // This move is legal only after the queued one.
    runtime.dispatch(Event::TypedMove("e7-e5".into()), 5);
    assert_eq!(runtime.state().session().moves().len(), 2);
    assert!(runtime.wake_at().is_none_or(|deadline| deadline > 5));
}
