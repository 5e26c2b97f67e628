//! Hints: sound, short, complete without the steps that they leave out, and true to each pattern.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};

use super::ratings::references;
use super::variants::{random_puzzle, seeded};
use crate::logic::players_patterns;
use crate::model::Candidates;
use crate::testing::support::{generated, request};
use crate::{Difficulty, Filler, Generator, Grid, Hint, Puzzle, Rules, Shape, Solver, Step};

const PATTERNS: [&str; 5] =
    ["skyscraper", "two-string-kite", "turbot-fish", "empty-rectangle", "w-wing"];

fn hint(puzzle: &Puzzle) -> Vec<Step> {
    match Filler::new().hint(puzzle).unwrap() {
        Hint::Steps(steps) => steps,
        Hint::Suspects(_) => panic!("{puzzle} has a solution"),
    }
}

/// Minimal puzzles where `advanced` stalls, with their marks, and their solutions.
fn stalled(count: u64) -> Vec<(Puzzle, Grid)> {
    let cases = generated(request(Shape::CLASSIC, None), 9, count).into_iter().map(|case| {
        let mut puzzle = Puzzle::from(case.puzzle);
        Filler::new().rules(Rules::Advanced).marks(true).fill(&mut puzzle).unwrap();
        (puzzle, case.solution)
    });
    cases.filter(|(puzzle, solution)| puzzle.grid != *solution).collect()
}

/// Follows hints until there is none, holds each step against the solution, and returns the
/// techniques used. Every picture must have a panel for each step.
pub(super) fn follow_hints(
    mut puzzle: Puzzle,
    solution: &[u16],
) -> (Puzzle, BTreeSet<&'static str>) {
    let (size, mut used) = (puzzle.grid.shape().size(), BTreeSet::new());
    while let steps @ [.., last] = &hint(&puzzle)[..] {
        for step in steps {
            let is_true = |(row, column, value)| solution[row * size + column] == value;
            assert!(
                !step.removals().any(is_true) && step.placement().is_none_or(is_true),
                "{step}"
            );
            if used.insert(step.technique()) {
                let picture = Hint::Steps(steps.to_vec()).to_svg(&puzzle, None).unwrap();
                assert!(picture.contains(&format!(">{}. {}<", steps.len(), last.technique())));
            }
        }
        let (row, column, value) = last.placement().unwrap();
        puzzle.grid.cells[row * size + column] = value;
    }
    (puzzle, used)
}

#[test]
fn hints_lead_to_the_solution_without_removing_it() {
    let mut used = BTreeSet::new();
    for (puzzle, solution) in stalled(300) {
        let (filled, techniques) = follow_hints(puzzle, solution.cells());
        assert_eq!(filled.grid, solution);
        used.extend(techniques);
    }
    let expected = PATTERNS.iter().chain(&["aic", "xy-chain", "x-chain"]);
    assert_eq!(expected.filter(|name| !used.contains(*name)).collect_vec(), [&""; 0]);
}

#[test]
fn hints_keep_the_solution_under_any_rules() {
    let mut random = seeded();
    for (puzzle, solution) in (0..150).filter_map(|_| random_puzzle(&mut random)) {
        follow_hints(puzzle, &solution);
    }
}

#[test]
fn variants_have_the_patterns_too() {
    let mut used = BTreeSet::new();
    for variant in ["diagonal", "anti-knight", "jigsaw"] {
        let generator = Generator::new(Shape::CLASSIC).variant(variant).unwrap().seed(1);
        let puzzles = generator.difficulty(Difficulty::Expert).puzzles().unwrap();
        for mut puzzle in puzzles.take(20).map(Result::unwrap) {
            let solution = Solver::new().solutions(&puzzle).next().unwrap().unwrap();
            // Where the hints end, one more clue lets them go on.
            while let Some(blank) = puzzle.grid.cells.iter().position(|&value| value == 0) {
                puzzle.grid.cells[blank] = solution.cells[blank];
                let (filled, techniques) = follow_hints(puzzle, solution.cells());
                used.extend(techniques);
                puzzle = filled;
            }
        }
    }
    assert!(PATTERNS.iter().all(|name| used.contains(name)), "{used:?}");
}

#[test]
fn hints_where_the_grades_end_are_often_a_pattern_and_short() {
    let hints = stalled(500).iter().map(|(puzzle, _)| hint(puzzle)).collect_vec();
    let percent = |holds: &dyn Fn(&&Vec<Step>) -> bool| {
        100 * hints.iter().filter(holds).count() / hints.len()
    };
    let with_pattern =
        percent(&|steps| steps.iter().any(|step| PATTERNS.contains(&step.technique())));
    let short = percent(&|steps| steps.iter().join("\n").lines().count() <= 6);
    assert!(with_pattern >= 35 && short >= 45, "{with_pattern}% and {short}%");
    for step in hints.iter().flatten() {
        assert_eq!(step.rating().is_none(), PATTERNS.contains(&step.technique()), "{step}");
    }
}

/// What each pattern strikes out, by its textbook definition.
fn naive_removals(open: &[u64]) -> BTreeMap<&'static str, BTreeSet<(usize, usize)>> {
    let house = |kind: usize, cell: usize| [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3][kind];
    let sees = |a: usize, b: usize| a != b && (0..3).any(|kind| house(kind, a) == house(kind, b));
    let mut found = BTreeMap::<_, BTreeSet<_>>::new();
    let mut add = |name, cell: usize, digit: usize| {
        if open[cell] >> digit & 1 == 1 {
            found.entry(name).or_default().insert((cell, digit));
        }
    };
    for digit in 0..9 {
        let places = (0..81).filter(|&cell| open[cell] >> digit & 1 == 1).collect_vec();
        let within = |kind, index| {
            places.iter().copied().filter(|&cell| house(kind, cell) == index).collect_vec()
        };
        let pairs = iproduct!(0..3, &places, &places)
            .filter(|&(kind, &a, &b)| {
                a != b && within(kind, house(kind, a)) == [a.min(b), a.max(b)]
            })
            .map(|(kind, &a, &b)| (kind, a, b))
            .collect_vec();
        for (&(first, a, b), &(second, c, d), &cell) in iproduct!(&pairs, &pairs, &places) {
            if sees(b, c)
                && sees(cell, a)
                && sees(cell, d)
                && [a, b, c, d, cell].iter().all_unique()
            {
                let name = match (first.min(second), first.max(second)) {
                    (0, 0) | (1, 1) if house(1 - first, b) == house(1 - first, c) => "skyscraper",
                    (0, 1) if house(2, b) == house(2, c) => "two-string-kite",
                    _ => "turbot-fish",
                };
                add(name, cell, digit);
            }
        }
        for (corner, &(kind, near, far)) in iproduct!(0..81, &pairs) {
            let in_box = within(2, house(2, corner));
            let in_line = |kind| {
                in_box.iter().filter(|&&cell| house(kind, cell) == house(kind, corner)).count()
            };
            let is_cross = in_box
                .iter()
                .all(|&cell| (0..2).any(|kind| house(kind, cell) == house(kind, corner)));
            let has_two_arms = in_box.len() > 2 && in_line(0).max(in_line(1)) < in_box.len();
            if kind < 2
                && is_cross
                && has_two_arms
                && house(1 - kind, near) == house(1 - kind, corner)
            {
                let cell = [corner / 9 * 9 + far % 9, far / 9 * 9 + corner % 9][kind];
                if [near, far, cell].iter().all(|&own| house(2, own) != house(2, corner)) {
                    add("empty-rectangle", cell, digit);
                }
            }
        }
        for (&a, &b, &(_, near_a, near_b)) in iproduct!(&places, &places, &pairs) {
            let are_twins =
                a != b && open[a] == open[b] && open[a].count_ones() == 2 && !sees(a, b);
            if are_twins && sees(a, near_a) && sees(b, near_b) {
                let other = (open[a] & !(1 << digit)).trailing_zeros() as usize;
                (0..81)
                    .filter(|&cell| sees(cell, a) && sees(cell, b))
                    .for_each(|cell| add("w-wing", cell, other));
            }
        }
    }
    found
}

#[test]
fn each_pattern_strikes_out_what_a_naive_finder_does() {
    let mut boards_with = BTreeMap::<_, u32>::new();
    for (puzzle, _) in stalled(300) {
        let mut found = BTreeMap::<_, BTreeSet<_>>::new();
        for step in players_patterns(&Candidates::new(puzzle.view()), 0) {
            found.entry(step.technique.name()).or_default().extend(step.struck);
        }
        assert_eq!(found, naive_removals(&candidates(&puzzle)), "{puzzle}");
        found.into_keys().for_each(|name| *boards_with.entry(name).or_default() += 1);
    }
    assert!(PATTERNS.iter().all(|name| boards_with[name] >= 5), "{boards_with:?}");
}

/// For each cell, a mask that is empty if it is filled.
fn candidates(puzzle: &Puzzle) -> Vec<u64> {
    let masks = puzzle.view().open_values().into_iter().zip(puzzle.grid.cells());
    masks.map(|(mask, &value)| if value == 0 { mask } else { 0 }).collect()
}

/// A player makes only the removals that a hint names. Those must leave a single, or the pattern
/// of a direct step, and each link of a chain must be true of the board that the player has.
#[test]
fn a_hint_can_be_followed_without_the_steps_that_it_leaves_out() {
    let mut claims = 0;
    for (puzzle, ..) in references() {
        let mut puzzle = Puzzle::from(puzzle);
        while let steps @ [.., last] = &hint(&puzzle)[..] {
            let mut open = candidates(&puzzle);
            for step in steps {
                claims += check_text(&step.to_string(), &open);
                for (row, column, value) in step.removals() {
                    open[row * 9 + column] &= !(1 << (value - 1));
                }
            }
            let (row, column, value) = last.placement().unwrap();
            puzzle.grid.cells[row * 9 + column] = value;
        }
    }
    assert!(claims > 1000, "{claims}");
}

/// Reads the claims that a value is the last of a cell or a house, or fits only some cells of a
/// house, and returns how many there are.
fn check_text(text: &str, open: &[u64]) -> usize {
    let (mut board, mut claims) = (open.to_vec(), 0);
    for line in text.lines().filter(|line| !line.contains("both is")) {
        if line.contains("Suppose") {
            board = open.to_vec();
        }
        // The removals of an inner deduction are not followed here.
        if line.starts_with("    ") && line.contains(':') {
            break;
        }
        let words = line.split([' ', ',', '.']).filter(|word| !word.is_empty()).collect_vec();
        if PATTERNS.iter().any(|name| line.starts_with(name)) {
            claims += check_places(&words, open);
            continue;
        }
        let mut cell = None;
        for (subject, next, after) in words
            .iter()
            .chain(&[""])
            .tuple_windows::<(_, _, _, _)>()
            .filter(|(_, verb, ..)| **verb == "is")
            .map(|(subject, _, next, after)| (subject, next, after))
        {
            cell = cell_named(subject).or(cell);
            let is_off = *next == "not";
            let (Some(cell), Ok(value)) = (cell, if is_off { after } else { next }.parse::<u32>())
            else {
                continue;
            };
            let bit = 1 << (value - 1);
            if is_off {
                board[cell] &= !bit;
            } else if *subject == "it" || line.contains("last value") || line.contains("only value")
            {
                assert_eq!(board[cell] & !bit, 0, "{line}\n{text}");
                claims += 1;
            } else if line.contains("last place") || line.starts_with("hidden-single") {
                let places = places_in(&words[words.len() - 2..], &board, bit);
                assert!(places.iter().all(|&place| place == cell), "{line}\n{text}");
                claims += 1;
            }
        }
    }
    claims
}

/// Reads each "5 … fits only r1c2 and r1c7 in row 1".
fn check_places(words: &[&str], open: &[u64]) -> usize {
    let fits = words.iter().position(|&word| word == "fits").unwrap();
    let value: u32 = words[..fits].iter().rev().find_map(|word| word.parse().ok()).unwrap();
    let claims = words[fits..].split(|&word| word == "only").skip(1);
    let check = |claim: &&[&str]| {
        let (cells, house) = claim.split_at(claim.iter().position(|&word| word == "in").unwrap());
        let named = cells.iter().filter_map(|word| cell_named(word)).collect_vec();
        let places = places_in(&house[1..], open, 1 << (value - 1));
        assert!(places.iter().all(|place| named.contains(place)), "{words:?}");
    };
    claims.inspect(check).count()
}

fn cell_named(word: &str) -> Option<usize> {
    let [b'r', row, b'c', column] = *word.as_bytes() else { return None };
    Some(usize::from((row - b'1') * 9 + column - b'1'))
}

/// The cells that have `bit`, in the house that the first two words name.
fn places_in(house: &[&str], open: &[u64], bit: u64) -> Vec<usize> {
    let index = |cell: usize| match house[0] {
        "row" => cell / 9,
        "column" => cell % 9,
        _ => cell / 27 * 3 + cell % 9 / 3,
    };
    (0..81)
        .filter(|&cell| open[cell] & bit != 0 && house[1].parse() == Ok(index(cell) + 1))
        .collect()
}
