//! Follows the lines of a text and their labels, and gathers the rows that belong together.

use std::mem::take;
use std::ops::Range;

use bstr::ByteSlice;

use super::board::{FoundGrid, Label, Row, cut};
use super::markup::to_plain;
use super::row::{PAUSES, read_rows};
use super::symbols::{Symbols, row_number};
use crate::format::parse::{Alphabet, leading, split_words};

const ROW_WORDS: &str = "row r line";
const OTHER_HOUSE_WORDS: &str =
    "column columns col box boxes block blocks subgrid subgrids region cage";

/// Every whole grid of `size` rows in `text`, in the order in which they start.
pub(crate) fn find_grids(text: &str, size: usize, alphabet: Option<&Alphabet>) -> Vec<FoundGrid> {
    let symbols = Symbols::new(size, alphabet);
    let (mut finder, mut start) = (Finder::default(), 0);
    for line in to_plain(text, &symbols).split('\n') {
        finder.add_line(line.as_bytes(), start, &symbols);
        start += line.len() + 1;
    }
    cut(&finder.adjacent, &symbols, &mut finder.found);
    cut(&finder.numbered, &symbols, &mut finder.found);
    finder.found.sort_by_key(|grid| grid.span.start);
    finder.found
}

/// The words of a line. Some writers put no space between a word or a stop and a row of cells.
fn words(line: &[u8], symbols: &Symbols) -> impl Iterator<Item = Range<usize>> {
    let parts = |Range { start, end }| {
        let first = start + leading(&line[start..end], |byte| !byte.is_ascii_digit());
        let digits = leading(&line[first..end], |byte| byte.is_ascii_digit() || byte == b'.');
        let last = if symbols.is_cells(&line[first..end]) { end } else { first + digits };
        match last - first >= symbols.size && !symbols.is_cells(&line[start..end]) {
            true => [start..first, first..last, last..end],
            false => [start..end, end..end, end..end],
        }
    };
    split_words(line, symbols.breaks[2]).flat_map(parts).filter(|word| !word.is_empty())
}

/// What is known of the line being read.
#[derive(Default)]
struct Line {
    /// The label of the next row.
    label: Label,
    /// Whether the last word was "row", so that a number now belongs to the label.
    awaits_number: bool,
    words: usize,
    has_rows: bool,
    has_stray_cells: bool,
}

impl Line {
    fn add_word(&mut self, word: &[u8]) {
        let word = word.trim_end_with(|it| it == '.');
        let (name, number) = word.split_at(word.trim_end_with(|it| it.is_ascii_digit()).len());
        let is_among =
            |names: &str| names.split(' ').any(|own| name.eq_ignore_ascii_case(own.as_bytes()));
        let is_column = name.eq_ignore_ascii_case(b"c") && !number.is_empty();
        self.words += 1;
        // In "Box 1 (row 1 to 3)" and "Row 1, from box 2", the first name is the one that counts.
        self.awaits_number = is_among(ROW_WORDS) && self.label != Label::OtherHouse;
        self.label = match self.label {
            Label::Bare | Label::Prose if is_column || is_among(OTHER_HOUSE_WORDS) => {
                Label::OtherHouse
            }
            Label::Bare => Label::Prose,
            label => label,
        };
        if !number.is_empty() {
            self.take_number(number);
        }
    }

    /// Makes `word` the number of the row, if one is awaited and it can be that.
    fn take_number(&mut self, word: &[u8]) -> bool {
        let number = row_number(word).filter(|_| self.awaits_number);
        self.awaits_number = false;
        number.inspect(|&number| self.label = Label::Row(number)).is_some()
    }
}

#[derive(Default)]
struct Finder {
    line: Line,
    follows_gap: bool,
    /// Rows with no other text on the lines between them.
    adjacent: Vec<Row>,
    /// Rows whose numbers follow one another, whatever stands between them.
    numbered: Vec<Row>,
    found: Vec<FoundGrid>,
}

impl Finder {
    /// Splits the line that is at `offset` into prose and runs of cells.
    fn add_line(&mut self, line: &[u8], offset: usize, symbols: &Symbols) {
        let mut start = 0;
        for word in words(line, symbols) {
            let (run, text) = (&line[start..word.start], &line[word.clone()]);
            if !symbols.is_cells(text) {
                self.add_run(run, offset + start, symbols);
                self.line.add_word(text);
                start = word.end;
            } else if self.line.awaits_number {
                self.line.awaits_number = !run.iter().any(|&byte| PAUSES.contains(&byte));
                start = if self.line.take_number(text) { word.end } else { start };
            }
        }
        self.add_run(&line[start..], offset + start, symbols);
        let Line { label, words, has_rows, has_stray_cells, .. } = take(&mut self.line);
        match (words, label) {
            _ if has_rows => {}
            (0, _) if !has_stray_cells => (self.follows_gap, self.line.label) = (true, label),
            // "Row 1:" may stand above its row.
            (1, Label::Row(_)) if !has_stray_cells => self.line.label = label,
            _ => cut(&take(&mut self.adjacent), symbols, &mut self.found),
        }
    }

    fn add_run(&mut self, run: &[u8], offset: usize, symbols: &Symbols) {
        let Some((cells, number)) = read_rows(run, symbols) else {
            self.line.has_stray_cells |= split_words(run, symbols.breaks[2]).next().is_some();
            return;
        };
        let (size, span) = (symbols.size, offset..offset + run.len());
        let is_whole_grid = cells.len() >= size * size;
        let label = match (take(&mut self.line.label), number) {
            _ if is_whole_grid => Label::Bare,
            (Label::Bare | Label::Prose, Some(number)) => Label::Row(number),
            // A row with a cell too many.
            (Label::Row(_), Some(_)) => return,
            (label, _) => label,
        };
        self.line.has_rows = true;
        let was_bare = self.adjacent.last().is_some_and(|row| row.label == Label::Bare);
        if is_whole_grid || was_bare && label != Label::Bare {
            cut(&take(&mut self.adjacent), symbols, &mut self.found);
        }
        for cells in cells.chunks(size) {
            let (cells, follows_gap) = (cells.to_vec(), take(&mut self.follows_gap));
            let row = Row { cells, label, follows_gap, span: span.clone() };
            match label {
                Label::Row(number) => self.add_numbered(number, row, symbols),
                _ => self.adjacent.push(row),
            }
        }
        if is_whole_grid {
            cut(&take(&mut self.adjacent), symbols, &mut self.found);
        }
    }

    fn add_numbered(&mut self, number: usize, row: Row, symbols: &Symbols) {
        let last = self.numbered.last().map(|row| row.label);
        let is_next = number.checked_sub(1).map(Label::Row).is_some_and(|own| Some(own) == last);
        if last == Some(row.label) {
            // The same row again is a correction.
            self.numbered.pop();
        } else if number <= 1 && !is_next {
            cut(&take(&mut self.numbered), symbols, &mut self.found);
        } else if !is_next {
            return;
        }
        self.numbered.push(row);
    }
}
