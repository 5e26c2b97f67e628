//! Values that nothing tells apart.
//!
//! If the rules only make cells differ and there are no marks, the values that no given has can be swapped in any solution. If they are
//! all that some house lacks, they can go there in order. That divides the search by the number of
//! their orders, and is what makes it possible to prove that a jigsaw layout cannot be filled.

use std::ops::ControlFlow;

use itertools::Itertools;

use crate::model::PuzzleView;
use crate::search::outcome::Collector;
use crate::support::{Deadline, Limit, value_of};

const SOLUTIONS_PER_CLOCK_CHECK: usize = 4096;

/// The interchangeable values that have been fixed.
#[derive(Default)]
pub(super) struct Interchangeable(Vec<u16>);

impl Interchangeable {
    /// Fixes such values among the `candidates` of the puzzle's cells, if it has any.
    pub(super) fn fix(puzzle: PuzzleView<'_>, candidates: &mut [u32]) -> Self {
        if puzzle.marks.is_some() || !puzzle.only_differs() {
            return Self::default();
        }
        let (size, cells, topology) = (puzzle.shape().size(), puzzle.grid.cells, puzzle.topology());
        let given = cells.iter().fold(0_u32, |given, &value| given | 1 << value);
        let unused = (0..size).map(value_of).filter(|value| given >> value & 1 == 0).collect_vec();
        let blanks = |house| topology.cells(house).filter(|&cell| cells[cell] == 0);
        // The middle row comes first, since it is near most of the others.
        let mut houses = (size / 2..topology.house_count()).chain(0..size / 2);
        if unused.len() > 1
            && let Some(house) = houses.find(|&house| blanks(house).count() == unused.len())
        {
            blanks(house)
                .zip(&unused)
                .for_each(|(cell, value)| candidates[cell] = 1 << (value - 1));
            return Self(unused);
        }
        Self::default()
    }

    /// Hands over a solution with the values in each of their orders, until enough have come.
    pub(super) fn expand(
        &self,
        cells: &[u16],
        deadline: Deadline,
        solutions: &mut Collector<'_>,
    ) -> Result<ControlFlow<()>, Limit> {
        for (count, order) in (1_usize..).zip(self.0.iter().copied().permutations(self.0.len())) {
            solutions.accept(&self.reordered(cells, &order));
            if solutions.is_satisfied() {
                return Ok(ControlFlow::Break(()));
            }
            if count.is_multiple_of(SOLUTIONS_PER_CLOCK_CHECK) {
                deadline.check()?;
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    pub(super) fn values(&self) -> &[u16] {
        &self.0
    }

    /// A solution with `order` in place of the fixed values.
    pub(super) fn reordered(&self, cells: &[u16], order: &[u16]) -> Vec<u16> {
        let mut renamed: [u16; 32] = std::array::from_fn(|value| value as u16);
        self.0.iter().zip(order).for_each(|(&old, &new)| renamed[usize::from(old)] = new);
        cells.iter().map(|&value| renamed[usize::from(value)]).collect()
    }
}
