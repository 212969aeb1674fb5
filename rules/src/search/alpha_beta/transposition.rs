//! The transposition table, with an always-replace policy.

use crate::search::beam_search::WIN_THRESHOLD;

/// 16 MB.
const MAX_ENTRIES: u64 = 1 << 21;

/// Each entry is one `u64`, so the allocator can return the table already zeroed. From the high
/// bits: 24 bits of the hash, 21 of value, 11 of best action index, 6 of depth and 2 of bound type.
pub(super) struct TranspositionTable(Vec<u64>);

/// The result of searching a position to `depth`. The value is exact if both bound flags are set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TtEntry {
    pub value: i32,
    pub is_lower_bound: bool,
    pub is_upper_bound: bool,
    pub best_index: usize,
    pub depth: i32,
}

impl TranspositionTable {
    pub fn for_node_count(node_count: u64) -> Self {
        Self(vec![0; (node_count / 4).clamp(64, MAX_ENTRIES).next_power_of_two() as usize])
    }

    fn entry_index(&self, hash: u64) -> usize {
        hash as usize & (self.0.len() - 1)
    }

    #[inline]
    pub fn probe(&self, hash: u64, ply: i32) -> Option<TtEntry> {
        let packed_entry = self.0[self.entry_index(hash)];
        (packed_entry >> 40 == hash >> 40 && packed_entry != 0).then(|| TtEntry {
            value: adjust_win_distance(((packed_entry << 24) as i64 >> 43) as i32, -ply),
            best_index: (packed_entry >> 8 & 0x7ff) as usize,
            depth: (packed_entry >> 2 & 0x3f) as i32,
            is_lower_bound: packed_entry & 2 != 0,
            is_upper_bound: packed_entry & 1 != 0,
        })
    }

    #[inline]
    pub fn store(&mut self, hash: u64, ply: i32, entry: TtEntry) {
        let index = self.entry_index(hash);
        self.0[index] = hash >> 40 << 40
            | (adjust_win_distance(entry.value, ply) as u64 & 0x1f_ffff) << 19
            | (entry.best_index as u64 & 0x7ff) << 8
            | (entry.depth.min(0x3f) as u64) << 2
            | u64::from(entry.is_lower_bound) << 1
            | u64::from(entry.is_upper_bound);
    }
}

/// Mate-score adjustment: wins and losses are stored by their distance from the position rather
/// than from the root, which is the same on every path to it.
fn adjust_win_distance(value: i32, ply_count: i32) -> i32 {
    if value.abs() > WIN_THRESHOLD { value + value.signum() * ply_count } else { value }
}

#[test]
fn probe_adjusts_a_loss_score_to_the_probing_ply() {
    let (mut table, hash) = (TranspositionTable::for_node_count(0), 0xfedc_ba98_7654_3210);
    let value = 7 - crate::search::beam_search::WIN_VALUE;
    let entry =
        TtEntry { value, is_lower_bound: false, is_upper_bound: true, best_index: 653, depth: 63 };
    table.store(hash, 3, entry);
    assert_eq!(table.probe(hash, 5), Some(TtEntry { value: value + 2, ..entry }));
    assert_eq!(table.probe(hash ^ 1 << 63, 5), None);
}
