//! The verdict lines.

use itertools::Itertools;
use sudoku_core::Verdict;
use sudoku_core::cli::internal::{PuzzleView, clashes};
use sudoku_core::cli::{Output, Status};

use crate::args::Args;
use crate::finding::{Checked, Finding};

#[inline]
pub(crate) fn write(
    args: &Args,
    file: &str,
    index: u64,
    finding: &Finding<'_>,
    out: &mut Output<'_>,
) {
    let Checked { answer, verdict, puzzle } = match finding {
        Finding::Checked(checked) => checked,
        Finding::Missing => {
            return out.complain(
                Status::Negative,
                format_args!("{file}: missing answer to puzzle {index}"),
            );
        }
        Finding::Malformed(_) => return,
    };
    let mut lines =
        Lines { out, file: (args.with_filename || args.input.files.len() > 1).then_some(file) };
    if *verdict == Verdict::Incomplete {
        lines.write("Complete puzzle? false");
    } else {
        lines.write("Complete puzzle? true");
        match verdict {
            Verdict::Valid => lines.write("Valid puzzle? true"),
            _ => lines.write("Valid puzzle? false"),
        }
    }
    if let Some(puzzle) = puzzle {
        lines.write(if puzzle.is_ok() { "Matches puzzle? true" } else { "Matches puzzle? false" });
    }
    if args.explain {
        clashes(PuzzleView::bare(*answer))
            .for_each(|clash| lines.write(&format!("Clash: {clash}")));
    }
    if args.print {
        lines.write(&answer.shape().size().to_string());
        answer.rows().for_each(|row| lines.write(&format!("{} ", row.iter().format(" "))));
        lines.write("");
    }
    if let Some(Err(reason)) = puzzle {
        out.complain(Status::Negative, format_args!("{file}: answer {index}: {reason}"));
    }
}

struct Lines<'a, 'o> {
    out: &'a mut Output<'o>,
    /// The name to start each line with.
    file: Option<&'a str>,
}

impl Lines<'_, '_> {
    #[inline(always)]
    fn write(&mut self, line: &str) {
        self.out.text(
            #[inline(always)]
            |bytes| {
                if let Some(file) = self.file {
                    bytes.extend_from_slice(file.as_bytes());
                    bytes.extend_from_slice(b": ");
                }
                bytes.extend_from_slice(line.as_bytes());
                bytes.push(b'\n');
            },
        );
    }
}
