//! Lines whose inner cells lie between their two ends, or outside them.

use super::common::LINE;
use crate::model::{ClueView, Colour, Figure, Layout, Lowering, Prefix, Rule, Stroke, Transitions};

pub(super) static BETWEEN: Rule = Rule {
    word: "between",
    noun: "between line",
    layout: Layout::Line(3),
    statement: |_| "The values on a between line lie strictly between its two circles.".into(),
    holds: |clue, grid| holds(clue, grid, is_between),
    lower: |clue, out| lower(clue, is_between, out),
    decorate: |clue| clue.with_ends(clue.line(Colour::Grey, Stroke::Thin, ""), Figure::Ring),
    ..LINE
};

pub(super) static LOCKOUT: Rule = Rule {
    word: "lockout",
    noun: "lockout line",
    prefix: Prefix::NumberOr(|size| size / 2),
    statement: |clue| {
        let gap = clue.number();
        format!(
            "The diamonds of a lockout line differ by {gap} or more, and its values lie strictly outside them."
        )
    },
    holds: |clue, grid| holds(clue, grid, is_outside),
    lower: |clue, out| lower(clue, is_outside, out),
    decorate: |clue| {
        let line = clue.line(Colour::Blue, Stroke::Thin, clue.unusual_number());
        clue.with_ends(line, Figure::Diamond)
    },
    ..LINE
};

/// Whether an inner cell may have a value, given the lesser and the greater end.
type Allows = fn(u32, (u32, u32)) -> bool;

fn is_between(value: u32, (low, high): (u32, u32)) -> bool {
    low < value && value < high
}

fn is_outside(value: u32, (low, high): (u32, u32)) -> bool {
    value < low || high < value
}

/// The ends in order, if they differ by `gap` or more.
fn span(first: u32, last: u32, gap: u32) -> Option<(u32, u32)> {
    (first.abs_diff(last) >= gap).then_some((first.min(last), first.max(last)))
}

fn holds(clue: ClueView<'_>, grid: &[u16], allows: Allows) -> bool {
    let ([first, last], inner) = clue.ends_and_inner();
    span(grid[first].into(), grid[last].into(), clue.number())
        .is_some_and(|span| inner.iter().all(|&cell| allows(grid[cell].into(), span)))
}

/// The automaton reads the ends first, and its state is their span.
fn lower(clue: ClueView<'_>, allows: Allows, out: &mut Lowering) {
    let ((ends, inner), gap) = (clue.ends_and_inner(), clue.number());
    let step = |state: (u32, u32), position, value| match position {
        0 => Some((value, value)),
        1 => span(state.0, value, gap),
        _ => allows(value, state).then_some(state),
    };
    let transitions = || Transitions::new(clue.dimensions(), [(0, 0)], step, |_| true);
    out.automaton(&[&ends, inner].concat(), transitions);
}
