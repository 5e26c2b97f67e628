//! Singles, and the "direct" steps, in which a pattern leaves a hidden single.

use super::board::Board;
use super::changes::Changes;
use super::formations::{self, Formation};
use crate::logic::deduction::{Deduction, Pattern, Placement};
use crate::logic::geometry::{
    BOXES, Candidate, Group, bits, cell_at, cells_in, count, is_single, with_at_most,
};
use crate::logic::technique::Technique;

fn placement(candidate: Candidate, pattern: Pattern) -> Placement {
    Placement { pattern, cell: candidate.cell(), digit: candidate.digit() }
}

pub(in crate::logic) fn last_blank(board: &Board, changes: Changes) -> Option<Deduction> {
    let house = changes.houses().find(|&house| is_single(board.blanks(house)))?;
    let cell = cell_at(house, bits(board.blanks(house)).next()?);
    let candidate = board.members(Group::of_cell(cell)).next()?;
    Some(placement(candidate, Pattern::LastBlank { house }).by(Technique::OneMissing).rated(0))
}

pub(in crate::logic) fn hidden(board: &Board, changes: Changes) -> Option<Deduction> {
    let singles = |places| with_at_most(&places, 0, 1) & !with_at_most(&places, 0, 0);
    let first_single = |house| Some((house, bits(singles(board.places(house))).next()?));
    let (house, digit) = changes.houses().find_map(first_single)?;
    let group = Group::of_house(house, digit);
    let found = placement(group.first(board.mask(group)), Pattern::OnlyPlace { house });
    Some(found.by(Technique::HiddenSingle).rated(if house >= BOXES { 0 } else { 3 }))
}

pub(in crate::logic) fn naked(board: &Board, _: Changes) -> Option<Deduction> {
    let cell = cells_in(board.cells_with_counts(1, 1)).next()?;
    let candidate = Group::of_cell(cell).first(board.digits(cell));
    Some(placement(candidate, Pattern::OnlyValue).by(Technique::NakedSingle).rated(0))
}

/// Pointing or claiming that leaves one place in another house of the base's kind.
pub(in crate::logic) fn direct_locked(board: &Board, changes: Changes) -> Option<Deduction> {
    formations::locked(board, changes.in_any_house(), &mut |formation| {
        let Formation::Fish { digit, base, .. } = formation else { return None };
        let first = base.trailing_zeros() as usize / 9 * 9;
        let technique =
            if first == BOXES { Technique::DirectPointing } else { Technique::DirectClaiming };
        let groups = (first..first + 9).map(|house| Group::of_house(house, digit.into()));
        direct(board, formation, groups, technique)
    })
}

/// A hidden set that leaves one place in its house for another digit.
pub(in crate::logic) fn direct_hidden<const SIZE: usize>(
    board: &Board,
    changes: Changes,
) -> Option<Deduction> {
    let technique =
        if SIZE == 2 { Technique::DirectHiddenPair } else { Technique::DirectHiddenTriple };
    changes.houses().filter(|&house| count(board.blanks(house)) > SIZE).find_map(|house| {
        formations::hidden_in::<SIZE, _>(board, house, &mut |formation| {
            direct(board, formation, (0..9).map(|digit| Group::of_house(house, digit)), technique)
        })
    })
}

/// The first of `groups` in which the formation leaves one of several places.
fn direct(
    board: &Board,
    formation: Formation,
    mut groups: impl Iterator<Item = Group>,
    technique: Technique,
) -> Option<Deduction> {
    let removals = formation.removals(board);
    groups.find_map(|group| {
        let mut left = board.members(group).filter(|&place| !removals.contains(place));
        let (place, house) = (left.next()?, group.house()?);
        (left.next().is_none() && !is_single(board.mask(group))).then(|| {
            let pattern = Pattern::Direct { first: Box::new(formation.pattern()), house };
            placement(place, pattern).by(technique).rated(0)
        })
    })
}
