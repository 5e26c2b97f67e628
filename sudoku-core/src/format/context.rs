//! What carries over from one step to the next: a title, waiting words, a note, or a container.

use super::batch::{Record, Records};
use super::name::Format;
use super::parse::bytes::{count, quote};
use super::parse::lines::{Line, Lines};
use super::parse::options::ReadOptions;
use super::parse::parsed::{Container, Fault, Findings, Heading, Parsed};
use super::step::{Situation, Step};
use super::words::Pending;
use super::{hints, sniff};
use crate::support::{Error, Position, Remedy};

/// The latest line of prose.
struct Title {
    text: Vec<u8>,
    start: Position,
    /// It is marked as a title, or a border stands below it.
    is_certain: bool,
}

/// Course files keep remarks and the answer in a *note*: prose after a grid with a size line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Note {
    Impossible,
    Possible,
    Open { has_warned: bool },
}

pub(super) struct Context {
    options: ReadOptions,
    container: Option<Box<dyn Container>>,
    title: Option<Title>,
    pending: Option<Pending>,
    note: Note,
    /// After rows that had no title, prose is more likely a remark on those.
    was_untitled: bool,
    has_puzzles: bool,
    has_hinted: bool,
    /// The line of prose with the most digits and dots, and their number.
    closest: Option<(usize, Position)>,
    pub(super) has_ended: bool,
}

impl Context {
    pub(super) fn new(options: ReadOptions) -> Self {
        Self {
            options,
            container: None,
            title: None,
            pending: None,
            note: Note::Impossible,
            was_untitled: false,
            has_puzzles: false,
            has_hinted: false,
            closest: None,
            has_ended: false,
        }
    }

    /// The user's options, if nothing above bears on the next puzzle.
    pub(super) fn options_if_idle(&self) -> Option<&ReadOptions> {
        (self.container.is_none() && self.title.is_none() && self.pending.is_none())
            .then_some(&self.options)
    }

    /// Takes the next step. It counts only once it is applied.
    pub(super) fn step<'a>(&mut self, lines: &mut Lines<'a>, found: &mut Findings) -> Step<'a> {
        let options = self.pending.as_ref().map_or(&self.options, |pending| &pending.options);
        if let Some(container) = &mut self.container {
            return if container.read(lines, options, found) { Step::Parsed } else { Step::Closed };
        }
        let situation = Situation {
            is_first_puzzle: !self.has_puzzles,
            follows_words: self.pending.is_some(),
            is_in_note: matches!(self.note, Note::Open { .. }),
        };
        if self.pending.as_ref().is_some_and(|pending| pending.is_inline) {
            let Some(rest) = lines.next() else { return Step::End };
            let is_read = sniff::read(&mut Lines::new(rest, None), options, found);
            found.container = None;
            return if is_read && !found.puzzles.is_empty() {
                Step::Parsed
            } else {
                Step::Prose(rest)
            };
        }
        Step::take(lines, situation, options, found)
    }

    pub(super) fn apply(&mut self, step: Step<'_>, found: &mut Findings, records: &mut Records) {
        match step {
            Step::Filler => {}
            Step::Border(line) => self.take_border(line, records),
            Step::Prose(line) => self.take_prose(line, false, records),
            Step::Title(line) => self.take_prose(line, true, records),
            Step::Words(words) => {
                let cut = Pending::add(&mut self.pending, &words, &self.options);
                cut.into_iter().for_each(|error| self.refuse(error, records));
                self.note = Note::Impossible;
            }
            Step::Binary(start) => {
                // A file that starts so is not text at all.
                self.has_ended = !self.has_puzzles;
                self.pending = None;
                self.refuse(start.malformed(hints::BINARY).with_remedy(Remedy::Encoding), records);
            }
            Step::Note(start) => {
                if self.note == (Note::Open { has_warned: false }) {
                    let message = "rows of numbers in a note are ignored; \
                                   to have them read, put a size line above them";
                    records.push_warning(start.malformed(message));
                }
                self.note = Note::Open { has_warned: true };
            }
            Step::Parsed | Step::Closed => {
                self.container.take_if(|_| matches!(step, Step::Closed));
                self.container = self.container.take().or(found.container.take());
                self.take_puzzles(found, records);
            }
            Step::End => self.finish(records),
        }
    }

    fn refuse(&mut self, error: Error, records: &mut Records) {
        self.has_puzzles = true;
        records.push_fault(error, None);
    }

    /// Whether the format that the user has named, if any, has borders and titles.
    fn allows_titles(&self) -> bool {
        self.options.allows(&[Format::Block, Format::Pretty, Format::Marks])
    }

    fn refuse_text(&mut self, text: &[u8], start: Position, records: &mut Records) {
        if let Some(from) = self.options.from {
            let error = start.malformed(format!("{} is not in {from} format", quote(text)));
            self.refuse(error, records);
        }
    }

    fn take_border(&mut self, border: Line<'_>, records: &mut Records) {
        if !self.allows_titles() {
            self.refuse_text(border.text, border.start, records);
        }
        // Above a border with bars, a line with bars heads the columns of a table.
        self.title.take_if(|title| {
            border.text.contains(&b'|') && title.text.contains(&b'|') && !title.is_certain
        });
        if let Some(title) = &mut self.title {
            title.is_certain = true;
        }
    }

    fn take_prose(&mut self, line: Line<'_>, is_title: bool, records: &mut Records) {
        if let Some(pending) = self.pending.as_mut().filter(|pending| pending.is_inline) {
            return pending.refuse_rest(line);
        }
        if !self.allows_titles() {
            return self.refuse_text(line.text, line.start, records);
        }
        self.drop_title(records);
        // The rest of a line, such as `dtype=int)` after an array, is no title.
        if is_title || line.start.column <= 2 {
            self.title =
                Some(Title { text: line.text.into(), start: line.start, is_certain: is_title });
        }
        self.note = match self.note {
            _ if is_title || self.options.from.is_some() => Note::Impossible,
            Note::Possible => Note::Open { has_warned: false },
            note => note,
        };
        if !self.has_puzzles {
            let cells = count(line.text, |byte| byte.is_ascii_digit() || byte == b'.');
            if cells > self.closest.map_or(3, |(most, _)| most) {
                self.closest = Some((cells, line.start));
            }
        }
    }

    /// Forgets a title that no board has taken.
    fn drop_title(&mut self, records: &mut Records) {
        if let Some(title) = self.title.take() {
            self.refuse_text(&title.text, title.start, records);
        }
    }

    fn take_puzzles(&mut self, found: &mut Findings, records: &mut Records) {
        if found.puzzles.is_empty() {
            return;
        }
        // The puzzle below must not come out without the words above.
        if let Some(pending) = self.pending.as_mut().filter(|_| found.is_stray)
            && let Some(Err(Fault(error, _))) = found.puzzles.pop()
        {
            pending.fault.get_or_insert(error);
            return;
        }
        let title = self.title.take().filter(|title| title.is_certain || !self.was_untitled);
        self.after_puzzle(found.heading, title.is_some());
        if let (Some(title), Heading::Title, Some(Ok(first))) =
            (&title, found.heading, found.puzzles.first_mut())
            && first.format != Format::Csv
        {
            first.set_label(&title.text);
        }
        if let Some(fault) = self.pending.take().and_then(|pending| pending.fault) {
            found.puzzles.splice(.., [Err(Fault(fault, None))]);
        }
        for result in found.puzzles.drain(..) {
            match result.and_then(|parsed| self.check(parsed)) {
                Ok(parsed) => {
                    records.push(parsed.as_record());
                    let hint = hints::about_map(parsed.puzzle.grid.view());
                    hint.inspect(|&hint| {
                        records.push_warning(Position::start_of(parsed.line).malformed(hint))
                    });
                }
                Err(Fault(error, fields)) => records.push_fault(error, fields.as_deref()),
            }
        }
        if found.has_other_data && !std::mem::replace(&mut self.has_hinted, true) {
            records.push_warning(Error::malformed(hints::RULES));
        }
    }

    /// Notes the last of the puzzles that were read without a step.
    pub(super) fn after_fast_path(&mut self, record: Record<'_>) {
        let heading = match record.format {
            Format::Grid => Heading::SizeLine,
            Format::Block | Format::Csv | Format::Marks => Heading::Title,
            _ => Heading::NotRows,
        };
        self.after_puzzle(heading, !record.label.is_empty());
    }

    fn after_puzzle(&mut self, heading: Heading, had_title: bool) {
        self.has_puzzles = true;
        self.was_untitled = heading == Heading::Title && !had_title;
        self.note = if heading == Heading::SizeLine { Note::Possible } else { Note::Impossible };
    }

    /// Fails if a puzzle is not in the format or the column that the user has named.
    fn check(&self, parsed: Parsed) -> Result<Parsed, Fault> {
        let ReadOptions { from, column, .. } = &self.options;
        let is_other = |name: &str| match &parsed.fields {
            Some(fields) => parsed.format != Format::Jsonl && fields.find(name).is_none(),
            None => !name.eq_ignore_ascii_case("puzzle"),
        };
        let message = match (from, column) {
            (Some(from), _) if !sniff::is_wanted(parsed.format, &self.options) => {
                format!("this puzzle is in {} format, not {from}", parsed.format)
            }
            (_, Some(name)) if is_other(name) => {
                format!("no column is named {}", quote(name.as_bytes()))
            }
            _ => return Ok(parsed),
        };
        Err(Fault(Position::start_of(parsed.line).malformed(message), None))
    }

    fn finish(&mut self, records: &mut Records) {
        self.has_ended = true;
        self.drop_title(records);
        if let Some(pending) = self.pending.take() {
            self.refuse(pending.abandoned(), records);
        }
        if !self.has_puzzles {
            let closest =
                self.closest.map(|(_, start)| format!("; line {} came closest", start.line));
            let message = format!("no puzzle found{}", closest.unwrap_or_default());
            self.refuse(Error::malformed(message), records);
        }
    }
}
