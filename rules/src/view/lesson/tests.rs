use super::*;

const THROW_LESSON: &str = "# Dice
options throws=1
moves a2-a3
play b6-a6
say Throw.
answer throw
wrong c2-* e2-*: Not that cube.
hint Press the button.
play dice:3,4,1 a6-b6
say Now move.
answer c4-d4
reach c4= some=1X
hint Move the new cube.
play b6-a6
done Good.";

fn start_lesson() -> (Tutor, Session) {
    let step = parse_lesson(THROW_LESSON).unwrap().remove(0);
    let session = step.setup.create_session("superial").unwrap();
    (Tutor::new(step, &session), session)
}

/// Plays the script, then the learner's move, then the script again.
fn attempt_move(tutor: &mut Tutor, session: &mut Session, token: &str) -> TutorCommand {
    let mut run_script = |session: &mut Session| loop {
        match tutor.next_command(session) {
            TutorCommand::Play(token) => session.play(&token).unwrap(),
            command => return command,
        }
    };
    assert_eq!(run_script(session), TutorCommand::Wait);
    session.play(token).unwrap();
    run_script(session)
}

#[test]
fn wrong_move_returns_feedback_or_the_hint_and_rewinds() {
    let (mut tutor, mut session) = start_lesson();
    for (token, feedback) in [("c2-c3", "Not that cube."), ("b1-a1", "Press the button.")] {
        let expected_command = TutorCommand::Retry { feedback: feedback.into(), move_count: 2 };
        assert_eq!(attempt_move(&mut tutor, &mut session, token), expected_command);
        session.rewind(2);
    }
}

#[test]
fn tasks_run_in_order_and_any_move_can_meet_a_goal() {
    let (mut tutor, mut session) = start_lesson();
    assert_eq!(tutor.step.learner_seat(&session).number(), 1);
    assert_eq!(attempt_move(&mut tutor, &mut session, "throw"), TutorCommand::Wait);
    assert_eq!(tutor.task().unwrap().instruction, "Now move.");
    let partial_result = attempt_move(&mut tutor, &mut session, "c4-b4");
    assert!(matches!(partial_result, TutorCommand::Retry { move_count: 5, .. }));
    session.rewind(5);
    assert_eq!(attempt_move(&mut tutor, &mut session, "c4-b4=X"), TutorCommand::Done);
    assert_eq!(session.moves().last().unwrap().token(), "b6-a6");
}

#[test]
fn dash_pattern_matches_a_capture_but_not_the_reverse() {
    assert!(matches_pattern("a1-c3*", "a1xc3=H") && matches_pattern("*x*", "a1xc3"));
    assert!(!matches_pattern("*x*", "a1-c3") && !matches_pattern("a1-c3", "a1-c3=H"));
}

#[test]
fn parse_error_reports_its_line() {
    assert!(
        parse_lesson("# One\n\nanswer a1-a2")
            .unwrap_err()
            .to_string()
            .starts_with("line 3: \"answer\"")
    );
    assert!(parse_lesson("<!doctype html>").unwrap_err().to_string().starts_with("line 1"));
    assert!(parse_lesson("").is_err() && parse_lesson("# Silent").is_err());
}

#[test]
fn off_board_mark_is_rejected() {
    let layout = start_lesson().1.view().snapshot(0).build_layout();
    assert_eq!(crate::presentation::parse_marks(&layout, "a1 .b2 !c3 a1>a3>c3").unwrap().len(), 8);
    assert!(
        crate::presentation::parse_marks(&layout, "a1>a9")
            .unwrap_err()
            .to_string()
            .contains("a1>a9")
    );
}
