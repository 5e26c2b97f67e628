//! A puzzle is more than its values: it may have a variant's rules, and pencil marks.

use std::sync::Arc;

use itertools::Itertools;

use super::clue::ClueView;
use super::grid::{Grid, GridView};
use super::marks::Marks;
use super::shape::Shape;
use super::topology::Topology;
use super::variant::Variant;
use crate::support::{Error, listed, one_line};

/// A [`Grid`] with its variant's rules, its pencil marks and its label.
///
/// Rules and marks are written as in a file, so any that the tools read can be parsed.
///
/// ```
/// use sudoku_core::Puzzle;
///
/// let puzzle: Puzzle = "@diagonal 1..............1\tfirst try".parse()?;
/// assert_eq!(puzzle.label(), "first try");
/// assert_eq!(puzzle.candidates(1, 1), [2, 3, 4]);
/// let clash = puzzle.clashes().next().unwrap();
/// assert_eq!(clash.to_string(), "the main diagonal has 1 at r1c1 and r4c4");
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    /// The filled cells.
    pub(crate) grid: Grid,
    /// The rules, if the puzzle states any.
    pub(crate) variant: Option<Variant>,
    /// The pencil marks, if it has any.
    pub(crate) marks: Option<Marks>,
    /// One line of text.
    pub(crate) label: String,
}

impl Puzzle {
    /// An ordinary puzzle.
    pub(crate) fn bare(grid: Grid) -> Self {
        Self { grid, variant: None, marks: None, label: String::new() }
    }

    /// The filled cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The text that stood beside it or above it; empty if there was none.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The same puzzle with another label. Line ends in it become spaces.
    #[must_use]
    pub fn with_label(self, label: &str) -> Self {
        Self { label: one_line(label), ..self }
    }

    pub(crate) fn set_cells(&mut self, cells: &[u16]) {
        self.grid.cells.copy_from_slice(cells);
    }

    pub(crate) fn set_marks(&mut self, marks: Option<Marks>) {
        self.marks = marks;
    }

    /// A borrowed copy.
    pub fn view(&self) -> PuzzleView<'_> {
        PuzzleView {
            grid: self.grid.view(),
            variant: self.variant.as_ref(),
            marks: self.marks.as_ref(),
        }
    }
}

impl From<Grid> for Puzzle {
    fn from(grid: Grid) -> Self {
        Self::bare(grid)
    }
}

impl From<PuzzleView<'_>> for Puzzle {
    fn from(view: PuzzleView<'_>) -> Self {
        view.to_puzzle()
    }
}

impl<'a> From<&'a Puzzle> for PuzzleView<'a> {
    fn from(puzzle: &'a Puzzle) -> Self {
        puzzle.view()
    }
}

/// A borrowed [`Puzzle`], without its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleView<'a> {
    /// The filled cells.
    pub(crate) grid: GridView<'a>,
    /// The rules, if the puzzle states any.
    pub(crate) variant: Option<&'a Variant>,
    /// The pencil marks, if it has any.
    pub(crate) marks: Option<&'a Marks>,
}

impl<'a> PuzzleView<'a> {
    /// The ordinary puzzle that has these cells.
    #[inline]
    pub(crate) fn bare(grid: GridView<'a>) -> Self {
        Self { grid, variant: None, marks: None }
    }

    /// The ordinary puzzle that `grid` is on its own.
    pub fn of(grid: &'a Grid) -> Self {
        Self::bare(grid.view())
    }

    /// The dimensions.
    #[inline]
    pub fn shape(self) -> Shape {
        self.grid.shape
    }

    /// The values in row-major order, with 0 for a blank.
    #[inline]
    pub fn cells(self) -> &'a [u16] {
        self.grid.cells
    }

    /// The number of blank cells.
    #[inline]
    pub fn blanks(self) -> usize {
        self.grid.blanks()
    }

    /// The number of filled cells.
    #[inline]
    pub fn filled(self) -> usize {
        self.grid.clues()
    }

    /// The variant, unless its rules are the ordinary ones.
    #[inline]
    pub(crate) fn unusual_rules(self) -> Option<&'a Variant> {
        self.variant.filter(|variant| !variant.is_ordinary())
    }

    /// Whether it is a 9×9 with the ordinary rules. It may have marks.
    #[inline]
    pub fn is_classic(self) -> bool {
        self.shape() == Shape::CLASSIC && self.unusual_rules().is_none()
    }

    /// The puzzle for code that knows only rows, columns and boxes, if that is all it has.
    #[inline]
    pub(crate) fn ordinary(self) -> Option<Ordinary<'a>> {
        (self.marks.is_none() && self.unusual_rules().is_none()).then_some(Ordinary(self.grid))
    }

    /// The same, or the error that says what `task` cannot honour.
    pub(crate) fn ordinary_for(self, task: &str) -> Result<Ordinary<'a>, Error> {
        self.ordinary().ok_or_else(|| {
            let obstacle = match self.unusual_rules() {
                Some(variant) => format!("{} rules", listed(variant.names(), "and")),
                None => "pencil marks".to_owned(),
            };
            Error::unsupported(format!("{task} cannot honour {obstacle}"))
        })
    }

    /// The clues of its variant.
    pub(crate) fn clues(self) -> impl Iterator<Item = ClueView<'a>> + Clone {
        self.variant.into_iter().flat_map(move |variant| variant.clues_on(self.shape()))
    }

    /// Whether its rules only make cells differ.
    pub(crate) fn only_differs(self) -> bool {
        self.variant.is_none_or(Variant::only_differs)
    }

    /// The houses, peers and cages.
    pub(crate) fn topology(self) -> Arc<Topology> {
        Topology::of(self.shape(), self.unusual_rules())
    }

    /// The same rules and marks with other cells, such as those of a solution. They must be as
    /// many, and in range.
    #[inline]
    pub fn with_cells(self, cells: &'a [u16]) -> Self {
        Self { grid: self.grid.with_cells(cells), ..self }
    }

    /// The same cells and rules, without marks.
    #[inline]
    pub fn without_marks(self) -> Self {
        Self { marks: None, ..self }
    }

    /// For each cell, as a mask: its value, or else those that its marks and filled peers leave.
    /// The board must be small enough to have marks.
    pub(crate) fn open_values(self) -> Vec<u64> {
        let bits = self.grid.cells.iter().map(|&value| 1_u64 << value >> 1).collect_vec();
        let mut open = self.topology().among_peers(&bits);
        let every_value = self.shape().every_value();
        for (cell, (open, bit)) in open.iter_mut().zip(bits).enumerate() {
            let marked = self.marks.map_or(every_value, |marks| marks.masks()[cell]);
            *open = if bit == 0 { marked & !*open } else { bit };
        }
        open
    }

    /// Whether the marks rule out something that the filled cells do not.
    pub(crate) fn marks_restrict_candidates(self) -> bool {
        self.marks.is_some_and(|marks| {
            let open = self.without_marks().open_values();
            let cells = self.grid.cells.iter().zip(open).zip(marks.masks());
            cells.fold(false, |any, ((&value, open), mask)| {
                any | ((value == 0) & (open & !mask != 0))
            })
        })
    }

    /// The same, without marks that only repeat what the filled cells say.
    pub(crate) fn without_redundant_marks(self) -> Self {
        if self.marks_restrict_candidates() { self } else { self.without_marks() }
    }

    /// An owned copy.
    pub fn to_puzzle(self) -> Puzzle {
        Puzzle {
            grid: self.grid.to_grid(),
            variant: self.variant.cloned(),
            marks: self.marks.cloned(),
            label: String::new(),
        }
    }
}

/// A puzzle that is known to have no marks, and no rules but rows, columns and boxes.
///
/// Code that would go wrong on any other takes this, so forgetting a variant does not compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ordinary<'a>(GridView<'a>);

impl<'a> Ordinary<'a> {
    /// The ordinary puzzle that `grid` is on its own.
    pub(crate) fn of(grid: &'a Grid) -> Self {
        Self(grid.view())
    }

    /// The cells, which are all there is to it.
    #[inline]
    pub(crate) fn grid(self) -> GridView<'a> {
        self.0
    }
}
