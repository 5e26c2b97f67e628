//! `--report`: a row for each answer.

use itertools::Itertools;
use sudoku_core::Verdict;
use sudoku_core::cli::internal::{Clash, Field, GridView, PuzzleView, clashes, counted};
use sudoku_core::cli::{Output, ReportFormat, with_advice};

use crate::finding::{Checked, Finding};

pub(crate) const COLUMNS: [&str; 6] = ["file", "index", "status", "blanks", "conflicts", "message"];

pub(crate) fn write(
    format: ReportFormat,
    file: &str,
    index: u64,
    finding: &Finding<'_>,
    names_all_clashes: bool,
    out: &mut Output<'_>,
) {
    let (status, counts, message) = match finding {
        Finding::Malformed(error) => ("error", None, with_advice(error)),
        Finding::Missing => ("mismatch", None, format!("missing answer to puzzle {index}")),
        Finding::Checked(checked) => {
            let clashes = match checked.verdict {
                Verdict::Valid => Vec::new(),
                _ => clashes(PuzzleView::bare(checked.answer)).collect(),
            };
            let (status, message) =
                judge(checked, &clashes, if names_all_clashes { usize::MAX } else { 1 });
            (status, Some([checked.answer.blanks(), clashes.len()]), message)
        }
    };
    let [blanks, conflicts] =
        [0, 1].map(|which| Field::Count(counts.map(|counts| counts[which] as u64)));
    let fields = [
        Field::Text(file),
        Field::Count(Some(index)),
        Field::Text(status),
        blanks,
        conflicts,
        Field::Text(&message),
    ];
    format.row(out, &COLUMNS, fields);
}

fn judge(
    Checked { answer, verdict, puzzle }: &Checked<'_>,
    clashes: &[Clash],
    most_named: usize,
) -> (&'static str, String) {
    let (status, blanks) = match (puzzle, verdict) {
        (Some(Err(reason)), _) => return ("mismatch", reason.clone()),
        (_, Verdict::Valid) => return ("valid", String::new()),
        (_, Verdict::Incomplete) => ("incomplete", Some(counted(answer.blanks(), "blank"))),
        _ => ("invalid", None),
    };
    let progress = puzzle.iter().flatten().map(|&puzzle| progress(*answer, puzzle, clashes)).next();
    let named = clashes.iter().take(most_named).map(Clash::to_string);
    (status, progress.or(blanks).into_iter().chain(named).join("; "))
}

/// `grade-answers` reads its partial credit from these words.
fn progress(answer: GridView<'_>, puzzle: GridView<'_>, clashes: &[Clash]) -> String {
    let mut is_credited = std::iter::zip(puzzle.cells(), answer.cells())
        .map(|(&given, &value)| given == 0 && value != 0)
        .collect_vec();
    clashes.iter().flat_map(Clash::cells).for_each(|&cell| is_credited[cell] = false);
    let credited = is_credited.iter().filter(|&&is_credited| is_credited).count();
    format!("{credited} of {} filled without a clash", counted(puzzle.blanks(), "blank"))
}
