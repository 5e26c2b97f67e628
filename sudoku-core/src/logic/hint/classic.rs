//! A hint on an ordinary 9×9.
//!
//! The scale takes the first step of its easiest stage, even if it leads nowhere. Where a hint has
//! several patterns or chains to choose from, it looks ahead for one that leads to a placement.

use std::sync::Arc;

use super::needed::needed_steps;
use super::patterns::players_patterns;
use crate::logic::chains::{AlternatingChains, Wanted};
use crate::logic::classic::changes::Changes;
use crate::logic::classic::templates::outside_templates;
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::geometry::{ALL_NINE, Candidate};
use crate::logic::rater::{Classic, Rater};
use crate::logic::rating::Rating;
use crate::logic::scale::{Finder, SCALE};
use crate::model::{Candidates, PuzzleView, Topology};
use crate::support::{Budget, Limit};

/// The stages up to the XYZ-wing come before the players' patterns.
const BASIC: Rating = Rating::from_tenths(44);
/// Those up to the aligned pair come before any chain.
const BEFORE_CHAINS: Rating = Rating::from_tenths(62);
/// How many links more than the shortest chain has are worth it, if they lead to a placement.
const EXTRA_LINKS: usize = 2;

/// The steps that the next placement needs. The puzzle must have a solution, and just one if
/// `is_unique`.
pub(crate) fn classic_hint(
    puzzle: Classic<'_>,
    is_unique: bool,
    budget: Budget,
) -> Result<Vec<Deduction>, Limit> {
    let mut rater = Rater::default();
    rater.load(puzzle, is_unique, budget);
    let puzzle = puzzle.view();
    let mut path = Path { puzzle, topology: puzzle.topology(), rater, steps: Vec::new() };
    while !path.steps.last().is_some_and(Deduction::is_placement) && path.advance()? {}
    Ok(needed_steps(&path.topology, &path.steps))
}

/// The steps so far, and the board that they have left.
struct Path<'a> {
    puzzle: PuzzleView<'a>,
    topology: Arc<Topology>,
    rater: Rater,
    steps: Vec<Deduction>,
}

impl Path<'_> {
    /// Takes some steps of the easiest kind that has any. False if none has.
    fn advance(&mut self) -> Result<bool, Limit> {
        Ok(self.follow_scale(BASIC)?
            || self.take_pattern()
            || self.follow_scale(BEFORE_CHAINS)?
            || self.take_chain()
            || self.follow_scale(Rating::MAX)?)
    }

    fn follow_scale(&mut self, ceiling: Rating) -> Result<bool, Limit> {
        let step = self.rater.step_up_to(ceiling, Wanted::Best)?;
        Ok(step.map(|step| self.steps.push(step)).is_some())
    }

    fn take_pattern(&mut self) -> bool {
        let marks = self.rater.marks();
        let board = Candidates::new(PuzzleView { marks: Some(&marks), ..self.puzzle });
        let removable = outside_templates(self.rater.board(), ALL_NINE);
        let settled = removable.iter().fold(u64::MAX, |all, one| all & !(1 << one.digit()));
        let patterns = players_patterns(&board, settled);
        let steps = self.shortest_finish(&patterns).unwrap_or(patterns);
        self.take(steps)
    }

    fn take_chain(&mut self) -> bool {
        let mut by_length = AlternatingChains::new(self.rater.board()).skip_while(Vec::is_empty);
        let shortest = by_length.next().unwrap_or_default();
        let finish = (self.shortest_finish(&shortest)).or_else(|| {
            by_length.take(EXTRA_LINKS).find_map(|chains| self.shortest_finish(&chains))
        });
        self.take(finish.unwrap_or(shortest))
    }

    /// Takes those of `steps` that still have an effect. False if there are none.
    fn take(&mut self, steps: Vec<Deduction>) -> bool {
        let before = self.steps.len();
        for mut step in steps {
            let left = self.rater.board().candidates();
            step.struck.retain(|&(cell, digit)| left.contains(Candidate::new(cell, digit)));
            if step.is_placement() || !step.struck.is_empty() {
                self.rater.apply(&step);
                self.steps.push(step);
            }
        }
        self.steps.len() > before
    }

    /// Of the ways that start with one of `choices` and reach a placement by basic steps, the one
    /// that gives the hint the fewest lines.
    fn shortest_finish(&self, choices: &[Deduction]) -> Option<Vec<Deduction>> {
        let lines = |step: &Deduction| match &step.pattern {
            Pattern::Alternating(links) if step.technique.is_alternating_chain() => 1 + links.len(),
            _ => 1,
        };
        choices.iter().filter_map(|first| self.finish(first)).min_by_key(|finish| {
            let hint = needed_steps(&self.topology, self.steps.iter().chain(finish));
            hint.iter().map(lines).sum::<usize>()
        })
    }

    fn finish(&self, first: &Deduction) -> Option<Vec<Deduction>> {
        let (mut board, mut changes) = (self.rater.board().clone(), Changes::default());
        let mut rest: Vec<Deduction> = Vec::new();
        while !rest.last().is_some_and(Deduction::is_placement) {
            for &(cell, digit) in &rest.last().unwrap_or(first).struck {
                board.strike(Candidate::new(cell, digit));
            }
            changes.add(board.take_changes());
            let mut stages = SCALE.iter().take_while(|stage| stage.least <= BASIC);
            rest.push(stages.find_map(|stage| match stage.finder {
                Finder::Pattern(find) => find(&board, changes),
                _ => None,
            })?);
        }
        rest.insert(0, first.clone());
        Some(rest)
    }
}
