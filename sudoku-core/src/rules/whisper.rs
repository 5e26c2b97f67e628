//! German and Dutch whispers: lines whose neighbours are far apart.

use super::common::{LINE, pairs_hold};
use crate::model::{Colour, Layout, Prefix, Rule, Stroke};

pub(crate) static WHISPER: Rule = Rule {
    word: "whisper",
    noun: "whisper line",
    prefix: Prefix::NumberOr(|size| size.div_ceil(2)),
    layout: Layout::LineOrLoop,
    statement: |clue| format!("Neighbours on a whisper line differ by {} or more.", clue.number()),
    holds: |clue, grid| pairs_hold(clue.links(), grid, |a, b| a.abs_diff(b) >= clue.number()),
    lower: |clue, out| {
        let gap = clue.number();
        out.pairs(clue.links(), "must differ by {K} or more from", |a, b| a.abs_diff(b) >= gap);
    },
    decorate: |clue| {
        let gap = clue.unusual_number();
        let colour = if gap.is_empty() { Colour::Green } else { Colour::Orange };
        vec![clue.line(colour, Stroke::Medium, format!("W{gap}"))]
    },
    ..LINE
};
