//! Records in the forms in which users paste and save them.

use xenoboard_rules::{Reader, Record, Session};

use crate::support::{collect_tokens, create_sessions, play_random_game};

const CLEAN_RECORD: &str = "[Game \"superial\"]\n[Options \"throws=1\"]\n[White \"Zoë\"]\n\n\
    1. a2-a3=X b6-a6\n2. throw dice:3,4,5 *\n";
const EXPECTED_TOKENS: [&str; 4] = ["a2-a3=X", "b6-a6", "throw", "dice:3,4,5"];

fn replay_text(text: &str) -> Session {
    Record::read(text)
        .and_then(|record| record.replay())
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// For each game in `text`: the number of moves replayed, and the error after them.
pub fn replay_games(text: &str) -> Vec<(usize, String)> {
    let replay_record = |record: Record| match record.replay_to_fault() {
        Ok((session, error)) => {
            (session.moves().len(), error.map(|error| error.to_string()).unwrap_or_default())
        }
        Err(error) => (0, error.to_string()),
    };
    Reader::new(text).map(replay_record).collect()
}

fn replay_movetext(movetext: &str) -> (usize, String) {
    replay_games(&format!("[Game \"superial\"]\n{movetext}")).remove(0)
}

/// `text` as altered by keyboards, word processors, web pages and mail clients.
fn generate_text_variants(text: &str) -> Vec<String> {
    let (tags, movetext) = text.split_once("\n\n").unwrap();
    let replace_in_moves = |from, to| format!("{tags}\n\n{}", movetext.replace(from, to));
    vec![
        text.to_uppercase(),
        text.to_lowercase(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " "),
        text.replace('\n', " \t\n\n"),
        text.replace('\n', "\u{2028}"),
        format!("\u{feff}{text}\u{1a}"),
        text.replace(" \"", " “").replace("\"]", "”]"),
        text.replace(" \"", " „").replace("\"]", "“ ]"),
        text.replace('"', "'"),
        text.replace('-', "–"),
        text.replace('-', "\u{2011}"),
        text.replace('-', "-\u{200b}"),
        text.replace(' ', "\u{a0}"),
        text.replace(' ', "\u{200e}\u{2009}\u{feff}"),
        text.replace(' ', "\t"),
        text.replace(". ", "."),
        replace_in_moves(" ", ", "),
        replace_in_moves(" ", ","),
        replace_in_moves(",", ", "),
        replace_in_moves("-", " - "),
        replace_in_moves("-", "-\n"),
        replace_in_moves(" ", " {a note, 1. e4 [%clk 0:01] (} $1 (!) +- "),
        replace_in_moves("\n", " ; a note\n% and another\n"),
        format!("Game 1. On 1.2.2026, [Ann] (who plays 1. e4) wrote:\n[Game 3]\n\n{text}"),
        format!("> > {}", text.replace('\n', "\n> > ")),
        format!("```pgn\n{text}```\n"),
    ]
}

#[test]
fn every_text_variant_parses_to_the_same_game() {
    for initial_session in create_sessions() {
        let session = play_random_game(initial_session, 21, 90, |_| {});
        for text in generate_text_variants(&session.record().to_string()) {
            assert_eq!(collect_tokens(&replay_text(&text)), collect_tokens(&session), "{text}");
        }
    }
}

#[test]
fn a_position_parses_in_any_case_and_with_mail_line_wrapping() {
    for initial_session in create_sessions() {
        let position = play_random_game(initial_session.clone(), 22, 60, |_| {}).position();
        let (id, options) = (initial_session.game().id, initial_session.options());
        let tags = format!("[Game \"{id}\"]\n[Options \"{options}\"]\n[Position \"{position}\"]");
        let expected = replay_text(&tags).position();
        for text in [tags.to_uppercase(), tags.to_lowercase(), tags.replace(" b", "\r\n> b")] {
            assert_eq!(replay_text(&text).position(), expected);
        }
    }
}

#[test]
fn every_encoding_decodes_to_the_same_text() {
    let encode_utf16 =
        |text: &str, to_bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to_bytes).collect();
    let text_with_bom = format!("\u{feff}{CLEAN_RECORD}");
    let mut files: Vec<Vec<u8>> = vec![text_with_bom.clone().into()];
    for text in [CLEAN_RECORD, &text_with_bom] {
        files.extend([encode_utf16(text, u16::to_le_bytes), encode_utf16(text, u16::to_be_bytes)]);
    }
    files.push(
        CLEAN_RECORD
            .chars()
            .map(|character| if character == '-' { 0x96 } else { character as u8 })
            .collect(),
    );
    for file in files {
        let record = Record::read(&Record::decode(&file).unwrap()).unwrap();
        assert_eq!(
            (record.tag("White"), record.tokens().collect()),
            (Some("Zoë"), EXPECTED_TOKENS.to_vec())
        );
    }
    assert!(
        Record::decode(b"PK\x03\x04\x14\0\0\0\x08").unwrap_err().to_string().contains("not a text")
    );
}

#[test]
fn parser_accepts_several_move_number_formats() {
    for movetext in
        ["1 a2-a3 b6-a6 2 a3-a2", "1) a2-a3 b6-a6 2) a3-a2", "1.a2-a3 1…b6-a6; 2. a3-a2."]
    {
        assert_eq!(replay_movetext(movetext), (3, String::new()), "{movetext}");
    }
}

#[test]
fn a_typed_move_is_normalised_but_never_completed() {
    for input in ["1. a2–a3=X!?", "\u{a0}A2 - A3 = x ", "a2\u{200b}−a3=X $1", "１...ａ２×ａ３＝Ｘ+"]
    {
        let mut session = Session::new("superial", "").unwrap();
        session.play(input).unwrap();
        assert_eq!(collect_tokens(&session), ["a2-a3=X"]);
    }
    for input in ["a2-a3=", "a2-a3-", "a2-a3 b6-a6", "1."] {
        assert!(Session::new("superial", "").unwrap().play(input).is_err(), "{input}");
    }
}

#[test]
fn arbitrary_tag_values_round_trip() {
    for value in ["<b>\"Al\"]</b>", "C:\\games\\", "“a”] – b\u{200d}", "\\\"", "", "it's [x]"]
    {
        let mut record = Record::default();
        record.set_tag("Event", value);
        assert_eq!(Record::read(&record.to_string()).unwrap().tag("Event"), Some(value));
    }
    let unescaped_record =
        Record::read("[Event \"The \"Big\" One\"]\n[Site \"C:\\games\\\"]\n").unwrap();
    assert_eq!(
        (unescaped_record.tag("Event"), unescaped_record.tag("Site")),
        (Some("The \"Big\" One"), Some("C:\\games\\"))
    );
}

#[test]
fn replay_skips_variations_and_reports_them() {
    let text =
        "[Game \"superial\"] 1. a2-a3 (1. b1-a1 {)} (1. c1-b2 1-0) a5-a6) b6-a6 (?) (1... a5-a6)";
    let record = Record::read(text).unwrap();
    assert!(record.tokens().eq(["a2-a3", "b6-a6"]));
    assert_eq!(record.skipped().as_deref(), Some("2 variations skipped"));
    assert_eq!(Record::read(CLEAN_RECORD).unwrap().skipped(), None);
}

#[test]
fn unrecognised_movetext_is_an_error() {
    for (movetext, expected_count, expected_cause) in [
        ("1. a2-a3 then b6-a6", 1, "line 2, move 1: \"then\""),
        ("Notes\n1. a2-a3", 0, "line 2: \"Notes\""),
        ("1. a2-a3 -- 2. a3-a2", 1, "\"--\""),
        ("1. a2-a3 7 b6-a6", 1, "\"7\""),
        ("1. a2-a3\r\rb6-a6 {oh", 2, "line 4: a comment's \"{\" is never closed"),
        ("1. a2-a3\r\n(1. b1-a1 b6-a6", 1, "line 3: a variation's \"(\" is never closed"),
        ("1. a2-a3 ) b6-a6", 1, "\")\" closes nothing"),
        ("[Options throws=1]\n1. a2-a3", 0, "line 2: \"[Options throws=1]\" is not a tag"),
        ("[Revision \"1\"] [Revision \"2\"]", 0, "two values"),
    ] {
        let (move_count, error) = replay_movetext(movetext);
        assert!(
            move_count == expected_count && error.contains(expected_cause),
            "{movetext}: {move_count}, {error}"
        );
    }
    let results = replay_games(&format!("{CLEAN_RECORD}3. a3-a2\n{CLEAN_RECORD}Bye"));
    assert_eq!(results[1].1, "line 7: \"3.\" comes after the end of a game");
    assert_eq!((results[2].0, results.len()), (4, 3));
}

#[test]
fn an_invalid_game_does_not_affect_its_neighbours() {
    for invalid_game in
        ["1. a2-a3 {oh", "1. a2-a3 (oh", "[Event \"oh\n", "1. z9-z8 *", "1. a2-a3 [oh"]
    {
        let results = replay_games(&format!(
            "{CLEAN_RECORD}\nNext game\n[Game \"superial\"]\n{invalid_game}\n{CLEAN_RECORD}"
        ));
        let validity_flags: Vec<_> = results.iter().map(|result| result.1.is_empty()).collect();
        assert_eq!((validity_flags, results[2].0), (vec![true, false, true], 4), "{invalid_game}");
    }
}

#[test]
fn each_limit_is_named_in_its_error() {
    let oversized_text = " ".repeat(Record::MOST_BYTES + 1);
    assert!(Record::decode(oversized_text.as_bytes()).unwrap_err().to_string().contains("32 MB"));
    for (text, limit) in [
        (oversized_text, "32 MB"),
        ("a2-a3 ".repeat(100_001), "100,000 moves"),
        (format!("1. a2-a3 {}", "(".repeat(1_001)), "1,000 deep"),
        ("[A \"b\"]".repeat(201), "200 tags"),
    ] {
        assert!(Record::read(&text).unwrap_err().to_string().contains(limit), "{limit}");
    }
}
