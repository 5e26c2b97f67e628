//! A quick measure that rises with the rating of the hardest puzzles.
//!
//! A *trial* assumes a wrong candidate, and follows singles and locked candidates from it. If that
//! ends in a contradiction, the candidate goes. Puzzles up to about 9.3 fall to rounds of such
//! trials. In those above, many trials last, and the harder the puzzle the less they decide.

use itertools::Itertools;

use super::draft::Generated;
use crate::logic::{Controls, Technique, deduce};
use crate::model::{Candidates, Cover, Group, Var};

/// A bit for each of the trials that run together.
type Trials = u128;

/// Few puzzles still lose candidates after this many rounds.
const ROUNDS: u32 = 16;

/// The candidates that the lasting trials leave undecided, added up over the rounds.
pub(super) fn hardness(board: &Generated) -> u32 {
    // A puzzle can resist trials for long, and yet fall to a pair.
    let mut candidates = Candidates::<1>::new(board.view());
    deduce(&mut candidates, Technique::XWing, Controls::default());
    let cover = Cover::new(&candidates);
    let is_wrong = |&var: &Var| {
        let (cell, value) = cover.cell_and_value(var);
        board.solution.cells[cell] != value
    };
    let mut wrong = (0..cover.var_count() as Var).filter(is_wrong).collect_vec();
    let (mut is_open, crossings) = (vec![true; cover.var_count()], crossings(&cover));
    let mut total = 0;
    for round in 0..ROUNDS {
        let (before, mut undecided) = (wrong.len(), 0);
        for assumptions in wrong.chunks(Trials::BITS as usize) {
            let mut run = TrialRun::new(&is_open, assumptions);
            while run.follow_singles(&cover) || run.follow_locked(&cover, &crossings) {}
            undecided += run.undecided();
            for (trial, &var) in assumptions.iter().enumerate() {
                is_open[var as usize] = run.lasting >> trial & 1 == 1;
            }
        }
        wrong.retain(|&var| is_open[var as usize]);
        if wrong.len() == before {
            return total + undecided * (ROUNDS - round);
        }
        total += undecided;
    }
    total
}

/// The groups of one digit in a line and in a box that share two or more candidates.
fn crossings(cover: &Cover) -> Vec<[Group; 2]> {
    let of_var = |var| {
        let [_, row, column, block] = cover.placement(var).groups;
        [[row, block], [column, block]]
    };
    let all = (0..cover.var_count() as Var).flat_map(of_var).sorted_unstable();
    all.dedup_with_count().filter(|&(shared, _)| shared > 1).map(|(_, groups)| groups).collect()
}

/// Trials that run together.
struct TrialRun {
    /// For each candidate, the trials in which it is possible, and those in which it is placed.
    states: Vec<[Trials; 2]>,
    /// The trials that have met no contradiction.
    lasting: Trials,
}

impl TrialRun {
    fn new(is_open: &[bool], assumptions: &[Var]) -> Self {
        let lasting = Trials::MAX >> (Trials::BITS as usize - assumptions.len());
        let start = |&is_open: &bool| [if is_open { lasting } else { 0 }, 0];
        let mut states = is_open.iter().map(start).collect_vec();
        for (trial, &var) in assumptions.iter().enumerate() {
            states[var as usize][1] = 1 << trial;
        }
        Self { states, lasting }
    }

    /// Returns whether a lasting trial has changed.
    fn follow_singles(&mut self, cover: &Cover) -> bool {
        let (mut changed, mut failed): (Trials, Trials) = (0, 0);
        for members in (0..cover.group_count() as Group).map(|group| cover.members(group)) {
            let (mut once, mut twice, mut taken): (Trials, Trials, Trials) = (0, 0, 0);
            for &var in members {
                let [possible, placed] = self.states[var as usize];
                (twice, failed) = (twice | once & possible, failed | taken & placed);
                (once, taken) = (once | possible, taken | placed);
            }
            failed |= !once;
            // A placement has rivals to strike out, or a last member is yet to be placed.
            changed |= !(taken ^ twice);
            for &var in members {
                let [possible, placed] = &mut self.states[var as usize];
                *placed |= *possible & !twice;
                *possible &= *placed | !taken;
            }
        }
        self.lasting &= !failed;
        changed & self.lasting != 0
    }

    /// Locked candidates: if one group is confined to what it shares with another, the rest of the
    /// other goes.
    fn follow_locked(&mut self, cover: &Cover, crossings: &[[Group; 2]]) -> bool {
        let mut changed = 0;
        for &[line, block] in crossings {
            let outside = |own, other| {
                let members = cover.members(own).iter();
                members.filter(move |&&var| !cover.placement(var).groups.contains(&other))
            };
            let any = |own, other| {
                outside(own, other).fold(0, |any, &var| any | self.states[var as usize][0])
            };
            let locked = (any(line, block) ^ any(block, line)) & self.lasting;
            if locked != 0 {
                let both = outside(line, block).chain(outside(block, line));
                both.for_each(|&var| self.states[var as usize][0] &= !locked);
                changed |= locked;
            }
        }
        changed != 0
    }

    fn undecided(&self) -> u32 {
        let count = |[possible, placed]: &[Trials; 2]| possible & !placed & self.lasting;
        self.states.iter().map(|state| count(state).count_ones()).sum()
    }
}
