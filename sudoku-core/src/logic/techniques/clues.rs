//! What a clue says about its cells, whatever its rule.

use std::ops::Range;

use itertools::Itertools;

use crate::logic::deduction::{Cause, ClueUse, Elimination, Pattern};
use crate::model::{Candidates, Layout, MAX_CONSTRAINT_SIZE, Topology};
use crate::support::{Set, digit_of};

/// For each cell of a board, a mask of digits.
pub(in crate::logic) type Masks = [u32; MAX_CONSTRAINT_SIZE * MAX_CONSTRAINT_SIZE];

/// The constraints that a player sees as one clue, such as all the steps of a thermometer.
pub(in crate::logic) struct Unit<'a> {
    topology: &'a Topology,
    constraints: Range<usize>,
    pub(in crate::logic) cells: Vec<usize>,
}

impl<'a> Unit<'a> {
    /// The unit that starts with this constraint, if one does. A rule for the whole board, or for
    /// each of some cells, has a unit for each constraint.
    pub(in crate::logic) fn starting_at(topology: &'a Topology, first: usize) -> Option<Self> {
        let all = topology.constraints();
        let clue = all[first].0;
        let count = match topology.clue(clue).rule.layout {
            Layout::Board | Layout::Each => 1,
            _ if first > 0 && all[first - 1].0 == clue => return None,
            _ => all[first..].iter().take_while(|own| own.0 == clue).count(),
        };
        let constraints = first..first + count;
        let mut cells = all[constraints.clone()].iter().flat_map(|own| own.1.cells()).collect_vec();
        cells.sort_unstable();
        cells.dedup();
        Some(Self { topology, constraints, cells })
    }

    /// What the constraints leave of the masks that `of` gives its cells: nothing, if they fail.
    pub(in crate::logic) fn narrowed(&self, of: impl Fn(usize) -> u32) -> Masks {
        let mut masks: Masks = [0; _];
        self.cells.iter().for_each(|&cell| masks[cell] = of(cell));
        let constraints = &self.topology.constraints()[self.constraints.clone()];
        let count =
            |masks: &Masks| self.cells.iter().map(|&cell| masks[cell].count_ones()).sum::<u32>();
        loop {
            let before = count(&masks);
            for (_, constraint) in constraints {
                constraint.narrow(&mut masks);
                if self.cells.iter().any(|&cell| masks[cell] == 0) {
                    return [0; _];
                }
            }
            if constraints.len() == 1 || count(&masks) == before {
                return masks;
            }
        }
    }

    /// The candidates that do not survive when the cells have these masks.
    fn strike<const WORDS: usize>(
        &self,
        board: &Candidates<WORDS>,
        of: impl Fn(usize) -> u32,
    ) -> Option<Elimination> {
        if self.cells.iter().all(|&cell| !board.is_blank(cell)) {
            return None;
        }
        let kept = self.narrowed(&of);
        let lost = |&cell: &usize| {
            (board.of(cell) - Set::of_mask(kept[cell].into()))
                .iter()
                .map(move |digit| (cell, digit))
        };
        Elimination::of(self.cells.iter().flat_map(lost), || self.pattern(of, None))
    }

    fn pattern(&self, of: impl Fn(usize) -> u32, needed: Option<(usize, Vec<usize>)>) -> Pattern {
        let premises = self.cells.iter().map(|&cell| (cell, of(cell))).collect();
        Pattern::Clue(ClueUse { constraints: self.constraints.clone(), premises, needed })
    }
}

/// A cell's value, or else its candidates.
fn mask<const WORDS: usize>(board: &Candidates<WORDS>, cell: usize) -> u32 {
    match board.grid().cells[cell] {
        0 => board.of_blank(cell).iter().map(|digit| 1 << digit).sum(),
        value => 1 << digit_of(value),
    }
}

/// The blanks of a clue lose what it forbids given its filled cells alone.
pub(in crate::logic) fn by_filled_cells<const WORDS: usize>(
    board: &Candidates<WORDS>,
    constraint: usize,
) -> Option<Elimination> {
    let every_value = board.shape().every_value() as u32;
    let of = |cell| if board.is_blank(cell) { every_value } else { mask(board, cell) };
    Unit::starting_at(board.topology(), constraint)?.strike(board, of)
}

/// They lose what it forbids given all their candidates. And if it needs some digit, the cells
/// that see all its places lose that.
pub(in crate::logic) fn by_candidates<const WORDS: usize>(
    board: &Candidates<WORDS>,
    constraint: usize,
) -> Option<Elimination> {
    let (topology, of) = (board.topology(), |cell| mask(board, cell));
    let unit = Unit::starting_at(topology, constraint)?;
    unit.strike(board, of).or_else(|| {
        let mut masks: Masks = [0; _];
        unit.cells.iter().for_each(|&cell| masks[cell] = of(cell));
        let constraints = &topology.constraints()[unit.constraints.clone()];
        let needed = constraints.iter().fold(0, |all, own| all | own.1.needed(&masks));
        Set::<1>::of_mask(needed.into()).iter().find_map(|digit| {
            let places = unit
                .cells
                .iter()
                .copied()
                .filter(|&cell| masks[cell] >> digit & 1 == 1)
                .collect_vec();
            let struck =
                topology.common_peers(&places).filter(|&cell| board.of(cell).contains(digit));
            Elimination::of(struck.map(|cell| (cell, digit)), || {
                unit.pattern(of, Some((digit, places.clone())))
            })
        })
    })
}

/// A clue whose cells are all filled, and break it.
pub(in crate::logic) fn broken<const WORDS: usize>(board: &Candidates<WORDS>) -> Option<Cause> {
    let topology = board.topology();
    let units =
        (0..topology.constraints().len()).filter_map(|first| Unit::starting_at(topology, first));
    let mut full = units.filter(|unit| unit.cells.iter().all(|&cell| !board.is_blank(cell)));
    let unit = full.find(|unit| unit.narrowed(|cell| mask(board, cell)) == [0; _])?;
    let rule = topology.clue(topology.constraints()[unit.constraints.start].0).rule.word;
    Some(Cause::Unmet { rule, cell: unit.cells[0] })
}
