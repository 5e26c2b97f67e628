//! Output that is laid out on pages: its flags, and the book that takes puzzle after puzzle.

use std::io::{self, Read, Seek, Write};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use tempfile::SpooledTempFile;

use super::advice::with_advice;
use crate::format::draw::{self, Page, Paginator, Paper, Printer, Sheets};
use crate::format::{Alphabet, Format};
use crate::model::PuzzleView;
use crate::search::Searcher;
use crate::support::{Budget, Error, ErrorKind, describe_io};

/// How printed sheets look.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct SheetArgs {
    /// Puzzles on each page [default: 6 up to 6×6, 4 up to 9×9, then 1]
    #[arg(
        long,
        value_name = "N",
        value_parser = clap::value_parser!(u8).range(1..=48),
        help_heading = HELP_HEADING
    )]
    per_page: Option<u8>,

    /// The heading of every page
    #[arg(long, value_name = "TEXT", help_heading = HELP_HEADING)]
    title: Option<String>,

    /// The size of a page: a4, a5, letter, or WxH in mm, such as 152x229 [default: a4]
    #[arg(long, value_name = "SIZE", help_heading = HELP_HEADING)]
    paper: Option<Paper>,

    /// Print the solutions at the back, smaller, with the givens in bold
    #[arg(long, help_heading = HELP_HEADING)]
    answers: bool,
}

const HELP_HEADING: &str = "With --to pdf or html";

impl SheetArgs {
    /// Fails if these flags do not suit the output's format.
    pub(super) fn check(&self, to: Option<Format>) -> Result<()> {
        let Some(format @ (Format::Html | Format::Pdf)) = to else {
            let flags = [
                ("--per-page", self.per_page.is_some()),
                ("--title", self.title.is_some()),
                ("--paper", self.paper.is_some()),
                ("--answers", self.answers),
            ];
            for (flag, is_given) in flags {
                ensure!(!is_given, "{flag} needs --to pdf or --to html");
            }
            return Ok(());
        };
        draw::check_text(format, self.title.as_deref().unwrap_or_default(), "the title")
            .map_err(|error| anyhow!(with_advice(&error)))
    }
}

/// The pages of one output, in `html` or `pdf`.
pub(super) struct Book {
    format: Format,
    sheets: Sheets,
    printer: Box<dyn Printer + Send>,
    pages: Paginator,
    answers: Option<Answers>,
    puzzles: u64,
    /// The latest label that could not be printed. A section's is reported only once.
    refused_label: String,
}

impl Book {
    pub(super) fn new(format: Format, args: &SheetArgs, symbols: Option<&Alphabet>) -> Self {
        let sheets = Sheets {
            title: args.title.clone(),
            per_page: args.per_page.map(usize::from),
            paper: args.paper,
            symbols: symbols.cloned(),
        };
        Self {
            format,
            printer: draw::printer(format, &sheets),
            sheets,
            pages: Paginator::new(format == Format::Pdf),
            answers: args.answers.then(Answers::new),
            puzzles: 0,
            refused_label: String::new(),
        }
    }

    /// Adds a puzzle. The inner error is about that puzzle alone, and the book goes on. The puzzle
    /// is in the book all the same if only its label or its answer is at fault.
    pub(super) fn add(
        &mut self,
        out: &mut impl Write,
        puzzle: PuzzleView<'_>,
        label: &str,
    ) -> io::Result<Result<(), Error>> {
        let symbols = self.sheets.symbols.as_ref();
        if let Err(error) = draw::check_symbols(self.format, symbols, puzzle.shape()) {
            return Ok(Err(error));
        }
        self.puzzles += 1;
        let label_check = draw::check_text(self.format, label, "the label");
        let printed_label = if label_check.is_ok() { label } else { "" };
        if let Some(page) = self.pages.add(self.sheets.puzzle(self.puzzles, printed_label, puzzle))
        {
            self.print(out, &page)?;
        }
        let answer_check = self.add_answer(puzzle)?;
        let (Err(label_error), false) = (label_check, label == self.refused_label) else {
            return Ok(answer_check);
        };
        label.clone_into(&mut self.refused_label);
        Ok(Err(match answer_check {
            Ok(()) => label_error,
            Err(error) => Error::unsupported(format!("{error}; {}", with_advice(&label_error))),
        }))
    }

    /// Writes all that follows the last puzzle.
    pub(super) fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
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
        let figure = self.sheets.answer(self.puzzles, &label, puzzle, &cells);
        if let Some(page) = answers.pages.add(figure) {
            answers.keep(page, self.printer.as_ref())?;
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
    pages: Paginator,
    file: SpooledTempFile,
    /// The length of each page in the file.
    lengths: Vec<usize>,
}

impl Answers {
    const BYTES_IN_MEMORY: usize = 1 << 20;

    fn new() -> Self {
        let file = SpooledTempFile::new(Self::BYTES_IN_MEMORY);
        Self { pages: Paginator::default(), file, lengths: Vec::new() }
    }

    fn keep(&mut self, mut page: Page, printer: &dyn Printer) -> io::Result<()> {
        if self.lengths.is_empty() {
            page.heading = Some("Answers".into());
        }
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
