//! All that can follow from each candidate, found in any order.
//!
//! The *closure* of a candidate is the board that is left when it is on and a level's rules have
//! done all they can. The scale's own propagation derives nothing beyond it. A closure stays true
//! as the board loses candidates, so it is kept from step to step and only brought up to date.

use super::reach::{Network, Reach, with_reach};
use crate::logic::classic::board::Board;
use crate::logic::classic::formations::{self, Formation};
use crate::logic::geometry::{Candidate, CandidateSet, GROUPS, Group, count, is_single};
use crate::support::{Deadline, Limit};

/// What a kind of forcing chain may be able to prove on a board.
pub(super) struct Provable {
    candidates: CandidateSet,
    /// The candidates that may lead to a contradiction.
    pub(super) failing: CandidateSet,
    /// For each group, the candidates that some member does not exclude.
    survivors: Vec<CandidateSet>,
}

impl Provable {
    fn new(board: &Board) -> Self {
        let survivors = vec![CandidateSet::EMPTY; GROUPS];
        Self { candidates: *board.candidates(), failing: CandidateSet::EMPTY, survivors }
    }

    /// For chains whose links are all read from the board as it is.
    pub(super) fn without_striking(board: &Board) -> Self {
        let network = &Network::new(board);
        with_reach!(network, reach => {
            reach.complete();
            Self::of_reach(board, reach)
        })
    }

    fn of_reach<const WORDS: usize>(board: &Board, reach: &Reach<'_, WORDS>) -> Self {
        let mut provable = Self::new(board);
        for candidate in board.candidates().iter() {
            let ons = reach.if_on(candidate).iter().map(|node| reach.network.nodes[node]);
            let offs = ons.fold(*candidate.rivals(), |offs, on| offs | *on.rivals());
            provable.add(candidate, *board.candidates() - offs);
        }
        provable
    }

    #[inline]
    fn add(&mut self, candidate: Candidate, survivors: CandidateSet) {
        candidate.slots().iter().for_each(|(group, _)| self.survivors[group.index()] |= survivors);
    }

    /// The candidates that may be off whichever member of the group is on.
    #[inline]
    pub(super) fn removable_by(&self, group: Group) -> CandidateSet {
        self.candidates - self.survivors[group.index()]
    }

    fn removals(&self, board: &Board) -> CandidateSet {
        let open = Group::all().filter(|&group| count(board.mask(group)) > 1);
        open.fold(self.failing, |all, group| all | self.removable_by(group))
    }
}

/// The closures of one board's candidates, for each level of dynamic chains.
#[derive(Default)]
pub(super) struct Closures {
    assumed: Vec<Candidate>,
    /// A closure that has met a contradiction has no board.
    levels: [Vec<Option<Board>>; 6],
    /// Those of a closure's own board, for inner dynamic chains.
    inner: Option<Box<Self>>,
}

impl Closures {
    /// Gets ready for another board.
    pub(super) fn clear(&mut self) {
        self.assumed.clear();
        self.levels.iter_mut().for_each(Vec::clear);
    }

    /// What may be provable on `board`, which can only have lost candidates since the last call.
    pub(super) fn provable(
        &mut self,
        board: &Board,
        level: usize,
        deadline: Deadline,
    ) -> Result<Provable, Limit> {
        if self.assumed.is_empty() {
            let is_open = |candidate: &Candidate| !is_single(board.digits(candidate.cell()));
            self.assumed.extend(board.candidates().iter().filter(is_open));
        }
        let possible = board.possible();
        for own in 0..=level {
            self.update(board, possible, own, deadline)?;
        }
        let mut provable = Provable::new(board);
        for (&candidate, closure) in self.assumed.iter().zip(&self.levels[level]) {
            match closure {
                _ if !board.candidates().contains(candidate) => {}
                Some(closure) => provable.add(candidate, *closure.candidates()),
                None => provable.failing.insert(candidate),
            }
        }
        Ok(provable)
    }

    /// Each closure starts from that of the level below, or from the board.
    fn update(
        &mut self,
        board: &Board,
        possible: CandidateSet,
        level: usize,
        deadline: Deadline,
    ) -> Result<(), Limit> {
        let (lower, own) = self.levels.split_at_mut(level);
        let (lower, closures) = (lower.last(), &mut own[0]);
        let inner = self.inner.get_or_insert_default();
        for (index, &candidate) in self.assumed.iter().enumerate() {
            let below = lower.map_or(Some(board), |lower| lower[index].as_ref());
            let below = if board.candidates().contains(candidate) { below } else { None };
            let is_new = index == closures.len();
            if is_new {
                closures.push(below.cloned());
            }
            let (Some(closure), Some(below)) = (&mut closures[index], below) else {
                closures[index] = None;
                continue;
            };
            let allowed =
                if level == 0 { possible - *candidate.rivals() } else { *below.candidates() };
            let lost = *closure.candidates() - allowed;
            if (is_new || !lost.is_empty()) && !settle(closure, lost, level, inner, deadline)? {
                closures[index] = None;
            }
        }
        Ok(())
    }
}

/// Strikes candidates out, and then all that the rules of a level can. False at a contradiction.
fn settle(
    board: &mut Board,
    mut struck: CandidateSet,
    level: usize,
    inner: &mut Closures,
    deadline: Deadline,
) -> Result<bool, Limit> {
    inner.clear();
    loop {
        if !board.strike_with_singles(struck) {
            return Ok(false);
        }
        if level == 0 {
            return Ok(true);
        }
        struck = struck_by_formations(board);
        if struck.is_empty() && level > 1 {
            deadline.check()?;
            struck = struck_by_chains(board, level, inner, deadline)?;
        }
        if struck.is_empty() {
            return Ok(true);
        }
    }
}

pub(super) fn struck_by_formations(board: &mut Board) -> CandidateSet {
    let (changes, mut struck) = (board.take_changes(), CandidateSet::EMPTY);
    let collect = &mut |formation: Formation| {
        struck |= formation.removals(board);
        None::<()>
    };
    formations::locked(board, changes, collect);
    formations::hidden::<2, _>(board, changes, collect);
    formations::naked::<2, _>(board, changes, collect);
    formations::fish::<2, _>(board, changes, collect);
    struck
}

fn struck_by_chains(
    board: &Board,
    level: usize,
    inner: &mut Closures,
    deadline: Deadline,
) -> Result<CandidateSet, Limit> {
    if level >= 4 {
        let struck = inner.provable(board, 0, deadline)?.removals(board);
        let goes_deeper = struck.is_empty() && level == 5;
        return Ok(if goes_deeper {
            inner.provable(board, 2, deadline)?.removals(board)
        } else {
            struck
        });
    }
    let network = &Network::new(board);
    Ok(with_reach!(network, reach => {
        reach.complete();
        let struck = reach.refuted(board);
        let tries_cases = struck.is_empty() && level == 3;
        if tries_cases { Provable::of_reach(board, reach).removals(board) } else { struck }
    }))
}
