//! New clues of each kind: they look as a setter's do, and none is spare.

use itertools::{Itertools, iproduct};

use super::variants::with_rules;
use super::{checked, spare_clues};
use crate::Difficulty::{Easy, Expert, Hard, Medium};
use crate::generate::{Generated, Request, RequestedVariant};
use crate::model::{Layout, PuzzleView, Shape};
use crate::search::count_up_to;
use crate::support::Budget;

const LISTS: [&str; 13] = [
    "thermo",
    "arrow",
    "kropki",
    "xv",
    "whisper",
    "renban",
    "region-sum",
    "sandwich",
    "little-killer",
    "thermo,kropki",
    "killer,arrow",
    "jigsaw,region-sum,whisper",
    "xv,all-xv",
];

#[test]
fn every_kind_remains_and_nothing_is_spare() {
    let classic = ["thermo,kropki", "killer,arrow"].map(|list| (9, list));
    for (size, list) in iproduct!([4, 6], LISTS).chain(classic) {
        let request = with_rules(size, list);
        for made in checked(request.clone(), 2) {
            assert!(spare_clues(made.view()).is_empty(), "{list}");
            let variant = made.variant.as_ref().unwrap();
            for kind in &request.kinds {
                assert!(variant.clues.iter().any(|clue| kind.has(clue)), "{list}");
            }
            for index in variant.clues.iter().positions(|clue| !clue.cells.is_empty()) {
                let mut fewer = variant.clone();
                fewer.clues.remove(index);
                let puzzle = PuzzleView { variant: Some(&fewer), ..made.view() };
                let is_unique = count_up_to(puzzle, 2, Budget::default()).unwrap() == 1;
                let is_same = puzzle.with_cells(&made.solution.cells).clashes().next().is_none();
                assert!(!(is_unique && is_same), "{list}: clue {index} is spare");
            }
        }
    }
}

#[test]
fn kinds_come_in_every_difficulty() {
    for (list, difficulty) in
        iproduct!(LISTS, [Easy, Medium]).chain([("arrow", Hard), ("renban", Expert)])
    {
        checked(
            Request {
                difficulty: Some(difficulty),
                ..with_rules(if difficulty == Medium { 6 } else { 9 }, list)
            },
            1,
        );
    }
}

#[test]
fn lines_follow_neighbours_and_do_not_cross() {
    let request = with_rules(9, "thermo,arrow,whisper,renban,region-sum");
    for made in checked(Request { difficulty: Some(Easy), ..request }, 5) {
        let lines = lines_of(&made);
        assert!(lines.iter().all(|line| line.len() >= 3) && lines.concat().len() > 40);
        // Twice the rows and columns of the cells, and of the midpoints of the steps.
        let point = |a: usize, b: usize| (a / 9 + b / 9, a % 9 + b % 9);
        let steps =
            lines.iter().flat_map(|line| line.iter().copied().tuple_windows()).collect_vec();
        assert!(
            steps.iter().all(|&(a, b)| (a / 9).abs_diff(b / 9).max((a % 9).abs_diff(b % 9)) == 1)
        );
        let cells = lines.iter().flatten().map(|&cell| point(cell, cell));
        assert!(cells.chain(steps.iter().map(|&(a, b)| point(a, b))).all_unique());
    }
}

fn lines_of(made: &Generated) -> Vec<Vec<usize>> {
    let lines = made
        .view()
        .clues()
        .filter(|clue| matches!(clue.rule.layout, Layout::Line(_) | Layout::LineOrLoop));
    lines.map(|clue| clue.cells.to_vec()).collect()
}

#[test]
fn kinds_that_do_not_fit_the_board_are_refused() {
    let refusal = |size, list: &str| {
        let rules = list.parse::<RequestedVariant>().unwrap();
        rules.request(size, Shape::squarest(size)).unwrap_err().to_string()
    };
    assert!(refusal(25, "thermo").contains("thermo ends at size 16"));
    assert!(refusal(9, "latin,region-sum").contains("needs boxes or regions"));
}

#[test]
fn a_seed_depends_on_no_address() {
    let request = with_rules(9, &format!("{},diagonal,odd=r1c1", LISTS[..11].join(",")));
    assert!(!format!("{request:?}").contains("0x"));
}
