//! Conflict-driven search.
//!
//! To go on after a solution it adds no blocking clause. It takes back the last decision and
//! assigns its opposite one level down, and never again jumps below that level, the *floor*,
//! until the floor itself is exhausted. So enumeration needs no more memory than solving.

use super::activity::Activity;
use super::analyze::{Analyzer, Learned};
use super::belief::Beliefs;
use super::clauses::Literal;
use super::trail::{Conflict, Reason, Trail};
use crate::model::{Cover, Var};
use crate::search::outcome::{Collector, Progress};
use crate::support::{Deadline, Limit};

const RESTART_UNIT: u64 = 100;
const DIVE_CONFLICTS: u64 = 5;
const FIRST_BELIEF_ROUNDS: usize = 10;
const DECISIONS_PER_CLOCK_CHECK: u32 = 32;

/// Clause learning that can be paused, and keeps what it has learned.
pub(crate) struct Search<'a> {
    trail: Trail<'a>,
    analyzer: Analyzer,
    activity: Activity,
    /// For each group, the member to try first.
    preferences: Vec<Option<Var>>,
    /// The length of the longest conflict-free trail that the preferences come from.
    longest: usize,
    floor: u32,
    conflicts: u64,
    restarts: u64,
    next_restart: u64,
    /// Is called with every learned clause.
    #[cfg(test)]
    pub(super) audit: Option<Audit<'a>>,
}

#[cfg(test)]
type Audit<'a> = &'a mut dyn FnMut(&[Literal]);

impl<'a> Search<'a> {
    pub(crate) fn new(cover: &'a Cover) -> Self {
        Self {
            trail: Trail::new(cover),
            analyzer: Analyzer::new(cover.var_count()),
            activity: Activity::new(cover.blanks()),
            preferences: vec![None; cover.main_group_count()],
            longest: 0,
            floor: 0,
            conflicts: 0,
            restarts: 0,
            next_restart: RESTART_UNIT,
            #[cfg(test)]
            audit: None,
        }
    }

    /// Starts afresh, deciding by `beliefs` until a few conflicts have come.
    pub(super) fn dive(
        &mut self,
        beliefs: &mut Beliefs<'_>,
        deadline: Deadline,
        solutions: &mut Collector<'_>,
    ) -> Result<Progress, Limit> {
        self.trail.backtrack(self.floor);
        self.longest = 0;
        self.restarts = 0;
        self.next_restart = self.conflicts + RESTART_UNIT;
        beliefs.forget();
        let (mut rounds, mut likeliest) = (FIRST_BELIEF_ROUNDS, Vec::new());
        self.run_deciding(DIVE_CONFLICTS, deadline, solutions, |search| {
            loop {
                match likeliest.pop() {
                    Some(var) if search.trail.is_free(var) => {
                        return search.trail.decide(Literal::new(var, true));
                    }
                    Some(_) => {}
                    None => {
                        beliefs.update(std::mem::replace(&mut rounds, 1), |var| {
                            search.trail.is_free(var)
                        });
                        likeliest = beliefs.likeliest();
                    }
                }
            }
        })
    }

    /// Starts afresh towards this solution.
    pub(super) fn prefer(&mut self, placed: impl Iterator<Item = Var>) {
        self.trail.backtrack(self.floor);
        placed.for_each(|var| prefer(&mut self.preferences, self.trail.cover, var));
    }

    /// Goes on for about this many more `conflicts`. A solution counts as one. It must not be
    /// called again once it has finished.
    pub(crate) fn resume(
        &mut self,
        conflicts: u64,
        deadline: Deadline,
        solutions: &mut Collector<'_>,
    ) -> Result<Progress, Limit> {
        self.run_deciding(conflicts, deadline, solutions, Self::decide)
    }

    fn run_deciding(
        &mut self,
        conflicts: u64,
        deadline: Deadline,
        solutions: &mut Collector<'_>,
        mut decide: impl FnMut(&mut Self),
    ) -> Result<Progress, Limit> {
        let (pause_at, mut decisions) = (self.conflicts.saturating_add(conflicts), 0_u32);
        loop {
            if let Err(conflict) = self.trail.propagate() {
                if !self.recover(conflict) {
                    return Ok(Progress::Finished);
                }
            } else if self.trail.is_complete() {
                let placed = self.trail.literals.iter().filter(|literal| literal.is_placed());
                solutions.accept(&self.trail.cover.cells_with(placed.map(|literal| literal.var())));
                self.conflicts += 1;
                if solutions.is_satisfied() || !self.flip_last_decision() {
                    return Ok(Progress::Finished);
                }
            } else if self.conflicts >= pause_at {
                return Ok(Progress::Paused);
            } else if self.conflicts >= self.next_restart {
                self.restart();
            } else if self.trail.clauses.is_full() {
                self.trail.reduce_clauses();
            } else {
                decisions = decisions.wrapping_add(1);
                if decisions % DECISIONS_PER_CLOCK_CHECK == 1 {
                    deadline.check()?;
                }
                decide(self);
            }
        }
    }

    /// Returns whether any of the search space is left.
    fn recover(&mut self, conflict: Conflict) -> bool {
        self.conflicts += 1;
        if self.trail.level() == self.floor {
            return self.flip_last_decision();
        }
        self.remember_if_longest();
        let Learned { literals, level, glue } =
            self.analyzer.analyze(&self.trail, conflict, &mut self.activity);
        #[cfg(test)]
        self.audit.iter_mut().for_each(|audit| audit(literals));
        self.activity.decay();
        self.trail.backtrack(level.max(self.floor));
        let reason = match literals {
            [_] => Reason::None,
            _ => Reason::Clause(self.trail.clauses.add(literals, glue)),
        };
        self.trail.assign(literals[0], reason);
        true
    }

    fn flip_last_decision(&mut self) -> bool {
        let Some(decision) = self.trail.last_decision() else { return false };
        self.floor = self.trail.level() - 1;
        self.trail.backtrack(self.floor);
        self.trail.assign(!decision, Reason::None);
        true
    }

    fn remember_if_longest(&mut self) {
        let consistent = self.trail.before_last_decision();
        if consistent.len() > self.longest {
            self.longest = consistent.len();
            for literal in consistent.iter().filter(|literal| literal.is_placed()) {
                prefer(&mut self.preferences, self.trail.cover, literal.var());
            }
        }
    }

    fn restart(&mut self) {
        self.trail.backtrack(self.floor);
        self.restarts += 1;
        self.next_restart = self.conflicts + RESTART_UNIT * luby(self.restarts);
    }

    /// Always places a candidate, which says far more than ruling one out.
    fn decide(&mut self) {
        let group = self.activity.best(&self.trail.tallies);
        let mut choices =
            self.preferences[group as usize].iter().chain(self.trail.cover.members(group));
        if let Some(&var) = choices.find(|&&var| self.trail.is_free(var)) {
            self.trail.decide(Literal::new(var, true));
        }
    }
}

fn prefer(preferences: &mut [Option<Var>], cover: &Cover, var: Var) {
    cover.placement(var).groups.iter().for_each(|&group| preferences[group as usize] = Some(var));
}

/// 1, 1, 2, 1, 1, 2, 4, ... from index 0.
fn luby(index: u64) -> u64 {
    let power = 1 << (index + 2).ilog2();
    if index + 2 == power { power / 2 } else { luby(index + 1 - power) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Candidates, PuzzleView};
    use crate::search::cdcl;
    use crate::search::dlx::Dlx;
    use crate::support::{Meter, Random};
    use crate::{Budget, Grid, Shape};

    #[test]
    fn luby_sequence() {
        assert_eq!(
            (0..15).map(luby).collect::<Vec<_>>(),
            [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]
        );
    }

    /// A wrong clause would cut off solutions, and make puzzles look unique.
    #[test]
    fn every_learned_clause_holds_in_a_known_solution() {
        let (deadline, mut audited) = (Budget::default().deadline(), 0);
        for (size, percent, seed) in [(16, 38), (25, 46)]
            .into_iter()
            .flat_map(|(a, b)| (0..30).map(move |seed| (a, b, seed)))
        {
            let (mut puzzle, mut random) =
                (Grid::empty(Shape::square(size).unwrap()), Random::new(&[seed]));
            let known = cdcl::fill_at_random(
                &Candidates::<1>::new(PuzzleView::of(&puzzle)),
                random.fork(),
                usize::MAX,
                deadline,
            )
            .unwrap();
            puzzle.cells =
                known.iter().map(|&value| value * u16::from(random.below(100) < percent)).collect();

            let cover = Cover::new(&Candidates::<1>::new(PuzzleView::of(&puzzle)));
            let holds = |literal: &Literal| {
                let (cell, value) = cover.cell_and_value(literal.var());
                (known[cell] == value) == literal.is_placed()
            };
            let mut audit = |clause: &[Literal]| {
                assert!(clause.iter().any(holds), "size {size}, seed {seed}: {clause:?}");
                audited += 1;
            };
            let mut search = Search::new(&cover);
            search.audit = Some(&mut audit);
            search.resume(3000, deadline, &mut Collector::new(1, &mut |_| {})).unwrap();
        }
        assert!(audited > 5000, "only {audited} clauses were learned");
    }

    /// Tests have a tiny clause store, so this also goes through many reductions.
    #[test]
    fn enumeration_finds_what_dancing_links_finds() {
        let (budget, mut conflicts) = (Budget::default(), 0);
        for seed in 0..4 {
            let mut puzzle =
                crate::generate(Shape::square(16).unwrap(), None, seed, budget).unwrap();
            *puzzle.cells.iter_mut().find(|value| **value != 0).unwrap() = 0;
            let (mut expected, mut found) = (Vec::new(), Vec::new());
            let mut dlx = Dlx::new(puzzle.shape, None, None, Meter::start(&budget));
            dlx.search(
                puzzle.view(),
                &mut Collector::new(u64::MAX, &mut |cells| expected.push(cells.to_vec())),
            )
            .unwrap();

            let cover = Cover::new(&Candidates::<1>::new(PuzzleView::of(&puzzle)));
            let (mut search, mut keep) =
                (Search::new(&cover), |cells: &[u16]| found.push(cells.to_vec()));
            search
                .resume(u64::MAX, budget.deadline(), &mut Collector::new(u64::MAX, &mut keep))
                .unwrap();
            conflicts += search.conflicts;
            expected.sort();
            found.sort();
            assert!(found.len() > 1 && found == expected, "seed {seed}");
        }
        assert!(conflicts > 500, "only {conflicts} conflicts");
    }
}
