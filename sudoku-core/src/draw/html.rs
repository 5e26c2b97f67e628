//! Pages as HTML, for a browser to print.

use std::io::{self, Write};

use super::drawing::rounded;
use super::pages::{Page, Printer};
use super::paper::Paper;
use super::sheets::Sheets;
use super::svg;
use crate::support::{append, escape_markup};

const STYLE: &str = "\
@page { margin: 12mm; @bottom-center { content: counter(page); font: 9pt sans-serif } }
body { margin: 0; font: 11pt Helvetica, Arial, sans-serif; color: #000; background: #fff }
section { margin: auto; display: flex; flex-direction: column; break-inside: avoid }
section + section { break-before: page }
h1, h2 { margin: 0 0 4mm; font-size: 16pt; text-align: center }
section > div { flex: 1; min-height: 0; display: grid; gap: 5mm 8mm }
figure { margin: 0; min-width: 0; min-height: 0; display: flex; flex-direction: column }
figcaption { padding-bottom: 1mm; text-align: center }
h1, h2, figcaption { flex: none; white-space: nowrap; overflow: hidden; text-overflow: ellipsis }
svg { flex: 1; min-height: 0; width: 100% }
@media screen { section { margin: 12mm auto } }
";

pub(super) struct Html {
    /// Already escaped.
    title: Option<String>,
    paper: Option<Paper>,
    /// In millimetres.
    gutter: f32,
    has_pages: bool,
}

impl Html {
    pub(super) fn new(sheets: &Sheets) -> Self {
        let title = sheets.title.as_deref().map(escape_markup);
        Self { title, paper: sheets.paper, gutter: sheets.gutter.millimetres, has_pages: false }
    }

    fn write_head(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">")?;
        writeln!(out, "<title>{}</title>", self.title.as_deref().unwrap_or("Sudoku"))?;
        write!(out, "<style>\n{STYLE}")?;
        if let Some(Paper { width, height }) = self.paper {
            writeln!(out, "@page {{ size: {}mm {}mm }}", rounded(width), rounded(height))?;
        }
        if self.gutter > 0.0 {
            let inner = 12.0 + self.gutter;
            writeln!(out, "@page :left {{ margin-right: {inner:.2}mm }}")?;
            writeln!(out, "@page :right {{ margin-left: {inner:.2}mm }}")?;
        }
        // By default, a page is as wide as A4 allows and as tall as Letter allows.
        let Paper { width, height } = self.paper.unwrap_or(Paper { width: 210.0, height: 278.0 });
        let (width, height) = (width - 26.0 - self.gutter, height - 26.0);
        writeln!(out, "section {{ width: {width:.0}mm; height: {height:.0}mm }}")?;
        writeln!(out, "</style>\n</head>\n<body>")
    }
}

impl Printer for Html {
    fn compose(&mut self, page: &Page) -> Vec<u8> {
        let mut text = b"<section>".to_vec();
        let out = &mut text;
        if let Some(title) = &self.title {
            append!(out, "<h1>{title}</h1>");
        }
        if let Some(heading) = &page.heading {
            append!(out, "<h2>{}</h2>", escape_markup(heading));
        }
        let columns = self.paper.unwrap_or_default().less(self.gutter).columns(page.places);
        let [rows, columns] = [page.places.div_ceil(columns), columns]
            .map(|count| format!("repeat({count}, minmax(0, 1fr))"));
        append!(out, "<div style=\"grid-template: {rows} / {columns}\">\n");
        for figure in &page.figures {
            let (number, label) = (figure.number, escape_markup(&figure.label));
            append!(out, "<figure><figcaption><b>{number}.</b> {label}</figcaption>");
            svg::write_element(out, &figure.board);
            append!(out, "</figure>\n");
        }
        append!(out, "</div></section>\n");
        text
    }

    fn print(&mut self, out: &mut dyn Write, page: &[u8]) -> io::Result<()> {
        if !std::mem::replace(&mut self.has_pages, true) {
            self.write_head(out)?;
        }
        out.write_all(page)
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.has_pages { writeln!(out, "</body>\n</html>") } else { Ok(()) }
    }
}
