//! What the picture of each pattern points at.

use itertools::{Itertools, iproduct};

use super::names::Names;
use super::sentence::sentence;
use crate::draw::{Highlights, Link, Panel};
use crate::logic::chain::{Chain, Reason};
use crate::logic::deduction::{
    CellDigits, Deadly, Deduction, Node, Pattern, Resolution, StrongLink, Subset,
};
use crate::model::{Marks, Puzzle, PuzzleView, Topology};

const LINKS_KEY: &str = "One end of a solid line is true, and one end of a dashed line is false. \
                         So one of the dark candidates is true.";
const CHAIN_KEY: &str = "Follow the arrows from each shaded cell. \
                         Dark candidates become true, and ringed ones false.";

/// A panel for each step, on the board that those before it have left.
pub(crate) fn panels<'a>(
    puzzle: PuzzleView<'_>,
    steps: impl Iterator<Item = &'a Deduction>,
) -> Vec<Panel> {
    let (topology, mut open) = (puzzle.topology(), puzzle.open_values());
    (open.iter_mut().zip(puzzle.grid.cells))
        .for_each(|(mask, &value)| *mask *= u64::from(value == 0));
    let panel = |(step, number): (&Deduction, usize)| {
        let mut highlighter =
            Highlighter { topology: &topology, open: &open, shown: Highlights::default() };
        highlighter.step(step);
        let key = match step.pattern {
            Pattern::Alternating(_) | Pattern::Wing { .. } => Some(LINKS_KEY),
            Pattern::Chain(_) => Some(CHAIN_KEY),
            _ => None,
        };
        let sentence = format!("{}.", sentence(Names(&topology), step));
        let panel = Panel {
            heading: format!("{number}. {}", step.technique),
            puzzle: Puzzle { marks: Some(Marks::new(open.clone())), ..puzzle.to_puzzle() },
            highlights: highlighter.shown,
            caption: [sentence].into_iter().chain(key.map(String::from)).collect(),
        };
        step.struck.iter().for_each(|&(cell, digit)| open[cell] &= !(1 << digit));
        panel
    };
    steps.zip(1..).map(panel).collect()
}

struct Highlighter<'a> {
    topology: &'a Topology,
    /// The candidates of each cell.
    open: &'a [u64],
    shown: Highlights,
}

impl Highlighter<'_> {
    fn step(&mut self, step: &Deduction) {
        self.pattern(&step.pattern, step.placed.map(|(_, digit)| digit));
        self.shown.struck.retain(|&place| Some(place) != step.placed);
        self.shown.struck.extend(&step.struck);
        self.shown.filled = step.placed.map(|(cell, _)| cell);
        self.shown.dark.extend(step.placed);
        // With more, the lines would hide the pattern.
        if let (Pattern::Alternating(_) | Pattern::Wing { .. }, &[struck]) =
            (&step.pattern, &step.struck[..])
        {
            self.shown
                .dark
                .clone()
                .into_iter()
                .for_each(|end| self.link([end, struck], false, true));
        }
        // A ring would only hide the cross.
        self.shown.ringed.retain(|candidate| !step.struck.contains(candidate));
    }

    fn pattern(&mut self, pattern: &Pattern, placed_digit: Option<usize>) {
        let topology = self.topology;
        match pattern {
            Pattern::OnlyValue => {}
            Pattern::LastBlank { house } | Pattern::OnlyPlace { house } => self.tint([*house]),
            Pattern::LastInCage { cage } => self.shown.area.extend(&topology.cages()[*cage].cells),
            Pattern::Locked { house, digit, cells, .. } => {
                self.tint([*house]);
                self.ring(cells, &[*digit]);
            }
            Pattern::Naked(subset) | Pattern::Hidden(subset) => self.subset(subset),
            Pattern::Fish { digit, base, .. } => {
                self.tint(base.iter().copied());
                let cells = base.iter().flat_map(|&line| topology.cells(line));
                self.ring(&cells.filter(|&cell| self.has((cell, *digit))).collect_vec(), &[*digit]);
            }
            Pattern::Wing { pivot, digits, wings, digit } => {
                self.wing(*pivot, digits, *wings, *digit)
            }
            Pattern::Combinations { cage, blanks, needed, .. } => {
                self.shown.area.extend(&topology.cages()[*cage].cells);
                match needed {
                    Some((digit, places)) => self.ring(places, &[*digit]),
                    None => self.shown.cells.extend(blanks),
                }
            }
            Pattern::Clue(used) => {
                self.shown.cells.extend(used.premises.iter().map(|(cell, _)| cell));
                used.needed.iter().for_each(|(digit, places)| self.ring(places, &[*digit]));
            }
            Pattern::Remainder { area, .. } => {
                self.tint(area.houses.clone());
                self.shown.cells.extend(&area.cells);
            }
            Pattern::Leftovers { area, .. } => {
                self.tint(area.lines.clone());
                self.shown.cells.extend(area.sides.iter().flatten());
            }
            Pattern::Direct { first, house } => {
                self.pattern(first, None);
                self.tint([*house]);
                // The digit's other places are what the first pattern strikes out.
                let places = iproduct!(topology.cells(*house), placed_digit);
                self.shown.struck = places.filter(|&place| self.has(place)).collect();
            }
            Pattern::Uniqueness { deadly, extras, resolution } => {
                self.uniqueness(deadly, extras, resolution)
            }
            Pattern::Aligned { cells, excluders } => {
                self.shown.cells.extend(cells.iter().map(|(cell, _)| cell));
                self.shown.area.extend(excluders.iter().map(|(cell, _)| cell));
                self.shown.ringed.extend(candidates(excluders));
            }
            Pattern::Alternating(links) => self.alternating(links),
            Pattern::Chain(chain) => self.chain(chain),
        }
    }

    fn has(&self, (cell, digit): (usize, usize)) -> bool {
        self.open[cell] >> digit & 1 == 1
    }

    fn tint(&mut self, houses: impl IntoIterator<Item = usize>) {
        self.shown.area.extend(houses.into_iter().flat_map(|house| self.topology.cells(house)));
    }

    /// Shades the cells, and rings those of the digits that each has.
    fn ring(&mut self, cells: &[usize], digits: &[usize]) {
        self.shown.cells.extend(cells);
        let all = iproduct!(cells.iter().copied(), digits.iter().copied());
        self.shown.ringed.extend(all.filter(|&candidate| self.has(candidate)).collect_vec());
    }

    fn link(&mut self, ends: [(usize, usize); 2], is_strong: bool, is_directed: bool) {
        self.shown.links.push(Link { ends, is_strong, is_directed });
    }

    fn subset(&mut self, Subset { house, digits, cells }: &Subset) {
        self.tint([*house]);
        self.ring(cells, digits);
    }

    fn wing(&mut self, pivot: usize, digits: &[usize], wings: [usize; 2], digit: usize) {
        let cells = [pivot, wings[0], wings[1]];
        self.ring(&cells, digits);
        for (wing, &shared) in iproduct!(wings, digits) {
            if shared != digit && self.has((wing, shared)) {
                self.link([(pivot, shared), (wing, shared)], false, false);
                self.link([(wing, shared), (wing, digit)], true, false);
            }
        }
        let holders = cells.into_iter().filter(|&cell| cell != pivot || digits.contains(&digit));
        self.shown.dark.extend(holders.map(|cell| (cell, digit)));
    }

    fn uniqueness(&mut self, deadly: &Deadly, extras: &[CellDigits], resolution: &Resolution) {
        if let Deadly::Loop { cells, digits } = deadly {
            self.ring(cells, digits);
        }
        self.shown.cells.extend(extras.iter().map(|(cell, _)| cell));
        self.shown.dark.extend(candidates(extras));
        match resolution {
            Resolution::Plain => {}
            Resolution::Naked(subset) | Resolution::Hidden(subset) => self.subset(subset),
            Resolution::Conjugate { house, .. } => self.tint([*house]),
        }
    }

    fn alternating(&mut self, links: &[StrongLink]) {
        let nodes = links.iter().flat_map(|link| &link.ends).collect_vec();
        // A chain's houses would tint most of the board.
        if links.len() <= 3 {
            self.tint(links.iter().filter_map(|link| link.house));
        }
        for (index, (from, to)) in nodes.iter().tuple_windows().enumerate() {
            let ends = [from, to].map(|node| (node.cells[0], node.digit));
            self.link(ends, index.is_multiple_of(2), false);
        }
        for (index, Node { cells, digit }) in nodes.iter().enumerate() {
            self.ring(cells, &[*digit]);
            if index == 0 || index + 1 == nodes.len() {
                self.shown.dark.extend(cells.iter().map(|&cell| (cell, *digit)));
            }
        }
    }

    fn chain(&mut self, chain: &Chain<Deduction>) {
        for branch in &chain.branches {
            for (index, link) in branch.iter().enumerate() {
                let (own, is_on) = (link.statement.candidate, link.statement.is_on);
                if is_on { &mut self.shown.dark } else { &mut self.shown.ringed }.push(own.pair());
                match &link.reason {
                    Reason::Assumed => self.shown.cells.push(own.cell()),
                    Reason::ExcludedBy(on) => self.link([on.pair(), own.pair()], false, true),
                    Reason::LastIn(group) => {
                        let offs = branch[..index]
                            .iter()
                            .map(|link| link.statement)
                            .filter(|earlier| !earlier.is_on);
                        for off in offs.filter(|off| off.candidate.is_in(*group)) {
                            self.link([off.candidate.pair(), own.pair()], true, true);
                        }
                    }
                    Reason::Deduced(_) => self.shown.area.push(own.cell()),
                }
            }
        }
    }
}

fn candidates(cells: &[CellDigits]) -> impl Iterator<Item = (usize, usize)> {
    cells.iter().flat_map(|(cell, digits)| digits.iter().map(|&digit| (*cell, digit)))
}
