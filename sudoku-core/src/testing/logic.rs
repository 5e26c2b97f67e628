//! The rules: sound, each needed, and blind to how a puzzle is turned.

mod clues;
mod hints;
mod ratings;
mod variants;

use proptest::prelude::*;

use super::support::{boards, boxes, config, generated, grid, request, search};
use crate::logic::{Controls, Explanation, Reasoner, Rules, Technique};
use crate::model::{Batch, Ordinary, PuzzleView};
use crate::search::{Algorithm, finish_by_singles, grade_classics};
use crate::transform::shuffled;
use crate::{Budget, Difficulty, Grade, Grid, Shape, grade};

fn fill(puzzle: &Grid, rules: Rules) -> (Grid, Option<Technique>) {
    let mut reasoner = Reasoner::default();
    let deduced = reasoner.fill(PuzzleView::of(puzzle), rules, Controls::default());
    (deduced.grid.to_grid(), deduced.hardest)
}

/// The sentences, and whether they end in a contradiction.
fn explain(puzzle: &Grid) -> (Vec<String>, bool) {
    let mut sentences = Vec::new();
    let controls = Controls {
        observer: Some(&mut |step: Explanation<'_>| sentences.push(step.to_string())),
        ..Controls::default()
    };
    let is_contradicted = Reasoner::default()
        .fill(PuzzleView::of(puzzle), Rules::Advanced, controls)
        .contradiction
        .is_some();
    (sentences, is_contradicted)
}

/// Holds a sentence's conclusion against a solution, reading it as a person would.
fn is_true_of(sentence: &str, size: usize, solution: &[u16]) -> bool {
    let value_at = |word: &str| {
        let (row, column) = word.trim_end_matches(',').strip_prefix('r')?.split_once('c')?;
        Some(solution[(row.parse::<usize>().ok()? - 1) * size + column.parse::<usize>().ok()? - 1])
    };
    let numbers = |text: &str| {
        text.split([' ', ',', '.']).filter_map(|word| word.parse().ok()).collect::<Vec<u16>>()
    };
    let Some((_, conclusion)) = sentence.split_once(", so ") else {
        let (cell, rest) = sentence.split_once(": ").unwrap().1.split_once(" is ").unwrap();
        return value_at(cell).unwrap() == numbers(rest)[0];
    };
    conclusion.split(", and ").all(|claim| {
        let (cells, values) = claim.split_once(" cannot be ").unwrap();
        cells.split(' ').filter_map(value_at).all(|value| !numbers(values).contains(&value))
    })
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn no_step_rules_out_any_solution(
        puzzle in prop_oneof![
            boards(Shape::CLASSIC, 38),
            boards(boxes(2, 4), 36),
            boards(boxes(3, 2), 30),
            boards(boxes(4, 4), 50),
        ],
    ) {
        let solutions = search(Algorithm::Auto, &puzzle, 30).0;
        let (sentences, is_contradicted) = explain(&puzzle);
        prop_assert!(!is_contradicted || solutions.is_empty());
        for (sentence, solution) in itertools::iproduct!(&sentences, &solutions) {
            prop_assert!(is_true_of(sentence, puzzle.shape().size(), solution), "{sentence}");
        }
    }
}

/// For each technique, a puzzle that it finishes and that the easier ones together do not.
const NEEDS: &str = include_str!("logic/techniques.tsv");

#[test]
fn each_technique_has_a_puzzle_that_needs_it() {
    assert_eq!(NEEDS.lines().count(), 16);
    for line in NEEDS.lines() {
        let [technique, sentence, puzzle] = line.splitn(3, '\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let puzzle = grid(puzzle);
        let ((filled, hardest), solutions) =
            (fill(&puzzle, Rules::Advanced), search(Algorithm::Dlx, &puzzle, 2).0);
        assert_eq!(
            (hardest.unwrap().to_string().as_str(), &solutions[..]),
            (technique, &[filled.cells().to_vec()][..])
        );
        let (sentences, _) = explain(&puzzle);
        assert!(
            sentences.contains(&format!("{technique}: {sentence}")),
            "{technique}: {sentences:#?}"
        );
        assert!(sentences.iter().all(|sentence| is_true_of(
            sentence,
            puzzle.shape().size(),
            &solutions[0]
        )));
    }
}

#[test]
fn equivalent_puzzles_need_the_same_technique_and_get_as_far() {
    let minimal = [Shape::CLASSIC, boxes(2, 4)]
        .into_iter()
        .flat_map(|shape| generated(request(shape, None), 1, 100));
    let special = NEEDS.lines().map(|line| grid(line.rsplit('\t').next().unwrap()));
    for puzzle in minimal.map(|case| case.puzzle).chain(special) {
        let summary = |puzzle: &Grid| {
            let (filled, hardest) = fill(puzzle, Rules::Advanced);
            (
                PuzzleView::of(&filled).grid.blanks(),
                hardest,
                grade(puzzle, Budget::default()).unwrap(),
            )
        };
        for copy in 0..4 {
            assert_eq!(summary(&shuffled(Ordinary::of(&puzzle), &[copy])), summary(&puzzle));
        }
    }
}

#[test]
fn the_grade_names_the_weakest_rules_that_finish() {
    let levels = [
        (Rules::OneMissing, Difficulty::Trivial),
        (Rules::Singles, Difficulty::Easy),
        (Rules::Pairs, Difficulty::Medium),
        (Rules::Advanced, Difficulty::Hard),
    ];
    for case in generated(request(Shape::CLASSIC, None), 2, 200) {
        let weakest =
            levels.into_iter().find(|&(rules, _)| fill(&case.puzzle, rules).0 == case.solution);
        let expected = weakest.map_or(Difficulty::Expert, |(_, difficulty)| difficulty);
        assert_eq!(grade(&case.puzzle, Budget::default()).unwrap(), Grade::Unique(expected));
    }
    assert_eq!(grade(&grid("1..............."), Budget::default()).unwrap(), Grade::Ambiguous);
    assert_eq!(grade(&grid("123....4........"), Budget::default()).unwrap(), Grade::Unsolvable);
}

#[test]
fn the_rules_work_on_boards_wider_than_a_machine_word() {
    for side in [9, 12] {
        let size = side * side;
        let value = |cell: usize| {
            ((cell / size % side * side + cell / size / side + cell % size) % size + 1) as u16
        };
        let puzzle =
            (0..size * size).map(|cell| if cell.pow(2) % 1009 < 150 { 0 } else { value(cell) });
        let (filled, hardest) =
            fill(&Grid::new(boxes(side, side), puzzle.collect()).unwrap(), Rules::Advanced);
        assert!(hardest > Some(Technique::OneMissing));
        assert!(PuzzleView::of(&filled).grid.blanks() < size * size / 100);
        assert!(
            filled
                .cells()
                .iter()
                .enumerate()
                .all(|(cell, &found)| [0, value(cell)].contains(&found))
        );
    }
}

/// A limit that is never reached makes the reasoner use its general finders.
#[test]
fn the_forms_for_the_classic_board_end_where_the_general_ones_do() {
    let minimal =
        generated(request(Shape::CLASSIC, None), 3, 400).into_iter().map(|case| case.puzzle);
    let special = NEEDS.lines().map(|line| grid(line.rsplit('\t').next().unwrap()));
    let spoiled = |puzzle: Grid| {
        let mut cells = puzzle.cells().to_vec();
        let cell = cells.len() / 2;
        cells[cell] = (cells[cell] + 1) % (puzzle.shape().size() as u16 + 1);
        [Grid::new(puzzle.shape(), cells).unwrap(), puzzle]
    };
    let mut batch = Batch::default();
    minimal.chain(special).flat_map(spoiled).for_each(|puzzle| batch.push(PuzzleView::of(&puzzle)));
    let mut by_lanes = vec![None; batch.len()];
    finish_by_singles(&batch, Technique::HiddenSingle, &mut |index, solution| {
        by_lanes[index] = Some(solution.to_vec())
    });

    let grades = grade_classics(&batch, Budget::default());
    for (puzzle, by_lanes, graded) in itertools::izip!(batch.iter(), by_lanes, grades) {
        let one_by_one = grade(&puzzle.grid.to_grid(), Budget::default()).unwrap();
        let hardest = fill(&puzzle.grid.to_grid(), Rules::Advanced).1;
        assert_eq!(graded, (puzzle.shape() == Shape::CLASSIC).then_some((one_by_one, hardest)));
        let ending = |rules, max_passes| {
            let mut reasoner = Reasoner::default();
            let deduced =
                reasoner.fill(puzzle, rules, Controls { max_passes, ..Controls::default() });
            (
                deduced.grid.cells().to_vec(),
                deduced.hardest,
                deduced.contradiction,
                reasoner.marks(),
            )
        };
        for rules in [Rules::Singles, Rules::Pairs, Rules::Advanced] {
            assert_eq!(ending(rules, None), ending(rules, Some(usize::MAX)));
        }
        let (cells, _, contradiction, _) = ending(Rules::Singles, None);
        let is_finished = cells.len() == 81 && !cells.contains(&0) && contradiction.is_none();
        assert_eq!(by_lanes, is_finished.then_some(cells));
    }
}
