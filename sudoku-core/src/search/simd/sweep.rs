//! Propagation in every lane at once, without a branch.
//!
//! A *triad* is the three cells that a box shares with a row or a column. Everything here is
//! inlined, so that it is compiled for the caller's CPU features and the indices are constants.

use std::hint::black_box;
use std::ops::Range;

use crate::search::vector::{ANY_DIGIT, Vector};

/// What a sweep found, one bit for each lane. A lane in none of these has made progress.
pub(super) struct Findings {
    pub(super) dead: u32,
    pub(super) solved: u32,
    pub(super) stuck: u32,
}

/// Evaluates `$body` for `$index` = 0, 1, 2. A closure could be left a call, without the features.
macro_rules! three {
    ($index:ident => $body:expr) => {
        [
            {
                let $index: usize = 0;
                $body
            },
            {
                let $index: usize = 1;
                $body
            },
            {
                let $index: usize = 2;
                $body
            },
        ]
    };
}
pub(super) use three;

type BoxCells<V> = [[V; 3]; 3];

/// A vector for each of a box's three row triads and three column triads.
#[derive(Clone, Copy)]
pub(super) struct Triads<V> {
    pub(super) rows: [V; 3],
    pub(super) columns: [V; 3],
}

impl<V: Vector> Triads<V> {
    #[inline(always)]
    pub(super) fn for_each_box(value: V) -> [[Self; 3]; 3] {
        [[Self { rows: [value; 3], columns: [value; 3] }; 3]; 3]
    }
}

struct Sweeper<'a, V> {
    cells: &'a mut [V; 81],
    /// The candidates of each triad.
    triads: [[Triads<V>; 3]; 3],
    /// The digits that each box has solved.
    solved: [[V; 3]; 3],
    /// The digits that every box has solved, or still has two places for.
    everywhere: V,
}

/// Sweeps twice. Most boards need that many between two guesses, and so they are moved into the
/// lanes half as often.
#[inline(always)]
pub(super) fn propagate<V: Vector>(cells: &mut [V; 81]) -> Findings {
    let any = cells[0].splat(ANY_DIGIT);
    let mut sweeper = Sweeper {
        cells,
        triads: Triads::for_each_box(any),
        solved: [[any; 3]; 3],
        everywhere: any,
    };
    // The boxes of the main diagonal are updated first, so nothing reads their old triads.
    three!(band => three!(stack => if band != stack {
        sweeper.triads[band][stack] = triads(load(sweeper.cells, band, stack));
    }));
    let mut before = any;
    for _ in rolled(2) {
        before = sweeper.solved_in(1) + sweeper.solved_in(2);
        // Boxes on a diagonal do not see each other, so their updates overlap in the CPU.
        for diagonal in rolled(3) {
            three!(band => sweeper.update(band, (band + diagonal) % 3));
        }
    }

    let is_whole = (any.without(sweeper.everywhere) | sweeper.repeated()).is_zero();
    let dead = (least_mask(sweeper.cells) & is_whole).zero_lanes();
    let late = sweeper.solved_in(1) + sweeper.solved_in(2);
    let solved = (sweeper.solved_in(0) + late - any.splat(9 * ANY_DIGIT)).zero_lanes() & !dead;
    // If the last six boxes gained nothing, a guess pays better than another round without one.
    let stuck = (late - before).zero_lanes() & !dead & !solved;
    Findings { dead, solved, stuck }
}

/// `0..count`, for a loop that the compiler must not unroll. The engine slows down by a tenth
/// when its code outgrows the CPU's instruction cache.
#[inline(always)]
pub(super) fn rolled(count: usize) -> Range<usize> {
    0..black_box(count).min(count)
}

/// Zero in the lanes where some cell has no candidate.
#[inline(always)]
fn least_mask<V: Vector>(cells: &[V; 81]) -> V {
    let mut least = [cells[0]; 3];
    for row in black_box(cells).as_chunks::<9>().0 {
        least = three!(i => least[i].min(minimum(three!(j => row[3 * i + j]))));
    }
    minimum(least)
}

impl<V: Vector> Sweeper<'_, V> {
    /// The sum of the solved digits of a diagonal of boxes. It grows when a cell is solved.
    #[inline(always)]
    fn solved_in(&self, diagonal: usize) -> V {
        sum(three!(band => self.solved[band][(band + diagonal) % 3]))
    }

    /// The digits that some box has solved twice.
    #[inline(always)]
    fn repeated(&self) -> V {
        let mut repeated = self.everywhere.splat(0);
        for (triads, solved) in self.triads.iter().zip(&self.solved) {
            repeated =
                repeated | union(three!(stack => solved[stack] & in_two_places(triads[stack])));
        }
        repeated
    }

    #[inline(always)]
    fn update(&mut self, band: usize, stack: usize) {
        // Without this, the compiler tries to keep all nine boxes in registers, and spills far more.
        black_box(&*self);
        let (left, right) =
            (self.triads[band][(stack + 1) % 3], self.triads[band][(stack + 2) % 3]);
        let (above, below) =
            (self.triads[(band + 1) % 3][stack], self.triads[(band + 2) % 3][stack]);
        let (rows, columns) =
            (allowed(left.rows, right.rows), allowed(above.columns, below.columns));

        let cells = load(self.cells, band, stack);
        let cells = three!(i => three!(j => cells[i][j] & rows[i] & columns[j]));
        let twice = in_two_places(triads(cells));
        // A cell that alone in its box can take a digit drops its others. After locked candidates,
        // this finds the hidden singles of rows and columns too.
        let cells = three!(i => three!(j => cells[i][j].without_unless_empty(twice)));
        let (cells, solved) = naked_singles(cells);
        three!(i => three!(j => self.cells[index(band, stack, i, j)] = cells[i][j]));

        self.triads[band][stack] = triads(cells);
        self.solved[band][stack] = solved;
        self.everywhere = self.everywhere & (twice | solved);
    }
}

/// Locked candidates: a digit can be in one line of this box only if the other two boxes can
/// take it in the other two lines.
#[inline(always)]
fn allowed<V: Vector>(a: [V; 3], b: [V; 3]) -> [V; 3] {
    three!(i => a[(i + 1) % 3] & b[(i + 2) % 3] | a[(i + 2) % 3] & b[(i + 1) % 3])
}

/// The digits that have two places or more in a box.
#[inline(always)]
fn in_two_places<V: Vector>(Triads { rows, columns }: Triads<V>) -> V {
    majority(rows) | majority(columns)
}

/// The digits of solved cells leave the other cells of the box. Also returns those digits.
#[inline(always)]
fn naked_singles<V: Vector>(cells: BoxCells<V>) -> (BoxCells<V>, V) {
    let singles = three!(i => three!(j => cells[i][j].if_single()));
    let solved = union(three!(i => union(singles[i])));
    (three!(i => three!(j => cells[i][j].without(solved) | singles[i][j])), solved)
}

#[inline(always)]
pub(super) fn index(band: usize, stack: usize, row: usize, column: usize) -> usize {
    (band * 3 + row) * 9 + stack * 3 + column
}

#[inline(always)]
fn load<V: Vector>(cells: &[V; 81], band: usize, stack: usize) -> BoxCells<V> {
    three!(i => three!(j => cells[index(band, stack, i, j)]))
}

#[inline(always)]
pub(super) fn triads<V: Vector>(cells: BoxCells<V>) -> Triads<V> {
    Triads {
        rows: three!(i => union(cells[i])),
        columns: three!(j => union(three!(i => cells[i][j]))),
    }
}

#[inline(always)]
pub(super) fn union<V: Vector>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

#[inline(always)]
pub(super) fn majority<V: Vector>([a, b, c]: [V; 3]) -> V {
    a & b | c & (a | b)
}

#[inline(always)]
pub(super) fn sum<V: Vector>([a, b, c]: [V; 3]) -> V {
    a + b + c
}

#[inline(always)]
pub(super) fn minimum<V: Vector>([a, b, c]: [V; 3]) -> V {
    a.min(b).min(c)
}
