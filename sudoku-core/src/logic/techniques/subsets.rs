//! Naked and hidden subsets, and fish. All are one idea: when `n` things have only `n` places
//! among them, nothing else can have those places.

use itertools::Itertools;

use crate::logic::deduction::{Elimination, Pattern, Subset};
use crate::model::Candidates;
use crate::support::Set;

/// A thing, and its places.
type Member<const WORDS: usize> = (usize, Set<WORDS>);

const LARGEST: usize = 4;

/// `count` cells of a house hold only `count` digits, so its other cells lose those.
pub(in crate::logic) fn naked<const WORDS: usize>(
    board: &Candidates<WORDS>,
    house: usize,
    count: usize,
) -> Option<Elimination> {
    if board.blanks_in(house) <= count {
        return None;
    }
    let marks = board.topology().cells(house).map(|cell| (cell, board.of(cell)));
    let members = marks
        .clone()
        .filter(|(_, digits)| digits.has_several() && digits.len() <= count)
        .collect_vec();
    find_subset(&members, count, &|cells, digits| {
        let others = marks.clone().filter(|(cell, _)| !cells.contains(cell));
        let struck =
            others.flat_map(|(cell, own)| (own & digits).iter().map(move |digit| (cell, digit)));
        Elimination::of(struck, || {
            Pattern::Naked(Subset { house, digits: digits.iter().collect(), cells: cells.to_vec() })
        })
    })
}

/// `count` digits fit only `count` cells of a house, so those cells lose their other digits.
pub(in crate::logic) fn hidden<const WORDS: usize>(
    board: &Candidates<WORDS>,
    house: usize,
    count: usize,
) -> Option<Elimination> {
    // Otherwise the house's other blanks are a naked subset no larger, which is tried first.
    if board.blanks_in(house) <= 2 * count {
        return None;
    }
    find_subset(&scarce_digits(board, house, count), count, &|digits, positions| {
        let cells = positions.iter().map(|position| board.topology().cell(house, position));
        let kept: Set<WORDS> = digits.iter().copied().collect();
        let struck = cells
            .clone()
            .flat_map(|cell| (board.of(cell) - kept).iter().map(move |digit| (cell, digit)));
        Elimination::of(struck, || {
            Pattern::Hidden(Subset { house, digits: digits.to_vec(), cells: cells.collect() })
        })
    })
}

/// In `count` rows a digit fits only `count` columns, so the other rows lose it there; or the
/// same with rows and columns exchanged.
pub(in crate::logic) fn fish<const WORDS: usize>(
    board: &Candidates<WORDS>,
    count: usize,
) -> Option<Elimination> {
    let (size, topology) = (board.shape().size(), board.topology());
    [(0, size), (size, 0)].into_iter().find_map(|(first_base, first_cover)| {
        let mut lines_by_digit = vec![Vec::new(); size];
        for line in first_base..first_base + size {
            for (digit, positions) in scarce_digits(board, line, count) {
                lines_by_digit[digit].push((line, positions));
            }
        }
        lines_by_digit.iter().enumerate().find_map(|(digit, lines)| {
            find_subset(lines, count, &|base, positions| {
                let cover = positions.iter().map(|position| first_cover + position);
                let is_outside = |&cell: &usize| {
                    topology.main_houses(cell).iter().all(|house| !base.contains(house))
                };
                let cells = cover.clone().flat_map(|line| topology.cells(line));
                let struck =
                    cells.filter(|&cell| board.of(cell).contains(digit)).filter(is_outside);
                Elimination::of(struck.map(|cell| (cell, digit)), || Pattern::Fish {
                    digit,
                    base: base.to_vec(),
                    cover: cover.collect(),
                })
            })
        })
    })
}

/// The digits with two to `most` places in a house, and the positions of those places.
pub(super) fn scarce_digits<const WORDS: usize>(
    board: &Candidates<WORDS>,
    house: usize,
    most: usize,
) -> Vec<Member<WORDS>> {
    let marks = board.topology().cells(house).map(|cell| board.of(cell));
    // `more_than[n]` has the digits with more than `n` places.
    let mut more_than = [Set::EMPTY; LARGEST + 1];
    for digits in marks.clone() {
        for count in (1..=LARGEST).rev() {
            more_than[count] |= more_than[count - 1] & digits;
        }
        more_than[0] |= digits;
    }
    let places = |digit| marks.clone().positions(move |digits| digits.contains(digit)).collect();
    (more_than[1] - more_than[most]).iter().map(|digit| (digit, places(digit))).collect()
}

/// Offers `conclude` each choice of `count` members that have `count` places among them.
fn find_subset<const WORDS: usize>(
    members: &[Member<WORDS>],
    count: usize,
    conclude: &dyn Fn(&[usize], Set<WORDS>) -> Option<Elimination>,
) -> Option<Elimination> {
    fn extend<const WORDS: usize>(
        members: &[Member<WORDS>],
        chosen: &mut [usize],
        depth: usize,
        places: Set<WORDS>,
        conclude: &dyn Fn(&[usize], Set<WORDS>) -> Option<Elimination>,
    ) -> Option<Elimination> {
        if depth == chosen.len() {
            return conclude(chosen, places);
        }
        (0..(members.len() + depth + 1).saturating_sub(chosen.len())).find_map(|index| {
            let (member, own) = members[index];
            chosen[depth] = member;
            let places = places | own;
            if places.len() > chosen.len() {
                return None;
            }
            extend(&members[index + 1..], chosen, depth + 1, places, conclude)
        })
    }
    extend(members, &mut [0; LARGEST][..count], 0, Set::EMPTY, conclude)
}
