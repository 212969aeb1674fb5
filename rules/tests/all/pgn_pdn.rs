//! Records that name no game: ordinary PGN, and English PDN.

use xenoboard_rules::Record;

use crate::pasted_records::replay_games;

fn replay_single_game(text: &str) -> (usize, String) {
    let mut results = replay_games(text);
    assert_eq!(results.len(), 1, "{text}");
    results.remove(0)
}

fn detect_game(text: &str) -> String {
    let session = Record::read(text).unwrap().replay().unwrap();
    format!("{} {}", session.game().id, session.options())
}

#[test]
fn chess_parses_in_every_notation_style() {
    let clean_text = "1. e4 d5 2. exd5 e5 3. dxe6 Bxe6 4. Nf3 Nc6 5. Bb5 Qd7 6. O-O O-O-O";
    let expected = Record::read(clean_text).unwrap().replay().unwrap().position();
    for text in [
        clean_text.to_uppercase(),
        clean_text.to_lowercase(),
        format!("My best game: {clean_text} ½–½"),
        format!("[Event \"?\"]\n[Variant \"Standard\"]\n\n{{Start}} {clean_text} 1-0 {{Time}}\n"),
        "e4 d5 exd5 e5 dxe6 e.p. Bxe6 Nf3 Nc6 Bb5 Qd7 0-0 0–0–0".into(),
        "A title\n1 e4 d5 2 e×d5!? e5 3 dxe6e.p. ♝xe6 4 ♘f3 ♞c6± 5 ♗b5$14 ♛d7 = 6 O-O O-O-O*"
            .into(),
    ] {
        assert_eq!(Record::read(&text).unwrap().replay().unwrap().position(), expected, "{text}");
    }
    assert_eq!(detect_game(clean_text), "nuclear pawns=inert limits=off");
}

#[test]
fn exact_case_decides_between_a_pawn_and_a_bishop() {
    for (san, expected_token) in [("bxc3", "b2xc3"), ("Bxc3", "d2xc3")] {
        let text = format!("[FEN \"4k3/8/8/8/8/2n5/1P1B4/4K3 w – – 0 30\"]\n30. {san}");
        assert_eq!(
            Record::read(&text).unwrap().replay().unwrap().moves()[0].token(),
            expected_token
        );
    }
}

#[test]
fn an_ambiguous_move_is_never_guessed() {
    let (move_count, error) = replay_single_game("[Event \"?\"]\n1. d4 d5 2. Nf3 Nf6\n3. Nd2 e6");
    assert!(move_count == 4 && error.starts_with("line 3, move 3: \"Nd2\""), "{error}");
    assert!(error.contains("ambiguous"));
}

#[test]
fn unnumbered_opening_moves_are_not_parsed_as_a_title() {
    assert_eq!(replay_single_game("e4 e5 2. Nf3"), (3, String::new()));
    assert!(replay_single_game("12. Nf3 Nf6").1.contains("start at number 12"));
}

#[test]
fn untagged_games_are_split_at_their_results() {
    let results: Vec<_> =
        replay_games("1. e4 e5 1-0 1. d4 *\nThird\n1. c4 c5 2. g3").into_iter().collect();
    assert_eq!(results, [2, 1, 3].map(|move_count| (move_count, String::new())));
}

#[test]
fn unsupported_games_are_rejected_by_name() {
    for (text, expected_cause) in [
        ("[GameType \"20\"]\n1. 32-28", "line 1: this is another kind of draughts (GameType 20)"),
        ("1. 32-28 17-22", "another kind of draughts"),
        ("[Variant \"Atomic\"]\n1. e4", "\"Atomic\""),
        ("[Options \"throws=1\"]\n1. a2-a3", "needs a Game tag"),
        ("1. a2-a3=H", "Without a Game tag"),
    ] {
        assert!(
            replay_single_game(text).1.contains(expected_cause),
            "{text}: {}",
            replay_single_game(text).1
        );
    }
}

#[test]
fn english_draughts_is_detected_from_its_tags_or_moves() {
    for text in [
        "1. 11-15 22-18 2. 15x22 25x18 0-0",
        "1.  9 - 13 22-18 2. 6- 9* 2-0",
        "[GameType \"21,B,8,8,N1,0\"]\n1. c3-d4",
        "[FEN \"B:W14,22,K30:B9\"]\n1. 9x25 30x21 0-1",
    ] {
        assert_eq!(detect_game(text), "alien-checkers cards=off limits=off", "{text}");
    }
}

#[test]
fn a_remark_appended_to_a_draughts_move_is_skipped_and_reported() {
    let record = Record::read("1. 11-15 22-18Whitelostontime. 1-0").unwrap();
    assert!(record.tokens().eq(["11-15", "22-18"]));
    assert_eq!(record.skipped().as_deref(), Some("1 remark skipped"));
}
