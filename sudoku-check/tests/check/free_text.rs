//! Answers as language models and students write them.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{PUZZLE, VALID, check, file, pattern, records, stdout};

type Grid = Vec<Vec<String>>;

/// A puzzle, its solution, and a try with two blanks of one row swapped.
fn grids(side: usize) -> [Grid; 3] {
    let words = |line: &str| line.split_whitespace().map(str::to_owned).collect();
    let solution: Grid = pattern(side).lines().skip(1).map(words).collect();
    let (mut puzzle, mut wrong) = (solution.clone(), solution.clone());
    for (row, cells) in puzzle.iter_mut().enumerate() {
        cells.iter_mut().skip(row % 2).step_by(2).for_each(|cell| *cell = "0".into());
    }
    wrong[0].swap(0, 2);
    [puzzle, solution, wrong]
}

/// The rows in `layout`, where `@` is the row's number and `%` its cells.
fn rows(grid: &[Vec<String>], layout: &str, between: &str) -> String {
    let row = |(number, cells): (usize, &Vec<String>)| {
        layout.replace('@', &number.to_string()).replace('%', &cells.join(between))
    };
    (1..).zip(grid).map(row).collect()
}

fn in_symbols(grid: &Grid) -> Grid {
    let symbol = |cell: &String| char::from_digit(cell.parse().unwrap(), 36).unwrap();
    let row = |row: &Vec<String>| row.iter().map(|c| symbol(c).to_uppercase().collect()).collect();
    grid.iter().map(row).collect()
}

fn forms(grid: &Grid) -> Vec<String> {
    let (size, symbols) = (grid.len(), in_symbols(grid));
    let (plain, line) = (rows(grid, "%\n", " "), rows(&symbols, "%", ""));
    let (numbers, rule) = ((1..=size).join(" | "), "|---".repeat(size));
    let values = grid.iter().map(|row| row.iter().map(|c| c.parse().unwrap()).collect_vec());
    let values: Vec<Vec<u8>> = values.collect();
    let bands =
        |between: &str| grid.chunks(size.isqrt()).map(|own| rows(own, "%\n", " ")).join(between);
    vec![
        format!("```text\n{plain}```"),
        format!("<answer>{line}</answer>"),
        format!("<answer>{}</answer>", plain.trim_end()),
        format!("The solution is {line}. I am 100% sure."),
        format!("So **{line}**, 2nd attempt"),
        format!("答案是{line}。"),
        format!("So...{line}..."),
        format!(
            "{:#}",
            json!((1..).zip(grid).map(|(at, row)| json!({"row": at, "values": row})).collect_vec())
        ),
        rows(grid, "_%_\n", "_ _"),
        format!("\\boxed{{{line}}}"),
        format!("It reads {} from the top.", rows(&symbols, "% / ", "")),
        format!("All cells: {}.", grid.concat().join(", ")),
        rows(grid, "Row @: %\n", " "),
        rows(grid, "- **Row @:** [%] (no repeats) ✓\n", ", "),
        rows(grid, "Row @ is %. ", ","),
        rows(grid, "Only one value fits in column 3, so:\nR@ = %\n\n", " "),
        rows(grid, "Row @:\n%\n", " "),
        rows(grid, "@. %\n", " "),
        rows(&symbols, "@) %\n", ""),
        rows(grid, "Zeile @: %\n", " "),
        rows(grid, "* %\r\n", " "),
        rows(grid, "%,\n", ","),
        rows(grid, "%\n", "\t"),
        rows(grid, "%\n", "-"),
        rows(grid, "│ % │\n├───┼───┤\n", " │ "),
        rows(grid, "\x1b[32m%\x1b[0m\n", "\x1b[0m \x1b[1;31m"),
        format!("| {numbers} |\n{rule}|\n{}", rows(grid, "| **%** |\n", "** | **")),
        format!("|   | {numbers} |\n|---{rule}|\n{}", rows(grid, "| @ | % |\n", " | ")),
        format!("<table>\n{}</table>", rows(grid, "<tr>\n<td>%</td>\n</tr>\n", "</td>\n<td>")),
        format!(
            "\\[\\begin{{array}}{{|{}}}\\hline\n{}\\end{{array}}\\]",
            "c|".repeat(size),
            rows(grid, "% \\\\ \\hline\n", " & ")
        ),
        format!(
            "$\\begin{{bmatrix}}{}\\end{{bmatrix}}$",
            rows(grid, "\\textcolor{red}{%}\\\\", "}&\\mathbf{")
        ),
        json!({"steps": 41, "solution": values, "confidence": 0.9}).to_string(),
        format!("```json\n{:#}\n```", json!({ "grid": grid })),
        json!({ "answer": plain }).to_string(),
        format!("array([{}])", rows(grid, "[%.],\n       ", "., ")),
        format!("int grid[{size}][{size}] = {{{}}};", rows(grid, "{%},\n", ", ")),
        format!("{size}\n{}", bands("\n")),
        bands(&format!("{}\n", "-".repeat(size))),
        format!("My answer:\n{}", rows(&symbols, "%\n", "")),
        format!("Ada Byron\n{}\n{}", &"4321".repeat(4)[..size], rows(&symbols, "%\n", "")),
    ]
}

/// The record that `--answer` writes for each reply.
fn score(puzzle: &Grid, replies: &[String]) -> Vec<Value> {
    let puzzle = rows(&in_symbols(puzzle), "%", "").replace('0', ".");
    let record = |reply| format!("{}\n", json!({"a_reply": reply, "puzzle": puzzle}));
    let scored = records(&["--answer", "a_reply"], &replies.iter().map(record).collect::<String>());
    assert_eq!(scored.len(), replies.len());
    scored
}

fn assert_all(puzzle: &Grid, replies: &[String], status: &str) {
    let scored = score(puzzle, replies);
    let others = scored.iter().filter(|record| record["status"] != status).join("\n");
    assert!(others.is_empty(), "not {status}:\n{others}");
}

#[test]
fn every_form_is_found_alone_and_after_another_try() {
    for side in [2, 3, 4] {
        let [puzzle, right, wrong] = grids(side);
        let chat = |first: &Grid, last: &Grid| {
            let reply = |((echo, first), last): ((&String, String), String)| {
                format!(
                    "The puzzle, with 0 for a blank:\n\n{echo}\n\nLet me try 1, 2 or 3 at r1c1.\n\n\
                     {first}\n\nWait, column 3 is off. Corrected:\n\n{last}\n\nHope this helps!"
                )
            };
            forms(&puzzle).iter().zip(forms(first)).zip(forms(last)).map(reply).collect_vec()
        };
        assert_all(&puzzle, &forms(&right), "valid");
        assert_all(&puzzle, &chat(&wrong, &right), "valid");
        assert_all(&puzzle, &chat(&right, &wrong), "invalid");
    }
}

#[test]
fn what_follows_an_answer_does_not_replace_it() {
    let [puzzle, right, wrong] = grids(3);
    let columns = (0..9).map(|at| right.iter().map(|row| row[at].clone()).collect()).collect_vec();
    let endings = [
        format!("The puzzle was:\n{}", rows(&puzzle, "%\n", " ")),
        rows(&columns, "Column @: % ✓\n", ", "),
        format!("Now the same from top to bottom:\n{}", rows(&columns, "- %\n", ",")),
        rows(&right, "Row @ has 1, 2, 3, 4, 5, 6, 7, 8, 9\n", ""),
        format!("Or perhaps:\n{}", &rows(&wrong, "%\n", " ")[..100]),
        "1é".repeat(200_000),
        rows(&wrong[..5], "%\n", " "),
        rows(&right, "45 45 45 45 45 45 45 45 45\n", ""),
        format!("@regions={}", rows(&right, "@@@@@@@@@/", "")),
    ];
    let answer = rows(&right, "%\n", " ");
    assert_all(&puzzle, &endings.map(|ending| format!("{answer}\n{ending}")), "valid");
}

#[test]
fn a_refusal_or_a_damaged_grid_costs_only_its_own_record() {
    let [puzzle, right, _] = grids(3);
    let (answer, echo) = (rows(&right, "%\n", " "), rows(&puzzle, "%\n", " "));
    let replies = [
        "I'm sorry, but I can't solve 9x9 puzzles.".into(),
        answer[..150].into(),
        format!("1 {answer}"),
        format!("{answer}\nNo, rather:\n{}", answer.replacen('9', "10", 1)),
        format!("{echo}\nThe solution is:\n{}", &answer[..60]),
        rows(&right, "| % |\n", " | ").replacen('1', " ", 1),
        rows(&right, "%\n", " ").replacen('1', "_", 1),
        answer,
    ];
    let scored = score(&puzzle, &replies);
    let column = |name: &str| scored.iter().map(|record| &record[name]).join(" ").replace('"', "");
    assert_eq!(column("status"), "error error error error incomplete incomplete incomplete valid");
    assert_eq!(column("score"), "0 0 0 0 0 97 97 100");
    assert_eq!(scored[0]["message"], "no whole 9×9 grid found");
    assert_eq!(scored[3]["message"], "r1c9 is 10, which is not a value of a 9×9");
}

#[test]
fn a_field_may_be_nested_or_absent_or_a_column() {
    let input = r#"{"out":{"grid":[[1,2,3,4],[3,4,1,2],[2,3,4,1],[4,1,2,0]]},"q":".2.....2.34.4..."}
                   {"out":null,"q":".2.....2.34.4..."}"#;
    check(&["--answer", "out.grid", "--summary"], input)
        .code(2)
        .stdout("error\t1\nincomplete\t1\n")
        .stderr("sudoku-check: <stdin>:2: no field 'out.grid'\n");
    let table = "reply,quiz\n\"Sure:\n1234\n3412\n2341\n4123\",.2.....2.34.4...\n";
    check(&["--answer", "reply", "--summary"], table).code(0).stdout("valid\t1\n");
}

#[test]
fn each_file_is_one_text_in_any_encoding_or_format() {
    let wide: Vec<u8> =
        "\u{FEFF}It is 1234341223414123.".encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(format!("{}/wide", env!("CARGO_TARGET_TMPDIR")), wide).unwrap();
    let entry = |(cell, value)| format!("{} {} {value}\n", cell / 4 + 1, cell % 4 + 1);
    let triples = format!("4\n16\n{}", VALID.trim().chars().enumerate().map(entry).join(""));
    let files = ["wide", file("triples", &triples), "absent", "-"];
    let flags = ["--against", file("texts", PUZZLE), "--last", "--report", "tsv"];
    check(&[flags.as_slice(), &files].concat(), &pattern(3)).code(2).stdout(
        "file\tindex\tstatus\tblanks\tconflicts\tmessage\nwide\t1\tvalid\t0\t0\t\n\
         triples\t1\tvalid\t0\t0\t\nabsent\t1\terror\t\t\tNo such file or directory\n\
         <stdin>\t1\terror\t\t\tno whole 4×4 grid found, only a 9×9\n",
    );
}

#[test]
fn each_of_several_puzzles_gets_the_grids_that_suit_it() {
    let [puzzle, right, wrong] = grids(4).map(|grid| rows(&grid, "%\n", " "));
    let puzzles = format!("123....4........\n\n16\n{puzzle}\n{PUZZLE}\n43..12..........\n");
    let text = format!("No solution.\n{puzzle}\n{wrong}\nNo:\n{right}\n4321123434122143\n{VALID}");
    let statuses = |flag| {
        let rows = records(&["--against", file("several", &puzzles), flag], &text);
        rows.iter()
            .map(|row| format!("{}:{}", row["index"], row["status"]))
            .join(" ")
            .replace('"', "")
    };
    assert_eq!(statuses("--last"), "1:mismatch 2:valid 3:valid 4:valid");
    assert_eq!(statuses("--every"), "1:mismatch 2:invalid 2:valid 3:valid 4:valid");
}

#[test]
fn other_alphabets_are_understood() {
    let [puzzle, right, _] = grids(4);
    let puzzle = file("sixteen", &format!("16\n{}", rows(&puzzle, "%\n", " ")));
    let written = |alphabet: &str| {
        let symbol =
            |cell: &String| alphabet.chars().nth(cell.parse::<usize>().unwrap() - 1).unwrap();
        right.iter().map(|row| format!("{}\n", row.iter().map(symbol).join(" "))).join("")
    };
    let flags = ["--against", puzzle, "--last", "--summary"];
    for alphabet in ["0123456789abcdef", "ABCDEFGHIJKLMNOP"] {
        assert_eq!(stdout(&flags, &format!("Here it is:\n{}", written(alphabet))), "valid\t1\n");
    }
    let greek = "αβγδεζηθικλμνξοπ";
    assert_eq!(
        stdout(&[&flags[..], &["--symbols", greek]].concat(), &written(greek)),
        "valid\t1\n"
    );
}

#[test]
fn sorted_rows_below_an_answer_are_only_its_check() {
    let text = format!("{VALID}\nEach row, sorted:\n{}", "1 2 3 4\n".repeat(4));
    check(&["--against", file("sorted", PUZZLE), "--last"], &text).success();
}

#[test]
fn a_puzzle_without_givens_is_found_as_its_own_copy() {
    let puzzles = file("no givens", &format!("................\n{PUZZLE}"));
    let text = format!("{}\n{VALID}", "_ _ _ _\n".repeat(4));
    let rows = records(&["--against", puzzles, "--last"], &text);
    assert_eq!([&rows[0]["status"], &rows[1]["status"]], ["incomplete", "valid"]);
}

#[test]
fn a_reply_is_kept_in_a_field_that_has_the_name_of_a_result() {
    let record = json!({"puzzle": PUZZLE.trim(), "message": VALID}).to_string();
    let row = &records(&["--answer", "message"], &record)[0];
    assert_eq!([&row["message_old"], &row["message"]], [VALID, ""]);
}

#[test]
fn a_mistyped_rule_of_the_puzzle_ends_the_run() {
    let puzzles = file("mistyped", &format!("@diagonl {PUZZLE}"));
    for flags in [&["--against", puzzles][..], &["--against", puzzles, "--last"]] {
        let stderr = check(flags, VALID).code(2).stdout("").get_output().stderr.clone();
        assert_eq!(String::from_utf8_lossy(&stderr).matches("diagonal").count(), 1);
    }
}

#[test]
fn a_report_names_the_mistakes() {
    let flags = ["--against", file("reported", PUZZLE), "--mistakes", "--report", "tsv"];
    assert!(stdout(&flags, ".2.3...2.34.4...").ends_with("; mistake: r1c4 is 3\n"));
}
