//! Loading studies from invalid, oversized and stored records.

use xenoboard_client::analysis::{StudyError, StudyLoader};
use xenoboard_client::storage::SavedGame;

use crate::support::{CHESS_HEADER, load_chess_study, load_study, snapshot_tree};

#[test]
fn illegal_variation_move_is_reported_and_preserved_as_a_comment() {
    let (study, errors) =
        load_study(&format!("{CHESS_HEADER}e2-e4 e7-e5\n(c7-c5 a1-a8 d7-d6)\ng1-f3"));
    assert!(
        matches!(&errors[..], [error] if error.contains("line 5") && error.contains("a1-a8")),
        "{errors:?}"
    );
    assert_eq!(Vec::from_iter(study.to_record().tokens()), ["e2-e4", "e7-e5", "g1-f3"]);
    assert!(
        snapshot_tree(&study)
            .iter()
            .any(|line| line.starts_with("1 c7-c5") && line.contains("a1-a8 d7-d6"))
    );
}

#[test]
fn unmatched_bracket_is_reported_and_the_rest_loads() {
    for (moves, bracket) in [
        ("e2-e4 e7-e5\n(c7-c5 g1-f3", "("),
        ("e2-e4 e7-e5\n) g1-f3", ")"),
        ("e2-e4 e7-e5\n{ g1-f3", "{"),
    ] {
        let (study, errors) = load_study(&format!("{CHESS_HEADER}{moves}"));
        assert!(
            matches!(&errors[..], [error] if error.contains("line 5") && error.contains(bracket)),
            "{errors:?}"
        );
        assert_eq!(Vec::from_iter(study.to_record().tokens())[..2], ["e2-e4", "e7-e5"]);
    }
}

#[test]
fn input_over_a_limit_is_rejected() {
    let long_record = format!("{CHESS_HEADER}{}", "g1-f3 g8-f6 f3-g1 f6-g8 ".repeat(5_001));
    for text in [long_record, format!("{CHESS_HEADER}{{{}}}", "x".repeat(2_000_000))] {
        assert_eq!(StudyLoader::from_text(&text).err(), Some(StudyError::TooLarge));
    }
    let (_, errors) = load_study(&format!("{CHESS_HEADER}e2-e4 {}", "(d2-d4 ".repeat(10_000)));
    assert!(errors[0].contains("deep"), "{errors:?}");
}

#[test]
fn version_1_analysis_fixture_loads() {
    let saved_game =
        SavedGame::parse(include_str!("../../../../../tests/fixtures/saves-1-analysis.txt"))
            .unwrap();
    let (mut study, errors) = StudyLoader::new(saved_game.to_original_record()).unwrap().finish();
    study.go_to_index(saved_game.study_cursor().unwrap());
    assert_eq!(
        snapshot_tree(&study),
        snapshot_tree(&load_chess_study("e2-e4 e7-e5 (c7-c5! {Sharp [%cal Gg1f3]} g1-f3) g1-f3"))
    );
    assert_eq!((study.current_node().token.as_str(), errors), ("c7-c5", Vec::new()));
}
