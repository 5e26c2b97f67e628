//! Generated puzzles are what was asked for.

mod flaws;
mod kinds;
mod ratings;
mod setting;
mod variants;

use std::collections::HashSet;

use itertools::{Itertools, iproduct};

use crate::Difficulty::{Easy, Expert, Hard, Medium, Trivial};
use crate::generate::{Flaw, Generated, Request, Series, Symmetry};
use crate::logic::{Controls, Reasoner, Rules};
use crate::model::{Ordinary, PuzzleView};
use crate::search::{Algorithm, Searcher, grade_deduced};
use crate::testing::support::{boxes, generated, grid, request, search};
use crate::transform::canonical;
use crate::{Budget, ErrorKind, Grade, Grid, Shape, count_solutions, grade};

type Image = fn(usize, usize) -> (usize, usize);
const SYMMETRIES: [(Symmetry, Image); 6] = [
    (Symmetry::None, |row, column| (row, column)),
    (Symmetry::Rotate180, |row, column| (8 - row, 8 - column)),
    (Symmetry::Rotate90, |row, column| (8 - column, row)),
    (Symmetry::Mirror, |row, column| (row, 8 - column)),
    (Symmetry::Flip, |row, column| (8 - row, column)),
    (Symmetry::Diagonal, |row, column| (column, row)),
];

/// Checks a puzzle against its request, with the grader and with an engine that did not make it.
fn check(made: &Generated, request: &Request) {
    assert_eq!(solutions(made.view(), 2), [made.solution.cells()], "{request:?}");
    if let Some(difficulty) = request.difficulty {
        let mut reasoner = Reasoner::default();
        let deduced = reasoner.fill(made.view(), Rules::Advanced, Controls::default());
        let grade = grade_deduced(made.view(), deduced, Budget::default()).unwrap();
        assert_eq!(grade, Grade::Unique(difficulty), "{request:?}");
    }
    assert!(request.clues.contains(&made.view().grid.clues()), "{request:?}");
}

/// Up to `wanted` solutions, by dancing links unless there are sums, which it cannot take.
fn solutions(puzzle: PuzzleView<'_>, wanted: u64) -> Vec<Vec<u16>> {
    let algorithm = if puzzle.only_differs() { Algorithm::Dlx } else { Algorithm::Auto };
    let (solver, mut found) =
        (Searcher { algorithm, ..Searcher::auto(Budget::default()) }, Vec::new());
    solver.search(puzzle, wanted, None, &mut |cells| found.push(cells.to_vec()));
    found
}

/// The clues of which any one can go.
fn spare_clues(puzzle: PuzzleView<'_>) -> Vec<usize> {
    let is_spare = |&clue: &usize| {
        let mut cells = puzzle.grid.cells().to_vec();
        cells[clue] = 0;
        solutions(puzzle.with_cells(&cells), 2).len() == 1
    };
    puzzle.grid.cells().iter().positions(|&value| value != 0).filter(is_spare).collect()
}

fn checked(request: Request, count: u64) -> Vec<Generated> {
    let made = generated(request.clone(), 1, count);
    made.iter().for_each(|made| check(made, &request));
    made
}

fn refusal(request: Request) -> String {
    let error = Series::new(request, 1, Budget::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    error.to_string()
}

fn without(puzzle: &Grid, cells: impl Iterator<Item = usize>) -> Grid {
    let mut values = puzzle.cells().to_vec();
    cells.for_each(|cell| values[cell] = 0);
    Grid::new(puzzle.shape(), values).unwrap()
}

#[test]
fn every_difficulty_comes_in_every_symmetry() {
    let difficulties = [None, Some(Trivial), Some(Easy), Some(Medium), Some(Hard), Some(Expert)];
    for (difficulty, (symmetry, image)) in iproduct!(difficulties, SYMMETRIES) {
        let next =
            |&cell: &usize| Some(image(cell / 9, cell % 9)).map(|(row, column)| row * 9 + column);
        for Generated { puzzle, .. } in
            checked(Request { symmetry, ..request(Shape::CLASSIC, difficulty) }, 5)
        {
            for clue in puzzle.cells().iter().positions(|&value| value != 0) {
                let orbit = || std::iter::successors(Some(clue), next).take(4);
                assert!(orbit().all(|cell| puzzle.cells()[cell] != 0), "{symmetry:?}");
                let count =
                    || count_solutions(&without(&puzzle, orbit()), 2, Budget::default()).unwrap();
                assert!(difficulty.is_some() || count() == 2, "a spare clue with {symmetry:?}");
            }
        }
    }
}

#[test]
fn other_sizes_and_dancing_links() {
    for difficulty in [Trivial, Easy, Medium, Hard, Expert] {
        checked(request(boxes(4, 4), Some(difficulty)), 1);
        checked(Request { uses_dlx: true, ..request(Shape::CLASSIC, Some(difficulty)) }, 1);
    }
    checked(request(boxes(5, 5), Some(Easy)), 1);
    checked(Request { uses_dlx: true, ..request(boxes(4, 4), None) }, 1);
    for (shape, uses_dlx) in iproduct!([boxes(2, 2), boxes(2, 3), boxes(4, 2)], [false, true]) {
        for made in checked(Request { uses_dlx, ..request(shape, None) }, 5) {
            assert_eq!(spare_clues(made.view()), [0; 0]);
        }
    }
}

#[test]
fn a_board_carved_with_limited_effort_still_has_many_blanks() {
    let Generated { puzzle, .. } = generated(request(boxes(5, 10), Some(Easy)), 1, 1).remove(0);
    assert_eq!(grade(&puzzle, Budget::default()).unwrap(), Grade::Unique(Easy));
    assert!(PuzzleView::of(&puzzle).grid.blanks() > 50 * 50 / 3);
}

#[test]
fn exact_numbers_of_clues() {
    for (clues, difficulty) in
        [(22, None), (80, None), (40, Some(Hard)), (30, Some(Easy)), (70, Some(Trivial))]
    {
        checked(request(Shape::CLASSIC, difficulty).with_clues(clues), 3);
    }
    checked(
        Request { symmetry: Symmetry::Rotate90, ..request(Shape::CLASSIC, None).with_clues(33) },
        3,
    );
}

#[test]
fn a_puzzle_depends_only_on_the_seed_and_its_index() {
    for request in [request(Shape::CLASSIC, Some(Hard)), request(boxes(2, 3), None)] {
        let generator = Series::new(request, 7, Budget::default()).unwrap();
        let whole = generator.puzzles(0..40).collect_vec();
        assert_eq!(
            [0..1, 1..13, 13..40]
                .into_iter()
                .flat_map(|part| generator.puzzles(part))
                .collect_vec(),
            whole
        );
    }
}

#[test]
fn grids_are_not_shuffles_of_one_another() {
    let grids = generated(Request::full(Shape::CLASSIC), 1, 50);
    let classes: HashSet<Grid> =
        grids.iter().map(|case| canonical(Ordinary::of(&case.solution)).unwrap()).collect();
    assert_eq!(classes.len(), 50);
}

#[test]
fn impossible_requests_are_refused() {
    let classic = |clues, difficulty| request(Shape::CLASSIC, difficulty).with_clues(clues);
    let quarter_turn = Request { symmetry: Symmetry::Rotate90, ..classic(30, None) };
    let by_size = [
        request(boxes(2, 2), Some(Expert)),
        request(boxes(1, 1), None),
        request(boxes(11, 11), None),
    ];
    let by_clues = [
        classic(16, None),
        classic(82, None),
        classic(50, Some(Trivial)),
        classic(79, Some(Hard)),
        quarter_turn,
    ];
    for request in by_size.into_iter().chain(by_clues) {
        refusal(request);
    }
}

/// The generator relies on this to refuse the harder grades at once.
#[test]
fn singles_finish_every_unique_4x4() {
    let grids = search(Algorithm::Dlx, &grid("................"), u64::MAX).0;
    let form = |cells: &Vec<u16>| {
        canonical(Ordinary::of(&Grid::new(boxes(2, 2), cells.clone()).unwrap())).unwrap()
    };
    let mut reasoner = Reasoner::default();
    for full in grids.iter().map(form).unique() {
        let agreements = grids
            .iter()
            .map(|other| {
                (0..16)
                    .filter(|&at| other[at] == full.cells()[at])
                    .fold(0, |bits, at| bits | 1 << at)
            })
            .collect_vec();
        for clues in (0..1_u32 << 16)
            .filter(|&clues| agreements.iter().filter(|&&same| same & clues == clues).count() == 1)
        {
            let puzzle = without(&full, (0..16).filter(|at| clues & 1 << at == 0));
            assert_eq!(
                reasoner
                    .fill(PuzzleView::of(&puzzle), Rules::Singles, Controls::default())
                    .grid
                    .blanks(),
                0
            );
        }
    }
}

#[test]
fn different_requests_share_no_solution() {
    let any = request(Shape::CLASSIC, None);
    let requests = [
        request(Shape::CLASSIC, Some(Easy)),
        request(Shape::CLASSIC, Some(Medium)),
        Request::full(Shape::CLASSIC),
        Request { flaw: Some(Flaw::Row), ..Request::full(Shape::CLASSIC) },
        Request { symmetry: Symmetry::Rotate180, ..any.clone() },
        any.clone().with_clues(30),
        any.clone().with_clues(31),
        any,
    ];
    let puzzles = requests.into_iter().flat_map(|request| generated(request, 1, 50));
    assert!(puzzles.map(|made| made.solution).all_unique());
}
