//! The breadth-first search for simple chains, in the scale's order.

use super::reach::{Network, Pass};
use crate::logic::chain::{Link, Reason, Statement};
use crate::logic::classic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::geometry::{Candidate, CandidateSet, GROUPS, Group, is_single};

#[derive(Clone, Copy)]
struct Visit {
    statement: Statement,
    parent: u16,
    /// The number of statements from the start to here, with both.
    length: u16,
}

/// Searches in which each statement is expanded once.
pub(super) struct Walk<'a> {
    board: &'a Board,
    network: &'a Network,
    /// For each group, the members that are nodes. An off without a strong link leads nowhere.
    masks: [u16; GROUPS],
    visits: Vec<Visit>,
    /// For each node, whether it has been visited off and on.
    seen: Vec<[bool; 2]>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(board: &'a Board, network: &'a Network) -> Self {
        Self { board, network, masks: [0; GROUPS], visits: Vec::new(), seen: Vec::new() }
    }

    fn start_at(&mut self, statement: Statement) {
        // Most walks are never started, so the masks wait for the first start.
        if self.seen.is_empty() {
            for &(group, bit) in self.network.nodes[1..].iter().flat_map(|node| node.slots()) {
                self.masks[group.index()] |= bit;
            }
        }
        self.seen.clear();
        self.seen.resize(self.network.nodes.len(), [false; 2]);
        self.seen[self.network.number(statement.candidate)][usize::from(statement.is_on)] = true;
        self.visits.clear();
        self.visits.reserve(2 * self.seen.len());
        self.visits.push(Visit { statement, parent: 0, length: 1 });
    }

    /// The shortest path from a statement to its opposite, or nothing if there is none.
    pub(super) fn chain(&mut self, start: Statement) -> Vec<Statement> {
        self.start_at(start);
        let last_steps = match start.is_on {
            true => self.weak_links(start.candidate).collect(),
            false => self.partners(start.candidate),
        };
        let mut next = 0;
        while let Some(&Visit { statement, .. }) = self.visits.get(next) {
            if last_steps.contains(statement.candidate) & (statement.is_on == start.is_on) {
                return self.statements_to(next, &[start.opposite()]);
            }
            self.expand(next);
            next += 1;
        }
        Vec::new()
    }

    /// Offers each return to a candidate that is on, of at most `longest` statements.
    pub(super) fn cycles(
        &mut self,
        start: Candidate,
        longest: u32,
        mut offer: impl FnMut(Vec<Statement>),
    ) {
        let partners = self.partners(start);
        let closers =
            partners.iter().fold(CandidateSet::EMPTY, |all, partner| all | *partner.rivals());
        self.start_at(Statement::on(start));
        let mut next = 0;
        while let Some(&Visit { statement, length, .. }) = self.visits.get(next) {
            if statement.is_on & (length > 1) & closers.contains(statement.candidate) {
                // A partner of the start is always visited straight from it.
                let on_path = self.first_step_to(next).candidate;
                for closer in self.weak_links(statement.candidate) {
                    if partners.contains(closer) & (closer != on_path) {
                        offer(
                            self.statements_to(
                                next,
                                &[Statement::off(closer), Statement::on(start)],
                            ),
                        );
                    }
                }
            }
            if u32::from(length) + 1 < longest {
                self.expand(next);
            }
            next += 1;
        }
    }

    #[inline]
    fn weak_links(&self, candidate: Candidate) -> impl Iterator<Item = Candidate> + use<> {
        candidate.rivals_among(&self.masks, self.network.pass != Pass::X)
    }

    fn strong_links(&self, candidate: Candidate) -> impl Iterator<Item = (Group, Candidate)> {
        self.network.pass.strong_slots(candidate).iter().filter_map(|&(group, bit)| {
            let others = self.board.mask(group) & !bit;
            is_single(others).then(|| (group, group.first(others)))
        })
    }

    fn partners(&self, candidate: Candidate) -> CandidateSet {
        self.strong_links(candidate).map(|(_, partner)| partner).collect()
    }

    #[inline]
    fn expand(&mut self, index: usize) {
        let Visit { statement, length, .. } = self.visits[index];
        let next = |statement| Visit { statement, parent: index as u16, length: length + 1 };
        if statement.is_on {
            self.weak_links(statement.candidate)
                .for_each(|rival| self.visit_if(true, next(Statement::off(rival))));
        } else {
            for &(group, bit) in self.network.pass.strong_slots(statement.candidate) {
                let others = self.board.mask(group) & !bit;
                self.visit_if(is_single(others), next(Statement::on(group.first(others))));
            }
        }
    }

    /// Taking a visit back costs less than a branch that cannot be predicted.
    #[inline(always)]
    fn visit_if(&mut self, is_linked: bool, visit: Visit) {
        let node = self.network.number(visit.statement.candidate);
        let (seen, before) =
            (&mut self.seen[node][usize::from(visit.statement.is_on)], self.visits.len());
        let is_new = is_linked & !*seen;
        *seen |= is_linked;
        self.visits.push(visit);
        self.visits.truncate(before + usize::from(is_new));
    }

    fn first_step_to(&self, mut index: usize) -> Statement {
        while self.visits[index].parent != 0 {
            index = self.visits[index].parent.into();
        }
        self.visits[index].statement
    }

    /// The statements from the start to a visit, and then `more`.
    fn statements_to(&self, end: usize, more: &[Statement]) -> Vec<Statement> {
        let parent = |&index: &usize| (index > 0).then(|| usize::from(self.visits[index].parent));
        let mut statements = Vec::with_capacity(usize::from(self.visits[end].length) + more.len());
        statements.extend(
            std::iter::successors(Some(end), parent).map(|index| self.visits[index].statement),
        );
        statements.reverse();
        statements.extend(more);
        statements
    }

    /// Statements that each follow from the one before, with the reasons.
    pub(super) fn branch(&self, statements: &[Statement]) -> Vec<Link<Deduction>> {
        let link = |(index, &statement): (usize, &Statement)| {
            let reason = match index.checked_sub(1).map(|before| statements[before].candidate) {
                None => Reason::Assumed,
                Some(before) if !statement.is_on => Reason::ExcludedBy(before),
                Some(before) => {
                    let strong = self
                        .strong_links(before)
                        .find(|&(_, partner)| partner == statement.candidate);
                    strong.map_or(Reason::Assumed, |(group, _)| Reason::LastIn(group))
                }
            };
            Link { statement, reason }
        };
        statements.iter().enumerate().map(link).collect()
    }
}
