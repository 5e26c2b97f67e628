//! Many 9×9 boards, one in each lane, and the two ways to look at them.
//!
//! ```text
//!            by cell: for sweeps                 by lane: for copying one board
//!            lane 0   1   2  ..  7               (each 8×8 tile is transposed)
//!   vector 0     a0  b0  c0  ..  h0                  a0  a1  a2  ..  a7
//!   vector 1     a1  b1  c1  ..  h1       <->        b0  b1  b2  ..  b7
//!     ..                                               ..
//!   vector 7     a7  b7  c7  ..  h7                  h0  h1  h2  ..  h7
//! ```
//!
//! `a1` is the mask of candidates of cell 1 of board `a`. Seen by cell, copying a board takes 81
//! scattered moves; seen by lane it takes 11, and one transposition serves all the lanes.

use crate::model::Marks;
use crate::search::vector::{ANY_DIGIT, Block, Vector};

const TILES: usize = 11;

/// One board on its own.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct Frame([Block; TILES]);

impl Frame {
    #[inline(always)]
    pub(super) fn of_values(values: &[u16; 81]) -> Self {
        let mask = |value: u16| if value == 0 { ANY_DIGIT } else { (1 << (value & 15)) >> 1 };
        // The last block is written whole, or reading it back would wait for the store.
        let mut frame = Self([[mask(values[80]); 8]; TILES]);
        for (slot, &value) in frame.slots().iter_mut().zip(&values[..80]) {
            *slot = mask(value);
        }
        frame
    }

    #[inline(always)]
    pub(super) fn slots(&mut self) -> &mut [u16] {
        self.0.as_flattened_mut()
    }
}

pub(super) struct Boards<V>([[V; 8]; TILES]);

impl<V: Vector> Boards<V> {
    #[inline(always)]
    pub(super) fn new(proof: V) -> Self {
        Self([[proof.splat(0); 8]; TILES])
    }

    /// Changes from one view to the other.
    #[inline(always)]
    pub(super) fn transpose(&mut self) {
        for tile in &mut self.0 {
            *tile = V::transpose(*tile);
        }
    }

    /// By cell: a vector for each cell in row-major order.
    #[inline(always)]
    pub(super) fn cells(&mut self) -> &mut [V; 81] {
        self.0.as_flattened_mut().first_chunk_mut().expect("11 tiles hold 81 cells")
    }

    /// By lane: copies a board out.
    #[inline(always)]
    pub(super) fn save(&self, lane: usize, frame: &mut Frame) {
        for (block, tile) in frame.0.iter_mut().zip(&self.0) {
            *block = tile[lane % 8].blocks()[lane % V::LANES / 8];
        }
    }

    /// By lane: the values of a solved board, which are kept in `room`.
    #[inline(always)]
    pub(super) fn values<'a>(&self, lane: usize, room: &'a mut Frame) -> &'a [u16; 81] {
        for (block, tile) in room.0.iter_mut().zip(&self.0) {
            let masks = tile[lane % 8];
            // The bit of value n has n - 1 bits below it.
            let one = masks.splat(1);
            *block = ((masks - one).count_bits() + one).blocks()[lane % V::LANES / 8];
        }
        room.slots().first_chunk().expect("11 tiles hold 81 cells")
    }

    /// By lane: takes from the blank cells what their marks leave out.
    #[inline(always)]
    pub(super) fn restrict(&mut self, lane: usize, marks: &Marks) {
        for (cell, &marked) in marks.masks().iter().enumerate() {
            let mask = self.mask(lane, cell);
            *mask &= if mask.is_power_of_two() { ANY_DIGIT } else { marked as u16 };
        }
    }

    /// By lane: copies a board in.
    #[inline(always)]
    pub(super) fn restore(&mut self, lane: usize, frame: &Frame) {
        for (block, tile) in frame.0.iter().zip(&mut self.0) {
            tile[lane % 8].blocks_mut()[lane % V::LANES / 8] = *block;
        }
    }

    /// By lane: the candidates of one cell.
    #[inline(always)]
    pub(super) fn mask(&mut self, lane: usize, cell: usize) -> &mut u16 {
        &mut self.0[cell / 8][lane % 8].blocks_mut()[lane % V::LANES / 8][cell % 8]
    }
}
