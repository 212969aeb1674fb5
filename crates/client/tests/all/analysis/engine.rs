//! Engine analysis and puzzle verification.

use std::cell::RefCell;
use std::rc::Rc;

use xenoboard_client::analysis::{
    ComposerState, PositionAnalyser, PuzzleComposer, Study, StudyHandler,
};
use xenoboard_match::{Event, MatchRuntime};
use xenoboard_rules::{Session, catalogue};

use crate::support::{LocalEngine, load_chess_study, load_study};

fn start_runtime(study: Study, engine: &LocalEngine) -> (MatchRuntime, Rc<RefCell<StudyHandler>>) {
    let (handler, state) =
        StudyHandler::start(study, PositionAnalyser::new(Box::new(engine.clone()), true), false);
    let handler = Rc::new(RefCell::new(handler));
    let mut runtime = MatchRuntime::new(state, vec![Box::new(handler.clone())]);
    runtime.dispatch(Event::Tick, 0);
    (runtime, handler)
}

#[test]
fn analysis_returns_legal_lines_and_a_win_chance_per_seat() {
    for game in catalogue::games() {
        let mut session = Session::new(game.id, game.presets.last().unwrap().options).unwrap();
        while session.roll().is_some() {}
        let (mut study, _) = load_study(&session.record().to_string());
        study.move_cursor_by(isize::MAX);
        let (mut runtime, handler) = start_runtime(study, &LocalEngine::with_seed(0));
        runtime.dispatch(Event::Tick, 1);
        let analysis = handler.borrow().analyser.analysis.clone().unwrap();
        assert_eq!(analysis.win_chances.len(), session.seats(), "{}", game.id);
        assert!((1..=3).contains(&analysis.lines.len()), "{}", game.id);
        for line in analysis.lines {
            let mut line_session = session.clone();
            line.turn
                .iter()
                .chain(&line.continuation)
                .for_each(|token| line_session.play(token).unwrap());
        }
    }
}

#[test]
fn stale_analysis_result_is_discarded() {
    let engine = LocalEngine::with_seed(0);
    engine.0.borrow_mut().is_paused = true;
    let (mut runtime, handler) = start_runtime(load_chess_study(""), &engine);
    runtime.dispatch(Event::TypedMove("e2-e4".into()), 1);
    assert_eq!(handler.borrow().study.current_node().token, "e2-e4");
    engine.0.borrow_mut().is_paused = false;
    (2..4).for_each(|now| runtime.dispatch(Event::Tick, now));
    let turn = handler.borrow().analyser.analysis.clone().unwrap().lines.remove(0).turn;
    assert!(handler.borrow_mut().study.play(&turn[0]).is_ok());
}

#[test]
fn composer_accepts_only_the_best_line() {
    let compose_puzzle = |moves: &str| {
        let header = "[Game \"nuclear\"] [Options \"pawns=inert\"] [Position \"turn=1 a1=1R h1=1K f2=1P g2=1P f7=2P g7=2P h7=2P b6=2Q g8=2K\"]";
        let mut composer = PuzzleComposer::start(
            &load_study(&format!("{header}\n{moves}")).0,
            Box::new(LocalEngine::with_seed(0)),
        );
        composer.poll_engine();
        composer.state
    };
    assert!(
        matches!(compose_puzzle("a1-a2"), ComposerState::Rejected(reason) if reason.contains("a1-a8"))
    );
    assert!(
        matches!(compose_puzzle("*"), ComposerState::Rejected(reason) if reason.contains("Play the solution"))
    );
    assert!(matches!(compose_puzzle("a1-a8"), ComposerState::Ready { turn_count: 1, .. }));
}
