//! Applies the techniques of the grades to a board of any size and variant.

use std::ops::Range;

use super::classic::grades::Graded;
use super::deduction::{Cause, Elimination, Placement};
use super::explain::{Contradiction, Explanation};
use super::profile::{GRADES, Rules};
use super::technique::Technique;
use super::techniques::singles::{self, PlaceCounts};
use super::techniques::{areas, cages, clues, locked, subsets, wings};
use crate::model::{Candidates, GridView, Marks, PuzzleView, Shape};

/// When to stop short of all that the rules can do, and what is called with each step.
#[derive(Default)]
pub(crate) struct Controls<'a> {
    /// Stop after this many placements.
    pub max_placements: Option<usize>,
    /// Stop after this many passes over the board that make progress.
    pub max_passes: Option<usize>,
    /// Stop once this cell is filled.
    pub target: Option<usize>,
    /// Is called with every step.
    pub observer: Option<&'a mut dyn FnMut(Explanation<'_>)>,
}

impl Controls<'_> {
    fn are_unused(&self) -> bool {
        matches!(
            self,
            Self { max_placements: None, max_passes: None, target: None, observer: None }
        )
    }
}

/// The state in which the techniques stopped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deduced<'a> {
    /// The board with every placement made, also after a contradiction.
    pub grid: GridView<'a>,
    /// The hardest technique that made progress.
    pub hardest: Option<Technique>,
    /// Why there is no solution, if the rules found that.
    pub contradiction: Option<Contradiction>,
}

/// Applies rules to one puzzle after another, reusing its memory.
#[derive(Default)]
pub(crate) struct Reasoner {
    /// The last puzzle, if the quicker finders for the ordinary 9×9 have served for it.
    classic: Option<Graded>,
    small: Candidates<1>,
    medium: Candidates<2>,
    large: Candidates<16>,
}

impl Reasoner {
    /// Fills what `rules` force. `one-missing` alone goes on despite a clash.
    pub(crate) fn fill(
        &mut self,
        puzzle: PuzzleView<'_>,
        rules: Rules,
        controls: Controls<'_>,
    ) -> Deduced<'_> {
        let is_quick = puzzle.is_classic() && rules > Rules::OneMissing && controls.are_unused();
        self.classic = if is_quick { Graded::of(puzzle, rules.hardest()) } else { None };
        if let Some(Graded { cells, hardest, .. }) = &self.classic {
            let grid = GridView { shape: Shape::CLASSIC, cells };
            return Deduced { grid, hardest: *hardest, contradiction: None };
        }
        match puzzle.shape().size() {
            ..=64 => deduce(self.small.load(puzzle), rules.hardest(), controls),
            65..=128 => deduce(self.medium.load(puzzle), rules.hardest(), controls),
            _ => deduce(self.large.load(puzzle), rules.hardest(), controls),
        }
    }

    /// The candidates that the last `fill` left. Its board must be small enough to have marks.
    pub(crate) fn marks(&self) -> Marks {
        match &self.classic {
            Some(Graded { board, cells, .. }) => board.marks(cells),
            None => self.small.marks(),
        }
    }
}

/// Applies every technique up to `limit` to a board.
pub(crate) fn deduce<'a, const WORDS: usize>(
    board: &'a mut Candidates<WORDS>,
    limit: Technique,
    controls: Controls<'_>,
) -> Deduced<'a> {
    let (stops_at_clash, has_target) = (limit > Technique::OneMissing, controls.target.is_some());
    let counts = PlaceCounts::default();
    let mut deducer = Deducer { board, controls, stops_at_clash, steps: 0, hardest: None, counts };
    let ending = deducer.run(limit);
    let Deducer { board, hardest, .. } = deducer;
    let cause = match ending {
        Err(Stop::Contradiction(cause)) => Some(cause),
        // A technique that knows nothing of a cage or a clue may have filled its last cell.
        _ if stops_at_clash => cages::missed_sum(board).or_else(|| clues::broken(board)),
        // Skip the scan for clashes: queries about one cell are frequent, and their boards have none.
        _ if has_target => None,
        _ => board.has_clash().then_some(Cause::Clash),
    };
    let contradiction = cause.map(|cause| Contradiction { shape: board.shape(), cause });
    Deduced { grid: board.grid(), hardest, contradiction }
}

enum Stop {
    Contradiction(Cause),
    LimitReached,
}

impl From<Cause> for Stop {
    fn from(cause: Cause) -> Self {
        Self::Contradiction(cause)
    }
}

struct Deducer<'a, 'c, const WORDS: usize> {
    board: &'a mut Candidates<WORDS>,
    controls: Controls<'c>,
    stops_at_clash: bool,
    steps: usize,
    hardest: Option<Technique>,
    counts: PlaceCounts<WORDS>,
}

impl<const WORDS: usize> Deducer<'_, '_, WORDS> {
    fn run(&mut self, limit: Technique) -> Result<(), Stop> {
        if self.stops_at_clash && self.board.has_clash() {
            return Err(Cause::Clash.into());
        }
        if self.controls.max_placements == Some(0) || self.has_too_few_clues() {
            return Ok(());
        }
        let (mut next, mut passes) = (0, 0);
        while let Some(&technique) = GRADES.get(next)
            && technique <= limit
            && !self.board.is_full()
        {
            let steps_before = self.steps;
            self.pass(technique)?;
            (next, passes) =
                if self.steps == steps_before { (next + 1, passes) } else { (0, passes + 1) };
            if Some(passes) == self.controls.max_passes {
                return Err(Stop::LimitReached);
            }
        }
        Ok(())
    }

    /// On an ordinary board, a clue takes at most one side of a box from a digit's places in a
    /// house, and no technique applies until they are down to one side.
    fn has_too_few_clues(&self) -> bool {
        let shape = self.board.shape();
        self.board.is_bare() && self.board.clues() + 2 < shape.box_height().min(shape.box_width())
    }

    /// One pass over the board. A technique that places values places all that it meets.
    fn pass(&mut self, technique: Technique) -> Result<(), Stop> {
        let (size, topology) = (self.board.shape().size(), self.board.topology());
        let (houses, cage_count) = (topology.house_count(), topology.cages().len());
        let (lines, others) = (0..2 * size, 2 * size..houses);
        match technique {
            Technique::OneMissing => {
                for house in 0..houses {
                    if let Some(found) =
                        singles::last_blank(self.board, house, self.stops_at_clash)?
                    {
                        self.place(technique, found)?;
                    }
                }
            }
            Technique::NakedSingle => {
                for index in 0..self.board.tidy() {
                    if let Some(found) = singles::naked(self.board, self.board.open_cell(index))? {
                        self.place(technique, found)?;
                    }
                }
            }
            Technique::CageSingle => {
                for cage in 0..cage_count {
                    if let Some(found) = cages::last_blank(self.board, cage)? {
                        self.place(technique, found)?;
                    }
                }
            }
            Technique::HiddenSingle => {
                self.board.tidy();
                self.counts.take(self.board);
                // Boxes come first, where people look first.
                for house in others.chain(lines) {
                    for digit in self.counts.scarce_in(self.board, house).iter() {
                        self.place(technique, singles::hidden(self.board, house, digit)?)?;
                    }
                }
            }
            _ => self.eliminate(technique, lines, others),
        }
        Ok(())
    }

    fn eliminate(&mut self, technique: Technique, lines: Range<usize>, others: Range<usize>) {
        type Finder<const WORDS: usize> = fn(&Candidates<WORDS>, usize) -> Option<Elimination>;
        let (houses, whole_board) = (0..others.end, 0..1);
        let topology = self.board.topology();
        let (places, find): (Range<usize>, Finder<WORDS>) = match technique {
            Technique::CageCombination => (0..topology.cages().len(), cages::combinations),
            Technique::Clue => (0..topology.constraints().len(), clues::by_filled_cells),
            Technique::ClueCombination => (0..topology.constraints().len(), clues::by_candidates),
            Technique::Pointing => (others, locked::pointing),
            Technique::Claiming => (lines, locked::claiming),
            Technique::NakedPair => (houses, |board, house| subsets::naked(board, house, 2)),
            Technique::HiddenPair => (houses, |board, house| subsets::hidden(board, house, 2)),
            Technique::NakedTriple => (houses, |board, house| subsets::naked(board, house, 3)),
            Technique::HiddenTriple => (houses, |board, house| subsets::hidden(board, house, 3)),
            Technique::NakedQuad => (houses, |board, house| subsets::naked(board, house, 4)),
            Technique::HiddenQuad => (houses, |board, house| subsets::hidden(board, house, 4)),
            Technique::Innies => (0..topology.areas().innies.len(), areas::innies),
            Technique::Outies => (0..topology.areas().outies.len(), areas::outies),
            Technique::Leftovers => (0..topology.areas().leftovers.len(), areas::leftovers),
            Technique::XWing => (whole_board, |board, _| subsets::fish(board, 2)),
            Technique::Swordfish => (whole_board, |board, _| subsets::fish(board, 3)),
            Technique::Jellyfish => (whole_board, |board, _| subsets::fish(board, 4)),
            Technique::XyWing => (whole_board, |board, _| wings::wing(board, 2)),
            Technique::XyzWing => (whole_board, |board, _| wings::wing(board, 3)),
            _ => return,
        };
        for place in places {
            let Some(found) = find(self.board, place) else { continue };
            found.struck.iter().for_each(|&(cell, digit)| self.board.strike(cell, digit));
            self.count_step(technique);
            if let Some(observer) = &mut self.controls.observer {
                observer(Explanation::new(self.board.topology(), &found.by(technique)));
            }
            // Observed steps must come easiest first. Otherwise finishing the pass is quicker.
            if self.controls.observer.is_some() || self.controls.max_placements.is_some() {
                break;
            }
        }
    }

    #[inline(always)]
    fn place(&mut self, technique: Technique, found: Placement) -> Result<(), Stop> {
        let cell = found.cell;
        self.board.place(cell, found.digit);
        self.count_step(technique);
        if let Some(observer) = &mut self.controls.observer {
            observer(Explanation::new(self.board.topology(), &found.by(technique)));
        }
        self.controls.max_placements = self.controls.max_placements.map(|left| left - 1);
        if self.controls.max_placements == Some(0) || self.controls.target == Some(cell) {
            return Err(Stop::LimitReached);
        }
        Ok(())
    }

    #[inline]
    fn count_step(&mut self, technique: Technique) {
        self.steps += 1;
        self.hardest = self.hardest.max(Some(technique));
    }
}
