//! Records as text, made on any thread, before a writer puts them in their place in a file.

use crate::format::record::write::Header;
use crate::format::writer::{Spacing, render, render_classic_line};
use crate::format::{Alphabet, Field, Fields, Format, Record};
use crate::model::{Puzzle, PuzzleView};
use crate::support::{Error, one_line};

/// The syntax of a report: rows of results that have no puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReportFormat {
    /// A header, and cells between tabs.
    Tsv,
    /// A header, and cells between commas.
    Csv,
    /// An object on each line.
    Json,
}

/// A part of a file. The first three come with their text. A number is the line of the input.
#[derive(Debug, Default)]
pub(super) enum Part {
    /// Text that needs nothing around it.
    #[default]
    Text,
    Puzzles(u64, Spacing),
    /// An `svg`, of which a file holds one.
    Picture(u64),
    /// The header of the rows that follow.
    Header(Box<Header>),
    Row(u64, csv::ByteRecord),
    /// A puzzle whose text depends on those before it, or is too long to hold in memory.
    Unrendered(u64, Box<Puzzle>, Format),
    /// The puzzle before has lost its marks to this format.
    LostMarks(u64, Format),
}

/// Output that has been made ready on one thread, for a [`Writer`](crate::Writer) on another.
///
/// Each method that fails adds nothing.
#[derive(Debug, Default)]
pub struct Chunk {
    bytes: Vec<u8>,
    /// Each part, and where its text starts.
    parts: Vec<(Part, usize)>,
    /// How many of the parts a writer has taken.
    taken: usize,
    /// The memory of the parts that have no text, roughly.
    part_bytes: usize,
    symbols: Option<Alphabet>,
    /// That of the latest row.
    header: Option<Header>,
    has_lost_marks: bool,
}

impl Chunk {
    /// An empty chunk, whose boards are written in `symbols` if they have as many values.
    pub fn new(symbols: Option<Alphabet>) -> Self {
        Self { symbols, ..Self::default() }
    }

    /// Roughly how much memory is waiting to be written.
    #[inline]
    pub fn byte_count(&self) -> usize {
        self.bytes.len() + self.part_bytes
    }

    /// Hands over the contents, and leaves as much room as they took.
    #[must_use]
    pub fn take(&mut self) -> Self {
        let bytes = Vec::with_capacity(self.bytes.len());
        std::mem::replace(self, Self { bytes, ..Self::new(self.symbols.clone()) })
    }

    /// Adds a record. A format with fields gets `added` as further ones, and `line` gets any grid
    /// among them beside its puzzle, where a reader takes it for the solution.
    ///
    /// # Errors
    /// If the format cannot hold the board, or must be Unicode and the record's text is not.
    #[inline(always)]
    pub fn push(
        &mut self,
        record: Record<'_>,
        added: &[(&str, Field<'_>)],
        format: Format,
    ) -> Result<(), Error> {
        if let Some((Part::Puzzles(_, Spacing::OneLine), _)) = self.parts.last()
            && self.symbols.is_none()
            && added.is_empty()
            && render_classic_line(&mut self.bytes, record, format)
        {
            return Ok(());
        }
        // Only this copy needs an address, so the record can stay in registers on the way above.
        let puzzle = PuzzleView { ..record.puzzle };
        self.push_any(&Record { puzzle, ..record }, added, format)
    }

    #[inline(never)]
    fn push_any(
        &mut self,
        record: &Record<'_>,
        added: &[(&str, Field<'_>)],
        format: Format,
    ) -> Result<(), Error> {
        let (Record { puzzle, line, .. }, start) = (record, self.bytes.len());
        let symbols = self.symbols.as_ref();
        match format {
            Format::Jsonl | Format::Table => {
                format.check_size(puzzle.shape())?;
                self.push_row(*line, &Fields::of(*record, symbols).with(added, symbols), format)?;
            }
            Format::Html | Format::Pdf | Format::Cnf => {
                format.check_size(puzzle.shape())?;
                let label = if format == Format::Cnf { "" } else { record.label_text()? };
                let puzzle = puzzle.to_puzzle().with_label(label);
                self.part_bytes += size_of_val(puzzle.grid.cells()) + label.len();
                self.add(Part::Unrendered(*line, puzzle.into(), format), start);
            }
            Format::Svg => {
                render(&mut self.bytes, *record, None, format, symbols)?;
                self.add(Part::Picture(*line), start);
            }
            _ => {
                let solution = added.iter().find_map(|(_, field)| match field {
                    Field::Puzzle(grid) => Some(*grid),
                    _ => None,
                });
                let spacing = render(&mut self.bytes, *record, solution, format, symbols)?;
                self.add(Part::Puzzles(*line, spacing), start);
                if puzzle.marks.is_some() && !self.has_lost_marks && format.loses_marks_of(*puzzle)
                {
                    self.has_lost_marks = true;
                    self.add(Part::LostMarks(*line, format), self.bytes.len());
                }
            }
        }
        Ok(())
    }

    /// Adds the record of a malformed puzzle on `line`: its own `fields` if it has any, and `added`.
    ///
    /// # Errors
    /// If the format must be Unicode, and the fields are not.
    pub fn push_malformed(
        &mut self,
        line: u64,
        fields: Option<&Fields>,
        added: &[(&str, Field<'_>)],
        format: Format,
    ) -> Result<(), Error> {
        let row = fields.cloned().unwrap_or_else(|| Fields::of_puzzle(Field::Null, None));
        self.push_row(line, &row.with(added, self.symbols.as_ref()), format)
    }

    /// Adds a row of a report. Each takes one line, so line ends in its text become spaces.
    pub fn push_report(&mut self, fields: &[(&str, Field<'_>)], format: ReportFormat) {
        let text_of = |&(_, field): &(_, Field<'_>)| match field {
            Field::Text(text) if format != ReportFormat::Json => Some(one_line(text)),
            _ => None,
        };
        let texts: Vec<_> = fields.iter().map(text_of).collect();
        let fields: Vec<_> = (fields.iter().zip(&texts))
            .map(|(&(name, field), text)| (name, text.as_deref().map_or(field, Field::Text)))
            .collect();
        let row = Fields::default().with(&fields, None);
        match format {
            // All of its text is Unicode, so this cannot fail.
            ReportFormat::Json => drop(self.push_row(0, &row, Format::Jsonl)),
            ReportFormat::Csv => self.push_cells(0, &row, b','),
            ReportFormat::Tsv => self.push_cells(0, &row, b'\t'),
        }
    }

    /// Lets `write` append text that needs nothing around it.
    #[inline(always)]
    pub fn push_text(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        if !matches!(self.parts.last(), Some((Part::Text, _))) {
            self.add(Part::Text, self.bytes.len());
        }
        write(&mut self.bytes);
    }

    /// Adds a finished `svg` for the puzzle on `line`.
    pub fn push_picture(&mut self, line: u64, svg: &str) {
        self.add(Part::Picture(line), self.bytes.len());
        self.bytes.extend(svg.as_bytes());
    }

    fn push_row(&mut self, line: u64, row: &Fields, format: Format) -> Result<(), Error> {
        if format == Format::Table {
            self.push_cells(line, row, b',');
        } else {
            let start = self.bytes.len();
            row.write_object(&mut self.bytes)?;
            self.add(Part::Puzzles(line, Spacing::OneLine), start);
        }
        Ok(())
    }

    fn push_cells(&mut self, line: u64, row: &Fields, delimiter: u8) {
        if !self.header.as_ref().is_some_and(|header| header.is_of(row)) {
            let header = self.header.insert(row.header(delimiter)).clone();
            self.add(Part::Header(header.into()), self.bytes.len());
        }
        let cells = row.cells();
        self.part_bytes += cells.as_slice().len();
        self.add(Part::Row(line, cells), self.bytes.len());
    }

    /// Puzzles of one line each need nothing between them, so they share a part.
    fn add(&mut self, part: Part, start: usize) {
        let is_one_line = |part: &Part| matches!(part, Part::Puzzles(_, Spacing::OneLine));
        if !(is_one_line(&part) && self.parts.last().is_some_and(|(last, _)| is_one_line(last))) {
            self.part_bytes += size_of::<(Part, usize)>();
            self.parts.push((part, start));
        }
    }

    /// Takes the next part with its text. After the last, the chunk is empty.
    pub(super) fn pop(&mut self) -> Option<(Part, &[u8])> {
        if self.taken == self.parts.len() {
            self.bytes.clear();
            self.parts.clear();
            (self.taken, self.part_bytes, self.header) = (0, 0, None);
            return None;
        }
        let (part, start) = std::mem::take(&mut self.parts[self.taken]);
        self.taken += 1;
        let end = self.parts.get(self.taken).map_or(self.bytes.len(), |&(_, start)| start);
        Some((part, &self.bytes[start..end]))
    }
}
