//! Layouts in which each cell has a fixed place. The template of one is its empty board.

use std::sync::LazyLock;

use itertools::Itertools;

use super::{Cells, Match};
use crate::format::name::Format;
use crate::format::text::{array, pretty};
use crate::model::{GridView, PuzzleView, Shape};

struct Template {
    format: Format,
    text: Vec<u8>,
    blank: u8,
    places: Vec<usize>,
    lines: u64,
}

static TEMPLATES: LazyLock<[Template; 4]> = LazyLock::new(|| {
    let empty = GridView { shape: Shape::CLASSIC, cells: &[0; 81] };
    let (mut boxed, mut json) = (Vec::new(), Vec::new());
    pretty::write(&mut boxed, PuzzleView::bare(empty), None);
    array::write(&mut json, empty);
    json.push(b'\n');
    // Bare rows end only at the empty line.
    let rows = |row: &[u8]| [&row.repeat(9)[..], b"\n"].concat();
    [
        Template::new(Format::Block, boxed, b'.'),
        Template::new(Format::Json, json, b'0'),
        Template::new(Format::Block, rows(b".........\n"), b'.'),
        Template::new(Format::Block, rows(b"000000000\n"), b'0'),
    ]
});

impl Template {
    fn new(format: Format, text: Vec<u8>, blank: u8) -> Self {
        let places = text.iter().positions(|&byte| byte == blank).collect();
        let lines = text.iter().filter(|&&byte| byte == b'\n').count() as u64;
        Self { format, text, blank, places, lines }
    }

    fn fits(&self, text: &[u8]) -> bool {
        let fits = |(&byte, &due): (&u8, &u8)| {
            (byte == due) | ((due == self.blank) & (byte.wrapping_sub(b'1') < 9))
        };
        text.len() >= self.text.len()
            && text.iter().zip(&self.text).take(2).all(fits)
            && text.iter().zip(&self.text).fold(true, |all, pair| all & fits(pair))
    }
}

pub(super) fn read<'a>(text: &[u8], cells: &mut Cells) -> Option<Match<'a>> {
    let template = TEMPLATES.iter().find(|template| template.fits(text))?;
    for (cell, &place) in cells.iter_mut().zip(&template.places) {
        *cell = text[place].saturating_sub(b'0').into();
    }
    let found = Match::bare(template.format, template.text.len(), template.lines);
    Some(Match { lines_above: text.starts_with(b"+").into(), ..found })
}
