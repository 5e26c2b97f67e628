//! The fast path reads as the parsers do, also text that is nearly one of its layouts.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use sudoku_core::stream::{BatchSize, Item, Records, Stream};
use sudoku_core::{Format, ReadOptions};

use crate::laws::{FORMATS, puzzle};
use crate::support::config;

/// Rows with `#` for a cell, and the line between their bands.
const ROWS: [(&str, &str); 10] = [
    ("#########", ""),
    ("#########", "---------\n"),
    ("### ### ###", ""),
    ("###|###|###", "---+---+---\n"),
    ("# # # # # # # # #", ""),
    ("# # # # # # # # # ", "\n"),
    ("# # # | # # # | # # #", "------+-------+------\n"),
    ("#,#,#,#,#,#,#,#,#", ""),
    ("#\t#\t#\t#\t#\t#\t#\t#\t#", ""),
    ("| # | # | # | # | # | # | # | # | # |", "+---+\n"),
];
const ARRAYS: [(&str, &str); 4] = [
    ("[#, #, #, #, #, #, #, #, #]", ",\n "),
    ("[# # # # # # # # #]", "\n "),
    ("[#########]", ", "),
    (r##"["#","#","#","#","#","#","#","#","#"]"##, ","),
];
const BETWEEN: [&str; 9] = [
    "\n",
    "\n",
    "\n",
    "",
    "Grid 07\n",
    "\neasy\n",
    "none 1\n",
    "puzzle\n",
    "\n1 2 3 4 5 6 7 8 9\n",
];

fn nine_rows(layout: &'static str) -> impl Strategy<Value = Vec<String>> {
    (puzzle((3, 3), ""), select(&[".", "0"])).prop_map(move |(puzzle, blank)| {
        let symbol = |&value: &u16| if value == 0 { blank.into() } else { value.to_string() };
        let row = |cells: &[u16]| {
            layout.split('#').map(String::from).interleave(cells.iter().map(symbol)).join("")
        };
        puzzle.grid().cells().chunks(9).map(row).collect()
    })
}

fn any_layout() -> impl Strategy<Value = String> {
    let puzzles = prop_oneof![3 => puzzle((3, 3), ""), 1 => puzzle((2, 3), "")];
    let written = (puzzles, select(&FORMATS[..8]), select(&["", "easy", "No. 7"]))
        .prop_map(|(puzzle, format, label)| puzzle.with_label(label).to_text(format).unwrap());
    let rows = select(&ROWS).prop_flat_map(|(row, border)| {
        nine_rows(row).prop_map(|rows| rows.chunks(3).map(|it| it.join("\n") + "\n").join(border))
    });
    let array = select(&ARRAYS).prop_flat_map(|(row, gap)| {
        nine_rows(row).prop_map(|rows| format!("[{}]\n", rows.join(gap)))
    });
    let sides = select(&[(2, 2), (3, 3), (4, 4)]).prop_flat_map(|sides| puzzle(sides, ""));
    let line = (sides, select(&["-", "_", "x", "0"]))
        .prop_map(|(puzzle, blank)| puzzle.to_text(Format::Line).unwrap().replace('.', blank));
    prop_oneof![2 => written, 1 => line, 3 => rows, 1 => array]
}

fn items(text: &str, options: ReadOptions) -> Vec<String> {
    let mut records = Records::default();
    Stream::new(text.as_bytes(), options).fill(&mut records, BatchSize::puzzles(1000));
    let describe = |item: Item<'_>| match item {
        Item::Puzzle(it) => {
            format!(
                "{} {} {} {}",
                it.line,
                it.format,
                it.label.escape_ascii(),
                it.puzzle.to_puzzle()
            )
        }
        Item::Fault(error, _) | Item::Warning(error) => error.to_string(),
    };
    records.items().map(describe).collect()
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn the_fast_path_reads_as_the_parsers_do(
        parts in prop::collection::vec((any_layout(), select(&BETWEEN)), 1..5),
        edit in prop::option::of((any::<Index>(), 0..2_usize, select(&["", "\n", "0", ".", "/", ",", " ", "-", "]", "x", ":", "\t", "9"]))),
    ) {
        let mut text = parts.into_iter().map(|(puzzle, between)| puzzle + between).join("");
        if let Some((index, length, replacement)) = edit {
            let start = index.index(text.len());
            text.replace_range(start..start + length, replacement);
        }
        // Named symbols turn the fast path off, and these are for no board here.
        let slow = ReadOptions::default().symbols("αβ".parse()?);
        prop_assert_eq!(items(&text, ReadOptions::default()), items(&text, slow), "{}", text);
    }
}
