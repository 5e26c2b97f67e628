//! Reasoning from the clues of every rule.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::hints::follow_hints;
use crate::generate::Request;
use crate::model::{Boxes, Layout, Variant};
use crate::rules::RULES;
use crate::support::Random;
use crate::testing::clues::{random_clue, random_true_clue};
use crate::testing::support::{boxes, generated};
use crate::{ErrorKind, Filler, Format, Grid, Puzzle, Rules, Solver};

/// Puzzles with a few clues of one rule and of some others, each with its first solution. The
/// clues are all true of it, unless `may_fail`.
fn puzzles(may_fail: bool) -> impl Iterator<Item = (Puzzle, Grid)> {
    let mut random = Random::new(&[1]);
    let shapes = [boxes(2, 2), boxes(2, 3), boxes(3, 3)];
    RULES.iter().cartesian_product(shapes).flat_map(|case| [case; 4]).zip(0..).map(
        move |((&rule, shape), seed)| {
            let solution = generated(Request::full(shape), seed, 1).remove(0).solution;
            let board = (shape, &Boxes::Implied);
            let others = [(); 3].map(|()| RULES[random.below(RULES.len())]);
            let clues = [rule; 3].into_iter().chain(others).filter_map(|rule| match may_fail {
                true => random_clue(rule, board, &mut random).filter(|_| random.below(4) == 0),
                false => random_true_clue(rule, board, solution.cells(), &mut random),
            });
            let mut variant = Variant { boxes: Boxes::Implied, clues: clues.unique().collect() };
            // One clue can change what another means, as all `@max` cells form one set.
            let first_broken = |variant: &Variant| {
                variant.clues_on(shape).position(|clue| !clue.holds(solution.cells()))
            };
            while let Some(broken) = first_broken(&variant).filter(|_| !may_fail) {
                variant.clues.remove(broken);
            }
            let percent = if may_fail { 60 } else { 30 };
            let givens = solution
                .cells()
                .iter()
                .map(|&value| value * u16::from(random.below(100) < percent));
            let grid = Grid::new(shape, givens.collect()).unwrap();
            (Puzzle { variant: Some(variant), ..Puzzle::from(grid) }, solution)
        },
    )
}

#[test]
fn no_step_loses_a_solution() {
    let (mut used, mut unused_rules) =
        (BTreeSet::new(), BTreeSet::from_iter(RULES.iter().map(|rule| rule.word)));
    for (puzzle, solution) in puzzles(false) {
        let size = solution.shape().size();
        let solutions = Solver::new()
            .solutions(&puzzle)
            .take(20)
            .map(Result::unwrap)
            .chain([solution])
            .collect_vec();
        let (mut steps, mut observed, mut unobserved) =
            (Vec::new(), puzzle.clone(), puzzle.clone());
        Filler::new()
            .rules(Rules::Advanced)
            .marks(true)
            .explain(&mut |step| steps.push(step))
            .fill(&mut observed)
            .unwrap();
        Filler::new().rules(Rules::Advanced).marks(true).fill(&mut unobserved).unwrap();
        assert_eq!(observed, unobserved);
        for (step, solution) in steps.iter().cartesian_product(&solutions) {
            let is_true = |(row, column, value)| solution.cells()[row * size + column] == value;
            assert!(
                !step.removals().any(is_true) && step.placement().is_none_or(is_true),
                "{puzzle}\n{step}"
            );
        }
        used.extend(steps.iter().map(|step| step.technique()));
        let text = steps.iter().join("\n");
        for clue in puzzle.view().clues().filter(|clue| text.contains(&clue.name())) {
            unused_rules.remove(clue.rule.word);
        }
    }
    assert!(used.contains("clue") && used.contains("clue-combination"), "{used:?}");
    // A random grid seldom obeys a rule of the whole board.
    let is_excused = |word: &&str| {
        RULES
            .iter()
            .any(|rule| rule.word == *word && (rule.only_differs || rule.layout == Layout::Board))
    };
    assert_eq!(unused_rules.into_iter().filter(|word| !is_excused(word)).collect_vec(), [""; 0]);
}

#[test]
fn hints_keep_the_solution_and_can_be_drawn() {
    for (puzzle, solution) in puzzles(false).step_by(2) {
        assert!(!puzzle.to_text(Format::Svg).unwrap().contains("NaN"), "{puzzle}");
        follow_hints(puzzle, solution.cells());
    }
}

#[test]
fn a_grid_that_breaks_a_clue_is_never_filled_in_silence() {
    let mut contradictions = 0;
    for ((puzzle, _), rules) in
        puzzles(true).zip([Rules::Singles, Rules::Advanced].into_iter().cycle())
    {
        let mut filled = puzzle.clone();
        match Filler::new().rules(rules).fill(&mut filled) {
            Ok(()) if filled.grid.cells().contains(&0) => {}
            Ok(()) => assert!(
                puzzle.view().clues().all(|clue| clue.holds(filled.grid.cells())),
                "{puzzle}"
            ),
            Err(error) => {
                assert_eq!(
                    (error.kind(), Solver::new().count(&puzzle, 1).unwrap()),
                    (ErrorKind::Unsolvable, 0)
                );
                contradictions += 1;
            }
        }
    }
    assert!(contradictions > 50, "{contradictions}");
}

#[test]
fn singles_see_a_clue_with_its_filled_cells_only() {
    let first_step = |rules, text: &str| {
        let mut steps = Vec::new();
        let mut puzzle = text.parse().unwrap();
        Filler::new().rules(rules).explain(&mut |step| steps.push(step)).fill(&mut puzzle).unwrap();
        steps.first().map(ToString::to_string)
    };
    assert_eq!(
        first_step(Rules::Singles, "@v=r1c1,r1c2 1...............").unwrap(),
        "clue: by the V at r1c1, r1c1 must add up to 5 with r1c2, and r1c1 is 1, so r1c2 cannot be 2 or 3."
    );
    let no_filled_cell = "@v=r1c1,r1c2 ........2.......";
    assert_eq!(first_step(Rules::Singles, no_filled_cell), None);
    assert_eq!(
        first_step(Rules::Pairs, no_filled_cell).unwrap(),
        "clue-combination: by the V at r1c1, r1c1 must add up to 5 with r1c2, and r1c1 is not 2, so r1c2 cannot be 3."
    );
}
