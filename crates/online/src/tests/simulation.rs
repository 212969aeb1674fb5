//! Deterministic simulation: seeded games with every kind of relay and device fault injected.

use xenoboard_match::Event;

use super::cluster::{Cluster, PLAYER_NAMES, create_environment};
use super::mock_relay::FaultConfig;
use crate::log::message::PeerLog;
use crate::{DeliveryStatus, ProposalKind};

const GAME_COUNT: u64 = 1_000;
const MATCH_CONFIGS: [(&str, &str); 14] = [
    ("superial throws=2", "human,link"),
    ("superial players=3 throws=2", "link,human,link"),
    ("superial players=4 throws=1", "bot1,human,bot1,link"),
    ("martian", "link,human"),
    ("martian players=3", "human,link,link"),
    ("alien-checkers", "human,link"),
    ("ninzeem", "link,human"),
    ("nuclear", "human,link"),
    ("sandkings", "human,link"),
    ("superpawn", "human,link"),
    ("superpawn", "link,human"),
    ("neutron", "human,link"),
    ("colonization players=4 rounds=60", "link,bot1,human,link"),
    ("cornerport", "link,human"),
];

fn generate_faults() -> FaultConfig {
    let sample_percent =
        |max_percent| if fastrand::bool() { fastrand::u32(..max_percent) } else { 0 };
    FaultConfig {
        drop_percent: sample_percent(15),
        duplicate_percent: sample_percent(40),
        delay_percent: sample_percent(60),
        reject_percent: sample_percent(40),
        false_ack_percent: sample_percent(40),
        max_events_per_minute: fastrand::bool().then_some(6),
        max_content_length: fastrand::bool().then_some(4_096),
        is_down: false,
    }
}

fn inject_fault(cluster: &mut Cluster) {
    let (tab_index, relay_index) = (fastrand::usize(..cluster.tabs.len()), fastrand::usize(..3));
    match fastrand::u32(..100) {
        0..4 => cluster.reload_tab(tab_index),
        4..6 => cluster.tabs[tab_index].is_partitioned.set(true),
        6..20 => cluster.tabs[tab_index].is_partitioned.set(false),
        20..22 => cluster.relays.borrow_mut()[relay_index].store.clear(),
        22..24 => cluster.relays.borrow_mut()[relay_index].shut_down(),
        24..34 => cluster.relays.borrow_mut()[relay_index].faults.is_down = false,
        34 => cluster.relays.borrow_mut().iter_mut().for_each(|relay| {
            relay.store.clear();
            relay.close_sockets();
        }),
        _ => {}
    }
}

/// Returns whether a turn was played.
fn perform_random_action(cluster: &mut Cluster, is_ending: bool, allows_take_back: bool) -> bool {
    let tab_index = fastrand::usize(..cluster.tabs.len());
    let tab = &mut cluster.tabs[tab_index];
    if tab.state().is_none() {
        return false;
    }
    match fastrand::u32(..40) {
        0..6 if is_ending => tab.resign(),
        0 => tab.room().send_phrase(0),
        1 if allows_take_back => tab
            .build_status()
            .take_back_option
            .into_iter()
            .for_each(|proposal_kind| tab.room().propose(proposal_kind)),
        6..9 if is_ending => tab.room().propose(ProposalKind::Draw),
        2..16 => {
            for proposal in tab.build_status().proposals {
                tab.room().propose(proposal.kind);
            }
        }
        _ if tab.can_move() => {
            tab.play_turn();
            return true;
        }
        _ => {}
    }
    tab.send_event(Event::Tick);
    false
}

/// For each device, its log and the game's moves when its delivery status was last `Sent`.
type AcknowledgedStates = Vec<Option<(PeerLog, Vec<String>)>>;

fn record_acknowledged_states(cluster: &Cluster, acknowledged_states: &mut AcknowledgedStates) {
    for (tab, acknowledged_state) in cluster.tabs.iter().zip(acknowledged_states) {
        let room = tab.room();
        if let Some((own_log, reducer)) =
            room.state().local.log().zip(room.state().started_reducer())
            && acknowledged_state.as_ref().is_none_or(|(log, _)| log != own_log)
            && room.compute_delivery_status() == DeliveryStatus::Sent
            && reducer.commitments.is_empty()
        {
            *acknowledged_state = Some((
                own_log.clone(),
                reducer
                    .session()
                    .moves()
                    .iter()
                    .map(|played_move| played_move.token().into())
                    .collect(),
            ));
        }
    }
}

/// Returns how many moves the game had.
fn simulate_game(seed: u64) -> usize {
    let (game_spec, seat_list) = MATCH_CONFIGS[seed as usize % MATCH_CONFIGS.len()];
    let mut cluster = Cluster::with_creator(seed, game_spec, seat_list, "");
    cluster.relays.borrow_mut().iter_mut().for_each(|relay| relay.faults = generate_faults());
    for name in &PLAYER_NAMES[1..=seat_list.matches("link").count()] {
        let tab_index = cluster.join_as(name);
        cluster.tabs[tab_index].skew_ms = fastrand::u64(..120_000);
    }
    if seed.is_multiple_of(5) {
        cluster.open_tab(create_environment(), None);
    }
    let (mut remaining_turn_count, allows_take_back) =
        (fastrand::i32(4..16), seed.is_multiple_of(3));
    let mut acknowledged_states = vec![None; cluster.tabs.len()];
    let is_over = |cluster: &Cluster| {
        cluster
            .tabs
            .iter()
            .all(|tab| tab.state().is_some_and(|state| state.session().outcome().is_some()))
    };
    for tick_count in 0.. {
        assert!(
            tick_count < 20_000,
            "seed {seed} did not converge: {:#?}",
            Vec::from_iter(
                cluster.tabs.iter().map(|tab| (tab.format_record(), tab.build_status()))
            )
        );
        if is_over(&cluster) && cluster.has_converged() {
            break;
        }
        inject_fault(&mut cluster);
        remaining_turn_count -= i32::from(perform_random_action(
            &mut cluster,
            remaining_turn_count <= 0,
            allows_take_back,
        ));
        cluster.tick(1_000);
        record_acknowledged_states(&cluster, &mut acknowledged_states);
    }
    // Events still in flight change nothing, or change the game on all devices.
    cluster.relays.borrow_mut().iter_mut().for_each(|relay| relay.faults = FaultConfig::default());
    cluster.tabs.iter().for_each(|tab| tab.is_partitioned.set(false));
    (0..cluster.tabs.len()).for_each(|tab_index| cluster.reload_tab(tab_index));
    (0..16).for_each(|_| cluster.tick(1_000));
    assert!(
        is_over(&cluster) && cluster.has_converged(),
        "seed {seed}: {:#?}",
        Vec::from_iter(cluster.tabs.iter().map(|tab| tab.format_record()))
    );
    let moves: Vec<_> = cluster.tabs[0]
        .session()
        .moves()
        .iter()
        .map(|played_move| played_move.token().to_owned())
        .collect();
    for (tab, (log, acknowledged_moves)) in cluster
        .tabs
        .iter()
        .zip(acknowledged_states)
        .filter_map(|(tab, acknowledged_state)| Some((tab, acknowledged_state?)))
    {
        let key = *tab.room().state().local.public_key();
        for other_tab in &cluster.tabs {
            assert_eq!(
                other_tab.room().state().logs().get(&key).unwrap().verify_extends(&log, &key),
                Ok(()),
                "seed {seed}"
            );
        }
        assert!(
            allows_take_back || moves.starts_with(&acknowledged_moves),
            "seed {seed}: {acknowledged_moves:?} became {moves:?}"
        );
        assert_eq!(tab.build_status().warnings, [""; 0], "seed {seed}");
    }
    moves.len()
}

#[test]
fn every_device_ends_with_the_same_record_and_no_acknowledged_move_is_lost() {
    let create_worker =
        |first_seed| move || (first_seed..GAME_COUNT).step_by(2).map(simulate_game).sum::<usize>();
    let workers = [0, 1].map(|first_seed| std::thread::spawn(create_worker(first_seed)));
    let move_count: usize = workers.into_iter().map(|worker| worker.join().unwrap()).sum();
    println!("{GAME_COUNT} games, {move_count} moves");
    assert!(move_count > 10 * GAME_COUNT as usize);
}
