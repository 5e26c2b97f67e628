//! The three laws of reading, over every format and several sizes.

use std::io::{self, Read};

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use sudoku_core::cli::testing::{
    BatchSize, Item, Marks, Ordinary, Pausable, Puzzle, ReadOptions, Record, Records, Stream,
    VariantWords, shuffled,
};
use sudoku_core::{Format, Grid};

use crate::support::{boxes, config};

const FORMATS: [Format; 10] = [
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

const PROSE: [&str; 35] = [
    "cache size\t: 1024 KB",
    "Here is my answer to the next one:",
    "Jane Doe, student 20231234",
    "Student 123456789",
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
    "192.168.100.200",
    "ISBN 978-3-16-148410-0",
    "call 555 123 4567",
    "6670903752021072936960 grids",
    "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
    "123e4567-e89b-12d3-a456-426614174000",
    "pi is 3.14159265358979323846264338327950288419716939937510",
    "Chapter 1 ................ 5",
    "Loading.........................................",
    "this will work fine",
    "Uncopyrightables",
    "a b c d",
    "4x4:easy",
    "9 x 9",
    "Übung für Anfänger – Teil 2",
    "数独の答え",
    "r1c3 cannot be 4, and r1c5 cannot be 7.",
];

#[derive(Clone, Debug, PartialEq)]
enum Event {
    Puzzle { puzzle: Puzzle, label: String, line: u64, format: Format },
    Fault(String),
    Warning(String),
}

/// An input that comes in pieces of the given lengths, over and over, and pauses after each.
struct Pipe<'a> {
    bytes: &'a [u8],
    lengths: std::iter::Cycle<std::slice::Iter<'a, usize>>,
    /// Whether it must not be read to its end.
    is_held_open: bool,
}

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(!(self.is_held_open && self.bytes.is_empty()), "the answer waits for more input");
        Read::take(&mut self.bytes, *self.lengths.next().unwrap() as u64).read(buffer)
    }
}

impl Pausable for Pipe<'_> {
    fn would_wait(&self, _: usize) -> bool {
        true
    }
}

fn events<'a>(
    bytes: &'a [u8],
    lengths: &'a [usize],
    is_held_open: bool,
) -> impl Iterator<Item = Event> {
    let mut options = ReadOptions::default();
    options.shapes = vec![boxes(2, 3), boxes(3, 4)];
    let mut stream =
        Stream::new(Pipe { bytes, lengths: lengths.iter().cycle(), is_held_open }, options);
    let event = |item: Item<'_>| match item {
        Item::Puzzle(Record { puzzle, label, line, format, .. }) => Event::Puzzle {
            puzzle: puzzle.to_puzzle(),
            label: String::from_utf8_lossy(label).into(),
            line,
            format,
        },
        Item::Fault(error, _) => Event::Fault(error.to_string()),
        Item::Warning(error) => Event::Warning(error.to_string()),
    };
    let batch = move || {
        let mut records = Records::default();
        (!stream.has_ended()).then(|| stream.fill(&mut records, BatchSize::puzzles(64)))?;
        Some(records.items().map(event).collect_vec())
    };
    std::iter::from_fn(batch).flatten()
}

fn read(text: impl AsRef<[u8]>) -> Vec<Event> {
    events(text.as_ref(), &[usize::MAX], false).collect()
}

/// Each puzzle's turn: the puzzle, or none for an error.
fn turns(text: &str) -> Vec<Option<Puzzle>> {
    let turn = |event| match event {
        Event::Puzzle { puzzle, .. } => Some(Some(puzzle)),
        Event::Fault(_) => Some(None),
        Event::Warning(_) => None,
    };
    read(text).into_iter().filter_map(turn).collect()
}

/// A puzzle of a valid grid, from sparse to full, perhaps with a variant or with marks.
fn puzzle((height, width): (usize, usize), is_plain: bool) -> impl Strategy<Value = Puzzle> {
    let (shape, size) = (boxes(height, width), height * width);
    let words = ["", "", "", "", "diagonal,anti-king", "cage=7:r1c1,r1c2 cage=:r2c1,r3c1", "latin"];
    let kept = prop_oneof![Just(1.0), 0.3..0.9].prop_flat_map(move |share| {
        prop::collection::vec(prop::bool::weighted(share), size * size)
    });
    let masks = prop::option::weighted(0.2, prop::collection::vec(any::<u64>(), size * size));
    (any::<u64>(), kept, select(words.to_vec()), masks).prop_map(
        move |(seed, kept, words, masks)| {
            let value = |cell: usize| {
                (cell / size % height * width + cell / size / height + cell) % size + 1
            };
            let pattern =
                Grid::new(shape, (0..size * size).map(|cell| value(cell) as u16).collect())
                    .unwrap();
            let full = shuffled(Ordinary::of(&pattern), &[seed]);
            let cells = full
                .cells()
                .iter()
                .zip(kept)
                .map(|(&value, kept)| value * u16::from(kept))
                .collect();
            let words: VariantWords = if is_plain { "" } else { words }.parse().unwrap();
            let (shape, variant) = words.fit(size, || Ok(shape)).unwrap();
            let with_solution =
                |(mask, &value): (u64, &u16)| (mask | 1 << (value - 1)) % (1 << size);
            let marks = masks
                .filter(|_| !is_plain)
                .map(|masks| masks.into_iter().zip(full.cells()).map(with_solution).collect());
            Puzzle {
                label: String::new(),
                grid: Grid::new(shape, cells).unwrap(),
                variant: (!words.is_empty()).then_some(variant),
                marks: marks.map(Marks::new),
            }
        },
    )
}

fn sides() -> impl Strategy<Value = (usize, usize)> {
    prop_oneof![3 => Just((2, 2)), 2 => Just((2, 3)), 6 => Just((3, 3)), 1 => Just((3, 4)), 2 => Just((4, 4)), 1 => Just((5, 5))]
}

fn text_of(puzzle: &Puzzle, format: Format) -> String {
    Record::of(puzzle.view(), format).to_text(format).unwrap()
}

/// The texts of three puzzles of one size and format, as in most streams.
fn alike(is_plain: bool) -> impl Strategy<Value = (Format, [String; 3])> {
    let puzzles = sides().prop_flat_map(move |sides| [(); 3].map(|()| puzzle(sides, is_plain)));
    (select(&FORMATS), puzzles)
        .prop_map(|(format, puzzles)| (format, puzzles.map(|puzzle| text_of(&puzzle, format))))
}

/// The texts of puzzles of any sizes and formats.
fn mixed() -> impl Strategy<Value = Vec<String>> {
    let text = (sides().prop_flat_map(|sides| puzzle(sides, false)), select(&FORMATS));
    prop::collection::vec(text.prop_map(|(puzzle, format)| text_of(&puzzle, format)), 1..4)
}

/// Texts as the tools join them: only those of one line have no empty line between them.
fn joined(texts: &[String]) -> String {
    texts.join(if texts.iter().all(|text| text.lines().count() <= 1) { "" } else { "\n" })
}

fn sentences() -> impl Strategy<Value = String> {
    prop_oneof![
        3 => select(&PROSE).prop_map(String::from),
        1 => "[A-Z][a-z]{1,9}( [a-z]{2,9}| [0-9]{1,4} [a-z]{3,6},?){1,12}[.:!]?",
    ]
}

fn messages(text: &str) -> Vec<Event> {
    read(text).into_iter().filter(|event| !matches!(event, Event::Puzzle { .. })).collect()
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn what_is_written_reads_back(
        puzzle in sides().prop_flat_map(|sides| puzzle(sides, false)),
        format in select(&FORMATS),
    ) {
        let text = text_of(&puzzle, format);
        let read = turns(&text).into_iter().exactly_one().ok().flatten();
        prop_assert!(read.is_some(), "{text}\n{:?}", turns(&text));
        let (read, written) = (
            read.unwrap(),
            if format.holds_marks() { puzzle.view() } else { puzzle.view().without_marks() },
        );
        prop_assert_eq!(&read.variant, &puzzle.variant);
        // Reading may fill a cell that has one candidate left, and that no peer lists.
        prop_assert_eq!(read.view().open_values(), written.open_values(), "{}", text);
        prop_assert!(format.holds_marks() || read.grid == puzzle.grid);
    }

    #[test]
    fn timing_changes_nothing(
        bytes in prop_oneof![
            mixed().prop_map(|texts| joined(&texts).into_bytes()),
            alike(true)
                .prop_map(|(_, texts)| joined(&[texts.clone(), texts].concat()).into_bytes()),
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
        let whole = read(&bytes);
        prop_assert_eq!(&events(&bytes, &lengths, false).collect_vec(), &whole);
        prop_assert_eq!(&events(&bytes, &[1], false).collect_vec(), &whole);
    }

    #[test]
    fn an_answer_does_not_wait((format, [text, ..]) in alike(false)) {
        // Only more rows can tell a sheet's heading or spacer from a row of its board.
        let is_doubtful = |row: &str| {
            row.replace(['|', ' ', ',', '.'], "").len() <= 2
                || row.replace(['|', ' ', ','], "").starts_with("123")
        };
        let has_rows = matches!(format, Format::Csv | Format::Pretty | Format::Marks);
        let text = if has_rows && text.lines().any(is_doubtful) { text + "\n" } else { text };
        let first = events(text.as_bytes(), &[7], true).next();
        prop_assert!(matches!(first, Some(Event::Puzzle { .. })), "{first:?}");
    }

    #[test]
    fn prose_is_never_an_error_and_never_a_puzzle(
        texts in prop_oneof![mixed(), alike(false).prop_map(|(_, texts)| texts.to_vec())],
        prose in prop::collection::vec(
            (prop::collection::vec(sentences(), 0..3), select(&["", "\n"])),
            4,
        ),
    ) {
        let prose = prose
            .iter()
            .map(|(lines, gap)| lines.iter().map(|line| format!("{gap}{line}\n")).join(""));
        let text = prose.interleave(texts.iter().map(|text| format!("{text}\n"))).join("");
        let expected = texts.iter().flat_map(|text| turns(text)).collect_vec();
        prop_assert!(turns(&text) == expected, "{text}\n{:?}", messages(&text));
    }

    #[test]
    fn a_puzzle_cut_short_is_an_error_in_its_turn(
        (format, mut texts) in alike(true),
        cut in any::<Index>(),
    ) {
        let mut expected = texts.iter().flat_map(|text| turns(text)).collect_vec();
        // Less than this is not yet a puzzle, but a number, a rule or a table's header.
        let whole = texts[1].clone();
        let shortest = whole.find(|c: char| c.is_ascii_digit()).unwrap_or(0).max(15) + 15;
        let longest = whole.trim_end_matches(['\n', '+', '-', '\'', '|', ' ', ',']).len() - 2;
        prop_assume!(shortest < longest || format == Format::Line && whole.len() == 17);
        let end = if shortest < longest { shortest + cut.index(longest - shortest) } else { 15 };
        texts[1] = format!("{}\n", whole[..end].trim_end());
        // A line can be cut to the very length of a smaller puzzle, and a group to fewer marks.
        let word = texts[1].lines().last().unwrap();
        let is_whole = [16, 36, 64, 81, 144, 216, 256, 625, 729, 1728, 4096].contains(&word.len())
            && !word.contains([' ', ','])
            || format == Format::Marks
                && word.split(['|', ' ']).filter(|group| !group.is_empty()).count().pow(2)
                    == expected[0].as_ref().unwrap().grid.cells().len()
                && texts[1].lines().count() + 1 >= whole.lines().count();
        prop_assume!(!is_whole);
        expected[1] = None;
        let text = joined(&texts);
        prop_assert!(turns(&text) == expected, "{text}\n{:?}", messages(&text));
    }

    #[test]
    fn a_damaged_cell_is_an_error_in_its_turn(
        (format, mut texts) in alike(true),
        cell in any::<Index>(),
        damage in select(&["§", "$", "%%"]),
    ) {
        let mut expected = texts.iter().flat_map(|text| turns(text)).collect_vec();
        // A size line and a count hold no cell.
        let heading: usize = texts[1]
            .lines()
            .take(if format == Format::Triples { 2 } else { usize::from(format == Format::Grid) })
            .map(|line| line.len() + 1)
            .sum();
        let digits = texts[1]
            .match_indices(|c: char| c.is_ascii_digit())
            .map(|(at, _)| at)
            .filter(|&at| at >= heading)
            .collect_vec();
        prop_assume!(!digits.is_empty());
        let at = *cell.get(&digits);
        texts[1].replace_range(at..=at, damage);
        expected[1] = None;
        let text = joined(&texts);
        prop_assert!(turns(&text) == expected, "{text}\n{:?}", messages(&text));
    }
}

#[test]
fn what_looks_like_data_and_is_not_used_gets_a_message() {
    let grid = "4\n0 2 0 0\n0 0 0 2\n0 3 4 0\n4 0 0 0\n";
    let cases = [
        ("(0,0) (0,1) (1,0) (1,1)\n(0,2) (0,3) (1,2) (1,3)", "@regions"),
        ("7 r1c1 r1c2", "@cage"),
        ("16;0,0;0,1;1,0", "@cage"),
        ("\n1 1 2 2\n1 1 2 2\n3 3 3 4\n3 4 4 4", "@regions"),
        ("\n1 1 2 3\n4 5 2 3\n4 5 6 6\n7 7 8 8", "@cage"),
        ("@nonconsecutive", "is no variant"),
        (".2.....2.34.4...\t@diagonal", "must start the line"),
        ("[Puzzle]\n.2..\n...2\n.34.\n4...\n[State]\n12..", "'[State]' is skipped"),
        ("{\"all\": [\".2.....2.34.4...\", \"1......2.34.4...\"]}", "a list of puzzles"),
        ("{\"puzzle\": \".2.....2.34.4...\", \"variant\": \"thermo\"}", "names no rule"),
        ("\n1,2,3,4\n\n,2,,\n,,,2\n,3,4,\n4,,,", "taken for a heading"),
        ("\n........", "this line is skipped"),
    ];
    for (text, advice) in cases {
        let events = read(format!("{grid}{text}\n"));
        let messages =
            events.iter().filter(|event| !matches!(event, Event::Puzzle { .. })).collect_vec();
        assert!(
            matches!(messages[..], [Event::Warning(warning)] if warning.contains(advice)),
            "{text}: {messages:?}"
        );
    }
}
