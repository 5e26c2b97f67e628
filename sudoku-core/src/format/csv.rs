//! The `csv` format.

use crate::model::GridView;
use crate::support::{push_number, replace_last};

pub(super) fn write(out: &mut Vec<u8>, grid: GridView<'_>) {
    for row in grid.rows() {
        for &value in row {
            match value {
                0 => out.push(b','),
                _ => push_number(out, value.into(), b','),
            }
        }
        replace_last(out, b'\n');
    }
}
