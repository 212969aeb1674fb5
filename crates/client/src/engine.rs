//! The interface to the search worker.

use xenoboard_protocol::worker::{Task, TurnEvaluation, WorkerReply};
use xenoboard_rules::Session;
use xenoboard_rules::analysis::review::TurnReview;

/// Runs searches asynchronously. At most one task is pending.
pub trait Engine {
    /// Starts the engine ahead of the first task.
    fn warm_up(&mut self) {}

    /// Cancels any pending task and starts `task`.
    fn submit_task(&mut self, session: &Session, task: Task);

    /// Cancels the pending task, whose reply is never delivered.
    fn cancel(&mut self);

    fn take_reply(&mut self) -> Option<Result<WorkerReply, EngineError>>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the engine did not answer")]
pub struct EngineError;

/// Decodes the reply to `Task::ReviewTurn` or `Task::VerifyTurn`. `None` if it is malformed.
pub(crate) fn decode_turn_review(reply: WorkerReply) -> Option<TurnReview> {
    let TurnEvaluation { tracked_chance, played_chance, best_chance, opponent_reply } =
        reply.decode_details()?;
    Some(TurnReview {
        followed_percent: tracked_chance,
        played_percent: played_chance,
        best_percent: best_chance,
        best_tokens: reply.moves?,
        reply_tokens: opponent_reply,
    })
}
