//! A board while it is drawn: its grid, its values, its marks and its caption.

use itertools::Itertools;

use super::drawing::{Anchor, BLACK, Colour, Drawing, Layer, Pen, Point, TextStyle};
use super::font::Font;
use super::outline::outlines;
use crate::model::{Boxes, PuzzleView, Shape};
use crate::support::{Set, digit_of, value_of};

/// The side of a cell. All other lengths are in the same unit.
pub(super) const CELL: f32 = 40.0;
/// The room around the frame.
pub(super) const MARGIN: f32 = 4.0;
/// The size of sums and marks. It is just over 7 pt with four 9×9 boards on A4.
pub(super) const SMALL_TEXT: f32 = 11.5;
pub(super) const SOFT_INK: Colour = [0x33; 3];

const THIN: Pen = Pen::square(1.0, [0x77; 3]);
const BOLD: Pen = Pen::square(3.0, BLACK);

pub(super) struct Board<'a> {
    pub(super) puzzle: PuzzleView<'a>,
    pub(super) shape: Shape,
    pub(super) font: &'a Font,
    pub(super) drawing: Drawing,
    /// The paragraphs under the board.
    pub(super) caption: Vec<String>,
    /// Whether values and marks must keep clear of the top of their cells.
    pub(super) has_corner_text: bool,
    size: usize,
    /// The text of each value from 1 up.
    symbols: Vec<String>,
    /// The top left of the drawing, which clues outside the board make negative.
    origin: Point,
}

impl<'a> Board<'a> {
    /// A blank area. The `symbols` apply if the board has as many values.
    pub(super) fn new(puzzle: PuzzleView<'a>, font: &'a Font, symbols: &[char]) -> Self {
        let (shape, size) = (puzzle.shape(), puzzle.shape().size());
        let side = size as f32 * CELL + 2.0 * MARGIN;
        let symbol = |digit: usize| match symbols.len() == size {
            true => symbols[digit].into(),
            false => value_of(digit).to_string(),
        };
        Self {
            puzzle,
            shape,
            font,
            drawing: Drawing { width: side, height: side, layers: Vec::new() },
            caption: Vec::new(),
            has_corner_text: false,
            size,
            symbols: (0..size).map(symbol).collect(),
            origin: [0.0; 2],
        }
    }

    /// Makes room for all that is within `reach` of a point.
    pub(super) fn include(&mut self, [x, y]: Point, reach: f32) {
        self.origin =
            [self.origin[0].min((x - reach).floor()), self.origin[1].min((y - reach).floor())];
        self.drawing.width = self.drawing.width.max((x + reach).ceil());
        self.drawing.height = self.drawing.height.max((y + reach).ceil());
    }

    pub(super) fn add_borders(&mut self) {
        let (shape, size) = (self.shape, self.size);
        let borders = match self.puzzle.variant.map_or(&Boxes::Implied, |variant| &variant.boxes) {
            Boxes::Implied => self.rulings(shape.box_height(), shape.box_width()),
            Boxes::Absent => self.rulings(size, size),
            Boxes::Regions(regions) => {
                let cells_of = |region| regions.iter().positions(move |&own| own == region);
                (0..size as u8).flat_map(|at| self.edges(&cells_of(at).collect_vec())).collect()
            }
        };
        self.drawing.add(Layer::Lines(THIN, self.rulings(1, 1)));
        self.drawing.add(Layer::Lines(BOLD, borders));
    }

    /// Lines across the whole board, this many cells apart.
    fn rulings(&self, rows: usize, columns: usize) -> Vec<Vec<Point>> {
        let end = self.size as f32;
        let every = |step| (0..=self.size).step_by(step).map(|at| at as f32);
        let lines = every(rows)
            .map(|y| [[0.0, y], [end, y]])
            .chain(every(columns).map(|x| [[x, 0.0], [x, end]]));
        lines.map(|ends| ends.map(on_board).to_vec()).collect()
    }

    /// The lines that part `cells` from all others.
    pub(super) fn edges(&self, cells: &[usize]) -> Vec<Vec<Point>> {
        let outlines = outlines(cells, self.size, 0.0).into_iter();
        outlines.map(|outline| outline.corners.into_iter().map(on_board).collect()).collect()
    }

    /// Draws a value for each cell, with 0 for none.
    pub(super) fn add_values(
        &mut self,
        is_bold: bool,
        colour: Colour,
        values: impl Iterator<Item = u16>,
    ) {
        let size = match self.symbols[self.size - 1].chars().count() {
            1 => 26.0,
            2 => 22.0,
            _ => 17.0,
        };
        let (size, drop) = if self.has_corner_text { (size * 0.85, 1.5) } else { (size, 0.0) };
        let style = TextStyle { size, is_bold, colour, anchor: Anchor::Middle };
        let pieces = values.enumerate().filter(|&(_, value)| value != 0).map(|(cell, value)| {
            let at = style.baseline(self.in_cell(cell, [CELL / 2.0, CELL / 2.0 + drop]));
            (at, self.symbols[digit_of(value)].clone())
        });
        self.drawing.add(Layer::Text(style, pieces.collect()));
    }

    /// Draws the candidates of each blank.
    pub(super) fn add_marks(&mut self) {
        let (mut marks, mut dead_ends) = (Vec::new(), Vec::new());
        let masks = self.puzzle.open_values().into_iter().enumerate();
        for (cell, mask) in masks.filter(|&(cell, _)| self.puzzle.grid.cells[cell] == 0) {
            marks.extend(Set::<1>::of_mask(mask).iter().map(|digit| (cell, digit)));
            dead_ends.extend((mask == 0).then(|| self.centre(cell)));
        }
        self.add_candidates(&marks, SOFT_INK);
        let style = TextStyle::plain(self.mark_size(), Anchor::Middle);
        let signs = dead_ends.into_iter().map(|at| (style.baseline(at), "!".into()));
        self.drawing.add(Layer::Text(style, signs.collect()));
    }

    /// Draws pairs of cell and digit as pencil marks.
    pub(super) fn add_candidates(&mut self, candidates: &[(usize, usize)], colour: Colour) {
        let style = TextStyle { colour, ..TextStyle::plain(self.mark_size(), Anchor::Middle) };
        let pieces = candidates.iter().map(|&(cell, digit)| {
            (style.baseline(self.mark_centre((cell, digit))), self.symbols[digit].clone())
        });
        self.drawing.add(Layer::Text(style, pieces.collect()));
    }

    /// Where a candidate stands. A value has the same place in every cell.
    pub(super) fn mark_centre(&self, (cell, digit): (usize, usize)) -> Point {
        let (columns, [left, top], [across, down]) = self.mark_grid();
        let [column, row] = [digit % columns, digit / columns].map(|at| at as f32 + 0.5);
        self.in_cell(cell, [left + column * across, top + row * down])
    }

    pub(super) fn mark_size(&self) -> f32 {
        let (.., [across, down]) = self.mark_grid();
        let widest = self.symbols.iter().map(|text| self.font.width(text)).fold(0.0, f32::max);
        (1.15 * down).min(0.72 * across / widest).min(SMALL_TEXT)
    }

    /// The number of marks in a row, the corner where they start, and the room for each.
    fn mark_grid(&self) -> (usize, Point, [f32; 2]) {
        let (side, top) = if self.has_corner_text { (5.0, 12.5) } else { (3.0, 3.0) };
        let columns = (self.size - 1).isqrt() + 1;
        let across = (CELL - 2.0 * side) / columns as f32;
        let down = (CELL - top - side) / self.size.div_ceil(columns) as f32;
        (columns, [side, top], [across, down])
    }

    /// The whole drawing, with its caption in type that grows with a large board.
    pub(super) fn finish(self) -> Drawing {
        let mut drawing = Drawing::default();
        drawing.paste(self.drawing, self.origin.map(|at| -at));
        let room = drawing.width - 2.0 * MARGIN;
        let style = TextStyle::plain((room / 30.0).max(SMALL_TEXT), Anchor::Start);
        // A viewer of SVG may substitute a wider font.
        let lines =
            self.caption.iter().flat_map(|text| self.font.wrap(text, 0.89 * room / style.size));
        let place = |line| {
            drawing.height += 1.3 * style.size;
            ([MARGIN, drawing.height - 0.25 * style.size], line)
        };
        let pieces = lines.map(place).collect();
        drawing.add(Layer::Text(style, pieces));
        drawing
    }

    pub(super) fn centre(&self, cell: usize) -> Point {
        self.in_cell(cell, [CELL / 2.0; 2])
    }

    /// The point that is this far from the top left of `cell`.
    pub(super) fn in_cell(&self, cell: usize, [right, down]: Point) -> Point {
        let [x, y] = on_board([cell % self.size, cell / self.size].map(|at| at as f32));
        [x + right, y + down]
    }
}

/// Where a point that is measured in cells lies in the drawing.
pub(super) fn on_board(point: Point) -> Point {
    point.map(|at| MARGIN + at * CELL)
}
