//! The verifier against the naive reference.

use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use crate::model::{Batch, Puzzle, PuzzleView};
use crate::rules::VariantWords;
use crate::search::Searcher;
use crate::testing::naive;
use crate::testing::support::{boards, boxes, config, grid};
use crate::verify::Workers;
use crate::{Budget, Grid, Shape, Verdict, verify};

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn verdicts_and_clashes_agree_with_the_naive_reference(
        board in prop_oneof![
            boards(boxes(2, 2), 97),
            boards(boxes(2, 3), 100),
            boards(Shape::CLASSIC, 99)
        ],
    ) {
        let has_clash = naive::has_clash(board.shape(), board.cells());
        let expected = match (board.cells().contains(&0), has_clash) {
            (true, _) => Verdict::Incomplete,
            (false, true) => Verdict::Invalid,
            (false, false) => Verdict::Valid,
        };
        prop_assert_eq!(verify(&board), expected);
        prop_assert_eq!(PuzzleView::of(&board).clashes().next().is_some(), has_clash);
    }
}

#[test]
fn a_latin_square_with_bad_boxes_is_invalid() {
    let square = grid("1234234134124123");
    assert_eq!(verify(&square), Verdict::Invalid);
    assert_eq!(
        PuzzleView::of(&square).clashes().next().unwrap().to_string(),
        "box 1 has 2 at r1c2 and r2c1"
    );
}

#[test]
fn each_rule_accepts_its_own_solutions_and_judges_the_others_as_the_reference_does() {
    let jigsaw = "regions=AAAABBCCC/AAABBBCCC/AABBBBCCC/DDDEEEFFF/DDDEEEFFF/DDDEEEFFF/\
                  GGGHHHIII/GGGHHHIII/GGGHHHIII";
    let rules = [
        "box=3x3",
        "latin",
        jigsaw,
        "diagonal",
        "windoku",
        "disjoint",
        "anti-knight",
        "anti-king",
        "cage=4:r1c1,r9c9",
        "cage=:r1c1,r2c4,r3c7,r4c2,r5c5,r6c8,r7c3,r8c6,r9c9",
        "latin,diagonal,anti-king,cage=17:r5c5,r5c6",
    ];
    let with_rules = |words: &str, cells: &[u16]| {
        let words: VariantWords = words.parse().unwrap();
        let (shape, variant) = words.fit(9, || Ok(Shape::CLASSIC)).unwrap();
        Puzzle { variant: Some(variant), ..Puzzle::bare(Grid::new(shape, cells.to_vec()).unwrap()) }
    };
    let solver = Searcher::auto(Budget::default());
    let mut grids = vec![vec![0; 81]];
    for words in rules {
        let empty = with_rules(words, &[0; 81]);
        solver.search(empty.view(), 2, None, &mut |cells| grids.push(cells.to_vec()));
    }
    assert_eq!(grids.len(), 1 + 2 * rules.len());

    let puzzles = iproduct!(&grids, rules).map(|(cells, words)| with_rules(words, cells));
    let (mut batch, mut expected) = (Batch::default(), Vec::new());
    for puzzle in puzzles {
        let cells = puzzle.grid.cells();
        let verdict = match (cells.contains(&0), naive::is_solution_of(&puzzle, cells)) {
            (true, _) => Verdict::Incomplete,
            (false, true) => Verdict::Valid,
            (false, false) => Verdict::Invalid,
        };
        assert_eq!(puzzle.view().clashes().next().is_some(), verdict == Verdict::Invalid);
        batch.push(puzzle.view());
        expected.push(verdict);
    }
    for (at, words) in rules.into_iter().enumerate().filter(|&(_, words)| words != "latin") {
        assert_eq!(
            expected[at..].iter().step_by(rules.len()).sorted().dedup().count(),
            3,
            "{words}"
        );
    }
    for workers in [Workers::Classic, Workers::PerUnit] {
        assert_eq!(workers.verify(&batch), expected);
    }
}
