//! A chain in words, a line for each link.

use std::fmt::{self, Write};
use std::sync::Arc;

use super::alternating;
use super::names::Names;
use super::sentence::sentence;
use crate::logic::chain::{Chain, Form, Link, Reason, Statement};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::geometry::Candidate;
use crate::support::value_of;

/// Writes a deduction's sentence and then, if it is a chain, its links on indented lines.
pub(super) fn write_deduction(
    out: &mut dyn Write,
    names: Names<'_>,
    deduction: &Deduction,
    indent: usize,
) -> fmt::Result {
    write!(out, "{}.", sentence(names, deduction))?;
    let mut lines = Lines { out, names, indent: indent + 2 };
    match &deduction.pattern {
        Pattern::Chain(chain) => lines.chain(chain),
        Pattern::Alternating(links) if deduction.technique.is_alternating_chain() => {
            alternating::lines(names, links)
                .try_for_each(|line| lines.line(0, format_args!("{line}")))
        }
        _ => Ok(()),
    }
}

struct Lines<'a> {
    out: &'a mut dyn Write,
    names: Names<'a>,
    indent: usize,
}

impl Lines<'_> {
    fn chain(&mut self, chain: &Chain<Deduction>) -> fmt::Result {
        for branch in &chain.branches {
            let mut last_inner = None;
            for link in branch {
                // The offs of one inner deduction come together, and its sentence has them all.
                if let Reason::Deduced(inner) = &link.reason
                    && last_inner.replace(Arc::as_ptr(inner)) != Some(Arc::as_ptr(inner))
                {
                    self.line(2, format_args!("{}: ", inner.technique))?;
                    write_deduction(self.out, self.names, inner, self.indent + 2)?;
                }
                self.link(link)?;
            }
        }
        let Form::Contradiction(candidate) = chain.form else { return Ok(()) };
        let (cell, value) = (self.names.cell(candidate.cell()), value_of(candidate.digit()));
        self.line(0, format_args!("Then {cell} both is and is not {value}."))
    }

    fn link(&mut self, Link { statement, reason }: &Link<Deduction>) -> fmt::Result {
        let said = self.say(*statement);
        let excluded_by = match reason {
            Reason::Assumed => return self.line(0, format_args!("Suppose that {said}.")),
            Reason::LastIn(group) => {
                let place = |house| format!("its last place in {}", self.names.house(house));
                let last = group.house().map_or("the last value left there".to_owned(), place);
                return self.line(2, format_args!("{said}, {last}."));
            }
            Reason::ExcludedBy(on) => Some(*on),
            Reason::Deduced(inner) => inner.placed.map(|(cell, digit)| Candidate::new(cell, digit)),
        };
        match excluded_by.map(|on| self.say(Statement::on(on))) {
            Some(on) => self.line(2, format_args!("{said}, as {on}.")),
            None => Ok(()),
        }
    }

    fn say(&self, Statement { candidate, is_on }: Statement) -> String {
        let verb = if is_on { "is" } else { "is not" };
        format!("{} {verb} {}", self.names.cell(candidate.cell()), value_of(candidate.digit()))
    }

    fn line(&mut self, further: usize, text: fmt::Arguments<'_>) -> fmt::Result {
        write!(self.out, "\n{:1$}{text}", "", self.indent + further)
    }
}
