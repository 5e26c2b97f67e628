//! Patterns and chains of strong links, in words.

use super::names::{Names, values};
use crate::logic::deduction::{Node, StrongLink};
use crate::logic::technique::Technique;
use crate::support::value_of;

/// What the links prove. A named pattern says why too; a chain leaves that to its [`lines`].
pub(super) fn observation(names: Names<'_>, technique: Technique, links: &[StrongLink]) -> String {
    let (first, last) = (&links[0].ends[0], &links[links.len() - 1].ends[1]);
    let (ends, value) = ([&first.cells[..], &last.cells].concat(), value_of(first.digit));
    let either = names.cells(&ends, "or");
    match links {
        _ if technique.is_alternating_chain() && first.digit != last.digit => {
            format!("{} or {}", say(names, first, "is"), say(names, last, "is"))
        }
        _ if technique.is_alternating_chain() => format!("{either} is {value}"),
        [_, bridge, _] => {
            let (digit, wings) = (bridge.ends[0].digit, names.cells(&ends, "and"));
            let both = values(&[digit.min(first.digit), digit.max(first.digit)], "and");
            format!(
                "{wings} can hold only {both}. They cannot both be {}, which fits {}. \
                 That puts {value} in {either}",
                value_of(digit),
                places(names, bridge)
            )
        }
        _ => {
            let near = [&links[0].ends[1].cells[..], &links[1].ends[0].cells].concat();
            let bond = match names.0.common_house(&near) {
                Some(house) => format!("share {}", names.house(house)),
                None => "must differ".into(),
            };
            format!(
                "{value} fits {}, and {}. {} {bond}, which puts {value} in {either}",
                places(names, &links[0]),
                places(names, &links[1]),
                names.cells(&near, "and")
            )
        }
    }
}

/// A line for each strong link of a chain.
pub(super) fn lines(names: Names<'_>, links: &[StrongLink]) -> impl Iterator<Item = String> {
    links.iter().enumerate().map(move |(index, StrongLink { house, ends: [off, on] })| {
        let cause = match index {
            0 => format!("If {}, then", say(names, off, "is not")),
            _ => format!("Then {}, so", say(names, off, "is not")),
        };
        match house {
            Some(house) => {
                format!(
                    "{cause} {}, its last place in {}.",
                    say(names, on, "is"),
                    names.house(*house)
                )
            }
            None => format!("{cause} it is {}.", value_of(on.digit)),
        }
    })
}

fn say(names: Names<'_>, node: &Node, verb: &str) -> String {
    format!("{} {verb} {}", names.cells(&node.cells, "or"), value_of(node.digit))
}

/// "only r1c2 and r1c7 in row 1"
fn places(names: Names<'_>, link: &StrongLink) -> String {
    let mut cells = [&link.ends[0].cells[..], &link.ends[1].cells].concat();
    cells.sort_unstable();
    format!("only {} in {}", names.cells(&cells, "and"), names.houses(link.house.as_slice()))
}
