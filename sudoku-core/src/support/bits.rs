//! Fixed-width sets of small numbers.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// A set of numbers below `64 * WORDS`.
///
/// Sets of cell values hold *digits*: a digit is a value less one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Set<const WORDS: usize>([u64; WORDS]);

/// Evaluates `$body` with the constant `$words` set to the narrowest width that holds `$size`.
macro_rules! with_set_width {
    ($size:expr, $words:ident => $body:expr) => {
        match $size {
            ..=64 => {
                const $words: usize = 1;
                $body
            }
            65..=128 => {
                const $words: usize = 2;
                $body
            }
            _ => {
                const $words: usize = 16;
                $body
            }
        }
    };
}
pub(crate) use with_set_width;

impl<const WORDS: usize> Set<WORDS> {
    pub(crate) const EMPTY: Self = Self([0; WORDS]);

    /// Every number below `end`.
    pub(crate) fn below(end: usize) -> Self {
        Self(std::array::from_fn(|word| match end.saturating_sub(word * 64) {
            64.. => u64::MAX,
            bits => (1 << bits) - 1,
        }))
    }

    /// The numbers whose bits are set in `mask`.
    pub(crate) fn of_mask(mask: u64) -> Self {
        Self(std::array::from_fn(|word| if word == 0 { mask } else { 0 }))
    }

    #[inline]
    pub(crate) fn only(number: usize) -> Self {
        let mut set = Self::EMPTY;
        set.insert(number);
        set
    }

    #[inline]
    pub(crate) fn insert(&mut self, number: usize) {
        self.0[number / 64 % WORDS] |= 1 << (number % 64);
    }

    #[inline]
    pub(crate) fn remove(&mut self, number: usize) {
        self.0[number / 64 % WORDS] &= !(1 << (number % 64));
    }

    #[inline]
    pub(crate) fn contains(&self, number: usize) -> bool {
        self.0[number / 64 % WORDS] >> (number % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(crate) fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.0[word].trailing_zeros() as usize)
    }

    /// Cheaper than `len`, since the baseline x86-64 has no instruction that counts bits.
    #[inline]
    pub(crate) fn has_several(&self) -> bool {
        !self.without_first().is_empty()
    }

    /// The member, if there is exactly one.
    #[inline]
    pub(crate) fn single(&self) -> Option<usize> {
        if self.has_several() { None } else { self.first() }
    }

    #[inline]
    fn without_first(mut self) -> Self {
        if let Some(word) = self.0.iter_mut().find(|word| WORDS == 1 || **word != 0) {
            *word &= word.wrapping_sub(1);
        }
        self
    }

    /// The members in ascending order.
    #[inline]
    pub(crate) fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            let first = self.first()?;
            self = self.without_first();
            Some(first)
        })
    }

    #[inline]
    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| operation(self.0[word], other.0[word])))
    }
}

impl<const WORDS: usize> BitAnd for Set<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl<const WORDS: usize> BitOr for Set<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl<const WORDS: usize> BitOrAssign for Set<WORDS> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> Sub for Set<WORDS> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

impl<const WORDS: usize> FromIterator<usize> for Set<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        let mut set = Self::EMPTY;
        numbers.into_iter().for_each(|number| set.insert(number));
        set
    }
}

/// The values of a mask, in ascending order. Bit 0 stands for the value 1.
#[inline]
pub(crate) fn values_in(mask: u32) -> impl Iterator<Item = u32> + Clone {
    Set::<1>::of_mask(mask.into()).iter().map(|digit| digit as u32 + 1)
}

#[inline]
pub(crate) fn digit_of(value: u16) -> usize {
    usize::from(value) - 1
}

#[inline]
pub(crate) fn value_of(digit: usize) -> u16 {
    digit as u16 + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_cross_word_boundaries() {
        let set: Set<2> = [0, 63, 64, 127].into_iter().collect();
        assert_eq!(set.iter().collect::<Vec<_>>(), [0, 63, 64, 127]);
        assert_eq!((set - Set::below(64)).first(), Some(64));
        assert_eq!((set - Set::below(65)).single(), Some(127));
        assert_eq!((set & (Set::below(65) - Set::only(0))).single(), None);
        assert_eq!(Set::<16>::below(1024).len(), 1024);
    }
}
