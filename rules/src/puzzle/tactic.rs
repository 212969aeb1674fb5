//! Finds tactics: roughly equal positions in which exactly one turn gains material or saves the
//! game, and the greedy turn does not. Values are search values, with a piece worth 100.

use super::{MAX_TURNS, Theme};
use crate::search::{Bot, FORCED_WIN_THRESHOLD, Level};
use crate::session::Session;

/// The range of the solver's static evaluation in the start position.
const MAX_START_EVAL: i32 = 200;
const MIN_START_EVAL: i32 = -350;
/// The minimum margin of the best turn over every other.
const MIN_VALUE_GAP: i32 = 110;
/// A gaining turn leaves the solver at least this far ahead, and no other turn does.
const MIN_GAIN: i32 = 80;
/// A defence has a value of at least `MIN_DEFENCE_VALUE`, and every other turn at most
/// `LOSING_THRESHOLD`.
const MIN_DEFENCE_VALUE: i32 = -130;
const LOSING_THRESHOLD: i32 = -200;
/// Values are clamped to this, since the size of a larger lead does not matter.
const VALUE_CLAMP: i32 = 1_500;

/// The levels that screen a position, find the tactic, and verify it with five times the nodes of
/// `SEARCH_LEVEL`.
const SCREENING_LEVEL: &str = "3";
const SEARCH_LEVEL: &str = "4";
const VERIFICATION_LEVEL: &str = "4.5";
/// Difficulty rises with the number of these levels that miss the tactic.
const GRADING_LEVELS: [&str; 4] = ["1.4", "1.8", "2", "2.5"];

pub struct Tactic {
    pub solution: Vec<String>,
    pub turn_count: u8,
    pub theme: Theme,
    pub difficulty: usize,
}

struct UniqueBestTurn {
    tokens: Vec<String>,
    value: i32,
    second_best_value: i32,
}

fn create_bot(level: &str, seed: u64) -> Bot<'static> {
    Bot::new(Level::parse(level).expect("each level constant is valid"), seed, &|| 0.0)
        .without_nnue()
}

fn apply_tokens(session: &Session, tokens: &[String]) -> Session {
    let mut next_session = session.clone();
    for token in tokens {
        // A repetition can end the game before the last token.
        if next_session.outcome().is_none() {
            next_session.play(token).expect("a planned turn or a puzzle's solution is legal");
        }
    }
    next_session
}

fn compute_material_gain(session: &Session, tokens: &[String]) -> i32 {
    let next_session = apply_tokens(session, tokens);
    next_session.analyser().compute_material_gain(session.moves().len()..next_session.moves().len())
}

/// The turns that the best turn is compared with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ComparisonSet {
    /// Every turn with a different first action.
    All,
    /// The turns of the greedy player and the weakest levels. For a game in which a turn's steps
    /// can be played in many orders, so that no best turn is unique.
    Likely,
}

fn find_unique_best_turn(
    session: &Session,
    level: &str,
    min_gap: i32,
    comparison: ComparisonSet,
) -> Option<UniqueBestTurn> {
    let (bot, seat) = (create_bot(level, 0), session.turn().seat()?);
    let mut lines = session
        .analyser()
        .search_best_lines(&bot, if comparison == ComparisonSet::All { 2 } else { 1 })
        .into_iter();
    let (tokens, value) = lines.next()?;
    let is_below_margin = |alternative_value: &i32| {
        value.clamp(-VALUE_CLAMP, VALUE_CLAMP)
            - (*alternative_value).clamp(-VALUE_CLAMP, VALUE_CLAMP)
            >= min_gap
    };
    let second_best_value = match comparison {
        ComparisonSet::All => lines.next().map(|line| line.1).filter(is_below_margin)?,
        ComparisonSet::Likely => {
            let weak_turns =
                ["1", "1.4"].into_iter().map(|level| session.plan(&create_bot(level, 0)));
            let turns = [session.analyser().plan_greedy(0)].into_iter().chain(weak_turns);
            let mut values = turns
                .map(|turn| apply_tokens(session, &turn).analyser().evaluate_position(seat, &bot));
            values.try_fold(i32::MIN, |max_value, value| {
                Some(value).filter(is_below_margin).map(|value| value.max(max_value))
            })?
        }
    };
    Some(UniqueBestTurn { tokens, value, second_best_value })
}

fn compute_static_eval(session: &Session) -> i32 {
    session.current_position().as_search().static_eval()
}

fn is_greedy_turn(start_session: &Session, turn: &[String]) -> bool {
    let expected_position = apply_tokens(start_session, turn).position();
    (0..3).any(|seed| {
        apply_tokens(start_session, &start_session.analyser().plan_greedy(seed)).position()
            == expected_position
    })
}

/// Whether the solver of a forced win is not far ahead, and the greedy player would miss the win.
pub fn is_non_obvious_win(start_session: &Session, turn_count: u8) -> bool {
    let is_greedy_winning = |seed| {
        let solver = start_session.turn().seat().unwrap_or_default();
        apply_tokens(start_session, &start_session.analyser().plan_greedy(seed))
            .analyser()
            .find_forced_win(solver, turn_count - 1)
            .is_some()
    };
    compute_static_eval(start_session) <= MAX_START_EVAL && !(0..3).any(is_greedy_winning)
}

/// Whether the solver of a tactic is not far ahead, and the greedy player would choose another
/// turn.
pub fn is_non_obvious_tactic(start_session: &Session, solution: &[String]) -> bool {
    let first_turn_end = apply_tokens(start_session, solution)
        .analyser()
        .list_turns()
        .first()
        .map_or(0, |(_, move_range)| move_range.end);
    compute_static_eval(start_session) <= MAX_START_EVAL
        && !is_greedy_turn(start_session, &solution[..first_turn_end])
}

/// `Some(true)` if `turn` gains, `Some(false)` if it defends, and `None` if it does neither.
fn classify_gain(turn: &UniqueBestTurn, start_eval: i32, tolerance: i32) -> Option<bool> {
    let is_gain = turn.value + tolerance >= MIN_GAIN.max(start_eval + MIN_GAIN)
        && turn.second_best_value - tolerance < MIN_GAIN;
    let is_defence = turn.value + tolerance >= MIN_DEFENCE_VALUE
        && turn.second_best_value - tolerance <= LOSING_THRESHOLD.min(start_eval - MIN_VALUE_GAP);
    (is_gain || is_defence).then_some(is_gain)
}

/// Whether `VERIFICATION_LEVEL` confirms that each of the solver's turns is the only good one.
pub fn is_verified(
    start_session: &Session,
    solution: &[String],
    comparison: ComparisonSet,
) -> bool {
    let (solved_session, start_index) =
        (apply_tokens(start_session, solution), start_session.moves().len());
    let mut turns =
        solved_session.analyser().list_turns().into_iter().filter(|(seat, move_range)| {
            move_range.start >= start_index && start_session.turn().seat() == Some(*seat)
        });
    turns.all(|(_, move_range)| {
        let [previous_session, next_session] = [move_range.start, move_range.end]
            .map(|end_index| apply_tokens(start_session, &solution[..end_index - start_index]));
        find_unique_best_turn(&previous_session, VERIFICATION_LEVEL, MIN_VALUE_GAP, comparison)
            .is_some_and(|best_turn| {
                let is_within_tolerance = || {
                    let played_value = next_session.analyser().evaluate_position(
                        start_session.turn().seat().unwrap_or_default(),
                        &create_bot(VERIFICATION_LEVEL, 0),
                    );
                    played_value.clamp(-VALUE_CLAMP, VALUE_CLAMP) + MIN_VALUE_GAP / 2
                        >= best_turn.value.clamp(-VALUE_CLAMP, VALUE_CLAMP)
                };
                (apply_tokens(&previous_session, &best_turn.tokens).position()
                    == next_session.position()
                    || comparison == ComparisonSet::Likely && is_within_tolerance())
                    && (move_range.start > start_index
                        || classify_gain(&best_turn, compute_static_eval(start_session), 0)
                            .is_some())
            })
    })
}

/// Pass `false` for `should_accept_defence` once there are enough defences, which are by far the
/// most common theme.
pub fn find_tactic(
    start_session: &Session,
    should_accept_defence: bool,
    comparison: ComparisonSet,
) -> Option<Tactic> {
    let (solver, start_eval) = (start_session.turn().seat()?, compute_static_eval(start_session));
    let is_accepted = |is_gain: &bool| *is_gain || should_accept_defence;
    (MIN_START_EVAL..=MAX_START_EVAL).contains(&start_eval).then_some(())?;
    // Most positions have no tactic or only an obvious one, and one cheap search rejects them.
    let (tokens, value) =
        start_session.analyser().search_best_lines(&create_bot(SCREENING_LEVEL, 0), 1).pop()?;
    let may_gain = value + MIN_VALUE_GAP / 3 >= MIN_GAIN.max(start_eval + MIN_GAIN);
    (may_gain || should_accept_defence && value + MIN_VALUE_GAP / 3 >= MIN_DEFENCE_VALUE)
        .then_some(())?;
    (!is_greedy_turn(start_session, &tokens)).then_some(())?;
    let screened_turn =
        find_unique_best_turn(start_session, SCREENING_LEVEL, MIN_VALUE_GAP * 2 / 3, comparison)?;
    classify_gain(&screened_turn, start_eval, MIN_VALUE_GAP / 3).filter(is_accepted)?;
    let greedy_turn = start_session.analyser().plan_greedy(0);
    let first_turn = find_unique_best_turn(start_session, SEARCH_LEVEL, MIN_VALUE_GAP, comparison)
        .filter(|best_turn| !is_greedy_turn(start_session, &best_turn.tokens))?;
    let is_gain = classify_gain(&first_turn, start_eval, 0).filter(is_accepted)?;
    let greedy_value = apply_tokens(start_session, &greedy_turn)
        .analyser()
        .evaluate_position(solver, &create_bot(SEARCH_LEVEL, 0));
    (greedy_value.clamp(-VALUE_CLAMP, VALUE_CLAMP) + MIN_VALUE_GAP
        <= first_turn.value.clamp(-VALUE_CLAMP, VALUE_CLAMP))
    .then_some(())?;

    // Extend the solution while the gain is still pending and the best turn is unique.
    let (mut solution, mut turn_count, mut is_sacrifice) = (first_turn.tokens.clone(), 1, false);
    while is_gain && comparison == ComparisonSet::All && turn_count < MAX_TURNS {
        let opponent_session = apply_tokens(start_session, &solution);
        let reply = opponent_session.plan(&create_bot(SEARCH_LEVEL, 0));
        let solver_session = apply_tokens(&opponent_session, &reply);
        let is_gain_pending = solver_session.turn().seat() == Some(solver)
            && compute_static_eval(&solver_session) + MIN_GAIN / 2 < first_turn.value;
        let Some(best_turn) = is_gain_pending
            .then(|| {
                find_unique_best_turn(&solver_session, SEARCH_LEVEL, MIN_VALUE_GAP, comparison)
            })
            .flatten()
        else {
            break;
        };
        is_sacrifice |= compute_material_gain(&opponent_session, &reply)
            > compute_material_gain(start_session, &first_turn.tokens);
        solution.extend(reply.into_iter().chain(best_turn.tokens));
        turn_count += 1;
    }
    is_verified(start_session, &solution, comparison).then_some(())?;
    let theme = match (
        compute_material_gain(start_session, &first_turn.tokens) > 0,
        compute_material_gain(start_session, &greedy_turn) > 0,
    ) {
        _ if !is_gain => Theme::Defence,
        _ if is_sacrifice => Theme::Sacrifice,
        _ if first_turn.value > FORCED_WIN_THRESHOLD => Theme::Attack,
        (true, _) => Theme::RightCapture,
        (false, true) => Theme::Bait,
        (false, false) => Theme::QuietMove,
    };
    let expected_position = apply_tokens(start_session, &first_turn.tokens).position();
    let attempts = GRADING_LEVELS
        .iter()
        .flat_map(|level| [0, 1].map(|seed| start_session.plan(&create_bot(level, seed))));
    let miss_count = attempts
        .filter(|turn| apply_tokens(start_session, turn).position() != expected_position)
        .count();
    Some(Tactic {
        solution,
        turn_count,
        theme,
        difficulty: miss_count + 2 * usize::from(turn_count),
    })
}
