//! What carries over from one step to the next: a title, waiting words, a note, or a container.

use std::cell::Cell;
use std::cmp::Reverse;

use super::batch::{BatchSize, Record, Records};
use super::name::Format;
use super::parse::{
    Container, Layout, Line, Lines, Parsed, ReadOptions, Step, as_label, count, quote,
};
use super::text::variant;
use super::{fast, hints, sniff};
use crate::support::{Error, Position, Remedy, counted};

/// The latest line of prose.
struct Title {
    text: Vec<u8>,
    start: Position,
    /// It is marked as a title, or a border stands below it.
    is_certain: bool,
}

/// The words of a variant whose puzzle has not come yet.
struct Pending {
    /// The user's options, with the words added.
    options: ReadOptions,
    /// Whether the puzzle is due on the line of the last words.
    is_inline: bool,
    start: Position,
    first_name: Vec<u8>,
    /// What is wrong with them, or below them. It takes the turn of their puzzle.
    fault: Option<Error>,
}

#[derive(Default)]
pub(super) struct Context {
    options: ReadOptions,
    container: Option<Container>,
    title: Option<Title>,
    pending: Option<Pending>,
    /// That of the latest puzzle, unless a title has settled what prose near it is.
    above: Layout,
    /// If a note is open, whether it has had its warning.
    note: Option<bool>,
    /// The number of puzzles so far, well-formed or not.
    turns: usize,
    /// The number of puzzles that the top of the input states, as judges' files do.
    count: Option<(usize, Position)>,
    /// The most digits and dots in a line of prose, and that line.
    closest: (usize, Reverse<u64>),
    has_hinted: bool,
    pub(super) has_ended: bool,
}

impl Context {
    pub(super) fn new(options: ReadOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// Reads on in `text`, which is at `start`. Returns the length read and the place after it,
    /// unless that takes more text.
    pub(super) fn read(
        &mut self,
        (text, start): (&[u8], Position),
        is_all: bool,
        records: &mut Records,
        size: BatchSize,
    ) -> Option<(usize, Position)> {
        let options = self.pending.as_ref().map_or(&self.options, |pending| &pending.options);
        let (rest, needs_more) = (Line { text, start, options }, Cell::new(false));
        let mut lines = Lines { rest, needs_more: (!is_all).then_some(&needs_more) };
        let is_idle = self.title.is_none() && self.note.is_none() && self.pending.is_none();
        let (may_be_fast, before) =
            (is_idle && self.container.is_none() && start.column == 1, records.len());
        if let Some(last) =
            may_be_fast.then(|| fast::read(&mut lines, self.above, records, size)).flatten()
        {
            (self.above, self.turns) = (last, self.turns + records.len() - before);
            return Some((text.len() - lines.rest.text.len(), lines.rest.start));
        }
        let step = match (&mut self.container, &self.pending) {
            (Some(container), _) => Some(container(&mut lines)),
            (None, Some(Pending { is_inline: true, .. })) => sniff::inline_step(&mut lines),
            (None, pending) => sniff::step(&mut lines, pending.is_some(), self.note.is_some()),
        };
        (!needs_more.get()).then_some(())?;
        let end = (text.len() - lines.rest.text.len(), lines.rest.start);
        match step {
            Some(step) => self.apply(step, start, records),
            None => self.finish(records),
        }
        Some(end)
    }

    fn apply(&mut self, step: Step, start: Position, records: &mut Records) {
        let has_titles = self.options.allows(&[Format::Block, Format::Pretty, Format::Marks]);
        match step {
            Step::Filler => {}
            Step::Puzzles(puzzles) => self.take_puzzles(puzzles, start, records),
            Step::Open(container) => self.container = Some(container),
            Step::Close(error) => {
                self.container = None;
                self.refuse(error, records);
            }
            Step::Number(count)
                if self.turns == 0 && self.pending.is_none() && self.count.is_none() =>
            {
                self.count = Some((count, start))
            }
            // The puzzles are numbered, so the first number was no count.
            Step::Number(number) if self.turns > 0 && number == self.turns + 1 => {
                self.count.take_if(|&mut (count, _)| count == 1);
            }
            Step::Number(number) => {
                let error = start.malformed(format!(
                    "{number} is neither the size nor the number of the next puzzle"
                ));
                self.apply(Step::Fault(error), start, records);
            }
            Step::Words(text, has_rest) => self.take_words(&text, start, has_rest, records),
            Step::Fault(error) => match &mut self.pending {
                // The puzzle must not come out without its words.
                Some(it) => (it.is_inline, it.fault) = (false, it.fault.take().or(Some(error))),
                None => self.refuse(Some(error), records),
            },
            Step::Border(text) | Step::Prose(text) | Step::Title(text) if !has_titles => {
                self.title = Some(Title { text, start, is_certain: false });
                self.drop_title(records);
            }
            Step::Border(border) => {
                // Above a border with bars, a line with bars heads the columns of a table.
                self.title.take_if(|it| {
                    !it.is_certain && it.text.contains(&b'|') && border.contains(&b'|')
                });
                self.title.iter_mut().for_each(|title| title.is_certain = true);
            }
            Step::Prose(text) => self.take_title(Title { text, start, is_certain: false }, records),
            Step::Title(text) => self.take_title(Title { text, start, is_certain: true }, records),
            Step::Note if self.note.replace(true) == Some(true) => {}
            Step::Note => records.push_warning(start.malformed(hints::NOTE)),
            Step::Binary => {
                // A file that starts so is not text at all.
                (self.has_ended, self.pending) = (self.turns == 0, None);
                let error = start.malformed(hints::BINARY).with_remedy(Remedy::Encoding);
                self.refuse(Some(error), records);
            }
        }
    }

    fn refuse(&mut self, error: Option<Error>, records: &mut Records) {
        self.turns += usize::from(error.is_some());
        error.into_iter().for_each(|error| records.push_fault(error, None));
    }

    fn take_words(&mut self, text: &[u8], start: Position, is_inline: bool, records: &mut Records) {
        let first_name = variant::first_name(text).to_vec();
        match self.pending.as_mut().filter(|_| is_inline) {
            // Words of the same kind are what is left of a line that was cut short.
            Some(above) if above.fault.is_some() || above.first_name == first_name => {
                self.drop_words(records)
            }
            Some(above) => {
                let message = "these words stand above a line that has its own; put all on one";
                above.fault = Some(above.start.malformed(message));
            }
            None => {}
        }
        let new =
            || Pending { options: self.options.clone(), is_inline, start, first_name, fault: None };
        let pending = self.pending.get_or_insert_with(new);
        let added = variant::add(text, start, &mut pending.options);
        (pending.is_inline, pending.fault) = (is_inline, pending.fault.take().or(added.err()));
        self.end_note();
    }

    /// Refuses words that no puzzle has taken.
    fn drop_words(&mut self, records: &mut Records) {
        let unused = |it: Pending| {
            it.fault.unwrap_or(it.start.malformed("no puzzle follows these words of a variant"))
        };
        let error = self.pending.take().map(unused);
        self.refuse(error, records);
    }

    fn take_title(&mut self, title: Title, records: &mut Records) {
        self.drop_title(records);
        if title.is_certain || self.options.from.is_some() {
            self.end_note();
        } else if self.above == Layout::SizedRows {
            self.note.get_or_insert(false);
        }
        let cells = count(&title.text, |byte| byte.is_ascii_digit() || byte == b'.');
        self.closest = self.closest.max((cells, Reverse(title.start.line)));
        // The rest of a line, such as `dtype=int)` after an array, is no title.
        self.title = Some(title).filter(|title| title.is_certain || title.start.column <= 2);
    }

    fn end_note(&mut self) {
        if self.above == Layout::SizedRows {
            (self.above, self.note) = (Layout::Other, None);
        }
    }

    /// Forgets a title that no board has taken. It is an error if the user has named the format.
    fn drop_title(&mut self, records: &mut Records) {
        let error = self.title.take().zip(self.options.from).map(|(title, from)| {
            title.start.malformed(format!("{} is not in {from} format", quote(&title.text)))
        });
        self.refuse(error, records);
    }

    fn take_puzzles(&mut self, mut puzzles: Vec<Parsed>, start: Position, records: &mut Records) {
        let Some(first) = puzzles.first_mut() else { return };
        // A parser may have taken the border below a title.
        let takes_title = self.above != Layout::BareRows || first.line > start.line;
        let title = self.title.take().filter(|title| title.is_certain || takes_title);
        (self.above, self.note) = (first.layout, None);
        if let Some(title) = title.filter(|_| first.layout == Layout::BareRows) {
            self.above = Layout::Other;
            first.label = as_label(if first.format == Format::Csv { b"" } else { &title.text });
        }
        let may_be_rules = puzzles.iter().any(|parsed| parsed.may_be_rules);
        if let Some(fault) = self.pending.take().and_then(|pending| pending.fault) {
            puzzles = vec![fault.into()];
        }
        self.turns += puzzles.len();
        for parsed in puzzles {
            let start = Position::start_of(parsed.line);
            let mismatch = sniff::mismatch(&parsed, &self.options);
            match (parsed.puzzle, mismatch) {
                (Err(error), _) => records.push_fault(error, parsed.fields),
                (_, Some(message)) => records.push_fault(start.malformed(message), None),
                (Ok(puzzle), None) => {
                    let record = Record::of(puzzle.view(), parsed.format).labelled(&parsed.label);
                    records.push(record.on_line(start.line), parsed.fields);
                    if hints::is_map(puzzle.grid.view()) {
                        records.push_warning(start.malformed(hints::MAP));
                    }
                }
            }
        }
        if may_be_rules && !std::mem::replace(&mut self.has_hinted, true) {
            records.push_warning(Error::malformed(hints::RULES));
        }
    }

    fn finish(&mut self, records: &mut Records) {
        self.has_ended = true;
        self.drop_title(records);
        self.drop_words(records);
        let error = match (self.turns, self.count, self.closest) {
            (turns, Some((count, start)), _) if turns != count => {
                let found = counted(turns, "puzzle");
                start.malformed(format!(
                    "{count} is neither the size nor the count: the input has {found}"
                ))
            }
            (0, _, (4.., Reverse(line))) => {
                Error::malformed(format!("no puzzle found; line {line} came closest"))
            }
            (0, ..) => Error::malformed("no puzzle found"),
            _ => return,
        };
        records.push_fault(error, None);
    }
}
