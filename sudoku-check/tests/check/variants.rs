//! Variants and pencil marks.

use crate::support::{BOTH_TRUE, LATIN_SQUARE, VALID, check, file, stdout};

const JIGSAW: &str = "@regions=AAAB/CABB/CCDB/CDDD";

#[test]
fn each_rule_is_checked_and_its_clash_is_named() {
    let cases = [
        ("@diagonal", "the main diagonal has 4 at r2c2 and r3c3"),
        (JIGSAW, "region 2 has 1 at r2c3 and r3c4"),
        ("@anti-king", "r2c1 and r3c2, a king's move apart, are both 3"),
        ("@cage=4:r1c1,r1c2", "the cage at r1c1 must add up to 4, but has 3 in r1c1 and r1c2"),
        ("@cage=:r1c1,r2c3", "the cage at r1c1 has 1 at r1c1 and r2c3"),
    ];
    for (word, clash) in cases {
        let explained = stdout(&["--explain"], &format!("{word} {VALID}"));
        let expected = format!("Complete puzzle? true\nValid puzzle? false\nClash: {clash}\n");
        assert!(explained.starts_with(&expected), "{explained}");
    }
    // The words hold for one puzzle only.
    let input = format!("@latin {LATIN_SQUARE}{LATIN_SQUARE}@cage=3:r1c1,r1c2 {VALID}");
    check(&["--summary"], &input).stdout("invalid\t1\nvalid\t2\n");
}

#[test]
fn print_keeps_the_variant() {
    check(&["--print"], &format!("@latin @cage=3:r1c1,r1c2 {LATIN_SQUARE}")).stdout(format!(
        "{BOTH_TRUE}@latin\n@cage=3:r1c1,r1c2\n4\n1 2 3 4 \n2 3 4 1 \n3 4 1 2 \n4 1 2 3 \n\n"
    ));
}

#[test]
fn an_answer_is_held_to_the_rules_of_its_puzzle_alone() {
    let summary = |puzzle: &str, answer: &str| {
        stdout(&["--summary", "--against", file("ruled", puzzle)], answer)
    };
    assert_eq!(summary("@diagonal 1...............", VALID), "invalid\t1\n");
    assert_eq!(summary("@latin 1...............", LATIN_SQUARE), "valid\t1\n");
    assert_eq!(summary("1...............", &format!("@latin {LATIN_SQUARE}")), "invalid\t1\n");

    let blanks = |count| ".".repeat(count);
    let puzzles = format!("@box=2x3 {}\n@latin {}\n", blanks(36), blanks(25));
    let answers = "123456456123231564564231312645645312\n1234523451345124512351234\n";
    assert_eq!(summary(&puzzles, answers), "valid\t2\n");
    assert_eq!(summary(&puzzles.replace("2x3", "3x2"), answers), "invalid\t1\nvalid\t1\n");
}

#[test]
fn an_answer_is_held_to_the_marks_of_its_puzzle() {
    let against = ["--against", file("marked", &format!(".23.{}", "1234".repeat(15)))];
    check(&against, "2134341212434321").code(0);
    check(&against, VALID).code(1).stdout(format!("{BOTH_TRUE}Matches puzzle? false\n")).stderr(
        "sudoku-check: <stdin>: answer 1: r1c1 is 1, but the puzzle's marks allow 2 or 3\n",
    );
}
