//! The `table` format: a header, and then one puzzle in each row.
//!
//! The puzzles' column is fixed once, so that a row whose puzzle is missing or damaged is an
//! error, and is never answered with the solution beside it.

use std::borrow::Cow;

use itertools::Itertools;

use super::delimited::{self, Cell};
use super::name::Format;
use super::options::ReadOptions;
use super::parsed::{Findings, Parsed};
use super::record::fields::{Fields, Value};
use super::source::Text;
use super::value::{self, Claim};
use super::variant::VariantWords;
use super::word::{Likeness, likeness};
use crate::model::Puzzle;
use crate::support::{Error, counted, one_line, spreadsheet_text};

pub(super) const DELIMITERS: [u8; 3] = [b'\t', b';', b','];

/// What is known about the rows of a table.
#[derive(Clone, Debug)]
pub(super) struct Table {
    pub(super) delimiter: u8,
    pub(super) column_count: usize,
    /// None if the table has no header.
    names: Option<Vec<String>>,
    puzzle_at: usize,
}

impl Table {
    /// The table that has this header and this first row, if they fit.
    pub(super) fn headed(
        header: &str,
        row: &str,
        delimiter: u8,
        options: &ReadOptions,
    ) -> Option<Self> {
        let names = cells(header, delimiter)
            .iter()
            .map(|name| unguarded(name.trim()).to_owned())
            .collect_vec();
        let row = cells(row, delimiter);
        let is_named = |wanted: &str, name: &str| wanted.to_lowercase() == name.to_lowercase();
        let puzzle_at = match &options.column {
            Some(wanted) => names.iter().position(|name| is_named(wanted, name))?,
            None if names.len() < 2 || row.len() < 2 => return None,
            None => {
                let is_answer = |name: &str| {
                    options.answer_field.as_ref().is_some_and(|field| is_named(field, name))
                };
                let claims =
                    names.iter().zip(&row).enumerate().filter(|(_, (name, _))| !is_answer(name));
                let claims = claims.filter_map(|(at, (name, cell))| {
                    Some((value::claim(name, unguarded(cell), options)?, at))
                });
                let (claim, at) = claims.min()?;
                let has_grid = || row.iter().any(|cell| value::grid_claim(cell, options).is_some());
                let fits = row.len() == names.len()
                    && (claim != Claim::Named || has_grid() || !header.contains(", "));
                (fits || value::is_puzzle_name(&names[at]) && has_grid()).then_some(at)?
            }
        };
        Some(Self { delimiter, column_count: names.len(), names: Some(names), puzzle_at })
    }

    /// The table whose first row this is, if it has one puzzle and other fields.
    pub(super) fn headless(row: &str, delimiter: u8, options: &ReadOptions) -> Option<Self> {
        let row = cells(row, delimiter);
        let claims = row
            .iter()
            .enumerate()
            .filter_map(|(at, cell)| Some((value::grid_claim(cell, options)?, at)));
        let (_, puzzle_at) =
            claims.min_set_by_key(|&(claim, _)| claim).into_iter().exactly_one().ok()?;
        (row.len() > 1).then_some(Self {
            delimiter,
            column_count: row.len(),
            names: None,
            puzzle_at,
        })
    }

    /// Whether `text` is this table's header again, as where two files were joined.
    pub(super) fn is_header(&self, text: &str) -> bool {
        let repeats = |names: &Vec<String>| {
            text.len() < 4096
                && text.contains(names[self.puzzle_at].as_str())
                && cells(text, self.delimiter).iter().map(|name| unguarded(name.trim())).eq(names)
        };
        self.names.as_ref().is_some_and(repeats)
    }

    /// Whether `line` has no quotes, all the fields, and a long word where the puzzle is due.
    pub(super) fn is_plain_row(&self, line: &[u8], options: &ReadOptions) -> bool {
        let (mut count, mut start, mut puzzle) = (0, 0, &line[..0]);
        for end in memchr::memchr_iter(self.delimiter, line).chain([line.len()]) {
            if count == self.puzzle_at {
                puzzle = &line[start..end];
            }
            (count, start) = (count + 1, end + 1);
        }
        count == self.column_count
            && !matches!(line, [b'#' | b'@' | b'[' | b'{' | b'/', ..])
            && memchr::memchr2(b'"', 0, line).is_none()
            && likeness(puzzle, options) == Some(Likeness::Sure)
    }

    /// Whether a field of `text` is a grid, whole or damaged.
    pub(super) fn has_grid(&self, text: &str, options: &ReadOptions) -> bool {
        cells(text, self.delimiter).iter().any(|cell| value::grid_claim(cell, options).is_some())
    }

    /// Whether `text` is a further row, whole or damaged. `has_puzzle` says whether a word of it
    /// looks like one.
    pub(super) fn is_row(&self, text: &str, has_puzzle: bool) -> bool {
        let cells = cells(text, self.delimiter);
        let count = cells.len();
        // Prose has spaces after its commas, and several words where the puzzle would be.
        let is_terse = || {
            !text.contains(", ")
                && !cells[self.puzzle_at.min(count - 1)].trim().contains(' ')
                && text.contains(|c: char| c.is_ascii_digit())
        };
        match (has_puzzle, &self.names) {
            (true, Some(_)) => count > self.puzzle_at.max(1) || count == self.column_count,
            (true, None) => count == self.column_count,
            (false, _) => {
                count <= self.column_count
                    && is_terse()
                    && (count > 1 || self.puzzle_at == 0 && text.len() > 3)
            }
        }
    }

    pub(super) fn read(&self, text: Text<'_>, options: &ReadOptions, found: &mut Findings) {
        let parsed = self.parse(text, options, &mut found.warnings);
        found.puzzles.push(parsed);
    }

    fn parse(
        &self,
        text: Text<'_>,
        options: &ReadOptions,
        warnings: &mut Vec<Error>,
    ) -> Result<Parsed, Error> {
        let row = text.as_str().strip_suffix('\n').unwrap_or(text.as_str());
        let (places, _) = delimited::split(row.as_bytes(), self.delimiter);
        let cells = places.iter().map(|cell| cell.text(row)).collect_vec();
        let is_grid = |cell: &Cow<'_, str>| value::grid_claim(cell, options).is_some();
        // With a field missing before it, the puzzle has moved, and the solution may be in its place.
        if cells.len() <= self.puzzle_at
            || cells.len() < self.column_count && cells[..self.puzzle_at].iter().any(is_grid)
        {
            let found = counted(cells.len(), "field");
            return Err(text.start.malformed(format!(
                "the row has {found}, but the table has {}",
                self.column_count
            )));
        }

        let variant_at = self.names.iter().flatten().position(|name| name == "variant");
        let words =
            variant_at.and_then(|at| cells.get(at)).map_or("", |words| unguarded(words.trim()));
        let own_options = value::with_variant(options, words, text.start, warnings)?;
        let puzzle = self.read_puzzle(
            text,
            &places[self.puzzle_at],
            &cells[self.puzzle_at],
            own_options.as_ref().unwrap_or(options),
        )?;

        // A solution in the label would be printed on the sheet, above its puzzle.
        let is_label = |&(at, cell): &(usize, &Cow<'_, str>)| {
            let is_variant = Some(at) == variant_at && VariantWords::starts_list(words);
            let is_like_puzzle = cell.len() >= puzzle.grid.cells.len().min(60) && is_grid(cell);
            at != self.puzzle_at && !is_variant && !is_like_puzzle
        };
        let pieces =
            cells.iter().enumerate().filter(is_label).map(|(_, cell)| unguarded(cell.trim()));
        let label = one_line(&pieces.filter(|piece| !piece.is_empty()).join(" "));
        let fields = self.names.as_ref().map(|names| fields_of(names, &cells, self.puzzle_at));
        let format = if fields.is_some() { Format::Table } else { Format::of_word(&puzzle) };
        Ok(Parsed { fields, ..Parsed::new(puzzle, text.start.line, format).labelled(label) })
    }

    fn read_puzzle(
        &self,
        row: Text<'_>,
        place: &Cell,
        cell: &str,
        options: &ReadOptions,
    ) -> Result<Puzzle, Error> {
        let start = row.position(place.span.start);
        if cell.trim().is_empty() {
            return Err(
                start.malformed(format!("column {} of this row has no puzzle", self.puzzle_at + 1))
            );
        }
        value::read(Text::new(unguarded(cell), start), options)
    }
}

fn cells(row: &str, delimiter: u8) -> Vec<Cow<'_, str>> {
    delimited::split(row.as_bytes(), delimiter).0.iter().map(|cell| cell.text(row)).collect()
}

/// A cell without the apostrophe that keeps a spreadsheet from running it.
fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| spreadsheet_text(text) == cell).unwrap_or(cell)
}

fn fields_of(names: &[String], cells: &[Cow<'_, str>], puzzle_at: usize) -> Fields {
    let mut fields = Fields::default();
    for at in 0..names.len().max(cells.len()) {
        let name = names.get(at).cloned().unwrap_or_else(|| format!("column_{}", at + 1));
        let text = cells.get(at).map(|cell| super::record::cell::unescape(cell.as_bytes()));
        fields.push(name.as_bytes(), text.as_deref().map_or(Value::Json("null"), Value::Text));
    }
    fields.set_puzzle(&[puzzle_at]);
    fields
}
