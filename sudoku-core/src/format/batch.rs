//! A batch of puzzles as read: the puzzles, where each came from, and the errors between them.

use std::ops::Range;

use super::name::Format;
use super::record::fields::Fields;
use crate::model::{Batch, PuzzleView, Shape};
use crate::support::{Error, unicode};

/// How much goes in one batch.
#[derive(Clone, Copy, Debug)]
pub struct BatchSize {
    cells: usize,
    ends_at_large: bool,
    pub(crate) ends_at_pause: bool,
}

impl BatchSize {
    /// As many cells as `count` 9×9 puzzles have.
    pub const fn puzzles(count: usize) -> Self {
        Self { cells: count * 81, ends_at_large: false, ends_at_pause: true }
    }

    /// Ends a batch early if it has large boards, variants or marks, for work that may be slow.
    pub const fn or_one_large(self) -> Self {
        Self { ends_at_large: true, ..self }
    }

    /// Waits for a whole batch, for input that nobody is waiting on.
    pub const fn wait_until_full(self) -> Self {
        Self { ends_at_pause: false, ..self }
    }
}

/// One puzzle of an input.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Record<'a> {
    /// The cells, rules and marks.
    pub puzzle: PuzzleView<'a>,
    /// The text beside or above it; empty if there is none. It need not be UTF-8.
    pub label: &'a [u8],
    /// The line on which it starts.
    pub line: u64,
    /// The format in which it was found, or the nearest one that can be written.
    pub format: Format,
    /// The fields of the object or the table's row that held it.
    pub fields: Option<&'a Fields>,
}

impl<'a> Record<'a> {
    /// A puzzle with nothing beside it.
    #[inline]
    pub fn of(puzzle: PuzzleView<'a>, format: Format) -> Self {
        Self { puzzle, label: b"", line: 0, format, fields: None }
    }

    /// The same with a label, which must be one line.
    pub fn labelled(self, label: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self { label: label.as_ref(), ..self }
    }

    /// The same with another puzzle, such as its solution. Its fields stay as they are.
    #[inline]
    #[must_use]
    pub fn with_puzzle(self, puzzle: PuzzleView<'a>) -> Self {
        Self { puzzle, ..self }
    }

    /// The same, said to be from this line.
    #[inline]
    #[must_use]
    pub fn on_line(self, line: u64) -> Self {
        Self { line, ..self }
    }

    /// The same with other fields.
    #[must_use]
    pub fn with_fields(self, fields: &'a Fields) -> Self {
        Self { fields: Some(fields), ..self }
    }

    /// Its label, for an output that must be Unicode.
    ///
    /// # Errors
    /// If it is not UTF-8.
    pub fn label_text(self) -> Result<&'a str, Error> {
        unicode(self.label)
    }

    /// The field at `path`, where `a.b` reaches inside: its text if it is a string, and otherwise
    /// its JSON. A field that is `null` counts as absent.
    pub fn field(self, path: &str) -> Option<Vec<u8>> {
        let (_, value) = self.fields?.find(path).filter(|(_, value)| !value.is_null())?;
        Some(value.text().into_owned())
    }

    /// The format to write it in: `to`, or else its own, unless that would lose its marks.
    #[inline]
    pub fn output_format(self, to: Option<Format>) -> Format {
        match (to, self.format) {
            (Some(format), _) => format,
            (None, own) if !own.loses_marks_of(self.puzzle) => own,
            (None, Format::Line) => Format::Sukaku,
            (None, _) => Format::Marks,
        }
    }
}

/// One thing found in an input.
#[derive(Clone, Copy, Debug)]
pub enum Item<'a> {
    /// A well-formed puzzle.
    Puzzle(Record<'a>),
    /// A malformed puzzle, or an input that cannot be read, and the fields of its record.
    Fault(&'a Error, Option<&'a Fields>),
    /// Something skipped that the user may have meant to be read.
    Warning(&'a Error),
}

#[derive(Debug)]
struct Origin {
    line: u64,
    format: Format,
    label: Range<u32>,
    /// An index into the batch's fields, or else one beyond any.
    fields: u32,
}

#[derive(Debug)]
struct Notice {
    /// The number of puzzles that come before it.
    after: usize,
    is_warning: bool,
    error: Error,
    fields: Option<Fields>,
}

impl Notice {
    fn item(&self) -> Item<'_> {
        match self.is_warning {
            true => Item::Warning(&self.error),
            false => Item::Fault(&self.error, self.fields.as_ref()),
        }
    }
}

/// What a stretch of one input holds.
#[derive(Debug, Default)]
pub struct Records {
    puzzles: Batch,
    origins: Vec<Origin>,
    labels: Vec<u8>,
    fields: Vec<Fields>,
    field_bytes: usize,
    notices: Vec<Notice>,
}

impl Records {
    /// The well-formed puzzles, in the order in which `items` gives them.
    pub fn puzzles(&self) -> &Batch {
        &self.puzzles
    }

    /// The same, with their labels and places.
    pub fn iter(&self) -> impl Iterator<Item = Record<'_>> {
        (0..self.origins.len()).map(|index| self.get(index))
    }

    /// Whether any of them came as an object or a row of a table.
    pub fn has_fields(&self) -> bool {
        self.field_bytes > 0
    }

    /// Everything, in input order.
    pub fn items(&self) -> impl Iterator<Item = Item<'_>> {
        let (mut notices, mut puzzles) = (self.notices.iter().peekable(), 0..self.origins.len());
        std::iter::from_fn(
            #[inline(always)]
            move || match notices.next_if(|it| it.after == puzzles.start) {
                Some(notice) => Some(notice.item()),
                None => Some(Item::Puzzle(self.get(puzzles.next()?))),
            },
        )
    }

    /// The same as a loop, which is quicker: it does not look for a message after each puzzle.
    #[inline(always)]
    pub fn for_each_item<'a>(&'a self, mut visit: impl FnMut(Item<'a>)) {
        let mut start = 0;
        for notice in self.notices.iter().map(Some).chain([None]) {
            let end = notice.map_or(self.origins.len(), |notice| notice.after);
            for index in std::mem::replace(&mut start, end)..end {
                visit(Item::Puzzle(self.get(index)));
            }
            if let Some(notice) = notice {
                visit(notice.item());
            }
        }
    }

    /// One of the well-formed puzzles.
    #[inline(always)]
    fn get(&self, index: usize) -> Record<'_> {
        let Origin { line, format, ref label, fields } = self.origins[index];
        let label = label.start as usize..label.end as usize;
        let label = if label.is_empty() { &[][..] } else { &self.labels[label] };
        let fields = self.fields.get(fields as usize);
        Record { puzzle: self.puzzles.get(index), label, line, format, fields }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, record: Record<'_>, fields: Option<Fields>) {
        let (Record { puzzle, label, line, format, .. }, start) =
            (record, self.labels.len() as u32);
        if !label.is_empty() {
            self.labels.extend_from_slice(label);
        }
        let fields = fields.map_or(u32::MAX, |fields| {
            self.field_bytes += fields.byte_count();
            self.fields.push(fields);
            self.fields.len() as u32 - 1
        });
        self.origins.push(Origin { line, format, label: start..self.labels.len() as u32, fields });
        self.puzzles.push(puzzle);
    }

    /// Adds a malformed puzzle, with the fields of its record if those could be read.
    pub fn push_fault(&mut self, error: Error, fields: Option<Fields>) {
        self.field_bytes += fields.as_ref().map_or(0, Fields::byte_count);
        self.notices.push(Notice { after: self.origins.len(), is_warning: false, error, fields });
    }

    pub(crate) fn push_warning(&mut self, error: Error) {
        let after = self.origins.len();
        self.notices.push(Notice { after, is_warning: true, error, fields: None });
    }

    /// Removes everything, and keeps the memory.
    pub fn clear(&mut self) {
        self.puzzles.clear();
        self.origins.clear();
        self.labels.clear();
        self.fields.clear();
        self.field_bytes = 0;
        self.notices.clear();
    }

    pub(crate) fn len(&self) -> usize {
        self.origins.len() + self.notices.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many more 9×9 puzzles fit. Labels, errors and tiny puzzles take memory too.
    pub(crate) fn room(&self, size: BatchSize) -> usize {
        let classic = Shape::CLASSIC.cell_count();
        let text = self.labels.len() + self.field_bytes;
        let used = self.puzzles.cell_count().max(self.len() * classic).max(text);
        size.cells.saturating_sub(used).div_ceil(classic)
    }

    pub(crate) fn is_full(&self, size: BatchSize) -> bool {
        let most = |last: PuzzleView<'_>| match last.shape().size() {
            17.. => 1,
            _ if last.ordinary().is_none() => 16,
            10.. => 64,
            _ => usize::MAX,
        };
        let has_enough =
            || self.puzzles.iter().next_back().is_some_and(|last| self.len() >= most(last));
        self.room(size) == 0 || size.ends_at_large && has_enough()
    }
}
