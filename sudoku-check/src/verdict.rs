//! The verdict lines.

use itertools::Itertools;
use sudoku_core::Verdict;
use sudoku_core::cli::internal::PuzzleView;
use sudoku_core::cli::{Output, Status};

use crate::args::Args;
use crate::finding::{Checked, Finding, Origin};

#[inline(always)]
pub(crate) fn write(
    args: &Args,
    origin @ Origin { file, index, .. }: &Origin<'_>,
    finding: &Finding<'_>,
    mistakes: &[usize],
    out: &mut Output<'_>,
) {
    let Finding::Checked(Checked { answer, verdict, puzzle }) = finding else {
        return complain_of_absence(origin, finding, out);
    };
    let mut lines = Lines { out, file: args.names_files().then_some(file) };
    match verdict {
        Verdict::Valid => lines.write("Complete puzzle? true\nValid puzzle? true"),
        Verdict::Incomplete => lines.write("Complete puzzle? false"),
        _ => lines.write("Complete puzzle? true\nValid puzzle? false"),
    }
    match puzzle {
        Some(Ok(_)) => lines.write("Matches puzzle? true"),
        Some(Err(_)) => lines.write("Matches puzzle? false"),
        None => {}
    }
    if args.explain {
        answer.clashes().for_each(|clash| lines.write(&format!("Clash: {clash}")));
    }
    for &cell in mistakes {
        let (name, value) = (answer.grid.cell_name(cell), answer.grid.cells()[cell]);
        lines.write(&format!("Mistake: {name} is {value}"));
    }
    if args.print {
        lines.write_grid(*answer);
    }
    if let Some(Err(mismatch)) = puzzle {
        out.complain(Status::Positive, format_args!("{file}: answer {index}: {mismatch}"));
    }
}

/// Says on stderr why an answer gets no verdict. A malformed one has had its message.
pub(crate) fn complain_of_absence(
    Origin { file, index, .. }: &Origin<'_>,
    finding: &Finding<'_>,
    out: &mut Output<'_>,
) {
    let message = match finding {
        Finding::Missing => format!("{file}: missing answer to puzzle {index}"),
        Finding::NoAnswer { reason, .. } => format!("{file}: answer {index}: {reason}"),
        Finding::Checked(_) | Finding::Malformed(..) => return,
    };
    out.complain(finding.standing().exit_status(), message);
}

struct Lines<'a, 'o> {
    out: &'a mut Output<'o>,
    /// The name to start each line with.
    file: Option<&'a str>,
}

impl Lines<'_, '_> {
    /// The assignment's own layout, which has a space after every number.
    fn write_grid(&mut self, answer: PuzzleView<'_>) {
        for word in answer.variant_words() {
            self.write(&format!("@{word}"));
        }
        self.write(&answer.shape().size().to_string());
        answer.grid.rows().for_each(|row| self.write(&format!("{} ", row.iter().format(" "))));
        self.write("");
    }

    /// Writes one line or several.
    #[inline(always)]
    fn write(&mut self, lines: &str) {
        match self.file {
            Some(file) => lines.split('\n').for_each(|line| self.write_named(file, line)),
            None => self.out.text(
                #[inline(always)]
                |bytes| {
                    bytes.extend_from_slice(lines.as_bytes());
                    bytes.push(b'\n');
                },
            ),
        }
    }

    fn write_named(&mut self, file: &str, line: &str) {
        let parts = [file, ": ", line, "\n"];
        self.out.text(|bytes| parts.iter().for_each(|part| bytes.extend(part.as_bytes())));
    }
}
