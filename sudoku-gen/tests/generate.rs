//! `sudoku-gen` from outside.

use std::collections::HashSet;

use assert_cmd::assert::Assert;

fn run(args: &str) -> Assert {
    feed(args, "")
}

fn feed(args: &str, input: &str) -> Assert {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("sudoku-gen");
    command
        .current_dir(env!("CARGO_TARGET_TMPDIR"))
        .args(args.split_whitespace())
        .write_stdin(input)
        .assert()
}

fn output(args: &str) -> String {
    String::from_utf8(run(args).success().get_output().stdout.clone()).unwrap()
}

#[test]
fn a_seed_gives_the_same_bytes_for_any_jobs_and_any_split() {
    for kind in
        ["--difficulty any", "--difficulty medium", "--size 4", "--variant killer,jigsaw --size 6"]
    {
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
fn rectangular_boxes_are_always_stated() {
    assert!(output("--size 6 --to line").starts_with("@box=2x3 "));
    assert!(output("--size 12 --flaw box --to line").starts_with("@box=3x4 "));
    assert!(output("--box 2x8 --full --to line").starts_with("@box=2x8 "));
}

#[test]
fn counts_take_suffixes() {
    assert_eq!(output("--full --to line -n 1.5K --skip 10M").lines().count(), 1500);
}

#[test]
fn variants_are_written_with_their_words() {
    for (flags, start) in [
        ("--variant diagonal,anti-king", "@diagonal @anti-king "),
        ("--variant killer --size 6", "@box=2x3 @cage="),
        ("--variant diagonal --box 3x2", "@box=3x2 @diagonal "),
        ("--variant @Jigsaw --size 5", "@regions="),
        ("--variant regions=1112/1222/3444/3334", "@regions=1112/1222/3444/3334 "),
    ] {
        assert!(output(&format!("--to line {flags}")).starts_with(start), "{flags}");
    }
    for flags in [
        "samurai",
        "jigsaw,latin",
        "jigsaw --box 3x3",
        "killer,cage=3:r1c1,r1c2",
        "killer --size 36",
        "windoku --size 4",
        "diagonal --flaw row",
        "killer --reduce -",
    ] {
        run(&format!("--variant {flags}")).code(2).stdout("");
    }
}

#[test]
fn either_end_of_a_range_may_be_left_out() {
    let clues = |range| output(&format!("--to line --clues {range}")).replace('.', "").len() - 1;
    assert!(clues("-23") <= 23 && (22..=23).contains(&clues("22-23")) && clues("40-") >= 40);
    for range in ["-", "24-22", "x", "-16", "82-"] {
        run(&format!("--clues {range}")).code(2).stdout("");
    }
}

#[test]
fn a_pattern_gives_its_size() {
    let line = feed("--pattern - --to line", "xx..\n..x.\n.x..\n...x\n").success();
    let clues = line.get_output().stdout.iter().map(|symbol| symbol.is_ascii_digit().into());
    assert_eq!(clues.collect::<Vec<u8>>(), [1, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0]);
    feed("--pattern - --size 9", "xx..\n..x.\n.x..\n...x\n").code(2);
    feed("--pattern -", "xx..\n..x\n.x..\n...x\n")
        .code(2)
        .stderr("sudoku-gen: <stdin>:2:1: 3 cells, but most rows of the pattern have 4\n");
}

#[test]
fn a_bad_draft_costs_only_its_own_turn() {
    let unique = "12.....2.34.4...";
    feed("--complete -", &format!("{unique}\tMonday\n11..............\n{unique}\teasy\n"))
        .code(1)
        .stdout(format!("{unique}\tMonday\n{unique}\n"))
        .stderr("sudoku-gen: <stdin>:2: no solution: row 1 has 1 at r1c1 and r1c2\n");
}

#[test]
fn a_revision_depends_on_its_puzzle_and_not_on_its_place() {
    let grids = output("--full -n 40 --to line");
    let reduced = |flags: &str, grids: &str| {
        let run = feed(&format!("--reduce - --seed 1 -n 2 {flags}"), grids).success();
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    };
    let whole = reduced("-j1", &grids);
    assert_eq!(whole.lines().collect::<HashSet<_>>().len(), 80);
    assert_eq!(reduced("-j3", &grids[..82 * 13]) + &reduced("-j3", &grids[82 * 13..]), whole);
}

#[test]
fn a_pattern_may_state_its_boxes_but_no_variant() {
    let places = |line: &str| line.replace(|symbol: char| symbol.is_ascii_digit(), "x");
    let six = output("--size 6 --seed 1 --difficulty any --to line");
    let copy = feed("--pattern - --to line", &six).success().get_output().stdout.clone();
    assert_eq!(places(str::from_utf8(&copy).unwrap()), places(&six));
    feed("--pattern -", "@diagonal\nx..x\n.x..\n..x.\nx...\n").code(2).stdout("");
}

#[test]
fn the_key_of_a_revision_has_the_format_of_its_input() {
    feed("--reduce - --solutions revised.csv", "1,2,3,4\n3,4,1,2\n2,3,4,1\n4,1,2,3\n").success();
    let key = std::fs::read_to_string(concat!(env!("CARGO_TARGET_TMPDIR"), "/revised.csv"));
    assert_eq!(key.unwrap(), "1,2,3,4\n3,4,1,2\n2,3,4,1\n4,1,2,3\n");
    feed("--reduce - --solutions revised.pdf", "1234341223414123\n").code(2);
}
