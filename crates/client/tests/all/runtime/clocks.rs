//! Player clocks and agreed draws in a local game.

use xenoboard_match::{Clocks, Event, Game, TimeControl};
use xenoboard_protocol::worker::Task;
use xenoboard_rules::Seat;

use crate::support::{Device, Tab, UNIX_TIME_MS, create_game};

const HOUR_MS: u64 = 3_600_000;

fn start_timed_game(device: &Device, seats: &str, time_control: &str) -> Tab {
    let clocks = Some(Clocks::new(time_control.parse().unwrap()));
    device.open_game(Game { clocks, ..create_game("superial", "", None, seats) })
}

fn get_remaining_seconds(tab: &Tab) -> Vec<u64> {
    let clocks = tab.state().game().clocks.as_ref().unwrap();
    Seat::all(2).map(|seat| clocks.remaining_ms(seat).div_ceil(1_000)).collect()
}

#[test]
fn clocks_start_after_the_first_turns_and_add_the_increment() {
    let mut tab = start_timed_game(&Device::new_seeded(), "human,human", "5+3");
    tab.advance_time(HOUR_MS).play_moves("c2-c3").advance_time(HOUR_MS).play_moves("b6-a6");
    tab.advance_time(20_000).play_moves("a2-a3").advance_time(1_000).play_moves("d6-c6");
    assert_eq!(get_remaining_seconds(&tab), [283, 302]);
}

#[test]
fn timeout_loses_and_can_be_undone_and_a_rematch_resets_the_clocks() {
    let mut tab = start_timed_game(&Device::new_seeded(), "human,human", "1");
    tab.play_moves("c2-c3 b6-a6").advance_time(59_000).tap_targets("a2 a3");
    assert_eq!(tab.advance_time(1_000).move_text(), "c2-c3 b6-a6 timeout");
    assert_eq!(tab.result_text(), "Black wins. White ran out of time.");
    assert_eq!(get_remaining_seconds(tab.dispatch(Event::Undo)), [60, 60]);
    tab.advance_time(60_000)
        .dispatch(Event::NextGame { id: "2".into(), seed: 1 })
        .advance_time(HOUR_MS);
    assert_eq!((tab.depth(), get_remaining_seconds(&tab)), (0, vec![60, 60]));
}

#[test]
fn minute_clocks_pause_while_the_page_is_closed_but_day_clocks_run() {
    for (time_control, closed_ms, expected_seconds) in
        [("5", HOUR_MS, 290), ("1d", HOUR_MS, 23 * 3_600), ("1d", 25 * HOUR_MS, 0)]
    {
        let device = Device::new_seeded();
        let id = start_timed_game(&device, "human,human", time_control)
            .play_moves("c2-c3 b6-a6")
            .advance_time(10_000)
            .id();
        UNIX_TIME_MS.set(UNIX_TIME_MS.get() + closed_ms);
        let tab = device.resume_game(&id);
        assert_eq!(
            (get_remaining_seconds(&tab)[0], tab.move_text().ends_with("timeout")),
            (expected_seconds, expected_seconds == 0)
        );
    }
}

#[test]
fn bot_in_low_time_limits_its_search_and_is_not_charged_while_paused() {
    let mut tab = start_timed_game(&Device::new_seeded(), "human,bot5", "1");
    tab.play_moves("c2-c3").engine.0.borrow_mut().is_paused = true;
    tab.play_moves("a2-a3");
    let task = tab.engine.0.borrow().pending_request.as_ref().map(|request| request.task);
    assert!(matches!(task, Some(Task::FindBestMove { search_ms: 1..1_000 })), "{task:?}");
    tab.dispatch(Event::SeekTo(0)).advance_time(HOUR_MS).dispatch(Event::SeekTo(usize::MAX));
    assert_eq!((tab.depth(), get_remaining_seconds(&tab)[1]), (3, 60));
}

#[test]
fn draw_cannot_be_agreed_for_a_bot_or_a_remote_player() {
    for (seats, expected_moves) in
        [("human,human", "draw-agreed"), ("human,bot1", ""), ("human,link", "")]
    {
        let mut tab = Device::new_seeded().start_game("superial", "", seats);
        assert_eq!(
            tab.dispatch(Event::TypedMove("draw-agreed".into())).move_text(),
            expected_moves
        );
    }
}

#[test]
fn time_control_parses_from_its_url_form() {
    for (text, expected) in [("10+5", "10+5"), ("10 5", "10+5"), ("7", "7+0"), ("3D", "3d")] {
        assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), expected);
    }
    for text in ["", "0", "0d", "15d", "10+", "1.5", "-5", "999", "10+5+1"] {
        assert!(text.parse::<TimeControl>().is_err(), "{text}");
    }
}
