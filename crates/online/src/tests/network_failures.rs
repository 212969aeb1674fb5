//! Relays that are down, enforce limits, or lose data.

use xenoboard_rules::{Session, catalogue};

use super::cluster::{Cluster, create_environment, get_simulated_time};
use super::mock_relay::{FaultConfig, MockTransport};
use crate::log::message::{LogEntry, MAX_LOG_ENTRIES, Message};
use crate::{DeliveryStatus, ProbeResult, RelayProbe, RoomOpenError};

#[test]
fn game_continues_with_one_relay_and_recovers_from_total_data_loss() {
    let mut cluster = Cluster::new("superial", "human,link", "");
    cluster.relays.borrow_mut()[..2].iter_mut().for_each(|relay| relay.shut_down());
    cluster.play_tokens(0, "c2-c3").play_tokens(1, "b6-a6").tabs[1].is_closed = true;
    cluster.relays.borrow_mut().iter_mut().for_each(|relay| {
        relay.store.clear();
        relay.faults.is_down = false;
    });
    // Ana's device republishes Ben's event too.
    cluster.advance_time(70_000).open_tab(create_environment(), None);
    cluster.wait_for_propagation().assert_moves("c2-c3 b6-a6");
    assert!(cluster.relays.borrow().iter().all(|relay| relay.store.len() == 2));
}

#[test]
fn move_is_retained_and_not_marked_sent_until_read_back() {
    let mut cluster = Cluster::new("superial", "human,link", "");
    let set_faults = |cluster: &Cluster, faults: FaultConfig| {
        cluster.relays.borrow_mut().iter_mut().for_each(|relay| relay.faults = faults.clone())
    };
    set_faults(&cluster, FaultConfig { false_ack_percent: 100, ..FaultConfig::default() });
    cluster.tabs[1].is_partitioned.set(true);
    assert_eq!(
        cluster.play_tokens(0, "c2-c3").tabs[0].build_status().delivery,
        DeliveryStatus::Sending
    );
    assert_eq!(cluster.advance_time(10_000).tabs[0].build_status().delivery, DeliveryStatus::Stuck);
    assert_eq!(cluster.tabs[0].list_saved_statuses(), ["Your move is not sent yet"]);
    assert_eq!(cluster.tabs[1].build_status().delivery, DeliveryStatus::Offline);
    set_faults(&cluster, FaultConfig::default());
    cluster.tabs[1].is_partitioned.set(false);
    (0..2).for_each(|tab_index| cluster.reload_tab(tab_index));
    cluster.wait_for_propagation().assert_moves("c2-c3");
    assert_eq!(cluster.tabs[0].list_saved_statuses(), ["Waiting for Ben"]);
    assert!(cluster.has_converged());
}

#[test]
fn game_with_dice_is_playable_through_bundles_without_relays() {
    let mut cluster = Cluster::with_creator(1, "superial throws=1", "human,link", "");
    cluster.relays.borrow_mut().iter_mut().for_each(|relay| relay.shut_down());
    cluster.join_as("Ben");
    let transfer_bundle = |cluster: &mut Cluster, sender_index: usize| {
        let bundle = cluster.wait_for_propagation().tabs[sender_index].room().export_bundle();
        assert_eq!(
            cluster.tabs[1 - sender_index].room().import_bundle(&bundle[..bundle.len() - 4]),
            Err(RoomOpenError::InvalidBundle)
        );
        cluster.tabs[1 - sender_index].room().import_bundle(&bundle).unwrap();
        cluster.wait_for_propagation();
    };
    (0..2).for_each(|sender_index| transfer_bundle(&mut cluster, sender_index));
    cluster.play_tokens(0, "throw");
    (0..2).for_each(|sender_index| transfer_bundle(&mut cluster, sender_index));
    assert!(cluster.tabs[0].format_moves().starts_with("throw dice:"));
    cluster.relays.borrow_mut()[0].faults.is_down = false;
    assert!(cluster.advance_time(70_000).has_converged());
}

#[test]
fn idle_room_publishes_nothing_and_rate_limit_triggers_backoff() {
    let mut cluster = Cluster::new("superial", "human,link", "10+5");
    let count_publish_attempts =
        |cluster: &Cluster| cluster.relays.borrow()[0].publish_attempts.len();
    let initial_count = count_publish_attempts(cluster.advance_time(10_000));
    assert_eq!(count_publish_attempts(cluster.advance_time(600_000)), initial_count);
    cluster.relays.borrow_mut()[0].faults.max_events_per_minute = Some(0);
    assert!(
        count_publish_attempts(cluster.play_turns(12).advance_time(72_000)) - initial_count
            <= 2 * 2 * 6
    );
}

#[test]
fn game_of_300_moves_fits_the_smallest_relay_size_limit() {
    for game in catalogue::games() {
        let options = game.presets[game.first_game.preset_index].options;
        let guest_list = ",link".repeat(Session::new(game.id, options).unwrap().seats() - 1);
        let mut cluster =
            Cluster::new(&format!("{} {options}", game.id), &format!("human{guest_list}"), "3d");
        cluster
            .relays
            .borrow_mut()
            .iter_mut()
            .for_each(|relay| relay.faults.max_content_length = Some(4_096));
        // A game that ends earlier is followed by a rematch, which takes more space, not less.
        let count_moves = |cluster: &Cluster| {
            let room = cluster.tabs[0].room();
            let reducer = room.state().started_reducer().unwrap();
            reducer
                .finished_games
                .iter()
                .chain([&reducer.current_game])
                .map(|room_game| room_game.session.moves().len())
                .sum::<usize>()
        };
        while count_moves(&cluster) < 300 {
            cluster.tabs.iter().for_each(|tab| tab.room().propose(crate::ProposalKind::Rematch));
            cluster
                .tabs
                .iter_mut()
                .find(|tab| tab.can_move())
                .into_iter()
                .for_each(|tab| tab.play_turn());
            (0..4).for_each(|_| cluster.tick(fastrand::u64(..20_000)));
        }
        assert!(cluster.wait_for_propagation().has_converged(), "{}", game.id);
        let max_length =
            cluster.relays.borrow()[0].store.values().map(|event| event.content.len()).max();
        println!("{}: {} characters", game.id, max_length.unwrap());
    }
}

#[test]
fn probe_reports_each_relays_failure_mode() {
    let mut cluster = Cluster::with_creator(1, "superial", "human,link", "");
    cluster.tabs.clear();
    cluster.relays.borrow_mut().push(Default::default());
    cluster.relays.borrow_mut()[1].shut_down();
    cluster.relays.borrow_mut()[2].faults.max_content_length = Some(100);
    cluster.relays.borrow_mut()[3].faults.false_ack_percent = 100;
    let mut probe = RelayProbe::new(
        MockTransport::new(&cluster.relays, Default::default()),
        fastrand::fill,
        get_simulated_time(),
    );
    for _ in 0..200 {
        probe.tick(get_simulated_time());
        cluster.tick(100);
    }
    let rejected_result = ProbeResult::Rejected("invalid: not wanted".into());
    assert_eq!(
        probe.results,
        [ProbeResult::Healthy, ProbeResult::Unreachable, rejected_result, ProbeResult::NotStored]
    );
}

#[test]
fn full_log_shows_a_warning_and_still_allows_resignation() {
    let mut cluster = Cluster::new("superial", "human,link", "");
    let padding_entry = LogEntry { position: Default::default(), message: Message::Phrase(99) };
    cluster.tabs[0]
        .room()
        .state_mut()
        .local
        .log_mut()
        .unwrap()
        .entries
        .resize(MAX_LOG_ENTRIES - 16, padding_entry);
    cluster.tabs[0].play_turn();
    cluster.wait_for_propagation().assert_moves("");
    assert!(cluster.tabs[0].build_status().warnings[0].contains("no space for more of your moves"));
    cluster.tabs[0].resign();
    cluster.wait_for_propagation().assert_moves("resign");
}
