# shellcheck shell=bash
# Runs background jobs, each in a process group of its own that is killed when the script exits.

# start_job NAME COMMAND…
start_job() {
  local name=$1
  shift
  mkdir -p target
  set -m
  "$@" >"target/$name.log" 2>&1 </dev/null &
  printf -v "job_$name" %s "$!"
  set +m
  trap 'for pid in $(jobs -p); do kill -- "-$pid" 2>/dev/null || true; done' EXIT
}

# Waits for a job, prints its output, and returns its exit status.
wait_for_job() {
  local pid_variable="job_$1" exit_status=0
  wait "${!pid_variable}" || exit_status=$?
  cat "target/$1.log"
  return "$exit_status"
}
