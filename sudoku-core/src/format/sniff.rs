//! Finds the format of what comes next. The first parser that accepts its start reads it.

use super::name::Format::{
    self, Block, Csv, Fpuzzles, Grid, Json, Jsonl, Line, Marks, Pretty, Sudokupad, Sukaku, Table,
    Triples,
};
use super::outside::{fpuzzles, hodoku, killer, opensudoku, sdk, solo};
use super::parse::lines::Lines;
use super::parse::options::ReadOptions;
use super::parse::parsed::{Findings, Parser, try_parser};
use super::record::{jsonl, list, table};
use super::text::{array, grid, line, rows, sukaku};

/// Each parser, after the formats for which `--from` runs it.
const PARSERS: [(&[Format], Parser); 14] = [
    (&[Jsonl, Json, Fpuzzles], list::open),
    (&[Jsonl, Json, Fpuzzles], jsonl::read),
    (&[Json], array::read),
    (&[], opensudoku::open),
    (&[Fpuzzles, Sudokupad], fpuzzles::link::read),
    (&[Line], killer::read),
    (&[Line], solo::read),
    (&[Line], hodoku::read),
    (&[Table], table::open),
    (&[Sukaku], sukaku::read_wrapped),
    (&[Block, Pretty], sdk::read),
    (&[Line, Sukaku], line::read),
    (&[Grid, Triples], grid::read),
    (&[Line, Grid, Block, Pretty, Csv, Marks], rows::read),
];

/// Reads what starts with the next line, unless every parser declines it.
pub(super) fn read(lines: &mut Lines<'_>, options: &ReadOptions, found: &mut Findings) -> bool {
    let mut allowed = PARSERS.iter().filter(|(formats, _)| options.allows(formats));
    allowed.any(|&(_, parser)| try_parser(parser, lines, options, found))
}

/// Whether a puzzle that was found in `format` is in the one that the user has named.
pub(super) fn is_wanted(format: Format, options: &ReadOptions) -> bool {
    match format {
        Block => options.allows(&[Block, Pretty]),
        // A puzzle that has a variant is written in `json` as an object.
        Jsonl => options.allows(&[Jsonl, Json]),
        // The puzzles of f-puzzles come out as lines.
        Line | Sukaku => options.allows(&[format, Fpuzzles, Sudokupad]),
        _ => options.allows(&[format]),
    }
}
