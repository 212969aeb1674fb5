use std::fmt::{self, Debug, Display};
use std::str::FromStr;

use serde::Serialize;
use xenoboard_arena::{Bout, Clock, Player, Report, Series, Share, Strategy};
use xenoboard_rules::{Error, Level, Outcome, Record, Session};

super::has_traits! {
    Bout: [Send + Sync];
    Player: [Copy + Debug + Display + Eq + FromStr + Send + Strategy];
    Report: [Display + Send + Serialize + Sync];
    Series<'static>: [Send + Sync];
    Share: [Display + Send + Serialize + Sync];
}

const STOPPED: Clock = || 0.0;

struct Quitter;

impl Display for Quitter {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("quitter")
    }
}

impl Strategy for Quitter {
    fn plan(&self, _: &Session, _: u64, _: Clock) -> Result<Vec<String>, Error> {
        Ok(vec!["resign".into()])
    }
}

#[test]
fn players() -> Result<(), Error> {
    let level = Level::new(3).unwrap();
    for player in [Player::Random, Player::Bot(level), Player::Timed(20_u32)] {
        // It has no last arm, as a user's may not.
        let name = match player {
            Player::Random => "random".into(),
            Player::Bot(level) => format!("bot{}", level.number()),
            Player::Timed(millis) => format!("{millis}ms"),
        };
        assert_eq!((name.parse::<Player>(), player.to_string()), (Ok(player), name));
    }
    let refusal: &str = "nobody".parse::<Player>().unwrap_err();
    assert!(refusal.contains("random"));
    let game = Session::new("nuclear", "")?;
    assert!(game.legal_moves()?.contains(&Player::Random.plan(&game, 1, STOPPED)?[0]));
    Ok(())
}

#[test]
fn a_series_and_its_report() -> Result<(), Error> {
    let series = Series {
        game: "nuclear",
        options: "pawns=inert",
        position: None::<&str>,
        players: vec![&Player::Random as &dyn Strategy, &Quitter],
        games: 10_usize,
        opening: 1_usize,
        seed: 1_u64,
        threads: 2_usize,
        clock: STOPPED,
        keeps_records: true,
    };
    let start: Session = series.start()?;
    assert_eq!(start.options(), "pawns=inert");
    let bouts: Vec<Bout> = series.run(|so_far: &[Bout]| so_far.len() == 4)?;
    assert_eq!(bouts.iter().map(|bout| bout.rotation).collect::<Vec<usize>>(), [0, 1, 0, 1]);
    let Bout { rotation: _, outcome, moves, thought, record } = &bouts[1];
    let (outcome, moves): (Option<Outcome>, usize) = (*outcome, *moves);
    let (thought, record): (&Vec<(f64, usize)>, &Option<String>) = (thought, record);
    let game = Record::read(record.as_ref().unwrap())?.replay()?;
    assert_eq!((outcome, moves, thought.len()), (game.outcome(), game.moves().len(), 2));
    assert_eq!([bouts[1].points_of_player(0), bouts[1].points_of_seat(0)], [1.0_f64, 0.0]);

    let report: Report = Report::of(&series, &bouts);
    assert!(report.to_string().contains("quitter"));
    assert_eq!(serde_json::to_value(report).unwrap()["players"][0]["score"], 1.0);
    Ok(())
}

#[test]
fn a_share() {
    let Share { score, low, high } = Share::of(80.0_f64, 100_usize);
    assert_eq!([score, low, high].map(|it: f64| (it * 1000.0).round()), [800.0, 711.0, 867.0]);
    assert!(Share { score, low, high }.to_string().contains("80.0%"));
}
