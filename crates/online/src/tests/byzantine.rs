//! Byzantine behaviour by a modified client or a relay.

use std::collections::BTreeSet;

use data_encoding::BASE64;
use serde_json::json;
use xenoboard_rules::presentation::Viewer;

use super::cluster::{Cluster, create_environment, get_simulated_time};
use crate::crypto::hash_chain::HashChain;
use crate::crypto::secret_setup::EncryptedSetup;
use crate::crypto::{SeatSecret, secret_setup};
use crate::log::message::{LogEntry, Message, PeerLog};
use crate::{ProposalKind, Room};

fn append_message(message: Message) -> impl FnOnce(&mut PeerLog, &Room) {
    |log, room| {
        log.entries
            .push(LogEntry { position: room.state().started_reducer().unwrap().position, message })
    }
}

fn create_move_message(token: &str) -> Message {
    Message::Move { token: token.into(), elapsed_tenths: 0 }
}

#[track_caller]
fn assert_rejected(cluster: &Cluster, expected_moves: &str, expected_reason: &str) {
    cluster.assert_moves(expected_moves);
    assert_eq!(
        cluster.tabs[0].build_status().warnings,
        [format!("Ben's device {expected_reason}. That was refused.")]
    );
}

#[test]
fn out_of_turn_move_is_rejected_and_the_game_continues() {
    let mut cluster = Cluster::new("superial", "human,link", "");
    cluster.publish_tampered_log(1, append_message(create_move_message("a2-a3")));
    assert_rejected(&cluster, "", "sent a move for another seat");
    cluster.play_tokens(0, "c2-c3").assert_moves("c2-c3");
}

#[test]
fn illegal_move_is_rejected_and_a_legal_retry_is_accepted() {
    for token in ["b6-b2", "a2-a3", "resign:1", "timeout:1", "draw-agreed", "<b>"] {
        let mut cluster = Cluster::new("superial", "human,link", "");
        cluster
            .play_tokens(0, "c2-c3")
            .publish_tampered_log(1, append_message(create_move_message(token)));
        assert_rejected(&cluster, "c2-c3", "sent an illegal move");
        cluster.tabs[1].is_closed = false;
        cluster.wait_for_propagation().play_tokens(1, "b6-a6").assert_moves("c2-c3 b6-a6");
    }
}

#[test]
fn rewritten_history_is_rejected() {
    let mutations: [fn(&mut PeerLog, &Room); 3] = [
        |log, _| log.entries[0].message = create_move_message("d6-c6"),
        |log, _| {
            log.entries.insert(
                0,
                LogEntry {
                    position: log.entries[0].position,
                    message: create_move_message("d6-c6"),
                },
            )
        },
        |log, _| log.name = "Ana".into(),
    ];
    for mutate_log in mutations {
        let mut cluster = Cluster::new("superial", "human,link", "");
        cluster.play_tokens(0, "c2-c3").play_tokens(1, "b6-a6").publish_tampered_log(1, mutate_log);
        assert_rejected(&cluster, "c2-c3 b6-a6", "changed what it had already sent");
    }
}

#[test]
fn explicit_roll_or_forged_chain_link_is_rejected() {
    let mutations: [fn(&mut PeerLog, &Room); 2] = [
        |log, room| append_message(create_move_message("dice:1,1,1"))(log, room),
        |log, _| log.chain = HashChain { roll_count: 1, latest_link: [7; 16] },
    ];
    for mutate_log in mutations {
        let mut cluster = Cluster::new("superial throws=1", "human,link", "");
        cluster.tabs[1].is_partitioned.set(true);
        cluster.play_tokens(0, "throw");
        let position = cluster.tabs[0].room().state().started_reducer().unwrap().position;
        cluster.publish_tampered_log(1, |log, room| {
            mutate_log(log, room);
            log.entries.iter_mut().for_each(|entry| entry.position = position);
        });
        assert_rejected(&cluster, "throw", "tried to choose a die or a card");
    }
}

#[test]
fn roll_requires_every_peers_link_and_none_is_revealed_early() {
    let mut roll_tokens = BTreeSet::new();
    for seed in 0..8 {
        let mut cluster = Cluster::with_creator(seed, "superial throws=1", "human,link", "");
        cluster.join_as("Ben");
        cluster.wait_for_propagation().play_tokens(0, "c2-c3").play_tokens(1, "b6-a6");
        assert!(
            cluster
                .tabs
                .iter()
                .all(|tab| tab.room().state().local.log().unwrap().chain.roll_count == 0)
        );
        cluster.tabs[1].is_closed = true;
        cluster.play_tokens(0, "throw").assert_moves("c2-c3 b6-a6 throw");
        assert_eq!(
            cluster.tabs[0].build_view_model().prompt.headline,
            "Waiting for Ben's device to roll or deal"
        );
        cluster.reload_tab(1);
        assert!(cluster.wait_for_propagation().has_converged());
        roll_tokens.insert(cluster.tabs[0].session().moves()[3].token().to_owned());
    }
    assert!(roll_tokens.len() > 5, "{roll_tokens:?}");
}

#[test]
fn setup_stays_secret_until_both_are_committed() {
    let mut cluster = Cluster::new("superpawn", "human,link", "");
    cluster.open_tab(create_environment(), None);
    cluster.wait_for_propagation().play_turns(1);
    let creator_moves = cluster.tabs[0].format_moves();
    assert!(cluster.tabs[1..].iter().all(|tab| tab.format_moves() != creator_moves
        && tab.session().view().is_hidden(0, tab.state().unwrap().viewer())));

    // Ben's set-up is committed, and none of Ana's is visible while her device is offline.
    cluster.tabs[0].is_closed = true;
    cluster.play_turns(1);
    let view_model = cluster.tabs[1].build_view_model();
    assert_eq!(view_model.prompt.headline, "Waiting for Ana's device to show their set-up");
    assert_eq!(view_model.board.scene.pieces.len(), creator_moves.split(' ').count());
    assert_eq!(cluster.tabs[2].build_view_model().board.scene.pieces.len(), 0);
    cluster.reload_tab(0);
    assert!(
        cluster.wait_for_propagation().has_converged()
            && cluster.tabs[1].format_moves().starts_with(&creator_moves)
    );
    assert!(!cluster.tabs[2].session().view().is_hidden(0, Viewer::Public));
}

#[test]
fn illegal_setup_loses_and_unrevealed_setup_is_not_recorded() {
    let mut cluster = Cluster::new("superpawn", "human,link", "");
    cluster.play_turns(1).publish_tampered_log(1, |log, room| {
        let position = room.state().started_reducer().unwrap().position;
        let key = secret_setup::derive_setup_key(room.state().local.secret(), position.step);
        let setup = EncryptedSetup::new(&key, [0; 12], &["resign:1".into()]);
        log.entries.extend(
            [Message::CommitSetup { setup, elapsed_tenths: 0 }, Message::RevealSetup(key)]
                .map(|message| LogEntry { position, message }),
        );
    });
    assert_rejected(&cluster, "resign:2", "sent an illegal move");

    let mut cluster = Cluster::new("superpawn", "human,link", "");
    cluster.play_turns(1).tabs[1].resign();
    cluster.wait_for_propagation().assert_moves("resign:2");
}

#[test]
fn forged_agreement_or_timeout_claim_is_ignored() {
    let mut cluster = Cluster::new("superial", "link,human", "5");
    cluster
        .publish_tampered_log(1, append_message(Message::AckAgreement(ProposalKind::Draw)))
        .assert_moves("");

    let mut cluster = Cluster::new("superial", "human,link", "5");
    cluster.play_turns(2).publish_tampered_log(1, append_message(Message::ClaimTimeout(0)));
    assert!(cluster.tabs[0].can_move());
    cluster.play_turns(1).tabs[1].is_closed = false;
    assert!(
        cluster
            .wait_for_propagation()
            .tabs
            .iter()
            .all(|tab| tab.session().moves().len() == 3 && tab.format_result().is_empty())
    );
}

#[test]
fn forged_oversized_and_undecodable_events_are_dropped() {
    let mut cluster = Cluster::new("superial", "link,human", "");
    let forged_events = {
        let room = cluster.tabs[1].room();
        let mut log = room.state().local.log().cloned().unwrap();
        append_message(create_move_message("a2-a3"))(&mut log, &room);
        let create_event = |signer| {
            room.state()
                .replicator
                .event_store()
                .create_event(
                    signer,
                    Default::default(),
                    log.clone(),
                    get_simulated_time() / 1_000,
                    fastrand::fill,
                )
                .event
        };
        let non_member_key = SeatSecret::new(fastrand::fill).signing_key();
        let (authentic_event, non_member_event) =
            (create_event(room.state().local.signing_key()), create_event(&non_member_key));
        let sign_content = |content: String| {
            let timestamps = [
                authentic_event.created_at,
                authentic_event.created_at + crate::nostr::event::EVENT_TTL_SECONDS,
            ];
            crate::nostr::event::NostrEvent::new_signed(
                room.state().local.signing_key(),
                room.state().replicator.event_store().tag(),
                timestamps,
                content,
                |bytes| bytes.fill(0),
            )
        };
        log.entries.extend(
            (0..3_000)
                .map(|_| LogEntry {
                    position: log.entries[0].position,
                    message: Message::AssignSeat(std::array::from_fn(|_| fastrand::u8(..))),
                })
                .collect::<Vec<_>>(),
        );
        [
            crate::nostr::event::NostrEvent {
                sig: non_member_event.sig.clone(),
                ..authentic_event.clone()
            },
            crate::nostr::event::NostrEvent {
                pubkey: authentic_event.pubkey.clone(),
                ..non_member_event.clone()
            },
            crate::nostr::event::NostrEvent { created_at: u64::MAX, ..authentic_event.clone() },
            crate::nostr::event::NostrEvent { tags: Vec::new(), ..authentic_event.clone() },
            non_member_event,
            sign_content("not base 64".into()),
            sign_content(BASE64.encode(&[1; 99])),
            room.state()
                .replicator
                .event_store()
                .create_event(
                    room.state().local.signing_key(),
                    Default::default(),
                    log,
                    get_simulated_time() / 1_000,
                    fastrand::fill,
                )
                .event,
        ]
    };
    let texts = forged_events.map(|event| json!(["EVENT", "1", event]).to_string());
    for text in texts.iter().map(String::as_str).chain([
        "",
        "[]",
        "[1,2]",
        r#"["EVENT","1",{}]"#,
        &"[".repeat(60_000),
    ]) {
        cluster.relays.borrow_mut()[0].broadcast(text);
    }
    cluster.wait_for_propagation().assert_moves("");
    cluster.play_tokens(1, "c2-c3").assert_moves("c2-c3");
    assert_eq!(cluster.tabs[0].build_status().warnings, [""; 0]);
}

#[test]
fn flooding_relay_is_disconnected_while_the_others_continue() {
    let mut cluster = Cluster::new("superial", "human,link", "");
    (0..5_000).for_each(|_| cluster.relays.borrow_mut()[0].broadcast(r#"["NOTICE","hello"]"#));
    cluster.play_tokens(0, "c2-c3").assert_moves("c2-c3");
    let relays = cluster.relays.borrow();
    assert_ne!(relays[0].store, relays[1].store);
}

#[test]
fn relay_stores_no_name_move_or_game_in_plaintext() {
    let mut cluster = Cluster::with_creator(1, "superial throws=1", "human,link", "10+5");
    cluster.join_as("Benedicta");
    cluster.wait_for_propagation().play_tokens(0, "c2-c3=X").play_tokens(1, "throw");
    for event in cluster.relays.borrow()[0].store.values() {
        let ciphertext = BASE64.decode(event.content.as_bytes()).unwrap();
        let visible_text = format!("{} {}", json!(event), String::from_utf8_lossy(&ciphertext));
        for secret in [
            "Benedicta",
            "superial",
            "throw",
            "c2-c3",
            "10+5",
            &cluster.invitation.to_code(),
            &cluster.invitation.id(),
        ] {
            assert!(!visible_text.contains(secret), "{secret}");
        }
        assert!(
            (0..32)
                .all(|offset| crate::log::message::decode_payload(&ciphertext[offset..]).is_none())
        );
    }
    assert_eq!(cluster.relays.borrow()[0].store.len(), 2);
}

#[test]
fn name_is_sanitised_to_one_truncated_line() {
    let mut cluster = Cluster::with_creator(1, "superial", "human,link", "");
    cluster.join_as(" \u{feff}Ben\"]\n[Result\u{a0}\u{202e}\"1-0\"] and a good deal more");
    let record = xenoboard_rules::Record::read(
        &cluster.wait_for_propagation().tabs[0].format_record().unwrap(),
    )
    .unwrap();
    assert_eq!(
        (record.tag("Black"), record.tag("Result")),
        (Some(r#"Ben"] [Result "1-0"] and"#), None)
    );
}
