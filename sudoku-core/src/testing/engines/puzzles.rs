//! Random puzzles with marks, and with random mixes of rules.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::TestRng;

use crate::model::{Boxes, Clue, Layout, Marks, Puzzle, Variant};
use crate::rules::{RULES, cage};
use crate::search::{Algorithm, Searcher};
use crate::support::Random;
use crate::testing::clues::{random_clue, random_true_clue};
use crate::testing::support::boxes;
use crate::{Budget, Grid, Shape};

/// Up to `wanted` solutions, in ascending order.
pub(super) fn solutions(algorithm: Algorithm, puzzle: &Puzzle, wanted: u64) -> Vec<Vec<u16>> {
    let (solver, mut found) =
        (Searcher { algorithm, ..Searcher::auto(Budget::default()) }, Vec::new());
    let (tally, _) =
        solver.search(puzzle.view(), wanted, None, &mut |cells| found.push(cells.to_vec()));
    assert_eq!((tally.solutions, tally.gave_up), (found.len() as u64, None));
    found.sort();
    found
}

pub(super) fn empty(shape: Shape, variant: Variant) -> Puzzle {
    let grid = Grid::new(shape, vec![0; shape.size().pow(2)]).unwrap();
    Puzzle { grid, variant: Some(variant), marks: None, label: String::new() }
}

/// An empty 4×4 with these sums and cells.
pub(super) fn with_cages(cages: &[(Option<u32>, &[usize])]) -> Puzzle {
    let cages = cages.iter().map(|&(sum, cells)| cage(sum, cells)).collect();
    empty(boxes(2, 2), Variant { clues: cages, ..Variant::default() })
}

/// Ordinary rules, about `percent` givens, and marks.
pub(super) fn marked(shape: Shape, percent: usize) -> impl Strategy<Value = Puzzle> {
    Just(()).prop_perturb(move |(), random| {
        let mut maker = Maker::new(shape, random);
        let grid = maker.givens(percent);
        Puzzle { marks: Some(maker.marks(&grid)), grid, variant: None, label: String::new() }
    })
}

/// Any mix of rules with about `percent` givens. Some have marks, and some no solution.
pub(super) fn mixed(shape: Shape, percent: usize) -> impl Strategy<Value = Puzzle> {
    Just(()).prop_perturb(move |(), random| {
        let mut maker = Maker::new(shape, random);
        let mut variant = maker.houses_and_moves();
        variant.clues.extend(maker.cages());
        if shape.size() <= 16 && maker.chance(60) {
            maker.add_clues(&mut variant);
        }
        let grid = maker.givens(percent);
        Puzzle {
            marks: maker.chance(25).then(|| maker.marks(&grid)),
            grid,
            variant: Some(variant),
            label: String::new(),
        }
    })
}

/// Puzzles small enough for the naive reference.
pub(super) fn small() -> impl Strategy<Value = Puzzle> {
    prop_oneof![
        marked(boxes(2, 2), 0),
        marked(boxes(2, 3), 15),
        marked(Shape::CLASSIC, 33),
        mixed(boxes(2, 2), 0),
        mixed(boxes(2, 2), 15),
        mixed(boxes(1, 5), 25),
        mixed(boxes(2, 3), 35),
        mixed(Shape::CLASSIC, 52),
    ]
}

/// Builds a puzzle around a full grid, and now and then breaks with it.
struct Maker {
    shape: Shape,
    full: Vec<u16>,
    random: TestRng,
}

impl Maker {
    fn new(shape: Shape, random: TestRng) -> Self {
        let mut maker = Self { shape, full: Vec::new(), random };
        assert!(maker.fill(&Variant::default()));
        maker
    }

    fn below(&mut self, end: usize) -> usize {
        self.random.next_u32() as usize % end
    }

    fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// Returns whether the board can be filled.
    fn fill(&mut self, variant: &Variant) -> bool {
        let board = empty(self.shape, variant.clone());
        let Some(full) = solutions(Algorithm::Auto, &board, 1).pop() else { return false };
        let values = (1..=self.shape.size() as u16)
            .sorted_by_cached_key(|_| self.random.next_u32())
            .collect_vec();
        self.full = full.iter().map(|&value| values[usize::from(value) - 1]).collect();
        true
    }

    fn houses_and_moves(&mut self) -> Variant {
        let (size, mut variant) = (self.shape.size(), Variant::default());
        if self.shape.box_height() == 1 || self.chance(30) {
            self.shape = boxes(1, size);
            variant.boxes = Boxes::Absent;
        }
        for &rule in RULES.iter().filter(|rule| rule.only_differs && rule.layout == Layout::Board) {
            let can_apply = match rule.word {
                "windoku" => self.shape == Shape::CLASSIC,
                "disjoint" => variant.has_boxes(),
                _ => true,
            };
            // More than two rules can take long to prove impossible.
            if can_apply && variant.clues.len() < if size > 9 { 1 } else { 2 } && self.chance(25) {
                variant.clues.push(Clue::new(rule, None, &[]));
            }
        }
        self.fill(&variant);
        if !variant.has_boxes() && self.chance(60) {
            variant.boxes = Boxes::Regions(self.regions());
        }
        variant
    }

    /// Cells of equal value swap regions, so that the grid still fits.
    fn regions(&mut self) -> Vec<u8> {
        let (size, count) = (self.shape.size(), self.full.len());
        let mut regions = (0..count).map(|cell| (cell / size) as u8).collect_vec();
        for _ in 0..count * 2 {
            let (a, b) = (self.below(count), self.below(count));
            if self.full[a] == self.full[b] {
                regions.swap(a, b);
            }
        }
        regions
    }

    /// Cages that overlap, or that tile the board in runs. A few are long.
    fn cages(&mut self) -> Vec<Clue> {
        let (size, count) = (self.shape.size(), self.full.len());
        let (share, has_sums, is_tiled) =
            ([0, 30, 100][self.below(3)], self.chance(70), self.chance(50));
        let (mut cages, mut start) = (Vec::new(), 0);
        while start < count {
            let longest = if self.chance(20) { size } else { 4 };
            let run = start..count.min(start + 1 + self.below(longest));
            start = run.end;
            let cells =
                run.map(|cell| if is_tiled { cell } else { self.below(count) }).collect_vec();
            let cells = cells.into_iter().unique_by(|&cell| self.full[cell]).collect_vec();
            let sum: u32 = cells.iter().map(|&cell| u32::from(self.full[cell])).sum();
            let sum = (has_sums && self.chance(90))
                .then_some(sum + u32::from(self.below(4 * count) == 0));
            if self.chance(share) {
                cages.push(cage(sum, cells));
            }
        }
        cages
    }

    /// Clues of any other rules. Now and then the grid breaks one.
    fn add_clues(&mut self, variant: &mut Variant) {
        let rules = RULES.iter().filter(|rule| !rule.only_differs).collect_vec();
        let random = &mut Random::new(&[self.random.next_u64()]);
        for _ in 0..=self.below(self.shape.size() + 2) {
            let (rule, board) = (rules[self.below(rules.len())], (self.shape, &variant.boxes));
            variant.clues.extend(match self.chance(95) {
                true => random_true_clue(rule, board, &self.full, random),
                false => random_clue(rule, board, random),
            });
        }
    }

    fn marks(&mut self, givens: &Grid) -> Marks {
        let (size, count) = (self.shape.size(), self.full.len());
        let mut marks = |cell: usize| {
            let others =
                (0..size).fold(0, |mask, digit| mask | u64::from(self.chance(70)) << digit);
            let keeps_value = givens.cells()[cell] != 0 || self.below(count) > 0;
            others | u64::from(keeps_value) << (self.full[cell] - 1)
        };
        Marks::new((0..count).map(&mut marks).collect())
    }

    fn givens(&mut self, percent: usize) -> Grid {
        let cells = (0..self.full.len())
            .map(|cell| u16::from(self.chance(percent)) * self.full[cell])
            .collect();
        Grid::new(self.shape, cells).unwrap()
    }
}
