//! The work on one puzzle, and what is said about it.

use std::fmt::Display;
use std::time::Instant;

use sudoku_core::cli::internal::{
    Deduced, GridView, Inference, Propagated, Reasoner, Record, Rules, Step, Watch, clashes,
    grade_deduced, propagate,
};
use sudoku_core::cli::{Output, Place, Status, with_advice};
use sudoku_core::{Difficulty, Grade};

use crate::args::Args;

/// One puzzle, and where its results go.
pub(crate) struct Task<'a, 'o> {
    pub(crate) args: &'a Args,
    pub(crate) record: Record<'a>,
    pub(crate) place: Place<'a>,
    pub(crate) started: Option<Instant>,
    pub(crate) out: &'a mut Output<'o>,
}

impl Task<'_, '_> {
    pub(crate) fn deduce(&mut self, rules: Rules, reasoner: &mut Reasoner) {
        let mut explain = |step: Step<'_>| self.out.note(step);
        let observer = self.args.explain.then_some(&mut explain as _);
        let deduced = reasoner.fill(
            self.record.puzzle,
            rules,
            Watch { max_placements: self.args.steps, observer, ..Watch::default() },
        );
        if self.args.grade {
            self.grade(deduced);
            return self.write_stats(deduced.grid, None);
        }
        // `one-missing` keeps its placements, so that a check can say "complete, not valid".
        let is_kept = deduced.contradiction.is_none() || rules == Rules::OneMissing;
        let result = if is_kept { deduced.grid } else { self.record.puzzle.grid };
        self.write(result, None);
        if let Some(contradiction) = deduced.contradiction {
            self.contradict(result, contradiction);
        } else if self.args.explain
            && result.blanks() > 0
            && self.args.steps != Some(result.clues() - self.record.puzzle.grid.clues())
        {
            let stronger =
                if rules == Rules::Advanced { "sudoku-solve" } else { "--rules advanced" };
            self.out.note(format_args!("These rules place nothing more; try {stronger}."));
        }
    }

    pub(crate) fn propagate(&mut self, inference: Inference) {
        let puzzle = self.record.puzzle.grid;
        if let Some(clash) = clashes(self.record.puzzle).next() {
            self.write(puzzle, Some(0));
            return self.contradict(puzzle, clash);
        }
        match propagate(self.record.puzzle, inference, &self.args.timeout.budget(0)) {
            (Propagated::Forced(forced), checks) => self.set_forced(&forced, checks),
            (Propagated::WipeOut(cell), checks) => {
                self.write(puzzle, Some(checks));
                self.contradict(puzzle, format_args!("no value fits {}", puzzle.cell_name(cell)));
            }
            (Propagated::GaveUp(limit), checks) => {
                self.write(puzzle, Some(checks));
                self.out.refuse(self.place, &limit.into());
            }
        }
    }

    fn set_forced(&mut self, forced: &[(usize, u16)], checks: u64) {
        let puzzle = self.record.puzzle.grid;
        let mut cells = puzzle.cells().to_vec();
        for &(cell, value) in forced.iter().take(self.args.steps.unwrap_or(usize::MAX)) {
            cells[cell] = value;
            if self.args.explain {
                let name = puzzle.cell_name(cell);
                self.out.note(format_args!(
                    "propagation: {name} is {value}, the only value left in its domain."
                ));
            }
        }
        // Short of full arc consistency, two peers can be left with the same one value.
        let clash = clashes(self.record.puzzle.with_cells(&cells)).next();
        self.write(if clash.is_some() { puzzle } else { puzzle.with_cells(&cells) }, Some(checks));
        if let Some(clash) = clash {
            self.contradict(puzzle, format_args!("once the forced values are set, {clash}"));
        }
    }

    fn grade(&mut self, deduced: Deduced<'_>) {
        let grade = grade_deduced(deduced, self.args.timeout.budget(0));
        let technique: &dyn Display = match (&grade, &deduced.hardest) {
            (Ok(Grade::Unique(Difficulty::Expert)), _) => &"search",
            (Ok(Grade::Unique(_)), Some(technique)) => technique,
            _ => &"none",
        };
        let name: &dyn Display = grade.as_ref().map_or(&"unknown", |grade| grade);
        self.out.line(format_args!(
            "{name}\t{technique}\t{}\t{}",
            self.record.puzzle.grid.clues(),
            self.place
        ));
        match grade {
            Ok(Grade::Unique(_)) => {}
            Ok(_) => self.out.earn(Status::Negative),
            Err(error) => self.out.report(
                self.place,
                Status::of(&error),
                format_args!("the grade needs a search: {}", with_advice(&error)),
            ),
        }
    }

    /// Names a clash in `grid` if it has one, as that is the easiest fault to see.
    fn contradict(&mut self, grid: GridView<'_>, otherwise: impl Display) {
        let reason = clashes(self.record.puzzle.with_cells(grid.cells()))
            .next()
            .map_or_else(|| otherwise.to_string(), |clash| clash.to_string());
        self.out.report(self.place, Status::Negative, format_args!("contradiction: {reason}"));
    }

    fn write(&mut self, result: GridView<'_>, checks: Option<u64>) {
        let filled = self.record.puzzle.with_cells(result.cells());
        self.out.answer(self.record, self.place, ("filled", filled), self.args.to);
        self.write_stats(result, checks);
    }

    fn write_stats(&mut self, result: GridView<'_>, checks: Option<u64>) {
        let Some(started) = self.started else { return };
        let (filled, remaining) =
            (self.record.puzzle.grid.blanks() - result.blanks(), result.blanks());
        let checks = checks.map(|checks| format!(" checks={checks}")).unwrap_or_default();
        let seconds = started.elapsed().as_secs_f64();
        self.out.note(format_args!(
            "filled={filled} remaining={remaining}{checks} seconds={seconds:.6}"
        ));
    }
}
