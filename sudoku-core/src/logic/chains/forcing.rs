//! Forcing chains: an assumption that contradicts itself, or a statement that follows from each
//! of several assumptions of which one is true.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use super::closure::{Closures, Provable};
use super::inner::InnerChain;
use super::memo::Memo;
use super::propagation::{Links, Propagation};
use super::selection::{Found, Kind, Proof, Rank, Selection, Wanted, removals_of};
use super::simple::simple_chains;
use super::stage::Forcing;
use super::trail::{Statements, Trail, inner_complexity};
use crate::logic::chain::{Chain, Form, Statement};
use crate::logic::classic::board::Board;
use crate::logic::classic::templates::outside_templates;
use crate::logic::geometry::{CANDIDATES, Candidate, CandidateSet, Group, Slot, count, is_single};
use crate::support::{Deadline, Limit};

/// What the searches on one board keep from step to step.
#[derive(Default)]
pub(in crate::logic) struct Workspace {
    closures: Closures,
    /// Only their memory is used again.
    trails: Vec<Trail>,
    /// For inner chains.
    inner: Option<Box<Self>>,
    /// For each stage of inner chains, those of the boards that it has searched.
    memos: HashMap<Option<Forcing>, Memo<Vec<Arc<InnerChain>>>>,
}

impl Workspace {
    /// Gets ready for a board that is no later state of the last one.
    pub(in crate::logic) fn clear(&mut self) {
        self.closures.clear();
    }
}

/// The best Nishio chain on one of the `digits`.
pub(in crate::logic) fn nishio(
    board: &Board,
    digits: u16,
    workspace: &mut Workspace,
    deadline: Deadline,
) -> Result<Vec<Found>, Limit> {
    let failing = outside_templates(board, digits);
    let mut search = Search::new(board, Forcing::Nishio, Wanted::Best, workspace, deadline);
    for candidate in board.candidates().iter() {
        if failing.contains(candidate) {
            search.try_contradiction(Statement::on(candidate))?;
        }
        // If it is off, its partner is on.
        let has_failing_partner = |&(group, bit): &Slot| {
            let others = board.mask(group) & !bit;
            is_single(others) && failing.contains(group.first(others))
        };
        if candidate.slots()[1..].iter().any(has_failing_partner) {
            search.try_contradiction(Statement::off(candidate))?;
        }
    }
    Ok(search.finish())
}

/// The chains of `Multiple` or `Dynamic`.
pub(in crate::logic) fn forcing_chains(
    board: &Board,
    stage: Forcing,
    wanted: Wanted,
    workspace: &mut Workspace,
    deadline: Deadline,
) -> Result<Vec<Found>, Limit> {
    deadline.check()?;
    let (provable, fewest_digits) = match stage {
        Forcing::Dynamic(level) => (workspace.closures.provable(board, level, deadline)?, 2),
        _ => (Provable::without_striking(board), 3),
    };
    let mut search = Search::new(board, stage, wanted, workspace, deadline);
    let cells =
        (0..81).map(Group::of_cell).filter(|&cell| count(board.mask(cell)) >= fewest_digits);
    // The scale mixes the kinds, but breaks a tie by kind first. Contradictions go ahead, since
    // their trails spare much of the work on the others.
    if !provable.failing.is_empty() {
        let mut candidates = cells.clone().flat_map(|cell| board.members(cell));
        candidates.try_for_each(|candidate| search.try_contradictions(candidate, &provable))?;
    }
    for cell in cells {
        for candidate in board.members(cell) {
            if stage != Forcing::Multiple && count(board.mask(cell)) > 2 {
                search.try_double(candidate, &provable)?;
            }
            for &(group, bit) in &candidate.slots()[1..] {
                let is_first_place = board.mask(group) & (bit - 1) == 0;
                if is_first_place {
                    search.try_cases(group, &provable)?;
                }
            }
        }
        search.try_cases(cell, &provable)?;
    }
    Ok(search.finish())
}

/// A chain whose links are built only if it is chosen.
struct PendingChain {
    kind: Kind,
    form: Form,
    conclusion: Statement,
    /// Indices of trails.
    branches: Vec<usize>,
}

struct Search<'a> {
    board: &'a Board,
    stage: Forcing,
    deadline: Deadline,
    selection: Selection<PendingChain>,
    /// One propagation from an assumption serves every kind of chain.
    trails: &'a mut Vec<Trail>,
    trails_in_use: usize,
    /// For each candidate off and on, the index of its trail plus one, or 0.
    numbers: Vec<[u16; 2]>,
    inner: &'a mut Workspace,
}

impl<'a> Search<'a> {
    fn new(
        board: &'a Board,
        stage: Forcing,
        wanted: Wanted,
        workspace: &'a mut Workspace,
        deadline: Deadline,
    ) -> Self {
        Self {
            board,
            stage,
            deadline,
            selection: Selection::new(wanted),
            trails: &mut workspace.trails,
            trails_in_use: 0,
            numbers: vec![[0; 2]; CANDIDATES],
            inner: workspace.inner.get_or_insert_default(),
        }
    }

    /// What follows from a candidate being off also follows from each of its rivals being on.
    fn try_contradictions(
        &mut self,
        candidate: Candidate,
        provable: &Provable,
    ) -> Result<(), Limit> {
        if provable.failing.contains(candidate) {
            self.try_contradiction(Statement::on(candidate))?;
        }
        if ((*candidate.rivals() & *self.board.candidates()) - provable.failing).is_empty() {
            self.try_contradiction(Statement::off(candidate))?;
        }
        Ok(())
    }

    fn try_double(&mut self, candidate: Candidate, provable: &Provable) -> Result<(), Limit> {
        let removable = candidate.slots().iter().map(|&(group, _)| provable.removable_by(group));
        let removable = removable.fold(*self.board.candidates(), |all, one| all & one);
        let assumptions = [Statement::on(candidate), Statement::off(candidate)];
        self.try_common(assumptions.into_iter(), removable, Kind::Double, Form::Double(candidate))
    }

    fn try_cases(&mut self, group: Group, provable: &Provable) -> Result<(), Limit> {
        let kind = if group.house().is_some() { Kind::Unit } else { Kind::Cell };
        let assumptions = self.board.members(group).map(Statement::on);
        self.try_common(assumptions, provable.removable_by(group), kind, Form::Cases(group))
    }

    fn try_contradiction(&mut self, assumption: Statement) -> Result<(), Limit> {
        let index = self.trail_from(assumption, None)?;
        let trail = &self.trails[index];
        if let Some(ends) = trail.conflict {
            let form = Form::Contradiction(trail.entries[ends[0]].statement.candidate);
            let (kind, conclusion) = (Kind::Contradiction, assumption.opposite());
            if let Some(rank) =
                self.rank(ends.into_iter().map(|end| (trail, end)), kind, conclusion)
            {
                let pending = || PendingChain { kind, form, conclusion, branches: vec![index] };
                self.selection.offer(rank, || removals_of(conclusion, self.board), pending);
            }
        }
        Ok(())
    }

    /// The statements that follow from all the assumptions: ons first, in the first one's order.
    /// Only `removable` candidates can be off in all.
    #[inline]
    fn try_common(
        &mut self,
        assumptions: impl Iterator<Item = Statement>,
        removable: CandidateSet,
        kind: Kind,
        form: Form,
    ) -> Result<(), Limit> {
        if removable.is_empty() {
            return Ok(());
        }
        let assumptions = assumptions.collect_vec();
        let (mut branches, mut common) = (Vec::new(), [removable, *self.board.candidates()]);
        // The trails at hand go first, as they may leave nothing for the others to show.
        let is_ready = |&&assumption: &&Statement| {
            self.trail_of(assumption).is_some_and(|index| self.trails[index].is_whole)
        };
        let (ready, others): (Vec<Statement>, Vec<_>) = assumptions.iter().partition(is_ready);
        for (done, &assumption) in ready.iter().chain(&others).enumerate() {
            if done > 0 && done >= ready.len() && !self.stage.inner_stages().is_empty() {
                self.drop_unusable(&mut common, &branches, removable, kind);
                if common.iter().all(CandidateSet::is_empty) {
                    return Ok(());
                }
            }
            let index = self.trail_from(assumption, Some(common))?;
            common = [0, 1].map(|state| common[state] & self.trails[index].known[state]);
            if common.iter().all(CandidateSet::is_empty) {
                return Ok(());
            }
            branches.push(index);
        }
        let branches = assumptions.into_iter().filter_map(|own| self.trail_of(own)).collect_vec();
        for is_on in [true, false] {
            let in_first = |&candidate: &Candidate| self.trails[branches[0]].place_of(candidate);
            for candidate in common[usize::from(is_on)].iter().sorted_unstable_by_key(in_first) {
                let conclusion = Statement { candidate, is_on };
                let ends = branches
                    .iter()
                    .map(|&index| (&self.trails[index], self.trails[index].place_of(candidate)));
                if let Some(rank) = self.rank(ends, kind, conclusion) {
                    let pending =
                        || PendingChain { kind, form, conclusion, branches: branches.clone() };
                    self.selection.offer(rank, || removals_of(conclusion, self.board), pending);
                }
            }
        }
        Ok(())
    }

    /// Takes out the conclusions that these branches alone make too complex, and the ons that would
    /// strike more than is `removable`.
    fn drop_unusable(
        &self,
        common: &mut Statements,
        branches: &[usize],
        removable: CandidateSet,
        kind: Kind,
    ) {
        for (is_on, candidates) in [false, true].into_iter().zip(common) {
            let is_usable = |&candidate: &Candidate| {
                let conclusion = Statement { candidate, is_on };
                let is_possible = !is_on
                    || ((*candidate.rivals() & *self.board.candidates()) - removable).is_empty();
                let ends = branches
                    .iter()
                    .map(|&index| (&self.trails[index], self.trails[index].place_of(candidate)));
                is_possible
                    && self
                        .rank(ends, kind, conclusion)
                        .is_some_and(|rank| rank < self.selection.bar())
            };
            *candidates = candidates.iter().filter(is_usable).collect();
        }
    }

    /// The rank of the chain whose branches have these ends, unless it is too complex to be kept.
    fn rank<'t>(
        &self,
        ends: impl Iterator<Item = (&'t Trail, usize)> + Clone,
        kind: Kind,
        conclusion: Statement,
    ) -> Option<Rank> {
        let most = self.selection.bar_for(conclusion).complexity;
        if ends.clone().map(|(trail, end)| u32::from(trail.entries[end].depth)).sum::<u32>() > most
        {
            return None;
        }
        let size: u32 = ends.clone().map(|(trail, end)| trail.size(end)).sum();
        (size <= most).then(|| Rank::new(self.stage.base(), size + inner_complexity(ends), kind))
    }

    fn trail_of(&self, Statement { candidate, is_on }: Statement) -> Option<usize> {
        usize::from(self.numbers[candidate.index()][usize::from(is_on)]).checked_sub(1)
    }

    /// The index of a trail from an assumption, which goes on until it has the `wanted` statements,
    /// or else to its end.
    #[inline]
    fn trail_from(
        &mut self,
        assumption: Statement,
        wanted: Option<Statements>,
    ) -> Result<usize, Limit> {
        let suffices = |trail: &Trail| trail.is_whole || trail.has(wanted);
        if let Some(index) =
            self.trail_of(assumption).filter(|&index| suffices(&self.trails[index]))
        {
            return Ok(index);
        }
        self.propagate(assumption, wanted)?;
        let Statement { candidate, is_on } = assumption;
        self.numbers[candidate.index()][usize::from(is_on)] = self.trails_in_use as u16;
        Ok(self.trails_in_use - 1)
    }

    /// Fills the next trail. It is cut short once all that could follow is too complex to be kept.
    fn propagate(
        &mut self,
        assumption: Statement,
        wanted: Option<Statements>,
    ) -> Result<(), Limit> {
        self.trails_in_use += 1;
        self.trails.resize_with(self.trails.len().max(self.trails_in_use), Trail::default);
        let links = Links {
            are_dynamic: self.stage != Forcing::Multiple,
            are_in_cells: self.stage != Forcing::Nishio,
        };
        let propagation =
            &mut Propagation::new(self.board, &mut self.trails[self.trails_in_use - 1], links);
        propagation.assume(assumption);
        let most = self.selection.bar().complexity;
        if !matches!(self.stage, Forcing::Dynamic(1..)) {
            // Both sides of a contradiction are at least as deep as the off that brings it about.
            propagation.follow_links(if self.stage == Forcing::Nishio {
                most / 2
            } else {
                most - 2
            });
            return Ok(());
        }
        self.inner.clear();
        let stages = self.stage.inner_stages();
        while propagation.follow_links(u32::MAX)
            && (propagation.add_formations()
                || !stages.is_empty()
                    && !propagation.stop_if_it_has(wanted)
                    && add_inner_chains(propagation, stages, most, self.inner, self.deadline)?)
        {
        }
        Ok(())
    }

    fn finish(self) -> Vec<Found> {
        self.selection.finish(|PendingChain { kind, form, conclusion, branches }| {
            let branch = |index: usize| match &self.trails[index] {
                trail @ Trail { conflict: Some(ends), .. } if kind == Kind::Contradiction => {
                    trail.branch(ends)
                }
                trail => trail.branch(&[trail.place_of(conclusion.candidate)]),
            };
            let chain =
                Chain { form, branches: branches.into_iter().map(branch).collect(), complexity: 0 };
            let placed = conclusion.is_on.then_some(conclusion.candidate);
            Proof { technique: self.stage.technique(kind), placed, chain }
        })
    }
}

/// Adds the chains of the first of the `stages` that has any, and says whether to go on.
fn add_inner_chains(
    propagation: &mut Propagation<'_>,
    stages: &[Option<Forcing>],
    most: u32,
    workspace: &mut Workspace,
    deadline: Deadline,
) -> Result<bool, Limit> {
    for (index, &stage) in stages.iter().enumerate() {
        deadline.check()?;
        let (board, mut memo) =
            (&propagation.working, workspace.memos.remove(&stage).unwrap_or_default());
        let chains = memo.get(board, || {
            let found = match stage {
                None => simple_chains(board, Wanted::All),
                Some(stage) => forcing_chains(board, stage, Wanted::All, workspace, deadline)?,
            };
            Ok(found.into_iter().filter_map(InnerChain::new).map(Arc::new).collect())
        })?;
        let least = propagation.add_chains(chains);
        workspace.memos.insert(stage, memo);
        if let Some(least) = least {
            // After the last stage, whatever else follows rests on one of these chains.
            return Ok(index + 1 < stages.len() || least < most);
        }
    }
    Ok(false)
}
