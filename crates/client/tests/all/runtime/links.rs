//! Links to games, and play by link.

use xenoboard_client::handlers::link;
use xenoboard_match::{Event, Notice};

use crate::support::Device;

#[test]
fn two_devices_play_a_game_to_its_end() {
    let (local_device, remote_device) = (Device::new_seeded(), Device::new());
    let first_link = local_device
        .start_from_position("superial", "", "a2=1O c3=2O", "human,link")
        .play_moves("a2-b2")
        .expect_link();
    let mut remote_tab = remote_device.open_link(&first_link);
    assert_eq!(remote_tab.view_model().status.latest_announcements, ["White pusher a2 to b2."]);
    assert_eq!(remote_tab.view_model().prompt.headline, "Your turn");
    let mut tab = local_device.open_link(&remote_tab.play_moves("c3-b3").expect_link());
    assert!(tab.move_text() == "a2-b2 c3-b3" && !tab.view_model().controls.can_undo);
    let remote_tab = remote_device.open_link(&first_link);
    assert_eq!((remote_tab.take_notices(), remote_tab.depth()), (vec![Notice::StaleLink], 2));
    assert!(
        remote_device
            .open_link(&tab.play_moves("resign").expect_link())
            .result_text()
            .starts_with("You won. Black wins")
    );
    assert_eq!(
        (local_device.list_saved_games().len(), remote_device.list_saved_games().len()),
        (1, 1)
    );
}

#[test]
fn diverged_link_warns_and_preserves_both_games() {
    let (local_device, remote_device) = (Device::new_seeded(), Device::new());
    let mut tab = local_device.start_game("superial", "", "human,link");
    remote_device.open_link(&tab.play_moves("a2-a3").expect_link());
    let remote_tab =
        remote_device.open_link(&tab.dispatch(Event::Undo).play_moves("c2-c3").expect_link());
    assert!(
        remote_tab.take_notices()[0].to_string().contains("differ from your copy, from move 1")
    );
    assert_eq!(
        (remote_tab.move_text(), remote_device.list_saved_games().len()),
        ("c2-c3".into(), 2)
    );
}

#[test]
fn link_play_rotates_through_three_seats() {
    let first_link = Device::new_seeded()
        .start_game("superial", "players=3", "human,link,link")
        .play_moves("d1-c1")
        .expect_link();
    let second_link = Device::new().open_link(&first_link).play_moves("a3-a2").expect_link();
    let seat = Device::new().open_link(&second_link).view_model().seats.remove(2);
    assert!(seat.is_to_move && seat.panel.name == "Rose" && seat.subtitle == "You");
}

#[test]
fn result_link_persists_across_rematch_and_reload_until_the_remote_player_moves() {
    let (local_device, remote_device) = (Device::new_seeded(), Device::new());
    let mut tab = local_device.start_game("superial", "", "human,link");
    let result_link = tab.resign().expect_link();
    tab.dispatch(Event::NextGame { id: "2".into(), seed: 2 });
    for tab in [&tab, &local_device.resume_game("2")] {
        assert_eq!(
            tab.link_handler.as_ref().unwrap().borrow().previous_result_link.as_ref().unwrap().path,
            result_link
        );
    }
    let tab = local_device
        .open_link(&remote_device.open_link(&tab.expect_link()).play_moves("a2-a3").expect_link());
    assert!(tab.link_handler.unwrap().borrow().previous_result_link.is_none());
}

#[test]
fn opening_a_link_twice_is_idempotent_on_both_devices() {
    let (local_device, remote_device) = (Device::new_seeded(), Device::new());
    let link = link::create_game_link(
        local_device.start_game("superial", "", "human,bot1").play_moves("a2-a3").state().game(),
    );
    let moves = remote_device.open_link(&link).play_moves("e2-e3").move_text();
    assert_eq!(remote_device.open_link(&link).move_text(), moves);
    local_device.open_link(&link);
    assert_eq!(
        (local_device.list_saved_games().len(), remote_device.list_saved_games().len()),
        (1, 1)
    );
}

#[test]
fn position_link_starts_a_new_game_and_is_unavailable_with_secrets() {
    let device = Device::new_seeded();
    let session = device
        .start_game("superial", "", "human,human")
        .play_moves("a2-a3=X")
        .state()
        .session()
        .clone();
    let position_link = link::create_position_link(&session, 1).unwrap();
    device.open_link(&position_link).play_moves("a5-a4");
    let reopened_tab = device.open_link(&position_link);
    assert!(
        reopened_tab.move_text().is_empty() && reopened_tab.describe_cell("a3").contains("slasher")
    );
    assert_eq!(
        link::create_position_link(
            device.start_game("alien-checkers", "", "human,human").state().session(),
            2
        ),
        None
    );
}
