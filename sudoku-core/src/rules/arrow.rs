//! Arrows, whose cells add up to their circle, their pill, or their two ends.

use super::common::{LINE, sum_of};
use crate::model::{ClueView, Colour, Decoration, Figure, Layout, Prefix, Rule, Side, Stroke};

pub(crate) static ARROW: Rule = Rule {
    word: "arrow",
    noun: "arrow",
    prefix: Prefix::Cells,
    layout: Layout::Line(1),
    is_directed: true,
    check: |clue| {
        let (head, shaft) = clue.cells.split_at(clue.head);
        match head.iter().find(|cell| shaft.contains(cell)) {
            Some(&cell) => Err(format!("{} stands twice in its arrow", clue.shape.cell_name(cell))),
            None if head.len() > 3 => {
                Err(format!("the head of an arrow has 1 to 3 cells, not {}", head.len()))
            }
            None => Ok(()),
        }
    },
    statement: |clue| match clue.head {
        1 => "The values on an arrow add up to the one in its circle.".into(),
        _ => "The values on an arrow add up to the number that its pill spells.".into(),
    },
    holds: |clue, grid| {
        let values = clue.values(grid);
        let (head, shaft) = values.split_at(clue.head);
        head[1..].iter().all(|&digit| digit <= 9)
            && head.iter().fold(0, |number, digit| 10 * number + digit) == shaft.iter().sum::<u32>()
    },
    lower: |clue, out| {
        let (head, shaft) = clue.cells.split_at(clue.head);
        if clue.size() > 9 {
            out.domain(&head[1..], |digit| digit <= 9);
        }
        let digits = [1, 10, 100].into_iter().zip(head.iter().rev().copied());
        out.equal_sums([Side::sum(shaft), Side::weighted(digits)]);
    },
    decorate,
    ..LINE
};

pub(super) static DOUBLE_ARROW: Rule = Rule {
    word: "double-arrow",
    noun: "double arrow",
    layout: Layout::Line(3),
    statement: |_| "The values on a double arrow add up to its two circles together.".into(),
    holds: |clue, grid| {
        let (ends, inner) = clue.ends_and_inner();
        sum_of(inner, grid) == sum_of(&ends, grid)
    },
    lower: |clue, out| {
        let (ends, inner) = clue.ends_and_inner();
        out.equal_sums([Side::sum(inner), Side::sum(&ends)]);
    },
    decorate: |clue| clue.with_ends(clue.line(Colour::Red, Stroke::Thin, "D"), Figure::Ring),
    ..LINE
};

/// The shaft leaves the head from its nearest cell.
fn decorate(clue: ClueView<'_>) -> Vec<Decoration> {
    let (head, shaft) = clue.cells.split_at(clue.head);
    let distance = |&&cell: &&usize| {
        let (down, across) = clue.shape.step_between(cell, shaft[0]);
        down * down + across * across
    };
    let cells = head.iter().min_by_key(distance).into_iter().chain(shaft).copied().collect();
    let outline = match *head {
        [cell] => Decoration::Figure { cell, figure: Figure::Ring },
        _ => Decoration::Pill { cells: head.to_vec() },
    };
    vec![Decoration::Arrow { cells }, outline]
}
