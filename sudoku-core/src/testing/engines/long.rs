//! Searches that are long enough to pause, to be shared among threads, and to take turns.

use crate::model::{Marks, Puzzle};
use crate::search::{Algorithm, Searcher};
use crate::testing::support::{boxes, empty_with, grid, search};
use crate::{Budget, Shape};

/// It has 8,004 solutions.
const MANY: &str =
    "123456789456789123789123456231564897564..........................................";
const BARREN: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

/// The count, and the solution that was kept.
fn count(puzzle: &Puzzle, threads: usize, wanted: u64) -> (u64, Vec<Vec<u16>>) {
    let (searcher, mut kept) = (Searcher { threads, ..Searcher::auto(Budget::default()) }, vec![]);
    let keep = &mut |_, cells: &[u16]| kept.push(cells.to_vec());
    (searcher.count(&[puzzle.view()], wanted, Some(keep))[0].finished().unwrap(), kept)
}

#[test]
fn a_list_that_pauses_has_each_solution_once() {
    let [fast, linked] =
        [Algorithm::Auto, Algorithm::Dlx].map(|engine| search(engine, &grid(MANY), u64::MAX).0);
    assert!(fast.len() == 8004 && fast == linked, "{}", fast.len());
}

#[test]
fn any_number_of_threads_counts_as_dancing_links_does() {
    let mut diagonal = empty_with(Shape::CLASSIC, "diagonal");
    diagonal.grid.cells[..27].copy_from_slice(&grid(MANY).cells[..27]);
    // The values of an empty board are interchangeable, so each solution stands for many.
    let small = empty_with(boxes(2, 3), "diagonal");
    for puzzle in [Puzzle::bare(grid(MANY)), diagonal, small] {
        let linked = Searcher { algorithm: Algorithm::Dlx, ..Searcher::auto(Budget::default()) };
        let all = linked.count(&[puzzle.view()], u64::MAX, None)[0].solutions;
        for (threads, wanted) in [(1, u64::MAX), (2, u64::MAX), (7, u64::MAX), (7, all - 1)] {
            let (found, kept) = count(&puzzle, threads, wanted);
            assert_eq!((found, kept.len()), (all.min(wanted), 1), "{threads} threads");
        }
    }
}

#[test]
fn marks_do_not_keep_a_puzzle_from_clause_learning() {
    let mut puzzle = Puzzle::bare(grid(BARREN));
    puzzle.marks = Some(Marks::new(vec![0x1FF; 81]));
    assert_eq!([1, 3].map(|threads| count(&puzzle, threads, 2).0), [0, 0]);
}
