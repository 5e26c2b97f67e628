//! Cells that are equal: palindromes and clones.

use std::iter::zip;

use super::common::{LINE, pairs_hold};
use crate::model::{ClueView, Colour, Decoration, Layout, Prefix, Rule, Stroke};

pub(super) static PALINDROME: Rule = Rule {
    word: "palindrome",
    noun: "palindrome",
    statement: |_| "A palindrome line reads the same from both ends.".into(),
    holds: |clue, grid| pairs_hold(mirrored(clue), grid, |a, b| a == b),
    lower: |clue, out| out.pairs(mirrored(clue), "must equal", |a, b| a == b),
    decorate: |clue| vec![clue.line(Colour::Grey, Stroke::Medium, "P")],
    ..LINE
};

pub(super) static CLONE: Rule = Rule {
    word: "clone",
    noun: "clone",
    prefix: Prefix::Cells,
    layout: Layout::Line(1),
    is_directed: true,
    check: |clue| match (clue.head, clue.cells.len() - clue.head) {
        (first, second) if first == second => Ok(()),
        (first, second) => Err(format!("the lists of a clone have {first} and {second} cells")),
    },
    statement: |_| "Shaded cells with the same tag have the same value.".into(),
    holds: |clue, grid| pairs_hold(twins(clue), grid, |a, b| a == b),
    lower: |clue, out| out.pairs(twins(clue), "must equal", |a, b| a == b),
    decorate: tagged,
    ..LINE
};

fn mirrored(clue: ClueView<'_>) -> impl Iterator<Item = [usize; 2]> {
    let cells = &clue.clue.cells;
    zip(&cells[..cells.len() / 2], cells.iter().rev()).map(|(&a, &b)| [a, b])
}

fn twins(clue: ClueView<'_>) -> impl Iterator<Item = [usize; 2]> {
    let (first, second) = clue.clue.cells.split_at(clue.head);
    zip(first, second).filter(|(a, b)| a != b).map(|(&a, &b)| [a, b])
}

/// The pairs of all the board's clones are lettered a to z, then aa, bb and so on.
fn tagged(clue: ClueView<'_>) -> Vec<Decoration> {
    let earlier = clue.all.iter().take_while(|&other| !std::ptr::eq(other, clue.clue));
    let first: usize =
        earlier.filter(|other| other.rule == clue.rule).map(|other| other.head).sum();
    let tags = zip(twins(clue), first..).flat_map(|(cells, index)| {
        let letter = char::from(b'a' + (index % 26) as u8).to_string();
        cells.map(|cell| Decoration::Tag { cell, text: letter.repeat(1 + index / 26 % 5) })
    });
    let shade = Decoration::Shade { cells: clue.cells.to_vec(), colour: Colour::Teal };
    [shade].into_iter().chain(tags).collect()
}
