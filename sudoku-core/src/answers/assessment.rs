//! The figures behind a report's row, and the message that is made of them.

use std::iter::zip;

use itertools::Itertools;
use sudoku_core::cli::internal::{GridView, counted};
use sudoku_core::cli::with_advice;
use sudoku_core::{Clash, Verdict};

use crate::finding::{Checked, Finding, Standing};

pub(crate) struct Assessment {
    pub(crate) standing: Standing,
    /// This and the next are absent if there is no grid.
    pub(crate) blanks: Option<u64>,
    pub(crate) conflicts: Option<u64>,
    /// Absent unless the grid matches a puzzle.
    pub(crate) progress: Option<Progress>,
    pub(crate) message: String,
}

/// How far an answer has come.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    /// The puzzle's blanks that were filled without a clash.
    pub(crate) credited: u64,
    blanks: u64,
}

impl Assessment {
    pub(crate) fn of(finding: &Finding<'_>, index: u64, names_all_clashes: bool) -> Self {
        let standing = finding.standing();
        let message = match finding {
            Finding::Checked(checked) => {
                return Self::of_grid(checked, standing, names_all_clashes);
            }
            Finding::Malformed(_, error) => with_advice(error),
            Finding::NoAnswer { reason, .. } => reason.clone(),
            Finding::Missing => format!("missing answer to puzzle {index}"),
        };
        Self { standing, blanks: None, conflicts: None, progress: None, message }
    }

    fn of_grid(checked: &Checked<'_>, standing: Standing, names_all_clashes: bool) -> Self {
        let Checked { answer, verdict, puzzle } = *checked;
        let clashes = if verdict == Verdict::Valid { vec![] } else { answer.clashes().collect() };
        let blanks = answer.grid.blanks();
        let progress =
            puzzle.and_then(Result::ok).map(|own| Progress::of(answer.grid, own.grid, &clashes));
        let message = match (puzzle, standing) {
            (Some(Err(mismatch)), _) => mismatch.to_string(),
            (_, Standing::Valid) => String::new(),
            _ => {
                let state = match progress {
                    Some(Progress { credited, blanks }) => Some(format!(
                        "{credited} of {} filled without a clash",
                        counted(blanks, "blank")
                    )),
                    None => (blanks > 0).then(|| counted(blanks, "blank")),
                };
                let named = clashes.iter().take(if names_all_clashes { usize::MAX } else { 1 });
                state.into_iter().chain(named.map(Clash::to_string)).join("; ")
            }
        };
        let (blanks, conflicts) = (Some(blanks as u64), Some(clashes.len() as u64));
        Self { standing, blanks, conflicts, progress, message }
    }

    /// From 0 to 100. An unfinished grid has none if there is no puzzle to measure it by.
    pub(crate) fn score(&self) -> Option<u64> {
        match self.standing {
            Standing::Valid => Some(100),
            Standing::Error | Standing::Mismatch => Some(0),
            Standing::Incomplete | Standing::Invalid => {
                self.progress.map(|own| (100 * own.credited / own.blanks.max(1)).min(99))
            }
        }
    }
}

impl Progress {
    fn of(answer: GridView<'_>, puzzle: GridView<'_>, clashes: &[Clash]) -> Self {
        let mut is_credited = zip(puzzle.cells(), answer.cells())
            .map(|(&given, &value)| given == 0 && value != 0)
            .collect_vec();
        clashes.iter().flat_map(Clash::cells).for_each(|&cell| is_credited[cell] = false);
        let credited = is_credited.iter().filter(|&&is_credited| is_credited).count();
        Self { credited: credited as u64, blanks: puzzle.blanks() as u64 }
    }
}
