//! The `json` format.

use crate::model::GridView;
use crate::support::{push_numbers, replace_last};

/// An array of rows, without a line end.
pub(super) fn write(out: &mut Vec<u8>, grid: GridView<'_>) {
    out.push(b'[');
    for row in grid.rows() {
        out.push(b'[');
        push_numbers(out, row, b',', b']');
        out.push(b',');
    }
    replace_last(out, b']');
}
