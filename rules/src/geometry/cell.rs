use std::ops::{Index, IndexMut};

/// A board location. Its value indexes the board's arrays and the layout's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u8);

impl Cell {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl<T> Index<Cell> for [T] {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self[cell.index()]
    }
}

impl<T> IndexMut<Cell> for [T] {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self[cell.index()]
    }
}

/// A set of the cells of any board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CellSet([u64; 4]);

impl CellSet {
    pub const EMPTY: Self = Self([0; 4]);

    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] & 1 << (cell.0 % 64) != 0
    }

    /// Returns whether `cell` was newly inserted.
    pub fn insert(&mut self, cell: Cell) -> bool {
        let is_new = !self.contains(cell);
        self.0[cell.index() / 64] |= 1 << (cell.0 % 64);
        is_new
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    /// The cells in ascending order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + use<> {
        let (mut words, mut word_index) = (self.0, 0);
        std::iter::from_fn(move || {
            while *words.get(word_index)? == 0 {
                word_index += 1;
            }
            let bit_index = words[word_index].trailing_zeros() as usize;
            words[word_index] &= words[word_index] - 1;
            Some(Cell((word_index * 64 + bit_index) as u8))
        })
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        for cell in cells {
            set.insert(cell);
        }
        set
    }
}
