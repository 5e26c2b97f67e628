//! Sheets to print: numbered puzzles on pages that fit both A4 and Letter.

use std::io::{self, Write};

use super::svg;
use crate::model::GridView;
use crate::support::append;
use crate::support::escape_markup;

/// How printed sheets look.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sheets {
    /// The heading of every page.
    pub(crate) title: Option<String>,
    /// The number of puzzles on a page; by default, as many as stay large enough to write in.
    pub(crate) per_page: Option<usize>,
}

/// A page is as wide as A4 allows and as tall as Letter allows, within the margins.
const STYLE: &str = "\
@page { margin: 12mm }
body { margin: 0; font: 11pt sans-serif; color: #000; background: #fff }
section { width: 184mm; height: 252mm; margin: auto; display: flex; flex-direction: column;
  break-inside: avoid }
section + section { break-before: page }
h1 { margin: 0 0 4mm; font-size: 16pt; text-align: center }
section > div { flex: 1; min-height: 0; display: grid; gap: 5mm 8mm }
figure { margin: 0; min-width: 0; min-height: 0; display: flex; flex-direction: column }
figcaption { padding-bottom: 1mm; text-align: center }
h1, figcaption { flex: none; white-space: nowrap; overflow: hidden; text-overflow: ellipsis }
svg { flex: 1; min-height: 0; width: 100% }
@media screen { section { margin: 12mm auto } }
";

#[derive(Debug, Default)]
pub(crate) struct Pages {
    sheets: Sheets,
    figures: usize,
    /// The number of places on the open page, and how many of them are taken.
    places: usize,
    taken: usize,
}

impl Pages {
    pub(crate) fn new(sheets: Sheets) -> Self {
        Self { sheets, ..Self::default() }
    }

    pub(crate) fn add(
        &mut self,
        out: &mut impl Write,
        grid: GridView<'_>,
        label: &str,
    ) -> io::Result<()> {
        let places = self.sheets.per_page.unwrap_or(match grid.shape.size() {
            ..=6 => 6,
            7..=9 => 4,
            _ => 1,
        });
        if self.taken == self.places || places < self.places {
            self.open_page(out, places)?;
        }
        self.figures += 1;
        self.taken += 1;
        let mut figure = Vec::new();
        append!(
            &mut figure,
            "<figure><figcaption><b>{}.</b> {}</figcaption>",
            self.figures,
            escape_markup(label)
        );
        svg::element(&mut figure, grid);
        append!(&mut figure, "</figure>\n");
        out.write_all(&figure)
    }

    fn open_page(&mut self, out: &mut impl Write, places: usize) -> io::Result<()> {
        let title = self.sheets.title.as_deref().map(escape_markup);
        if self.figures == 0 {
            writeln!(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">")?;
            writeln!(out, "<title>{}</title>", title.as_deref().unwrap_or("Sudoku"))?;
            writeln!(out, "<style>\n{STYLE}</style>\n</head>\n<body>")?;
        } else {
            writeln!(out, "</div></section>")?;
        }
        (self.places, self.taken) = (places, 0);
        let rows = |columns: usize| places.div_ceil(columns);
        // The number of columns that makes the boards largest on a page of 3 by 4.
        let columns = (1..=places)
            .rev()
            .min_by_key(|&columns| (4 * columns).max(3 * rows(columns)))
            .unwrap_or(1);
        let heading = title.map(|title| format!("<h1>{title}</h1>")).unwrap_or_default();
        let tracks = |count| format!("repeat({count}, minmax(0, 1fr))");
        writeln!(
            out,
            "<section>{heading}<div style=\"grid-template: {} / {}\">",
            tracks(rows(columns)),
            tracks(columns)
        )
    }

    pub(crate) fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        match self.figures {
            0 => Ok(()),
            _ => writeln!(out, "</div></section>\n</body>\n</html>"),
        }
    }
}
