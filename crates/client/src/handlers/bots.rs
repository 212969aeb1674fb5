//! Forwards the match's search requests to the engine, and turns its replies into events.

use xenoboard_match::{Command, EffectHandler, Event, Match, Millis, Player, Request, RequestKind};
use xenoboard_protocol::worker::{Task, WorkerReply};

use crate::engine::Engine;

const HINT_SEARCH_MS: u32 = 700;
/// Below this remaining time, a bot above `MAX_FAST_LEVEL` spends a fixed fraction of it per move.
const LOW_TIME_MS: Millis = 80_000;
const ESTIMATED_MOVES_TO_GO: Millis = 80;
const MAX_FAST_LEVEL: u8 = 3;

/// Handles every request that needs a search: bot moves, hints, blunder checks, the decisive turn.
pub struct BotHandler {
    engine: Box<dyn Engine>,
    pending_request: Option<Request>,
}

impl BotHandler {
    pub fn new(engine: Box<dyn Engine>) -> Self {
        Self { engine, pending_request: None }
    }
}

fn create_task(state: &Match, kind: RequestKind) -> Option<Task> {
    match kind {
        RequestKind::Hint => Some(Task::FindBestMove { search_ms: HINT_SEARCH_MS }),
        RequestKind::Move(seat) => {
            let (level, clocks) = (state.game().player(seat).level()?, &state.game().clocks);
            Some(match clocks.as_ref().map(|clocks| clocks.remaining_ms(seat)) {
                Some(remaining_ms @ ..LOW_TIME_MS) if level.number() > MAX_FAST_LEVEL => {
                    Task::FindBestMove {
                        search_ms: (remaining_ms / ESTIMATED_MOVES_TO_GO) as u32 + 1,
                    }
                }
                _ => Task::Play(level.index()),
            })
        }
        RequestKind::BlunderCheck { from } => Some(Task::FindRefutation { from }),
        RequestKind::DecisiveTurn => Some(Task::FindDecisiveTurn),
        RequestKind::Chance => None,
    }
}

fn will_need_engine(state: &Match) -> bool {
    let has_bot = state.game().players.iter().any(|player| matches!(player, Player::Bot(_)));
    has_bot && state.session().outcome().is_none()
}

impl EffectHandler for BotHandler {
    fn handle(&mut self, state: &Match, commands: &[Command], _: Millis) -> Vec<Event> {
        for command in commands {
            match command {
                Command::CancelRequest if self.pending_request.take().is_some() => {
                    self.engine.cancel()
                }
                Command::SendRequest(request) => {
                    if let Some(task) = create_task(state, request.kind) {
                        self.pending_request = Some(*request);
                        self.engine.submit_task(state.session(), task);
                    }
                }
                Command::Save if will_need_engine(state) => self.engine.warm_up(),
                _ => {}
            }
        }
        let Some(reply) = self.engine.take_reply() else { return Vec::new() };
        let create_event = |Request { id: request_id, kind }| match reply {
            Ok(reply) if kind == RequestKind::DecisiveTurn => Event::DecisiveTurn {
                request_id,
                moves: reply.move_range.map(|(start, end)| start..end),
            },
            Ok(WorkerReply { moves: Some(moves), .. }) => Event::Response { request_id, moves },
            _ => Event::RequestFailed(request_id),
        };
        Vec::from_iter(self.pending_request.take().map(create_event))
    }
}
