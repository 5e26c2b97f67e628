//! Learns a clause from a conflict, cutting at the first unique implication point.
//!
//! A candidate that a placed mate ruled out is replaced by that mate wherever it turns up. One
//! placement rules out dozens of candidates, so the clauses come out several times shorter.

use super::activity::Activity;
use super::clauses::Literal;
use super::trail::{Conflict, Reason, Trail};
use crate::model::Var;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// In the clause, or implied by what is.
    Seen,
    /// Known not to be implied by the clause.
    Needed,
}

/// The literal that the clause asserts comes first, and one of the next highest level second.
pub(super) struct Learned<'a> {
    pub(super) literals: &'a [Literal],
    pub(super) level: u32,
    pub(super) glue: u32,
}

pub(super) struct Analyzer {
    marks: Vec<Mark>,
    marked: Vec<Var>,
    clause: Vec<Literal>,
    /// The variables of the current level that are seen but not yet replaced by their reasons.
    unresolved: usize,
    /// For each level, whether the clause has a literal of it.
    has_level: Vec<bool>,
}

impl Analyzer {
    const MAX_MINIMISE_DEPTH: usize = 30;

    pub(super) fn new(var_count: usize) -> Self {
        Self {
            marks: vec![Mark::Unseen; var_count],
            marked: Vec::new(),
            clause: Vec::new(),
            unresolved: 0,
            has_level: Vec::new(),
        }
    }

    pub(super) fn analyze(
        &mut self,
        trail: &Trail<'_>,
        conflict: Conflict,
        activity: &mut Activity,
    ) -> Learned<'_> {
        let asserted = self.resolve(trail, conflict, activity);
        let level_of = |literal: &Literal| trail.assigned(literal.var()).level;
        self.has_level.clear();
        self.has_level.resize(trail.level() as usize, false);
        self.clause.iter().for_each(|literal| self.has_level[level_of(literal) as usize] = true);
        let glue = self.has_level.iter().filter(|&&has| has).count() as u32;

        let mut clause = std::mem::take(&mut self.clause);
        clause.retain(|literal| !self.is_implied(trail, literal.var(), 0));
        self.marked.drain(..).for_each(|var| self.marks[var as usize] = Mark::Unseen);

        let highest = (0..clause.len()).max_by_key(|&at| level_of(&clause[at]));
        let level = highest.map_or(0, |at| {
            clause.swap(0, at);
            level_of(&clause[0])
        });
        clause.insert(0, asserted);
        self.clause = clause;
        Learned { literals: &self.clause, level, glue }
    }

    /// Leaves the literals of lower levels in `clause`, and returns the one of this level.
    fn resolve(
        &mut self,
        trail: &Trail<'_>,
        conflict: Conflict,
        activity: &mut Activity,
    ) -> Literal {
        self.clause.clear();
        self.unresolved = 0;
        match conflict {
            Conflict::Empty(group) => {
                trail.cover.members(group).iter().for_each(|&var| self.note(trail, var, activity))
            }
            Conflict::Clause(clause) => trail
                .clauses
                .get(clause)
                .iter()
                .for_each(|literal| self.note(trail, literal.var(), activity)),
        }
        let mut position = trail.literals.len();
        loop {
            position -= 1;
            let literal = trail.literals[position];
            if self.marks[literal.var() as usize] == Mark::Seen {
                self.unresolved -= 1;
                if self.unresolved == 0 {
                    return !literal;
                }
                all_antecedents(trail, literal.var(), |var| {
                    self.note(trail, var, activity);
                    true
                });
            }
        }
    }

    #[inline]
    fn note(&mut self, trail: &Trail<'_>, var: Var, activity: &mut Activity) {
        let origin = trail.origin(var);
        let level = trail.assigned(origin).level;
        if level > 0 && self.marks[origin as usize] == Mark::Unseen {
            self.mark(origin, Mark::Seen);
            activity.bump(trail.cover.placement(origin).groups[0]);
            if level == trail.level() {
                self.unresolved += 1;
            } else {
                self.clause.push(Literal::new(origin, !trail.is_placed(origin)));
            }
        }
    }

    /// Whether the other literals of the clause force `var`, so that it can be left out.
    fn is_implied(&mut self, trail: &Trail<'_>, var: Var, depth: usize) -> bool {
        trail.assigned(var).reason != Reason::None
            && depth < Self::MAX_MINIMISE_DEPTH
            && all_antecedents(trail, var, |antecedent| {
                let origin = trail.origin(antecedent);
                let level = trail.assigned(origin).level as usize;
                if level > 0 && self.marks[origin as usize] == Mark::Unseen {
                    let is_implied =
                        self.has_level[level] && self.is_implied(trail, origin, depth + 1);
                    self.mark(origin, if is_implied { Mark::Seen } else { Mark::Needed });
                }
                self.marks[origin as usize] != Mark::Needed
            })
    }

    fn mark(&mut self, var: Var, mark: Mark) {
        self.marks[var as usize] = mark;
        self.marked.push(var);
    }
}

/// Whether `test` holds for each of the variables that together forced `var`.
#[inline]
fn all_antecedents(trail: &Trail<'_>, var: Var, mut test: impl FnMut(Var) -> bool) -> bool {
    match trail.assigned(var).reason {
        Reason::None => true,
        Reason::LastOf(group) => {
            trail.cover.members(group).iter().all(|&mate| mate == var || test(mate))
        }
        Reason::Clause(clause) => {
            trail.clauses.get(clause).iter().all(|other| other.var() == var || test(other.var()))
        }
    }
}
