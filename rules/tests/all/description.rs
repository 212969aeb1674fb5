//! Every game's descriptions of its goal, its turns and its threats.

use xenoboard_rules::presentation::{Cell, Cue, Layout, PieceAnimation, Point, Shape, Viewer};
use xenoboard_rules::{Seat, Session, Turn};

use crate::support::{create_bot, create_sessions, is_between_moves, play_random_game};

/// One line on a phone.
const MAX_GOAL_LENGTH: usize = 46;
/// Two lines, which only the seat names of a game with many seats can need.
const MAX_DESCRIPTION_LENGTH: usize = 72;

/// The cells where `step` captured, converted or blew up a piece, according to its animation.
fn list_captured_cells(session: &Session, step: usize) -> Vec<Cell> {
    let mut cells = Vec::new();
    for frame in session.view().build_transition(step, Viewer::All).frames {
        let is_capture = |animation: &PieceAnimation| {
            matches!(
                animation,
                PieceAnimation::Remove { is_captured: true }
                    | PieceAnimation::Flip { is_captured: true, .. }
            )
        };
        cells.extend(
            frame
                .pieces
                .iter()
                .filter(|piece| is_capture(&piece.animation))
                .map(|piece| piece.cell),
        );
        cells.extend(frame.blasts);
    }
    cells
}

fn is_marked(marks: &[Shape], layout: &Layout, cell: Cell) -> bool {
    let is_in_cell = |point: &Point| layout.cell_at(*point) == Some(cell);
    marks.iter().any(|mark| match mark {
        Shape::Circle { centre, radius, .. } => *radius > 10 && is_in_cell(centre),
        Shape::Polygon(corners, _) => corners.iter().any(is_in_cell),
        _ => false,
    })
}

#[test]
fn each_capture_conversion_blast_and_card_leaves_a_sentence_and_a_mark() {
    for initial_session in create_sessions() {
        let (layout, mut capture_count) = (initial_session.view().snapshot(0).build_layout(), 0);
        // Weak players may finish a game without a capture, in which case more games are played.
        for seed in 0..12 {
            if seed > 2 && capture_count > 0 {
                break;
            }
            let mut session = initial_session.clone();
            session.set_seed(seed);
            while session.outcome().is_none() && session.moves().len() < 400 {
                let (Some(mover), start_step) =
                    (session.turn().seat(), session.view().step_count())
                else {
                    session.roll();
                    continue;
                };
                let mut tokens = match seed {
                    2 => session.plan(&create_bot(1, start_step as u64)),
                    3 | 4 => session.plan(&create_bot(3, seed << 16 | start_step as u64)),
                    _ => session.analyser().plan_greedy(seed << 16 | start_step as u64),
                };
                tokens.retain(|token| session.outcome().is_none() && session.play(token).is_ok());
                let (end_step, last_move_index) =
                    (session.view().step_count(), session.moves().len() - 1);
                let opponent = Seat::all(session.seats()).find(|&seat| seat != mover);
                let recap = session.view().build_recap(
                    end_step,
                    Viewer::Public,
                    opponent.filter(|_| seed == 0),
                );
                let format_context =
                    || format!("{tokens:?}: {}\n{}", recap.description, session.record());
                assert!(
                    (5..=MAX_DESCRIPTION_LENGTH).contains(&recap.description.len()),
                    "{}",
                    format_context()
                );

                let iter_frames = || {
                    (start_step + 1..=end_step)
                        .flat_map(|step| session.view().build_transition(step, Viewer::All).frames)
                };
                let is_card = session.game().id == "alien-checkers"
                    && tokens
                        .iter()
                        .any(|token| token != "pass" && token.as_bytes()[1].is_ascii_alphabetic());
                let is_public = !session.view().is_hidden(last_move_index, Viewer::Public)
                    && !session.view().snapshot(start_step).is_drafting();
                if is_card || is_public && iter_frames().any(|frame| frame.cue != Cue::Silent) {
                    assert!(!recap.marks.is_empty(), "{}", format_context());
                }
                for cell in
                    (start_step + 1..=end_step).flat_map(|step| list_captured_cells(&session, step))
                {
                    assert!(
                        is_marked(&recap.marks, &layout, cell),
                        "{cell:?} {}",
                        format_context()
                    );
                    capture_count += 1;
                }
            }
        }
        // In a random variant the sides may never meet.
        let is_preset = initial_session.game().presets.iter().any(|preset| {
            Session::new(initial_session.game().id, preset.options).unwrap().options()
                == initial_session.options()
        });
        assert!(
            capture_count > 0 || !is_preset,
            "no capture occurred in {}",
            initial_session.record()
        );
    }
}

#[test]
fn the_goal_fits_one_line_and_every_move_has_a_prose_description() {
    for initial_session in create_sessions() {
        for seat in Seat::all(initial_session.seats()).map(Some).chain([None]) {
            assert!(
                (10..=MAX_GOAL_LENGTH).contains(&initial_session.view().goal_text(seat).len()),
                "{}",
                initial_session.view().goal_text(seat)
            );
        }
        let session = play_random_game(initial_session, 21, 200, |_| {});
        for entry in session.view().list_moves(0..session.moves().len(), Viewer::Public) {
            let is_prose = entry.description.starts_with(char::is_uppercase)
                && !entry.description.contains(['@', '=', '^']);
            assert!(is_prose, "{entry:?}");
            assert!(entry.token.is_some() || entry.figure.is_none(), "{entry:?}");
        }
    }
}

#[test]
fn every_capture_that_needs_no_chance_is_reported_as_a_threat() {
    for initial_session in create_sessions().filter(|initial_session| initial_session.seats() == 2)
    {
        play_random_game(initial_session, 22, 160, |session| {
            let step = session.view().step_count();
            let is_turn_start =
                step > 0 && session.view().snapshot(step - 1).turn() != session.turn();
            let Turn::Seat(attacker) = session.turn() else { return };
            let was_chance = step > 0 && session.view().snapshot(step - 1).turn() == Turn::Chance;
            if !is_turn_start || was_chance || !is_between_moves(session) {
                return;
            }
            let defender = Seat::all(2).find(|&seat| seat != attacker).unwrap();
            let threats = session.view().find_threatened_cells(step, defender);
            let loss =
                session.view().describe_blunder(&session.analyser().plan_greedy(1), defender);
            if let Some(loss) = loss.filter(|loss| loss.description != "That loses the game.") {
                assert!(!threats.is_empty(), "{}\n{}", loss.description, session.record());
            }
        });
    }
}

#[test]
fn a_threat_is_described_by_its_piece_or_piece_count() {
    let position = "turn=2 b2=2X c3=1O e5=1H e1=1O h8=1O";
    let session = Session::from_position("superial", "size=8", position).unwrap();
    let layout = session.view().snapshot(0).build_layout();
    let names = session
        .view()
        .find_threatened_cells(0, Seat::default())
        .into_iter()
        .map(|cell| &layout.cell(cell).name);
    assert_eq!(names.collect::<Vec<_>>(), ["c3", "e5"]);
    let describe_loss = |token: &str| {
        session
            .view()
            .describe_blunder(&[token.into()], Seat::default())
            .map(|loss| loss.description)
    };
    assert_eq!(describe_loss("b2xd4").as_deref(), Some("That loses your pusher."));
    assert_eq!(describe_loss("b2xd4xf6").as_deref(), Some("That loses two cubes."));
    assert_eq!((describe_loss("b2-a3"), describe_loss("b2-h8")), (None, None));
}
