//! Wins and the streak, including backup and restore.

use std::cell::Cell;

use xenoboard_client::storage::progress::{
    AchievementHandler, Streak, choose_next_opponent, compute_streak, load_beaten_levels,
};
use xenoboard_client::storage::{BackupError, RestoreSummary};
use xenoboard_client::{BotHandler, KeyValueStore};
use xenoboard_match::{Command, EffectHandler, Event, Game, GameTree, Match, Millis, Mode, Player};
use xenoboard_rules::{Level, Reader, Turn, catalogue};

use crate::support::{Device, Tab, create_game};

const PROGRESS_FIXTURE: &str = include_str!("../../../../../tests/fixtures/progress-1.txt");
const SAVES_FIXTURE: &str = include_str!("../../../../../tests/fixtures/saves-1.txt");
/// The second seat wins.
const FOOLS_MATE: &str = "f3 e5 g4 Qh4";

thread_local!(static TODAY: Cell<usize> = const { Cell::new(100) });

fn open_tab(device: &Device, game: Game) -> Tab {
    let mut tab = Tab::new(Match::new(game, Mode::Play));
    tab.runtime
        .add_handler(Box::new(AchievementHandler::new(device.storage.clone(), || TODAY.get())));
    tab
}

/// Plays the last of `moves` through the match, and the others before the match is created.
fn finish_game(device: &Device, mut game: Game, moves: &str) -> Tab {
    let mut session = game.session().clone();
    let (earlier_moves, last_move) = moves.rsplit_once(' ').unwrap_or(("", moves));
    earlier_moves.split_whitespace().for_each(|token| session.play(token).unwrap());
    game.tree = GameTree::new(session);
    let mut tab = open_tab(device, game);
    tab.advance_time(0).play_moves(last_move);
    assert_eq!(tab.log.borrow().game_over_count, 1);
    tab
}

fn create_chess_game(seats: &str) -> Game {
    create_game("nuclear", "pawns=inert", None, seats)
}

fn format_wins(device: &Device) -> String {
    let levels = load_beaten_levels(&*device.storage, catalogue::find("nuclear").unwrap());
    levels.iter().map(Level::to_string).collect::<Vec<_>>().join(" ")
}

fn get_next_level_index(device: &Device) -> usize {
    choose_next_opponent(&*device.storage, catalogue::find("nuclear").unwrap()).index()
}

#[test]
fn the_next_opponent_is_above_the_highest_beaten_and_never_lower() {
    let device = Device::new_seeded();
    assert_eq!(get_next_level_index(&device), 0);
    for (level_index, expected_index) in [(0, 1), (4, 5), (1, 5), (4, 5), (11, 11)] {
        let bot = Player::Bot(Level::from_index(level_index).unwrap());
        finish_game(&device, create_chess_game(&format!("{bot},human")), FOOLS_MATE);
        assert_eq!(get_next_level_index(&device), expected_index);
    }
    assert_eq!(format_wins(&device).split(' ').count(), 4);
}

#[test]
fn every_finished_game_records_the_day_but_only_an_eligible_win_records_a_level() {
    let custom_start_game =
        create_game("nuclear", "", Some("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"), "human,bot3");
    for (game, moves) in [
        (create_chess_game("human,human"), FOOLS_MATE),
        (create_chess_game("link,human"), FOOLS_MATE),
        (create_chess_game("human,bot3"), "resign"),
        (create_chess_game("bot3,human"), "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"),
        (custom_start_game, "Ra8"),
    ] {
        let device = Device::new_seeded();
        finish_game(&device, game, moves);
        assert_eq!(format_wins(&device), "", "{moves}");
        assert_eq!(compute_streak(&*device.storage, 100), Streak { day_count: 1, has_today: true });
    }
}

#[test]
fn a_bot_whose_seat_resigns_is_not_beaten() {
    struct ResigningHandler;
    impl EffectHandler for ResigningHandler {
        fn handle(&mut self, _: &Match, commands: &[Command], _: Millis) -> Vec<Event> {
            let create_response = |command: &Command| match command {
                Command::SendRequest(request) => {
                    Some(Event::Response { request_id: request.id, moves: vec!["resign".into()] })
                }
                _ => None,
            };
            commands.iter().filter_map(create_response).collect()
        }
    }
    let device = Device::new_seeded();
    let mut tab = open_tab(&device, create_chess_game("bot3,human"));
    tab.runtime.add_handler(Box::new(ResigningHandler));
    assert!(tab.advance_time(0).state().game().winners().is_some());
    assert_eq!(device.storage.keys(), ["days"]);
}

#[test]
fn bot_only_game_records_no_progress() {
    let device = Device::new_seeded();
    let mut tab = open_tab(&device, create_game("superial", "", None, "bot1,bot2"));
    tab.runtime.add_handler(Box::new(BotHandler::new(Box::new(tab.engine.clone()))));
    while tab.log.borrow().game_over_count == 0 {
        tab.advance_time(1_000);
    }
    assert!(device.storage.keys().is_empty());
}

#[test]
fn multiplayer_win_records_the_weakest_bot() {
    let device = Device::new_seeded();
    let mut three_seat_game = create_game("superial", "players=3", None, "bot3,bot3,bot3");
    let won_game = (0..100).find_map(|_| {
        let mut session = three_seat_game.session().clone();
        while let Turn::Seat(_) = session.turn() {
            session.play(&fastrand::choice(session.legal_moves().unwrap()).unwrap()).unwrap();
        }
        let last_mover = session.moves().last()?.seat()?;
        session.outcome()?.winners().eq([last_mover]).then_some((session, last_mover))
    });
    let (session, winner) = won_game.unwrap();
    three_seat_game.players[winner.index()] = Player::Human;
    three_seat_game.players[(winner.index() + 1) % 3] = "bot2".parse().unwrap();
    let tokens: Vec<_> = session.moves().iter().map(|played_move| played_move.token()).collect();
    finish_game(&device, three_seat_game, &tokens.join(" "));
    assert_eq!(device.storage.get("wins:superial").unwrap(), "2");
}

#[test]
fn streak_lasts_through_the_next_day_and_tolerates_a_wrong_clock() {
    let device = Device::new_seeded();
    for day in [100, 101, 101, 40, 900, 103, 102] {
        TODAY.set(day);
        finish_game(&device, create_chess_game("human,human"), FOOLS_MATE);
    }
    let get_streak = |today| compute_streak(&*device.storage, today);
    assert_eq!(get_streak(103), Streak { day_count: 4, has_today: true });
    assert_eq!(get_streak(104), Streak { day_count: 4, has_today: false });
    assert_eq!(
        (get_streak(102).day_count, get_streak(105), get_streak(0)),
        (4, Streak::default(), Streak::default())
    );
    assert_eq!(device.storage.get("days").unwrap(), "40-40 100-103 900-900");
}

#[test]
fn play_continues_when_storage_is_full() {
    let device = Device::new_seeded();
    device.storage.is_full.set(true);
    finish_game(&device, create_chess_game("bot1,human"), FOOLS_MATE).dispatch(Event::Undo);
    assert_eq!(get_next_level_index(&device), 0);
    assert_eq!(
        device.repository.restore_backup(PROGRESS_FIXTURE),
        Err(BackupError::StorageFull { added_count: 0 })
    );
}

#[test]
fn corrupt_progress_is_ignored_and_excluded_from_backups() {
    let device = Device::new_seeded();
    for (key, value) in [
        ("wins:nuclear", "{\"5\"} 2 \u{0} 55 9.9"),
        ("days", "9-3 x 99-99 1-99999999999999999999 -"),
        ("lesson:nuclear", "1\n[Game 1]"),
        ("tips:nuclear", "<b> blast\n1. check"),
        ("wins:a\nb", "1"),
    ] {
        device.storage.set(key, value).unwrap();
    }
    assert_eq!(format_wins(&device), "2");
    finish_game(&device, create_chess_game("bot1,human"), FOOLS_MATE);
    let backup = device.repository.export_backup().unwrap().replace("% Xenoboard progress ", "");
    assert_eq!(backup, "days 99-100\ntips:nuclear check\nwins:nuclear 2 9.9 1\n");
}

#[test]
fn progress_fixture_round_trips_without_games() {
    let device = Device::new_seeded();
    for has_new_progress in [true, false] {
        let expected = RestoreSummary { has_new_progress, ..RestoreSummary::default() };
        assert_eq!(
            device.repository.restore_backup(&PROGRESS_FIXTURE.replace('\n', "\r\n")),
            Ok(expected)
        );
    }
    assert_eq!(device.repository.export_backup().unwrap(), PROGRESS_FIXTURE);
    let next_level = choose_next_opponent(&*device.storage, catalogue::find("superial").unwrap());
    assert_eq!(next_level.index(), Level::new(2).unwrap().index() + 1);
    assert_eq!(compute_streak(&*device.storage, 20_816).day_count, 7);
}

#[test]
fn restore_merges_stored_progress_and_sets_no_other_keys() {
    let device = Device::new_seeded();
    let cases = [
        ("days", "20804-20809", "20801-20816"),
        ("lesson:superial", "00010000", "11010000"),
        ("puzzles:martian", "1", "101"),
        ("tips:superial", "dice aspects", "dice aspects edge"),
        ("wins:superial", "4 1", "4 1 2 1.2"),
    ];
    cases.iter().for_each(|(key, stored_value, _)| device.storage.set(key, stored_value).unwrap());
    let unrelated_lines = "% Xenoboard progress theme dark\n% Xenoboard progress game:1 e4\n";
    device.repository.restore_backup(&[PROGRESS_FIXTURE, unrelated_lines].concat()).unwrap();
    let expected = cases.map(|(key, _, expected)| (key.into(), expected.into()));
    assert_eq!(*device.storage.entries.borrow(), expected.into());
}

#[test]
fn progress_changes_neither_the_games_of_a_backup_nor_its_records() {
    let (device, other_device) = (Device::new_seeded(), Device::new());
    let summary = device.repository.restore_backup(SAVES_FIXTURE).unwrap();
    let games_only_backup = device.repository.export_backup().unwrap();
    device.repository.restore_backup(PROGRESS_FIXTURE).unwrap();
    let backup = device.repository.export_backup().unwrap();
    let parse_records =
        |text| Reader::new(text).map(|record| record.to_string()).collect::<Vec<_>>();
    assert_eq!(
        (parse_records(&backup), parse_records(&backup).len()),
        (parse_records(&games_only_backup), summary.added_count)
    );
    // Two concatenated backups are read as one.
    assert_eq!(
        other_device.repository.restore_backup(&backup.repeat(2)).unwrap().added_count,
        summary.added_count
    );
    assert_eq!(other_device.repository.export_backup().unwrap(), backup);
}
