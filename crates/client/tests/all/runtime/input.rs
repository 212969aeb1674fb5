//! Move input, input errors and hints.

use xenoboard_match::Event;

use crate::support::{Device, Tab};

const PINNED_KNIGHT_POSITION: &str = "e1=1K e2=1N e7=2R e8=2K a2=1P";
const CAPTURE_CHAIN_POSITION: &str = "c3=1H c4=2O d5=2O f6=2O";

fn start_partial_chain() -> Tab {
    let mut tab = Device::new_seeded().start_from_position(
        "superial",
        "",
        CAPTURE_CHAIN_POSITION,
        "human,human",
    );
    assert_eq!(tab.tap_targets("c3 c5").state().session().partial_token(), "c3^c4xc5");
    tab
}

#[test]
fn blocked_piece_reports_the_reason_on_tap_and_drag() {
    let mut tab = Device::new_seeded().start_from_position(
        "nuclear",
        "",
        PINNED_KNIGHT_POSITION,
        "human,human",
    );
    let [knight, target] = ["e2", "c3"].map(|name| tab.find_target(name));
    assert_eq!(tab.view_model().board.marks.blocked_cells, [knight.cell().unwrap()]);
    for event in [
        Event::Select(knight.clone()),
        Event::Select(target.clone()),
        Event::DragStart(knight),
        Event::Drop(target),
    ] {
        let error = tab.dispatch(event).error_text();
        assert!(error.contains("king") || error.contains("check"), "{error}");
    }
    assert_eq!(tab.tap_targets("e2 a2 a3").move_text(), "a2-a3");
}

#[test]
fn input_error_clears_on_the_next_input() {
    let mut tab = Device::new_seeded().start_game("superial", "", "human,human");
    assert!(tab.tap_targets("a2 a4").error_text().contains("steps one square"));
    assert!(tab.advance_time(5_000).error_text().contains("steps one square"));
    assert_eq!(tab.tap_targets("c2").error_text(), "");
}

#[test]
fn invalid_typed_move_is_quoted_in_the_error_and_changes_nothing() {
    let mut tab = start_partial_chain();
    assert!(
        tab.dispatch(Event::TypedMove("<i>b9</i>".into()))
            .error_text()
            .contains("\"<i>b9</i>\" cannot be played")
    );
    assert_eq!(tab.state().session().partial_token(), "c3^c4xc5");
}

#[test]
fn partial_move_persists_across_a_hint_a_seek_and_deselection() {
    let mut tab = start_partial_chain();
    assert!(tab.dispatch(Event::RequestHint).view_model().prompt.hint.contains("e5"));
    assert_eq!(tab.dispatch(Event::ClearSelection).tap_targets("e5 stop").depth(), 1);

    let mut tab = Device::new_seeded().start_from_position(
        "superial",
        "",
        &format!("turn=2 {CAPTURE_CHAIN_POSITION}"),
        "human,human",
    );
    tab.play_moves("f6-f5").tap_targets("c3 c5").dispatch(Event::SeekBy(-1));
    assert!(tab.describe_cell("c3").contains("hopper"));
    assert!(tab.dispatch(Event::SeekBy(1)).describe_cell("c5").contains("hopper"));
    assert!(tab.tap_targets("cancel").describe_cell("c3").contains("hopper"));
}

#[test]
fn move_cancels_a_pending_hint() {
    let mut tab = Device::new_seeded().start_game("superial", "", "human,bot1");
    tab.engine.0.borrow_mut().is_paused = true;
    tab.dispatch(Event::RequestHint).play_moves("a2-a3");
    tab.engine.0.borrow_mut().is_paused = false;
    assert_eq!((tab.advance_time(1).depth(), tab.view_model().prompt.hint), (2, String::new()));
}

#[test]
fn every_game_provides_a_hint() {
    for game in xenoboard_rules::catalogue::games() {
        let mut tab = Device::new_seeded().start_game(game.id, "", "human,bot1");
        assert_eq!(tab.view_model().prompt.headline, "Your turn");
        let hint =
            tab.tap_targets("suggest ready").dispatch(Event::RequestHint).view_model().prompt.hint;
        assert!(hint.starts_with("Hint: ") && hint.ends_with('.') && hint.len() > 8, "{}", game.id);
    }
}

#[test]
fn hints_are_disabled_in_play_by_link() {
    let mut tab = Device::new_seeded().start_game("superial", "", "human,link");
    let view_model = tab.dispatch(Event::RequestHint).view_model();
    assert!(!view_model.controls.can_hint && view_model.prompt.hint.is_empty());
}

#[test]
fn a_move_with_a_warning_must_be_confirmed() {
    let position = "b2=1P c3=1C d4=1A g7=2P";
    let mut tab = Device::new_seeded().start_from_position(
        "colonization",
        "players=2",
        position,
        "human,human",
    );
    assert!(tab.tap_targets("c3 b3").view_model().prompt.instruction.contains("lose 1 farm"));
    assert_eq!(tab.tap_targets("cancel confirm").move_text(), "");
    assert_eq!(tab.tap_targets("c3 b3 confirm").describe_cell("d4"), "empty");
}

#[test]
fn seat_with_no_move_passes_automatically_with_an_explanation() {
    let position = "planets=earth,pluto cards=ring c3=1Ph f6=2P";
    let tab =
        Device::new_seeded().start_from_position("alien-checkers", "", position, "human,human");
    let status = tab.view_model().status;
    assert!(
        [status.earlier_announcements, status.latest_announcements]
            .concat()
            .concat()
            .contains("no checker that can move")
    );
    assert!(tab.move_text().starts_with("pass draw:") && tab.depth() == 2);
}
