//! What the sum of one cage says about its cells.

use std::collections::HashMap;

use itertools::Itertools;

use crate::logic::deduction::{Cause, Elimination, Pattern, Placement};
use crate::model::{Cage, Candidates};
use crate::support::{Set, value_of};

/// More than any cage of a 9×9 takes, and far more than a person would go through.
const MAX_TRIES: u32 = 20_000;

/// The blanks among `cells`, and what they must add up to if all the cells make `sum`.
pub(super) fn remainder<const WORDS: usize>(
    board: &Candidates<WORDS>,
    cells: &[usize],
    sum: u32,
) -> (Vec<usize>, Option<u32>) {
    let blanks = cells.iter().copied().filter(|&cell| board.is_blank(cell)).sorted();
    (blanks.collect(), sum.checked_sub(filled_sum(board, cells)))
}

fn filled_sum<const WORDS: usize>(board: &Candidates<WORDS>, cells: &[usize]) -> u32 {
    cells.iter().map(|&cell| u32::from(board.grid().cells[cell])).sum()
}

/// A full cage that has the wrong sum.
pub(in crate::logic) fn missed_sum<const WORDS: usize>(board: &Candidates<WORDS>) -> Option<Cause> {
    board.topology().cages().iter().find_map(|Cage { sum, cells }| {
        let (sum, is_full) = ((*sum)?, cells.iter().all(|&cell| !board.is_blank(cell)));
        (is_full && filled_sum(board, cells) != sum).then_some(Cause::NoSum { cage: cells[0], sum })
    })
}

/// The one blank of a cage takes what is left of the sum.
pub(in crate::logic) fn last_blank<const WORDS: usize>(
    board: &Candidates<WORDS>,
    cage: usize,
) -> Result<Option<Placement>, Cause> {
    let Cage { sum, cells } = &board.topology().cages()[cage];
    let blank = cells.iter().filter(|&&cell| board.is_blank(cell)).exactly_one();
    let (&Some(sum), Ok(&cell)) = (sum, blank) else { return Ok(None) };
    let left = sum.saturating_sub(filled_sum(board, cells));
    match board.of(cell).iter().find(|&digit| u32::from(value_of(digit)) == left) {
        Some(digit) => Ok(Some(Placement { pattern: Pattern::LastInCage { cage }, cell, digit })),
        None => Err(Cause::NoSum { cage: cells[0], sum }),
    }
}

/// A cell of a cage loses the digits that it has in no way of making the sum. And if every way
/// needs some digit, the cells that see all its places lose it.
pub(in crate::logic) fn combinations<const WORDS: usize>(
    board: &Candidates<WORDS>,
    cage: usize,
) -> Option<Elimination> {
    let Cage { sum, cells } = &board.topology().cages()[cage];
    let (blanks, Some(sum)) = remainder(board, cells, (*sum)?) else { return None };
    let candidates = blanks.iter().map(|&cell| board.of(cell)).collect_vec();
    let mut ways = Ways {
        used: vec![Set::EMPTY; blanks.len()],
        candidates: &candidates,
        combinations: Vec::new(),
        known: HashMap::new(),
        tries_left: MAX_TRIES,
    };
    ways.can_finish(0, 0, sum)?;
    let pattern = |needed| {
        let digits = |&mask: &u64| Set::<1>::of_mask(mask).iter().collect_vec();
        let combinations = ways.combinations.iter().map(digits).sorted().collect();
        Pattern::Combinations { cage, blanks: blanks.clone(), sum, combinations, needed }
    };

    let unused = (blanks.iter().zip(&ways.used))
        .flat_map(|(&cell, &used)| (board.of(cell) - used).iter().map(move |digit| (cell, digit)));
    Elimination::of(unused, || pattern(None)).or_else(|| {
        let needed = ways.combinations.iter().copied().reduce(|all, one| all & one)?;
        Set::<1>::of_mask(needed).iter().find_map(|digit| {
            let holds = |&cell: &usize| board.of(cell).contains(digit);
            let places = blanks.iter().copied().filter(holds).collect_vec();
            let struck = board.topology().common_peers(&places).filter(holds);
            let needed = || Some((digit, places.clone()));
            Elimination::of(struck.map(|cell| (cell, digit)), || pattern(needed()))
        })
    })
}

/// The ways to give cells different digits with a certain sum. Sets of digits are masks, since
/// boards with cages are small.
struct Ways<'a, const WORDS: usize> {
    candidates: &'a [Set<WORDS>],
    /// For each cell, the digits that it has in some way.
    used: Vec<Set<WORDS>>,
    combinations: Vec<u64>,
    /// For the digits of the first few cells, whether the others can follow.
    known: HashMap<u64, bool>,
    tries_left: u32,
}

impl<const WORDS: usize> Ways<'_, WORDS> {
    /// Whether the cells from `index` on can make `sum` without the digits `taken`. It is unknown
    /// if there is too much to try.
    fn can_finish(&mut self, index: usize, taken: u64, sum: u32) -> Option<bool> {
        self.tries_left = self.tries_left.checked_sub(1)?;
        let open = *self.candidates.get(index)? - Set::of_mask(taken);
        if index + 1 == self.candidates.len() {
            let digit = (sum as usize).wrapping_sub(1);
            let fits = digit < 64 && open.contains(digit);
            if fits {
                self.used[index].insert(digit);
                if !self.combinations.contains(&(taken | 1 << digit)) {
                    self.combinations.push(taken | 1 << digit);
                }
            }
            return Some(fits);
        }
        // Near either end, trying again is quicker than remembering.
        let is_remembered = index >= 2 && index + 3 <= self.candidates.len();
        if is_remembered && let Some(&known) = self.known.get(&taken) {
            return Some(known);
        }
        let mut can_finish = false;
        for digit in open.iter() {
            let Some(left) = sum.checked_sub(value_of(digit).into()) else { break };
            if self.can_finish(index + 1, taken | 1 << digit, left)? {
                self.used[index].insert(digit);
                can_finish = true;
            }
        }
        if is_remembered {
            self.known.insert(taken, can_finish);
        }
        Some(can_finish)
    }
}
