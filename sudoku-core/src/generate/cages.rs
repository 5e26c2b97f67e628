//! Killer cages: connected, of two to five cells where that can be, and covering the board.

use itertools::Itertools;

use super::draft::Generated;
use super::probe::{Answer, BRIEF, Probe};
use crate::logic::{Controls, Reasoner, Rules};
use crate::model::{Clue, Shape};
use crate::rules::cage;
use crate::support::{Limit, Random};

/// How often cages are redrawn for the rules of a grade, before givens are left to do the rest.
const REDRAWS_FOR_RULES: usize = 60;

/// Covers a full grid with cages that these `rules` solve, or else that only it fits.
///
/// The second may fail. The first never does, since givens can make up for the cages.
pub(super) fn add_cages(
    board: &mut Generated,
    rules: Option<Rules>,
    random: &mut Random,
    probe: &Probe,
) -> Result<bool, Limit> {
    let (shape, values) = (board.solution.shape, board.solution.cells.clone());
    let (blank, mut reasoner) = (vec![0; values.len()], Reasoner::default());
    let mut cover = Caging::new(shape, &values);
    let other_clues = board.view().clues().count();
    for redraws in 0..values.len() {
        probe.deadline.check()?;
        cover.fill_gaps(random);
        let clues = &mut board.variant.get_or_insert_default().clues;
        clues.splice(other_clues.., cover.cages());
        let puzzle = board.view().with_cells(&blank);
        let reached = match rules {
            // Singles cannot start without givens.
            Some(rules) if rules <= Rules::Singles || redraws == REDRAWS_FOR_RULES => break,
            Some(rules) => reasoner.fill(puzzle, rules, Controls::default()).grid.cells.to_vec(),
            None => match probe.other_solution(puzzle, &values, BRIEF)? {
                Answer::Solution(other) => other,
                Answer::NoSolution => return Ok(true),
                Answer::Unknown => break,
            },
        };
        // New cages where the solution was not reached are the likeliest to help.
        let places = (0..values.len()).filter(|&at| reached[at] != values[at]).collect_vec();
        match places.get(random.below(places.len())) {
            Some(&place) => cover.clear_around(place),
            None => return Ok(true),
        }
    }
    Ok(rules.is_some())
}

/// Any cages that cover a full grid.
pub(super) fn covering_cages(shape: Shape, values: &[u16], random: &mut Random) -> Vec<Clue> {
    let mut cover = Caging::new(shape, values);
    cover.fill_gaps(random);
    cover.cages()
}

/// Cages on a full grid, none of which repeats a value.
struct Caging<'a> {
    shape: Shape,
    values: &'a [u16],
    /// The sizes to draw from. A cell that is left over joins a cage, up to the largest size.
    sizes: &'static [usize],
    largest: usize,
    cage_of: Vec<Option<usize>>,
    /// The cells of each cage. A cage that has been cleared has none.
    cells_of: Vec<Vec<usize>>,
}

impl<'a> Caging<'a> {
    fn new(shape: Shape, values: &'a [u16]) -> Self {
        // A sum says less on a larger board, so its cages must be smaller to be solved at all.
        let (sizes, largest): (&[usize], _) = match shape.size() {
            ..=9 => (&[2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 5], 5),
            10..=16 => (&[2, 2, 2, 2, 2, 3, 3, 4], 4),
            _ => (&[2], 3),
        };
        Self {
            shape,
            values,
            sizes,
            largest,
            cage_of: vec![None; values.len()],
            cells_of: Vec::new(),
        }
    }

    fn fill_gaps(&mut self, random: &mut Random) {
        let mut gaps = self.cage_of.iter().positions(Option::is_none).collect_vec();
        random.shuffle(&mut gaps);
        // The cell with the fewest free neighbours goes first, so that few are left on their own.
        while let Some(&seed) = gaps.iter().min_by_key(|&&cell| self.free_neighbours(cell).count())
        {
            self.grow(seed, random);
            gaps.retain(|&cell| self.cage_of[cell].is_none());
        }
    }

    fn grow(&mut self, seed: usize, random: &mut Random) {
        let cage = self.cells_of.len();
        self.cells_of.push(Vec::new());
        self.join(seed, cage);
        for _ in 1..self.sizes[random.below(self.sizes.len())] {
            let around = self.cells_of[cage].iter().flat_map(|&cell| self.free_neighbours(cell));
            let fitting = around.filter(|&cell| self.fits(cell, cage)).collect_vec();
            let Some(&cell) = fitting.get(random.below(fitting.len())) else { break };
            self.join(cell, cage);
        }
        if self.cells_of[cage].len() == 1 {
            let hosts = self.shape.neighbours(seed).filter_map(|cell| self.cage_of[cell]);
            let hosts = hosts.filter(|&host| self.fits(seed, host));
            if let Some(host) = hosts.min_by_key(|&host| self.cells_of[host].len()) {
                self.cells_of.pop();
                self.join(seed, host);
            }
        }
    }

    fn free_neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.shape.neighbours(cell).filter(|&next| self.cage_of[next].is_none())
    }

    fn fits(&self, cell: usize, cage: usize) -> bool {
        let cells = &self.cells_of[cage];
        cells.len() < self.largest && cells.iter().all(|&own| self.values[own] != self.values[cell])
    }

    fn join(&mut self, cell: usize, cage: usize) {
        self.cage_of[cell] = Some(cage);
        self.cells_of[cage].push(cell);
    }

    /// Removes the cages of a cell and of those beside it.
    fn clear_around(&mut self, centre: usize) {
        for cell in self.shape.neighbours(centre).chain([centre]) {
            if let Some(cage) = self.cage_of[cell] {
                self.cells_of[cage].drain(..).for_each(|own| self.cage_of[own] = None);
            }
        }
    }

    /// The cages with their sums, in reading order.
    fn cages(&self) -> Vec<Clue> {
        let groups = self.cells_of.iter().filter(|cells| !cells.is_empty());
        let groups = groups.map(|cells| cells.iter().copied().sorted().collect_vec()).sorted();
        let sum = |cells: &[usize]| cells.iter().map(|&cell| u32::from(self.values[cell])).sum();
        groups.map(|cells| cage(Some(sum(&cells)), cells)).collect()
    }
}
