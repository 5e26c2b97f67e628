//! Every engine against the others and against the naive reference.

mod cnf;
mod long;
mod puzzles;
mod variants;

use std::time::Duration;

use itertools::iproduct;
use proptest::prelude::*;

use crate::search::{Algorithm, Inference, Order, Select};
use crate::testing::naive;
use crate::testing::support::{
    boards, boxes, config, generated, grid, request, search, small_boards,
};
use crate::{Budget, Difficulty, ErrorKind, Grid, Outcome, Shape, count_solutions, solve};

fn complete_algorithms() -> Vec<Algorithm> {
    let inferences = [
        Inference::None,
        Inference::ForwardChecking,
        Inference::PartialLookAhead,
        Inference::ArcConsistency,
    ];
    let selects = [Select::Static, Select::Mrv, Select::Degree, Select::MrvDegree];
    iproduct!(inferences, selects, [Order::Natural, Order::Lcv])
        .map(|(inference, select, order)| {
            Algorithm::Backtracking(crate::search::Strategy { inference, select, order })
        })
        .chain([Algorithm::Auto, Algorithm::Dlx])
        .collect()
}

fn empty(size: usize) -> Grid {
    Grid::new(Shape::square(size).unwrap(), vec![0; size * size]).unwrap()
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn all_algorithms_find_exactly_the_naive_solutions(
        puzzle in prop_oneof![
            boards(boxes(2, 2), 25),
            boards(boxes(2, 3), 45),
            boards(Shape::CLASSIC, 58)
        ],
    ) {
        let expected = naive::solutions(&puzzle);
        for algorithm in complete_algorithms() {
            prop_assert!(search(algorithm, &puzzle, u64::MAX).0 == expected, "{algorithm:?}");
        }
    }

    #[test]
    fn the_fast_engines_count_as_the_naive_reference_does(puzzle in small_boards()) {
        let expected = naive::solutions(&puzzle);
        prop_assert_eq!(
            count_solutions(&puzzle, u64::MAX, Budget::default())?,
            expected.len() as u64
        );
        prop_assert!(search(Algorithm::Auto, &puzzle, u64::MAX).0 == expected);
    }

    #[test]
    fn clause_learning_agrees_with_dancing_links(
        puzzle in
            prop_oneof![boards(boxes(4, 4), 47), boards(boxes(3, 4), 42), boards(boxes(5, 5), 56)],
    ) {
        let [learned, linked] =
            [Algorithm::Auto, Algorithm::Dlx].map(|engine| search(engine, &puzzle, 2000).0);
        prop_assert_eq!(learned.len(), linked.len());
        prop_assert!(learned.len() == 2000 || learned == linked);
        prop_assert!(learned.windows(2).all(|pair| pair[0] != pair[1]));
        prop_assert!(learned.iter().take(3).all(|cells| naive::solves(&puzzle, cells)));
    }
}

proptest! {
    #![proptest_config(config(6))]

    #[test]
    fn hard_and_sparse_large_boards_are_solved(
        puzzle in
            prop_oneof![boards(boxes(5, 5), 42), boards(boxes(6, 6), 38), boards(boxes(7, 7), 20)],
    ) {
        match solve(&puzzle, Budget::default())? {
            Outcome::Solved(solution) => prop_assert!(naive::solves(&puzzle, solution.cells())),
            _ => prop_assert!(naive::has_clash(puzzle.shape(), puzzle.cells())),
        }
    }
}

#[test]
fn every_algorithm_solves_easy_boards() {
    let easy = request(Shape::CLASSIC, Some(Difficulty::Easy)).with_clues(45);
    for crate::generate::Generated { puzzle, solution, .. } in generated(easy, 1, 3) {
        for algorithm in
            complete_algorithms().into_iter().chain([Algorithm::MinConflicts { seed: 0 }])
        {
            assert_eq!(search(algorithm, &puzzle, 1).0, [solution.cells()], "{algorithm:?}");
        }
    }
}

#[test]
fn min_conflicts_solves_minimal_puzzles() {
    for case in generated(request(Shape::CLASSIC, Some(Difficulty::Medium)), 1, 5) {
        assert_eq!(
            search(Algorithm::MinConflicts { seed: 0 }, &case.puzzle, 1).0,
            [case.solution.cells()]
        );
    }
}

#[test]
fn the_empty_4x4_has_288_solutions() {
    for algorithm in complete_algorithms() {
        assert_eq!(search(algorithm, &empty(4), u64::MAX).0.len(), 288, "{algorithm:?}");
    }
}

#[test]
fn clashing_givens_end_every_algorithm_before_it_starts() {
    for size in [9, 25] {
        let mut cells = vec![0; size * size];
        (cells[size * size - 1], cells[size - 1]) = (1, 1);
        let puzzle = Grid::new(Shape::square(size).unwrap(), cells).unwrap();
        for algorithm in
            complete_algorithms().into_iter().chain([Algorithm::MinConflicts { seed: 0 }])
        {
            let (found, counters) = search(algorithm, &puzzle, 1);
            assert_eq!((found.len(), counters.checks.unwrap_or(0)), (0, 0), "{algorithm:?}");
        }
    }
}

#[test]
fn a_9x9_that_defeats_guessing_is_refuted_by_learning() {
    let puzzle =
        grid(".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........");
    assert_eq!(solve(&puzzle, Budget::default()).unwrap(), Outcome::Unsolvable);
    assert_eq!(count_solutions(&puzzle, 2, Budget::default()).unwrap(), 0);
}

#[test]
fn a_search_thousands_of_levels_deep_needs_no_stack() {
    let full = solve(&empty(100), Budget::default()).unwrap();
    let Outcome::Solved(full) = full else { panic!("{full:?}") };
    // A fifth of the cells are blank, scattered by a hash, which leaves little to guess.
    let is_blank =
        |cell: usize| (cell as u64).pow(2).wrapping_mul(0x9E37_79B9_7F4A_7C15) < u64::MAX / 5;
    let cells = full
        .cells()
        .iter()
        .enumerate()
        .map(|(cell, &value)| if is_blank(cell) { 0 } else { value });
    let puzzle = Grid::new(full.shape(), cells.collect()).unwrap();
    let strategy = crate::search::Strategy {
        inference: Inference::ForwardChecking,
        select: Select::Mrv,
        order: Order::Natural,
    };
    let run = move || search(Algorithm::Backtracking(strategy), &puzzle, 1).1;
    let counters =
        std::thread::Builder::new().stack_size(64 << 10).spawn(run).unwrap().join().unwrap();
    assert!(counters.nodes > Some(1500), "{counters:?}");
}

#[test]
fn running_out_of_time_is_not_unsolvable() {
    let budget = Budget::timeout(Duration::ZERO);
    assert_eq!(solve(&empty(64), budget).unwrap(), Outcome::GaveUp);
    for size in [9, 16] {
        assert_eq!(
            count_solutions(&empty(size), u64::MAX, budget).unwrap_err().kind(),
            ErrorKind::GaveUp
        );
    }
    assert_eq!(solve(&empty(121), budget).unwrap_err().kind(), ErrorKind::Unsupported);
}
