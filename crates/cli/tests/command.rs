//! End-to-end tests of the `xenoboard` command.

use std::io::Write;
use std::process::{Command, Stdio};

use xenoboard_rules::{Session, puzzle};

struct CommandOutput {
    status: i32,
    stdout: String,
    stderr: String,
}

fn run_xenoboard(arguments: &str, input: &str) -> CommandOutput {
    let mut child = Command::new(env!("CARGO_BIN_EXE_xenoboard"))
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let decode_utf8 = |bytes| String::from_utf8(bytes).unwrap();
    CommandOutput {
        status: output.status.code().unwrap(),
        stdout: decode_utf8(output.stdout),
        stderr: decode_utf8(output.stderr),
    }
}

const RECORD_WITH_THROW: &str =
    "[Game \"superial\"]\n[Options \"throws=1\"]\n\n1. a2-a3=X b6-a6 2. throw dice:3,4,5\n";

#[test]
fn games_lists_ids_names_and_options() {
    let listing = run_xenoboard("games", "").stdout;
    let line = listing.lines().next().unwrap();
    assert!(
        line.starts_with("superial")
            && line.contains("Superial Chess")
            && line.contains("throws=0|1")
    );
}

#[test]
fn check_prints_a_line_per_game_and_continues_after_an_error() {
    let invalid_record = "[Game \"superial\"]\n1. a2-a3 a2-a4\n";
    let output =
        run_xenoboard("check -", &format!("{invalid_record}{RECORD_WITH_THROW}(2. a3-a2) resign"));
    let lines: Vec<_> = output.stdout.lines().collect();
    assert!(
        lines[0].starts_with("error in game 1, line 2, move 1: \"a2-a4\""),
        "{}",
        output.stdout
    );
    assert_eq!(
        lines[1..],
        ["ok 5 moves of superial, won by seat 1 (resignation); 1 variation skipped"]
    );
    assert!(output.status == 1 && output.stderr.contains("line 2, move 1: \"a2-a4\""));
    assert_eq!(
        (run_xenoboard("check -", RECORD_WITH_THROW).status, run_xenoboard("check -", " ").status),
        (0, 1)
    );
}

#[test]
fn export_writes_valid_games_and_reports_invalid_ones() {
    let output = run_xenoboard(
        "export -",
        &format!("e2e4 {{Hi}} *\n1. e5 *\n1. 11-15\n{RECORD_WITH_THROW}"),
    );
    assert!(
        output.status == 1 && output.stderr.contains("game 2 is left out: line 2, move 1: \"e5\"")
    );
    assert!(
        output.stdout.starts_with("[Event \"?\"]\n")
            && output.stdout.contains("\n\n1. e4 {Hi} *\n\n[")
    );
    assert_eq!(
        run_xenoboard("check -", &output.stdout).stdout,
        "ok 1 moves of nuclear\nok 1 moves of alien-checkers\nok 4 moves of superial\n"
    );
}

#[test]
fn trace_prints_every_position_of_every_game() {
    let stdout = run_xenoboard("trace -", &RECORD_WITH_THROW.repeat(2)).stdout;
    let lines: Vec<serde_json::Value> =
        stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.len(), 10);
    assert_eq!((&lines[3]["turn"], &lines[3]["legal"]), (&"chance".into(), &216.into()));
    assert_eq!(lines[4]["board"]["c4"], "2H");
}

#[test]
fn the_best_move_is_one_of_the_legal_moves() {
    let moves = run_xenoboard("moves -", "[Game \"superial\"]").stdout;
    assert_eq!(moves.lines().count(), 57);
    for arguments in ["best - --level 2 --seed 1", "best - --ms 5"] {
        let best_move = run_xenoboard(arguments, "[Game \"superial\"]").stdout;
        assert!(moves.lines().any(|token| token == best_move.trim()), "{best_move}");
    }
}

#[test]
fn perft_counts_from_the_start_or_a_position() {
    assert_eq!(run_xenoboard("perft superial 2 limits=off", "").stdout, "3249\n");
    assert_eq!(run_xenoboard("perft superial 1 --position b1=1O\tf6=2O", "").stdout, "9\n");
}

#[test]
fn arena_distributes_one_point_per_game() {
    let stdout = run_xenoboard("arena superial --seats bot1,random --games 4 --json", "").stdout;
    let report: serde_json::Value = serde_json::from_str(&stdout).unwrap();
    let sum_scores = |list_key: &str| {
        report[list_key]
            .as_array()
            .unwrap()
            .iter()
            .map(|entry| entry["score"].as_f64().unwrap())
            .sum::<f64>()
    };
    assert_eq!(
        (sum_scores("players"), sum_scores("seats"), &report["games"]),
        (1.0, 1.0, &4.into())
    );
}

#[test]
fn mine_prints_proved_puzzles_easiest_first_and_is_deterministic() {
    let run_mine = |seed| {
        run_xenoboard(&format!("mine nuclear --count 3 --turns 1,2 --levels 1 --seed {seed}"), "")
    };
    let output = run_mine(1);
    assert_eq!((output.status, &*output.stderr), (0, ""));
    let (mut turn_counts, mut odds) = (Vec::new(), Vec::new());
    for (mined_puzzle, grade) in puzzle::parse_puzzles(&output.stdout).unwrap().into_iter().zip(1..)
    {
        let session =
            Session::from_position("nuclear", &mined_puzzle.options, &mined_puzzle.position)
                .unwrap();
        let grading = puzzle::grade_puzzle(&session, mined_puzzle.turn_count, u64::MAX).unwrap();
        assert_eq!(
            (grading.turn_count, grading.solution),
            (mined_puzzle.turn_count, mined_puzzle.solution)
        );
        assert_eq!(mined_puzzle.grade, grade);
        turn_counts.push(mined_puzzle.turn_count);
        odds.push(grading.random_solve_odds);
    }
    turn_counts.sort_unstable();
    assert!(turn_counts == [1, 1, 2] && odds.is_sorted(), "{}", output.stdout);
    assert!(run_mine(1).stdout == output.stdout && run_mine(2).stdout != output.stdout);
}

#[test]
fn mine_prints_partial_results_at_the_game_limit() {
    let output = run_xenoboard("mine nuclear --count 50 --turns 1 --levels 1 --games 20", "");
    let found_count = puzzle::parse_puzzles(&output.stdout).unwrap().len();
    assert!(
        output.status == 1 && output.stderr.contains(&format!("20 games gave {found_count} of 50"))
    );
}

#[test]
fn the_arena_plays_the_same_games_on_any_number_of_threads() {
    let generate_records = |thread_count: usize| {
        let path = format!("{}/arena-{thread_count}.txt", env!("CARGO_TARGET_TMPDIR"));
        let arena_arguments = "arena nuclear --seats bot1,bot2 --games 6 --opening 1 --threads";
        let mut command = Command::new(env!("CARGO_BIN_EXE_xenoboard"));
        command.args(arena_arguments.split(' ')).args([
            &thread_count.to_string(),
            "--records",
            &path,
        ]);
        assert!(command.output().unwrap().status.success());
        std::fs::read_to_string(path).unwrap()
    };
    let single_thread_records = generate_records(1);
    assert_eq!(single_thread_records, generate_records(3));
    assert_eq!(run_xenoboard("check -", &single_thread_records).stdout.matches("ok ").count(), 6);
}

#[test]
fn arena_reports_a_favoured_seat() {
    let arguments = "arena nuclear --position a1=1R\te6=1K\te8=2K --seats bot1,bot1 --games 8";
    assert!(
        run_xenoboard(arguments, "")
            .stdout
            .contains("seat 1 is favoured, seat 2 is at a disadvantage")
    );
}

#[test]
fn greedy_plays_a_winning_move_and_fixed_seats_disables_rotation() {
    let arguments =
        "arena nuclear --position a1=1R\te6=1K\te8=2K --seats greedy,bot1.4 --games 4 --json";
    let get_score = |flag| {
        let stdout = run_xenoboard(&format!("{arguments}{flag}"), "").stdout;
        serde_json::from_str::<serde_json::Value>(&stdout).unwrap()["players"][0]["score"].as_f64()
    };
    assert_eq!((get_score(" --fixed-seats"), get_score("")), (Some(1.0), Some(0.5)));
}

#[test]
fn errors_print_their_cause_and_exit_with_status_one() {
    for (arguments, input, expected_message) in [
        ("moves -", "[Game \"superial\"]\n\na2-a3 a2-a4", "line 3: \"a2-a4\""),
        ("trace no-such-file", "", "no-such-file"),
        ("mine martian players=4 --count 1", "", "two seats"),
        ("mine alien-checkers --count 1", "", "dice or cards"),
        ("mine nuclear limits=on --count 1", "", "limits cannot be on"),
        ("mine nuclear --count 1 --turns 4", "", "1..=3"),
        ("perft go 1", "", "\"go\""),
        ("perft superial 1 throws=9", "", "\"9\""),
        ("best - --level 6", "", "from 1 to 5"),
        ("arena superial --seats bot1", "", "2 seats"),
        ("arena superial --seats bot1,bot9", "", "bot1 to bot5"),
        ("arena superial --seats bot1,bot1 --records no-such/file", "", "no-such/file"),
    ] {
        let output = run_xenoboard(arguments, input);
        assert!(
            output.status == 1 && output.stderr.contains(expected_message),
            "{arguments}: {}",
            output.stderr
        );
    }
}
