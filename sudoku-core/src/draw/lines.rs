//! The parts of clues that lie under the grid and the values: shades, lines and figures.

use itertools::Itertools;

use super::board::Board;
use super::drawing::{self, Layer, Pen, Point, WHITE, arrowhead, distance, towards};
use crate::model::{Colour, Decoration, Figure, Stroke};

/// For the rims of figures, and for arrows.
const RIM: Pen = Pen::round(1.8, [0x70; 3]);
const RING_DIAMETER: f32 = 34.0;

/// The tone of a broad line. Each is light enough for a value to be read on it.
pub(super) fn tone(colour: Colour) -> drawing::Colour {
    match colour {
        Colour::Grey => [0xBA; 3],
        Colour::Green => [0x6C, 0xE0, 0x6C],
        Colour::Purple => [0xD8, 0x9C, 0xF4],
        Colour::Blue => [0x70, 0xC4, 0xFA],
        Colour::Orange => [0xFF, 0xAC, 0x50],
        Colour::Teal => [0x60, 0xD0, 0xC4],
        Colour::Pink => [0xFA, 0xA8, 0xC8],
        Colour::Yellow => [0xEC, 0xD0, 0x40],
        Colour::Red => [0xFA, 0x94, 0x94],
        Colour::Brown => [0xDC, 0xB4, 0x8C],
    }
}

/// Shades the cells of each rule's decorations. Where several rules are grey, all but the last
/// are darker, and cover it.
pub(super) fn add_shades(board: &mut Board<'_>, by_rule: &[Vec<Decoration>]) {
    let mut greys = [[0xDF; 3]].into_iter();
    for decorations in by_rule.iter().rev() {
        let shades = decorations.iter().filter_map(|decoration| match decoration {
            Decoration::Shade { cells, colour } => Some((cells, *colour)),
            _ => None,
        });
        let Some((_, colour)) = shades.clone().next() else { continue };
        let tint = match colour {
            Colour::Grey => greys.next().unwrap_or([0xC4; 3]),
            _ => tone(colour).map(|level| level.midpoint(0xFF)),
        };
        let cells = shades.flat_map(|(cells, _)| cells).copied().collect_vec();
        board.drawing.add(Layer::Shade(tint, board.edges(&cells)));
    }
}

/// Draws broad lines and grey figures, then thin lines, then white figures, and then arrows.
pub(super) fn add_lines(board: &mut Board<'_>, decorations: &[Decoration]) {
    let lines = decorations.iter().filter_map(|decoration| match decoration {
        Decoration::Line { cells, colour, stroke, .. } => Some((cells, *colour, *stroke)),
        _ => None,
    });
    // Each colour is narrower than the one before, so lines that share a way both show.
    let medium = lines.clone().filter(|line| line.2 == Stroke::Medium).map(|line| line.1);
    let colours = medium.unique_by(|&colour| colour as u8).collect_vec();
    let pen = |colour: Colour, stroke: Stroke| match stroke {
        Stroke::Thick => Pen::round(13.0, tone(colour)),
        Stroke::Dashed => {
            Pen { stroke: drawing::Stroke::Dashed([7.0, 3.0]), ..Pen::round(12.0, tone(colour)) }
        }
        Stroke::Medium => {
            let rank = colours.iter().take_while(|&&own| own != colour).count();
            Pen::round(9.0 - 6.0 * rank as f32 / colours.len() as f32, tone(colour))
        }
        Stroke::Thin => Pen::round(2.6, tone(colour).map(|level| level / 8 * 7)),
    };
    let lines = lines.map(|(cells, colour, stroke)| (pen(colour, stroke), path(board, cells)));
    let lines = lines.sorted_by(|a, b| b.0.width.total_cmp(&a.0.width)).collect_vec();

    add_figures(board, decorations, &[Figure::Disc, Figure::Square]);
    lines.into_iter().for_each(|(pen, line)| board.drawing.add(Layer::Lines(pen, vec![line])));
    add_figures(board, decorations, &[Figure::Ring, Figure::Diamond]);
    for decoration in decorations {
        if let Decoration::Pill { cells } = decoration {
            board.drawing.add_outlined(RIM, WHITE, RING_DIAMETER, path(board, cells));
        }
    }
    let arrows = decorations.iter().filter_map(|decoration| match decoration {
        Decoration::Arrow { cells } => Some(arrow(path(board, cells))),
        _ => None,
    });
    let arrows = arrows.flatten().collect();
    board.drawing.add(Layer::Lines(RIM, arrows));
}

fn add_figures(board: &mut Board<'_>, decorations: &[Decoration], wanted: &[Figure]) {
    for decoration in decorations {
        let &Decoration::Figure { cell, figure } = decoration else { continue };
        let (centre, grey) = (board.centre(cell), tone(Colour::Grey));
        let around = |corners: [Point; 4], reach: f32| {
            vec![corners.map(|[x, y]| [centre[0] + reach * x, centre[1] + reach * y]).to_vec()]
        };
        let drawing = &mut board.drawing;
        match figure {
            _ if !wanted.contains(&figure) => {}
            Figure::Disc => drawing.add_discs(grey, 31.0, &[centre]),
            Figure::Square => {
                let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
                drawing.add(Layer::Shade(grey, around(corners, 15.0)));
            }
            Figure::Ring => drawing.add_rings(RIM, RING_DIAMETER, &[centre]),
            Figure::Diamond => {
                let corners = [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]];
                drawing.add(Layer::Shade(RIM.colour, around(corners, 19.5)));
                drawing.add(Layer::Shade(WHITE, around(corners, 17.0)));
            }
        }
    }
}

/// A line through the centres of `cells`. That of one cell is a dot.
fn path(board: &Board<'_>, cells: &[usize]) -> Vec<Point> {
    match *cells {
        [cell] => drawing::dot(board.centre(cell)),
        _ => cells.iter().map(|&cell| board.centre(cell)).collect(),
    }
}

/// The shaft from the rim of the first cell's ring, and the head. It stops short of the last value.
fn arrow(mut shaft: Vec<Point>) -> [Vec<Point>; 2] {
    let last = shaft.len() - 1;
    let (before, end) = (shaft[last - 1], shaft[last]);
    shaft[0] = towards(shaft[0], shaft[1], RING_DIAMETER / 2.0, 0.0);
    shaft[last] = towards(end, before, 0.18 * distance(before, end).min(60.0), 0.0);
    let head = arrowhead(before, shaft[last], 6.5);
    [shaft, head]
}
