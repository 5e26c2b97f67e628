//! `sudoku-fill` from outside.

use assert_cmd::assert::Assert;

const PUZZLE: &str = "12.....2.34.4...\n";

fn fill(args: &[&str], input: &str) -> Assert {
    assert_cmd::cargo::cargo_bin_cmd!("sudoku-fill").args(args).write_stdin(input).assert()
}

fn stderr(run: Assert) -> String {
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

#[test]
fn it_fills_what_is_forced_and_keeps_format_and_label() {
    fill(&[], "12.....2.34.4... first").code(0).stdout("1234341223414123\tfirst\n");
    fill(&["--rules", "one-missing"], PUZZLE).code(0).stdout(PUZZLE);
    // Two solutions differ in these four cells.
    fill(&["--rules", "advanced"], "..343412..434321\n").code(0).stdout("..343412..434321\n");
    fill(&[], "1\n0\n").stdout("1\n1\n");
}

#[test]
fn a_contradiction_leaves_the_puzzle_as_it_was() {
    for rules in ["singles", "advanced", "fc", "pla", "mac"] {
        fill(&["--rules", rules], "123....4........\n")
            .code(1)
            .stdout("123....4........\n")
            .stderr("sudoku-fill: <stdin>:1: contradiction: no value fits r1c4\n");
    }
}

#[test]
fn one_missing_keeps_its_placements_despite_a_clash() {
    fill(&["--rules", "one-missing"], "223.341223414123\n").code(1).stdout("2231341223414123\n");
}

#[test]
fn one_step_is_a_hint() {
    fill(&["--steps", "1", "--explain"], PUZZLE)
        .stdout("123....2.34.4...\n")
        .stderr("naked-single: r1c3 is 3, the only value that still fits there.\n");
    fill(&["--steps", "0"], PUZZLE).stdout(PUZZLE);
}

#[test]
fn grades() {
    let expert =
        "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..\n";
    let input =
        [".234341223414123\n", PUZZLE, expert, "1...............\n", "11..............\n"].concat();
    fill(&["--grade"], &input).code(1).stdout(
        "trivial\tone-missing\t15\t<stdin>:1\n\
         easy\tnaked-single\t6\t<stdin>:2\n\
         expert\tsearch\t23\t<stdin>:3\n\
         ambiguous\tnone\t1\t<stdin>:4\n\
         unsolvable\tnone\t2\t<stdin>:5\n",
    );
}

#[test]
fn stats_have_checks_only_for_propagation() {
    let two_blanks = "..34341221434321";
    assert!(stderr(fill(&["--stats"], two_blanks)).starts_with("filled=2 remaining=0 seconds="));
    assert!(
        stderr(fill(&["--stats", "--rules", "fc"], two_blanks))
            .starts_with("filled=2 remaining=0 checks=28 seconds=")
    );
}
