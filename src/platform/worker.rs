//! The main thread's client for the Web Worker that runs bot searches.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{MessageEvent, Worker};
use xenoboard_client::{Engine, EngineError};
use xenoboard_protocol::worker::{Task, WorkerReply, WorkerRequest};
use xenoboard_rules::Session;

use super::{console, fetch, time};

const MAX_ATTEMPTS: u32 = 3;
/// Long enough to fetch the engine on a slow connection and then search.
const REPLY_TIMEOUT_MS: u32 = 30_000;

struct PendingRequest {
    request: JsValue,
    attempt_count: u32,
    _watchdog: Timeout,
}

struct WorkerHandle {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl Drop for WorkerHandle {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

struct WorkerState {
    handle: Option<WorkerHandle>,
    pending_request: Option<PendingRequest>,
    reply: Option<Result<WorkerReply, EngineError>>,
    on_reply: Rc<dyn Fn()>,
}

/// Cancelling a request terminates the worker, which stops its search.
pub struct WorkerEngine(Rc<RefCell<WorkerState>>);

impl WorkerEngine {
    /// `on_reply` is called when a reply is available.
    pub fn new(on_reply: Rc<dyn Fn()>) -> Self {
        Self(Rc::new(RefCell::new(WorkerState {
            handle: None,
            pending_request: None,
            reply: None,
            on_reply,
        })))
    }

    fn send_request(&mut self, request: JsValue, attempt_count: u32) {
        self.warm_up();
        let (mut state, weak_state) = (self.0.borrow_mut(), Rc::downgrade(&self.0));
        let is_sent = state.handle.as_ref().is_some_and(|handle| {
            console::log_exception("posting to the worker", handle.worker.post_message(&request))
                .is_some()
        });
        // A timeout is not retried automatically, since the user has already waited long enough.
        let on_timeout = Box::new(move || handle_reply(&weak_state, None, !is_sent));
        let _watchdog =
            time::create_timeout(if is_sent { REPLY_TIMEOUT_MS } else { 0 }, on_timeout);
        state.pending_request = Some(PendingRequest { request, attempt_count, _watchdog });
    }
}

impl Engine for WorkerEngine {
    fn warm_up(&mut self) {
        let mut state = self.0.borrow_mut();
        if state.handle.is_none() {
            state.handle = spawn_worker(&Rc::downgrade(&self.0));
        }
    }

    fn submit_task(&mut self, session: &Session, task: Task) {
        self.cancel();
        let request = WorkerRequest::new(session, task, time::generate_random() as u32);
        let bytes = js_sys::Uint8Array::from(&request.to_bytes()[..]);
        self.send_request(
            js_sys::Array::of3(&request.game.into(), &bytes, &task.needs_weights().into()).into(),
            1,
        );
    }

    fn cancel(&mut self) {
        let mut state = self.0.borrow_mut();
        state.reply = None;
        if state.pending_request.take().is_some() {
            state.handle = None;
        }
    }

    fn take_reply(&mut self) -> Option<Result<WorkerReply, EngineError>> {
        self.0.borrow_mut().reply.take()
    }
}

fn spawn_worker(state: &Weak<RefCell<WorkerState>>) -> Option<WorkerHandle> {
    let worker = console::log_exception(
        "starting the worker",
        Worker::new(&fetch::format_versioned_url("worker.js")),
    )?;
    let add_listener = |event_name| {
        let state = state.clone();
        EventListener::new(&worker, event_name, move |event| {
            let data = event.dyn_ref::<MessageEvent>().map(MessageEvent::data);
            let bytes = data.and_then(|data| data.dyn_into::<js_sys::Uint8Array>().ok());
            handle_reply(
                &state,
                bytes.and_then(|bytes| WorkerReply::from_bytes(&bytes.to_vec())),
                true,
            );
        })
    };
    Some(WorkerHandle { _listeners: [add_listener("message"), add_listener("error")], worker })
}

/// If the worker failed, replaces it and retries the request, up to `MAX_ATTEMPTS`.
fn handle_reply(state: &Weak<RefCell<WorkerState>>, reply: Option<WorkerReply>, can_retry: bool) {
    let Some(state) = state.upgrade() else { return };
    let pending_request = state.borrow_mut().pending_request.take();
    if reply.is_none() {
        state.borrow_mut().handle = None;
    }
    match pending_request {
        Some(PendingRequest { request, attempt_count, .. })
            if reply.is_none() && can_retry && attempt_count < MAX_ATTEMPTS =>
        {
            WorkerEngine(state).send_request(request, attempt_count + 1);
        }
        Some(_) => {
            state.borrow_mut().reply = Some(reply.ok_or(EngineError));
            let on_reply = state.borrow().on_reply.clone();
            on_reply();
        }
        None => {}
    }
}
