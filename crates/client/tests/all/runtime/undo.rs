//! Undo and redo never lose moves.

use std::collections::BTreeSet;

use xenoboard_match::Event;

use crate::support::{Device, Tab};

fn describe_pieces(tab: &Tab) -> String {
    let board = tab.view_model().board;
    board.scene.describe_pieces(&board.layout)
}

#[test]
fn undo_and_redo_step_between_human_decisions() {
    let mut tab = Device::new_seeded().start_game("superial", "", "human,bot1");
    let moves_after_first = tab.play_moves("a2-a3").move_text();
    let moves_after_second = tab.play_moves("e2-e3").move_text();
    assert_eq!(tab.dispatch(Event::Undo).move_text(), moves_after_first);
    assert!(!tab.dispatch(Event::Undo).view_model().controls.can_undo);
    assert_eq!(tab.dispatch(Event::Redo).move_text(), moves_after_first);
    assert_eq!(tab.dispatch(Event::Redo).move_text(), moves_after_second);
    assert!(!tab.view_model().controls.can_redo);
}

#[test]
fn undone_moves_persist_across_a_reload_and_a_new_move() {
    let device = Device::new_seeded();
    let id = device
        .start_game("superial", "", "human,human")
        .play_moves("a2-a3 a5-a4")
        .dispatch(Event::Undo)
        .id();
    assert_eq!(device.list_saved_games(), ["Black to move after 1"]);
    let mut tab = device.resume_game(&id);
    assert_eq!(tab.move_text(), "a2-a3");
    assert_eq!(tab.dispatch(Event::Redo).move_text(), "a2-a3 a5-a4");
    tab.dispatch(Event::Undo).play_moves("c5-c4");
    assert!(device.repository.get(&id).unwrap().contains("c5-c4 (1... a5-a4)"));
}

#[test]
fn finished_game_is_preserved_when_undone_and_continued() {
    let device = Device::new_seeded();
    let mut tab = device.start_game("superial", "", "human,human");
    tab.play_moves("a2-a3 resign").dispatch(Event::Undo);
    assert_eq!((tab.result_text(), device.list_saved_games().len()), (String::new(), 2));
    tab.dispatch(Event::Redo);
    assert_eq!(device.list_saved_games(), ["White won after 2"]);
    tab.dispatch(Event::Undo).play_moves("a5-a4 c2-c3");
    assert_eq!(device.list_saved_games(), ["Black to move after 3", "White won after 2"]);
}

#[test]
fn undo_preserves_the_next_card_and_marks_the_game_assisted() {
    let mut tab = Device::new_seeded().start_game("alien-checkers", "", "human,human");
    let (start_depth, mut drawn_cards) = (tab.depth(), BTreeSet::new());
    for token in ["c3-d4", "a3-b4", "g3-h4", "e3-f4"] {
        drawn_cards
            .insert(tab.play_moves(token).move_text().rsplit(' ').next().unwrap().to_owned());
        assert_eq!(tab.depth(), start_depth + 2);
        assert_eq!(tab.dispatch(Event::Undo).depth(), start_depth);
    }
    assert!(drawn_cards.len() == 1 && drawn_cards.first().unwrap().starts_with("draw:"));
    assert!(tab.resign().result_text().contains("Assisted"));
}

#[test]
fn undo_reverts_one_step_of_a_turn() {
    let mut tab = Device::new_seeded().start_game("sandkings", "", "human,human");
    tab.tap_targets("b2 c3 a1 b2").dispatch(Event::Undo);
    assert!(
        tab.describe_cell("a1").contains("stinger") && tab.describe_cell("c3").contains("body")
    );
    assert!(tab.view_model().prompt.instruction.contains("5 steps left"));
}

#[test]
fn adding_a_player_can_be_undone_by_itself() {
    let mut tab = Device::new_seeded().start_game("colonization", "players=2", "human,human");
    assert_eq!(
        tab.tap_targets("b2").dispatch(Event::SceneEvent("join".into())).view_model().seats.len(),
        3
    );
    assert_eq!(
        (tab.dispatch(Event::Undo).move_text(), tab.view_model().seats.len()),
        ("P@b2".into(), 2)
    );
    assert_eq!(tab.dispatch(Event::Redo).tap_targets("g7 g2").move_text(), "P@b2 join P@g7 P@g2");
    assert!(tab.describe_cell("g2").contains("Rose home planet"));
}

#[test]
fn undo_and_redo_restore_a_draft_army() {
    let mut tab = Device::new_seeded().start_game("superpawn", "", "human,bot1");
    let suggested_army = describe_pieces(tab.tap_targets("suggest"));
    assert_ne!(describe_pieces(tab.tap_targets("clear")), suggested_army);
    assert_eq!(describe_pieces(tab.dispatch(Event::Undo)), suggested_army);
    assert_ne!(describe_pieces(tab.dispatch(Event::Undo)), suggested_army);
    assert_eq!(describe_pieces(tab.dispatch(Event::Redo)), suggested_army);
}

#[test]
fn draft_starts_with_a_default_army_and_a_cleared_draft_persists() {
    let device = Device::new_seeded();
    let mut tab = device.start_game("superpawn", "", "human,bot1");
    let initial_army = describe_pieces(&tab);
    let cleared_army = describe_pieces(tab.tap_targets("clear"));
    assert_ne!(cleared_army, initial_army);
    assert_eq!(describe_pieces(tab.dispatch(Event::Undo)), initial_army);
    let tab = device.resume_game(&tab.dispatch(Event::Redo).id());
    assert_eq!(describe_pieces(&tab), cleared_army);

    let mut tab = Device::new_seeded().start_game("superpawn", "", "human,bot1");
    let initial_army = describe_pieces(&tab);
    assert_eq!(tab.tap_targets("ready").depth(), 32);
    assert_ne!(describe_pieces(&tab), initial_army);
}

#[test]
fn second_draft_persists_when_the_first_setup_is_undone() {
    let device = Device::new_seeded();
    let mut tab = device.start_game("superpawn", "", "human,human");
    let blue_army = describe_pieces(tab.dispatch(Event::ConfirmHandover).tap_targets("suggest"));
    let red_army = describe_pieces(
        tab.tap_targets("ready").dispatch(Event::ConfirmHandover).tap_targets("suggest"),
    );
    // After a reload, the handover screen is shown.
    let mut tab = device.resume_game(&device.resume_game(&tab.id()).dispatch(Event::Undo).id());
    assert_eq!(describe_pieces(tab.dispatch(Event::ConfirmHandover)), blue_army);
    assert_eq!(
        describe_pieces(tab.tap_targets("ready").dispatch(Event::ConfirmHandover)),
        red_army
    );
}
