//! Puts frames together: a puzzle gets the title and the variant's words that stood above it.

use super::block::TITLE_PREFIX;
use super::boards::is_bare_numbers;
use super::frame::{Context, Frame, Note, Past, Place};
use super::homemade;
use super::name::Format;
use super::options::ReadOptions;
use super::parse::parse;
use super::parsed::{Findings, Parsed};
use super::row::Rows;
use super::source::{Line, Text};
use super::words_line::{self, Pending};
use crate::support::{Error, Position, one_line, quoted};

/// After this many lines of binary data with no puzzle between them, the input is not text.
const MAX_BINARY_LINES: usize = 3;

/// The latest line of prose.
struct Title {
    text: String,
    /// It is marked as a title, or a rule stands below it.
    is_certain: bool,
}

pub(super) struct Assembler {
    options: ReadOptions,
    pub(super) context: Context,
    title: Option<Title>,
    pending: Option<Pending>,
    binary_lines: usize,
    /// What the latest frame held.
    pub(super) found: Findings,
}

impl Assembler {
    pub(super) fn new(options: ReadOptions) -> Self {
        Self {
            options,
            context: Context::default(),
            title: None,
            pending: None,
            binary_lines: 0,
            found: Findings::default(),
        }
    }

    /// The options for the next puzzle.
    pub(super) fn options(&self) -> &ReadOptions {
        self.pending.as_ref().map_or(&self.options, |pending| &pending.options)
    }

    /// All that bears on the next frame, unless that includes a title, words, a table, a list or
    /// binary lines.
    pub(super) fn state(&self) -> Option<Past> {
        let is_idle = self.title.is_none()
            && self.pending.is_none()
            && self.binary_lines == 0
            && matches!(self.context.place, Place::Open);
        is_idle.then_some(self.context.past)
    }

    /// Takes one frame. An error means that the rest of the input is not worth reading.
    pub(super) fn take(
        &mut self,
        frame: Frame,
        text: Text<'_>,
        rows: &mut Rows,
    ) -> Result<(), Error> {
        let line = |options: &ReadOptions| Line::new(text.first_line(), options.symbols.as_ref());
        self.context.past.is_run_on = false;
        match frame {
            Frame::Gap => {
                if let Place::Table { is_after_gap, .. } = &mut self.context.place {
                    *is_after_gap = true;
                }
            }
            Frame::Rule => self.take_rule(text),
            Frame::Prose => self.take_prose(&line(&self.options)),
            Frame::Title => {
                let title =
                    text.first_line().as_str().get(TITLE_PREFIX.len()..).unwrap_or_default();
                self.title = Some(Title { text: title.to_owned(), is_certain: true });
                self.context.past.note = Note::Impossible;
            }
            Frame::Binary => return self.take_binary(text.start),
            Frame::Words => self.take_words(&line(&self.options)),
            Frame::CellLists => {
                let advice = homemade::cell_list_advice(&line(&self.options));
                self.found.warnings.extend(advice.map(|advice| text.start.malformed(advice)));
            }
            Frame::Section { is_puzzle } => self.take_section(is_puzzle, text),
            Frame::ListStart => {
                self.context.place = Place::List { start: text.start, is_broken: false }
            }
            Frame::ListEnd => self.context.place = Place::Open,
            Frame::TableHeader(table) => {
                self.context.place = Place::Table { table, is_after_gap: false }
            }
            Frame::FirstRow(table) => {
                self.context.place = Place::Table { table, is_after_gap: false };
                self.take_puzzles(&Frame::TableRow, text, rows);
            }
            Frame::OneLine(_) if self.options.column.is_some() => {
                return Err(self.no_such_column(text.start));
            }
            Frame::Rows(run) if run.size_line.is_none() && self.is_in_note(rows) => {
                self.skip_note(text.start)
            }
            _ => self.take_puzzles(&frame, text, rows),
        }
        Ok(())
    }

    /// Ends the input, early if there is a `failure`.
    pub(super) fn finish(&mut self, failure: Option<Error>) {
        let abandoned = self.pending.take().map(Pending::abandoned);
        let nothing =
            || (!self.context.past.has_puzzles).then(|| Error::malformed("no puzzle found"));
        self.found.puzzles.extend(failure.or(abandoned).or_else(nothing).map(Err));
    }

    fn take_rule(&mut self, rule: Text<'_>) {
        // Above a rule with bars, a line with bars heads the columns of a table.
        self.title.take_if(|title| rule.bytes.contains(&b'|') && title.text.contains('|'));
        if let Some(title) = &mut self.title {
            title.is_certain = true;
        }
    }

    fn take_prose(&mut self, line: &Line<'_>) {
        self.found.warnings.extend(words_line::check_title(line));
        self.title =
            Some(Title { text: line.original(line.whole()).to_owned(), is_certain: false });
        if self.context.past.note == Note::Possible {
            self.context.past.note = Note::Open { has_warned: false };
        }
    }

    fn take_binary(&mut self, position: Position) -> Result<(), Error> {
        self.binary_lines += 1;
        if self.binary_lines == MAX_BINARY_LINES {
            return Err(position.malformed("the input is not text; the rest of it is skipped"));
        }
        self.found.puzzles.push(Err(position.malformed("the line holds binary data, not text")));
        (self.context.past.has_puzzles, self.pending) = (true, None);
        Ok(())
    }

    fn take_words(&mut self, line: &Line<'_>) {
        let has_puzzle = words_line::has_rest(line);
        // Cages or regions above a line that has its own are what is left of a line cut short.
        let is_cut = |above: &mut Pending| {
            above.fault.is_some()
                || above.options.variant.has_values() && !self.options.variant.has_values()
        };
        let cut = self.pending.take_if(|above| has_puzzle && is_cut(above));
        self.found.puzzles.extend(cut.map(|above| Err(above.abandoned())));

        let pending =
            self.pending.get_or_insert_with(|| Pending::new(&self.options, line.position(0)));
        self.context.past.note = Note::Impossible;
        if let Some(rest) = pending.add(line, &mut self.found) {
            let first = self.found.puzzles.len();
            pending.read_rest(line, rest, &mut self.found);
            self.conclude(first, Past::default());
        }
    }

    fn take_section(&mut self, is_puzzle: bool, text: Text<'_>) {
        (self.title, self.context.past.is_in_sdk) = (None, true);
        self.context.past.note = Note::Impossible;
        if !is_puzzle {
            let message = format!(
                "the section {} is skipped: only [Puzzle] is read",
                quoted(text.first_line().as_str().trim())
            );
            self.found.warnings.push(text.start.malformed(message));
        }
    }

    fn no_such_column(&self, position: Position) -> Error {
        let name = self.options.column.as_deref().unwrap_or_default();
        let header =
            self.title.as_ref().map(|title| format!("; the header is '{}'", one_line(&title.text)));
        position.malformed(format!("no column is named '{name}'{}", header.unwrap_or_default()))
    }

    fn is_in_note(&self, rows: &Rows) -> bool {
        // A slip in the answer does not make it a puzzle.
        let most_are_bare =
            || 2 * rows.iter().filter(|&row| is_bare_numbers(row)).count() > rows.len();
        matches!(self.context.past.note, Note::Open { .. }) && most_are_bare()
    }

    fn skip_note(&mut self, position: Position) {
        if self.context.past.note == (Note::Open { has_warned: false }) {
            let message = "rows of numbers in a note are ignored; \
                           to have them read, put a size line above them";
            self.found.warnings.push(position.malformed(message));
        }
        self.context.past.note = Note::Open { has_warned: true };
    }

    fn take_puzzles(&mut self, frame: &Frame, text: Text<'_>, rows: &mut Rows) {
        let options = self.pending.as_ref().map_or(&self.options, |pending| &pending.options);
        parse(frame, text, rows, &self.context.place, options, &mut self.found);
        if self.found.puzzles.is_empty() {
            return;
        }
        let mut past = Past::default();
        match (frame, &mut self.context.place) {
            (_, Place::List { is_broken, .. }) if !text.bytes.is_empty() => {
                *is_broken = matches!(frame, Frame::Broken(_))
            }
            (Frame::TableRow, Place::Table { is_after_gap, .. }) => *is_after_gap = false,
            (Frame::OneLine(_), Place::Table { .. }) => {}
            (_, place) => *place = Place::Open,
        }
        match *frame {
            Frame::Rows(run) | Frame::ResearchRows(run) | Frame::Flat { run, .. }
                if run.size_line.is_some() =>
            {
                (past.note, past.is_run_on) = (Note::Possible, true);
            }
            Frame::SingleCell { .. } => past.note = Note::Possible,
            Frame::Rows(_) => {
                (past.is_run_on, past.is_in_sdk) = (true, self.context.past.is_in_sdk);
                past.was_untitled = !self.give_title();
            }
            Frame::Triples { .. } => past.is_run_on = true,
            Frame::OneLine(_) if text.bytes.starts_with(b"@") => {
                self.found
                    .warnings
                    .extend(words_line::check_title(&Line::new(text.first_line(), None)));
            }
            _ => {}
        }
        self.conclude(0, past);
    }

    /// Labels the first of the boards just read, and returns whether there was a title for it.
    /// After a board that had none, prose is more likely a remark on that one.
    fn give_title(&mut self) -> bool {
        let title =
            self.title.take().filter(|title| title.is_certain || !self.context.past.was_untitled);
        if let (Some(title), Some(Ok(parsed))) = (&title, self.found.puzzles.first_mut())
            && parsed.format != Format::Csv
        {
            parsed.label = one_line(title.text.trim());
        }
        title.is_some()
    }

    /// Checks the puzzles from `first` on, which have used up what stood above them.
    fn conclude(&mut self, first: usize, past: Past) {
        if let Some(fault) = self.pending.take().and_then(|pending| pending.fault) {
            self.found.puzzles.truncate(first);
            self.found.puzzles.push(Err(fault));
        }
        for result in &mut self.found.puzzles[first..] {
            let Ok(Parsed { puzzle, line, format, .. }) = result else { continue };
            let position = Position::start_of(*line);
            self.binary_lines = 0;
            self.found.warnings.extend(
                homemade::grid_advice(puzzle.grid.view()).map(|advice| position.malformed(advice)),
            );
            if let Some(from) = self.options.from.filter(|_| !self.options.allows(*format)) {
                *result =
                    Err(position
                        .malformed(format!("this puzzle is in {format} format, not {from}")));
            }
        }
        (self.title, self.context.past) = (None, Past { has_puzzles: true, ..past });
    }
}
