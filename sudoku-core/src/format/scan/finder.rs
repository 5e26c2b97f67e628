//! Follows the lines of a text and their labels, and gathers the rows that belong together.

use std::mem::take;
use std::ops::Range;

use super::board::{FoundGrid, Label, Row, cut};
use super::lexer::{Lexer, Token};
use super::row::{Rows, read_rows};
use super::symbols::{Symbols, row_number};
use crate::format::parse::Alphabet;

const ROW_WORDS: [&str; 3] = ["row", "r", "line"];
const OTHER_HOUSE_WORDS: [&str; 11] = [
    "column", "columns", "col", "box", "boxes", "block", "blocks", "subgrid", "subgrids", "region",
    "cage",
];

/// Every whole grid of `size` rows in `text`, in the order in which they start.
pub(crate) fn find_grids(text: &str, size: usize, alphabet: Option<&Alphabet>) -> Vec<FoundGrid> {
    let symbols = Symbols::new(size, alphabet);
    let mut finder = Finder {
        symbols: &symbols,
        line: Line::default(),
        follows_gap: false,
        adjacent: Vec::new(),
        numbered: Vec::new(),
        found: Vec::new(),
    };
    let (mut lexer, mut run, mut start) = (Lexer::new(text, &symbols), Vec::new(), 0);
    loop {
        let token = lexer.next();
        match token {
            Some(Token::Cells(number)) if finder.line.take_number(number) => {}
            Some(Token::Word(_) | Token::LineEnd) | None => {
                finder.add_run(&run, start..lexer.at);
                run.clear();
                start = lexer.at;
                match token {
                    Some(Token::Word(word)) => finder.line.add_word(word),
                    Some(_) => finder.end_line(),
                    None => return finder.finish(),
                }
            }
            Some(token) => {
                finder.line.awaits_number &= token != Token::Pause;
                run.push(token);
            }
        }
    }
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
    fn add_word(&mut self, word: &str) {
        let word = word.trim_end_matches('.');
        let (name, number) =
            word.split_at(word.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let is_among = |names: &[&str]| names.iter().any(|own| own.eq_ignore_ascii_case(name));
        let is_column = name.eq_ignore_ascii_case("c") && !number.is_empty();
        self.words += 1;
        // In "Box 1 (row 1 to 3)" and "Row 1, from box 2", the first name is the one that counts.
        self.awaits_number = is_among(&ROW_WORDS) && self.label != Label::OtherHouse;
        self.label = match self.label {
            Label::Bare | Label::Prose if is_column || is_among(&OTHER_HOUSE_WORDS) => {
                Label::OtherHouse
            }
            Label::Bare => Label::Prose,
            label => label,
        };
        if !number.is_empty() {
            self.take_number(number);
        }
    }

    /// Makes `text` the number of the row, if one is awaited and it can be that.
    fn take_number(&mut self, text: &str) -> bool {
        let is_awaited = take(&mut self.awaits_number) && text.len() <= 3;
        let Some(number) = is_awaited.then(|| row_number(text)).flatten() else { return false };
        self.label = Label::Row(number);
        true
    }
}

struct Finder<'a> {
    symbols: &'a Symbols<'a>,
    line: Line,
    follows_gap: bool,
    /// Rows with no other text on the lines between them.
    adjacent: Vec<Row>,
    /// Rows whose numbers follow one another, whatever stands between them.
    numbered: Vec<Row>,
    found: Vec<FoundGrid>,
}

impl Finder<'_> {
    fn add_run(&mut self, run: &[Token<'_>], span: Range<usize>) {
        let Some(Rows { cells, number }) = read_rows(run, self.symbols) else {
            self.line.has_stray_cells |= run.iter().any(|token| matches!(token, Token::Cells(_)));
            return;
        };
        let size = self.symbols.size;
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
            self.end_adjacent();
        }
        for cells in cells.chunks(size) {
            let (cells, follows_gap) = (cells.to_vec(), take(&mut self.follows_gap));
            let row = Row { cells, label, follows_gap, span: span.clone() };
            match label {
                Label::Row(number) => self.add_numbered(number, row),
                _ => self.adjacent.push(row),
            }
        }
        if is_whole_grid {
            self.end_adjacent();
        }
    }

    fn add_numbered(&mut self, number: u16, row: Row) {
        let last = self.numbered.last().map(|row| row.label);
        let is_next = number.checked_sub(1).map(Label::Row).is_some_and(|own| Some(own) == last);
        if last == Some(row.label) {
            // The same row again is a correction.
            self.numbered.pop();
        } else if number <= 1 && !is_next {
            self.end_numbered();
        } else if !is_next {
            return;
        }
        self.numbered.push(row);
    }

    fn end_line(&mut self) {
        let Line { label, words, has_rows, has_stray_cells, .. } = take(&mut self.line);
        if has_rows {
            return;
        }
        if words == 0 && !has_stray_cells {
            (self.follows_gap, self.line.label) = (true, label);
        } else if words == 1 && matches!(label, Label::Row(_)) && !has_stray_cells {
            // "Row 1:" may stand above its row.
            self.line.label = label;
        } else {
            self.end_adjacent();
        }
    }

    fn end_adjacent(&mut self) {
        cut(&take(&mut self.adjacent), self.symbols, &mut self.found);
    }

    fn end_numbered(&mut self) {
        cut(&take(&mut self.numbered), self.symbols, &mut self.found);
    }

    fn finish(mut self) -> Vec<FoundGrid> {
        self.end_adjacent();
        self.end_numbered();
        self.found.sort_by_key(|grid| grid.span.start);
        self.found
    }
}
