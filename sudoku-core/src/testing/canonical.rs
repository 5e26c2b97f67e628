//! Canonical forms, against trying every transformation.

use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use crate::model::Ordinary;
use crate::testing::support::{boards, boxes, config};
use crate::transform::{canonical, shuffled};
use crate::{Grid, Shape};

fn least_by_brute_force(puzzle: &Grid) -> Vec<u16> {
    let (side, size) = (puzzle.shape().box_width(), puzzle.shape().size());
    let keeps_bands = |order: &Vec<usize>| {
        order.chunks(side).all(|band| band.iter().map(|line| line / side).all_equal())
    };
    let orders = (0..size).permutations(size).filter(keeps_bands).collect_vec();
    let transformed = iproduct!(&orders, &orders, [(size, 1), (1, size)]).map(
        |(rows, columns, (down, across))| {
            let mut seen = vec![0];
            let relabel = |value: u16| {
                seen.extend(Some(value).filter(|value| !seen.contains(value)));
                seen.iter().position(|&other| other == value).unwrap() as u16
            };
            iproduct!(rows, columns)
                .map(|(row, column)| puzzle.cells()[row * down + column * across])
                .map(relabel)
                .collect_vec()
        },
    );
    transformed.min().unwrap()
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_4x4_gets_the_least_of_all_its_equivalents(
        cells in prop::collection::vec(prop_oneof![2 => Just(0), 1 => 1..=4_u16], 16),
    ) {
        let puzzle = Grid::new(boxes(2, 2), cells)?;
        prop_assert_eq!(
            canonical(Ordinary::of(&puzzle))?.cells().to_vec(),
            least_by_brute_force(&puzzle)
        );
    }

    #[test]
    fn equivalent_9x9_puzzles_share_a_form(
        puzzle in (0..=100_u32).prop_flat_map(|percent| boards(Shape::CLASSIC, percent)),
        seed: u64,
    ) {
        let copy = shuffled(Ordinary::of(&puzzle), &[seed]);
        let form = canonical(Ordinary::of(&puzzle))?;
        prop_assert_eq!(&canonical(Ordinary::of(&copy))?, &form);
        prop_assert!(form.cells() <= copy.cells());
    }
}

proptest! {
    #![proptest_config(config(1))]

    #[test]
    fn a_9x9_gets_the_least_of_all_its_equivalents(puzzle in boards(Shape::CLASSIC, 25)) {
        prop_assert_eq!(
            canonical(Ordinary::of(&puzzle))?.cells().to_vec(),
            least_by_brute_force(&puzzle)
        );
    }
}

/// Both have far more ties than the search follows up at a time.
#[test]
fn very_regular_grids_get_their_least_form() {
    let stripes: Vec<u16> = (0..81).map(|cell| cell / 9 + 1).collect();
    let shifts = [0, 3, 6, 1, 4, 7, 2, 5, 8];
    let shifted = shifts.iter().flat_map(|shift| (0..9).map(move |at| (at + shift) % 9 + 1));
    for least in [stripes, shifted.collect()] {
        let least = Grid::new(Shape::CLASSIC, least).unwrap();
        let copy = shuffled(Ordinary::of(&least), &[1]);
        assert_eq!(canonical(Ordinary::of(&copy)).unwrap(), least);
    }
}
