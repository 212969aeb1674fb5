use std::fmt::{Debug, Display};
use std::hash::Hash;

use xenoboard_rules::{
    Bot, Error, GameInfo, Level, Move, OptionSpec, Outcome, Preset, Record, Seat, Session, Turn,
    catalogue,
};

super::has_traits! {
    Bot<'static>: [Copy];
    Error: [Clone + Eq + std::error::Error + Send + Sync];
    GameInfo: [Debug + Eq + Send + Sync];
    Level: [Copy + Debug + Hash + Ord + Send + Sync];
    Move: [Clone + Debug + Eq + Send + Sync];
    OptionSpec: [Debug + Eq + Send + Sync];
    Outcome: [Copy + Debug + Eq + Send + Sync];
    Preset: [Debug + Eq + Send + Sync];
    Record: [Clone + Debug + Default + Display + Eq + Send + Sync];
    Seat: [Copy + Debug + Default + Display + Hash + Ord + Send + Sync];
    Session: [Clone];
    Turn: [Copy + Debug + Eq + Send + Sync];
}

const FAULTY: &str = "[Game \"nuclear\"]\n\n1. e2-e4 e7-e5\n2. e4-e8";

#[test]
fn the_catalogue() -> Result<(), Error> {
    let games: Vec<&'static GameInfo> = catalogue::games().collect();
    let game: &'static GameInfo = catalogue::find("superial")?;
    assert!(games.len() >= 10 && games.contains(&game));
    let words: [&'static str; 5] = [game.id, game.name, game.tagline, game.goal, game.credit];
    assert!(words.iter().all(|text| !text.is_empty()));
    let (seats, revision): ((usize, usize), u32) = (game.seats, game.revision);
    assert!(seats == (2, 6) && revision >= 1);
    let reconstruction: Option<&'static str> = catalogue::find("neutron")?.reconstruction;
    assert!(reconstruction.is_some());

    let presets: &'static [Preset] = game.presets;
    let [name, about, options]: [&'static str; 3] =
        [presets[0].name, presets[0].about, presets[0].options];
    assert!(!name.is_empty() && !about.is_empty() && Session::new(game.id, options).is_ok());

    let options: Vec<&'static OptionSpec> = game.options().collect();
    let size = options.iter().find(|option| option.key == "size").unwrap();
    let (label, default): (&'static str, &'static str) = (size.label, size.default_value());
    let choices: &'static [(&'static str, &'static str)] = size.choices;
    let other_values: Option<&'static str> = size.other_values;
    assert!(!label.is_empty() && default == choices[0].0 && other_values.is_some());
    let limits = options[options.len() - 1];
    let only_when: Option<(&'static str, &'static str)> = limits.only_when;
    assert_eq!((limits.key, only_when), ("limits", None));
    Ok(())
}

#[test]
fn seats_and_levels() {
    const fn counted(seat: Seat) -> [usize; 2] {
        [seat.number(), seat.index()]
    }
    let second: Seat = Seat::numbered(2).unwrap();
    assert_eq!((counted(second), Seat::numbered(0)), ([2, 1], None));
    let all = Seat::all(2);
    assert_eq!(all.clone().chain(all).collect::<Vec<_>>(), [Seat::default(), second].repeat(2));
    let scores: &mut [u8] = &mut [0, 0];
    scores[second] += 1;
    assert_eq!((scores[second], &*scores), (1, &[0, 1][..]));

    const LEVELS: (Option<Level>, u8) = (Level::new(5), Level::STRONGEST.number());
    assert_eq!((LEVELS, Level::new(6)), ((Some(Level::STRONGEST), 5), None));
}

#[test]
fn a_session() -> Result<(), Error> {
    let mut game = Session::new("nuclear", "pawns=inert")?;
    let (info, options): (&'static GameInfo, String) = (game.game(), game.options());
    assert_eq!((info.id, &*options, game.revision()), ("nuclear", "pawns=inert", info.revision));
    let (legal, leaves): (Vec<String>, u64) = (game.legal_moves()?, game.perft(3_u32)?);
    assert_eq!((legal.len(), leaves, game.seats()), (20, 8902, 2_usize));

    game.play("1. e2-e4!")?;
    let board: Vec<(String, String)> = game.board();
    assert!(board.contains(&("e4".into(), "1P".into())));
    let position: String = game.position();
    let copy = Session::from_position("nuclear", "pawns=inert", &position)?;
    assert_eq!((copy.board(), copy.start_position().is_some()), (board, true));
    assert_eq!((game.start_position(), game.turn().seat()), (None::<&str>, Seat::numbered(2)));

    game.play("resign")?;
    let outcome: Outcome = match game.turn() {
        Turn::Over(outcome) => outcome,
        Turn::Seat(_) | Turn::Chance => panic!("the game goes on"),
    };
    assert_eq!([game.outcome(), game.turn().outcome()], [Some(outcome); 2]);
    assert_eq!(outcome.winners().collect::<Vec<Seat>>(), [Seat::default()]);
    assert!(outcome.is_won_by(Seat::default()) && !outcome.is_draw());
    let (reason, explanation): (&'static str, &'static str) =
        (outcome.reason(), outcome.explanation());
    assert!(reason == "resignation" && !explanation.is_empty());

    let last: Option<Move> = game.undo();
    assert_eq!(last.unwrap().token(), "resign");
    let moves: &[Move] = game.moves();
    assert_eq!((moves[0].token(), moves[0].seat()), ("e2-e4", Seat::numbered(1)));
    game.rewind(0_usize);
    assert_eq!(game.legal_moves()?, legal);
    Ok(())
}

#[test]
fn chance_and_bots() -> Result<(), Error> {
    let mut game = Session::new("superial", "throws=1")?;
    assert_eq!(game.seed(), 0_u64);
    game.set_seed(7);
    game.play("throw")?;
    assert_eq!((game.turn(), game.seed()), (Turn::Chance, 7));
    let again = game.clone().roll().cloned();
    let rolled: Option<&Move> = game.roll();
    assert_eq!(rolled, again.as_ref());
    assert!(rolled.is_some_and(|it| it.token().starts_with("dice:") && it.seat().is_none()));

    let game = Session::new("nuclear", "")?;
    let start = std::time::Instant::now();
    let clock = || start.elapsed().as_secs_f64() * 1000.0;
    for bot in [Bot::new(Level::new(2).unwrap(), 1_u64, &clock), Bot::timed(5_u32, 1_u64, &clock)] {
        let plan: Vec<String> = game.plan(&bot);
        assert!(game.legal_moves()?.contains(&plan[0]));
    }
    Ok(())
}

#[test]
fn records() -> Result<(), Error> {
    let text: String = Record::decode(b"[White \"Ren\xe9\"]\n\n1. e4 (1. d4) e5 *")?;
    let mut record: Record = Record::read(&text)?;
    record.set_tag("Event", "A test");
    assert_eq!([record.tag("white"), record.tag("Event")], [Some("René"), Some("A test")]);
    assert_eq!(record.tokens().collect::<Vec<&str>>(), ["e4", "e5"]);
    let skipped: Option<String> = Record::read("[Game \"nuclear\"] e2-e4")?.skipped();
    assert_eq!(skipped, None);

    let (start, end): (Session, Session) = (record.start()?, record.replay()?);
    assert_eq!((start.moves().len(), end.moves().len()), (0, 2));
    let written: Record = end.record();
    assert_eq!(Record::read(&written.to_string())?.replay()?.position(), end.position());
    let mut seen = Vec::new();
    let visited: Result<Session, Box<dyn std::error::Error>> =
        record.replay_with(|game: &Session| {
            seen.push(game.moves().len());
            Ok(())
        });
    assert!(visited.is_ok() && seen == [0, 1, 2]);

    let (game, fault): (Session, Option<Error>) = Record::read(FAULTY)?.replay_to_fault()?;
    assert!(game.moves().len() == 2 && fault.is_some());
    let all: Vec<Result<Record, Error>> = Record::read_all(&[FAULTY; 3].join("\n\n")).collect();
    assert_eq!(all.len(), 3);
    let most: usize = Record::MOST_BYTES;
    assert!(Record::decode(&vec![b' '; most + 1]).is_err());
    Ok(())
}

#[test]
fn errors() {
    let unknown = Session::new("chequers", "").err();
    assert_eq!(unknown, Some(Error::UnknownGame(String::from("chequers"))));
    assert!(matches!(Session::new("superial", "throws=9").err(), Some(Error::Options(_))));
    let impossible = Session::from_position("superial", "", "z9=1O").err();
    assert!(matches!(impossible, Some(Error::Position(_))));
    assert!(matches!(Record::read(""), Err(Error::Record(_))));
    let made = [Error::Options, Error::Position, Error::Record].map(|it| it(String::from("why")));
    assert!(made.iter().all(|error| error.to_string().contains("why")));
    assert!(Error::TooManyMoves.to_string().contains("too many moves"));

    let Err(Error::AtLine { line, number, fault, .. }) = Record::read(FAULTY).unwrap().replay()
    else {
        panic!("the fault has no line");
    };
    let (line, number, fault): (usize, Option<usize>, Box<Error>) = (line, number, fault);
    let Error::IllegalMove { token, reason, .. } = *fault else { panic!("it is no illegal move") };
    let [token, reason]: [String; 2] = [token, reason];
    assert_eq!((line, number, &*token, reason.is_empty()), (4, Some(2), "e4-e8", false));
}
