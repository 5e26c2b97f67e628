//! The least of all the puzzles equivalent to a given one.
//!
//! For each order of the columns, with and without transposition, a branch-and-bound search
//! picks the rows from the top. Values are relabelled in order of appearance, which is the
//! least labelling. Most column orders are never tried, since they lose on the first row.

use std::array::from_fn;
use std::sync::{LazyLock, OnceLock};

use itertools::Itertools;

use crate::model::{Grid, GridView, Ordinary, PuzzleView, clashes};
use crate::support::Error;

const MAX_SIZE: usize = 9;
type Line = [u8; MAX_SIZE];

/// The column orders of one size of board.
struct Orders {
    all: Vec<Line>,
    /// For each set of filled columns: the least pattern of filled cells that an order can make
    /// of it, and the orders that do.
    best_by_pattern: Vec<LazyBest>,
}

type LazyBest = OnceLock<(u16, Vec<Line>)>;

impl Orders {
    fn new(side: usize) -> Self {
        let orders = || (0..side).permutations(side);
        let within_stacks = (0..side).map(|_| orders()).multi_cartesian_product();
        let all =
            orders().cartesian_product(within_stacks.collect_vec()).map(|(stacks, within)| {
                let column = |at: usize| stacks[at / side] * side + within[at / side][at % side];
                from_fn(|at| if at < side * side { column(at) as u8 } else { at as u8 })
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
pub fn canonical(puzzle: Ordinary<'_>) -> Result<Grid, Error> {
    static ORDERS: [LazyLock<Orders>; 2] =
        [LazyLock::new(|| Orders::new(2)), LazyLock::new(|| Orders::new(3))];
    let puzzle = puzzle.grid();
    let (shape, size) = (puzzle.shape, puzzle.shape.size());
    let side @ (2 | 3) = shape.box_height() * usize::from(shape.box_height() == shape.box_width())
    else {
        return Err(Error::unsupported(format!(
            "only a 4×4 or a 9×9 has a canonical form, not a {shape}"
        )));
    };
    let orders = &ORDERS[side - 2];
    let boards = [false, true].map(|is_transposed| Board::new(puzzle, is_transposed));
    let rows = || boards.iter().flat_map(|board| (0..size).map(move |row| (board, row)));

    // Once relabelled, a row is told by its pattern alone, unless it repeats a value.
    let has_repeats = clashes(PuzzleView::bare(puzzle)).next().is_some();
    let least_pattern = rows().map(|(board, row)| orders.best_for(&board.rows[row]).0).min();
    let mut search = Search { size, best: [[u8::MAX; MAX_SIZE]; MAX_SIZE] };
    for (board, row) in rows().filter(|&(board, row)| board.earlier_twins[row] == 0) {
        let (pattern, best_orders) = orders.best_for(&board.rows[row]);
        let worth_trying = match has_repeats {
            true => &orders.all[..],
            false if Some(*pattern) == least_pattern => best_orders,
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

/// A puzzle or its transpose. A 4×4 is padded with blanks. Sets of rows are bits.
struct Board {
    rows: [Line; MAX_SIZE],
    bands: [u16; MAX_SIZE],
    /// The equal rows before each row in its band. Trying one of several equals is enough.
    earlier_twins: [u16; MAX_SIZE],
}

impl Board {
    fn new(puzzle: GridView<'_>, is_transposed: bool) -> Self {
        let (size, side) = (puzzle.shape.size(), puzzle.shape.box_height());
        let mut rows = [[0; MAX_SIZE]; MAX_SIZE];
        for (cell, &value) in puzzle.cells.iter().enumerate() {
            let (row, column) =
                if is_transposed { (cell % size, cell / size) } else { (cell / size, cell % size) };
            rows[row][column] = value as u8;
        }
        let twins =
            |row: usize| (row - row % side..row).filter(move |&other| rows[other] == rows[row]);
        Self {
            rows,
            bands: from_fn(|row| ((1 << side) - 1) << (row - row % side)),
            earlier_twins: from_fn(|row| twins(row).map(|twin| 1 << twin).sum()),
        }
    }
}

/// The rows chosen so far, and the labels that their values have been given.
#[derive(Clone, Copy, Default)]
struct Partial {
    depth: usize,
    used_rows: u16,
    /// Four bits for each value: its label, or 0 if it has none yet.
    labels: u64,
    label_count: u64,
}

struct Search {
    size: usize,
    /// The rows chosen so far always equal the top of this.
    best: [Line; MAX_SIZE],
}

impl Search {
    /// Most rows lose within a cell or two, so this part is inlined and `go_deeper` is not.
    #[inline(always)]
    fn put_row(&mut self, board: &Board, columns: &Line, row: usize, mut partial: Partial) {
        let mut is_less = false;
        for (best, &column) in self.best[partial.depth].iter_mut().zip(columns) {
            let value = board.rows[row][usize::from(column)];
            if value != 0 && partial.labels >> (4 * value) & 0xF == 0 {
                partial.label_count += 1;
                partial.labels |= partial.label_count << (4 * value);
            }
            let label = (partial.labels >> (4 * value) & 0xF) as u8;
            if label > *best && !is_less {
                return;
            }
            is_less |= label < *best;
            *best = label;
        }
        partial.depth += 1;
        partial.used_rows |= 1 << row;
        if is_less {
            self.best[partial.depth..].fill([u8::MAX; MAX_SIZE]);
        }
        self.go_deeper(board, columns, row, partial);
    }

    /// Tries each row that can follow `last`: the rest of its band, or else any unused row.
    fn go_deeper(&mut self, board: &Board, columns: &Line, last: usize, partial: Partial) {
        let unused = !partial.used_rows & ((1 << self.size) - 1);
        let mut choices =
            Some(unused & board.bands[last]).filter(|&rest| rest != 0).unwrap_or(unused);
        while choices != 0 {
            let next = choices.trailing_zeros() as usize;
            choices &= choices - 1;
            if board.earlier_twins[next] & unused == 0 {
                self.put_row(board, columns, next, partial);
            }
        }
    }
}
