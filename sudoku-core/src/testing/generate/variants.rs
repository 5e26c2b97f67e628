//! Generated variants are unique, of the grade asked for, and fit to print.

use itertools::{Itertools, iproduct};

use super::{checked, refusal, spare_clues};
use crate::Difficulty::{Easy, Expert, Hard, Medium, Trivial};
use crate::Shape;
use crate::generate::{Request, RequestedVariant};
use crate::model::Boxes;
use crate::testing::naive;

/// A request for any puzzle under a list of rules, as `--variant` takes it.
pub(super) fn with_rules(size: usize, list: &str) -> Request {
    list.parse::<RequestedVariant>().unwrap().request(size, Shape::squarest(size)).unwrap()
}

fn is_connected(size: usize, cells: &[usize]) -> bool {
    let touch =
        |a: usize, b: usize| (a / size).abs_diff(b / size) + (a % size).abs_diff(b % size) == 1;
    let (mut reached, mut rest) = (vec![cells[0]], cells[1..].to_vec());
    while let Some(cell) = reached.pop() {
        reached.extend(rest.extract_if(.., |other| touch(cell, *other)));
    }
    rest.is_empty()
}

#[test]
fn every_variant_comes_in_every_difficulty() {
    let lists = ["killer", "jigsaw", "diagonal", "windoku", "disjoint", "anti-knight", "anti-king"];
    let mixes = ["latin", "killer,diagonal", "killer,jigsaw", "jigsaw,anti-king"];
    let difficulties = [None, Some(Trivial), Some(Easy), Some(Medium), Some(Hard), Some(Expert)];
    for (list, difficulty) in iproduct!(lists.into_iter().chain(mixes), difficulties) {
        for made in checked(Request { difficulty, ..with_rules(9, list) }, 1) {
            assert!(naive::is_solution_of(&made.view().to_puzzle(), made.solution.cells()));
            assert!(difficulty.is_some() || spare_clues(made.view()).is_empty(), "{list}");
        }
    }
}

#[test]
fn a_naive_search_agrees_on_small_boards() {
    let boards = [(4, "killer"), (4, "killer,latin"), (5, "jigsaw"), (5, "killer,jigsaw,diagonal")];
    for (size, list) in boards {
        for made in checked(with_rules(size, list), 10) {
            assert_eq!(naive::solutions_of(&made.view().to_puzzle()), [made.solution.cells()]);
        }
    }
}

#[test]
fn cages_are_connected_and_small_and_need_no_givens() {
    let mut sizes = Vec::new();
    for size in [6, 9, 12] {
        for made in checked(with_rules(size, "killer"), 5) {
            assert_eq!(made.view().grid.clues(), 0);
            let cages = made.view().topology().cages().to_vec();
            assert!(cages.iter().all(|cage| is_connected(size, &cage.cells)));
            assert!(cages.iter().flat_map(|cage| cage.cells.clone()).sorted().eq(0..size * size));
            sizes.extend(cages.iter().map(|cage| cage.cells.len()));
        }
    }
    let counts = sizes.iter().counts();
    assert!((2..=5).all(|size| counts.contains_key(&size)) && sizes.iter().all(|&size| size <= 5));
    assert!(counts.get(&1).unwrap_or(&0) * 20 < sizes.len());
}

#[test]
fn regions_are_connected_and_differ_each_time() {
    for size in [6, 7, 9, 11, 16] {
        let made = checked(Request { difficulty: Some(Easy), ..with_rules(size, "jigsaw") }, 3);
        let layouts = made.into_iter().map(|made| made.variant.unwrap().boxes).collect_vec();
        assert!(layouts.iter().all_unique());
        for layout in layouts {
            let Boxes::Regions(map) = layout else { panic!("no regions") };
            for cells in (0..map.len()).into_group_map_by(|&cell| map[cell]).values() {
                assert!(cells.len() == size && is_connected(size, cells));
            }
        }
    }
}

#[test]
fn only_ordinary_puzzles_have_the_ordinary_limits() {
    checked(Request { difficulty: Some(Medium), ..with_rules(4, "killer") }, 1);
    checked(with_rules(9, "killer").with_clues(3), 1);
    assert!(refusal(with_rules(9, "diagonal").with_clues(7)).contains("at least 8 clues"));
    assert!(refusal(with_rules(4, "anti-king")).contains("no 4×4 obeys"));
}
