//! The steps of a hint, each drawn over the board as it then stands.
//!
//! Colour only adds to what shape and darkness say, so a picture can be followed in grey.

use itertools::Itertools;

use super::board::{Board, CELL, MARGIN};
use super::drawing::{
    Anchor, Colour, Drawing, Layer, Pen, Point, Stroke, TextStyle, WHITE, arrowhead, distance,
    towards,
};
use super::font::Font;
use super::picture::add_puzzle;
use super::svg;
use crate::model::Puzzle;

const AREA: Colour = [0xE6, 0xEE, 0xFA];
const PATTERN: Colour = [0xFF, 0xD4, 0x70];
const INK: Colour = [0x12, 0x3C, 0x9C];
const STRONG: Pen = Pen::round(1.7, INK);
const WEAK: Pen = Pen { width: 1.1, colour: INK, stroke: Stroke::Dashed([3.0, 2.2]) };
const CROSS: Pen = Pen::round(1.5, [0xFF, 0x50, 0x50]);
const FRAME: Pen = Pen::square(4.0, [0x00, 0x6E, 0x2E]);
const HEADING: TextStyle = TextStyle::bold(16.0, Anchor::Start);
/// Candidates are too small to point at in a picture of the usual size.
const ZOOM: f32 = 1.5;

/// A cell and a digit.
type Candidate = (usize, usize);

/// One board of a hint's picture.
pub(crate) struct Panel {
    pub(crate) heading: String,
    pub(crate) puzzle: Puzzle,
    pub(crate) highlights: Highlights,
    /// The sentences under the board.
    pub(crate) caption: Vec<String>,
}

/// What a step points at.
#[derive(Default)]
pub(crate) struct Highlights {
    /// The cells of the houses and clues that it looks at, which are tinted.
    pub(crate) area: Vec<usize>,
    /// The cells of its pattern, which are shaded.
    pub(crate) cells: Vec<usize>,
    /// Candidates in a white ring.
    pub(crate) ringed: Vec<Candidate>,
    /// Candidates on a dark disc.
    pub(crate) dark: Vec<Candidate>,
    pub(crate) links: Vec<Link>,
    /// Candidates that are crossed out.
    pub(crate) struck: Vec<Candidate>,
    /// The cell that is filled, which is framed.
    pub(crate) filled: Option<usize>,
}

/// A line between two candidates: solid if it is strong, and dashed if not.
pub(crate) struct Link {
    pub(crate) ends: [Candidate; 2],
    pub(crate) is_strong: bool,
    /// Whether it has an arrowhead at its second end.
    pub(crate) is_directed: bool,
}

/// Appends an SVG file with the panels in rows of two.
pub(crate) fn write_panels(out: &mut Vec<u8>, panels: &[Panel], label: &str, symbols: &[char]) {
    let (mut picture, font) = (Drawing::default(), Font::default());
    for row in panels.chunks(2) {
        let (mut x, y) = (0.0, picture.height);
        for panel in row {
            let at = [x + MARGIN, y + 1.4 * HEADING.size];
            picture.add(Layer::Text(HEADING, vec![(at, panel.heading.clone())]));
            let board = draw(panel, &font, symbols);
            let width = board.width.max(HEADING.width(&font, &panel.heading) * 1.1);
            picture.paste(Drawing { width, ..board }, [x, y + 1.8 * HEADING.size]);
            x += width + CELL / 2.0;
        }
        picture.height += MARGIN;
    }
    svg::write_file(out, picture, label, ZOOM);
}

fn draw(
    Panel { puzzle, highlights, caption, .. }: &Panel,
    font: &Font,
    symbols: &[char],
) -> Drawing {
    let Highlights { area, cells, ringed, dark, links, struck, filled } = highlights;
    let mut board = Board::new(puzzle.view(), font, symbols);
    let tints =
        vec![Layer::Shade(AREA, board.edges(area)), Layer::Shade(PATTERN, board.edges(cells))];
    add_puzzle(&mut board, tints);
    board.drawing.add(Layer::Lines(FRAME, board.edges(filled.as_slice())));

    let radius = 0.54 * board.mark_size();
    let centres = |board: &Board<'_>, all: &[Candidate]| {
        all.iter().map(|&one| board.mark_centre(one)).collect_vec()
    };
    add_links(&mut board, links, radius);
    board.drawing.add_rings(Pen::round(0.9, INK), 2.0 * radius, &centres(&board, ringed));
    let cross = |[x, y]: Point| {
        [radius, -radius].map(|rise| vec![[x - radius, y - rise], [x + radius, y + rise]])
    };
    let crosses = centres(&board, struck).into_iter().flat_map(cross).collect();
    board.drawing.add(Layer::Lines(CROSS, crosses));
    board.add_marks();
    board.drawing.add_discs(INK, 2.0 * radius, &centres(&board, dark));
    board.add_candidates(dark, WHITE);

    board.caption.splice(0..0, caption.iter().cloned());
    board.finish()
}

/// The links run between discs of this `radius`.
fn add_links(board: &mut Board<'_>, links: &[Link], radius: f32) {
    let (mut strong, mut weak, mut heads) = (Vec::new(), Vec::new(), Vec::new());
    for link in links {
        let [from, to] = link.ends.map(|end| board.mark_centre(end));
        let line = arc(from, to, [board.drawing.width / 2.0; 2]);
        let outside = line.iter().rfind(|&&point| distance(point, to) > radius + 2.0);
        if let Some(&before) = outside.filter(|_| link.is_directed) {
            let tip = towards(to, before, radius, 0.0);
            heads.push(arrowhead(before, tip, 3.0));
        }
        if link.is_strong { &mut strong } else { &mut weak }.push(line);
    }
    board.drawing.add(Layer::Lines(STRONG, strong));
    board.drawing.add(Layer::Lines(WEAK, weak));
    board.drawing.add(Layer::Lines(Pen::round(WEAK.width, INK), heads));
}

/// A line that bows towards `centre`. A straight one would cover the same candidate of the cells
/// on its way, and be hidden between two neighbours in a cell.
fn arc(from: Point, to: Point, centre: Point) -> Vec<Point> {
    const PIECES: u8 = 12;
    let length = distance(from, to);
    let [right, left] = [1.0, -1.0].map(|side| distance(towards(from, to, 0.0, side), centre));
    let bow = (9.0 + length / 60.0).copysign(left - right);
    let point = |piece: u8| {
        let share = f32::from(piece) / f32::from(PIECES);
        towards(from, to, share * length, 4.0 * share * (1.0 - share) * bow)
    };
    (0..=PIECES).map(point).collect()
}
