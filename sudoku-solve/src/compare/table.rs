//! A Markdown table whose widths are fixed beforehand, so that rows can be written as they come.

use itertools::Itertools;
use sudoku_cli::Output;

/// The first column is aligned on the left, and the others on the right.
pub(super) struct Table {
    /// The heading and the width of each column.
    columns: Vec<(String, usize)>,
}

impl Table {
    /// Each column is as wide as its heading, or else as the room asked for.
    pub(super) fn new<'a>(columns: impl Iterator<Item = (&'a str, usize)>) -> Self {
        let column = |(heading, room): (&str, usize)| {
            (heading.to_owned(), room.max(heading.chars().count()))
        };
        Self { columns: columns.map(column).collect() }
    }

    pub(super) fn header(&self, out: &mut Output<'_>) {
        self.row(self.columns.iter().map(|(heading, _)| heading.clone()), out);
        let rule = |(index, &(_, width)): (usize, &(_, usize))| {
            "-".repeat(width - 1) + if index == 0 { "-" } else { ":" }
        };
        self.row(self.columns.iter().enumerate().map(rule), out);
    }

    pub(super) fn row(&self, cells: impl Iterator<Item = String>, out: &mut Output<'_>) {
        let pad = |(index, (cell, &(_, width))): (usize, (String, &(_, usize)))| match index {
            0 => format!("{cell:width$}"),
            _ => format!("{cell:>width$}"),
        };
        out.line(format_args!(
            "| {} |",
            cells.zip(&self.columns).enumerate().map(pad).format(" | ")
        ));
    }
}

/// A file name that stays text in a Markdown table.
pub(super) fn markdown_text(text: &str) -> String {
    let escaped = |c: char| ["\\".repeat("\\|<>[]`*&".contains(c).into()), c.to_string()];
    text.chars().flat_map(escaped).collect()
}
