//! The verifier against the naive reference.

use proptest::prelude::*;
use sudoku_core::cli::internal::{PuzzleView, clashes};
use sudoku_core::{Shape, Verdict, verify};

use crate::naive;
use crate::support::{boards, boxes, config, grid};

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn verdicts_and_clashes_agree_with_the_naive_reference(
        board in prop_oneof![boards(boxes(2, 2), 97), boards(boxes(2, 3), 100), boards(Shape::CLASSIC, 99)],
    ) {
        let has_clash = naive::has_clash(board.shape(), board.cells());
        let expected = match (board.cells().contains(&0), has_clash) {
            (true, _) => Verdict::Incomplete,
            (false, true) => Verdict::Invalid,
            (false, false) => Verdict::Valid,
        };
        prop_assert_eq!(verify(&board), expected);
        prop_assert_eq!(clashes(PuzzleView::of(&board)).next().is_some(), has_clash);
    }
}

#[test]
fn a_latin_square_with_bad_boxes_is_invalid() {
    let square = grid("1234234134124123");
    assert_eq!(verify(&square), Verdict::Invalid);
    assert_eq!(
        clashes(PuzzleView::of(&square)).next().unwrap().to_string(),
        "box 1 has 2 at r1c2 and r2c1"
    );
}
