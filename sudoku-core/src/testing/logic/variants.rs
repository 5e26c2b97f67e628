//! The rules on boards with variants and marks.

use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::Value;

use crate::logic::{Controls, Explanation, Reasoner, Rules};
use crate::model::{Boxes, Clue, Marks, Variant};
use crate::rules::{RULES, cage};
use crate::testing::support::boxes;
use crate::{Grid, Puzzle, Shape};

fn shuffle<T>(items: &mut [T], random: &mut TestRng) {
    (1..items.len()).rev().for_each(|end| items.swap(end, random.random_range(0..=end)));
}

/// A solution by plain backtracking, for rules without cages.
fn fill_at_random(puzzle: &Puzzle, random: &mut TestRng) -> Option<Vec<u16>> {
    fn extend(puzzle: &Puzzle, cells: &mut [u16], tries: &mut u32, random: &mut TestRng) -> bool {
        let open = puzzle.view().with_cells(cells).open_values();
        let blanks = (0..cells.len()).filter(|&cell| cells[cell] == 0);
        let Some(cell) = blanks.min_by_key(|&cell| open[cell].count_ones()) else { return true };
        let mut values = (1..=9).filter(|value| open[cell] >> (value - 1) & 1 == 1).collect_vec();
        shuffle(&mut values, random);
        for value in values {
            (cells[cell], *tries) = (value, *tries + 1);
            if *tries < 150 && extend(puzzle, cells, tries, random) {
                return true;
            }
        }
        cells[cell] = 0;
        false
    }
    let mut cells = puzzle.grid.cells().to_vec();
    extend(puzzle, &mut cells, &mut 0, random).then_some(cells)
}

/// The boxes, with some cells of equal value exchanged between them.
fn regions(shape: Shape, solution: &[u16], random: &mut TestRng) -> Boxes {
    let (size, height, width) = (shape.size(), shape.box_height(), shape.box_width());
    let own = |cell: usize| (cell / size / height * height + cell % size / width) as u8;
    let mut map = (0..solution.len()).map(own).collect_vec();
    for _ in 0..size {
        let cell = random.random_range(0..solution.len());
        let twins = solution.iter().positions(|&value| value == solution[cell]).collect_vec();
        map.swap(cell, twins[random.random_range(0..size)]);
    }
    Boxes::Regions(map)
}

/// Cages that cover the board, and one more that overlaps them.
fn cages(size: usize, solution: &[u16], random: &mut TestRng) -> Vec<Clue> {
    let (mut is_taken, mut groups) = (vec![false; solution.len()], vec![vec![1, size + 1]]);
    for first in 0..solution.len() {
        let (mut cells, mut next) = (Vec::<usize>::new(), first);
        while is_taken.get(next) == Some(&false)
            && cells.len() < 4
            && cells.iter().all(|&cell| solution[cell] != solution[next])
        {
            is_taken[next] = true;
            cells.push(next);
            next += if random.random() { 1 } else { size };
        }
        groups.push(cells);
    }
    shuffle(&mut groups, random);
    let cage = |cells: Vec<usize>| {
        let sum = cells.iter().map(|&cell| u32::from(solution[cell])).sum();
        cage(random.random_bool(0.95).then_some(sum), cells)
    };
    groups.into_iter().filter(|cells| !cells.is_empty()).map(cage).collect()
}

/// A puzzle with a random mix of rules, and one of its solutions.
pub(super) fn random_puzzle(random: &mut TestRng) -> Option<(Puzzle, Vec<u16>)> {
    let (height, width) =
        [(2, 2), (2, 3), (3, 2), (1, 5), (5, 1), (3, 3)][random.random_range(0..6)];
    let (mut shape, size) = (boxes(height, width), height * width);
    let is_jigsaw = height.min(width) > 1 && random.random_bool(0.3);
    let mut variant = Variant::default();
    if height == 1 && random.random() {
        variant.boxes = Boxes::Absent;
    }
    // The five rules after the cage have no value, and only make cells differ.
    let rule = RULES[random.random_range(1..=5)];
    if random.random() && !is_jigsaw && (rule.word != "windoku" || size == 9) {
        variant.clues.push(Clue::new(rule, None, &[]));
    }
    let grid = Grid::new(shape, vec![0; size * size]).unwrap();
    let solution = fill_at_random(
        &Puzzle { grid, variant: Some(variant.clone()), marks: None, label: String::new() },
        random,
    )?;
    if is_jigsaw {
        (variant.boxes, shape) = (regions(shape, &solution, random), boxes(1, size));
    }
    let is_killer = random.random();
    if is_killer {
        variant.clues.extend(cages(size, &solution, random));
    }
    let mask = |&value: &u16| random.random_range(0..1 << size) | 1 << (value - 1);
    let marks = Marks::new(solution.iter().map(mask).collect());
    let marks = random.random_bool(0.25).then_some(marks);
    let share = if is_killer || marks.is_some() { 0.03 } else { 0.3 };
    let cells = solution.iter().map(|&value| value * u16::from(random.random_bool(share)));
    let grid = Grid::new(shape, cells.collect()).unwrap();
    Some((Puzzle { grid, variant: Some(variant), marks, label: String::new() }, solution))
}

pub(super) fn seeded() -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32])
}

/// Holds a step's record against a solution.
pub(super) fn assert_true_of(step: Explanation<'_>, solution: &[u16]) -> Value {
    let (record, size) = (serde_json::to_value(step).unwrap(), solution.len().isqrt());
    for (field, is_placed) in [("place", true), ("remove", false)] {
        let triples: Vec<[usize; 3]> = serde_json::from_value(record[field].clone()).unwrap();
        for [row, column, value] in triples {
            let truth = usize::from(solution[(row - 1) * size + column - 1]);
            assert_eq!(truth == value, is_placed, "{step}");
        }
    }
    record
}

#[test]
fn no_step_rules_out_a_solution_under_any_rules() {
    let (mut random, mut used) = (seeded(), BTreeSet::new());
    for (puzzle, solution) in (0..400).filter_map(|_| random_puzzle(&mut random)) {
        let mut check = |step: Explanation<'_>| {
            used.insert(assert_true_of(step, &solution)["technique"].to_string());
        };
        let controls = Controls { observer: Some(&mut check), ..Controls::default() };
        let (mut observed, mut unobserved) = (Reasoner::default(), Reasoner::default());
        let deduced = observed.fill(puzzle.view(), Rules::Advanced, controls);
        assert_eq!(deduced.contradiction, None, "{puzzle:?}");
        let quietly = unobserved.fill(puzzle.view(), Rules::Advanced, Controls::default());
        assert_eq!((quietly.grid, quietly.hardest), (deduced.grid, deduced.hardest));
    }
    for technique in
        ["cage-single", "cage-combination", "innies", "outies", "leftovers", "pointing"]
    {
        assert!(used.contains(&format!("{technique:?}")), "{technique} is not among {used:?}");
    }
}

#[test]
fn a_wrong_sum_is_never_filled_in_silence() {
    let (mut random, mut contradictions) = (seeded(), 0);
    for (mut puzzle, _) in (0..200).filter_map(|_| random_puzzle(&mut random)) {
        let cages = &mut puzzle.variant.as_mut().unwrap().clues;
        let Some(sum) = cages.iter_mut().find_map(|cage| cage.numbers.first_mut()) else {
            continue;
        };
        *sum += 1;
        let mut reasoner = Reasoner::default();
        let deduced = reasoner.fill(puzzle.view(), Rules::Advanced, Controls::default());
        match deduced.contradiction {
            Some(_) => contradictions += 1,
            None if deduced.grid.blanks() > 0 => {}
            None => {
                assert_eq!(puzzle.view().with_cells(deduced.grid.cells()).clashes().next(), None)
            }
        }
    }
    assert!(contradictions > 20);
}

#[test]
fn marks_alone_are_enough_on_a_board_without_clues() {
    let mut masks = vec![0xffff; 256];
    masks[17] = 0b100;
    let grid = Grid::new(boxes(4, 4), vec![0; 256]).unwrap();
    let puzzle =
        Puzzle { grid, variant: None, marks: Some(Marks::new(masks)), label: String::new() };
    let mut reasoner = Reasoner::default();
    assert_eq!(
        reasoner.fill(puzzle.view(), Rules::Singles, Controls::default()).grid.cells()[17],
        3
    );
    assert_eq!(reasoner.marks().masks()[0], 0xfffb);
}
