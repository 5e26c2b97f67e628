//! The scale: the same steps as Sudoku Explainer, and sound.

use std::collections::BTreeSet;
use std::time::Duration;

use itertools::Itertools;
use proptest::prelude::*;
use serde_json::Value;

use super::variants::{assert_true_of, seeded};
use crate::logic::{Classic, Deduction, Explanation, Rater, Rating, Technique};
use crate::model::{Marks, Ordinary, PuzzleView};
use crate::search::Algorithm;
use crate::support::Limit;
use crate::testing::support::{boards, config, generated, grid, request, search};
use crate::transform::shuffled;
use crate::{Budget, Filler, Grid, Puzzle, Shape};

/// Each puzzle with its three ratings, and its steps above 1.5.
pub(super) fn references() -> Vec<(Grid, &'static str, Vec<&'static str>)> {
    let mut cases: Vec<(Grid, &str, Vec<&str>)> = Vec::new();
    for line in include_str!("explainer.txt").lines().filter(|line| !line.starts_with('#')) {
        match line.split_once('\t').unwrap() {
            ("", step) => cases.last_mut().unwrap().2.push(step),
            (puzzle, ratings) => cases.push((grid(puzzle), ratings, Vec::new())),
        }
    }
    cases
}

fn all_steps(puzzle: PuzzleView<'_>, is_unique: bool) -> (Vec<Deduction>, Rater) {
    let mut rater = Rater::default();
    rater.load(Classic::of(puzzle).unwrap(), is_unique, Budget::default());
    (std::iter::from_fn(|| rater.step().unwrap()).collect(), rater)
}

fn triples(record: &Value, field: &str) -> Vec<[usize; 3]> {
    serde_json::from_value(record[field].clone()).unwrap()
}

#[test]
fn the_steps_and_ratings_are_those_of_the_explainer() {
    let mut used = BTreeSet::new();
    for (puzzle, expected_ratings, expected_steps) in references() {
        let (view, solution) =
            (PuzzleView::of(&puzzle), search(Algorithm::Auto, &puzzle, 1).0.remove(0));
        let (steps, rater) = all_steps(view, true);
        let lines = steps.iter().filter_map(|step| {
            let record = assert_true_of(Explanation::new(&view.topology(), step), &solution);
            let rating: Rating = record["rating"].to_string().parse().unwrap();
            let technique =
                Technique::rated().find(|known| record["technique"] == known.name()).unwrap();
            assert!(rating.is_on_scale() && technique.ratings().unwrap().contains(&rating));
            used.insert(technique);
            let effect = |(field, sign)| {
                triples(&record, field)
                    .into_iter()
                    .map(move |[row, column, value]| format!("r{row}c{column}{sign}{value}"))
            };
            let effects = [("place", '='), ("remove", '-')].into_iter().flat_map(effect).join(" ");
            let complexity = step.complexity().map_or("-".to_owned(), |count| count.to_string());
            (rating.tenths() > 15).then(|| format!("{rating}\t{complexity}\t{effects}"))
        });
        assert_eq!(lines.collect_vec(), expected_steps);
        let ratings = rater.ratings().unwrap();
        assert_eq!(
            format!("{}/{}/{}", ratings.rating, ratings.pearl, ratings.diamond),
            expected_ratings
        );
    }
    assert!(used.len() >= 32, "{used:?}");
}

/// Without an observer, the rater leaves out steps that cannot change a rating.
#[test]
fn the_ratings_are_the_same_whether_or_not_the_steps_are_seen() {
    let minimal = generated(request(Shape::CLASSIC, None), 8, 300);
    let puzzles = references().into_iter().map(|(puzzle, ..)| puzzle);
    for puzzle in puzzles.chain(minimal.into_iter().map(|case| case.puzzle)).map(Puzzle::from) {
        let seen = Filler::new().explain(&mut drop).rate(&puzzle).unwrap();
        assert_eq!(Filler::new().rate(&puzzle).unwrap(), seen, "{puzzle}");
    }
}

/// Arto Inkala's puzzle of 2012.
const NEEDS_NESTED_CHAINS: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

#[test]
fn no_step_removes_the_solution() {
    let minimal =
        generated(request(Shape::CLASSIC, None), 5, 150).into_iter().map(|case| case.puzzle);
    let turned = references().into_iter().map(|(puzzle, ..)| shuffled(Ordinary::of(&puzzle), &[1]));
    for puzzle in minimal.chain(turned).chain([grid(NEEDS_NESTED_CHAINS)]) {
        let (view, solution) =
            (PuzzleView::of(&puzzle), search(Algorithm::Auto, &puzzle, 1).0.remove(0));
        let (steps, rater) = all_steps(view, true);
        steps.iter().for_each(|step| {
            _ = assert_true_of(Explanation::new(&view.topology(), step), &solution)
        });
        assert_eq!(rater.grid().cells(), solution);
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn several_solutions_are_all_kept(puzzle in boards(Shape::CLASSIC, 40)) {
        let solutions = search(Algorithm::Auto, &puzzle, 500).0;
        if solutions.len() > 1 {
            let marks = all_steps(PuzzleView::of(&puzzle), false).1.marks();
            for solution in solutions {
                prop_assert!((0..81).all(|cell| marks.allows(cell, solution[cell])));
            }
        }
    }
}

#[test]
fn marks_without_a_filled_cell_lose_no_solution() {
    let (mut random, empty) = (seeded(), Grid::new(Shape::CLASSIC, vec![0; 81]).unwrap());
    for (case, extras) in
        generated(request(Shape::CLASSIC, None), 6, 12).iter().zip([1, 2, 4, 8].into_iter().cycle())
    {
        let mask = |&value: &u16| {
            (0..extras).fold(1 << (value - 1), |mask, _| mask | 1 << random.random_range(0..9))
        };
        let marks = Marks::new(case.solution.cells().iter().map(mask).collect());
        let puzzle = PuzzleView { marks: Some(&marks), ..PuzzleView::of(&empty) };
        for step in all_steps(puzzle, false).0 {
            assert_true_of(Explanation::new(&puzzle.topology(), &step), case.solution.cells());
        }
    }
}

#[test]
fn a_long_search_ends_at_the_timeout() {
    let (puzzle, mut rater) = (grid(NEEDS_NESTED_CHAINS), Rater::default());
    rater.load(
        Classic::of(PuzzleView::of(&puzzle)).unwrap(),
        true,
        Budget::timeout(Duration::ZERO),
    );
    assert_eq!(std::iter::repeat_with(|| rater.step()).find_map(Result::err), Some(Limit::Time));
    assert_eq!(rater.ratings(), None);
}

#[test]
fn ratings_are_read_as_they_are_written() {
    for (text, tenths) in [("7.2", 72), ("7", 70), ("11.9", 119)] {
        assert_eq!(text.parse::<Rating>().unwrap(), Rating::from_tenths(tenths));
    }
    for text in ["", ".5", "7.", "7.25", "+7", "-1.0", "26", "7.x"] {
        assert!(text.parse::<Rating>().is_err(), "{text}");
    }
    let gaps = (10..30).map(Rating::from_tenths).filter(|rating| rating.is_on_scale());
    assert_eq!(
        gaps.map(|rating| rating.to_string()).join(" "),
        "1.0 1.2 1.5 1.7 1.9 2.0 2.3 2.5 2.6 2.8"
    );
}
