//! The days on which something was completed, stored as ranges such as `20810-20816`. The streak is
//! derived from them and never stored, so a wrong system clock cannot corrupt it.

use super::keys;
use crate::storage::key_value::{KeyValueStore, set_best_effort};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Streak {
    pub day_count: usize,
    /// If false, the streak ends at midnight unless something is completed.
    pub has_today: bool,
}

/// The range of consecutive days that includes today or yesterday.
pub fn compute_streak(storage: &dyn KeyValueStore, today: usize) -> Streak {
    let ranges = parse_ranges(&storage.get(keys::DAYS).unwrap_or_default());
    let range = ranges
        .into_iter()
        .find(|&(first_day, last_day)| (first_day..=last_day + 1).contains(&today));
    let create_streak = |(first_day, last_day)| Streak {
        day_count: last_day - first_day + 1,
        has_today: today <= last_day,
    };
    range.map(create_streak).unwrap_or_default()
}

pub(super) fn record_day(storage: &dyn KeyValueStore, day: usize) {
    let stored_value = storage.get(keys::DAYS).unwrap_or_default();
    set_best_effort(storage, keys::DAYS, &merge_values(&stored_value, &format!("{day}-{day}")));
}

pub(super) fn merge_values(stored_value: &str, incoming_value: &str) -> String {
    let ranges = parse_ranges(&format!("{stored_value} {incoming_value}"));
    ranges
        .iter()
        .map(|(first_day, last_day)| format!("{first_day}-{last_day}"))
        .collect::<Vec<_>>()
        .join(" ")
}

/// The sorted inclusive ranges in `text`, with adjacent and overlapping ones merged.
fn parse_ranges(text: &str) -> Vec<(usize, usize)> {
    let parse_day = |text: &str| text.parse().ok().filter(|&day| day < 100_000);
    let parse_range = |range: &str| {
        range
            .split_once('-')
            .and_then(|(first_day, last_day)| parse_day(first_day).zip(parse_day(last_day)))
    };
    let mut ranges: Vec<(usize, usize)> = Vec::new();
    for (mut first_day, mut last_day) in
        text.split(' ').filter_map(parse_range).filter(|range| range.0 <= range.1)
    {
        ranges.retain(|&(range_start, range_end)| {
            let is_disjoint = range_end + 1 < first_day || last_day + 1 < range_start;
            if !is_disjoint {
                (first_day, last_day) = (first_day.min(range_start), last_day.max(range_end));
            }
            is_disjoint
        });
        ranges.insert(ranges.partition_point(|range| range.0 < first_day), (first_day, last_day));
    }
    ranges
}
