//! The formats by name, and what each can hold.

use std::fmt;

use crate::model::{Puzzle, PuzzleView};

/// A way to write puzzles down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The size, then rows of numbers with 0 for a blank.
    Grid,
    /// The size, a count, then a line of `row column value` for each clue.
    Triples,
    /// All the cells on one line, with `.` for a blank.
    Line,
    /// Rows of symbols, with or without bars and rules; written as `pretty`.
    Block,
    /// A boxed grid for people.
    Pretty,
    /// A spreadsheet of cells.
    Csv,
    /// A nested array.
    Json,
    /// A picture.
    Svg,
    /// Sheets to print.
    Html,
    /// DIMACS clauses for a SAT solver.
    Cnf,
    /// A boxed grid of each cell's candidates.
    Marks,
    /// The candidates of all the cells on one line.
    Sukaku,
    /// A JSON object on each line.
    Jsonl,
    /// CSV with a header, and a puzzle in each row.
    Table,
    /// Pages to print.
    Pdf,
    /// The JSON of f-puzzles, on one line.
    Fpuzzles,
    /// A link that opens the puzzle in SudokuPad.
    Sudokupad,
}

impl Format {
    /// Every format, in the order of the manual.
    pub const ALL: &[Self] = &[
        Self::Grid,
        Self::Triples,
        Self::Line,
        Self::Block,
        Self::Pretty,
        Self::Csv,
        Self::Json,
        Self::Marks,
        Self::Sukaku,
        Self::Jsonl,
        Self::Table,
        Self::Fpuzzles,
        Self::Sudokupad,
        Self::Svg,
        Self::Html,
        Self::Pdf,
        Self::Cnf,
    ];

    /// Its name in the manual and in flags.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Triples => "triples",
            Self::Line => "line",
            Self::Block => "block",
            Self::Pretty => "pretty",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Svg => "svg",
            Self::Html => "html",
            Self::Cnf => "cnf",
            Self::Marks => "marks",
            Self::Sukaku => "sukaku",
            Self::Jsonl => "jsonl",
            Self::Table => "table",
            Self::Pdf => "pdf",
            Self::Fpuzzles => "fpuzzles",
            Self::Sudokupad => "sudokupad",
        }
    }

    /// The format that writes `puzzle` as one word.
    pub(crate) fn of_word(puzzle: &Puzzle) -> Self {
        if puzzle.marks.is_some() { Self::Sukaku } else { Self::Line }
    }

    /// Whether puzzles can be read from it.
    pub fn is_readable(self) -> bool {
        !matches!(self, Self::Svg | Self::Html | Self::Pdf | Self::Cnf)
    }

    /// Whether a puzzle is one of several named fields, to which a tool adds its results.
    #[inline]
    pub fn has_fields(self) -> bool {
        matches!(self, Self::Jsonl | Self::Table)
    }

    /// Whether `puzzle` has pencil marks that say more than its filled cells, and it would drop them.
    #[inline]
    pub fn loses_marks_of(self, puzzle: PuzzleView<'_>) -> bool {
        puzzle.marks.is_some() && !self.holds_marks() && puzzle.marks_restrict_candidates()
    }

    /// Whether it keeps a puzzle's pencil marks.
    fn holds_marks(self) -> bool {
        use Format::{Block, Csv, Grid, Json, Line, Pretty, Triples};
        !matches!(self, Grid | Triples | Line | Block | Pretty | Csv | Json)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
