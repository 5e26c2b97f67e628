//! Further houses: the diagonals, the windows, and the disjoint groups.

use super::common::{BOARD, all_differ};
use crate::model::{Boxes, ClueView, Colour, Decoration, House, Rule};

pub(super) static DIAGONAL: Rule = Rule {
    word: "diagonal",
    only_differs: true,
    statement: |_| "Both main diagonals hold each value once.".into(),
    holds: |clue, grid| hold(clue, diagonals(), grid),
    lower: |_, out| out.houses(diagonals()),
    decorate: |clue| shaded(clue, diagonals()),
    ..BOARD
};

pub(super) static WINDOKU: Rule = Rule {
    word: "windoku",
    only_differs: true,
    check: |clue| match clue.size() {
        9 => Ok(()),
        _ => Err(format!("@windoku is for a 9×9, not a {}", clue.shape)),
    },
    statement: |_| "The four shaded windows hold each value once.".into(),
    holds: |clue, grid| hold(clue, windows(), grid),
    lower: |_, out| out.houses(windows()),
    decorate: |clue| shaded(clue, windows()),
    ..BOARD
};

pub(super) static DISJOINT: Rule = Rule {
    word: "disjoint",
    only_differs: true,
    check: |clue| match clue.boxes {
        Boxes::Implied => Ok(()),
        _ => Err("@disjoint needs rectangular boxes, and this puzzle has none".into()),
    },
    statement: |_| "Cells at the same place in their boxes differ.".into(),
    holds: |clue, grid| hold(clue, disjoint_groups(clue), grid),
    lower: |clue, out| out.houses(disjoint_groups(clue)),
    ..BOARD
};

fn diagonals() -> impl Iterator<Item = House> {
    (0..2).map(House::Diagonal)
}

fn windows() -> impl Iterator<Item = House> {
    (0..4).map(House::Window)
}

fn disjoint_groups(clue: ClueView<'_>) -> impl Iterator<Item = House> {
    (0..clue.shape.size()).map(House::DisjointGroup)
}

fn hold(clue: ClueView<'_>, mut houses: impl Iterator<Item = House>, grid: &[u16]) -> bool {
    houses.all(|house| all_differ(clue.shape.cells_of(house).map(|cell| grid[cell].into())))
}

fn shaded(clue: ClueView<'_>, houses: impl Iterator<Item = House>) -> Vec<Decoration> {
    let cells = houses.flat_map(|house| clue.shape.cells_of(house)).collect();
    vec![Decoration::Shade { cells, colour: Colour::Grey }]
}
