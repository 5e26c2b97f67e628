//! A typeface: which characters it has, how wide they are, and the glyphs that a text becomes.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use itertools::Itertools;
use rustybuzz::ttf_parser::GlyphId;
use rustybuzz::{BufferFlags, Direction, Face, Script, ShapePlan, UnicodeBuffer};
use unicode_bidi::ParagraphBidiInfo;

use crate::support::Error;

/// The height of a digit or a capital, as a share of the font's size.
pub(super) const CAP_HEIGHT: f32 = 0.72;

self_cell::self_cell!(
    struct FontFile {
        owner: Cow<'static, [u8]>,
        #[covariant]
        dependent: Face,
    }
);

/// Whether a text is all digits. Most of a book is, and those need no shaping.
pub(super) fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A TrueType or OpenType face. All its lengths are those at size 1.
#[derive(Clone)]
pub(crate) struct Font {
    file: Arc<FontFile>,
    /// A plan takes far longer to make than a label does to shape.
    plans: Arc<Mutex<HashMap<(Direction, Script), ShapePlan>>>,
}

/// A glyph in a line of text.
pub(super) struct Glyph<'a> {
    pub(super) id: u16,
    /// The characters that it stands for, alone or with other glyphs.
    pub(super) text: &'a str,
    pub(super) advance: f32,
    /// How far right and up it is moved.
    pub(super) offset: [f32; 2],
}

/// DejaVu Sans Condensed. It is about as wide as Helvetica, so it also measures the text of SVG.
impl Default for Font {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Font> = LazyLock::new(|| {
            Font::new(dejavu::sans_condensed::regular().into()).expect("the built-in font is sound")
        });
        BUILT_IN.clone()
    }
}

impl Font {
    pub(crate) fn new(file: Cow<'static, [u8]>) -> Result<Self, Error> {
        let file = FontFile::try_new(file, |file| Face::from_slice(file, 0).ok_or(()));
        let refusal = |()| Error::malformed("the font is not a TrueType or OpenType file");
        Ok(Self { file: Arc::new(file.map_err(refusal)?), plans: Arc::default() })
    }

    pub(super) fn file(&self) -> &[u8] {
        self.file.borrow_owner()
    }

    pub(super) fn face(&self) -> &Face<'_> {
        self.file.borrow_dependent()
    }

    /// A length in the units of the font's file.
    pub(super) fn length(&self, units: impl Into<i32>) -> f32 {
        units.into() as f32 / self.face().units_per_em() as f32
    }

    pub(super) fn advance(&self, glyph: u16) -> f32 {
        self.length(self.face().glyph_hor_advance(GlyphId(glyph)).unwrap_or(0))
    }

    /// The width of `text` without kerning. A character that the face lacks counts as a square.
    pub(super) fn width(&self, text: &str) -> f32 {
        text.chars().map(|c| self.glyph(c).map_or(1.0, |glyph| self.advance(glyph))).sum()
    }

    /// `text`, or its start and an ellipsis, so that it is no wider than `room`.
    pub(super) fn shorten<'a>(&self, text: &'a str, room: f32) -> Cow<'a, str> {
        if self.width(text) <= room {
            return text.into();
        }
        let mut used = self.width("…");
        let fitting = text.chars().take_while(|c| {
            used += self.width(c.encode_utf8(&mut [0; 4]));
            used <= room
        });
        fitting.chain(['…']).collect()
    }

    /// The words of `text` on lines that are no wider than `room`, unless one word is.
    pub(super) fn wrap(&self, text: &str, room: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}")) <= room => {
                    line.extend([" ", word])
                }
                _ => lines.push(word.into()),
            }
        }
        lines
    }

    /// The characters of `text` that the face cannot set, each once.
    pub(super) fn lacking(&self, text: &str) -> String {
        if text.chars().all(|c| self.glyph(c).is_some()) {
            return String::new();
        }
        // Shaping may yet build a character from its parts.
        let missing = self.shape(text).into_iter().filter(|glyph| glyph.id == 0);
        missing.flat_map(|glyph| glyph.text.chars()).unique().collect()
    }

    /// The glyphs of a line of text, from left to right.
    pub(super) fn shape<'a>(&self, text: &'a str) -> Vec<Glyph<'a>> {
        let (levels, runs) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
        let shape = |run: Range<usize>| match levels[run.start].is_rtl() {
            true => self.shape_run(&text[run], Direction::RightToLeft),
            false => self.shape_run(&text[run], Direction::LeftToRight),
        };
        runs.into_iter().flat_map(shape).collect()
    }

    fn shape_run<'a>(&self, text: &'a str, direction: Direction) -> Vec<Glyph<'a>> {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        buffer.guess_segment_properties();
        let script = buffer.script();
        let mut plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        let plan = || ShapePlan::new(self.face(), direction, Some(script), None, &[]);
        let plan = plans.entry((direction, script)).or_insert_with(plan);
        let shaped = rustybuzz::shape_with_plan(self.face(), plan, buffer);
        let starts = shaped.glyph_infos().iter().map(|info| info.cluster as usize);
        let bounds = starts.chain([text.len()]).sorted().dedup().collect_vec();
        let cluster = |start| &text[start..bounds[bounds.partition_point(|&at| at <= start)]];
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions());
        let glyphs = glyphs.map(|(info, position)| Glyph {
            id: info.glyph_id as u16,
            text: cluster(info.cluster as usize),
            advance: self.length(position.x_advance),
            offset: [position.x_offset, position.y_offset].map(|units| self.length(units)),
        });
        glyphs.collect()
    }

    pub(super) fn glyph(&self, character: char) -> Option<u16> {
        self.face().glyph_index(character).map(|glyph| glyph.0)
    }
}
