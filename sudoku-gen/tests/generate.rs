//! `sudoku-gen` from outside.

use std::collections::HashSet;

use assert_cmd::assert::Assert;

fn run(args: &str) -> Assert {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("sudoku-gen");
    command.current_dir(env!("CARGO_TARGET_TMPDIR")).args(args.split_whitespace()).assert()
}

fn output(args: &str) -> String {
    String::from_utf8(run(args).success().get_output().stdout.clone()).unwrap()
}

#[test]
fn a_seed_gives_the_same_bytes_for_any_jobs_and_any_split() {
    for kind in ["--difficulty any", "--difficulty medium", "--size 4"] {
        let part = |flags: &str| output(&format!("--seed 5 --to line {kind} {flags}"));
        let whole = part("-n 300 -j1");
        assert_eq!(whole.lines().count(), 300);
        assert_eq!(part("-n 300 -j7"), whole);
        assert_eq!(part("-n 1") + &part("--skip 1 -n 122") + &part("--skip 123 -n 177"), whole);
    }
}

#[test]
fn runs_without_a_seed_differ_and_can_be_repeated() {
    assert_eq!((0..20).map(|_| output("")).collect::<HashSet<_>>().len(), 20);
    let first = run("-v").get_output().clone();
    let seed = String::from_utf8(first.stderr).unwrap();
    assert_eq!(output(&format!("--{seed}")).as_bytes(), first.stdout);
}

#[test]
fn the_grade_is_the_label() {
    assert!(output("--to line").ends_with("\teasy\n"));
    assert!(output("--to pretty --difficulty hard").starts_with("hard\n+---"));
    assert_eq!(output("--to line --clues 30").len(), 82);
    assert!(!output("--to line --full").contains(['.', '\t']));
}

#[test]
fn the_key_has_the_solutions_in_order() {
    let puzzles = output("-n 50 --solutions key.txt");
    let key = std::fs::read_to_string(format!("{}/key.txt", env!("CARGO_TARGET_TMPDIR"))).unwrap();
    assert_eq!(key.len(), puzzles.len());
    assert!(
        !key.contains('0')
            && puzzles.chars().zip(key.chars()).all(|(clue, value)| clue == '0' || clue == value)
    );
}

#[test]
fn impossible_is_status_2_and_too_slow_is_status_3() {
    run("--size 4 --difficulty expert").code(2).stderr(
        "sudoku-gen: impossible: singles finish every 4×4 that has one solution, so none is expert\n",
    );
    for args in [
        "--clues 16",
        "--size 7",
        "--box 1x4 --flaw row",
        "--size 1",
        "--size 121",
        "--size 9 --box 2x3",
        "--size 36 --to line",
        "--solutions .",
    ] {
        run(args).code(2).stdout("");
    }
    run("--clues 17 --timeout 0.05 -n 5")
        .code(3)
        .stdout("")
        .stderr("sudoku-gen: puzzle 1: gave up at the time limit (--timeout)\n");
}

#[test]
fn rectangular_boxes_are_stated_unless_the_user_named_them() {
    assert!(output("--size 6 --to line").starts_with("@box=2x3 "));
    assert!(output("--size 12 --flaw box --to line").starts_with("@box=3x4 "));
    assert!(!output("--box 2x3 --to line").contains('@'));
}

#[test]
fn counts_take_suffixes() {
    assert_eq!(output("--full --to line -n 1.5K --skip 10M").lines().count(), 1500);
}
