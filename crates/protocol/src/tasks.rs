//! The worker's implementation of each task.

use fastrand::Rng;
use xenoboard_rules::analysis::review::to_win_percent;
use xenoboard_rules::{Bot, Level, Seat, Session};

use crate::worker::{Analysis, AnalysisLine, Task, TurnEvaluation, WorkerReply, encode_message};

const ANALYSIS_LINE_COUNT: u32 = 3;
const CONTINUATION_TURN_COUNT: usize = 2;
/// A shorter search gives a quick first result, without continuations.
const MIN_CONTINUATION_SEARCH_MS: u32 = 100;
/// A long game between bots is returned in batches, so that the page is never blocked.
const MAX_BATCH_MS: f64 = 2_000.0;
const MAX_BATCH_MOVES: usize = 200;

impl Task {
    /// `None` if the task names a level, seat or turn that does not exist. `clock` returns
    /// milliseconds.
    pub fn execute(
        self,
        session: &Session,
        seed: u64,
        clock: &dyn Fn() -> f64,
    ) -> Option<WorkerReply> {
        let create_timed_bot = |search_ms| Bot::timed(search_ms, seed, clock);
        let moves = match self {
            Self::Play(level_index) => {
                Some(session.plan(&Bot::new(Level::from_index(level_index)?, seed, clock)))
            }
            Self::FindBestMove { search_ms } => {
                Some(session.analyser().plan_continuation(&create_timed_bot(search_ms)))
            }
            Self::FindForcedWin { solver_seat, max_turns } => {
                session.analyser().find_forced_win(Seat::numbered(solver_seat)?, max_turns)
            }
            Self::FindRefutation { from } => session.analyser().find_refutation(from),
            Self::FindDecisiveTurn => {
                let move_range =
                    session.analyser().find_decisive_turn().map(|turn| (turn.start, turn.end));
                return Some(WorkerReply { move_range, ..WorkerReply::default() });
            }
            Self::ReviewTurn { from, tracked_seat, search_ms } => {
                return evaluate_turn(
                    session,
                    from,
                    Seat::numbered(tracked_seat)?,
                    &create_timed_bot(search_ms),
                );
            }
            Self::VerifyTurn { from } => {
                let solver_seat = session.moves().get(from)?.seat()?;
                return evaluate_turn(
                    session,
                    from,
                    solver_seat,
                    &Bot::new(Level::new(4)?, 0, clock),
                );
            }
            Self::PlayBatch { level_indices, chance_seed, bot_seed, max_moves } => {
                let mut session = session.clone();
                session.set_seed(chance_seed);
                return play_batch(
                    session,
                    &level_indices,
                    Rng::with_seed(bot_seed),
                    max_moves,
                    clock,
                );
            }
            Self::Analyse { search_ms } => {
                let shallow_bot = Bot::new(Level::new(3)?, seed, clock);
                let analysis =
                    analyse_position(session, search_ms, &create_timed_bot, &shallow_bot);
                return Some(WorkerReply {
                    details: encode_message(&analysis),
                    ..WorkerReply::default()
                });
            }
        };
        Some(WorkerReply { moves, ..WorkerReply::default() })
    }
}

fn play_batch(
    mut session: Session,
    level_indices: &[u8],
    mut rng: Rng,
    max_moves: usize,
    clock: &dyn Fn() -> f64,
) -> Option<WorkerReply> {
    let (first_index, deadline) = (session.moves().len(), clock() + MAX_BATCH_MS);
    let end_index = max_moves.min(first_index + MAX_BATCH_MOVES);
    while session.outcome().is_none() && session.moves().len() < end_index && clock() < deadline {
        let Some(seat) = session.turn().seat() else {
            session.roll();
            continue;
        };
        let level = Level::from_index(usize::from(*level_indices.get(seat.index())?))?;
        session.play_tokens(&session.plan(&Bot::new(level, rng.u64(..), clock))).ok()?;
    }
    Some(WorkerReply {
        moves: Some(
            session.moves()[first_index..]
                .iter()
                .map(|played_move| played_move.token().into())
                .collect(),
        ),
        details: encode_message(&rng.get_seed()),
        move_range: None,
    })
}

fn evaluate_turn(
    session: &Session,
    first_move_index: usize,
    tracked_seat: Seat,
    bot: &Bot<'_>,
) -> Option<WorkerReply> {
    let review = session.analyser().review_turn(first_move_index, tracked_seat, bot)?;
    let evaluation = TurnEvaluation {
        tracked_chance: review.followed_percent,
        played_chance: review.played_percent,
        best_chance: review.best_percent,
        opponent_reply: review.reply_tokens,
    };
    Some(WorkerReply {
        moves: Some(review.best_tokens),
        details: encode_message(&evaluation),
        move_range: None,
    })
}

fn analyse_position<'a>(
    session: &Session,
    search_ms: u32,
    create_timed_bot: &dyn Fn(u32) -> Bot<'a>,
    shallow_bot: &Bot<'_>,
) -> Analysis {
    let build_line = |(turn, score): (Vec<String>, i32)| {
        let (mut line_session, mut tokens, mut continuation) =
            (session.clone(), turn.clone(), Vec::new());
        for _ in 0..if search_ms < MIN_CONTINUATION_SEARCH_MS { 0 } else { CONTINUATION_TURN_COUNT }
        {
            // The game can end in the middle of a planned turn, for example by repetition.
            if line_session.play_tokens(&tokens).is_err() {
                break;
            }
            tokens = line_session.plan(shallow_bot);
            continuation.extend_from_slice(&tokens);
        }
        AnalysisLine { turn, continuation, win_chance: to_win_percent(score) }
    };
    let lines: Vec<_> = session
        .analyser()
        .search_best_lines(
            &create_timed_bot(search_ms / ANALYSIS_LINE_COUNT),
            ANALYSIS_LINE_COUNT as usize,
        )
        .into_iter()
        .map(build_line)
        .collect();
    let win_chances = match (lines.first(), session.turn().seat()) {
        (Some(best_line), Some(mover)) if session.seats() == 2 => Seat::all(2)
            .map(
                |seat| {
                    if seat == mover { best_line.win_chance } else { 100 - best_line.win_chance }
                },
            )
            .collect(),
        _ => session
            .analyser()
            .estimate_win_percents(&create_timed_bot(search_ms / session.seats() as u32)),
    };
    Analysis { lines, win_chances }
}
