//! `sudoku-check` from outside.

mod answers;
mod free_text;
mod support;
mod variants;

use crate::support::{BOTH_TRUE, LATIN_SQUARE, PUZZLE, VALID, check, file, pattern};

#[test]
fn both_layouts_give_each_verdict_in_a_stream_of_mixed_sizes() {
    let input = [
        VALID,
        &pattern(3),
        LATIN_SQUARE,
        "1\n1\n",
        PUZZLE,
        &pattern(9),
        &pattern(8).replacen("1 2 ", "2 1 ", 1),
    ]
    .concat();
    let invalid = "Complete puzzle? true\nValid puzzle? false\n";
    let expected =
        [BOTH_TRUE, BOTH_TRUE, invalid, BOTH_TRUE, "Complete puzzle? false\n", BOTH_TRUE, invalid]
            .concat();
    for layout in ["classic", "per-unit"] {
        check(&["--workers", layout], &input).code(1).stdout(expected.clone()).stderr("");
    }
    check(&[], &pattern(32)).code(0).stdout(BOTH_TRUE);
}

#[test]
fn sizes_that_are_not_squares_need_box() {
    for size in [2, 3, 5, 6, 10] {
        let grid = format!("{size}\n{}", format!("{}\n", "0 ".repeat(size)).repeat(size));
        let stderr = check(&[], &grid).code(2).stdout("").get_output().stderr.clone();
        assert!(stderr.starts_with(
            format!("sudoku-check: <stdin>:1:1: size {size} is not a perfect square").as_bytes()
        ));
    }
    let six = "123456456123231564564231312645645312\n";
    check(&["--box", "2x3"], six).code(0);
    check(&["--box", "3x2"], six).code(1);
}

#[test]
fn print_explain_and_quiet() {
    check(&["--print"], PUZZLE)
        .stdout("Complete puzzle? false\n4\n0 2 0 0 \n0 0 0 2 \n0 3 4 0 \n4 0 0 0 \n\n");
    check(&["--explain"], "11.1............").stdout(
        "Complete puzzle? false\nClash: row 1 has 1 at r1c1, r1c2 and r1c4\nClash: box 1 has 1 at r1c1 and r1c2\n",
    );
    check(&["-q"], LATIN_SQUARE).code(1).stdout("").stderr("");
}

#[test]
fn several_files_are_named_and_a_bad_one_spoils_no_other() {
    check(&[file("named", VALID), "absent", "-"], PUZZLE)
        .code(2)
        .stdout("named: Complete puzzle? true\nnamed: Valid puzzle? true\n<stdin>: Complete puzzle? false\n")
        .stderr("sudoku-check: absent: No such file or directory\n");
    check(&["-H"], PUZZLE).stdout("<stdin>: Complete puzzle? false\n");
}

#[test]
fn one_puzzle_serves_all_answers() {
    let against = ["--against", file("one-puzzle", "1...............")];
    check(&against, &[VALID, "1243431221343421\n"].concat())
        .code(0)
        .stdout(format!("{BOTH_TRUE}Matches puzzle? true\n").repeat(2));
    check(&against, "2134341212434321")
        .code(1)
        .stdout(format!("{BOTH_TRUE}Matches puzzle? false\n"));
}

#[test]
fn several_puzzles_pair_up_within_each_file() {
    let puzzles = file("three-puzzles", &PUZZLE.repeat(3));
    let short = file("=short", &[VALID, "1.34341223414123\n"].concat());
    let long =
        file("long, too", &["123434122341412\n\n", "2234341223414123\n", PUZZLE, VALID].concat());
    check(&["--against", puzzles, "--report", "csv", short, long, file("empty", "")], "")
        .code(2)
        .stdout(
            "file,index,status,blanks,conflicts,message\n\
         '=short,1,valid,0,0,\n\
         '=short,2,mismatch,1,0,\"r1c2 is blank, but the puzzle gives 2\"\n\
         '=short,3,mismatch,,,missing answer to puzzle 3\n\
         \"long, too\",1,error,,,\"1:1: 15 symbols, but a 4×4 on one line has 16\"\n\
         \"long, too\",2,invalid,0,3,\"10 of 11 blanks right; row 1 has 2 at r1c1 and r1c2\"\n\
         \"long, too\",3,incomplete,11,0,0 of 11 blanks right\n\
         \"long, too\",4,mismatch,0,0,an extra answer: there is no puzzle for it\n\
         empty,1,error,,,no puzzle found\n",
        );
}

#[test]
fn a_long_file_of_puzzles_is_read_again_for_each_file_of_answers() {
    let puzzles = file("many-puzzles", &(PUZZLE.repeat(70_000) + "2...............\n"));
    let answers = file("many-answers", &(VALID.repeat(70_000) + "2134341212434321\n"));
    check(&["-q", "--against", puzzles, answers, answers], "").code(0);
}

#[test]
fn json_and_tsv_reports() {
    check(&["--report", "json"], PUZZLE).stdout(
        r#"{"file":"<stdin>","index":1,"status":"incomplete","blanks":11,"conflicts":0,"message":"11 blanks"}"#.to_owned() + "\n",
    );
    check(&["--report", "tsv"], VALID)
        .stdout("file\tindex\tstatus\tblanks\tconflicts\tmessage\n<stdin>\t1\tvalid\t0\t0\t\n");
}
