//! The state machine that decides which puzzle a line belongs to, and where each puzzle ends.

mod numbers;
mod rows;
mod words;

use super::classify::{Kind, classify};
use super::json::Json;
use super::options::ReadOptions;
use super::parsed::{Numbered, Results};
use super::run::Run;
use super::table::Table;
use super::text::Line;
use super::triples::Triples;
use crate::format::{Format, TITLE_PREFIX};
use crate::support::Error;

/// The puzzle being read.
#[derive(Default)]
enum Open {
    #[default]
    Nothing,
    Size(Numbered),
    /// Triples follow, or the rows of a research instance.
    SizeAndCount(Numbered, Numbered),
    Triples(Triples),
    Rows(Run),
    Json(Box<Json>),
    Table(Table),
}

/// What prose means at this point.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prose {
    IsTitle,
    /// After a grid with a size line, where course files put remarks and the answer.
    StartsNote,
    InNote {
        has_warned: bool,
    },
}

pub(super) struct Parser {
    pub(super) options: ReadOptions,
    pub(super) results: Results,
    pub(super) warning: Option<Error>,
    open: Open,
    prose: Prose,
    /// The latest line of prose, which is a title or a table's header.
    title: Option<String>,
}

impl Parser {
    pub(super) fn new(options: ReadOptions) -> Self {
        Self {
            options,
            results: Vec::new(),
            warning: None,
            open: Open::Nothing,
            prose: Prose::IsTitle,
            title: None,
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        matches!(self.open, Open::Nothing) && self.title.is_none()
    }

    pub(super) fn passed_over(&mut self, format: Format) {
        self.prose = if format == Format::Grid { Prose::StartsNote } else { Prose::IsTitle };
    }

    pub(super) fn take(&mut self, line: &Line<'_>) -> Result<(), Error> {
        if matches!(&self.open, Open::Json(json) if json.continues_with(line)) {
            self.take_json(line, 0);
            return Ok(());
        }
        let kind = classify(line, self.expected_width(), &self.options);
        if self.take_table_row(line, &kind) || self.take_triple(line, &kind) {
            return Ok(());
        }
        match kind {
            Kind::Comment => {}
            Kind::Empty => self.take_gap(true),
            Kind::Rule => self.take_gap(false),
            Kind::Number(value) => self.take_number(Numbered { value, line: line.number }),
            Kind::Doubtful(row) if self.expects_row() => self.take_row(row),
            Kind::Row(row) => self.take_row(row),
            Kind::Prose | Kind::Doubtful(_) => self.take_prose(line),
            Kind::Title => {
                self.begin(Open::Nothing);
                self.title = Some(line.original(TITLE_PREFIX.len()..line.bytes.len()).to_owned());
            }
            Kind::OneLine(word) => self.take_one_line(line, word)?,
            Kind::Json(index) => {
                self.begin(Open::Json(Box::new(Json::new(line.position(index)))));
                self.take_json(line, index);
            }
        }
        Ok(())
    }

    /// Finishes the open puzzle only if it is whole.
    pub(super) fn pause(&mut self) {
        match &mut self.open {
            Open::Rows(run) => run.pause(&self.options, &mut self.results),
            Open::Triples(triples) if triples.is_complete() => self.close(),
            _ => {}
        }
    }

    /// Finishes the open puzzle, whole or not.
    pub(super) fn close(&mut self) {
        self.promote_long_size(|_| true);
        let (options, results) = (&self.options, &mut self.results);
        match std::mem::take(&mut self.open) {
            Open::Nothing | Open::Table(_) => {}
            Open::Size(size) => results.push(Err(size.without_rows(options))),
            Open::SizeAndCount(size, count) => {
                results.push(Triples::new(size, count, options).finish())
            }
            Open::Triples(triples) => results.push(triples.finish()),
            Open::Json(json) => json.abandon(results),
            Open::Rows(mut run) => {
                self.title = self.title.take().or(run.unused_title());
                run.close(options, results);
            }
        }
    }

    /// Starts something that ends any note.
    fn begin(&mut self, open: Open) {
        self.close();
        (self.open, self.prose, self.title) = (open, Prose::IsTitle, None);
    }

    fn expected_width(&self) -> Option<usize> {
        let width = match &self.open {
            Open::Size(size) => Some(size.value),
            Open::Rows(run) if run.wants_more() => run.size(),
            _ => None,
        };
        width.filter(|&width| width > 1)
    }

    fn expects_row(&self) -> bool {
        match &self.open {
            Open::Size(_) | Open::SizeAndCount(..) => true,
            Open::Rows(run) => run.is_started() && run.wants_more(),
            _ => false,
        }
    }

    fn take_json(&mut self, line: &Line<'_>, index: usize) {
        if let Open::Json(json) = &mut self.open {
            json.feed(line, index, &self.options, &mut self.results);
            if json.is_closed() {
                self.open = Open::Nothing;
            }
        }
    }

    fn take_gap(&mut self, is_empty_line: bool) {
        match &mut self.open {
            Open::Rows(run) if run.as_number().is_none() => {
                run.gap(is_empty_line, &self.options, &mut self.results);
                if run.is_spent() {
                    self.open = Open::Nothing;
                }
            }
            Open::Triples(triples) if triples.is_complete() => self.close(),
            Open::Json(_) => self.close(),
            _ => {}
        }
    }
}
