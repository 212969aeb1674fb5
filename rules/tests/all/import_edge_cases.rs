//! Text from other programs and people, which must be parsed correctly or rejected with its cause.

use xenoboard_rules::{Reader, Session};

use crate::support::collect_tokens;

const CORNERS_FEN: &str = "7k/ppp5/8/8/8/8/PPP5/7K";
const ROOKS_FEN: &str = "r5k1/5ppp/8/8/8/8/5PPP/R5K1";

/// Summarises each game in `text`: `@` if it has a custom start position, its moves, and `!` before
/// its error.
fn summarise_games(text: &str) -> String {
    let summarise_session = |session: &Session| {
        let setup_marker = session.start_position().map(|_| "@");
        setup_marker.into_iter().chain(collect_tokens(session)).collect::<Vec<_>>().join(" ")
    };
    let summaries = Reader::new(text).map(|record| match record.replay_to_fault() {
        Ok((session, None)) => summarise_session(&session),
        Ok((session, Some(error))) => format!("{} !{error}", summarise_session(&session)),
        Err(error) => format!("!{error}"),
    });
    summaries.collect::<Vec<_>>().join(" | ")
}

/// The expected text after a `!` need only be a substring of the error.
fn assert_parses_as(cases: &[(&str, &str)]) {
    let mut failures = Vec::new();
    for (text, expected) in cases {
        let actual =
            summarise_games(&text.replace("CORNERS", CORNERS_FEN).replace("ROOKS", ROOKS_FEN));
        let is_match = match (actual.split_once('!'), expected.split_once('!')) {
            (Some(actual), Some(expected)) => {
                actual.0 == expected.0 && actual.1.contains(expected.1)
            }
            _ => actual == *expected,
        };
        failures.extend((!is_match).then(|| format!("{text:?} gave {actual:?}")));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn read_fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/pasted/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

#[test]
fn every_pasted_fixture_parses_as_expected() {
    for (name, expected) in [
        ("castling-gained.pgn", "@ !Castling needs"),
        ("castling-onto-rook.pgn", "e2-e4 e7-e5 g1-f3 b8-c6 f1-c4 f8-c5 e1-g1"),
        ("castling-stale.pgn", "@ a1-a8"),
        ("fen-above-draughts.pdn", "@ c3-d4 f6-g5"),
        ("fen-above-moves.pgn", "@ b2-b4 a7-a6 a2-a4"),
        ("fen-alone.pgn", "@"),
        ("fen-side-twice.pdn", "!the FEN lists the checkers of B twice"),
        ("fen-two.pgn", "@ | @"),
        ("fen-without-side.pgn", "@ a8-a2"),
        ("forum-brackets.pgn", "e2-e4 e7-e5 g1-f3"),
        ("letters-german.pgn", "e2-e4 e7-e5 !The letter S"),
        ("letters-spanish.pgn", "e2-e4 b7-b5 a2-a4 h7-h6 !The letter A"),
        ("novelty.pgn", "e2-e4 e7-e5 g1-f3 b8-c6"),
        ("null-move.pgn", "e2-e4 !null move"),
        ("two-games-untagged.pgn", "e2-e4 e7-e5 g1-f3 b8-c6 | d2-d4 d7-d5 c2-c4 g8-f6"),
        ("variant-regular.pgn", "@ e2-e4 e7-e5"),
        ("web-address.pgn", "!is a link"),
        ("words-after-result.pgn", "e2-e4 e7-e5 g1-f3"),
    ] {
        assert_parses_as(&[(&read_fixture(name), expected)]);
    }
    let two_fen_text = read_fixture("fen-two.pgn");
    let piece_counts =
        Reader::new(&two_fen_text).map(|record| record.replay().unwrap().board().len());
    assert!(piece_counts.eq([31, 3]));
}

#[test]
fn a_fen_needs_no_tag() {
    assert_parses_as(&[
        ("FEN: CORNERS b - - 0 12\n12... a6 13. b4", "@ a7-a6 b2-b4"),
        ("Look!\nfen:CORNERS w - - 0 1 1. b4", "@ b2-b4"),
        ("`CORNERS w - - 0 1`\nWhite to play and win in 3\n\n1. b4 a6", "@ b2-b4 a7-a6"),
        ("**CORNERS w - - 0 1** b4 a6", "@ b2-b4 a7-a6"),
        ("position fen CORNERS w - - 0 1 moves b2b4 a7a6", "@ b2-b4 a7-a6"),
        ("[fen]CORNERS b - - 0 1[/fen]\n1 ... a6", "@ a7-a6"),
        ("\"CORNERS w – –\n0 30\"\n30 b4 a6 31 a4", "@ b2-b4 a7-a6 a2-a4"),
        ("CORNERS w - - 0 1\n[White \"Ada\"]\n1. b4", "@ b2-b4"),
        ("[White \"Ada\"]\n\nCORNERS w - - 0 1\n1. b4", "@ b2-b4"),
        ("CORNERS w - - bm b4; c0 \"1. a4\";\nROOKS b - - am Ra2;", "@ | @"),
        ("[FEN \"CORNERS w - - bm b4; id \\\"x\\\";\"] 1. b4", "@ b2-b4"),
        ("CORNERS w\n1. b4\nROOKS b\n1... Ra2", "@ b2-b4 | @ a8-a2"),
        ("[FEN \"CORNERS w\"]\n[FEN \"ROOKS w\"]", "@ | @"),
        ("[SetUp \"1\"]\n[FEN \"CORNERS w\"]\n\n[SetUp \"1\"]\n[FEN \"ROOKS w\"]", "@ | @"),
        ("W:W21, 22:B9, 11.\nB:WK30:B1-3\n11-15", "@ | @ !no checker"),
        ("7k/ppp5/8/8/8/PPP5/7K w - - 0 1\n1. b4", "!eight ranks"),
        ("CORNERS[Qn] w - - 0 1\n1. b4", "!not a rank"),
        ("CORNERS w - - 0 1 +0+0\n1. b4", "!\"+0+0\""),
        ("W21,22:B9,11\n1. 11-15", "!not B or W"),
        ("[FEN \"B:W21,22\"]", "!one of B's"),
        ("[SetUp \"1\"]\n1. b4", "!no FEN tag"),
    ]);
}

#[test]
fn fen_rights_may_be_dropped_but_never_added() {
    let format_fen_tag = |fields| format!("[FEN \"4k3/8/8/3pP3/8/8/8/R3K2R {fields}\"]");
    assert_parses_as(&[
        (&(format_fen_tag("w KQkq - 0 1") + "O-O"), "@ e1-g1"),
        (&(format_fen_tag("w HAha 0 1") + "Ke1a1"), "@ e1-c1"),
        (&(format_fen_tag("w q - 0 1") + "O-O-O"), "@ !Castling needs"),
        (&(format_fen_tag("w Q - 0 1") + "e1h1"), "@ !Castling needs"),
        (&(format_fen_tag("w - d6") + "exd6"), "@ e5xd6"),
        (&(format_fen_tag("w d6 0 1") + "exd6"), "@ e5xd6"),
        (&(format_fen_tag("w - f6 0 1") + "e6"), "@ e5-e6"),
        (&(format_fen_tag("w - f6 0 1") + "exf6"), "@ !only to capture"),
    ]);
}

#[test]
fn a_move_is_never_assigned_to_the_wrong_side() {
    assert_parses_as(&[
        ("ROOKS\n1. Ra2", "@ a1-a2"),
        ("ROOKS\n1. … Ra2", "@ a8-a2"),
        ("ROOKS_b_-_-_0_1\n1. Ra2", "@ a8-a2"),
        ("ROOKS\nRb8", "@ a8-b8"),
        ("ROOKS\nRa2", "!no side to move"),
        ("ROOKS Black to move", "!no side to move"),
        ("ROOKS w - - 0 1\n1... Ra2", "@ !White is the side to move"),
        ("ROOKS w - - 0 1\n1. Ra2 2. Ra3", "@ a1-a2 !Black's move before it is missing"),
        ("1. d4 2. e5 3. Nf3", "d2-d4 e7-e5 g1-f3"),
    ]);
    for null_move in ["--", "Z0", "0000", "@@@@", "null", "pass", "<>", "––"] {
        assert_parses_as(&[(&format!("1. e4 {null_move} 2. d4"), "e2-e4 !null move")]);
    }
}

#[test]
fn a_non_english_piece_letter_is_never_parsed_as_a_pawn() {
    assert_parses_as(&[
        ("1. e4 e5 2. Pf3", "e2-e4 e7-e5 !The letter P"),
        ("1. e4 e5 2. Cf3", "e2-e4 e7-e5 !The letter C"),
        ("1. e4 e5 2. Кf3", "e2-e4 e7-e5 !The letter К"),
        ("1. c4 d5 2. Nc3 h6 3. Cxd5", "c2-c4 d7-d5 b1-c3 h7-h6 !The letter C"),
        ("1. d4 e5 2. Qd3 h6 3. Qe3 h5 4. Dxe5", "d2-d4 e7-e5 d1-d3 h7-h6 d3-e3 h6-h5 !letter D"),
        ("1. c4 d5 2. Cxd5", "c2-c4 d7-d5 c4xd5"),
        ("7k/P7/8/8/8/8/8/7K w\n1. a8=D", "@ !The letter D"),
        ("1. e4 N f6", "e2-e4 !could be a knight"),
        ("1. e4 e5 2. N f3", "e2-e4 e7-e5 !\"N\""),
        ("1. e4 N e5 2. Nf3N f6 TN 3. d4 $146 h6", "e2-e4 e7-e5 g1-f3 f7-f6 d2-d4 h7-h6"),
    ]);
}

#[test]
fn consecutive_games_are_split_correctly() {
    for text in [
        "1. e4 e5* 1. d4 d5*",
        "1.e4 e5 1.d4 d5",
        "1. e4 e5 White resigns 0-1\nCORNERS w - - 0 1\n\n[Event \"x\"]\n1. d4 d5 Draw.",
        "e4 e5\n\n1 d4 d5",
        "e4 {Best} e5 *\n1. d4 d5",
        "Game 1\n1. e4 e5\n\nGame 2, B20\n1. d4 d5\n\nWhat do you think?",
        "1. e4 e5 1-0 (time) 1. d4 d5 ½-½ Drawn after 2. c4\n\nSent from my phone",
        "```pgn\n1. e4 e5\n```\nand\n```pgn\n1. d4 d5\n```\nThanks",
        "[quote=Ada][pgn]1. e4 e5[/pgn][/quote] Or [PGN]1. d4 d5[/PGN] https://example.org/a1",
    ] {
        assert_parses_as(&[(text, "e2-e4 e7-e5 | d2-d4 d7-d5")]);
    }
    assert_parses_as(&[
        ("1. 11-15* 22-18\n1. 9-13", "c3-d4 f6-e5 | g3-h4"),
        ("e4 e5 Nf3\n\nd4 d5", "e2-e4 e7-e5 g1-f3 | d2-d4 d7-d5"),
        ("e4\n\ne5\n\nNf3\n\nd6", "e2-e4 e7-e5 g1-f3 d7-d6"),
        ("1. e4\n\n1. d4", "e2-e4 | d2-d4"),
        ("1. e4 {Now}\n\n1. ... e5", "e2-e4 e7-e5"),
        ("1. e4 e5\n\nAnd then 2. Nf3", "e2-e4 e7-e5 | !\"2.\" comes after the end"),
        ("1. e4 e5 1-0\nOr:\n2. Nf3", "e2-e4 e7-e5 | !\"2.\" comes after the end"),
        ("1. e4 e5 1-0\n1. P-K4", "e2-e4 e7-e5 |  !\"P-K4\""),
    ]);
}

#[test]
fn surrounding_markup_is_ignored() {
    for text in [
        "1. e4 e5 2. Nf3 2 ... Nc6",
        "1 . e4 1 …e5 2. Nf3 ...Nc6",
        "**1. e4** e5 **2. Nf3 Nc6**",
        "*1. e4 e5 2. Nf3 Nc6*",
        "\\[Event \"x\"\\]\n\n1\\. e4 e5 2\\. Nf3 Nc6",
        "<pre>[Event \"x\"]<br>1. e4 e5<br />2. <b>Nf3</b> Nc6</pre>",
        "[code][b]1. e4[/b] e5 2. Nf3 Nc6[/code]",
        "https://example.org/a1\n1. e4 e5 2. Nf3 Nc6\nwww.example.org",
        "[Variant \"fromPosition\"] 1. e4 e5 2. Nf3 Nc6",
        "[Variant \"Classical\"] 1. e4 e5 2. Nf3 Nc6",
    ] {
        assert_parses_as(&[(text, "e2-e4 e7-e5 g1-f3 b8-c6")]);
    }
    assert_parses_as(&[
        ("See [my game](https://example.org/e4)", "!is a link"),
        ("example.org/analysis/CORNERS_w", "!is a link"),
        ("[Variant \"English draughts\"] 11-15 22-18 15:22", "c3-d4 f6-e5 d4xf6"),
        ("[GameType \"21\"] [Variant \"Giveaway\"] 11-15", "!\"Giveaway\""),
        ("1. f3 e5 2. g4 Qh4#0-1", "f2-f3 e7-e5 g2-g4 d8-h4"),
        ("7k/P7/8/8/8/8/8/7K w 1. a8(N) Kg8", "@ a7-a8=N h8-g8"),
        ("1. f3 e5 2. g4 Qh4 mate", "f2-f3 e7-e5 g2-g4 d8-h4"),
    ]);
}
