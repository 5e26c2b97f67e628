//! The three laws of reading, over every format and several sizes.

use std::io::{self, Read};

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use sudoku_core::{Format, Grid, Puzzle, Reader};

use crate::support::{boxes, config};

pub(crate) const FORMATS: [Format; 10] = [
    Format::Grid,
    Format::Triples,
    Format::Line,
    Format::Pretty,
    Format::Csv,
    Format::Json,
    Format::Marks,
    Format::Sukaku,
    Format::Jsonl,
    Format::Table,
];

const PROSE: [&str; 33] = [
    "cache size\t: 1024 KB",
    "Here is my answer to the next one:",
    "Jane Doe, student 20231234",
    "Student 123456789",
    "Order number 1200340021004300 shipped",
    "Name: Ada Example  ID: 0042",
    "100. Round: 5 - Roll back round",
    "7. Round: 2 - Mark single possibility for cell (Row: 3 - Column: 4 - Value: 9)",
    "Number of Givens: 25",
    "Difficulty: Intermediate",
    "The solution to the puzzle is unique.",
    "Time: 0.123000 milliseconds",
    "solved in 1.5e+12 ns, 10/10 passed",
    "algorithm=fc result=solved checks=119 nodes=10 backtracks=0 seconds=0.000015",
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>",
    "[INFO] 2026-03-01 10:20:30 started",
    "[2026-03-01T10:20:30] worker 1",
    "2026-03-01",
    "25.1.2024",
    "ISBN 978-3-16-148410-0",
    "call 555 123 4567",
    "6670903752021072936960 grids",
    "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
    "oid sha256:1234567890123456789012345678901234567890123456789abcdefabcdefabc",
    "123e4567-e89b-12d3-a456-426614174000",
    "Chapter 1 ................ 5",
    "Loading.........................................",
    "this will work fine",
    "Uncopyrightables",
    "4x4:easy",
    "Übung für Anfänger – Teil 2",
    "数独の答え",
    "r1c3 cannot be 4, and r1c5 cannot be 7.",
];

/// An input that comes in pieces of the given lengths, over and over.
struct Pipe<'a> {
    bytes: &'a [u8],
    lengths: std::iter::Cycle<std::slice::Iter<'a, usize>>,
    /// Whether it must not be read to its end.
    is_held_open: bool,
}

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.is_held_open && self.bytes.is_empty() {
            return Err(io::Error::other("the answer waits for more input"));
        }
        Read::take(&mut self.bytes, *self.lengths.next().unwrap() as u64).read(buffer)
    }
}

type Turn = Result<Puzzle, String>;

fn turns<'a>(
    bytes: &'a [u8],
    lengths: &'a [usize],
    is_held_open: bool,
) -> impl Iterator<Item = Turn> {
    let pipe = Pipe { bytes, lengths: lengths.iter().cycle(), is_held_open };
    Reader::new(pipe).puzzles().map(|turn| turn.map_err(|error| error.to_string()))
}

fn read(text: impl AsRef<[u8]>) -> Vec<Turn> {
    turns(text.as_ref(), &[usize::MAX], false).collect()
}

/// The rules and the candidates of a puzzle, which are all that its solutions depend on.
fn essence(puzzle: &Puzzle) -> String {
    puzzle.clone().with_label("").to_text(Format::Sukaku).unwrap()
}

/// Each turn as the essence of its puzzle, or none for an error.
fn essences(text: &str) -> Vec<Option<String>> {
    read(text).iter().map(|turn| turn.as_ref().ok().map(essence)).collect()
}

/// A puzzle of a valid grid, from sparse to full, with these words.
pub(crate) fn puzzle(
    (height, width): (usize, usize),
    words: &'static str,
) -> impl Strategy<Value = Puzzle> {
    let size = height * width;
    let kept = prop_oneof![Just(1.0), 0.3..0.9].prop_flat_map(move |share| {
        prop::collection::vec(prop::bool::weighted(share), size * size)
    });
    let order = Just((1..=size as u16).collect_vec()).prop_shuffle();
    (order, kept).prop_map(move |(order, kept)| {
        let value = |cell: usize| {
            let value = order[(cell / size % height * width + cell / size / height + cell) % size];
            value * u16::from(kept[cell])
        };
        let grid = Grid::new(boxes(height, width), (0..size * size).map(value).collect()).unwrap();
        format!("{words} {}", grid.to_text(Format::Line).unwrap()).parse().unwrap()
    })
}

fn sides() -> impl Strategy<Value = (usize, usize)> {
    prop_oneof![
        8 => Just((2, 2)),
        4 => Just((2, 3)),
        12 => Just((3, 3)),
        1 => Just((3, 4)),
        2 => Just((4, 4)),
    ]
}

fn words() -> impl Strategy<Value = &'static str> {
    select(vec!["", "", "@diagonal @anti-king", "@cage=7:r1c1,r1c2 @cage=:r2c1,r3c1"])
}

/// The texts of three puzzles of one size, variant and format, as in most streams.
fn alike(label: &'static str) -> impl Strategy<Value = (Format, [String; 3])> {
    let puzzles =
        (sides(), words()).prop_flat_map(|(sides, words)| [(); 3].map(|()| puzzle(sides, words)));
    (select(&FORMATS), puzzles).prop_map(move |(format, puzzles)| {
        (format, puzzles.map(|puzzle| puzzle.with_label(label).to_text(format).unwrap()))
    })
}

/// The texts of puzzles of any sizes and formats.
fn mixed() -> impl Strategy<Value = Vec<String>> {
    let any = (sides(), words()).prop_flat_map(|(sides, words)| puzzle(sides, words));
    let text = (any, select(&FORMATS)).prop_map(|(puzzle, format)| puzzle.to_text(format).unwrap());
    prop::collection::vec(text, 1..4)
}

/// Texts as the tools join them. A table has one header, and lines have no gaps.
fn stream(format: Format, texts: &[String]) -> String {
    let row = |text: &String| text.split_once('\n').unwrap().1.to_owned();
    match format {
        Format::Table => texts[0].clone() + &texts[1..].iter().map(row).join(""),
        Format::Line | Format::Sukaku | Format::Json | Format::Jsonl => texts.concat(),
        _ => texts.join("\n"),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Damage {
    Delete,
    Double,
    /// The line keeps this many bytes.
    Cut(usize),
}

/// Whether the damage leaves text that someone could have meant, with other puzzles in it.
fn changes_the_meaning(format: Format, line: &str, damage: Damage) -> bool {
    let is_words = line.starts_with('@') && !line.contains(' ');
    let Damage::Cut(length) = damage else { return is_words };
    let (kept, lost) = line.split_at(length);
    let ends_in_number = kept.ends_with(|c: char| c.is_ascii_digit());
    let cuts_last_number = ends_in_number && lost.bytes().all(|byte| byte.is_ascii_digit());
    match format {
        // A cage can lose a cell, and a word can become a title.
        _ if is_words => true,
        Format::Grid | Format::Triples => cuts_last_number && kept.contains([' ', '\t']),
        // The last cell of a row can become a blank or a smaller number.
        Format::Csv => lost.bytes().all(|byte| byte.is_ascii_digit()),
        // A word can be cut to the very length of a smaller puzzle.
        Format::Line | Format::Sukaku | Format::Table
            if format != Format::Table || !line.contains(',') =>
        {
            let word = kept.rsplit(' ').next().unwrap();
            let is_whole = [16, 36, 64, 81, 144, 256, 625, 729, 4096].contains(&word.len());
            // Or to a short word with letters, such as `7B.A`, which is a title.
            let is_title = word.len() < 15 && word.contains(|c: char| c.is_ascii_uppercase());
            is_whole && !lost.starts_with('\t') || is_title && !kept.contains(' ')
        }
        // An empty cell in the last column is a puzzle without a variant.
        Format::Table => {
            kept.ends_with(',') && lost.matches('"').count() == 2 && lost.ends_with('"')
        }
        _ => false,
    }
}

/// Whether the damage leaves the same text, as far as any puzzle goes.
fn is_harmless(format: Format, line: &str, damage: Damage) -> bool {
    let is_one_line = matches!(
        format,
        Format::Line | Format::Sukaku | Format::Json | Format::Jsonl | Format::Table
    );
    let has_no_cell = !line.contains(|c: char| c.is_ascii_digit() || c == '|' || c == ',');
    match damage {
        _ if has_no_cell && !is_one_line => true,
        Damage::Delete | Damage::Double if is_one_line => true,
        // A size line can go, a spacer can come, and the first number can count the puzzles.
        Damage::Delete => format == Format::Grid && !line.contains(' '),
        Damage::Double => !line.contains([' ', '\t', ',']) || is_heading_or_spacer(line),
        Damage::Cut(length) => {
            let (kept, lost) = line.split_at(length);
            // What is left may be the count of the two puzzles below, or the size of the next.
            let size = line.split(['\t', ',']).next().unwrap().len().isqrt();
            let is_heading =
                is_one_line && kept.parse().is_ok_and(|it: usize| it == 2 || it == size);
            is_heading || "\teasy".ends_with(lost) || lost.trim().is_empty()
        }
    }
}

fn is_heading_or_spacer(row: &str) -> bool {
    let cells = row.replace(['|', ' ', ','], "");
    cells.len() <= 2 || cells.starts_with("1234")
}

/// A 4×4 on a line is as wide as a row of a 16×16, which may end in a bar.
#[test]
fn a_bar_after_a_tab_is_a_label() {
    assert_eq!(read(".2.....2.34.4...\t|\n")[0].as_ref().map(Puzzle::label), Ok("|"));
}

/// Parsing it again after each piece would take hours.
#[test]
fn a_long_record_may_come_in_small_pieces() {
    let record =
        format!("{{\"note\":\"{}\",\"puzzle\":\".2.....2.34.4...\"}}\n", "a".repeat(20 << 20));
    assert!(matches!(turns(record.as_bytes(), &[100], true).next(), Some(Ok(_))));
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn what_is_written_reads_back_with_any_label(
        puzzle in (sides(), words()).prop_flat_map(|(sides, words)| puzzle(sides, words)),
        format in select(&FORMATS),
        label in prop_oneof![
            any::<String>(),
            "[-0-9.,;:|@#=+'\" \\[\\]{}<>a-cxTé]{0,24}",
            "(Title: |@|#|\\[|puzzle,?|null|@diagonal|@cage=3:r1c1|9|1 2 3 4|3x3:|4.3E\\+78| ){1,3}",
            "(Title: |a )?([1-4.]{16}|[0-9]{81}|[0-9.]{30})( b)?",
            "(Title: |a |a;)?[5A][0-4.]{15}([0-6.]{20})?( b)?",
        ],
    ) {
        let puzzle = puzzle.with_label(&label);
        let text = puzzle.to_text(format)?;
        let turns = read(format!("{text}\n{text}"));
        let [Ok(first), Ok(second)] = &turns[..] else { panic!("{text}\n{turns:?}") };
        let has_label = !matches!(format, Format::Grid | Format::Triples | Format::Csv | Format::Json);
        for read in [first, second] {
            prop_assert_eq!(essence(read), essence(&puzzle), "{}", text);
            prop_assert!(!has_label || read.label() == puzzle.label().trim(), "{text}\n{read:?}");
            // Reading marks may fill a cell that has one candidate left.
            prop_assert!(matches!(format, Format::Marks | Format::Sukaku) || read.grid() == puzzle.grid());
        }
    }

    #[test]
    fn timing_changes_nothing(
        bytes in prop_oneof![
            mixed().prop_map(|texts| texts.join("\n").into_bytes()),
            alike("").prop_map(|(format, texts)| stream(format, &texts).into_bytes()),
            select(crate::files::fixtures()),
        ],
        edits in prop::collection::vec(
            (
                any::<Index>(),
                0..3_usize,
                select(vec!["", "\n", "\r\n", "0", ".", "1", ",", "x", " ", "\"", "[", "é"]),
            ),
            0..3,
        ),
        lengths in prop::collection::vec(prop_oneof![1..4_usize, 1..200_usize], 1..6),
    ) {
        let mut bytes = bytes;
        for (index, length, replacement) in edits {
            let start = index.index(bytes.len() + 1);
            bytes.splice(start..(start + length).min(bytes.len()), replacement.bytes());
        }
        let text = String::from_utf8_lossy(&bytes);
        prop_assert!(turns(&bytes, &lengths, false).collect_vec() == read(&bytes), "{text}");
    }

    #[test]
    fn an_answer_does_not_wait((format, [text, ..]) in alike("")) {
        // Rows need their end, and a row that repeats or a 4×4 without repeats needs the next line.
        let repeats_a_row = text.lines().tuple_windows().any(|(a, b)| a == b);
        let is_sparse = text.replace(['.', '0'], "").len() <= 16;
        let text = if format == Format::Csv || repeats_a_row || is_sparse { text + "\n" } else { text };
        let first = turns(text.as_bytes(), &[7], true).next();
        prop_assert!(matches!(first, Some(Ok(_))), "{text}\n{first:?}");
    }

    #[test]
    fn prose_between_puzzles_is_passed_over(
        texts in mixed(),
        prose in prop::collection::vec(
            prop::collection::vec(
                prop_oneof![
                    3 => select(&PROSE).prop_map(String::from),
                    1 => "[A-Z][a-z]{1,9}( [a-z]{2,9}| [0-9]{1,4} [a-z]{3,6},?){1,12}[.:!]?",
                ],
                0..3,
            ),
            4,
        ),
    ) {
        // A table owns the input below it.
        prop_assume!(!texts.iter().any(|text| text.starts_with("puzzle")));
        let prose = prose.iter().map(|lines| lines.iter().map(|line| format!("{line}\n")).join(""));
        let text = prose.interleave(texts.iter().map(|text| format!("{text}\n"))).join("");
        let expected = texts.iter().flat_map(|text| essences(text)).collect_vec();
        prop_assert!(essences(&text) == expected, "{text}\n{:?}", read(&text).iter().flat_map(|turn| turn.clone().err()).collect_vec());
    }

    #[test]
    fn a_damaged_cell_is_an_error_in_its_turn(
        (format, mut texts) in alike(""),
        cell in any::<Index>(),
        damage in select(&["§", "$", "%%"]),
    ) {
        let mut expected = texts.iter().flat_map(|text| essences(text)).collect_vec();
        // A size line and a count hold no cell.
        let is_number = |line: &str| line.len() < 5 && line.trim().parse::<u16>().is_ok();
        let lines = texts[1].split_inclusive('\n').take_while(|line| is_number(line) || line.starts_with('@') && !line.contains(' '));
        let digits = texts[1].match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at);
        let heading: usize = lines.map(str::len).sum();
        let digits = digits.filter(|&at| at >= heading).collect_vec();
        prop_assume!(!digits.is_empty());
        let at = *cell.get(&digits);
        texts[1].replace_range(at..=at, damage);
        expected[1] = None;
        let text = stream(format, &texts);
        prop_assert!(essences(&text) == expected, "{text}\n{:?}", read(&text).iter().flat_map(|turn| turn.clone().err()).collect_vec());
    }
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn a_line_deleted_doubled_or_cut_lets_out_only_what_went_in(
        (format, texts) in prop_oneof![alike(""), alike("easy")],
        (line, kind, length) in (any::<Index>(), 0..4, any::<Index>()),
    ) {
        let whole = stream(format, &texts);
        let mut lines = whole.lines().collect_vec();
        let index = line.index(lines.len());
        let line = lines[index];
        let damage = match kind {
            0 => Damage::Delete,
            _ if kind == 1 || line.len() < 2 => Damage::Double,
            _ => Damage::Cut(1 + length.index(line.len() - 1)),
        };
        prop_assume!(!changes_the_meaning(format, line, damage));

        // Two kinds of damage leave a whole puzzle, which is answered before the next line comes:
        // an empty grid, and a 4×4 with a count of 1. The line below is then an error of its own.
        prop_assume!([",,,\n", "0 0 0 0\n"].iter().all(|row| !whole.contains(&row.repeat(3))));
        let is_count = damage == Damage::Cut(1) && index > 0 && lines[index - 1] == "4";
        prop_assume!(!(is_count && format == Format::Triples));

        match damage {
            Damage::Delete => drop(lines.remove(index)),
            Damage::Double => lines.insert(index, line),
            Damage::Cut(length) => lines[index] = &line[..length],
        }

        let text = lines.join("\n") + "\n";
        let (written, read) = (essences(&whole), essences(&text));
        // A table's header can lose a column's name, and its last cell part of a label or a rule.
        let is_table_cut = format == Format::Table && matches!(damage, Damage::Cut(length) if index == 0 || !line[length..].contains(',') && line[..length].contains(','));
        prop_assume!(!is_table_cut || read.contains(&None));
        prop_assert!(read.iter().all(|turn| turn.is_none() || written.contains(turn)), "{damage:?} {line}\n{text}");
        prop_assert!(read.contains(&None) || is_harmless(format, line, damage), "{damage:?} {line}\n{text}");
    }
}
