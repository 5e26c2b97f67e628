//! Rows under one header.

use std::io::{self, Write};

use itertools::Itertools;

use super::diagnostic::Diagnostic;
use crate::format::record::write::Header;
use crate::support::{Error, Remedy, listed, quoted};

/// A table has the columns of its first row.
pub(super) struct Table {
    header: Header,
    /// The header of the latest rows if it is another, and the source in it of each column.
    other: Option<(Header, Vec<Option<usize>>)>,
    has_warned_of_labels: bool,
    text: Vec<u8>,
}

impl Table {
    pub(super) fn start(out: &mut impl Write, header: Header) -> io::Result<Self> {
        let mut text = Vec::new();
        header.write(&mut text);
        out.write_all(&text)?;
        Ok(Self { header, other: None, has_warned_of_labels: false, text })
    }

    /// Takes the header of the rows that follow.
    pub(super) fn expect(&mut self, header: Header) {
        let sources = (header != self.header).then(|| sources(&self.header, &header));
        self.other = sources.map(|sources| (header, sources));
    }

    /// Writes a row, with each cell under the column of its name.
    pub(super) fn write(
        &mut self,
        out: &mut impl Write,
        line: u64,
        cells: &csv::ByteRecord,
    ) -> io::Result<Option<Diagnostic>> {
        self.text.clear();
        let Some((own, sources)) = &self.other else {
            self.header.write_row(&mut self.text, cells);
            return out.write_all(&self.text).map(|()| None);
        };
        let mut is_lost = cells.iter().map(|cell| !cell.is_empty()).collect_vec();
        sources.iter().flatten().for_each(|&at| is_lost[at] = false);
        let lost = is_lost.into_iter().positions(|is_lost| is_lost).collect_vec();
        // A puzzle must not come out without its rules.
        let loses_rules = lost.iter().any(|&at| own.names[at].eq_ignore_ascii_case(b"variant"));
        if !loses_rules {
            let in_order = sources.iter().map(|at| at.map_or(&[][..], |at| &cells[at])).collect();
            self.header.write_row(&mut self.text, &in_order);
            out.write_all(&self.text)?;
        }
        if lost.is_empty() {
            return Ok(None);
        }
        let names = lost.iter().map(|&at| quoted(&String::from_utf8_lossy(&own.names[at])));
        let message = format!(
            "a table has the columns of its first record, and none for {}{}",
            listed(names, "or"),
            if loses_rules { ", so this puzzle is left out" } else { "" },
        );
        let error = Error::unsupported(message).with_remedy(Remedy::WriteAs("jsonl"));
        Ok(match lost[..] {
            [at] if Some(at) == own.caption_at => {
                Diagnostic::warning(line, error, &mut self.has_warned_of_labels)
            }
            _ => Diagnostic::error(line, error),
        })
    }
}

/// For each of the columns of `own`, the one of `other` that has its values.
fn sources(own: &Header, other: &Header) -> Vec<Option<usize>> {
    let mut unused = other.names.iter().enumerate().map(|(at, name)| (name, at)).into_group_map();
    let source = |(at, name)| match Some(at) == own.puzzle_at && other.puzzle_at.is_some() {
        true => other.puzzle_at,
        false => unused.get_mut(name).filter(|left| !left.is_empty()).map(|left| left.remove(0)),
    };
    own.names.iter().enumerate().map(source).collect()
}
