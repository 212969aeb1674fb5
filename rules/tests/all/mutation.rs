//! Mutation fuzzing of records, links and positions. Nothing may panic, and every input that loads
//! must work.
//!
//! `XENOBOARD_FUZZ_ROUNDS` sets the number of inputs, and `XENOBOARD_FUZZ_SEED` the seed.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use xenoboard_render::{Markup, Theme, draw};
use xenoboard_rules::presentation::Viewer;
use xenoboard_rules::{Bot, Reader, Record, Session, link};

use crate::support::{
    CapturePolicy, create_bot, create_sessions, play_random_action, play_random_game,
};

const FUZZ_DICTIONARY: &str = "[ ] \" { } ( ) ; % $ \\ , . - x = @ : ^ * / \n \r \0 0 1 9 12 255 256 65536 \
    4294967295 18446744073709551615 -1 1. 1-0 0-0 O-O z99 a0 é ½ – “ \u{200b} \u{feff} 🦛 resign \
    resign:9 turn=2 [FEN [Game [Position [Options";

const SEED_RECORDS: [&str; 5] = [
    "[Game \"superial\"]\n{[%csl Ga1]} 1. c2-c3! {[%cal Ra2a3] a} (1. a2-a3 $2 (1. e2-e3 b6-a6) b6-a6) b6-a6 *",
    "[Event \"a\"]\n\n1. e4 {b} e5 2. Nf3 (2. f4 exf4) Nc6 $1 3. Bc4 Bc5 4. O-O Nf6 5. d4 Bxd4 1-0",
    "[FEN \"r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9\"]\n9. exd6 O-O 10. bxa8=Q *",
    "[GameType \"21\"]\n1. 11-15 22-18 2. 15x22 25x18 3. 8-11 29-25 1/2-1/2",
    "[FEN \"B:W14,22,K30-32:B9,K1\"]\n1. 9x25 30x21 *",
];

fn read_env_number(name: &str, default_value: u64) -> u64 {
    std::env::var(name).map_or(default_value, |text| text.parse().unwrap())
}

/// Random games of several lengths for every preset.
fn create_sample_sessions() -> Vec<Session> {
    let play_sample_games = |initial_session: Session| {
        [0, 9, 45, 130]
            .map(|max_steps| play_random_game(initial_session.clone(), 31, max_steps, |_| {}))
    };
    create_sessions().flat_map(play_sample_games).collect()
}

fn mutate_bytes(text: &str, corpus: &[String], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.usize(1..4) {
        let index = rng.usize(..=bytes.len());
        let end_index = bytes.len().min(index + [0, 1, 1, 6, 60][rng.usize(..5)]);
        let splice_source = corpus[rng.usize(..corpus.len())].as_bytes();
        let patch = match rng.u8(..6) {
            0 => Vec::new(),
            1 => vec![rng.u8(..)],
            2 => vec![rng.alphanumeric() as u8],
            3 => splice_source
                .iter()
                .skip(rng.usize(..=splice_source.len()))
                .take(rng.usize(..30))
                .copied()
                .collect(),
            _ => rng.choice(FUZZ_DICTIONARY.split(' ').collect::<Vec<_>>()).unwrap().into(),
        };
        bytes.splice(index..end_index, patch);
    }
    bytes
}

/// A structure-aware mutation that keeps the syntax valid, so that it reaches the game's own
/// validation.
fn mutate_position(text: &str, other_text: &str, rng: &mut Rng) -> String {
    let parse_entries = |text: &str| -> Vec<(String, String)> {
        let pairs = text.split(' ').filter_map(|entry| entry.split_once('='));
        pairs.map(|(name, value)| (name.into(), value.into())).collect()
    };
    let (mut entries, other_entries) = (parse_entries(text), parse_entries(other_text));
    for _ in 0..rng.usize(1..5) {
        let (index, source_index) = (rng.usize(..entries.len()), rng.usize(..entries.len()));
        let (name, value) = other_entries[rng.usize(..other_entries.len())].clone();
        match rng.u8(..6) {
            0 if entries.len() > 1 => drop(entries.remove(index)),
            1 => entries[index].1 = entries[source_index].1.clone(),
            2 => {
                entries[index].1 =
                    entries[index].1.replacen(rng.digit(10), &rng.u8(..13).to_string(), 1)
            }
            3 => {
                entries = entries
                    .iter()
                    .take(1)
                    .chain(entries.iter().skip(1).filter(|_| rng.bool()))
                    .cloned()
                    .collect()
            }
            _ => {
                entries.retain(|entry| entry.0 != name);
                entries.push((name, value));
            }
        }
    }
    entries.iter().map(|(name, value)| format!("{name}={value} ")).collect()
}

/// Runs `check_input` on inputs from `generate_input`, and reports the input on which it panics.
fn run_fuzzer(
    round_count: u64,
    mut generate_input: impl FnMut(&mut Rng) -> String,
    check_input: impl Fn(&str) -> bool,
) {
    let mut rng = Rng::with_seed(read_env_number("XENOBOARD_FUZZ_SEED", 1));
    let (round_count, mut loaded_count) =
        (read_env_number("XENOBOARD_FUZZ_ROUNDS", round_count), 0);
    for _ in 0..round_count {
        let input = generate_input(&mut rng);
        let result = catch_unwind(AssertUnwindSafe(|| check_input(&input)));
        loaded_count += u64::from(result.unwrap_or_else(|_| panic!("on the input {input:?}")));
    }
    println!("{loaded_count} of {round_count} inputs loaded");
    assert!(
        0 < loaded_count && loaded_count < round_count,
        "the mutations must produce both valid and invalid inputs"
    );
}

/// Whether all of `record` replays. The part that replays must round-trip through text.
fn is_replayable(record: &Record) -> bool {
    let Ok((session, error)) = record.replay_to_fault() else { return false };
    let replayed_session = Record::read(&session.record().to_string()).unwrap().replay().unwrap();
    assert_eq!(replayed_session.position(), session.position());
    error.is_none()
}

fn build_record_corpus() -> Vec<String> {
    let generated_texts = create_sample_sessions().into_iter().flat_map(|session| {
        let position_session =
            Session::from_position(session.game().id, &session.options(), &session.position());
        [session, position_session.unwrap()].map(|session| session.record().to_string())
    });
    let mut texts: Vec<_> = generated_texts.collect();
    texts.extend(SEED_RECORDS.iter().cycle().take(texts.len() / 2).map(|&text| text.to_owned()));
    texts
}

fn mutate_random_text(texts: &[String], rng: &mut Rng) -> String {
    let text = &texts[rng.usize(..texts.len())];
    Record::decode(&mutate_bytes(text, texts, rng)).unwrap_or_default()
}

#[test]
fn mutated_records_never_panic() {
    let texts = build_record_corpus();
    let check_input = |text: &str| Reader::new(text).filter(is_replayable).count() > 0;
    run_fuzzer(3_000, |rng| mutate_random_text(&texts, rng), check_input);
}

#[test]
fn mutated_links_never_panic() {
    let texts = build_record_corpus();
    // Half are mutated only before packing, since the checksum rejects the others before they are
    // parsed.
    let generate_input = |rng: &mut Rng| {
        let record = Reader::new(&mutate_random_text(&texts, rng)).next().unwrap_or_default();
        let link = link::pack(&record).unwrap();
        if rng.bool() { mutate_random_text(&[link], rng) } else { link }
    };
    run_fuzzer(1_000, generate_input, |text| {
        link::unpack(text).is_ok_and(|record| is_replayable(&record))
    });
}

#[test]
fn mutated_positions_are_rejected_or_playable() {
    let sessions = create_sample_sessions();
    let positions: Vec<_> = sessions.iter().map(Session::position).collect();
    let generate_input = |rng: &mut Rng| {
        let index = rng.usize(..sessions.len());
        let position = match rng.u8(..3) {
            0 => String::from_utf8_lossy(&mutate_bytes(&positions[index], &positions, rng)).into(),
            _ => mutate_position(&positions[index], &positions[index ^ rng.usize(..4)], rng),
        };
        format!("{}|{}|{position}", sessions[index].game().id, sessions[index].options())
    };
    run_fuzzer(1_500, generate_input, |input| {
        let [game_id, options, position] = input.splitn(3, '|').collect::<Vec<_>>()[..] else {
            panic!()
        };
        Session::from_position(game_id, options, position).map(exercise_session).is_ok()
    });
}

/// Renders `session`, lists its moves, searches it and plays on from it.
fn exercise_session(mut session: Session) {
    let (position, snapshot) = (session.position(), session.view().snapshot(0));
    let reloaded_session =
        Session::from_position(session.game().id, &session.options(), &position).unwrap();
    assert_eq!(reloaded_session.position(), position);
    for viewer in [Viewer::Public, Viewer::All] {
        let (theme, layout, scene) =
            (Theme::from_session(&session), snapshot.build_layout(), snapshot.build_scene(viewer));
        let svg = draw::render_position(&theme, &layout, &scene, 0, &Markup::default());
        Markup::from_svg(svg.as_str()).unwrap();
        // Each rendered piece is in the position, and no two share a cell.
        let mut board = session.board();
        for (cell, piece) in &scene.pieces {
            let entry_index = board.iter().position(|(name, _)| *name == layout.cell(*cell).name);
            board.remove(entry_index.unwrap_or_else(|| {
                panic!("{} is rendered but is not in the position", piece.name)
            }));
            assert!(svg.as_str().contains(draw::render_figure(&theme, &piece.figure).as_str()));
        }
        // With nothing hidden, every occupied cell is rendered as a piece or has a note.
        for (name, _) in board.iter().filter(|_| viewer == Viewer::All) {
            let has_note = |cell| scene.notes_at(cell).next().is_some();
            assert!(layout.find_cell(name).is_none_or(has_note), "{name} is not drawn");
        }
    }
    if let Ok(moves) = session.legal_moves() {
        assert_eq!(moves.is_empty(), session.outcome().is_some());
    }
    let clock = std::cell::Cell::new(0.0);
    let advance_clock = || clock.replace(clock.get() + 1.0);
    let mut rng = Rng::with_seed(position.len() as u64);
    let search_bot =
        if rng.u8(..8) == 0 { Bot::timed(2, 1, &advance_clock) } else { create_bot(1, 1) };
    let mut session_copy = session.clone();
    session.plan(&search_bot).iter().for_each(|token| session_copy.play(token).unwrap());
    while session.outcome().is_none() && session.view().step_count() < 6 {
        play_random_action(&mut session, &mut rng, CapturePolicy::Allow);
        session.view().build_transition(session.view().step_count(), Viewer::Public);
    }
}
