//! What the framer is given, and what it gives.

use crate::format::boards::Run;
use crate::format::detect::LineFormat;
use crate::format::numbered::Numbered;
use crate::format::table::Table;
use crate::support::{Error, Position};

/// One stretch of an input. Those of rows leave their cells in the scanner.
pub(crate) enum Frame {
    /// An empty line, a comment, or punctuation between puzzles.
    Gap,
    Rule,
    Prose,
    /// Text that is marked as a title.
    Title,
    Binary,
    /// A line that starts with the words of a variant.
    Words,
    /// Lines that list cells.
    CellLists,
    /// A section of an `.sdk` file: the heading of its puzzle, or the whole of another.
    Section {
        is_puzzle: bool,
    },
    OneLine(&'static LineFormat),
    /// The nine lines of a wrapped sukaku.
    WrappedSukaku,
    Rows(Run),
    /// The rows of a research instance, in which -1 is a blank.
    ResearchRows(Run),
    /// One row with all the cells of a board of this size, and perhaps the size before them.
    Flat {
        run: Run,
        size: usize,
    },
    SingleCell {
        size: Numbered,
        value: usize,
    },
    Triples {
        size: Numbered,
        count: Numbered,
    },
    /// An array, or a string in a list.
    Array,
    Object,
    /// The bracket that opens a list of puzzles or records.
    ListStart,
    ListEnd,
    TableHeader(Table),
    /// The first row of a table that has no header.
    FirstRow(Table),
    TableRow,
    /// Something that is wrong as a whole, such as an array that is never closed.
    Broken(Error),
}

/// What the text so far means for the next frame.
#[derive(Default)]
pub(crate) struct Context {
    pub(crate) place: Place,
    pub(crate) past: Past,
}

/// What the next frame is inside of.
#[derive(Default)]
pub(crate) enum Place {
    #[default]
    Open,
    Table {
        table: Table,
        is_after_gap: bool,
    },
    List {
        start: Position,
        /// The last item was broken, and has had its message.
        is_broken: bool,
    },
}

/// What came just before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Past {
    /// Whether there has been a puzzle, sound or not.
    pub(crate) has_puzzles: bool,
    /// Whether the last line was the last row of a board.
    pub(crate) is_run_on: bool,
    /// Whether the last puzzle was rows with neither a size line nor a title.
    pub(crate) was_untitled: bool,
    /// Whether the last puzzle stood under `[Puzzle]`.
    pub(crate) is_in_sdk: bool,
    pub(crate) note: Note,
}

/// Course files keep remarks and the answer in a *note*: prose after a grid with a size line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Note {
    #[default]
    Impossible,
    Possible,
    Open {
        has_warned: bool,
    },
}
