//! `grade-suite` and `grade-class`.

use crate::workspace::Folder;

const RIGHT: [&str; 5] = ["RIGHT", "QUIET", "ECHOES", "BOXES_FIRST", "SEARCHES"];

/// Each fault of `verifier.c`, and a test that must catch it.
const FAULTS: [(&str, &str); 18] = [
    ("IGNORES_ROWS", "09-bad-row-middle.txt: fail"),
    ("IGNORES_COLUMNS", "09-bad-column-last.txt: fail"),
    ("IGNORES_BOXES", "09-bad-box-first.txt: fail"),
    ("SUMS_ONLY", "09-bad-sums-middle.txt: fail"),
    ("SKIPS_FIRST", "09-bad-cell-first.txt: fail"),
    ("SKIPS_LAST", "09-bad-cell-last.txt: fail"),
    ("NINE_ONLY", "04-valid-1.txt: fail"),
    ("NO_FILLING", "04-fill-rows.txt: fail"),
    ("ONE_ROUND", "09-fill-rounds.txt: fail"),
    ("FILLS_NO_ROWS", "09-fill-rows.txt: fail"),
    ("FILLS_NO_COLUMNS", "09-fill-columns.txt: fail"),
    ("FILLS_NO_BOXES", "09-fill-boxes.txt: fail"),
    ("TRUSTS_FILLING", "09-fill-then-invalid.txt: fail"),
    ("WRONG_GRID", "09-fill-rows.txt: fail"),
    ("ONES", "09-valid-1.txt: fail"),
    ("UNPROVEN", "09-incomplete.txt: fail"),
    ("CRASHES", "09-incomplete.txt: crash"),
    ("HANGS", "04-incomplete.txt: timeout"),
];

#[test]
fn the_suite_passes_every_right_verifier_and_fails_every_wrong_one() {
    let (folder, wrong) = (Folder::new("planted"), FAULTS.map(|(fault, _)| fault));
    let script = format!(
        r##"mkdir class; grade-suite --sizes 4,9 tests
        for name in {} {} UNDECLARED; do
            {{ echo "#define VARIETY $name"; cat "$ROOT/sudoku-solve/tests/scripts/verifier.c"; }} > class/$name
        done
        grade-class --build 'cc -x c "$SUBMISSION"' --run ./a.out --timeout 3 --details notes class tests | cut -d, -f1,2"##,
        RIGHT.join(" "),
        wrong.join(" ")
    );
    let mut rows = vec!["UNDECLARED,build-error".to_owned()];
    rows.extend(RIGHT.map(|name| format!("{name},pass")));
    rows.extend(wrong.map(|name| format!("{name},fail")));
    rows.sort();
    assert_eq!(folder.run(&script), format!("submission,result\n{}\n", rows.join("\n")));
    for (fault, catch) in FAULTS {
        assert!(folder.run(&format!("cat notes/{fault}.txt")).contains(catch), "{fault}");
    }
    assert!(folder.run("cat notes/UNDECLARED.txt").contains("undeclared"));
    assert!(folder.run("cat notes/CRASHES.txt").contains("no unit has one blank"));
}

#[test]
fn the_names_of_the_suite_tell_the_truth() {
    let script = r"grade-suite tests; grade-suite --seed 2 --box 2x3 tests; grade-suite again
        cmp {tests,again}/16-fill-rounds.txt; cd tests
        for kind in valid bad 'fill-[rcb]' fill-then incomplete; do
            sudoku-fill --box 2x3 --rules one-missing ??-$kind* 2> /dev/null | sudoku-check --box 2x3 --summary
        done
        for name in row-first column-last; do
            sudoku-check --explain 09-bad-$name.txt | grep Clash | cut -d' ' -f2,3 | xargs
        done
        sudoku-check --explain 09-bad-row-middle.txt | grep -o 'row 5'
        grade-suite --sizes 5 five";
    assert_eq!(
        Folder::new("suite").run(script),
        "valid\t8\ninvalid\t60\nvalid\t16\ninvalid\t4\nincomplete\t4\n\
         row 1 row 2\ncolumn 8 column 9\nrow 5\n\
         grade-suite: size 5 is not 4, 9, 16, 25, ...; for rectangular boxes, pass --box\n"
    );
}

#[test]
fn names_are_never_code_and_a_bad_submission_costs_only_its_row() {
    let script = r#"mkdir -p tests class/{folder/src,__MACOSX}; export HERE=$PWD
        echo 1234341223414123 > 'tests/$(touch "$HERE"x)'; echo .2.....2.34.4... > tests/stuck
        cd class; touch .DS_Store; mkfifo pipe folder/pipe
        for name in '$(cd "$HERE"; touch owned)' -c '=1;2' folder/src/main; do echo 'sudoku "$1"' > "$name"; done
        echo 'touch litter; echo "Complete puzzle? false"' > half; echo 'sleep 60' > slow; cd ..
        build='case $SUBMISSION in slow) sh slow ;; "") cp src/main run ;; *) cp "$SUBMISSION" run ;; esac'
        grade-class -j3 --build "$build" --build-timeout 2 --run 'sh run' class tests; echo $?
        ls . class | grep -cx 'owned\|litter'
        grade-class --details class class tests
        echo 12.4 > tests/short; grade-class class tests 2>&1 | cut -d: -f2,3"#;
    let expected = r#"submission,result,passed,tests,score,message
"$(cd ""$HERE""; touch owned)",pass,2,2,100,
'-c,pass,2,2,100,
'=1;2,pass,2,2,100,
folder,pass,2,2,100,
half,fail,1,2,50,"$(touch ""$HERE""x): expected complete and valid, got not complete"
pipe,build-error,0,2,0,not a regular file or a folder
slow,build-error,0,2,0,the build failed (still running after 2 s)
0
0
grade-class: class: the feedback needs a folder of its own
 tests/short: the puzzle file is bad
"#;
    assert_eq!(Folder::new("names").run(script), expected);
}

#[test]
fn ending_the_grader_ends_the_programs() {
    let script = r#"mkdir tests class; echo 1234341223414123 > tests/valid; touch class/{a,b,c,d} pids
        grade-class -j2 --timeout 0 --run "echo \$\$ >> '$PWD/pids'; exec sleep 60 #" class tests > /dev/null &
        for _ in $(seq 600); do [ $(wc -l < pids) = 2 ] && break; sleep 0.1; done
        kill $!; wait $!; echo $?; wc -l < pids
        for pid in $(cat pids); do kill -0 $pid 2> /dev/null && echo $pid is running; done"#;
    assert_eq!(Folder::new("ended").run(script), "143\n2\n");
}
