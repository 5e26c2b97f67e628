//! Finds what comes next. The first parser that accepts its start reads it.

use super::name::Format::{
    self, Block, Csv, Fpuzzles, Grid, Json, Jsonl, Marks, Pretty, Sudokupad, Sukaku, Table, Triples,
};
use super::outside::{fpuzzles, hodoku, killer, opensudoku, sdk, solo};
use super::parse::{
    Kind, Line, Lines, Parsed, Parser, ReadOptions, Row, Step, TITLE_PREFIX, first_of, is_filler,
    quote,
};
use super::record::{json, table};
use super::text::{grid, label, line, marks, rows, sukaku, variant};
use crate::support::quoted;

/// Each parser, after the formats for which `--from` runs it.
const PARSERS: [(&[Format], Parser); 13] = [
    (&[Marks], marks::read_boxed),
    (&[Jsonl, Json, Fpuzzles], json::read),
    (&[], opensudoku::open),
    (&[Fpuzzles, Sudokupad], fpuzzles::link::read),
    (&[Format::Line], killer::read),
    (&[Format::Line], solo::read),
    (&[Format::Line], hodoku::read),
    (&[Sukaku], sukaku::read_wrapped),
    (&[Block, Pretty], sdk::read),
    (&[Format::Line, Sukaku], line::read),
    (&[Table], table::open),
    (&[Grid, Triples], grid::read),
    (&[Format::Line, Grid, Block, Pretty, Csv, Marks], rows::read),
];

/// Reads what starts with the next line, unless every parser declines it.
fn parse(lines: &mut Lines<'_>) -> Option<Step> {
    let options = lines.rest.options;
    let allowed = PARSERS.iter().filter(|(formats, _)| options.allows(formats));
    first_of(allowed.map(|&(_, parser)| parser), lines)
}

/// The next puzzle, or the next line between puzzles. There is none at the end of the text.
pub(super) fn step(lines: &mut Lines<'_>, follows_words: bool, is_in_note: bool) -> Option<Step> {
    // Files that were joined keep their byte-order marks.
    if lines.rest.text.starts_with("\u{FEFF}".as_bytes()) {
        lines.advance(3);
    }
    let start = lines.glance(0);
    // A table may call its first column `#`.
    let may_be_header = matches!(start, [b'#', b',' | b';' | b'\t', ..]);
    if is_filler(start) && !may_be_header && is_filler(lines.peek()?.text) {
        return lines.next().map(|_| Step::Filler);
    }
    if memchr::memchr(0, start).is_some() {
        return lines.next().map(|_| Step::Binary);
    }
    if start.starts_with(TITLE_PREFIX) {
        return Some(Step::Title(lines.next()?.text[TITLE_PREFIX.len()..].into()));
    }
    let step = variant::read(lines, follows_words)
        .or_else(|| first_of(is_in_note.then_some(grid::skip_note_rows as Parser), lines))
        .or_else(|| parse(lines));
    step.or_else(|| {
        let line = lines.next()?;
        Some(match Row::split(line, None).kind() {
            Kind::Empty | Kind::Comment => Step::Filler,
            Kind::Border => Step::Border(line.text.into()),
            _ if line.text.contains(&0) => Step::Binary,
            _ => Step::Prose(line.text.into()),
        })
    })
}

/// Reads what follows the words of a variant on their line.
pub(super) fn inline_step(lines: &mut Lines<'_>) -> Option<Step> {
    let rest = lines.next()?;
    let step = parse(&mut rest.lines()).filter(|step| matches!(step, Step::Puzzles(_)));
    let message = || format!("{} is neither a rule nor a puzzle", quote(rest.text));
    step.or_else(|| Some(Step::Fault(rest.start.malformed(message()))))
}

/// Whether `title`, on a line of its own above a board, is sure to read back as its title.
pub(super) fn is_plain_title(title: &[u8]) -> bool {
    if label::short_title(&[title, b"\n"].concat()) == Some(title) {
        return true;
    }
    let (text, options) = ([title, b"\n@latin\n+--+\n"].concat(), ReadOptions::default());
    let step = step(&mut Line::of(&text, &options).lines(), false, false);
    // Other sizes and symbols would make other lines rows, and a bracket may open a value below.
    matches!(step, Some(Step::Prose(_)))
        && !title.iter().any(|byte| b"[{|".contains(byte))
        && label::is_simple(title)
}

/// Why a puzzle is not in the format or the column that the user has named, if it is not.
pub(super) fn mismatch(parsed: &Parsed, options: &ReadOptions) -> Option<String> {
    let format = parsed.format;
    let is_wanted = match format {
        Block => options.allows(&[Block, Pretty]),
        // A puzzle that has a variant is written in `json` as an object.
        Jsonl => options.allows(&[Jsonl, Json]),
        // The puzzles of f-puzzles come out as lines.
        Format::Line | Sukaku => options.allows(&[format, Fpuzzles, Sudokupad]),
        _ => options.allows(&[format]),
    };
    if !is_wanted {
        return Some(format!("this puzzle is in {format} format, not {}", options.from?));
    }
    let name = options.column.as_ref()?;
    let has_column = match &parsed.fields {
        Some(fields) => format == Jsonl || fields.find(name).is_some(),
        None => name.eq_ignore_ascii_case("puzzle"),
    };
    (!has_column).then(|| format!("no column is named {}", quoted(name)))
}
