//! Turn order, response validation, the game timer and results.

use xenoboard_match::{Command, Event, Match, Mode, Request};

use crate::support::{Device, Tab, create_game};

/// Plays a move, and runs playback until the other seat's move is requested.
fn play_until_request(state: &mut Match) -> Request {
    let mut commands = state.apply(Event::TypedMove("a2-a3".into()), 0);
    loop {
        if let Some(&Command::SendRequest(request)) =
            commands.iter().find(|command| matches!(command, Command::SendRequest(_)))
        {
            return request;
        }
        commands = state.apply(Event::Tick, state.wake_at().unwrap());
    }
}

fn create_response(request: Request, moves: &str) -> Event {
    Event::Response { request_id: request.id, moves: moves.split(' ').map(String::from).collect() }
}

fn start_match_against(opponent: &str) -> (Match, Request) {
    let mut state =
        Match::new(create_game("superial", "", None, &format!("human,{opponent}")), Mode::Play);
    let request = play_until_request(&mut state);
    (state, request)
}

#[test]
fn response_from_before_an_undo_is_ignored_even_if_the_position_recurs() {
    let (mut state, stale_request) = start_match_against("bot1");
    assert!(matches!(state.apply(Event::Undo, 0)[0], Command::CancelRequest));
    state.apply(create_response(stale_request, "a5-a4"), 0);
    let current_request = play_until_request(&mut state);
    state.apply(create_response(stale_request, "a5-a4"), 0);
    assert_eq!(state.session().moves().len(), 1);
    state.apply(create_response(current_request, "c5-c4"), 0);
    state.apply(create_response(current_request, "c2-c3"), 0);
    assert_eq!(state.session().moves().len(), 2);
}

#[test]
fn response_from_the_previous_game_is_ignored_in_the_rematch() {
    let (mut state, stale_request) = start_match_against("bot1");
    state.apply(Event::TypedMove("resign:1".into()), 0);
    state.apply(Event::NextGame { id: "2".into(), seed: 2 }, 0);
    state.apply(create_response(stale_request, "a2-a3"), 0);
    assert_eq!((state.game().id.as_str(), state.session().moves().len()), ("2", 0));
}

#[test]
fn handler_moves_only_for_the_requested_seat() {
    for (moves, expected_move_count) in [("resign:1", 1), ("a5-a9", 1), ("a5-a4 c2-c3", 2)] {
        let (mut state, request) = start_match_against("link");
        state.apply(create_response(request, moves), 0);
        assert_eq!(
            (state.session().moves().len(), state.session().outcome()),
            (expected_move_count, None),
            "{moves}"
        );
    }
}

#[test]
fn human_cannot_move_or_resign_for_another_seat() {
    let (state, _) = start_match_against("bot1");
    let mut tab = Tab::new(state);
    for token in ["a2-a3", "a5-a4", "resign:2"] {
        assert!(
            tab.dispatch(Event::TypedMove(token.into()))
                .error_text()
                .contains("it is not your move"),
            "{token}"
        );
    }
    assert_eq!(tab.move_text(), "a2-a3");
}

#[test]
fn failed_bot_is_not_shown_as_thinking_and_can_be_retried() {
    let mut tab = Device::new_seeded().start_game("superial", "", "human,bot1");
    tab.engine.0.borrow_mut().is_disconnected = true;
    let view_model = tab.dispatch(Event::TypedMove("a2-a3".into())).view_model();
    assert!(tab.error_text().contains("could not be started") && view_model.controls.is_stalled);
    assert!(!view_model.prompt.headline.contains("thinking") && !view_model.seats[1].is_thinking);
    tab.engine.0.borrow_mut().is_disconnected = false;
    assert_eq!((tab.dispatch(Event::Retry).depth(), tab.error_text()), (2, String::new()));
}

#[test]
fn bot_pauses_while_history_is_viewed() {
    let mut tab = Device::new_seeded().start_game("superial", "", "human,bot1");
    tab.engine.0.borrow_mut().is_paused = true;
    tab.play_moves("a2-a3").dispatch(Event::SeekBy(-1));
    tab.engine.0.borrow_mut().is_paused = false;
    assert_eq!(tab.advance_time(1_000).depth(), 1);
    assert_eq!(tab.dispatch(Event::SeekTo(usize::MAX)).depth(), 2);
}

#[test]
fn latest_announcements_start_at_the_bot_turn() {
    let mut tab = Device::new_seeded().start_game("sandkings", "", "bot1,human");
    let (status, step_count) = (tab.view_model().status, tab.depth());
    assert!(
        status.earlier_announcements.is_empty()
            && status.latest_announcements.len() >= step_count - 1
            && step_count > 1
    );
    let status = tab.play_moves("g7-f6 end").view_model().status;
    assert!(status.latest_announcements[0].starts_with("Gold"), "{status:?}");
}

#[test]
fn resignation_of_one_of_three_seats_is_announced_and_play_continues() {
    let mut tab = Device::new_seeded().start_game("colonization", "players=3", "human,human,human");
    let view_model = tab.resign().view_model();
    assert!(
        view_model.status.result.is_none()
            && view_model.seats[0].panel.is_eliminated
            && view_model.seats[1].is_to_move
    );
    assert!(view_model.status.latest_announcements.concat().contains("resign"));
    assert!(tab.resign().result_text().starts_with("Rose wins"));
}

#[test]
fn resignation_needs_confirmation_and_other_input_cancels_it() {
    let mut tab = Device::new_seeded().start_game("superial", "", "human,human");
    assert!(tab.dispatch(Event::PromptResignation).view_model().controls.is_resigning);
    assert!(!tab.tap_targets("a2").view_model().controls.is_resigning);
    assert_eq!(tab.dispatch(Event::Resign).result_text(), "");
    assert!(tab.resign().dispatch(Event::Resign).result_text().starts_with("Black wins"));
    assert_eq!(tab.move_text(), "resign");
}

#[test]
fn match_score_carries_over_and_the_loser_starts_the_next_game() {
    let mut tab = Device::new_seeded().start_from_position(
        "sandkings",
        "",
        "c4=1B c5=1S d5=2B",
        "human,human",
    );
    assert!(tab.tap_targets("c5 d5").result_text().contains("1–0"));
    assert_eq!(
        tab.view_model()
            .status
            .result
            .unwrap()
            .suggest_next_step(xenoboard_rules::Level::WEAKEST)
            .label,
        "Next game of the match"
    );
    for id in ["2", "3"] {
        tab.dispatch(Event::NextGame { id: id.into(), seed: 0 });
    }
    assert!(
        tab.describe_cell("g7").contains("Blue body")
            && tab.view_model().prompt.headline.contains("Blue")
    );
    assert_eq!((tab.id(), tab.view_model().seats[0].match_wins), ("2".into(), Some(1)));
}

#[test]
fn game_end_is_emitted_once_and_not_repeated_by_redo() {
    let mut tab = Device::new_seeded().start_game("superial", "", "human,human");
    tab.play_moves("a2-a3 resign").dispatch(Event::SeekBy(-1)).dispatch(Event::SeekBy(1));
    assert!(!tab.dispatch(Event::Undo).dispatch(Event::Redo).result_text().is_empty());
    assert_eq!(tab.log.borrow().game_over_count, 1);
}

const TWO_SEAT_POSITION: &str = "b2=1P g7=2P";

#[test]
fn timer_expiry_finishes_the_round_and_scores_the_pieces() {
    let mut tab = Device::new_seeded().start_from_position(
        "colonization",
        "players=2 minutes=5",
        TWO_SEAT_POSITION,
        "human,human",
    );
    let elapsed_ms = tab.tap_targets("c3").now;
    assert_eq!(
        tab.advance_time(240_000 - elapsed_ms).view_model().prompt.remaining_seconds,
        Some(60)
    );
    assert_eq!(tab.move_text(), "C@c3");
    assert_eq!(tab.advance_time(60_000).move_text(), "C@c3 time");
    assert!(tab.tap_targets("pass").result_text().starts_with("Gold wins"));
}

#[test]
fn timer_in_play_by_link_runs_only_on_the_device_to_move() {
    let (local_device, remote_device) = (Device::new_seeded(), Device::new());
    let mut tab = local_device.start_from_position(
        "colonization",
        "players=2 minutes=5",
        TWO_SEAT_POSITION,
        "human,link",
    );
    let link = tab.advance_time(100_000).tap_targets("c3").expect_link();
    tab.advance_time(900_000).dispatch(Event::SceneEvent("join".into()));
    assert_eq!((tab.move_text(), tab.expect_link()), ("C@c3".into(), link.clone()));
    let mut remote_tab = remote_device.open_link(&link);
    assert_eq!(remote_tab.view_model().prompt.remaining_seconds, Some(200));
    let tab =
        local_device.open_link(&remote_tab.advance_time(200_000).tap_targets("pass").expect_link());
    assert!(tab.result_text().starts_with("You won. Gold wins") && tab.take_notices().is_empty());
}
