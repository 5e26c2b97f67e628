//! A setter's requests: patterns, few clues, and revisions of a given puzzle.

use itertools::{Itertools, iproduct};

use super::variants::with_rules;
use super::{check, checked, refusal, spare_clues, without};
use crate::Difficulty::{Easy, Expert, Hard, Medium};
use crate::generate::{CluePattern, Generated, Request, Revision, Series, Symmetry};
use crate::model::{Marks, PuzzleView};
use crate::testing::support::{boxes, generated, grid, request};
use crate::{Budget, Error, Shape};

const DIAMOND: &str = "\
....x....
...x.x...
..x.x.x..
.x.x.x.x.
x.x...x.x
.x.x.x.x.
..x.x.x..
...x.x...
....x....
";

fn read(drawing: &str) -> Result<CluePattern, Error> {
    CluePattern::read(drawing)
}

fn any() -> Request {
    request(Shape::CLASSIC, None)
}

fn revised(
    request: &Request,
    revision: Revision,
    given: PuzzleView<'_>,
) -> Result<Generated, Error> {
    let generator = Series::revising(request.clone(), revision, given, 1, Budget::default())?;
    let made = generator.puzzles(0..1).next().unwrap()?;
    check(&made, request);
    Ok(made)
}

fn keeps(larger: &[u16], smaller: &[u16]) -> bool {
    larger.iter().zip(smaller).all(|(&value, &clue)| clue == 0 || clue == value)
}

#[test]
fn clues_stand_exactly_on_the_pattern() {
    let hard = request(Shape::CLASSIC, Some(Hard));
    for board in [any(), hard, with_rules(9, "diagonal"), with_rules(9, "killer")] {
        let made = checked(Request { pattern: read(DIAMOND).ok(), ..board }, 1).remove(0);
        let drawn = made.puzzle.cells().iter().map(|&value| if value == 0 { '.' } else { 'x' });
        assert_eq!(drawn.collect::<String>(), DIAMOND.replace('\n', ""));
    }
}

#[test]
fn a_pattern_is_read_as_people_draw_it() {
    let plain = read("x..x\n.x..\n....\n..xx\n").unwrap();
    for drawing in [
        "\u{FEFF}█..█\r\n.█..\r\n....\r\n..██",
        "My pattern\n\n# . . #\n. # . .\n. . . .\n. . # #\n\n",
        "4\n1 0 0 2\n0 3 0 0\n0 0 0 0\n0 0 1 4\n",
        "10,0,0,12\n0,13,0,0\n0,0,0,0\n0,0,11,14\n",
        "+--+--+\n|*.|.*|\n|.*|..|\n+--+--+\n|..|..|\n|..|**|\n+--+--+\n",
        "1..2.3........14\teasy\n",
    ] {
        assert_eq!(read(drawing).unwrap(), plain, "{drawing}");
    }
    for (drawing, message) in [
        ("x..x\n.x.\n....\n..xx\n", "2:1: 3 cells, but most rows of the pattern have 4"),
        ("x.x\n.x..\n....\n..xx\n", "1:1: 3 cells, but most rows of the pattern have 4"),
        ("x..x\n.x..\n....\n", "1:1: 3 rows of 4 cells, but a pattern is one square"),
        ("x.\n.x\n\nx.\n.x\n", "1:1: 4 rows of 2 cells, but a pattern is one square"),
        ("\n", "no pattern is drawn"),
    ] {
        assert_eq!(read(drawing).unwrap_err().to_string(), message);
    }
}

#[test]
fn patterns_that_cannot_be_unique_are_refused() {
    let refusal = |drawing: &str| refusal(Request { pattern: read(drawing).ok(), ..any() });
    let (full, empty) = ("xxxxxxxxx\n", ".........\n");
    let rows = [full, full, empty, empty, full, empty, full, full, full].concat();
    assert!(refusal(&rows).contains("rows 4 and 6 share a band"));
    assert!(refusal(&"xxxxxxx..\n".repeat(9)).contains("columns 8 and 9 share a stack"));
    assert!(refusal(&"x........\n".repeat(9)).contains("at least 17 clues"));
}

#[test]
fn ranges_and_few_clues() {
    checked(Request { clues: 0..=19, ..any() }, 1);
    checked(Request { clues: 30..=32, ..request(Shape::CLASSIC, Some(Medium)) }, 3);
    checked(Request { clues: 0..=22, symmetry: Symmetry::Rotate180, ..any() }, 1);
    checked(request(boxes(2, 3), None).with_clues(8), 1);
    // Fewer than any ordinary puzzle has.
    checked(with_rules(9, "diagonal").with_clues(16), 1);
    let quarter_turn = Request { clues: 30..=31, symmetry: Symmetry::Rotate90, ..any() };
    assert!(refusal(quarter_turn).contains("30 to 31 clues"));
}

#[test]
fn revisions_keep_what_they_must_and_spare_nothing() {
    let boards = [any(), request(boxes(2, 3), None), with_rules(6, "jigsaw,diagonal")];
    for (board, seed) in iproduct!(boards, 0..3) {
        let made = generated(board, seed, 1).remove(0);
        let draft = without(&made.puzzle, 0..made.puzzle.cells().len() / 3);
        let completed = revised(&any(), Revision::Complete, made.view().with_cells(draft.cells()));
        let completed = completed.unwrap();
        assert!(keeps(completed.puzzle.cells(), draft.cells()));
        assert!(spare_clues(completed.view()).iter().all(|&clue| draft.cells()[clue] != 0));
        assert_eq!(revised(&any(), Revision::Complete, made.view()).unwrap(), made);

        for given in
            [made.view().with_cells(&made.solution.cells).without_marks(), completed.view()]
        {
            let reduced = revised(&any(), Revision::Reduce, given).unwrap();
            assert!(keeps(given.grid.cells(), reduced.puzzle.cells()));
            assert_eq!((spare_clues(reduced.view()), &reduced.variant), (vec![], &made.variant));
        }
    }
}

#[test]
fn revisions_take_a_difficulty_a_symmetry_and_marks() {
    let full = generated(Request::full(Shape::CLASSIC), 1, 1).remove(0);
    let draft = without(&full.solution, 12..81);
    for difficulty in [Easy, Hard, Expert] {
        let wanted =
            Request { symmetry: Symmetry::Rotate180, ..request(Shape::CLASSIC, Some(difficulty)) };
        let completed = revised(&wanted, Revision::Complete, PuzzleView::of(&draft));
        for made in [completed, revised(&wanted, Revision::Reduce, full.view())] {
            let blanks = made.unwrap().puzzle.cells().iter().map(|&value| value == 0).collect_vec();
            assert!(blanks.iter().eq(blanks.iter().rev()));
        }
    }
    let mut masks = vec![0x1FF; 81];
    masks[80] = 0b1_1000_0000;
    let marks = Marks::new(masks);
    let given = PuzzleView { marks: Some(&marks), ..PuzzleView::of(&draft) };
    let made = revised(&any(), Revision::Complete, given).unwrap();
    assert!(made.solution.cells()[80] >= 8 && made.marks == Some(marks));
}

#[test]
fn revisions_that_cannot_be_made_say_why() {
    let hard = generated(request(Shape::CLASSIC, Some(Expert)), 1, 1).remove(0).puzzle;
    let easy = || request(Shape::CLASSIC, Some(Easy));
    let solved = grid("1234341223414123");
    for (request, revision, given, reason) in [
        (any(), Revision::Complete, &grid("11.............."), "row 1 has 1 at r1c1 and r1c2"),
        (any(), Revision::Complete, &grid("12....3........."), "no solution"),
        (any(), Revision::Reduce, &grid("12.............."), "more than one solution"),
        (easy(), Revision::Reduce, &hard, "fewer clues make it no easier"),
        (easy(), Revision::Complete, &solved, "more clues make it no harder"),
        (any().with_clues(17), Revision::Complete, &hard, "clues already"),
        (any().with_clues(17), Revision::Reduce, &hard, "no clue can change"),
    ] {
        let error = revised(&request, revision, PuzzleView::of(given)).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}
