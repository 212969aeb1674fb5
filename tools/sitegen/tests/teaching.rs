//! Every lesson and rules page, against the real rules. `XENOBOARD_GAME=id` narrows it to one game.

use anyhow::{Context, Result, bail, ensure};
use xenoboard_rules::view::lesson;
use xenoboard_rules::view::lesson::{LessonStep, LessonTask, Tutor, TutorCommand, matches_pattern};
use xenoboard_rules::{GameInfo, Session, catalogue};
use xenoboard_sitegen::{generate_files, render_rules_page, source};

/// The longest text that fits beside the board on a phone.
const MAX_TEXT_LENGTH: usize = 180;
/// Bounds the search for the moves that a learner might try.
const MAX_CANDIDATE_MOVES: usize = 4_000;

fn select_games() -> impl Iterator<Item = &'static GameInfo> {
    let game_filter = std::env::var("XENOBOARD_GAME").ok();
    catalogue::games().filter(move |game| game_filter.as_ref().is_none_or(|id| id == game.id))
}

#[test]
fn every_lesson_is_valid_under_the_rules() -> Result<()> {
    for game in select_games() {
        let text = source::read_required_file(game, "lesson.txt")?;
        let steps = lesson::parse_lesson(&text).context(game.id)?;
        ensure!((5..=10).contains(&steps.len()), "{} needs five to ten steps", game.id);
        for step in steps {
            check_step(game, &step).with_context(|| format!("{}: {}", game.id, step.title))?;
        }
    }
    Ok(())
}

fn check_step(game: &GameInfo, step: &LessonStep) -> Result<()> {
    check_length(&step.success_message, "done")?;
    let mut session = step.setup.create_session(game.id)?;
    let learner_seat = step.learner_seat(&session);
    let mut tutor = Tutor::new(step.clone(), &session);
    for task in &step.tasks {
        ensure!(!task.solution.is_empty(), "each say needs an answer");
        run_script(&mut tutor, &mut session)?;
        ensure!(
            session.turn().seat() == Some(learner_seat),
            "the learner is not to move: {}",
            task.instruction
        );
        check_task(task, &tutor, &session).with_context(|| task.instruction.clone())?;
        play_solution(&mut tutor, &mut session)?;
    }
    ensure!(
        run_script(&mut tutor, &mut session)? == TutorCommand::Done,
        "the step does not finish after its last task"
    );
    Ok(())
}

fn check_length(text: &str, key: &str) -> Result<()> {
    let length = text.chars().count();
    ensure!(
        (1..=MAX_TEXT_LENGTH).contains(&length),
        "{key} has {length} of {MAX_TEXT_LENGTH} characters"
    );
    Ok(())
}

fn check_task(task: &LessonTask, tutor: &Tutor, session: &Session) -> Result<()> {
    check_length(&task.instruction, "say")?;
    check_length(&task.hint, "hint")?;
    xenoboard_rules::presentation::parse_marks(
        &session.view().snapshot(session.view().step_count()).build_layout(),
        &task.marks,
    )?;

    let is_forced =
        session.view().move_input().is_some_and(|input| input.selector.forced_value().is_some());
    ensure!(!is_forced, "a move that needs no input belongs in a play line");

    let (mut accepted_moves, mut rejected_moves) = (Vec::new(), Vec::new());
    let mut solution_session = session.clone();
    for solution_token in task.solution.split_whitespace() {
        for mut candidate in enumerate_successors(&solution_session) {
            let token = candidate
                .moves()
                .last()
                .context("the candidate session has no move")?
                .token()
                .to_owned();
            let mut trial_tutor = tutor.clone();
            if let TutorCommand::Retry { feedback, .. } = trial_tutor.next_command(&candidate) {
                rejected_moves.push((token, feedback));
            } else if trial_tutor.task() != Some(task) {
                finish_step(&mut trial_tutor, &mut candidate)
                    .with_context(|| format!("after {token}"))?;
                accepted_moves.push(token);
            }
        }
        let previous_session = solution_session.clone();
        solution_session.play(solution_token)?;
        if let Some(warning) = find_warning(&previous_session, &solution_session) {
            ensure!(
                task.instruction.contains("warn"),
                "{solution_token} warns, which the step never says: {warning}"
            );
        }
    }
    if !is_drafting(session) {
        for pattern in task.accepted_patterns.split_whitespace() {
            ensure!(
                accepted_moves.iter().any(|token| matches_pattern(pattern, token)),
                "no move matches {pattern}"
            );
        }
    }
    for (patterns, feedback) in &task.mistakes {
        check_length(feedback, "wrong")?;
        for pattern in patterns.split_whitespace() {
            let is_triggered = rejected_moves.iter().any(|(token, actual_feedback)| {
                matches_pattern(pattern, token) && actual_feedback == feedback
            });
            ensure!(is_triggered, "no legal move gets the reply for {pattern}");
        }
    }
    if !task.goal_conditions.is_empty() {
        let goal_only_task =
            LessonTask { solution: "?".into(), accepted_patterns: String::new(), ..task.clone() };
        let step = LessonStep {
            tasks: vec![LessonTask { scripted_moves: String::new(), ..goal_only_task }],
            ..LessonStep::default()
        };
        let command = Tutor::new(step, session).next_command(&solution_session);
        ensure!(
            command == TutorCommand::Done,
            "the answer does not reach {}",
            task.goal_conditions
        );
    }
    Ok(())
}

/// The confirmation warning that the learner sees when entering the move that leads to
/// `final_session`.
fn find_warning(previous_session: &Session, final_session: &Session) -> Option<String> {
    let (input, token) =
        (previous_session.view().move_input()?, final_session.moves().last()?.token());
    input.selector.options().iter().find_map(|option| {
        let mut next_session = previous_session.clone();
        option.value.apply_to(&mut next_session);
        let warning = input.preview_intent(&option.value).warning;
        match next_session.moves().get(previous_session.moves().len()) {
            Some(played_move) => warning.filter(|_| played_move.token() == token),
            None if next_session.view().step_count() > previous_session.view().step_count()
                && token.starts_with(next_session.partial_token()) =>
            {
                warning.or_else(|| find_warning(&next_session, final_session))
            }
            None => None,
        }
    })
}

#[test]
fn solution_with_an_unmentioned_warning_is_rejected() -> Result<()> {
    let text = "# Oops\noptions players=2\nposition b2=1P c3=1C g7=2P\nsay Go.\nanswer b2-a1\nhint Go.\ndone Gone.";
    let step = lesson::parse_lesson(text)?.remove(0);
    let error = check_step(catalogue::find("colonization")?, &step).err();
    ensure!(format!("{error:?}").contains("You would lose 1 colony"), "{error:?}");
    Ok(())
}

/// The session after each complete move that the input allows.
fn enumerate_successors(session: &Session) -> Vec<Session> {
    let (mut queue, mut successors) =
        (std::collections::VecDeque::from([session.clone()]), Vec::new());
    while let Some(previous_session) =
        queue.pop_front().filter(|_| successors.len() < MAX_CANDIDATE_MOVES)
    {
        let Some(input) =
            previous_session.view().move_input().filter(|input| input.draft_scene.is_none())
        else {
            continue;
        };
        for option in input.selector.options() {
            let mut next_session = previous_session.clone();
            option.value.apply_to(&mut next_session);
            if next_session.moves().len() > session.moves().len() {
                successors.push(next_session);
            } else {
                queue.push_back(next_session);
            }
        }
    }
    successors
}

fn is_drafting(session: &Session) -> bool {
    session.view().move_input().is_some_and(|input| input.draft_scene.is_some())
}

fn run_script(tutor: &mut Tutor, session: &mut Session) -> Result<TutorCommand> {
    loop {
        match tutor.next_command(session) {
            TutorCommand::Play(token) => session.play(&token)?,
            TutorCommand::Retry { feedback, .. } => bail!("the answer is rejected: {feedback}"),
            command => return Ok(command),
        }
    }
}

/// Plays the task's solution. A secret set-up is played as one batch, as on the site.
fn play_solution(tutor: &mut Tutor, session: &mut Session) -> Result<()> {
    let task = tutor.task().context("there is no task left")?.clone();
    let is_batch = is_drafting(session);
    for token in task.solution.split_whitespace() {
        let is_expected = is_batch || tutor.next_command(session) == TutorCommand::Wait;
        ensure!(is_expected && tutor.task() == Some(&task), "the task is over before {token}");
        session.play(token)?;
    }
    tutor.next_command(session);
    ensure!(
        tutor.task() != Some(&task),
        "write the answer as the game prints it: {}",
        task.solution
    );
    Ok(())
}

fn finish_step(tutor: &mut Tutor, session: &mut Session) -> Result<()> {
    while run_script(tutor, session)? == TutorCommand::Wait {
        play_solution(tutor, session)?;
    }
    Ok(())
}

#[test]
fn every_page_renders_from_legal_positions_without_scripts() -> Result<()> {
    for game in select_games() {
        for (name, page) in generate_files(game)?.iter().filter(|(name, _)| name.ends_with(".html"))
        {
            ensure!(page.contains("<figure"), "{name} has no diagram");
            for forbidden_markup in ["<script", "<style", " style=", "<img"] {
                ensure!(!page.contains(forbidden_markup), "{name} holds {forbidden_markup}");
            }
            for link in
                page.split("<a href=\"").skip(1).filter_map(|suffix| suffix.split('"').next())
            {
                ensure!(is_valid_link(link, page)?, "{name} has a broken link: {link}");
            }
        }
    }
    Ok(())
}

fn is_valid_link(link: &str, page: &str) -> Result<bool> {
    if let Some(id) = link.strip_prefix('#') {
        return Ok(page.contains(&format!(" id=\"{id}\"")));
    }
    if link.starts_with("../#/") || link.starts_with("https://") {
        return Ok(true);
    }
    let link = link.trim_start_matches("../rules/");
    let (file, section) = link.split_at(link.find('#').unwrap_or(link.len()));
    let game = catalogue::find(file.trim_end_matches(".html").trim_end_matches("-print"))?;
    match generate_files(game)?.iter().find(|(name, _)| *name == format!("rules/{file}")) {
        Some((_, page)) => Ok(section.is_empty() || is_valid_link(section, page)?),
        None => Ok(false),
    }
}

#[test]
fn invalid_page_error_reports_its_line_and_cause() {
    let game = catalogue::find("superial").unwrap();
    let format_diagram = |lines: &str| format!("```diagram\n{lines}\ncaption Oops.\n```");
    for (text, cause) in [
        (format_diagram("position z9=1O"), "z9"),
        (format_diagram("play a2-a5"), "a2-a5"),
        (format_diagram("targets c4"), "c4"),
        (format_diagram("colour red"), "colour"),
        ("![](piece:9Z)".into(), "9Z"),
        ("<b>Bold</b>".into(), "HTML"),
    ] {
        let error =
            format!("{:#}", render_rules_page(game, &format!("Text.\n\n{text}")).unwrap_err());
        assert!(error.starts_with("line 3") && error.contains(cause), "{error}");
    }
}

#[test]
fn house_rules_have_a_provenance_mark_and_a_legend() {
    let game = catalogue::find("superial").unwrap();
    let page = render_rules_page(game, "Theirs. [*Ours.*](ruling)").unwrap();
    assert!(
        page.contains(r#"Theirs. <span class="editorial" title="Our ruling"><em>Ours.</em><sup"#)
    );
    assert!(page.contains("† Our ruling.") && !page.contains("‡"));
}
