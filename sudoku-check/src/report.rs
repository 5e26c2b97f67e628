//! `--report` and `--to`: a row or a record for each answer.

use sudoku_cli::Output;
use sudoku_core::stream::{Field, PuzzleView, ReportFormat};
use sudoku_core::{AnswerStatus, Assessment, Format};

use crate::args::Args;
use crate::finding::{Finding, Origin};
use crate::verdict::{complain_of_absence, entry};

pub(crate) fn write_row(
    format: ReportFormat,
    origin: &Origin<'_>,
    finding: &Finding<'_>,
    mut assessment: Assessment,
    mistakes: &[usize],
    out: &mut Output<'_>,
) {
    if let Finding::Checked(checked) = finding {
        let mistake = |&cell| format!("; mistake: {}", entry(checked.answer(), cell));
        assessment.message.extend(mistakes.iter().map(mistake));
    }
    let fields = [
        ("file", Field::Text(origin.file)),
        ("index", Field::Count(Some(origin.index))),
        ("status", Field::Text(assessment.status.name())),
        ("blanks", Field::Count(assessment.blanks)),
        ("conflicts", Field::Count(assessment.conflicts)),
        ("message", Field::Text(&assessment.message)),
    ];
    out.write_report(&fields, format);
}

pub(crate) fn write_record(
    args: &Args,
    format: Format,
    origin: &Origin<'_>,
    finding: &Finding<'_>,
    assessment: &Assessment,
    mistakes: Option<&[usize]>,
    out: &mut Output<'_>,
) {
    let answer =
        if let Finding::Checked(checked) = finding { Some(checked.answer()) } else { None };
    let mistakes = answer.zip(mistakes).map(|(answer, cells)| entries_as_json(answer, cells));

    let mut fields = Vec::with_capacity(10);
    if args.names_files() || args.reads_texts() {
        fields.push(("file", Field::Text(origin.file)));
    }
    if args.reads_texts() {
        let found = match finding {
            Finding::NoAnswer { rows: Some(rows), .. } => Field::Json(rows),
            _ => answer.map_or(Field::Null, Field::Puzzle),
        };
        fields.extend([
            ("index", Field::Count(Some(origin.index))),
            ("answer", found),
            ("credited", Field::Count(assessment.credited)),
        ]);
    }
    fields.extend(result_fields(assessment));
    if args.mistakes {
        fields.push(("mistakes", mistakes.as_deref().map_or(Field::Null, Field::Json)));
    }

    let is_answer = args.answer.is_none() && !args.reads_texts();
    let (line, written) = match (origin.record, finding) {
        (Some(record), _) => {
            // An answer states the rules by which it was checked.
            let record = record.with_puzzle(answer.filter(|_| is_answer).unwrap_or(record.puzzle));
            (record.line, out.write_with(|chunk| chunk.push(record, &fields, format)))
        }
        (None, Finding::Malformed(error, own)) => {
            // A fault that has no line is the whole file's, which gave no record.
            let Some(line) = error.line() else { return };
            (line, out.write_with(|chunk| chunk.push_malformed(line, *own, &fields, format)))
        }
        (None, _) => return complain_of_absence(origin, finding, out),
    };
    // A program may be waiting for this record, so it gets one that holds only the reason.
    if let Err(error) = written {
        out.refuse(line, &error);
        let refusal = Assessment::without_grid(AnswerStatus::Error, error.with_advice());
        let _ = out
            .write_with(|chunk| chunk.push_malformed(line, None, &result_fields(&refusal), format));
    }
}

fn result_fields(assessment: &Assessment) -> [(&str, Field<'_>); 5] {
    [
        ("status", Field::Text(assessment.status.name())),
        ("blanks", Field::Count(assessment.blanks)),
        ("conflicts", Field::Count(assessment.conflicts)),
        ("score", Field::Count(assessment.score)),
        ("message", Field::Text(&assessment.message)),
    ]
}

/// An array of `[row, column, value]`.
fn entries_as_json(answer: PuzzleView<'_>, cells: &[usize]) -> String {
    let (size, values) = (answer.shape().size(), answer.cells());
    let entry = |&cell: &usize| vec![cell / size + 1, cell % size + 1, values[cell].into()];
    cells.iter().map(entry).collect::<serde_json::Value>().to_string()
}
