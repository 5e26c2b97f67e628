//! The least of all the puzzles equivalent to a given one.
//!
//! For each order of the columns, with and without transposition, a branch-and-bound search
//! picks the rows from the top. Values are relabelled in order of appearance, which is the
//! least labelling. Most column orders are never tried, since they lose on the first row.

use std::cmp::Ordering;
use std::sync::LazyLock;

use itertools::Itertools;

use crate::error::Error;
use crate::grid::{Grid, GridView};

const MAX_SIZE: usize = 9;
type Line = [u8; MAX_SIZE];

/// The column orders of one size of board.
struct Orders {
    all: Vec<Line>,
    /// For each set of filled columns: the least pattern of filled cells that an order can make
    /// of it, and the orders that do.
    best_by_pattern: Vec<LazyBest>,
}

type LazyBest = std::sync::OnceLock<(u16, Vec<Line>)>;

impl Orders {
    fn new(side: usize) -> Self {
        let orders = || (0..side).permutations(side);
        let within_stacks = (0..side).map(|_| orders()).multi_cartesian_product();
        let all =
            orders().cartesian_product(within_stacks.collect_vec()).map(|(stacks, within)| {
                let column = |at: usize| stacks[at / side] * side + within[at / side][at % side];
                std::array::from_fn(|at| if at < side * side { column(at) as u8 } else { at as u8 })
            });
        Self { all: all.collect(), best_by_pattern: vec![LazyBest::new(); 1 << MAX_SIZE] }
    }

    fn best_for(&self, row: &Line) -> &(u16, Vec<Line>) {
        let pattern =
            |values: Line| values.iter().fold(0, |bits, &value| bits << 1 | u16::from(value != 0));
        self.best_by_pattern[usize::from(pattern(*row))].get_or_init(|| {
            let pattern_under =
                |order: &Line| pattern(order.map(|column| row[usize::from(column)]));
            let best = self.all.iter().copied().min_set_by_key(pattern_under);
            (pattern_under(&best[0]), best)
        })
    }
}

/// The least equivalent of a 4×4 or 9×9 in row-major order, with a blank lowest.
pub fn canonical(puzzle: GridView<'_>) -> Result<Grid, Error> {
    static ORDERS: [LazyLock<Orders>; 2] =
        [LazyLock::new(|| Orders::new(2)), LazyLock::new(|| Orders::new(3))];
    let (shape, size) = (puzzle.shape, puzzle.shape.size());
    let side @ (2 | 3) = shape.box_height() * usize::from(shape.box_height() == shape.box_width())
    else {
        return Err(Error::unsupported(format!(
            "only a 4×4 or a 9×9 has a canonical form, not a {shape}"
        )));
    };
    let orders = &ORDERS[side - 2];
    let boards = [(size, 1), (1, size)].map(|(down, across)| {
        let value = |row: usize, column: usize| puzzle.cells[row * down + column * across] as u8;
        std::array::from_fn(|row| {
            std::array::from_fn(
                |column| if row.max(column) < size { value(row, column) } else { 0 },
            )
        })
    });
    let rows = || {
        boards.iter().flat_map(|board: &[Line; MAX_SIZE]| (0..size).map(move |row| (board, row)))
    };

    // Once relabelled, a row is told by its pattern alone, unless it repeats a value.
    let has_repeats =
        rows().any(|(board, row)| !board[row].iter().filter(|&&value| value != 0).all_unique());
    let least_pattern = rows().map(|(board, row)| orders.best_for(&board[row]).0).min();
    let mut search = Search { side, best: [[u8::MAX; MAX_SIZE]; MAX_SIZE] };
    for (board, row) in rows() {
        let (pattern, best_orders) = orders.best_for(&board[row]);
        let worth_trying = match has_repeats {
            true => &orders.all[..],
            false if Some(*pattern) == least_pattern && !has_twin_before(board, side, row, 0) => {
                best_orders
            }
            false => &[],
        };
        for columns in worth_trying {
            search.put_row(board, columns, row, Partial::default());
        }
    }
    let cells =
        search.best[..size].iter().flat_map(|row| row[..size].iter().map(|&value| value.into()));
    Ok(Grid { shape, cells: cells.collect() })
}

/// The rows chosen so far, and the labels that their values have been given.
#[derive(Clone, Copy, Default)]
struct Partial {
    depth: usize,
    used_rows: u16,
    labels: [u8; 16],
    label_count: u8,
}

struct Search {
    side: usize,
    /// The rows chosen so far always equal the top of this.
    best: [Line; MAX_SIZE],
}

impl Search {
    fn put_row(
        &mut self,
        board: &[Line; MAX_SIZE],
        columns: &Line,
        row: usize,
        mut partial: Partial,
    ) {
        let (side, mut comparison) = (self.side, Ordering::Equal);
        for (best, &column) in self.best[partial.depth].iter_mut().zip(columns) {
            let value = usize::from(board[row][usize::from(column)]) % 16;
            if value != 0 && partial.labels[value] == 0 {
                partial.label_count += 1;
                partial.labels[value] = partial.label_count;
            }
            comparison = comparison.then(partial.labels[value].cmp(best));
            if comparison == Ordering::Greater {
                return;
            }
            *best = partial.labels[value];
        }
        partial.depth += 1;
        partial.used_rows |= 1 << row;
        if comparison == Ordering::Less {
            self.best[partial.depth..].fill([u8::MAX; MAX_SIZE]);
        }
        let band = row - row % side;
        let choices =
            if partial.depth.is_multiple_of(side) { 0..side * side } else { band..band + side };
        for next in choices {
            if partial.used_rows & 1 << next == 0
                && !has_twin_before(board, side, next, partial.used_rows)
            {
                self.put_row(board, columns, next, partial);
            }
        }
    }
}

/// Whether an unused equal row stands before `row` in its band, and so has been tried already.
fn has_twin_before(board: &[Line; MAX_SIZE], side: usize, row: usize, used_rows: u16) -> bool {
    (row - row % side..row).any(|other| used_rows & 1 << other == 0 && board[other] == board[row])
}
