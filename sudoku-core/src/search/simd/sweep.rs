//! Propagation in every lane at once, without a branch.
//!
//! A *triad* is the three cells that a box shares with a row or a column. Everything here is
//! inlined, so that it is compiled for the caller's CPU features and the indices are constants.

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

/// What a sweep gathers on its way.
#[derive(Clone, Copy)]
struct Summary<V> {
    /// The least mask seen, which is zero if some cell has no candidate.
    least: V,
    /// The digits that every box still has a place for.
    everywhere: V,
    /// For each diagonal of boxes, the sum of their solved digits. It grows when a cell is solved.
    progress: [V; 3],
}

struct Sweeper<'a, V> {
    cells: &'a mut [V; 81],
    /// The candidates of each triad.
    triads: [[Triads<V>; 3]; 3],
}

/// Sweeps twice. Most lanes need that many between two guesses, and so the fixed costs of a
/// round, transposing and choosing cells, are paid half as often.
#[inline(always)]
pub(super) fn propagate<V: Vector>(cells: &mut [V; 81]) -> Findings {
    let any = cells[0].splat(ANY_DIGIT);
    let mut sweeper = Sweeper { cells, triads: Triads::for_each_box(any) };
    // The boxes of the main diagonal are updated first, so nothing reads their old triads.
    three!(band => three!(stack => if band != stack {
        sweeper.triads[band][stack] = triads(load(sweeper.cells, band, stack));
    }));
    let before = sweeper.sweep(any).progress;
    let Summary { least, everywhere, progress } = sweeper.sweep(any);

    let dead = least.zero_lanes() | !(everywhere - any).zero_lanes();
    let late = progress[1] + progress[2];
    let solved = (progress[0] + late - any.splat(9 * ANY_DIGIT)).zero_lanes() & !dead;
    // If the last six boxes gained nothing, a guess pays better than another round without one.
    let stuck = (late - before[1] - before[2]).zero_lanes() & !dead & !solved;
    Findings { dead, solved, stuck }
}

impl<V: Vector> Sweeper<'_, V> {
    #[inline(always)]
    fn sweep(&mut self, any: V) -> Summary<V> {
        let mut summary = Summary { least: any, everywhere: any, progress: [any.splat(0); 3] };
        // Boxes on a diagonal do not see each other, so their updates overlap in the CPU.
        three!(diagonal => three!(band => self.update(band, diagonal, &mut summary)));
        summary
    }

    #[inline(always)]
    fn update(&mut self, band: usize, diagonal: usize, summary: &mut Summary<V>) {
        let stack = (band + diagonal) % 3;
        // Without this, the compiler tries to keep all nine boxes in registers, and spills far more.
        std::hint::black_box(&*self);
        let (left, right) =
            (self.triads[band][(stack + 1) % 3], self.triads[band][(stack + 2) % 3]);
        let (above, below) =
            (self.triads[(band + 1) % 3][stack], self.triads[(band + 2) % 3][stack]);
        let (rows, columns) =
            (allowed(left.rows, right.rows), allowed(above.columns, below.columns));

        let cells = load(self.cells, band, stack);
        let cells = three!(i => three!(j => cells[i][j] & rows[i] & columns[j]));
        let (cells, solved) = naked_singles(hidden_singles(cells));
        three!(i => three!(j => self.cells[index(band, stack, i, j)] = cells[i][j]));

        let triads = triads(cells);
        self.triads[band][stack] = triads;
        summary.least = summary.least.min(minimum(three!(i => minimum(cells[i]))));
        summary.everywhere = summary.everywhere & union(triads.rows);
        summary.progress[diagonal] = summary.progress[diagonal] + solved;
    }
}

/// Locked candidates: a digit can be in one line of this box only if the other two boxes can
/// take it in the other two lines.
#[inline(always)]
fn allowed<V: Vector>(a: [V; 3], b: [V; 3]) -> [V; 3] {
    three!(i => a[(i + 1) % 3] & b[(i + 2) % 3] | a[(i + 2) % 3] & b[(i + 1) % 3])
}

/// A cell that alone in its box can take a digit drops its others. After locked candidates, this
/// finds the hidden singles of rows and columns too.
#[inline(always)]
fn hidden_singles<V: Vector>(cells: BoxCells<V>) -> BoxCells<V> {
    let Triads { rows, columns } = triads(cells);
    let twice = majority(rows) | majority(columns);
    three!(i => three!(j => cells[i][j].without_unless_empty(twice)))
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
fn triads<V: Vector>(cells: BoxCells<V>) -> Triads<V> {
    Triads {
        rows: three!(i => union(cells[i])),
        columns: three!(j => union(three!(i => cells[i][j]))),
    }
}

#[inline(always)]
fn union<V: Vector>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

#[inline(always)]
fn majority<V: Vector>([a, b, c]: [V; 3]) -> V {
    a & b | c & (a | b)
}

#[inline(always)]
pub(super) fn minimum<V: Vector>([a, b, c]: [V; 3]) -> V {
    a.min(b).min(c)
}
