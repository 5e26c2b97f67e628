//! The `grid` format.

use crate::model::GridView;
use crate::support::{push_number, push_numbers};

pub(super) fn write(out: &mut Vec<u8>, grid: GridView<'_>) {
    push_number(out, grid.shape.size(), b'\n');
    grid.rows().for_each(|row| push_numbers(out, row, b' ', b'\n'));
}
