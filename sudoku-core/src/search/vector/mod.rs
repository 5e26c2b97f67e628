//! The vectors of 16-bit lanes that the 9×9 engine and the variant engine run on.

mod ops;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::LazyLock;

pub(super) use self::ops::{Block, MAX_LANES, Vector, each_lane, kernel};
#[cfg(target_arch = "x86_64")]
pub(super) use self::x86::{Avx2, Avx512};

/// The vector that every CPU has.
pub(super) const PORTABLE: wide::u16x8 = wide::u16x8::ZERO;

/// The most lanes that a vector may have. `SUDOKU_MAX_LANES` rules out the wider ones, to compare
/// them.
pub(super) fn max_lanes() -> usize {
    static MAX_LANES: LazyLock<Option<usize>> =
        LazyLock::new(|| std::env::var("SUDOKU_MAX_LANES").ok()?.parse().ok());
    MAX_LANES.unwrap_or(usize::MAX)
}
