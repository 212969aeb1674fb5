//! Mutation fuzzing of invitations, relay messages and signed logs. Nothing may panic.
//!
//! `XENOBOARD_FUZZ_ROUNDS` sets the iteration count, and `XENOBOARD_FUZZ_SEED` selects other
//! mutations.

use fastrand::Rng;
use serde_json::json;

use super::cluster::{Cluster, create_environment};
use crate::Invitation;
use crate::log::message::PeerLog;

const MATCH_CONFIGS: [(&str, &str, &str); 5] = [
    ("superial throws=2", "human,link", "5"),
    ("alien-checkers", "link,human", ""),
    ("superpawn", "human,link", "5+2"),
    ("martian players=3", "human,link,bot1", ""),
    ("nuclear", "link,human", ""),
];

fn create_iterations(default_count: u64) -> impl Iterator<Item = (u64, Rng)> {
    let read_env_var = |name, default_value| {
        std::env::var(name).map_or(default_value, |value| value.parse().unwrap())
    };
    let seed = read_env_var("XENOBOARD_FUZZ_SEED", 1);
    (0..read_env_var("XENOBOARD_FUZZ_ROUNDS", default_count))
        .map(move |iteration| (iteration, Rng::with_seed(seed << 32 | iteration)))
}

fn mutate_bytes(mut bytes: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    for _ in 0..rng.usize(1..3) {
        let (target_index, source_index) = (rng.usize(..=bytes.len()), rng.usize(..=bytes.len()));
        let (patch, replaced_length) = match rng.u8(..6) {
            0 => (Vec::new(), rng.usize(1..9)),
            1 => (bytes[source_index..].iter().take(rng.usize(..12)).copied().collect(), 0),
            2 => (vec![0xff, 0xff, 0xff, 0xff, 0x0f], 1),
            3 => (vec![rng.alphanumeric() as u8], 1),
            _ => (vec![rng.u8(..12)], 1),
        };
        bytes.splice(target_index..bytes.len().min(target_index + replaced_length), patch);
    }
    bytes
}

fn mutate_text(text: &str, rng: &mut Rng) -> String {
    String::from_utf8_lossy(&mutate_bytes(text.into(), rng)).into()
}

#[test]
fn mutated_invitation_is_rejected_or_identifies_the_same_room() {
    let original_invitation = Cluster::with_creator(1, "superial", "human,link", "").invitation;
    for (_, mut rng) in create_iterations(5_000) {
        let result = Invitation::from_code(
            original_invitation.game,
            &mutate_text(&original_invitation.to_code(), &mut rng),
        );
        assert!(
            result.is_err()
                || result
                    .is_ok_and(|invitation| invitation.to_code() == original_invitation.to_code())
        );
    }
}

#[test]
fn mutated_relay_messages_do_not_change_the_game() {
    let mut cluster = Cluster::new("superial", "human,link", "");
    cluster.play_tokens(0, "c2-c3").play_tokens(1, "b6-a6");
    let event = cluster.tabs[0]
        .room()
        .state()
        .replicator
        .event_store()
        .iter()
        .next()
        .unwrap()
        .1
        .event
        .clone();
    let messages = [
        json!(["EVENT", "1", event]),
        json!(["OK", event.id, false, "rate-limited: slow down"]),
        json!(["CLOSED", "1", "error: shutting down"]),
        json!(["EOSE", "1"]),
    ];
    for (_, mut rng) in create_iterations(2_000) {
        let text = mutate_text(&rng.choice(&messages).unwrap().to_string(), &mut rng);
        cluster.relays.borrow_mut()[0].broadcast(&text);
        cluster.tick(250);
    }
    cluster.play_tokens(0, "a2-a3").assert_moves("c2-c3 b6-a6 a2-a3");
}

/// The Byzantine peer's last turn and its config reach the other peers only in mutated form.
#[test]
fn mutated_log_with_a_valid_signature_does_not_break_other_devices() {
    for (iteration, mut rng) in create_iterations(150) {
        let (game_spec, seat_list, time_control) =
            MATCH_CONFIGS[iteration as usize % MATCH_CONFIGS.len()];
        let mut cluster = Cluster::with_creator(iteration, game_spec, seat_list, time_control);
        cluster.join_as("Ben");
        cluster.wait_for_propagation().play_turns(rng.usize(..6));
        let byzantine_index = rng.usize(..2);
        cluster.tabs[byzantine_index].is_partitioned.set(true);
        cluster.play_turns(1).publish_tampered_log(byzantine_index, |log, _| {
            let bytes = postcard::to_vec(log).unwrap();
            let decode_mutated_log =
                || postcard::from_bytes::<PeerLog>(&mutate_bytes(bytes.clone(), &mut rng)).ok();
            *log = std::iter::repeat_with(decode_mutated_log).flatten().next().unwrap();
        });
        cluster.open_tab(create_environment(), None);
        cluster.wait_for_propagation();
        let honest_tab = &cluster.tabs[1 - byzantine_index];
        let record = xenoboard_rules::Record::read(&honest_tab.format_record().unwrap()).unwrap();
        assert!(record.replay().is_ok(), "iteration {iteration}: {record}");
        cluster
            .tabs
            .iter()
            .filter(|tab| tab.state().is_some())
            .for_each(|tab| drop((tab.build_status(), tab.build_view_model())));
    }
}
