//! Export to PGN and PDN. pgn-export.spec.js checks the output with a third-party parser.

use xenoboard_rules::{Record, Session};

use crate::support::{collect_tokens, create_sessions, play_random_game};

/// The export's extension and its text, on one line.
fn export_as_line(text: &str) -> String {
    let export = Record::read(text).unwrap().export().unwrap();
    assert_eq!(Record::read(&export.text).unwrap().export().unwrap(), export);
    let single_line = Vec::from_iter(export.text.split_whitespace()).join(" ");
    let default_tags = "[Event \"?\"] [Site \"?\"] [Date \"????.??.??\"] [Round \"?\"] [White \"?\"] [Black \"?\"]";
    format!("{} {}", export.extension, single_line.replace(default_tags, "…"))
}

#[test]
fn chess_is_written_as_pgn_and_checkers_as_pdn() {
    let chess_tags = "[Game \"nuclear\"] [Options \"pawns=inert\"] [Revision \"1\"]";
    for (text, expected) in [
        (
            format!(
                "{chess_tags} [ECO \"C20\"] {{Go}} e2-e4! (d2-d4 d7-d5) e7-e5 resign {{Bye}} (g1-f3)"
            ),
            "pgn … [Result \"0-1\"] [ECO \"C20\"] {Go} 1. e4 $1 (1. d4 d5) 1... e5 {Bye (g1-f3)} 0-1",
        ),
        (
            "[Result \"1-0\"] 1. f3 e5 (1... e6 2. Ke9 {Oh} d5) (1... --) 2. g4 Qh4".into(),
            "pgn … [Result \"0-1\"] 1. f3 e5 {(--)} (1... e6 {(2. Ke9 (Oh) 2... d5)}) 2. g4 Qh4# 0-1",
        ),
        (
            "[Variant \"Regular\"] r3k3/8/8/8/8/8/8/4K3 b KQkq e3 4 30 e8a8 (Ke7) Ke2 ½-½".into(),
            "pgn … [Result \"1/2-1/2\"] [Variant \"Standard\"] [SetUp \"1\"] \
             [FEN \"r3k3/8/8/8/8/8/8/4K3 b q - 4 30\"] 30... O-O-O (30... Ke7) 31. Ke2 1/2-1/2",
        ),
        (
            format!("{chess_tags} {}", "Nf3 Nf6 Ng1 Ng8 ".repeat(2)),
            "pgn … [Result \"1/2-1/2\"] 1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 1/2-1/2",
        ),
        (
            "B:W15,23:BK11 11x27".into(),
            "pdn … [Result \"1-0\"] [GameType \"21\"] [SetUp \"1\"] [FEN \"B:W15,23:BK11\"] \
             1. 11x18x27 1-0",
        ),
        (
            "[Game \"alien-checkers\"] [Options \"cards=off\"] c3-d4 {A} f6-e5 resign".into(),
            "pdn … [Result \"0-1\"] [GameType \"21\"] 1. 11-15 {A} 1... 22-18 0-1",
        ),
        (
            "[Game \"nuclear\"] 1. e2-e3 {A} (1. e2-e4) resign".into(),
            "pgn [Game \"nuclear\"] 1. e2-e3 {A} (1. e2-e4) resign *",
        ),
    ] {
        assert_eq!(export_as_line(&text), expected);
    }
}

#[test]
fn every_export_round_trips() {
    for initial_session in create_sessions() {
        let midgame_position = play_random_game(initial_session.clone(), 3, 21, |_| {}).position();
        let midgame_session = Session::from_position(
            initial_session.game().id,
            &initial_session.options(),
            &midgame_position,
        )
        .unwrap();
        for start_session in [initial_session, midgame_session] {
            let session = play_random_game(start_session, 4, 120, |_| {});
            let text = session.record().export().unwrap().text;
            let imported_session = Record::read(&text).unwrap().replay().unwrap();
            assert_eq!(
                (collect_tokens(&imported_session), imported_session.board()),
                (collect_tokens(&session), session.board()),
                "{text}"
            );
        }
    }
}
