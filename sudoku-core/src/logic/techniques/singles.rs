//! A cell with one value left, and a value with one place left.

use crate::logic::deduction::{Cause, Pattern, Placement};
use crate::model::Candidates;
use crate::support::{Set, value_of};

/// The lowest missing value of a house with one blank. Unless `stops_at_clash`, it is placed even
/// if a peer holds it, and the caller decides what that means.
#[inline]
pub(in crate::logic) fn last_blank<const WORDS: usize>(
    board: &Candidates<WORDS>,
    house: usize,
    stops_at_clash: bool,
) -> Result<Option<Placement>, Cause> {
    if board.blanks_in(house) != 1 {
        return Ok(None);
    }
    let topology = board.topology();
    let blank = topology.cells(house).find(|&cell| board.is_blank(cell));
    let (Some(cell), Some(digit)) = (blank, board.missing_in(house).first()) else {
        return Ok(None);
    };
    let clashes = || topology.peers(cell).any(|peer| board.grid().cells[peer] == value_of(digit));
    if !board.of_blank(cell).contains(digit) && (stops_at_clash || !clashes()) {
        return Err(Cause::NoValue { cell });
    }
    Ok(Some(Placement { pattern: Pattern::LastBlank { house }, cell, digit }))
}

/// The value of a blank cell, if only one fits.
#[inline]
pub(in crate::logic) fn naked<const WORDS: usize>(
    board: &Candidates<WORDS>,
    cell: usize,
) -> Result<Option<Placement>, Cause> {
    let digits = board.of_blank(cell);
    if digits.has_several() {
        return Ok(None);
    }
    let digit = digits.first().ok_or(Cause::NoValue { cell })?;
    Ok(Some(Placement { pattern: Pattern::OnlyValue, cell, digit }))
}

/// The place of a digit that has at most one in the house.
#[inline]
pub(in crate::logic) fn hidden<const WORDS: usize>(
    board: &Candidates<WORDS>,
    house: usize,
    digit: usize,
) -> Result<Placement, Cause> {
    match board.topology().cells(house).find(|&cell| board.of(cell).contains(digit)) {
        Some(cell) => Ok(Placement { pattern: Pattern::OnlyPlace { house }, cell, digit }),
        None => Err(Cause::NoPlace { house: board.topology().house(house), digit }),
    }
}

/// For each house, the digits with at least one place and with at least two. Later placements
/// only make the counts too high, so one count serves a whole pass.
#[derive(Default)]
pub(in crate::logic) struct PlaceCounts<const WORDS: usize>(Vec<[Set<WORDS>; 2]>);

impl<const WORDS: usize> PlaceCounts<WORDS> {
    pub(in crate::logic) fn take(&mut self, board: &Candidates<WORDS>) {
        let topology = board.topology();
        self.0.clear();
        self.0.resize(topology.house_count(), [Set::EMPTY; 2]);
        for cell in board.blank_cells() {
            let digits = board.of_blank(cell);
            let count = |house: usize| {
                let [once, twice] = &mut self.0[house];
                *twice |= *once & digits;
                *once |= digits;
            };
            // Three houses make a loop that is unrolled.
            match topology.variant() {
                None => topology.main_houses(cell).into_iter().for_each(count),
                Some(_) => topology.houses(cell).for_each(count),
            }
        }
    }

    /// The digits that a house lacks, and has at most one place for.
    #[inline]
    pub(in crate::logic) fn scarce_in(
        &self,
        board: &Candidates<WORDS>,
        house: usize,
    ) -> Set<WORDS> {
        board.missing_in(house) - self.0[house][1]
    }
}
