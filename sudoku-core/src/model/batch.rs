//! Many puzzles in one buffer.

use super::grid::GridView;
use super::marks::Marks;
use super::puzzle::PuzzleView;
use super::shape::Shape;
use super::variant::Variant;

/// A 9×9 is copied in two parts. Each is short enough to be copied inline, where a call would take
/// longer than reading the puzzle.
const HALF: usize = 40;

/// Puzzles of any shapes, with their cells end to end.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    cells: Vec<u16>,
    entries: Vec<Entry>,
    /// Only the puzzles that have a variant or marks take room here.
    extras: Vec<(Option<Variant>, Option<Marks>)>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    shape: Shape,
    start: u32,
    /// An index into `extras`, or else one beyond any.
    extra: u32,
}

impl Batch {
    /// Adds a copy of `puzzle`.
    #[inline(always)]
    pub fn push(&mut self, PuzzleView { grid, variant, marks }: PuzzleView<'_>) {
        let mut extra = u32::MAX;
        if variant.is_some() || marks.is_some() {
            extra = self.extras.len() as u32;
            self.extras.push((variant.cloned(), marks.cloned()));
        }
        self.entries.push(Entry { shape: grid.shape, start: self.cells.len() as u32, extra });
        match <&[u16; 81]>::try_from(grid.cells) {
            Ok(classic) => {
                self.cells.extend_from_slice(&classic[..HALF]);
                self.cells.extend_from_slice(&classic[HALF..]);
            }
            Err(_) => self.cells.extend_from_slice(grid.cells),
        }
    }

    /// Removes every puzzle, and keeps the memory.
    pub fn clear(&mut self) {
        self.cells.clear();
        self.entries.clear();
        self.extras.clear();
    }

    /// The number of puzzles.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there is no puzzle.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// One of the puzzles.
    #[inline]
    pub fn get(&self, index: usize) -> PuzzleView<'_> {
        let Entry { shape, start, extra } = self.entries[index];
        let grid = GridView { shape, cells: &self.cells[start as usize..][..shape.cell_count()] };
        let extra = self.extras.get(extra as usize);
        let variant = extra.and_then(|(variant, _)| variant.as_ref());
        PuzzleView { grid, variant, marks: extra.and_then(|(_, marks)| marks.as_ref()) }
    }

    /// Gives one of the puzzles other cells.
    #[inline]
    pub(crate) fn overwrite(&mut self, index: usize, cells: &[u16]) {
        let Entry { shape, start, .. } = self.entries[index];
        let own = &mut self.cells[start as usize..][..shape.cell_count()];
        match (<&mut [u16; 81]>::try_from(&mut *own), <&[u16; 81]>::try_from(cells)) {
            (Ok(own), Ok(classic)) => {
                own[..HALF].copy_from_slice(&classic[..HALF]);
                own[HALF..].copy_from_slice(&classic[HALF..]);
            }
            _ => own.copy_from_slice(cells),
        }
    }

    /// The puzzles, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = PuzzleView<'_>> {
        (0..self.len()).map(|index| self.get(index))
    }
}

impl<'a> FromIterator<PuzzleView<'a>> for Batch {
    fn from_iter<I: IntoIterator<Item = PuzzleView<'a>>>(puzzles: I) -> Self {
        let mut batch = Self::default();
        puzzles.into_iter().for_each(|puzzle| batch.push(puzzle));
        batch
    }
}
