//! Lines on which any three cells in a row come from three different classes of values.

use itertools::Itertools;

use super::common::{LINE, all_differ};
use crate::model::{ClueView, Colour, Layout, Lowering, Rule, Stroke, Transitions};

pub(super) static ENTROPIC: Rule = Rule {
    word: "entropic",
    noun: "entropic line",
    layout: Layout::LineOrLoop,
    check: |clue| match clue.size() % 3 {
        0 => Ok(()),
        _ => Err(format!("@entropic needs a size that 3 divides, and this is a {}", clue.shape)),
    },
    statement: |_| {
        "Any three cells in a row on an entropic line hold a low, a middle and a high value.".into()
    },
    holds: |clue, grid| holds(clue, grid, |value| third(clue, value)),
    lower: |clue, out| lower(clue, |value| third(clue, value), out),
    decorate: |clue| vec![clue.line(Colour::Brown, Stroke::Medium, "E")],
    ..LINE
};

pub(super) static MODULAR: Rule = Rule {
    word: "modular",
    noun: "modular line",
    layout: Layout::LineOrLoop,
    statement: |_| {
        "Any three cells in a row on a modular line have different remainders by 3.".into()
    },
    holds: |clue, grid| holds(clue, grid, |value| value % 3),
    lower: |clue, out| lower(clue, |value| value % 3, out),
    decorate: |clue| vec![clue.line(Colour::Teal, Stroke::Medium, "M")],
    ..LINE
};

fn third(clue: ClueView<'_>, value: u32) -> u32 {
    (value - 1) * 3 / clue.size()
}

/// The cells, each once, and whether they make a loop. Two cells make none.
fn path(clue: ClueView<'_>) -> (&[usize], bool) {
    match clue.clue.cells.split_last() {
        Some((last, rest)) if *last == rest[0] => (rest, rest.len() > 2),
        _ => (&clue.clue.cells, false),
    }
}

fn holds(clue: ClueView<'_>, grid: &[u16], class_of: impl Fn(u32) -> u32) -> bool {
    let (cells, is_loop) = path(clue);
    let wrapped = cells.iter().chain(if is_loop { &cells[..2] } else { &[] });
    let classes = wrapped.map(|&cell| class_of(grid[cell].into())).collect_vec();
    classes.windows(classes.len().min(3)).all(|window| all_differ(window.iter().copied()))
}

/// The classes repeat in one order all along the line. A state is that order.
fn lower(clue: ClueView<'_>, class_of: impl Fn(u32) -> u32, out: &mut Lowering) {
    let (cells, is_loop) = path(clue);
    if is_loop && cells.len() % 3 != 0 {
        return out.combination(cells, Vec::new());
    }
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let step =
        |order: [u32; 3], at: usize, value| (class_of(value) == order[at % 3]).then_some(order);
    out.automaton(cells, || Transitions::new((clue.size(), cells.len()), orders, step, |_| true));
}
