//! The lines around a set of cells, such as a cage or a jigsaw region.

use std::collections::BTreeSet;

use super::drawing::Point;

/// A cell's column and row, or a step from one cell to the next.
type Square = [i32; 2];
const EAST: Square = [1, 0];

/// A closed line, with the cells on its right.
pub(super) struct Outline {
    /// The corners, where a cell is 1 wide. The last is the same as the first.
    pub(super) corners: Vec<Point>,
    /// Whether it runs around a hole. If not, it starts at the top left of its first cell.
    pub(super) is_hole: bool,
}

/// An outline for each connected piece of `cells` and for each hole, drawn `inset` inside them.
pub(super) fn outlines(cells: &[usize], size: usize, inset: f32) -> Vec<Outline> {
    let square = |cell: usize| [(cell % size) as i32, (cell / size) as i32];
    let inside: BTreeSet<Square> = cells.iter().map(|&cell| square(cell)).collect();
    let has_top_edge = |&[x, y]: &Square| !inside.contains(&[x, y - 1]);
    let mut traced = BTreeSet::new();
    let mut outlines = Vec::new();
    for start in (0..size * size).map(square).filter(|at| inside.contains(at) && has_top_edge(at)) {
        if !traced.contains(&(start, EAST)) {
            outlines.push(trace(&inside, start, inset, &mut traced));
        }
    }
    outlines
}

/// Walks east from `start` with the edge on the left hand, and adds each step to `traced`.
fn trace(
    inside: &BTreeSet<Square>,
    start: Square,
    inset: f32,
    traced: &mut BTreeSet<(Square, Square)>,
) -> Outline {
    let step = |from: Square, by: Square| [from[0] + by[0], from[1] + by[1]];
    let (mut at, mut forward) = (start, EAST);
    let (mut corners, mut right_turns) = (Vec::new(), 0);
    while traced.insert((at, forward)) {
        let left = [forward[1], -forward[0]];
        let ahead = step(at, forward);
        let corner = |reach: f32| {
            [0, 1].map(|axis| {
                let centre = at[axis] as f32 + 0.5;
                centre + forward[axis] as f32 * reach + left[axis] as f32 * (0.5 - inset)
            })
        };
        if !inside.contains(&ahead) {
            corners.push(corner(0.5 - inset));
            forward = left.map(|part| -part);
            right_turns += 1;
        } else if inside.contains(&step(ahead, left)) {
            corners.push(corner(0.5 + inset));
            (at, forward) = (step(ahead, left), left);
            right_turns -= 1;
        } else {
            at = ahead;
        }
    }
    corners.insert(0, corners[corners.len() - 1]);
    Outline { corners, is_hole: right_turns < 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outline_keeps_its_distance_at_inner_and_outer_corners() {
        let [outline] = &outlines(&[3, 0, 2], 2, 0.25)[..] else { panic!("one piece") };
        let corners = [[1, 1], [3, 1], [3, 5], [7, 5], [7, 7], [1, 7], [1, 1]];
        assert_eq!(outline.corners, corners.map(|corner| corner.map(|at| at as f32 / 4.0)));
    }

    #[test]
    fn holes_and_pieces_are_told_apart() {
        let holes = |cells: &[usize]| -> Vec<bool> {
            outlines(cells, 3, 0.1).iter().map(|outline| outline.is_hole).collect()
        };
        assert_eq!(holes(&[0, 1, 2, 3, 5, 6, 7, 8]), [false, true]);
        assert_eq!(holes(&[0, 1, 2, 3, 5, 7, 8]), [false]);
        assert_eq!(holes(&[0, 4, 8]), [false; 3]);
    }
}
