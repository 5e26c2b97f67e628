//! Files as people save them: read right, or refused with the cause.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use sudoku_core::{Format, Puzzle, Reader, Solver};

const NINE: &str =
    "4.8...5.........36...9..4..2..87.....34.....8....6..14..1..7.2..29........76.8...";
const FOUR: &str = ".2.....2.34.4...";

fn inputs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs")
}

pub(crate) fn fixtures() -> Vec<Vec<u8>> {
    let paths = std::fs::read_dir(inputs()).unwrap().map(|entry| entry.unwrap().path()).sorted();
    paths
        .filter(|path| !path.ends_with("expected.tsv"))
        .map(|path| std::fs::read(path).unwrap())
        .collect()
}

/// The puzzles in `line` format, and the messages.
fn read(bytes: impl AsRef<[u8]>) -> (Vec<String>, Vec<String>) {
    let as_line =
        |grid: sudoku_core::Grid| grid.to_text(Format::Line).unwrap().trim_end().to_owned();
    Reader::new(bytes.as_ref())
        .map(|result| result.map(as_line).map_err(|error| error.to_string()))
        .partition_result()
}

/// `NINE` as rows, with `blank` for a blank and `separator` between cells.
fn rows(blank: &str, separator: &str) -> Vec<String> {
    let row = |row: &[u8]| {
        row.iter().map(|&cell| char::from(cell).to_string().replace('.', blank)).join(separator)
    };
    NINE.as_bytes().chunks(9).map(row).collect()
}

fn block(blank: &str, separator: &str) -> String {
    rows(blank, separator).join("\n") + "\n"
}

fn each_row(blank: &str, separator: &str, dress: impl Fn(usize, &str) -> String) -> String {
    rows(blank, separator).iter().enumerate().map(|(index, row)| dress(index, row) + "\n").collect()
}

#[test]
fn every_fixture_reads_as_expected() {
    let table = std::fs::read_to_string(inputs().join("expected.tsv")).unwrap();
    let differences = table.lines().skip(1).filter_map(|case| {
        let (file, expected, cause) = case.split('\t').collect_tuple().unwrap();
        let (puzzles, errors) = read(std::fs::read(inputs().join(file)).unwrap());
        let has_cause = errors
            .first()
            .map_or(cause.is_empty(), |error| !cause.is_empty() && error.starts_with(cause));
        (puzzles.join(" ") != expected || !has_cause)
            .then(|| format!("{file}: {puzzles:?} {errors:?}"))
    });
    assert_eq!(differences.collect_vec(), [""; 0]);
}

/// A wrong rule or mark would give another solution, or several.
#[test]
fn fixtures_with_rules_or_marks_have_their_known_solutions() {
    let killer =
        "128567394356849712947123865591374286873256149462918537219435678785691423634782951";
    let jigsaw =
        "751896432638517924924653187872965341543178296189324675496231758217489563365742819";
    let marked =
        "531846927897123654264975813612537489758419362943682571429758136386291745175364298";
    let cases = [
        ("marks-forum.txt", marked),
        ("marks-progress.sdx", marked),
        ("marks-sukaku.txt", marked),
        ("solo-jigsaw.txt", jigsaw),
        ("solo-killer.txt", killer),
        ("variant-cages.txt", killer),
        ("variant-regions.txt", jigsaw),
    ];
    for (file, solution) in cases {
        let puzzle: Puzzle = std::fs::read_to_string(inputs().join(file)).unwrap().parse().unwrap();
        let found =
            Solver::new().solutions(&puzzle).take(2).map(|it| it.unwrap().cells().iter().join(""));
        assert_eq!(found.collect_vec(), [solution], "{file}");
    }
}

#[test]
fn habits_combine() {
    let headers = [
        "",
        "9\n",
        "Sudoku für Anfänger\n\n",
        "2024-03-01\n",
        "# note\n9 # size\n",
        "Puzzle 1 of 3\n========\n",
        "9x9\n",
        "[Puzzle]\n",
    ];
    let blanks = ["0", ".", "_", "-", "*", "x", "X", "?", "·"];
    let separators = ["", " ", "\t", "  ", "\u{A0}", ",", ", ", ";", " | "];
    for (header, blank, separator) in itertools::iproduct!(headers, blanks, separators) {
        let text = format!("{header}{}", block(blank, separator));
        assert_eq!(read(&text), (vec![NINE.into()], vec![]), "{text}");
        assert_eq!(read(format!("{text}\n{FOUR}\n")).0, [NINE, FOUR], "{text}");
    }
}

#[test]
fn other_dresses_of_one_puzzle() {
    let ruled = |rule: &'static str| {
        move |index: usize, row: &str| {
            if index % 3 == 2 { format!("{row}\n{rule}") } else { row.into() }
        }
    };
    let texts = [
        each_row("0", " ", |_, row| format!("{row}\r\r")),
        each_row("0", "", |_, row| format!("{} {} {}", &row[..3], &row[3..6], &row[6..])),
        each_row(".", "", ruled("---------")),
        each_row("-", "", ruled("---+---+---")),
        each_row(".", " ", ruled("\n------+-------+------\n")),
        each_row(".", " ", ruled("------+-------+------\n")),
        each_row(".", " ", ruled("\n------+-------+------")),
        each_row(".", " ", ruled("")) + "=================\n",
        format!("1 2 3 4 5 6 7 8 9\n\n-----------------\n{}", block(".", " ")),
        each_row(".", "", |_, row| {
            format!("│{}│{}│{}│\n├───┼───┼───┤", &row[..3], &row[3..6], &row[6..])
        }),
        each_row(" ", " | ", |index, row| {
            format!("| {row} |{}", if index == 0 { "\n|---|---|---|" } else { "" })
        }),
        each_row("", ",", |_, row| format!("{row},")),
        each_row("", "\",\"", |_, row| format!("\"{row}\"")),
        each_row("", "\"\t\"", |_, row| format!("\"{row}\"")),
        each_row("0", ", ", |_, row| format!("[{row}],")),
        each_row("0", ".0,", |_, row| format!("{row}.0")),
        format!(",0,1,2,3,4,5,6,7,8\n{}", each_row("", ",", |index, row| format!("{index},{row}"))),
        format!("A,B,C,D,E,F,G,H,I\n{}", block("", ",")),
        format!("sep=;\nMy puzzle;;;;;;;;\n;;;;;;;;\n{}", block("", ";")),
        format!("1 2 3 4 5 6 7 8 9\n-----------------\n{}", block(".", " ")),
        format!("board = [\n{}]\n", each_row("None", ", ", |_, row| format!("    [{row}],"))),
        format!("[{}]", rows("0", " ").iter().map(|row| format!("[{row}]")).join("\n ")),
        format!(
            "int grid[9][9] = {{\n{}}};\n",
            each_row("0", ",", |_, row| format!("  {{{row}}},"))
        ),
        format!("[{}]", rows(".", "").iter().map(|row| format!("\"{row}\"")).join(",")),
        format!("[[{}]]", rows(".", "\",\"").iter().map(|row| format!("[\"{row}\"]")).join(",")),
        format!("[\"{NINE}\"]"),
        format!("[{}]", rows("0", ",").join(",")),
        rows("0", " ").join(" "),
        rows("0", ",").join(","),
        format!("9\n{}", rows("0", " ").join(" ")),
        rows(".", "").join("|"),
        rows(".", "").join("/"),
        format!("({})", rows("0", ", ").iter().map(|row| format!("({row})")).join(",\n ")),
        rows(".", "").join(" ").replacen(' ', "|", 1),
        format!(
            "    1   2   3   4   5   6   7   8   9\n  +---+---+\n{}",
            each_row(" ", " | ", |index, row| format!(
                "{} | {row} |\n  +---+---+",
                char::from(b'A' + index as u8)
            ))
        ),
        rows("0", "").join("."),
        rows("0", "").join(" "),
        format!("[{}]", rows(".", "").iter().map(|row| format!("[{row}]")).join(", ")),
        format!("The puzzle is {}.", NINE.replace('.', "0")),
        each_row("", ",", |_, row| {
            format!(
                "{},,{}",
                &row[..row.match_indices(',').nth(2).unwrap().0],
                &row[row.match_indices(',').nth(2).unwrap().0 + 1..]
            )
        }),
        format!("c1,c2,c3,c4,c5,c6,c7,c8,c9\n{}", block("", ",")),
        format!("9\n{NINE}\n\u{1A}"),
        format!("\"{NINE}\","),
        NINE.replace("...", "…"),
        NINE.chars().map(|c| char::from_u32(c as u32 + 0xFEE0).unwrap()).collect(),
        format!("Puzzles\n----------------\n{}\n{NINE}", "-".repeat(81)),
        each_row("0", " ", |index, row| format!("Row {}: {row}", index + 1)),
        each_row(".", " ", |index, row| format!("{} | {row}", char::from(b'A' + index as u8))),
        format!(
            "   0  1  2  3  4  5  6  7  8\n{}",
            each_row("0", "  ", |index, row| format!("{index}  {row}"))
        ),
        each_row("0", ".000000000000000000e+00 ", |_, row| format!("{row}.000000000000000000e+00")),
        format!(
            "\\begin{{array}}{{ccc}}\n\\hline\n{}\\end{{array}}",
            each_row(" ", " & ", |_, row| format!("{row} \\\\ \\hline"))
        ),
        format!("A = [{}];", rows("0", " ").join(";\n")),
        format!("A = [{}];", rows("0", ", ").join("; ")),
        format!("start = [|\n{}|];", rows("_", ", ").join(" |\n")),
        format!(
            "start = array2d(1..9, 1..9, [\n{}]);",
            each_row("0", ", ", |_, row| format!("  {row},"))
        ),
        format!(
            "array([{}], dtype=int8)",
            rows("0", ", ").iter().map(|row| format!("[{row}]")).join(",\n       ")
        ),
        format!("```text\n{}```", block(".", " ")),
        format!("9 9\n{}", block("0", " ")),
        rows("0", ",").join(",\n"),
        format!("2022-07-11 20:16:57.310365527 +0200 CEST m=+0.000181752\n{NINE}"),
        format!("int[,] board = new int[9, 9] {{ {{ {} }} }};", rows("0", ", ").join(" },\n{ ")),
        format!(
            "55;[[{}]];[[{}]]",
            rows("0", ",").join("],["),
            ["1,2,3,4,5,6,7,8,9"; 9].join("],[")
        ),
        format!("3\n{}", block("0", " ")),
        format!("9\n1\n{}", block("-1", " ")),
        format!("Puzzle,Givens\n{NINE},24,"),
        format!("Jo Doe\n20231234\n{}", block("0", "")),
        format!("https://example.org/play?{NINE}"),
        format!("{{\n  \"id\": 7,\n  \"a\": {{\"b\": [\"{NINE}\"]}}\n}}"),
        format!("[\n  {{\n    \"board\": \"{}\"\n  }}\n]", rows(".", " ").join("\\n")),
        format!(
            "{{'solved': False, 'rows': [{}]}}",
            rows("None", ", ").iter().map(|row| format!("({row})")).join(", ")
        ),
        format!("quizzes\tsolutions\n{NINE}\t{}", "1".repeat(81)),
    ];
    for text in texts {
        assert_eq!(read(&text), (vec![NINE.into()], vec![]), "{text}");
    }
}

#[test]
fn a_row_of_blanks_is_told_from_a_rule_or_a_spacer() {
    assert_eq!(read("----\n---2\n----\n4---\n").0, [".......2....4..."]);
    let sheet = ",,,\n,,,2\n,3,4,\n4,,,\n";
    assert_eq!(read([sheet; 3].join(",,,\n")), (vec![".......2.34.4...".into(); 3], vec![]));
    assert_eq!(read(sheet.repeat(30)).0.len(), 30);
    assert_eq!(read("1024\n0000\n0000\n0000\n").0, ["1.24............"]);
}

#[test]
fn a_heading_never_takes_the_place_of_a_row_of_blanks() {
    for heading in ["1,2,3,4\n", "4,,,\n", "4,,,\n\n"] {
        let sheet = format!("{heading},,,\n,,,2\n,3,4,\n4,,,\n");
        assert_eq!(read(&sheet), (vec![".......2.34.4...".into()], vec![]), "{sheet}");
    }
    for heading in ["1,2,3,4\n", "4,,,\n"] {
        let (puzzles, errors) = read(format!("{heading},,,2\n,3,4,\n4,,,\n,,,\n"));
        assert!(puzzles.is_empty() && errors[0].contains("it is not clear which"), "{errors:?}");
    }
}

#[test]
fn a_puzzle_cut_short_anywhere_spares_the_next() {
    let formats =
        [Format::Grid, Format::Triples, Format::Line, Format::Pretty, Format::Csv, Format::Json];
    for (puzzle, format) in [FOUR, NINE].into_iter().cartesian_product(formats) {
        let framed = crate::support::grid(puzzle).to_text(format).unwrap();
        let unframed = || framed.lines().dropping(1).dropping_back(1).join("\n") + "\n";
        let has_rules_within = format == Format::Pretty && puzzle == NINE;
        for text in has_rules_within.then(unframed).into_iter().chain([framed.clone()]) {
            // A line of the side of a box is reported as a wrong size line of the rows below it.
            let side = format!("\n{}", puzzle.len().isqrt().isqrt());
            let is_side = |cut: &&str| cut.trim_end_matches(',').ends_with(&side);
            for cut in (1..text.len()).map(|end| &text[..end]).filter(|cut| !is_side(cut)) {
                let (puzzles, _) = read(format!("{cut}\n\n{text}"));
                assert!(puzzles.last().is_some_and(|last| last == puzzle), "{cut}\n\n{text}");
            }
        }
    }
}

#[test]
fn near_misses_are_refused_with_their_cause_and_spare_what_follows() {
    let full_hex = "0123456789ABCDEF".repeat(16);
    let cases = [
        (rows(".", "")[..8].join("\n"), "1:1: 8 rows, but a 9×9 has 9"),
        (block(".", "").replacen("4.8", "4.", 1), "1:1: the row has 8 cells"),
        (
            block("0", "").replacen("40", "4O", 1),
            "1:2: 'O' is not a value of a 9×9; is it the letter O",
        ),
        (block("", ",").replacen('3', "#N/A", 1), "2:8: '#N/A' is not a value"),
        (
            format!(",,,,,,,,\n{}\n,,,,,,,,", rows("", ",")[1..].join("\n")),
            "1:1: 10 rows, but a 9×9 has 9; it is not clear which",
        ),
        (block("-1", " ").replacen("4 ", "9\n4 ", 1), "2:3: -1 is not a value"),
        (format!(",#N/A,,,,,,1,\n{}", rows("", ",")[1..].join("\n")), "1:2: '#N/A' is not a value"),
        ("! 2 3 4\n3 4 1 2\n2 3 4 1\n4 1 2 3".into(), "1:1: '!' is not a value"),
        (format!("{}{}", NINE[..61].replace('.', "0"), "§".repeat(20)), "1:62: '§' is not a value"),
        (block(" ", ""), "1:1: a blank needs a sign"),
        (each_row(" ", " ", |_, row| format!("| {row} |")), "1:1: a blank needs a sign"),
        (NINE.replace('.', "+"), "1:2: '+' is not a value of a 9×9; a blank is 0 or"),
        (
            format!(
                ",1,2,3,4,5,6,7,8,9\n{}",
                (1..).zip(&rows("", ",")[1..]).map(|(at, row)| format!("{at},{row}")).join("\n")
            ),
            "2:1: 8 rows, but a 9×9 has 9",
        ),
        (block("-1", "\t"), "1:3: -1 is not a value"),
        ("1 1 1\n2 2 2\n3 3 3\n4 4 4".into(), "1:1: triples need two lines above them"),
        ("1 1 1\n2 2 2\n3 3 3\n4 4 4\n-1".into(), "1:1: triples need two lines above them"),
        ("9\n1 1 1\n2 2 2\n3 3 3\n4 4 4".into(), "1:1: triples need two lines above them"),
        ("4\n1 2 3\n3 4 1\n2 1 4\n4 3 2".into(), "2:1: the row has 3 cells"),
        ("    8   3\n   5   82".into(), "1:1: a blank needs a sign"),
        ("0 3   0 2\n2 0   3 0\n1 2   0 3".into(), "1:1: 3 rows, but a 4×4 has 4"),
        (block("#", " "), "1:3: '#' is not a value of a 9×9; a blank is 0 or"),
        (
            each_row(".", " ", |_, row| format!("{row}\n-+-+-"))
                .replacen("-+-+-", &rows(".", " ")[0], 1)
                .replacen("\n. .", "\n-+-+-\n. .", 1),
            "1:1: 10 rows",
        ),
        (NINE.replacen("36", "36qwertzuiopqwertzuiop", 1), "1:1: 101 symbols"),
        (format!("{},{}", &NINE[..16], "123456789".repeat(9)), "1:3: 8 is not a value of a 4×4"),
        (format!("{{'puzzle': '{NINE}' 'id': 1}}"), "1:1: this dict is damaged: expected `,`"),
        ("4\n1 2 3 4\n3 4 1 2\n\n2 1 4 3\n4 3 2 1\n1 2 3 4".into(), "1:1: 5 rows, but a 4×4 has 4"),
        (". 1 2 3\n. . . .\n. . 3 .\n. 4 . .\n1 . . .".into(), "1:1: 5 rows, but a 4×4 has 4"),
        ("1 2 3 4 5 6\n".repeat(6), "1:1: size 6 is not a perfect square"),
        ("1,2,3,4,5,6\n".repeat(6), "1:1: size 6 is not a perfect square"),
        (format!("{NINE}1"), "1:1: 82 symbols, but a 9×9 on one line has 81"),
        (format!("{}\teasy", &NINE[..30]), "1:1: 30 symbols"),
        (NINE.replacen('.', "é", 1), "1:2: 'é' is not a value"),
        (full_hex, "1:1: 0 could be a value or a blank here"),
        ("1.5.............\n".repeat(3), "1:1: 3 rows, but a 16×16 has 16"),
        ("4\n3\n1 1 1\n2 2 2".into(), "2:1: the count is 3, but the puzzle has 2 triples"),
        ("4\n4000000000000\n1 1 1".into(), "2:1: the count of clues is over the limit of 16"),
        ("99999999999999\n1 2 3".into(), "1:1: size 99999999999999 is over the limit of 1024"),
        ("[[1,2,3,4],[1,2,3,4],[1,2".into(), "1:1: this array is never closed"),
        ("[[1,2,3,4],[1,2,3,4]]".into(), "1:1: 2 rows of 4 cells"),
        ("[[[[1]]]]".into(), "1:3: arrays are nested too deep"),
        ("[".repeat(2_000_000), "1:1: this array is never closed"),
        (format!("{{\"puzzle\": \"{NINE}\""), "1:1: this record is never closed"),
        (format!("{{\"puzzle\": \"{NINE}\" \"id\": 1}}"), "1:96: this record is not JSON"),
        (
            format!("{{\"puzzle\": null, \"solution\": \"{}\"}}", "1".repeat(81)),
            "1:1: field 'puzzle': 'null' is not",
        ),
        ("{\"level\": 3}".into(), "1:1: no field of this record is a puzzle"),
        (format!("@cage=9:r1c1,r1c1\n{NINE}"), "1:1: r1c1 stands twice in its cage"),
        (format!("@cage=9:r1c1,r0c1 {NINE}"), "1:1: r0c1 is off the board"),
        (
            format!("@regions=1112/1122/3344/3344\n{FOUR}"),
            "1:1: each region of a 4×4 has 4 cells, but '1' has 5 and '2' has 3",
        ),
        (
            format!("@regions=1122/1122/3344/3344 {NINE}"),
            "1:1: @regions is for a 4×4, but the puzzle is a 9×9",
        ),
        (format!("@diagonl {NINE}"), "1:1: "),
        (format!("@diagonl\n{}", block(".", "")), "1:1: "),
        (format!("@diagonal\n@anna\n{}", block(".", "")), "2:1: "),
        (format!("@diagonal\n@anti-king {NINE}"), "1:1: these words stand above a line"),
        (format!("{NINE} @diagonal"), "1:1: '@diagonal' stands beside the puzzle"),
        (format!("{NINE},diagonal,easy"), "1:1: 'diagonal' stands beside the puzzle"),
        (format!("[{}] @diagonal", rows("0", ",").join(",")), "1:164: the words of a variant must"),
        ("AABB\nAABB\nCCDD\nCCDD".into(), "1:1: 'A' is not a value"),
        ("7 r1c1 r1c2\n9 r2c1 r2c2".into(), "1:1: 2 lines of numbers, and no puzzle"),
        (format!("@diagonal=2 {NINE}"), "1:1: @diagonal takes no value"),
        (format!("@windoku {FOUR}"), "1:1: @windoku is for a 9×9"),
        (format!("@diagonal {NINE}"), "1:1: a Grid cannot honour diagonal rules"),
        ("3x3:d3b7_2d7a4".into(), "1:1: this game ID has too few cells"),
        ("3x3::k:4096:4096:".into(), "1:1: 2 numbers, but a killer line"),
        ("123456789".repeat(80), "1:1: 720 symbols, but the sukaku of a 9×9 has 729"),
        (
            "<game data='version: 4&#10;0|-|1|'/>".into(),
            "1:1: OpenSudoku's data version '4' is not read",
        ),
        (
            format!("quizzes,solutions\nNaN,{}", "1".repeat(81)),
            "2:1: field 'quizzes': 'NaN' is not",
        ),
    ];
    for (text, cause) in cases {
        let (puzzles, errors) = read(format!("{text}\n\n{FOUR}\n"));
        assert!(
            puzzles == [FOUR] && errors.len() == 1 && errors[0].starts_with(cause),
            "{cause}: {errors:?} {puzzles:?}"
        );
    }
}

/// A puzzle with a size line is answered at its last row, so a row or a triple too many is an error of its own.
#[test]
fn a_row_too_many_is_an_error() {
    let (puzzles, errors) = read(format!("9\n{}0 0 0 0 0 0 0 0 1\n", block("0", " ")));
    assert!(puzzles == [NINE] && errors[0].starts_with("11:1: 1 row, but a 9×9 has 9"));
    assert_eq!(read("4\n1\n1 1 1\n2 2 2").1.len(), 1);
}

#[test]
fn what_is_not_text_is_refused_early() {
    for bytes in [&b"PK\x03\x04\0\0rest"[..], &b"line\0\n".repeat(100), b"1\x002\0.\0.\0"] {
        assert!(matches!(&read(bytes).1[..], [error] if error.contains("binary data, not text")));
    }
    for endless in [b'\0', b'1', b'['] {
        let errors = Reader::new(std::io::repeat(endless)).map(Result::unwrap_err).collect_vec();
        assert!(matches!(&errors[..], [error] if error.to_string().contains("limit of 32 MiB")));
    }
}

#[test]
fn a_cut_puzzle_does_not_lose_its_column_to_another_grid() {
    let (cut, attempt) = (&NINE[..51], NINE.replacen('.', "1", 1));
    let table = format!("id,puzzle,attempt\n1,{cut},{attempt}\n2,{NINE},{attempt}\n");
    let record = |puzzle| format!("{{\"puzzle\":\"{puzzle}\",\"attempt\":\"{attempt}\"}}\n");
    for text in [table, record(cut) + &record(NINE)] {
        let (puzzles, errors) = read(&text);
        assert!(puzzles == [NINE] && errors.len() == 1, "{text}: {puzzles:?} {errors:?}");
    }
}

#[test]
fn a_damaged_first_cell_does_not_hide_an_array() {
    for damage in ["$", "§", "%%"] {
        let rows = format!("[{damage},2,0,0],[0,0,0,2],[0,3,4,0],[4,0,0,0]");
        let indented =
            rows.replace('[', "\n  [\n    ").replace(',', ",\n    ").replace(']', "\n  ]");
        for (rows, place) in [(rows, "1:3: "), (indented + "\n", "3:5: ")] {
            let (puzzles, errors) = read(format!("[{rows}]\n{FOUR}\n"));
            let is_refused = matches!(&errors[..], [error] if error.starts_with(place));
            assert!(puzzles == [FOUR] && is_refused, "{rows}: {puzzles:?} {errors:?}");
        }
    }
}

#[test]
fn a_number_above_a_puzzle_must_count_or_number_them() {
    for puzzle in [format!("{NINE}\n"), block("0", " "), rows("0", " ").join(" ") + "\n"] {
        for count in [1, 2, 4, 1000] {
            let counted = format!("{count}\n{}", puzzle.repeat(count));
            assert_eq!(read(counted), (vec![NINE.into(); count], vec![]), "{puzzle}");
        }
        let numbered = (1..=5).map(|number| format!("{number}\n{puzzle}")).join("");
        assert_eq!(read(numbered), (vec![NINE.into(); 5], vec![]), "{puzzle}");
        let error = "1:1: 8 is neither the size nor the count: the input has 1 puzzle";
        assert_eq!(read(format!("8\n{puzzle}")), (vec![NINE.into()], vec![error.into()]));
    }
}

#[test]
fn ids_part_boards_that_have_no_empty_line_between_them() {
    let text = (1001..1004).map(|id| format!("{id}\n{}", block("0", ""))).join("");
    assert_eq!(read(text), (vec![NINE.into(); 3], vec![]));
}

#[test]
fn bands_stay_with_their_board() {
    let bands = rows(".", " ").chunks(3).map(|band| band.join("\n")).join("\n\n") + "\n";
    for between in ["\n", "------------\n", "# next\n"] {
        assert_eq!(
            read([&bands[..]; 3].join(between)),
            (vec![NINE.into(); 3], vec![]),
            "{between}"
        );
    }
    for row in rows(".", " ").iter().map(|row| format!("{row}\n")) {
        for damaged in [bands.replace(&row, ""), bands.replace(&row, &row.repeat(2))] {
            let (puzzles, errors) = read(format!("{damaged}\n{bands}\n{bands}"));
            assert!(puzzles == [NINE; 2] && errors.len() == 1, "{damaged}: {puzzles:?} {errors:?}");
        }
    }
}

#[test]
fn a_line_cut_to_its_first_number_is_no_count_of_clues() {
    for text in ["4\n0\n0 0 0 2\n0 3 4 0\n4 0 0 0\n", "4\n4\n2\n3 2 3\n3 3 4\n4 2 1\n"] {
        let (puzzles, errors) = read(text);
        assert!(puzzles.is_empty() && !errors.is_empty(), "{text}: {puzzles:?}");
    }
}

#[test]
fn a_title_does_not_change_how_the_rows_below_it_are_split() {
    let marks = "| 1 2 | 3 4 |\n| 3 4 | 1 2 |\n| 2 3 | 4 1 |\n| 14 14 | 234 123 |\n";
    let large = format!("1 0 12 0 {}16\n", "0 ".repeat(11)).repeat(16);
    assert_eq!(read(format!("16 16\n{large}")), read(&large));
    for (title, rows) in itertools::iproduct!(["easy", "1.", "20231234"], [marks, &large]) {
        let titled: Puzzle = format!("{title}\n{rows}").parse().unwrap();
        assert_eq!(titled, rows.parse::<Puzzle>().unwrap().with_label(title));
    }
}

#[test]
fn a_word_as_wide_as_a_large_row_is_prose() {
    let sparse = "1...2......4....";
    let text = format!("Uncopyrightables\n{FOUR}\n{sparse}\nUncopyrightables\n{FOUR}\n");
    assert_eq!(read(text), (vec![FOUR.into(), sparse.into(), FOUR.into()], vec![]));
}

#[test]
fn binary_lines_between_puzzles_do_not_end_the_input() {
    let round = format!("{NINE}\n{NINE}\n{NINE}\nline\0\n{}\n", &NINE[..59]);
    assert_eq!(read(round.repeat(5)).0, [NINE; 15]);
}

#[test]
fn a_cut_puzzle_beside_whole_ones_takes_its_turn() {
    for length in [26, 30, 40, 59, 60, 80] {
        let (puzzles, errors) = read(format!("'{NINE}', '{}', '{NINE}'\n", &NINE[..length]));
        assert!(puzzles == [NINE; 2] && errors.len() == 1, "{length}: {puzzles:?} {errors:?}");
    }
    for label in ["Contents.................12", "10.200.100.250.1.2", "1.2.3-rc...20261225"] {
        assert_eq!(read(format!("{NINE} {label}")), (vec![NINE.into()], vec![]), "{label}");
    }
}

#[test]
fn sparse_first_rows_of_a_large_board_are_no_small_puzzles() {
    let rows = |first: &[&str]| {
        first.iter().chain(["A.....5......B.."].iter().cycle()).take(16).join("\n") + "\n"
    };
    for first in [&["................"][..], &["1...2......4....", "......3........."]] {
        let text = rows(first);
        assert_eq!(read(&text), (vec![text.replace('\n', "")], vec![]), "{text}");
    }
    let sparse = ["1...2......4....", "................", FOUR];
    assert_eq!(read(sparse.join("\n")).0, sparse);
}

#[test]
fn a_slip_in_a_note_is_no_error() {
    let text =
        "4\n0 2 0 0\n0 0 0 2\n0 3 4 0\n4 0 0 0\nAnswer:\n1 2 3 4\n3 4! 1 2\n2 3 4 1\n4 1 2 3";
    assert_eq!(read(text), (vec![FOUR.into()], vec![]));
}

#[test]
fn an_input_without_a_puzzle_names_the_closest_line() {
    let errors = read("Monday\nsee 1.2..4 and so on\nthe end").1;
    assert_eq!(errors, ["no puzzle found; line 2 came closest"]);
}

#[test]
fn a_list_on_one_line_may_be_longer_than_any_record() {
    let record = format!("{{\"puzzle\":\"{NINE}\",\"note\":\"{}\"}}", "a".repeat(1 << 20));
    let (puzzles, errors) = read(format!("[{}]", vec![record; 40].join(",")));
    assert_eq!((puzzles.len(), errors), (40, vec![]));
}
