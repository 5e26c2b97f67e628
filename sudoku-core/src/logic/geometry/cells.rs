//! Cells and houses.

use super::masks::{cells_in, table};

pub(in crate::logic) const ROWS: usize = 0;
pub(in crate::logic) const COLUMNS: usize = 9;
pub(in crate::logic) const BOXES: usize = 18;

/// The cell at a position of a house.
#[inline]
pub(in crate::logic) const fn cell_at(house: usize, position: usize) -> usize {
    match house {
        ROWS..COLUMNS => house * 9 + position,
        COLUMNS..BOXES => position * 9 + house - COLUMNS,
        _ => (house - BOXES) / 3 * 27 + house % 3 * 3 + position / 3 * 9 + position % 3,
    }
}

/// The box, the row and the column of a cell.
#[inline]
pub(in crate::logic) const fn houses_of(cell: usize) -> [usize; 3] {
    static HOUSES: [[u8; 3]; 81] = table!([0; 3], |cell| {
        [
            (BOXES + cell / 27 * 3 + cell % 9 / 3) as u8,
            (ROWS + cell / 9) as u8,
            (COLUMNS + cell % 9) as u8,
        ]
    });
    let [block, row, column] = HOUSES[cell];
    [block as usize, row as usize, column as usize]
}

/// The peers of a cell that are in `among`: those of its box, then its row, then its column.
pub(in crate::logic) fn peers_in_order(
    cell: usize,
    among: u128,
) -> impl Iterator<Item = usize> + Clone {
    let [block, row, column] =
        houses_of(cell).map(|house| HOUSE_CELLS[house] & PEERS[cell] & among);
    cells_in(block).chain(cells_in(row & !block)).chain(cells_in(column & !block))
}

/// The cells that see one or more of `cells`.
pub(in crate::logic) fn seeing_any(cells: u128) -> u128 {
    cells_in(cells).fold(0, |all, cell| all | PEERS[cell])
}

pub(in crate::logic) static HOUSE_CELLS: [u128; 27] = table!(0, |house| {
    let (mut cells, mut position) = (0, 0);
    while position < 9 {
        cells |= 1 << cell_at(house, position);
        position += 1;
    }
    cells
});

pub(crate) static PEERS: [u128; 81] = table!(0, |cell| {
    let [block, row, column] = houses_of(cell);
    (HOUSE_CELLS[block] | HOUSE_CELLS[row] | HOUSE_CELLS[column]) & !(1 << cell)
});
