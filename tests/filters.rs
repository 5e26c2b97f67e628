//! What every tool promises as a filter: streams, pipes, threads and limits.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::shell::{BOTH_TRUE, Folder, TOOL_FOLDER, TOOL_NAMES};

const FILTERS: [&str; 4] = ["sudoku-check", "sudoku-fill", "sudoku-solve", "sudoku-convert"];

#[test]
fn gen_fill_check_at_every_size() {
    let script =
        "for size in 4 9 16 25 36; do sudoku-gen --size $size | sudoku-fill | sudoku-check; done
        sudoku-gen --box 2x3 | sudoku-fill --box 2x3 | sudoku-check --box 2x3";
    assert_eq!(Folder::new("sizes").run(script), BOTH_TRUE.repeat(6));
}

#[test]
fn output_is_the_same_for_any_jobs_and_any_vector() {
    let script = "{ sudoku-gen -n 5000 --difficulty any --seed 1 --to line | sed 's/[1-9]/./'; sudoku-gen -n 3 --size 16; } > in
        for tool in sudoku-solve sudoku-fill; do
            $tool -j1 in > one; $tool -j5 in | cmp - one; cat in | SUDOKU_MAX_LANES=8 $tool | cmp - one; wc -l < one
        done";
    assert_eq!(Folder::new("jobs").run(script), "5054\n5054\n");
}

#[test]
fn mixed_formats_are_written_so_that_they_read_back() {
    let script = "for format in grid pretty line csv triples json; do sudoku-gen --to $format > $format; done
        sudoku-solve grid pretty line csv triples json grid csv | sudoku-check";
    assert_eq!(Folder::new("mixed").run(script), BOTH_TRUE.repeat(8));
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_an_error() {
    let folder = Folder::new("pipes");
    for tool in FILTERS {
        let script =
            format!("yes 1234341223414123 | {tool} | head -1 > /dev/null; echo ${{PIPESTATUS[1]}}");
        assert_eq!(folder.run(&script), "0\n", "{tool}");
    }
    assert_eq!(folder.run("sudoku-gen -n 1000000000 | head -1; echo ${PIPESTATUS[0]}"), "9\n0\n");
    assert_eq!(
        folder.run("yes 1............... | sudoku-check | head -c0; echo ${PIPESTATUS[1]}"),
        "1\n"
    );
    for tool in TOOL_NAMES.into_iter().filter(|_| cfg!(target_os = "linux")) {
        let complaint = format!("{tool}: cannot write the output: No space left on device\n2\n");
        let script = format!(
            "{tool} <<< 1234341223414123 > /dev/full; echo $?; {tool} --help > /dev/full; echo $?"
        );
        assert_eq!(folder.run(&script), complaint.repeat(2));
    }
}

#[test]
fn hostile_input_is_refused_under_a_memory_cap() {
    let folder = Folder::new("hostile");
    for tool in FILTERS {
        let script = format!(
            "ulimit -v 2000000; {tool} /dev/zero . <(printf '9\\n4000000000000\\n') 2>&1 | cut -d: -f3-; echo ${{PIPESTATUS[0]}}"
        );
        let expected = "1:1: this line, puzzle or record is over the limit of 32 MiB, or is never closed; \
                        the rest of the input is skipped\n Is a directory\n\
                        2:1: the count of clues is over the limit of 81, one for each cell\n2\n";
        assert_eq!(folder.run(&script), expected);
    }
}

#[test]
fn a_tool_held_open_answers_each_puzzle_as_it_arrives() {
    let puzzles = [
        ".2.....2.34.4...\n",
        "4\n0 2 0 0\n0 0 0 2\n0 3 4 0\n4 0 0 0\n",
        "4\n1\n1 1 1\n",
        "4\n0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n",
        ".2..\n...2\n.34.\n4...\n\n",
        ",2,,\r,,,2\r,3,4,\r4,,,\r\r",
        "[[0,2,0,0],[0,0,0,2],[0,3,4,0],[4,0,0,0]]\n",
    ];
    for tool in FILTERS {
        let flags: &[&str] = if tool == "sudoku-check" { &[] } else { &["--to", "line"] };
        let mut child = Command::new(TOOL_FOLDER.join(tool))
            .args(flags)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut stdin, stdout) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        for puzzle in puzzles {
            stdin.write_all(puzzle.as_bytes()).unwrap();
            // The limit only turns a hang into a failure.
            assert!(
                lines.recv_timeout(Duration::from_secs(60)).is_ok(),
                "{tool} is silent on {puzzle:?}"
            );
        }
        drop(stdin);
        assert!(child.wait().unwrap().code() <= Some(1));
    }
}

#[test]
fn an_output_file_is_replaced_only_by_a_result() {
    let script = "sudoku-gen --seed 1 > q; cp q q0; echo old > key
        sudoku-solve --compare=fc --chart q q; sudoku-solve --compare=fc --chart q < q; cmp q q0
        sudoku-solve --compare=fc --chart x.png q
        sudoku-gen --solutions out > out
        sudoku-gen --solutions key --clues 17 --timeout 0.01 2> /dev/null; cat key
        sudoku-gen --solutions key > /dev/null; sudoku-check key; ls -A";
    let expected = "sudoku-solve: q: it is also an input\n".repeat(2)
        + "sudoku-solve: x.png: the name ends in .png, but the file would be in svg format\n\
           sudoku-gen: out: it is also the standard output\nold\n"
        + BOTH_TRUE
        + "bin\nkey\nout\nq\nq0\n";
    assert_eq!(Folder::new("replace").run(script), expected);
}

#[test]
fn many_threads_fit_under_a_memory_cap() {
    let script = "ulimit -v 500000
        sudoku-gen -j16 -n 20000 --to line | sudoku-fill -j16 | sudoku-solve -j16 | sudoku-check | sort | uniq -c";
    let expected = "  20000 Complete puzzle? true\n  20000 Valid puzzle? true\n";
    assert_eq!(Folder::new("threads").run(script), expected);
}

#[test]
fn joined_outputs_of_other_formats_all_count() {
    let script = "(sudoku-gen; sudoku-gen -n 3 --to pretty) | sudoku-solve --to line | wc -l";
    assert_eq!(Folder::new("joined").run(script), "4\n");
}
