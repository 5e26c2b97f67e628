//! The parts of clues that lie over the grid or outside it: dots, letters and numbers.

use itertools::Itertools;

use super::board::{Board, CELL, SMALL_TEXT};
use super::drawing::{
    Anchor, BLACK, Colour, Layer, Pen, Point, Stroke, TextStyle, WHITE, arrowhead, distance,
    towards,
};
use super::lines::tone;
use crate::model::{Decoration, Frame, Sign, Step};

const RIM: Pen = Pen::round(1.2, BLACK);
const SIGN: Pen = Pen::round(1.6, BLACK);
/// Joins the cells of a sign that do not share a side.
const TIE: Pen = Pen { width: 1.0, colour: BLACK, stroke: Stroke::Dashed([2.0, 2.0]) };
const OUTSIDE: TextStyle = TextStyle::plain(17.0, Anchor::Middle);
/// About the diameter of a sign with one character.
const SIGN_SIZE: f32 = 13.0;

pub(super) fn add_signs(board: &mut Board<'_>, decorations: &[Decoration]) {
    let mut signs = Signs { board, taken: Vec::new() };
    for decoration in decorations {
        match *decoration {
            Decoration::Border { cells, sign, ref text } => signs.border(cells, sign, text),
            Decoration::Corner { cell, ref text } => signs.corner(cell, text),
            Decoration::Outside { cell, step, number, frame } => {
                signs.outside(cell, step, number, frame)
            }
            Decoration::Chevron { cell, step, points_out } => signs.chevron(cell, step, points_out),
            _ => {}
        }
    }
    // These go last, since they can stand anywhere along their lines.
    for decoration in decorations {
        if let Decoration::Line { cells, colour, tag, .. } = decoration
            && !tag.is_empty()
        {
            signs.line_tag(cells, tone(*colour), tag);
        }
    }
    add_cell_tags(board, decorations);
}

/// The tags of a cell stand together at its top right.
fn add_cell_tags(board: &mut Board<'_>, decorations: &[Decoration]) {
    let tags = decorations.iter().filter_map(|decoration| match decoration {
        Decoration::Tag { cell, text } => Some((*cell, text)),
        _ => None,
    });
    let by_cell = tags.into_group_map().into_iter().sorted();
    let pieces = by_cell
        .map(|(cell, texts)| (board.in_cell(cell, [CELL - 3.5, 11.5]), texts.iter().join(" ")));
    let pieces = pieces.collect();
    board.drawing.add(Layer::Text(TextStyle::plain(SMALL_TEXT, Anchor::End), pieces));
}

struct Signs<'a, 'b> {
    board: &'a mut Board<'b>,
    /// Where the signs so far stand.
    taken: Vec<Point>,
}

impl Signs<'_, '_> {
    /// Takes the first of `places` that no sign covers, or else the first.
    fn take(&mut self, places: impl Iterator<Item = Point>) -> Point {
        let is_free = |&place: &Point| {
            self.taken.iter().all(|&other| distance(place, other) > 0.9 * SIGN_SIZE)
        };
        let place = places.into_iter().find_or_first(is_free).unwrap_or_default();
        self.taken.push(place);
        place
    }

    fn border(&mut self, cells: [usize; 2], sign: Sign, text: &str) {
        let [first, second] = cells.map(|cell| self.board.centre(cell));
        let length = distance(first, second);
        // Far apart, the middle could be a third cell's centre.
        let ahead = if length < 1.5 * CELL { length / 2.0 } else { 0.6 * CELL };
        let at = self.take(
            [0.0, SIGN_SIZE, -SIGN_SIZE]
                .into_iter()
                .map(|aside| towards(first, second, ahead, aside)),
        );
        if length > 1.1 * CELL {
            let tie =
                [(first, second), (second, first)].map(|(from, to)| towards(from, to, 11.0, 0.0));
            self.board.drawing.add(Layer::Lines(TIE, vec![tie.to_vec()]));
        }
        let blank = Pen::round(0.0, WHITE);
        match sign {
            Sign::WhiteDot => self.badge(at, &[text], RIM, WHITE),
            Sign::BlackDot => self.badge(at, &[text], RIM, BLACK),
            Sign::Text => self.badge(at, &[text], blank, WHITE),
            Sign::Greater => {
                self.badge(at, &[""], blank, WHITE);
                let back = [0, 1].map(|axis| at[axis] + first[axis] - second[axis]);
                let sign = arrowhead(back, towards(at, back, -3.0, 0.0), 6.5);
                self.board.drawing.add(Layer::Lines(SIGN, vec![sign]));
            }
        }
    }

    /// The words of `text` stand two to a row.
    fn corner(&mut self, cell: usize, text: &str) {
        let [x, y] = self.board.in_cell(cell, [CELL; 2]);
        let at = self.take([0.0, CELL / 2.0, -CELL / 2.0].into_iter().map(|aside| [x + aside, y]));
        let rows = text.split(' ').chunks(2).into_iter().map(|mut row| row.join(" ")).collect_vec();
        self.badge(at, &rows.iter().map(String::as_str).collect_vec(), RIM, WHITE);
    }

    /// A number whose place is taken moves further out along its own line.
    fn outside(&mut self, cell: usize, step: Step, number: u32, frame: Frame) {
        let first = self.board.centre(cell);
        let at = self.take((1..=4).map(|count| moved(first, step, -CELL * count as f32)));
        let (text, drawing) = (number.to_string(), &mut self.board.drawing);
        let reach = (OUTSIDE.width(self.board.font, &text) / 2.0 + 4.0).max(13.5);
        match frame {
            Frame::None => {}
            Frame::Circle => drawing.add_rings(RIM, 2.0 * reach + 1.0, &[at]),
            Frame::Square => {
                let corners = [(-1, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)];
                let square = corners.map(|corner| moved(at, corner, reach - 2.0));
                drawing.add(Layer::Lines(RIM, vec![square.to_vec()]));
            }
            Frame::Arrow => {
                let shaft = [8.5, 17.0].map(|length| moved(at, step, length));
                drawing.add(Layer::Lines(SIGN, vec![shaft.to_vec(), arrowhead(at, shaft[1], 4.5)]));
            }
        }
        drawing.add(Layer::Text(OUTSIDE, vec![(OUTSIDE.baseline(at), text)]));
        self.board.include(at, reach + 1.5);
    }

    fn chevron(&mut self, cell: usize, step: Step, points_out: bool) {
        let centre = self.board.centre(cell);
        let (from, tip) = if points_out { (0.0, 17.0) } else { (CELL, 13.0) };
        let head = arrowhead(moved(centre, step, from), moved(centre, step, tip), 4.0);
        self.board.drawing.add(Layer::Lines(Pen::round(1.2, BLACK), vec![head]));
    }

    /// The tag stands between two cells of its line, or else in a corner of its only cell.
    fn line_tag(&mut self, cells: &[usize], colour: Colour, tag: &str) {
        let centres = cells.iter().map(|&cell| self.board.centre(cell)).collect_vec();
        let between = centres
            .iter()
            .tuple_windows()
            .map(|(&from, &to)| towards(from, to, distance(from, to).min(1.42 * CELL) / 2.0, 0.0));
        let at = self.take(between.chain([moved(centres[0], (-1, 1), 12.0)]));
        self.badge(at, &[tag], Pen::round(1.0, colour), colour);
    }

    /// Rows of small text on a disc, which stretches sideways if they need that.
    fn badge(&mut self, [x, y]: Point, rows: &[&str], rim: Pen, fill: Colour) {
        const ROW: f32 = 10.5;
        let colour = if fill == BLACK { WHITE } else { BLACK };
        let style = TextStyle { colour, ..TextStyle::plain(SMALL_TEXT, Anchor::Middle) };
        let width = rows.iter().map(|row| style.width(self.board.font, row)).fold(0.0, f32::max);
        let (count, is_empty) = (rows.len() as f32, width == 0.0);
        let diameter = if is_empty { 11.0 } else { 14.0 * count };
        let stretch = ((width + 5.0 * count - diameter) / 2.0).max(0.01);
        self.board.drawing.add_outlined(
            rim,
            fill,
            diameter,
            vec![[x - stretch, y], [x + stretch, y]],
        );
        let pieces = rows.iter().zip(0..).filter(|_| !is_empty).map(|(&row, index): (_, u8)| {
            (
                style.baseline([x, y + ROW * (f32::from(index) - (count - 1.0) / 2.0)]),
                row.to_owned(),
            )
        });
        self.board.drawing.add(Layer::Text(style, pieces.collect()));
    }
}

/// The point that is `length` away along each axis that `step` moves on.
fn moved([x, y]: Point, (down, across): Step, length: f32) -> Point {
    [x + across as f32 * length, y + down as f32 * length]
}
