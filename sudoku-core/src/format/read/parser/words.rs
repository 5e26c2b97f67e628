//! Lines of words: prose, one-line puzzles, and the tables made of both.

use super::{Open, Parser, Prose};
use crate::format::read::classify::Kind;
use crate::format::read::one_line::{self, Candidate};
use crate::format::read::table::Table;
use crate::format::read::text::Line;
use crate::support::{Error, one_line as single_line};

impl Parser {
    pub(super) fn take_prose(&mut self, line: &Line<'_>) {
        let awaits_cells = match &self.open {
            Open::Size(_) | Open::SizeAndCount(..) => true,
            Open::Triples(triples) => !triples.is_complete(),
            _ => false,
        };
        if awaits_cells {
            return;
        }
        if let Some(table) =
            self.options.column.as_ref().and_then(|name| Table::headed_by(line, &[name]))
        {
            return self.begin(Open::Table(table));
        }
        // A cell that runs over several lines does not end its table.
        if !matches!(self.open, Open::Table(_)) {
            self.close();
        }
        self.title = Some(line.original(line.whole()).to_owned());
        if self.prose == Prose::StartsNote {
            self.prose = Prose::InNote { has_warned: false };
        }
    }

    /// Whether `line` was a further row of the open table.
    pub(super) fn take_table_row(&mut self, line: &Line<'_>, kind: &Kind) -> bool {
        let Open::Table(table) = &self.open else { return false };
        let is_row = match kind {
            Kind::OneLine(_) => table.continues_with(line, true),
            Kind::Row(_) | Kind::Doubtful(_) | Kind::Prose => table.continues_with(line, false),
            _ => false,
        };
        if is_row {
            self.results.push(table.parse(line, &self.options));
        }
        is_row
    }

    /// Fails if `--column` names no column of this input.
    pub(super) fn take_one_line(&mut self, line: &Line<'_>, word: Candidate) -> Result<(), Error> {
        if matches!(self.open, Open::Size(size) if size.has_cells(word.len())) {
            // The size line only repeats what the puzzle's length says.
            self.open = Open::Nothing;
        }
        self.close();
        let above = self.title.take();
        let header = above.as_deref().map(|text| Line::new(line.number, text, &self.options));
        if let Some(name) = &self.options.column {
            let shown =
                above.as_deref().map(|text| format!("; the header is '{}'", single_line(text)));
            let message = format!("no column is named '{name}'{}", shown.unwrap_or_default());
            return Err(line.position(0).malformed(message));
        }
        let mut table = Table::starting_at(line, &word, header.as_ref());
        if let (Some(table), Some(header)) = (&mut table, &header) {
            self.warning =
                table.heed(header).map(|advice| line.position(word.start).malformed(advice));
        }
        self.results.push(match &table {
            Some(table) => table.parse(line, &self.options),
            None => one_line::parse(line, word, &self.options),
        });
        self.begin(table.map_or(Open::Nothing, Open::Table));
        Ok(())
    }
}
