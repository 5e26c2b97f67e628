//! The units of a shape, as tables.

use std::cell::RefCell;
use std::rc::Rc;

use crate::model::Shape;

/// Which cells make each unit and which units hold each cell, as tables for inner loops.
/// Units go by [`Unit::index`](crate::model::Unit::index).
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    size: usize,
    cells_by_unit: Vec<u32>,
    units_by_cell: Vec<[u16; 3]>,
}

impl Layout {
    /// Streams mostly keep to one shape, and the tables cost more than an easy puzzle, so each
    /// thread keeps its last.
    pub(crate) fn of(shape: Shape) -> Rc<Self> {
        thread_local! {
            static LAST: RefCell<Option<(Shape, Rc<Layout>)>> = const { RefCell::new(None) };
        }
        LAST.with_borrow_mut(|last| {
            last.take_if(|(known, _)| *known != shape);
            last.get_or_insert_with(|| (shape, Rc::new(Self::new(shape)))).1.clone()
        })
    }

    fn new(shape: Shape) -> Self {
        let cells = shape.units().flat_map(|unit| shape.cells_of(unit));
        let units_of = |cell| shape.units_of(cell).map(|unit| unit.index(shape) as u16);
        Self {
            size: shape.size(),
            cells_by_unit: cells.map(|cell| cell as u32).collect(),
            units_by_cell: (0..shape.cell_count()).map(units_of).collect(),
        }
    }

    pub(crate) fn unit_count(&self) -> usize {
        3 * self.size
    }

    #[inline]
    pub(crate) fn cells(&self, unit: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        self.cells_by_unit[unit * self.size..][..self.size].iter().map(|&cell| cell as usize)
    }

    /// The cell at `position` along a unit.
    #[inline]
    pub(crate) fn cell(&self, unit: usize, position: usize) -> usize {
        self.cells_by_unit[unit * self.size + position] as usize
    }

    /// The row, the column and the box of a cell.
    #[inline]
    pub(crate) fn units(&self, cell: usize) -> [usize; 3] {
        self.units_by_cell[cell].map(usize::from)
    }

    pub(crate) fn are_peers(&self, a: usize, b: usize) -> bool {
        a != b && std::iter::zip(self.units(a), self.units(b)).any(|(a, b)| a == b)
    }
}
