//! The puzzles with one solution that are one clue away from another.

use itertools::Itertools;

use super::draft::Generated;
use super::probe::Probe;
use crate::model::PuzzleView;
use crate::support::Limit;

/// A cell and its value.
type Given = (usize, u16);

/// A puzzle that has lost one clue, and the clues that could take its place.
pub(super) struct Gap {
    cells: Vec<u16>,
    pub(super) moves: Vec<Given>,
}

impl Gap {
    /// A gap for each clue. The new clue stands in the same cell, unless it may be `anywhere`.
    pub(super) fn all(puzzle: PuzzleView<'_>, anywhere: bool) -> Vec<Self> {
        let (topology, size) = (puzzle.topology(), puzzle.shape().size() as u16);
        let gap = |(lost, cells): (Given, Vec<u16>)| {
            let places = if anywhere { 0..cells.len() } else { lost.0..lost.0 + 1 };
            let mut moves = Vec::new();
            for cell in places.filter(|&cell| cells[cell] == 0) {
                let taken = topology.peers(cell).fold(0_u128, |set, peer| set | 1 << cells[peer]);
                let values = (1..=size).filter(|value| taken >> value & 1 == 0);
                moves.extend(values.map(|value| (cell, value)).filter(|&clue| clue != lost));
            }
            Self { cells, moves }
        };
        without_each_clue(puzzle.grid.cells).map(gap).collect()
    }

    pub(super) fn with(&self, (cell, value): Given) -> Vec<u16> {
        let mut cells = self.cells.clone();
        cells[cell] = value;
        cells
    }
}

fn without_each_clue(cells: &[u16]) -> impl Iterator<Item = (Given, Vec<u16>)> {
    cells.iter().positions(|&value| value != 0).map(|cell| {
        let mut rest = cells.to_vec();
        ((cell, std::mem::take(&mut rest[cell])), rest)
    })
}

/// The solutions of a gap that have turned up. A clue that two of them share needs no test.
struct Witnesses {
    solutions: Vec<Vec<u16>>,
    /// For each cell, the values that it has in at least one of them, and in at least two.
    values: Vec<[u128; 2]>,
}

impl Witnesses {
    fn new(solution: &[u16]) -> Self {
        let mut witnesses = Self { solutions: Vec::new(), values: vec![[0; 2]; solution.len()] };
        witnesses.add(solution);
        witnesses
    }

    fn add(&mut self, solution: &[u16]) {
        if self.solutions.iter().all(|known| known != solution) {
            for ([once, twice], value) in self.values.iter_mut().zip(solution) {
                *twice |= *once & 1 << value;
                *once |= 1 << value;
            }
            self.solutions.push(solution.to_vec());
        }
    }

    fn rule_out(&self, (cell, value): Given) -> bool {
        self.values[cell][1] >> value & 1 == 1
    }
}

/// The unique puzzles that have another clue in place of one of `board`'s.
pub(super) fn with_clue_replaced(
    board: &Generated,
    anywhere: bool,
    probe: &Probe,
) -> Result<Vec<Generated>, Limit> {
    /// More would fill the lanes better, but test moves that the first could have ruled out.
    const MOVES_AT_ONCE: usize = 4;
    let mut gaps = Gap::all(board.view(), anywhere);
    let mut witnesses = gaps.iter().map(|_| Witnesses::new(&board.solution.cells)).collect_vec();
    let mut found = Vec::new();
    loop {
        let (mut owners, mut trials) = (Vec::new(), Vec::new());
        for (owner, (gap, witnesses)) in gaps.iter_mut().zip(&witnesses).enumerate() {
            let moves = std::iter::from_fn(|| gap.moves.pop());
            let open = moves.filter(|&clue| !witnesses.rule_out(clue));
            for clue in open.take(MOVES_AT_ONCE).collect_vec() {
                owners.push(owner);
                trials.push(gap.with(clue));
            }
        }
        if trials.is_empty() {
            break;
        }
        let mut solutions = vec![Vec::new(); trials.len()];
        let mut keep = |trial: usize, cells: &[u16]| {
            witnesses[owners[trial]].add(cells);
            solutions[trial] = cells.to_vec();
        };
        let counts = probe.count(board.view(), &trials, 2, Some(&mut keep))?;
        let unique = trials.into_iter().zip(solutions).zip(counts).filter(|&(_, count)| count == 1);
        found.extend(unique.map(|((clues, solution), _)| board.with_cells(clues, solution)));
    }
    // Which witnesses turn up depends on the CPU, and so does the order of the tests.
    found.sort_by(|a, b| a.puzzle.cells.cmp(&b.puzzle.cells));
    Ok(found)
}

/// The unique puzzles that have one clue less than `board`.
pub(super) fn with_clue_removed(board: &Generated, probe: &Probe) -> Result<Vec<Generated>, Limit> {
    let trials = without_each_clue(&board.puzzle.cells).map(|(_, rest)| rest).collect_vec();
    let counts = probe.count(board.view(), &trials, 2, None)?;
    let unique = trials.into_iter().zip(counts).filter(|&(_, count)| count == 1);
    Ok(unique.map(|(clues, _)| board.with_cells(clues, board.solution.cells.clone())).collect())
}
