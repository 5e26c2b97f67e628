//! A *rule* is a kind of clue, such as the thermometer. A *clue* is one use of it on a board.
//!
//! The rules themselves are in `rules`.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use smallvec::SmallVec;

use super::boxes::Boxes;
use super::decoration::Decoration;
use super::lowering::Lowering;
use super::shape::Shape;

/// The largest board that can have a variant.
pub(crate) const MAX_VARIANT_SIZE: usize = 25;
/// The largest board for the rules that go beyond houses, cages and cells that differ.
pub(crate) const MAX_CONSTRAINT_SIZE: usize = 16;
/// The most clues that a puzzle can have: enough for each cell of the largest board, and more.
pub(crate) const MAX_CLUES: usize = 1024;

/// All that is known of one kind of clue.
pub(crate) struct Rule {
    /// Its word, without the `@`.
    pub(crate) word: &'static str,
    /// What people call a puzzle that has it, if that is not its word.
    pub(crate) genre: Option<&'static str>,
    /// What people call one clue.
    pub(crate) noun: &'static str,
    pub(crate) prefix: Prefix,
    pub(crate) layout: Layout,
    /// Whether its cells mean something else in reverse.
    pub(crate) is_directed: bool,
    /// Whether a clue without a number only makes cells differ.
    pub(crate) only_differs: bool,
    /// Says what is wrong with a clue that has the right prefix and layout.
    pub(crate) check: fn(ClueView<'_>) -> Result<(), String>,
    /// The rule in one sentence, which names no cell.
    pub(crate) statement: fn(ClueView<'_>) -> String,
    /// Whether the values of a full grid obey the clue. It is the definition of the rule.
    pub(crate) holds: fn(ClueView<'_>, &[u16]) -> bool,
    /// Adds constraints that a grid with valid houses meets exactly if the clue holds.
    pub(crate) lower: fn(ClueView<'_>, &mut Lowering),
    pub(crate) decorate: fn(ClueView<'_>) -> Vec<Decoration>,
}

/// What stands before the colon of a word.
#[derive(Clone, Copy)]
pub(crate) enum Prefix {
    /// There is no colon.
    None,
    Number,
    /// A number, or nothing. The colon stays.
    NumberOrNothing,
    /// A number that may be left out with its colon. It is then this function of the size.
    NumberOr(fn(u32) -> u32),
    /// One to four values.
    Values,
    /// A list of cells: the clue's head.
    Cells,
}

/// The cells that a word names after its colon.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// The word has no value, and concerns the whole board.
    Board,
    /// Cells in any order, to each of which the rule applies on its own.
    Each,
    /// Cells in any order.
    Set,
    Pair,
    /// At least this many cells in order.
    Line(usize),
    /// Two or more cells in order. The last may be an earlier one again, which closes a loop.
    LineOrLoop,
    /// The first two cells of a row or a column, from either end.
    RowOrColumn,
    /// The first two cells of a diagonal, or a corner alone.
    Diagonal,
    /// The top left cell of a 2×2.
    Square,
}

impl Rule {
    /// What people call a puzzle that has it.
    pub(crate) fn name(&self) -> &'static str {
        self.genre.unwrap_or(self.word)
    }

    /// The largest board that can have it.
    pub(crate) fn max_size(&self) -> usize {
        if self.only_differs { MAX_VARIANT_SIZE } else { MAX_CONSTRAINT_SIZE }
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.word.hash(state);
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word)
    }
}

/// One word of a variant. Short lists are inline, since a stream may have millions of cages.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Clue {
    pub(crate) rule: &'static Rule,
    /// The numbers before its colon. They may be impossible.
    pub(crate) numbers: SmallVec<[u32; 4]>,
    /// How many of its cells stand before the colon.
    pub(crate) head: usize,
    /// All its cells, also those of a row, a diagonal or a square that the word leaves out.
    pub(crate) cells: SmallVec<[usize; 5]>,
}

impl Clue {
    /// A clue without a head.
    pub(crate) fn new(rule: &'static Rule, number: Option<u32>, cells: &[usize]) -> Self {
        Self { rule, numbers: number.into_iter().collect(), head: 0, cells: cells.into() }
    }

    pub(crate) fn only_differs(&self) -> bool {
        self.rule.only_differs && self.numbers.is_empty()
    }

    /// The values of its cells in a grid.
    pub(crate) fn values(&self, grid: &[u16]) -> SmallVec<[u32; 16]> {
        self.cells.iter().map(|&cell| grid[cell].into()).collect()
    }
}

/// A clue on its board.
#[derive(Clone, Copy)]
pub(crate) struct ClueView<'a> {
    pub(crate) clue: &'a Clue,
    pub(crate) shape: Shape,
    pub(crate) boxes: &'a Boxes,
    /// Every clue of the board.
    pub(crate) all: &'a [Clue],
}

impl Deref for ClueView<'_> {
    type Target = Clue;

    fn deref(&self) -> &Clue {
        self.clue
    }
}

impl ClueView<'_> {
    /// The greatest value of the board.
    pub(crate) fn size(self) -> u32 {
        self.shape.size() as u32
    }

    /// Its number, or the one that its rule assumes. It is 0 if there is neither.
    pub(crate) fn number(self) -> u32 {
        match (self.numbers.first(), self.rule.prefix) {
            (Some(&number), _) => number,
            (None, Prefix::NumberOr(usual)) => usual(self.size()),
            (None, _) => 0,
        }
    }

    /// How a sentence refers to it, such as "the thermometer at r1c1".
    pub(crate) fn name(self) -> String {
        let Rule { word, noun, prefix, layout, .. } = self.rule;
        let place = || self.shape.cell_name(self.cells[0]);
        match (layout, prefix) {
            (Layout::Board | Layout::Each, _) => format!("the {word} rule"),
            (_, Prefix::Number) => format!("the {noun} {} at {}", self.number(), place()),
            _ => format!("the {noun} at {}", place()),
        }
    }

    /// Its rule in one sentence, which names no cell.
    pub(crate) fn statement(self) -> String {
        (self.rule.statement)(self)
    }

    /// Whether the values of a full grid obey it.
    pub(crate) fn holds(self, grid: &[u16]) -> bool {
        (self.rule.holds)(self, grid)
    }

    /// The parts of its picture.
    pub(crate) fn decorations(self) -> Vec<Decoration> {
        (self.rule.decorate)(self)
    }
}
