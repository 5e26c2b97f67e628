//! The houses of a shape, as tables.

use std::cell::RefCell;
use std::rc::Rc;

use crate::model::Shape;

/// Which cells make each house and which houses hold each cell, as tables for inner loops.
/// Houses go by [`House::index`](crate::model::House::index).
#[derive(Clone, Debug, Default)]
pub(crate) struct Topology {
    size: usize,
    cells_by_house: Vec<u32>,
    houses_by_cell: Vec<[u16; 3]>,
}

impl Topology {
    /// Streams mostly keep to one shape, and the tables cost more than an easy puzzle, so each
    /// thread keeps its last.
    pub(crate) fn of(shape: Shape) -> Rc<Self> {
        thread_local! {
            static LAST: RefCell<Option<(Shape, Rc<Topology>)>> = const { RefCell::new(None) };
        }
        LAST.with_borrow_mut(|last| {
            last.take_if(|(known, _)| *known != shape);
            last.get_or_insert_with(|| (shape, Rc::new(Self::new(shape)))).1.clone()
        })
    }

    fn new(shape: Shape) -> Self {
        let cells = shape.houses().flat_map(|house| shape.cells_of(house));
        let houses_of = |cell| shape.houses_of(cell).map(|house| house.index(shape) as u16);
        Self {
            size: shape.size(),
            cells_by_house: cells.map(|cell| cell as u32).collect(),
            houses_by_cell: (0..shape.cell_count()).map(houses_of).collect(),
        }
    }

    pub(crate) fn house_count(&self) -> usize {
        3 * self.size
    }

    #[inline]
    pub(crate) fn cells(&self, house: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        self.cells_by_house[house * self.size..][..self.size].iter().map(|&cell| cell as usize)
    }

    /// The cell at `position` along a house.
    #[inline]
    pub(crate) fn cell(&self, house: usize, position: usize) -> usize {
        self.cells_by_house[house * self.size + position] as usize
    }

    /// The row, the column and the box of a cell.
    #[inline]
    pub(crate) fn houses(&self, cell: usize) -> [usize; 3] {
        self.houses_by_cell[cell].map(usize::from)
    }

    pub(crate) fn are_peers(&self, a: usize, b: usize) -> bool {
        a != b && std::iter::zip(self.houses(a), self.houses(b)).any(|(a, b)| a == b)
    }
}
