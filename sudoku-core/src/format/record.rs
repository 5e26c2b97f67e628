//! A batch of puzzles as read: the grids, where each came from, and the errors between them.

use std::ops::Range;

use crate::format::Format;
use crate::model::{Batch, GridView, Shape};
use crate::support::Error;

/// How much goes in one batch.
#[derive(Clone, Copy, Debug)]
pub struct BatchSize {
    cells: usize,
    ends_at_large: bool,
    pub(super) ends_at_pause: bool,
}

impl BatchSize {
    /// As many cells as `count` 9×9 puzzles have.
    pub const fn puzzles(count: usize) -> Self {
        Self { cells: count * 81, ends_at_large: false, ends_at_pause: true }
    }

    /// Also ends a batch at any puzzle above 9×9, for work that may be slow on those.
    pub const fn or_one_large(self) -> Self {
        Self { ends_at_large: true, ..self }
    }

    /// Waits for a whole batch, for input that nobody is waiting on.
    pub const fn despite_pauses(self) -> Self {
        Self { ends_at_pause: false, ..self }
    }
}

/// One puzzle of an input.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    /// The cells.
    pub grid: GridView<'a>,
    /// The text beside or above it; empty if there is none.
    pub label: &'a str,
    /// The line on which it starts.
    pub line: u64,
    /// The format in which it was found.
    pub format: Format,
}

/// One thing found in an input.
#[derive(Clone, Copy, Debug)]
pub enum Item<'a> {
    /// A well-formed puzzle.
    Puzzle(Record<'a>),
    /// A malformed puzzle, or an input that cannot be read.
    Fault(&'a Error),
    /// Something skipped that the user may have meant to be read.
    Warning(&'a Error),
}

#[derive(Debug)]
struct Origin {
    line: u64,
    format: Format,
    label: Range<u32>,
}

#[derive(Debug)]
struct Notice {
    /// The number of puzzles that come before it.
    after: usize,
    is_warning: bool,
    error: Error,
}

/// What a stretch of one input holds.
#[derive(Debug, Default)]
pub struct Records {
    grids: Batch,
    origins: Vec<Origin>,
    labels: String,
    notices: Vec<Notice>,
}

impl Records {
    /// The well-formed puzzles, in the order in which `items` gives them.
    pub fn grids(&self) -> &Batch {
        &self.grids
    }

    /// Everything, in input order.
    pub fn items(&self) -> impl Iterator<Item = Item<'_>> {
        let mut notices = self.notices.iter().peekable();
        let mut next = 0;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if let Some(Notice { is_warning, error, .. }) = notices.next_if(|n| n.after == next)
                {
                    return Some(if *is_warning {
                        Item::Warning(error)
                    } else {
                        Item::Fault(error)
                    });
                }
                let Origin { line, format, ref label } = *self.origins.get(next)?;
                let label = &self.labels[label.start as usize..label.end as usize];
                next += 1;
                Some(Item::Puzzle(Record { grid: self.grids.get(next - 1), label, line, format }))
            },
        )
    }

    #[inline(always)]
    pub(super) fn push(&mut self, Record { grid, label, line, format }: Record<'_>) {
        let start = self.labels.len() as u32;
        if !label.is_empty() {
            self.labels.push_str(label);
        }
        self.origins.push(Origin { line, format, label: start..self.labels.len() as u32 });
        self.grids.push(grid);
    }

    pub(crate) fn push_fault(&mut self, error: Error) {
        self.notices.push(Notice { after: self.origins.len(), is_warning: false, error });
    }

    pub(super) fn push_warning(&mut self, error: Error) {
        self.notices.push(Notice { after: self.origins.len(), is_warning: true, error });
    }

    pub(crate) fn clear(&mut self) {
        self.grids.clear();
        self.origins.clear();
        self.labels.clear();
        self.notices.clear();
    }

    pub(crate) fn len(&self) -> usize {
        self.origins.len() + self.notices.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many more 9×9 puzzles fit. Labels, errors and tiny puzzles take memory too.
    pub(super) fn room(&self, size: BatchSize) -> usize {
        let classic = Shape::CLASSIC.cell_count();
        let used = self.grids.cell_count().max(self.len() * classic).max(self.labels.len());
        size.cells.saturating_sub(used).div_ceil(classic)
    }

    pub(super) fn is_full(&self, size: BatchSize) -> bool {
        let is_large = |grid: GridView<'_>| grid.shape.size() > Shape::CLASSIC.size();
        self.room(size) == 0
            || size.ends_at_large && self.grids.iter().next_back().is_some_and(is_large)
    }
}
