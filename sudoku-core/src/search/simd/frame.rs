//! One 9×9 board on its own: a mask of candidates for each cell.

use std::ops::{Deref, DerefMut};

use wide::{bytemuck, u16x32};

use crate::logic::PEERS;
use crate::model::Marks;
use crate::search::vector::{ANY_DIGIT, Block, Vector};

/// The blocks of eight cells that hold 81, and one more to make whole vectors.
pub(super) const BLOCKS: usize = 12;

pub(super) type Frame = [Block; BLOCKS];

/// A list of frames that each start on a cache line.
pub(super) struct Frames(Vec<[u16x32; BLOCKS / 4]>);

impl Frames {
    pub(super) const EMPTY: Self = Self(Vec::new());

    #[inline(always)]
    pub(super) fn grow_to(&mut self, len: usize) {
        if self.0.len() < len {
            self.0.resize(len, Default::default());
        }
    }
}

impl Deref for Frames {
    type Target = [Frame];

    #[inline(always)]
    fn deref(&self) -> &[Frame] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Frames {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Frame] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

#[inline(always)]
pub(super) fn of_values(values: &[u16; 81]) -> Frame {
    let mask = |value: u16| if value == 0 { ANY_DIGIT } else { (1 << (value & 15)) >> 1 };
    // The last block is written whole, or reading it back would wait for the store.
    let mut frame = [[mask(values[80]); 8]; BLOCKS];
    for (slot, &value) in frame.as_flattened_mut().iter_mut().zip(&values[..80]) {
        *slot = mask(value);
    }
    frame
}

/// Takes from the blank cells what their marks leave out.
#[inline(always)]
pub(super) fn restrict(frame: &mut Frame, marks: &Marks) {
    for (mask, &marked) in frame.as_flattened_mut().iter_mut().zip(marks.masks()) {
        *mask &= if mask.is_power_of_two() { ANY_DIGIT } else { marked as u16 };
    }
}

/// Turns the masks of a solved board into its values.
#[inline(always)]
pub(super) fn into_values<V: Vector>(proof: V, frame: &mut Frame) -> &[u16; 81] {
    let (mut masks, one) = (proof, proof.splat(1));
    for blocks in frame.chunks_exact_mut(V::LANES / 8) {
        masks.blocks_mut().copy_from_slice(blocks);
        // The bit of value n has n - 1 bits below it.
        blocks.copy_from_slice(((masks - one).count_bits() + one).blocks());
    }
    frame.as_flattened().first_chunk().expect("a frame holds 81 cells")
}

pub(super) fn candidate_count(frame: &Frame) -> u32 {
    frame.as_flattened()[..81].iter().map(|mask| mask.count_ones()).sum()
}

/// Makes a guess: `frame` keeps the candidates of the cell but the lowest, which `guessed` gets.
/// A digit that is placed leaves its peers at once, which saves a part of a sweep.
#[inline(always)]
pub(super) fn split(frame: &mut Frame, guessed: &mut Frame, cell: usize) {
    let (masks, guessed) = (frame.as_flattened_mut(), guessed.as_flattened_mut());
    let others = masks[cell] & masks[cell].wrapping_sub(1);
    let (digit, other_digit) =
        (masks[cell] ^ others, if others & others.wrapping_sub(1) == 0 { others } else { 0 });
    for ((mask, guessed), &is_peer) in masks.iter_mut().zip(&mut *guessed).zip(&PEER_MASKS[cell]) {
        *guessed = *mask & !(digit & is_peer as u16);
        *mask &= !(other_digit & is_peer as u16);
    }
    (masks[cell], guessed[cell]) = (others, digit);
}

/// For each cell, all ones at its peers.
static PEER_MASKS: [[i8; 8 * BLOCKS]; 81] = {
    let (mut peers, mut pair) = ([[0; 8 * BLOCKS]; 81], 0);
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        if PEERS[a] >> b & 1 == 1 {
            peers[a][b] = -1;
        }
        pair += 1;
    }
    peers
};
