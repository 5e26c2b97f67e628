//! `grade-program`.

use crate::workspace::Folder;

/// The results come in this order: a valid grid, one that needs search, an invalid one, and one
/// with no solution.
const PUZZLES: &str = r#"mkdir puzzles
    echo 1234341223414123 > puzzles/-valid; echo 1234234134124123 > 'puzzles/in valid'
    echo .2.....2.34.4... > puzzles/=stuck; echo 123....4........ > puzzles/none; touch puzzles/.DS_Store
    program() { printf '#!/bin/bash\n%s\n' "$1" > program; chmod +x program; }
    grade() { grade-program "$@" puzzles | cut -d, -f2 | tail -n +2 | xargs; echo ${PIPESTATUS[0]}; }
"#;

fn run(name: &str, script: &str) -> String {
    Folder::new(name).run(&format!("{PUZZLES}{script}"))
}

const ALL_PASS: &str = "pass pass pass pass\n0\n";

#[test]
fn right_programs_pass() {
    let script = r#"grade --require-grid --timeout 0 sudoku; grade --solver --timeout inf sudoku-solve
        program 'sudoku-solve "$1" | sudoku-check --print'; grade ./program
        program 'sudoku "$1" | tr -d "?" | tr a-z A-Z | sed "s/ *PUZZLE/-puzzle:/"'; grade --lenient ./program
        grade-program sudoku puzzles | cut -d, -f1 | tr '\n' ' '"#;
    assert_eq!(run("right", script), ALL_PASS.repeat(4) + "file '-valid '=stuck in valid none ");
}

#[test]
fn a_claim_needs_its_proof_and_a_grid_must_be_right() {
    let script = r#"program 'echo "Complete puzzle? true"; echo "Valid puzzle? true"'; grade ./program
        program 'sudoku "$1" | grep puzzle; echo 1111111111111111'; grade ./program
        program 'sudoku "$1" | grep puzzle'; grade ./program; grade --require-grid ./program
        program 'sudoku "$1" | tr a-z A-Z'; grade ./program
        program 'sudoku "$1" | sed "s/^0 2 0 0/0 2 0 3/"'; grade ./program
        program 'sudoku "$1" | sed "s/^0 2 0 0/1 2 0 0/"'; grade ./program
        program 'sudoku "$1" | sed "s/^0 2 0 0/7 2 0 0/"'; grade ./program"#;
    let (all_fail, one_fails) = ("fail fail fail fail\n1\n", "pass fail pass pass\n1\n");
    let expected = [
        "pass fail fail fail\n1\n",
        all_fail,
        ALL_PASS,
        all_fail,
        all_fail,
        one_fails,
        ALL_PASS,
        one_fails,
    ];
    assert_eq!(run("claims", script), expected.concat());
}

#[test]
fn a_solver_may_echo_and_give_up_but_not_invent() {
    let script = r#"program 'echo 1111111111111111'; grade --solver ./program; grade --solver cat
        cat puzzles/{=stuck,none} > all; echo 43..12.......... >> all; rm puzzles/*; mv all puzzles
        program 'while read -r p; do echo "Solving $p"; s=$(sudoku-solve <<< $p) && echo $s || echo No solution; done < "$1"'
        grade --solver ./program
        program 'sudoku-solve "$1" | head -2'; grade-program --solver ./program puzzles | cut -d, -f4- | cut -d\; -f1"#;
    assert_eq!(
        run("solvers", script),
        "fail fail fail fail\n1\npass fail pass pass\n1\npass\n0\n\
         message\n\"puzzle 3: expected a solution, got no grid\n"
    );
}

#[test]
fn a_check_that_could_not_run_is_never_a_pass() {
    let script = r#"for flags in '--box 6' '--timeout nan' '--timeout=-1'; do grade --solver $flags true 2> /dev/null; done
        echo 12.4 > puzzles/short; grade sudoku
        rm bin/sudoku-solve; printf '#!/bin/sh\nexit 2' > bin/sudoku-solve; chmod +x bin/sudoku-solve
        grade --solver true
        rm bin/sudoku-check; cp bin/sudoku-solve bin/sudoku-check; grade --solver true"#;
    assert_eq!(
        run("errors", script),
        "\n2\n".repeat(3)
            + "pass pass pass pass error\n1\nfail error pass error error\n1\n\
               grade-program: sudoku-check wrote nothing\n\n2\n"
    );
}

#[test]
fn a_program_that_misbehaves_costs_only_its_row_and_leaves_nothing_running() {
    let script = r#"program 'case $1 in
            *stuck) sleep 60 & echo $! >> started; setsid sleep 60 & echo $! >> started; wait ;;
            *in\ valid) yes ;;
            *none) kill -SEGV $$ ;;
            *) sleep 60 & echo $! >> started; sudoku "$1" ;;
        esac'
        grade --timeout 2 ./program; wc -l < started
        for pid in $(cat started); do kill -0 $pid 2> /dev/null && echo $pid is running; done"#;
    assert_eq!(run("misbehaving", script), "pass timeout flood crash\n1\n3\n");
}

#[test]
#[cfg(target_os = "linux")]
fn memory_is_limited_in_children_too() {
    let script = r#"rm puzzles/[-=i]*
        program 'python3 -c "import time; held = b\"x\" * 80_000_000; time.sleep(20)"; true'
        grade-program --memory 50 ./program puzzles | cut -d, -f2,4"#;
    assert_eq!(run("memory", script), "result,message\ncrash,over the memory limit of 50 MiB\n");
}

#[test]
fn reports_give_the_feedback_in_the_form_that_their_readers_expect() {
    let script = r#"program 'case $1 in
            *stuck) printf "<b>\1\377 Complete? no\n"; printf "first\nlast words\n" >&2 ;;
            *none) kill -ABRT $$ ;;
            *) sudoku "$1" ;;
        esac'
        grade-program --report gradescope ./program puzzles | python3 -c 'if True:
            import json, sys
            report = json.load(sys.stdin)
            print(report["score"], report["output_format"])
            print(*("{name}:{score}/{max_score}:{status}".format(**test) for test in report["tests"]))
            print(report["tests"][1]["output"])'
        grade-program --report junit ./program puzzles | python3 -c 'if True:
            import sys, xml.etree.ElementTree as tree
            suite, = tree.parse(sys.stdin).getroot()
            print(*map(suite.get, ["name", "tests", "failures", "errors"]))
            for problem in suite.findall("testcase/*"):
                print(problem.tag, problem.get("type"), problem.get("message"))'"#;
    let expected = "\
2 text
-valid:1/1:passed =stuck:0/1:failed in valid:1/1:passed none:0/1:failed
expected the line 'Complete puzzle? false', got '<b>?? Complete? no'
Test file:
    .2.....2.34.4...
Expected output:
    Complete puzzle? false
    4
    0 2 0 0
    0 0 0 2
    0 3 4 0
    4 0 0 0
Output:
    <b>?? Complete? no
End of stderr:
    first
    last words
program 4 1 1
failure fail expected the line 'Complete puzzle? false', got '<b>?? Complete? no'; stderr ends: last words
error crash ended by signal 6 (SIGABRT)
";
    assert_eq!(run("reports", script).replace(" \n", "\n"), expected);
}

#[test]
fn a_test_may_be_a_record_but_no_single_cell() {
    let script = r#"rm puzzles/*; echo '{"puzzle": "11.............."}' > puzzles/a.json
        program 'echo No solution'; grade --solver ./program
        rm puzzles/*; printf '1\n1\n' > puzzles/one; grade sudoku"#;
    assert_eq!(run("by-cells", script), "pass\n0\nerror\n1\n");
}
