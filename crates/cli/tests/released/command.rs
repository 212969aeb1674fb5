use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

const OPENING: &str = "[Game \"nuclear\"]\n[Options \"pawns=inert\"]\n\n1. e2-e4\n";
const KINGS_AND_A_ROOK: &str = "a1=1R e1=1K e8=2K";

/// `words` are split at spaces, and `more` are not.
fn run(words: &str, more: &[&str], input: &str) -> Output {
    let mut child = Command::new(env!("CARGO_BIN_EXE_xenoboard"))
        .args(words.split(' '))
        .args(more)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

fn lines(words: &str, more: &[&str], input: &str) -> Vec<String> {
    let output = run(words, more, input);
    assert!(output.status.success(), "{words}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect()
}

#[test]
fn games_and_perft() {
    let games = lines("games", &[], "");
    let nuclear = games.iter().find(|line| line.starts_with("nuclear ")).unwrap();
    assert!(nuclear.contains("Nuclear Chess") && nuclear.contains("pawns=nuclear|inert"));
    assert_eq!(lines("perft nuclear 3 pawns=inert limits=off", &[], "").last().unwrap(), "8902");
    let count = lines("perft nuclear 1 --position", &[KINGS_AND_A_ROOK], "");
    assert_eq!(count.last().unwrap(), "16");
}

#[test]
fn check_trace_and_moves() {
    let checked = run("check -", &[], &format!("[Game \"nuclear\"]\n1. e2-e5\n\n{OPENING}"));
    let [out, fault] = [checked.stdout, checked.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(out.starts_with("error ") && out.contains("\nok 1 move"), "{out}");
    assert!(fault.contains("line 2") && fault.contains("e2-e5"), "{fault}");
    assert_eq!(checked.status.code(), Some(1));

    let trace = lines("trace -", &[], &format!("{OPENING} resign"));
    let trace: Vec<Value> = trace.iter().map(|line| line.parse().unwrap()).collect();
    let second = json!([trace[1]["turn"], trace[1]["legal"], trace[1]["board"]["e4"]]);
    assert_eq!((second, &trace[2]["winners"]), (json!([2, 20, "1P"]), &json!([1])));

    let moves = lines("moves -", &[], OPENING);
    assert!(moves.len() == 20 && moves.contains(&"g8-f6".into()));
}

#[test]
fn best() {
    let moves = lines("moves -", &[], OPENING);
    for flags in ["", " --level 1", " --ms 5", " --level 2 --seed 3"] {
        let best = lines(&format!("best -{flags}"), &[], OPENING);
        assert!(best.len() == 1 && moves.contains(&best[0]), "{flags}: {best:?}");
    }
    let throw = || lines("best - --seed 3", &[], "[Game \"superial\"][Options \"throws=1\"] throw");
    assert!(throw()[0].starts_with("dice:") && throw() == throw());
    assert_eq!(run("best - --level 6", &[], "").status.code(), Some(1));
}

#[test]
fn arena() {
    let file = format!("{}/released-{}.txt", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let words = "arena nuclear pawns=inert --seats bot1,random --games 2 --opening 1 --seed 5";
    let flags = ["--threads", "1", "--position", KINGS_AND_A_ROOK, "--records", &file, "--json"];
    let report: Value = lines(words, &flags, "").concat().parse().unwrap();
    assert_eq!(
        json!([report["game"], report["options"], report["games"], report["players"][1]["name"]]),
        json!(["nuclear", "pawns=inert", 2, "random"])
    );
    let numbers = "/players/0/score /players/0/low /players/0/high /players/0/ms_per_decision \
        /seats/1/score /seats/1/low /seats/1/high /draws /moves/shortest /moves/lower_quartile \
        /moves/median /moves/upper_quartile /moves/longest";
    for path in numbers.split(' ') {
        assert!(report.pointer(path).is_some_and(Value::is_number), "{path}");
    }
    let endings = report["endings"].as_object().unwrap().values();
    assert_eq!(endings.filter_map(Value::as_u64).sum::<u64>(), 2);
    assert!(fs::read_to_string(&file).unwrap().contains("a1=1R"));
    assert_eq!(lines("check", &[&file], "").len(), 2);
    fs::remove_file(file).unwrap();

    let words = "arena nuclear --seats 1ms,random --games 1 --position";
    assert!(lines(words, &[KINGS_AND_A_ROOK], "").iter().any(|line| line.contains("95% interval")));
}

#[test]
fn mine() {
    let words = "mine superial size=6 --seed 1 --turns 1 --levels 1,2 --odds 4 --nodes 100000";
    let puzzles = lines(words, &["--count", "1", "--games", "200"], "");
    assert!(puzzles.len() == 1 && puzzles[0].starts_with("1 | "), "{puzzles:?}");
    assert_eq!(run(words, &["--count", "2", "--games", "1"], "").status.code(), Some(1));
}
