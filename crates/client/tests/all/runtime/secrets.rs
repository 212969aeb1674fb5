//! A secret is visible only to its seat, and a reveal is irreversible.

use xenoboard_match::{Event, Notice};
use xenoboard_rules::Seat;

use crate::support::Device;

const ALIEN_CHECKERS: &str = "alien-checkers";

#[test]
fn undo_stops_at_a_reveal() {
    for seats in ["human,human", "human,bot1", "human,link"] {
        let device = Device::new_seeded();
        let mut tab = device.start_game(ALIEN_CHECKERS, "", seats);
        assert_eq!(tab.resign().visible_secret_seats(), [1, 2]);
        for mut tab in [device.resume_game(&tab.id()), tab] {
            assert!(!tab.view_model().controls.can_undo);
            assert!(tab.dispatch(Event::Undo).error_text().contains("secrets have been shown"));
            assert!(!tab.result_text().is_empty());
        }
    }
}

#[test]
fn setup_can_be_undone_only_until_both_are_revealed() {
    let (local_device, remote_device) = (Device::new_seeded(), Device::new());
    let mut tab = local_device.start_game("superpawn", "", "human,link");
    assert_eq!(tab.tap_targets("suggest ready").dispatch(Event::Undo).depth(), 0);
    let mut remote_tab = remote_device.open_link(&tab.tap_targets("ready").expect_link());
    remote_tab.dispatch(Event::ConfirmHandover).tap_targets("suggest ready");
    assert_eq!(remote_tab.dispatch(Event::Undo).depth(), 32);

    let mut tab = local_device.start_game("superpawn", "", "human,bot1");
    assert_eq!(tab.tap_targets("suggest ready").dispatch(Event::Undo).depth(), 32);
}

#[test]
fn only_the_seat_to_move_can_peek_and_a_move_ends_the_peek() {
    let mut tab = Device::new_seeded().start_game(ALIEN_CHECKERS, "", "human,human");
    assert_eq!(tab.dispatch(Event::Peek(Seat::numbered(2))).visible_secret_seats(), [0_usize; 0]);
    assert_eq!(tab.dispatch(Event::Peek(Seat::numbered(1))).visible_secret_seats(), [1]);
    assert_eq!(tab.dispatch(Event::Peek(None)).visible_secret_seats(), [0_usize; 0]);
    assert_eq!(
        tab.dispatch(Event::Peek(Seat::numbered(1))).play_moves("c3-d4").visible_secret_seats(),
        [0_usize; 0]
    );
}

#[test]
fn link_without_a_local_copy_shows_and_saves_nothing_until_claimed() {
    let (local_device, other_device) = (Device::new_seeded(), Device::new());
    let link = local_device.start_game(ALIEN_CHECKERS, "", "link,human").expect_link();
    assert_eq!(local_device.open_link(&link).visible_secret_seats(), [2]);

    let mut tab = other_device.open_link(&link);
    tab.dispatch(Event::Peek(Seat::numbered(1)))
        .dispatch(Event::TypedMove("resign".into()))
        .resign();
    assert!(tab.visible_secret_seats().is_empty() && other_device.list_saved_games().is_empty());
    assert!(
        tab.view_model()
            .prompt
            .handover
            .is_some_and(|handover| handover.is_by_link && handover.name == "Green")
    );
    assert_eq!(
        (
            tab.dispatch(Event::ConfirmHandover).visible_secret_seats(),
            other_device.list_saved_games().len()
        ),
        (vec![1], 1)
    );
}

#[test]
fn stale_tab_cannot_continue_past_a_reveal() {
    let device = Device::new_seeded();
    let mut stale_tab = device.start_game(ALIEN_CHECKERS, "", "human,bot1");
    device.resume_game(&stale_tab.id()).resign();
    assert!(!stale_tab.play_moves("c3-d4").result_text().is_empty());
    assert_eq!(
        (stale_tab.take_notices(), device.list_saved_games().len()),
        (vec![Notice::FastForwarded], 1)
    );
}

#[test]
fn remote_move_does_not_undo_a_resignation_that_revealed_secrets() {
    let (local_device, remote_device) = (Device::new_seeded(), Device::new());
    let mut tab = local_device.start_game(ALIEN_CHECKERS, "", "link,human");
    let mut remote_tab = remote_device.open_link(&tab.expect_link());
    tab.resign();
    remote_tab.dispatch(Event::ConfirmHandover);
    while remote_tab.pending_link().is_none() {
        let token = remote_tab.state().session().legal_moves().unwrap().remove(0);
        remote_tab.play_moves(&token);
    }
    let tab = local_device.open_link(&remote_tab.expect_link());
    assert!(
        matches!(tab.take_notices()[..], [Notice::AlreadyRevealed { .. }])
            && !tab.result_text().is_empty()
    );
    assert!(!remote_device.open_link(&tab.expect_link()).result_text().is_empty());
}

#[test]
fn move_notifications_omit_secret_tokens() {
    let tab = Device::new_seeded().start_game("superpawn", "", "bot1,human");
    assert_eq!(tab.log.borrow().moves, vec![(1, None); 16]);
    assert!(!tab.state().game().tree.to_public_record().to_string().contains('@'));
}

#[test]
fn undone_setup_is_not_exported() {
    let mut tab = Device::new_seeded().start_game("superpawn", "", "human,link");
    tab.tap_targets("suggest ready").dispatch(Event::Undo);
    assert!(!tab.state().game().tree.to_public_record().to_string().contains('@'));
    tab.tap_targets("suggest ready");
    assert!(!tab.state().game().tree.to_public_record().to_string().contains('@'));
}
