//! The verdict lines.

use itertools::Itertools;
use sudoku_cli::{Output, Status};
use sudoku_core::Verdict;
use sudoku_core::stream::PuzzleView;

use crate::args::Args;
use crate::finding::{Finding, Origin};

#[inline(always)]
pub(crate) fn write(
    args: &Args,
    origin @ Origin { file, index, .. }: &Origin<'_>,
    finding: &Finding<'_>,
    mistakes: &[usize],
    out: &mut Output<'_>,
) {
    let Finding::Checked(checked) = finding else {
        return complain_of_absence(origin, finding, out);
    };
    let mut lines = Lines { out, file: args.names_files().then_some(file) };
    match checked.verdict() {
        Verdict::Valid => lines.write("Complete puzzle? true\nValid puzzle? true"),
        Verdict::Incomplete => lines.write("Complete puzzle? false"),
        _ => lines.write("Complete puzzle? true\nValid puzzle? false"),
    }
    let mismatch = checked.mismatch();
    // A record's own puzzle is mentioned only if an earlier tool's grid has strayed from it.
    match &mismatch {
        Some(_) => lines.write("Matches puzzle? false"),
        None if args.against.is_some() || args.answer.is_some() => {
            lines.write("Matches puzzle? true")
        }
        None => {}
    }
    if args.explain {
        checked.answer().clashes().for_each(|clash| lines.write(&format!("Clash: {clash}")));
    }
    for &cell in mistakes {
        lines.write(&format!("Mistake: {}", entry(checked.answer(), cell)));
    }
    if args.print {
        lines.write_grid(checked.answer());
    }
    if let Some(mismatch) = mismatch {
        out.complain(Status::Positive, format_args!("{file}: answer {index}: {mismatch}"));
    }
}

/// A cell with its value, such as `r1c4 is 3`.
pub(crate) fn entry(answer: PuzzleView<'_>, cell: usize) -> String {
    format!("{} is {}", answer.shape().cell_name(cell), answer.cells()[cell])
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
    out.complain(finding.exit_status(), message);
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
        answer
            .cells()
            .chunks(answer.shape().size())
            .for_each(|row| self.write(&format!("{} ", row.iter().format(" "))));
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
