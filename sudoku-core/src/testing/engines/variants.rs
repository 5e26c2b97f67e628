//! The engines on puzzles with marks and variants.

use std::time::Duration;

use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use super::complete_algorithms;
use super::puzzles::{empty, marked, mixed, small, solutions, with_cages};
use crate::model::{Boxes, Marks, Puzzle, PuzzleView, Variant};
use crate::search::{Algorithm, Inference, Propagated, Searcher, Select, propagate};
use crate::support::Limit;
use crate::testing::naive;
use crate::testing::support::{boards, boxes, config, empty_with};
use crate::{Budget, Grid, Shape, Solver};

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn the_fast_engines_find_exactly_the_naive_solutions(puzzle in small()) {
        prop_assert!(solutions(Algorithm::Auto, &puzzle, u64::MAX) == naive::solutions_of(&puzzle));
    }
}

proptest! {
    #![proptest_config(config(80))]

    #[test]
    fn the_named_algorithms_find_the_naive_solutions_or_refuse(
        puzzle in small(),
        textbook in prop::sample::select(textbook_algorithms()),
    ) {
        let is_refused = !puzzle.view().only_differs();
        let expected = naive::solutions_of(&puzzle);
        for algorithm in [textbook, Algorithm::Dlx] {
            let solver = Searcher { algorithm, ..Searcher::auto(Budget::default()) };
            prop_assert_eq!(solver.check(puzzle.view()).is_err(), is_refused);
            if is_refused {
                let (tally, _) = solver.search(puzzle.view(), 1, None, &mut |_| {});
                prop_assert_eq!((tally.solutions, tally.gave_up), (0, Some(Limit::Effort)));
            } else {
                prop_assert!(solutions(algorithm, &puzzle, u64::MAX) == expected, "{algorithm:?}");
            }
        }
        if !is_refused && !expected.is_empty() && puzzle.grid.shape().size() <= 6 {
            let found = solutions(Algorithm::MinConflicts { seed: 0 }, &puzzle, 1);
            prop_assert!(expected.contains(&found[0]));
        }
    }

    #[test]
    fn propagation_forces_only_what_every_solution_has(puzzle in small()) {
        let expected = naive::solutions_of(&puzzle);
        match propagate(puzzle.view(), Inference::ArcConsistency, &Budget::default()) {
            Ok((Propagated::Forced(forced), _)) => for (cell, value) in forced {
                prop_assert!(expected.iter().all(|cells| cells[cell] == value));
                prop_assert!(puzzle.marks.as_ref().is_none_or(|marks| marks.allows(cell, value)));
            },
            Ok(_) => prop_assert!(expected.is_empty()),
            Err(_) => prop_assert!(!puzzle.view().only_differs()),
        }
    }

    #[test]
    fn the_possible_values_are_those_of_the_naive_solutions(puzzle in small()) {
        let mut masks = vec![0; puzzle.grid.cells().len()];
        for cells in naive::solutions_of(&puzzle) {
            masks.iter_mut().zip(cells).for_each(|(mask, value)| *mask |= 1 << (value - 1));
        }
        let found = Solver::new().possible(&puzzle.view().into()).ok();
        let marks = found.as_ref().and_then(|found| PuzzleView::from(found).marks);
        prop_assert_eq!(marks.cloned(), (masks[0] != 0).then(|| Marks::new(masks)));
    }

    #[test]
    fn a_spare_clue_leaves_one_naive_solution(puzzle in small()) {
        if naive::solutions_of(&puzzle).len() == 1 {
            let clues = puzzle.grid.cells().iter().positions(|&value| value != 0);
            let bare = puzzle.view().without_redundant_marks().to_puzzle();
            let is_spare = |&cell: &usize| naive::solutions_of(&cleared(&bare, cell)).len() == 1;
            let found = Solver::new().spare_clues(&puzzle.view().into()).unwrap();
            prop_assert_eq!(found, clues.filter(is_spare).collect_vec());
        }
    }
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn a_mixed_batch_is_counted_as_its_puzzles_are(puzzles in prop::collection::vec(small(), 20)) {
        let views = puzzles.iter().map(Puzzle::view).collect_vec();
        let keep = &mut |index: usize, cells: &[u16]| {
            assert!(naive::is_solution_of(&puzzles[index], cells));
        };
        for (tally, puzzle) in auto().count(&views, 50, Some(keep)).iter().zip(&puzzles) {
            prop_assert_eq!(tally.solutions, naive::solutions_of(puzzle).len().min(50) as u64);
        }
    }

    #[test]
    fn a_stream_of_one_board_gets_the_solutions_that_each_puzzle_gets_alone(
        puzzles in prop_oneof![stream(boxes(2, 3), 20), stream(boxes(4, 4), 50)],
    ) {
        let views = puzzles.iter().map(Puzzle::view).collect_vec();
        let mut kept = vec![Vec::new(); puzzles.len()];
        let keep = &mut |index: usize, cells: &[u16]| kept[index].push(cells.to_vec());
        let tallies = auto().count(&views, 1, Some(keep));
        for ((tally, kept), puzzle) in tallies.iter().zip(kept).zip(&puzzles) {
            prop_assert_eq!(tally.solutions, kept.len() as u64);
            prop_assert!(kept == solutions(Algorithm::Auto, puzzle, 1));
        }
    }

    #[test]
    fn large_boards_get_exactly_the_naive_solutions(
        puzzle in prop_oneof![
            marked(boxes(4, 4), 60),
            mixed(boxes(4, 4), 70),
            mixed(boxes(4, 5), 76),
            mixed(boxes(5, 5), 80),
        ],
    ) {
        prop_assert!(solutions(Algorithm::Auto, &puzzle, u64::MAX) == naive::solutions_of(&puzzle));
    }
}

/// By degree alone, the order of the cells makes a 9×9 take seconds.
fn textbook_algorithms() -> Vec<Algorithm> {
    let is_quick = |algorithm: &Algorithm| match algorithm {
        Algorithm::Backtracking(strategy) => strategy.select != Select::Degree,
        _ => false,
    };
    complete_algorithms().into_iter().filter(is_quick).collect()
}

/// The puzzle with a cell blank, and open to every value.
fn cleared(puzzle: &Puzzle, cell: usize) -> Puzzle {
    let mut cells = puzzle.grid.cells().to_vec();
    let mut masks = puzzle.marks.as_ref().map(|marks| marks.masks().to_vec());
    cells[cell] = 0;
    masks.iter_mut().for_each(|masks| masks[cell] = u64::MAX);
    let grid = Grid::new(puzzle.grid.shape(), cells).unwrap();
    Puzzle { grid, marks: masks.map(Marks::new), ..puzzle.clone() }
}

fn stream(shape: Shape, percent: usize) -> impl Strategy<Value = Vec<Puzzle>> {
    let bare = boards(shape, percent as u32 + 10).prop_map(Puzzle::bare);
    prop::collection::vec(prop_oneof![bare, marked(shape, percent)], 40)
}

fn auto() -> Searcher {
    Searcher::auto(Budget::default())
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
    let solver = auto();
    for (size, squares) in [(1, 1), (2, 2), (3, 12), (4, 576), (5, 161_280)] {
        let board = empty(boxes(1, size), latin.clone());
        assert_eq!(solver.count(&[board.view()], u64::MAX, None)[0].solutions, squares);
    }
}

#[test]
fn counting_a_variant_stops_at_the_timeout() {
    let solver = Searcher::auto(Budget::timeout(Duration::ZERO));
    for words in ["diagonal", "cage=3:r1c1,r1c2", "thermo=r1c1,r1c2"] {
        let board = empty_with(Shape::CLASSIC, words);
        assert_eq!(solver.count(&[board.view()], u64::MAX, None)[0].gave_up, Some(Limit::Time));
    }
}

#[test]
fn sparse_large_variants_are_filled() {
    for (shape, word) in iproduct!([boxes(4, 4), boxes(4, 5)], ["diagonal", "anti-king"]) {
        let board = empty_with(shape, word);
        let found = solutions(Algorithm::Auto, &board, 2);
        assert!(found[0] != found[1], "{shape} {word}");
        assert!(found.iter().all(|cells| naive::is_solution_of(&board, cells)));
    }
}
