//! The techniques that place values. Each makes one pass, and places all that it meets.

use super::step::{Cause, Pattern};
use super::technique::Technique;
use super::{Deducer, Stop};
use crate::support::Set;

impl<const WORDS: usize> Deducer<'_, '_, WORDS> {
    /// Places the lowest missing value even if it clashes: the caller decides what that means.
    pub(super) fn one_missing(&mut self) -> Result<(), Stop> {
        for house in 0..self.board.topology().house_count() {
            if self.board.blanks_in(house) != 1 {
                continue;
            }
            let blank = self.board.topology().cells(house).find(|&cell| self.board.is_blank(cell));
            if let (Some(cell), Some(digit)) = (blank, self.board.missing_in(house).first()) {
                if self.stops_at_clash && !self.board.of(cell).contains(digit) {
                    return Err(Stop::Contradiction(Cause::NoValue { cell }));
                }
                self.place(
                    Technique::OneMissing,
                    cell,
                    digit,
                    Pattern::LastBlank { house, cell, digit },
                )?;
            }
        }
        Ok(())
    }

    pub(super) fn naked_singles(&mut self) -> Result<(), Stop> {
        for index in 0..self.board.tidy() {
            let cell = self.board.open_cell(index);
            let digits = self.board.of_blank(cell);
            if !digits.has_several() {
                let digit = digits.first().ok_or(Stop::Contradiction(Cause::NoValue { cell }))?;
                self.place(
                    Technique::NakedSingle,
                    cell,
                    digit,
                    Pattern::OnlyValue { cell, digit },
                )?;
            }
        }
        Ok(())
    }

    pub(super) fn hidden_singles(&mut self) -> Result<(), Stop> {
        let houses = self.board.topology().house_count();
        self.sightings.clear();
        self.sightings.resize(houses, [Set::EMPTY; 2]);
        for index in 0..self.board.tidy() {
            let cell = self.board.open_cell(index);
            let digits = self.board.of_blank(cell);
            for house in self.board.topology().main_houses(cell) {
                let [once, twice] = &mut self.sightings[house];
                *twice |= *once & digits;
                *once |= digits;
            }
        }
        // Boxes first, where people look first. Placements only make the counts too high.
        for house in (houses / 3 * 2..houses).chain(0..houses / 3 * 2) {
            for digit in (self.board.missing_in(house) - self.sightings[house][1]).iter() {
                let place = self
                    .board
                    .topology()
                    .cells(house)
                    .find(|&cell| self.board.of(cell).contains(digit));
                let cell = place.ok_or(Stop::Contradiction(Cause::NoPlace { house, digit }))?;
                self.place(
                    Technique::HiddenSingle,
                    cell,
                    digit,
                    Pattern::OnlyPlace { house, cell, digit },
                )?;
            }
        }
        Ok(())
    }
}
