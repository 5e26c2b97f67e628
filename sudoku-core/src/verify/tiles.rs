//! Small grids laid side by side, so that a worker loads only the cells of its own houses and
//! checks sixteen grids with each instruction.

use std::ops::RangeInclusive;

use wide::{bytemuck, u8x16, u16x8};

use super::verdict::Verdict;
use crate::model::{House, Shape};

/// The number of grids in a tile.
const WIDTH: usize = 16;
/// The number of cells that are moved at a time.
const STEP: usize = 8;
/// A smaller grid is less than a step, and a larger one has too many pairs of cells to compare.
const SIZES: RangeInclusive<usize> = 4..=16;

pub(super) struct Tiles {
    shape: Shape,
    /// Tile after tile, a vector for each cell with its value in each of the tile's grids.
    cells: Vec<u8x16>,
}

impl Tiles {
    pub(super) fn of(shape: Shape, grids: &[&[u16]]) -> Option<Self> {
        if !SIZES.contains(&shape.size()) {
            return None;
        }
        let count = shape.cell_count();
        let mut cells = vec![u8x16::ZERO; grids.len().div_ceil(WIDTH) * count];
        for (tile, group) in cells.chunks_exact_mut(count).zip(grids.chunks(WIDTH)) {
            // The last tile is made up with repeats, and the last step overlaps the one before.
            let group = std::array::from_fn(|place| &group[place.min(group.len() - 1)][..count]);
            for first in (0..count - STEP).step_by(STEP).chain([count - STEP]) {
                tile[first..][..STEP].copy_from_slice(&side_by_side(&group, first));
            }
        }
        Some(Self { shape, cells })
    }

    /// The verdict on `houses` for each grid, and then for the repeats in the last tile.
    pub(super) fn check(&self, houses: &[House]) -> Vec<Verdict> {
        let cells: Vec<usize> =
            houses.iter().flat_map(|&house| self.shape.cells_of(house)).collect();
        let tiles = self.cells.chunks_exact(self.shape.cell_count());
        let verdicts = tiles.map(|tile| match self.shape.size() {
            // With the size a constant, the compiler unrolls the loops for the common case.
            9 => check_tile(tile, &cells, 9),
            size => check_tile(tile, &cells, size),
        });
        verdicts.collect::<Vec<_>>().into_flattened()
    }
}

/// A step of cells from `first`. Two grids share a 16-bit lane, so one transposition serves all.
#[inline(always)]
fn side_by_side(grids: &[&[u16]; WIDTH], first: usize) -> [u8x16; STEP] {
    let load = |grid: &[u16]| {
        u16x8::from(std::array::from_fn::<_, STEP, _>(|at| grid[first..][..STEP][at]))
    };
    let pairs = std::array::from_fn(|pair| {
        let (even, odd) = (load(grids[2 * pair]), load(grids[2 * pair + 1]));
        if cfg!(target_endian = "little") { even | odd << 8_u32 } else { even << 8_u32 | odd }
    });
    bytemuck::cast(u16x8::transpose(pairs))
}

/// `houses` lists the cells of one house after another.
#[inline(always)]
fn check_tile(tile: &[u8x16], houses: &[usize], size: usize) -> [Verdict; WIDTH] {
    let (mut least, mut repeats) = (u8x16::splat(u8::MAX), u8x16::ZERO);
    let mut values = [u8x16::ZERO; *SIZES.end()];
    for house in houses.chunks_exact(size) {
        for index in 0..size {
            let value = tile[house[index]];
            least = least.min(value);
            for &earlier in &values[..index] {
                repeats |= earlier.simd_eq(value);
            }
            values[index] = value;
        }
    }
    let worst = least.simd_eq(u8x16::ZERO) & u8x16::splat(2) | repeats & u8x16::splat(1);
    worst.to_array().map(|worst| match worst.min(2) {
        0 => Verdict::Valid,
        1 => Verdict::Invalid,
        _ => Verdict::Incomplete,
    })
}
