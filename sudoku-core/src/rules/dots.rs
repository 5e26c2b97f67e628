//! Kropki dots and the letters X and V, and the rules for neighbours that have none.

use super::common::{BOARD, LINE, pairs_hold};
use crate::model::{ClueView, Decoration, Layout, Prefix, Rule, Sign};

const PAIR: Rule = Rule { layout: Layout::Pair, ..LINE };

pub(crate) static WHITE: Rule = Rule {
    word: "white",
    noun: "white dot",
    prefix: Prefix::NumberOr(|_| 1),
    statement: |clue| match clue.number() {
        1 => "Values with a white dot between them differ by 1.".into(),
        gap => format!("Values with a white dot marked {gap} between them differ by {gap}."),
    },
    holds: |clue, grid| pairs_hold(clue.links(), grid, |a, b| a.abs_diff(b) == clue.number()),
    lower: |clue, out| {
        let relation = "must differ by {K} from";
        out.pairs(clue.links(), relation, |a, b| a.abs_diff(b) == clue.number());
    },
    decorate: |clue| border(clue, Sign::WhiteDot, clue.unusual_number()),
    ..PAIR
};

pub(crate) static BLACK: Rule = Rule {
    word: "black",
    noun: "black dot",
    prefix: Prefix::NumberOr(|_| 2),
    statement: |clue| match clue.number() {
        2 => "Of two values with a black dot between them, one is twice the other.".into(),
        ratio => format!(
            "Of two values with a black dot marked {ratio} between them, one is {ratio} times the other."
        ),
    },
    holds: |clue, grid| pairs_hold(clue.links(), grid, |a, b| has_ratio(a, b, clue.number())),
    lower: |clue, out| {
        let relation = "must be in a ratio of {K} to 1, either way, with";
        out.pairs(clue.links(), relation, |a, b| has_ratio(a, b, clue.number()));
    },
    decorate: |clue| border(clue, Sign::BlackDot, clue.unusual_number()),
    ..PAIR
};

pub(crate) static X: Rule = Rule {
    word: "x",
    noun: "X",
    statement: |_| "Values with an X between them add up to 10.".into(),
    holds: |clue, grid| pairs_hold(clue.links(), grid, |a, b| a + b == 10),
    lower: |clue, out| out.pairs(clue.links(), "must add up to 10 with", |a, b| a + b == 10),
    decorate: |clue| border(clue, Sign::Text, "X".into()),
    ..PAIR
};

pub(crate) static V: Rule = Rule {
    word: "v",
    noun: "V",
    statement: |_| "Values with a V between them add up to 5.".into(),
    holds: |clue, grid| pairs_hold(clue.links(), grid, |a, b| a + b == 5),
    lower: |clue, out| out.pairs(clue.links(), "must add up to 5 with", |a, b| a + b == 5),
    decorate: |clue| border(clue, Sign::Text, "V".into()),
    ..PAIR
};

pub(super) static NON_CONSECUTIVE: Rule = Rule {
    word: "non-consecutive",
    statement: |_| "No values that share a side differ by 1.".into(),
    holds: |clue, grid| pairs_hold(unmarked(clue, &[]), grid, no_white),
    lower: |clue, out| out.pairs(unmarked(clue, &[]), "must not differ by 1 from", no_white),
    ..BOARD
};

/// A dot of either colour excuses a pair, so that 1 and 2 need only one.
static DOTS: [&Rule; 2] = [&WHITE, &BLACK];
static LETTERS: [&Rule; 2] = [&X, &V];

pub(crate) static ALL_WHITE: Rule = Rule {
    word: "all-white",
    statement: |_| "Values that share a side without a dot do not differ by 1.".into(),
    holds: |clue, grid| pairs_hold(unmarked(clue, &DOTS), grid, no_white),
    lower: |clue, out| out.pairs(unmarked(clue, &DOTS), "must not differ by 1 from", no_white),
    ..BOARD
};

pub(crate) static ALL_BLACK: Rule = Rule {
    word: "all-black",
    statement: |_| "Of values that share a side without a dot, neither is twice the other.".into(),
    holds: |clue, grid| pairs_hold(unmarked(clue, &DOTS), grid, no_black),
    lower: |clue, out| out.pairs(unmarked(clue, &DOTS), "must not be twice or half", no_black),
    ..BOARD
};

pub(crate) static ALL_XV: Rule = Rule {
    word: "all-xv",
    statement: |_| "Values that share a side without an X or a V do not add up to 5 or 10.".into(),
    holds: |clue, grid| pairs_hold(unmarked(clue, &LETTERS), grid, no_letter),
    lower: |clue, out| {
        out.pairs(unmarked(clue, &LETTERS), "must not add up to 5 or 10 with", no_letter);
    },
    ..BOARD
};

fn has_ratio(a: u32, b: u32, ratio: u32) -> bool {
    a.saturating_mul(ratio) == b || b.saturating_mul(ratio) == a
}

fn no_white(a: u32, b: u32) -> bool {
    a.abs_diff(b) != 1
}

fn no_black(a: u32, b: u32) -> bool {
    !has_ratio(a, b, 2)
}

fn no_letter(a: u32, b: u32) -> bool {
    a + b != 5 && a + b != 10
}

/// The cells that share a side, and have no clue of these rules between them.
fn unmarked(clue: ClueView<'_>, marks: &[&Rule]) -> impl Iterator<Item = [usize; 2]> {
    let marked = clue.all.iter().filter(|other| marks.contains(&other.rule));
    let mut marked: Vec<_> = marked
        .map(|mark| [mark.cells[0].min(mark.cells[1]), mark.cells[0].max(mark.cells[1])])
        .collect();
    marked.sort_unstable();
    clue.shape.neighbour_pairs().filter(move |pair| marked.binary_search(pair).is_err())
}

fn border(clue: ClueView<'_>, sign: Sign, text: String) -> Vec<Decoration> {
    vec![Decoration::Border { cells: clue.ends_and_inner().0, sign, text }]
}
