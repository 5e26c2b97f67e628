//! The least of all the puzzles equivalent to a given one.
//!
//! It is built a row at a time from the top, with and without transposition. Of all the ways to
//! place a row, only those that tie for the least go on to the next. Values are relabelled in order
//! of appearance, which is the least labelling.
//!
//! The order of the columns is decided as late as possible. A column is *free* while it is blank
//! in every row so far. Blanks sort first, so free columns stand at the start of their stack and
//! wholly free stacks at the start of the row, and their order makes no difference yet. The search
//! branches on a column only at its first clue.

use std::array::from_fn;

use crate::model::{Grid, Ordinary};
use crate::support::{Error, Set};

/// The least equivalent of a 4×4 or 9×9 in row-major order, with a blank lowest.
pub(crate) fn canonical(puzzle: Ordinary<'_>) -> Result<Grid, Error> {
    let (shape, cells) = (puzzle.grid().shape, puzzle.grid().cells);
    let cells = match (shape.box_height(), shape.box_width()) {
        (2, 2) => Search::<2, 4>::least(cells),
        (3, 3) => Search::<3, 9>::least(cells),
        _ => {
            let message = format!("only a 4×4 or a 9×9 has a canonical form, not a {shape}");
            return Err(Error::unsupported(message));
        }
    };
    Ok(Grid { shape, cells })
}

/// A row of a puzzle or of its transpose. Sets of rows and of columns are bits.
struct Row<const SIZE: usize> {
    values: [u8; SIZE],
    filled: u16,
    /// The equal rows before it in its band. Trying one of several equals is enough.
    earlier_twins: u16,
}

/// A transformation, as far as it has been decided.
#[derive(Clone, Copy)]
struct Partial<'a, const SIZE: usize> {
    rows: &'a [Row<SIZE>; SIZE],
    /// The row that is being placed, and the number of rows above it.
    row: u8,
    depth: u8,
    unused_rows: u16,
    /// The column at each position.
    columns: [u8; SIZE],
    /// The columns that are blank in all the rows above.
    free_columns: u16,
    labels: Labels,
}

/// Four bits for each value: its label, or 0 if it has none yet. A blank's is always 0.
#[derive(Clone, Copy, Default)]
struct Labels {
    by_value: u64,
    count: u8,
}

impl Labels {
    /// The label of `value`, which gets the next one if it has none.
    fn assign(&mut self, value: u8) -> u8 {
        let label = (self.by_value >> (4 * value) & 0xF) as u8;
        if label != 0 || value == 0 {
            return label;
        }
        self.count += 1;
        self.by_value |= u64::from(self.count) << (4 * value);
        self.count
    }
}

impl<const SIZE: usize> Partial<'_, SIZE> {
    fn value_at(&self, at: usize) -> u8 {
        self.rows[usize::from(self.row)].values[usize::from(self.columns[at])]
    }

    fn is_free(&self, at: usize) -> bool {
        self.free_columns >> self.columns[at] & 1 == 1
    }
}

/// The orders of the columns of a stack, each with the set of places that it changes.
const ORDERS: [([usize; 3], u8); 6] = [
    ([0, 1, 2], 0b000),
    ([1, 0, 2], 0b011),
    ([0, 2, 1], 0b110),
    ([2, 1, 0], 0b101),
    ([1, 2, 0], 0b111),
    ([2, 0, 1], 0b111),
];

/// The search on boards of `SIZE` rows, whose boxes have `SIDE`.
struct Search<'a, const SIDE: usize, const SIZE: usize> {
    /// The least cells so far. Those of each living transformation equal the start of them.
    best: [[u8; SIZE]; SIZE],
    /// The number of cells of `best` that count. Any value improves on the others.
    known: usize,
    /// The transformations that give the least of the row that is being placed.
    ties: Vec<Partial<'a, SIZE>>,
}

impl<'a, const SIDE: usize, const SIZE: usize> Search<'a, SIDE, SIZE> {
    const ALL: u16 = (1 << SIZE) - 1;
    /// A very regular grid has millions of ties, so this many are followed up at a time.
    const MAX_TIES: usize = 256;

    fn least(cells: &[u16]) -> Vec<u16> {
        let boards = [Self::rows(cells, SIZE, 1), Self::rows(cells, 1, SIZE)];
        let start = |rows| Partial {
            rows,
            row: 0,
            depth: 0,
            unused_rows: Self::ALL,
            columns: from_fn(|at| at as u8),
            free_columns: Self::ALL,
            labels: Labels::default(),
        };
        let mut search =
            Search::<SIDE, SIZE> { best: [[0; SIZE]; SIZE], known: 0, ties: Vec::new() };
        search.put_next_row(&boards.each_ref().map(start));
        search.best.as_flattened().iter().map(|&label| label.into()).collect()
    }

    /// The rows of the board whose cells are this far apart, downwards and across.
    fn rows(cells: &[u16], down: usize, across: usize) -> [Row<SIZE>; SIZE] {
        let values: [[u8; SIZE]; SIZE] =
            from_fn(|row| from_fn(|column| cells[row * down + column * across] as u8));
        from_fn(|row| Row {
            values: values[row],
            filled: (0..SIZE).map(|column| u16::from(values[row][column] != 0) << column).sum(),
            earlier_twins: (row - row % SIDE..row)
                .map(|other| u16::from(values[other] == values[row]) << other)
                .sum(),
        })
    }

    /// The band of a row, or the stack of a column.
    fn group_of(line: u8) -> u16 {
        ((1 << SIDE) - 1) << (line - line % SIDE as u8)
    }

    /// Tries each row that can come next: the rest of the last one's band, or else any.
    fn put_next_row(&mut self, parents: &[Partial<'a, SIZE>]) {
        for parent in parents {
            let is_new_band = usize::from(parent.depth) % SIDE == 0;
            let band = if is_new_band { Self::ALL } else { Self::group_of(parent.row) };
            for row in Set::<1>::of_mask((parent.unused_rows & band).into()).iter() {
                if parent.rows[row].earlier_twins & parent.unused_rows == 0 {
                    self.put_row(Partial { row: row as u8, ..*parent });
                }
                if self.ties.len() >= Self::MAX_TIES {
                    self.follow_ties();
                }
            }
        }
        self.follow_ties();
    }

    fn follow_ties(&mut self) {
        if !self.ties.is_empty() {
            let ties = std::mem::take(&mut self.ties);
            self.put_next_row(&ties);
        }
    }

    #[inline(always)]
    fn put_row(&mut self, mut partial: Partial<'a, SIZE>) {
        if partial.free_columns != 0 {
            self.put_stack(&partial, 0);
        } else if (0..SIZE).all(|at| self.admits(&mut partial, at)) {
            self.end_row(partial);
        }
    }

    /// Chooses the stack that starts at position `at`. Of the free ones, fewer clues sort first.
    fn put_stack(&mut self, partial: &Partial<'a, SIZE>, at: usize) {
        if !partial.is_free(at + SIDE - 1) || at + SIDE == SIZE {
            return self.put_columns(*partial, at);
        }
        let clues = |start| (start..start + SIDE).filter(|&at| partial.value_at(at) != 0).count();
        let free = (at..SIZE).step_by(SIDE).take_while(|start| partial.is_free(start + SIDE - 1));
        let fewest = free.clone().map(clues).min();
        for start in free.filter(|&start| Some(clues(start)) == fewest) {
            let mut chosen = *partial;
            (0..SIDE).for_each(|offset| chosen.columns.swap(at + offset, start + offset));
            self.put_columns(chosen, at);
            if fewest == Some(0) {
                // It stays free, so a later row can still choose another.
                break;
            }
        }
    }

    /// Orders the free columns of the stack at `at`: blanks first, then clues in any order.
    fn put_columns(&mut self, mut partial: Partial<'a, SIZE>, at: usize) {
        let (mut free, mut blanks) = (0, 0);
        while free < SIDE && partial.is_free(at + free) {
            if partial.value_at(at + free) == 0 {
                partial.columns.swap(at + blanks, at + free);
                blanks += 1;
            }
            free += 1;
        }
        let movable = (1 << free) - (1 << blanks);
        for (order, _) in ORDERS.iter().filter(|(_, moved)| moved & !movable == 0) {
            let mut chosen = partial;
            let is_admitted = (0..SIDE).all(|offset| {
                chosen.columns[at + offset] = partial.columns[at + order[offset]];
                self.admits(&mut chosen, at + offset)
            });
            match at + SIDE {
                _ if !is_admitted => {}
                next if next < SIZE => self.put_stack(&chosen, next),
                _ => self.end_row(chosen),
            }
        }
    }

    /// Labels the cell at position `at`, and tells whether it is as good as the best so far.
    #[inline(always)]
    fn admits(&mut self, partial: &mut Partial<'a, SIZE>, at: usize) -> bool {
        let (value, depth) = (partial.value_at(at), usize::from(partial.depth));
        let (label, best) = (partial.labels.assign(value), &mut self.best[depth][at]);
        if depth * SIZE + at >= self.known || label < *best {
            (*best, self.known) = (label, depth * SIZE + at + 1);
            self.ties.clear();
        }
        label == *best
    }

    fn end_row(&mut self, mut partial: Partial<'a, SIZE>) {
        partial.depth += 1;
        partial.unused_rows &= !(1 << partial.row);
        partial.free_columns &= !partial.rows[usize::from(partial.row)].filled;
        self.ties.push(partial);
    }
}
