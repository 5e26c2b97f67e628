//! The `triples` format.

use crate::model::GridView;
use crate::support::push_number;

pub(super) fn write(out: &mut Vec<u8>, grid: GridView<'_>) {
    push_number(out, grid.shape.size(), b'\n');
    push_number(out, grid.clues(), b'\n');
    for (row, values) in (1..).zip(grid.rows()) {
        for (column, &value) in (1..).zip(values).filter(|&(_, &value)| value != 0) {
            push_number(out, row, b'\t');
            push_number(out, column, b'\t');
            push_number(out, value.into(), b'\n');
        }
    }
}
