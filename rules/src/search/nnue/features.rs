//! Assigns indices to the NNUE features that are not squares, by concatenating their groups.

pub(crate) struct FeatureEncoder<'a> {
    offset: usize,
    pub planes: &'a mut [u64],
}

impl<'a> FeatureEncoder<'a> {
    /// Starts after `board_count` planes of square features.
    #[inline(always)]
    pub fn after_boards(board_count: usize, planes: &'a mut [u64]) -> Self {
        Self { offset: 64 * board_count, planes }
    }

    /// Appends a group of `group_size` features, and sets those in `active_indices`.
    #[inline(always)]
    pub fn push_group(&mut self, group_size: usize, active_indices: impl Iterator<Item = usize>) {
        for feature in active_indices.map(|index| self.offset + index) {
            self.planes[feature / 64] |= 1 << (feature % 64);
        }
        self.offset += group_size;
    }

    /// One-hot encodes `number` in `group_size` features. The last also covers all larger values.
    #[inline(always)]
    pub fn push_number(&mut self, group_size: usize, number: usize) {
        self.push_group(group_size, [number.min(group_size - 1)].into_iter());
    }

    /// One-hot encodes the population count of `squares`, from 1 to `max_count`. Zero sets no
    /// feature.
    #[inline(always)]
    pub fn push_count(&mut self, max_count: usize, squares: u64) {
        let count = (squares.count_ones() as usize).min(max_count);
        self.push_group(max_count, count.checked_sub(1).into_iter());
    }
}
