//! Every game's tips, in guided games.

use fastrand::Rng;
use xenoboard_rules::view::tips::{TipError, TipSet};
use xenoboard_rules::{GameInfo, Session, Turn};

use crate::support::{CapturePolicy, create_bot, list_selected_games, play_random_action};

fn read_tips_file(game: &GameInfo) -> String {
    let directory = game.id.replace('-', "_");
    std::fs::read_to_string(format!(
        "{}/src/games/{directory}/assets/tips.txt",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

/// Plays random input against level 1, and returns the names of the tips shown and the player's
/// turn count.
fn play_guided_game(game: &GameInfo, seed: u64, max_turns: usize) -> (Vec<String>, usize) {
    let (tips, first_game) = (TipSet::parse(&read_tips_file(game)).unwrap(), &game.first_game);
    let mut session = Session::new(game.id, game.presets[first_game.preset_index].options).unwrap();
    let (mut rng, mut shown_tips, mut turn_count) = (Rng::with_seed(seed), Vec::<String>::new(), 0);
    let mut is_new_turn = true;
    session.set_seed(seed);
    while session.outcome().is_none() && (turn_count < max_turns || !is_new_turn) {
        if session.turn() == Turn::Chance {
            session.roll();
        } else if session.turn() != Turn::Seat(first_game.seat) {
            session
                .plan(&create_bot(1, rng.u64(..)))
                .iter()
                .for_each(|token| _ = session.play(token));
            is_new_turn = true;
        } else {
            turn_count += usize::from(std::mem::take(&mut is_new_turn));
            let mut input = session.view().move_input().unwrap();
            let input_option = rng.choice(input.selector.options()).unwrap().clone();
            for target in input_option.targets {
                let tip = tips.select_tip(&session, &input, &|name| {
                    shown_tips.iter().any(|shown_name| shown_name == name)
                });
                shown_tips.extend(tip.map(|tip| tip.name));
                input.selector.select(target);
            }
            match input.draft_scene {
                Some(_) => play_random_action(&mut session, &mut rng, CapturePolicy::Allow),
                None => input_option.value.apply_to(&mut session),
            }
        }
    }
    (shown_tips.iter().map(|name| name.split_once('.').unwrap().1.into()).collect(), turn_count)
}

#[test]
fn each_superial_chess_rule_tip_appears_within_six_turns() {
    let Some(game) = list_selected_games().find(|game| game.id == "superial") else { return };
    for seed in 0..40 {
        let (shown_tips, _) = play_guided_game(game, seed, 6);
        for tip_name in ["winning", "pusher", "slasher", "hopper", "changing", "edge", "dice"] {
            assert!(
                shown_tips.iter().any(|name| name == tip_name),
                "seed {seed}: no {tip_name} in {shown_tips:?}"
            );
        }
    }
}

#[test]
fn every_game_starts_with_a_tip_and_shows_most_of_its_tips() {
    for game in list_selected_games() {
        let text = read_tips_file(game);
        let mut unshown_tips: Vec<_> =
            text.lines().filter_map(|line| line.strip_prefix("# ")).collect();
        let tip_count = unshown_tips.len();
        for seed in 0..8 {
            assert!(!play_guided_game(game, seed, 1).0.is_empty(), "{}", game.id);
            let (shown_tips, _) = play_guided_game(game, seed, 60);
            unshown_tips.retain(|name| !shown_tips.iter().any(|shown_name| shown_name == name));
        }
        println!("{}: {unshown_tips:?}", game.id);
        assert!(unshown_tips.len() * 3 <= tip_count, "{}: never shown: {unshown_tips:?}", game.id);
    }
}

#[test]
fn an_invalid_tip_is_named_in_the_error() {
    let get_parse_error = |text: &str| TipSet::parse(text).unwrap_err();
    let oversized_tip = format!("# long\nwhen start\nsay {}", "word ".repeat(21));
    assert_eq!(get_parse_error(&oversized_tip), TipError::Incomplete("long".into()));
    assert_eq!(
        get_parse_error("# a\nsay Hello.\nwhen start, raining"),
        TipError::Condition(3, "raining".into())
    );
    assert_eq!(get_parse_error("# a\nsay A.\nwhen idle\n# a"), TipError::Name("a".into()));
    assert_eq!(get_parse_error("say Hello."), TipError::Line(1));
}
