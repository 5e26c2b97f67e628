//! Pencil marks.

/// The largest board that can have marks, since each value is written as one symbol.
pub(crate) const MAX_MARKED_SIZE: usize = 35;

/// The values that each cell may take, before any rule is applied.
///
/// Bit 0 of a mask stands for the value 1. The mask of a filled cell has at least its value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Marks(Vec<u64>);

impl Marks {
    /// Marks with a mask for each cell, in row-major order.
    pub(crate) fn new(masks: Vec<u64>) -> Self {
        Self(masks)
    }

    /// The mask of each cell.
    pub(crate) fn masks(&self) -> &[u64] {
        &self.0
    }

    /// Adds the values of `mask` to those of a cell.
    pub(crate) fn allow(&mut self, cell: usize, mask: u64) {
        self.0[cell] |= mask;
    }

    /// Whether `cell` may take `value`, which is not 0.
    pub(crate) fn allows(&self, cell: usize, value: u16) -> bool {
        self.0[cell] >> (value - 1) & 1 == 1
    }
}
