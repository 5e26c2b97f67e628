//! Where everything stands on a page, in points from its top left.

use crate::draw::board::MARGIN;
use crate::draw::drawing::{Anchor, Drawing, Layer, Pen, Point, TextStyle, rounded};
use crate::draw::font::Font;
use crate::draw::pages::{Figure, Page, Sheets};
use crate::draw::paper::Paper;
use crate::support::one_line;

const POINTS_PER_MM: f32 = 72.0 / 25.4;
const LABEL_GREY: u8 = 0x55;

pub(super) struct Layout {
    paper: Paper,
    title: Option<String>,
    width: f32,
    height: f32,
    margin: f32,
    /// The size of ordinary text. It grows more slowly than the paper.
    em: f32,
}

/// The place of a board on a page: its top left corner, and its magnification.
pub(super) struct Placement {
    pub(super) at: Point,
    pub(super) scale: f32,
}

impl Layout {
    pub(super) fn new(sheets: &Sheets) -> Self {
        let paper = sheets.paper.unwrap_or_default();
        let [width, height, margin] =
            [paper.width, paper.height, paper.margin()].map(|mm| rounded(mm * POINTS_PER_MM));
        let em = (0.45 * width.min(height).sqrt()).min(height / 40.0);
        Self { paper, title: sheets.title.as_deref().map(one_line), width, height, margin, em }
    }

    pub(super) fn size(&self) -> [f32; 2] {
        [self.width, self.height]
    }

    pub(super) fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The title, the heading and the captions of a page, and the place of each of its boards.
    pub(super) fn page(&self, page: &Page) -> (Drawing, Vec<Placement>) {
        let mut text = Drawing::default();
        let top = self.add_head(&mut text, page.heading.as_deref());
        let columns = self.paper.columns(page.places);
        let rows = page.places.div_ceil(columns);

        // Each figure has a slot, and half a gap on either side of it.
        let gap = self.room() / (7 * columns) as f32;
        let slot_width = (self.room() + gap) / columns as f32;
        let slot_height = (self.height - self.margin - self.em - top) / rows as f32;
        let caption_size = self.em.min(slot_width.min(slot_height) / 14.0);
        let caption_height = 1.2 * caption_size;
        // All boards of a page are equally wide, so the one with the longest caption decides.
        let tallness = |figure: &Figure| figure.board.height / figure.board.width;
        let tallest = page.figures.iter().map(tallness).fold(1.0, f32::max);
        let side = (slot_width - gap).min((0.94 * slot_height - caption_height) / tallest);
        let spare_height = slot_height - caption_height - side * tallest;

        let placements = page.figures.iter().enumerate().map(|(index, figure)| {
            let [column, row] = [index % columns, index / columns].map(|at| at as f32);
            let x = self.margin + column * slot_width + (slot_width - gap - side) / 2.0;
            let y = top + row * slot_height + spare_height / 3.0 + caption_height;
            let scale = side / figure.board.width;
            let (inset, baseline) = (MARGIN * scale / 2.0, y - 0.3 * caption_size);
            add_caption(&mut text, figure, [x + inset, baseline], side - 2.0 * inset, caption_size);
            Placement { at: [x, y], scale }
        });
        let placements = placements.collect();
        (text, placements)
    }

    pub(super) fn footer(&self, page_number: usize) -> Drawing {
        let mut footer = Drawing::default();
        let style = TextStyle::black(Font::Regular, 0.9 * self.em, Anchor::Middle);
        let at = [self.width / 2.0, self.height - self.margin + 0.5 * self.em];
        footer.add_text(style, at, &page_number.to_string(), self.room());
        footer
    }

    /// Returns where the figures start. That is the same with a heading and without.
    fn add_head(&self, text: &mut Drawing, heading: Option<&str>) -> f32 {
        let (centre, mut top) = (self.width / 2.0, self.margin);
        let bold = |size: f32| TextStyle::black(Font::Bold, size * self.em, Anchor::Middle);
        if let Some(title) = &self.title {
            text.add_text(bold(1.1), [centre, top + 0.3 * self.em], title, self.room());
            top += self.em;
            let rule = vec![[self.margin, top], [self.width - self.margin, top]];
            text.add(Layer::Lines(Pen::solid(0.5, LABEL_GREY), vec![rule]));
        }
        if let Some(heading) = heading {
            text.add_text(
                bold(2.0),
                [centre, top + 2.9 * self.em],
                &one_line(heading),
                self.room(),
            );
        }
        top + 3.8 * self.em
    }

    /// The width between the margins.
    fn room(&self) -> f32 {
        self.width - 2.0 * self.margin
    }
}

/// The number over the left edge of a board, and the label over the right.
fn add_caption(text: &mut Drawing, figure: &Figure, [x, y]: Point, room: f32, size: f32) {
    let (number, bold) =
        (figure.number.to_string(), TextStyle::black(Font::Bold, size, Anchor::Start));
    text.add_text(bold, [x, y], &number, room);
    let style =
        TextStyle { font: Font::Regular, size: 0.9 * size, grey: LABEL_GREY, anchor: Anchor::End };
    let room_left = (room - bold.width(&number) - size).max(size);
    text.add_text(style, [x + room, y], &one_line(&figure.label), room_left);
}
