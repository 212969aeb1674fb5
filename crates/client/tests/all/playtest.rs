//! Checks the playtest scheduler and its summaries against the arena.

use xenoboard_arena::{Player, Report, Series, Strategy};
use xenoboard_client::Engine;
use xenoboard_client::playtest::{
    PlaytestConfig, PlaytestScheduler, PlaytestSummary, PlaytestTarget, compare_summaries,
};
use xenoboard_rules::{Session, catalogue};

use crate::support::DelayedEngine;

fn create_scheduler(start_session: Session, game_count: usize, seats: &str) -> PlaytestScheduler {
    let config =
        PlaytestConfig::parse([game_count.to_string(), "7".into(), seats.into()].map(Some))
            .unwrap();
    let engines =
        [1, 4, 9].map(|delay_polls| Box::new(DelayedEngine::new(delay_polls)) as Box<dyn Engine>);
    PlaytestScheduler::new(
        vec![PlaytestTarget::new("It".into(), start_session, &config).unwrap()],
        engines.into(),
    )
}

fn run_playtest(options: &str, position: Option<&str>) -> PlaytestSummary {
    let mut scheduler = create_scheduler(
        Session::from_parts("superial", options, position, None).unwrap(),
        24,
        "bot2",
    );
    while scheduler.is_running() {
        scheduler.poll_engines();
    }
    PlaytestSummary::from_target(&scheduler.targets[0]).unwrap()
}

/// Asserts that `report` equals the arena's report for `command`.
fn assert_matches_arena(start_session: &Session, report: &Report, command: &str) {
    let get_flag_value =
        |flag| command.split(' ').skip_while(|&argument| argument != flag).nth(1).unwrap();
    let players: Vec<Player> =
        get_flag_value("--seats").split(',').map(|name| name.parse().unwrap()).collect();
    let series = Series {
        game: start_session.game().id,
        options: &start_session.options(),
        position: start_session.start_position(),
        players: players.iter().map(|player| player as &dyn Strategy).collect(),
        games: get_flag_value("--games").parse().unwrap(),
        opening: 0,
        seed: get_flag_value("--seed").parse().unwrap(),
        threads: 1,
        clock: || 0.0,
        keeps_records: false,
    };
    let arena_report = Report::of(&series, &series.run(|_| false).unwrap());
    assert_eq!(serde_json::json!(report), serde_json::json!(arena_report), "{command}");
}

#[test]
fn reports_match_the_arena_in_every_game() {
    for game in catalogue::games() {
        let start_session =
            Session::new(game.id, game.presets[game.first_game.preset_index].options).unwrap();
        let mut scheduler = create_scheduler(start_session.clone(), 3, "bot1,bot1.4");
        while scheduler.is_running() {
            scheduler.poll_engines();
        }
        let target = &scheduler.targets[0];
        let summary = PlaytestSummary::from_target(target).unwrap();
        assert_eq!((scheduler.error, scheduler.progress(), summary.game_count), (None, (6, 6), 3));
        for (series, command) in
            [&target.main_series, &target.skill_series].iter().zip(&summary.cli_commands)
        {
            assert_matches_arena(&start_session, &series.build_report().unwrap(), command);
        }
        assert!(summary.heatmap.contains(&100), "{}", game.id);
        for (_, game_index) in summary.sample_games {
            assert!(
                target
                    .main_series
                    .parse_record(game_index)
                    .unwrap()
                    .replay()
                    .unwrap()
                    .outcome()
                    .is_some()
            );
        }
    }
}

#[test]
fn stopped_series_equals_a_shorter_series() {
    let start_session = Session::new("superial", "turns=5 throws=1").unwrap();
    let mut scheduler = create_scheduler(start_session.clone(), 100, "bot1");
    while scheduler.progress().0 < 30 {
        scheduler.poll_engines();
    }
    scheduler.stop();
    let summary = PlaytestSummary::from_target(&scheduler.targets[0]).unwrap();
    assert!(!scheduler.is_running() && summary.game_count < 30);
    assert_matches_arena(
        &start_session,
        &scheduler.targets[0].main_series.build_report().unwrap(),
        &summary.cli_commands[0],
    );
}

#[test]
fn summary_text_matches_the_statistics() {
    let unbalanced_summary = run_playtest("turns=3", Some("a2=1X c2=1X e2=1X b1=1O d1=1O f6=2O"));
    assert_eq!(unbalanced_summary.fairness.headline, "No: White has the edge");
    assert_eq!(unbalanced_summary.fairness.bars[0].format_interval(), "100.0% (86.2 to 100.0)");
    assert_eq!(unbalanced_summary.draws.headline, "Never, in these games");
    assert_eq!(unbalanced_summary.pieces.bars[0].score, 1_000);
    let drawn_summary = run_playtest("aspects=x turns=3", None);
    assert_eq!(drawn_summary.fairness.headline, "Too few games to say");
    assert_eq!(drawn_summary.length.headline, "About 6 moves");
    assert_eq!(drawn_summary.skill.headline, "Not that these games can show");
    let comparison = compare_summaries([("A", &unbalanced_summary), ("B", &drawn_summary)]);
    assert!(
        comparison.starts_with("A is kinder to the first player. B is drawn more often."),
        "{comparison}"
    );
}

#[test]
fn invalid_config_error_quotes_the_value() {
    for (parameter_index, invalid_value) in
        [(0, "0"), (0, "5001"), (0, "many"), (1, "-1"), (2, "human"), (2, "bot5"), (2, "")]
    {
        let mut parameters = [None, None, None];
        parameters[parameter_index] = Some(invalid_value.into());
        assert!(
            PlaytestConfig::parse(parameters)
                .unwrap_err()
                .to_string()
                .contains(&format!("cannot be \"{invalid_value}\""))
        );
    }
}
