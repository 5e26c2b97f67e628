//! The glyphs that a file uses, and the font that embeds just those.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Chunk, Name, Rect, Ref, Str};
use rustybuzz::ttf_parser::name_id::POST_SCRIPT_NAME;
use subsetter::GlyphRemapper;

use crate::draw::font::{CAP_HEIGHT, Font, Glyph};
use crate::support::Error;

/// A PDF measures glyphs in thousandths of the font's size.
pub(super) const GLYPH_UNITS: f32 = 1000.0;

const IDENTITY: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The glyphs used so far. Each has a code, by which pages name it.
pub(super) struct Subset {
    pub(super) font: Font,
    codes: GlyphRemapper,
    /// What a reader copies for each code: the text that it first stood for.
    texts: BTreeMap<u16, String>,
    /// The code and the advance of 0 to 9.
    digits: [(u16, f32); 10],
}

impl Subset {
    /// Fails if the font cannot be embedded, which is better known before a page is written.
    pub(super) fn new(font: Font) -> Result<Self, Error> {
        let (mut codes, mut texts) = (GlyphRemapper::new(), BTreeMap::new());
        let digits = b"0123456789".map(char::from).map(|digit| {
            let glyph = font.glyph(digit).unwrap_or(0);
            texts.insert(codes.remap(glyph), digit.into());
            (codes.remap(glyph), font.advance(glyph))
        });
        let subset = Self { font, codes, texts, digits };
        subset.to_embedded().map(|_| subset)
    }

    /// Appends the codes of a text that is all digits, and returns its width.
    pub(super) fn encode_number(&self, text: &str, codes: &mut Vec<u8>) -> f32 {
        let digits = text.bytes().map(|byte| self.digits[usize::from(byte - b'0')]);
        digits
            .inspect(|(code, _)| codes.extend(code.to_be_bytes()))
            .map(|(_, advance)| advance)
            .sum()
    }

    pub(super) fn code(&mut self, glyph: &Glyph<'_>) -> u16 {
        self.codes.remap(glyph.id)
    }

    /// Makes readers copy a glyph as its text. False if it already stands for another.
    pub(super) fn map_to_text(&mut self, glyph: &Glyph<'_>) -> bool {
        let code = self.code(glyph);
        self.texts.entry(code).or_insert_with(|| glyph.text.into()) == glyph.text
    }

    pub(super) fn to_embedded(&self) -> Result<Embedded, Error> {
        let font = self.font.clone();
        let file = subsetter::subset(font.file(), 0, &self.codes)
            .map_err(|error| Error::malformed(format!("the font cannot be embedded: {error}")))?;
        let mut to_unicode = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&code, text) in &self.texts {
            to_unicode.pair_with_multiple(code, text.chars());
        }
        let widths = self.codes.remapped_gids().map(|id| GLYPH_UNITS * font.advance(id)).collect();
        let to_unicode = to_unicode.finish().into_vec();
        Ok(Embedded { name: subset_name(&font, &file), file, to_unicode, widths, font })
    }
}

/// The font's name after six capitals, which tell its subsets apart when files are merged.
fn subset_name(font: &Font, file: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(file);
    let tag: String = hasher.finish().to_le_bytes()[..6]
        .iter()
        .map(|byte| char::from(b'A' + byte % 26))
        .collect();
    let names = font.face().names().into_iter().filter(|name| name.name_id == POST_SCRIPT_NAME);
    let name = names.filter_map(|name| name.to_string()).next();
    format!("{tag}+{}", name.as_deref().unwrap_or("Font"))
}

/// The parts of an embedded font.
pub(super) struct Embedded {
    pub(super) file: Vec<u8>,
    pub(super) to_unicode: Vec<u8>,
    name: String,
    widths: Vec<f32>,
    font: Font,
}

impl Embedded {
    /// What the file's stream must say of itself, unless its outlines are TrueType's.
    pub(super) fn file_subtype(&self) -> Option<Name<'static>> {
        (!self.is_true_type()).then_some(Name(b"OpenType"))
    }

    pub(super) fn write_descriptor(&self, chunk: &mut Chunk, id: Ref, file: Ref) {
        let (face, length) = (self.font.face(), |units: i16| GLYPH_UNITS * self.font.length(units));
        let bounds = face.global_bounding_box();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(length);
        let mut descriptor = chunk.font_descriptor(id);
        descriptor.name(self.name()).flags(FontFlags::SYMBOLIC).italic_angle(face.italic_angle());
        descriptor.bbox(Rect::new(left, bottom, right, top)).cap_height(GLYPH_UNITS * CAP_HEIGHT);
        // The width of stems is required, but only guides the choice of a substitute font.
        descriptor.ascent(length(face.ascender())).descent(length(face.descender())).stem_v(80.0);
        match self.is_true_type() {
            true => descriptor.font_file2(file),
            false => descriptor.font_file3(file),
        };
    }

    pub(super) fn write_glyphs(&self, chunk: &mut Chunk, id: Ref, descriptor: Ref) {
        let mut font = chunk.cid_font(id);
        font.base_font(self.name()).system_info(IDENTITY).font_descriptor(descriptor);
        match self.is_true_type() {
            true => font.subtype(CidFontType::Type2).cid_to_gid_map_predefined(Name(b"Identity")),
            false => font.subtype(CidFontType::Type0),
        };
        font.widths().consecutive(0, self.widths.iter().copied());
    }

    pub(super) fn write_root(&self, chunk: &mut Chunk, id: Ref, glyphs: Ref, to_unicode: Ref) {
        let mut font = chunk.type0_font(id);
        font.base_font(self.name()).encoding_predefined(Name(b"Identity-H"));
        font.descendant_font(glyphs).to_unicode(to_unicode);
    }

    fn is_true_type(&self) -> bool {
        self.font.face().tables().glyf.is_some()
    }

    fn name(&self) -> Name<'_> {
        Name(self.name.as_bytes())
    }
}
