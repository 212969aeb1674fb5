//! Clocks in a room.

use super::cluster::Cluster;

const MINUTE_MS: u64 = 60_000;

fn get_clock_texts(cluster: &Cluster, tab_index: usize) -> Vec<String> {
    cluster.tabs[tab_index]
        .build_status()
        .clock_views
        .into_iter()
        .map(|clock_view| clock_view.text)
        .collect()
}

#[test]
fn clocks_start_after_each_seats_first_turn_and_agree_despite_clock_skew() {
    let mut cluster = Cluster::new("superial", "human,link", "5+10");
    cluster.tabs[1].skew_ms = 7 * MINUTE_MS;
    cluster.advance_time(6 * MINUTE_MS).play_tokens(0, "c2-c3").play_tokens(1, "b6-a6");
    cluster
        .advance_time(56_000)
        .play_tokens(0, "a2-a3")
        .advance_time(26_000)
        .play_tokens(1, "d6-c6");
    assert_eq!(get_clock_texts(&cluster, 0), ["4:07", "4:40"]);
    let get_clocks =
        |tab_index: usize| cluster.tabs[tab_index].state().unwrap().game().clocks.clone();
    assert_eq!(get_clocks(0), get_clocks(1));
    assert_eq!(get_clock_texts(&cluster, 1), ["4:07", "4:40"]);
}

#[test]
fn device_reports_its_own_timeout_and_reload_does_not_reset_the_clock() {
    let mut cluster = Cluster::new("superial", "human,link", "5");
    cluster.play_turns(2).advance_time(4 * MINUTE_MS).reload_tab(0);
    assert!(cluster.advance_time(MINUTE_MS).has_converged());
    assert_eq!(cluster.tabs[1].format_result(), "You won. Ben wins. Ana ran out of time.");
    assert_eq!([get_clock_texts(&cluster, 0), get_clock_texts(&cluster, 1)], [["0:00", "5:00"]; 2]);
    assert!(cluster.tabs[0].format_record().unwrap().contains("[TimeControl \"300+0\"]"));
}

#[test]
fn offline_peers_timeout_is_claimable_only_after_the_grace_period() {
    let mut cluster = Cluster::new("superial", "human,link", "3d");
    cluster.play_turns(2).tabs[1].is_closed = true;
    cluster.play_turns(1).tick(3 * 24 * 60 * MINUTE_MS);
    cluster.wait_for_propagation().tabs[0].room().claim_timeout();
    assert_eq!(cluster.wait_for_propagation().tabs[0].format_result(), "");
    assert_eq!(
        cluster.advance_time(30_000).tabs[0].build_status().timed_out_player.as_deref(),
        Some("Ben")
    );
    cluster.tabs[0].room().claim_timeout();
    assert!(cluster.wait_for_propagation().tabs[0].format_moves().ends_with(" timeout"));
    assert_eq!(get_clock_texts(&cluster, 0)[1], "0:00");
    cluster.reload_tab(1);
    assert!(cluster.wait_for_propagation().has_converged());
}

#[test]
fn unpublished_move_starts_no_clock() {
    let mut cluster = Cluster::new("superial", "human,link", "5");
    cluster.play_turns(2).tabs[0].is_partitioned.set(true);
    cluster.tabs[1].is_closed = true;
    cluster.play_turns(1).advance_time(10 * MINUTE_MS).tabs[0].is_partitioned.set(false);
    cluster.tabs[0].room().reconnect();
    cluster.wait_for_propagation().reload_tab(1);
    assert!(cluster.wait_for_propagation().tabs[1].can_move());
    assert!(
        cluster.tabs.iter().all(|tab| tab.build_status().clock_views[1].text.starts_with("4:5"))
    );
}

#[test]
fn two_peers_continue_after_a_third_times_out() {
    let mut cluster = Cluster::new("martian players=3", "human,link,link", "5");
    cluster.play_turns(3).tabs[0].is_closed = true;
    cluster.advance_time(6 * MINUTE_MS).tabs[2].room().claim_timeout();
    cluster.wait_for_propagation().tabs[1].play_turn();
    cluster.wait_for_propagation().reload_tab(0);
    assert!(cluster.wait_for_propagation().has_converged() && cluster.tabs[2].can_move());
    assert_eq!(cluster.tabs[0].session().moves()[3].token(), "timeout");
    assert_eq!(get_clock_texts(&cluster, 2)[0], "0:00");
}
