//! Each rule's word, its definition, and the constraints that it is lowered to.

use itertools::{Itertools, iproduct};

use super::clues::{random_clue, random_true_clue};
use super::support::{boxes, empty_with, generated};
use crate::generate::Request;
use crate::model::{Boxes, Grid, Layout, Marks, Puzzle, PuzzleView, Shape, Variant};
use crate::rules::{RULES, VariantWords, split_list};
use crate::search::count_up_to;
use crate::support::{Budget, Random};

/// 123456789 456789123 789123456 231674895 875912364 694538217 317265948 542897631 968341572
fn classic_grid() -> Vec<u16> {
    let rows = "123456789456789123789123456231674895875912364694538217317265948542897631968341572";
    rows.bytes().map(|digit| u16::from(digit - b'0')).collect()
}

#[test]
fn each_rule_means_what_the_manual_says() {
    // Words that the grid obeys, and words that it breaks.
    let cases = [
        ("thermo=r1c1,r1c2,r2c1", "thermo=r1c4,r2c1"),
        ("slow-thermo=r1c4,r2c1,r2c2", "slow-thermo=r1c2,r1c1"),
        ("arrow=r1c5:r1c4,r1c1", "arrow=r1c5:r1c4,r1c2"),
        ("arrow=r1c1,r1c2:r1c4,r1c8", "arrow=r1c2,r1c1:r1c4,r1c8"),
        ("double-arrow=r1c1,r1c2,r1c3,r1c4", "double-arrow=r1c1,r1c2,r1c4"),
        ("white=r1c2,r1c1 white=3:r1c1,r2c1", "white=r1c1,r2c1"),
        ("black=r1c2,r1c1 black=4:r1c1,r2c1", "black=r1c1,r2c1"),
        ("x=r1c4,r1c6 v=r1c2,r1c3", "x=r1c2,r1c3"),
        ("whisper=r1c1,r1c6 whisper=3:r1c1,r2c1,r3c1,r1c1", "whisper=r1c1,r1c5"),
        ("renban=r1c3,r1c1,r1c2", "renban=r1c4,r2c1,r1c6"),
        ("nabner=r1c5,r1c1,r1c3", "nabner=r1c1,r1c5,r1c2"),
        ("little-killer=15:r1c3,r2c2 little-killer=2:r9c9", "little-killer=8:r1c3,r2c2"),
        ("sum=8:r1c4,r2c1", "cage=8:r1c4,r2c1"),
        ("sandwich=35:r1c1,r1c2 sandwich=0:r2c9,r2c8", "sandwich=45:r1c1,r1c2"),
        ("x-sum=22:r2c1,r2c2 x-sum=6:r2c9,r2c8", "x-sum=22:r2c9,r2c8"),
        ("skyscraper=6:r2c1,r2c2 skyscraper=2:r2c9,r2c8", "skyscraper=6:r2c9,r2c8"),
        ("odd=r1c1,r1c3 even=r1c2", "odd=r1c1,r1c2"),
        ("quad=1,5:r1c1 quad=1,1:r3c3", "quad=1,1:r1c1"),
        ("palindrome=r1c4,r5c5,r2c1", "palindrome=r1c4,r5c5,r2c2"),
        ("clone=r1c4,r1c5:r2c1,r2c2", "clone=r1c4,r1c5:r2c2,r2c1"),
        ("between=r1c9,r1c2,r1c8,r1c1", "between=r1c4,r2c1,r1c9"),
        ("lockout=r1c3,r1c1,r1c9,r1c7", "lockout=r1c3,r1c1,r1c6"),
        ("region-sum=r1c1,r1c3,r1c4,r2c1", "region-sum=r1c1,r1c4,r1c3"),
        ("zipper=r1c1,r1c2,r1c5,r1c3,r1c4", "zipper=r1c1,r1c2,r1c6,r1c3,r1c4"),
        ("greater=r1c2,r1c1", "greater=r1c1,r1c2"),
        ("max=r3c2 max=r3c3 min=r1c1", "max=r3c2"),
        ("entropic=r1c1,r2c1,r3c1,r4c1", "entropic=r1c1,r2c1,r3c1,r4c1,r1c1"),
        ("modular=r1c1,r1c2,r1c3,r1c1", "modular=r1c1,r1c2,r2c1"),
        ("column-index=r1c5,r4c4 row-index=r1c1", "column-index=r2c1"),
    ];
    for (words, is_true) in
        cases.into_iter().flat_map(|(right, wrong)| [(right, true), (wrong, false)])
    {
        let (board, cells) = (empty_with(Shape::CLASSIC, words), classic_grid());
        let puzzle = board.view().with_cells(&cells);
        assert_eq!(puzzle.clues().all(|clue| clue.holds(&cells)), is_true, "{words}");
        assert_eq!(puzzle.clashes().next().is_none(), is_true, "{words}");
    }
}

#[test]
fn a_mark_excuses_its_pair_from_a_negative_rule() {
    let count = |words: &str| {
        let board = empty_with(Shape::without_boxes(2).unwrap(), &format!("latin {words}"));
        count_up_to(board.view(), 9, Budget::default()).unwrap()
    };
    let dots = "white=r1c1,r1c2 black=r2c1,r1c1 black=r2c1,r2c2";
    assert_eq!(count(&format!("all-white all-black {dots} white=r1c2,r2c2")), 2);
    assert_eq!(count(&format!("all-white {dots}")), 0);
    assert_eq!(count(&format!("all-black {dots}")), 0);
    assert_eq!(count(&format!("non-consecutive {dots} white=r1c2,r2c2")), 0);
}

#[test]
fn constraints_and_the_engine_agree_with_each_definition() {
    let random = &mut Random::new(&[1]);
    for (shape, &rule) in
        iproduct!([boxes(2, 2), boxes(2, 3), boxes(3, 3), boxes(3, 4), boxes(4, 4)], RULES)
    {
        let grids = generated(Request::full(shape), random.below(1000) as u64, 6);
        let board = (shape, &Boxes::Implied);
        for (index, own) in grids.iter().enumerate().take(if shape.size() > 9 { 2 } else { 6 }) {
            let clue = random_true_clue(rule, board, &own.solution.cells, random);
            let Some(clue) = clue.or_else(|| random_clue(rule, board, random)) else { continue };
            let variant = Variant { clues: vec![clue], ..Variant::default() };
            for made in [own, &grids[(index + 1) % grids.len()]] {
                check(
                    PuzzleView { variant: Some(&variant), ..PuzzleView::of(&made.solution) },
                    random,
                );
            }
        }
    }
}

/// A full grid meets the constraints exactly if its one clue holds. If it does, pruning keeps its
/// values among any further candidates.
fn check(full: PuzzleView<'_>, random: &mut Random) {
    let (values, topology) = (full.grid.cells, full.topology());
    let (clue, every_value) = (topology.clue(0), full.shape().every_value() as usize);
    let (holds, word) = (clue.holds(values), clue.word());
    assert_eq!(full.clashes().next().is_none(), holds, "{word} {values:?}");
    assert_eq!(
        count_up_to(full, 2, Budget::default()).unwrap(),
        u64::from(holds),
        "{word} {values:?}"
    );
    let own = values.iter().map(|value| 1_u32 << (value - 1)).collect_vec();
    let mut narrowed = own.clone();
    topology.constraints().iter().for_each(|(_, constraint)| constraint.narrow(&mut narrowed));
    assert!(narrowed == own || !holds, "{word} {values:?}");
    if !holds {
        return;
    }
    let mut widened = own.iter().map(|own| own | random.below(every_value) as u32).collect_vec();
    for (_, constraint) in topology.constraints() {
        let held = constraint.cells().iter().fold(0, |held, &cell| held | own[cell]);
        assert_eq!(constraint.needed(&widened) & !held, 0, "{word} {values:?}");
        constraint.narrow(&mut widened);
    }
    assert!(own.iter().zip(&widened).all(|(own, left)| own & left != 0), "{word} {values:?}");

    // With only the clue's cells open, the engine's one solution is this grid, or there are more.
    let mut masks = own.iter().map(|&own| u64::from(own)).collect_vec();
    clue.cells.iter().for_each(|&cell| masks[cell] = every_value as u64);
    let marks = Some(Marks::new(masks));
    let open = Puzzle { grid: Grid::empty(full.shape()), marks, ..full.to_puzzle() };
    assert_eq!(count_up_to(open.view(), 1, Budget::default()).unwrap(), 1, "{word} {values:?}");
}

#[test]
fn every_rule_has_a_name_a_sentence_and_a_picture() {
    let (random, shape) = (&mut Random::new(&[2]), Shape::CLASSIC);
    for &rule in RULES {
        let clue = random_clue(rule, (shape, &Boxes::Implied), random).unwrap();
        let variant = Variant { clues: vec![clue], ..Variant::default() };
        let clue = variant.clue(shape, 0);
        assert!(clue.statement().ends_with('.'), "{rule:?}");
        if rule.layout != Layout::Board {
            assert!(!rule.noun.is_empty() && !clue.decorations().is_empty(), "{rule:?}");
            // The example in an error is a good word.
            let error = rule.word.parse::<VariantWords>().unwrap_err().to_string();
            assert_eq!(
                empty_with(shape, error.split_once('@').unwrap().1).view().clues().count(),
                1
            );
        }
    }
    assert!(VariantWords::names().all_unique());
}

#[test]
fn a_malformed_word_says_what_is_wrong() {
    let cases = [
        ("thermo=r1c1", "at least 2 cells, not 1"),
        ("between=r1c1,r1c2", "at least 3 cells, not 2"),
        ("white=r1c1,r1c2,r1c3", "at most 2 cells, not 3"),
        ("thermo=r1c1,r1c2,r1c1", "r1c1 stands twice in its thermometer"),
        ("whisper=r1c1,r1c2,r1c1,r1c3", "r1c1 stands twice"),
        ("whisper=r1c1,r1c1", "r1c1 stands twice"),
        ("thermo=r1c1,r1c10", "r1c10 is off the board"),
        ("thermo=r1c1,r0c1", "r0c1 is off the board"),
        ("thermo=r1c1,r1c2x", "'r1c2x' is not a cell"),
        ("thermo=3:r1c1,r1c2", "'3:r1c1' is not a cell"),
        ("sum=:r1c1", "'' is not a number"),
        ("sum=r1c1", "a colon is missing"),
        ("arrow=r1c1:r1c1,r1c2", "r1c1 stands twice in its arrow"),
        ("arrow=r1c1,r1c2,r1c3,r1c4:r2c1", "1 to 3 cells, not 4"),
        ("clone=r1c1,r1c2:r5c5", "2 and 1 cells"),
        ("quad=1,2,3,4,5:r1c1", "more than 4 values"),
        ("quad=1:r1c9", "not the top left of a 2×2"),
        ("sandwich=5:r1c2,r1c3", "do not start a row or a column"),
        ("x-sum=5:r1c1,r2c2", "do not start a row or a column"),
        ("little-killer=5:r2c2,r3c3", "do not start a diagonal"),
        ("little-killer=5:r1c2", "is no corner"),
        ("latin region-sum=r1c1,r1c2", "needs boxes or regions"),
        ("all-xv=1", "takes no value"),
        ("diagonl", "the nearest word is @diagonal"),
    ];
    let error = |words: &str, size| {
        let words = words.parse::<VariantWords>();
        words.and_then(|words| words.fit(size, || Shape::square(size))).unwrap_err().to_string()
    };
    for (words, cause) in cases {
        assert!(error(words, 9).contains(cause), "{words}: {}", error(words, 9));
    }
    assert!(error("entropic=r1c1,r1c2", 4).contains("3 divides"));
    assert!(error("thermo=r1c1,r1c2", 25).contains("@thermo ends at size 16"));
    assert!(error(&format!("diagonal {}", "odd=r1c1 ".repeat(1025)), 9).contains("limit of 1024"));
}

#[test]
fn an_impossible_clue_has_no_solution() {
    let row = (1..=4).map(|column| format!("r1c{column}")).join(",");
    let mut words =
        ["thermo", "renban", "nabner"].map(|word| format!("{word}={row},r2c1")).to_vec();
    words.extend(["quad=0:r1c1".into(), "quad=5:r1c1".into(), "quad=1,1,1:r1c1".into()]);
    for word in ["sum", "sandwich", "x-sum", "skyscraper", "white", "black", "whisper", "lockout"] {
        words.extend([99, 65_539, u32::MAX].map(|number| format!("{word}={number}:r1c1,r1c2")));
    }
    for word in words {
        let board = empty_with(boxes(2, 2), &word);
        assert_eq!(count_up_to(board.view(), 1, Budget::default()).unwrap(), 0, "{word}");
    }
}

#[test]
fn only_a_slip_is_a_near_miss() {
    let slips = [
        ("diagonl", "diagonal"),
        ("AntiKnight", "anti-knight"),
        ("thremo=r1c1", "thermo"),
        ("thermometer", "thermo"),
        ("cages", "cage"),
        ("boxes", "box"),
        ("xsum", "x-sum"),
    ];
    for (slip, known) in slips {
        assert_eq!(VariantWords::nearest(slip), Some(known));
    }
    for name in ["setter", "anna", "sam", "bob", "martin", "a", "vs", ""] {
        assert_eq!(VariantWords::nearest(name), None, "{name}");
    }
}

#[test]
fn a_list_splits_only_between_words() {
    let list = "quad=1,4,4:r1c1,diagonal, @arrow=r1c1,r1c2:r2c1,R2C2,,renban=r3c3,r3c4";
    let words = ["quad=1,4,4:r1c1", "diagonal", "@arrow=r1c1,r1c2:r2c1,R2C2", "renban=r3c3,r3c4"];
    assert_eq!(split_list(list).collect_vec(), words);
}
