//! How many boards a page holds, and where everything stands on it, in points from its top left.

use super::board::MARGIN;
use super::drawing::{Anchor, Colour, Drawing, Layer, Pen, Point, TextStyle, rounded};
use super::font::is_number;
use super::pages::{Figure, Page};
use super::paper::{INCH, Paper};
use super::picture;
use super::sheets::Sheets;
use crate::model::PuzzleView;
use crate::support::{Error, one_line};

/// The smallest text that print shops accept.
const MIN_TEXT: f32 = 7.0;
/// A label's size, and a page number's, as a share of that of ordinary text.
const SMALL: f32 = 0.9;
const LABEL_GREY: Colour = [0x55; 3];

/// The measures of a left-hand page. On a right-hand one, everything moves over by the gutter.
#[derive(Clone)]
pub(crate) struct Layout {
    pub(crate) sheets: Sheets,
    pub(super) gutter: f32,
    /// The paper less the gutter.
    paper: Paper,
    size: [f32; 2],
    margin: f32,
    /// The size of ordinary text. It grows more slowly than the paper.
    em: f32,
}

/// The place of a board on a page: its top left corner, and its magnification.
pub(super) struct Placement {
    pub(super) at: Point,
    pub(super) scale: f32,
}

/// The equal parts of a page, one for each figure. A part includes half a gap on either side.
struct Slots {
    columns: usize,
    width: f32,
    height: f32,
    gap: f32,
    caption_size: f32,
}

impl Slots {
    fn caption_height(&self) -> f32 {
        1.2 * self.caption_size
    }

    /// The magnification at which a board fills its slot.
    fn scale(&self, board: &Drawing) -> f32 {
        let height = 0.94 * self.height - self.caption_height();
        ((self.width - self.gap) / board.width).min(height / board.height)
    }
}

impl Layout {
    /// Fails if no page can be printed with these settings.
    pub(crate) fn new(sheets: Sheets) -> Result<Self, Error> {
        let (paper, gutter) = (sheets.paper.unwrap_or_default(), sheets.gutter.millimetres);
        if paper.width - 2.0 * paper.margin() - gutter < INCH {
            return Err(Error::unsupported("the gutter leaves no room for a board"));
        }
        if sheets.per_page.is_some_and(|count| !(1..=48).contains(&count)) {
            return Err(Error::unsupported("a page holds 1 to 48 puzzles"));
        }
        sheets.check("0123456789…", "a page")?;
        sheets.check(sheets.title.as_deref().unwrap_or_default(), "the title")?;
        let points = |millimetres: f32| rounded(millimetres * 72.0 / INCH);
        let size @ [width, height] = [paper.width, paper.height].map(points);
        let em = (0.45 * width.min(height).sqrt()).max(8.0).min(height / 40.0);
        let margin = points(paper.margin());
        Ok(Self { sheets, gutter: points(gutter), paper: paper.less(gutter), size, margin, em })
    }

    /// The figure of a puzzle. Fails if it has a character that cannot be printed.
    pub(crate) fn puzzle(
        &self,
        number: u64,
        label: &str,
        puzzle: PuzzleView<'_>,
    ) -> Result<Figure, Error> {
        let Sheets { font, symbols, per_page, .. } = &self.sheets;
        let (board, size) = (picture::puzzle(puzzle, font, symbols), puzzle.shape().size());
        // The answer may have symbols that the puzzle does not show.
        let mut text: String = symbols.iter().filter(|_| symbols.len() == size).collect();
        text.extend(board.texts().map(|(_, text)| text).filter(|text| !is_number(text)));
        self.sheets.check(&text, "the puzzle")?;
        let places = per_page.unwrap_or_else(|| match size {
            ..=6 => self.legible_count(&[6, 4, 2], &board),
            7..=9 => self.legible_count(&[4, 2], &board),
            _ => 1,
        });
        Ok(Figure { number, label: label.into(), board, places })
    }

    /// The smaller figure of a puzzle's solution. A label that cannot be printed is left off.
    pub(crate) fn answer(
        &self,
        number: u64,
        label: &str,
        puzzle: PuzzleView<'_>,
        solution: &[u16],
    ) -> Figure {
        let Sheets { font, symbols, per_page, .. } = &self.sheets;
        let board = picture::answer(puzzle, solution, font, symbols);
        let places = match puzzle.shape().size() {
            ..=9 => self.legible_count(&[12, 6, 4, 2], &board),
            10..=16 => 4,
            _ => 2,
        };
        let label = self.sheets.check(label, "the label").map_or("", |()| label).into();
        Figure { number, label, board, places: places.max(2 * per_page.unwrap_or(0)) }
    }

    /// The first of these numbers to a page at which all text is large enough, or else 1.
    fn legible_count(&self, counts: &[usize], board: &Drawing) -> usize {
        let smallest = board.texts().map(|(size, _)| size).fold(f32::INFINITY, f32::min);
        let is_legible = |&places: &usize| {
            let slots = self.slots(places);
            (smallest * slots.scale(board)).min(SMALL * slots.caption_size) >= MIN_TEXT
        };
        counts.iter().copied().find(is_legible).unwrap_or(1)
    }

    fn slots(&self, places: usize) -> Slots {
        let columns = self.paper.columns(places);
        let gap = self.room() / (7 * columns) as f32;
        let width = (self.room() + gap) / columns as f32;
        let bottom = self.size[1] - self.margin - self.em;
        let height = (bottom - self.top()) / places.div_ceil(columns) as f32;
        Slots { columns, width, height, gap, caption_size: self.em.min(width.min(height) / 13.0) }
    }

    pub(super) fn size(&self) -> [f32; 2] {
        self.size
    }

    /// The title, the heading and the captions of a page, and the place of each of its boards.
    pub(super) fn page(&self, page: &Page) -> (Drawing, Vec<Placement>) {
        let (mut text, slots) = (self.head(page.heading.as_deref()), self.slots(page.places));
        let placements = page.figures.iter().enumerate().map(|(index, figure)| {
            let [column, row] = [index % slots.columns, index / slots.columns].map(|at| at as f32);
            let scale = slots.scale(&figure.board);
            let width = scale * figure.board.width;
            // Neighbours start level, whatever stands under their boards.
            let tallest = page.figures.iter().map(|own| slots.scale(&own.board) * own.board.height);
            let spare_height = slots.height - slots.caption_height() - tallest.fold(0.0, f32::max);
            let x = self.margin + column * slots.width + (slots.width - slots.gap - width) / 2.0;
            let y = self.top() + row * slots.height + spare_height / 3.0 + slots.caption_height();
            let (inset, size) = (MARGIN * scale / 2.0, slots.caption_size);
            let start = [x + inset, y - 0.3 * size];
            self.add_caption(&mut text, figure, start, width - 2.0 * inset, size);
            Placement { at: [x, y], scale }
        });
        let placements = placements.collect();
        (text, placements)
    }

    pub(super) fn footer(&self, page_number: usize) -> Drawing {
        let (mut footer, number) = (Drawing::default(), page_number.to_string());
        let at = [self.centre(), self.size[1] - self.margin + 0.5 * self.em];
        let style = TextStyle::plain(SMALL * self.em, Anchor::Middle);
        self.add_line(&mut footer, style, at, &number, self.room());
        footer
    }

    fn head(&self, heading: Option<&str>) -> Drawing {
        let mut head = Drawing::default();
        let bold = |size: f32| TextStyle::bold(size * self.em, Anchor::Middle);
        if let Some(title) = &self.sheets.title {
            let at = [self.centre(), self.margin + 0.3 * self.em];
            self.add_line(&mut head, bold(1.1), at, title, self.room());
            let rule = [0.0, self.room()].map(|x| [self.margin + x, self.margin + self.em]);
            head.add(Layer::Lines(Pen::square(0.75, LABEL_GREY), vec![rule.to_vec()]));
        }
        let at = [self.centre(), self.top() - 0.9 * self.em];
        self.add_line(&mut head, bold(2.0), at, heading.unwrap_or_default(), self.room());
        head
    }

    /// The number over the left edge of a board, and the label over the right.
    fn add_caption(
        &self,
        text: &mut Drawing,
        figure: &Figure,
        [x, y]: Point,
        room: f32,
        size: f32,
    ) {
        let (number, bold) = (figure.number.to_string(), TextStyle::bold(size, Anchor::Start));
        self.add_line(text, bold, [x, y], &number, room);
        let style = TextStyle { colour: LABEL_GREY, ..TextStyle::plain(SMALL * size, Anchor::End) };
        let room_left = (room - bold.width(&self.sheets.font, &number) - size).max(size);
        self.add_line(text, style, [x + room, y], &figure.label, room_left);
    }

    /// Adds a line of text. One that is wider than `room` gets smaller, and then shorter.
    fn add_line(&self, drawing: &mut Drawing, style: TextStyle, at: Point, text: &str, room: f32) {
        if text.is_empty() {
            return;
        }
        let (font, least) = (&self.sheets.font, (0.6 * style.size).max(MIN_TEXT).min(style.size));
        let text = font.shorten(&one_line(text), room / least).into_owned();
        let size = style.size.min(room / font.width(&text));
        drawing.add(Layer::Text(TextStyle { size, ..style }, vec![(at, text)]));
    }

    /// Where the figures start. That is the same with a heading and without.
    fn top(&self) -> f32 {
        self.margin + if self.sheets.title.is_some() { 4.8 } else { 3.8 } * self.em
    }

    /// The width between the margins.
    fn room(&self) -> f32 {
        self.size[0] - self.gutter - 2.0 * self.margin
    }

    fn centre(&self) -> f32 {
        self.margin + self.room() / 2.0
    }
}
