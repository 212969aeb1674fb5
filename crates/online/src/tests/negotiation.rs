//! Seat assignment, and proposals between peers.

use xenoboard_match::Event;
use xenoboard_rules::catalogue;
use xenoboard_rules::presentation::InputTarget;

use super::cluster::{Cluster, create_environment};
use super::mock_relay::MockTransport;
use crate::{Invitation, InvitationError, ProposalKind, Room, RoomOpenError};

fn get_proposal_texts(cluster: &Cluster, tab_index: usize) -> Vec<String> {
    cluster.tabs[tab_index]
        .build_status()
        .proposals
        .into_iter()
        .map(|proposal| proposal.text)
        .collect()
}

#[test]
fn game_starts_when_seats_are_full_and_late_peers_spectate() {
    let mut cluster = Cluster::with_creator(1, "alien-checkers", "human,link", "");
    assert_eq!(
        cluster.wait_for_propagation().tabs[0].build_view_model().prompt.headline,
        "Waiting for a friend to join"
    );
    assert!(!cluster.tabs[0].can_move() && cluster.tabs[0].format_moves().is_empty());
    cluster.join_as("Ben");
    cluster.wait_for_propagation().join_as("Cy");
    assert!(cluster.wait_for_propagation().play_turns(4).has_converged());
    assert_eq!(
        cluster.tabs[2].build_status().warnings,
        ["The seats were taken, so you are watching."]
    );
    assert_eq!(cluster.relays.borrow()[0].store.len(), 2);
    let get_visible_secrets = |tab_index: usize| {
        let seat_views = cluster.tabs[tab_index].build_view_model().seats.into_iter();
        seat_views
            .map(|seat_view| (seat_view.title, seat_view.panel.secret.unwrap().item.is_some()))
            .collect::<Vec<_>>()
    };
    assert_eq!(get_visible_secrets(0), [("You".into(), true), ("Ben".into(), false)]);
    assert_eq!(get_visible_secrets(2), [("Ana".into(), false), ("Ben".into(), false)]);
}

#[test]
fn guest_can_move_while_creator_is_offline_and_creator_resolves_seat_conflict() {
    let mut cluster = Cluster::with_creator(1, "superial", "link,human", "");
    cluster.wait_for_propagation().tabs[0].is_closed = true;
    let initial_store = cluster.relays.borrow()[0].store.clone();
    let first_guest_index = cluster.join_as("Ben");
    cluster.wait_for_propagation().play_tokens(first_guest_index, "c2-c3").tabs
        [first_guest_index]
        .is_closed = true;
    cluster.relays.borrow_mut().iter_mut().for_each(|relay| relay.store = initial_store.clone());
    let second_guest_index = cluster.join_as("Cy");
    cluster
        .wait_for_propagation()
        .play_tokens(second_guest_index, "a2-a3")
        .reload_tab(first_guest_index);
    cluster.wait_for_propagation().reload_tab(0);
    cluster.wait_for_propagation().play_tokens(0, "b6-a6").assert_moves("c2-c3 b6-a6");
    assert_eq!(
        cluster.tabs[second_guest_index].build_status().warnings,
        ["The seats were taken, so you are watching."]
    );
}

#[test]
fn draw_must_be_unanimous_and_offer_expires_on_the_next_move() {
    let mut cluster = Cluster::new("superial", "human,link", "");
    cluster.tabs[1].room().propose(ProposalKind::Draw);
    assert_eq!(get_proposal_texts(cluster.wait_for_propagation(), 0), ["Ben offers a draw."]);
    cluster.tabs[0].room().decline_proposal(ProposalKind::Draw);
    assert_eq!(
        get_proposal_texts(cluster.wait_for_propagation(), 1),
        ["You offered a draw. Ana declined."]
    );
    assert_eq!(cluster.tabs[1].build_status().draw_option, None);
    cluster.play_tokens(0, "c2-c3").tabs[1].room().propose(ProposalKind::Draw);
    cluster.wait_for_propagation().tabs[1].is_closed = true;
    cluster.tabs[0].room().propose(ProposalKind::Draw);
    assert_eq!(
        cluster.wait_for_propagation().tabs[0].format_result(),
        "Draw. The players agreed to a draw."
    );
    cluster.reload_tab(1);
    cluster.wait_for_propagation().assert_moves("c2-c3 draw-agreed");
    assert!(cluster.tabs[1].format_record().unwrap().contains("[White \"Ana\"]\n[Black \"Ben\"]"));
}

#[test]
fn take_back_requires_agreement_and_cannot_undo_a_roll() {
    let mut cluster = Cluster::new("superial throws=1", "human,link", "");
    cluster.play_tokens(0, "c2-c3").tabs[0].send_event(Event::Undo);
    cluster.wait_for_propagation().assert_moves("c2-c3");
    cluster.play_tokens(1, "b6-a6").tabs[0].room().propose(ProposalKind::TakeBack(0));
    assert_eq!(
        get_proposal_texts(cluster.wait_for_propagation(), 1),
        ["Ana asks to take a move back."]
    );
    cluster.tabs[1].room().propose(ProposalKind::TakeBack(0));
    cluster.wait_for_propagation().assert_moves("");
    assert!(
        cluster.tabs.iter().all(|tab| tab.build_view_model().status.latest_announcements
            == ["The move was taken back."])
    );
    cluster.play_tokens(0, "a2-a3").play_tokens(1, "throw");
    assert!(
        cluster.tabs.iter().all(|tab| tab.build_status().take_back_option.is_none())
            && cluster.has_converged()
    );
}

#[test]
fn out_of_turn_resignation_preserves_a_concurrent_move() {
    let mut cluster = Cluster::new("superial", "human,link", "");
    cluster.tabs[0].is_partitioned.set(true);
    cluster.play_tokens(0, "c2-c3").tabs[1].resign();
    assert_eq!(
        cluster.wait_for_propagation().tabs[1].format_result(),
        "You lost. Ana wins. Ben resigned."
    );
    cluster.tabs[0].is_partitioned.set(false);
    cluster.advance_time(20_000).assert_moves("c2-c3 resign");
}

#[test]
fn rematch_swaps_seats_and_saves_the_previous_game() {
    let mut cluster = Cluster::new("superial", "human,link", "10+5");
    cluster.play_tokens(0, "c2-c3").tabs[0].resign();
    let create_rematch_event = || Event::NextGame { id: "1".into(), seed: 1 };
    cluster.wait_for_propagation().tabs[0].send_event(create_rematch_event());
    assert_eq!(get_proposal_texts(cluster.wait_for_propagation(), 1), ["Ana wants to play again."]);
    cluster.tabs[1].send_event(create_rematch_event());
    cluster.wait_for_propagation().play_tokens(1, "a2-a3").assert_moves("a2-a3");
    assert_eq!(cluster.tabs[0].list_saved_statuses(), ["Your turn", "Ben won"]);
    assert_eq!(cluster.tabs[1].list_saved_statuses(), ["Waiting for Ana", "You won"]);
    cluster.open_tab(create_environment(), None);
    assert!(cluster.wait_for_propagation().has_converged());
}

#[test]
fn phrases_expire_and_are_rate_limited() {
    let mut cluster = Cluster::new("superial", "human,link", "");
    (0..5).for_each(|phrase_index| cluster.tabs[1].room().send_phrase(phrase_index));
    assert_eq!(
        cluster.wait_for_propagation().tabs[0].build_status().phrases,
        [("Ben".into(), "Nice move!")]
    );
    assert_eq!(cluster.play_turns(2).tabs[0].build_status().phrases, []);
}

#[test]
fn bot_runs_on_the_last_movers_device_while_others_are_offline() {
    let mut cluster = Cluster::new("superial players=3", "human,link,bot1", "");
    cluster.play_turns(1).tabs[0].is_closed = true;
    assert_eq!(cluster.play_turns(1).tabs[1].session().moves().len(), 3);
    cluster.reload_tab(0);
    assert!(cluster.wait_for_propagation().has_converged() && cluster.tabs[0].can_move());
    assert!(cluster.tabs[0].format_record().unwrap().contains("[Player3 \"Pip\"]"));
}

#[test]
fn seat_resumes_on_another_device_or_tab() {
    let mut cluster = Cluster::new("superpawn", "human,link", "");
    let seat_code = cluster.play_turns(1).tabs[0].room().seat_secret().unwrap().to_code();
    cluster.tabs[0].is_closed = true;
    let second_device_index = cluster.open_tab(create_environment(), Some(&seat_code));
    let second_tab_index = cluster.open_tab(cluster.tabs[1].environment.clone(), None);
    cluster.wait_for_propagation().play_turns(1).tabs[second_device_index].play_turn();
    cluster.wait_for_propagation().tabs[second_tab_index].play_turn();
    cluster.reload_tab(0);
    assert!(cluster.wait_for_propagation().has_converged() && cluster.tabs[0].can_move());
    assert!(cluster.tabs.iter().all(|tab| tab.build_status().warnings.is_empty()));

    let open_seat = |seat_code| {
        let transport = MockTransport::new(&cluster.relays, Default::default());
        Room::open(
            cluster.invitation,
            Some(seat_code),
            cluster.tabs[1].environment.clone(),
            transport,
        )
        .err()
    };
    assert_eq!(
        (open_seat(&seat_code), open_seat(&seat_code[1..])),
        (Some(RoomOpenError::SeatConflict), Some(RoomOpenError::InvalidSeatCode))
    );
}

#[test]
fn unpublished_move_is_discarded_on_conflict_with_the_seats_other_device() {
    let mut cluster = Cluster::new("superial", "human,link", "");
    let seat_code = cluster.tabs[0].room().seat_secret().unwrap().to_code();
    let second_device_index = cluster.open_tab(create_environment(), Some(&seat_code));
    cluster.tabs[0].is_partitioned.set(true);
    cluster
        .wait_for_propagation()
        .play_tokens(0, "a2-a3")
        .play_tokens(second_device_index, "c2-c3")
        .tabs[0]
        .is_partitioned
        .set(false);
    cluster.advance_time(30_000).assert_moves("c2-c3");
    assert_eq!(cluster.tabs[1].build_status().warnings, [""; 0]);
    assert!(cluster.tabs[0].build_status().warnings[0].contains("gave way"));
}

#[test]
fn invitation_parser_tolerates_pasted_text_and_reports_each_error() {
    let mut invitation = Cluster::with_creator(1, "superial", "human,link", "").invitation;
    let (code, game) = (invitation.to_code(), invitation.game);
    let parse_code =
        |game, code: &str| Invitation::from_code(game, code).map(|invitation| invitation.to_code());
    for pasted_code in [
        code.to_uppercase(),
        format!("{}\r\n {}).", &code[..30], &code[30..]),
        format!("{code}see"),
    ] {
        assert_eq!(parse_code(game, &pasted_code), Ok(code.clone()));
    }
    assert!(
        (0..code.len()).all(|prefix_length| parse_code(game, &code[..prefix_length])
            == Err(InvitationError::Truncated))
    );
    for index in 1..code.len() {
        let corrupted_code = [
            &code[..index],
            if &code[index..=index] == "b" { "c" } else { "b" },
            &code[index + 1..],
        ]
        .concat();
        assert_eq!(parse_code(game, &corrupted_code), Err(InvitationError::Corrupted));
    }
    assert_eq!(
        parse_code(catalogue::find("martian").unwrap(), &code),
        Err(InvitationError::Corrupted)
    );
    assert_eq!(parse_code(game, &format!("2{}", &code[1..])), Err(InvitationError::NewerProtocol));
    invitation.revision = 9;
    assert!(
        parse_code(game, &invitation.to_code())
            .unwrap_err()
            .to_string()
            .contains("needs revision 9 of the rules of Superial Chess")
    );
}

#[test]
fn partial_move_persists_after_a_phrase_and_is_cleared_by_a_resignation() {
    let mut cluster = Cluster::new("superial", "human,link", "");
    for cell_name in ["a2", "a3"] {
        let cell = cluster.tabs[0].build_view_model().board.layout.find_cell(cell_name).unwrap();
        cluster.tabs[0].send_event(Event::Select(InputTarget::Cell(cell)));
    }
    cluster.tabs[1].room().send_phrase(0);
    assert_eq!(cluster.wait_for_propagation().tabs[0].session().partial_token(), "a2-a3");
    cluster.tabs[1].resign();
    assert_eq!(
        cluster.wait_for_propagation().tabs[0].format_result(),
        "You won. Ana wins. Ben resigned."
    );
    cluster.assert_moves("resign:2");
}
