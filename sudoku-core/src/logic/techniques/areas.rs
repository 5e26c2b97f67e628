//! Innies, outies and leftovers. Each finder looks at one of those that the topology lists.

use itertools::Itertools;

use super::cages::remainder;
use crate::logic::deduction::{Elimination, Pattern};
use crate::model::{Candidates, Leftovers, Remainder};
use crate::support::{Set, digit_of, value_of};

/// The most blanks whose sum is worth working through.
const MAX_BLANKS: usize = 4;

pub(in crate::logic) fn innies<const WORDS: usize>(
    board: &Candidates<WORDS>,
    index: usize,
) -> Option<Elimination> {
    by_sum(board, &board.topology().areas().innies[index])
}

pub(in crate::logic) fn outies<const WORDS: usize>(
    board: &Candidates<WORDS>,
    index: usize,
) -> Option<Elimination> {
    by_sum(board, &board.topology().areas().outies[index])
}

/// The blanks lose the digits that they have in no way of making their sum.
fn by_sum<const WORDS: usize>(board: &Candidates<WORDS>, area: &Remainder) -> Option<Elimination> {
    if area.cells.iter().filter(|&&cell| board.is_blank(cell)).count() > MAX_BLANKS {
        return None;
    }
    let (blanks, Some(sum)) = remainder(board, &area.cells, area.sum) else { return None };
    let mut used = [Set::EMPTY; MAX_BLANKS];
    try_sums(board, &blanks, &mut Vec::new(), sum, &mut used);
    let unused = (blanks.iter().zip(used))
        .flat_map(|(&cell, used)| (board.of(cell) - used).iter().map(move |digit| (cell, digit)));
    Elimination::of(unused, || Pattern::Remainder {
        area: area.clone(),
        blanks: blanks.clone(),
        sum,
    })
}

/// Adds to `used` each way for `cells` to make `sum` more than the digits `chosen` so far.
fn try_sums<const WORDS: usize>(
    board: &Candidates<WORDS>,
    cells: &[usize],
    chosen: &mut Vec<usize>,
    sum: u32,
    used: &mut [Set<WORDS>],
) {
    let Some(&cell) = cells.get(chosen.len()) else {
        return used.iter_mut().zip(chosen).for_each(|(used, &mut digit)| used.insert(digit));
    };
    let is_last = chosen.len() + 1 == cells.len();
    for digit in board.of(cell).iter() {
        let Some(left) = sum.checked_sub(value_of(digit).into()) else { break };
        let repeats = |(&other, &own): (&usize, &usize)| {
            own == digit && board.topology().are_peers(cell, other)
        };
        if (left == 0) == is_last && !cells.iter().zip(&*chosen).any(repeats) {
            chosen.push(digit);
            try_sums(board, cells, chosen, left, used);
            chosen.pop();
        }
    }
}

/// One side of the leftovers loses the digits that the other has no room for.
pub(in crate::logic) fn leftovers<const WORDS: usize>(
    board: &Candidates<WORDS>,
    index: usize,
) -> Option<Elimination> {
    let Leftovers { lines, regions, sides: [a, b] } = &board.topology().areas().leftovers[index];
    [[a, b], [b, a]].into_iter().find_map(|[side, other]| {
        let possible = other.iter().fold(Set::EMPTY, |all, &cell| match board.grid().cells[cell] {
            0 => all | board.of(cell),
            value => all | Set::only(digit_of(value)),
        });
        let struck = (side.iter())
            .flat_map(|&cell| (board.of(cell) - possible).iter().map(move |digit| (cell, digit)));
        Elimination::of(struck.clone(), || {
            let sides = [side.clone(), other.clone()];
            let area = Leftovers { lines: lines.clone(), regions: regions.clone(), sides };
            Pattern::Leftovers {
                area,
                digits: struck.map(|(_, digit)| digit).sorted().dedup().collect(),
            }
        })
    })
}
