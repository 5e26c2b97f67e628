//! Solving as a person does: the easiest technique that makes progress, again and again.
//!
//! No technique guesses or assumes a unique solution, and whatever one finds stays findable,
//! by it or an easier one, as the board fills. So where the rules end up, and the hardest
//! technique that they need, do not depend on the order of the cells: equivalent puzzles agree.

#[path = "techniques/locked.rs"]
mod locked;
#[path = "techniques/singles.rs"]
mod singles;
#[path = "deduction.rs"]
mod step;
#[path = "techniques/subsets.rs"]
mod subsets;
mod technique;
#[path = "techniques/wings.rs"]
mod wings;

use std::ops::Range;

use self::step::{Cause, Elimination, Pattern};
pub use self::step::{Contradiction, Step};
pub use self::technique::{Rules, Technique};
use crate::model::{Candidates, GridView, PuzzleView};
use crate::support::Set;

/// When to stop short of all that the rules can do, and who hears of each step.
#[derive(Default)]
pub struct Watch<'a> {
    /// Stop after this many placements.
    pub max_placements: Option<usize>,
    /// Stop after this many passes over the board that make progress.
    pub max_passes: Option<usize>,
    /// Stop once this cell is filled.
    pub target: Option<usize>,
    /// Hears of every step.
    pub observer: Option<&'a mut dyn FnMut(Step<'_>)>,
}

/// Where the rules ended.
#[derive(Clone, Copy, Debug)]
pub struct Deduced<'a> {
    /// The board with every placement made, also after a contradiction.
    pub grid: GridView<'a>,
    /// The hardest technique that made progress.
    pub hardest: Option<Technique>,
    /// Why there is no solution, if the rules found that.
    pub contradiction: Option<Contradiction>,
}

/// Applies rules to one puzzle after another, reusing its memory.
#[derive(Default)]
pub struct Reasoner {
    small: Candidates<1>,
    medium: Candidates<2>,
    large: Candidates<16>,
}

impl Reasoner {
    /// Fills what `rules` force. `one-missing` alone goes on despite a clash.
    pub fn fill(&mut self, puzzle: PuzzleView<'_>, rules: Rules, watch: Watch<'_>) -> Deduced<'_> {
        match puzzle.shape().size() {
            ..=64 => deduce(self.small.load(puzzle), rules.hardest(), watch),
            65..=128 => deduce(self.medium.load(puzzle), rules.hardest(), watch),
            _ => deduce(self.large.load(puzzle), rules.hardest(), watch),
        }
    }
}

/// Applies every technique up to `limit` to a board.
pub(crate) fn deduce<'a, const WORDS: usize>(
    board: &'a mut Candidates<WORDS>,
    limit: Technique,
    watch: Watch<'_>,
) -> Deduced<'a> {
    let stops_at_clash = limit > Technique::OneMissing;
    let mut deducer =
        Deducer { board, watch, stops_at_clash, steps: 0, hardest: None, sightings: Vec::new() };
    let ending = deducer.run(limit);
    let Deducer { board, hardest, .. } = deducer;
    let cause = match ending {
        Err(Stop::Contradiction(cause)) => Some(cause),
        _ => (!stops_at_clash && board.has_clash()).then_some(Cause::Clash),
    };
    let contradiction = cause.map(|cause| Contradiction { shape: board.shape(), cause });
    Deduced { grid: board.grid(), hardest, contradiction }
}

enum Stop {
    Contradiction(Cause),
    AsAsked,
}

struct Deducer<'a, 'w, const WORDS: usize> {
    board: &'a mut Candidates<WORDS>,
    watch: Watch<'w>,
    stops_at_clash: bool,
    steps: usize,
    hardest: Option<Technique>,
    /// For each house, the digits with at least one place and with at least two.
    sightings: Vec<[Set<WORDS>; 2]>,
}

impl<const WORDS: usize> Deducer<'_, '_, WORDS> {
    fn run(&mut self, limit: Technique) -> Result<(), Stop> {
        if self.stops_at_clash && self.board.has_clash() {
            return Err(Stop::Contradiction(Cause::Clash));
        }
        // A clue takes at most one side of a box from a digit's places in a house, and no
        // technique applies until they are down to one side.
        let shorter_side = self.board.shape().box_height().min(self.board.shape().box_width());
        if self.watch.max_placements == Some(0) || self.board.clues() + 2 < shorter_side {
            return Ok(());
        }
        let (mut next, mut passes) = (0, 0);
        while let Some(&technique) =
            Technique::ALL.get(next).filter(|&&next| next <= limit && !self.board.is_full())
        {
            let steps_before = self.steps;
            self.apply(technique)?;
            (next, passes) =
                if self.steps == steps_before { (next + 1, passes) } else { (0, passes + 1) };
            if Some(passes) == self.watch.max_passes {
                return Err(Stop::AsAsked);
            }
        }
        Ok(())
    }

    fn apply(&mut self, technique: Technique) -> Result<(), Stop> {
        let size = self.board.shape().size();
        let (lines, boxes, houses) = (0..2 * size, 2 * size..3 * size, 0..3 * size);
        let whole_board = 0..1;
        type Finder<const WORDS: usize> = fn(&Candidates<WORDS>, usize) -> Option<Elimination>;
        let (places, find): (Range<usize>, Finder<WORDS>) = match technique {
            Technique::OneMissing => return self.one_missing(),
            Technique::NakedSingle => return self.naked_singles(),
            Technique::HiddenSingle => return self.hidden_singles(),
            Technique::Pointing => (boxes, locked::pointing),
            Technique::Claiming => (lines, locked::claiming),
            Technique::NakedPair => (houses, |board, house| subsets::naked(board, house, 2)),
            Technique::HiddenPair => (houses, |board, house| subsets::hidden(board, house, 2)),
            Technique::NakedTriple => (houses, |board, house| subsets::naked(board, house, 3)),
            Technique::HiddenTriple => (houses, |board, house| subsets::hidden(board, house, 3)),
            Technique::NakedQuad => (houses, |board, house| subsets::naked(board, house, 4)),
            Technique::HiddenQuad => (houses, |board, house| subsets::hidden(board, house, 4)),
            Technique::XWing => (whole_board, |board, _| subsets::fish(board, 2)),
            Technique::Swordfish => (whole_board, |board, _| subsets::fish(board, 3)),
            Technique::Jellyfish => (whole_board, |board, _| subsets::fish(board, 4)),
            Technique::XyWing => (whole_board, |board, _| wings::wing(board, 2)),
            Technique::XyzWing => (whole_board, |board, _| wings::wing(board, 3)),
        };
        for place in places {
            let Some(Elimination { pattern, struck }) = find(self.board, place) else { continue };
            struck.iter().for_each(|&(cell, digit)| self.board.strike(cell, digit));
            self.note(technique, &pattern, &struck);
            // A person would now look for something easier. Unwatched, going on is quicker.
            if self.watch.observer.is_some() || self.watch.max_placements.is_some() {
                break;
            }
        }
        Ok(())
    }

    #[inline]
    fn place(
        &mut self,
        technique: Technique,
        cell: usize,
        digit: usize,
        pattern: Pattern,
    ) -> Result<(), Stop> {
        self.board.place(cell, digit);
        self.note(technique, &pattern, &[]);
        self.watch.max_placements = self.watch.max_placements.map(|left| left - 1);
        if self.watch.max_placements == Some(0) || self.watch.target == Some(cell) {
            return Err(Stop::AsAsked);
        }
        Ok(())
    }

    #[inline]
    fn note(&mut self, technique: Technique, pattern: &Pattern, struck: &[(usize, usize)]) {
        self.steps += 1;
        self.hardest = self.hardest.max(Some(technique));
        if let Some(observer) = &mut self.watch.observer {
            observer(Step { shape: self.board.shape(), technique, pattern, struck });
        }
    }
}
