//! Plays a game's model game, and annotates it from the engine's analysis.

use std::ops::Range;

use xenoboard_client::analysis::{DrawingColour, Study};
use xenoboard_client::handlers::review::explain_mistake;
use xenoboard_rules::analysis::review::to_win_percent;
use xenoboard_rules::{Bot, Level, Seat, Session, catalogue};

use crate::BenchResult;

const WINNER_LEVEL: &str = "3";
const DEFAULT_LOSER_LEVEL: &str = "2";
const ANALYSIS_LEVEL: &str = "4";
/// The shortest win among this many games is selected, unless it is too short to be instructive.
const CANDIDATE_GAME_COUNT: u64 = 12;
const TURN_COUNT_RANGE: Range<usize> = 16..400;
/// The win probability, in percentage points, that a turn must lose or save to be marked.
const MISTAKE_THRESHOLD: i32 = 12;
const BLUNDER_THRESHOLD: i32 = 30;
const NAG_GOOD: u8 = 1;
const NAG_MISTAKE: u8 = 2;
const NAG_BLUNDER: u8 = 4;

#[derive(clap::Args)]
pub struct ModelArgs {
    game: String,
    /// Options, as key=value [default: the first preset's]
    options: Vec<String>,
    /// The level of the seats that lose
    #[arg(long, default_value = DEFAULT_LOSER_LEVEL)]
    loser: String,
}

fn create_bot(level_name: &str, seed: u64) -> BenchResult<Bot<'static>> {
    Ok(Bot::new(Level::parse(level_name).ok_or("there is no such level")?, seed, &|| 0.0))
}

fn play_won_game(
    mut session: Session,
    loser_level: &str,
    seed: u64,
) -> BenchResult<Option<Session>> {
    session.set_seed(seed);
    while session.outcome().is_none()
        && session.analyser().list_turns().len() < TURN_COUNT_RANGE.end
    {
        let Some(seat) = session.turn().seat() else {
            session.roll();
            continue;
        };
        let level_name = if seat == Seat::default() { WINNER_LEVEL } else { loser_level };
        let turn_tokens =
            session.plan(&create_bot(level_name, seed * 1_000 + session.moves().len() as u64)?);
        turn_tokens.iter().try_for_each(|token| session.play(token))?;
    }
    let is_won = session.outcome().is_some_and(|outcome| outcome.winners().eq([Seat::default()]));
    Ok((is_won && TURN_COUNT_RANGE.contains(&session.analyser().list_turns().len()))
        .then_some(session))
}

/// Plays the turn at `move_range` of `game` into `analysis`, with its annotations.
fn annotate_turn(
    analysis: &mut Study,
    game: &Session,
    mover: Seat,
    move_range: Range<usize>,
) -> BenchResult {
    let (start_session, branch_cursor, analysis_bot) =
        (analysis.session().clone(), analysis.cursor(), create_bot(ANALYSIS_LEVEL, 0)?);
    let played_tokens: Vec<String> = game.moves()[move_range.clone()]
        .iter()
        .map(|played_move| played_move.token().into())
        .collect();
    played_tokens.iter().try_for_each(|token| analysis.play(token))?;
    let (end_session, end_cursor) = (analysis.session().clone(), analysis.cursor());
    let Some(evaluation) =
        end_session.analyser().review_turn(move_range.start, Seat::default(), &analysis_bot)
    else {
        return Ok(());
    };
    let win_percent_loss = evaluation.best_percent - evaluation.played_percent;
    let material_gain = Seat::all(start_session.seats())
        .filter(|&seat| seat != mover)
        .find_map(|opponent| start_session.view().describe_loss(&played_tokens, opponent, "the"));
    if win_percent_loss >= MISTAKE_THRESHOLD
        && evaluation.best_tokens.first() != played_tokens.first()
    {
        analysis.toggle_nag(if win_percent_loss >= BLUNDER_THRESHOLD {
            NAG_BLUNDER
        } else {
            NAG_MISTAKE
        });
        analysis.set_comment_text(&explain_mistake(&end_session, move_range.start, &evaluation));
        draw_arrow(analysis, &end_session, &evaluation.reply_tokens, DrawingColour::Red);
        analysis.go_to_node(branch_cursor);
        evaluation.best_tokens.iter().try_for_each(|token| analysis.play(token))?;
        analysis.set_comment_text(&format!(
            "The engine's choice, which keeps a {}% chance.",
            evaluation.best_percent
        ));
        analysis.go_to_node(end_cursor);
    } else if let [(best_line, best_score), (_, second_score)] =
        &start_session.analyser().search_best_lines(&analysis_bot, 2)[..]
        && *best_line == played_tokens
        && to_win_percent(*best_score) - to_win_percent(*second_score) >= MISTAKE_THRESHOLD
        && end_session.outcome().is_none()
    {
        let gain_text = material_gain
            .map(|material_gain| format!("It wins {}. ", material_gain.description))
            .unwrap_or_default();
        analysis.toggle_nag(NAG_GOOD);
        analysis.set_comment_text(&format!(
            "{gain_text}No other turn is as good: {}%, against {}% for the next best.",
            to_win_percent(*best_score),
            to_win_percent(*second_score)
        ));
    } else if let Some(material_gain) = material_gain.filter(|_| end_session.outcome().is_none()) {
        analysis.set_comment_text(&format!(
            "It wins {}. The mover's chance is {}%.",
            material_gain.description, evaluation.played_percent
        ));
    }
    Ok(())
}

/// Draws an arrow for the first step of `turn_tokens`, if that goes from one cell to another.
fn draw_arrow(
    analysis: &mut Study,
    session: &Session,
    turn_tokens: &[String],
    colour: DrawingColour,
) {
    let layout = session.view().snapshot(session.view().step_count()).build_layout();
    let segments =
        turn_tokens.first().into_iter().flat_map(|token| token.split(['-', 'x', '^', '=']));
    if let [from, to, ..] =
        segments.filter(|segment| layout.find_cell(segment).is_some()).collect::<Vec<_>>()[..]
    {
        analysis.edit_annotation(|annotation| annotation.toggle_drawing(colour, from, to));
    }
}

pub fn generate_model_game(args: &ModelArgs) -> BenchResult {
    let game_info = catalogue::find(&args.game)?;
    let options = if args.options.is_empty() {
        game_info.presets[0].options.into()
    } else {
        args.options.join(" ")
    };
    let start_session = Session::new(game_info.id, &options)?;
    let games = (0..CANDIDATE_GAME_COUNT)
        .map(|seed| play_won_game(start_session.clone(), &args.loser, seed))
        .collect::<BenchResult<Vec<_>>>()?;
    let game = games
        .into_iter()
        .flatten()
        .min_by_key(|game| game.analyser().list_turns().len())
        .ok_or("no game was won; try a lower --loser")?;
    let mut analysis = Study::new(start_session);
    analysis.set_comment_text(&format!(
        "{} Our level {WINNER_LEVEL} has the first seat here, against level {}. The notes are ours, and come from computer play: each chance is level {ANALYSIS_LEVEL}'s estimate.",
        game_info.goal, args.loser
    ));
    let replay_until = |analysis: &mut Study, end_index: usize| {
        game.moves()[analysis.session().moves().len()..end_index]
            .iter()
            .try_for_each(|played_move| analysis.play(played_move.token()))
    };
    for (mover, move_range) in game.analyser().list_turns() {
        replay_until(&mut analysis, move_range.start)?;
        annotate_turn(&mut analysis, &game, mover, move_range)?;
    }
    replay_until(&mut analysis, game.moves().len())?;
    let mut record = analysis.to_record();
    record.set_tag("Event", "A model game");
    print!("{record}");
    Ok(())
}
