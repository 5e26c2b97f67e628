//! The one drawing of a board.

use itertools::Itertools;

use super::drawing::{Anchor, BLACK, Colour, Drawing, Layer, Pen, Point, Stroke, TextStyle};
use super::font::{CAP_HEIGHT, Font};
use super::outline::outlines;
use crate::model::{Boxes, Cage, Decoration, Layout, PuzzleView, Shape, Variant};
use crate::support::{Set, digit_of, value_of};

/// The side of a cell. All other lengths are in the same unit.
pub(super) const CELL: f32 = 40.0;
/// The room around the frame.
pub(super) const MARGIN: f32 = 4.0;

const THIN: Pen = Pen::square(1.0, [0x77; 3]);
const BOLD: Pen = Pen::square(3.0, BLACK);
const DASHED: Pen = Pen { width: 0.9, colour: BLACK, stroke: Stroke::Dashed([2.6, 2.0]) };
const LIGHT_SHADE: Colour = [0xDF; 3];
const DARK_SHADE: Colour = [0xC4; 3];
const SOFT_INK: Colour = [0x33; 3];
/// How far inside its cells a cage is drawn.
const CAGE_INSET: f32 = 4.0;
const SUM: TextStyle = TextStyle::plain(11.5, Anchor::Start);

/// A puzzle with its marks, and under it a caption for the rules that cannot be drawn.
pub(super) fn puzzle(puzzle: PuzzleView<'_>, font: &Font, symbols: &[char]) -> Drawing {
    let mut board = Board::new(puzzle, font, symbols);
    board.add_puzzle();
    if puzzle.marks.is_some() {
        board.add_marks();
    }
    board.finish()
}

/// The solution of a puzzle, with the givens in bold. Cages would only clutter so small a board.
pub(super) fn answer(
    puzzle: PuzzleView<'_>,
    solution: &[u16],
    font: &Font,
    symbols: &[char],
) -> Drawing {
    let givens = puzzle.grid.cells;
    let found = givens.iter().zip(solution).map(|(&given, &value)| value * u16::from(given == 0));
    let mut board = Board::new(puzzle, font, symbols);
    board.add_borders();
    board.add_values(true, BLACK, givens.iter().copied());
    board.add_values(false, SOFT_INK, found);
    board.drawing
}

/// A board while it is drawn.
pub(super) struct Board<'a> {
    puzzle: PuzzleView<'a>,
    font: &'a Font,
    size: usize,
    has_cages: bool,
    /// The text of each value from 1 up.
    symbols: Vec<String>,
    pub(super) drawing: Drawing,
    /// A sentence for each rule that the drawing does not show.
    pub(super) caption: Vec<String>,
}

impl<'a> Board<'a> {
    /// A board that has only its shading.
    pub(super) fn new(puzzle: PuzzleView<'a>, font: &'a Font, symbols: &[char]) -> Self {
        let size = puzzle.shape().size();
        let side = size as f32 * CELL + 2.0 * MARGIN;
        let symbol = |digit: usize| match symbols.len() == size {
            true => symbols[digit].into(),
            false => value_of(digit).to_string(),
        };
        let ordinary = Variant::default();
        let variant = puzzle.variant.unwrap_or(&ordinary);
        let mut board = Self {
            puzzle,
            font,
            size,
            has_cages: false,
            symbols: (0..size).map(symbol).collect(),
            drawing: Drawing { width: side, height: side, layers: Vec::new() },
            caption: Vec::new(),
        };
        board.add_constraints(variant);
        board
    }

    /// Draws the borders, the clues and the filled cells.
    pub(super) fn add_puzzle(&mut self) {
        self.add_borders();
        if self.puzzle.variant.is_some() {
            self.add_cages(self.puzzle.topology().cages());
        }
        self.add_values(false, BLACK, self.puzzle.grid.cells.iter().copied());
    }

    fn add_constraints(&mut self, variant: &Variant) {
        // Backwards, so that a diagonal covers the windows that it crosses.
        let mut greys = [LIGHT_SHADE, DARK_SHADE].into_iter();
        let clues = variant.clues_on(self.puzzle.shape()).collect_vec();
        for clue in clues.iter().rev().filter(|clue| clue.rule.layout == Layout::Board) {
            if let [Decoration::Shade { cells, .. }] = &clue.decorations()[..] {
                let polygons =
                    cells.chunks(self.size).flat_map(|cells| self.edges(cells)).collect();
                self.drawing.add(Layer::Shade(greys.next().unwrap_or(DARK_SHADE), polygons));
            }
        }
        for clue in clues {
            if clue.rule.layout != Layout::Board && !clue.rule.only_differs {
                self.caption.push(format!("@{}: {}", clue.word(), clue.statement()));
            } else if clue.decorations().is_empty() {
                self.caption.push(clue.statement());
            }
        }
    }

    fn add_borders(&mut self) {
        let (shape, size) = (self.puzzle.shape(), self.size);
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

    /// The pieces of a cage that is not connected share a letter. One that overlaps an earlier
    /// cage goes in the caption.
    fn add_cages(&mut self, cages: &[Cage]) {
        self.has_cages = !cages.is_empty();
        let mut is_caged = vec![false; self.size * self.size];
        let mut letters = ('a'..='z').map(String::from);
        let (mut lines, mut sums) = (Vec::new(), Vec::new());
        for cage in cages {
            let outlines = outlines(&cage.cells, self.size, CAGE_INSET / CELL);
            let is_connected = outlines.iter().filter(|outline| !outline.is_hole).count() == 1;
            let letter = match cage.cells.iter().any(|&cell| is_caged[cell]) {
                true => None,
                false if is_connected => Some(String::new()),
                false => letters.next(),
            };
            let Some(letter) = letter else {
                self.caption.push(describe(cage, self.puzzle.shape()));
                continue;
            };
            cage.cells.iter().for_each(|&cell| is_caged[cell] = true);
            let mut sum = cage.sum;
            for outline in outlines {
                let mut line = outline.corners.into_iter().map(on_board).collect_vec();
                let text = format!("{}{letter}", sum.take().into_iter().join(""));
                if !outline.is_hole && !text.is_empty() {
                    sums.push(set_in_corner(text, self.font, &mut line));
                }
                lines.push(line);
            }
        }
        if letters.next().is_none_or(|letter| letter != "a") {
            self.caption.push("Cages with the same letter are one.".into());
        }
        self.drawing.add(Layer::Lines(DASHED, lines));
        self.drawing.add(Layer::Text(SUM, sums));
    }

    /// Draws a value for each cell, with 0 for none.
    fn add_values(&mut self, is_bold: bool, colour: Colour, values: impl Iterator<Item = u16>) {
        let size = match self.symbols[self.size - 1].chars().count() {
            1 => 26.0,
            2 => 22.0,
            _ => 17.0,
        };
        // A value in a cage keeps clear of the sum.
        let (size, drop) = if self.has_cages { (size * 0.85, 1.5) } else { (size, 0.0) };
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
            dead_ends.extend((mask == 0).then(|| self.in_cell(cell, [CELL / 2.0; 2])));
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
        (1.15 * down).min(0.72 * across / widest).min(11.5)
    }

    /// The number of marks in a row, the corner where they start, and the room for each.
    fn mark_grid(&self) -> (usize, Point, [f32; 2]) {
        let (side, top) = if self.has_cages { (5.0, 12.5) } else { (3.0, 3.0) };
        let columns = (self.size - 1).isqrt() + 1;
        let across = (CELL - 2.0 * side) / columns as f32;
        let down = (CELL - top - side) / self.size.div_ceil(columns) as f32;
        (columns, [side, top], [across, down])
    }

    /// Sets the caption under the board, in type that keeps its share of the board's width.
    pub(super) fn finish(mut self) -> Drawing {
        let room = self.drawing.width - 2.0 * MARGIN;
        let style = TextStyle::plain(room / 25.0, Anchor::Start);
        // A viewer of SVG may substitute a wider font.
        let lines =
            self.caption.iter().flat_map(|text| self.font.wrap(text, 0.89 * room / style.size));
        let place = |line| {
            self.drawing.height += 1.3 * style.size;
            ([MARGIN, self.drawing.height - 0.25 * style.size], line)
        };
        let pieces = lines.map(place).collect();
        self.drawing.add(Layer::Text(style, pieces));
        self.drawing
    }

    /// The point that is this far from the top left of `cell`.
    fn in_cell(&self, cell: usize, [right, down]: Point) -> Point {
        let [x, y] = on_board([cell % self.size, cell / self.size].map(|at| at as f32));
        [x + right, y + down]
    }
}

/// Where a point that is measured in cells lies in the drawing.
fn on_board(point: Point) -> Point {
    point.map(|at| MARGIN + at * CELL)
}

/// Places a cage's sum at the first corner of its outline, and opens the outline there.
fn set_in_corner(text: String, font: &Font, outline: &mut [Point]) -> (Point, String) {
    let ([x, y], last) = (outline[0], outline.len() - 1);
    let baseline = y - 0.4 + SUM.size * CAP_HEIGHT;
    outline[0] = [(x + SUM.width(font, &text) + 1.0).min(outline[1][0]), y];
    outline[last] = [x, baseline + 1.5];
    ([x - 0.7, baseline], text)
}

fn describe(cage: &Cage, shape: Shape) -> String {
    let mut cells = cage.cells.iter().map(|&cell| shape.cell_name(cell));
    match cage.sum {
        Some(sum) => format!("Cage of {sum}: {}.", cells.join(", ")),
        None => format!("Cage: {}.", cells.join(", ")),
    }
}
