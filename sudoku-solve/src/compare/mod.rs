//! `--compare`: several strategies on each puzzle.

mod chart;
mod summary;
mod table;

use std::io::Write;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use itertools::Itertools;
use sudoku_cli::{Inputs, Output, OutputFile, Place, Sink};
use sudoku_core::stream::{BatchSize, Field, Record, ReportFormat};
use sudoku_core::{Error, Format, Solver};

use self::chart::Group;
use self::summary::Summary;
use self::table::{Table, markdown_text};
use crate::args::Args;
use crate::ending::Ending;
use crate::measure::Measured;

/// What is kept until every puzzle has been seen.
#[derive(Default)]
struct Gathered {
    summary: Summary,
    /// For a chart of every puzzle: each one's bars, under the number of its batch.
    groups: Vec<(u64, Group)>,
}

pub(crate) fn run(args: &Args, inputs: Inputs, sink: &mut Sink) -> Result<()> {
    // Prepared first, so that a bad path does not waste the whole run.
    let prepare = |path| OutputFile::prepare(path, Some(Format::Svg), &args.input.paths());
    let chart_file = args.chart.as_deref().map(prepare).transpose()?;
    let table = table_of_puzzles(args);
    if !args.summary && args.report.is_none() {
        sink.write(|out| table.header(out));
    }

    let gathered = Mutex::new(Gathered::default());
    let gather = || gathered.lock().unwrap_or_else(PoisonError::into_inner);
    sink.each_batch_parallel(args.jobs, inputs, BatchSize::puzzles(1), |input, out| {
        out.each_puzzle(input, |out, record| {
            let Some(runs) = measure(args, record, out) else { return };
            let figures = runs.iter().map(|run| run.figure(args.metric)).collect_vec();
            let (shape, place) = (record.puzzle.shape(), out.place(record.line));
            match args.report {
                _ if args.summary => return gather().summary.add(shape.size(), &figures),
                Some(format) => report(args, format, record, &runs, out),
                None => {
                    let puzzle = [markdown_text(&place.to_string()), shape.to_string()];
                    let cells = figures.iter().map(|figure| figure.abbreviated(args.metric));
                    table.row(puzzle.into_iter().chain(cells), out);
                }
            }
            if chart_file.is_some() {
                gather()
                    .groups
                    .push((input.number, Group { name: short_name(args, place), figures }));
            }
        });
    });

    let Gathered { summary, groups } = std::mem::take(&mut *gather());
    let groups = if args.summary {
        sink.write(|out| summary.write(args, out));
        summary.groups()
    } else {
        groups.into_iter().sorted_by_key(|&(batch, _)| batch).map(|(_, group)| group).collect()
    };
    if let Some(mut file) = chart_file
        && !groups.is_empty()
    {
        let picture = chart::draw(&args.compare, &groups, args.metric);
        let written = file.write_all(picture.as_bytes()).and_then(|()| file.commit());
        written.unwrap_or_else(|error| sink.fail_on(file.name(), error));
    }
    Ok(())
}

/// Runs every strategy on a puzzle, unless one of them refuses it.
fn measure(args: &Args, record: Record<'_>, out: &mut Output<'_>) -> Option<Vec<Measured>> {
    let solvers = args.compare.iter().map(|column| args.solver_for(column.choice));
    let run = |solver: Solver| Measured::of(|| solver.search(record.puzzle, 1, None, &mut |_| {}));
    let runs: Result<Vec<_>, Error> = (solvers.clone())
        .try_for_each(|solver| solver.accepts(record.puzzle))
        .and_then(|()| solvers.map(run).collect());
    let runs = runs.inspect_err(|error| out.refuse(record.line, error)).ok()?;
    // A capped run is a result. The answer is unknown only if every strategy gave up.
    let endings = runs.iter().map(|run| Ending::of(run.tally, false));
    endings.min_by_key(|ending| ending.status())?.report(record, out);
    Some(runs)
}

fn table_of_puzzles(args: &Args) -> Table {
    let width = |name: &str| markdown_text(name).chars().count() + ":999".len();
    let names = args.input.files.iter().map(|path| width(&Inputs::name_of(path)));
    let first =
        [("Puzzle", names.max().unwrap_or(width("<stdin>"))), ("Size", "25×25".chars().count())];
    let strategies = args.compare.iter().map(|column| (column.heading.as_str(), "(> 10M)".len()));
    Table::new(first.into_iter().chain(strategies))
}

fn short_name(args: &Args, Place { file, line }: Place<'_>) -> String {
    let base = file.rsplit('/').next().unwrap_or(file);
    match line {
        _ if args.input.files.len() <= 1 => format!("line {line}"),
        1 => base.to_owned(),
        _ => format!("{base}:{line}"),
    }
}

fn report(
    args: &Args,
    format: ReportFormat,
    record: Record<'_>,
    runs: &[Measured],
    out: &mut Output<'_>,
) {
    let place = out.place(record.line).to_string();
    for (column, run) in args.compare.iter().zip(runs) {
        let mut fields = vec![
            ("puzzle", Field::Text(&place)),
            ("size", Field::Count(Some(record.puzzle.shape().size() as u64))),
            ("strategy", Field::Text(&column.heading)),
            Ending::of(run.tally, false).field(),
        ];
        fields.extend(run.fields());
        out.write_report(&fields, format);
    }
}
