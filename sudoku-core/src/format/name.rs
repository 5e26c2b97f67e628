//! The formats by name, and what each can hold.

use strum::{Display, IntoStaticStr, VariantArray};

use crate::model::{Puzzle, PuzzleView};

/// A way to write puzzles down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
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
    /// A boxed grid of each cell's candidates.
    Marks,
    /// The candidates of all the cells on one line.
    Sukaku,
    /// A JSON object on each line.
    Jsonl,
    /// CSV with a header, and a puzzle in each row.
    Table,
    /// The JSON of f-puzzles, on one line.
    Fpuzzles,
    /// A link that opens the puzzle in SudokuPad.
    Sudokupad,
    /// A picture.
    Svg,
    /// Sheets to print.
    Html,
    /// Pages to print.
    Pdf,
    /// DIMACS clauses for a SAT solver.
    Cnf,
}

impl Format {
    /// Every format, in the order of the manual.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Its name in the manual and in flags.
    pub fn name(self) -> &'static str {
        self.into()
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
        use Format::{Block, Csv, Grid, Json, Line, Pretty, Triples};
        puzzle.marks.is_some()
            && matches!(self, Grid | Triples | Line | Block | Pretty | Csv | Json)
            && puzzle.marks_restrict_candidates()
    }
}
