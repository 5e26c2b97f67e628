//! One output as a whole: what stands between its puzzles, and above and below them.

use std::io::{self, Write};

use super::chunk::{Chunk, Part};
use super::diagnostic::Diagnostic;
use super::table::Table;
use crate::api::book::{Book, BookOptions};
use crate::cnf;
use crate::format::writer::Spacing;
use crate::format::{Format, Record};
use crate::model::Puzzle;
use crate::support::{Error, Remedy};

/// Writes puzzles one after another, as one file that reads back as they were.
///
/// ```
/// use sudoku_core::{Format, Reader, Writer};
///
/// let file = "12.....2.34.4...\tfirst\n..2..4.....31...\tsecond\n";
/// let mut writer = Writer::new(Vec::new());
/// for puzzle in Reader::new(file.as_bytes()).puzzles() {
///     writer.write(&puzzle?, Format::Table)?;
/// }
/// writer.finish()?;
/// assert!(writer.get_mut().starts_with(b"puzzle,label\n12.....2.34.4...,first\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Writer<W> {
    out: W,
    previous: Option<Spacing>,
    table: Option<Table>,
    /// Whether other formats have followed the table, which a reader takes to the end of its file.
    has_spoiled_table: bool,
    book_options: BookOptions,
    book: Option<Book>,
    /// Whether it has the one puzzle that an `svg` or a `cnf` file holds.
    is_full: bool,
    has_warned_of_marks: bool,
}

impl<W: Write> Writer<W> {
    /// A writer at the start of `out`, which it does not buffer.
    pub fn new(out: W) -> Self {
        let book_options = BookOptions::default();
        let (previous, table, book) = (None, None, None);
        Self {
            out,
            previous,
            table,
            has_spoiled_table: false,
            book_options,
            book,
            is_full: false,
            has_warned_of_marks: false,
        }
    }

    /// Sets the look of `pdf` and `html`, before the first puzzle.
    pub fn set_book_options(&mut self, options: BookOptions) {
        self.book_options = options;
    }

    /// The output.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.out
    }

    /// Writes a puzzle. A format that cannot hold marks or a label drops them.
    ///
    /// # Errors
    /// If the output fails, or the format cannot hold this puzzle. The writer can go on.
    pub fn write(&mut self, puzzle: &Puzzle, format: Format) -> Result<(), Error> {
        let mut chunk = Chunk::new(self.book_options.symbols.clone());
        chunk.push(Record::of(puzzle.view(), format).labelled(puzzle.label()), &[], format)?;
        match self.append(&mut chunk)? {
            Some(Diagnostic { error, is_warning: false, .. }) => Err(error),
            _ => Ok(()),
        }
    }

    /// Writes `chunk` until it is empty, or there is something to say. Then call it again.
    ///
    /// # Errors
    /// If the output fails.
    pub fn append(&mut self, chunk: &mut Chunk) -> io::Result<Option<Diagnostic>> {
        while let Some((part, text)) = chunk.pop() {
            if let Some(diagnostic) = self.write_part(part, text)? {
                return Ok(Some(diagnostic));
            }
        }
        Ok(None)
    }

    /// Writes all that follows the last puzzle, and flushes the output.
    ///
    /// # Errors
    /// If the output fails.
    pub fn finish(&mut self) -> io::Result<()> {
        self.book.take().map_or(Ok(()), |book| book.finish(&mut self.out))?;
        self.out.flush()
    }

    fn write_part(&mut self, part: Part, text: &[u8]) -> io::Result<Option<Diagnostic>> {
        let out = &mut self.out;
        match part {
            Part::Text => out.write_all(text)?,
            Part::Puzzles(line, spacing) => {
                let previous = self.previous.replace(spacing);
                out.write_all(previous.map_or("", |last| last.gap_before(spacing)).as_bytes())?;
                out.write_all(text)?;
                if self.table.is_some() && !std::mem::replace(&mut self.has_spoiled_table, true) {
                    let message =
                        "this puzzle follows a table in another format, so it will not read back";
                    let remedy = Remedy::WriteAs("jsonl or --to line");
                    return Ok(Diagnostic::error(
                        line,
                        Error::unsupported(message).with_remedy(remedy),
                    ));
                }
            }
            Part::Header(header) => match &mut self.table {
                Some(table) => table.expect(*header),
                None => self.table = Some(Table::start(out, *header)?),
            },
            Part::Row(line, cells) => {
                return self
                    .table
                    .as_mut()
                    .map_or(Ok(None), |table| table.write(out, line, &cells));
            }
            Part::Picture(line) if std::mem::replace(&mut self.is_full, true) => {
                let message = "an svg file holds one puzzle, so this one is left out";
                let remedy = Remedy::WriteAs("html or --to pdf");
                return Ok(Diagnostic::error(
                    line,
                    Error::unsupported(message).with_remedy(remedy),
                ));
            }
            Part::Picture(_) => out.write_all(text)?,
            Part::Unrendered(line, _, Format::Cnf)
                if std::mem::replace(&mut self.is_full, true) =>
            {
                let message =
                    "a cnf file holds one puzzle, so this one is left out; convert each on its own";
                return Ok(Diagnostic::error(line, Error::unsupported(message)));
            }
            Part::Unrendered(_, puzzle, Format::Cnf) => cnf::write(out, puzzle.view())?,
            Part::Unrendered(line, puzzle, format) => {
                let new = || Book::new(format, self.book_options.clone());
                let added = match self.book.take().map_or_else(new, Ok) {
                    Ok(book) => self.book.insert(book).add(out, &puzzle)?,
                    Err(error) => Err(error),
                };
                return Ok(added.err().and_then(|error| Diagnostic::error(line, error)));
            }
            Part::LostMarks(line, format) => {
                let error = Error::unsupported(format!("{format} cannot hold pencil marks"))
                    .with_remedy(Remedy::WriteAs("marks or --to sukaku"));
                return Ok(Diagnostic::warning(line, error, &mut self.has_warned_of_marks));
            }
        }
        Ok(None)
    }
}
