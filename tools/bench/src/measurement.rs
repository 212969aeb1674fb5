//! Timing, and the table cells that report it.

use std::hint::black_box;

use cpu_time::ThreadTime;

/// How many times a timed workload is repeated.
pub const RUN_COUNT: usize = 5;

/// The thread's CPU time, so that machine load biases neither side of a comparison.
pub fn get_cpu_ms() -> f64 {
    ThreadTime::now().as_duration().as_secs_f64() * 1_000.0
}

/// Returns the result of `task`, and its CPU time in milliseconds.
pub fn measure_time<T>(task: impl FnOnce() -> T) -> (T, f64) {
    let start_ms = get_cpu_ms();
    (black_box(task()), get_cpu_ms() - start_ms)
}

/// Returns the median, and the median and range formatted with `precision` decimal places.
pub fn summarise_samples(mut values: Vec<f64>, precision: usize) -> (f64, String) {
    values.sort_by(f64::total_cmp);
    let (min, median, max) = (values[0], values[values.len() / 2], values[values.len() - 1]);
    (median, format!("{median:.precision$} ({min:.precision$}–{max:.precision$})"))
}

/// The table cell for whether a result meets its threshold.
pub fn format_pass_label(has_passed: bool) -> &'static str {
    if has_passed { "yes" } else { "NO" }
}
