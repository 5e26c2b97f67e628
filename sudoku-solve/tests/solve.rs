//! `sudoku-solve` from outside.

use assert_cmd::assert::Assert;

const PUZZLE: &str = "12.....2.34.4...\n";
const SOLUTION: &str = "1234341223414123\n";
const TWO_BLANKS: &str = "..34341221434321\n";
const TWO_SOLUTIONS: &str = "..343412..434321\n";
const HARD: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..\n";

fn solve(args: &str, input: &str) -> Assert {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("sudoku-solve");
    command
        .current_dir(env!("CARGO_TARGET_TMPDIR"))
        .args(args.split_whitespace())
        .write_stdin(input)
        .assert()
}

fn texts(run: Assert) -> [String; 2] {
    let output = run.get_output();
    [&output.stdout, &output.stderr].map(|bytes| String::from_utf8(bytes.clone()).unwrap())
}

#[test]
fn output_stays_aligned_with_input() {
    let clash = format!("11{}\n", ".".repeat(79));
    for algorithm in ["auto", "bt", "dlx", "min-conflicts"] {
        solve(&format!("--algorithm {algorithm}"), &[PUZZLE, &clash, PUZZLE].concat())
            .code(1)
            .stdout([SOLUTION, &clash, SOLUTION].concat())
            .stderr("sudoku-solve: <stdin>:2: no solution: row 1 has 1 at r1c1 and r1c2\n");
    }
}

#[test]
fn count_all_and_unique() {
    for flags in ["", "--algorithm fc"] {
        solve(&format!("--count {flags}"), &["4\n0\n", PUZZLE].concat()).code(0).stdout("288\n1\n");
        solve(&format!("--count --limit 100 {flags}"), "9\n0\n").code(0).stdout("100+\n");
        solve(&format!("--count {flags}"), "123....4........").code(1).stdout("0\n");
        solve(&format!("--unique {flags}"), &[TWO_SOLUTIONS, PUZZLE].concat())
            .code(1)
            .stdout([TWO_SOLUTIONS, SOLUTION].concat());
        let [all, _] =
            texts(solve(&format!("--all {flags}"), &[PUZZLE, TWO_SOLUTIONS].concat()).code(0));
        let mut lines: Vec<&str> = all.lines().collect();
        lines[1..].sort_unstable();
        assert_eq!(lines, [SOLUTION.trim(), "1234341221434321", "2134341212434321"]);
    }
}

#[test]
fn a_cap_is_status_3_with_the_counters_so_far() {
    for algorithm in ["bt", "fc", "pla", "mac", "dlx", "min-conflicts"] {
        let [stdout, stderr] = texts(
            solve(&format!("--algorithm {algorithm} --max-checks 100 --stats"), HARD).code(3),
        );
        assert_eq!(stdout, HARD);
        assert!(
            stderr.contains(&format!("\nalgorithm={algorithm} result=gave-up checks=100 nodes=")),
            "{stderr}"
        );
    }
    solve("--timeout 0.000001", "64\n0\n").code(3).stdout("64\n0\n");
}

#[test]
fn an_error_outranks_giving_up_which_outranks_no_solution() {
    let flags = "--algorithm bt --max-checks 100";
    solve(flags, &["11..............\n", HARD].concat()).code(3);
    solve(flags, &[HARD, "121\n0\n"].concat()).code(2);
}

#[test]
fn flags_that_cannot_work_together_are_refused() {
    for flags in [
        "--max-checks 5",
        "--trace",
        "--select mrv",
        "--algorithm dlx --order lcv",
        "--algorithm min-conflicts --count",
        "--compare=fc+x",
        "--compare bt,fc",
        "--limit 3",
        "--count --to grid",
        "--spare --to grid",
        "--spare --possible",
        "--possible --count",
        "--summary",
        "--timeout=-1",
        "-j0",
    ] {
        solve(flags, PUZZLE).code(2).stdout("");
    }
}

#[test]
fn trace_and_stats() {
    let [_, trace] = texts(solve("--algorithm fc --trace --stats --count", TWO_BLANKS));
    let ending = "prune r1c2=1\nassign r1c1=1\nassign r1c2=2\nbacktrack r1c2=2\nbacktrack r1c1=1\n\
                  algorithm=fc result=solved checks=29 nodes=2 backtracks=2 seconds=";
    assert!(trace.starts_with("prune r1c1=3\n") && trace.contains(ending), "{trace}");
    assert!(texts(solve("--stats", HARD))[1].starts_with("algorithm=auto result=solved seconds="));
}

#[test]
fn the_table_marks_capped_runs() {
    solve("--compare=bt,dlx --max-checks 5000", &[TWO_BLANKS, HARD].concat()).code(3).stdout(
        "| Puzzle        |  Size |      bt |     dlx |\n\
         | ------------- | ----: | ------: | ------: |\n\
         | \\<stdin\\>:1   |   4×4 |      14 |     256 |\n\
         | \\<stdin\\>:2   |   9×9 | (> 5000) | (> 5000) |\n",
    );
    let [table, _] = texts(solve("--compare", PUZZLE).code(0));
    assert!(table.split('|').map(str::trim).skip(3).take(2).eq(["bt", "fc"]), "{table}");
}

#[test]
fn reports_are_exact_and_the_chart_has_a_bar_for_each_run() {
    let [csv, _] = texts(solve("--compare=bt,fc+mrv --report csv", TWO_BLANKS));
    let without_time = csv.lines().map(|line| line.rsplit_once(',').unwrap().0);
    assert!(
        without_time.eq([
            "puzzle,size,strategy,result,checks,nodes,backtracks",
            "<stdin>:1,4,bt,solved,14,2,0",
            "<stdin>:1,4,fc+mrv,solved,29,2,0"
        ]),
        "{csv}"
    );

    solve("--compare=bt,dlx --max-checks 200000 --chart chart.svg", &[TWO_BLANKS, HARD].concat())
        .code(0);
    let chart =
        std::fs::read_to_string(format!("{}/chart.svg", env!("CARGO_TARGET_TMPDIR"))).unwrap();
    // Each count includes the legend.
    assert_eq!([chart.matches("#0072b2").count(), chart.matches("url(#capped)").count()], [3, 2]);
}

#[test]
fn records_gain_the_result_and_the_solution() {
    let puzzles = [PUZZLE, TWO_SOLUTIONS, "11..............\n"].concat();
    solve("--unique --to table", &puzzles).code(1).stdout(
        "puzzle,result,solution\n\
         12.....2.34.4...,solved,1234341223414123\n\
         ..343412..434321,ambiguous,\n\
         11..............,unsolvable,\n",
    );
    let [first, _] = texts(solve("", TWO_SOLUTIONS));
    for (limit, capped) in [("2", true), ("1K", false)] {
        solve(&format!("--count --limit {limit} --to jsonl"), TWO_SOLUTIONS).code(0).stdout(format!(
            "{{\"puzzle\":\"{}\",\"result\":\"solved\",\"solution\":\"{}\",\"count\":2,\"capped\":{capped}}}\n",
            TWO_SOLUTIONS.trim(),
            first.trim()
        ));
    }
    let [record, _] = texts(solve("--algorithm bt --stats --to jsonl", TWO_BLANKS));
    assert!(record.contains(r#""checks":14,"nodes":2,"backtracks":0,"seconds":0."#), "{record}");
    let [all, _] = texts(solve("--all --to table", TWO_SOLUTIONS));
    assert_eq!(all.matches("..343412..434321,solved,").count(), 2);
}

#[test]
fn the_summary_has_a_median_for_each_size() {
    let puzzles = [HARD, TWO_BLANKS, PUZZLE, TWO_BLANKS].concat();
    solve("--compare=bt,dlx --summary --max-checks 5K", &puzzles).code(3).stdout(
        "| Size | Puzzles |                 bt |                dlx |\n\
         | ---- | ------: | -----------------: | -----------------: |\n\
         | 4×4  |       3 |                 14 |                256 |\n\
         | 9×9  |       1 | (> 5000), 1 capped | (> 5000), 1 capped |\n",
    );
    // One takes 2 nodes and the other 4, and neither takes one back.
    for (metric, median) in [("nodes", 3), ("backtracks", 0)] {
        let flags = format!("--compare=fc --summary --report csv --metric {metric}");
        solve(&flags, &[TWO_BLANKS, TWO_SOLUTIONS].concat()).code(0).stdout(format!(
            "size,strategy,puzzles,capped,metric,median\n4,fc,2,0,{metric},{median}\n"
        ));
    }
}

#[test]
fn possible_values_and_spare_clues() {
    let [marks, _] = texts(solve("--possible", TWO_SOLUTIONS).code(0));
    let cells = marks.split_whitespace().filter(|word| word.starts_with(char::is_numeric));
    assert!(cells.eq("12 12 3 4 3 4 1 2 12 12 4 3 4 3 2 1".split(' ')), "{marks}");
    solve("--possible --to table", "123....4........\n")
        .code(1)
        .stdout("puzzle,result,possible\n123....4........,unsolvable,\n");
    solve("--possible", "36\n0\n").code(2).stdout("");

    let [spare, _] = texts(solve("--spare", &[TWO_BLANKS, HARD].concat()).code(0));
    assert!(spare.starts_with("r1c3 r1c4 r2c1 ") && spare.ends_with(" r4c4\nnone\n"), "{spare}");
    solve("--spare", TWO_SOLUTIONS)
        .code(1)
        .stdout("none\n")
        .stderr("sudoku-solve: <stdin>:1: not unique: it has several solutions\n");
}

#[test]
fn objects_are_answered_as_objects() {
    solve("", "{\"id\": 7, \"board\": \"12.....2.34.4...\"}\n").code(0).stdout(
        "{\"id\":7,\"board\":\"12.....2.34.4...\",\
         \"result\":\"solved\",\"solution\":\"1234341223414123\"}\n",
    );
}

#[test]
fn only_the_default_algorithm_takes_sums() {
    let puzzles =
        ["@cage=3:r1c1,r2c3 ", TWO_SOLUTIONS, "@cage=:r1c1,r3c2 ", TWO_SOLUTIONS].concat();
    solve("--count", &puzzles).code(1).stdout("1\n0\n");
    for (flags, method) in [
        ("--count --algorithm mac", "textbook backtracking"),
        ("--count --algorithm dlx", "dancing links"),
        ("--compare=auto,dlx", "dancing links"),
    ] {
        let [stdout, stderr] = texts(solve(flags, &puzzles).code(2));
        assert!(stdout == "0\n" || stdout.contains(":2 ") && !stdout.contains(":1 "), "{stdout}");
        let refusal = format!("<stdin>:1: {method} cannot honour the sums");
        assert!(stderr.contains(&refusal), "{stderr}");
    }
}
