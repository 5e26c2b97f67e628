//! The techniques of the grades on the 9×9 board, for runs that report no steps.
//!
//! It ends where the general finders do, and needs the same hardest technique. It cannot say why
//! a puzzle has no solution, so those finders take over on such puzzles.

use super::board::Board;
use super::changes::Changes;
use super::formations::{self, Formation};
use super::wings::wing;
use crate::logic::deduction::Deduction;
use crate::logic::geometry::{
    ALL_NINE, Candidate, CandidateSet, Group, cell_at, cells_in, count, houses_of, is_single,
};
use crate::logic::profile::GRADES;
use crate::logic::technique::Technique;
use crate::model::PuzzleView;
use crate::support::value_of;

/// Where the techniques have ended, without a contradiction.
pub(in crate::logic) struct Graded {
    /// A cell that is filled may have its digit left as a candidate.
    pub(in crate::logic) board: Board,
    pub(in crate::logic) cells: [u16; 81],
    pub(in crate::logic) hardest: Option<Technique>,
}

impl Graded {
    /// Applies every technique up to `limit`, which is at least hidden singles.
    pub(in crate::logic) fn of(puzzle: PuzzleView<'_>, limit: Technique) -> Option<Self> {
        let mut filled = Self {
            board: Board::new(puzzle),
            cells: *puzzle.grid.cells.first_chunk()?,
            hardest: None,
        };
        filled.place_naked_singles()?;
        if !filled.is_consistent() {
            return None;
        }
        let mut struck = filled.struck_by_hidden_singles();
        if !struck.is_empty() {
            filled.hardest = Some(Technique::HiddenSingle);
        }
        let mut unseen = [Changes::default(); GRADES.len()];
        loop {
            filled.board.strike_with_singles(struck).then_some(())?;
            let (changes, board) = (filled.board.take_changes(), &filled.board);
            if board.cells_with_counts(2, 9) == 0 {
                break;
            }
            unseen.iter_mut().for_each(|unseen| unseen.add(changes));
            let mut techniques = (GRADES.into_iter().zip(&mut unseen))
                .take_while(|&(technique, _)| technique <= limit);
            let found = techniques.find_map(|(technique, unseen)| {
                Some((technique, struck_by(technique, board, std::mem::take(unseen))?))
            });
            let Some((technique, removals)) = found else { break };
            (filled.hardest, struck) = (filled.hardest.max(Some(technique)), removals);
        }
        for (cell, value) in filled.cells.iter_mut().enumerate() {
            let digits = filled.board.digits(cell);
            *value |= value_of(digits.trailing_zeros() as usize) * u16::from(is_single(digits));
        }
        Some(filled)
    }

    /// They count as naked singles only once no house has a last blank.
    fn place_naked_singles(&mut self) -> Option<()> {
        while let Some(house) = (0..27).find(|&house| is_single(self.board.blanks(house))) {
            let position = self.board.blanks(house).trailing_zeros() as usize;
            self.place(cell_at(house, position), Technique::OneMissing)?;
        }
        while let cells @ 1.. = self.board.cells_with_counts(1, 1) {
            cells_in(cells).try_for_each(|cell| self.place(cell, Technique::NakedSingle))?;
        }
        Some(())
    }

    fn place(&mut self, cell: usize, technique: Technique) -> Option<()> {
        let candidate = self.board.members(Group::of_cell(cell)).next()?;
        self.board.place(candidate);
        (self.cells[cell], self.hardest) = (value_of(candidate.digit()), Some(technique));
        Some(())
    }

    /// Whether no house repeats a digit or has no place for one, and no blank is without any.
    fn is_consistent(&self) -> bool {
        let (mut held, mut open, mut has_digits) = ([0; 27], [0; 27], true);
        for (cell, &value) in self.cells.iter().enumerate() {
            has_digits &= value | self.board.digits(cell) != 0;
            for house in houses_of(cell) {
                held[house] |= 1 << value >> 1;
                open[house] |= self.board.digits(cell);
            }
        }
        let is_sound = |house: usize| {
            held[house] | open[house] == ALL_NINE
                && count(held[house]) + count(self.board.blanks(house)) == 9
        };
        has_digits && (0..27).all(is_sound)
    }

    fn struck_by_hidden_singles(&self) -> CandidateSet {
        let singles = Group::all().filter(|&group| is_single(self.board.mask(group)));
        let rivals = singles.map(|group| *group.first(self.board.mask(group)).rivals());
        rivals.fold(CandidateSet::EMPTY, |all, rivals| all | rivals) & *self.board.candidates()
    }
}

/// What a technique strikes out, if anything.
#[inline]
fn struck_by(technique: Technique, board: &Board, changes: Changes) -> Option<CandidateSet> {
    let mut struck = None;
    let collect = &mut |formation: Formation| {
        *struck.get_or_insert_default() |= formation.removals(board);
        None::<()>
    };
    let removals = |found: Deduction| {
        found.struck.iter().map(|&(cell, digit)| Candidate::new(cell, digit)).collect()
    };
    match technique {
        Technique::Pointing => formations::locked(board, changes.in_boxes(), collect),
        Technique::Claiming => formations::locked(board, changes.in_lines(), collect),
        Technique::NakedPair => formations::naked::<2, _>(board, changes, collect),
        Technique::HiddenPair => formations::hidden::<2, _>(board, changes, collect),
        Technique::NakedTriple => formations::naked::<3, _>(board, changes, collect),
        Technique::HiddenTriple => formations::hidden::<3, _>(board, changes, collect),
        Technique::NakedQuad => formations::naked::<4, _>(board, changes, collect),
        Technique::HiddenQuad => formations::hidden::<4, _>(board, changes, collect),
        Technique::XWing => formations::fish::<2, _>(board, changes, collect),
        Technique::Swordfish => formations::fish::<3, _>(board, changes, collect),
        Technique::Jellyfish => formations::fish::<4, _>(board, changes, collect),
        Technique::XyWing => return wing::<2>(board, changes).map(removals),
        Technique::XyzWing => return wing::<3>(board, changes).map(removals),
        _ => None,
    };
    struck
}
