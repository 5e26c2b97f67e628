//! The vectors of 16-bit lanes that the 9×9 engine and the variant engine run on.

mod ops;
#[cfg(test)]
mod plain;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::LazyLock;

pub(super) use self::ops::{Block, MAX_LANES, Vector, each_lane, kernel};
#[cfg(test)]
pub(super) use self::plain::Plain;
#[cfg(target_arch = "x86_64")]
pub(super) use self::x86::{Avx2, Avx512};

/// All nine candidates of a cell of a 9×9.
pub(super) const ANY_DIGIT: u16 = 0x1FF;

/// The vector that every CPU has.
pub(super) const PORTABLE: wide::u16x8 = wide::u16x8::ZERO;

/// The most lanes that a vector may have. `SUDOKU_MAX_LANES` rules out the wider ones, to compare
/// them.
pub(super) fn max_lanes() -> usize {
    static MAX_LANES: LazyLock<Option<usize>> =
        LazyLock::new(|| std::env::var("SUDOKU_MAX_LANES").ok()?.parse().ok());
    MAX_LANES.unwrap_or(usize::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_every_value(proof: impl Vector) {
        for value in 0..=u16::MAX {
            let vector = proof.splat(value);
            let found = [vector.if_single(), vector.bit_length(), vector.low_bits()];
            let expected = [
                if value.is_power_of_two() { value } else { 0 },
                (u16::BITS - value.leading_zeros()) as u16,
                ((1_u32 << value.min(16)) - 1) as u16,
            ];
            assert_eq!(found.map(|vector| vector.blocks()[0][7]), expected, "{value}");
        }
    }

    #[test]
    fn the_bit_tricks_hold_for_every_value() {
        check_every_value(PORTABLE);
        #[cfg(target_arch = "x86_64")]
        Avx2::detect().into_iter().for_each(check_every_value);
    }
}
