//! One output as a whole: what stands between its puzzles, and above and below them.

use std::io::{self, Write};

use super::book::SheetArgs;
use crate::api::Book;
use crate::format::record::write::{Header, write_cells};
use crate::format::writer::Spacing;
use crate::format::{Alphabet, Format, cnf};
use crate::model::Puzzle;
use crate::support::{Error, Remedy, listed, quoted};

/// How the user wants puzzles to look.
#[derive(Clone, Debug, Default)]
pub(super) struct Style {
    pub(super) symbols: Option<Alphabet>,
    pub(super) sheets: SheetArgs,
}

/// A part of a document. All but the last two are given with their text.
pub(super) enum Part {
    /// Text that needs nothing around it.
    Text,
    Puzzle(Spacing),
    /// Rows of a table, under the latest header.
    Rows,
    /// The header of the rows that follow.
    Header(Box<Header>),
    /// A puzzle whose text depends on those before it, or is too long to hold in memory.
    Whole(Box<(Puzzle, String, Format)>),
}

/// What a document has to say about a part that it could not take as it was.
pub(super) enum Objection {
    Warning(String),
    Refusal(Error),
}

/// One output, as far as it has been written.
#[derive(Default)]
pub(super) struct Document {
    previous: Option<Spacing>,
    /// The header that was written, which is that of the first row.
    header: Option<Header>,
    /// The header of the latest rows, if it is another.
    other_header: Option<Header>,
    has_warned_of_columns: bool,
    book: Option<Book>,
    has_clauses: bool,
}

impl Document {
    pub(super) fn add(
        &mut self,
        out: &mut impl Write,
        part: Part,
        text: &[u8],
        style: &Style,
    ) -> io::Result<Option<Objection>> {
        match part {
            Part::Text => out.write_all(text)?,
            Part::Puzzle(spacing) => {
                let gap =
                    self.previous.replace(spacing).map_or("", |last| last.gap_before(spacing));
                out.write_all(gap.as_bytes())?;
                out.write_all(text)?;
            }
            Part::Header(header) => self.take_header(out, *header)?,
            Part::Rows => return self.add_rows(out, text),
            Part::Whole(whole) => {
                return Ok(self.add_whole(out, &whole, style)?.err().map(Objection::Refusal));
            }
        }
        Ok(None)
    }

    pub(super) fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.book.take().map_or(Ok(()), |book| book.finish(out))
    }

    fn add_whole(
        &mut self,
        out: &mut impl Write,
        (puzzle, label, format): &(Puzzle, String, Format),
        style: &Style,
    ) -> io::Result<Result<(), Error>> {
        if *format != Format::Cnf {
            let new = || Book::new(*format, style.sheets.options(style.symbols.clone()));
            let book = self.book.take().map_or_else(new, Ok).map_err(io::Error::other)?;
            let puzzle = puzzle.clone().with_label(label);
            return self.book.insert(book).add(out, &puzzle);
        }
        if std::mem::replace(&mut self.has_clauses, true) {
            let message =
                "a cnf file holds one puzzle, so this one is left out; convert each on its own";
            return Ok(Err(Error::unsupported(message)));
        }
        cnf::write(out, puzzle.view()).map(Ok)
    }

    fn take_header(&mut self, out: &mut impl Write, header: Header) -> io::Result<()> {
        if let Some(written) = &self.header {
            self.other_header = (*written != header).then_some(header);
            return Ok(());
        }
        let mut text = Vec::new();
        self.header.insert(header).write(&mut text);
        out.write_all(&text)
    }

    /// Puts each cell under the column of its name, if the rows have another header than the table.
    fn add_rows(&mut self, out: &mut impl Write, text: &[u8]) -> io::Result<Option<Objection>> {
        let (Some(header), Some(own)) = (&self.header, &self.other_header) else {
            return out.write_all(text).map(|()| None);
        };
        let source = |column: usize| match &header.names[column] {
            _ if column == header.puzzle_at => Some(own.puzzle_at),
            name => own.names.iter().position(|own| own == name),
        };
        let sources: Vec<_> = (0..header.names.len()).map(source).collect();
        let lost = (0..own.names.len()).filter(|&column| !sources.contains(&Some(column)));
        let lost: Vec<_> = lost.map(|column| String::from_utf8_lossy(&own.names[column])).collect();
        if lost.contains(&"variant".into()) {
            let message = "the first puzzle gave the table no variant column, \
                           so those with a variant are left out";
            return Ok(Some(Objection::Refusal(
                Error::unsupported(message).with_remedy(Remedy::WriteAs("jsonl")),
            )));
        }

        let mut realigned = Vec::with_capacity(text.len());
        for row in csv::ReaderBuilder::new().has_headers(false).from_reader(text).byte_records() {
            let row = row?;
            write_cells(
                &mut realigned,
                &sources
                    .iter()
                    .map(|&at| at.and_then(|at| row.get(at)).unwrap_or(b""))
                    .collect::<Vec<_>>(),
            );
        }
        out.write_all(&realigned)?;
        if lost.is_empty() || std::mem::replace(&mut self.has_warned_of_columns, true) {
            return Ok(None);
        }
        Ok(Some(Objection::Warning(format!(
            "a table has the columns of its first record, so {} is left out; --to jsonl keeps all",
            listed(lost.iter().map(|name| quoted(name)), "and")
        ))))
    }
}
