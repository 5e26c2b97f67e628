//! Many 9×9 boards, one in each lane, and the way from their frames and back.
//!
//! ```text
//!               eight cells of each frame          a vector for each cell
//!                                                  lane 0   1   2  ..  7
//!   frame a     a0  a1  a2  ..  a7                     a0  b0  c0  ..  h0
//!   frame b     b0  b1  b2  ..  b7         <->         a1  b1  c1  ..  h1
//!     ..                                                 ..
//!   frame h     h0  h1  h2  ..  h7                     a7  b7  c7  ..  h7
//! ```
//!
//! `a1` is the mask of candidates of cell 1 of board `a`. A wider vector transposes several such
//! tiles side by side.

use std::cell::Cell;

use super::frame::{BLOCKS, Frame};
use crate::search::vector::{MAX_LANES, Vector};

const TILES: usize = 11;

pub(super) struct Boards<V>([[V; 8]; TILES]);

impl<V: Vector> Boards<V> {
    #[inline(always)]
    pub(super) fn new(proof: V) -> Self {
        Self([[proof; 8]; TILES])
    }

    /// A vector for each cell in row-major order.
    #[inline(always)]
    pub(super) fn cells(&mut self) -> &mut [V; 81] {
        self.0.as_flattened_mut().first_chunk_mut().expect("11 tiles hold 81 cells")
    }

    /// Gives each lane the frame with its index.
    #[inline(always)]
    pub(super) fn load(&mut self, frames: &[Frame], indices: &[u16]) {
        let sources = pick::<V, _>(frames, indices);
        for (tile, rows) in self.0.iter_mut().enumerate() {
            let mut gathered = *rows;
            for (row, vector) in gathered.iter_mut().enumerate() {
                for (group, block) in vector.blocks_mut().iter_mut().enumerate() {
                    *block = sources[8 * group + row][tile];
                }
            }
            *rows = V::transpose(gathered);
        }
    }

    /// The reverse. Lanes with the same index must have the same board.
    #[inline(always)]
    pub(super) fn store(&self, frames: &mut [Frame], indices: &[u16]) {
        let blocks = Cell::from_mut(frames.as_flattened_mut()).as_slice_of_cells();
        let targets = pick::<V, _>(blocks.as_chunks::<BLOCKS>().0, indices);
        for (tile, &cells) in self.0.iter().enumerate() {
            for (row, vector) in V::transpose(cells).iter().enumerate() {
                for (group, &block) in vector.blocks().iter().enumerate() {
                    targets[8 * group + row][tile].set(block);
                }
            }
        }
    }
}

/// The item of each lane.
#[inline(always)]
fn pick<'a, V: Vector, T>(items: &'a [T], indices: &[u16]) -> [&'a T; MAX_LANES] {
    let mut picked = [&items[0]; MAX_LANES];
    for (own, &index) in picked.iter_mut().zip(&indices[..V::LANES]) {
        *own = &items[usize::from(index)];
    }
    // Without this, the compiler works out every address again for each tile.
    std::hint::black_box(&mut picked);
    picked
}
