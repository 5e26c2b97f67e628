//! Records, summaries and mistakes.

use serde_json::json;

use crate::support::{LATIN_SQUARE, PUZZLE, VALID, check, file, records, stdout};

/// It has two solutions: 12 and 21, or 21 and 12, in its blanks.
const AMBIGUOUS: &str = "..343412..434321\n";

#[test]
fn records_keep_their_fields_and_gain_the_figures() {
    let input = r#"{"id":7,"grid":"1234234134124123","tags":["a"]}"#;
    check(&["--to", "jsonl"], input).code(1).stdout(
        input.replace('}', r#","status":"invalid","blanks":0,"conflicts":4,"score":null,"#)
            + "\"message\":\"box 1 has 2 at r1c2 and r2c1\"}\n",
    );
    let answers = [VALID, "2234341223414123\n", "1.34341223414123\n"].concat();
    check(&["--to", "table", "--against", file("scored", PUZZLE)], &answers).stdout(
        "puzzle,status,blanks,conflicts,score,message\n\
         1234341223414123,valid,0,0,100,\n\
         2234341223414123,invalid,0,3,90,\"10 of 11 blanks right; row 1 has 2 at r1c1 and r1c2\"\n\
         1.34341223414123,mismatch,1,0,0,\"r1c2 is blank, but the puzzle gives 2\"\n",
    );
}

#[test]
fn a_summary_counts_each_status_that_occurs() {
    let input = [VALID, LATIN_SQUARE, VALID, "123434122341412\n"].concat();
    check(&["--summary"], &input).code(2).stdout("error\t1\ninvalid\t1\nvalid\t2\n");
    check(&["--summary", file("summed", VALID), "-"], VALID).code(0).stdout("valid\t2\n");
}

#[test]
fn a_mistake_is_an_entry_that_no_solution_has() {
    let mistakes = |puzzle: &str, answer: &str, status: i32| {
        let args = ["--mistakes", "--against", file("mistaken", puzzle)];
        check(&args, answer).code(status);
        let lines = stdout(&args, answer);
        lines
            .lines()
            .filter_map(|line| line.strip_prefix("Mistake: "))
            .collect::<Vec<_>>()
            .join("; ")
    };
    assert_eq!(mistakes(PUZZLE, "12.....2.34.4...", 0), "");
    // It clashes with nothing yet.
    assert_eq!(mistakes(PUZZLE, ".2.3...2.34.4...", 1), "r1c4 is 3");
    assert_eq!(mistakes(PUZZLE, "14.3...2.34.4...", 1), "r1c2 is 4; r1c4 is 3");
    assert_eq!(mistakes(AMBIGUOUS, "2.343412..434321", 0), "");
    assert_eq!(mistakes(AMBIGUOUS, "2.343412.3434321", 1), "r3c2 is 3");
    // The first solutions that are found do not have these entries.
    assert_eq!(mistakes("1...............", "1432.1..........", 1), "r2c2 is 1");

    let args = ["--mistakes", "--against", file("mistaken", PUZZLE)];
    assert_eq!(records(&args, ".2.3...2.34.4...")[0]["mistakes"], json!([[1, 4, 3]]));
    check(&["--mistakes", "--against", file("mistaken", "123....4........")], "123....4........")
        .code(1)
        .stderr("sudoku-check: <stdin>: answer 1: the puzzle has no solution\n");
}

#[test]
fn flags_that_need_puzzles_or_exclude_each_other_are_refused() {
    for flags in ["--last", "--mistakes", "--every", "--summary --to jsonl", "--to line"] {
        check(&flags.split(' ').collect::<Vec<_>>(), VALID).code(2).stdout("");
    }
}
