//! `sudoku-convert` from outside.

use assert_cmd::assert::Assert;

const LINE: &str = ".2.....2.34.4...\n";
const GRID: &str = "4\n0 2 0 0\n0 0 0 2\n0 3 4 0\n4 0 0 0\n";
const TRIPLES: &str = "4\n5\n1\t2\t2\n2\t4\t2\n3\t2\t3\n3\t3\t4\n4\t1\t4\n";
const PRETTY: &str = "+-----+-----+\n| . 2 | . . |\n| . . | . 2 |\n+-----+-----+\n| . 3 | 4 . |\n| 4 . | . . |\n+-----+-----+\n";

fn convert(args: &[&str], input: &str) -> Assert {
    assert_cmd::cargo::cargo_bin_cmd!("sudoku-convert").args(args).write_stdin(input).assert()
}

fn output(args: &[&str], input: &str) -> String {
    String::from_utf8(convert(args, input).success().get_output().stdout.clone()).unwrap()
}

/// These bytes are released: every later version must go on reading them.
#[test]
fn each_format_is_written_exactly_and_reads_back() {
    let formats = [
        ("grid", GRID, "\n"),
        ("triples", TRIPLES, "\n"),
        ("pretty", PRETTY, "\n"),
        ("csv", ",2,,\n,,,2\n,3,4,\n4,,,\n", "\n"),
        ("line", LINE, ""),
        ("json", "[[0,2,0,0],[0,0,0,2],[0,3,4,0],[4,0,0,0]]\n", ""),
    ];
    for (format, text, between) in formats {
        assert_eq!(output(&["--to", format], &LINE.repeat(2)), [text, text].join(between));
        assert_eq!(output(&["--to", "line"], text), LINE);
        assert_eq!(output(&["--to", "line", "--from", format], text), LINE);
    }
    assert_eq!([output(&[], GRID), output(&[], TRIPLES)], [TRIPLES, GRID]);
}

#[test]
fn labels_survive_pretty_whatever_they_look_like() {
    for label in [
        "easy", "9", "2.3", "# second", "1 2 3 4", "[[", "Title: x", "Übung 3", "@setter",
        "[Puzzle]",
    ] {
        let labelled = format!("{}\t{label}\n", LINE.trim_end());
        assert_eq!(output(&["--to", "line"], &output(&["--to", "pretty"], &labelled)), labelled);
    }
    assert_eq!(output(&["--to", "line"], "7 .2.....2.34.4... hard"), ".2.....2.34.4...\t7 hard\n");
}

#[test]
fn flags_settle_what_is_ambiguous() {
    let table = "id,answer,Start,by\n7,1234341223414123,.2.....2.34.4...,\"Lee, A\"\n";
    assert_eq!(
        output(&["--to", "line", "--column", "start"], table),
        ".2.....2.34.4...\t7 Lee, A\n"
    );
    convert(&["--column", "end"], table).code(2).stderr(
        "sudoku-convert: <stdin>:2:1: no field is named 'end'; there are 'id', 'answer', 'Start' and 'by'\n",
    );
    for (alphabet, text) in [
        ("0123", ".1.....1.23.3..."),
        ("w-z", ".X..\n...X\n.YZ.\nZ..."),
        ("♠♥♦♣", ".♥.....♥.♦♣.♣..."),
    ] {
        let written = output(&["--to", "line", "--symbols", alphabet], text);
        assert_eq!(written, text.replace('\n', "").to_lowercase() + "\n");
        assert_eq!(output(&["--to", "grid", "--symbols", alphabet], text), GRID);
    }
    assert_eq!(
        output(&["--to", "line", "--from", "block"], &LINE.repeat(16)),
        LINE.trim_end().repeat(16) + "\n"
    );
    convert(&["--from", "triples"], GRID).code(2).stdout("");
}

#[test]
fn rows_in_a_note_get_one_warning() {
    convert(&["--to", "line"], &format!("{GRID}\nthe answer is\n1 2 3 4\n3 4 1 2\n{GRID}")).code(0).stdout(LINE.repeat(2)).stderr(
        "sudoku-convert: <stdin>:8:1: rows of numbers in a note are ignored; to have them read, put a size line above them\n",
    );
}

#[test]
fn shuffled_copies_are_distinct_but_equivalent() {
    let copies = output(&["--shuffle", "--copies", "9", "--seed", "1", "--to", "line"], LINE);
    assert_eq!(
        output(&["--shuffle", "--copies", "9", "--seed", "1", "--to", "line"], LINE),
        copies
    );
    assert_eq!(output(&["--dedupe", "--to", "line"], &copies.repeat(2)).lines().count(), 9);
    assert_eq!(
        output(&["--dedupe=equivalent", "--to", "line"], &(LINE.to_owned() + &copies)),
        LINE
    );
    assert_eq!(
        output(&["--canonical", "--to", "line"], &copies),
        output(&["--canonical", "--to", "line"], LINE).repeat(9)
    );
    convert(&["--canonical"], "16\n0\n").code(2).stdout("");
}

#[test]
fn labels_and_titles_stay_text() {
    let input = ".2.....2.34.4... <script>a&b</script>\n".repeat(5);
    let page = output(&["--to", "html", "--per-page", "2", "--title", "<i>Q&A"], &input);
    assert_eq!(page.matches("<section><h1>&lt;i&gt;Q&amp;A</h1>").count(), 3);
    assert!(
        page.contains("<b>5.</b> &lt;script&gt;a&amp;b&lt;/script&gt;")
            && page.ends_with("</html>\n")
    );
    let picture = output(&["--to", "svg"], input.lines().next().unwrap());
    assert!(!page.contains("<script") && !picture.contains("<script"));
}

#[test]
fn clauses_cover_the_candidates_left() {
    let cnf = output(&["--to", "cnf"], "..343412..434321");
    let lines: Vec<&str> = cnf.lines().skip(1).collect();
    // Two candidates in each of four cells; 16 groups of two, with two clauses each.
    assert_eq!(lines[..3], ["c 1 1 1 1", "c 2 1 1 2", "c 3 1 2 1"]);
    assert_eq!(lines[8..11], ["p cnf 8 32", "1 2 0", "-1 -2 0"]);
    assert_eq!(lines.len(), 9 + 32);
}

#[test]
fn a_board_too_large_for_a_format_is_an_error_of_its_own() {
    convert(&["--to", "line"], &format!("36\n0\n{LINE}")).code(2).stdout(LINE).stderr(
        "sudoku-convert: <stdin>:1: a 36×36 is over the limit of 35 for line; use --to grid\n",
    );
}

#[test]
fn a_space_after_dedupe_gets_a_hint() {
    let hint = "sudoku-convert: there is no file equivalent; write --dedupe=equivalent\n";
    convert(&["--dedupe", "equivalent"], LINE).code(2).stdout("").stderr(hint);
}
