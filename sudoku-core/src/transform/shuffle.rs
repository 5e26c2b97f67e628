//! Random equivalent puzzles.

use crate::model::{Grid, GridView, Ordinary};
use crate::support::{Random, value_of};

/// The puzzle with its values relabelled, its bands, stacks, rows and columns reordered, and
/// perhaps transposed. The result depends on `path` alone, such as a seed and a copy's number.
pub(crate) fn shuffled(puzzle: Ordinary<'_>, path: &[u64]) -> Grid {
    shuffled_by(puzzle.grid(), &mut Random::new(path))
}

pub(crate) fn shuffled_by(GridView { shape, cells }: GridView<'_>, random: &mut Random) -> Grid {
    let size = shape.size();
    let rows = line_order(size, shape.box_height(), random);
    let columns = line_order(size, shape.box_width(), random);
    let mut labels: Vec<u16> = [0].into_iter().chain((0..size).map(value_of)).collect();
    random.shuffle(&mut labels[1..]);
    // Transposing rectangular boxes would make a board of another shape.
    let is_transposed = shape.box_height() == shape.box_width() && random.below(2) == 1;
    let (row_stride, column_stride) = if is_transposed { (1, size) } else { (size, 1) };

    let mut shuffled = Vec::with_capacity(cells.len());
    for row in rows {
        let value_in = |&column: &usize| cells[row * row_stride + column * column_stride];
        shuffled.extend(columns.iter().map(|column| labels[usize::from(value_in(column))]));
    }
    Grid { shape, cells: shuffled }
}

/// An order of `size` lines that keeps each group of `group` neighbours together.
fn line_order(size: usize, group: usize, random: &mut Random) -> Vec<usize> {
    let mut lines = Vec::with_capacity(size);
    for chosen in random.permutation(size / group) {
        let start = lines.len();
        lines.extend(chosen * group..(chosen + 1) * group);
        random.shuffle(&mut lines[start..]);
    }
    lines
}
