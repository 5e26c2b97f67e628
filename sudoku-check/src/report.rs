//! `--report` and `--to`: a row or a record for each answer.

use sudoku_core::Format;
use sudoku_core::cli::internal::{Field, PuzzleView};
use sudoku_core::cli::{Output, Place, ReportFormat};

use crate::args::Args;
use crate::finding::{Checked, Finding, Origin};
use crate::score::Assessment;
use crate::verdict::complain_of_absence;

pub(crate) const COLUMNS: [&str; 6] = ["file", "index", "status", "blanks", "conflicts", "message"];

pub(crate) fn write_row(
    args: &Args,
    format: ReportFormat,
    origin: &Origin<'_>,
    finding: &Finding<'_>,
    mistakes: &[usize],
    out: &mut Output<'_>,
) {
    let mut assessment = Assessment::of(finding, origin.index, args.explain);
    if let Finding::Checked(Checked { answer, .. }) = finding {
        for &cell in mistakes {
            let (name, value) = (answer.grid.cell_name(cell), answer.grid.cells()[cell]);
            assessment.message += &format!("; mistake: {name} is {value}");
        }
    }
    let fields = [
        Field::Text(origin.file),
        Field::Count(Some(origin.index)),
        Field::Text(assessment.standing.name()),
        Field::Count(assessment.blanks),
        Field::Count(assessment.conflicts),
        Field::Text(&assessment.message),
    ];
    format.row(out, &COLUMNS, fields);
}

pub(crate) fn write_record(
    args: &Args,
    format: Format,
    origin: &Origin<'_>,
    finding: &Finding<'_>,
    mistakes: Option<&[usize]>,
    out: &mut Output<'_>,
) {
    let Some(mut record) = origin.record else { return complain_of_absence(origin, finding, out) };
    let assessment = Assessment::of(finding, origin.index, args.explain);
    let answer = if let Finding::Checked(checked) = finding { Some(checked.answer) } else { None };
    let mistakes = answer.zip(mistakes).map(|(answer, cells)| entries_as_json(answer, cells));
    let is_from_text_file = args.against.is_some() && (args.last || args.every);

    let mut fields = Vec::with_capacity(10);
    if args.names_files() || is_from_text_file {
        fields.push(("file", Field::Text(origin.file)));
    }
    if is_from_text_file {
        let found = match finding {
            Finding::NoAnswer { rows: Some(rows), .. } => Field::Json(rows),
            _ => answer.map_or(Field::Null, Field::Puzzle),
        };
        fields.extend([
            ("index", Field::Count(Some(origin.index))),
            ("answer", found),
            ("credited", Field::Count(assessment.progress.map(|own| own.credited))),
        ]);
    } else if args.answer.is_none() {
        // The record is the answer itself, and states the rules by which it was checked.
        record.puzzle = answer.unwrap_or(record.puzzle);
    }
    fields.extend([
        ("status", Field::Text(assessment.standing.name())),
        ("blanks", Field::Count(assessment.blanks)),
        ("conflicts", Field::Count(assessment.conflicts)),
        ("score", Field::Count(assessment.score())),
        ("message", Field::Text(&assessment.message)),
    ]);
    if args.mistakes {
        fields.push(("mistakes", mistakes.as_deref().map_or(Field::Null, Field::Json)));
    }
    // The reply is kept, even in a field that has the name of a result.
    let second_name = args.answer.as_ref().map(|name| format!("{name}_2")).unwrap_or_default();
    for (name, _) in fields.iter_mut().filter(|(name, _)| args.answer.as_deref() == Some(name)) {
        *name = &second_name;
    }
    out.write(record, Place { file: origin.file, line: record.line }, &fields, format);
}

/// An array of `[row, column, value]`.
fn entries_as_json(answer: PuzzleView<'_>, cells: &[usize]) -> String {
    let (size, values) = (answer.shape().size(), answer.grid.cells());
    let entry = |&cell: &usize| vec![cell / size + 1, cell % size + 1, values[cell].into()];
    cells.iter().map(entry).collect::<serde_json::Value>().to_string()
}
