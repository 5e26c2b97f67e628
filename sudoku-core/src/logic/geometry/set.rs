//! Sets of candidates.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::candidate::{CANDIDATES, Candidate};
use super::masks::table;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(align(16))]
pub(in crate::logic) struct CandidateSet([u64; 12]);

impl CandidateSet {
    pub(in crate::logic) const EMPTY: Self = Self([0; 12]);

    #[inline]
    pub(in crate::logic) const fn insert(&mut self, candidate: Candidate) {
        self.0[candidate.index() / 64] |= 1 << (candidate.index() % 64);
    }

    /// Adds the candidates of a cell, which may straddle two words.
    #[inline]
    pub(in crate::logic) fn insert_digits(&mut self, cell: usize, digits: u16) {
        let (word, shifted) = (cell * 9 / 64, u128::from(digits) << (cell * 9 % 64));
        self.0[word] |= shifted as u64;
        self.0[(word + 1).min(11)] |= (shifted >> 64) as u64;
    }

    #[inline]
    pub(in crate::logic) const fn remove(&mut self, candidate: Candidate) {
        self.0[candidate.index() / 64] &= !(1 << (candidate.index() % 64));
    }

    #[inline]
    pub(in crate::logic) fn contains(&self, candidate: Candidate) -> bool {
        self.0[candidate.index() / 64] >> (candidate.index() % 64) & 1 == 1
    }

    #[inline]
    pub(in crate::logic) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The members in ascending order.
    #[inline]
    pub(in crate::logic) fn iter(mut self) -> impl Iterator<Item = Candidate> + Clone {
        // Knowing which words have members saves a hard-to-predict branch for each.
        let mut words = (0..12).fold(0_u32, |words, at| words | u32::from(self.0[at] != 0) << at);
        std::iter::from_fn(move || {
            let at = words.trailing_zeros() as usize;
            let word = self.0.get_mut(at)?;
            let index = at * 64 + word.trailing_zeros() as usize;
            *word &= word.wrapping_sub(1);
            words ^= u32::from(*word == 0) << at;
            Some(Candidate::numbered(index))
        })
    }

    #[inline]
    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| operation(self.0[word], other.0[word])))
    }
}

impl BitAnd for CandidateSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl BitOr for CandidateSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl BitOrAssign for CandidateSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Sub for CandidateSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

impl Extend<Candidate> for CandidateSet {
    #[inline]
    fn extend<I: IntoIterator<Item = Candidate>>(&mut self, candidates: I) {
        candidates.into_iter().for_each(|candidate| self.insert(candidate));
    }
}

impl FromIterator<Candidate> for CandidateSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        let mut set = Self::EMPTY;
        set.extend(candidates);
        set
    }
}

impl Candidate {
    /// The other candidates of its groups: those that cannot be true with it.
    #[inline]
    pub(in crate::logic) fn rivals(self) -> &'static CandidateSet {
        &RIVALS[self.index()]
    }
}

static RIVALS: [CandidateSet; CANDIDATES] = table!(CandidateSet::EMPTY, |index| {
    let (mut rivals, mut member) = (CandidateSet::EMPTY, 0);
    while member < 4 * 9 {
        rivals.insert(Candidate::numbered(index).slots()[member / 9].0.at(member % 9));
        member += 1;
    }
    rivals.remove(Candidate::numbered(index));
    rivals
});
