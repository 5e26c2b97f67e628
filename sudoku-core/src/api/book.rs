//! Puzzles on numbered pages, with their answers at the back.

use std::io::{self, Read, Seek, Write};
use std::time::Duration;

use tempfile::SpooledTempFile;

use crate::draw::{self, Font, Layout, Length, Medium, Page, Paginator, Paper, Printer, Sheets};
use crate::format::{Alphabet, Format};
use crate::model::{Puzzle, PuzzleView};
use crate::search::Searcher;
use crate::support::{Budget, Error, ErrorKind, describe_io, one_line};

/// How a [`Book`] looks.
#[derive(Clone, Debug, Default)]
pub struct BookOptions {
    /// The heading of every page.
    pub title: Option<String>,
    /// From 1 to 48 puzzles on a page; by default, as many as stay legible.
    pub per_page: Option<usize>,
    /// By default, `pdf` is on A4, and `html` fits both A4 and Letter.
    pub paper: Option<Paper>,
    /// How much wider the inner margin of each page is. The first page is a right-hand one.
    pub gutter: Option<Length>,
    /// The bytes of a TrueType or OpenType file, for `pdf`. By default, DejaVu Sans Condensed.
    pub font: Option<Vec<u8>>,
    /// The heading of the solutions at the back. Without one, they are left out.
    pub answers: Option<String>,
    /// The symbols of the values, on boards that have as many.
    pub symbols: Option<Alphabet>,
}

/// Writes puzzles on numbered pages, as `pdf` or `html`. Each page is written once it is full, so
/// every call must be given the same output.
///
/// ```
/// use sudoku_core::{Book, BookOptions, Format};
///
/// let options = BookOptions { answers: Some("Answers".into()), ..BookOptions::default() };
/// let (mut book, mut file) = (Book::new(Format::Pdf, options)?, Vec::new());
/// book.add(&mut file, &"12.....2.34.4...".parse()?)??;
/// book.finish(&mut file)?;
/// assert!(file.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Book {
    format: Format,
    layout: Layout,
    printer: Box<dyn Printer + Send>,
    pages: Paginator,
    answers: Option<Answers>,
    puzzles: u64,
    /// The latest label that could not be printed. A section's is reported only once.
    refused_label: String,
}

impl Book {
    /// An empty book.
    ///
    /// # Errors
    /// If the format has no pages, or cannot honour the options.
    pub fn new(format: Format, options: BookOptions) -> Result<Self, Error> {
        let BookOptions { title, per_page, paper, gutter, font, answers, symbols } = options;
        let medium = match format {
            Format::Pdf => Medium::Pdf,
            Format::Html if font.is_none() => Medium::Html,
            Format::Html => return Err(Error::unsupported("only pdf takes a font")),
            _ => return Err(Error::unsupported(format!("{format} has no pages"))),
        };
        let layout = Layout::new(Sheets {
            medium,
            title: title.as_deref().map(one_line),
            per_page,
            paper,
            gutter: gutter.unwrap_or_default(),
            font: font.map_or_else(|| Ok(Font::default()), |file| Font::new(file.into()))?,
            symbols: symbols.map(|symbols| symbols.chars().to_vec()).unwrap_or_default(),
        })?;
        layout
            .sheets
            .check(answers.as_deref().unwrap_or_default(), "the heading of the answers")?;
        Ok(Self {
            format,
            printer: draw::printer(&layout)?,
            layout,
            pages: Paginator::new(true),
            answers: answers.map(Answers::new),
            puzzles: 0,
            refused_label: String::new(),
        })
    }

    /// Adds a puzzle. Neighbours that share a label are a section, with that as its heading.
    ///
    /// # Errors
    /// The outer error is the output's. The inner one is about this puzzle alone, and the book goes
    /// on. The puzzle is printed all the same if only its label or its answer is at fault.
    pub fn add(&mut self, out: &mut impl Write, puzzle: &Puzzle) -> io::Result<Result<(), Error>> {
        let (label, puzzle) = (puzzle.label(), puzzle.view());
        let label_check = self.layout.sheets.check(label, "the label");
        let printed_label = if label_check.is_ok() { label } else { "" };
        let figure = self
            .format
            .check_size(puzzle.shape())
            .and_then(|()| self.layout.puzzle(self.puzzles + 1, printed_label, puzzle));
        let figure = match figure {
            Ok(figure) => figure,
            Err(error) => return Ok(Err(error)),
        };
        self.puzzles += 1;
        if let Some(page) = self.pages.add(figure) {
            self.print(out, &page)?;
        }
        let answer_check = self.add_answer(puzzle)?;
        let (Err(label_error), false) = (label_check, label == self.refused_label) else {
            return Ok(answer_check);
        };
        label.clone_into(&mut self.refused_label);
        Ok(Err(match answer_check {
            Ok(()) => label_error,
            Err(error) => label_error.within(&error.to_string()),
        }))
    }

    /// Writes all that follows the last puzzle. Without a puzzle, nothing is written.
    pub fn finish(mut self, out: &mut impl Write) -> io::Result<()> {
        if let Some(page) = self.pages.finish() {
            self.print(out, &page)?;
        }
        if let Some(answers) = self.answers.take() {
            answers.print(out, self.printer.as_mut())?;
        }
        self.printer.finish(out)
    }

    fn print(&mut self, out: &mut impl Write, page: &Page) -> io::Result<()> {
        let page = self.printer.compose(page);
        self.printer.print(out, &page)
    }

    fn add_answer(&mut self, puzzle: PuzzleView<'_>) -> io::Result<Result<(), Error>> {
        let Some(answers) = &mut self.answers else { return Ok(Ok(())) };
        let (cells, flaw) = solve(puzzle);
        let label = flaw.as_ref().map(Error::to_string).unwrap_or_default();
        let figure = self.layout.answer(self.puzzles, &label, puzzle, &cells);
        if let Some(page) = answers.pages.add(figure) {
            answers.keep(page, self.printer.as_mut())?;
        }
        Ok(flaw.map_or(Ok(()), Err))
    }
}

/// A solution, or else the givens; and what is wrong, unless it is the only solution.
fn solve(puzzle: PuzzleView<'_>) -> (Vec<u16>, Option<Error>) {
    const TIME_LIMIT: Duration = Duration::from_secs(60);
    let mut cells = puzzle.grid.cells.to_vec();
    let solver = Searcher::auto(Budget::timeout(TIME_LIMIT));
    let (tally, _) = solver.search(puzzle, 2, None, &mut |found| cells.copy_from_slice(found));
    let (kind, flaw) = match (tally.solutions, tally.gave_up) {
        (1, None) => return (cells, None),
        (0, None) => (ErrorKind::Unsolvable, "no solution"),
        (0, Some(_)) => (ErrorKind::GaveUp, "no solution found in a minute"),
        (1, Some(_)) => (ErrorKind::GaveUp, "not proven unique in a minute"),
        _ => (ErrorKind::Ambiguous, "more than one solution"),
    };
    (cells, Some(Error::new(kind, flaw)))
}

/// The pages at the back of a book. They wait in a temporary file, so that memory stays bounded.
struct Answers {
    /// Until the first page has taken it.
    heading: Option<String>,
    pages: Paginator,
    file: SpooledTempFile,
    /// The length of each page in the file.
    lengths: Vec<usize>,
}

impl Answers {
    const BYTES_IN_MEMORY: usize = 1 << 20;

    fn new(heading: String) -> Self {
        let file = SpooledTempFile::new(Self::BYTES_IN_MEMORY);
        Self { heading: Some(heading), pages: Paginator::default(), file, lengths: Vec::new() }
    }

    fn keep(&mut self, mut page: Page, printer: &mut dyn Printer) -> io::Result<()> {
        page.heading = self.heading.take().filter(|heading| !heading.is_empty());
        let page = printer.compose(&page);
        self.lengths.push(page.len());
        self.file.write_all(&page).map_err(|error| {
            io::Error::other(format!("the answers need a temporary file: {}", describe_io(&error)))
        })
    }

    fn print(mut self, out: &mut impl Write, printer: &mut dyn Printer) -> io::Result<()> {
        if let Some(page) = self.pages.finish() {
            self.keep(page, printer)?;
        }
        self.file.rewind()?;
        for length in self.lengths {
            let mut page = vec![0; length];
            self.file.read_exact(&mut page)?;
            printer.print(out, &page)?;
        }
        Ok(())
    }
}
