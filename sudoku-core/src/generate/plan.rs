//! One attempt at a puzzle: fill a grid, carve clues out of it, and bring it to the request.

use itertools::Itertools;

use super::adjust::{Grader, difficulty_of};
use super::cages::add_cages;
use super::descent::descend;
use super::draft::{Draft, Generated};
use super::impossible::{check, impossible};
use super::probe::Probe;
use super::request::Request;
use super::source::{Revision, Source};
use super::symmetry::{Orbit, Symmetry};
use super::thin::thin;
use super::walk::{Walk, climbs};
use super::{classic, kinds, prove};
use crate::logic::Rating;
use crate::model::{PuzzleView, Shape};
use crate::search::grade::Difficulty;
use crate::support::{Error, Limit, Random};

/// A request that has been checked, and what its puzzles are made from.
#[derive(Debug)]
pub(super) struct Plan {
    request: Request,
    source: Source,
    /// The groups of cells that may be clues or blanks.
    orbits: Vec<Orbit>,
}

impl Plan {
    pub(super) fn new(request: Request, probe: &Probe) -> Result<Self, Error> {
        let request = checked(request, false)?;
        let source = Source::empty(&request, probe)?;
        let orbits = match request.pattern {
            Some(_) => Vec::new(),
            None => request.symmetry.orbits(request.shape),
        };
        Ok(Self { request, source, orbits })
    }

    pub(super) fn revising(
        request: Request,
        revision: Revision,
        given: PuzzleView<'_>,
        probe: &Probe,
    ) -> Result<Self, Error> {
        let request = Request { shape: given.shape(), variant: given.variant.cloned(), ..request };
        let request = checked(request, given.marks_restrict_candidates())?;
        let (source, orbits) = Source::given(revision, given, &request, probe)?;
        let plan = Self { request, source, orbits };
        plan.check_reach(revision, given, probe)?;
        Ok(plan)
    }

    /// Refuses a revision that could only move away from the request.
    fn check_reach(
        &self,
        revision: Revision,
        given: PuzzleView<'_>,
        probe: &Probe,
    ) -> Result<(), Error> {
        let (request, clues) = (&self.request, given.grid.clues());
        let grader = &mut Grader::default();
        let grades = request.difficulty.map(|wanted| (difficulty_of(given), wanted));
        match (revision, grades) {
            (Revision::Complete, _) if clues > request.most_clues() => {
                impossible(format!("it has {clues} clues already"))
            }
            (Revision::Reduce, _) if clues < request.fewest_clues() => {
                impossible(format!("it has only {clues} clues"))
            }
            (Revision::Complete, Some((own, wanted))) if own < wanted => {
                impossible(format!("it is {own} already, and more clues make it no harder"))
            }
            (Revision::Reduce, Some((own, wanted))) if own > wanted => {
                impossible(format!("it is {own} already, and fewer clues make it no easier"))
            }
            (Revision::Complete, Some(_)) if request.ratings().is_none() => Ok(()),
            (_, None) if clues <= request.most_clues() && request.ratings().is_none() => Ok(()),
            _ => {
                // If one attempt leaves the puzzle as it is, then every attempt does.
                for mut draft in self.drafts(&mut [Random::new(&[])], probe)? {
                    if draft.board.puzzle.view() == given.grid
                        && !grader.adjust(&mut draft, request, probe)?
                    {
                        return impossible("it is not what was asked for, and no clue can change");
                    }
                }
                Ok(())
            }
        }
    }

    pub(super) fn request(&self) -> &Request {
        &self.request
    }

    /// Whether one puzzle may take long enough that it should be written at once.
    pub(super) fn is_slow(&self) -> bool {
        let request = &self.request;
        let has_few_clues = request.most_clues() <= request.shape.cell_count() * 2 / 7;
        request.shape.size() > 9
            || request.pattern.is_some()
            || request.lays_clues()
            || has_few_clues
            || request.ratings().is_some()
    }

    /// Whether the 9×9 engine carves, many drafts at once. It goes to the very end, far past any
    /// trivial puzzle, and the clues that are then put back may be spare.
    pub(super) fn uses_lanes(&self) -> bool {
        let request = &self.request;
        let may_overshoot = match request.difficulty {
            None => true,
            Some(difficulty) => difficulty > Difficulty::Trivial && self.source.is_empty(),
        };
        request.shape == Shape::CLASSIC
            && request.is_ordinary()
            && request.pattern.is_none()
            && !request.uses_dlx
            && !self.source.has_marks()
            && may_overshoot
    }

    /// A draft with one solution for each stream. Without lanes there is only one stream, and it
    /// may yield nothing.
    pub(super) fn drafts(
        &self,
        randoms: &mut [Random],
        probe: &Probe,
    ) -> Result<Vec<Draft>, Limit> {
        if !self.uses_lanes() {
            return Ok(Vec::from_iter(self.draft(&mut randoms[0], probe)?));
        }
        let mut drafts = (self.source.classic_boards(randoms, probe)?.into_iter().zip(randoms))
            .map(|(board, random)| Draft::new(board, &self.orbits, random))
            .collect_vec();
        classic::carve(&mut drafts, self.carving_floor());
        // A slow request may walk on from a draft, and needs it as it was carved.
        if self.request.difficulty == Some(Difficulty::Easy) && !self.is_slow() {
            classic::ease_to_singles(&mut drafts);
        }
        Ok(drafts)
    }

    fn draft(&self, random: &mut Random, probe: &Probe) -> Result<Option<Draft>, Limit> {
        let request = &self.request;
        let Some(mut board) = self.source.board(request, random, probe)? else { return Ok(None) };
        // Below `expert`, clues are given until the rules finish, which proves the solution unique.
        let rules = request.difficulty.and_then(Difficulty::rules);
        let has_new_clues = match request.kinds[..] {
            [] => true,
            _ if request.is_killer() => add_cages(&mut board, rules, random, probe)?,
            _ => {
                let variant = board.variant.get_or_insert_default();
                variant.clues = request.fixed_clues().to_vec();
                kinds::lay(&request.kinds, variant, (request.shape, &board.solution.cells), random)
            }
        };
        if !has_new_clues {
            return Ok(None);
        }
        if let Some(pattern) = &request.pattern {
            let blanks = (0..request.shape.cell_count()).filter(|&cell| !pattern.has(cell));
            blanks.for_each(|cell| board.puzzle.cells[cell] = 0);
            let unique = descend(board, random, probe)?;
            return Ok(unique.map(|board| Draft::new(board, &self.orbits, random)));
        }
        let mut draft = Draft::new(board, &self.orbits, random);
        if request.is_killer() {
            draft.strip(self.carving_floor());
            return Ok(Some(draft));
        }
        prove::carve(&mut draft, request, self.carving_floor(), self.is_revision(), probe)?;
        // The easier grades gain by every clue, and further givens would make all of them spare.
        let is_hard = request.difficulty.is_none_or(|own| own >= Difficulty::Hard);
        if request.lays_clues() && is_hard && self.carving_floor() == 0 {
            let is_minimal = thin(&mut draft.board, request, random, probe)?;
            if !is_minimal && request.difficulty.is_none() && request.shape.size() <= 9 {
                return Ok(None);
            }
        }
        Ok(Some(draft))
    }

    fn is_revision(&self) -> bool {
        !self.source.is_empty()
    }

    /// With a difficulty, carving goes to the end, and clues are put back afterwards.
    fn carving_floor(&self) -> usize {
        match self.request.difficulty {
            None | Some(Difficulty::Trivial) => self.request.fewest_clues(),
            Some(_) => 0,
        }
    }

    /// The puzzle that a draft leads to, if any.
    pub(super) fn finish(
        &self,
        mut draft: Draft,
        attempt: u64,
        random: &mut Random,
        probe: &Probe,
        grader: &mut Grader,
    ) -> Result<Option<Generated>, Limit> {
        let request = &self.request;
        let start = self.walks_from(&draft, attempt).then(|| draft.board.clone());
        if grader.adjust(&mut draft, request, probe)? {
            return Ok(Some(draft.board));
        }
        let Some(start) = start else { return Ok(None) };
        let Some(start) = self.thin_symmetric(start, random, probe)? else { return Ok(None) };
        Walk::new(request, probe, random).run(start, &self.orbits, grader)
    }

    /// A walk costs as much as thousands of attempts, so it starts only after many have failed.
    fn walks_from(&self, draft: &Draft, attempt: u64) -> bool {
        let failures_first = if self.uses_lanes() { 2048 } else { 32 };
        let is_stuck = attempt >= failures_first
            && (draft.clues > self.request.most_clues() || climbs(&self.request));
        !self.is_revision() && (is_stuck || self.request.pattern.is_some())
    }

    /// A walk cannot move a clue without breaking a symmetry. So a symmetric puzzle first loses
    /// the orbits that are too many, and then gets values that make it unique again.
    fn thin_symmetric(
        &self,
        board: Generated,
        random: &mut Random,
        probe: &Probe,
    ) -> Result<Option<Generated>, Limit> {
        if self.request.symmetry == Symmetry::None {
            return Ok(Some(board));
        }
        let mut draft = Draft::new(board, &self.orbits, random);
        while draft.clues > self.request.most_clues() {
            if draft.remove_next(self.request.fewest_clues()).is_none() {
                return Ok(None);
            }
        }
        descend(draft.board, random, probe)
    }
}

fn checked(mut request: Request, has_marks: bool) -> Result<Request, Error> {
    // Only trivial puzzles have the lowest rating, and carving for any other grade passes them by.
    if request.ratings().is_some_and(|ratings| *ratings.end() < Rating::from_tenths(12)) {
        request.difficulty.get_or_insert(Difficulty::Trivial);
    }
    check(&request, has_marks)?;
    Ok(request)
}
