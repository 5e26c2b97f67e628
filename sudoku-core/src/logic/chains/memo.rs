//! Results that depend only on a board's candidates. Many assumptions, at many steps, lead to the
//! same board.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasherDefault, Hasher};

use crate::logic::classic::board::Board;
use crate::logic::geometry::CandidateSet;
use crate::support::Limit;

/// A memo forgets everything when it holds this many results, which bounds its memory.
const CAPACITY: usize = 256;

pub(super) struct Memo<T>(HashMap<CandidateSet, T, BuildHasherDefault<QuickHasher>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<T> Memo<T> {
    /// The result for `board`, which `find` gives if it is not known.
    pub(super) fn get(
        &mut self,
        board: &Board,
        find: impl FnOnce() -> Result<T, Limit>,
    ) -> Result<&T, Limit> {
        if self.0.len() >= CAPACITY {
            self.0.clear();
        }
        Ok(match self.0.entry(*board.candidates()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(find()?),
        })
    }
}

/// A quick hash. The standard one resists attacks, at many times the cost.
#[derive(Default)]
pub(super) struct QuickHasher(u64);

impl Hasher for QuickHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.as_chunks().0.iter().for_each(|&word| self.write_u64(u64::from_ne_bytes(word)));
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
