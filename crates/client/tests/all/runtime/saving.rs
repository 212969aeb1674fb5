//! Saves, backups and imports.

use xenoboard_client::StorageError;
use xenoboard_client::handlers::link;
use xenoboard_client::storage::{
    BackupError, RestoreSummary, SaveStatus, SavedGame, SavedGameError,
};
use xenoboard_match::{Event, MoveList};

use crate::support::Device;

const PGN: &str = "[White \"Ann\"]\n[Black \"Bo\"]\n[Time \"14:00\"]\n[Result \"0-1\"]\n\n\
    1. e4 {Bold} e5 (1... c5 $1) 2. Nf3 0-1";

#[test]
fn reload_resumes_a_partial_chain_with_the_same_chance_seed() {
    let device = Device::new_seeded();
    let mut tab = device.start_from_position(
        "superial",
        "throws=1",
        "c3=1H c4=2O d5=2O f6=2O",
        "human,human",
    );
    let moves_after_throw = tab.tap_targets("throw").move_text();
    let mut tab = device.resume_game(&tab.dispatch(Event::Undo).tap_targets("c3 c5").id());
    assert!(tab.describe_cell("c5").contains("White hopper"));
    assert_eq!(tab.tap_targets("cancel throw").move_text(), moves_after_throw);
}

#[test]
fn only_an_unplayed_game_is_replaced_by_the_next() {
    let device = Device::new_seeded();
    let partial_move_id = device
        .start_from_position("superial", "", "c3=1H c4=2O d5=2O f6=2O", "human,human")
        .tap_targets("c3 c5")
        .id();
    let undone_id = device
        .start_game("alien-checkers", "", "human,human")
        .play_moves("c3-d4")
        .dispatch(Event::Undo)
        .id();
    let unplayed_ids =
        [(); 2].map(|()| device.start_game("alien-checkers", "", "human,human").id());
    let is_stored = |id: &String| device.repository.get(id).is_some();
    assert_eq!(
        [&partial_move_id, &undone_id, &unplayed_ids[0], &unplayed_ids[1]].map(is_stored),
        [true, true, false, true]
    );
}

#[test]
fn full_storage_is_reported_and_play_continues() {
    let device = Device::new_seeded();
    let mut tab = device.start_game("superial", "", "human,human");
    device.storage.is_full.set(true);
    assert_eq!(
        tab.play_moves("a2-a3").log.borrow().save_statuses.last(),
        Some(&SaveStatus::Failed(StorageError))
    );
    device.storage.is_full.set(false);
    assert_eq!(device.resume_game(&tab.play_moves("a5-a4").id()).depth(), 2);
}

#[test]
fn imported_names_result_and_comments_persist_through_save_and_export() {
    let device = Device::new_seeded();
    let mut tab = device.resume_game(&device.import_record(PGN).id());
    let view_model = tab.view_model();
    assert_eq!([&view_model.seats[0].subtitle, &view_model.seats[1].subtitle], ["Ann", "Bo"]);
    assert!(tab.result_text().starts_with("Black wins"));
    assert_eq!(MoveList::default().update(tab.state(), 0..9).1[0].comment, "Bold");
    let exported_text = tab.state().game().tree.to_public_record().export().unwrap().text;
    for expected in ["[White \"Ann\"]", "[Time \"14:00\"]", "[Result \"0-1\"]", "Bold", "c5 $1"] {
        assert!(exported_text.contains(expected), "{expected} in {exported_text}");
    }
    assert!(
        Device::new()
            .open_link(&link::create_game_link(tab.state().game()))
            .result_text()
            .starts_with("Black wins")
    );
    assert_eq!(tab.dispatch(Event::SeekTo(1)).view_model().status.comment, "Bold");
}

#[test]
fn import_is_idempotent_and_continuing_preserves_the_original() {
    let device = Device::new_seeded();
    device.import_record(PGN);
    assert_eq!(device.import_record(PGN).play_moves("Nc6").result_text(), "");
    assert_eq!(device.import_record(PGN).depth(), 3);
    assert_eq!(device.list_saved_games(), ["White to move after 4", "Black won after 3"]);
}

#[test]
fn invalid_record_is_imported_up_to_the_first_illegal_move() {
    let device = Device::new_seeded();
    let tab =
        device.resume_game(&device.import_record("[Result \"1-0\"] 1. e4 e5 2. Ke3 Nc6").id());
    assert!(
        tab.depth() == 2 && tab.result_text().is_empty() && !tab.view_model().controls.can_redo
    );
}

#[test]
fn restore_neither_forks_nor_rewinds_a_game() {
    let (device, other_device) = (Device::new_seeded(), Device::new());
    assert_eq!(device.repository.export_backup(), Err(BackupError::Empty));
    let mut tab = device.start_game("superial", "", "human,link");
    let earlier_backup = device.repository.export_backup().unwrap();
    tab.play_moves("a2-a3");
    let later_backup = device.repository.export_backup().unwrap();
    for _ in 0..2 {
        assert_eq!(
            device.repository.restore_backup(&earlier_backup),
            Ok(RestoreSummary { duplicate_count: 1, ..RestoreSummary::default() })
        );
        [&earlier_backup, &later_backup]
            .into_iter()
            .for_each(|backup| _ = other_device.repository.restore_backup(backup).unwrap());
    }
    assert_eq!(
        [device.list_saved_games(), other_device.list_saved_games()],
        [["Black to move after 1"]; 2]
    );
    assert_eq!(device.repository.restore_backup("1. e4"), Err(BackupError::NotABackup));
}

#[test]
fn diverged_backup_is_stored_once_as_a_separate_game() {
    let (device, other_device) = (Device::new_seeded(), Device::new());
    let mut tab = device.start_game("superial", "", "human,human");
    other_device
        .repository
        .restore_backup(&{
            tab.play_moves("a2-a3");
            device.repository.export_backup().unwrap()
        })
        .unwrap();
    other_device.resume_game(&tab.play_moves("a5-a4").id()).play_moves("c5-c4");
    for _ in 0..2 {
        device
            .repository
            .restore_backup(&other_device.repository.export_backup().unwrap())
            .unwrap();
    }
    assert_eq!(
        (device.list_saved_games().len(), device.resume_game(&tab.id()).move_text()),
        (2, "a2-a3 a5-a4".into())
    );
}

#[test]
fn corrupt_or_newer_save_returns_a_specific_error() {
    let device = Device::new_seeded();
    let saved_text = device
        .repository
        .get(&device.start_game("superial", "", "human,human").play_moves("a2-a3 a5-a4").id())
        .unwrap();
    assert_eq!(
        SavedGame::parse(&saved_text.replace(" a5-a4", "")).err(),
        Some(SavedGameError::Incomplete)
    );
    assert_eq!(
        SavedGame::parse("[Save \"2\"] <img src=x>").err(),
        Some(SavedGameError::NewerVersion)
    );
    assert!(matches!(
        device.repository.load_game("1", &saved_text.replace("a5-a4", "a5-a1")),
        Err(SavedGameError::Corrupt(_))
    ));
}

#[test]
fn version_1_save_fixtures_load() {
    let device = Device::new_seeded();
    device
        .repository
        .restore_backup(include_str!("../../../../../tests/fixtures/saves-1.txt"))
        .unwrap();
    let restored_entries = device.repository.list_entries();
    let [mut superial_tab, superpawn_tab, sandkings_tab] =
        ["1", "2", "3"].map(|id| device.resume_game(id));
    assert_eq!(
        [0, 2].map(|index| device.repository.list_entries().remove(index)),
        [0, 2].map(|index| restored_entries[index].clone())
    );
    assert!(
        superial_tab.move_text() == "throw dice:1,1,1 f6-f5"
            && superial_tab.describe_cell("c5").contains("White hopper")
    );
    assert_eq!(superial_tab.view_model().seats[1].title, "Vela");
    assert!(superial_tab.resign().result_text().contains("Assisted"));
    assert!(superpawn_tab.describe_cell("e2").contains("Sexton"));
    let seats = sandkings_tab.view_model().seats;
    assert_eq!(
        (seats[0].match_wins, &*seats[1].subtitle, seats[1].match_wins),
        (Some(2), "By link", Some(1))
    );
}

#[test]
fn save_fixtures_with_undone_moves_and_comments_load() {
    let device = Device::new_seeded();
    device
        .repository
        .restore_backup(include_str!("../../../../../tests/fixtures/saves-1-trees.txt"))
        .unwrap();
    let mut tab = device.resume_game("1");
    assert_eq!((tab.move_text(), &*tab.view_model().seats[0].subtitle), ("e2-e4".into(), "Ann"));
    assert_eq!(tab.view_model().status.comment, "Bold");
    assert!(
        tab.dispatch(Event::Redo).dispatch(Event::Redo).result_text().starts_with("Black wins")
    );
    assert!(tab.state().game().tree.to_public_record().to_string().contains("[Time \"14:00\"]"));
    let mut tab = device.resume_game("2");
    assert!(tab.dispatch(Event::ConfirmHandover).describe_cell("e2").contains("Sexton"));
    assert_eq!(tab.state().game().drafts[1], ["A3@d9"]);
}

#[test]
fn guided_game_fixture_with_an_intermediate_level_loads() {
    let device = Device::new_seeded();
    device
        .repository
        .restore_backup(include_str!("../../../../../tests/fixtures/saves-1-guided.txt"))
        .unwrap();
    let tab = device.resume_game("1");
    assert_eq!(tab.move_text(), "a2-a3 a5-a4");
    assert!(tab.state().game().is_guided);
    assert_eq!(tab.state().game().players[1].to_string(), "bot1.4");
}

#[test]
fn out_of_range_number_in_a_saved_game_is_rejected() {
    let device = Device::new_seeded();
    let id = device.start_game("superial", "", "human,human").play_moves("c2-c3").id();
    let load_with_tag = |tag: &str| {
        let text =
            device.repository.get(&id).unwrap().replace("[Seats ", &format!("{tag}\n[Seats "));
        device.repository.load_game(&id, &text).map_err(|error| error.to_string()).err()
    };
    assert_eq!(load_with_tag("[Match \"255,0\"] [Clock \"4294967295\"]"), None);
    assert_eq!(
        load_with_tag("[Match \"256,0\"]").unwrap(),
        "is damaged: the number 256 is too large"
    );
    assert!(load_with_tag("[Clock \"4294967296\"]").unwrap().ends_with("is too large"));
}

#[test]
fn illegal_undone_move_in_a_saved_game_is_reported_on_redo() {
    let device = Device::new_seeded();
    let mut tab = device.start_game("nuclear", "pawns=inert", "human,human");
    let id = tab.play_moves("e2-e4 e7-e5").dispatch(Event::Undo).dispatch(Event::Undo).id();
    let text = device.repository.get(&id).unwrap().replace("e7-e5", "e7-e3");
    device.repository.put(&id, &text).unwrap();
    let mut tab = device.resume_game(&id);
    assert_eq!(tab.dispatch(Event::Redo).error_text(), "");
    assert!(tab.dispatch(Event::Redo).error_text().contains("e7-e3"));
    assert_eq!(tab.move_text(), "e2-e4");
}
