//! Engines that run the worker's code in-process.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use xenoboard_client::{Engine, EngineError};
use xenoboard_protocol::worker::{Task, WorkerReply, WorkerRequest};
use xenoboard_rules::Session;

/// Executes `request`, and round-trips both messages through their encoding. The fake clock
/// advances by `clock_step_ms` on each read, so that searches do not depend on machine speed.
fn execute_request(request: &WorkerRequest, clock_step_ms: f64) -> Option<WorkerReply> {
    let request = WorkerRequest::from_bytes(&request.to_bytes()).unwrap();
    let fake_time_ms = Cell::new(0.0);
    let read_clock = || fake_time_ms.replace(fake_time_ms.get() + clock_step_ms);
    let session = request.restore_session(None).unwrap();
    let reply = request.task.execute(&session, request.seed.into(), &read_clock)?;
    Some(WorkerReply::from_bytes(&reply.to_bytes()).unwrap())
}

/// An engine whose clones share one state, through which a test pauses it or injects failures.
#[derive(Clone, Default)]
pub struct LocalEngine(pub Rc<RefCell<EngineState>>);

#[derive(Default)]
pub struct EngineState {
    pub pending_request: Option<WorkerRequest>,
    pub is_paused: bool,
    pub is_disconnected: bool,
    /// Replies lose their `details`, which makes them undecodable.
    pub is_truncating_replies: bool,
    /// If `None`, each request takes its seed from the thread's RNG.
    seed: Option<u32>,
}

impl LocalEngine {
    pub fn with_seed(seed: u32) -> Self {
        Self(Rc::new(RefCell::new(EngineState { seed: Some(seed), ..EngineState::default() })))
    }
}

impl Engine for LocalEngine {
    fn submit_task(&mut self, session: &Session, task: Task) {
        let engine_state = &mut *self.0.borrow_mut();
        let seed = engine_state.seed.unwrap_or_else(|| fastrand::u32(..));
        engine_state.pending_request = Some(WorkerRequest::new(session, task, seed));
    }

    fn cancel(&mut self) {
        self.0.borrow_mut().pending_request = None;
    }

    fn take_reply(&mut self) -> Option<Result<WorkerReply, EngineError>> {
        let engine_state = &mut *self.0.borrow_mut();
        let request = engine_state.pending_request.take_if(|_| !engine_state.is_paused)?;
        let mut reply = execute_request(&request, 20.0);
        if let Some(reply) = &mut reply
            && engine_state.is_truncating_replies
        {
            reply.details.clear();
        }
        Some(reply.filter(|_| !engine_state.is_disconnected).ok_or(EngineError))
    }
}

/// Replies after `delay_poll_count` polls.
pub struct DelayedEngine {
    delay_poll_count: usize,
    reply: Option<(usize, WorkerReply)>,
}

impl DelayedEngine {
    pub fn new(delay_poll_count: usize) -> Self {
        Self { delay_poll_count, reply: None }
    }
}

impl Engine for DelayedEngine {
    fn submit_task(&mut self, session: &Session, task: Task) {
        let reply = execute_request(&WorkerRequest::new(session, task, 0), 0.0);
        self.reply = reply.map(|reply| (self.delay_poll_count, reply));
    }

    fn cancel(&mut self) {}

    fn take_reply(&mut self) -> Option<Result<WorkerReply, EngineError>> {
        let (remaining_poll_count, _) = self.reply.as_mut()?;
        *remaining_poll_count -= 1;
        self.reply
            .take_if(|(remaining_poll_count, _)| *remaining_poll_count == 0)
            .map(|(_, reply)| Ok(reply))
    }
}
