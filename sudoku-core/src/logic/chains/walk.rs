//! The breadth-first search for simple chains, in the scale's order.

use super::reach::{Network, Pass};
use crate::logic::chain::{Link, Reason, Statement};
use crate::logic::classic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::geometry::{Candidate, CandidateSet, Group, is_single};

pub(super) type Path = Vec<Link<Deduction>>;

#[derive(Clone, Copy)]
struct Visit {
    statement: Statement,
    parent: u16,
    /// The number of statements from the start to here, with both.
    length: u16,
}

/// A search in which each statement is expanded once.
pub(super) struct Walk<'a> {
    board: &'a Board,
    network: &'a Network,
    visits: Vec<Visit>,
    /// The offs and the ons that have been visited.
    seen: [CandidateSet; 2],
}

impl<'a> Walk<'a> {
    pub(super) fn new(board: &'a Board, network: &'a Network, start: Statement) -> Self {
        let mut walk = Self {
            board,
            network,
            visits: Vec::with_capacity(128),
            seen: [CandidateSet::EMPTY; 2],
        };
        walk.visit(Visit { statement: start, parent: 0, length: 1 });
        walk
    }

    /// The shortest path from the start to its opposite, or nothing if there is none.
    pub(super) fn chain(mut self) -> Path {
        let (goal, mut next) = (self.visits[0].statement.opposite(), 0);
        while !self.seen[usize::from(goal.is_on)].contains(goal.candidate)
            && next < self.visits.len()
        {
            self.expand(next);
            next += 1;
        }
        let end = self.visits.iter().rposition(|visit| visit.statement == goal);
        end.map(|end| self.path(self.statements_to(end))).unwrap_or_default()
    }

    /// Offers each return to the start, which is on, of at most `longest` statements.
    pub(super) fn cycles(mut self, longest: u32, mut offer: impl FnMut(&Self, &[Statement])) {
        let start = self.visits[0].statement;
        let partners: CandidateSet =
            self.strong_links(start.candidate).map(|(_, partner)| partner).collect();
        let closers = self
            .strong_links(start.candidate)
            .fold(CandidateSet::EMPTY, |all, (_, partner)| all | *partner.rivals());
        let mut next = 0;
        while let Some(&Visit { statement, length, .. }) = self.visits.get(next)
            && u32::from(length) < longest
        {
            if statement.is_on && length > 1 && closers.contains(statement.candidate) {
                for closer in
                    self.weak_links(statement.candidate).filter(|&rival| partners.contains(rival))
                {
                    // A partner of the start is always visited straight from it.
                    if self.first_step_to(next) != Statement::off(closer) {
                        let mut cycle = self.statements_to(next);
                        cycle.extend([Statement::off(closer), start]);
                        offer(&self, &cycle);
                    }
                }
            }
            if u32::from(length) + 1 < longest {
                self.expand(next);
            }
            next += 1;
        }
    }

    fn weak_links(&self, candidate: Candidate) -> impl Iterator<Item = Candidate> + use<> {
        self.board.rivals(candidate, self.network.pass != Pass::X)
    }

    fn strong_links(
        &self,
        candidate: Candidate,
    ) -> impl Iterator<Item = (Group, Candidate)> + use<'a> {
        let board = self.board;
        self.network.pass.strong_slots(candidate).iter().filter_map(|&(group, bit)| {
            let others = board.mask(group) & !bit;
            is_single(others).then(|| (group, group.first(others)))
        })
    }

    fn expand(&mut self, index: usize) {
        let Visit { statement, length, .. } = self.visits[index];
        let next = |statement| Visit { statement, parent: index as u16, length: length + 1 };
        if !statement.is_on {
            return self
                .strong_links(statement.candidate)
                .for_each(|(_, partner)| self.visit(next(Statement::on(partner))));
        }
        for rival in self.weak_links(statement.candidate) {
            // An off without a strong link leads nowhere, unless it is the goal.
            if self.network.number(rival) != 0 || rival == self.visits[0].statement.candidate {
                self.visit(next(Statement::off(rival)));
            }
        }
    }

    #[inline]
    fn visit(&mut self, visit: Visit) {
        let seen = &mut self.seen[usize::from(visit.statement.is_on)];
        if !seen.contains(visit.statement.candidate) {
            seen.insert(visit.statement.candidate);
            self.visits.push(visit);
        }
    }

    fn first_step_to(&self, mut index: usize) -> Statement {
        while self.visits[index].parent != 0 {
            index = self.visits[index].parent.into();
        }
        self.visits[index].statement
    }

    fn statements_to(&self, end: usize) -> Vec<Statement> {
        let parent = |&index: &usize| (index > 0).then(|| usize::from(self.visits[index].parent));
        let mut statements = Vec::with_capacity(usize::from(self.visits[end].length) + 2);
        statements.extend(
            std::iter::successors(Some(end), parent).map(|index| self.visits[index].statement),
        );
        statements.reverse();
        statements
    }

    /// Statements that each follow from the one before, with the reasons.
    pub(super) fn path(&self, statements: impl AsRef<[Statement]>) -> Path {
        let statements = statements.as_ref();
        let links = statements.windows(2).map(|pair| {
            let (before, statement) = (pair[0].candidate, pair[1]);
            let strong =
                self.strong_links(before).find(|&(_, partner)| statement == Statement::on(partner));
            Link {
                statement,
                reason: strong
                    .map_or(Reason::ExcludedBy(before), |(group, _)| Reason::LastIn(group)),
            }
        });
        [Link { statement: statements[0], reason: Reason::Assumed }]
            .into_iter()
            .chain(links)
            .collect()
    }
}
