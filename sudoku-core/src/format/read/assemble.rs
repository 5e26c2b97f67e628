//! Gathers lines into puzzles: which parser gets a line, and where each puzzle ends.

use super::boards::{self, Header};
use super::classify::{Kind, classify};
use super::decode::to_text;
use super::json::Json;
use super::one_line::{self, Candidate};
use super::options::ReadOptions;
use super::records::{Record, Records};
use super::row::{Row, Style};
use super::run::Run;
use super::table::Table;
use super::text::Line;
use super::triples::{self, Triples};
use crate::error::{Error, Position};
use crate::format::{Format, TITLE_PREFIX};
use crate::grid::Grid;
use crate::words::one_line;

pub(super) struct Parsed {
    pub(super) grid: Grid,
    pub(super) label: String,
    pub(super) line: u64,
    pub(super) format: Format,
}

pub(super) type Results = Vec<Result<Parsed, Error>>;

/// A number that stood alone on a line.
#[derive(Clone, Copy)]
pub(super) struct Numbered {
    pub(super) value: usize,
    pub(super) line: u64,
}

impl Numbered {
    pub(super) fn position(self) -> Position {
        Position::start_of(self.line)
    }

    /// The error for a size line that no puzzle follows.
    pub(super) fn without_rows(self, options: &ReadOptions) -> Error {
        let missing = |shape| Error::malformed(format!("the size line of a {shape}, but no rows"));
        options.shape(self.value).map_or_else(|error| error, missing).at(self.position())
    }
}

/// The puzzle being read.
#[derive(Default)]
enum Open {
    #[default]
    Nothing,
    Size(Numbered),
    /// Triples follow, or the rows of a research instance.
    SizeAndCount(Numbered, Numbered),
    Triples(Triples),
    Rows(Run),
    Json(Box<Json>),
    Table(Table),
}

/// What prose means at this point.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prose {
    IsTitle,
    /// After a grid with a size line, where course files put remarks and the answer.
    StartsNote,
    InNote {
        has_warned: bool,
    },
}

pub(super) struct Assembler {
    options: ReadOptions,
    open: Open,
    prose: Prose,
    /// The latest line of prose, which is a title or a table's header.
    title: Option<String>,
    results: Results,
    found_anything: bool,
    binary_lines: usize,
}

impl Assembler {
    /// After this many lines of binary data with no puzzle between them, the input is not text.
    const MAX_BINARY_LINES: usize = 3;

    pub(super) fn new(options: ReadOptions) -> Self {
        Self {
            options,
            open: Open::Nothing,
            prose: Prose::IsTitle,
            title: None,
            results: Vec::new(),
            found_anything: false,
            binary_lines: 0,
        }
    }

    /// The options, if nothing read so far bears on the next line.
    pub(super) fn options_if_idle(&self) -> Option<&ReadOptions> {
        (matches!(self.open, Open::Nothing) && self.title.is_none()).then_some(&self.options)
    }

    /// Notes that puzzles were read past the assembler, the last of them in `format`.
    pub(super) fn passed_over(&mut self, format: Format) {
        self.prose = if format == Format::Grid { Prose::StartsNote } else { Prose::IsTitle };
        (self.found_anything, self.binary_lines) = (true, 0);
    }

    /// Takes one line. An error means that the rest of the input is not worth reading.
    pub(super) fn feed(
        &mut self,
        number: u64,
        bytes: &[u8],
        records: &mut Records,
    ) -> Result<(), Error> {
        if bytes.contains(&0) {
            return self.take_binary(Position::start_of(number), records);
        }
        let text = to_text(bytes);
        let is_line_end = |c| matches!(c, '\u{85}' | '\u{2028}' | '\u{2029}');
        for text in text.split(is_line_end) {
            let taken = self.take(&Line::new(number, text, &self.options), records);
            self.hand_over(records);
            taken?;
        }
        Ok(())
    }

    /// Hands over the open puzzle if it is whole, since no more input may come for a while.
    pub(super) fn pause(&mut self, records: &mut Records) {
        match &mut self.open {
            Open::Rows(run) => run.pause(&self.options, &mut self.results),
            Open::Triples(triples) if triples.is_complete() => self.close(),
            _ => {}
        }
        self.hand_over(records);
    }

    /// Ends the input, early if there is a `failure`.
    pub(super) fn finish(&mut self, failure: Option<Error>, records: &mut Records) {
        self.close();
        self.hand_over(records);
        let nothing = || (!self.found_anything).then(|| Error::malformed("no puzzle found"));
        if let Some(error) = failure.or_else(nothing) {
            records.push_fault(error);
        }
    }

    fn take_binary(&mut self, position: Position, records: &mut Records) -> Result<(), Error> {
        self.close();
        self.binary_lines += 1;
        if self.binary_lines == Self::MAX_BINARY_LINES {
            return Err(position.malformed("the input is not text; the rest of it is skipped"));
        }
        self.results.push(Err(position.malformed("the line holds binary data, not text")));
        self.hand_over(records);
        Ok(())
    }

    fn hand_over(&mut self, records: &mut Records) {
        for result in self.results.drain(..) {
            self.found_anything = true;
            match result.and_then(|parsed| check_format(parsed, &self.options)) {
                Ok(Parsed { grid, label, line, format }) => {
                    self.binary_lines = 0;
                    records.push(Record { grid: grid.view(), label: &label, line, format });
                }
                Err(error) => records.push_fault(error),
            }
        }
    }

    fn close(&mut self) {
        let (options, results) = (&self.options, &mut self.results);
        match std::mem::take(&mut self.open) {
            Open::Nothing | Open::Table(_) => {}
            Open::Size(size) => results.push(Err(size.without_rows(options))),
            Open::SizeAndCount(size, count) => {
                results.push(Triples::new(size, count, options).finish())
            }
            Open::Triples(triples) => results.push(triples.finish()),
            Open::Json(json) => json.abandon(results),
            Open::Rows(mut run) => match run.as_number() {
                Some(size) => results.push(Err(size.without_rows(options))),
                None => {
                    self.title = self.title.take().or(run.unused_title());
                    run.close(options, results);
                }
            },
        }
    }

    fn take(&mut self, line: &Line<'_>, records: &mut Records) -> Result<(), Error> {
        if let Open::Json(json) = &self.open
            && json.continues_with(line)
        {
            self.take_json(line, 0);
            return Ok(());
        }
        let width = match &self.open {
            Open::Size(size) => Some(size.value),
            Open::Rows(run) if run.wants_more() => run.size(),
            _ => None,
        };
        let kind = classify(line, width.filter(|&width| width > 1), &self.options);
        if self.take_table_row(line, &kind) || self.take_triple(line, &kind) {
            return Ok(());
        }
        match kind {
            Kind::Comment => {}
            Kind::Empty => self.take_gap(true),
            Kind::Rule => self.take_gap(false),
            Kind::Number(value) => self.take_number(Numbered { value, line: line.number }),
            Kind::Doubtful(row) if self.expects_row() => self.take_row(row, records),
            Kind::Row(row) => self.take_row(row, records),
            Kind::Prose | Kind::Doubtful(_) => self.take_prose(line),
            Kind::Title => {
                self.close();
                let title = line.original(TITLE_PREFIX.len()..line.bytes.len());
                (self.title, self.prose) = (Some(title.to_owned()), Prose::IsTitle);
            }
            Kind::OneLine(word) => self.take_one_line(line, word)?,
            Kind::Json(index) => {
                self.begin(Open::Json(Box::new(Json::new(line.position(index)))));
                self.take_json(line, index);
            }
        }
        Ok(())
    }

    /// Starts a puzzle of a kind that ends any note.
    fn begin(&mut self, open: Open) {
        self.close();
        (self.open, self.prose, self.title) = (open, Prose::IsTitle, None);
    }

    fn expects_row(&self) -> bool {
        match &self.open {
            Open::Size(_) | Open::SizeAndCount(..) => true,
            Open::Rows(run) => run.is_started() && run.wants_more(),
            _ => false,
        }
    }

    fn take_json(&mut self, line: &Line<'_>, index: usize) {
        if let Open::Json(json) = &mut self.open {
            json.feed(line, index, &self.options, &mut self.results);
            if json.is_closed() {
                self.open = Open::Nothing;
            }
        }
    }

    fn take_gap(&mut self, is_empty_line: bool) {
        match &mut self.open {
            Open::Rows(run) if run.as_number().is_none() => {
                run.gap(is_empty_line, &self.options, &mut self.results);
                if run.is_spent() {
                    self.open = Open::Nothing;
                }
            }
            Open::Triples(triples) if triples.is_complete() => self.close(),
            Open::Json(_) => self.close(),
            _ => {}
        }
    }

    fn take_prose(&mut self, line: &Line<'_>) {
        let awaits_cells = match &self.open {
            Open::Size(_) | Open::SizeAndCount(..) => true,
            Open::Triples(triples) => !triples.is_complete(),
            _ => false,
        };
        if awaits_cells {
            return;
        }
        let named = self.options.column.as_ref().and_then(|name| Table::headed_by(line, name));
        if let Some(table) = named {
            return self.begin(Open::Table(table));
        }
        // A line of a table's cell that runs over several lines does not end the table.
        if !matches!(self.open, Open::Table(_)) {
            self.close();
        }
        self.title = Some(line.original(line.whole()).to_owned());
        if self.prose == Prose::StartsNote {
            self.prose = Prose::InNote { has_warned: false };
        }
    }

    /// A size of four digits was taken for a row. The line after it shows that it was not.
    fn promote_long_size(&mut self, is_size: impl Fn(Numbered) -> bool) {
        if let Open::Rows(run) = &self.open
            && let Some(size) = run.as_number().filter(|&size| is_size(size))
        {
            self.open = Open::Size(size);
        }
    }

    fn take_number(&mut self, number: Numbered) {
        self.promote_long_size(|_| true);
        match self.open {
            Open::Size(size) if size.value == 1 && number.value <= 1 => {
                let shape = self.options.shape(1);
                let grid = shape.map(|shape| Grid { shape, cells: vec![number.value as u16] });
                let parsed = |grid| Parsed {
                    grid,
                    label: String::new(),
                    line: size.line,
                    format: Format::Grid,
                };
                self.results.push(grid.map(parsed));
                (self.open, self.prose) = (Open::Nothing, Prose::StartsNote);
            }
            Open::Size(size) if number.value == 0 => {
                self.open = Open::Triples(Triples::new(size, number, &self.options));
            }
            Open::Size(size) => self.open = Open::SizeAndCount(size, number),
            _ => self.begin(Open::Size(number)),
        }
    }

    /// Whether `line` was a line of triples, or a count too long to be told from a row.
    fn take_triple(&mut self, line: &Line<'_>, kind: &Kind) -> bool {
        let (Kind::Row(row) | Kind::Doubtful(row)) = kind else { return false };
        if !matches!(
            self.open,
            Open::Size(_) | Open::SizeAndCount(..) | Open::Triples(_) | Open::Rows(_)
        ) {
            return false;
        }
        let is_three = || triples::words(line).count() == 3;
        let long_number = || row.as_number().map(|value| Numbered { value, line: row.line });
        match &mut self.open {
            Open::Rows(_) => {
                // `1024` above `3072` is a size and a count, never two rows of a 4×4.
                let is_count =
                    long_number().is_some() && (row.width() != 4 || !row.has_none_above(4));
                self.promote_long_size(|size| is_count && (1000..=1024).contains(&size.value));
                return matches!(self.open, Open::Size(_)) && self.take_triple(line, kind);
            }
            Open::Size(size) => match long_number() {
                Some(count)
                    if row.width() != size.value
                        && row.width() != size.value.saturating_mul(size.value)
                        && (size.value > 9 || row.width() > size.value + 2) =>
                {
                    self.take_number(count);
                }
                _ => return false,
            },
            Open::SizeAndCount(size, count) if is_three() || row.width() < 3 => {
                let mut triples = Triples::new(*size, *count, &self.options);
                triples.push(line);
                self.open = Open::Triples(triples);
            }
            Open::Triples(triples) => {
                let is_own = match triples.is_complete() {
                    true => {
                        is_three() && row.style != Style::Compact
                            || is_three() && !self.options.is_size(row.width())
                    }
                    false => triples::words(line).count() > 1,
                };
                if !is_own {
                    return row.filler().is_some() && !triples.is_complete();
                }
                triples.push(line);
            }
            _ => return false,
        }
        true
    }

    fn take_row(&mut self, row: Row, records: &mut Records) {
        if let Prose::InNote { has_warned } = self.prose
            && self.flat_size(&row).is_none()
            && row.as_number().is_none_or(|size| !(1000..=1024).contains(&size))
        {
            if !has_warned && row.filler().is_none() {
                let message = "rows of numbers in a note are ignored; to have them read, put a size line above them";
                records.push_warning(row.start().malformed(message));
                self.prose = Prose::InNote { has_warned: true };
            }
            return;
        }
        self.promote_long_size(|_| row.style != Style::Compact && row.width() != 4);
        self.open_rows_below_numbers(&row);
        if self.take_flat(&row) {
            return;
        }
        if !matches!(&self.open, Open::Rows(run) if run.accepts(&row)) {
            self.close();
            let title = self.title.take().map(|title| Header::Title(one_line(title.trim())));
            (self.open, self.prose) =
                (Open::Rows(Run::new(title.unwrap_or_default())), Prose::IsTitle);
        }
        if let Open::Rows(run) = &mut self.open {
            run.push(row, &self.options, &mut self.results);
        }
    }

    fn open_rows_below_numbers(&mut self, row: &Row) {
        let header = match self.open {
            Open::Size(size) => Header::Size(size),
            Open::SizeAndCount(side, Numbered { value: 1, .. }) if side.value > 1 => {
                Header::Research(Numbered { value: side.value.saturating_mul(side.value), ..side })
            }
            Open::SizeAndCount(stray, size) if size.value == row.width() => {
                self.results.push(Err(stray.without_rows(&self.options)));
                Header::Size(size)
            }
            _ => return,
        };
        (self.open, self.prose) = (Open::Rows(Run::new(header)), Prose::StartsNote);
    }

    /// The size of the puzzle that is all in `row`, if it is not rather a row of a larger one.
    fn flat_size(&self, row: &Row) -> Option<usize> {
        let size = self.options.size_with_cells(row.width())?;
        let is_small = || {
            row.has_none_above(size)
                || self.options.symbols.as_ref().is_some_and(|symbols| symbols.len() == size)
        };
        let is_flat = match row.style {
            _ if self.options.insists_on_lines() || !self.options.is_size(row.width()) => true,
            _ if self.options.insists_on_rows() || row.filler().is_some() => false,
            Style::Compact => size > 4 || is_small(),
            Style::Spaced => is_small() && row.repeats_a_value(),
            Style::Delimited => size > 4 && is_small() && row.repeats_a_value(),
            Style::Barred => false,
        };
        is_flat.then_some(size)
    }

    /// Whether `row` was a whole puzzle, with or without its size before it.
    fn take_flat(&mut self, row: &Row) -> bool {
        let as_grid = |line| move |parsed| Parsed { line, format: Format::Grid, ..parsed };
        let (mut is_due, mut size_above) = (false, None);
        if let Open::Rows(run) = &self.open {
            is_due = run.wants_more()
                && run.size() == Some(row.width())
                && !self.options.insists_on_lines();
            size_above = run.size_line().filter(|size| {
                run.is_empty() && size.value > 1 && size.value.checked_pow(2) == Some(row.width())
            });
        }
        let size_before =
            self.options.size_with_cells(row.width().saturating_sub(1)).filter(|&size| {
                row.style != Style::Compact
                    && row.tokens[0].mark.number() == Some(size)
                    && (row.style == Style::Spaced || size > 4)
            });
        let result = if is_due {
            return false;
        } else if let Some(size) = size_above
            .filter(|size| self.options.is_size(size.value) && row.has_none_above(size.value))
        {
            self.open = Open::Nothing;
            boards::flat_puzzle(row, size.value, &self.options).map(as_grid(size.line))
        } else if let Some(size) = size_before.filter(|_| !self.expects_row()) {
            let cells = Row { tokens: row.tokens[1..].to_vec(), ..row.clone() };
            self.close();
            self.prose = Prose::StartsNote;
            boards::flat_puzzle(&cells, size, &self.options).map(as_grid(row.line))
        } else if let Some(size) = self.flat_size(row) {
            self.begin(Open::Nothing);
            boards::flat_puzzle(row, size, &self.options)
        } else {
            return false;
        };
        self.results.push(result);
        true
    }

    fn take_table_row(&mut self, line: &Line<'_>, kind: &Kind) -> bool {
        let Open::Table(table) = &self.open else { return false };
        let is_row = match kind {
            Kind::OneLine(_) => table.continues_with(line, true),
            Kind::Row(row) if row.filler().is_some() => return false,
            Kind::Row(_) | Kind::Doubtful(_) | Kind::Prose => table.continues_with(line, false),
            _ => false,
        };
        if is_row {
            self.results.push(table.parse(line, &self.options));
        }
        is_row
    }

    fn take_one_line(&mut self, line: &Line<'_>, word: Candidate) -> Result<(), Error> {
        if let Open::Size(size) = self.open
            && size.value.checked_pow(2) == Some(word.len())
        {
            // The size line only repeats what the puzzle's length says.
            self.open = Open::Nothing;
        }
        self.close();
        if let Some(name) = &self.options.column {
            let header =
                self.title.as_deref().map(|title| format!("; the header is '{}'", one_line(title)));
            let message = format!("no column is named '{name}'{}", header.unwrap_or_default());
            return Err(line.position(0).malformed(message));
        }
        let table = Table::starting_at(line, &word, self.title.as_deref());
        self.results.push(match &table {
            Some(table) => table.parse(line, &self.options),
            None => one_line::parse(line, word, &self.options),
        });
        self.begin(table.map_or(Open::Nothing, Open::Table));
        Ok(())
    }
}

fn check_format(parsed: Parsed, options: &ReadOptions) -> Result<Parsed, Error> {
    // A table of puzzles is read as csv, and written as line.
    let is_table = parsed.format == Format::Line && options.from == Some(Format::Csv);
    match options.from {
        Some(from) if !options.allows(parsed.format) && !is_table => {
            let message =
                format!("this puzzle is in {} format, but --from says {from}", parsed.format);
            Err(Position::start_of(parsed.line).malformed(message))
        }
        _ => Ok(parsed),
    }
}
