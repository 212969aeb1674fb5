//! Conflicts between two tabs on one game.

use xenoboard_match::{Event, Notice};

use crate::support::Device;

#[test]
fn diverging_tabs_fork_into_two_games() {
    let device = Device::new_seeded();
    let mut first_tab = device.start_game("superial", "", "human,human");
    let mut second_tab = device.resume_game(&first_tab.play_moves("a2-a3").id());
    second_tab.play_moves("a5-a4");
    assert_eq!(first_tab.play_moves("c5-c4").take_notices(), [Notice::Forked]);
    assert_eq!(device.resume_game(&first_tab.id()).move_text(), "a2-a3 c5-c4");
    assert_eq!(device.resume_game(&second_tab.id()).move_text(), "a2-a3 a5-a4");
}

#[test]
fn stale_tab_fast_forwards() {
    let device = Device::new_seeded();
    let mut first_tab = device.start_game("superial", "", "human,human");
    device.resume_game(&first_tab.play_moves("a2-a3").id()).play_moves("a5-a4 c2-c3");
    assert_eq!(first_tab.play_moves("a5-a4").move_text(), "a2-a3 a5-a4 c2-c3");
    assert_eq!(
        (first_tab.take_notices(), device.list_saved_games().len()),
        (vec![Notice::FastForwarded], 1)
    );
}

#[test]
fn stale_tab_never_forks_a_game_by_link() {
    let (local_device, remote_device) = (Device::new_seeded(), Device::new());
    let mut stale_tab = local_device.start_game("superial", "", "human,link");
    let mut oldest_tab = local_device.resume_game(&stale_tab.id());
    let reply_link = remote_device
        .open_link(&stale_tab.play_moves("a2-a3").expect_link())
        .play_moves("a5-a4")
        .expect_link();
    local_device.open_link(&reply_link);
    stale_tab.dispatch(Event::SeekBy(-1));
    assert_eq!(stale_tab.dispatch(Event::Undo).move_text(), "a2-a3 a5-a4");
    assert_eq!(oldest_tab.play_moves("c2-c3").move_text(), "a2-a3 a5-a4");
    assert_eq!(local_device.list_saved_games(), ["Your turn after 2"]);
    assert!(local_device.repository.get(&stale_tab.id()).unwrap().contains("c2-c3"));
}

#[test]
fn save_from_a_newer_release_is_not_overwritten() {
    let device = Device::new_seeded();
    let mut tab = device.start_game("superial", "", "human,human");
    device.repository.put(&tab.play_moves("a2-a3").id(), "[Save \"9\"]").unwrap();
    tab.play_moves("a5-a4");
    assert!(device.repository.list_entries().iter().any(|(_, text)| text == "[Save \"9\"]"));
    assert_eq!(device.resume_game(&tab.id()).depth(), 2);
}
