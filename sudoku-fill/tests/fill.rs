//! `sudoku-fill` from outside.

use assert_cmd::assert::Assert;

const PUZZLE: &str = "12.....2.34.4...\n";
const EXPERT: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..\n";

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
    let input =
        [".234341223414123\n", PUZZLE, EXPERT, "1...............\n", "11..............\n"].concat();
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

const RATED: &str =
    ".3.7.48..5.731...2....5...4.6.4.........9....8......6.2.1.3....7.31....5.....9...";
/// Pointing strikes candidates out, and the puzzle stays unfinished.
const POINTED: &str =
    "123.........456..................................................................";
/// The 7 in r1c3 is wrong.
const SPOILED: &str =
    "537846.2.89.12....26.97.8..612537.8.758419362943682571429758...386291745175364298";

fn stdout(run: Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn ratings_come_as_lines_labels_or_fields() {
    let input = format!("{RATED}\n{SPOILED}\n{}\n", ".".repeat(81));
    fill(&["--rate"], &input).code(1).stdout(
        "1.7\t1.2\t1.2\tdirect-pointing\t<stdin>:1\n\
         unsolvable\tunsolvable\tunsolvable\tnone\t<stdin>:2\n\
         ambiguous\tambiguous\tambiguous\tnone\t<stdin>:3\n",
    );
    fill(&["--rate", "--to", "line"], RATED).stdout(format!("{RATED}\tED=1.7/1.2/1.2\n"));
    fill(&["--rate", "--to", "table"], &format!("{RATED}\n{SPOILED}\n")).code(1).stdout(format!(
        "puzzle,rating,pearl,diamond,hardest\n{RATED},1.7,1.2,1.2,direct-pointing\n{SPOILED},,,,\n"
    ));
    fill(&["--rate"], PUZZLE)
        .code(2)
        .stderr("sudoku-fill: <stdin>:1: only an ordinary 9×9 has a rating, not a 4×4\n");
}

#[test]
fn a_rating_that_takes_too_long_is_unknown() {
    let run = fill(&["--rate", "--timeout", "0.000001"], EXPERT).code(3);
    assert_eq!(stdout(run), "unknown\tunknown\tunknown\tnone\t<stdin>:1\n");
}

#[test]
fn all_the_rules_finish_an_expert_puzzle() {
    assert!(stdout(fill(&["--rules", "advanced"], EXPERT)).contains('.'));
    assert!(!stdout(fill(&["--rules", "all"], EXPERT).code(0)).contains('.'));
    fill(&["--rules", "all"], PUZZLE).stdout("1234341223414123\n");
    fill(&["--rules", "all"], SPOILED).code(1).stdout(format!("{SPOILED}\n"));
}

#[test]
fn a_hint_is_a_placement_or_says_how_to_find_the_wrong_entry() {
    fill(&["--hint"], PUZZLE)
        .code(0)
        .stdout("naked-single: r1c3 is 3, the only value that still fits there.\n");
    let advice = fill(&["--hint"], SPOILED).code(1).get_output().stdout.clone();
    let advice = String::from_utf8(advice).unwrap();
    assert!(advice.contains("--mistakes") && !advice.contains("r1c3"), "{advice}");
    fill(&["--hint"], "..343412..434321")
        .code(0)
        .stdout("")
        .stderr("sudoku-fill: <stdin>:1: no hint: the rules force no cell\n");
}

#[test]
fn records_get_the_result_and_the_steps_as_fields() {
    fill(&["--grade", "--to", "table"], PUZZLE)
        .stdout("puzzle,grade,technique,clues\n12.....2.34.4...,easy,naked-single,6\n");
    fill(&["--grade", "--to", "grid"], PUZZLE).code(2);
    fill(&["--explain", "--steps", "1", "--to", "jsonl"], PUZZLE).stderr("").stdout(concat!(
        r#"{"puzzle":"12.....2.34.4...","filled":"123....2.34.4...","steps":["#,
        r#"{"technique":"naked-single","rating":null,"place":[[1,3,3]],"remove":[],"#,
        r#""text":"naked-single: r1c3 is 3, the only value that still fits there."}]}"#,
        "\n"
    ));
}

#[test]
fn marks_show_what_the_rules_struck_out() {
    let candidates =
        |rules| stdout(fill(&["--rules", rules, "--to", "sukaku"], POINTED)).replace('.', "").len();
    assert!(candidates("pairs") < candidates("singles"));
    fill(&["--rules", "pairs", "--to", "line"], POINTED).stderr("");
}
