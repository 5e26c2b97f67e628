//! The engines on puzzles with marks and variants.

use std::time::Duration;

use proptest::prelude::*;
use sudoku_core::cli::internal::{
    Algorithm, Boxes, Cage, Constraint, Limit, Puzzle, Solver, Variant,
};
use sudoku_core::{Budget, Shape};

use super::puzzles::{empty, marked, mixed, small, solutions};
use crate::naive;
use crate::support::{boxes, config};

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn the_fast_engines_find_exactly_the_naive_solutions(puzzle in small()) {
        prop_assert!(solutions(Algorithm::Auto, &puzzle, u64::MAX) == naive::solutions_of(&puzzle));
    }
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn a_mixed_batch_is_counted_as_its_puzzles_are(puzzles in prop::collection::vec(small(), 20)) {
        let solver = Solver { algorithm: Algorithm::Auto, budget: Budget::default() };
        let views: Vec<_> = puzzles.iter().map(Puzzle::view).collect();
        let mut keep = |index: usize, cells: &[u16]| assert!(naive::is_solution_of(&puzzles[index], cells));
        for (tally, puzzle) in solver.count(&views, 50, Some(&mut keep)).iter().zip(&puzzles) {
            prop_assert_eq!(tally.solutions, naive::solutions_of(puzzle).len().min(50) as u64);
        }
    }

    #[test]
    fn large_boards_get_exactly_the_naive_solutions(
        puzzle in prop_oneof![
            marked(boxes(4, 4), 60), mixed(boxes(4, 4), 70), mixed(boxes(4, 5), 76), mixed(boxes(5, 5), 80),
        ],
    ) {
        prop_assert!(solutions(Algorithm::Auto, &puzzle, u64::MAX) == naive::solutions_of(&puzzle));
    }
}

fn with_cages(cages: &[(Option<u32>, &[usize])]) -> Puzzle {
    let cages = cages.iter().map(|&(sum, cells)| Cage { sum, cells: cells.to_vec() }).collect();
    empty(boxes(2, 2), Variant { cages, ..Variant::default() })
}

#[test]
fn impossible_cages_have_no_solution() {
    let all: Vec<usize> = (0..16).collect();
    for sum in [0, 2, 8, 65_539, u32::MAX] {
        assert!(solutions(Algorithm::Auto, &with_cages(&[(Some(sum), &[0, 1])]), 1).is_empty());
    }
    for sum in [None, Some(40)] {
        assert!(solutions(Algorithm::Auto, &with_cages(&[(sum, &all)]), 1).is_empty());
    }
    assert_eq!(solutions(Algorithm::Auto, &with_cages(&[(Some(3), &[0, 1])]), u64::MAX).len(), 48);
}

#[test]
fn empty_boards_have_their_known_numbers_of_solutions() {
    let latin = Variant { boxes: Boxes::Absent, ..Variant::default() };
    let solver = Solver { algorithm: Algorithm::Auto, budget: Budget::default() };
    for (size, squares) in [(1, 1), (2, 2), (3, 12), (4, 576), (5, 161_280)] {
        let board = empty(boxes(1, size), latin.clone());
        assert_eq!(solver.count(&[board.view()], u64::MAX, None)[0].solutions, squares);
    }
}

#[test]
fn counting_a_variant_stops_at_the_timeout() {
    let solver = Solver { algorithm: Algorithm::Auto, budget: Budget::timeout(Duration::ZERO) };
    let diagonal = Variant { constraints: [Constraint::Diagonal].into(), ..Variant::default() };
    let killer =
        Variant { cages: vec![Cage { sum: Some(3), cells: vec![0, 1] }], ..Variant::default() };
    for variant in [diagonal, killer] {
        let board = empty(Shape::CLASSIC, variant);
        assert_eq!(solver.count(&[board.view()], u64::MAX, None)[0].gave_up, Some(Limit::Time));
    }
}
