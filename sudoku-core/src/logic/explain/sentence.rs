//! The sentence for each pattern.

use itertools::Itertools;

use super::names::{Names, values};
use super::{alternating, clue};
use crate::logic::chain::Form;
use crate::logic::deduction::{CellDigits, Deadly, Deduction, Pattern, Resolution, Subset};
use crate::logic::technique::Technique;
use crate::model::{Leftovers, Remainder};
use crate::support::{listed, value_of};

/// What a deduction saw and what follows, without the full stop.
pub(super) fn sentence(names: Names<'_>, deduction: &Deduction) -> String {
    let Deduction { technique, pattern, placed, struck, .. } = deduction;
    let (cell, digit) = placed.unwrap_or_default();
    let (cell, value) = (names.cell(cell), value_of(digit));
    let effect = if placed.is_some() { format!("{cell} is {value}") } else { names.struck(struck) };
    let reason = match pattern {
        Pattern::LastBlank { house } => {
            format!("the one value missing from {}", names.house(*house))
        }
        Pattern::OnlyValue if *technique == Technique::Propagation => {
            "the only value left in its domain".into()
        }
        Pattern::OnlyValue => "the only value that still fits there".into(),
        Pattern::OnlyPlace { house } => {
            format!("as {value} fits nowhere else in {}", names.house(*house))
        }
        Pattern::LastInCage { cage } => format!("which completes {}", names.cage(*cage)),
        Pattern::Chain(chain) => chain_reason(names, chain.form),
        Pattern::Direct { first, house } => {
            let (seen, house) = (observation(names, *technique, first), names.house(*house));
            return format!("{seen}, which leaves {value} one place in {house}, so {effect}");
        }
        _ => return format!("{}, so {effect}", observation(names, *technique, pattern)),
    };
    format!("{effect}, {reason}")
}

fn chain_reason(names: Names<'_>, form: Form) -> String {
    match form {
        Form::Cycle => "as the statements of this loop are all true or all false, \
                        and either way a peer has that value"
            .into(),
        Form::Contradiction(_) => "as the opposite leads to a contradiction".into(),
        Form::Double(pivot) => {
            format!("whether or not {} is {}", names.cell(pivot.cell()), value_of(pivot.digit()))
        }
        Form::Cases(group) => match group.house() {
            Some(house) => {
                format!("wherever {} goes in {}", value_of(group.at(0).digit()), names.house(house))
            }
            None => format!("whichever value {} takes", names.cell(group.at(0).cell())),
        },
    }
}

/// What a pattern that strikes candidates out has seen.
fn observation(names: Names<'_>, technique: Technique, pattern: &Pattern) -> String {
    let all = |cells: &[usize]| names.cells(cells, "and");
    match pattern {
        &Pattern::Locked { house, other, digit, ref cells } => {
            let (house, value, cells) = (names.house(house), value_of(digit), all(cells));
            match other {
                Some(other) => {
                    format!("in {house}, {value} fits only {cells}, all in {}", names.house(other))
                }
                None => {
                    format!("in {house}, {value} fits only {cells}, and leaves their common peers")
                }
            }
        }
        Pattern::Naked(Subset { house, digits, cells }) => {
            let (house, values) = (names.house(*house), values(digits, "and"));
            format!("in {house}, {} can hold only {values}", all(cells))
        }
        Pattern::Hidden(Subset { house, digits, cells }) => {
            let (house, values) = (names.house(*house), values(digits, "and"));
            format!("in {house}, {values} fit only {}", all(cells))
        }
        Pattern::Fish { digit, base, cover } => {
            let (base, cover) = (names.houses(base), names.houses(cover));
            format!("in {base}, {} fits only {cover}", value_of(*digit))
        }
        &Pattern::Wing { pivot, ref digits, wings, digit } => {
            let holders = wings.into_iter().chain(digits.contains(&digit).then_some(pivot));
            let holders = names.cells(&holders.collect_vec(), "or");
            let (pivot, values) = (names.cell(pivot), values(digits, "or"));
            format!("whether {pivot} is {values}, {holders} is {}", value_of(digit))
        }
        Pattern::Combinations { cage, blanks, sum, combinations, needed } => {
            let ways = ways_to_add_up(combinations);
            let seen = format!("in {}, {} must make {sum}, {ways}", names.cage(*cage), all(blanks));
            match needed {
                Some((digit, cells)) => {
                    format!(
                        "{seen}, which puts {} in {}",
                        value_of(*digit),
                        names.cells(cells, "or")
                    )
                }
                None => seen,
            }
        }
        Pattern::Remainder { area, blanks, sum } => {
            let Remainder { houses, cages_sum, cells, sum: left } = area;
            let (cages, total) = match technique {
                Technique::Innies => ("inside", cages_sum + left),
                _ => ("that reach in", cages_sum - left),
            };
            let sums = format!(
                "{} must add up to {total} and the cages {cages} make {cages_sum}",
                names.area(houses)
            );
            let seen = format!("{sums}, which leaves {left} for {}", all(cells));
            if blanks.len() == cells.len() {
                return seen;
            }
            format!("{seen}, and thus {sum} for {}", all(blanks))
        }
        Pattern::Leftovers { area: Leftovers { lines, regions, sides }, digits } => {
            let (lines, regions) = (names.area(lines), names.houses(regions));
            let (side, other, values) = (all(&sides[0]), all(&sides[1]), values(digits, "or"));
            let seen = format!("{side} must hold the same values as {other}");
            format!("setting {lines} against {regions}, {seen}, which cannot hold {values}")
        }
        Pattern::Uniqueness { deadly, extras, resolution } => {
            uniqueness(names, deadly, extras, resolution)
        }
        Pattern::Aligned { cells, excluders } => {
            let with_values = |(cell, digits): &CellDigits| {
                format!("{} ({})", names.cell(*cell), values(digits, "or"))
            };
            let [cells, excluders] =
                [cells, excluders].map(|cells| listed(cells.iter().map(with_values), "and"));
            format!(
                "{cells} must differ where they are peers, \
                 and must leave a value for {excluders}, which they all see"
            )
        }
        Pattern::Clue(used) => clue::observation(names, used),
        Pattern::Alternating(links) => alternating::observation(names, technique, links),
        Pattern::LastBlank { .. }
        | Pattern::OnlyValue
        | Pattern::OnlyPlace { .. }
        | Pattern::LastInCage { .. }
        | Pattern::Direct { .. }
        | Pattern::Chain(_) => unreachable!("these have sentences of their own"),
    }
}

fn uniqueness(
    names: Names<'_>,
    deadly: &Deadly,
    extras: &[CellDigits],
    resolution: &Resolution,
) -> String {
    let danger = match deadly {
        Deadly::Loop { cells, digits } => {
            let (cells, values) = (names.cells(cells, "and"), values(digits, "and"));
            format!(
                "{cells} cannot hold only {values}, \
                 which could then swap for a second solution"
            )
        }
        Deadly::Grave => "a board on which every blank has two candidates, and every missing \
                          value two places in each house, never has just one solution"
            .into(),
    };
    let extra =
        |(cell, digits): &CellDigits| format!("{} is {}", names.cell(*cell), values(digits, "or"));
    let seen = format!("{danger}; hence {}", extras.iter().map(extra).join(", or "));
    match resolution {
        Resolution::Plain => seen,
        Resolution::Naked(Subset { house, digits, cells }) => {
            let (cells, values, house) =
                (names.cells(cells, "and"), values(digits, "and"), names.house(*house));
            format!("{seen}; with {cells}, that cell uses up {values} in {house}")
        }
        Resolution::Hidden(Subset { house, digits, cells }) => {
            let (cells, values, house) =
                (names.cells(cells, "and"), values(digits, "and"), names.house(*house));
            format!(
                "{seen}; in {house}, {values} fit only {cells}, and fill all of them but that cell"
            )
        }
        Resolution::Conjugate { house, digit } => {
            let (value, house) = (value_of(*digit), names.house(*house));
            format!(
                "{seen}; the other of the two is then {value}, which fits nowhere else in {house}"
            )
        }
    }
}

/// "and their candidates allow only 1+6 or 3+4"
fn ways_to_add_up(combinations: &[Vec<usize>]) -> String {
    const MAX_LISTED: usize = 12;
    let sums =
        combinations.iter().map(|digits| digits.iter().map(|&digit| value_of(digit)).join("+"));
    match combinations.len() {
        0 => "and their candidates cannot".to_owned(),
        1..=MAX_LISTED => format!("and their candidates allow only {}", listed(sums, "or")),
        count => format!("and their candidates allow only {count} combinations"),
    }
}
