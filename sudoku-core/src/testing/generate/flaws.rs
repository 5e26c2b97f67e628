//! Flawed grids break the rule that was asked for, and no other.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};

use crate::Grid;
use crate::generate::{Flaw, Request};
use crate::testing::support::{boxes, generated};

const FLAWS: [Flaw; 4] = [Flaw::Row, Flaw::Column, Flaw::Box, Flaw::Sums];

/// The values of each row, of each column and of each box.
fn houses(grid: &Grid) -> [Vec<Vec<u16>>; 3] {
    let (shape, size) = (grid.shape(), grid.shape().size());
    let mut houses = [(); 3].map(|()| vec![Vec::new(); size]);
    for ((row, column), &value) in iproduct!(0..size, 0..size).zip(grid.cells()) {
        let block = row - row % shape.box_height() + column / shape.box_width();
        for (kind, index) in houses.iter_mut().zip([row, column, block]) {
            kind[index].push(value);
        }
    }
    houses
}

fn flawed(flaw: Flaw, height: usize, width: usize, count: u64) -> Vec<[Vec<Vec<u16>>; 3]> {
    let grids = generated(Request::full(boxes(height, width)), 1, count).into_iter();
    let spoil = |(mut grid, index): (Grid, u64)| {
        flaw.plant(&mut grid, &[index]);
        houses(&Grid::new(grid.shape(), grid.cells().to_vec()).unwrap())
    };
    grids.map(|made| made.solution).zip(0..).map(spoil).collect()
}

fn repeating(houses: &[Vec<u16>]) -> Vec<usize> {
    houses.iter().positions(|values| !values.iter().all_unique()).collect()
}

#[test]
fn only_the_named_rule_is_broken() {
    let shapes = [(2, 2), (2, 3), (3, 2), (3, 3), (4, 4), (1, 5), (4, 1)];
    for (flaw, (height, width)) in iproduct!(FLAWS, shapes) {
        if flaw.check(boxes(height, width)).is_err() {
            assert!(height == 1 || width == 1);
            continue;
        }
        let total = (1..=height * width).sum::<usize>() as u16;
        for houses in flawed(flaw, height, width, 20) {
            let is_broken = houses.each_ref().map(|kind| !repeating(kind).is_empty());
            assert!(!houses.concat().concat().contains(&0));
            if flaw == Flaw::Sums {
                assert!(is_broken.contains(&true));
                assert!(houses.concat().iter().all(|values| values.iter().sum::<u16>() == total));
            } else {
                assert_eq!(is_broken, [Flaw::Row, Flaw::Column, Flaw::Box].map(|own| own == flaw));
            }
        }
    }
}

#[test]
fn flaws_reach_every_house() {
    for (kind, flaw) in [(0, Flaw::Row), (1, Flaw::Column), (2, Flaw::Box), (0, Flaw::Sums)] {
        let grids = flawed(flaw, 3, 3, 60);
        let places: HashSet<_> = grids.iter().flat_map(|houses| repeating(&houses[kind])).collect();
        assert_eq!(places.len(), 9, "{flaw:?}");
    }
}
