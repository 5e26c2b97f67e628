//! What a clue shows, in words.

use itertools::Itertools;

use super::names::{Names, values};
use crate::logic::deduction::ClueUse;
use crate::model::Constraint;
use crate::support::{Set, listed, value_of};

/// The most cells whose candidates are worth listing.
const MAX_LISTED: usize = 4;

/// The rule, and what is known of the clue's cells.
pub(super) fn observation(names: Names<'_>, used: &ClueUse) -> String {
    let (topology, shape) = (names.0, names.0.shape());
    let constraints = &topology.constraints()[used.constraints.clone()];
    let (clue, known) = (topology.clue(constraints[0].0), known(names, used));
    let seen = match constraints {
        [(_, own @ (Constraint::Domain(_) | Constraint::Pair(_) | Constraint::Linear(_)))] => {
            let known = known.map(|known| format!(", and {known}")).unwrap_or_default();
            format!("by {}, {}{known}", clue.name(), own.reason(shape))
        }
        // The constraints of these say less than their rule does.
        _ => {
            let mut statement = clue.statement();
            statement[..1].make_ascii_lowercase();
            match known {
                Some(known) => format!("{statement} For {}, {known}", clue.name()),
                None => format!("{statement} That holds for {}", clue.name()),
            }
        }
    };
    match &used.needed {
        Some((digit, cells)) => {
            format!("{seen}, which puts {} in {}", value_of(*digit), names.cells(cells, "or"))
        }
        None => seen,
    }
}

/// "r1c1 is 5 and r1c2 is 2 or 3", unless every cell may have any value.
fn known(names: Names<'_>, used: &ClueUse) -> Option<String> {
    let every_value = names.0.shape().every_value();
    let limited = used
        .premises
        .iter()
        .map(|&(cell, mask)| (cell, u64::from(mask)))
        .filter(|own| own.1 != every_value);
    let (mut shown, mut open): (Vec<_>, Vec<_>) = limited.partition(|own| own.1.is_power_of_two());
    if open.len() <= MAX_LISTED {
        shown.append(&mut open);
    }
    let digits = |mask| Set::<1>::of_mask(mask).iter().collect_vec();
    let fact = |(cell, mask): (usize, u64)| match every_value & !mask {
        lost if lost.count_ones() < mask.count_ones() => {
            format!("{} is not {}", names.cell(cell), values(&digits(lost), "or"))
        }
        _ => format!("{} is {}", names.cell(cell), values(&digits(mask), "or")),
    };
    let rest = (!open.is_empty()).then(|| "the blanks have only their candidates".to_owned());
    let facts = shown.into_iter().map(fact).chain(rest).collect_vec();
    (!facts.is_empty()).then(|| listed(facts, "and"))
}
