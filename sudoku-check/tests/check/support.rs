//! Small grids, and a short way to run the tool on them.

use std::path::PathBuf;

use assert_cmd::assert::Assert;

pub(crate) const PUZZLE: &str = ".2.....2.34.4...\n";
pub(crate) const VALID: &str = "1234341223414123\n";
pub(crate) const LATIN_SQUARE: &str = "1234234134124123\n";
pub(crate) const BOTH_TRUE: &str = "Complete puzzle? true\nValid puzzle? true\n";

pub(crate) fn check(args: &[&str], input: &str) -> Assert {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("sudoku-check");
    command.current_dir(env!("CARGO_TARGET_TMPDIR")).args(args).write_stdin(input).assert()
}

pub(crate) fn file<'a>(name: &'a str, text: &str) -> &'a str {
    std::fs::write(PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name), text).unwrap();
    name
}

/// A valid grid whose rows are shifts of one another.
pub(crate) fn pattern(side: usize) -> String {
    let size = side * side;
    let row = |row: usize| {
        (0..size)
            .map(move |column| format!("{} ", (row % side * side + row / side + column) % size + 1))
    };
    format!("{size}\n")
        + &(0..size).flat_map(|index| row(index).chain(["\n".into()])).collect::<String>()
}

/// What the tool writes to stdout.
pub(crate) fn stdout(args: &[&str], input: &str) -> String {
    String::from_utf8_lossy(&check(args, input).get_output().stdout).into_owned()
}

/// The records that it writes with `--to jsonl`.
pub(crate) fn records(args: &[&str], input: &str) -> Vec<serde_json::Value> {
    let text = stdout(&[args, &["--to", "jsonl"]].concat(), input);
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
