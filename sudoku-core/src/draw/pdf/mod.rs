//! Pages as PDF. Each is written as soon as it is full, and only its place in the file is kept.

mod content;
mod subset;

use std::io::{self, Write};

use pdf_writer::writers::{Catalog, DocumentInfo};
use pdf_writer::{Chunk, Filter, Name, Rect, Ref, TextStr};

use self::content::{Content, FONT_NAME};
use self::subset::Subset;
use super::layout::{Layout, Placement};
use super::pages::{Page, Printer};
use crate::support::Error;

/// The second line tells programs that the file is not text.
const HEADER: &[u8] = b"%PDF-1.6\n%\x80\x80\x80\x80\n";

// Pages name their parent, so it has its number from the start, though it is written last.
const PAGE_TREE: Ref = Ref::new(1);

pub(super) struct Pdf {
    layout: Layout,
    subset: Subset,
    pages: Vec<Ref>,
    /// Where each object starts, by its number less 1.
    offsets: Vec<usize>,
    length: usize,
}

impl Pdf {
    /// Fails if the font cannot be embedded.
    pub(super) fn new(layout: Layout) -> Result<Self, Error> {
        let subset = Subset::new(layout.sheets.font.clone())?;
        Ok(Self { layout, subset, pages: Vec::new(), offsets: vec![0], length: 0 })
    }

    /// Writes an object under the next free number.
    fn add(&mut self, out: &mut dyn Write, build: impl FnOnce(&mut Chunk, Ref)) -> io::Result<Ref> {
        self.offsets.push(0);
        self.put(out, Ref::new(self.offsets.len() as i32), build)
    }

    /// Writes a compressed stream. A `subtype` says what kind of font file it is.
    fn add_stream(
        &mut self,
        out: &mut dyn Write,
        data: &[u8],
        subtype: Option<Name<'_>>,
    ) -> io::Result<Ref> {
        // Any higher level takes longer than all the rest of making a book.
        let data = miniz_oxide::deflate::compress_to_vec_zlib(data, 1);
        self.add(out, |chunk, id| {
            let mut stream = chunk.stream(id, &data);
            stream.filter(Filter::FlateDecode);
            if let Some(subtype) = subtype {
                stream.pair(Name(b"Subtype"), subtype);
            }
        })
    }

    fn put(
        &mut self,
        out: &mut dyn Write,
        id: Ref,
        build: impl FnOnce(&mut Chunk, Ref),
    ) -> io::Result<Ref> {
        let mut chunk = Chunk::new();
        build(&mut chunk, id);
        self.offsets[id.get() as usize - 1] = self.length;
        self.write(out, chunk.as_bytes()).map(|()| id)
    }

    fn write(&mut self, out: &mut dyn Write, bytes: &[u8]) -> io::Result<()> {
        self.length += bytes.len();
        out.write_all(bytes)
    }

    /// The glyphs that the pages have used.
    fn write_font(&mut self, out: &mut dyn Write) -> io::Result<Ref> {
        let font = self.subset.to_embedded().map_err(io::Error::other)?;
        let file = self.add_stream(out, &font.file, font.file_subtype())?;
        let to_unicode = self.add_stream(out, &font.to_unicode, None)?;
        let descriptor = self.add(out, |chunk, id| font.write_descriptor(chunk, id, file))?;
        let glyphs = self.add(out, |chunk, id| font.write_glyphs(chunk, id, descriptor))?;
        self.add(out, |chunk, id| font.write_root(chunk, id, glyphs, to_unicode))
    }

    /// The parent of all pages, from which they inherit their size and their font.
    fn write_page_tree(&mut self, out: &mut dyn Write) -> io::Result<Ref> {
        let font = self.write_font(out)?;
        let (pages, [width, height]) = (std::mem::take(&mut self.pages), self.layout.size());
        self.put(out, PAGE_TREE, |chunk, id| {
            let mut tree = chunk.pages(id);
            tree.count(pages.len() as i32).kids(pages);
            tree.media_box(Rect::new(0.0, 0.0, width, height));
            tree.resources().fonts().pair(FONT_NAME, font);
        })
    }

    /// The table of offsets. `pdf-writer` writes one only for a file that it holds in memory.
    fn write_trailer(&self, out: &mut dyn Write, catalog: Ref, info: Ref) -> io::Result<()> {
        let size = self.offsets.len() + 1;
        write!(out, "xref\n0 {size}\n0000000000 65535 f \n")?;
        for offset in &self.offsets {
            writeln!(out, "{offset:010} 00000 n ")?;
        }
        let (catalog, info) = (catalog.get(), info.get());
        writeln!(out, "trailer\n<< /Size {size} /Root {catalog} 0 R /Info {info} 0 R >>")?;
        writeln!(out, "startxref\n{}\n%%EOF", self.length)
    }
}

impl Printer for Pdf {
    fn compose(&mut self, page: &Page) -> Vec<u8> {
        let mut content = Content::new(&mut self.subset, self.layout.size()[1]);
        let (text, placements) = self.layout.page(page);
        content.draw(&text, [0.0; 2], 1.0);
        for (figure, Placement { at, scale }) in page.figures.iter().zip(placements) {
            content.draw(&figure.board, at, scale);
        }
        content.finish()
    }

    fn print(&mut self, out: &mut dyn Write, page: &[u8]) -> io::Result<()> {
        if self.pages.is_empty() {
            self.write(out, HEADER)?;
        }
        let mut footer = Content::new(&mut self.subset, self.layout.size()[1]);
        footer.draw(&self.layout.footer(self.pages.len() + 1), [0.0; 2], 1.0);
        // The first page is a right-hand one, with its gutter on the left.
        let shift = if self.pages.len().is_multiple_of(2) { self.layout.gutter } else { 0.0 };
        let text = [&content::shift(shift)[..], page, &footer.finish()].join(&b'\n');
        let contents = self.add_stream(out, &text, None)?;
        let page = self.add(out, |chunk, id| {
            chunk.page(id).parent(PAGE_TREE).contents(contents);
        })?;
        self.pages.push(page);
        Ok(())
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.pages.is_empty() {
            return Ok(());
        }
        let tree = self.write_page_tree(out)?;
        let catalog = self.add(out, |chunk, id| {
            chunk.indirect(id).start::<Catalog<'_>>().pages(tree);
        })?;
        let title = self.layout.sheets.title.clone().unwrap_or_else(|| "Sudoku".into());
        let info = self.add(out, |chunk, id| {
            chunk.indirect(id).start::<DocumentInfo<'_>>().title(TextStr(&title));
        })?;
        self.write_trailer(out, catalog, info)
    }
}
