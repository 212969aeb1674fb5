# shellcheck shell=bash
# Runs the benchmarks of docs/performance.md, which print its tables.

print_bench_usage() {
  cat <<'USAGE'
./run bench [NAME] [--threads N] [--game ID,ID]

  perft      move generation, beside cozy-chess
  reading    reading and checking records
  release    this build against the first release; takes --games N, --millis N and --seed N
  endings    level 3 in endings that it has clearly won
  scripts    a search for six fixed moves that beat level 3; takes --level N
  random     level 3 against random play
  ladder     each level against the one below
  rungs      a newcomer against level 1, and each low rung against the one below
  uct        the strongest search against plain UCT
  martian    two-seat Martian Chess's tuned path against the generic one
  positions  the slowest positions that a search can find; takes --seconds N and --seed N
  checkers   the wasm engine against rapid-draughts
  wasm       the wasm engine's speed beside the native one's
  worst-case time and memory in the worst positions
  analysis   how soon the engine's first line shows, and a step in a large tree
  lab        200 games in the lab, beside the command
  online     how soon a move shows on a friend's screen

Without a name it runs them all. --threads and --game apply to the native ones that play games.

./run bench train ID FILE [key=value…] [--rounds N] [--nodes N] [--blocks N] [--seed N]    train a game's network
./run bench model ID [key=value…] [--loser LEVEL]    play and annotate a game's model game
./run bench fit-rungs [--game ID,ID]    find the skills that space the low rungs evenly
USAGE
}

build_native_bench() {
  require_rust
  cargo build --release --locked --package xenoboard-bench
}

# The bots are measured against those of this commit.
BASELINE_COMMIT=6462380

build_baseline() {
  local checkout="target/release-$BASELINE_COMMIT"
  [ -d "$checkout" ] || { mkdir -p "$checkout" && git archive "$BASELINE_COMMIT" | tar -x -C "$checkout"; }
  mkdir -p "$checkout/rules/bench/src/bin"
  cp -p tools/bench/src/bin/opponent.rs "$checkout/rules/bench/src/bin/"
  (cd "$checkout" && cargo build --release --locked --target-dir target --package xenoboard-bench --bin opponent)
}

run_release_benchmark() {
  build_baseline
  target/release/xenoboard-bench release "target/release-$BASELINE_COMMIT/target/release/opponent" "$@"
}

build_wasm_bench() {
  install_build_tools
  "${BUILD_COMMAND[@]}" probe target/probe >&2
}

# Runs one of scripts/bench in a browser, on the built site.
run_browser_benchmarks() {
  install_build_tools
  install_chromium
  install_python_packages
  "${BUILD_COMMAND[@]}" site dist >&2
  "${BUILD_COMMAND[@]}" api target/api --draft >&2
  cargo build --release --locked --package xenoboard
  for name in "$@"; do node "scripts/bench/$name.js"; done
}

run_benchmarks() {
  case "${1:-}" in
    -h | --help) print_bench_usage ;;
    perft | reading | endings | scripts | random | ladder | rungs | fit-rungs | uct | martian | positions | train | model)
      build_native_bench
      target/release/xenoboard-bench "$@"
      ;;
    release)
      build_native_bench
      run_release_benchmark "${@:2}"
      ;;
    online | analysis | lab) run_browser_benchmarks "$1" ;;
    checkers | wasm | worst-case)
      build_native_bench
      build_wasm_bench
      node "scripts/bench/$1.js"
      ;;
    "" | --*)
      build_native_bench
      build_wasm_bench
      for name in perft reading endings scripts random ladder rungs uct martian positions; do target/release/xenoboard-bench "$name" "$@"; done
      run_release_benchmark "$@"
      for name in checkers wasm worst-case; do node "scripts/bench/$name.js"; done
      run_browser_benchmarks online analysis lab
      ;;
    *)
      echo "There is no benchmark \"$1\"." >&2
      print_bench_usage >&2
      exit 1
      ;;
  esac
}
