//! Finishes easy 9×9 puzzles by singles, one in each lane of a vector.
//!
//! Singles end in the same place in any order. So where they finish a puzzle, this gives what the
//! reasoner would, and the reasoner is left only the other puzzles.

use crate::logic::Technique;
use crate::model::{Batch, Shape};
use crate::search::vector::{self, ANY_DIGIT, MAX_LANES, Vector, kernel};

/// The cells are moved into and out of the lanes eight at a time. The last tile overlaps.
const TILE_STARTS: [usize; 11] = [0, 8, 16, 24, 32, 40, 48, 56, 64, 72, 73];

/// Hands `keep` the index and the solution of each ordinary 9×9 that singles finish: the naked
/// ones, and the hidden ones too if `hardest` reaches them.
pub(crate) fn finish_by_singles(
    puzzles: &Batch,
    hardest: Technique,
    keep: &mut dyn FnMut(usize, &[u16; 81]),
) {
    let (indices, boards): (Vec<usize>, Vec<&[u16; 81]>) = (puzzles.iter().enumerate())
        .filter(|(_, puzzle)| puzzle.shape() == Shape::CLASSIC)
        .filter_map(|(index, puzzle)| Some((index, puzzle.ordinary()?.grid().cells.first_chunk()?)))
        .unzip();
    fill_by_singles(&boards, hardest, &mut |at, cells, is_finished| {
        if is_finished {
            keep(indices[at], cells);
        }
    });
}

/// Is called with a board's index, the cells that singles reach, and whether those are a solution.
type Visit<'a> = &'a mut dyn FnMut(usize, &[u16; 81], bool);

/// Visits each board in order. Its cells mean nothing if it has no solution.
pub(crate) fn fill_by_singles(boards: &[&[u16; 81]], hardest: Technique, visit: Visit<'_>) {
    let uses_hidden = hardest >= Technique::HiddenSingle;
    #[cfg(target_arch = "x86_64")]
    match (vector::max_lanes(), vector::Avx512::detect(), vector::Avx2::detect()) {
        (32.., Some(proof), _) => return run(proof, boards, uses_hidden, visit),
        (16.., _, Some(proof)) => return run(proof, boards, uses_hidden, visit),
        _ => {}
    }
    run(vector::PORTABLE, boards, uses_hidden, visit);
}

fn run<V: Vector>(proof: V, boards: &[&[u16; 81]], uses_hidden: bool, visit: Visit<'_>) {
    let (mut cells, mut values) = ([proof; 81], [[0; 81]; MAX_LANES]);
    for (round, boards) in boards.chunks(V::LANES).enumerate() {
        kernel!(proof, load(boards, &mut cells));
        let finished = kernel!(proof, fill(&mut cells, uses_hidden));
        kernel!(proof, store(&cells, &mut values));
        for (lane, values) in values[..boards.len()].iter().enumerate() {
            visit(round * V::LANES + lane, values, finished >> lane & 1 == 1);
        }
    }
}

/// Gives each cell a vector of candidates. Spare lanes get an empty board.
#[inline(always)]
fn load<V: Vector>(boards: &[&[u16; 81]], cells: &mut [V; 81]) {
    let zero = cells[0].splat(0);
    let mut tiles = [[zero; 8]; TILE_STARTS.len()];
    for (lane, values) in boards.iter().enumerate() {
        for (tile, start) in tiles.iter_mut().zip(TILE_STARTS) {
            tile[lane % 8].blocks_mut()[lane % V::LANES / 8].copy_from_slice(&values[start..][..8]);
        }
    }
    for (tile, start) in tiles.into_iter().zip(TILE_STARTS) {
        for (cell, values) in cells[start..].iter_mut().zip(V::transpose(tile)) {
            let own_bit = (values.low_bits() + zero.splat(1)).shift_right(1);
            *cell = own_bit | values.is_zero() & zero.splat(ANY_DIGIT);
        }
    }
}

/// The values of each lane, with 0 for a cell that has several candidates.
#[inline(always)]
fn store<V: Vector>(cells: &[V; 81], boards: &mut [[u16; 81]; MAX_LANES]) {
    let one = cells[0].splat(1);
    for start in TILE_STARTS {
        let mut tile = [one; 8];
        for (values, &masks) in tile.iter_mut().zip(&cells[start..]) {
            *values = masks.if_single().gate((masks - one).count_bits() + one);
        }
        let tile = V::transpose(tile);
        for (lane, board) in boards[..V::LANES].iter_mut().enumerate() {
            board[start..][..8].copy_from_slice(&tile[lane % 8].blocks()[lane / 8]);
        }
    }
}

/// Sweeps until each lane is finished or stuck, and returns a bit for each that is finished.
#[inline(always)]
fn fill<V: Vector>(cells: &mut [V; 81], uses_hidden: bool) -> u32 {
    let (none, all) = (cells[0].splat(0), cells[0].splat(ANY_DIGIT));
    let ignored = if uses_hidden { none } else { all };
    loop {
        let mut sweep = Sweep { changed: none, placed: all, ignored };
        for corner in [0, 3, 6, 27, 30, 33, 54, 57, 60] {
            sweep.house(&mut cells[corner..], [0, 1, 2, 9, 10, 11, 18, 19, 20]);
        }
        for row in 0..9 {
            sweep.house(&mut cells[9 * row..], [0, 1, 2, 3, 4, 5, 6, 7, 8]);
        }
        for column in 0..9 {
            sweep.house(&mut cells[column..], [0, 9, 18, 27, 36, 45, 54, 63, 72]);
        }
        if sweep.changed.zero_lanes().count_ones() as usize == V::LANES {
            return (sweep.placed ^ all).zero_lanes();
        }
    }
}

struct Sweep<V> {
    changed: V,
    /// The digits that are alone in some cell of every house.
    placed: V,
    /// The digits whose hidden singles are not looked for.
    ignored: V,
}

impl<V: Vector> Sweep<V> {
    /// The naked and hidden singles of one house. A cell never gains a candidate.
    #[inline(always)]
    fn house(&mut self, cells: &mut [V], offsets: [usize; 9]) {
        let zero = self.changed.splat(0);
        let (mut placed, mut once, mut twice) = (zero, zero, self.ignored);
        for offset in offsets {
            placed = placed | cells[offset].if_single();
            twice = twice | once & cells[offset];
            once = once | cells[offset];
        }
        for offset in offsets {
            let old = cells[offset];
            let is_only_place = old.without(twice);
            let new = old.without(placed | is_only_place.gate(twice)) | old.if_single();
            self.changed = self.changed | old ^ new;
            cells[offset] = new;
        }
        self.placed = self.placed & placed;
    }
}
