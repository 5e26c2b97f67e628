//! The defaults of a rule, and short ways to say what many rules say.

use crate::model::{
    ClueView, Colour, Decoration, Figure, Frame, Layout, Prefix, Rule, Step, Stroke,
};

/// A line of two or more cells without a number. A rule gives its own word, noun and functions.
pub(super) const LINE: Rule = Rule {
    word: "",
    genre: None,
    noun: "",
    prefix: Prefix::None,
    layout: Layout::Line(2),
    is_directed: false,
    only_differs: false,
    check: |_| Ok(()),
    statement: |_| String::new(),
    holds: |_, _| false,
    lower: |_, _| {},
    decorate: |_| Vec::new(),
};

/// A rule for the whole board.
pub(super) const BOARD: Rule = Rule { layout: Layout::Board, ..LINE };

/// A number outside a row or a column.
pub(super) const OUTSIDE: Rule =
    Rule { prefix: Prefix::Number, layout: Layout::RowOrColumn, is_directed: true, ..LINE };

/// Whether no value stands twice.
pub(super) fn all_differ(mut values: impl Iterator<Item = u32>) -> bool {
    values
        .try_fold(0_u32, |seen, value| (seen >> value & 1 == 0).then_some(seen | 1 << value))
        .is_some()
}

/// The sum of some cells of a grid.
pub(super) fn sum_of(cells: &[usize], grid: &[u16]) -> u32 {
    cells.iter().map(|&cell| u32::from(grid[cell])).sum()
}

/// Whether the values of each of `pairs` are allowed.
pub(super) fn pairs_hold(
    pairs: impl IntoIterator<Item = [usize; 2]>,
    grid: &[u16],
    allows: impl Fn(u32, u32) -> bool,
) -> bool {
    pairs.into_iter().all(|[a, b]| allows(grid[a].into(), grid[b].into()))
}

impl<'a> ClueView<'a> {
    /// Each of its cells with the next.
    pub(super) fn links(self) -> impl Iterator<Item = [usize; 2]> + 'a {
        self.clue.cells.windows(2).map(|pair| [pair[0], pair[1]])
    }

    /// Its first and its last cell, and those between them.
    pub(super) fn ends_and_inner(self) -> ([usize; 2], &'a [usize]) {
        let (cells, last) = (&self.clue.cells, self.cells.len() - 1);
        ([cells[0], cells[last]], &cells[1..last])
    }

    /// The size of the board and the number of its cells, as an automaton takes them.
    pub(super) fn dimensions(self) -> (u32, usize) {
        (self.size(), self.cells.len())
    }

    pub(super) fn line(self, colour: Colour, stroke: Stroke, tag: impl Into<String>) -> Decoration {
        Decoration::Line { cells: self.cells.to_vec(), colour, stroke, tag: tag.into() }
    }

    /// Its line, with a figure on both ends.
    pub(super) fn with_ends(self, line: Decoration, figure: Figure) -> Vec<Decoration> {
        let [first, last] = self.ends_and_inner().0.map(|cell| Decoration::Figure { cell, figure });
        vec![line, first, last]
    }

    /// Its number, outside its first cell.
    pub(super) fn outside(self, frame: Frame) -> Vec<Decoration> {
        let (cell, step) = (self.cells[0], self.first_step());
        vec![Decoration::Outside { cell, step, number: self.number(), frame }]
    }

    /// From its first cell to its second. A lone corner is crossed from above or below.
    pub(crate) fn first_step(self) -> Step {
        match self.cells[..] {
            [first, second, ..] => self.shape.step_between(first, second),
            _ => {
                let (row, column) = self.shape.row_and_column(self.cells[0]);
                (if row == 0 { 1 } else { -1 }, if column == 0 { -1 } else { 1 })
            }
        }
    }

    /// Its number as text, unless that is the one that goes without saying.
    pub(super) fn unusual_number(self) -> String {
        match self.rule.prefix {
            Prefix::NumberOr(usual) if usual(self.size()) != self.number() => {
                self.number().to_string()
            }
            _ => String::new(),
        }
    }
}
